// Builds up the power of a blow.
#pragma once

#include "../../strike.hpp"

namespace whipcord::detail::vr {

/// The hand must both leave the chest and itself move: walking moves the two together, and a step back only the chest.
inline float outward_speed(const glm::vec3& chest_to_hand, const glm::vec3& hand_velocity,
                           const glm::vec3& chest_velocity) {
    const glm::vec3 outward = normalise(chest_to_hand);
    return minimum(dot(hand_velocity - chest_velocity, outward), dot(hand_velocity, outward));
}

inline VrStroke advanced(const VrStroke& stroke, const VrStrikeSettings& settings, float speed, float dt) {
    // A speed wavers when poses and ticks are out of step. A small dip adds nothing, but does not end the stroke.
    constexpr float dip = 0.85f;
    const float fallen = maximum(stroke.power - dt / settings.falling_time, 0.0f);
    if (speed < settings.min_speed) {
        return stroke.travel > 0.0f && speed >= dip * settings.min_speed ? stroke : VrStroke{0.0f, fallen};
    }
    const float travel = stroke.travel + speed * dt;
    if (travel <= settings.dead_travel) {
        return {travel, fallen};
    }
    const float gain = (travel - settings.dead_travel) / settings.full_travel * saturate(speed / settings.full_speed);
    return {settings.dead_travel, saturate(stroke.power + gain)};
}

} // namespace whipcord::detail::vr
