// Arms and legs, on the two-bone solver.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../../ik/two_bone.hpp"
#include "../../body_proportions.hpp"
#include "../../body_types.hpp"
#include "room.hpp"
#include "torso.hpp"
#include "torso_regression.hpp"

namespace whipcord::detail::vr {

/// A shoulder starts to follow a hand just before the arm is straight, and closes the gap until it has gone `most`.
inline glm::vec3 shoulder_position(const VrProportions& size, VrSide side, const Pose& chest, const glm::vec3& wrist,
                                   float most) {
    constexpr float easing = 0.05f; // Of the arm. The shoulder has then moved by under a centimetre at full reach.
    const glm::vec3 rest = to_world(chest, glm::vec3(sign_of(side) * 0.5f * size.shoulder_width,
                                                     size.shoulder_height - size.chest_height, -size.shoulders_ahead));
    const float arm = arm_length(size);
    const float ease = easing * arm;
    const float beyond = distance(rest, wrist) - arm;
    const float follow = beyond > ease ? beyond : square(maximum(beyond + ease, 0.0f)) / (4.0f * ease);
    return rest + normalise(wrist - rest) * minimum(follow, most);
}

/// Where the hand is and how it is turned, in the chest's axes.
inline ElbowFeatures elbow_features(const VrProportions& size, VrSide side, const glm::quat& chest,
                                    const glm::vec3& shoulder, const Pose& wrist) {
    const auto seen = [&](const glm::vec3& v) { return as_right(side, unrotate(chest, v)); };
    const glm::vec3 reach = seen(wrist.position - shoulder) / arm_length(size);
    const glm::vec3 fingers = seen(rotate(wrist.rotation, rightward() * sign_of(side)));
    const glm::vec3 thumb = seen(rotate(wrist.rotation, ahead()));
    const glm::vec3 back = seen(rotate(wrist.rotation, up()));
    return {1.0f,    reach.x, reach.y, reach.z, fingers.x, fingers.y, fingers.z,
            thumb.x, thumb.y, thumb.z, back.x,  back.y,    back.z};
}

/// The side of a right arm that its elbow favours: down and out when it reaches ahead, and carried from there along
/// the shortest turn. The one direction where that has no answer is behind the other ear.
inline glm::vec3 natural_elbow_direction(const glm::vec3& along) {
    const glm::vec3 easy_reach(0.36f, -0.48f, -0.8f);
    const glm::vec3 its_elbow(0.5265f, -0.6035f, 0.599f);
    return rotate(rotation_between(easy_reach, along), its_elbow);
}

/// The way that the regression points a right elbow.
inline glm::vec3 fitted_elbow(const BodyModel& model, const ElbowFeatures& features) {
    const std::array<float, 3> forearm = model.elbow(features);
    return {forearm[0], forearm[1], forearm[2]};
}

/// The radians that an elbow may turn about its arm, outwards and inwards. A right angle is a shoulder's usual range.
inline constexpr Range usual_swivel{-1.6f, 1.6f};

/// An estimate that sees the whole pose can be trusted to lift an elbow further.
inline constexpr Range widest_swivel{-2.4f, 1.6f};

/// A wanted elbow, as a turn about the arm from the natural side. It is bounded and its speed is limited, so no twist
/// of the wrist puts an elbow through the ribs or flips it.
inline glm::vec3 elbow_direction(const glm::vec3& reach, const glm::vec3& wanted, Range limits, float& swivel,
                                 float max_change) {
    constexpr float natural_weight = 0.1f; // It decides where `wanted` lies along the arm.
    const glm::vec3 along = normalise_or(reach, ahead());
    const glm::vec3 natural = natural_elbow_direction(along);
    const float angle = signed_angle(natural, wanted + natural * natural_weight, along);
    swivel = move_towards(swivel, clamped(angle, limits.low, limits.high), max_change);
    return rotate(rotation_about(along, swivel), natural);
}

/// Solved from the T-pose, where every rotation is the identity, so the corrections are the joints' rotations.
inline TwoBoneOutput solve_from_t_pose(const glm::vec3& direction, float upper, float lower,
                                       const glm::vec3& hinge_faces, const glm::vec3& target, const glm::vec3& pole) {
    return solve_two_bone(
        {glm::vec3(0.0f), direction * upper, direction * (upper + lower), target, Pole::direction(pole), hinge_faces});
}

inline VrArm solve_arm(const VrProportions& size, VrSide side, const glm::vec3& shoulder, const Pose& wrist,
                       const glm::vec3& pole) {
    const TwoBoneOutput arm = solve_from_t_pose(rightward() * sign_of(side), size.upper_arm_length, size.forearm_length,
                                                -ahead(), wrist.position - shoulder, pole);
    return {{shoulder, arm.root_correction},
            {shoulder + arm.middle, arm.middle_correction},
            {shoulder + arm.end, wrist.rotation}};
}

inline glm::vec3 hip_position(const VrProportions& size, VrSide side, const Pose& pelvis) {
    return to_world(pelvis, glm::vec3(sign_of(side) * 0.5f * size.hip_width, size.hip_height - size.pelvis_height,
                                      -size.hips_ahead));
}

/// A foot under or behind the hip rolls onto its toes, just far enough for the leg to reach it, times `weight`.
inline Pose with_heel_raised(const VrProportions& size, const glm::vec3& hip, const Pose& ankle, float weight) {
    constexpr float max_roll = 1.0f; // Radians, which is as far as toes bend.
    constexpr Range out_in_front{1.5f,
                                 2.5f}; // Feet from the hip to the toes. Further ahead, the heel comes down first.
    const glm::vec3 toe = ball_of_foot(size);
    const glm::vec3 to_hip = to_local(ankle, hip) - toe;
    const float foot = length(toe);
    const float span = maximum(safe_sqrt(square(to_hip.y) + square(to_hip.z)), foot);

    // Seen from the side, the ankle circles the toes. It is in reach within `slack` of the line to the hip.
    const float reach_squared = square(leg_length(size)) - square(to_hip.x);
    const float cosine = clamped((square(span) + square(foot) - reach_squared) / (2.0f * span * foot), -1.0f, 1.0f);
    const float slack = arctangent(safe_sqrt(1.0f - square(cosine)), cosine);
    const float needed = arctangent(maximum(to_hip.y, 0.0f), to_hip.z) - arctangent(-toe.y, -toe.z) - slack;
    const float behind = 1.0f - ramp(out_in_front, to_hip.z / size.foot_length);
    const glm::quat roll = pitched_by(-clamped(needed, 0.0f, max_roll) * behind * weight);
    return to_world(ankle, Pose{toe - rotate(roll, toe), roll});
}

/// Metres from the floor to the joint of a knee that rests on it.
inline constexpr float knee_radius = 0.055f;

/// The foot's part in the axis of the knee. The hips have the rest.
inline constexpr float knee_follows_foot = 0.55f;

struct LegGoal {
    Pose ankle{};
    glm::vec3 hinge =
        rightward(); ///< The axis that the knee bends about, so that it has a side however the leg points.
};

inline LegGoal mix(const LegGoal& from, const LegGoal& to, float fraction) {
    return {mix(from.ankle, to.ankle, fraction), mix(from.hinge, to.hinge, fraction)};
}

inline glm::vec3 knee_hinge(const glm::quat& hips, const glm::quat& foot) {
    return mix(rotate(hips, rightward()), rotate(foot, rightward()), knee_follows_foot);
}

inline LegGoal with_ankle_at(const LegGoal& estimate, const Pose& ankle) {
    const glm::vec3 turn = rotate(ankle.rotation, rightward()) - rotate(estimate.ankle.rotation, rightward());
    return {ankle, estimate.hinge + turn * knee_follows_foot};
}

/// A leg that bears no weight: a little bent, with the toes down. The two differ, as a person's do.
inline LegGoal hanging_leg(const VrProportions& size, VrSide side, const glm::vec3& hip, const glm::quat& hips) {
    constexpr float toes_down = 0.6f; // Radians.
    const glm::vec3 in_legs = side == VrSide::left ? glm::vec3(-0.04f, -0.88f, 0.04f) : glm::vec3(0.04f, -0.93f, 0.14f);
    const glm::quat foot = compose(hips, pitched_by(-toes_down));
    return {{hip + rotate(hips, in_legs * leg_length(size)), foot}, knee_hinge(hips, foot)};
}

/// A knee that would go into the floor rests on it, and the foot gives way.
inline VrLeg solve_leg(const VrProportions& size, VrSide side, const glm::vec3& hip, const LegGoal& goal) {
    constexpr float splay = 2.5f; // Of its depth, that it goes outwards. It can then pass a low hip without a jump.
    const auto solve = [&](const glm::vec3& target, const glm::vec3& pole) {
        return solve_from_t_pose(-up(), thigh_length(size), shin_length(size), ahead(), target, pole);
    };
    const glm::vec3 target = goal.ankle.position - hip;
    TwoBoneOutput leg = solve(target, cross(goal.hinge, target));
    const float lowest = minimum(knee_radius * stature(size) - hip.y, minimum(leg.end.y, 0.0f));
    if (leg.middle.y < lowest) {
        const auto bone = [](const glm::vec3& towards, float span, float height) {
            return normalise_or(level(towards), ahead()) * horizontal_span(span, height) + up() * height;
        };
        const glm::vec3 outwards = normalise(level(goal.hinge)) * sign_of(side);
        const glm::vec3 knee =
            bone(leg.middle + outwards * (splay * (lowest - leg.middle.y)), thigh_length(size), lowest);
        const glm::vec3 ankle = knee + bone(leg.end - knee, shin_length(size), leg.end.y - lowest);
        leg = solve(ankle, knee - 0.5f * ankle);
    }
    return {
        {hip, leg.root_correction}, {hip + leg.middle, leg.middle_correction}, {hip + leg.end, goal.ankle.rotation}};
}

} // namespace whipcord::detail::vr
