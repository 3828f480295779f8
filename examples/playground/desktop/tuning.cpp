#include "playground/desktop/tuning.hpp"

#include "playground/settings_editor.hpp"

namespace playground {
namespace tuning {

const ImVec2 tab_padding(2.0f, 3.0f); // Narrow, so that all the tabs fit.

void draw_copy_button(const Tab& tab, Landmarks& landmarks) {
    const ImGuiID copied_at = ImGui::GetID("copied_at");
    const auto time = static_cast<float>(ImGui::GetTime());
    const bool fresh = time < ImGui::GetStateStorage()->GetFloat(copied_at, -2.0f) + 2.0f;
    if (ImGui::Button(fresh ? "Copied to the clipboard###copy" : "Copy as C++###copy", {-1.0f, 0.0f})) {
        ImGui::GetStateStorage()->SetFloat(copied_at, time);
        ImGui::SetClipboardText(tab.code().c_str());
    }
    landmarks.mark(std::string("copy_") + tab.name);
}

void draw_tab(const Tab& tab, Session& session, Landmarks& landmarks) {
    for (const Tab::Preset& preset : tab.presets) {
        if (ImGui::Button(preset.name)) {
            session.forget_refusal();
            session.note(preset.choose());
        }
        landmarks.mark(preset.name);
        ImGui::SameLine();
    }
    if (tab.code) {
        ImGui::NewLine();
        draw_copy_button(tab, landmarks);
    }

    ImGui::BeginChild("Fields");
    ImGui::PushItemWidth(0.46f * ImGui::GetContentRegionAvail().x);
    SettingsEditor editor;
    session.note(tab.edit([&](const whipcord::Field& field, Setting& setting) {
        const bool changed = std::visit([&](auto& value) { return editor(field, value); }, setting);
        if (field.parent == nullptr && ImGui::IsItemVisible()) {
            landmarks.mark(std::string("field_") + field.name);
        }
        if (changed) {
            session.forget_refusal();
        }
        return changed;
    }));
    ImGui::PopItemWidth();
    ImGui::EndChild();
}

} // namespace tuning

void draw_tabs(Desk& desk, Landmarks& landmarks, std::string_view wanted) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, tuning::tab_padding);
    const bool shown = ImGui::BeginTabBar(desk.session.scene().name);
    ImGui::PopStyleVar();
    if (!shown) {
        return;
    }
    for (const Tab& tab : desk.tabs()) {
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, tuning::tab_padding);
        const bool open =
            ImGui::BeginTabItem(tab.name, nullptr, wanted == tab.name ? ImGuiTabItemFlags_SetSelected : 0);
        ImGui::PopStyleVar();
        landmarks.mark(std::string("tab_") + tab.name);
        if (open) {
            tuning::draw_tab(tab, desk.session, landmarks);
            ImGui::EndTabItem();
        }
    }
    ImGui::EndTabBar();
}

} // namespace playground
