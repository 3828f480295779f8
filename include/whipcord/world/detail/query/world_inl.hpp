// The functions of World.
#pragma once

#include "../../world.hpp"
#include "part.hpp"
#include "part_tree.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace whipcord {
namespace detail {

inline Error no_such_body() { return {ErrorCode::not_found, "body", "is not in the world"}; }

/// Where that part is in the body's list, or would be.
inline auto place_of_part(const WorldStorage& world, const WorldBody& body, PartId part) {
    return std::partition_point(body.slots.begin(), body.slots.end(),
                                [&](std::uint32_t slot) { return world.parts[slot].placed.collider.part < part; });
}

inline bool has_part(const WorldStorage& world, const WorldBody& body, PartId part) {
    const auto place = place_of_part(world, body, part);
    return place != body.slots.end() && world.parts[*place].placed.collider.part == part;
}

inline AddedBody add_part(WorldStorage& world, WorldPart part) {
    const Pose pose = part.placed.pose;
    if (const Error error = validate_fields(Space{}, pose)) {
        return {error};
    }
    const BodyId id = part.placed.collider.body == BodyId::none ? BodyId{world.next_id} : part.placed.collider.body;
    if (id == BodyId::none) {
        return {{ErrorCode::out_of_range, "collider.body", "must be named once the highest id is taken"}};
    }
    const auto [entry, fresh] = world.bodies.try_emplace(id, WorldBody{{pose, pose.position}, {}});
    WorldBody& body = entry->second;
    if (has_part(world, body, part.placed.collider.part)) {
        return {{ErrorCode::contradiction, "collider.part", "is already a part of that body"}};
    }
    part.placed.collider.body = id;
    part.in_body = fresh ? Pose{} : to_local(body.state.pose, pose);
    place(part, pose);
    const std::uint32_t slot = PartTreeEditor(world.tree).add(part.bounds);
    body.slots.insert(place_of_part(world, body, part.placed.collider.part), slot);
    world.parts.resize(world.tree.nodes.size() / 2);
    world.parts[slot] = std::move(part);
    world.next_id = maximum(world.next_id, static_cast<std::uint64_t>(id) + 1);
    return {{}, id};
}

inline void place_body(WorldStorage& world, WorldBody& body, const BodyState& state) {
    body.state = state;
    for (const std::uint32_t slot : body.slots) {
        place(world.parts[slot], to_world(state.pose, world.parts[slot].in_body));
        PartTreeEditor(world.tree).move(slot, world.parts[slot].bounds);
    }
}

/// Calls `visit(part, entry)` for the parts that the filter accepts and whose bounds the cast enters by `limit`.
template <class Visitor>
void for_each_part_near(const WorldStorage& world, const Cast& cast, const Filter& filter, const float& limit,
                        Visitor visit) {
    if (world.tree.root == no_slot || !is_usable(cast.from) || !is_usable(cast.to) || !is_usable(cast.radius) ||
        cast.radius < 0.0f) {
        return;
    }
    const BoxCast line(cast);
    auto at_leaf = [&](std::uint32_t slot) {
        const WorldPart& part = world.parts[slot];
        const float entry = line.entry(part.bounds);
        if (entry <= limit && accepts(filter, part.placed.collider)) {
            visit(part, entry);
        }
    };
    walk_parts(world.tree, world.tree.root, line, limit, at_leaf);
}

} // namespace detail

WHIPCORD_INLINE AddedBody World::add(const Shape& shape, const Pose& pose, const Collider& collider) {
    if (const Error error = detail::validate_fields(Space{}, shape)) {
        return {error};
    }
    return detail::add_part(storage_, {{}, {collider, shape, pose}, {}, {}});
}

WHIPCORD_INLINE AddedBody World::add(const TriangleMesh& mesh, const Pose& pose, const Collider& collider) {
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
    return detail::add_part(
        storage_, {{}, {collider, std::nullopt, pose}, {}, std::make_shared<detail::TriangleTree>(triangles)});
}

WHIPCORD_INLINE Error World::set_state(BodyId body, const BodyState& state) {
    if (!is_usable(state)) {
        return {ErrorCode::out_of_range, "state", "has a broken pose, velocity, mass or inertia"};
    }
    const auto found = storage_.bodies.find(body);
    if (found == storage_.bodies.end()) {
        return detail::no_such_body();
    }
    detail::place_body(storage_, found->second, state);
    return {};
}

WHIPCORD_INLINE Error World::move(BodyId body, const Pose& pose, float dt) {
    if (const Error error = detail::validate_time_step(dt)) {
        return error;
    }
    if (const Error error = detail::validate_fields(Space{}, pose)) {
        return error;
    }
    const auto found = storage_.bodies.find(body);
    if (found == storage_.bodies.end()) {
        return detail::no_such_body();
    }
    constexpr float least_time = 1e-9f; // In less, an ordinary move would have a speed beyond max_magnitude.
    const BodyState& from = found->second.state;
    const bool teleport = dt < least_time;
    const float rate = teleport ? 0.0f : 1.0f / dt;
    BodyState to = from;
    to.pose = pose;
    to.centre_of_mass = to_world(pose, to_local(from.pose, from.centre_of_mass));
    to.velocity = (to.centre_of_mass - from.centre_of_mass) * rate;
    to.angular_velocity = detail::rotation_vector_between(from.pose.rotation, pose.rotation) * rate;
    to.teleport_count += teleport ? 1U : 0U;
    return set_state(body, to);
}

WHIPCORD_INLINE Error World::remove(BodyId body) {
    const auto found = storage_.bodies.find(body);
    if (found == storage_.bodies.end()) {
        return detail::no_such_body();
    }
    for (const std::uint32_t slot : found->second.slots) {
        detail::PartTreeEditor(storage_.tree).remove(slot);
        storage_.parts[slot] = {};
    }
    storage_.bodies.erase(found);
    return {};
}

WHIPCORD_INLINE Error World::shift_origin(const glm::vec3& offset) {
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    for (detail::PartNode& node : storage_.tree.nodes) {
        node.bounds = {node.bounds.low - offset, node.bounds.high - offset};
    }
    for (auto& entry : storage_.bodies) {
        BodyState state = entry.second.state;
        state.pose.position -= offset;
        state.centre_of_mass -= offset;
        detail::place_body(storage_, entry.second, state);
    }
    return {};
}

WHIPCORD_INLINE std::optional<Hit> World::cast(const Cast& cast, const Filter& filter) const {
    // A hit ranks no earlier than its part's bounds, so skipping the parts past the best hit cannot change the answer.
    std::optional<Hit> best;
    float limit = 1.0f;
    detail::for_each_part_near(storage_, cast, filter, limit, [&](const detail::WorldPart& part, float entry) {
        if (const std::optional<Hit> hit = detail::cast_on_part(cast, part)) {
            const float rank = maximum(hit->fraction, entry);
            if (!best || rank < limit || (rank == limit && comes_before(hit->collider, best->collider))) {
                best = hit;
                limit = rank;
            }
        }
    });
    return best;
}

WHIPCORD_INLINE void World::overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const {
    // To visit in order with no allocation, each search keeps the first parts after those of the search before.
    using Part = const detail::WorldPart*;
    const auto before = [](Part a, Part b) { return comes_before(a->placed.collider, b->placed.collider); };
    Part done = nullptr;
    for (bool more = true; more;) {
        LazyVector<Part, 256> batch;
        more = false;
        detail::for_each_part_near(storage_, {capsule.start, capsule.end, capsule.radius}, filter, 1.0f,
                                   [&](const detail::WorldPart& part, float /*entry*/) {
                                       const bool fresh = done == nullptr || before(done, &part);
                                       more = (fresh && !batch.insert_sorted(&part, before)) || more;
                                   });
        for (const Part part : batch) {
            const bool touching = filter.precision == OverlapPrecision::bounds || detail::touches(capsule, *part);
            if (touching && visit(part->placed) == Visit::stop) {
                return;
            }
            done = part;
        }
    }
}

WHIPCORD_INLINE std::optional<BodyState> World::body(BodyId body, PartId part) const {
    const auto found = storage_.bodies.find(body);
    const bool present = found != storage_.bodies.end() && detail::has_part(storage_, found->second, part);
    return present ? std::optional(found->second.state) : std::nullopt;
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const World& world, Colour colour) {
    for (const detail::WorldPart& part : world.storage_.parts) {
        if (part.placed.collider.body != BodyId::none) {
            detail::draw_part(sink, part, colour);
        }
    }
}

} // namespace whipcord
