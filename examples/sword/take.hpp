// One swing as it was played at one tick rate.
#pragma once

#include "fighter.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace sword {

struct Take {
    float hz = 0.0f;
    std::vector<Trail> trails{};      ///< After each tick.
    std::vector<BladeEvent> events{}; ///< With their times counted from the take's start.
    float end = 0.0f;                 ///< When the window closed or the sword was stopped.

    /// Keeps what the step that began at `now` found, and steps the trail.
    void add(const BladeOutput& out, Trail& trail, float now) {
        require(out.error);
        require(trail.step(out.path, 1.0f / hz).error);
        trails.push_back(trail);
        for (BladeEvent event : out.events) {
            event.time += now;
            events.push_back(event);
        }
        end = out.stop ? now + out.path.end_time : end;
    }
};

using Takes = std::array<Take, 2>;

inline std::string milliseconds(float seconds) { return std::to_string(std::lround(1000.0f * seconds)) + " ms"; }

/// Prints both takes' events. They must be the same ones, within 2 ms and 1 cm.
inline bool report(const Takes& takes, const std::function<const char*(const BladeEvent&)>& target_of) {
    for (const Take& take : takes) {
        for (const BladeEvent& event : take.events) {
            std::printf("%3.0f Hz  %-7s %-6s %-5s at %5.1f ms, %3.0f%% along the blade, %4.1f m/s\n",
                        static_cast<double>(take.hz), name_of(event.kind), name_of(event.strike), target_of(event),
                        static_cast<double>(1000.0f * event.time), static_cast<double>(100.0f * event.along),
                        static_cast<double>(length(event.relative_velocity)));
        }
    }
    bool same = !takes[0].events.empty() && takes[0].events.size() == takes[1].events.size();
    for (std::size_t i = 0; same && i < takes[0].events.size(); ++i) {
        const BladeEvent& slow = takes[0].events[i];
        const BladeEvent& fast = takes[1].events[i];
        same = slow.key() == fast.key() && std::fabs(slow.time - fast.time) < 0.002f &&
               distance(slow.point, fast.point) < 0.01f;
    }
    std::puts(same ? "Both rates agree." : "The two rates disagree.");
    return same;
}

} // namespace sword
