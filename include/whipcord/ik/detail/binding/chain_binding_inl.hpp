// Defines the functions of ik/chain_binding.hpp.
#pragma once

#include "../../../core/validate.hpp"
#include "../../chain_binding.hpp"
#include "joints.hpp"

namespace whipcord {
namespace detail {

inline Error validate_chain_joints(const IkChainBinding& chain, const SkeletonView& skeleton,
                                   Span<const JointTransform> pose, const JointTransform& model) {
    if (chain.joints.empty() || chain.joints.size() > max_chain_joints) {
        return {ErrorCode::wrong_size, "joints", "must hold from 1 to 16 joints and a tip"};
    }
    if (const Error error = validate_joint_chain(skeleton, pose, chain.joints, model)) {
        return error;
    }
    if (chain.tip == chain.joints.back() || !descends_from(skeleton, chain.tip, chain.joints.back())) {
        return {ErrorCode::contradiction, "tip", "must descend from the last joint that turns"};
    }
    return validate_joint(skeleton, pose, chain.tip, model);
}

/// Reads the chain in the space of its parent, with mirroring taken out. No scale above it can distort it there.
inline IkChainInput read_chain(const IkChainBinding& chain, const SkeletonView& skeleton,
                               Span<const JointTransform> pose, const JointFrame& parent) {
    const auto inside = [&](int joint) {
        const JointFrame frame = joint_frame(skeleton, pose, joint);
        return Pose{frame_to_local(parent, frame.position) * parent.mirror,
                    normalise(compose(conjugate(parent.rotation), frame.rotation))};
    };
    IkChainInput input;
    Pose joint = inside(chain.joints[0]);
    input.base.position = joint.position;
    glm::quat before = identity_rotation();
    for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const Pose next = inside(i + 1 < chain.joints.size() ? chain.joints[i + 1] : chain.tip);
        input.bones.push_back({to_local(joint, next.position), compose(conjugate(before), joint.rotation),
                               chain.neutrals[i], chain.limits[i]});
        before = joint.rotation;
        joint = next;
    }
    return input;
}

} // namespace detail

WHIPCORD_INLINE IkChainBinding bind_chain(const SkeletonView& skeleton, Span<const int> joints,
                                          const JointLimit& limit) {
    IkChainBinding chain{validate(skeleton)};
    chain.limits.fill(limit);
    chain.neutrals.fill(identity_rotation());
    for (std::size_t i = 0; i + 1 < joints.size() && joints.size() <= max_chain_joints + 1; ++i) {
        chain.joints.push_back(joints[i]);
        chain.tip = joints[i + 1];
    }
    chain.error = chain.error ? chain.error : detail::validate_chain_joints(chain, skeleton, skeleton.rest, {});
    if (!chain.error) {
        const int parent = skeleton.parents[static_cast<std::size_t>(chain.joints[0])];
        const IkChainInput rest =
            detail::read_chain(chain, skeleton, skeleton.rest, joint_frame(skeleton, skeleton.rest, parent));
        for (std::size_t i = 0; i < rest.bones.size(); ++i) {
            chain.neutrals[i] = rest.bones[i].rotation;
        }
        chain.error = solve_chain(rest, {0.0f}).error; // With no weight, this only checks the limit.
    }
    return chain;
}

WHIPCORD_INLINE IkChainOutput pose_chain(const IkChainBinding& chain, const SkeletonView& skeleton,
                                         Span<JointTransform> pose, const glm::vec3& target,
                                         const IkChainSettings& settings, const JointTransform& model) {
    Error error = chain.error ? chain.error : detail::validate_chain_joints(chain, skeleton, pose, model);
    error = error ? error : detail::describe_fault(Space{}, {"target"}, target);
    if (error) {
        return {error};
    }
    const int parent = skeleton.parents[static_cast<std::size_t>(chain.joints[0])];
    const JointFrame in_model = joint_frame(skeleton, pose, parent);
    const JointFrame in_world = joint_frame(skeleton, pose, parent, model);
    IkChainInput input = detail::read_chain(chain, skeleton, pose, in_model);
    input.target = frame_to_local(in_world, target) * in_model.mirror;
    IkChainOutput output = solve_chain(input, settings);
    glm::quat rotation = in_model.rotation;
    for (std::size_t i = 0; i < output.rotations.size(); ++i) {
        rotation = compose(rotation, output.rotations[i]);
        if (settings.weight > 0.0f) {
            set_joint_rotation(skeleton, pose, chain.joints[i], rotation);
        }
        output.ends[i] = frame_to_world(in_world, output.ends[i] * in_model.mirror);
    }
    output.miss = output.error ? 0.0f : distance(joint_frame(skeleton, pose, chain.tip, model).position, target);
    return output;
}

} // namespace whipcord
