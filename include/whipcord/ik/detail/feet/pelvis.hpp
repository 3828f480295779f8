// The body comes first and last in a step. Before the feet it turns to the travel or leans to the ground, and carries
// the stride with it. After them it finds its height: that of the mean slope, unless a planted foot, a knee or the
// belly needs another.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "../../foot_ground.hpp"
#include "leg.hpp"
#include "stride.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// The slope of the least-squares plane through the feet's ground. In a direction in which the feet stand close
/// together their heights say little, so there it is the mean of the slopes under them.
inline glm::vec3 slope_through(const FeetTick& tick, const FootGoals& goals) {
    constexpr float narrow = 0.2f; // Of a leg: the spread at which heights and slopes count the same.
    const auto count = static_cast<float>(goals.size());
    glm::vec3 middle(0.0f);
    glm::vec3 usual = tick.travel.along * tick.travel.stair_gradient;
    for (const FootGoal& goal : goals) {
        middle += goal.plane.centre / count;
        usual += goal.plane.slope / count;
    }
    const glm::vec3 u = any_perpendicular(tick.up);
    const glm::vec3 v = cross(tick.up, u);
    // The normal equations, in legs.
    float uu = count * square(narrow);
    float vv = uu;
    float uv = 0.0f;
    glm::vec3 climb = usual * uu;
    float spread = 0.0f;
    for (const FootGoal& goal : goals) {
        spread = maximum(spread, distance(goal.plane.centre, middle));
    }
    const float unit = maximum(tick.leg, spread / max_foot_slope); // So that feet far apart overflow nothing.
    for (const FootGoal& goal : goals) {
        const glm::vec3 arm = (goal.plane.centre - middle) / unit;
        uu += square(dot(arm, u));
        vv += square(dot(arm, v));
        uv += dot(arm, u) * dot(arm, v);
        climb += arm * (goal.path_height / unit);
    }
    const glm::vec3 slope =
        u * (vv * dot(climb, u) - uv * dot(climb, v)) + v * (uu * dot(climb, v) - uv * dot(climb, u));
    return limit_length(slope / (uu * vv - uv * uv), max_foot_slope);
}

inline glm::vec3 slope_to_lean_to(const FeetTick& tick, const FootGoals& goals) {
    if (tick.is_biped()) {
        return glm::vec3(0.0f);
    }
    const glm::vec3 slope = slope_through(tick, goals);
    const glm::vec3 side = normalise(project_on_plane(tick.input->legs[1].hip - tick.input->legs[0].hip, tick.up));
    return slope - side * (dot(slope, side) * (1.0f - tick.settings->pelvis.roll_weight));
}

/// The turn that takes the animation's travel to the character's. A character that backs away from the animation's
/// heading would twist its legs to no purpose, so the turn fades past a right angle.
inline float turn_to_travel(const FeetTick& tick, const glm::vec3& velocity) {
    const float angle = signed_angle(tick.input->animation_velocity, velocity, tick.up);
    const float limit = minimum(tick.settings->stride.max_turn, pi - std::fabs(angle));
    return clamped(angle, -limit, limit) * tick.travel.moving;
}

/// Advances the turn of two legs or the lean of more, and returns it.
inline glm::quat turn_body(const FeetTick& tick, const glm::vec3& velocity, PelvisState& pelvis) {
    constexpr float steady = 0.4f; // A walking body leans this much more slowly, so as not to rock with each step.
    const bool warps = tick.is_biped() && length_squared(tick.input->animation_velocity) > 0.0f;
    pelvis.turn = tick.pelvis_spring.advance(pelvis.turn, warps ? turn_to_travel(tick, velocity) : 0.0f);
    confine(pelvis.turn, -pi, pi);
    if (tick.is_biped()) {
        pelvis.slope = {};
        return pelvis.turn.value != 0.0f ? rotation_about(tick.up, pelvis.turn.value) : identity_rotation();
    }
    Spring spring = tick.settings->pelvis.spring;
    spring.frequency *= mix(1.0f, steady, tick.travel.moving);
    pelvis.slope = SpringStep(spring, tick.dt).advance(pelvis.slope, pelvis.ground_slope);
    confine(pelvis.slope, max_foot_slope);
    return sole_tilt(pelvis.slope.value, glm::vec3(0.0f), tick.up, {tick.settings->pelvis.max_tilt, 0.0f});
}

/// The offsets between which the pelvis should be, and those between which it must be.
struct PelvisLimits {
    Range easy{};
    Range hard{};
};

/// The offset that keeps the body as high above the mean slope as the animation has it above its floor.
inline float offset_on_slope(const FeetTick& tick, const FootGoals& goals) {
    constexpr float stair_slack = 0.16f; // Of a leg, for each unit of gradient.
    const glm::vec3 normal = rotate(tick.body.rotation, tick.up);
    const glm::vec3 slope = tick.ramp();
    float sum = 0.0f;
    for (const FootGoal& goal : goals) {
        sum += goal.path_height - dot(slope, (tick.is_biped() ? goal.path_point : goal.plane.centre) - tick.body.pivot);
    }
    const float leaning = dot(tick.body.pivot, tick.up) * (1.0f / dot(normal, tick.up) - 1.0f);
    // A tread may be half a step below the mean slope, and many legs cannot look ahead for it as two do.
    const float slack = tick.is_biped() ? 0.0f : stair_slack * tick.leg * std::fabs(tick.travel.stair_gradient);
    return sum / static_cast<float>(goals.size()) + leaning - slack;
}

/// The highest offset from which the pelvis can get down in time for both ends of a foot's next or present stance.
inline float offset_for_stance(const FeetTick& tick, const FootState& foot) {
    constexpr float descent = 0.2f; // The gradient of the body's way down.
    const FootStride& stride = foot.stride;
    const bool ahead = foot.landing.chosen;
    const glm::vec3 shift = ahead ? foot.landing.point - animated_landing(tick, stride)
                                  : foot.slip.value + tick.from_travel(stride.drift) + tick.up * foot.rise;
    const float to_landing = (ahead ? stride.length : 0.0f) - stride.travelled;
    const float lag = tick.travel.speed / (pi * tick.settings->pelvis.spring.frequency);
    const auto offset_for = [&](const glm::vec3& from_hip, float to_go) {
        const glm::vec3 ankle = tick.from_travel(from_hip) + shift;
        const float reach = reach_at(tick, from_hip);
        const float then = height_in_reach(reach, glm::vec3(0.0f), ankle, tick.up) + dot(ankle, tick.up);
        return then - tick.travel.gradient * maximum(to_go, 0.0f) + descent * maximum(to_go - 2.0f * lag, 0.0f);
    };
    const float last = offset_for(stride.trail.reach, to_landing + stride.trail.travelled);
    return ahead ? minimum(last, offset_for(stride.reach, to_landing)) : last;
}

/// Only a foot that is down, or is about to be, may pull the pelvis down. Any foot may push it up, to spare its knee.
inline void limit_by_leg(const FeetTick& tick, const LegInput& leg, const FootGoal& goal, const FootState& foot,
                         PelvisLimits& limits) {
    constexpr float hang = 3.0f; // A foot that has yet to land may stay short by this many times its lift.
    const LegShape shape(leg);
    const glm::vec3 hip = corrected(tick.body, leg.hip - tick.input->origin);
    const auto offset_in_reach = [&](float extension, float heel) {
        const glm::vec3 ankle = lifted_ankle(goal, heel_lift(goal, hip, shape.reach(easy_leg_extension), heel));
        return height_in_reach(shape.reach(extension), hip, ankle, tick.up) - dot(hip - ankle, tick.up);
    };
    if (foot.stride.down) {
        // Aiming for where the foot will settle starts the pelvis down before the leg needs it.
        limits.easy.high =
            minimum(limits.easy.high, offset_in_reach(easy_leg_extension, easy_heel_lift) - foot.gap.value);
        if (foot.ground == FootGround::walkable) {
            limits.hard.high = minimum(limits.hard.high, offset_in_reach(tick.full_extension(), 1.0f));
        }
    } else if (dot(goal.ankle - hip, tick.travel.along) * tick.travel.moving >= 0.0f) {
        const float may_hang = hang * maximum(foot.lift, 0.0f);
        if (!foot.landing.chosen) {
            limits.easy.high =
                minimum(limits.easy.high, offset_in_reach(easy_leg_extension, 0.0f) - foot.gap.value + may_hang);
        }
        if (foot.ground == FootGround::walkable) { // On stairs the ground under it is not yet its landing.
            limits.hard.high =
                minimum(limits.hard.high, offset_in_reach(tick.full_extension(), 1.0f) + may_hang / hang +
                                              std::fabs(tick.travel.stair_gradient) * tick.leg);
        }
    }
    if (tick.is_biped() && (foot.landing.chosen || (foot.phase == FootPhase::locked && foot.stride.length > 0.0f))) {
        limits.easy.high = minimum(limits.easy.high, offset_for_stance(tick, foot));
    }
    const glm::vec3 knee_end = goal.ankle + rotate(tick.body.rotation, shin_end(leg) - leg.ankle.position);
    const float closest = shape.closest(tick, distance(leg.hip, shin_end(leg)));
    const float height = height_in_reach(closest, hip, knee_end, tick.up);
    // A spider's knee is beside its hip, and raising the body would not open it.
    const bool under_hip = dot(leg.hip - shin_end(leg), tick.up) > 0.5f * distance(leg.hip, shin_end(leg));
    if (height > 0.0f && under_hip && foot.ground == FootGround::walkable) {
        const float least = height - dot(hip - knee_end, tick.up) - maximum(goal.clearance, 0.0f);
        limits.hard.low = maximum(limits.hard.low, least);
    }
}

/// Lowers each sphere of the belly on to the ground. It may sink as far as the animation sinks it into its own floor.
inline void limit_by_belly(const FeetTick& tick, GroundProbe& probe, float offset, PelvisLimits& limits) {
    constexpr float room = 0.15f; // Of a leg: the belly keeps this much, or half of what the animation gives it.
    float touching = -max_magnitude;
    for (const BellySphere& sphere : tick.input->belly) {
        const glm::vec3 animated = sphere.centre - tick.input->origin;
        const glm::vec3 centre = corrected(tick.body, animated);
        const float spare = dot(animated, tick.up) - sphere.radius;
        const float top = offset + sphere.radius + room * tick.leg;
        const float bottom = offset - 2.0f * room * tick.leg;
        const std::optional<Hit> hit = probe.ray(centre + tick.up * top, centre + tick.up * bottom, sphere.radius);
        if (hit && hit->fraction > 0.0f && dot(hit->normal, tick.up) > 0.0f) {
            const float least = mix(top, bottom, hit->fraction) + minimum(spare, 0.0f);
            touching = maximum(touching, least);
            limits.easy.low = maximum(limits.easy.low, least + clamped(0.5f * spare, 0.0f, room * tick.leg));
        }
    }
    limits.easy.low = minimum(limits.easy.low, maximum(limits.easy.high, touching));
    limits.hard.low = maximum(limits.hard.low, minimum(touching, offset + tick.settings->swing.climb_speed * tick.dt));
}

/// Advances the pelvis's height. `jump` is the origin's rise in this step that the body should not share.
inline void step_pelvis(const FeetTick& tick, GroundProbe& probe, const FootGoals& goals, float jump,
                        FeetState& state) {
    constexpr float deepest_crouch = 0.16f; // Of a leg.
    constexpr float deep_step = 0.08f;      // Likewise.
    const PelvisSettings& settings = tick.settings->pelvis;
    PelvisState& pelvis = state.pelvis;
    pelvis.ground_slope = slope_to_lean_to(tick, goals);
    pelvis.offset.value -= jump;
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);

    PelvisLimits limits;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        limit_by_leg(tick, tick.input->legs[i], goals[i], state.feet[i], limits);
    }
    if (tick.input->on_ground) {
        limit_by_belly(tick, probe, pelvis.offset.value, limits);
    }
    // In a stride, a foot that would pull the body into a crouch leaves the ground instead.
    const float on_slope = offset_on_slope(tick, goals);
    float lowest = on_slope;
    for (std::size_t i = 0; i < goals.size() && tick.is_biped();
         ++i) { // But it must get down to a step below the slope.
        const float below = goals[i].plane.height - dot(tick.ramp(), goals[i].path_point - tick.body.pivot);
        lowest = state.feet[i].stride.down ? minimum(lowest, below + deep_step * tick.leg) : lowest;
    }
    lowest -= mix(settings.max_drop + settings.max_rise, deepest_crouch * tick.leg, tick.travel.moving);
    limits.easy.high = maximum(limits.easy.high, lowest);
    limits.hard.high = maximum(limits.hard.high, lowest);
    const float target = maximum(minimum(on_slope, limits.easy.high), maximum(limits.easy.low, limits.hard.low));
    const float catch_up = maximum(settings.catch_up_speed, 2.0f * std::fabs(tick.travel.gradient) * tick.travel.speed);
    const float highest = maximum(limits.hard.high, pelvis.offset.value - catch_up * tick.dt);
    pelvis.offset = tick.pelvis_spring.advance(pelvis.offset, clamped(target, -settings.max_drop, settings.max_rise));
    if (settings.catch_up_speed > 0.0f && pelvis.offset.value > highest) {
        pelvis.offset = {highest, minimum(pelvis.offset.velocity, 0.0f)};
    }
    if (pelvis.offset.value < limits.hard.low) {
        pelvis.offset = {limits.hard.low, maximum(pelvis.offset.velocity, 0.0f)};
    }
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);
}

} // namespace whipcord::detail
