// A Grapple or a WrappingGrapple on Bullet's two kinds of player. Step either just before `stepSimulation(dt, 0)`, or
// in a pre-tick callback.
#pragma once

#include "hosts/bullet/query.hpp"
#include "hosts/controls.hpp"
#include "hosts/reactions.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>

namespace hosts::bullet {

/// Runs and swings. Returns the step's output, with the running added to its velocity change.
template <class Hook>
whipcord::GrappleOutput run_and_swing(const Query& world, const btCollisionObject& object,
                                      whipcord::GrapplePlayer player, Hook& hook, const Controls& controls, float dt) {
    player.position = from_bullet(object.getWorldTransform().getOrigin());
    player.filter.ignored_bodies.push_back(world.id_of(object));
    const std::optional<Ground> ground = ground_under(world, player.position, player.filter);
    const glm::vec3 running = ground ? run_on(*ground, player.velocity, controls.wish, dt)
                                     : run(player.velocity, wish_in_the_air(controls, hook), std::nullopt, dt);
    player.acceleration += (running - player.velocity) / dt;
    whipcord::GrappleOutput out = hook.step(world, {player, controls.grapple}, dt);
    out.velocity_change += running - player.velocity;

    for_each_reaction(hook, out, [&](const whipcord::GrappleReaction& reaction) {
        btCollisionObject* found = world.find(reaction.body);
        btRigidBody* crate = found != nullptr ? btRigidBody::upcast(found) : nullptr;
        if (crate != nullptr && !crate->isStaticOrKinematicObject()) {
            crate->activate();
            crate->applyImpulse(to_bullet(reaction.impulse),
                                to_bullet(reaction.point) - crate->getCenterOfMassPosition());
        }
    });
    return out;
}

/// For a dynamic body that never sleeps.
template <class Hook>
whipcord::GrappleOutput step_player(const Query& world, btRigidBody& body, Hook& hook, const Controls& controls,
                                    float dt) {
    const whipcord::GrapplePlayer player{glm::vec3(0.0f), from_bullet(body.getLinearVelocity()),
                                         from_bullet(body.getGravity()), body.getMass()};
    const whipcord::GrappleOutput out = run_and_swing(world, body, player, hook, controls, dt);
    body.setLinearVelocity(body.getLinearVelocity() + to_bullet(out.velocity_change)); // Bullet adds the gravity.
    return out;
}

/// Bullet's controller keeps only a falling speed, and caps it. So it serves here to slide along walls, with no gravity
/// of its own, and the velocity lives beside it.
class Character {
public:
    Character(btDiscreteDynamicsWorld& world, Query& query, const glm::vec3& centre) : world_(world), query_(query) {
        ghost_.setWorldTransform(to_bullet(whipcord::Pose{centre}));
        ghost_.setCollisionShape(&shape_);
        ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        controller_.setGravity({0.0f, 0.0f, 0.0f});
        controller_.setUseGhostSweepTest(false); // The ghost knows only what is near it before the move.
        controller_.setMaxPenetrationDepth(0.0f);
        world.addCollisionObject(&ghost_);
        query.enrol(ghost_);
    }
    Character(const Character&) = delete;
    Character& operator=(const Character&) = delete;
    ~Character() {
        query_.forget(ghost_);
        world_.removeCollisionObject(&ghost_);
    }

    [[nodiscard]] glm::vec3 position() const { return from_bullet(ghost_.getWorldTransform().getOrigin()); }

    template <class Hook> whipcord::GrappleOutput step(Hook& hook, const Controls& controls, float dt) {
        const whipcord::GrapplePlayer player{position(), velocity, from_bullet(world_.getGravity()), player_mass};
        const whipcord::GrappleOutput out = run_and_swing(query_, ghost_, player, hook, controls, dt);
        velocity += player.acceleration * dt + out.velocity_change;
        controller_.setWalkDirection(to_bullet(velocity * dt));
        controller_.updateAction(&world_, dt);
        const glm::vec3 moved = position() - player.position;
        velocity =
            whipcord::distance(moved, velocity * dt) > 1e-4f ? moved / dt : velocity; // Rounding is no collision.
        return out;
    }

    glm::vec3 velocity{0.0f};

private:
    btDiscreteDynamicsWorld& world_;
    Query& query_;
    btCapsuleShape shape_{player_radius, 2.0f * (player_half_height - player_radius)};
    btPairCachingGhostObject ghost_;
    btKinematicCharacterController controller_{&ghost_, &shape_, 0.0f, {0.0f, 1.0f, 0.0f}};
};

} // namespace hosts::bullet
