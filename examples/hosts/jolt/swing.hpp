// A Grapple or a WrappingGrapple on Jolt's two kinds of player. Step either just before PhysicsSystem::Update.
#pragma once

#include "hosts/controls.hpp"
#include "hosts/jolt/query.hpp"
#include "hosts/reactions.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>

namespace hosts::jolt {

/// Jolt ignores an impulse on a body that is not dynamic.
inline void apply(JPH::BodyInterface& bodies, const whipcord::GrappleReaction& reaction) {
    if (reaction.body != whipcord::BodyId::none) {
        bodies.AddImpulse(to_jolt(reaction.body), to_jolt(reaction.impulse), to_jolt(reaction.point));
    }
}

/// For a dynamic body. Set its `mLinearDamping` to 0: Jolt's default of 0.05 leaves 5% of a swing after a minute.
template <class Hook>
whipcord::GrappleOutput step_player(JPH::PhysicsSystem& system, JPH::BodyID player, Hook& hook,
                                    const Controls& controls, float dt) {
    const Query world(system);
    JPH::BodyInterface& bodies = system.GetBodyInterface();
    const whipcord::BodyState body = world.body(from_jolt(player), whipcord::PartId{0}).value();
    whipcord::Filter others;
    others.ignored_bodies.push_back(from_jolt(player));

    const std::optional<Ground> ground = ground_under(world, body.centre_of_mass, others);
    const glm::vec3 running = ground ? run_on(*ground, body.velocity, controls.wish, dt)
                                     : run(body.velocity, wish_in_the_air(controls, hook), std::nullopt, dt);
    const glm::vec3 acceleration = from_jolt(system.GetGravity()) + (running - body.velocity) / dt;
    const whipcord::GrapplePlayer on_rope{body.centre_of_mass, body.velocity, acceleration, 1.0f / body.inverse_mass,
                                          others};
    const whipcord::GrappleOutput out = hook.step(world, {on_rope, controls.grapple}, dt);

    bodies.SetLinearVelocity(player, to_jolt(running + out.velocity_change)); // Jolt adds the gravity.
    for_each_reaction(hook, out, [&](const whipcord::GrappleReaction& reaction) { apply(bodies, reaction); });
    return out;
}

/// A capsule whose position is at its soles, which is where Jolt takes the ground's velocity.
inline JPH::Ref<JPH::CharacterVirtual> make_character(JPH::PhysicsSystem& system, const glm::vec3& soles) {
    JPH::CharacterVirtualSettings settings;
    const float radius = player_radius - settings.mCharacterPadding; // Jolt keeps the padding clear all round.
    settings.mShape = new JPH::CapsuleShape(player_half_height - player_radius, radius);
    settings.mShapeOffset = JPH::Vec3(0.0f, player_half_height - settings.mCharacterPadding, 0.0f);
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -player_radius);
    settings.mMass = player_mass;
    return new JPH::CharacterVirtual(&settings, to_jolt(soles), JPH::Quat::sIdentity(), &system);
}

/// A CharacterVirtual has no gravity, no friction and no ground velocity but what it is given here.
template <class Hook>
whipcord::GrappleOutput step_player(JPH::PhysicsSystem& system, JPH::CharacterVirtual& player, Hook& hook,
                                    const Controls& controls, float dt, JPH::TempAllocator& allocator) {
    if (!player.IsSupported()) { // It moves before the ground does, so a rising deck may only now have caught up.
        player.RefreshContacts({}, {}, {}, {}, allocator);
    }
    player.UpdateGroundVelocity();
    const glm::vec3 velocity = from_jolt(player.GetLinearVelocity());
    const glm::vec3 ground = from_jolt(player.GetGroundVelocity());
    const bool standing = player.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround &&
                          (!on_rope(hook.phase()) || velocity.y - ground.y < 0.01f);
    glm::vec3 running = standing ? run(velocity, controls.wish, ground, dt)
                                 : run(velocity, wish_in_the_air(controls, hook), std::nullopt, dt);
    // Gravity would slide a standing character down every slope, so it only acts against a rope.
    running.y = standing ? ground.y : running.y;
    running += standing && !on_rope(hook.phase()) ? glm::vec3(0.0f) : from_jolt(system.GetGravity()) * dt;

    const glm::vec3 centre = from_jolt(player.GetCenterOfMassPosition());
    const whipcord::GrapplePlayer body{centre, velocity, (running - velocity) / dt, player.GetMass()};
    const whipcord::GrappleOutput out = hook.step(Query(system), {body, controls.grapple}, dt);
    for_each_reaction(hook, out,
                      [&](const whipcord::GrappleReaction& reaction) { apply(system.GetBodyInterface(), reaction); });

    JPH::CharacterVirtual::ExtendedUpdateSettings moves;
    if (on_rope(hook.phase())) { // Or the floor would snatch a low swing.
        moves.mStickToFloorStepDown = moves.mWalkStairsStepUp = JPH::Vec3::sZero();
    }
    player.SetLinearVelocity(to_jolt(running + out.velocity_change));
    player.ExtendedUpdate(dt, system.GetGravity(), moves, {}, {}, {}, {}, allocator);

    // Jolt keeps the velocity that a floor or a ceiling blocked, but the rope must see what is left.
    for (const JPH::CharacterVirtual::Contact& contact : player.GetActiveContacts()) {
        const float closing = (contact.mLinearVelocity - player.GetLinearVelocity()).Dot(contact.mContactNormal);
        if (contact.mHadCollision && !contact.mIsSensorB && closing > 0.0f && (!standing || on_rope(hook.phase()))) {
            player.SetLinearVelocity(player.GetLinearVelocity() + contact.mContactNormal * closing);
        }
    }
    return out;
}

} // namespace hosts::jolt
