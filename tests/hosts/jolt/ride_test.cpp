#include "hosts/jolt/deck.hpp"
#include "hosts/jolt/engine.hpp"
#include "hosts/jolt/swing.hpp"

#include "../ride_cases.hpp"
#include "../set_piece_cases.hpp"

namespace jolt_ride_test {

using namespace whipcord;
using namespace hosts::jolt;

struct BodyRig {
    BodyRig(const Bridge& bridge, const glm::vec3& centre)
        : deck(engine.bodies(), bridge, fixed_layer, moving_layer),
          player(engine.add(hosts::player_body(centre, OwnerId{1}))) {}
    [[nodiscard]] glm::vec3 position() const { return engine.pose(player).position; }
    void tick(const Bridge& bridge, Span<const Capsule> volumes, const glm::vec3& wish, float dt) {
        deck.follow(bridge, volumes, dt);
        step_player(engine.system(), to_jolt(player), hook, {{}, wish}, dt);
        engine.step(dt);
    }
    Engine engine;
    Deck deck;
    BodyId player;
    Grapple hook;
};

struct CharacterRig {
    CharacterRig(const Bridge& bridge, const glm::vec3& centre)
        : deck(engine.bodies(), bridge, fixed_layer, moving_layer),
          player(make_character(engine.system(), centre - glm::vec3(0.0f, hosts::player_half_height, 0.0f))) {}
    [[nodiscard]] glm::vec3 position() const { return from_jolt(player->GetCenterOfMassPosition()); }
    void tick(const Bridge& bridge, Span<const Capsule> volumes, const glm::vec3& wish, float dt) {
        deck.follow(bridge, volumes, dt);
        step_player(engine.system(), *player, hook, {{}, wish}, dt, engine.allocator());
        engine.step(dt);
    }
    Engine engine;
    Deck deck;
    JPH::Ref<JPH::CharacterVirtual> player;
    Grapple hook;
};

TEST_CASE_TEMPLATE("jolt: a player rides the bridge's boxes", Rig, BodyRig, CharacterRig) {
    ride_cases::sags_under_a_player<Rig>();
    ride_cases::carries_a_player_in_the_wind<Rig>();
    ride_cases::is_crossed_on_foot<Rig>();
}

TEST_CASE("jolt: only the boxes near the player move") {
    const support::NoTraps no_traps;
    ride_cases::Ride<CharacterRig> ride(0.1f);
    for (int tick = 0; tick < 300; ++tick) {
        ride.tick({3.0f, 0.0f, 0.0f}, {{0.0f, 0.0f, 1.0f}, 10.0f}, 1.0f / 60.0f);
        CHECK(ride.rig.engine.system().GetNumActiveBodies(JPH::EBodyType::RigidBody) <= 12);
    }
}

struct Stage {
    Stage(const Bridge& bridge, OwnerId owner) : deck(engine.bodies(), bridge, fixed_layer, moving_layer, owner) {}
    void follow(const Bridge& bridge, Span<const Capsule> volumes, float dt) { deck.follow(bridge, volumes, dt); }
    Engine engine;
    Deck deck;
};

TEST_CASE("jolt: a bridge bears crates and a rope, goes to sea, and breaks") { set_piece_cases::play_all<Stage>(); }

} // namespace jolt_ride_test
