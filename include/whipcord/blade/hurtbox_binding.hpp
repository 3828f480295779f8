// Capsules between the joints of a skeleton, which make a character a target.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/rig_joints.hpp"
#include "../core/shape.hpp"
#include "../core/skeleton.hpp"
#include "../core/span.hpp"
#include "../core/unit.hpp"
#include "detail/binding/kept_joints.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The largest number of hurtboxes on one character.
inline constexpr std::size_t max_bone_hurtboxes = 64;

/// The tags that `bind_hurtboxes` gives to the hurtboxes that it works out from a rig.
namespace hurt_zones {
inline constexpr Tag trunk = 1; ///< The pelvis and the spine.
inline constexpr Tag head = 2;  ///< The head and the neck.
inline constexpr Tag arm = 3;   ///< An arm or a hand.
inline constexpr Tag leg = 4;   ///< A leg or a foot.
inline constexpr Tag tail = 5;  ///< The tail.
} // namespace hurt_zones

/// A capsule whose ends are carried by two joints, or both by one.
struct BoneHurtbox {
    int start_joint = no_joint;   ///< The joint that carries one end.
    int end_joint = no_joint;     ///< The joint that carries the other end.
    float radius = 0.0f;          ///< The radius, 0 or more, in the units of model space. It follows the model's scale.
    Tag tag = 0;                  ///< An event on this hurtbox has this as `collider.tag`.
    glm::vec3 start_offset{0.0f}; ///< Where the first end is in its joint's own scaled space.
    glm::vec3 end_offset{0.0f};   ///< Where the other end is in its joint's own scaled space.
    LayerMask layers = 0;         ///< Its own layers, as for a shield that blocks, or 0 for the character's.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"start_joint"}, self.start_joint);
        visit({"end_joint"}, self.end_joint);
        visit({"radius", units::metres, {0.0f, 1e6f}}, self.radius);
        visit({"tag"}, self.tag);
        visit({"start_offset", units::metres}, self.start_offset);
        visit({"end_offset", units::metres}, self.end_offset);
        visit({"layers"}, self.layers);
    }
};

/// The hurtboxes of one character.
using BoneHurtboxes = FixedVector<BoneHurtbox, max_bone_hurtboxes>;

namespace detail {

struct BoundCapsules {
    KeptJoints joints;
    BoneHurtboxes hurtboxes;
    std::array<std::array<std::uint16_t, 2>, max_bone_hurtboxes> ends{}; ///< The places in `joints` of each one's ends.
    std::array<std::uint16_t, max_bone_hurtboxes> homes{}; ///< The place of the lowest joint that carries both ends.
    float largest_radius = 0.0f;
    LayerMask own_layers = 0; ///< Of all the hurtboxes together.
};

} // namespace detail

/// Where a character's hurtboxes are in the world.
struct PosedHurtboxes {
    Error error;                                       ///< Why the character's pose was refused, if it was.
    FixedVector<Capsule, max_bone_hurtboxes> capsules; ///< One for each hurtbox, in the binding's order.
};

struct BoundHurtboxes;

/// Ties hurtboxes to a skeleton. `bind_hurtboxes` makes one, and a `Crowd` makes it a target. It keeps no view.
class HurtboxBinding {
public:
    /// Returns the hurtboxes. An event's `collider.part` is a place in this list. To change one, bind a changed copy.
    [[nodiscard]] const BoneHurtboxes& hurtboxes() const { return bound_.hurtboxes; }

    /// Returns every hurtbox in an animated local pose. `root` is the model's transform in the world.
    [[nodiscard]] WHIPCORD_INLINE PosedHurtboxes pose(Span<const JointTransform> pose,
                                                      const JointTransform& root = {}) const;

private:
    friend class Crowd;
    friend WHIPCORD_INLINE BoundHurtboxes bind_hurtboxes(const SkeletonView& skeleton,
                                                         Span<const BoneHurtbox> hurtboxes);

    detail::BoundCapsules bound_;
};

/// What `bind_hurtboxes` made.
struct BoundHurtboxes {
    Error error;            ///< Why there is no binding, if there is none.
    HurtboxBinding binding; ///< The binding.
};

/// Works out a hurtbox for each part of a rig, tagged from `hurt_zones`. Each is fitted to the vertices that its joint
/// moves. With an empty `skin`, they run from joint to joint with the proportions of a person. This allocates.
WHIPCORD_INLINE BoundHurtboxes bind_hurtboxes(const SkeletonView& skeleton, const RigJoints& rig,
                                              const SkinView& skin = {});

/// Binds the game's own hurtboxes. Their joints and the ancestors of those may number up to 127.
WHIPCORD_INLINE BoundHurtboxes bind_hurtboxes(const SkeletonView& skeleton, Span<const BoneHurtbox> hurtboxes);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/binding/hurtbox_binding_inl.hpp"
#endif
