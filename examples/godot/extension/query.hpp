// Whipcord's CollisionQuery on Godot's physics server, for both of its back ends.
#pragma once

#include "convert.hpp"

#include <whipcord/core/collision_query.hpp>

#include <optional>

namespace whipcord_godot {

/// A body is a CollisionObject3D, by its instance id, and a part is one of its shapes. An Area3D is a sensor. Whatever
/// else collides, such as a GridMap or a CSG shape, is scenery that never moves.
///
/// A body's owner is the node in its metadata `whipcord_owner`. Without that, an area's owner is the nearest
/// PhysicsBody3D above it, and any other body is its own owner.
///
/// It keeps Godot's parameter objects between queries, so each thread needs a query of its own.
class GodotQuery : public wc::CollisionQuery {
public:
    GodotQuery();

    /// Makes it answer for the world that a Node3D is in. The node must be in the tree.
    const GodotQuery& in_world_of(const gd::Object& node);

    [[nodiscard]] std::optional<wc::Hit> cast(const wc::Cast& cast, const wc::Filter& filter) const override;
    void overlap(const wc::Capsule& capsule, const wc::Filter& filter, wc::OverlapVisitor visit) const override;
    [[nodiscard]] std::optional<wc::BodyState> body(wc::BodyId id, wc::PartId part) const override;

private:
    [[nodiscard]] std::optional<wc::Hit> cast_ray(const wc::Cast& cast, const wc::Filter& filter) const;
    [[nodiscard]] std::optional<wc::Hit> cast_sphere(const wc::Cast& cast, const wc::Filter& filter) const;
    [[nodiscard]] std::optional<float> first_touch(const wc::Cast& cast) const;
    [[nodiscard]] gd::Variant contact_at(const glm::vec3& centre, float radius) const;
    [[nodiscard]] wc::Collider collider_of(const gd::Variant& result) const;
    [[nodiscard]] wc::Overlap overlap_of(const wc::Collider& collider, const gd::Variant& rid) const;
    [[nodiscard]] gd::Transform part_transform(const gd::Variant& rid, wc::Solidity solidity, wc::PartId part) const;

    gd::Object server_ = gd::Object::singleton("PhysicsServer3D");
    gd::Object space_;
    mutable gd::Object ray_ = gd::Object::make("PhysicsRayQueryParameters3D");
    mutable gd::Object probe_ = gd::Object::make("PhysicsShapeQueryParameters3D");
    mutable gd::Object sphere_ = gd::Object::make("SphereShape3D");
    mutable gd::Object capsule_ = gd::Object::make("CapsuleShape3D");
};

/// Returns the filter that sees `layers` and leaves out `user`, which may be null, with all that its owner has.
wc::Filter filter_for(const gd::Object& user, std::uint32_t layers);

/// Returns the node of a body or an owner. It is nil for scenery, and once the node is freed.
gd::Object node_of(wc::BodyId body);
inline gd::Object node_of(wc::OwnerId owner) { return node_of(static_cast<wc::BodyId>(owner)); }

} // namespace whipcord_godot
