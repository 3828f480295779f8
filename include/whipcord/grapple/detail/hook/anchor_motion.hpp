// Learns what `body()` does not say about an anchor: a velocity that the host leaves out, and the forces on its body.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../state.hpp"
#include "calls.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// Enters the anchor's position at the start of a step of `dt`.
inline void track_anchor(AnchorTrack& track, const Space& space, const glm::vec3& position, float last_dt, float dt) {
    constexpr float smoothing_time = 1.0f / 120.0f; // s: over less, a move is largely the rounding of positions.
    constexpr float hit_stop = 0.002f;              // s: in a shorter step, the anchor may be on another clock.
    constexpr float plausible_change = 2.0f;        // m/s, within such a step.
    const glm::vec3 moved = position - track.position;
    if (length_squared(moved) == 0.0f) {
        track = {position, glm::vec3(0.0f), glm::vec3(0.0f), aged(track.still_time, last_dt)};
        return;
    }
    // Some hosts move the anchor after the grapple's step, and some before it. Take the time that fits.
    const float fastest = from_si(space, max_grapple_motion);
    const glm::vec3 after = storable(limit_length(moved, fastest * last_dt) / last_dt);
    const glm::vec3 before = storable(limit_length(moved, fastest * dt) / dt);
    const glm::vec3 move = distance(after, track.last_move) <= distance(before, track.last_move) ? after : before;
    const glm::vec3 steady = agreed(move, track.last_move);
    const float time = minimum(last_dt, dt);
    const bool trusted = time >= hit_stop || distance(steady, track.velocity) < from_si(space, plausible_change);
    const float weight = trusted ? minimum(time / smoothing_time, 1.0f) : 0.0f;
    track = {position, trusted ? move : track.velocity, storable(mix(track.velocity, steady, weight))};
}

/// The velocity that the host reports, unless the anchor is moved by its pose alone or has been frozen.
inline glm::vec3 velocity_of_anchor(const Space& space, const BodyState& body, const AnchorTrack& track) {
    constexpr float frozen_time = 0.04f; // s: longer than a body waits for a physics step at 30 Hz.
    const glm::vec3 reported = velocity_at(body, track.position);
    if (length_squared(reported) == 0.0f) {
        return body.inverse_mass > 0.0f ? reported : track.velocity;
    }
    const bool frozen = body.inverse_mass <= 0.0f && track.still_time > frozen_time;
    return frozen ? glm::vec3(0.0f) : limit_length(storable(reported), from_si(space, max_grapple_motion));
}

/// What a dynamic anchor is expected to do along the rope: acceleration = outside + mobility * (that of a free body).
struct AnchorForecast {
    float mobility = 1.0f; ///< 1 for a free body, and near 0 for one that the world or a joint holds.
    float outside = 0.0f;  ///< The acceleration towards the player from gravity, friction and springs.
};

/// What the next pull is up against.
struct AnchorLoad {
    float observed = 0.0f;   ///< The anchor's acceleration towards the player in the last step.
    float jolt = 0.0f;       ///< The acceleration with which the rope may now have to stop the two from parting.
    float mass_ratio = 0.0f; ///< The player's mass over the anchor's.
};

/// Fits the forecast to the last steps by least squares. It compares changes of pull with changes of acceleration, so
/// steady forces cancel, and a crate that hangs still is not taken for one that is held.
WHIPCORD_APART inline AnchorForecast forecast_anchor(AnchorResponse& response, const Space& space,
                                                     const AnchorLoad& load, float elapsed) {
    constexpr float memory = 1.0f;                  // s for which evidence lasts.
    constexpr float noise = 0.5f * nominal_gravity; // m/s^2: smaller changes of pull prove little.
    constexpr float trust = 8.0f;                   // An anchor is trusted with this many times what it has resisted.
    const float change = response.expected - response.earlier_expected;
    // An anchor that is shaken the wrong way is not held either.
    const float followed = minimum(std::fabs(change * (load.observed - response.earlier_observed)), square(change));
    const float kept = memory / (memory + elapsed);
    const float tested = square(response.tested) * kept + square(change);
    const float evidence = tested + square(from_si(space, noise));
    // An anchor that comes loose loses its record at once.
    const float resisted = square(response.resisted) * kept * (1.0f - followed / evidence) + square(change) - followed;
    response.tested = storable(std::sqrt(tested));
    response.resisted = storable(safe_sqrt(resisted));

    // If the anchor gives way after all, it gets no more than `risk` above the acceleration that was forecast.
    const float risk = trust * response.resisted;
    const float cautious = (load.jolt - risk / maximum(load.mass_ratio, 1e-6f)) / maximum(load.jolt + risk, 1e-6f);
    const float mobility = saturate(maximum(1.0f - resisted / evidence, cautious));
    const float outside = agreed(load.observed - mobility * response.expected,
                                 response.earlier_observed - mobility * response.earlier_expected);
    response.earlier_expected = response.expected;
    response.earlier_observed = load.observed;
    return {mobility, outside};
}

/// What to add to the rope's `pull` on a light body, so that the body does not flap on its hook.
///
/// A tension T turns a body about its centre at w^2 = T r / I. One explicit pull a step cannot follow that once w h
/// nears 1, and feeds it instead. This takes away the spin that implicit Euler would, which is none for a heavy body.
/// As far as the body is `held`, the world takes up the momentum, so the pull's own turning part is scaled likewise.
WHIPCORD_APART inline glm::vec3 steadying_impulse(const BodyState& body, const glm::vec3& hook, const glm::vec3& pull,
                                                  float held, float dt) {
    const glm::vec3 lever = hook - body.centre_of_mass;
    const auto implicit_part = [&](const glm::vec3& across) {
        const float turning = storable(inverse_mass_at(body, hook, normalise(across))) - body.inverse_mass;
        const float stiffness = maximum(storable(length(pull) * turning), 0.0f) * dt; // (w h)^2 r
        return stiffness / maximum(stiffness + length(lever), 1e-9f);
    };
    const glm::vec3 flapping = storable(project_on_plane(cross(body.angular_velocity, lever), normalise(pull)));
    const float inverse_mass = maximum(inverse_mass_at(body, hook, normalise(flapping)), 1.0f / max_magnitude);
    const glm::vec3 damping = storable(flapping * (implicit_part(flapping) / inverse_mass));
    const glm::vec3 turning_pull = project_on_plane(pull, normalise(lever));
    return -limit_length(damping, length(pull)) - turning_pull * (held * implicit_part(turning_pull));
}

} // namespace whipcord::detail
