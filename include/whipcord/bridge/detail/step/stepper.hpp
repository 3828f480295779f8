// One step of a bridge, from input that is known to be sound.
#pragma once

#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../frame.hpp"
#include "../../input.hpp"
#include "../../modes.hpp"
#include "../../rider.hpp"
#include "../../settings.hpp"
#include "../modes/cache.hpp"
#include "../modes/forces.hpp"
#include "../modes/oscillator.hpp"
#include "lists.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace whipcord::detail {

/// No mode moves faster than this many metres a second, however hard it is hit.
inline constexpr float bridge_max_speed = 1000.0f;

/// How far, in local axes, a spot moves as the bridge takes a new displacement.
inline glm::vec3 bridge_carry(const BridgeSettings& settings, const BridgeFrame& frame, const BridgeSpot& spot,
                              const PerBridgeMode<float>& displacement) {
    const BridgeSection now = bridge_section(settings, displacement, spot.station);
    const BridgeSection& then = spot.section;
    return frame.offset({now.lift - then.lift, now.sway - then.sway, now.roll - then.roll}, spot.place);
}

class BridgeStepper {
public:
    BridgeStepper(const BridgeSettings& settings, const BridgeFrame& frame, BridgeState& state, BridgeStepCache& cache)
        : settings_(settings), frame_(frame), state_(state), cache_(cache), forces_(settings, frame),
          impulses_(settings, frame) {}

    void step(const BridgeInput& input, float dt, BridgeOutput& output) {
        for (const BridgeLoad& load : input.loads) {
            add_load(load, dt, output);
        }
        for (const BridgeImpulse& blow : input.impulses) {
            add_push(impulses_, blow.point, blow.impulse);
        }
        for (const BridgeForce& pull : input.forces) {
            add_push(forces_, pull.point, pull.force);
        }
        const float wind = bridge_wind_push(settings_, frame_, input.wind);
        const bool forced = !impulses_.empty() || (dt > 0.0f && (!forces_.empty() || wind != 0.0f));
        if (forced && state_.asleep) {
            state_.asleep = false;
            add_bridge_event(output, {BridgeEventKind::woke, ++state_.wakes});
        }

        state_.previous = state_.displacement;
        state_.last_dt = dt;
        if (!state_.asleep) {
            kick();
            if (dt > 0.0f) {
                advance_in_wind(wind, dt);
                settle(forced, output);
            }
        }
        state_.time = minimum(state_.time + static_cast<double>(dt), static_cast<double>(max_magnitude));
        for (const BridgeLoad& load : input.loads) {
            if (load.rider != nullptr) {
                carry(*load.rider, load.position, dt);
            }
        }
    }

private:
    void add_push(BridgeForceSum& sum, const glm::vec3& point, const glm::vec3& push) const {
        const BridgeSpot spot = bridge_spot(settings_, frame_, state_.displacement, point);
        sum.add(spot.station, spot.place, frame_.axes.local(push));
    }

    void add_load(const BridgeLoad& load, float dt, BridgeOutput& output) {
        const BridgeSpot spot = bridge_spot(settings_, frame_, state_.displacement, load.position);
        const bool on_deck = is_on_bridge_deck(settings_, spot.place);
        if (on_deck) {
            ++output.loads_on_deck;
            forces_.add(spot.station, spot.place, {0.0f, -load.mass * settings_.gravity, 0.0f});
        }
        if (load.rider == nullptr || dt <= 0.0f) {
            return;
        }
        Rider& rider = *load.rider;
        rider.on_deck = on_deck;
        const float walked = track_rider(rider, settings_, frame_, state_.time, spot.local);
        if (take_footstep(rider, settings_.footsteps, load.footfall, walked) != Footfall::none) {
            add_bridge_event(output, add_bridge_footstep(impulses_, settings_, frame_, load, spot));
        }
    }

    void kick() {
        if (impulses_.empty()) {
            return;
        }
        const PerBridgeMode<float> impulses = impulses_.total();
        const float fastest = from_si(settings_.space, bridge_max_speed);
        const auto add = [&](const BridgeMode& mode, float& velocity, float impulse) {
            velocity = clamped(velocity + impulse / mode.mass, -fastest, fastest);
        };
        for_each_bridge_mode(settings_, add, state_.velocity, impulses);
    }

    void advance_in_wind(float push, float dt) {
        PerBridgeMode<float> forces = forces_.total();
        add_steady_bridge_wind(forces, settings_, push);
        const float strength = std::fabs(push) * settings_.wind.turbulence;
        if (strength <= 0.0f) {
            advance(forces, dt);
            return;
        }
        // Turbulence more than 30 s before the end of a step is left out, which bounds the step's cost.
        const double end = state_.time + static_cast<double>(dt);
        double time = maximum(state_.time, end - 30.0);
        if (time > state_.time) {
            advance(forces, static_cast<float>(time - state_.time));
        }
        for (auto eddy = static_cast<std::uint64_t>(time / bridge_eddy_time); time < end; ++eddy) {
            const double until = minimum(static_cast<double>(eddy + 1) * bridge_eddy_time, end);
            advance(with_bridge_turbulence(forces, settings_, strength, eddy), static_cast<float>(until - time));
            time = until;
        }
    }

    void advance(const PerBridgeMode<float>& forces, float dt) {
        if (cache_.dt != dt) {
            cache_.dt = dt;
            const auto renew = [&](const BridgeMode& mode, SpringStep& step) { step = bridge_spring_step(mode, dt); };
            for_each_bridge_mode(settings_, renew, cache_.steps);
        }
        const float fastest = from_si(settings_.space, bridge_max_speed);
        const auto move = [&](const BridgeMode& mode, const SpringStep& step, float force, float& at, float& velocity) {
            const SpringState<float> next = advance_bridge_mode(mode, step, {at, velocity}, force, dt);
            at = next.value;
            velocity = clamped(next.velocity, -fastest, fastest);
        };
        for_each_bridge_mode(settings_, move, cache_.steps, forces, state_.displacement, state_.velocity);
    }

    /// A quiet bridge snaps to rest, and sleeps a step later. By then its boxes have been given a velocity of zero, so
    /// a host may skip them for as long as it sleeps.
    void settle(bool forced, BridgeOutput& output) {
        if (forced) {
            return;
        }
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
        if (quiet && rested) {
            state_.asleep = true;
            add_bridge_event(output, {BridgeEventKind::slept, state_.wakes});
        }
    }

    void carry(Rider& rider, const glm::vec3& position, float dt) const {
        rider.carry = glm::vec3(0.0f);
        if (dt <= 0.0f) {
            return;
        }
        glm::vec3 moved(0.0f);
        if (rider.on_deck) {
            const BridgeSpot spot = bridge_spot(settings_, frame_, state_.previous, position);
            moved = bridge_carry(settings_, frame_, spot, state_.displacement);
        }
        rider.carry = frame_.axes.world(moved);
        rider.carried_to = limit_length(frame_.local(position) + moved, 0.5f * max_magnitude);
        rider.seen_until = state_.time;
        rider.last_dt = dt;
        rider.since_footstep = minimum(rider.since_footstep + dt, 10.0f);
    }

    const BridgeSettings& settings_;
    const BridgeFrame& frame_;
    BridgeState& state_;
    BridgeStepCache& cache_;
    BridgeForceSum forces_;
    BridgeForceSum impulses_;
};

} // namespace whipcord::detail
