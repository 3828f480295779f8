// The body comes first and last in a step. Before the feet it turns to the travel or leans to the ground, and carries
// the stride with it. After them it finds its height: that of the mean slope, unless a planted foot, a knee or the
// belly needs another.
#pragma once

#include "../../../core/compiled.hpp"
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

/// The fraction of a slope that a body on two legs must take for its low parts to keep their room. With all of it, the
/// pose is the flat one, tilted.
inline float lean_for_belly(const FeetTick& tick, const glm::vec3& slope) {
    constexpr float room = 0.2f;        // Of a leg.
    constexpr float widest_step = 0.2f; // Likewise: by how much the ground under the two hips may differ.
    float fraction = 0.0f;
    for (const BellySphere& sphere : tick.input->belly) {
        const glm::vec3 centre = sphere.centre - tick.input->origin;
        const float spare = maximum(dot(centre, tick.up) - sphere.radius - room * tick.leg, 0.0f);
        const float climb = dot(slope, centre - tick.body.pivot);
        fraction = climb > spare ? maximum(fraction, 1.0f - spare / climb) : fraction;
    }
    // Wide hips roll with it too, or the lower leg could not reach.
    const float step = std::fabs(dot(slope, tick.input->legs[1].hip - tick.input->legs[0].hip));
    const float most = widest_step * tick.leg;
    return step > most ? maximum(fraction, 1.0f - most / step) : fraction;
}

inline glm::vec3 slope_to_lean_to(const FeetTick& tick, const FootGoals& goals, const PelvisState& pelvis) {
    if (tick.is_biped()) {
        return pelvis.hill.value * pelvis.lean;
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

/// Advances the turn of two legs and the lean of the body, and puts them in `tick`.
inline void turn_body(FeetTick& tick, const glm::vec3& velocity, PelvisState& pelvis) {
    constexpr float steady = 0.4f; // A walking body leans this much more slowly, so as not to rock with each step.
    const PelvisSettings& settings = tick.settings->pelvis;
    const bool warps = tick.is_biped() && length_squared(tick.input->animation_velocity) > 0.0f;
    pelvis.turn = tick.pelvis_spring.advance(pelvis.turn, warps ? turn_to_travel(tick, velocity) : 0.0f);
    confine(pelvis.turn, -pi, pi);
    if (tick.is_biped() && pelvis.turn.value != 0.0f) {
        tick.body.turn = tick.body.rotation = rotation_about(tick.up, pelvis.turn.value);
    }
    tick.hill = pelvis.hill.value;
    const float most = tick.is_biped() ? settings.max_lean : settings.max_tilt;
    if (most <= 0.0f) {
        pelvis.slope = {};
        return;
    }
    Spring spring = settings.spring;
    spring.frequency *= mix(1.0f, steady, tick.travel.moving);
    pelvis.slope = SpringStep(spring, tick.dt).advance(pelvis.slope, pelvis.ground_slope);
    confine(pelvis.slope, max_foot_slope);
    const glm::quat tilt = sole_tilt(pelvis.slope.value, glm::vec3(0.0f), tick.up, {most, 0.0f});
    tick.body.rotation = compose(tilt, tick.body.turn);
    tick.lean = slope_of(rotate(tilt, tick.up), tick.up);
}

/// Follows the slope under two legs, slowly enough that no one stone tips it.
inline void follow_hill(const FeetTick& tick, const FootGoals& goals, PelvisState& pelvis) {
    constexpr float forgetting = 0.3f; // The fraction of a lean that is given up in a second.
    constexpr float slower = 0.2f;     // Than the pelvis's spring.
    Spring spring = tick.settings->pelvis.spring;
    spring.frequency *= slower;
    glm::vec3 slope = slope_through(tick, goals);
    slope += tick.travel.along * (tick.travel.gradient - dot(slope, tick.travel.along) * tick.travel.moving);
    pelvis.hill = SpringStep(spring, tick.dt).advance(pelvis.hill, tick.input->on_ground ? slope : glm::vec3(0.0f));
    confine(pelvis.hill, max_foot_slope);
    pelvis.lean = maximum(lean_for_belly(tick, pelvis.hill.value), pelvis.lean - forgetting * tick.dt);
}

/// The offsets between which the pelvis should be, and those between which it must be.
struct PelvisLimits {
    Range easy{};
    Range hard{};
    float for_knees = -max_magnitude; ///< The least offset at which no knee bends too fast in this step.
};

/// The offset that keeps the body as high above the mean slope as the animation has it above its floor.
inline float offset_on_slope(const FeetTick& tick, const FootGoals& goals) {
    constexpr float stair_slack = 0.16f; // Of a leg, for each unit of gradient.
    const glm::vec3 slope = tick.ramp();
    float sum = 0.0f;
    for (const FootGoal& goal : goals) {
        sum += goal.path_height - dot(slope, (tick.is_biped() ? goal.path_point : goal.plane.centre) - tick.body.pivot);
    }
    // A tread may be half a step below the mean slope, and many legs cannot all have the body come down for theirs.
    const float slack = tick.is_biped() ? 0.0f : stair_slack * tick.leg * std::fabs(tick.travel.stair_gradient);
    return sum / static_cast<float>(goals.size()) + tick.rise_for_lean() - slack;
}

/// The highest offset from which the pelvis can get down in time for both ends of a foot's next or present stance.
inline float offset_for_stance(const FeetTick& tick, const LegTop& top, const FootState& foot) {
    constexpr float descent = 0.12f; // The gradient of the body's way down.
    const FootStride& stride = foot.stride;
    const bool ahead = foot.landing.chosen;
    const glm::vec3 shift = ahead ? foot.landing.point - animated_landing(tick, stride)
                                  : foot.slip.value + tick.from_travel(stride.drift) + tick.up * foot.rise;
    const float to_landing = (ahead ? stride.length : 0.0f) - stride.travelled;
    const float lag = tick.travel.speed / (pi * tick.settings->pelvis.spring.frequency);
    const auto offset_for = [&](const glm::vec3& from_hip, float to_go) {
        const glm::vec3 ankle = tick.from_travel(from_hip) + shift;
        const float reach = reach_at(top, from_hip);
        const float then = height_in_reach(reach, glm::vec3(0.0f), ankle, tick.up) + dot(ankle, tick.up);
        return then - tick.travel.gradient * maximum(to_go, 0.0f) + descent * maximum(to_go - 2.0f * lag, 0.0f);
    };
    const float last = offset_for(stride.trail.reach, to_landing + stride.trail.travelled);
    return ahead ? minimum(last, offset_for(stride.reach, to_landing)) : last;
}

/// Only a foot that is down, or is about to be, may pull the pelvis down. Any foot may push it up, to spare its knee.
WHIPCORD_FLATTEN inline void limit_by_leg(const FeetTick& tick, const LegInput& leg, const FootGoal& goal,
                                          const FootState& foot, PelvisLimits& limits) {
    constexpr float usable = 0.9f;      // The fraction of its clearance that a foot gives up before it raises the body.
    constexpr float hang = 3.0f;        // A foot that has yet to land may stay short by this many times its lift.
    constexpr float below_level = 0.3f; // The cosine of a leg's angle from straight down.
    const LegShape shape(leg);
    const glm::vec3 hip = corrected(tick.body, leg.hip - tick.input->origin);
    const float easy = shape.reach(easy_leg_extension);
    const float full = shape.reach(tick.full_extension());
    const auto offset_in_reach = [&](float reach, float heel) {
        const glm::vec3 ankle =
            heel > 0.0f ? lifted_ankle(goal, heel_lift(goal, hip, minimum(reach, easy), heel)) : goal.ankle;
        return height_in_reach(reach, hip, ankle, tick.up) - dot(hip - ankle, tick.up);
    };
    if (foot.stride.down) {
        // Aiming for where the foot will settle starts the pelvis down before the leg needs it.
        limits.easy.high = minimum(limits.easy.high, offset_in_reach(easy, easy_heel_lift) - foot.gap.value);
        if (foot.ground == FootGround::walkable) {
            limits.hard.high =
                minimum(limits.hard.high, offset_in_reach(minimum(full, goal.span.high + shape.cannon), 1.0f));
        }
    } else if (dot(goal.ankle - hip, tick.travel.along) * tick.travel.moving >= 0.0f) {
        const float may_hang = hang * maximum(foot.lift, 0.0f);
        if (!foot.landing.chosen) {
            limits.easy.high = minimum(limits.easy.high, offset_in_reach(easy, 0.0f) - foot.gap.value + may_hang);
        }
        if (foot.ground == FootGround::walkable) { // On stairs the ground under it is not yet its landing.
            limits.hard.high = minimum(limits.hard.high, offset_in_reach(full, 1.0f) + may_hang / hang +
                                                             std::fabs(tick.travel.stair_gradient) * tick.leg);
        }
    }
    if (foot.landing.chosen || (foot.phase == FootPhase::locked && foot.stride.length > 0.0f)) {
        limits.easy.high = minimum(limits.easy.high, offset_for_stance(tick, goal.top, foot));
    }
    const float folded = shape.closest(tick, distance(leg.hip, shin_end(leg)));
    // A hock is nearly straight at the end of a stance, and can then give nothing.
    const float closest = maximum(folded, goal.span.low - (foot.stride.down ? 0.0f : hock_give * shape.cannon));
    const glm::vec3 last_hip = hip + tick.up * tick.last_offset;
    const bool drops = leg.bones == LegBones::two && distance(goal.ankle, last_hip) < closest;
    const glm::vec3 ankle = drops ? lifted_ankle(goal, heel_drop(goal, last_hip, closest)) : goal.ankle;
    const glm::vec3 knee_end = placed_shin_end(tick, leg, last_hip, ankle);
    const float height = height_in_reach(closest, hip, knee_end, tick.up);
    if (height > 0.0f && hangs_under(shin_end(leg) - leg.hip, tick.up) && foot.ground == FootGround::walkable) {
        const float needed = height - dot(hip - knee_end, tick.up) - usable * goal.room;
        // A lift gains little for a leg that is nearly level. That for a folded knee is slow, and so may start sooner.
        const float cosine_down = dot(normalise(last_hip - knee_end), tick.up);
        const float lever = closest > folded ? fraction_under(knee_end - last_hip, tick.up)
                                             : smooth_step(0.0f, below_level, cosine_down);
        const float least = minimum(needed, mix(tick.last_offset, needed, lever));
        float& low = closest > folded ? limits.for_knees : limits.hard.low;
        low = maximum(low, least);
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

/// In a stride, a foot that would pull the body below this offset leaves the ground instead.
inline float deepest_offset(const FeetTick& tick, const FootGoals& goals, const FeetState& state, float on_slope) {
    constexpr Range deepest_crouch{0.14f, 0.16f}; // Of a leg, as the next three are: on broken ground, and on even.
    constexpr float doubt = 0.055f;               // How far the mean slope may be from where the feet have it.
    constexpr float edge_doubt = 0.165f;          // The same for feet that lie on the edges of steep stairs.
    constexpr Range deep_step{0.01f, 0.11f};      // How far below it a foot may stand: on steep stairs, and elsewhere.
    constexpr Range running{2.0f, 5.0f};          // Legs a second.
    constexpr float steep = 0.6f;                 // A gradient.
    constexpr float descent = 0.2f;               // The gradient of the body's way down to a landing.
    const auto lies_along_slope = [&](const FootState& foot) {
        return dot(foot.slope.value, tick.ramp()) > 0.5f * length_squared(tick.ramp()) &&
               std::fabs(tick.travel.gradient) > 0.5f * steep;
    };
    // A runner's feet are mostly in the air, and the ground of long feet jumps from one stair's edge to the next. The
    // way that the origin has come then says more.
    const float on_stairs = saturate(std::fabs(tick.travel.stair_gradient) / steep);
    const bool on_edges = lies_along_slope(state.feet[0]) && lies_along_slope(state.feet[1]);
    const float above = maximum(doubt * smooth_step(running.low, running.high, tick.travel.speed / tick.leg),
                                on_edges ? edge_doubt * on_stairs : 0.0f);
    float lowest = clamped(tick.travel.mean_height + 0.5f * tick.rise_for_lean(), on_slope - doubt * tick.leg,
                           on_slope + above * tick.leg);
    // But two legs must get down to a step that is well below the slope.
    const float step = tick.leg * mix(deep_step.high, deep_step.low, on_stairs);
    for (std::size_t i = 0; i < goals.size() && tick.is_biped(); ++i) {
        const FootState& foot = state.feet[i];
        if (lies_along_slope(foot)) {
            continue;
        }
        if (foot.stride.down) {
            lowest =
                minimum(lowest, goals[i].plane.height - dot(tick.ramp(), goals[i].path_point - tick.body.pivot) + step);
        } else if (foot.landing.chosen) {
            const float to_go = maximum(foot.stride.length - foot.stride.travelled, 0.0f);
            lowest = minimum(lowest, dot(foot.landing.point, tick.up - tick.ramp()) + step + descent * to_go);
        }
    }
    bool is_even = true;
    for (const FootState& foot : state.feet) {
        is_even = is_even && foot.wary <= 0.0f;
    }
    const PelvisSettings& settings = tick.settings->pelvis;
    return lowest - mix(settings.max_drop + settings.max_rise,
                        (is_even ? deepest_crouch.high : deepest_crouch.low) * tick.leg, tick.travel.moving);
}

/// Advances the pelvis's height. `jump` is the origin's rise in this step that the body should not share.
inline void step_pelvis(const FeetTick& tick, GroundProbe& probe, const FootGoals& goals, float jump,
                        FeetState& state) {
    const PelvisSettings& settings = tick.settings->pelvis;
    PelvisState& pelvis = state.pelvis;
    if (tick.is_biped()) {
        follow_hill(tick, goals, pelvis);
    }
    pelvis.ground_slope = slope_to_lean_to(tick, goals, pelvis);
    pelvis.offset.value -= jump;
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);

    PelvisLimits limits;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        limit_by_leg(tick, tick.input->legs[i], goals[i], state.feet[i], limits);
    }
    if (tick.input->on_ground) {
        limit_by_belly(tick, probe, pelvis.offset.value, limits);
    }
    const float on_slope = offset_on_slope(tick, goals);
    const float lowest = deepest_offset(tick, goals, state, on_slope);
    limits.easy.high = maximum(limits.easy.high, lowest);
    limits.hard.high = maximum(limits.hard.high, lowest);
    const float target = maximum(minimum(on_slope, limits.easy.high), maximum(limits.easy.low, limits.hard.low));
    const float catch_up = maximum(settings.catch_up_speed, std::fabs(tick.travel.gradient) * tick.travel.speed);
    const float highest = maximum(limits.hard.high, pelvis.offset.value - catch_up * tick.dt);
    pelvis.offset = tick.pelvis_spring.advance(pelvis.offset, clamped(target, -settings.max_drop, settings.max_rise));
    // A folded knee can give a little more, so it lifts the body no faster than that. One that is at its top speed
    // cannot, and would push its foot into the ground.
    const float least = maximum(minimum(limits.hard.low, pelvis.offset.value + catch_up * tick.dt), limits.for_knees);
    if (settings.catch_up_speed > 0.0f && pelvis.offset.value > highest) {
        pelvis.offset = {highest, minimum(pelvis.offset.velocity, 0.0f)};
    }
    if (pelvis.offset.value < least) {
        pelvis.offset = {least, maximum(pelvis.offset.velocity, 0.0f)};
    }
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);
}

} // namespace whipcord::detail
