// What the referee saw in one swing on a level.
#pragma once

#include "level_swings.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace level_swings {

struct Verdict {
    bool wrapped = false;
    bool crossed = false;     ///< A span went 1 cm through a triangle.
    bool fault = false;       ///< The rope ran out of casts or bends.
    float time_in_air = 0.0f; ///< The longest for which some bend was over 0.5 m from every surface.
    double overrun = 0.0;     ///< The most by which a rigid rope's path was longer than the rope.
};

/// From the hook through the bends to the player, as the rope is measured.
inline double path_length(std::vector<glm::vec3> rope) {
    rope.erase(rope.begin() + 1);
    double total = 0.0;
    for (std::size_t i = 1; i < rope.size(); ++i) {
        total += glm::distance(glm::dvec3(rope[i - 1]), glm::dvec3(rope[i]));
    }
    return total;
}

/// Watches a swing to its end, and calls `each(verdict)` after every step.
template <class Each>
Verdict watch(Swing& swing, const whipcord::CollisionQuery& host, const Referee& referee, Each each) {
    Verdict verdict;
    float in_air = 0.0f;
    for (float length = 0.0f; swing.pull(host); swing.move()) {
        const std::vector<glm::vec3> rope = swing.rope();
        bool floats = false;
        for (std::size_t i = 1; i < rope.size(); ++i) {
            verdict.crossed = verdict.crossed || referee.crosses(rope[i - 1], rope[i], 0.01);
            floats = floats || (i > 1 && i + 1 < rope.size() && !referee.is_within(rope[i], 0.5));
        }
        in_air = floats ? in_air + swing.dt : 0.0f;
        verdict.time_in_air = std::max(verdict.time_in_air, in_air);
        verdict.wrapped = verdict.wrapped || rope.size() > 3;
        verdict.fault = verdict.fault || swing.output.fault != whipcord::RopeFault::none;
        // The path is that at the start of this step, so it is held against the length that the last step left.
        if (swing.hook.settings().model == whipcord::RopeModel::rigid && swing.time > 0.0f) {
            verdict.overrun = std::max(verdict.overrun, path_length(rope) - static_cast<double>(length));
        }
        length = swing.hook.state().rope.length;
        each(verdict);
    }
    return verdict;
}

} // namespace level_swings
