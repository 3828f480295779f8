#include "playground/desktop/panel.hpp"

#include <utility>

namespace playground {

Panel::Panel(Desk& desk, std::string host) : desk_(desk), host_(std::move(host)) {}

void Panel::draw() {
    const ImGuiIO& io = ImGui::GetIO();
    landmarks_.places.clear();
    ImGui::SetNextWindowPos({io.DisplaySize.x - panel_width - margin, margin});
    ImGui::SetNextWindowSize({panel_width, io.DisplaySize.y - 2.0f * margin});
    ImGui::Begin("Panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::TextUnformatted("Whipcord");
    ImGui::SameLine();
    ImGui::TextDisabled("on the %s engine", host_.c_str());
    draw_scenes();
    draw_clock();
    const Scene& scene = desk_.session.scene();
    draw_tabs(desk_, landmarks_, std::exchange(scene_, &scene) != &scene ? scene.first_tab : "");
    ImGui::End();

    // Apart from the panel, so that no slider moves from under the mouse when it appears.
    if (const std::string& refusal = desk_.session.refusal(); !refusal.empty()) {
        ImGui::SetNextWindowPos({io.DisplaySize.x - panel_width - 2.0f * margin, 60.0f}, ImGuiCond_Always,
                                {1.0f, 0.0f});
        ImGui::Begin("Refusal", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
        ImGui::TextColored({1.0f, 0.5f, 0.45f, 1.0f}, "Refused: %s", refusal.c_str());
        ImGui::SameLine();
        if (ImGui::SmallButton("OK")) {
            desk_.session.forget_refusal();
        }
        ImGui::End();
    }
}

void Panel::draw_scenes() {
    constexpr std::size_t in_a_row = 5;
    const whipcord::Span<const Scene> scenes = desk_.session.scenes();
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (i % in_a_row != 0) {
            ImGui::SameLine(0.0f, 2.0f);
        }
        const ImGuiCol colour = i == desk_.session.now().scene ? ImGuiCol_ButtonActive : ImGuiCol_Button;
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetStyleColorVec4(colour));
        if (ImGui::Button(scenes[i].title, {scenes.size() > 1 ? 60.0f : 0.0f, 0.0f})) {
            desk_.show(i);
        }
        ImGui::PopStyleColor();
    }
}

void Panel::draw_clock() {
    Session& session = desk_.session;
    Clock& clock = session.clock;
    const ImVec2 size(100.0f, 0.0f);
    ImGui::Button("Rewind", size);
    rewinding_ = ImGui::IsItemActive();
    ImGui::SameLine();
    if (ImGui::Button(clock.paused ? "Play###pause" : "Pause###pause", size)) {
        clock.paused = !clock.paused;
    }
    ImGui::SameLine();
    if (ImGui::Button("Step", size)) {
        session.step();
    }
    ImGui::Checkbox("Slow motion", &clock.slow);
    ImGui::SameLine();
    ImGui::Checkbox("Debug", &desk_.debug_drawing);
    ImGui::SameLine();
    if (bool piloted = session.now().autopilot.has_value(); ImGui::Checkbox("Autopilot", &piloted)) {
        desk_.toggle_autopilot();
    }

    ImGui::SetNextItemWidth(-1.0f);
    ImGui::SliderInt("##rate", &clock.rate, 20, 240, "%d ticks a second", ImGuiSliderFlags_AlwaysClamp);
    landmarks_.mark("rate_slider");
    trial_ = try_rate(session.game().mechanics().grapple.settings(), clock.rate);
    plot_trial(trial_);
}

} // namespace playground
