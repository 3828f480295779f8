// Gets a climber onto a ledge: straight up until the feet are level with it, and then across.
#pragma once

#include "../../climb.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "walls.hpp"

#include <optional>

namespace whipcord::detail::vr {

/// Moves the play space by `shift` now, and then along the arc that a point of the body will follow in this step.
inline VrClimbOutput moved_with(const BodyState& body, const glm::vec3& point, const glm::vec3& shift, float dt) {
    const glm::vec3 lever = point - body.centre_of_mass;
    const glm::vec3 swing = rotate(rotation_from_vector(body.angular_velocity * dt), lever) - lever;
    return {VrClimbPhase::holding, body.velocity + (shift + swing) / dt, shift};
}

/// The turn about the vertical that a body will make in this step, as a move of the world that leaves `pivot` in place.
inline Pose turned_with(const BodyState& body, const glm::vec3& pivot, const glm::vec3& up, float dt) {
    const glm::quat turn = rotation_from_vector(up * (dot(body.angular_velocity, up) * dt));
    return {pivot - rotate(turn, pivot), turn};
}

/// Starts the move if there is ground for the player under `spot`, and a clear way there for the head.
inline bool try_ledge(HandWalls& walls, const VrHandsSettings& settings, VrHandsState& state, const glm::vec3& spot) {
    constexpr float below_hand = 0.4f;      // Metres: the hand may be on a rail or a rung above the ground.
    constexpr float least_upright = 0.7f;   // The cosine of 45 degrees, which is as steep as a player stands.
    constexpr float foot_clearance = 0.02f; // Metres: the feet pass over the edge, and do not catch on it.
    constexpr float spare_time = 0.5f;      // Seconds, for a host that is slower than it was asked to be.
    constexpr float longest_time = 10.0f;
    const Space& space = settings.space;
    const glm::vec3& eyes = walls.player().eyes;
    const glm::vec3 across = project_on_plane(spot - eyes, space.up);
    const std::optional<Hit> ground = walls.cast({eyes + across, spot - space.up * from_si(space, below_hand)});
    if (!ground || ground->fraction <= 0.0f || dot(ground->normal, space.up) < least_upright) {
        return false;
    }
    const glm::vec3& origin = state.carrier.pose.position;
    const float rise = dot(ground->point - origin, space.up) + from_si(space, foot_clearance);
    const glm::vec3 lifted = eyes + space.up * rise;
    const float head = settings.solid.head_radius;
    const float trunk = 0.5f * settings.clearance.body_radius; // Slim, since a player squeezes onto a narrow ledge.
    if (rise <= 0.0f || dot(eyes - ground->point, space.up) < settings.climb.ledge_eye_height ||
        walls.cast({eyes, eyes + across}) || walls.cast({eyes, lifted}) ||
        walls.touches({lifted, lifted + across, head}) ||
        walls.touches({ground->point + space.up * (2.0f * trunk + head), lifted + across, trunk})) {
        return false;
    }
    const std::optional<BodyState> body = walls.as_wall(ground->collider);
    const glm::vec3 goal = body ? to_local(body->pose, origin + across + space.up * rise) : glm::vec3(0.0f);
    if (!body || !is_usable(goal)) {
        return false;
    }
    state.climb.ledge = ground->collider;
    state.climb.ledge_goal = goal;
    state.climb.ledge_time_left =
        minimum((rise + length(across)) / settings.climb.ledge_speed + spare_time, longest_time);
    return true;
}

/// Looks one body's width beyond the last hand, and then under the head.
inline void choose_ledge(HandWalls& walls, const VrHandsSettings& settings, VrHandsState& state, const glm::vec3& hand,
                         const glm::vec3& inward) {
    const glm::vec3& up = settings.space.up;
    const glm::vec3 eyes = walls.player().eyes;
    const glm::vec3 ahead = normalise(project_on_plane(inward, up));
    const glm::vec3 beyond = hand + ahead * settings.clearance.body_radius;
    if (dot(eyes - hand, up) > 0.0f &&
        (dot(beyond - eyes, ahead) <= 0.0f || !try_ledge(walls, settings, state, beyond))) {
        try_ledge(walls, settings, state, hand + project_on_plane(eyes - hand, up));
    }
}

inline VrClimbOutput go_onto_ledge(CheckedQuery& world, const VrHandsSettings& settings, VrHandsState& state,
                                   float dt) {
    constexpr float near_enough = 0.01f; // Metres: half of the feet's clearance.
    VrClimbState& climb = state.climb;
    const std::optional<BodyState> ledge = world.body(climb.ledge.body, climb.ledge.part);
    if (!ledge) {
        climb.ledge = {};
        return {VrClimbPhase::let_go};
    }
    const glm::vec3& up = settings.space.up;
    const glm::vec3& origin = state.carrier.pose.position;
    const glm::vec3 left = to_world(ledge->pose, climb.ledge_goal) - origin;
    const float rise = maximum(dot(left, up), 0.0f);
    const glm::vec3 across = project_on_plane(left, up);
    const float path = rise + length(across);
    // More path than time means that the player or the ledge was teleported, or that something is in the way.
    const float reachable = settings.climb.ledge_speed * (climb.ledge_time_left + dt);
    if (path <= from_si(settings.space, near_enough) || climb.ledge_time_left <= 0.0f || path > reachable) {
        climb.ledge = {};
        return {VrClimbPhase::let_go, limit_length(velocity_at(*ledge, origin), length(state.carrier.steady.linear))};
    }
    climb.ledge_time_left = maximum(climb.ledge_time_left - dt, 0.0f);
    const float travel = settings.climb.ledge_speed * dt;
    const bool lifted = rise <= from_si(settings.space, near_enough);
    const glm::vec3 shift = up * minimum(rise, travel) + limit_length(across, lifted ? travel : 0.0f);
    VrClimbOutput out = moved_with(*ledge, origin, shift, dt);
    out.phase = VrClimbPhase::onto_ledge;
    out.turn = turned_with(*ledge, origin, up, dt);
    return out;
}

} // namespace whipcord::detail::vr
