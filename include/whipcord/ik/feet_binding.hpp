// Binds `Feet` to the host's skeleton: an animated local pose goes in, and is changed in place.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "feet.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// The largest number of joints that a `FeetBinding` reads: those of the legs, the belly, the spine, the arms and the
/// head, with their ancestors.
inline constexpr std::size_t max_feet_joints = 128;

/// One of the outermost vertices of a foot, which its ankle, its toes and its shin move between them.
struct BoundShoePoint {
    glm::vec3 on_ankle{0.0f}; ///< Its place in the ankle's scaled space.
    glm::vec3 on_toes{0.0f};  ///< Its place in the scaled space of `BoundLeg::toes_joint`.
    glm::vec3 on_shin{0.0f};  ///< Its place in the scaled space of the hock, or else of the knee.
    float toes_weight = 0.0f; ///< The fraction of it that follows the toes, 0 to 1.
    float shin_weight = 0.0f; ///< The fraction of it that follows the shin, 0 to 1.
};

/// One leg of a `FeetBinding`. Points are in a joint's own scaled space, and lengths are in model space.
struct BoundLeg {
    LegJoints joints{};        ///< Its joints.
    int sole_joint = no_joint; ///< The joint that carries the sole: the ankle, or in a hoof the joint below it.
    glm::vec3 heel{0.0f};      ///< The back of the sole, in the space of `sole_joint`.
    glm::vec3 toe{0.0f};       ///< The point of the sole about which the foot rolls, in the same space.
    glm::vec3 tip{0.0f};       ///< The front of the sole, in the toe joint's space. It is unused without that joint.
    float width = 0.0f;        ///< The sole's width.
    float shin_radius = 0.0f;  ///< Half the thickness of the shin.
    glm::vec3 bend_hint{0.0f}; ///< Where the knee faces, in the hip's space. It is zero if the rest pose cannot tell.
    FixedVector<BoundShoePoint, max_shoe_points> shoe{}; ///< The shape of the foot. It is empty without a skin.
    int toes_joint = no_joint; ///< The joint that carries the front of the shoe: the toe, the hoof or else the ankle.
};

/// A sphere of the body that is kept out of the ground.
struct BoundBelly {
    int joint = no_joint;   ///< The joint that carries it.
    glm::vec3 centre{0.0f}; ///< Its centre, in that joint's scaled space.
    float radius = 0.0f;    ///< Its radius, in model space.
};

/// An arm that is long enough to reach the ground. Its elbow bends to keep its hand out.
struct BoundArm {
    int shoulder = no_joint;   ///< The top of the upper arm.
    BoundBelly hand{};         ///< A sphere round the hand. Its joint is the elbow.
    glm::vec3 bend_hint{0.0f}; ///< Where the point of the elbow faces, in the shoulder's space.
};

/// A joint that a `FeetBinding` reads.
struct BoundJoint {
    int joint = no_joint;  ///< Its index in the skeleton.
    int parent = no_joint; ///< Its parent's index in the skeleton, or `no_joint`.
};

/// What `bind_feet` learns of a skeleton. It is a plain value, which any number of characters can share.
struct FeetBinding {
    std::size_t joint_count = 0; ///< The number of joints in the skeleton.
    int pelvis = no_joint;       ///< The joint that moves the whole body.
    JointChain spine;            ///< The joints that turn back when two legs turn to the travel.
    FixedVector<BoundLeg, max_legs>
        legs; ///< The legs, in the rig's order. To correct a sole here, clear its `shoe` too.
    FixedVector<BoundBelly, max_belly_spheres> belly; ///< The low parts of the body.
    FixedVector<BoundJoint, max_feet_joints> joints;  ///< All of those joints and their ancestors, parents first.
    FixedVector<BoundArm, max_hands> arms{}; ///< The arms that could reach a slope. Clear this to leave them alone.
    int head = no_joint;                     ///< The joint that stays upright when a body on two legs leans.
};

/// How the model stands in the world.
struct FeetBindingOptions {
    Space space{};      ///< The world's axes and unit.
    float scale = 1.0f; ///< World units for each unit of model space, as in `FeetCharacter::root`. 1e-6 to 1e6.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"scale", units::none, {1e-6f, 1e6f}}, self.scale);
    }
};

/// The result of `bind_feet`.
struct BoundFeet {
    Error error;           ///< Why the skeleton was refused. The rest then holds its defaults.
    FeetBinding binding;   ///< Pass this to `step_feet`.
    FeetSettings settings; ///< Settings that suit the creature's size. Pass these to `Feet::configure`.
};

/// Measures a creature's legs and soles in its rest pose, in which the feet should lie flat. With skinned vertices
/// the soles are exact; without them they are estimated from the joints. This is set-up, and it allocates.
WHIPCORD_INLINE BoundFeet bind_feet(const SkeletonView& skeleton, const RigJoints& rig, const SkinView& skin = {},
                                    const FeetBindingOptions& options = {});

/// Where a character is in one tick, and what the game knows of its motion.
struct FeetCharacter {
    /// The model's transform in the world. Its position is on the animation's floor, at the bottom of the capsule,
    /// so take any root motion out of the pose and put it here.
    JointTransform root{};
    Filter filter{};                              ///< What the probes see. Set `ignored_owner` to the character.
    bool on_ground = true;                        ///< See `FeetInput::on_ground`.
    float weight = 1.0f;                          ///< See `FeetInput::weight`.
    glm::vec3 animation_velocity{0.0f};           ///< See `FeetInput::animation_velocity`. It is in world space.
    std::array<FootContact, max_legs> contacts{}; ///< The game's contact curves, if it has any.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"root"}, self.root);
        visit({"filter"}, self.filter);
        visit({"on_ground"}, self.on_ground);
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
        visit({"animation_velocity", units::metres_per_second, {-1000.0f, 1000.0f}}, self.animation_velocity);
        visit({"contacts"}, self.contacts);
    }
};

/// Steps `feet` with the animated local `pose`, and changes the pelvis and the legs of that pose in place.
/// If the output has an error, neither the pose nor `feet` has changed.
[[nodiscard]] WHIPCORD_INLINE FeetOutput step_feet(Feet& feet, const CollisionQuery& world, const FeetBinding& binding,
                                                   const FeetCharacter& character, Span<JointTransform> pose, float dt);

/// The result of `feet_input`.
struct BoundFeetInput {
    Error error;     ///< Why the binding or the pose was refused.
    FeetInput input; ///< The legs in world space. It has none after an error.
};

/// Returns the input that `step_feet` would give to `Feet::step` for this animated pose, such as for `draw`.
WHIPCORD_INLINE BoundFeetInput feet_input(const FeetBinding& binding, const FeetCharacter& character,
                                          Span<const JointTransform> pose);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/feet/bind_inl.hpp"
#include "detail/feet/bound_step_inl.hpp"
#endif
