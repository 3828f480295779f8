// One shape or mesh of a World's body, placed in the world.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/collision_query.hpp"
#include "../../../core/debug_draw.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/shape.hpp"
#include "storage.hpp"
#include "triangle_tree.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

inline void place(WorldPart& part, const Pose& pose) {
    const std::optional<Shape>& shape = part.placed.shape;
    const Bounds local = shape ? Bounds{-shape->half_extents, shape->half_extents} : part.mesh->bounds();
    glm::vec3 reach(shape ? shape->radius : 0.0f);
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        glm::vec3 half_edge(0.0f);
        half_edge[axis] = 0.5f * (local.high[axis] - local.low[axis]);
        half_edge = rotate(pose.rotation, half_edge);
        reach += glm::vec3(std::fabs(half_edge.x), std::fabs(half_edge.y), std::fabs(half_edge.z));
    }
    const glm::vec3 centre = to_world(pose, mix(local.low, local.high, 0.5f));
    part.placed.pose = pose;
    part.bounds = expanded({centre - reach, centre + reach}, 1e-4f * length(reach));
}

inline std::optional<Hit> cast_on_part(const Cast& cast, const WorldPart& part) {
    const Pose& pose = part.placed.pose;
    const Cast local{to_local(pose, cast.from), to_local(pose, cast.to), cast.radius};
    const auto touch = part.placed.shape ? cast_on_shape(local, *part.placed.shape) : part.mesh->cast(local);
    if (!touch) {
        return std::nullopt;
    }
    return Hit{part.placed.collider, touch->fraction, to_world(pose, touch->point),
               rotate(pose.rotation, touch->normal)};
}

inline bool touches(const Capsule& capsule, const WorldPart& part) {
    const Overlap& placed = part.placed;
    return placed.shape ? gap_between(capsule, *placed.shape, placed.pose) <= 0.0f
                        : part.mesh->touches(to_local(placed.pose, capsule));
}

inline void draw_part(DebugDraw& sink, const WorldPart& part, Colour colour) {
    const Pose& pose = part.placed.pose;
    if (part.placed.shape) {
        draw(sink, *part.placed.shape, pose, colour);
        return;
    }
    for (const Face& face : part.mesh->faces()) {
        const auto& [a, b, c] = face.corners;
        sink.triangle(to_world(pose, a), to_world(pose, b), to_world(pose, c), colour);
    }
}

} // namespace whipcord::detail
