// One mode between its two stops, stepped exactly: a step of any length finds the moments at which it hits them.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../settings.hpp"

#include <cmath>

namespace whipcord::detail {

inline SpringStep bridge_spring_step(const BridgeMode& mode, float dt) {
    return {Spring{mode.frequency, mode.damping_ratio}, dt};
}

inline float bridge_stiffness(const BridgeMode& mode) { return mode.mass * square(2.0f * pi * mode.frequency); }

/// The mode as a steady `force` leaves it. A load tightens the ropes, so the deck sinks less than a plain spring would,
/// and always has room left to bounce in. With u for how far a plain spring would pass the knee, it settles at
///
///     knee + room u / (room + u)
inline BridgeMode stiffened(BridgeMode mode, float force) {
    constexpr float linear_fraction = 0.6f; // Of the travel. Two people on the default bridge stay within it.
    constexpr float room_fraction = 0.25f;  // Likewise. What these two leave is for bouncing.
    constexpr float heaviest = 1e4f;        // In travels. It bounds the frequency, at about 100 times the mode's own.
    const float knee = linear_fraction * mode.travel;
    const float stiffness = bridge_stiffness(mode);
    if (std::fabs(force) > knee * stiffness && square(mode.travel) > min_length_squared) {
        const float linear = minimum(std::fabs(force) / stiffness, heaviest * mode.travel);
        const float room = room_fraction * mode.travel;
        const float past = maximum(linear - knee, 0.0f);
        mode.frequency *= std::sqrt(linear / (knee + room * past / (room + past)));
    }
    return mode;
}

/// Energy never grows, so this bounds all further distance from `target`. It is squared.
inline float bridge_swing_squared(const BridgeMode& mode, const SpringState<float>& state, float target) {
    return square(state.value - target) + square(state.velocity / (2.0f * pi * mode.frequency));
}

/// A mode that may reach a stop during the step. It goes from one halt to the next: a turning point, or a stop, which
/// takes all its speed.
WHIPCORD_COLD inline SpringState<float> advance_between_stops(const BridgeMode& mode, SpringState<float> state,
                                                              float target, float dt) {
    // Just under half a damped period holds one turning point at most. Past critical damping so does all time.
    const float damped_frequency = mode.frequency * safe_sqrt(1.0f - square(mode.damping_ratio));
    const float longest_leg = damped_frequency > 0.0f ? 0.49f / damped_frequency : dt;
    // Swings only shrink, so none after the third halt reaches a stop, and a halt takes two legs at most.
    for (int leg = 0; leg < 6 && dt > 0.0f; ++leg) {
        const float heading = (state.velocity != 0.0f ? state.velocity : target - state.value) < 0.0f ? -1.0f : 1.0f;
        if (state.value * heading >= mode.travel) {
            state = {mode.travel * heading, 0.0f};
            if (target * heading >= mode.travel) {
                return state;
            }
            continue;
        }
        const auto after = [&](float time) { return bridge_spring_step(mode, time).advance(state, target); };
        const auto halted = [&](const SpringState<float>& then) {
            return then.value * heading >= mode.travel || then.velocity * heading <= 0.0f;
        };
        float late = minimum(dt, longest_leg);
        SpringState<float> next = after(late);
        if (halted(next)) {
            float early = 0.0f;
            for (int halving = 0; halving < 20; ++halving) {
                const float middle = 0.5f * (early + late);
                (halted(after(middle)) ? late : early) = middle;
            }
            next = {clamped(after(late).value, -mode.travel, mode.travel), 0.0f};
        }
        state = next;
        dt -= late;
    }
    return dt > 0.0f ? bridge_spring_step(mode, dt).advance(state, target) : state;
}

/// Moves a mode on by `dt` under a constant force. `free_step` is `bridge_spring_step(mode, dt)`.
inline SpringState<float> advance_bridge_mode(const BridgeMode& mode, const SpringStep& free_step,
                                              const SpringState<float>& state, float force, float dt) {
    // A target further out would only cost digits: the mode is at its stop within a fortieth of a period anyway.
    const float furthest = 100.0f * mode.travel;
    const float target = clamped(force / bridge_stiffness(mode), -furthest, furthest);
    const float swing_squared = bridge_swing_squared(mode, state, target);
    const float room = mode.travel - std::fabs(target);
    if (room > 0.0f && swing_squared < square(1e-12f * mode.travel)) {
        return {target, 0.0f}; // Before it decays into denormal numbers, which are slow.
    }
    const bool clear_of_stops = room > 0.0f && swing_squared < square(room);
    const SpringState<float> next =
        clear_of_stops ? free_step.advance(state, target) : advance_between_stops(mode, state, target, dt);
    return {clamped(next.value, -mode.travel, mode.travel), next.velocity};
}

} // namespace whipcord::detail
