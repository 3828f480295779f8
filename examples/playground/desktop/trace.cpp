#include "playground/desktop/trace.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace playground {

void print_trace(const Uptime& uptime, const Desk& desk, const Window& window, const Panel& panel) {
    std::ostringstream line;
    line << std::setprecision(8); // A whole number gets no decimal point, so that a shell can count with it.
    const auto put = [&](const std::string& name, const auto& value) { line << name << '=' << value << ' '; };
    put("frame", uptime.frames);
    put("uptime", uptime.seconds);
    put("scene", desk.session.scene().name);
    put("captured", window.mouse_captured());
    put("rate_gap", panel.trial().widest_gap);
    for (const Reading& reading : desk.readings()) {
        put(reading.name, reading.value);
    }
    for (const auto& [name, place] : panel.landmarks().places) {
        put(name, std::to_string(static_cast<int>(place.x)) + ',' + std::to_string(static_cast<int>(place.y)));
    }
    std::cout << line.str() << '\n' << std::flush;
}

} // namespace playground
