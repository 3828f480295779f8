// The sink that every `draw` function writes to, and outlines of the common shapes.
#pragma once

#include "pose.hpp"
#include "rotation.hpp"
#include "scalar.hpp"
#include "shape.hpp"
#include "transcendental.hpp"
#include "vector.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// A colour in sRGB.
struct Colour {
    std::uint8_t red = 255;   ///< From 0 to 255.
    std::uint8_t green = 255; ///< From 0 to 255.
    std::uint8_t blue = 255;  ///< From 0 to 255.
    std::uint8_t alpha = 255; ///< From 0, which is clear, to 255, which is opaque.
};

/// The host implements this over its own debug renderer. Points are in world space; triangles have two sides.
class DebugDraw {
public:
    virtual ~DebugDraw() = default;

    /// Draws a line.
    virtual void line(const glm::vec3& from, const glm::vec3& to, Colour colour) = 0;

    /// Draws a filled triangle.
    virtual void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour colour) = 0;

protected:
    DebugDraw() = default;
    DebugDraw(const DebugDraw&) = default;
    DebugDraw(DebugDraw&&) = default;
    DebugDraw& operator=(const DebugDraw&) = default;
    DebugDraw& operator=(DebugDraw&&) = default;
};

/// Marks a point with three lines, each reaching `size` to either side.
inline void draw_cross(DebugDraw& sink, const glm::vec3& point, float size, Colour colour) {
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        glm::vec3 arm(0.0f);
        arm[axis] = size;
        sink.line(point - arm, point + arm, colour);
    }
}

/// Draws half a circle, from `centre + from` through `centre + through` to `centre - from`.
inline void draw_half_circle(DebugDraw& sink, const glm::vec3& centre, const glm::vec3& from, const glm::vec3& through,
                             Colour colour) {
    constexpr int segments = 6;
    glm::vec3 previous = centre + from;
    for (int i = 1; i <= segments; ++i) {
        const SineCosine<float> turn = sine_cosine(pi * static_cast<float>(i) / segments);
        const glm::vec3 next = centre + from * turn.cosine + through * turn.sine;
        sink.line(previous, next, colour);
        previous = next;
    }
}

/// Draws the outline of a capsule.
inline void draw(DebugDraw& sink, const Capsule& capsule, Colour colour) {
    const glm::vec3 axis = normalise_or(capsule.end - capsule.start, glm::vec3(0.0f, 1.0f, 0.0f));
    const glm::vec3 along = axis * capsule.radius;
    glm::vec3 across = any_perpendicular(axis) * capsule.radius;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const glm::vec3 next = cross(axis, across);
        const bool first_half = quarter < 2;
        sink.line(capsule.start + across, capsule.end + across, colour);
        draw_half_circle(sink, first_half ? capsule.start : capsule.end, across, first_half ? -along : along, colour);
        draw_half_circle(sink, quarter % 2 == 0 ? capsule.start : capsule.end, across, next, colour);
        across = next;
    }
}

/// Draws the outline of a shape at a pose.
inline void draw(DebugDraw& sink, const Shape& shape, const Pose& pose, Colour colour) {
    if (shape.kind != ShapeKind::box) {
        draw(sink, to_world(pose, Capsule{-shape.half_extents, shape.half_extents, shape.radius}), colour);
        return;
    }
    detail::for_each_box_edge(shape.half_extents + shape.radius, [&](const glm::vec3& from, const glm::vec3& to) {
        sink.line(to_world(pose, from), to_world(pose, to), colour);
    });
}

} // namespace whipcord
