// Closest points between segments, boxes and the shapes grown from them.
#pragma once

#include "../pose.hpp"
#include "../scalar.hpp"
#include "../shape.hpp"
#include "../vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// The share of the way from `start` to `end`, 0 to 1, that is closest to `point`.
inline float closest_share(const glm::vec3& start, const glm::vec3& end, const glm::vec3& point) {
    const glm::vec3 along = end - start;
    const float squared = length_squared(along);
    return squared > min_length_squared ? clamped(dot(point - start, along), 0.0f, squared) / squared : 0.0f;
}

inline glm::vec3 closest_in_box(const glm::vec3& half_extents, const glm::vec3& point) {
    return {clamped(point.x, -half_extents.x, half_extents.x), clamped(point.y, -half_extents.y, half_extents.y),
            clamped(point.z, -half_extents.z, half_extents.z)};
}

/// The closest pair of points on a segment and on something else. They coincide where the two meet.
struct ClosestPair {
    float share = 0.0f; ///< Of the way along the segment.
    glm::vec3 on_segment{0.0f};
    glm::vec3 on_other{0.0f};
};

inline ClosestPair closest_to_segment(const glm::vec3& start, const glm::vec3& end, const glm::vec3& other_start,
                                      const glm::vec3& other_end) {
    // Seen along the other line, that line is a point. Clamping to each segment in turn then finds the pair.
    const glm::vec3 axis = normalise(other_end - other_start);
    const float on_line = closest_share(project_on_plane(start - other_start, axis),
                                        project_on_plane(end - other_start, axis), glm::vec3(0.0f));
    const glm::vec3 on_other =
        mix(other_start, other_end, closest_share(other_start, other_end, mix(start, end, on_line)));
    const float share = closest_share(start, end, on_other);
    return {share, mix(start, end, share), on_other};
}

/// For a box about the origin.
inline ClosestPair closest_to_box(const glm::vec3& start, const glm::vec3& end, const glm::vec3& half_extents) {
    // The squared distance is convex along the segment, and its slope is linear between the places where the
    // segment crosses a face's plane. Bracket the slope's zero between two such places, then solve.
    const glm::vec3 along = end - start;
    const auto slope_at = [&](float share) {
        const glm::vec3 point = start + along * share;
        return dot(point - closest_in_box(half_extents, point), along);
    };
    float low = 0.0f;
    float high = 1.0f;
    float low_slope = slope_at(low);
    float high_slope = slope_at(high);
    float share = low_slope >= 0.0f ? low : high;
    if (low_slope < 0.0f && high_slope > 0.0f) {
        for (glm::length_t plane = 0; plane < 6; ++plane) {
            const glm::length_t axis = plane / 2;
            const float gap = (plane % 2 == 0 ? half_extents[axis] : -half_extents[axis]) - start[axis];
            const float crossing = std::fabs(gap) < std::fabs(along[axis]) ? gap / along[axis] : 1.0f;
            if (crossing > low && crossing < high) {
                const float slope = slope_at(crossing);
                (slope < 0.0f ? low : high) = crossing;
                (slope < 0.0f ? low_slope : high_slope) = slope;
            }
        }
        share = mix(low, high, low_slope / (low_slope - high_slope));
    }
    const glm::vec3 point = start + along * share;
    return {share, point, closest_in_box(half_extents, point)};
}

/// Between a segment in the shape's own frame and the shape's core.
inline ClosestPair closest_to_core(const glm::vec3& start, const glm::vec3& end, const Shape& shape) {
    return shape.kind == ShapeKind::box ? closest_to_box(start, end, shape.half_extents)
                                        : closest_to_segment(start, end, -shape.half_extents, shape.half_extents);
}

/// The gap between a capsule and a placed shape: zero or less where they touch.
inline float gap_between(const Capsule& capsule, const Shape& shape, const Pose& pose) {
    const Capsule local = to_local(pose, capsule);
    const ClosestPair pair = closest_to_core(local.start, local.end, shape);
    return distance(pair.on_segment, pair.on_other) - capsule.radius - shape.radius;
}

} // namespace whipcord::detail
