// What a bridge's set pieces must do in each engine. A `Stage` has an `engine`, and is made from a bridge and the owner
// of its boxes. Its `deck` has boxes(), and follow(bridge, volumes, dt) moves that deck.
#pragma once

#include "bridge/falls.hpp"
#include "hosts/engine.hpp"
#include "hosts/player.hpp"
#include "support/test.hpp"

#include <whipcord/bridge.hpp>
#include <whipcord/grapple.hpp>

#include <array>
#include <cmath>
#include <vector>

namespace set_piece_cases {

using namespace whipcord;
using support::about;

inline constexpr float dt = 1.0f / 60.0f;
inline constexpr OwnerId bridge_owner{9};

inline hosts::BodyDescription crate(const glm::vec3& centre, float mass) {
    return {{{Shape::box(glm::vec3(0.25f))}}, {centre}, hosts::Motion::dynamic, mass, 1.0f};
}

/// Two crates in a pile sag it as one weight of 80 kg does. Their plank then gives way under a third, and all fall.
template <class Stage> void bears_crates_until_a_plank_breaks() {
    BridgeSettings settings;
    settings.breaking.plank_strength = 1000.0f;
    Bridge bridge;
    REQUIRE_FALSE(bridge.configure(settings));
    Stage stage(bridge, bridge_owner);
    const BodyId lowest = stage.engine.add(crate({9.615f, -0.74f, 0.0f}, 50.0f));
    stage.engine.add(crate({9.615f, -0.23f, 0.0f}, 30.0f));
    const std::array volumes{Capsule{{9.6f, -1.0f, 0.0f}, {9.6f, 0.0f, 0.0f}, 1.0f}};
    const auto play = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            std::array<BridgeLoad, 4> loads{};
            const BridgeProps props = find_props(stage.engine.query(), bridge, loads);
            REQUIRE_FALSE(bridge.step({{loads.data(), props.count}}, dt).error);
            stage.follow(bridge, volumes, dt);
            stage.engine.step(dt);
        }
    };
    play(480);
    CHECK(bridge.sample({0.48f}).displacement.y == about(-0.0994f, 0.002f));
    CHECK(stage.engine.pose(lowest).position.y == about(-0.85f, 0.03f));
    stage.engine.add(crate({9.615f, 0.2f, 0.0f}, 30.0f));
    play(120);
    CHECK_FALSE(bridge.has_collider(12));
    CHECK(stage.engine.pose(lowest).position.y < -10.0f);
}

/// A player shoots a grapple at the deck and hangs calmly. When the ropes are cut, it is swung to the cliff, where the
/// planks can be found by a ray, and when the bridge is mended they are back.
template <class Stage> void holds_a_rope_and_falls() {
    Bridge bridge;
    Stage stage(bridge, bridge_owner);
    hosts::Engine& engine = stage.engine;
    for (const float x : {-5.06f, 25.06f}) {
        engine.add({{{Shape::box({5.0f, 20.0f, 5.0f})}}, {{x, -20.06f, 0.0f}}});
    }
    const BodyId player = engine.add(hosts::player_body({7.3f, -7.0f, 0.0f}, OwnerId{1}));
    Grapple hook;
    REQUIRE_FALSE(hook.configure(GrappleSettings::rigid()));
    BridgeInput input;
    input.filter.ignored_owner = bridge_owner;
    input.filter.ignored_bodies.push_back(player);
    const std::array cuts{0.5f};
    const std::array volumes{Capsule{{7.3f, -1.0f, 0.0f}, {7.3f, -1.0f, 0.0f}, 0.5f}};
    for (int tick = 0; tick < 1200; ++tick) {
        GrapplePlayer body{engine.pose(player).position, engine.velocity(player), hosts::gravity};
        body.filter.ignored_owner = OwnerId{1};
        const GrappleCommand command{
            tick == 0 ? GrappleButton::pressed : GrappleButton::held, body.position, {0.0f, 1.0f, 0.0f}};
        const GrappleOutput rope =
            hook.step(BridgeQuery(engine.query(), bridge, stage.deck.boxes()), {body, command}, dt);
        engine.set_velocity(player, body.velocity + rope.velocity_change);
        const std::array pull{BridgePull{rope.reaction.point, rope.reaction.impulse, rope.tension}};
        input.pulls = pull;
        input.cuts = {cuts.data(), tick == 600 ? 1U : 0U};
        if (tick == 600) {
            CHECK(rope.tension == about(785.0f, 5.0f));
            CHECK(bridge.sample({0.365f}).displacement.y == about(-0.0994f * (0.831f + 0.25f * 0.563f), 0.003f));
        }
        REQUIRE_FALSE(bridge.step(engine.query(), input, dt).error);
        stage.follow(bridge, volumes, dt);
        engine.step(dt);
    }
    CHECK(on_rope(hook.phase()));
    CHECK(engine.pose(player).position == about(glm::vec3(0.3f, -13.4f, 0.0f), 1.0f));
    const auto first_plank = [&](const Cast& ray) {
        const std::optional<Hit> hit = engine.query().cast(ray, {});
        return hit ? BridgeQuery(engine.query(), bridge, stage.deck.boxes()).box_of(hit->collider.body) : std::nullopt;
    };
    CHECK(first_plank({{10.0f, -5.0f, 0.0f}, {21.0f, -5.0f, 0.0f}}) == 19U);
    REQUIRE_FALSE(bridge.restore({}));
    stage.follow(bridge, {}, dt);
    engine.step(dt);
    CHECK(first_plank({{15.0f, 1.0f, 0.0f}, {15.0f, -2.0f, 0.0f}}) == 19U);
    CHECK(first_plank({{15.0f, -0.3f, 0.0f}, {15.0f, -0.3f, 2.0f}}) == 52U + 19U);
}

/// A crate stays on its plank between a quay and a ship that heaves and gets under way.
template <class Stage> void carries_a_crate_at_sea() {
    Bridge bridge;
    Stage stage(bridge, bridge_owner);
    hosts::Engine& engine = stage.engine;
    const BodyId box = engine.add(crate({9.615f, -0.74f, 0.0f}, 40.0f));
    const BridgeMount ship{
        {-2.0f, 1.1f, 0.0f},
        engine.add({{{Shape::box(glm::vec3(1.0f))}}, {{22.0f, -1.1f, 0.0f}}, hosts::Motion::kinematic})};
    for (int tick = 1; tick <= 480; ++tick) {
        const float time = static_cast<float>(tick) * dt;
        const float away = 1.0f - std::cos(0.5f * time);
        engine.move_kinematic(ship.body, {{22.0f - 0.3f * away, -0.6f - 0.5f * std::cos(time), 2.0f * away}}, dt);
        std::array<BridgeLoad, 1> loads{};
        const BridgeProps props = find_props(engine.query(), bridge, loads);
        const BridgeEnds ends = find_ends(engine.query(), {}, ship, dt).ends;
        CHECK(bridge.step({{loads.data(), props.count}, {}, {}, {}, ends}, dt).loads_on_deck == 1);
        stage.follow(bridge, {}, dt);
        engine.step(dt);
    }
    CHECK(bridge.ends().end == about(to_world(engine.pose(ship.body), ship.point), 1e-3f));
    CHECK(engine.pose(box).position == about(bridge.sample({0.4808f, 0.0f, 0.25f}).position, 0.05f));
}

/// Each half comes to hang over what stands out from its cliff, with its planks out of it.
template <class Stage> void drapes_over(bridge_measures::Site site) {
    CAPTURE(static_cast<int>(site));
    Bridge bridge;
    Stage stage(bridge, bridge_owner);
    const std::vector<bridge_measures::Block> blocks = bridge_measures::blocks_of(site, 1);
    for (const bridge_measures::Block& block : blocks) {
        stage.engine.add({{{Shape::box(block.half)}}, block.pose(0.0f)});
    }
    const std::array cuts{0.5f};
    BridgeInput input;
    input.cuts = cuts;
    input.filter.ignored_owner = bridge_owner;
    float deepest = 0.0f;
    for (int tick = 0; tick < 300; ++tick) {
        REQUIRE_FALSE(bridge.step(stage.engine.query(), input, dt).error);
        stage.follow(bridge, {}, dt);
        stage.engine.step(dt);
        deepest = maximum(deepest, deepest_plank(bridge, blocks, 0.0f, bridge_measures::Face::underside));
        deepest = maximum(deepest, furthest_through(bridge, blocks, 0.0f));
    }
    CHECK(deepest < 0.03f);
    CHECK(bridge.sample({0.25f}).position.x > blocks[2].centre.x + blocks[2].half.x - 0.5f);
}

template <class Stage> void play_all() {
    const support::NoTraps no_traps; // Jolt and Bullet set them off in ordinary use.
    bears_crates_until_a_plank_breaks<Stage>();
    holds_a_rope_and_falls<Stage>();
    carries_a_crate_at_sea<Stage>();
    for (const auto site :
         {bridge_measures::Site::ledges, bridge_measures::Site::prows, bridge_measures::Site::poles}) {
        drapes_over<Stage>(site);
    }
}

} // namespace set_piece_cases
