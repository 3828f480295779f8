#include "fixtures.hpp"
#include "set_piece_scenario.hpp"
#include "set_pieces.hpp"
#include "support/proofs.hpp"

#include <algorithm>
#include <vector>

namespace bridge_tests::breaking {

BridgeOutput cut(Bridge& bridge, const std::vector<float>& cuts) {
    BridgeInput input;
    input.cuts = cuts;
    return bridge.step(input, 0.0f);
}

std::size_t count_of(const BridgeOutput& out, BridgeEventKind kind) {
    return static_cast<std::size_t>(std::count_if(out.events.begin(), out.events.end(),
                                                  [&](const BridgeEvent& event) { return event.kind == kind; }));
}

TEST_CASE("a set piece keeps the promises of every mechanic") {
    support::prove<scenarios::BridgeSetPieceScenario>(4000);
}

TEST_CASE("a plank is knocked out once, with its pose and velocity, and leaves a gap") {
    Bridge bridge = shaken({});
    run(bridge, {}, 1);
    const BridgeGeometry geometry = make_geometry(bridge);
    const BridgeCollider before = bridge.collider(9);
    const std::array<std::uint32_t, 2> planks{9, 9};
    BridgeInput input;
    input.knock_outs = planks;
    const BridgeOutput out = bridge.step(input, tick);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].action == 9);
    CHECK(out.events[0].plank.pose.position == about(before.pose.position, 0.005f));
    CHECK(out.events[0].plank.velocity == about(before.velocity, 0.005f));
    CHECK(bridge.step(input, tick).events.empty());
    CHECK_FALSE(bridge.has_collider(9));
    CHECK(bridge.has_collider(9 + 26));
    CHECK_FALSE(bridge.on_deck({9.5f / 26.0f}));
    CHECK(bridge.on_deck({10.01f / 26.0f}));
    const std::array everything{Capsule{{}, {}, 100.0f}};
    CHECK(bridge.colliders_near(everything).indices.size() == 77);

    BridgeMesh mesh;
    std::vector<BridgeVertex> vertices = geometry.vertices;
    REQUIRE_FALSE(mesh.bind(bridge, geometry.source()));
    REQUIRE_FALSE(mesh.deform(bridge, {{&vertices[0].position.x, vertices.size(), sizeof(BridgeVertex)}}).error);
    int collapsed = 0;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        collapsed += vertices[geometry.indices[i]].position == vertices[geometry.indices[i + 1]].position ? 1 : 0;
    }
    CHECK(collapsed == 3 * 12); // Three boards of twelve triangles.
    REQUIRE_FALSE(bridge.restore({}));
    CHECK(bridge.has_collider(9));
}

TEST_CASE("a plank gives way under the sum of what presses on it") {
    BridgeSettings settings;
    settings.breaking.plank_strength = 1500.0f;
    Bridge bridge = bridge_with(settings);
    const auto person = [&](float plank) { return BridgeLoad{bridge.sample({plank / 26.0f}).position}; };
    const std::array apart{person(4.9f), person(5.1f)};
    CHECK(count_of(bridge.step({apart}, tick), BridgeEventKind::plank_lost) == 0);
    const std::array together{person(5.1f), person(5.9f)};
    CHECK(bridge.step({together}, tick).loads_on_deck == 0);
    CHECK_FALSE(bridge.has_collider(5));
    hit(bridge, {20.5f / 26.0f}, {0.0f, -140.0f, 0.0f});
    CHECK(bridge.has_collider(20));
    hit(bridge, {20.5f / 26.0f}, {0.0f, -160.0f, 0.0f});
    CHECK_FALSE(bridge.has_collider(20));
}

TEST_CASE("the ropes snap at their strength, at the weak point") {
    // Four people in the middle add 3 W span / (16 sag) to the 9810 N of the bridge's own weight.
    const float tension = (9810.0f + 3.0f * 3139.2f * 20.0f / 16.0f) * std::sqrt(1.04f);
    for (const float margin : {1.01f, 0.99f}) {
        BridgeSettings settings;
        settings.breaking = {0.0f, margin * tension, 0.25f};
        Bridge bridge = bridge_with(settings);
        const std::array loads{BridgeLoad{{10.0f, -1.0f, 0.0f}, 320.0f}};
        const BridgeOutput out = bridge.step({loads}, 60.0f);
        CHECK(out.tension == about(tension, 2.0f));
        CHECK(bridge.is_cut() == (margin < 1.0f));
        CHECK((!bridge.is_cut() || out.events.back().point.x == about(5.0f, 0.39f)));
    }
}

TEST_CASE("the halves start with the shape and speed that the deck had, in any space") {
    for (const support::Frame& frame : support::frames()) {
        const Bridge whole = shaken(crooked(frame));
        Bridge bridge = whole;
        const BridgeOutput out = cut(bridge, {0.4f});
        REQUIRE(out.events.size() == 1);
        CHECK(out.events[0].action == 10);
        for (std::size_t plank = 0; plank < 26; ++plank) {
            const BridgePlace place{static_cast<float>(plank) / 26.0f};
            CHECK(bridge.sample(place).position == about(whole.sample(place).position, frame.length(2e-5f)));
            CHECK(bridge.sample(place).velocity == about(whole.sample(place).velocity, frame.length(2e-5f)));
            CHECK(bridge.collider(plank).pose.position ==
                  about(whole.collider(plank).pose.position, frame.length(0.02f)));
            CHECK(angle_between(bridge.collider(plank).pose.rotation, whole.collider(plank).pose.rotation) < 0.15f);
            const BridgePlace edge{place.along + 0.02f, frame.length(0.6f), frame.length(0.1f)};
            CHECK(bridge.locate(bridge.sample(edge).position).across == about(edge.across, frame.length(1e-3f)));
            CHECK(bridge.sample(edge).position == about(whole.sample(edge).position, frame.length(0.12f)));
        }
    }
}

TEST_CASE("a piece between two cuts falls freely") {
    BridgeSettings settings;
    settings.breaking.drag = 0.0f;
    Bridge bridge = bridge_with(settings);
    CHECK(count_of(cut(bridge, {0.7f, 0.3f, 0.31f}), BridgeEventKind::cut) == 2);
    CHECK(cut(bridge, {0.3f}).events.empty());
    run(bridge, {}, 60);
    CHECK(bridge.sample({0.5f}).position == about(glm::vec3(10.0f, -1.0f - 0.5f * 9.81f, 0.0f), 0.03f));
    CHECK(bridge.sample({0.0f}).position == glm::vec3(0.0f));
    std::vector<float> everywhere;
    for (int knot = 0; knot <= 26; ++knot) {
        everywhere.push_back(static_cast<float>(knot) / 26.0f);
    }
    CHECK(cut(bridge, everywhere).dropped_cuts == 27 + 27 - max_bridge_joints);
    run(bridge, {}, 1);
    CHECK_FALSE(Bridge(bridge).restore(bridge.state()));
}

TEST_CASE("a bridge cut at one end swings as a hanging chain") {
    CHECK(bridge_measures::fall_period_error(1.0f / 30.0f) < 0.03);
}

struct Gorge {
    explicit Gorge(std::uint32_t planks) {
        BridgeSettings settings;
        settings.plank_count = planks;
        bridge = bridge_with(settings);
        for (const float x : {-5.06f, 25.06f}) {
            REQUIRE_FALSE(world.add(Shape::box({5.0f, 20.0f, 5.0f}), {{x, -20.06f, 0.0f}}).error);
        }
    }

    World world;
    Bridge bridge;
};

/// The longest edge of a triangle of the deformed mesh, over that at rest. Edges under 10 cm do not count.
float worst_stretch(const Bridge& bridge) {
    const BridgeGeometry geometry = make_geometry(bridge);
    std::vector<BridgeVertex> vertices = geometry.vertices;
    BridgeMesh mesh;
    REQUIRE_FALSE(mesh.bind(bridge, geometry.source()));
    REQUIRE_FALSE(mesh.deform(bridge, {{&vertices[0].position.x, vertices.size(), sizeof(BridgeVertex)}}).error);
    float worst = 0.0f;
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const auto edge = [&](const std::vector<BridgeVertex>& of) {
            return maximum(distance(of[geometry.indices[i]].position, of[geometry.indices[i + 2]].position), 0.1f);
        };
        worst = maximum(worst, edge(vertices) / edge(geometry.vertices));
    }
    return worst;
}

TEST_CASE("the halves strike the cliffs, hang against them, and sleep") {
    for (const std::uint32_t planks : {26U, 3U, 100U}) {
        CAPTURE(planks);
        Gorge gorge(planks);
        Bridge& bridge = gorge.bridge;
        cut(bridge, {0.35f});
        support::Random random(planks);
        std::size_t impacts = 0;
        float deepest = 0.0f;
        while (!bridge.asleep() && bridge.state().time < 60.0) {
            impacts += count_of(bridge.step(gorge.world, {}, random.between(0.005f, 0.05f)), BridgeEventKind::struck);
            for (const BridgeJoint& joint : bridge.state().damage.joints) {
                const glm::vec3& at = joint.particle.position;
                deepest = maximum(deepest, minimum(std::fabs(at.x - 10.0f) - 10.06f, -at.y - 0.06f));
            }
        }
        CHECK(bridge.asleep());
        CHECK(impacts >= 2);
        CHECK(deepest <= 0.0f);
        CHECK(worst_stretch(bridge) < 1.5f);
        for (std::size_t plank = 0; plank < planks; ++plank) {
            const BridgeCollider box = bridge.collider(plank);
            const float outwards = box.pose.position.x < 10.0f ? 1.0f : -1.0f;
            CHECK(std::fabs(box.pose.position.x - 10.0f) == about(10.03f, 0.1f));
            CHECK(rotate(box.pose.rotation, {0.0f, 1.0f, 0.0f}) == about(glm::vec3(outwards, 0.0f, 0.0f), 0.15f));
            CHECK(box.velocity == glm::vec3(0.0f));
            CHECK(bridge.has_collider(plank));
            CHECK_FALSE(bridge.has_collider(planks + plank));
        }
    }
}

TEST_CASE("a climber is carried by a swinging half, and its weight is in the ropes") {
    BridgeSettings settings;
    settings.breaking.drag = 1.5f;
    Bridge bridge = bridge_with(settings);
    cut(bridge, {0.5f});
    Rider climber;
    const BridgePlace place{0.29f, 0.3f};
    glm::vec3 hands = bridge.sample(place).position;
    BridgeOutput out;
    for (int i = 0; i < 600; ++i) {
        const std::array loads{BridgeLoad{hands, 80.0f, &climber}};
        out = bridge.step({loads}, 1.0f / 30.0f);
        hands += climber.carry;
    }
    CHECK(climber.on_deck);
    CHECK(hands == about(bridge.sample(place).position, 0.005f));
    CHECK(hands == about(glm::vec3(0.0f, -5.85f, 0.3f), 0.05f));
    CHECK(out.tension == about((80.0f + 400.0f * 12.5f / 26.0f) * 9.81f, 27.0f));
    CHECK_FALSE(bridge.on_deck(bridge.locate({0.0f, -10.5f, 0.0f})));
}

TEST_CASE("bad breaks and corrupt damage are refused by name") {
    Bridge bridge;
    CHECK(field_of(cut(bridge, {0.5f, 1.5f}).error) == "cuts[1]");
    CHECK(field_of(cut(bridge, {support::not_a_number}).error) == "cuts[0]");
    const std::array<std::uint32_t, 1> planks{26};
    BridgeInput input;
    input.knock_outs = planks;
    CHECK(field_of(bridge.step(input, tick).error) == "knock_outs[0]");
    CHECK(support::hash_of(bridge.state()) == support::hash_of(BridgeState{}));

    cut(bridge, {0.5f});
    const auto refused = [&](auto change) {
        BridgeState state = bridge.state();
        change(state.damage);
        return field_of(bridge.restore(state));
    };
    CHECK(refused([](BridgeDamage& d) { d.lost_planks[0] = 1U << 26U; }) == "damage.lost_planks");
    CHECK(refused([](BridgeDamage& d) { d.joints[3].planks_before = 9; }) == "damage.joints");
    CHECK(refused([](BridgeDamage& d) { d.joints.erase(13); }) == "damage.joints");
    CHECK(refused([](BridgeDamage& d) { d.joints.raw_size() = 1; }) == "damage.joints");
    CHECK(refused([](BridgeDamage& d) { d.right = {}; }) == "damage.right");
}

} // namespace bridge_tests::breaking
