// Measures an avatar.
#pragma once

#include "../../../core/rig_finder.hpp"
#include "../../../core/validate.hpp"
#include "../../avatar.hpp"
#include "../body/room.hpp"

#include <utility>

namespace whipcord {
namespace detail::vr {

inline Error validate_humanoid(const SkeletonView& skeleton, const RigJoints& rig, const VrAvatarOptions& options) {
    constexpr Range stretches{0.0f, 4.0f};
    Error error = validate(skeleton);
    error = error ? error : validate(skeleton, rig);
    error =
        error ? error : describe_fault(Space{}, {"max_arm_stretch", units::none, stretches}, options.max_arm_stretch);
    error = error ? error : describe_fault(Space{}, {"eyes"}, options.eyes.value_or(glm::vec3(0.0f)));
    if (error) {
        return error;
    }
    if (rig.legs.size() != 2) {
        return {ErrorCode::wrong_size, "legs", "must be two for an avatar"};
    }
    using Need = std::pair<int, const char*>;
    for (const auto& [joint, role] : {Need{rig.pelvis, "pelvis"}, Need{rig.head, "head"},
                                      Need{rig.left_arm.wrist, "left_arm"}, Need{rig.right_arm.wrist, "right_arm"}}) {
        if (joint == no_joint) {
            return {ErrorCode::not_found, role, "is missing, and an avatar needs it"};
        }
    }
    return {};
}

/// Turns a limb's two bones, and the joint at its end, from wherever they point at rest to `direction`.
inline void straighten(Pose& upper, Pose& lower, Pose& end, const glm::vec3& direction) {
    const glm::vec3 first = lower.position - upper.position;
    const glm::vec3 second = end.position - lower.position;
    const glm::quat turn = rotation_between(normalise_or(first, direction), direction);
    const glm::quat unbend = compose(rotation_between(normalise_or(rotate(turn, second), direction), direction), turn);
    upper.rotation = compose(turn, upper.rotation);
    lower = {upper.position + direction * length(first), compose(unbend, lower.rotation)};
    end = {lower.position + direction * length(second), compose(unbend, end.rotation)};
}

/// `limbs` come in as they are at rest.
inline void straighten(AvatarSide& limbs, VrSide side) {
    constexpr float foot_in_legs = 0.18f; // A person's, for a rig that has no toes.
    straighten(limbs.shoulder.t_pose, limbs.elbow.t_pose, limbs.wrist.t_pose, rightward() * sign_of(side));
    const Pose flat = limbs.ankle.t_pose;
    Pose& ankle = limbs.ankle.t_pose;
    straighten(limbs.hip.t_pose, limbs.knee.t_pose, ankle, -up());
    ankle.rotation = flat.rotation;
    limbs.toe.t_pose.position += ankle.position - flat.position;

    VrProportions& size = limbs.size;
    size.upper_arm_length = distance(limbs.shoulder.t_pose.position, limbs.elbow.t_pose.position);
    size.forearm_length = distance(limbs.elbow.t_pose.position, limbs.wrist.t_pose.position);
    size.ankle_height = flat.position.y;
    size.knee_height = size.ankle_height + distance(limbs.knee.t_pose.position, ankle.position);
    size.hip_height = size.ankle_height + distance(limbs.hip.t_pose.position, ankle.position);
    size.eye_height = VrProportions{}.eye_height * leg_length(size) / leg_length({});
    const float to_toe = limbs.toe.index == no_joint ? 0.0f : ankle.position.z - limbs.toe.t_pose.position.z;
    size.foot_length = to_toe > 0.5f * foot_in_legs * leg_length(size) ? to_toe : foot_in_legs * leg_length(size);
}

/// The frame in model space that stands on the avatar's floor and faces as it does.
inline Pose avatar_floor(const SkeletonView& skeleton, const RigJoints& rig) {
    constexpr Range ankle_in_legs{0.02f,
                                  0.6f}; // From a bare foot to a cartoon's boot. Else the origin is not the floor.
    const auto at = [&](int joint) { return joint_frame(skeleton, skeleton.rest, joint).position; };
    const LegJoints& leg = rig.legs[0];
    const float span = distance(at(leg.hip), at(leg.knee)) + distance(at(leg.knee), at(leg.ankle));
    const float ankle = dot(at(leg.ankle), rig.up);
    const bool on_origin = within(ankle, {ankle_in_legs.low * span, ankle_in_legs.high * span});
    const float floor = on_origin ? 0.0f : ankle - span * VrProportions{}.ankle_height / leg_length({});
    const glm::vec3 y = normalise(rig.up);
    const glm::vec3 x = normalise_or(cross(rig.forward, y), any_perpendicular(y));
    const glm::vec3 middle = mix(at(leg.hip), at(rig.legs[1].hip), 0.5f);
    return {project_on_plane(middle, y) + y * floor, rotation_from_axes(x, y, cross(x, y))};
}

inline AvatarShape measure_avatar(const SkeletonView& skeleton, const RigJoints& rig, const VrAvatarOptions& options) {
    const Pose floor = avatar_floor(skeleton, rig);
    const auto at_rest = [&](int joint) {
        return AvatarJoint{joint, to_local(floor, joint_frame(skeleton, skeleton.rest, joint).pose())};
    };
    AvatarShape shape;
    shape.joint_count = skeleton.parents.size();
    shape.back.push_back(at_rest(rig.pelvis));
    for (const int joint : rig.spine) {
        shape.back.push_back(at_rest(joint));
    }
    shape.chest = shape.back.size() - 1;
    for (const int joint : rig.neck) {
        shape.back.push_back(at_rest(joint));
    }
    shape.back.push_back(at_rest(rig.head));
    const auto is_on_left = [&](int joint, int other) {
        return at_rest(joint).t_pose.position.x <= at_rest(other).t_pose.position.x;
    };
    for (const VrSide side : vr_sides) {
        const bool left = side == VrSide::left;
        const ArmJoints& arm =
            is_on_left(rig.left_arm.shoulder, rig.right_arm.shoulder) == left ? rig.left_arm : rig.right_arm;
        const LegJoints& leg = rig.legs[is_on_left(rig.legs[0].hip, rig.legs[1].hip) == left ? 0 : 1];
        shape.sides[side] = {at_rest(arm.collarbone), at_rest(arm.shoulder), at_rest(arm.elbow),
                             at_rest(arm.wrist),      at_rest(leg.hip),      at_rest(leg.knee),
                             at_rest(leg.ankle),      at_rest(leg.toe),      {}};
        straighten(shape.sides[side], side);
    }
    shape.has_eyes = options.eyes.has_value();
    shape.on_device = options.eyes ? to_local(floor, *options.eyes) : at_rest(rig.head).t_pose.position;
    shape.max_arm_stretch = options.max_arm_stretch;
    return shape;
}

inline Error validate_shape(const AvatarShape& shape) {
    constexpr float shortest = 1e-3f; // Of the avatar's height. A shorter bone has no clear direction.
    const float height = shape.on_device.y;
    for (const VrSide side : vr_sides) {
        const VrProportions& size = shape.sides[side].size;
        if (height <= shape.sides[side].hip.t_pose.position.y || height <= 0.0f) {
            return {ErrorCode::contradiction, shape.has_eyes ? "eyes" : "head",
                    "must be above the hips and the floor at rest"};
        }
        if (minimum(minimum(size.upper_arm_length, size.forearm_length),
                    minimum(thigh_length(size), shin_length(size))) < shortest * height) {
            return {ErrorCode::degenerate, "rest", "has an arm or a leg with a bone of no length"};
        }
    }
    return {};
}

} // namespace detail::vr

WHIPCORD_INLINE BoundAvatar bind_avatar(const SkeletonView& skeleton, const RigJoints& rig,
                                        const VrAvatarOptions& options) {
    if (const Error error = detail::vr::validate_humanoid(skeleton, rig, options)) {
        return {error, {}};
    }
    const detail::vr::AvatarShape shape = detail::vr::measure_avatar(skeleton, rig, options);
    const Error error = detail::vr::validate_shape(shape);
    return {error, error ? VrAvatarBinding() : VrAvatarBinding(shape)};
}

} // namespace whipcord
