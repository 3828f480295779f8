// Whipcord's transforms, meshes and errors as Godot's, and back.
#pragma once

#include "binding.hpp"

#include <whipcord/core/error.hpp>
#include <whipcord/core/pose.hpp>
#include <whipcord/core/skeleton.hpp>

#include <glm/matrix.hpp>

namespace whipcord_godot {

namespace wc = whipcord;

/// Splits a transform into a position, a rotation and a scale. Shear is lost, and a mirror goes to the scale's X.
inline wc::JointTransform split(const gd::Variant& transform) {
    const auto [rows, origin] = transform.as<gd::Transform>();
    const glm::mat3 axes = glm::transpose(rows);
    const glm::vec3 y = wc::normalise(axes[1]);
    const glm::vec3 z = wc::normalise(wc::project_on_plane(axes[2], y));
    const glm::vec3 x = wc::cross(y, z);
    return {origin,
            wc::normalise(wc::rotation_from_axes(x, y, z)),
            {wc::dot(axes[0], x), wc::dot(axes[1], y), wc::dot(axes[2], z)}};
}

inline wc::Pose pose_of(const gd::Variant& transform) {
    const wc::JointTransform parts = split(transform);
    return {parts.position, parts.rotation};
}

inline gd::Transform transform_of(const wc::Pose& pose) {
    const auto row = [&](glm::length_t axis) { return wc::unrotate(pose.rotation, glm::mat3(1.0f)[axis]); };
    return {{row(0), row(1), row(2)}, pose.position};
}

/// Returns an error's message, which is empty if there is no error.
inline std::string message_of(const wc::Error& error) { return error.message().c_str(); }

/// Returns the view through which the library writes vertices. The list must not be empty.
inline wc::StridedSpan<float> view_of(std::vector<glm::vec3>& list) {
    return {&list[0].x, list.size(), sizeof(glm::vec3)};
}

/// Returns the arrays for `ArrayMesh.add_surface_from_arrays`. Godot's front faces are clockwise, and ours are not.
inline gd::Array surface_of(const gd::Variant& positions, const gd::Variant& normals,
                            wc::Span<const std::uint32_t> indices) {
    constexpr int array_vertex = 0, array_normal = 1, array_index = 12, array_max = 13;
    std::vector<std::int32_t> reversed;
    reversed.reserve(indices.size());
    for (std::size_t i = indices.size(); i > 0; --i) {
        reversed.push_back(static_cast<std::int32_t>(indices[i - 1]));
    }
    gd::Array arrays;
    arrays.call("resize", array_max);
    arrays.set(array_vertex, positions);
    arrays.set(array_normal, normals);
    arrays.set(array_index, gd::Variant::packed(reversed));
    return arrays;
}

} // namespace whipcord_godot
