// The two-bone solver on a skeleton: it takes the animated local pose and changes an arm or a leg in place.
#pragma once

#include "../core/compiled.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "two_bone_types.hpp"

#include <cstddef>

namespace whipcord {

/// What set-up has learnt about a limb. It is a value, and serves every character that has this skeleton.
struct LimbBinding {
    Error error;           ///< Why the limb could not be bound. `pose_limb` returns it again.
    int root = no_joint;   ///< The shoulder or hip.
    int middle = no_joint; ///< The elbow or knee, which descends from the root.
    int end = no_joint;    ///< The wrist or ankle. If it does not descend from the middle, it is moved with it.
    int twist = no_joint;  ///< A twist bone below the middle joint that takes part of the end's turn, or `no_joint`.
    glm::vec3 bend_hint{0.0f}; ///< Where the kneecap or the point of the elbow faces, in the root joint's own space.
};

/// Where a limb should be, in model space, or in world space if the call is given the model's transform.
struct LimbGoal {
    glm::vec3 target{0.0f};                   ///< Where the end should be.
    Pole pole{};                              ///< Where the middle joint should point. By default, as it is animated.
    glm::quat rotation = identity_rotation(); ///< The rotation that `joint_frame` should give for the end.
    float rotation_weight = 0.0f;             ///< From 0, where the end rides on the lower bone, to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"target", units::metres}, self.target);
        visit({"pole"}, self.pole);
        visit({"rotation"}, self.rotation);
        visit({"rotation_weight", units::none, {0.0f, 1.0f}}, self.rotation_weight);
    }
};

/// Binds three joints. `bend` is where the middle joint faces in the rest pose, in model space. It is used if the rest
/// pose is too straight to show that, and may be zero.
WHIPCORD_INLINE LimbBinding bind_limb(const SkeletonView& skeleton, int root, int middle, int end,
                                      const glm::vec3& bend = glm::vec3(0.0f));

/// Binds an arm of a rig.
WHIPCORD_INLINE LimbBinding bind_arm(const SkeletonView& skeleton, const RigJoints& rig, BodySide side);

/// Binds a leg of a rig. In a leg of three bones, the hock keeps its animated bend.
WHIPCORD_INLINE LimbBinding bind_leg(const SkeletonView& skeleton, const RigJoints& rig, std::size_t leg);

/// Bends the limb in `pose` towards the goal. `model` is the model's transform in the world. After an error, or with a
/// weight of 0, the pose is as it was.
WHIPCORD_INLINE TwoBoneOutput pose_limb(const LimbBinding& limb, const SkeletonView& skeleton,
                                        Span<JointTransform> pose, const LimbGoal& goal,
                                        const TwoBoneSettings& settings = {}, const JointTransform& model = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/binding/limb_binding_inl.hpp"
#endif
