// A character made ready for the game: stood upright, with the library's bindings on its skeleton.
#pragma once

#include "common/character.hpp"
#include "common/human_rig.hpp"

#include <whipcord/blade/weapon_binding.hpp>
#include <whipcord/core/shape.hpp>
#include <whipcord/ik/feet_binding.hpp>
#include <whipcord/ik/limb_binding.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tour {

using common::HumanPose;
using whipcord::JointTransform;

/// One local transform for each joint of a body.
using LocalPose = std::vector<JointTransform>;

/// The edge of the game's own sword, in the frame of `sword_in`.
inline const whipcord::Capsule sword_edge{{0.0f, 0.0f, -0.1f}, {0.0f, 0.0f, -0.95f}, 0.02f};

/// The sword in the right hand.
struct Sword {
    whipcord::WeaponBinding binding;
    whipcord::Capsule edge = sword_edge; ///< In the frame of `sword_in`.
    bool is_prop = false;                ///< It is one of the character's own meshes, and so needs no drawing.
};

/// It never changes or moves, so that its view of the skeleton stays valid.
struct Body {
    common::Character model; ///< It stands on the origin and faces -Z.
    whipcord::SkeletonView skeleton;
    whipcord::RigJoints rig;
    whipcord::BoundFeet feet;
    std::optional<common::HumanRig> human; ///< Absent for an animal, which has no sword and holds no rope.
    Sword sword;
    whipcord::LimbBinding rope_arm;
    std::vector<bool> is_upper; ///< For each joint, whether the spine carries it.
    std::string description;    ///< Its name, legs and height.
};

/// A humanoid that would not fit the player's capsule is scaled to 1.75 m. The error gives the cause without a path.
common::Loaded<std::shared_ptr<const Body>> make_body(common::Character model);

/// The heel, the ball and the tip of a sole.
std::array<glm::vec3, 3> sole_of(const Body& body, const LocalPose& pose, std::size_t leg,
                                 const JointTransform& root = {});

/// How far the skin's heel is from that of the sole, in a soft boot that partly follows the shin.
glm::vec3 heel_bend(const Body& body, const LocalPose& pose, std::size_t leg, const JointTransform& root);

/// The height of the lowest point of any sole.
float lowest_sole(const Body& body, const LocalPose& pose);

glm::vec3 pelvis_of(const Body& body, const LocalPose& pose, const JointTransform& root = {});

/// The sword points along -Z.
whipcord::Pose sword_in(const Body& body, const LocalPose& pose, const JointTransform& root = {});

/// The same for the common humanoid.
whipcord::Pose sword_in(const HumanPose& pose);

} // namespace tour
