// Aim and look-at on a skeleton: it takes the animated local pose and turns a chain of joints in place.
#pragma once

#include "../core/compiled.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "aim.hpp"

#include <array>

namespace whipcord {

/// What set-up has learnt about a chain that aims. It is a value, and serves every character that has this skeleton.
struct AimBinding {
    Error error;                                   ///< Why the chain could not be bound. `pose_aim` returns it again.
    JointChain joints{};                           ///< The joints that turn, from the body outwards.
    std::array<float, max_chain_joints> weights{}; ///< Each joint's part of the turn, from 0 to 1. Change them freely.
    int carrier = no_joint;    ///< The joint that carries the ray: the last of `joints`, or a descendant of it.
    glm::vec3 origin{0.0f};    ///< Where the ray starts, in the carrier's own space.
    glm::vec3 direction{0.0f}; ///< The ray's unit direction, in the carrier's own space.
    int body = no_joint;       ///< The joint from which the limits are measured, or `no_joint` for the model.
    glm::vec3 forward{0.0f};   ///< The unit forward direction in the body's own space.
    glm::vec3 up{0.0f};        ///< The unit up direction in the body's own space.
};

/// A ray that a joint carries, and the axes that limit it. All is in model space, in the rest pose.
struct AimRay {
    glm::vec3 origin{0.0f};                ///< The eye or the muzzle.
    glm::vec3 direction{0.0f, 0.0f, 1.0f}; ///< The unit direction of the gaze or the barrel.
    glm::vec3 forward{0.0f, 0.0f, 1.0f};   ///< The body's unit forward direction.
    glm::vec3 up{0.0f, 1.0f, 0.0f};        ///< The body's unit up direction.
    int carrier = no_joint; ///< The joint that carries the ray, such as a hand, or `no_joint` for the chain's last.
    int body = no_joint;    ///< The joint that the limits move with, such as the head for an eye, or `no_joint`.
};

/// What to aim at, in model space, or in world space if the call is given the model's transform.
struct AimGoal {
    glm::vec3 target{0.0f}; ///< The point that the ray should meet.
    float weight = 1.0f;    ///< From 0, which leaves the animation as it is, to 1.
};

/// Binds from 1 to 16 joints, each a descendant of the one before it, with equal weights.
WHIPCORD_INLINE AimBinding bind_aim(const SkeletonView& skeleton, Span<const int> joints, const AimRay& ray);

/// Binds a rig's head, its neck and, on two legs, its spine. The head and neck make most of the turn. `eye` is the
/// point between the eyes, as an offset from the head joint in model space, in the rest pose.
WHIPCORD_INLINE AimBinding bind_look_at(const SkeletonView& skeleton, const RigJoints& rig,
                                        const glm::vec3& eye = glm::vec3(0.0f));

/// Turns the chain in `pose` onto the goal at once. `model` is the model's transform in the world. After an error the
/// pose is as it was.
WHIPCORD_INLINE AimOutput pose_aim(const AimBinding& binding, const SkeletonView& skeleton, Span<JointTransform> pose,
                                   const AimGoal& goal, const AimSettings& settings = {},
                                   const JointTransform& model = {});

/// Steps `aim` by `dt` seconds, and turns the chain in `pose` to its smoothed result.
WHIPCORD_INLINE AimOutput pose_aim(const AimBinding& binding, const SkeletonView& skeleton, Span<JointTransform> pose,
                                   const AimGoal& goal, Aim& aim, float dt, const JointTransform& model = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/binding/aim_binding_inl.hpp"
#endif
