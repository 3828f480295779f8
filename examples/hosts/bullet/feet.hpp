// Feet for a capsule in Bullet, be it a rigid body or a controller's ghost. Step them after the world and the
// animation.
#pragma once

#include "hosts/bullet/query.hpp"
#include "hosts/player.hpp"

#include <whipcord/ik.hpp>

namespace hosts::bullet {

inline glm::vec3 soles_of(const btCollisionObject& player) {
    return from_bullet(player.getWorldTransform().getOrigin()) - glm::vec3(0.0f, player_half_height, 0.0f);
}

/// `animated` holds the legs, in the world.
inline whipcord::FeetOutput step_feet(const Query& world, const btCollisionObject& player, whipcord::Feet& feet,
                                      whipcord::FeetInput animated, float dt) {
    const glm::vec3 centre = from_bullet(player.getWorldTransform().getOrigin());
    animated.origin = soles_of(player);
    animated.filter.ignored_bodies.push_back(world.id_of(player));
    animated.on_ground = ground_under(world, centre, animated.filter).has_value();
    return feet.step(world, animated, dt);
}

} // namespace hosts::bullet
