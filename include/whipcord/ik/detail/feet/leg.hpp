// Bends one leg to its foot's goal. A leg that is too short first lifts its heel, then opens its hock, and then lets
// the foot hang over its place.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "../../two_bone.hpp"
#include "heel.hpp"
#include "knee.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// The lengths of an animated leg.
struct LegShape {
    float thigh = 0.0f;
    float shin = 0.0f;
    float cannon = 0.0f;   ///< The bone below the hock, or 0.
    float animated = 0.0f; ///< From the hip to the ankle.

    LegShape() = default;
    explicit LegShape(const LegInput& leg)
        : thigh(distance(leg.hip, leg.knee)), shin(distance(leg.knee, shin_end(leg))),
          cannon(distance(shin_end(leg), leg.ankle.position)), animated(distance(leg.hip, leg.ankle.position)) {}

    [[nodiscard]] float length() const { return thigh + shin + cannon; }

    /// The furthest that the ankle may be from the hip. It is never less than the animation has it.
    [[nodiscard]] float reach(float extension) const {
        return maximum(extension * (thigh + shin + extension * cannon), animated);
    }

    /// From the hip to the end of the shin, with the knee bent by an angle of this cosine.
    [[nodiscard]] float span(float bend_cosine) const {
        return safe_sqrt(thigh * thigh + shin * shin + 2.0f * thigh * shin * bend_cosine);
    }

    /// The least that span may be. A knee that the animation folds as far as its limit may go a little further, or any
    /// correction at all would push the foot away.
    [[nodiscard]] float closest(const FeetTick& tick, float animated_span) const {
        constexpr float further = 0.75f;
        return minimum(span(tick.fold_cosine), further * animated_span);
    }
};

/// The most that `hip` can be above `ankle`, as they lie seen from above, if they are at most `reach` apart.
inline float height_in_reach(float reach, const glm::vec3& hip, const glm::vec3& ankle, const glm::vec3& up) {
    return safe_sqrt(reach * reach - length_squared(project_on_plane(ankle - hip, up)));
}

inline LegOutput animated_leg(const LegInput& leg) {
    LegOutput output;
    output.hip = is_usable(leg.hip) ? leg.hip : glm::vec3(0.0f);
    output.knee = is_usable(leg.knee) ? leg.knee : glm::vec3(0.0f);
    output.hock = is_usable(leg.hock) ? leg.hock : glm::vec3(0.0f);
    output.ankle = is_usable(leg.ankle) ? leg.ankle : Pose{};
    return output;
}

/// The turn of the bone below a hock. It swings with the whole leg. Then it opens or folds as far as it takes to bring
/// the hock within `span` of the hip, but it never folds against its joint.
inline glm::quat cannon_turn(const TwoBoneInput& limb, const glm::vec3& ankle, const Range& span) {
    constexpr float further = 1.5f;
    const glm::quat swing = rotation_between(normalise_or(ankle - limb.root, limb.bend_hint),
                                             normalise_or(limb.target - limb.root, limb.bend_hint));
    const glm::vec3 arm = rotate(swing, limb.end - ankle);
    const glm::vec3 to_hip = limb.root - limb.target;
    const glm::vec3 axis = normalise(cross(arm, to_hip));
    if (distance(arm, to_hip) >= span.low) {
        return compose(rotation_about(axis, turn_into_reach(arm, axis, to_hip, span.high)), swing);
    }
    // By the law of cosines, in the triangle of the hip, the hock and the ankle.
    const float sides = length(arm) * length(to_hip);
    const float along = 0.5f * (length_squared(arm) + length_squared(to_hip) - span.low * span.low);
    const float now = angle_between(arm, to_hip);
    const float needed = arctangent(safe_sqrt(sides * sides - along * along), along) - now;
    // A nearly straight hock has no lever, and would snap. So it folds only in proportion to the bend that it has.
    const float hock_sine =
        dot(rotate(swing, cross(normalise(limb.end - ankle), normalise(limb.middle - limb.end))), axis);
    const float most = further * maximum(minimum(now, further * hock_sine), 0.0f);
    return compose(rotation_about(axis, -clamped(needed, 0.0f, most)), swing);
}

struct Shortening {
    float reach = 0.0f;
    float least_drop = 0.0f; ///< From the hip to the ankle, below which a foot is not raised.
    float trailing = 0.0f;   ///< From 0 to 1 for a foot that trails in the air.
    float to_clear = 0.0f;   ///< How much higher it must be to pass over any step.
};

/// Brings an ankle within reach. It hangs straight above its place: drawn towards the hip, it would slide or enter a
/// riser. But one that trails is drawn in once it is higher than any step, or a run uphill would do the splits.
inline glm::vec3 shortened(const FeetTick& tick, const glm::vec3& hip, const glm::vec3& ankle, const Shortening& by) {
    const float drop = dot(hip - ankle, tick.up);
    const float excess =
        clamped(drop - height_in_reach(by.reach, hip, ankle, tick.up), 0.0f, maximum(drop - by.least_drop, 0.0f));
    const float raised = maximum(excess * (1.0f - by.trailing), minimum(excess, by.to_clear));
    const glm::vec3 hung = ankle + tick.up * raised;
    return distance(hip, hung) > by.reach ? hip + limit_length(hung - hip, by.reach) : hung;
}

/// The probes saw a foot at its goal. One that `move` then draws towards the hip stops at a riser, and hangs there
/// instead, as far from the hip. Returns the move that is left. At most one cast.
inline glm::vec3 stopped_at_riser(const FeetTick& tick, GroundProbe& probe, const FootGoal& goal,
                                  const glm::vec3& from_hip, const glm::vec3& move) {
    constexpr float skin = 0.005f; // Of a leg: the room that is kept, and the least move that is worth a cast.
    const glm::vec3 drawn = project_on_plane(move, tick.up);
    const float room = skin * tick.leg;
    if (length(drawn) <= room || !tick.input->on_ground) {
        return move;
    }
    glm::vec3 kept = project_on_plane(drawn, goal.riser);
    if (dot(drawn, goal.riser) >= 0.0f) {
        const glm::vec3 direction = normalise(drawn);
        const glm::vec3 end = (dot(drawn, goal.tip - goal.heel) > 0.0f ? goal.tip : goal.heel) + (move - drawn);
        const std::optional<Hit> hit = probe.ray(end - direction * room, end + drawn + direction * room);
        if (!hit || hit->fraction <= 0.0f || !probe.is_steep(hit->normal)) {
            return move;
        }
        kept = direction * maximum(hit->fraction * (length(drawn) + 2.0f * room) - 2.0f * room, 0.0f);
    }
    const float reach = length(from_hip + move);
    const glm::vec3 out = limit_length(project_on_plane(from_hip + kept, tick.up), reach);
    return out - tick.up * height_in_reach(reach, glm::vec3(0.0f), out, tick.up) - from_hip;
}

/// Takes the target of a leg that would fold too far out to `closest`. Under the hip it goes straight down, where the
/// probes have found room: pushed away from the hip, it would enter a riser.
inline glm::vec3 unfolded(const FeetTick& tick, const TwoBoneInput& limb, float closest, float clearance) {
    const glm::vec3 away = normalise_or(limb.target - limb.root, normalise(limb.end - limb.root));
    const glm::vec3 below = project_on_plane(limb.target - limb.root, tick.up) -
                            tick.up * height_in_reach(closest, limb.root, limb.target, tick.up);
    const float drop = dot(limb.target - limb.root - below, tick.up);
    const float room = dot(away, tick.up) < 0.0f && drop > 0.0f ? saturate(clearance / drop) : 0.0f;
    const float fraction = maximum(fraction_under(away, tick.up), room);
    return limb.root + normalise_or(mix(away * closest, below, fraction), away) * closest;
}

/// Where the ankle of a leg whose foot is `wanted` out of reach goes instead. `ankle` is the animated one.
inline glm::vec3 within_reach(const FeetTick& tick, const LegShape& shape, const FootGoal& goal, const FootState& foot,
                              const TwoBoneInput& wanted, const glm::vec3& ankle) {
    constexpr float in_the_air = 0.15f; // Of a leg, as the next two are. A foot this high need not straighten its knee.
    constexpr float well_behind = 0.4f; // A foot this far behind and this high trails.
    constexpr float over_a_step = 0.3f;
    constexpr Range off_floor{0.5f, 1.2f}; // Of the contact's `max_height`.
    const float behind = dot(wanted.root - wanted.target, tick.travel.along);
    const float free = smooth_step(0.0f, in_the_air * tick.leg, goal.clearance);
    const float trailing = smooth_step(0.0f, well_behind * tick.leg, goal.clearance) * tick.travel.moving *
                           smooth_step(0.0f, well_behind * tick.leg, behind);
    // A leg that trails in the air keeps some of its bend.
    const float reach =
        mix(shape.reach(mix(tick.full_extension(), easy_leg_extension, free)), shape.animated, 0.5f * trailing);
    Shortening by{reach, 0.5f * dot(wanted.root - ankle, tick.up), trailing, over_a_step * tick.leg - goal.clearance};
    if (foot.wary <= 0.0f) { // Even ground has no step, so a foot trails as soon as it has left the floor.
        const float height = tick.settings->contact.max_height;
        const float lifted =
            height > 0.0f ? smooth_step(off_floor.low * height, off_floor.high * height, foot.lift) : 0.0f;
        by.trailing = maximum(trailing, behind > 0.0f ? lifted * tick.travel.moving : 0.0f);
        by.to_clear = -goal.clearance;
    }
    const glm::vec3 target = shortened(tick, wanted.root, wanted.target, by);
    by.reach = goal.span.high + shape.cannon;
    return shortened(tick, wanted.root, target, by);
}

/// Bends one leg from the corrected pelvis to its goal. `pelvis` is relative to the character's origin.
inline LegOutput solve_leg(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const FootGoal& goal,
                           const PelvisCorrection& pelvis, FootState& foot) {
    constexpr float tightest = 0.8f;  // Of the span at the knee's limit.
    constexpr float rounding = 1e-3f; // Of a leg.
    const glm::vec3 hint = knee_hint(leg, goal.heading, foot.knee.hinge);
    foot.knee.bend = foot.knee.animated;
    LegOutput output = animated_leg(leg);
    if (tick.input->weight <= 0.0f) {
        output.reached = true;
        return output;
    }
    const glm::vec3 origin = tick.input->origin;
    const float weight = tick.input->weight * tick.settings->position_weight;
    const LegShape shape(leg);
    const glm::vec3 ankle = corrected(pelvis, leg.ankle.position - origin);
    TwoBoneInput limb;
    limb.root = corrected(pelvis, leg.hip - origin);
    limb.middle = corrected(pelvis, leg.knee - origin);
    limb.end = corrected(pelvis, shin_end(leg) - origin);
    limb.bend_hint = rotate(pelvis.rotation, hint);
    const float unhurried = goal.span.high + shape.cannon;
    // In a stride, a foot that has no room to come down folds its knee a little beyond the limit.
    const float limit = shape.closest(tick, distance(limb.root, limb.end));
    const float needed = distance(goal.ankle + (limb.end - ankle), limb.root) + 0.5f * goal.room;
    const float cramped = tick.strides ? clamped(needed, tightest * limit, limit) : limit;
    const float closest = minimum(maximum(cramped, goal.span.low), goal.span.high);
    const glm::quat lift = leg.bones == LegBones::two && distance(goal.ankle, limb.root) < closest
                               ? heel_drop(goal, limb.root, closest)
                               : heel_lift(goal, limb.root, minimum(shape.reach(easy_leg_extension), unhurried), 1.0f);
    limb.target = mix(leg.ankle.position - origin, lifted_ankle(goal, lift), weight);

    const glm::vec3 wanted = limb.target;
    const glm::vec3 move = within_reach(tick, shape, goal, foot, limb, ankle) - wanted;
    limb.target += stopped_at_riser(tick, probe, goal, wanted - limb.root, move);
    const float excess = distance(wanted, limb.target);

    glm::quat cannon = identity_rotation();
    if (leg.bones == LegBones::three) {
        const float easy = maximum(easy_leg_extension * (shape.thigh + shape.shin), distance(limb.root, limb.end));
        cannon = cannon_turn(limb, ankle, {closest, clamped(easy, closest, goal.span.high)});
    }
    limb.target -= rotate(cannon, ankle - limb.end);
    const float folded = closest - distance(limb.root, limb.target);
    if (folded > 0.0f) {
        limb.target = unfolded(tick, limb, closest, goal.room);
    }
    limb.target = limb.root + limit_length(limb.target - limb.root, goal.span.high);
    const glm::vec3 below_hock = rotate(cannon, ankle - limb.end);

    limb.pole = knee_pole(limb);
    const TwoBoneOutput solved = solve_two_bone(limb);
    foot.knee.bend = angle_between(solved.middle - limb.root, solved.end - solved.middle);
    const glm::quat swivel = swivel_knee(tick, probe, leg, limb, solved, foot);
    const auto weighted = [&](const glm::quat& turn) {
        return tick.input->weight < 1.0f ? mix(identity_rotation(), turn, tick.input->weight) : turn;
    };
    output.hip = origin + limb.root;
    output.knee = origin + (limb.root + rotate(swivel, solved.middle - limb.root));
    output.hock = origin + solved.end;
    output.hip_correction = compose(swivel, compose(solved.root_correction, pelvis.rotation));
    output.knee_correction = compose(swivel, compose(solved.middle_correction, pelvis.rotation));
    output.hock_correction = leg.bones == LegBones::three ? compose(cannon, pelvis.rotation) : output.knee_correction;
    output.ankle_correction = weighted(compose(lift, goal.correction));
    output.toe_correction = leg.toes == FootToes::jointed ? weighted(goal.correction) : output.ankle_correction;
    output.ankle = {origin + (solved.end + below_hock), compose(output.ankle_correction, leg.ankle.rotation)};
    output.reached = solved.reached && maximum(excess, folded) <= rounding * tick.leg;
    return output;
}

} // namespace whipcord::detail
