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

/// A shoulder starts to follow a hand at nine tenths of the arm's length, and closes the gap until it has gone `most`.
inline glm::vec3 shoulder_position(const VrProportions& size, VrSide side, const Pose& chest, const glm::vec3& wrist,
                                   float most) {
    const glm::vec3 rest = to_world(chest, glm::vec3(sign_of(side) * 0.5f * size.shoulder_width,
                                                     size.shoulder_height - size.chest_height, -size.shoulders_ahead));
    const float arm = size.upper_arm_length + size.forearm_length;
    const float ease = 0.1f * arm;
    const float beyond = distance(rest, wrist) - arm;
    const float follow = beyond > ease ? beyond : square(maximum(beyond + ease, 0.0f)) / (4.0f * ease);
    return rest + normalise(wrist - rest) * minimum(follow, most);
}

/// Where the hand is and how it is turned, in the chest's axes.
inline ElbowFeatures elbow_features(const VrProportions& size, VrSide side, const glm::quat& chest,
                                    const glm::vec3& shoulder, const Pose& wrist) {
    const auto seen = [&](const glm::vec3& v) { return as_right(side, unrotate(chest, v)); };
    const glm::vec3 reach = seen(wrist.position - shoulder) / (size.upper_arm_length + size.forearm_length);
    const glm::vec3 fingers = seen(rotate(wrist.rotation, rightward() * sign_of(side)));
    const glm::vec3 thumb = seen(rotate(wrist.rotation, ahead()));
    const glm::vec3 back = seen(rotate(wrist.rotation, up()));
    return {1.0f,    reach.x, reach.y, reach.z, fingers.x, fingers.y, fingers.z,
            thumb.x, thumb.y, thumb.z, back.x,  back.y,    back.z};
}

/// The side of a right arm that its elbow favours: down and out when it reaches ahead, and carried from there along
/// the shortest turn. The one direction where that has no answer is behind the other ear.
inline glm::vec3 natural_elbow_direction(const glm::vec3& along) {
    return rotate(rotation_between({0.36f, -0.48f, -0.8f}, along), {0.5265f, -0.6035f, 0.599f});
}

/// The regression's elbow, as a turn about the arm from the natural side. It is bounded and its speed is limited, so
/// no twist of the wrist puts an elbow through the ribs or flips it.
inline glm::vec3 elbow_direction(const BodyModel& model, const ElbowFeatures& features, float& swivel,
                                 float max_change) {
    const std::array<float, 3> forearm = model.elbow(features);
    const glm::vec3 along = normalise_or({features[1], features[2], features[3]}, ahead());
    const glm::vec3 natural = natural_elbow_direction(along);
    const glm::vec3 wanted = glm::vec3(forearm[0], forearm[1], forearm[2]) + natural * 0.1f;
    swivel = move_towards(swivel, clamped(signed_angle(natural, wanted, along), -1.6f, 1.6f), max_change);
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

/// A foot under or behind the hip rolls onto its toes, just far enough for the leg to reach it.
inline Pose with_heel_raised(const VrProportions& size, const glm::vec3& hip, const Pose& ankle) {
    const glm::vec3 toe(0.0f, -size.ankle_height, -size.foot_length);
    const glm::vec3 to_hip = to_local(ankle, hip) - toe;
    const float foot = length(toe);
    const float span = maximum(safe_sqrt(square(to_hip.y) + square(to_hip.z)), foot);

    // Seen from the side, the ankle circles the toes. It is in reach within `slack` of the line to the hip.
    const float reach_squared = square(leg_length(size)) - square(to_hip.x);
    const float cosine = clamped((square(span) + square(foot) - reach_squared) / (2.0f * span * foot), -1.0f, 1.0f);
    const float slack = arctangent(safe_sqrt(1.0f - square(cosine)), cosine);
    const float needed = arctangent(maximum(to_hip.y, 0.0f), to_hip.z) - arctangent(-toe.y, -toe.z) - slack;
    const float behind = 1.0f - smooth_step(1.5f * size.foot_length, 2.5f * size.foot_length, to_hip.z);
    const glm::quat roll = rotation_about(rightward(), -clamped(needed, 0.0f, 1.0f) * behind);
    return to_world(ankle, Pose{toe - rotate(roll, toe), roll});
}

/// The knee hinges about an axis between the hips' and the foot's, so it has a side however the leg points.
inline VrLeg solve_leg(const VrProportions& size, const glm::vec3& hip, const Pose& ankle,
                       const glm::quat& hips_heading) {
    const glm::vec3 hinge = rotate(hips_heading, rightward()) * 0.8f + rotate(ankle.rotation, rightward());
    const glm::vec3 target = ankle.position - hip;
    const TwoBoneOutput leg =
        solve_from_t_pose(-up(), size.hip_height - size.knee_height, size.knee_height - size.ankle_height, ahead(),
                          target, cross(hinge, target));
    return {{hip, leg.root_correction}, {hip + leg.middle, leg.middle_correction}, {hip + leg.end, ankle.rotation}};
}

} // namespace whipcord::detail::vr
