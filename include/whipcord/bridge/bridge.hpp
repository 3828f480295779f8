// The rope bridge: a few exact oscillators, which its mesh, its colliders and its riders all follow.
#pragma once

#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "colliders.hpp"
#include "detail/deck/knots.hpp"
#include "detail/modes/cache.hpp"
#include "frame.hpp"
#include "input.hpp"
#include "modes.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// Returns the error that `Bridge::restore` would return for this state under these valid settings.
WHIPCORD_INLINE Error validate(const BridgeSettings& settings, const BridgeState& state);

/// A value: a copy is a snapshot. It makes no query, and nothing here allocates.
///
/// Where a function takes a `share`, it answers for the moment when that share of the last step had gone by: 0 is
/// before the step and 1 is now. A renderer passes the share of the next tick that has gone by.
class Bridge : public Mechanic<Bridge, BridgeSettings, BridgeState> {
public:
    WHIPCORD_INLINE Bridge();

    [[nodiscard]] bool asleep() const { return state().asleep; }

    /// Subtracts `offset` from both ends. Riders and meshes need not be told.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Moves the bridge in one jump. It keeps its motion, and the jump gives no box a velocity.
    WHIPCORD_INLINE Error notify_teleport(const glm::vec3& start, const glm::vec3& end);

    /// Impulses act at once, even in a pause. All else holds still for `dt`. It updates each load's `Rider`.
    WHIPCORD_INLINE BridgeOutput step(const BridgeInput& input, float dt);

    /// The place that is now at a point in the world. A point that is not usable gives a place before the start.
    [[nodiscard]] WHIPCORD_INLINE BridgePlace locate(const glm::vec3& point, float share = 1.0f) const;

    /// Whether a load at that place counts: within the deck's length, width and `load_height`.
    [[nodiscard]] WHIPCORD_INLINE bool on_deck(const BridgePlace& place) const;

    /// Where a place is and how it moves. Past the ends nothing moves. A place that is not usable counts as the start.
    [[nodiscard]] WHIPCORD_INLINE BridgeSample sample(const BridgePlace& wanted, float share = 1.0f) const;

    /// How far the last step moved whatever stood at `point` before it; zero off the deck. A `Rider` is given this.
    [[nodiscard]] WHIPCORD_INLINE glm::vec3 carry(const glm::vec3& point) const;

    /// The planks from start to end, then the left rail's boxes, then the right's.
    [[nodiscard]] std::size_t collider_count() const { return 3 * std::size_t{settings().plank_count}; }

    /// A box, which changes only with the settings. An index past the last counts as the last.
    [[nodiscard]] WHIPCORD_INLINE Shape collider_shape(std::size_t index) const;

    /// An index past the last counts as the last.
    [[nodiscard]] WHIPCORD_INLINE BridgeCollider collider(std::size_t index, float share = 1.0f) const;

    /// All of them, several times faster than one by one.
    WHIPCORD_INLINE Error colliders(Span<BridgeCollider> boxes, float share = 1.0f) const;

    /// The boxes that any of the volumes could touch, in any pose that the bridge can take. A box that is left out
    /// cannot be touched where it should be, nor where the host last put it, so the host need not move it.
    [[nodiscard]] WHIPCORD_INLINE NearBridgeColliders colliders_near(Span<const Capsule> volumes) const;

private:
    friend Mechanic;
    WHIPCORD_INLINE void on_configure(const BridgeSettings& previous);

    detail::BridgeFrame frame_;
    detail::BridgeKnots knots_;
    detail::BridgeStepCache cache_{};
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/bridge_inl.hpp"
#endif
