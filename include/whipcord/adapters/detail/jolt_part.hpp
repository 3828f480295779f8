// Finds the part of a Jolt body that a query touched, or that a mechanic asks for.
#pragma once

#include "../../core/collision_query.hpp"
#include "../jolt_types.hpp"

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <optional>

namespace whipcord::detail {

/// Marks a part id that comes from a child's user data, and not from its place in the compound.
inline constexpr JPH::uint32 jolt_named_part = 1U << 31U;

inline bool is_mutable(const JPH::Shape& shape) { return shape.GetSubType() == JPH::EShapeSubType::MutableCompound; }

inline PartId jolt_part_id(const JPH::CompoundShape& compound, JPH::uint32 index) {
    const JPH::uint32 name = is_mutable(compound) ? compound.GetCompoundUserData(index) : 0;
    return PartId{name != 0 ? name | jolt_named_part : index};
}

/// The child of a body's compound that holds `leaf`, or else its one shape, without scale, rotation or offset wrappers.
struct JoltPart {
    JoltPart(const JPH::Body& body, JPH::SubShapeID leaf) : placed(body.GetTransformedShape()) {
        JPH::SubShapeID rest;
        while (is(JPH::EShapeType::Decorated) || (compound == nullptr && is(JPH::EShapeType::Compound))) {
            if (is(JPH::EShapeType::Compound)) {
                compound = static_cast<const JPH::CompoundShape*>(placed.mShape.GetPtr());
                index = compound->GetSubShapeIndexFromID(leaf, rest);
            }
            placed = placed.GetSubShapeTransformedShape(leaf, rest);
        }
    }

    [[nodiscard]] bool is(JPH::EShapeType type) const { return placed.mShape->GetType() == type; }
    [[nodiscard]] PartId id() const { return compound != nullptr ? jolt_part_id(*compound, index) : PartId{0}; }

    [[nodiscard]] Pose pose() const {
        return {from_jolt(JPH::Vec3(placed.mShapePositionCOM)), from_jolt(placed.mShapeRotation)};
    }

    [[nodiscard]] std::optional<Shape> shape() const {
        const glm::vec3 half = from_jolt(placed.mShape->GetLocalBounds().GetExtent() * placed.GetShapeScale().Abs());
        switch (placed.mShape->GetSubType()) {
        case JPH::EShapeSubType::Sphere: return Shape::sphere(half.x);
        case JPH::EShapeSubType::Capsule: return Shape::capsule(half.y - half.x, half.x);
        case JPH::EShapeSubType::Box: return Shape::box(half);
        default: return std::nullopt;
        }
    }

    JPH::TransformedShape placed;
    const JPH::CompoundShape* compound = nullptr;
    JPH::uint32 index = 0;
};

/// Sets the pose and the teleport count of `state` to those of a part. Returns false if the body has no such part.
inline bool locate_jolt_part(const JPH::Body& body, PartId part, BodyState& state) {
    const JPH::Shape* shape = body.GetShape();
    while (shape->GetType() == JPH::EShapeType::Decorated) {
        shape = static_cast<const JPH::DecoratedShape*>(shape)->GetInnerShape();
    }
    if (shape->GetType() != JPH::EShapeType::Compound) {
        const Pose own{from_jolt(JPH::Vec3(body.GetCenterOfMassPosition())), from_jolt(body.GetRotation())};
        state.pose = shape == body.GetShape() ? own : JoltPart(body, {}).pose();
        return part == PartId{0};
    }
    const auto& compound = *static_cast<const JPH::CompoundShape*>(shape);
    const JPH::uint32 count = compound.GetNumSubShapes();
    const bool named = part >= PartId{jolt_named_part};
    JPH::uint32 index = named ? 0 : static_cast<JPH::uint32>(part);
    while (named && index < count && jolt_part_id(compound, index) != part) {
        ++index;
    }
    if (index >= count) {
        return false;
    }
    state.pose = JoltPart(body, compound.GetSubShapeIDFromIndex(static_cast<int>(index), {}).GetID()).pose();
    state.teleport_count = is_mutable(compound) && !named ? count : 0;
    return true;
}

} // namespace whipcord::detail
