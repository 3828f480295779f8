// The rope bridge: a few exact oscillators, which its mesh, its colliders and its riders all follow.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/spring.hpp"
#include "../core/validate.hpp"
#include "colliders.hpp"
#include "detail/deck/knots.hpp"
#include "detail/modes/cache.hpp"
#include "ends.hpp"
#include "frame.hpp"
#include "input.hpp"
#include "modes.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// Returns the error that `Bridge::restore` would return for this state under these valid settings.
WHIPCORD_INLINE Error validate(const BridgeSettings& settings, const BridgeState& state);

/// A rope bridge that sags, sways, carries its riders, and can break. A copy is a snapshot, and nothing here allocates.
///
/// Where a function takes a `share`, it answers for the moment when that fraction of the last step had gone by: 0 is
/// before the step and 1 is now. A renderer passes the fraction of the next tick that has gone by.
///
/// `configure` keeps the motion, cut back to any travel that is now shorter. A new `plank_count` mends all damage.
class Bridge : public Mechanic<Bridge, BridgeSettings, BridgeState> {
public:
    /// Makes the default bridge, at rest.
    WHIPCORD_INLINE Bridge();

    /// Advances the bridge by `dt` seconds, and updates each load's `Rider`. Impulses, cuts and knock-outs act even in
    /// a pause. With no world to hit, the pieces of a cut bridge swing freely.
    WHIPCORD_INLINE BridgeOutput step(const BridgeInput& input, float dt);

    /// Does the same, and stops the pieces of a cut bridge against the world. It makes no query while the bridge is
    /// whole. Each joint of a falling piece makes one overlap query. If that finds anything, it makes about 15 casts
    /// for each 1/240 s in which it moves, and never more than 168. Each body found and each hit is one `body` query.
    /// A sleeping piece makes a few queries, and wakes if a body moves near it or if what it rests on goes.
    WHIPCORD_INLINE BridgeOutput step(const CollisionQuery& world, const BridgeInput& input, float dt);

    /// Does `to = state()`, but skips the room for joints that are not in use. That room is nearly all of a whole
    /// bridge's state, so use this to save one in every tick.
    WHIPCORD_INLINE void save(BridgeState& to) const;

    /// Takes a saved state, and skips the same room. A state that is corrupt, or that does not suit the settings,
    /// changes nothing.
    WHIPCORD_INLINE Error restore(const BridgeState& saved);

    /// Subtracts `offset` from every position. Riders and meshes need not be told.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Moves the ends in one jump. The bridge keeps its motion, and the jump gives no box a velocity. This changes the
    /// ends in the settings, unless steps have been given `ends`: then the ropes keep their length instead.
    WHIPCORD_INLINE Error notify_teleport(const glm::vec3& start, const glm::vec3& end);

    /// Tells whether the bridge is still, so that the host may skip its boxes and its mesh.
    [[nodiscard]] bool asleep() const { return state().asleep; }

    /// Tells whether the ropes have been cut or have snapped.
    [[nodiscard]] bool is_cut() const { return !state().damage.joints.empty(); }

    /// Returns where the ends are.
    [[nodiscard]] BridgeEnds ends() const {
        return {settings().start + state().ends.offsets.start, settings().end + state().ends.offsets.end};
    }

    /// Returns the place that is at a point in the world. A point that is not usable gives a place before the start.
    [[nodiscard]] WHIPCORD_INLINE BridgePlace locate(const glm::vec3& point, float share = 1.0f) const;

    /// Tells whether a load counts at a place: within the deck's length, width and `load_height`, and not over a gap.
    [[nodiscard]] WHIPCORD_INLINE bool on_deck(const BridgePlace& place) const;

    /// Returns the index of the plank nearest to a place. That is also the index of its box.
    [[nodiscard]] WHIPCORD_INLINE std::uint32_t plank_at(const BridgePlace& place) const;

    /// Returns where a place is and how it moves. A place that is not usable counts as the start.
    [[nodiscard]] WHIPCORD_INLINE BridgeSample sample(const BridgePlace& wanted, float share = 1.0f) const;

    /// Returns the speed that a place gains along `direction` from a unit impulse there in that direction, in 1/kg.
    /// It leaves out the inertia of loads. It is zero for a place or a direction that is not usable.
    [[nodiscard]] WHIPCORD_INLINE float inverse_mass(const BridgePlace& place, const glm::vec3& direction) const;

    /// Returns how far the last step moved whatever stood at `point` before it. A `Rider` is given this. It is zero off
    /// the deck, and after a refused step.
    [[nodiscard]] WHIPCORD_INLINE glm::vec3 carry(const glm::vec3& point) const;

    /// Returns the number of boxes. They are the planks from start to end, then the left rail's, then the right's.
    [[nodiscard]] std::size_t collider_count() const { return 3 * std::size_t{settings().plank_count}; }

    /// Tells whether a box is solid. A lost plank is not, nor are the slack rails of a cut bridge.
    [[nodiscard]] WHIPCORD_INLINE bool has_collider(std::size_t index) const;

    /// Returns a box's shape, which changes only with the settings. An index past the last counts as the last.
    [[nodiscard]] WHIPCORD_INLINE Shape collider_shape(std::size_t index) const;

    /// Returns a box's pose and velocities. An index past the last counts as the last.
    [[nodiscard]] WHIPCORD_INLINE BridgeCollider collider(std::size_t index, float share = 1.0f) const;

    /// Writes every box. While the bridge is whole and in place, this is several times faster than one by one.
    WHIPCORD_INLINE Error colliders(Span<BridgeCollider> boxes, float share = 1.0f) const;

    /// Returns the solid boxes that any of the volumes could touch, in any pose that the bridge can take. A box that is
    /// left out cannot be touched where it should be, nor where the host last put it, so the host need not move it.
    /// Once the ends have moved or the ropes have parted, a box can be anywhere, and all solid boxes are returned.
    [[nodiscard]] WHIPCORD_INLINE NearBridgeColliders colliders_near(Span<const Capsule> volumes) const;

    /// Returns fewer boxes, for a host that keeps in `placed` the pose at which it has each. These are the boxes that a
    /// volume touches at that pose, or on their way through the last step. A pose that is not usable counts as touched.
    [[nodiscard]] WHIPCORD_INLINE NearBridgeColliders colliders_near(Span<const Capsule> volumes,
                                                                     Span<const Pose> placed) const;

private:
    friend Mechanic;
    WHIPCORD_INLINE void on_configure(const BridgeSettings& previous);
    void on_restore() { refused_ = false; }
    WHIPCORD_INLINE BridgeOutput step_in(const CollisionQuery* world, const BridgeInput& input, float dt);

    detail::BridgeFrame frame_; ///< Between the ends in the settings.
    detail::BridgeKnots knots_;
    detail::BridgeStepCache cache_{};
    bool refused_ = false; ///< Whether the last step was. Only `carry` reads it.
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/bridge_inl.hpp"
#endif
