// A device's velocity from its last few moves.
#pragma once

#include "../../throw.hpp"

namespace whipcord::detail::vr {

/// A restored move may have no duration, and is divided by this instead.
inline constexpr float shortest_move = 1e-7f;

inline VrMove move_between(const Pose& from, const Pose& to, float dt) {
    return {to.position - from.position, rotation_vector_between(from.rotation, to.rotation), dt};
}

/// Short moves are joined, so that the history spans `window` at any frame rate.
inline void record(VrHistory& history, const VrMove& move, float window) {
    if (!history.empty() && history[0].duration * static_cast<float>(VrHistory::capacity() - 1) < window) {
        history[0] = {history[0].shift + move.shift, history[0].turn + move.turn, history[0].duration + move.duration};
        return;
    }
    history.erase(VrHistory::capacity() - 1);
    history.insert(0, move);
}

/// How far the device has gone in the last `window` seconds.
inline glm::vec3 recent_travel(const VrHistory& history, float window) {
    glm::vec3 travel(0.0f);
    for (const VrMove& move : history) {
        travel += move.shift * saturate(window / maximum(move.duration, shortest_move));
        window -= move.duration;
    }
    return travel;
}

/// The slope of the least-squares line through the last `window` seconds of the path. That is the mean of its
/// velocity weighted by 6 t (1 - t), for t from 0 to 1 across the window, so the jerk of an opening hand counts little.
inline VrVelocity filtered_velocity(const VrHistory& history, float window) {
    VrVelocity velocity;
    float age = 0.0f;
    for (const VrMove& move : history) {
        const float fraction = smooth_step(0.0f, window, age + move.duration) - smooth_step(0.0f, window, age);
        const float weight = fraction / maximum(move.duration, shortest_move);
        velocity = {velocity.linear + move.shift * weight, velocity.angular + move.turn * weight};
        age += move.duration;
    }
    return velocity;
}

} // namespace whipcord::detail::vr
