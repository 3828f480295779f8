// One frame of the keyboard and the mouse, from a window or from a web page.
#pragma once

#include <glm/vec2.hpp>

#include <set>
#include <string>
#include <vector>

namespace playground {

/// Keys have the names that browsers give them, such as "KeyW" and "Space". The buttons are "MouseLeft" and
/// "MouseRight".
struct Input {
    std::vector<std::string> pressed; ///< In order. A press is here even if it was over before the frame began.
    std::set<std::string> held;
    glm::vec2 motion{0.0f}; ///< Of the captured mouse, in pixels.
    float wheel = 0.0f;     ///< Notches away from the player.
    float seconds = 0.0f;
    bool captured = false; ///< A captured mouse is hidden, and plays the game.
};

} // namespace playground
