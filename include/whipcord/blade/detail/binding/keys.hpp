// A key is one local transform for each of a binding's joints. Here keys are read, checked, blended and made into
// frames.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/skeleton.hpp"
#include "../../../core/span.hpp"
#include "../../../core/validate.hpp"
#include "../../input.hpp"
#include "kept_joints.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

using JointKey = LazyVector<JointTransform, max_kept_joints>;

/// Adds a joint and its ancestors, and returns its place. It returns nothing if the list is full.
inline std::optional<std::uint16_t> bind_joint(KeptJoints& joints, const SkeletonView& skeleton, int joint,
                                               std::size_t depth = 0) {
    joints.skeleton_size = skeleton.parents.size();
    if (joints.list.empty()) {
        joints.list.push_back({});
    }
    if (joint == no_joint) {
        return std::uint16_t{0};
    }
    for (std::size_t i = 1; i < joints.list.size(); ++i) {
        if (joints.list[i].source == joint) {
            return static_cast<std::uint16_t>(i);
        }
    }
    const int above = skeleton.parents[static_cast<std::size_t>(joint)];
    const auto parent = depth < max_kept_joints ? bind_joint(joints, skeleton, above, depth + 1) : std::nullopt;
    if (!parent || !joints.list.push_back({static_cast<std::uint16_t>(joint), *parent})) {
        return std::nullopt;
    }
    return static_cast<std::uint16_t>(joints.list.size() - 1);
}

inline float largest_scale(const JointTransform& joint) {
    return maximum(std::fabs(joint.scale.x), maximum(std::fabs(joint.scale.y), std::fabs(joint.scale.z)));
}

/// Copies the binding's joints out of the host's pose.
inline void read_key(const KeptJoints& joints, const JointTransform* pose, const JointTransform& root, JointKey& key) {
    key.raw_size() = static_cast<std::uint32_t>(joints.list.size());
    key[0] = root;
    for (std::size_t i = 1; i < key.size(); ++i) {
        key[i] = pose[joints.list[i].source];
    }
}

WHIPCORD_COLD inline Error joint_fault(const KeptJoints& joints, const JointKey& key, std::size_t place,
                                       const char* list) {
    FieldPath name(place == 0 ? "root" : list);
    if (place > 0) {
        name.append("[").append_number(joints.list[place].source).append("]");
    }
    const Error error = validate_fields(Space{}, BladeNamed<JointTransform>{name.c_str(), key[place]});
    return error ? error
                 : Error(ErrorCode::out_of_range, name.c_str(),
                         "is too large or too far away once its ancestors are applied");
}

/// Returns the first joint that is broken, or that could put a point beyond the range of usable numbers.
/// A joint may have a scale of zero, which is how games hide a severed limb.
WHIPCORD_FLATTEN inline Error validate_key(const KeptJoints& joints, const JointKey& key, const char* list) {
    constexpr float greatest_scale = 1e6f; // As for any skeleton.
    LazyVector<float, max_kept_joints> scales;
    LazyVector<float, max_kept_joints> reaches;
    scales[0] = 1.0f;
    reaches[0] = 0.0f;
    for (std::size_t i = 0; i < key.size(); ++i) {
        const JointTransform& local = key[i];
        const KeptJoint& joint = joints.list[i];
        if (!is_usable(local.position) || !is_unit(local.rotation) || !is_usable(local.scale)) {
            return joint_fault(joints, key, i, list);
        }
        const glm::vec3& offset = local.position;
        reaches[i] = reaches[joint.parent] +
                     scales[joint.parent] * (std::fabs(offset.x) + std::fabs(offset.y) + std::fabs(offset.z));
        scales[i] = scales[joint.parent] * largest_scale(local);
        if (scales[i] > greatest_scale || reaches[i] + scales[i] * joint.extent > max_magnitude) {
            return joint_fault(joints, key, i, list);
        }
    }
    return {};
}

/// Reads and checks a pose that the host gave.
inline Error take_key(const KeptJoints& joints, Span<const JointTransform> pose, const JointTransform& root,
                      JointKey& key) {
    if (joints.list.empty()) {
        return {ErrorCode::not_found, "binding", "has not been bound to a skeleton"};
    }
    if (pose.size() != joints.skeleton_size || pose.data() == nullptr) {
        return {ErrorCode::wrong_size, "pose", "must hold one transform for each joint"};
    }
    read_key(joints, pose.data(), root, key);
    return validate_key(joints, key, "pose");
}

/// The rotation turns steadily, the short way round.
inline JointTransform blend_joint(const JointTransform& from, const JointTransform& to, float fraction) {
    constexpr float nearly_equal = 0.99f; // A turn of 16 degrees, in which a straight blend is within 0.005 degrees.
    const float cosine = dot(from.rotation, to.rotation);
    const float own = 1.0f - fraction;
    const float other = cosine < 0.0f ? -fraction : fraction;
    const glm::quat rotation = std::fabs(cosine) < nearly_equal
                                   ? mix(from.rotation, to.rotation, fraction)
                                   : glm::quat(from.rotation.w * own + to.rotation.w * other,
                                               vector_part(from.rotation) * own + vector_part(to.rotation) * other);
    return {mix(from.position, to.position, fraction), rotation, mix(from.scale, to.scale, fraction)};
}

/// A joint's matrix, which is exact under any scale or mirroring.
struct JointMatrix {
    glm::vec3 x{1.0f, 0.0f, 0.0f};
    glm::vec3 y{0.0f, 1.0f, 0.0f};
    glm::vec3 z{0.0f, 0.0f, 1.0f};
    glm::vec3 origin{0.0f};

    /// The rotation may be a little longer or shorter than 1.
    static JointMatrix of(const JointTransform& local) {
        const glm::quat& q = local.rotation;
        const glm::vec3 s = vector_part(q) * (2.0f / dot(q, q));
        return {glm::vec3(1.0f - s.y * q.y - s.z * q.z, s.x * q.y + s.z * q.w, s.x * q.z - s.y * q.w) * local.scale.x,
                glm::vec3(s.x * q.y - s.z * q.w, 1.0f - s.x * q.x - s.z * q.z, s.y * q.z + s.x * q.w) * local.scale.y,
                glm::vec3(s.x * q.z + s.y * q.w, s.y * q.z - s.x * q.w, 1.0f - s.x * q.x - s.y * q.y) * local.scale.z,
                local.position};
    }

    [[nodiscard]] glm::vec3 direction(const glm::vec3& v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] glm::vec3 point(const glm::vec3& v) const { return origin + direction(v); }

    [[nodiscard]] JointMatrix child(const JointTransform& local) const {
        const JointMatrix own = of(local);
        return {direction(own.x), direction(own.y), direction(own.z), point(own.origin)};
    }
};

using JointMatrices = LazyVector<JointMatrix, max_kept_joints>;

/// Works out the matrices of the first `count` joints, relative to `origin`.
WHIPCORD_FLATTEN inline void pose_joints(const KeptJoints& joints, const JointTransform* key, std::size_t count,
                                         const glm::vec3& origin, JointMatrices& matrices) {
    matrices.raw_size() = static_cast<std::uint32_t>(count);
    matrices[0] = JointMatrix::of(key[0]);
    matrices[0].origin -= origin;
    for (std::size_t i = 1; i < count; ++i) {
        matrices[i] = matrices[joints.list[i].parent].child(key[i]);
    }
}

} // namespace whipcord::detail
