// Lets a rope hang from a bridge, by showing it the deck as something that gives way.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/span.hpp"
#include "bridge.hpp"

#include <cstddef>
#include <optional>

namespace whipcord {

/// The host's world, in which a bridge's boxes answer `body` as dynamic bodies with the deck's inverse mass.
///
/// To the engine the boxes are kinematic, so a rope would pull on them as if they could not move, and would catch a
/// fall too hard. Step the grapple or the tether with this in place of the world, and then put its pull in the `pulls`
/// of the bridge's step in the same tick. Make one for each tick: it refers to its arguments, and copies nothing.
class BridgeQuery final : public CollisionQuery {
public:
    /// `boxes` has the host's body for each box, in the order of `Bridge::collider`.
    BridgeQuery(const CollisionQuery& world, const Bridge& bridge, Span<const BodyId> boxes)
        : world_(&world), bridge_(&bridge), boxes_(boxes) {}

    /// Returns the index of the box that a body stands for, or nothing if it is not part of the bridge.
    [[nodiscard]] WHIPCORD_INLINE std::optional<std::size_t> box_of(BodyId body) const;

    /// Asks the host.
    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        return world_->cast(cast, filter);
    }

    /// Asks the host.
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        world_->overlap(capsule, filter, visit);
    }

    /// Asks the bridge about its own boxes, and the host about all else. A box that is no longer solid is gone.
    [[nodiscard]] std::optional<BodyState> body(BodyId body, PartId part) const override {
        const std::optional<std::size_t> box = box_of(body);
        return box ? box_state(*box) : world_->body(body, part);
    }

private:
    [[nodiscard]] WHIPCORD_INLINE std::optional<BodyState> box_state(std::size_t index) const;

    const CollisionQuery* world_;
    const Bridge* bridge_;
    Span<const BodyId> boxes_;
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/query_inl.hpp"
#endif
