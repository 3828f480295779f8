// Changes the rope's length, and holds it wherever reeling on would store up a launch.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../output.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

inline constexpr float winch_slip_delay = 0.25f;   ///< s of being blocked, after which the winch gives way.
inline constexpr float winch_restart_time = 0.25f; ///< s from a stall to full speed. A jump would chatter on a wall.

/// k / m for the player, or 0 for a rigid rope.
inline float rope_stiffness_per_mass(const GrappleSettings& settings, float mass) {
    switch (settings.model) {
    case RopeModel::stiffness: return settings.stiffness / mass;
    case RopeModel::frequency: return square(2.0f * pi * settings.frequency);
    default: return 0.0f;
    }
}

/// c / m for the player.
inline float rope_damping_per_mass(const GrappleSettings& settings, float mass) {
    return settings.model == RopeModel::frequency ? 4.0f * pi * settings.frequency * settings.damping_ratio
                                                  : settings.damping / mass;
}

/// Whether the world pushed the player outwards in the last step, by more than a floor does that bears their weight.
/// Position counts too, because some character controllers keep their velocity against a wall.
inline bool player_blocked(const Space& space, const GrappleState& state, const GrapplePlayer& player,
                           const glm::vec3& offset) {
    constexpr float rounding = 0.005f; // m
    const glm::vec3 pushed = player.velocity - state.velocity;
    const glm::vec3 moved = player.position - state.position;
    const float time = maximum(state.last_dt, state.last_force_time);
    const float least_speed = from_si(space, nominal_gravity) * time;
    const float least_move = from_si(space, rounding);
    if (state.last_dt <= 0.0f ||
        (length_squared(pushed) <= square(least_speed) && length_squared(moved) <= square(least_move))) {
        return false;
    }
    const glm::vec3 outward = normalise(offset);
    const float speed = maximum(least_speed, length(player.acceleration) * time);
    return dot(pushed, outward) > speed || dot(moved, outward) > speed * state.last_dt + least_move;
}

/// Stalls the winch. In the end it slips, until the stretch can throw the player no faster than the winch reels.
/// Returns how much rope slipped out.
inline float stall_winch(RopeState& rope, const GrappleSettings& settings, float mass, float stretch, float dt) {
    rope.winch_power = 0.0f;
    rope.blocked_time = aged(rope.blocked_time, dt);
    if (rope.blocked_time < winch_slip_delay) {
        return 0.0f;
    }
    const float stiffness = rope_stiffness_per_mass(settings, mass);
    const float response = stiffness > 0.0f ? maximum(dt, 1.0f / std::sqrt(stiffness)) : dt;
    const float slip = maximum(stretch - settings.reel_in_speed * response, 0.0f);
    rope.length = storable(rope.length + slip);
    rope.previous_stretch = storable(rope.previous_stretch - slip);
    return slip;
}

/// How fast the player has really come closer. A controller that keeps its velocity against a wall shows it only in
/// how far it moved.
inline float closing_speed(const GrappleState& state, const GrapplePlayer& player, const glm::vec3& pivot_velocity,
                           const glm::vec3& outward) {
    const glm::vec3 moved_at = state.velocity + (player.position - state.position) / state.last_dt;
    return -maximum(dot(player.velocity - pivot_velocity, outward), dot(moved_at - pivot_velocity, outward));
}

/// Whether a surface bore the player outwards in the last step, however lightly. Drag lies along the velocity, and
/// does not count.
inline bool player_leans(const Space& space, const GrappleState& state, const GrapplePlayer& player,
                         const glm::vec3& outward) {
    constexpr float least_push = 0.02f; // m/s^2
    const glm::vec3 pushed = project_on_plane(player.velocity - state.velocity, normalise(player.velocity));
    return dot(pushed, outward) > from_si(space, least_push) * state.last_dt;
}

/// A rigid rope that drags the player along a wall passes on every change in the winch's speed as a jerk. So the winch
/// keeps pace with the player instead of stalling, and gains on them gently until they slide as fast as it can reel.
/// False if they are not sliding closer.
inline bool pace_winch(GrappleState& state, const GrappleSettings& settings, const GrappleInput& input,
                       const glm::vec3& outward, const glm::vec3& pivot_velocity, float stretch, bool blocked) {
    constexpr float gain = 8.0f;          // m/s^2: under gravity, so that it does not count as being blocked.
    constexpr float least_closing = 0.1f; // m/s
    RopeState& rope = state.rope;
    const GrapplePlayer& player = input.player;
    const bool winding = rope.winding && input.command.reel == 0.0f;
    const float full_speed = (winding ? 1.0f : input.command.reel) * settings.reel_in_speed;
    if (full_speed <= 0.0f || state.last_dt <= 0.0f ||
        !(blocked || player_leans(settings.space, state, player, outward))) {
        return false;
    }
    const float closing = closing_speed(state, player, pivot_velocity, outward);
    if (closing < from_si(settings.space, least_closing)) {
        return false;
    }
    const bool slow = distance(player.velocity, pivot_velocity) < full_speed;
    const float pace = closing + (slow ? from_si(settings.space, gain) * state.last_dt : 0.0f);
    rope.winch_power = minimum(rope.winch_power, minimum(pace, full_speed) / full_speed);
    rope.length = storable(rope.length + clamped(stretch, 0.0f, -rope.length_rate * state.last_dt));
    rope.blocked_time = 0.0f;
    return true;
}

/// One sub-step of `h` seconds. `spinning` says that the player already circles as fast as the winch may make them.
inline WinchStatus run_winch(RopeState& rope, const GrappleSettings& settings, float reel, bool spinning, float h) {
    rope.winding = rope.winding && reel == 0.0f && rope.length > settings.rest_length;
    const float before = rope.length;
    const float shortest = rope.winding ? settings.rest_length : settings.min_length;
    const float inward = rope.winding ? 1.0f : reel;
    WinchStatus status = WinchStatus::idle;
    if (inward > 0.0f && before > shortest) {
        const float power = spinning ? 0.0f : rope.winch_power;
        rope.length = maximum(before - inward * power * settings.reel_in_speed * h, shortest);
        status = power > 0.0f ? WinchStatus::reeling_in : WinchStatus::stalled;
    } else if (inward < 0.0f && before < settings.range) {
        rope.length = minimum(before - inward * settings.reel_out_speed * h, settings.range);
        status = WinchStatus::reeling_out;
    }
    rope.length_rate = rope.length == before ? 0.0f : storable((rope.length - before) / h);
    if (rope.winch_power < 1.0f && rope.blocked_time <= 0.0f) {
        rope.winch_power = minimum(rope.winch_power + h / winch_restart_time, 1.0f);
    }
    return status;
}

} // namespace whipcord::detail
