// Spheres, capsules, boxes and triangle meshes that answer a mechanic's queries.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "detail/query/storage.hpp"
#include "sphere_cast.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord {

/// A view of the caller's mesh, in its own frame. `World::add` copies it.
struct TriangleMesh {
    Span<const glm::vec3> vertices;    ///< The corners.
    Span<const std::uint32_t> indices; ///< Three for each triangle, in either winding.
};

/// The result of `World::add`.
struct AddedBody {
    Error error;                ///< Why it was refused, if it was.
    BodyId body = BodyId::none; ///< The body's id, or none when it was refused.
};

class World;

/// Draws a world's shapes as outlines and its meshes as triangles.
WHIPCORD_INLINE void draw(DebugDraw& sink, const World& world, Colour colour);

/// A ready-made `CollisionQuery`, for a game with no physics engine. Nothing in it moves unless the game moves it.
///
/// Its parts are in a tree, so the cost of a query, a move or a removal grows with the logarithm of their number.
/// Answers do not depend on the order in which bodies with the same ids were added. Only `add` allocates. A copy is a
/// snapshot, and any number of threads may query a world that holds still.
class World final : public CollisionQuery {
public:
    /// Adds a shape at a pose in the world. `collider` gives its layers, tag and owner. If `collider.body` is none, the
    /// shape is a new body with an id not used before. Naming a body that is there adds a part, which moves with it.
    WHIPCORD_INLINE AddedBody add(const Shape& shape, const Pose& pose = {}, const Collider& collider = {});

    /// Adds a copy of a triangle mesh, in the same way as a shape.
    WHIPCORD_INLINE AddedBody add(const TriangleMesh& mesh, const Pose& pose = {}, const Collider& collider = {});

    /// Sets all that `body()` reports, for a body that the game simulates. The pose is that of its first shape.
    WHIPCORD_INLINE Error set_state(BodyId body, const BodyState& state);

    /// Takes a body to `pose` over the `dt` seconds just gone, and gives it the velocity of that move. It keeps the
    /// velocity until it is moved again. With a `dt` of 0 the move is a teleport, which leaves the body at rest.
    WHIPCORD_INLINE Error move(BodyId body, const Pose& pose, float dt);

    /// Removes a body with all its parts.
    WHIPCORD_INLINE Error remove(BodyId body);

    /// Subtracts `offset` from every position.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Returns the first touch of a moving sphere. Triangles are hit from either side, and no ray slips between two
    /// that share an edge. A cast that is not finite, or has a negative radius, finds nothing.
    [[nodiscard]] WHIPCORD_INLINE std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override;

    /// Calls `visit` for each part that touches the capsule, by body and then by part. A mesh is only its triangles:
    /// a capsule wholly inside a closed one does not touch it.
    WHIPCORD_INLINE void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override;

    /// Returns where a body is and how it moves, or nothing if it has no such part.
    [[nodiscard]] WHIPCORD_INLINE std::optional<BodyState> body(BodyId body, PartId part) const override;

    friend void draw(DebugDraw& sink, const World& world, Colour colour);

private:
    detail::WorldStorage storage_;
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/query/world_inl.hpp"
#endif
