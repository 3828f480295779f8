// What a knee may do: which way it bends, how fast it straightens, and how it turns aside from the ground.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "../../foot_ground.hpp"
#include "../../two_bone.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// The end of the shin: the hock, or else the ankle.
inline glm::vec3 shin_end(const LegInput& leg) { return leg.bones == LegBones::three ? leg.hock : leg.ankle.position; }

/// Where that end will be for a placed hip and ankle. The bone below a hock swings with the whole leg.
inline glm::vec3 placed_shin_end(const FeetTick& tick, const LegInput& leg, const glm::vec3& hip,
                                 const glm::vec3& ankle) {
    if (leg.bones == LegBones::two) {
        return ankle;
    }
    const glm::vec3 animated = rotate(tick.body.rotation, normalise_or(leg.ankle.position - leg.hip, -tick.up));
    const glm::quat swing = rotation_between(animated, normalise_or(ankle - hip, animated));
    return ankle + rotate(swing, rotate(tick.body.rotation, leg.hock - leg.ankle.position));
}

/// The fraction of the bone below a hock by which that joint is counted on to spare the knee.
inline constexpr float hock_give = 0.1f;

/// A spider's shin ends beside its hip, and so does one that trails on stairs. Neither raising the body nor lowering
/// the foot would open such a knee.
inline bool hangs_under(const glm::vec3& from_hip, const glm::vec3& up) {
    return -dot(from_hip, up) > 0.5f * length(from_hip);
}

/// The same as a fraction, which fades in by the cosine of the leg's angle from straight down.
inline float fraction_under(const glm::vec3& from_hip, const glm::vec3& up) {
    return smooth_step(0.2f, 0.6f, -dot(normalise(from_hip), up));
}

/// Where a straight knee should face: as the host says, or as it last bent, or towards the toes.
inline glm::vec3 knee_hint(const LegInput& leg, const glm::vec3& heading, glm::vec3& hinge) {
    constexpr float clear_bend = 0.4f; // The sine of the bend, at about 24 degrees.
    const glm::vec3 thigh = normalise(leg.knee - leg.hip);
    const glm::vec3 axis = cross(thigh, normalise(shin_end(leg) - leg.knee));
    if (length_squared(axis) > square(clear_bend)) {
        hinge = unrotate(leg.ankle.rotation, normalise(axis));
    }
    return normalise_or(leg.bend_hint, normalise_or(cross(thigh, rotate(leg.ankle.rotation, hinge)), heading));
}

/// A nearly straight knee may be bowed to any side. It keeps that bend, but what is added goes towards its hint.
inline Pole knee_pole(const TwoBoneInput& limb) {
    constexpr Range straight{0.15f, 0.3f}; // The knee's distance from the leg's line, over the shorter bone.
    constexpr float folded = 0.01f;        // Of the thigh: a target this near to the hip has no direction.
    const float thigh = distance(limb.root, limb.middle);
    const float shin = distance(limb.middle, limb.end);
    const float shorter = minimum(thigh, shin);
    const float span = distance(limb.root, limb.target);
    const glm::vec3 line = normalise(limb.end - limb.root);
    const glm::vec3 out = project_on_plane(limb.middle - limb.root, line);
    if (length(out) >= straight.high * shorter || span <= folded * thigh) {
        return {};
    }
    const float along = 0.5f * (span + (thigh - shin) * (thigh + shin) / span);
    const float added = safe_sqrt((thigh - along) * (thigh + along)) - length(out);
    if (added <= 0.0f) {
        return {};
    }
    const float doubt = 1.0f - smooth_step(straight.low, straight.high, length(out) / shorter);
    const glm::vec3 way = out + normalise(project_on_plane(limb.bend_hint, line)) * (added * doubt);
    return Pole::direction(rotate(rotation_between(line, (limb.target - limb.root) / span), way));
}

/// A soft boot follows the shin, which is placed only after the ground is found. Near the ground the last step's shin
/// is too poor a guess, so the leg is first bent to the print at its expected `height`.
inline Footprint with_foreseen_shin(const FeetTick& tick, const LegInput& leg, KneeState knee, Footprint print,
                                    const PlacedPrint& placed, float height) {
    const bool probes_shoe = tick.input->on_ground && tick.settings->probes == FootProbes::whole_sole;
    if (!probes_shoe || !print.soft || leg.bones != LegBones::two ||
        print.lift > 2.0f * tick.settings->contact.max_height) {
        return print;
    }
    const auto carried = [&](const glm::vec3& point) {
        return corrected(tick.body, point - tick.input->origin) + tick.up * tick.last_offset;
    };
    TwoBoneInput limb{carried(leg.hip), carried(leg.knee), carried(leg.ankle.position)};
    limb.target = placed.centre + rotate(placed.correction, print.ankle) + tick.up * height;
    limb.bend_hint = rotate(tick.body.rotation, knee_hint(leg, print.heading, knee.hinge));
    limb.pole = knee_pole(limb);
    glm::quat turn = compose(solve_two_bone(limb).middle_correction, tick.body.rotation);
    if (knee.swivel != 0.0f) {
        turn = compose(rotation_about(normalise_or(limb.target - limb.root, tick.up), knee.swivel), turn);
    }
    print.shin = compose(turn, normalise(leg.ankle.rotation));
    return print;
}

/// Follows the animated knee, and returns the fastest that it has lately turned.
inline float follow_knee(const FeetTick& tick, const LegInput& leg, FootState& foot) {
    constexpr float forgetting = 0.1f; // The fraction of the top speed that is lost in a second.
    KneeState& knee = foot.knee;
    const float animated = angle_between(leg.knee - leg.hip, shin_end(leg) - leg.knee);
    const float speed = is_pause(tick.dt) || !foot.tracked ? 0.0f : std::fabs(animated - knee.animated) / tick.dt;
    knee.animated = animated;
    knee.top_speed = maximum(speed, knee.top_speed * saturate(1.0f - forgetting * tick.dt));
    return knee.top_speed;
}

/// The distances from the hip to the end of the shin that the knee can get to in this step. In a stride it turns only
/// half as fast again as the animation ever turns a knee, so that it does not snap at a stair's edge.
inline Range knee_span(const FeetTick& tick, const LegInput& leg, const FootState& foot) {
    constexpr float faster = 1.55f;
    constexpr float for_two_bones = 1.7f;
    constexpr float with_hock = 0.6f; // A hock takes its part.
    // However stiff the clip's knees are, a half bent one can raise its foot at about half of the climbing speed.
    const float slowest =
        (leg.bones == LegBones::two ? for_two_bones : with_hock) * tick.settings->swing.climb_speed / tick.leg;
    if (!tick.strides || !foot.tracked) {
        return {0.0f, max_magnitude};
    }
    const float thigh = distance(leg.hip, leg.knee);
    const float shin = distance(leg.knee, shin_end(leg));
    const auto span = [&](float bend) {
        return safe_sqrt(thigh * thigh + shin * shin + 2.0f * thigh * shin * cosine(clamped(bend, 0.0f, pi)));
    };
    const float turn = maximum(faster * tick.knee_speed, slowest) * tick.dt;
    // A foot that does not look ahead must climb each riser as it meets it.
    const bool foresees = tick.settings->swing.look_ahead > 0.0f && tick.settings->probes == FootProbes::whole_sole &&
                          (foot.stride.length > 0.0f || !tick.is_biped());
    return {foresees ? span(foot.knee.bend + turn) : 0.0f, span(foot.knee.bend - turn)};
}

/// The turn about the unit `axis` that takes the end of `arm` a distance `depth` along `normal`, going the way of
/// `sign`. If no turn is enough, it is the one that goes furthest.
inline float turn_away(const glm::vec3& arm, const glm::vec3& axis, const glm::vec3& normal, float depth, float sign) {
    // After a turn t, the end is a cos t + b sin t along the normal.
    const float a = dot(project_on_plane(arm, axis), normal);
    const float b = sign * dot(cross(axis, arm), normal);
    const float best = arctangent(b, a);
    const float spare = arctangent(safe_sqrt(a * a + b * b - square(a + depth)), a + depth);
    return (best < 0.0f ? best + 2.0f * pi : best) - spare;
}

/// Returns the turn about the line from the hip to the end of the shin that keeps the knee and the shin out of the
/// ground. The knee goes outwards, so neither the foot nor the pelvis moves. Two casts, and only on uneven ground.
inline glm::quat swivel_knee(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const TwoBoneInput& limb,
                             const TwoBoneOutput& solved, FootState& foot) {
    constexpr float usual_radius = 0.05f; // Of a leg.
    constexpr float margin = 0.1f;        // Of a leg: ground that is this near to the mean slope is even.
    constexpr float well_bent = 0.8f;     // Radians. A straighter knee has too small a circle to get anywhere.
    constexpr float most = 1.2f;          // Radians.
    constexpr float speed = 8.0f;         // Radians a second.
    const glm::vec3 axis = normalise(solved.end - limb.root);
    const glm::vec3 middle = limb.root + axis * dot(solved.middle - limb.root, axis);
    const glm::vec3 animated = leg.knee - tick.input->origin;
    // The knee may be as near to the ground as the animation has it to its own floor.
    const float radius =
        minimum(leg.shin_radius > 0.0f ? leg.shin_radius : usual_radius * tick.leg, dot(animated, tick.up));
    const float off_slope =
        std::fabs(foot.rise - dot(tick.ramp(), solved.end)) + std::fabs(tick.travel.stair_gradient) * tick.leg;
    const float over_slope = dot(solved.middle, tick.up - tick.ramp()) - radius;
    const bool uneven = off_slope > margin * tick.leg || over_slope < margin * tick.leg;
    const float outwards = dot(cross(axis, solved.middle - middle), leg.hip - tick.input->origin - tick.body.pivot);
    const float side = (foot.knee.swivel != 0.0f ? foot.knee.swivel : outwards) < 0.0f ? -1.0f : 1.0f;
    float wanted = 0.0f;
    const auto keep_clear = [&](const glm::vec3& from, const glm::vec3& point) {
        const glm::vec3 to = point + normalise(solved.middle - middle) * radius;
        const std::optional<Hit> hit = probe.ray(from, to);
        if (hit && hit->fraction > 0.0f) {
            const float depth = dot(from - to, hit->normal) * (1.0f - hit->fraction);
            wanted = maximum(wanted, turn_away(to - limb.root, axis, hit->normal, maximum(depth, 0.0f), side));
        }
    };
    if (uneven && radius > 0.0f && foot.knee.bend > well_bent && tick.input->on_ground) {
        keep_clear(middle, solved.middle);
        keep_clear(middle, mix(solved.middle, solved.end, 0.5f));
    }
    foot.knee.swivel = move_towards(foot.knee.swivel, side * minimum(wanted, most), speed * tick.dt);
    return foot.knee.swivel != 0.0f ? rotation_about(axis, foot.knee.swivel * tick.input->weight) : identity_rotation();
}

} // namespace whipcord::detail
