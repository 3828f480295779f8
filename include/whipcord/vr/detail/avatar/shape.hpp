// An avatar as its binding keeps it: straightened into a T-pose that stands on the origin and faces -Z, with Y up.
// Lengths are in the model's units. Left is -X, which in a left-handed space is the player's right.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rig_joints.hpp"
#include "../../body_proportions.hpp"
#include "../../tracking.hpp"

#include <cstddef>

namespace whipcord::detail::vr {

struct AvatarJoint {
    int index = no_joint;
    Pose t_pose{};
};

struct AvatarSide {
    AvatarJoint collarbone;
    AvatarJoint shoulder;
    AvatarJoint elbow;
    AvatarJoint wrist;
    AvatarJoint hip;
    AvatarJoint knee;
    AvatarJoint ankle;
    AvatarJoint toe;
    VrProportions size; ///< What the limbs' solvers read.
};

/// The pelvis, the spine, the neck and the head.
inline constexpr std::size_t max_back_joints = 2 * max_chain_joints + 2;

struct AvatarShape {
    std::size_t joint_count = 0;
    FixedVector<AvatarJoint, max_back_joints> back;
    std::size_t chest = 0; ///< Its place in `back`.
    VrPair<AvatarSide> sides;
    glm::vec3 on_device{0.0f}; ///< The point of the head that follows the headset.
    bool has_eyes = false;     ///< Whether that point is the eyes, or else the head joint.
    float max_arm_stretch = 0.0f;
};

} // namespace whipcord::detail::vr
