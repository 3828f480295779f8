// All that a first swing in an engine takes: the part of an adapter that the grapple needs, and one call a tick.
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletDynamicsCommon.h>
#include <whipcord/grapple.hpp>

#include <cstdio>

namespace {

btVector3 to_engine(const glm::vec3& v) { return {v.x, v.y, v.z}; }
glm::vec3 from_engine(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btTransform at(const glm::vec3& position) { return btTransform(btQuaternion::getIdentity(), to_engine(position)); }

/// This game removes no body, so a body's place in the world's list will do as its id.
whipcord::Collider collider_of(const btCollisionObject& object) {
    return {static_cast<whipcord::BodyId>(object.getWorldArrayIndex())};
}

template <class Callback> struct Filtered final : Callback {
    Filtered(const whipcord::Cast& cast, const whipcord::Filter& wanted)
        : Callback(to_engine(cast.from), to_engine(cast.to)), filter(wanted) {}
    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return accepts(filter, collider_of(*static_cast<const btCollisionObject*>(proxy->m_clientObject)));
    }
    [[nodiscard]] std::optional<whipcord::Hit> hit_on(const btCollisionObject* object) const {
        if (!this->hasHit()) {
            return std::nullopt;
        }
        return whipcord::Hit{collider_of(*object), this->m_closestHitFraction, from_engine(this->m_hitPointWorld),
                             from_engine(this->m_hitNormalWorld)};
    }
    const whipcord::Filter& filter;
};

struct Adapter final : whipcord::CollisionQuery {
    explicit Adapter(const btCollisionWorld& engine) : world(engine) {}

    [[nodiscard]] std::optional<whipcord::Hit> cast(const whipcord::Cast& cast,
                                                    const whipcord::Filter& filter) const override {
        if (cast.radius == 0.0f) {
            Filtered<btCollisionWorld::ClosestRayResultCallback> ray(cast, filter);
            ray.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
            world.rayTest(to_engine(cast.from), to_engine(cast.to), ray);
            return ray.hit_on(ray.m_collisionObject);
        }
        Filtered<btCollisionWorld::ClosestConvexResultCallback> sweep(cast, filter);
        const btSphereShape sphere(cast.radius);
        world.convexSweepTest(&sphere, at(cast.from), at(cast.to), sweep);
        return sweep.hit_on(sweep.m_hitCollisionObject);
    }

    /// Only a wrapping rope and a blade call this. whipcord/adapters/bullet.hpp has the whole adapter.
    void overlap(const whipcord::Capsule& /*capsule*/, const whipcord::Filter& /*filter*/,
                 whipcord::OverlapVisitor /*visit*/) const override {}

    /// With no mass given, the rope pulls only the player.
    [[nodiscard]] std::optional<whipcord::BodyState> body(whipcord::BodyId id,
                                                          whipcord::PartId /*part*/) const override {
        const btTransform& frame = world.getCollisionObjectArray()[static_cast<int>(id)]->getWorldTransform();
        const btQuaternion turn = frame.getRotation();
        const glm::vec3 position = from_engine(frame.getOrigin());
        return whipcord::BodyState{{position, glm::quat(turn.w(), glm::vec3(turn.x(), turn.y(), turn.z()))}, position};
    }

    const btCollisionWorld& world;
};

} // namespace

int main() {
    // The game as it was: a beam and a player.
    const glm::vec3 beam_centre(12.0f, 10.0f, 0.0f);
    btBoxShape beam_shape({0.5f, 0.5f, 4.0f});
    btCapsuleShape player_shape(0.3f, 1.2f);
    btRigidBody beam(0.0f, nullptr, &beam_shape);
    btRigidBody player(80.0f, nullptr, &player_shape);
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
    beam.setCenterOfMassTransform(at(beam_centre));
    world.addRigidBody(&beam);
    world.addRigidBody(&player);

    const Adapter adapter(world);
    whipcord::Grapple hook;
    whipcord::GrappleInput input;
    input.player.filter.ignored_bodies.push_back(collider_of(player).body);
    input.command = {whipcord::GrappleButton::pressed, glm::vec3(0.0f), beam_centre};
    constexpr float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 180; ++tick) {
        input.player.position = from_engine(player.getCenterOfMassPosition());
        input.player.velocity = from_engine(player.getLinearVelocity());
        input.player.acceleration = from_engine(player.getGravity());
        const whipcord::GrappleOutput out = hook.step(adapter, input, dt);
        player.setLinearVelocity(player.getLinearVelocity() + to_engine(out.velocity_change));
        world.stepSimulation(dt, 0);

        input.command.button = whipcord::GrappleButton::held;
        if (out.error) {
            std::puts(out.error.message().c_str());
            return 1;
        }
    }
    const glm::vec3 end = input.player.position;
    std::printf("swung to x = %.1f m, %s\n", static_cast<double>(end.x), name_of(hook.phase()));
}
