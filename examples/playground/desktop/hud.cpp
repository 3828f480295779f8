#include "playground/desktop/hud.hpp"

#include "playground/desktop/panel.hpp"
#include "playground/desktop/plots.hpp"

#include <imgui.h>

#include <algorithm>

namespace playground {
namespace {

using namespace whipcord;

constexpr ImGuiWindowFlags passive = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs;
const ImVec4 gold(1.0f, 0.8f, 0.4f, 1.0f);

void draw_readings(const Session& session) {
    const Moment& now = session.now();
    const tour::Character& character = now.game.character;
    ImGui::TextColored(gold, "%s", session.scene().title);
    ImGui::SameLine();
    ImGui::TextDisabled("%s%s", now.autopilot ? " autopilot" : "", session.clock.paused ? " paused" : "");
    ImGui::TextWrapped("%s", session.scene().advice);
    if (session.exhibit() != nullptr) {
        plot_readings(session);
        return;
    }
    ImGui::TextDisabled("%.1f m/s   footsteps %u   hits %u", static_cast<double>(length(character.velocity)),
                        now.footsteps, character.hits[0] + character.hits[1]);
    plot_history(session);
}

void draw_bindings() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const int columns = screen.x - panel_width > 910.0f ? 6 : 3;
    ImGui::SetNextWindowPos({margin, screen.y - margin}, ImGuiCond_Always, {0.0f, 1.0f});
    ImGui::SetNextWindowSize({0.0f, 0.0f});
    ImGui::Begin("Controls", nullptr, passive);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {7.0f, 1.0f});
    if (ImGui::BeginTable("Bindings", columns, ImGuiTableFlags_SizingFixedFit)) {
        const auto show = [](const Binding& binding) {
            ImGui::TableNextColumn();
            ImGui::TextColored(gold, "%s", binding.keys);
            ImGui::SameLine();
            ImGui::TextUnformatted(binding.action);
        };
        std::for_each(bindings.begin(), bindings.end(), show);
        show({"Ctrl Q", "quit"});
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::End();
}

} // namespace

void draw_reticle(const Reticle& reticle) {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 middle(0.5f * screen.x, 0.5f * screen.y);
    const ImU32 colour = reticle.catches ? IM_COL32(60, 255, 110, 255) : IM_COL32(255, 255, 255, 170);
    const float radius = reticle.catches ? 10.0f : 6.0f;
    canvas.AddCircle(middle, radius, IM_COL32(0, 0, 0, 90), 24, 4.5f);
    canvas.AddCircle(middle, radius, colour, 24, reticle.catches ? 2.5f : 1.5f);
    if (reticle.mark) {
        canvas.AddNgon({screen.x * reticle.mark->x, screen.y * reticle.mark->y}, 22.0f, colour, 4, 2.0f);
    }
}

void draw_hud(const Desk& desk, const Window& window) {
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSize({240.0f, 0.0f});
    ImGui::Begin("Readings", nullptr, passive);
    draw_readings(desk.session);
    ImGui::End();
    draw_bindings();
    if (!window.mouse_captured()) {
        ImGui::SetNextWindowPos({0.5f * ImGui::GetIO().DisplaySize.x, margin}, ImGuiCond_Always, {0.5f, 0.0f});
        ImGui::Begin("Invitation", nullptr, passive | ImGuiWindowFlags_AlwaysAutoResize);
        ImGui::TextColored(gold, "Click the view to play");
        ImGui::End();
    }
}

} // namespace playground
