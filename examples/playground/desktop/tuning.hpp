// The scene's tabs in Dear ImGui, each with its presets and all its settings.
#pragma once

#include "playground/desk.hpp"
#include "playground/desktop/landmarks.hpp"

#include <string_view>

namespace playground {

/// `wanted` names a tab to bring to the front, or is empty.
void draw_tabs(Desk& desk, Landmarks& landmarks, std::string_view wanted);

} // namespace playground
