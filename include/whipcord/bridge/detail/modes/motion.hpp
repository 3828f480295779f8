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
#include <utility>

namespace whipcord::detail {

/// The mass that loads add to the modes. The vertical and lateral modes have the same shapes, and so the same matrix.
struct BridgeLoadMass {
    BridgeAddedMass bending{};
    BridgeAddedMass roll{};
};

/// What acts on the modes in one step.
struct BridgePushes {
    BridgePushes() {} // NOLINT(modernize-use-equals-default): g++ would clear it all with a slow string instruction

    PerBridgeMode<float> impulses{};
    PerBridgeMode<float> forces{}; ///< With the steady part of the wind.
    float wind = 0.0f;             ///< From `bridge_wind_push`.
    bool any_impulse = false;      ///< Without it, `impulses` are all zero.
};

class BridgeMotion {
public:
    BridgeMotion(const BridgeSettings& settings, BridgeState& state, BridgeStepCache& cache)
        : settings_(settings), state_(state), cache_(cache), fastest_(from_si(settings.space, bridge_max_speed)) {}

    /// `dt` is 0 in a pause, when only the impulses act.
    void step(const BridgePushes& pushes, float dt) {
        const auto kick = [&](const BridgeMode& mode, float& velocity, float impulse) {
            velocity = impulse != 0.0f ? clamped(velocity + impulse / mode.mass, -fastest_, fastest_) : velocity;
        };
        if (pushes.any_impulse) {
            for_each_bridge_mode(settings_, kick, state_.velocity, pushes.impulses);
        }
        if (dt > 0.0f && cache_.dt != dt) {
            cache_.dt = dt;
            const auto renew = [&](const BridgeMode& mode, float load, float brake, BridgeModeStep& step) {
                step = {mode, load, brake, dt};
            };
            const PerBridgeMode<float> brake = brakes();
            for_each_bridge_mode(settings_, renew, pushes.forces, brake, cache_.steps);
        }
        in_eddies(pushes.wind, dt, [&](float gust, float time) { advance(pushes.forces, gust, time); });
    }

    /// The same while loads swing with the deck.
    void step(const BridgePushes& pushes, const BridgeLoadMass& mass, float dt) {
        PerBridgeMode<BridgeMode> modes;
        const auto stiffen = [](const BridgeMode& plain, BridgeMode& mode, float load) {
            mode = stiffened(plain, load);
        };
        for_each_bridge_mode(settings_, stiffen, modes, pushes.forces);
        const PerBridgeMode<float> brake = brakes();
        // `pick` gives the first number of one family of modes, in any set.
        const auto step_family = [&](auto pick, std::size_t count, const BridgeAddedMass& added) {
            const LoadedBridgeModes loaded({pick(modes), count}, added, *pick(brake));
            loaded.kick(pick(pushes.impulses), pick(state_.velocity), fastest_);
            in_eddies(pushes.wind, dt, [&](float gust, float time) {
                PerBridgeMode<float> forces = pushes.forces;
                const auto buffet = [&](const BridgeMode&, float& force, float number) { force += gust * number; };
                for_each_bridge_mode(settings_, buffet, forces, cache_.turbulence);
                loaded.advance(pick(forces), time, pick(state_.displacement), pick(state_.velocity), fastest_);
            });
        };
        step_family([](auto& set) { return set.vertical.data(); }, settings_.vertical.size(), mass.bending);
        step_family([](auto& set) { return set.lateral.data(); }, settings_.lateral.size(), mass.bending);
        step_family([](auto& set) { return &set.roll; }, 1, mass.roll);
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
    /// Only the lateral modes have one: see `BridgeStop`.
    [[nodiscard]] PerBridgeMode<float> brakes() const {
        PerBridgeMode<float> brake;
        brake.lateral.fill(from_si(settings_.space, bridge_sway_brake));
        return brake;
    }

    /// Calls `advance(gust, time)` for each part of the step in which the turbulence holds still. The turbulence is
    /// then `gust` times the numbers in the cache.
    template <class Advance> void in_eddies(float wind, float dt, Advance advance) {
        const float strength = std::fabs(wind) * settings_.wind.turbulence;
        const double end = state_.time + static_cast<double>(dt);
        // Turbulence more than 30 s before the end of a step is left out, which bounds the step's cost.
        double time = strength > 0.0f ? maximum(state_.time, end - 30.0) : end;
        if (dt > 0.0f && (time > state_.time || strength <= 0.0f)) {
            advance(0.0f, strength > 0.0f ? static_cast<float>(time - state_.time) : dt);
        }
        for (auto eddy = static_cast<std::int64_t>(time / bridge_eddy_time); time < end; ++eddy) {
            if (std::exchange(cache_.eddy, eddy) != eddy) {
                cache_.turbulence = bridge_turbulence(settings_, eddy);
            }
            const double until = minimum(static_cast<double>(eddy + 1) * bridge_eddy_time, end);
            advance(strength, static_cast<float>(until - time));
            time = until;
        }
    }

    WHIPCORD_FLATTEN void advance(const PerBridgeMode<float>& steady, float gust, float dt) {
        const bool cached = cache_.dt == dt;
        const float fastest = fastest_;
        const auto move = [&](const BridgeMode& mode, BridgeModeStep& step, float load, float number, float& at,
                              float& velocity) {
            const float force = load + gust * number;
            const SpringState<float> next = cached && step.suits(load)
                                                ? step.advance({at, velocity}, force)
                                                : advance_afresh(mode, step, {at, velocity}, load, force, dt);
            at = next.value;
            velocity = clamped(next.velocity, -fastest, fastest);
        };
        for_each_bridge_mode(settings_, move, cache_.steps, steady, cache_.turbulence, state_.displacement,
                             state_.velocity);
    }

    /// For a mode whose stiffness a load has changed, or for a part of a step. A whole step is `kept` for the next.
    WHIPCORD_COLD SpringState<float> advance_afresh(const BridgeMode& plain, BridgeModeStep& kept,
                                                    SpringState<float> state, float load, float force, float dt) const {
        const BridgeModeStep step(plain, load, kept.brake(), dt);
        if (cache_.dt == dt) {
            kept = step;
        }
        return step.advance(state, force);
    }

    const BridgeSettings& settings_;
    BridgeState& state_;
    BridgeStepCache& cache_;
    float fastest_;
};

} // namespace whipcord::detail
