#include "hosts/bullet/deck.hpp"
#include "hosts/bullet/engine.hpp"
#include "hosts/bullet/swing.hpp"

#include "../ride_cases.hpp"
#include "../set_piece_cases.hpp"

namespace bullet_ride_test {

using namespace whipcord;
using namespace hosts::bullet;

/// Bullet as it comes, since hosts::bullet::Engine moves kinematic bodies in a way of its own.
struct Rig {
    Rig(const Bridge& bridge, const glm::vec3& centre) : deck(world, query, bridge) {
        world.setGravity(to_bullet(hosts::gravity));
        player.setCenterOfMassTransform(to_bullet(Pose{centre}));
        player.setFriction(0.0f);
        player.setActivationState(DISABLE_DEACTIVATION);
        world.addRigidBody(&player);
        query.enrol(player);
    }
    ~Rig() { world.removeRigidBody(&player); }
    [[nodiscard]] glm::vec3 position() const { return from_bullet(player.getCenterOfMassPosition()); }
    void tick(const Bridge& bridge, Span<const Capsule> volumes, const glm::vec3& wish, float dt) {
        deck.follow(bridge, volumes);
        step_player(query, player, hook, {{}, wish}, dt);
        world.stepSimulation(dt, 0);
    }
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    Query query{world};
    Deck deck;
    btCapsuleShape shape{hosts::player_radius, 2.0f * (hosts::player_half_height - hosts::player_radius)};
    btRigidBody player{hosts::player_mass, nullptr, &shape};
    Grapple hook;
};

TEST_CASE("bullet: a player rides the bridge's boxes") {
    ride_cases::sags_under_a_player<Rig>();
    ride_cases::carries_a_player_in_the_wind<Rig>();
    ride_cases::is_crossed_on_foot<Rig>();
}

struct Stage {
    Stage(const Bridge& bridge, OwnerId owner) : deck(engine.world(), engine.adapter(), bridge, owner) {}
    void follow(const Bridge& bridge, Span<const Capsule> volumes, float /*dt*/) { deck.follow(bridge, volumes); }
    Engine engine;
    Deck deck;
};

TEST_CASE("bullet: a bridge bears crates and a rope, goes to sea, and breaks") { set_piece_cases::play_all<Stage>(); }

} // namespace bullet_ride_test
