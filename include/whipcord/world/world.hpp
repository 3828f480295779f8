// Spheres, capsules, boxes and triangle meshes that answer a mechanic's queries. It is no physics engine: nothing
// moves unless the game moves it, and every query looks at every part's bounds, which suits a few hundred parts.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "detail/query/part.hpp"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace whipcord {

/// A view of the caller's mesh, in its own frame. `World::add` copies it.
struct TriangleMesh {
    Span<const glm::vec3> vertices;
    Span<const std::uint32_t> indices; ///< Three for each triangle, in either winding.
};

struct AddedBody {
    Error error;
    BodyId body = BodyId::none; ///< None when it was refused.
};

/// Only `add` allocates. A copy is a snapshot, and any number of threads may query a world that holds still.
class World final : public CollisionQuery {
public:
    /// Adds a shape at a pose in the world. `collider` gives its layers, tag and owner. Left as none, its body is a
    /// new one with an id not used before; naming a body that is there adds a part, which then moves with that body.
    AddedBody add(const Shape& shape, const Pose& pose = {}, const Collider& collider = {}) {
        if (const Error error = detail::validate_fields(Space{}, shape)) {
            return {error};
        }
        return add_part({{collider, shape, pose}, {}, {}, {}, {}});
    }

    AddedBody add(const TriangleMesh& mesh, const Pose& pose = {}, const Collider& collider = {}) {
        if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
            return {{ErrorCode::wrong_size, "indices", "must hold three for each of one or more triangles"}};
        }
        for (const std::uint32_t index : mesh.indices) {
            if (index >= mesh.vertices.size()) {
                return {{ErrorCode::not_found, "indices", "name a vertex past the last"}};
            }
            if (!is_usable(mesh.vertices[index])) {
                return {{ErrorCode::not_finite, "vertices", "hold a point that is NaN, infinite or huge"}};
            }
        }
        std::vector<Triangle> triangles(mesh.indices.size() / 3);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[3 * i + which]]; };
            triangles[i] = {corner(0), corner(1), corner(2)};
        }
        return add_part({{collider, std::nullopt, pose}, {}, {}, {}, detail::TriangleTree(std::move(triangles))});
    }

    /// Sets all that `body()` reports, for a body that the game simulates. The pose is that of its first shape.
    Error set_state(BodyId body, const BodyState& state) {
        if (!is_usable(state)) {
            return {ErrorCode::out_of_range, "state", "has a broken pose, velocity, mass or inertia"};
        }
        std::size_t index = first_part(body);
        if (!holds(index, body)) {
            return no_such_body();
        }
        for (; holds(index, body); ++index) {
            parts_[index].state = state;
            detail::place(parts_[index], to_world(state.pose, parts_[index].in_body));
        }
        return {};
    }

    /// Takes a body to `pose` over the `dt` seconds just gone, and gives it the velocity of that move. It keeps the
    /// velocity until it is moved again. With a `dt` of 0 the move is a teleport, which leaves the body at rest.
    Error move(BodyId body, const Pose& pose, float dt) {
        if (const Error error = detail::validate_time_step(dt)) {
            return error;
        }
        if (const Error error = detail::validate_fields(Space{}, pose)) {
            return error;
        }
        const std::size_t index = first_part(body);
        if (!holds(index, body)) {
            return no_such_body();
        }
        const BodyState& from = parts_[index].state;
        const bool teleport = dt < 1e-9f;
        const float rate = teleport ? 0.0f : 1.0f / dt;
        BodyState to = from;
        to.pose = pose;
        to.centre_of_mass = to_world(pose, to_local(from.pose, from.centre_of_mass));
        to.velocity = (to.centre_of_mass - from.centre_of_mass) * rate;
        to.angular_velocity = detail::rotation_vector_between(from.pose.rotation, pose.rotation) * rate;
        to.teleport_count += teleport ? 1U : 0U;
        return set_state(body, to);
    }

    /// Removes a body with all its parts.
    Error remove(BodyId body) {
        const std::size_t index = first_part(body);
        if (!holds(index, body)) {
            return no_such_body();
        }
        while (holds(index, body)) {
            parts_.erase(parts_.begin() + static_cast<std::ptrdiff_t>(index));
        }
        return {};
    }

    /// Subtracts `offset` from every position.
    Error shift_origin(const glm::vec3& offset) {
        if (const Error error = detail::validate_offset(offset)) {
            return error;
        }
        for (detail::WorldPart& part : parts_) {
            part.state.pose.position -= offset;
            part.state.centre_of_mass -= offset;
            detail::place(part, to_world(part.state.pose, part.in_body));
        }
        return {};
    }

    /// Triangles are hit from either side. A cast that is not finite, or has a negative radius, finds nothing.
    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        std::optional<Hit> best;
        for_each_near({cast.from, cast.to, cast.radius}, filter, [&](const detail::WorldPart& part) {
            const std::optional<Hit> hit = detail::cast_on_part(cast, part);
            best = hit && (!best || hit->fraction < best->fraction) ? hit : best;
            return Visit::next;
        });
        return best;
    }

    /// A mesh is only its triangles: a capsule wholly inside a closed one does not touch it.
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        for_each_near(capsule, filter, [&](const detail::WorldPart& part) {
            const bool touching = filter.precision == OverlapPrecision::bounds || detail::touches(capsule, part);
            return touching ? visit(part.placed) : Visit::next;
        });
    }

    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        const std::size_t index = place_of({body, part});
        const bool found = holds(index, body) && parts_[index].placed.collider.part == part;
        return found ? std::optional(parts_[index].state) : std::nullopt;
    }

    friend void draw(DebugDraw& sink, const World& world, Colour colour);

private:
    static Error no_such_body() { return {ErrorCode::not_found, "body", "is not in the world"}; }

    AddedBody add_part(detail::WorldPart part) {
        const Pose pose = part.placed.pose;
        if (const Error error = detail::validate_fields(Space{}, pose)) {
            return {error};
        }
        Collider& collider = part.placed.collider;
        collider.body = collider.body == BodyId::none ? BodyId{next_id_} : collider.body;
        if (collider.body == BodyId::none) {
            return {{ErrorCode::out_of_range, "collider.body", "must be named once the highest id is taken"}};
        }
        if (body(collider.body, collider.part)) {
            return {{ErrorCode::contradiction, "collider.part", "is already a part of that body"}};
        }
        if (const std::size_t sibling = first_part(collider.body); holds(sibling, collider.body)) {
            part.state = parts_[sibling].state;
            part.in_body = to_local(part.state.pose, pose);
        } else {
            part.state.pose = pose;
            part.state.centre_of_mass = pose.position;
        }
        detail::place(part, pose);
        const BodyId added = collider.body;
        next_id_ = maximum(next_id_, static_cast<std::uint64_t>(added) + 1);
        const auto index = static_cast<std::ptrdiff_t>(place_of(collider));
        parts_.insert(parts_.begin() + index, std::move(part));
        return {{}, added};
    }

    /// The index at which that body and part is, or would be.
    [[nodiscard]] std::size_t place_of(const Collider& collider) const {
        const auto before = [&](const detail::WorldPart& part) { return comes_before(part.placed.collider, collider); };
        return static_cast<std::size_t>(std::partition_point(parts_.begin(), parts_.end(), before) - parts_.begin());
    }

    [[nodiscard]] std::size_t first_part(BodyId body) const { return place_of({body}); }

    [[nodiscard]] bool holds(std::size_t index, BodyId body) const {
        return index < parts_.size() && parts_[index].placed.collider.body == body;
    }

    template <class Visitor> void for_each_near(const Capsule& capsule, const Filter& filter, Visitor visit) const {
        if (!is_usable(capsule.start) || !is_usable(capsule.end) || !is_usable(capsule.radius) || capsule.radius < 0) {
            return;
        }
        const Bounds reach = bounds_of(capsule);
        for (const detail::WorldPart& part : parts_) {
            if (touches(reach, part.bounds) && accepts(filter, part.placed.collider) && visit(part) == Visit::stop) {
                return;
            }
        }
    }

    std::vector<detail::WorldPart> parts_; ///< By body, then part.
    std::uint64_t next_id_ = 1;
};

/// Shapes as outlines and meshes as triangles.
inline void draw(DebugDraw& sink, const World& world, Colour colour) {
    for (const detail::WorldPart& part : world.parts_) {
        detail::draw_part(sink, part, colour);
    }
}

} // namespace whipcord
