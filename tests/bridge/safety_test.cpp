#include "bridge_scenario.hpp"
#include "fixtures.hpp"
#include "support/proofs.hpp"

#include <vector>

namespace bridge_tests::safety {

TEST_CASE("the bridge keeps the promises of every mechanic") { support::prove<scenarios::BridgeScenario>(); }

TEST_CASE("save and restore copy all of a state, whole or cut, over whatever was there") {
    Bridge whole = shaken({});
    const std::array forces{BridgeForce{{10.0f, -1.0f, 0.0f}, {0.0f, -500.0f, 0.0f}}};
    run(whole, {{}, {}, {}, forces}, 3);
    Bridge cut = whole;
    const std::array cuts{0.2f, 0.7f};
    run(cut, {{}, {}, {}, {}, {}, cuts}, 3);
    BridgeState slot;
    Bridge restored;
    for (const Bridge* bridge : {&whole, &cut, &whole}) {
        bridge->save(slot);
        CHECK(support::hash_of(slot) == support::hash_of(bridge->state()));
        REQUIRE_FALSE(restored.restore(slot));
        REQUIRE_FALSE(restored.restore(restored.state()));
        CHECK(support::hash_of(restored.state()) == support::hash_of(bridge->state()));
    }
}

TEST_CASE("bad settings are refused by name, and the bridge stays as it was") {
    Bridge bridge = shaken({});
    const std::uint64_t before = support::hash_of(bridge.state(), support::hash_of(bridge.settings()));
    const auto refused = [&](auto change) {
        BridgeSettings settings;
        change(settings);
        return field_of(bridge.configure(settings));
    };
    CHECK(refused([](BridgeSettings& s) { s.end = s.start; }) == "end");
    CHECK(refused([](BridgeSettings& s) { s.end = {0.0f, 20.0f, 0.0f}; }) == "end");
    CHECK(refused([](BridgeSettings& s) { s.end.y = 41.0f; }) == "end");
    CHECK(refused([](BridgeSettings& s) { s.vertical[1].mass = -1.0f; }) == "vertical[1].mass");
    CHECK(refused([](BridgeSettings& s) { s.lateral[0].frequency = -1.0f; }) == "lateral[0].frequency");
    CHECK(refused([](BridgeSettings& s) { s.vertical.raw_size() = 9; }) == "vertical.size");
    CHECK(refused([](BridgeSettings& s) { s.plank_count = 0; }) == "plank_count");
    CHECK(refused([](BridgeSettings& s) { s.plank_count = max_bridge_planks + 1; }) == "plank_count");
    CHECK(refused([](BridgeSettings& s) { s.footsteps.run.min_speed = 9.0f; }) == "footsteps.run.min_speed");
    CHECK(field_of(bridge.shift_origin(glm::vec3(support::infinity))) == "offset");
    CHECK(support::hash_of(bridge.state(), support::hash_of(bridge.settings())) == before);

    BridgeSettings settings;
    CHECK(field_of(derive_modes(settings, {-5.0f})) == "mass");
    CHECK(field_of(derive_modes(settings, {400.0f, 0.1f, 9})) == "vertical_modes");
    CHECK(support::hash_of(settings) == support::hash_of(BridgeSettings{}));
    settings.sag = 0.0f;
    CHECK(field_of(derive_modes(settings, {})) == "sag");
}

TEST_CASE("bad input is refused by name, and changes neither the bridge nor a rider") {
    Bridge bridge = shaken({});
    Rider rider;
    Rider corrupt;
    corrupt.stride_share = support::not_a_number;
    const std::uint64_t before = support::hash_of(bridge.state(), support::hash_of(rider));
    const glm::vec3 nowhere(support::not_a_number);
    const glm::vec3 middle = bridge.sample({0.5f}).position;
    const auto with_load = [&](const BridgeLoad& load) {
        const std::array loads{BridgeLoad{middle, 80.0f, &rider}, load};
        return field_of(bridge.step({loads}, tick).error);
    };
    CHECK(with_load({nowhere}) == "loads[1].position");
    CHECK(with_load({middle, -1.0f}) == "loads[1].mass");
    CHECK(with_load({middle, 80.0f, &corrupt}) == "loads[1].rider.stride_share");
    CHECK(field_of(bridge.step({{}, {middle, support::not_a_number}}, tick).error) == "wind.speed");
    CHECK(field_of(bridge.step({{}, {nowhere, 1.0f}}, tick).error) == "wind.direction");
    CHECK(field_of(bridge.step({{}, {glm::vec3(0.0f), 1.0f}}, tick).error) == "wind.direction");
    const std::array impulses{BridgeImpulse{middle, nowhere}};
    const std::array forces{BridgeForce{nowhere, middle}};
    CHECK(field_of(bridge.step({{}, {}, impulses}, tick).error) == "impulses[0].impulse");
    CHECK(field_of(bridge.step({{}, {}, {}, forces}, tick).error) == "forces[0].point");
    CHECK(field_of(bridge.step({}, -tick).error) == "dt");
    CHECK(support::hash_of(bridge.state(), support::hash_of(rider)) == before);

    std::vector<BridgeCollider> boxes(77);
    const std::array volumes{Capsule{middle, nowhere}};
    CHECK(bridge.colliders(boxes).code() == ErrorCode::wrong_size);
    CHECK(field_of(bridge.colliders_near(volumes).error) == "volumes[0].end");
    CHECK(bridge.collider(78).pose.position == bridge.collider(77).pose.position);
    CHECK_FALSE(bridge.on_deck(bridge.locate(nowhere)));
    CHECK(bridge.carry(nowhere) == glm::vec3(0.0f));
    CHECK(bridge.sample({support::not_a_number}, support::not_a_number).position == bridge.settings().start);
    CHECK(field_of(shader_uniforms(bridge, {nowhere}).error) == "position");
}

TEST_CASE("restore refuses a state that these settings cannot reach") {
    Bridge bridge;
    CHECK(bridge.restore({{{0.36f}}, {}, {}, 0.0f, 0.0, 1, false}));
    CHECK(bridge.restore({{}, {{0.0f, 0.0f, 1.0f}}, {}, 0.0f, 0.0, 1, false}));
    CHECK(bridge.restore({{{0.1f}}, {}, {}, 0.0f, 0.0, 1, true}));
    CHECK(bridge.asleep());
}

struct Crossing {
    glm::vec3 rail;
    glm::vec3 box;
    glm::vec3 feet;
    std::uint32_t footsteps;
};

/// A rider runs for 3 s in a wind, and the origin moves by `shift` half-way.
Crossing cross_in(const support::Frame& frame, const glm::vec3& shift = glm::vec3(0.0f)) {
    Bridge bridge = bridge_with(crooked(frame));
    Rider rider;
    glm::vec3 feet(0.0f);
    for (int i = 0; i < 180; ++i) {
        if (i == 90) {
            REQUIRE_FALSE(bridge.shift_origin(shift));
        }
        feet = bridge.sample({static_cast<float>(i) / 311.0f, frame.length(0.3f)}).position;
        const std::array loads{BridgeLoad{feet, 40.0f, &rider}};
        run(bridge, {loads, {frame.direction({1.0f, 0.0f, 0.2f}), frame.length(7.0f), frame.length(2.0f)}}, 1);
    }
    const glm::vec3 rail = bridge.sample({0.4f, frame.length(0.7f), frame.length(1.0f)}).displacement;
    return {frame.vector_back(rail), frame.point_back(bridge.collider(60).pose.position + shift),
            frame.point_back(feet + rider.carry + shift), rider.footsteps};
}

TEST_CASE("the same in any space, across a shift of origin, and 10 km out") {
    const Crossing reference = cross_in({});
    const auto check_same = [&](const Crossing& crossing, float motion, float position) {
        CHECK(crossing.rail == about(reference.rail, motion));
        CHECK(crossing.box == about(reference.box, position));
        CHECK(crossing.feet == about(reference.feet, position));
        CHECK(crossing.footsteps == 9);
    };
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        check_same(cross_in(frame), 1e-5f, 2e-5f);
    }
    check_same(cross_in({}, {64.0f, -8.0f, 32.0f}), 1e-5f, 2e-5f);
    check_same(cross_in(support::ten_kilometres_out()), 1e-4f, 1e-3f);
}

TEST_CASE("a teleported bridge keeps its motion, and its boxes gain no velocity") {
    Bridge bridge = shaken({});
    run(bridge, {}, 1);
    const BridgeCollider before = bridge.collider(9);
    const glm::vec3 jump(50.0f, 5.0f, 0.0f);
    REQUIRE_FALSE(bridge.notify_teleport(bridge.settings().start + jump, bridge.settings().end + jump));
    CHECK(bridge.collider(9).pose.position == about(before.pose.position + jump, 1e-5f));
    CHECK(bridge.collider(9).velocity == before.velocity);
}

} // namespace bridge_tests::safety
