// One line of `name=value` words for each frame, so that a script can follow the game.
#pragma once

#include "playground/desktop/panel.hpp"
#include "playground/desktop/window.hpp"

#include <cstdint>

namespace playground {

/// How long the window has been open.
struct Uptime {
    std::uint64_t frames = 0;
    double seconds = 0.0;
};

void print_trace(const Uptime& uptime, const Desk& desk, const Window& window, const Panel& panel);

} // namespace playground
