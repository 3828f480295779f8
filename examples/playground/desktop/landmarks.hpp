// Where the panel's controls are on the screen, so that a script can click them whatever the font.
#pragma once

#include <imgui.h>

#include <map>
#include <string>

namespace playground {

struct Landmarks {
    std::map<std::string, ImVec2> places;

    /// Names a point just inside the left end of the control that was drawn last.
    void mark(const std::string& name) {
        places[name] = {ImGui::GetItemRectMin().x + 6.0f,
                        0.5f * (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y)};
    }
};

} // namespace playground
