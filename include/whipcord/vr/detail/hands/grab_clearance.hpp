// Tells the host when an object that was let go has come clear of the player, and may collide with them again.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "motion.hpp"

#include <cstddef>

namespace whipcord::detail::vr {

using PlayerShapes = FixedVector<Capsule, max_vr_player_shapes>;

/// For a host that gives no shapes of its own: a body from the floor to the head, and two hands.
inline PlayerShapes default_player_shapes(const VrHandsSettings& settings, const VrHandsState& state) {
    const glm::vec3 up = settings.space.up;
    const glm::vec3 chest = state.chest.pose.position;
    const glm::vec3 head = chest + up * from_si(settings.space, chest_below_neck);
    PlayerShapes shapes;
    shapes.push_back(
        to_world(state.carrier.pose, Capsule{project_on_plane(chest, up), head, settings.clearance.body_radius}));
    for (const VrSide side : vr_sides) {
        const glm::vec3 hand = to_world(state.carrier.pose, state.hands[side].track.pose.position);
        shapes.push_back({hand, hand, settings.clearance.hand_radius});
    }
    return shapes;
}

inline bool touches_player(CheckedQuery& world, BodyId body, const PlayerShapes& shapes, float margin) {
    // Every layer, and sensors too: either is a way for the host to have turned the collisions off.
    Filter everything;
    everything.sensors = Sensors::include;
    bool touching = false;
    for (const Capsule& shape : shapes) {
        world.overlap({shape.start, shape.end, shape.radius + margin}, everything, [&](const Overlap& part) {
            touching = touching || part.collider.body == body;
            return touching ? Visit::stop : Visit::next;
        });
    }
    return touching;
}

/// What was `let_go` in this step waits for the next, as it may still have its teleport to come.
inline void restore_collisions(CheckedQuery& world, const VrHandsSettings& settings, VrHandsState& state,
                               const VrHandsInput& input, const VrPair<BodyId>& let_go, VrHandsOutput& out) {
    for (std::size_t index = state.ignored.size(); index-- > 0;) {
        const VrIgnoredBody entry = state.ignored[index];
        const BodyId body = entry.collider.body;
        const auto in_hand = [&](VrSide side) {
            return body == state.hands[side].hold.collider.body || body == let_go[side];
        };
        if (in_hand(VrSide::left) || in_hand(VrSide::right)) {
            continue;
        }
        const PlayerShapes shapes = input.player.empty() ? default_player_shapes(settings, state) : input.player;
        const bool gone = !world.body(body, entry.collider.part);
        if (gone || !touches_player(world, body, shapes, settings.clearance.margin)) {
            const VrHandsEventKind kind = gone ? VrHandsEventKind::destroyed : VrHandsEventKind::collisions_on;
            out.events.push_back({kind, entry.side, entry.grab, entry.collider});
            state.ignored.erase(index);
        }
    }
}

} // namespace whipcord::detail::vr
