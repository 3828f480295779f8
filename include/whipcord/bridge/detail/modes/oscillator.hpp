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

/// The fraction of its travel within which a mode is a plain spring. Two people on the default bridge stay within it.
inline constexpr float bridge_knee = 0.6f;

/// The mode as a steady `force` leaves it. A load tightens the ropes, so the deck sinks less than a plain spring would,
/// and always has room left to bounce in. With u for how far a plain spring would pass the knee, it settles at
///
///     knee + room u / (room + u)
inline BridgeMode stiffened(BridgeMode mode, float force) {
    constexpr float room_fraction = 0.25f; // Of the travel. What this and the knee leave is for bouncing.
    constexpr float heaviest = 1e4f;       // In travels. It bounds the frequency, at about 100 times the mode's own.
    const float knee = bridge_knee * mode.travel;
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

/// The least deceleration, in m/s^2, with which a sway is braked. Soles and crates grip a deck better than this.
inline constexpr float bridge_sway_brake = 3.0f;

/// The end of a mode's travel, on the side that it is heading for.
///
/// A sideways dead stop would slide whatever friction holds on the deck. So a mode with a `brake` slows evenly, to
/// arrive at rest, from the moment at which v^2 = 2 a gap. That a is no less than the spring's own deceleration there,
/// w^2 room / (1 - 2 z^2) at most, so a swing that would turn back in time is never braked.
class BridgeStop {
public:
    /// A `brake` of 0 gives a dead stop.
    BridgeStop(const BridgeMode& mode, float brake, const SpringState<float>& state, float target)
        : heading((state.velocity != 0.0f ? state.velocity : target - state.value) < 0.0f ? -1.0f : 1.0f),
          travel_(mode.travel) {
        if (brake > 0.0f) {
            const float spring = square(2.0f * pi * mode.frequency) * (mode.travel - target * heading);
            deceleration_ = maximum(brake, spring / maximum(1.0f - 2.0f * square(mode.damping_ratio), 0.5f));
        }
    }

    [[nodiscard]] float gap(float value) const { return travel_ - value * heading; }

    /// The highest speed from which the brake can stop it.
    [[nodiscard]] float safe_speed(float value) const { return safe_sqrt(2.0f * deceleration_ * gap(value)); }

    /// Whether the spring alone no longer moves it.
    [[nodiscard]] bool holds(const SpringState<float>& state) const {
        return gap(state.value) <= 0.0f ||
               (deceleration_ > 0.0f && square(state.velocity) > 2.0f * deceleration_ * gap(state.value));
    }

    /// Whether it has turned back or met the stop, at some time within half a period before `state`.
    [[nodiscard]] bool has_halted(const SpringState<float>& state) const {
        return state.velocity * heading <= 0.0f || holds(state);
    }

    float heading;

private:
    float travel_;
    float deceleration_ = 0.0f;
};

/// Just under half a damped period holds one turning point at most. Past critical damping so does all time.
inline float bridge_longest_leg(const BridgeMode& mode, float dt) {
    const float damped_frequency = mode.frequency * safe_sqrt(1.0f - square(mode.damping_ratio));
    return damped_frequency > 0.0f ? 0.49f / damped_frequency : dt;
}

/// A mode that may reach a stop during the step. It goes from one halt to the next: a turning point, or a stop, which
/// takes all its speed.
WHIPCORD_COLD inline SpringState<float> advance_between_stops(const BridgeMode& mode, float brake,
                                                              SpringState<float> state, float target, float dt) {
    const float longest_leg = bridge_longest_leg(mode, dt);
    // Swings only shrink, so none after the third halt reaches a stop, and a halt takes three legs at most.
    for (int leg = 0; leg < 9 && dt > 0.0f; ++leg) {
        const BridgeStop stop(mode, brake, state, target);
        if (stop.holds(state)) {
            const float gap = stop.gap(state.value);
            const float braking_time = gap > 0.0f ? 2.0f * gap / std::fabs(state.velocity) : 0.0f;
            if (braking_time > dt) {
                const float left = 1.0f - dt / braking_time;
                return {(mode.travel - gap * square(left)) * stop.heading, state.velocity * left};
            }
            dt -= braking_time;
            state = {mode.travel * stop.heading, 0.0f};
            if (target * stop.heading >= mode.travel) {
                return state;
            }
            continue;
        }
        const auto after = [&](float time) { return bridge_spring_step(mode, time).advance(state, target); };
        float late = minimum(dt, longest_leg);
        SpringState<float> next = after(late);
        if (stop.has_halted(next)) {
            float early = 0.0f;
            for (int halving = 0; halving < 20; ++halving) {
                const float middle = 0.5f * (early + late);
                (stop.has_halted(after(middle)) ? late : early) = middle;
            }
            next = after(late);
            const bool braking = stop.gap(next.value) > 0.0f && next.velocity * stop.heading > 0.0f;
            next = {clamped(next.value, -mode.travel, mode.travel), braking ? next.velocity : 0.0f};
        }
        state = next;
        dt -= late;
    }
    return dt > 0.0f ? bridge_spring_step(mode, dt).advance(state, target) : state;
}

/// A step of one length for one mode under a steady load, with all that does not depend on the mode's state worked out.
class BridgeModeStep {
public:
    BridgeModeStep() = default;

    /// `brake` is as for `BridgeStop`.
    BridgeModeStep(const BridgeMode& plain, float load, float brake, float dt)
        : mode_(stiffened(plain, load)), free_(bridge_spring_step(mode_, dt)),
          compliance_(1.0f / bridge_stiffness(mode_)), per_omega_(1.0f / (2.0f * pi * mode_.frequency)),
          faintest_squared_(square(1e-12f * plain.travel)), brake_(brake), dt_(dt),
          one_leg_(dt <= bridge_longest_leg(mode_, dt)) {
        const float knee = bridge_knee * plain.travel * bridge_stiffness(plain);
        loads_ = std::fabs(load) > knee ? Range{load, load} : Range{-knee, knee};
    }

    [[nodiscard]] float brake() const { return brake_; }

    /// Whether another load would give the same step.
    [[nodiscard]] bool suits(float load) const { return within(load, loads_); }

    /// Moves the mode under a constant force.
    [[nodiscard]] SpringState<float> advance(const SpringState<float>& state, float force) const {
        const BridgeMode& mode = mode_;
        const float target = force * compliance_;
        const float room = mode.travel - std::fabs(target);
        SpringState<float> next;
        if (room <= 0.0f) {
            // A target further out would only cost digits: the mode is at its stop within a fortieth of a period
            // anyway.
            const float furthest = 100.0f * mode.travel;
            next = advance_between_stops(mode, brake_, state, clamped(target, -furthest, furthest), dt_);
        } else if (const float swing_squared = square(state.value - target) + square(state.velocity * per_omega_);
                   swing_squared < faintest_squared_) {
            return {target, 0.0f}; // Before it decays into denormal numbers, which are slow.
        } else {
            next = free_.advance(state, target);
            if (swing_squared >= square(room)) {
                const BridgeStop stop(mode, brake_, state, target);
                if (!one_leg_ || stop.holds(state) || stop.has_halted(next)) {
                    next = advance_between_stops(mode, brake_, state, target, dt_);
                }
            }
        }
        return {clamped(next.value, -mode.travel, mode.travel), next.velocity};
    }

private:
    BridgeMode mode_{};
    SpringStep free_;
    float compliance_ = 0.0f;
    float per_omega_ = 0.0f;
    Range loads_{};
    float faintest_squared_ = 0.0f;
    float brake_ = 0.0f;
    float dt_ = 0.0f;
    bool one_leg_ = true;
};

} // namespace whipcord::detail
