// Lets ropes pull on the modes in the way that they expect.
//
// A rope works out its impulse as if the deck took it at once, at the start of the step. A deck that took it gradually
// would lag behind, and the two would thrash. But a deck that took all of it as blows would bounce a little in each
// step, and unevenly when the steps are uneven. So the running mean of the tension acts as a force, and the rest as a
// blow.
#pragma once

#include "motion.hpp"

#include <cmath>

namespace whipcord::detail {

/// The impulse that damps a mode under a steady `pull`, after it moved by `move` in a step of `last_dt`.
///
/// A rope learns of the deck's spring a step or two late, and a spring that acts late feeds a swing. This takes that
/// energy out again. It is in proportion to the step, and to the hanging weight's part of all the moving mass.
inline float bridge_pull_damping(const Space& space, const BridgeMode& plain, float pull, float move, float last_dt,
                                 float dt) {
    constexpr float steps_late = 4.0f;       // Twice the delay, for a margin on uneven steps.
    constexpr float typical_gravity = 9.81f; // In m/s^2. It turns a pull into a rough mass.
    const float mass = std::fabs(pull) / from_si(space, typical_gravity);
    const float lag = steps_late * maximum(last_dt, dt);
    const float rate = square(2.0f * pi * stiffened(plain, pull).frequency) * lag * (mass / (mass + plain.mass));
    return is_pause(last_dt) ? 0.0f : -plain.mass * (move / last_dt) * (1.0f - 1.0f / (1.0f + rate * dt));
}

/// Adds the ropes' pulls to `pushes`. `dt` is 0 in a pause. Returns whether anything pulls.
inline bool add_bridge_pulls(const BridgeSettings& settings, const BridgeFrame& frame, BridgeState& state,
                             Span<const BridgePull> pulls, float dt, BridgePushes& pushes) {
    BridgeForceSum impulses(settings, frame);
    BridgeForceSum forces(settings, frame);
    BridgeTally all_impulse;
    BridgeTally all_tension;
    for (const BridgePull& pull : pulls) {
        const BridgeSpot spot = bridge_spot(settings, frame, state.displacement, pull.point);
        const glm::vec3 impulse = frame.axes.local(pull.impulse);
        impulses.add(spot.station, spot.place, impulse);
        forces.add(spot.station, spot.place, normalise(impulse) * pull.tension);
        all_impulse.add(1e6f * length(impulse) / settings.space.units_per_metre);
        all_tension.add(1e6f * pull.tension / settings.space.units_per_metre);
    }
    // On uneven steps a rope's impulse stands for a time of its own, which is not quite the step.
    const float time = all_tension.millionths() > 0.0f ? all_impulse.millionths() / all_tension.millionths() : dt;
    // In s. The mean also stiffens the deck, and would feed a swing if it followed one. It must span a whole one.
    constexpr float smoothing_time = 1.0f;
    const float weight = dt / (smoothing_time + dt);
    const PerBridgeMode<float> impulse_on = impulses.total();
    const PerBridgeMode<float> force_on = forces.total();
    const float faintest = from_si(settings.space, 1.0f, units::newtons);
    bool pulled = false;
    const auto split = [&](const BridgeMode& mode, float impulse, float force, float now, float before, float& steady,
                           float& blow, float& push) {
        blow += impulse;
        if (dt > 0.0f) {
            // The mean outlasts a moment of slack, but not the rope.
            steady = clamped(mix(steady, force, weight), -max_magnitude, max_magnitude);
            steady = pulls.empty() || (force == 0.0f && std::fabs(steady) < faintest) ? 0.0f : steady;
            pulled = pulled || steady != 0.0f;
            blow += bridge_pull_damping(settings.space, mode, steady, now - before, state.last_dt, dt) - steady * time;
            push += steady;
        }
    };
    for_each_bridge_mode(settings, split, impulse_on, force_on, state.displacement, state.previous, state.pull,
                         pushes.impulses, pushes.forces);
    state.pulled = dt > 0.0f ? pulled : state.pulled;
    return !impulses.empty() || (dt > 0.0f && state.pulled);
}

} // namespace whipcord::detail
