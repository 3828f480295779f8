// Keeps hands that hang near the floor out of slopes and steps.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "../../foot_ground.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Lowers each hand on to the ground, and returns the moves that keep them out. One sphere cast a hand. A hand rises
/// smoothly while it has room, and at once when it has none. It may sink as far as the animation sinks it into its
/// floor.
inline FixedVector<glm::vec3, max_hands> lift_hands(const FeetTick& tick, GroundProbe& probe,
                                                    const PelvisCorrection& pelvis, FeetState& state) {
    constexpr float room = 0.1f;    // Of a leg: a hand keeps this much, or else what the animation gives it.
    constexpr float highest = 0.9f; // Of a leg.
    FixedVector<glm::vec3, max_hands> lifts;
    FixedVector<SpringState<float>, max_hands> springs;
    for (const BellySphere& hand : tick.input->hands) {
        const glm::vec3 animated = hand.centre - tick.input->origin;
        const glm::vec3 centre = corrected(pelvis, animated);
        const float spare = dot(animated, tick.up) - hand.radius;
        const float top = highest * tick.leg;
        const float bottom = -room * tick.leg;
        const std::optional<Hit> hit = tick.input->on_ground
                                           ? probe.ray(centre + tick.up * top, centre + tick.up * bottom, hand.radius)
                                           : std::nullopt;
        const bool over_ground = hit && hit->fraction > 0.0f && dot(hit->normal, tick.up) > 0.0f;
        const float touching = over_ground ? mix(top, bottom, hit->fraction) : bottom;
        // The sphere is larger than the hand, so what it may sink fades as the ground rises.
        const float least = minimum(touching, (spare < 0.0f ? 2.0f : 1.0f) * (touching + minimum(spare, 0.0f)));
        SpringState<float> lift =
            springs.size() < state.hands.size() ? state.hands[springs.size()] : SpringState<float>{};
        const float fastest = lift.value + 2.0f * tick.climb_speed() * tick.dt;
        lift = tick.foot_spring.advance(lift, maximum(least + clamped(spare, 0.0f, room * tick.leg), 0.0f));
        confine(lift, clamped(least, 0.0f, maximum(minimum(fastest, top), 0.0f)), top);
        springs.push_back(lift);
        lifts.push_back(tick.up * (lift.value * tick.input->weight));
    }
    state.hands = springs;
    return lifts;
}

} // namespace whipcord::detail
