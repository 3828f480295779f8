// Defines the functions of core/skeleton.hpp.
#pragma once

#include "../../skeleton.hpp"

#include <cmath>
#include <cstring>

namespace whipcord {
namespace detail {

/// The range of a scale's size, for one joint and for the product along its ancestors. It keeps a determinant, which is
/// the cube of a scale, within a float.
inline constexpr Range joint_scale_range{1e-6f, 1e6f};

inline bool names_a_joint(const SkeletonView& skeleton, int joint) {
    return joint >= 0 && static_cast<std::size_t>(joint) < skeleton.parents.size();
}

inline int parent_of(const SkeletonView& skeleton, int joint) {
    return skeleton.parents[static_cast<std::size_t>(joint)];
}

/// Builds a name such as "pose[3].scale". A negative index is left out.
inline FieldPath item_path(const char* list, int index, const char* member = "") {
    FieldPath path(list);
    if (index >= 0) {
        path.append("[").append_number(index).append("]");
    }
    return path.append(member);
}

inline float smallest_size(const glm::vec3& v) {
    return minimum(std::fabs(v.x), minimum(std::fabs(v.y), std::fabs(v.z)));
}

inline Error validate_transform(const JointTransform& transform, const char* list, int index) {
    const auto fault = [&](const auto& value, const char* member, ErrorCode code, const char* reason) {
        const FieldPath path = item_path(list, index, member);
        return is_finite(value) ? Error(code, path.c_str(), reason)
                                : Error(ErrorCode::not_finite, path.c_str(), "is NaN or infinite");
    };
    if (!is_usable(transform.position)) {
        return fault(transform.position, ".position", ErrorCode::out_of_range, "must be from -1e+09 to 1e+09");
    }
    if (!is_unit(transform.rotation)) {
        return fault(transform.rotation, ".rotation", ErrorCode::not_unit, "must have length 1");
    }
    if (!is_usable(transform.scale) || smallest_size(transform.scale) < joint_scale_range.low ||
        largest_size(transform.scale) > joint_scale_range.high) {
        return fault(transform.scale, ".scale", ErrorCode::out_of_range, "must be from 1e-06 to 1e+06 in size");
    }
    return {};
}

/// Checks a joint that exists, and its ancestors. `list` is the pose's name in an error.
inline Error validate_ancestors(const SkeletonView& skeleton, Span<const JointTransform> pose, const char* list,
                                int joint, const JointTransform& root) {
    Range scale{1.0f, 1.0f};
    float reach = 0.0f; // A bound on the joint's distance from the origin of the space reached so far.
    const auto stays_in_range = [&](const JointTransform& transform) {
        scale = {scale.low * smallest_size(transform.scale), scale.high * largest_size(transform.scale)};
        reach = reach * largest_size(transform.scale) + largest_size(transform.position);
        return scale.low >= joint_scale_range.low && scale.high <= joint_scale_range.high && reach <= max_magnitude;
    };
    const auto too_far = [&] {
        return Error(ErrorCode::out_of_range, item_path(list, joint).c_str(),
                     "is too small, too large or too far away once its ancestors are applied");
    };
    std::size_t depth = 0;
    for (int at = joint; at != no_joint; at = parent_of(skeleton, at)) {
        const int parent = parent_of(skeleton, at);
        if (parent != no_joint && !names_a_joint(skeleton, parent)) {
            return {ErrorCode::not_found, item_path("parents", at).c_str(), "must be a joint's index or no_joint"};
        }
        if (++depth > skeleton.parents.size()) {
            return {ErrorCode::contradiction, item_path("parents", at).c_str(), "makes a joint its own ancestor"};
        }
    }
    for (int at = joint; at != no_joint; at = parent_of(skeleton, at)) {
        const JointTransform& local = pose[static_cast<std::size_t>(at)];
        if (const Error error = validate_transform(local, list, at)) {
            return error;
        }
        if (!stays_in_range(local)) {
            return too_far();
        }
    }
    return stays_in_range(root) ? Error() : too_far();
}

/// The rotation `q` as it is seen in a mirror: M q M, where M is the diagonal matrix of `mirror`.
inline glm::quat mirrored(const glm::quat& q, const glm::vec3& mirror) {
    return {q.w, vector_part(q) * mirror * (mirror.x * mirror.y * mirror.z)};
}

/// Takes a frame from a joint's space to the space of that joint's parent.
inline void lift_frame(JointFrame& frame, const JointTransform& local) {
    const auto sign = [](float value) { return value < 0.0f ? -1.0f : 1.0f; };
    const glm::vec3 mirror(sign(local.scale.x), sign(local.scale.y), sign(local.scale.z));
    const glm::quat rotation = normalise(local.rotation);
    frame.position = local.position + rotate(rotation, frame.position * local.scale);
    frame.rotation = compose(rotation, mirrored(frame.rotation, mirror));
    frame.mirror *= mirror;
    for (glm::vec3& axis : frame.axes) {
        axis = rotate(rotation, axis * local.scale);
    }
}

} // namespace detail

WHIPCORD_INLINE glm::vec3 frame_to_world(const JointFrame& frame, const glm::vec3& point) {
    return frame.position + (frame.axes[0] * point.x + frame.axes[1] * point.y + frame.axes[2] * point.z);
}

WHIPCORD_INLINE glm::vec3 frame_to_local(const JointFrame& frame, const glm::vec3& point) {
    // Cramer's rule.
    const auto& [x, y, z] = frame.axes;
    const glm::vec3 offset = point - frame.position;
    const float determinant = dot(x, cross(y, z));
    const glm::vec3 volumes(dot(offset, cross(y, z)), dot(offset, cross(z, x)), dot(offset, cross(x, y)));
    return determinant != 0.0f ? volumes / determinant : glm::vec3(0.0f);
}

WHIPCORD_INLINE Error validate(const SkeletonView& skeleton) {
    const std::size_t count = skeleton.parents.size();
    if (count == 0 || count > max_skeleton_joints || skeleton.parents.data() == nullptr) {
        return {ErrorCode::wrong_size, "parents", "must hold from 1 to 4096 joints"};
    }
    if (skeleton.rest.size() != count || skeleton.rest.data() == nullptr) {
        return {ErrorCode::wrong_size, "rest", "must hold one transform for each joint"};
    }
    if (!skeleton.names.empty() && (skeleton.names.size() != count || skeleton.names.data() == nullptr)) {
        return {ErrorCode::wrong_size, "names", "must be empty or hold one name for each joint"};
    }
    for (int joint = 0; joint < static_cast<int>(count); ++joint) {
        if (!skeleton.names.empty() && skeleton.names[static_cast<std::size_t>(joint)] == nullptr) {
            return {ErrorCode::not_found, detail::item_path("names", joint).c_str(), "is a null pointer"};
        }
        if (const Error error = detail::validate_ancestors(skeleton, skeleton.rest, "rest", joint, {})) {
            return error;
        }
    }
    return {};
}

WHIPCORD_INLINE Error validate(const SkeletonView& skeleton, const SkinView& skin) {
    constexpr std::size_t max_influences = 16;
    constexpr float max_weight = 1.01f; // Weights that were stored as bytes may round to a little over 1.
    if (!skin.positions.holds(3)) {
        return {ErrorCode::wrong_size, "skin.positions", "must have room for three floats in each vertex"};
    }
    if (skin.influences == 0 || skin.influences > max_influences) {
        return {"skin.influences", {1.0f, static_cast<float>(max_influences)}};
    }
    const std::size_t entries = skin.positions.size() * skin.influences;
    if (skin.joints.size() != entries || skin.weights.size() != entries) {
        return {ErrorCode::wrong_size, skin.joints.size() != entries ? "skin.joints" : "skin.weights",
                "must hold `influences` entries for each vertex"};
    }
    for (std::size_t entry = 0; entry < entries; ++entry) {
        const std::size_t vertex = entry / skin.influences;
        const auto path = [](const char* list, std::size_t at) {
            return detail::item_path(list, static_cast<int>(at));
        };
        if (!is_usable(skin.positions.read(vertex))) {
            return {ErrorCode::not_finite, path("skin.positions", vertex).c_str(), "is NaN, infinite or too large"};
        }
        if (!is_finite(skin.weights[entry]) || skin.weights[entry] < 0.0f || skin.weights[entry] > max_weight) {
            return {path("skin.weights", entry).c_str(), {0.0f, 1.0f}};
        }
        if (skin.weights[entry] > 0.0f && !detail::names_a_joint(skeleton, skin.joints[entry])) {
            return {ErrorCode::not_found, path("skin.joints", entry).c_str(), "must be a joint's index"};
        }
    }
    return {};
}

WHIPCORD_INLINE Error validate_joint(const SkeletonView& skeleton, Span<const JointTransform> pose, int joint,
                                     const JointTransform& root) {
    if (pose.size() != skeleton.parents.size()) {
        return {ErrorCode::wrong_size, "pose", "must hold one transform for each joint"};
    }
    if (!detail::names_a_joint(skeleton, joint)) {
        return {ErrorCode::not_found, "joint", "must be the index of a joint in this skeleton"};
    }
    const Error error = detail::validate_transform(root, "root", -1);
    return error ? error : detail::validate_ancestors(skeleton, pose, "pose", joint, root);
}

WHIPCORD_INLINE int find_joint(const SkeletonView& skeleton, const char* name) {
    for (std::size_t joint = 0; name != nullptr && joint < skeleton.names.size(); ++joint) {
        if (skeleton.names[joint] != nullptr && std::strcmp(skeleton.names[joint], name) == 0) {
            return static_cast<int>(joint);
        }
    }
    return no_joint;
}

WHIPCORD_INLINE bool descends_from(const SkeletonView& skeleton, int joint, int ancestor) {
    for (std::size_t depth = 0; depth < skeleton.parents.size() && detail::names_a_joint(skeleton, joint); ++depth) {
        if (joint == ancestor) {
            return true;
        }
        joint = detail::parent_of(skeleton, joint);
    }
    return false;
}

WHIPCORD_INLINE int common_ancestor(const SkeletonView& skeleton, int first, int second) {
    for (std::size_t depth = 0; depth < skeleton.parents.size() && detail::names_a_joint(skeleton, first); ++depth) {
        if (descends_from(skeleton, second, first)) {
            return first;
        }
        first = detail::parent_of(skeleton, first);
    }
    return no_joint;
}

WHIPCORD_INLINE JointFrame joint_frame(const SkeletonView& skeleton, Span<const JointTransform> pose, int joint,
                                       const JointTransform& root) {
    // Going upwards needs no stack, and adds the large offsets last.
    JointFrame frame;
    for (; joint != no_joint; joint = detail::parent_of(skeleton, joint)) {
        detail::lift_frame(frame, pose[static_cast<std::size_t>(joint)]);
    }
    detail::lift_frame(frame, root);
    frame.rotation = normalise(frame.rotation);
    return frame;
}

WHIPCORD_INLINE void set_joint_position(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                        const glm::vec3& position, const JointTransform& root) {
    const JointFrame parent = joint_frame(skeleton, pose, detail::parent_of(skeleton, joint), root);
    pose[static_cast<std::size_t>(joint)].position = frame_to_local(parent, position);
}

WHIPCORD_INLINE void set_joint_rotation(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                        const glm::quat& rotation, const JointTransform& root) {
    const JointFrame parent = joint_frame(skeleton, pose, detail::parent_of(skeleton, joint), root);
    pose[static_cast<std::size_t>(joint)].rotation =
        normalise(detail::mirrored(compose(conjugate(parent.rotation), rotation), parent.mirror));
}

WHIPCORD_INLINE void turn_joint(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                const glm::quat& turn, const JointTransform& root) {
    const JointFrame parent = joint_frame(skeleton, pose, detail::parent_of(skeleton, joint), root);
    const glm::quat in_parent(turn.w, unrotate(parent.rotation, vector_part(turn)));
    glm::quat& local = pose[static_cast<std::size_t>(joint)].rotation;
    local = normalise(compose(detail::mirrored(in_parent, parent.mirror), local));
}

WHIPCORD_INLINE void swing_joint(const SkeletonView& skeleton, Span<JointTransform> pose, int joint,
                                 const glm::vec3& from, const glm::vec3& to, const JointTransform& root) {
    const JointFrame parent = joint_frame(skeleton, pose, detail::parent_of(skeleton, joint), root);
    JointTransform& local = pose[static_cast<std::size_t>(joint)];
    const glm::vec3 before = normalise(frame_to_local(parent, from) - local.position);
    const glm::vec3 after = normalise(frame_to_local(parent, to) - local.position);
    if (length_squared(before) > 0.0f && length_squared(after) > 0.0f) {
        local.rotation = normalise(compose(rotation_between(before, after), local.rotation));
    }
}

} // namespace whipcord
