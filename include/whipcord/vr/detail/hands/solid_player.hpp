// Keeps the head and the hands on the player's side of every wall, and brings them back when they are snagged.
#pragma once

#include "motion.hpp"
#include "solid.hpp"
#include "walls.hpp"

#include <optional>

namespace whipcord::detail::vr {

/// The neck stands in for the eyes while the headset is lost.
inline PlayerPoints player_points(const VrHandsSettings& settings, const VrHandsState& state, const VrDevice& head) {
    const Pose& play_space = state.carrier.pose;
    const glm::vec3& chest = state.chest.pose.position;
    const glm::vec3 eyes = head.tracking == VrTracking::tracked
                               ? to_world(head.pose, settings.offsets.head.position)
                               : chest + settings.space.up * from_si(settings.space, chest_below_neck);
    return {to_world(play_space, eyes),
            to_world(play_space, chest),
            {to_world(play_space, state.hands.left.track.pose.position),
             to_world(play_space, state.hands.right.track.pose.position)}};
}

/// The head has no body to come back by. It is let through once it is well past the wall, or has been teleported.
inline std::optional<SolidPlace> follow_head(SolidBall& ball, const VrSolidSettings& settings, VrSolidState& state,
                                             const glm::vec3& eyes) {
    std::optional<SolidPlace> place = ball.follow(state, eyes);
    if ((!place || distance(place->position, eyes) > settings.head_release) && !ball.is_buried(eyes)) {
        place = SolidPlace{eyes};
    }
    ball.keep(state, place);
    state.buried = !place;
    return place;
}

/// What the walls did to a hand in a step.
struct HandContact {
    glm::vec3 normal{0.0f}; ///< Of the wall that stops it, or zero.
    bool freed = false;     ///< Whether it has come by a new way, and so has jumped.
};

/// A hand that is lost or snagged comes again as an arm does: from the head, by way of the chest. It takes that way
/// if it ends nearer to the controller by `snag_distance`.
inline HandContact follow_hand(SolidBall& ball, float snag_distance, VrSolidState& state, const PlayerPoints& player,
                               VrSide side) {
    const glm::vec3& target = player.grips[side];
    std::optional<SolidPlace> place = ball.follow(state, target);
    bool freed = !place;
    if (!place || distance(place->position, target) > snag_distance) {
        const std::optional<SolidPlace> chest = ball.slide(player.eyes, player.chest);
        const std::optional<SolidPlace> again = chest ? ball.slide(chest->position, target) : std::nullopt;
        if (again &&
            (!place || distance(again->position, target) + snag_distance < distance(place->position, target))) {
            place = again;
            freed = true;
        }
    }
    if (!place && !ball.is_buried(target)) {
        place = SolidPlace{target}; // The head is inside a wall, so nothing says which side is the player's.
    }
    ball.keep(state, place);
    return {place ? place->normal : glm::vec3(0.0f), freed};
}

/// What the walls did to the head and to solid hands.
struct WallContacts {
    glm::vec3 head{0.0f}; ///< The normal of the wall that stops it, or zero.
    VrPair<HandContact> hands{};
};

inline WallContacts meet_walls(CheckedQuery& world, HandWalls& walls, const VrHandsSettings& settings,
                               VrHandsState& state, const SolidStep& step) {
    constexpr float tiny_radius = 0.005f; // Metres: a hand that is not solid gets into any slot.
    constexpr float tiny_snag = 0.01f;    // Metres: it comes back as soon as the arm has a way.
    const VrSolidSettings& solid = settings.solid;
    const Space& space = settings.space;
    WallContacts contacts;
    PlayerPoints player = walls.player();
    if (!solid.enabled) {
        state.head = {};
    } else {
        SolidBall head(world, walls, space, step, solid.head_radius);
        const SolidPlace place = follow_head(head, solid, state.head, player.eyes).value_or(SolidPlace{player.eyes});
        contacts.head = place.normal;
        player.eyes = place.position;
    }
    SolidBall ball(world, walls, space, step, solid.enabled ? solid.hand_radius : from_si(space, tiny_radius));
    const float snag = solid.enabled ? solid.snag_distance : from_si(space, tiny_snag);
    for (const VrSide side : vr_sides) {
        VrHandState& hand = state.hands[side];
        if (!solid.enabled && hand.track.tracking == VrTracking::lost) {
            hand.solid = {};
        } else {
            const HandContact contact = follow_hand(ball, snag, hand.solid, player, side);
            contacts.hands[side] = solid.enabled ? contact : HandContact{};
        }
    }
    return contacts;
}

/// A fist fills the ball, and open fingers reach out of it along the grip's -Y. They must close until they fit.
inline float finger_curl(HandWalls& walls, float hand_radius, const Pose& hand) {
    constexpr float open_reach = 3.0f; // Of the ball's radius, as is the next.
    constexpr float girth = 0.75f;     // Less than the ball's, so that a hand can lie flat on a wall.
    const glm::vec3 end = to_world(hand, glm::vec3(0.0f, (girth - open_reach) * hand_radius, 0.0f));
    const Cast fingers{hand.position, end, girth * hand_radius};
    const std::optional<Hit> hit =
        walls.touches({fingers.from, fingers.to, fingers.radius}) ? walls.cast(fingers) : std::nullopt;
    return hit ? saturate((1.0f - hit->fraction) * (open_reach - girth) / (open_reach - 1.0f)) : 0.0f;
}

inline VrHeadOutput describe_head(const VrHandsSettings& settings, const VrHandsState& state, const VrDevice& head,
                                  const glm::vec3& normal) {
    if (!settings.solid.enabled || state.head.touched.body == BodyId::none) {
        return {settings.solid.enabled && state.head.buried ? 1.0f : 0.0f};
    }
    const glm::vec3 push =
        to_world(state.carrier.pose, state.head.position) - player_points(settings, state, head).eyes;
    return {saturate(length(push) / settings.solid.fade_depth), push, {state.head.touched, normal, length(push)}};
}

} // namespace whipcord::detail::vr
