// Builds up the power of a blow.
#pragma once

#include "../../strike.hpp"
#include "hand_motion.hpp"
#include "history.hpp"

namespace whipcord::detail::vr {

/// How a hand leaves the chest.
struct OutwardMove {
    float speed = 0.0f;  ///< Filtered.
    float travel = 0.0f; ///< In this step.
    float lately = 0.0f; ///< The travel that the filter has seen.
};

/// The hand must both leave the chest and itself move: walking moves the two together, and a step back only the chest.
inline OutwardMove outward_move(const HandMotion& motion, const VrHandsState& state, VrSide side, float window) {
    const VrTrack& hand = state.hands[side].track;
    const glm::vec3 direction = normalise(hand.pose.position - state.chest.pose.position);
    const auto outward = [&](const glm::vec3& of_hand, const glm::vec3& of_chest) {
        return minimum(dot(of_hand - of_chest, direction), dot(of_hand, direction));
    };
    return {outward(motion.of_hand(side).velocity.linear, motion.of_chest().velocity.linear),
            outward(motion.of_hand(side).travel, motion.of_chest().travel),
            outward(recent_travel(hand.history, window), recent_travel(state.chest.history, window))};
}

/// Travel is measured and not summed from the speed, whose filter would cut off both ends of the stroke. That filter
/// is late, so a stroke begins with the travel that it has seen, up to the end of the dead travel.
inline VrStroke advanced(const VrStroke& stroke, const VrStrikeSettings& settings, const OutwardMove& move, float dt) {
    // A speed wavers when poses and ticks are out of step, so a stroke that has begun goes on through a small dip.
    constexpr float dip = 0.85f;
    const bool begun = stroke.travel > 0.0f;
    const float fallen = maximum(stroke.power - dt / settings.falling_time, 0.0f);
    if (move.speed < settings.min_speed * (begun ? dip : 1.0f)) {
        return {0.0f, fallen};
    }
    const float before = begun ? stroke.travel : minimum(move.lately - move.travel, settings.dead_travel);
    const float travel = maximum(before + move.travel, 0.0f);
    if (travel < settings.dead_travel) {
        return {travel, fallen};
    }
    const float gain =
        (travel - settings.dead_travel) / settings.full_travel * saturate(move.speed / settings.full_speed);
    const float least = 1e-6f * settings.full_travel; // It marks the stroke as begun, where there is no dead travel.
    return {maximum(settings.dead_travel, least), saturate(stroke.power + gain)};
}

} // namespace whipcord::detail::vr
