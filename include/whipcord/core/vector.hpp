// Vector maths with a fixed order of operations. glm stores the numbers and does the component-wise operators;
// its other functions round differently with its version and macros, so nothing that feeds state calls them.
#pragma once

#include "scalar.hpp"
#include "transcendental.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord {

/// Tells whether no component is NaN or infinite.
inline bool is_finite(const glm::vec3& v) { return is_finite(v.x) && is_finite(v.y) && is_finite(v.z); }

/// Tells whether every component is finite and within `max_magnitude`.
inline bool is_usable(const glm::vec3& v) { return is_usable(v.x) && is_usable(v.y) && is_usable(v.z); }

/// Returns the dot product.
inline float dot(const glm::vec3& a, const glm::vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// Returns the cross product.
inline glm::vec3 cross(const glm::vec3& a, const glm::vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Returns the squared length.
inline float length_squared(const glm::vec3& v) { return dot(v, v); }

/// Returns the length.
inline float length(const glm::vec3& v) { return std::sqrt(dot(v, v)); }

/// Returns the distance between two points.
inline float distance(const glm::vec3& a, const glm::vec3& b) { return length(b - a); }

/// Interpolates linearly, from `from` at 0 to `to` at 1.
inline glm::vec3 mix(const glm::vec3& from, const glm::vec3& to, float share) { return from + (to - from) * share; }

namespace detail {

/// Below this squared length a vector has no direction: its components' squares are close to underflow.
inline constexpr float min_length_squared = 1e-30f;

/// How far from 1 the squared length of a unit vector or rotation may be: 0.1% in length.
inline constexpr float unit_tolerance = 2e-3f;

/// The largest size of a component. Unlike a length, it cannot overflow.
inline float largest_size(const glm::vec3& v) {
    return maximum(std::fabs(v.x), maximum(std::fabs(v.y), std::fabs(v.z)));
}

} // namespace detail

/// Tells whether it is usable and has length 1 within 0.1%.
inline bool is_unit(const glm::vec3& v) {
    return is_usable(v) && std::fabs(length_squared(v) - 1.0f) <= detail::unit_tolerance;
}

/// Returns the direction of `v`, or `fallback` when it has none.
inline glm::vec3 normalise_or(const glm::vec3& v, const glm::vec3& fallback) {
    const float squared = length_squared(v);
    return squared > detail::min_length_squared ? v * (1.0f / std::sqrt(squared)) : fallback;
}

/// Returns the direction of `v`, or zero when it has none.
inline glm::vec3 normalise(const glm::vec3& v) { return normalise_or(v, glm::vec3(0.0f)); }

/// Returns the part of `v` at right angles to the unit vector `normal`.
inline glm::vec3 project_on_plane(const glm::vec3& v, const glm::vec3& normal) { return v - normal * dot(v, normal); }

/// Returns `v`, shortened to `max_length` if it is longer.
inline glm::vec3 limit_length(const glm::vec3& v, float max_length) {
    const float current = length(v);
    return current > max_length ? v * (max_length / current) : v;
}

/// Returns some unit vector at right angles to `v`.
inline glm::vec3 any_perpendicular(const glm::vec3& v) {
    const glm::vec3 across = std::fabs(v.x) > std::fabs(v.z) ? glm::vec3(-v.y, v.x, 0.0f) : glm::vec3(0.0f, -v.z, v.y);
    return normalise_or(across, glm::vec3(1.0f, 0.0f, 0.0f));
}

/// Returns the angle between two vectors of any length, from 0 to pi. Unlike acos, it is accurate near both ends.
inline float angle_between(const glm::vec3& a, const glm::vec3& b) {
    const glm::vec3 from = normalise(a);
    const glm::vec3 to = normalise(b);
    return arctangent(length(cross(from, to)), dot(from, to));
}

/// Returns the turn about the unit `axis`, from -pi to pi, that takes `from` towards `to`.
inline float signed_angle(const glm::vec3& from, const glm::vec3& to, const glm::vec3& axis) {
    const glm::vec3 a = project_on_plane(from, axis);
    const glm::vec3 b = project_on_plane(to, axis);
    return arctangent(dot(cross(a, b), axis), dot(a, b));
}

} // namespace whipcord
