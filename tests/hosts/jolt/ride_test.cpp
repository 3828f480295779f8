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

TEST_CASE("jolt: friction alone keeps an idle body in its place in any wind") {
    const support::NoTraps no_traps;
    constexpr float dt = 1.0f / 60.0f;
    const glm::vec3 half_height(0.0f, hosts::player_half_height, 0.0f);
    for (const float inertia : {0.0f, 1.0f}) {
        for (const float speed : {4.0f, 10.0f, 100.0f}) {
            CAPTURE(inertia);
            CAPTURE(speed);
            BridgeSettings settings;
            settings.load_inertia = inertia;
            Bridge bridge;
            REQUIRE_FALSE(bridge.configure(settings));
            Engine engine;
            Deck deck(engine.bodies(), bridge, fixed_layer, moving_layer);
            hosts::BodyDescription idler = hosts::player_body(glm::vec3(9.6f, -0.99f, 0.0f) + half_height, OwnerId{1});
            idler.friction = 0.8f;
            const BodyId body = engine.add(idler);
            float furthest = 0.0f;
            for (int tick = 0; tick < 3600; ++tick) {
                const glm::vec3 soles = engine.pose(body).position - half_height;
                furthest = maximum(furthest, std::fabs(bridge.locate(soles).across));
                const std::array loads{BridgeLoad{soles, hosts::player_mass}};
                const float gust = 2.0f * speed * sine(pi * static_cast<float>(tick) * dt); // At the sway's own period.
                REQUIRE_FALSE(bridge.step({loads, {{0.0f, 0.0f, 1.0f}, speed, gust}}, dt).error);
                const std::array volumes{Capsule{soles, soles + half_height, hosts::player_radius + 0.1f}};
                deck.follow(bridge, volumes, dt);
                engine.step(dt);
            }
            CHECK(furthest < 0.015f);
        }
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
