// Lets forces and ropes act on the modes, without the thrashing of a mass and a deck that answer each other late.
//
// A rope's pull is split into a running mean, which acts as a force, and the rest. The deck takes a fraction of that
// rest as a blow, and all else reaches it through the mean, a little late. It is as if the rope were tied to the deck
// through a damper, which can only take energy out. The lag is in proportion to the hanging mass and to the step, so it
// vanishes for a light weight and at a high rate.
#pragma once

#include "../deck/frame.hpp"
#include "chatter.hpp"
#include "motion.hpp"

#include <cmath>

namespace whipcord::detail {

/// Made for one step.
class BridgePulls {
public:
    /// `dt` is 0 in a pause.
    BridgePulls(const BridgeSettings& settings, const BridgeFrame& frame, BridgeState& state, float dt)
        : settings_(settings), frame_(frame), state_(state), hanging_(state.hanging), dt_(dt), pull_time_(dt),
          scale_(1e6f / settings.space.units_per_metre) {}

    /// Whether a step has anything for this class to do.
    static bool needed(const BridgeState& state, const BridgeInput& input) {
        return !input.forces.empty() || !input.pulls.empty() || state.pulled || state.hanging.mass_ratio > 0.0f;
    }

    /// Adds the input's `forces` and `pulls` to `pushes`. Returns whether anything acts on a mode.
    bool add(const BridgeInput& input, BridgePushes& pushes) {
        gather(input.forces);
        if (!input.pulls.empty()) {
            gather(input.pulls);
        }
        if (dt_ > 0.0f) {
            learn();
        }
        const auto sum = [](const BridgeMode&, float& total, float part) { total += part; };
        if (!hanging_.chatters) {
            for_each_bridge_mode(settings_, sum, pushes.forces, forces_);
        }
        const bool roped = hanging_.chatters || !input.pulls.empty();
        pushes.any_impulse = pushes.any_impulse || roped;
        if (dt_ <= 0.0f) {
            for_each_bridge_mode(settings_, sum, pushes.impulses, impulses_);
        } else if (roped) {
            if (input.pulls.empty()) { // A force may have been worked out in this step or in the last.
                pull_time_ = mix(dt_, state_.last_dt, 0.5f);
            }
            split(pushes);
        } else if (state_.pulled) {
            let_go();
        }
        if (state_.pulled) {
            for_each_bridge_mode(settings_, sum, pushes.forces, state_.pull);
        }
        return any_impulse_ || (dt_ > 0.0f && (any_force_ || state_.pulled));
    }

private:
    /// In s. In a step of about this length a pull changes so much that one value stands badly for it. That error feeds
    /// a swing, so the lag and the damping grow faster than the step does.
    static constexpr float slow_step = 0.05f;
    /// In s. The mean stiffens the deck, so while blows reach the deck it must span a whole swing.
    static constexpr float mean_time = 1.0f;

    void gather(Span<const BridgeForce> forces) {
        BridgeForceSum sum(settings_, frame_);
        BridgeVectorTally all;
        for (const BridgeForce& force : forces) {
            const BridgeSpot spot = bridge_spot(settings_, frame_, state_.displacement, force.point);
            sum.add(spot.station, spot.place, frame_.axes.local(force.force));
            all.add(force.force * scale_);
        }
        sum.write(forces_);
        any_force_ = !sum.empty();
        net_force_ = all.millionths() * (1e-6f * settings_.space.units_per_metre);
    }

    void gather(Span<const BridgePull> pulls) {
        BridgeForceSum sum(settings_, frame_);
        BridgeTally impulse;
        BridgeTally tension;
        for (const BridgePull& pull : pulls) {
            const BridgeSpot spot = bridge_spot(settings_, frame_, state_.displacement, pull.point);
            sum.add(spot.station, spot.place, frame_.axes.local(pull.impulse));
            impulse.add(length(pull.impulse) * scale_);
            tension.add(pull.tension * scale_);
        }
        sum.write(impulses_);
        any_impulse_ = !sum.empty();
        // On uneven steps a rope's impulse stands for a time of its own, which is not quite the step.
        const bool timed = impulse.millionths() > 0.0f && tension.millionths() > 0.0f;
        pull_time_ = timed ? impulse.millionths() / tension.millionths() : dt_;
    }

    /// The mass that a force on a mode would hold up, roughly.
    [[nodiscard]] float mass_of(float force) const {
        constexpr float typical_gravity = 9.81f; // In m/s^2.
        return std::fabs(force) / from_si(settings_.space, typical_gravity);
    }

    /// Brings the state's `hanging` up to date.
    void learn() {
        constexpr float memory = 0.3f;    // In s.
        constexpr float lightest = 1e-3f; // A mass ratio that is forgotten.
        constexpr float heaviest = 1e4f;
        const float rate = 1.0f / pull_time_;
        float acceleration = 0.0f;
        const auto weigh = [&](const BridgeMode& mode, float force, float impulse) {
            acceleration += std::fabs(force + impulse * rate) / mode.mass;
        };
        for_each_bridge_mode(settings_, weigh, forces_, impulses_);
        const float ratio = mass_of(acceleration);
        hanging_.mass_ratio = mix(hanging_.mass_ratio, minimum(ratio, heaviest), pull_time_ / (memory + pull_time_));
        if (ratio == 0.0f && hanging_.mass_ratio < lightest) {
            hanging_ = {};
            let_go();
            return;
        }
        if (!hanging_.chatters && watch_for_chatter(hanging_, net_force_, dt_) && ratio > 0.0f) {
            hanging_.chatters = true;
            const auto start = [&](const BridgeMode&, float& mean, float force) {
                mean += force * minimum(hanging_.mass_ratio / ratio, 1.0f);
            };
            for_each_bridge_mode(settings_, start, state_.pull, forces_);
        }
        constexpr float step_memory = 2.0f;   // In s.
        constexpr float longest_step = 0.25f; // In s. A longer hitch would dull the deck for many seconds.
        const float faded = mix(hanging_.long_step, dt_, dt_ / (step_memory + dt_));
        hanging_.long_step = minimum(maximum(faded, dt_), longest_step);
    }

    void let_go() {
        state_.pull = {};
        state_.pulled = false;
        hanging_.give = 1.0f;
    }

    /// How far this step's length is from the last one's, in slow steps. It counts for a force alone, which may have
    /// been worked out in either of the two.
    [[nodiscard]] float doubt() const { return hanging_.chatters ? std::fabs(dt_ - state_.last_dt) / slow_step : 0.0f; }

    /// Returns the lag in s. A rope that is blind to the deck's inverse mass needs one of several steps at any rate.
    [[nodiscard]] float lag(float doubted) const {
        constexpr float blind_steps = 6.0f;
        constexpr float slow_steps = 16.0f;
        constexpr float doubtful_steps = 60.0f;
        constexpr float longest = 3.0f; // In s.
        const float steps = (hanging_.chatters ? blind_steps : 0.0f) + slow_steps * hanging_.long_step / slow_step +
                            doubtful_steps * doubted;
        return minimum(hanging_.mass_ratio * steps * hanging_.long_step, longest);
    }

    /// The impulse that damps a mode under this `mean` pull, after it moved by `move` in the last step.
    ///
    /// A rope learns of the deck's spring a step or two late, and a spring that acts late feeds a swing. So does the
    /// late stiffening by the mean, as a damper of -mass / `mean_time` would. This takes that energy out again.
    [[nodiscard]] float damping(const BridgeMode& plain, float mean, float move, float blow_fraction) const {
        constexpr float late_steps = 4.0f; // Twice the delay, for a margin on uneven steps.
        constexpr float slow_steps = 4.0f;
        constexpr float doubtful_steps = 30.0f;
        const float steps = late_steps + slow_steps * hanging_.long_step / slow_step + doubtful_steps * doubt();
        const float mass = mass_of(mean);
        const float frequency = stiffened(plain, mean).frequency;
        const float spring = square(2.0f * pi * frequency) * steps * hanging_.long_step * (mass / (mass + plain.mass));
        const float stiffening = frequency > plain.frequency ? blow_fraction * mass / (plain.mass * mean_time) : 0.0f;
        const float removed = 1.0f - 1.0f / (1.0f + (spring + stiffening) * dt_);
        return is_pause(state_.last_dt) ? 0.0f : -plain.mass * (move / state_.last_dt) * removed;
    }

    /// It changes slowly, even in a hitch, because a rope takes each change of its anchor's mass for a jolt.
    void update_give(float mean_span, float blow_fraction) {
        constexpr float easing_time = 3.0f;                  // In s.
        const float step = maximum(hanging_.long_step, dt_); // The first is zero until something has pulled.
        const float give = mix(step / (mean_span + step), 1.0f, blow_fraction);
        const float time = minimum(dt_, slow_step);
        hanging_.give = saturate(mix(hanging_.give, give, time / (easing_time + time)));
    }

    /// Moves the mean on, and adds the blows.
    void split(BridgePushes& pushes) {
        const float steady_lag = lag(0.0f);
        const float mean_span = hanging_.chatters ? lag(doubt()) : maximum(steady_lag, mean_time);
        const float blow_fraction = hanging_.chatters ? 0.0f : 1.0f - steady_lag / mean_span;
        update_give(hanging_.chatters ? steady_lag : mean_span, blow_fraction);
        const float faintest = 1.0f / scale_;
        state_.pulled = false;
        const auto split_mode = [&](const BridgeMode& mode, float impulse, float force, float now, float before,
                                    float& mean, float& blow) {
            const auto rest = [&] { return impulse + ((hanging_.chatters ? force : 0.0f) - mean) * pull_time_; };
            mean = clamped(mean + rest() / (mean_span + pull_time_), -max_magnitude, max_magnitude);
            mean = std::fabs(mean) < faintest ? 0.0f : mean;
            blow += blow_fraction * rest() + damping(mode, mean, now - before, blow_fraction);
            state_.pulled = state_.pulled || mean != 0.0f;
        };
        for_each_bridge_mode(settings_, split_mode, impulses_, forces_, state_.displacement, state_.previous,
                             state_.pull, pushes.impulses);
    }

    const BridgeSettings& settings_;
    const BridgeFrame& frame_;
    BridgeState& state_;
    BridgeHanging& hanging_;
    float dt_;
    float pull_time_;               ///< The time that the pulls stand for.
    float scale_;                   ///< From the host's forces and impulses to a tally's.
    PerBridgeMode<float> forces_;   ///< From the input's `forces`.
    PerBridgeMode<float> impulses_; ///< From its `pulls`.
    glm::vec3 net_force_{0.0f};
    bool any_force_ = false;
    bool any_impulse_ = false;
};

/// Calls `BridgePulls::add`, as one function with no calls left in it.
WHIPCORD_FLATTEN inline bool add_bridge_pulls(const BridgeSettings& settings, const BridgeFrame& frame,
                                              BridgeState& state, const BridgeInput& input, float dt,
                                              BridgePushes& pushes) {
    return BridgePulls(settings, frame, state, dt).add(input, pushes);
}

} // namespace whipcord::detail
