// A heel lifts to lengthen a leg that is short of reach, and a raised one comes down to open a knee that is too bent.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

/// A rigid foot turns about its tip, and one with toes about their joint. That lies inside the foot: a turn about
/// the sole would push the toes forwards and down.
inline glm::vec3 heel_pivot(const LegInput& leg, const Footprint& print, const PlacedPrint& placed) {
    constexpr float joint_height = 0.17f; // Of the ankle's height over the sole, as is usual in a rig.
    if (leg.toes == FootToes::rigid) {
        return rotate(placed.correction, print.toe) + placed.along * print.tip_length;
    }
    const glm::vec3 to_ankle = project_on_plane(print.ankle - print.toe, normalise(print.toe - print.heel));
    const float height = leg.sole.toe_height;
    return rotate(placed.correction,
                  print.toe + (height > 0.0f ? normalise(to_ankle) * height : to_ankle * joint_height));
}

/// A rigid foot whose tip hangs over an edge turns about that edge instead, or it would leave the ground. The tip then
/// goes down, so this is the distance behind it for which it has room.
inline float pivot_behind_tip(const FeetTick& tick, const FootSupport& support, const glm::vec3& tip,
                              const glm::vec3& heading) {
    constexpr float touching = 0.03f;  // Of a leg.
    constexpr float least_lift = 0.1f; // Radians.
    std::optional<float> behind;
    for (const FootEdge& edge : support.edges) {
        if (edge.needed > support.height - touching * tick.leg) {
            behind = minimum(behind.value_or(max_magnitude), dot(tip - edge.place, heading));
        }
    }
    const float room = maximum(support.height - support.end_height, 0.0f);
    return clamped(behind.value_or(0.0f), 0.0f, room / maximum(tick.settings->leg.max_heel_lift, least_lift));
}

/// Fills in about what, and how far, the heel of a goal may turn.
inline void free_heel(const FeetTick& tick, const LegInput& leg, const Footprint& print, const PlacedPrint& placed,
                      const FootSupport& support, const FootState& foot, FootGoal& goal) {
    constexpr Range steep_sine{0.4f, 0.97f}; // A foot that already points down this far lifts its heel no further.
    constexpr float toes_up_sine = 0.03f;    // Nor does one that stands on its heel, with its toes this far up.
    constexpr float rising_sine = 0.15f;     // Outside a stride, the clip must have begun to lift the heel.
    goal.heel_pivot = placed.centre + tick.up * (foot.rise + goal.clearance) + heel_pivot(leg, print, placed);
    if (leg.toes == FootToes::rigid && foot.stride.down && support.uneven) {
        goal.heel_pivot -= placed.along * pivot_behind_tip(tick, support, goal.heel_pivot, placed.heading);
    }
    goal.heel_axis = placed.across;
    const float room =
        smooth_step(-toes_up_sine, 0.0f, print.pitch_sine - (foot.stride.length > 0.0f ? 0.0f : rising_sine)) *
        (1.0f - smooth_step(steep_sine.low, steep_sine.high,
                            dot(normalise(rotate(placed.correction, print.heel - print.toe)), tick.up)));
    goal.max_heel_lift = print.half_length > 0.0f ? tick.settings->leg.max_heel_lift * room * tick.travel.moving : 0.0f;
    // On uneven ground the heel may be over an edge, and only has the foot's own clearance.
    const float size = 2.0f * print.half_length + print.tip_length;
    const bool over_edge = support.uneven && !foot.landing.on_edges;
    const float over_ground = dot(normalise(goal.heel - goal.tip), normalise(tick.up - support.slope));
    const float raised = minimum(print.pitch_sine, over_ground);
    goal.max_heel_drop = size > 0.0f ? maximum(over_edge ? minimum(raised, goal.room / size) : raised, 0.0f) : 0.0f;
}

/// The least turn of `arm` about the unit `axis` that brings its end within `reach` of `target`. Both start at the
/// pivot. The end of a turn that points the arm at the target gains nothing and is very sensitive, so it is left out.
inline float turn_into_reach(const glm::vec3& arm, const glm::vec3& axis, const glm::vec3& target, float reach) {
    constexpr float useful = 0.75f;
    const float excess = length_squared(target - arm) - reach * reach;
    if (excess <= 0.0f) {
        return 0.0f;
    }
    // With the angle a between them about the axis, the squared distance is a constant less 2 r cos a.
    const float r_cosine = dot(project_on_plane(arm, axis), target);
    const float r_sine = dot(cross(arm, target), axis);
    const float wanted = r_cosine + 0.5f * excess;
    const float angle = arctangent(r_sine, r_cosine);
    const float left = arctangent(safe_sqrt(r_cosine * r_cosine + r_sine * r_sine - wanted * wanted), wanted);
    return maximum(minimum(angle - left, useful * angle), 0.0f);
}

/// The turn by which a heel lifts towards `hip`, up to a `fraction` of what it may.
inline glm::quat heel_lift(const FootGoal& goal, const glm::vec3& hip, float reach, float fraction) {
    const float needed = goal.max_heel_lift > 0.0f ? turn_into_reach(goal.ankle - goal.heel_pivot, goal.heel_axis,
                                                                     hip - goal.heel_pivot, reach)
                                                   : 0.0f;
    return needed > 0.0f ? rotation_about(goal.heel_axis, fraction * minimum(needed, goal.max_heel_lift))
                         : identity_rotation();
}

/// The turn by which a raised heel comes down, to keep the ankle `closest` from `hip`.
inline glm::quat heel_drop(const FootGoal& goal, const glm::vec3& hip, float closest) {
    constexpr float for_lever = 3.0f; // A turn that gains little is not worth making.
    const glm::vec3 arm = goal.ankle - goal.heel_pivot;
    const glm::vec3 target = hip - goal.heel_pivot;
    // |arm - target|^2 + |arm + target|^2 does not change with the turn, so to leave the hip is to near its opposite.
    const float reach = safe_sqrt(2.0f * (length_squared(arm) + length_squared(target)) - closest * closest);
    const float lever = dot(cross(normalise(arm), normalise(target)), goal.heel_axis);
    const float needed = lever > 0.0f ? turn_into_reach(arm, -goal.heel_axis, -target, reach) : 0.0f;
    return rotation_about(goal.heel_axis,
                          -minimum(needed, minimum(goal.max_heel_drop, for_lever * maximum(lever, 0.0f))));
}

inline glm::vec3 lifted_ankle(const FootGoal& goal, const glm::quat& lift) {
    const glm::vec3 arm = goal.ankle - goal.heel_pivot;
    return goal.ankle + (rotate(lift, arm) - arm);
}

} // namespace whipcord::detail
