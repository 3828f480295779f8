// Feet for a CharacterVirtual. Step them after the character has moved and been animated.
#pragma once

#include "hosts/jolt/query.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <whipcord/ik.hpp>

namespace hosts::jolt {

/// `animated` holds the legs, in the world. The character's position must be at its soles.
inline whipcord::FeetOutput step_feet(const JPH::PhysicsSystem& system, const JPH::CharacterVirtual& character,
                                      whipcord::Feet& feet, whipcord::FeetInput animated, float dt) {
    animated.origin = from_jolt(character.GetPosition());
    animated.on_ground = character.IsSupported();
    if (!character.GetInnerBodyID().IsInvalid()) { // The only part of a CharacterVirtual that queries can see.
        animated.filter.ignored_bodies.push_back(from_jolt(character.GetInnerBodyID()));
    }
    return feet.step(Query(system), animated, dt);
}

} // namespace hosts::jolt
