// Places bound hurtboxes, and bounds where they can be without placing them.
#pragma once

#include "../../hurtbox_binding.hpp"
#include "keys.hpp"

#include <cmath>
#include <cstddef>

namespace whipcord::detail {

inline Capsule capsule_in(const BoundCapsules& bound, std::size_t index, const JointMatrices& matrices, float scale) {
    const BoneHurtbox& hurtbox = bound.hurtboxes[index];
    return {matrices[bound.ends[index][0]].point(hurtbox.start_offset),
            matrices[bound.ends[index][1]].point(hurtbox.end_offset), hurtbox.radius * scale};
}

/// Calls `visit(index, capsule)` for each hurtbox, in the world.
template <class Visitor> void for_each_capsule(const BoundCapsules& bound, const JointTransform* key, Visitor visit) {
    JointMatrices matrices;
    pose_joints(bound.joints, key, bound.joints.list.size(), key[0].position, matrices);
    for (std::size_t i = 0; i < bound.hurtboxes.size(); ++i) {
        const Capsule capsule = capsule_in(bound, i, matrices, largest_scale(key[0]));
        visit(i, Capsule{key[0].position + capsule.start, key[0].position + capsule.end, capsule.radius});
    }
}

/// Bounds on what a joint does in the world while one key blends into another.
struct JointTravel {
    float scale = 1.0f; ///< The most that it stretches any direction.
    float turn = 0.0f;  ///< How far a point moves relative to its origin, for each unit from that origin in its space.
    float path = 0.0f;  ///< The length of its origin's path.

    [[nodiscard]] JointTravel child(const JointTransform& from, const JointTransform& to) const {
        // The angle is 4 asin(c / 2) for a chord c between the quaternions. That is at most 2.23 c, at half a turn.
        const float side = dot(from.rotation, to.rotation) < 0.0f ? -1.0f : 1.0f;
        const float angle =
            2.23f * std::sqrt(square(from.rotation.w - side * to.rotation.w) +
                              length_squared(vector_part(from.rotation) - vector_part(to.rotation) * side));
        const auto sum_of = [](const glm::vec3& v) { return std::fabs(v.x) + std::fabs(v.y) + std::fabs(v.z); };
        const float own_scale = maximum(largest_scale(from), largest_scale(to));
        const float lever = std::sqrt(maximum(length_squared(from.position), length_squared(to.position)));
        return {minimum(scale * own_scale, max_magnitude),
                minimum((turn + scale * angle) * own_scale + scale * sum_of(to.scale - from.scale), max_magnitude),
                minimum(path + turn * lever + scale * sum_of(to.position - from.position), max_magnitude)};
    }

    [[nodiscard]] float path_of(float extent) const { return path + turn * extent; }
};

using JointReaches = LazyVector<float, max_kept_joints>;

/// For the trunk's last joint and each after it: how far, in its own space, it and its descendants can carry a point.
inline void find_reaches(const KeptJoints& joints, const JointTransform* from, const JointTransform* to,
                         float* reaches) {
    for (std::size_t i = 0; i < joints.list.size(); ++i) {
        reaches[i] = joints.list[i].extent;
    }
    for (std::size_t i = joints.list.size(); i-- > joints.trunk;) {
        const float lever = std::sqrt(maximum(length_squared(from[i].position), length_squared(to[i].position)));
        const float reach = lever + maximum(largest_scale(from[i]), largest_scale(to[i])) * reaches[i];
        float& above = reaches[joints.list[i].parent];
        above = maximum(above, minimum(reach, max_magnitude));
    }
}

/// The box around a sphere that holds every hurtbox throughout a blend. It poses only the trunk, and takes each limb as
/// stretched out. It leaves what `find_reaches` found in `reaches`.
WHIPCORD_FLATTEN inline Bounds blend_bounds(const BoundCapsules& bound, const JointTransform* from,
                                            const JointTransform* to, float* reaches) {
    const KeptJoints& joints = bound.joints;
    find_reaches(joints, from, to, reaches);
    JointTravel travel;
    for (std::size_t i = 0; i < joints.trunk; ++i) {
        travel = travel.child(from[i], to[i]);
    }
    glm::vec3 centre(0.0f);
    for (std::size_t i = joints.trunk; i-- > 0;) {
        centre = to[i].position + rotate(to[i].rotation, centre * to[i].scale);
    }
    const float thickness = bound.largest_radius * maximum(largest_scale(from[0]), largest_scale(to[0]));
    return expanded({centre, centre}, travel.path + travel.scale * reaches[joints.trunk - 1] + thickness);
}

} // namespace whipcord::detail
