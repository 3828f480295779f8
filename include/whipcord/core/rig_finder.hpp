// Finds a creature's legs, arms, spine and head from the shape of its rest pose and the names of its joints.
#pragma once

#include "compiled.hpp"
#include "error.hpp"
#include "rig_joints.hpp"
#include "skeleton.hpp"
#include "space.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// A joint that the user picks, such as `{"left_arm.elbow", "ForeArm_L"}`.
struct JointChoice {
    const char* role = "";      ///< A joint of `RigJoints` as C++ reaches it: "head", "spine[1]" or "legs[0].knee".
    const char* name = nullptr; ///< The joint's exact name, or null to use `index`.
    int index = no_joint;       ///< The joint's index. `no_joint` says that the rig does not have this joint.
};

/// The parts that the caller cannot do without. Other parts are found if they are there.
enum class RigNeeds : std::uint8_t {
    legs,     ///< A pelvis and at least two legs.
    arms,     ///< Both arms.
    head,     ///< A head.
    humanoid, ///< A pelvis, two legs, a spine, both arms and a head.
};

/// What the user knows about a rig. The defaults suit most.
struct RigOptions {
    RigNeeds needs = RigNeeds::legs;           ///< It is an error if one of these parts is not found.
    Span<const JointChoice> choices{};         ///< Joints to take as they are given.
    glm::vec3 up{0.0f};                        ///< The unit up direction in model space, or zero to find it.
    glm::vec3 forward{0.0f};                   ///< The unit forward direction in model space, or zero to find it.
    Handedness handedness = Handedness::right; ///< Tells left from right where the names do not.
};

/// What `find_rig` found.
struct FoundRig {
    Error error;           ///< Its field is the role of the joint that is missing or wrong.
    RigJoints joints;      ///< The joints. After an error it holds those that were found.
    JointChain candidates; ///< After an error, the joints that are most likely to fill that role.
    Text<512> message;     ///< The error and the names of the candidates, as one line for a log.
};

/// Finds the parts of a creature in its rest pose. This is set-up: it allocates, and is not for every tick.
WHIPCORD_INLINE FoundRig find_rig(const SkeletonView& skeleton, const RigOptions& options = {});

/// Returns the first joint of `rig` that is not in the skeleton, or that does not descend from the joint before it.
WHIPCORD_INLINE Error validate(const SkeletonView& skeleton, const RigJoints& rig);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/rig/rig_finder_inl.hpp"
#endif
