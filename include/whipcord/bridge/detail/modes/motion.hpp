// Moves all of a bridge's modes through one step.
#pragma once

#include "../../../core/mechanic.hpp"
#include "cache.hpp"
#include "forces.hpp"
#include "inertia.hpp"
#include "oscillator.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// The mass that loads add to the modes. The vertical and lateral modes have the same shapes, and so the same matrix.
struct BridgeLoadMass {
    BridgeAddedMass bending{};
    BridgeAddedMass roll{};
};

/// What acts on the modes in one step.
struct BridgePushes {
    PerBridgeMode<float> impulses{};
    PerBridgeMode<float> forces{};
    float wind = 0.0f;                    ///< From `bridge_wind_push`.
    const BridgeLoadMass* mass = nullptr; ///< Null while no load swings with the deck.
};

class BridgeMotion {
public:
    BridgeMotion(const BridgeSettings& settings, BridgeState& state, BridgeStepCache& cache)
        : settings_(settings), state_(state), cache_(cache), fastest_(from_si(settings.space, bridge_max_speed)) {}

    /// `dt` is 0 in a pause, when only the impulses act.
    void step(const BridgePushes& pushes, float dt) {
        PerBridgeMode<float> forces = pushes.forces;
        add_steady_bridge_wind(forces, settings_, pushes.wind);
        if (pushes.mass != nullptr) {
            step_loaded(pushes, forces, dt);
            return;
        }
        const auto kick = [&](const BridgeMode& mode, float& velocity, float impulse) {
            velocity = impulse != 0.0f ? clamped(velocity + impulse / mode.mass, -fastest_, fastest_) : velocity;
        };
        for_each_bridge_mode(settings_, kick, state_.velocity, pushes.impulses);
        in_eddies(forces, pushes.wind, dt,
                  [&](const PerBridgeMode<float>& gusty, float time) { advance(forces, gusty, time); });
    }

    /// Puts the modes at exactly rest if they all swing less than `sleep_amplitude`. Returns whether they were at rest
    /// before the step too. By then the boxes have been given a velocity of zero, so a host may skip them.
    bool settle() {
        bool quiet = true;
        bool rested = true;
        const auto look = [&](const BridgeMode& mode, float at, float velocity, float before) {
            quiet = quiet && bridge_swing_squared(mode, {at, velocity}, 0.0f) <= square(settings_.sleep_amplitude);
            rested = rested && before == 0.0f;
        };
        for_each_bridge_mode(settings_, look, state_.displacement, state_.velocity, state_.previous);
        if (quiet) {
            state_.displacement = {};
            state_.velocity = {};
        }
        return quiet && rested;
    }

private:
    /// Calls `advance(forces, time)` for each part of the step in which the turbulence holds still.
    template <class Advance>
    void in_eddies(const PerBridgeMode<float>& forces, float wind, float dt, Advance advance) const {
        const float strength = std::fabs(wind) * settings_.wind.turbulence;
        const double end = state_.time + static_cast<double>(dt);
        // Turbulence more than 30 s before the end of a step is left out, which bounds the step's cost.
        double time = strength > 0.0f ? maximum(state_.time, end - 30.0) : end;
        if (dt > 0.0f && (time > state_.time || strength <= 0.0f)) {
            advance(forces, strength > 0.0f ? static_cast<float>(time - state_.time) : dt);
        }
        for (auto eddy = static_cast<std::uint64_t>(time / bridge_eddy_time); time < end; ++eddy) {
            const double until = minimum(static_cast<double>(eddy + 1) * bridge_eddy_time, end);
            advance(with_bridge_turbulence(forces, settings_, strength, eddy), static_cast<float>(until - time));
            time = until;
        }
    }

    WHIPCORD_FLATTEN void advance(const PerBridgeMode<float>& steady, const PerBridgeMode<float>& forces, float dt) {
        if (cache_.dt != dt) {
            cache_.dt = dt;
            const auto renew = [&](const BridgeMode& mode, SpringStep& step) { step = bridge_spring_step(mode, dt); };
            for_each_bridge_mode(settings_, renew, cache_.steps);
        }
        const auto move = [&](const BridgeMode& plain, const SpringStep& cached, float load, float force, float& at,
                              float& velocity) {
            const BridgeMode mode = stiffened(plain, load);
            const SpringStep step = mode.frequency == plain.frequency ? cached : bridge_spring_step(mode, dt);
            const SpringState<float> next = advance_bridge_mode(mode, step, {at, velocity}, force, dt);
            at = next.value;
            velocity = clamped(next.velocity, -fastest_, fastest_);
        };
        for_each_bridge_mode(settings_, move, cache_.steps, steady, forces, state_.displacement, state_.velocity);
    }

    void step_loaded(const BridgePushes& pushes, const PerBridgeMode<float>& forces, float dt) {
        PerBridgeMode<BridgeMode> modes;
        const auto stiffen = [](const BridgeMode& plain, BridgeMode& mode, float load) {
            mode = stiffened(plain, load);
        };
        for_each_bridge_mode(settings_, stiffen, modes, forces);
        // `pick` gives the first number of one family of modes, in any set.
        const auto step_family = [&](auto pick, std::size_t count, const BridgeAddedMass& added) {
            const LoadedBridgeModes loaded({pick(modes), count}, added);
            loaded.kick(pick(pushes.impulses), pick(state_.velocity), fastest_);
            in_eddies(forces, pushes.wind, dt, [&](const PerBridgeMode<float>& gusty, float time) {
                loaded.advance(pick(gusty), time, pick(state_.displacement), pick(state_.velocity), fastest_);
            });
        };
        step_family([](auto& set) { return set.vertical.data(); }, settings_.vertical.size(), pushes.mass->bending);
        step_family([](auto& set) { return set.lateral.data(); }, settings_.lateral.size(), pushes.mass->bending);
        step_family([](auto& set) { return &set.roll; }, 1, pushes.mass->roll);
    }

    const BridgeSettings& settings_;
    BridgeState& state_;
    BridgeStepCache& cache_;
    float fastest_;
};

} // namespace whipcord::detail
