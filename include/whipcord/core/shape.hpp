// The shapes that the library can test exactly.
#pragma once

#include "pose.hpp"
#include "scalar.hpp"
#include "text.hpp"
#include "unit.hpp"
#include "vector.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// Every point within `radius` of the segment from `start` to `end`. With both ends equal it is a sphere.
struct Capsule {
    glm::vec3 start{0.0f}; ///< The centre of one cap.
    glm::vec3 end{0.0f};   ///< The centre of the other cap.
    float radius = 0.0f;   ///< Zero or more.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"start", units::metres}, self.start);
        visit({"end", units::metres}, self.end);
        visit({"radius", units::metres, {0.0f, max_magnitude}}, self.radius);
    }
};

/// Takes a capsule from the pose's own frame to the frame around it.
inline Capsule to_world(const Pose& pose, const Capsule& capsule) {
    return {to_world(pose, capsule.start), to_world(pose, capsule.end), capsule.radius};
}

/// Takes a capsule from the frame around the pose to the pose's own.
inline Capsule to_local(const Pose& pose, const Capsule& capsule) {
    return {to_local(pose, capsule.start), to_local(pose, capsule.end), capsule.radius};
}

/// Says which of the three shapes a `Shape` is.
enum class ShapeKind : std::uint8_t {
    sphere,  ///< A point with a radius.
    capsule, ///< A segment along Y with a radius.
    box,     ///< A box, whose edges a radius rounds.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(ShapeKind kind) { return detail::enumerator_name(kind, {"sphere", "capsule", "box"}); }

/// A sphere, capsule or box about the origin of its own frame. Each is a core (a point, a segment along Y, or a
/// box) grown by `radius`.
struct Shape {
    ShapeKind kind = ShapeKind::sphere; ///< Which shape it is.
    glm::vec3 half_extents{0.0f};       ///< Half the size of the core along each axis.
    float radius = 0.0f;                ///< How far the surface is from the core.

    /// Makes a sphere.
    static Shape sphere(float radius) { return {ShapeKind::sphere, glm::vec3(0.0f), radius}; }

    /// Makes a capsule. `half_height` runs along Y, from the middle to the centre of either cap.
    static Shape capsule(float half_height, float radius) {
        return {ShapeKind::capsule, glm::vec3(0.0f, half_height, 0.0f), radius};
    }

    /// Makes a box.
    static Shape box(const glm::vec3& half_extents) { return {ShapeKind::box, half_extents, 0.0f}; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"kind"}, self.kind);
        visit({"half_extents", units::metres, {0.0f, max_magnitude}}, self.half_extents);
        visit({"radius", units::metres, {0.0f, max_magnitude}}, self.radius);
    }
};

/// Tells whether the kind is known and the sizes are usable and not negative.
inline bool is_usable(const Shape& shape) {
    const glm::vec3& half = shape.half_extents;
    return shape.kind <= ShapeKind::box && is_usable(half) && is_usable(shape.radius) &&
           minimum(minimum(half.x, half.y), minimum(half.z, shape.radius)) >= 0.0f;
}

/// Returns the radius of the smallest sphere about the shape's origin that holds it.
inline float bounding_radius(const Shape& shape) { return length(shape.half_extents) + shape.radius; }

namespace detail {

/// Calls `visit(from, to)` for the twelve edges of a box about the origin.
template <class Visitor> void for_each_box_edge(const glm::vec3& half_extents, Visitor visit) {
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        for (int corner = 0; corner < 4; ++corner) {
            glm::vec3 to = half_extents;
            to[(axis + 1) % 3] *= corner % 2 == 0 ? 1.0f : -1.0f;
            to[(axis + 2) % 3] *= corner < 2 ? 1.0f : -1.0f;
            glm::vec3 from = to;
            from[axis] = -to[axis];
            visit(from, to);
        }
    }
}

} // namespace detail

/// An axis-aligned box.
struct Bounds {
    glm::vec3 low{0.0f};  ///< The corner with the smallest coordinates.
    glm::vec3 high{0.0f}; ///< The corner with the largest coordinates.
};

/// Returns the smallest bounds that hold `bounds` and `point`.
inline Bounds merged(const Bounds& bounds, const glm::vec3& point) {
    return {{minimum(bounds.low.x, point.x), minimum(bounds.low.y, point.y), minimum(bounds.low.z, point.z)},
            {maximum(bounds.high.x, point.x), maximum(bounds.high.y, point.y), maximum(bounds.high.z, point.z)}};
}

/// Returns the bounds grown by `margin` on every side.
inline Bounds expanded(const Bounds& bounds, float margin) { return {bounds.low - margin, bounds.high + margin}; }

/// Returns the smallest bounds that hold a capsule.
inline Bounds bounds_of(const Capsule& capsule) {
    return expanded(merged({capsule.start, capsule.start}, capsule.end), capsule.radius);
}

/// Tells whether two bounds overlap or touch.
inline bool touches(const Bounds& a, const Bounds& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}

} // namespace whipcord
