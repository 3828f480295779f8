// Defines the functions of ik/aim_binding.hpp.
#pragma once

#include "../../aim_binding.hpp"
#include "joints.hpp"

#include <utility>

namespace whipcord {
namespace detail {

inline Error validate_aim_joints(const AimBinding& binding, const SkeletonView& skeleton,
                                 Span<const JointTransform> pose, const JointTransform& model) {
    if (binding.joints.empty() || binding.joints.size() > max_chain_joints) {
        return {ErrorCode::wrong_size, "joints", "must hold from 1 to 16 joints"};
    }
    if (const Error error = validate_joint_chain(skeleton, pose, binding.joints, model)) {
        return error;
    }
    if (!descends_from(skeleton, binding.carrier, binding.joints.back())) {
        return {ErrorCode::contradiction, "carrier", "must be the last joint or descend from it"};
    }
    if (binding.body != no_joint && (!descends_from(skeleton, binding.body, binding.body) ||
                                     descends_from(skeleton, binding.body, binding.joints[0]))) {
        return {ErrorCode::contradiction, "body", "must be a joint that the chain does not turn"};
    }
    const Error error = validate_joint(skeleton, pose, binding.carrier, model);
    return error || binding.body == no_joint ? error : validate_joint(skeleton, pose, binding.body, model);
}

/// Reads the chain from the pose, has `solve` turn it, and writes it back.
template <class Solve>
AimOutput pose_aim_with(const AimBinding& binding, const SkeletonView& skeleton, Span<JointTransform> pose,
                        const AimGoal& goal, const JointTransform& model, Solve solve) {
    if (const Error error = binding.error ? binding.error : validate_aim_joints(binding, skeleton, pose, model)) {
        return {error};
    }
    const auto frame = [&](int joint) { return joint_frame(skeleton, pose, joint, model); };
    const JointFrame carrier = frame(binding.carrier);
    const JointFrame body = frame(binding.body);
    AimInput input{{},
                   frame_to_world(carrier, binding.origin),
                   direction_out_of(carrier, binding.direction),
                   direction_out_of(body, binding.forward),
                   direction_out_of(body, binding.up),
                   goal.target,
                   goal.weight};
    for (std::size_t i = 0; i < binding.joints.size(); ++i) {
        input.joints.push_back({frame(binding.joints[i]).position, binding.weights[i]});
    }
    const AimOutput output = solve(input);
    if (output.error || length_squared(vector_part(output.corrections.back())) <= 0.0f) {
        return output;
    }
    glm::quat turned = identity_rotation();
    for (std::size_t i = 0; i < binding.joints.size(); ++i) {
        if (binding.weights[i] > 0.0f) {
            turn_joint(skeleton, pose, binding.joints[i], compose(output.corrections[i], conjugate(turned)), model);
            turned = output.corrections[i];
        }
    }
    // Non-uniform scale bends the turn a little, and moves the ray's origin. The last joint makes up for that.
    constexpr int rounds = 4;
    constexpr float bent = 1e-5f; // Radians. Less than this is rounding.
    // It aims at a point on the solved ray, far enough along that its own turn hardly changes the direction to it.
    const float lever = distance(input.origin, input.joints.back().position);
    const glm::vec3 ahead = output.direction * maximum(distance(output.origin, goal.target), 2.0f * lever);
    for (int round = 0; round < rounds; ++round) {
        const JointFrame now = frame(binding.carrier);
        const glm::vec3 direction = direction_out_of(now, binding.direction);
        if (round == 0 && distance(direction, output.direction) <= bent) {
            break;
        }
        const glm::vec3 wanted = normalise_or(ahead + (output.origin - frame_to_world(now, binding.origin)), direction);
        const JointFrame parent = frame(skeleton.parents[static_cast<std::size_t>(binding.joints.back())]);
        glm::quat& local = pose[static_cast<std::size_t>(binding.joints.back())].rotation;
        local = normalise(
            compose(rotation_between(direction_into(parent, direction), direction_into(parent, wanted)), local));
    }
    return output;
}

} // namespace detail

WHIPCORD_INLINE AimBinding bind_aim(const SkeletonView& skeleton, Span<const int> joints, const AimRay& ray) {
    AimBinding binding{validate(skeleton)};
    for (std::size_t i = 0; i < joints.size() && joints.size() <= max_chain_joints; ++i) {
        binding.joints.push_back(joints[i]);
        binding.weights[i] = 1.0f;
    }
    binding.carrier = ray.carrier == no_joint && !binding.joints.empty() ? binding.joints.back() : ray.carrier;
    binding.body = ray.body;
    binding.error = binding.error ? binding.error : detail::validate_aim_joints(binding, skeleton, skeleton.rest, {});
    if (!binding.error) {
        // The solver checks the ray, and its fields have the same names.
        AimInput input{{}, ray.origin, ray.direction, ray.forward, ray.up};
        input.joints.push_back({});
        binding.error = solve_aim(input).error;
    }
    if (!binding.error) {
        const JointFrame carrier = joint_frame(skeleton, skeleton.rest, binding.carrier);
        const JointFrame body = joint_frame(skeleton, skeleton.rest, binding.body);
        binding.origin = frame_to_local(carrier, ray.origin);
        binding.direction = detail::direction_into(carrier, ray.direction);
        binding.forward = detail::direction_into(body, ray.forward);
        binding.up = detail::direction_into(body, ray.up);
    }
    return binding;
}

WHIPCORD_INLINE AimBinding bind_look_at(const SkeletonView& skeleton, const RigJoints& rig, const glm::vec3& eye) {
    // The part of the turn that each section makes. An animal's neck is long, and its spine carries its front legs.
    const bool upright = rig.legs.size() <= 2;
    const float spine_part = upright ? 0.3f : 0.0f;
    const float neck_part = upright ? 0.3f : 0.6f;
    constexpr float head_part = 0.4f;
    if (const Error error = validate(skeleton)) {
        return {error};
    }
    if (!descends_from(skeleton, rig.head, rig.head)) {
        return {{ErrorCode::not_found, "head", "is not in this rig"}};
    }
    // They are gathered from the head down, so that a chain that is too long loses the base of its spine.
    JointChain joints;
    FixedVector<float, max_chain_joints> weights;
    joints.push_back(rig.head);
    weights.push_back(head_part);
    for (const auto& [section, part] : {std::pair(&rig.neck, neck_part), std::pair(&rig.spine, spine_part)}) {
        for (std::size_t i = minimum(section->size(), max_chain_joints); i-- > 0 && part > 0.0f;) {
            const int joint = (*section)[i];
            bool carries_leg = false;
            for (const LegJoints& leg : rig.legs) {
                carries_leg = carries_leg || descends_from(skeleton, leg.hip, joint);
            }
            if (!carries_leg && joints.insert(0, joint)) {
                weights.insert(0, part / static_cast<float>(section->size()));
            }
        }
    }
    const glm::vec3 origin = joint_frame(skeleton, skeleton.rest, rig.head).position + eye;
    AimBinding binding = bind_aim(skeleton, joints, {origin, rig.forward, rig.forward, rig.up});
    for (std::size_t i = 0; i < weights.size(); ++i) {
        binding.weights[i] = weights[i];
    }
    return binding;
}

WHIPCORD_INLINE AimOutput pose_aim(const AimBinding& binding, const SkeletonView& skeleton, Span<JointTransform> pose,
                                   const AimGoal& goal, const AimSettings& settings, const JointTransform& model) {
    return detail::pose_aim_with(binding, skeleton, pose, goal, model,
                                 [&](const AimInput& input) { return solve_aim(input, settings); });
}

WHIPCORD_INLINE AimOutput pose_aim(const AimBinding& binding, const SkeletonView& skeleton, Span<JointTransform> pose,
                                   const AimGoal& goal, Aim& aim, float dt, const JointTransform& model) {
    return detail::pose_aim_with(binding, skeleton, pose, goal, model,
                                 [&](const AimInput& input) { return aim.step(input, dt); });
}

} // namespace whipcord
