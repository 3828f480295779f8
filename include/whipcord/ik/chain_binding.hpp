// The chain solver on a skeleton: it takes the animated local pose and bends a tail, a neck or a tentacle in place.
#pragma once

#include "../core/compiled.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "chain.hpp"

#include <array>

namespace whipcord {

/// What set-up has learnt about a chain. It is a value, and serves every character that has this skeleton.
struct IkChainBinding {
    Error error;         ///< Why the chain could not be bound. `pose_chain` returns it again.
    JointChain joints{}; ///< The joints that turn, from the body outwards.
    int tip = no_joint;  ///< The joint that goes to the target. It descends from the last of `joints`.
    std::array<JointLimit, max_chain_joints> limits{};  ///< Each joint's limit about its rest pose. Change them freely.
    std::array<glm::quat, max_chain_joints> neutrals{}; ///< Each joint's rest rotation relative to the one before.
};

/// Binds from 2 to 17 joints, each a descendant of the one before it. The last is the tip, and each of the others gets
/// `limit`.
WHIPCORD_INLINE IkChainBinding bind_chain(const SkeletonView& skeleton, Span<const int> joints,
                                          const JointLimit& limit = {});

/// Bends the chain in `pose` so that its tip is on `target`. `model` is the model's transform in the world, and the
/// target and the output are in the space around it. After an error, or with a weight of 0, the pose is as it was.
WHIPCORD_INLINE IkChainOutput pose_chain(const IkChainBinding& chain, const SkeletonView& skeleton,
                                         Span<JointTransform> pose, const glm::vec3& target,
                                         const IkChainSettings& settings = {}, const JointTransform& model = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/binding/chain_binding_inl.hpp"
#endif
