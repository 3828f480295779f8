// Where a moving sphere first touches a shape, in that shape's own frame.
//
// Each is a ray against the shape grown by the sphere's radius. A sphere that already touches is stopped at once if
// it moves further in and is let go if it moves out, which is what a character that slides along a wall needs.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/closest.hpp"

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// A Hit without its collider.
struct SurfaceTouch {
    float fraction = 0.0f;
    glm::vec3 point{0.0f};
    glm::vec3 normal{0.0f};
};

inline void keep_earlier(std::optional<SurfaceTouch>& best, const std::optional<SurfaceTouch>& other) {
    if (other && (!best || other->fraction < best->fraction)) {
        best = other;
    }
}

/// Where a line enters a box.
struct BoxEntry {
    float fraction = 0.0f;
    std::optional<glm::length_t> axis{}; ///< Of the face that it crosses, or none if it starts inside.
};

inline std::optional<BoxEntry> enter_bounds(const glm::vec3& from, const glm::vec3& travel, const Bounds& bounds) {
    BoxEntry entry;
    float last = 1.0f;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const float to_low = bounds.low[axis] - from[axis];
        const float to_high = bounds.high[axis] - from[axis];
        if (std::fabs(travel[axis]) < 1e-20f) {
            last = to_low > 0.0f || to_high < 0.0f ? -1.0f : last;
            continue;
        }
        const bool rising = travel[axis] > 0.0f;
        const float enter = (rising ? to_low : to_high) / travel[axis];
        entry = enter >= entry.fraction ? BoxEntry{enter, axis} : entry;
        last = minimum(last, (rising ? to_high : to_low) / travel[axis]);
    }
    return entry.fraction <= last ? std::optional(entry) : std::nullopt;
}

/// The fraction at which a point comes within `radius` of the origin. It is measured back from the closest approach,
/// which keeps its digits on a long cast where the quadratic formula loses them.
inline std::optional<float> enter_sphere(const glm::vec3& from, const glm::vec3& travel, float radius) {
    const float speed = length(travel);
    if (speed < 1e-15f || dot(from, travel) >= 0.0f) {
        return std::nullopt;
    }
    const glm::vec3 direction = travel / speed;
    const float to_closest = -dot(from, direction);
    const float half_chord_squared = square(radius) - length_squared(from + direction * to_closest);
    const float to_surface = maximum(to_closest - safe_sqrt(half_chord_squared), 0.0f);
    return half_chord_squared >= 0.0f && to_surface <= speed ? std::optional(to_surface / speed) : std::nullopt;
}

inline std::optional<SurfaceTouch> cast_on_segment(const Cast& cast, const glm::vec3& start, const glm::vec3& end) {
    const glm::vec3 travel = cast.to - cast.from;
    const glm::vec3 axis = normalise(end - start);
    // The endless cylinder comes first. Where the touch on it lies beyond an end, only that end's cap can be hit.
    std::optional<float> fraction =
        enter_sphere(project_on_plane(cast.from - start, axis), project_on_plane(travel, axis), cast.radius);
    const float along = dot(cast.from - start + travel * fraction.value_or(0.0f), axis);
    if (along < 0.0f || along > distance(start, end)) {
        fraction = enter_sphere(cast.from - (along < 0.0f ? start : end), travel, cast.radius);
    }
    if (!fraction) {
        return std::nullopt;
    }
    const glm::vec3 centre = cast.from + travel * *fraction;
    const glm::vec3 point = mix(start, end, closest_share(start, end, centre));
    return SurfaceTouch{*fraction, point, normalise_or(centre - point, -normalise(travel))};
}

inline std::optional<SurfaceTouch> cast_on_box(const Cast& cast, const glm::vec3& half_extents) {
    const glm::vec3 travel = cast.to - cast.from;
    const glm::vec3 nearest = closest_in_box(half_extents, cast.from);
    if (const float gap = distance(cast.from, nearest); gap > 1e-15f && gap <= cast.radius) {
        const glm::vec3 normal = (cast.from - nearest) / gap;
        return dot(normal, travel) < 0.0f ? std::optional(SurfaceTouch{0.0f, nearest, normal}) : std::nullopt;
    }
    const std::optional<BoxEntry> entry =
        enter_bounds(cast.from, travel, expanded({-half_extents, half_extents}, cast.radius));
    if (!entry || (!entry->axis && nearest == cast.from)) {
        return std::nullopt;
    }
    if (entry->axis) {
        const glm::length_t axis = *entry->axis;
        glm::vec3 normal(0.0f);
        normal[axis] = travel[axis] > 0.0f ? -1.0f : 1.0f;
        glm::vec3 on_plane = cast.from + travel * entry->fraction;
        on_plane[axis] = normal[axis] * half_extents[axis];
        const glm::vec3 point = closest_in_box(half_extents, on_plane);
        if (point == on_plane || cast.radius == 0.0f) {
            return SurfaceTouch{entry->fraction, point, normal};
        }
    }
    std::optional<SurfaceTouch> best;
    for_each_box_edge(half_extents, [&](const glm::vec3& start, const glm::vec3& end) {
        keep_earlier(best, cast_on_segment(cast, start, end));
    });
    return best;
}

inline std::optional<SurfaceTouch> cast_on_shape(const Cast& cast, const Shape& shape) {
    const Cast on_core{cast.from, cast.to, cast.radius + shape.radius};
    std::optional<SurfaceTouch> touch = shape.kind == ShapeKind::box
                                            ? cast_on_box(on_core, shape.half_extents)
                                            : cast_on_segment(on_core, -shape.half_extents, shape.half_extents);
    if (touch) {
        touch->point += touch->normal * shape.radius;
    }
    return touch;
}

} // namespace whipcord::detail
