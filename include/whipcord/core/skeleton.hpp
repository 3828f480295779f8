// A view of the host's skeleton, and the few operations that a binding needs on one of its poses.
//
// A pose is one local transform for each joint. Model space is the space around the joints that have no parent. Each
// function here reads only the joint that it is given and that joint's ancestors, and allocates nothing.
#pragma once

#include "compiled.hpp"
#include "error.hpp"
#include "pose.hpp"
#include "span.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// The index that stands for no joint, such as the parent of a root.
inline constexpr int no_joint = -1;

/// The largest number of joints in a skeleton.
inline constexpr std::size_t max_skeleton_joints = 4096;

/// The transform of a joint in its parent's space. It scales, then rotates, then translates, as glTF does.
struct JointTransform {
    glm::vec3 position{0.0f};                 ///< The translation, in the parent's units.
    glm::quat rotation = identity_rotation(); ///< A unit quaternion.
    glm::vec3 scale{1.0f};                    ///< Each part is from 1e-6 to 1e6 in size. A negative part mirrors.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"rotation"}, self.rotation);
        visit({"scale"}, self.scale);
    }
};

/// A view of arrays that the host owns. Nothing in the library keeps it after a call.
struct SkeletonView {
    Span<const int> parents;         ///< The parent of each joint, or `no_joint`. Joints may come in any order.
    Span<const JointTransform> rest; ///< The rest pose. Only set-up reads it.
    Span<const char* const> names{}; ///< The name of each joint, or empty. Only set-up reads them.
};

/// A view of skinned vertices, from which set-up measures soles and the thickness of limbs. It may be empty.
struct SkinView {
    StridedSpan<const float> positions; ///< Where each vertex is in model space when the skeleton is in its rest pose.
    Span<const int> joints;             ///< `influences` joints for each vertex. One of weight 0 is not read.
    Span<const float> weights;          ///< The weight of each entry of `joints`, from 0 to 1.
    std::size_t influences = 4;         ///< The number of joints for each vertex, from 1 to 16.
};

/// Where a joint is in model or world space. It is exact under any scale, as a product of matrices is.
struct JointFrame {
    glm::vec3 position{0.0f};                 ///< The joint's origin.
    glm::quat rotation = identity_rotation(); ///< Its rotation with scale and mirroring taken out.
    glm::vec3 mirror{1.0f};                   ///< -1 for each axis that points against that of `rotation`, or else 1.
    /// Its x, y and z axes with their scale: the columns of its matrix.
    std::array<glm::vec3, 3> axes{glm::vec3(1.0f, 0.0f, 0.0f), glm::vec3(0.0f, 1.0f, 0.0f),
                                  glm::vec3(0.0f, 0.0f, 1.0f)};

    /// Returns the position and rotation alone. An offset from this pose keeps the units of the space around it.
    [[nodiscard]] Pose pose() const { return {position, rotation}; }
};

/// Takes a point from a joint's own scaled space to the space around it.
WHIPCORD_INLINE glm::vec3 frame_to_world(const JointFrame& frame, const glm::vec3& point);

/// Takes a point from the space around a joint to the joint's own scaled space.
WHIPCORD_INLINE glm::vec3 frame_to_local(const JointFrame& frame, const glm::vec3& point);

/// Returns the first fault in a whole skeleton: its sizes, its parents, a cycle, or its rest pose.
WHIPCORD_INLINE Error validate(const SkeletonView& skeleton);

/// Returns the first fault in the skinned vertices of a skeleton.
WHIPCORD_INLINE Error validate(const SkeletonView& skeleton, const SkinView& skin);

/// Returns the first fault in `joint`, its ancestors or `root`. The functions below need a joint that passes this.
WHIPCORD_INLINE Error validate_joint(const SkeletonView& skeleton, Span<const JointTransform> pose, int joint,
                                     const JointTransform& root = {});

/// Returns the first joint with exactly this name, or `no_joint`.
WHIPCORD_INLINE int find_joint(const SkeletonView& skeleton, const char* name);

/// Tells whether `joint` is `ancestor` or hangs from it. It is false if either names no joint.
WHIPCORD_INLINE bool descends_from(const SkeletonView& skeleton, int joint, int ancestor);

/// Returns the lowest joint from which both descend, or `no_joint`.
WHIPCORD_INLINE int common_ancestor(const SkeletonView& skeleton, int first, int second);

/// Returns a joint's frame in model space, or in world space if `root` is the model's transform in the world.
/// For `no_joint` it returns the frame of `root`.
WHIPCORD_INLINE JointFrame joint_frame(const SkeletonView& skeleton, Span<const JointTransform> pose, int joint,
                                       const JointTransform& root = {});

/// Changes a joint's local position so that `joint_frame` gives `position`. Its descendants move with it.
WHIPCORD_INLINE void set_joint_position(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                        const glm::vec3& position, const JointTransform& root = {});

/// Changes a joint's local rotation so that `joint_frame` gives `rotation`. Its descendants turn with it.
WHIPCORD_INLINE void set_joint_rotation(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                        const glm::quat& rotation, const JointTransform& root = {});

/// Turns a joint about its origin by `turn`, which is given in model space, or in world space with a `root`.
WHIPCORD_INLINE void turn_joint(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                const glm::quat& turn, const JointTransform& root = {});

/// Turns a joint the shortest way until a point that it carries, now at `from`, lies on its line of sight to `to`.
/// Unlike `turn_joint`, this is exact under an ancestor with non-uniform scale.
WHIPCORD_INLINE void swing_joint(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                 const glm::vec3& from, const glm::vec3& to, const JointTransform& root = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/skeleton/skeleton_inl.hpp"
#endif
