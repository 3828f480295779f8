// How hard a rope pulls in one sub-step.
//
// The pull lies along the rope's direction at the start of the sub-step, so it keeps angular momentum. Its size comes
// from the true distance at the end, not a linearised one, so it keeps energy. Every pull here is a length: how far it
// closes the gap between the player and the pivot within the sub-step, which is T h^2 / m for the reduced mass m.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

struct RopeProblem {
    glm::vec3 outward{0.0f}; ///< Unit, from the pivot to the player.
    float distance = 0.0f;
    glm::vec3 travel{0.0f};    ///< Of the player from the pivot, if no rope pulled.
    float player_share = 1.0f; ///< How much of a pull moves the player rather than the anchor.
    float max_pull = 0.0f;     ///< That of the maximum tension.

    float room = max_magnitude; ///< How far the distance may grow: the limit of a rigid rope, or on outward speed.

    float spring = 0.0f;         ///< w = k h^2 / m, or 0 for a rigid rope.
    float damper = 0.0f;         ///< c h / (2 m)
    float stretch_before = 0.0f; ///< u0, one sub-step ago.
    float stretch_held = 0.0f;   ///< What u1 would be if the distance did not change.
};

/// |r + travel| - |r| for a player `distance` from the pivot, without the rounding of that subtraction.
inline float rope_growth(float distance, float along, float across_squared, float new_distance) {
    return (along * (2.0f * distance + along) + across_squared) / maximum(distance + new_distance, 1e-15f);
}

/// The closed form s = (|p|^2 - L^2) / (p_n + sqrt(L^2 - p_t^2)), with p = r + travel and L = distance + room.
inline float rigid_pull(const RopeProblem& rope, const glm::vec3& travel) {
    const float along = dot(travel, rope.outward);
    const float across_squared = length_squared(travel - rope.outward * along);
    const float twice = 2.0f * rope.distance;
    const float excess = along * (twice + along) + across_squared - rope.room * (twice + rope.room);
    const float ahead = rope.distance + along;
    if (excess <= 0.0f || ahead <= 0.0f) {
        return 0.0f;
    }
    return minimum(excess / (ahead + safe_sqrt(square(rope.distance + rope.room) - across_squared)), ahead);
}

struct ElasticLaw {
    float pull = 0.0f;
    float slope = 0.0f; ///< By u1.
};

/// T = k (theta e1 + (1 - theta) G) + c max(0, e1 - e0) / (2 h), with e = max(0, u) and theta = w / (w + 4).
/// G is the discrete gradient of e^2 / 2 from u0 to u1, which conserves energy. A stiff rope tends to implicit Euler.
inline ElasticLaw elastic_law(const RopeProblem& rope, float u1) {
    const float u0 = rope.stretch_before;
    const float e0 = maximum(u0, 0.0f);
    const float e1 = maximum(u1, 0.0f);
    ElasticLaw gradient;
    if (u0 > 0.0f && u1 > 0.0f) {
        gradient = {0.5f * (u0 + u1), 0.5f};
    } else if (u0 > 0.0f || u1 > 0.0f) {
        const float taut = (e0 + e1) / maximum(std::fabs(u1 - u0), 1e-30f);
        gradient = {0.5f * taut * (e0 + e1), u1 > 0.0f ? taut - 0.5f * taut * taut : 0.5f * taut * taut};
    }
    const float theta = rope.spring / (rope.spring + 4.0f);
    const float damper = e1 > e0 ? rope.damper : 0.0f;
    return {rope.spring * mix(gradient.pull, e1, theta) + damper * (e1 - e0),
            rope.spring * mix(gradient.slope, u1 > 0.0f ? 1.0f : 0.0f, theta) + damper};
}

/// The most that a rope may pull in a sub-step in which it goes slack. Held to its maximum tension it has stored only
/// T u0, so s <= max_pull u0 / (u0 - u1), where u1 = `unpulled` - s. The full maximum would give energy away.
inline float slackening_limit(const RopeProblem& rope, float unpulled) {
    const float fall = rope.stretch_before - unpulled;
    return 0.5f * (std::sqrt(fall * fall + 4.0f * rope.max_pull * rope.stretch_before) - fall);
}

/// Solves s = law(u1(s)). The law is convex, so Newton's method from zero climbs to the root without passing it.
inline float elastic_pull(const RopeProblem& rope, const glm::vec3& travel) {
    constexpr int max_iterations = 8;
    const float along = dot(travel, rope.outward);
    const float across_squared = length_squared(travel - rope.outward * along);
    const float limit = minimum(rope.max_pull, rope.distance + along);
    float pull = 0.0f;
    float unpulled = 0.0f;
    for (int iteration = 0; iteration < max_iterations && pull < limit; ++iteration) {
        const float ahead = rope.distance + along - pull;
        const float reach = std::sqrt(ahead * ahead + across_squared);
        const float growth = rope_growth(rope.distance, along - pull, across_squared, reach);
        unpulled = iteration == 0 ? rope.stretch_held + growth : unpulled;
        const ElasticLaw law = elastic_law(rope, rope.stretch_held + growth);
        const float residual = law.pull - pull;
        if (residual <= 1e-5f * pull) {
            break;
        }
        pull = minimum(pull + residual * (reach / maximum(reach + law.slope * ahead, 1e-15f)), limit);
    }
    return rope.stretch_before > 0.0f && pull > unpulled ? minimum(pull, slackening_limit(rope, unpulled)) : pull;
}

inline float rope_pull(const RopeProblem& rope, const glm::vec3& travel) {
    const float elastic = rope.spring > 0.0f ? elastic_pull(rope, travel) : 0.0f;
    return rope.room < max_magnitude ? maximum(elastic, rigid_pull(rope, travel)) : elastic;
}

} // namespace whipcord::detail
