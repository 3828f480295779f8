// Unit quaternions, with a fixed order of operations. The same formulas serve right- and left-handed hosts.
#pragma once

#include "scalar.hpp"
#include "transcendental.hpp"
#include "vector.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord {

// Every quaternion here is built as quat(w, vec3): glm's other constructors change with GLM_FORCE_* macros.

/// Returns the rotation that turns nothing.
inline glm::quat identity_rotation() { return {1.0f, glm::vec3(0.0f)}; }

/// Returns x, y and z of a quaternion.
inline glm::vec3 vector_part(const glm::quat& q) { return {q.x, q.y, q.z}; }

/// Returns the dot product of two quaternions.
inline float dot(const glm::quat& a, const glm::quat& b) { return a.w * b.w + dot(vector_part(a), vector_part(b)); }

/// Tells whether no component is NaN or infinite.
inline bool is_finite(const glm::quat& q) { return is_finite(q.w) && is_finite(vector_part(q)); }

/// Tells whether every component is finite and within `max_magnitude`.
inline bool is_usable(const glm::quat& q) { return is_usable(q.w) && is_usable(vector_part(q)); }

/// Tells whether it is usable and has length 1 within 0.1%.
inline bool is_unit(const glm::quat& q) {
    return is_usable(q) && std::fabs(dot(q, q) - 1.0f) <= detail::unit_tolerance;
}

/// Returns `q` scaled to length 1, or the identity when it has no length.
inline glm::quat normalise(const glm::quat& q) {
    const float squared = dot(q, q);
    if (squared <= detail::min_length_squared) {
        return identity_rotation();
    }
    const float scale = 1.0f / std::sqrt(squared);
    return {q.w * scale, vector_part(q) * scale};
}

/// Returns the opposite rotation.
inline glm::quat conjugate(const glm::quat& q) { return {q.w, -vector_part(q)}; }

/// Returns the product a b, which applies `b` first and then `a`.
inline glm::quat compose(const glm::quat& a, const glm::quat& b) {
    const glm::vec3 u = vector_part(a);
    const glm::vec3 v = vector_part(b);
    return {a.w * b.w - dot(u, v), v * a.w + u * b.w + cross(u, v)};
}

/// Turns a vector by a rotation.
inline glm::vec3 rotate(const glm::quat& q, const glm::vec3& v) {
    const glm::vec3 u = vector_part(q);
    const glm::vec3 twice = cross(u, v) * 2.0f;
    return v + twice * q.w + cross(u, twice);
}

/// Turns a vector by the opposite of a rotation.
inline glm::vec3 unrotate(const glm::quat& q, const glm::vec3& v) { return rotate(conjugate(q), v); }

/// Returns a turn of `angle` radians about the unit `axis`.
inline glm::quat rotation_about(const glm::vec3& axis, float angle) {
    const SineCosine<float> half = sine_cosine(0.5f * angle);
    return {half.cosine, axis * half.sine};
}

/// Returns a turn about `turn` by its length in radians, such as an angular velocity times a time.
inline glm::quat rotation_from_vector(const glm::vec3& turn) { return rotation_about(normalise(turn), length(turn)); }

/// Returns the axis times the angle, the short way round. It is the inverse of `rotation_from_vector`.
inline glm::vec3 rotation_vector(const glm::quat& q) {
    const glm::vec3 axis = q.w < 0.0f ? -vector_part(q) : vector_part(q);
    return normalise(axis) * (2.0f * arctangent(length(axis), std::fabs(q.w)));
}

namespace detail {

/// Axis times angle of the turn that takes one rotation to the other, in the frame around them both.
inline glm::vec3 rotation_vector_between(const glm::quat& from, const glm::quat& to) {
    return rotation_vector(compose(to, conjugate(from)));
}

} // namespace detail

/// Returns the angle, from 0 to pi, of the turn that takes one rotation to the other.
inline float angle_between(const glm::quat& a, const glm::quat& b) {
    return length(detail::rotation_vector_between(a, b));
}

/// Returns the shortest turn from one unit vector to another. Opposite vectors turn about any perpendicular.
inline glm::quat rotation_between(const glm::vec3& from, const glm::vec3& to) {
    // With h = from + to, 1 + from.to = h.h / 2 and from x to = from x h. These keep their digits near a half turn.
    const glm::vec3 half_way = from + to;
    const glm::vec3 axis = cross(from, half_way);
    const float w = 0.5f * length_squared(half_way);
    if (w < 1.0f && length_squared(axis) < 1e-12f) {
        return {0.0f, any_perpendicular(from)};
    }
    return normalise(glm::quat(w, axis));
}

/// Returns the rotation that takes the coordinate axes to three orthonormal ones, where z = cross(x, y).
inline glm::quat rotation_from_axes(const glm::vec3& x, const glm::vec3& y, const glm::vec3& z) {
    // Each line is the quaternion times four times one of its components; the branches pick a large one.
    if (x.x + y.y + z.z > 0.0f) {
        return normalise(glm::quat(1.0f + x.x + y.y + z.z, glm::vec3(y.z - z.y, z.x - x.z, x.y - y.x)));
    }
    if (x.x >= y.y && x.x >= z.z) {
        return normalise(glm::quat(y.z - z.y, glm::vec3(1.0f + x.x - y.y - z.z, x.y + y.x, z.x + x.z)));
    }
    if (y.y >= z.z) {
        return normalise(glm::quat(z.x - x.z, glm::vec3(x.y + y.x, 1.0f - x.x + y.y - z.z, y.z + z.y)));
    }
    return normalise(glm::quat(x.y - y.x, glm::vec3(z.x + x.z, y.z + z.y, 1.0f - x.x - y.y + z.z)));
}

/// Interpolates at a steady rate and the short way round (slerp), from `from` at 0 to `to` at 1.
inline glm::quat mix(const glm::quat& from, const glm::quat& to, float share) {
    const glm::vec3 turn = detail::rotation_vector_between(from, to);
    return normalise(compose(rotation_from_vector(turn * share), from));
}

/// Returns the part of `q` that turns about the unit `axis`, such that q = swing twist.
inline glm::quat twist_about(const glm::quat& q, const glm::vec3& axis) {
    return normalise(glm::quat(q.w, axis * dot(vector_part(q), axis)));
}

} // namespace whipcord
