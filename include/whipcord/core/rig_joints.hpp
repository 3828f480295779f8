// Which joints of a skeleton are its legs, arms, spine and head. `find_rig` in rig_finder.hpp fills these in.
#pragma once

#include "fixed_vector.hpp"
#include "skeleton.hpp"
#include "text.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The largest number of legs in a rig.
inline constexpr std::size_t max_rig_legs = 8;

/// The largest number of joints in a spine, a neck, a tail or any other chain.
inline constexpr std::size_t max_chain_joints = 16;

/// Joints in order from the body outwards. Each descends from the one before it.
using JointChain = FixedVector<int, max_chain_joints>;

/// The creature's own left or right.
enum class BodySide : std::uint8_t {
    left,  ///< Its left.
    right, ///< Its right.
};

/// Returns the enumerator's name.
inline const char* name_of(BodySide side) { return detail::enumerator_name(side, {"left", "right"}); }

/// The joints of one leg. Twist bones may lie between them, so a joint need not be the parent of the next.
struct LegJoints {
    int hip = no_joint;   ///< The top of the first bone. In a front leg it is the shoulder.
    int knee = no_joint;  ///< The top of the second bone. It descends from the hip.
    int ankle = no_joint; ///< The foot. In some rigs it does not descend from the knee: ask `descends_from`.
    int toe = no_joint;   ///< The ball of the foot, which descends from the ankle, or `no_joint`.
    int hock = no_joint;  ///< In a leg of three bones, the joint between the knee and the ankle, or else `no_joint`.
    BodySide side = BodySide::left; ///< The side that the leg is on.
};

/// The joints of one arm. All are `no_joint` if there is no arm.
struct ArmJoints {
    int collarbone = no_joint; ///< The joint between the chest and the shoulder, or `no_joint`.
    int shoulder = no_joint;   ///< The top of the upper arm.
    int elbow = no_joint;      ///< The top of the forearm.
    int wrist = no_joint;      ///< The hand.
};

/// The parts of a creature. A part that it does not have is `no_joint` or empty.
struct RigJoints {
    int pelvis = no_joint; ///< The joint that carries every hip and the spine. Moving it moves the body.
    JointChain spine;      ///< From above the pelvis to the chest, which carries the arms or front legs.
    JointChain neck;       ///< The joints between the chest and the head.
    int head = no_joint;   ///< The head.
    JointChain tail;       ///< The tail, from its base.
    ArmJoints left_arm;    ///< The left arm. A creature on four legs has none.
    ArmJoints right_arm;   ///< The right arm.
    FixedVector<LegJoints, max_rig_legs> legs; ///< In pairs from front to back, with the left of each pair first.
    glm::vec3 up{0.0f, 1.0f, 0.0f};            ///< The unit up direction of the rest pose, in model space.
    glm::vec3 forward{0.0f, 0.0f, 1.0f};       ///< The unit direction that the rest pose faces, in model space.
    glm::vec3 left{1.0f, 0.0f, 0.0f};          ///< The unit direction from its right side to its left, in model space.
};

} // namespace whipcord
