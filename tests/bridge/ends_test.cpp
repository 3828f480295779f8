#include "fixtures.hpp"

#include <whipcord/world.hpp>

#include <cmath>
#include <vector>

namespace bridge_tests::ends {

BridgeOutput move(Bridge& bridge, const BridgeEnds& ends, float dt = tick, Span<const BridgeLoad> loads = {}) {
    const BridgeOutput out = bridge.step({loads, {}, {}, {}, ends}, dt);
    REQUIRE_FALSE(out.error);
    return out;
}

/// Ships that sail, heave, and drift together and apart.
BridgeEnds at_sea(float time, const support::Frame& frame = {}) {
    return {frame.point({0.0f, std::sin(time), 5.0f * time}),
            frame.point({19.0f + std::cos(0.7f * time), -std::sin(0.8f * time), 5.0f * time + std::sin(1.3f * time)})};
}

Bridge between_ships(const support::Frame& frame) {
    BridgeSettings settings = BridgeSettings::defaults(frame.space);
    settings.start = at_sea(0.0f, frame).start;
    settings.end = at_sea(0.0f, frame).end;
    return bridge_with(settings);
}

TEST_CASE("the sag follows the span, so that the deck and each plank keep their lengths") {
    BridgeSettings settings;
    settings.rope_stretch = 1e-5f;
    const Bridge resting = bridge_with(settings);
    const auto plank_length = [](const Bridge& bridge, float plank) {
        return distance(bridge.sample({plank / 26.0f}).position, bridge.sample({(plank + 1.0f) / 26.0f}).position);
    };
    for (const glm::vec3& end :
         {glm::vec3(20.1f, 0.0f, 0.0f), {19.5f, 0.0f, 0.0f}, {17.0f, 3.0f, 5.0f}, {-14.0f, -2.0f, 0.0f}}) {
        CAPTURE(end.x);
        Bridge bridge = resting;
        move(bridge, {glm::vec3(0.0f), end}, 0.0f);
        CHECK(bridge.sample({1.0f}).position == about(end, 1e-5f));
        for (int plank = 0; plank < 26; ++plank) {
            const auto at = static_cast<float>(plank);
            CHECK(plank_length(bridge, at) == about(plank_length(resting, at), length(end) > 19.0f ? 0.003f : 0.05f));
            const BridgePlace place = bridge.locate(bridge.sample({at / 26.0f, 0.3f, 0.2f}).position);
            CHECK(glm::vec3(20.0f * place.along, place.across, place.height) ==
                  about(glm::vec3(at / 1.3f, 0.3f, 0.2f), 1e-4f));
        }
    }
}

TEST_CASE("ends that part stretch the ropes by Hooke's law, until they snap") {
    BridgeSettings settings;
    settings.breaking.rope_strength = 1e5f;
    Bridge bridge = bridge_with(settings);
    const float own = 400.0f * 9.81f * 20.0f / 8.0f;
    CHECK(bridge.step({}, tick).tension == about(own * std::sqrt(1.04f), 1.0f));
    const float tension = move(bridge, {glm::vec3(0.0f), {20.4f, 0.0f, 0.0f}}, 0.0f).tension;
    const float sag = -bridge.sample({0.5f}).position.y;
    const float stretched = 20.4f + 8.0f * sag * sag / (3.0f * 20.4f);
    CHECK(stretched / 20.133f - 1.0f == about(0.002f * (tension / own - 1.0f), 1e-4f));
    CHECK_FALSE(bridge.is_cut());
    const BridgeOutput out = move(bridge, {glm::vec3(0.0f), {20.6f, 0.0f, 0.0f}});
    CHECK(out.events.back().kind == BridgeEventKind::snapped);
    CHECK(bridge.is_cut());
}

TEST_CASE("steady sailing leaves the deck still, and an acceleration leans it") {
    Bridge bridge;
    for (int i = 1; i <= 64; ++i) {
        const glm::vec3 moved(0.0f, 0.0f, 5.0f * static_cast<float>(i) / 64.0f);
        move(bridge, {moved, moved + glm::vec3(20.0f, 0.0f, 0.0f)}, 1.0f / 64.0f);
    }
    CHECK(bridge.state().displacement.lateral[0] == 0.0f);
    CHECK(bridge.sample({0.4f}).velocity == about(glm::vec3(0.0f, 0.0f, 5.0f), 1e-4f));
    CHECK_FALSE(bridge.asleep());

    // Under an acceleration a, the first mode of a uniform deck settles at -(4 / pi) a / omega^2.
    support::Random random(3);
    float time = 0.0f;
    while (time < 20.0f) {
        const float dt = random.between(0.005f, 0.05f);
        time += dt;
        const glm::vec3 moved =
            glm::vec3(0.0f, 0.0f, 5.0f + 5.0f * time) + glm::vec3(0.0f, 1.0f, -0.5f) * (0.5f * time * time);
        move(bridge, {moved, moved + glm::vec3(20.0f, 0.0f, 0.0f)}, dt);
    }
    CHECK(bridge.state().displacement.lateral[0] == about(4.0f / pi * 0.5f / square(pi), 0.001f));
    CHECK(bridge.state().displacement.vertical[0] == about(-4.0f / pi / square(2.0f * pi), 0.001f));
    CHECK(bridge.state().displacement.vertical[1] == about(0.0f, 1e-4f));
    run(bridge, {}, 10, 5.0f);
    CHECK(bridge.asleep());
    CHECK(bridge.collider(9).velocity == glm::vec3(0.0f));
}

TEST_CASE("carry, boxes and mesh all follow moving ends, in any space") {
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        Bridge bridge = between_ships(frame);
        const Bridge resting = bridge;
        const BridgeGeometry geometry = make_geometry(bridge);
        BridgeMesh mesh;
        REQUIRE_FALSE(mesh.bind(bridge, geometry.source()));
        Rider rider;
        const BridgePlace place{0.3f, frame.length(0.4f)};
        glm::vec3 feet = bridge.sample(place).position;
        for (int i = 1; i <= 180; ++i) {
            const Pose before = bridge.collider(33).pose;
            const std::array loads{BridgeLoad{feet, 80.0f, &rider}};
            move(bridge, at_sea(static_cast<float>(i) * tick, frame), tick, loads);
            feet += rider.carry;
            const BridgeCollider box = bridge.collider(33);
            CHECK(box.pose.position == about(before.position + box.velocity * tick, frame.length(2e-5f)));
            CHECK(bridge.collider(33, 0.0f).pose.position == about(before.position, frame.length(2e-5f)));
            CHECK(rider.own_speed() < frame.length(0.002f));
        }
        CHECK(feet == about(bridge.sample(place).position, frame.length(2e-4f)));
        const BridgeSample deck = bridge.sample({7.5f / 26.0f});
        CHECK(to_world(bridge.collider(7).pose, {0.0f, frame.length(0.03f), 0.0f}) ==
              about(deck.position, frame.length(0.01f)));
        CHECK(bridge.colliders_near({}).indices.size() == 78);

        std::vector<BridgeVertex> vertices = geometry.vertices;
        CHECK(mesh.deform(bridge, {{&vertices[0].position.x, vertices.size(), sizeof(BridgeVertex)}}).written ==
              vertices.size());
        const Bounds bounds = mesh.bounds(bridge);
        for (std::size_t i = 0; i < vertices.size(); i += 5) {
            const BridgePlace rest = resting.locate(to_world(geometry.pose, geometry.vertices[i].position));
            const float tolerance =
                frame.length(i < geometry.posts.vertices.first ? 0.05f : 0.15f); // Posts do not turn.
            CHECK(to_world(geometry.pose, vertices[i].position) == about(bridge.sample(rest).position, tolerance));
            CHECK(touches(bounds, {vertices[i].position, vertices[i].position}));
        }
        CHECK(field_of(shader_uniforms(bridge).error) == "bridge");
    }
}

TEST_CASE("a mesh is refused once the settings have another span") {
    Bridge bridge;
    BridgeGeometry geometry = make_geometry(bridge);
    BridgeMesh mesh;
    REQUIRE_FALSE(mesh.bind(bridge, geometry.source()));
    const BridgeMeshTarget target{{&geometry.vertices[0].position.x, geometry.vertices.size(), sizeof(BridgeVertex)}};
    REQUIRE_FALSE(bridge.notify_teleport({9000.1f, 3.3f, 7.7f}, {9012.1f, 3.3f, 23.7f}));
    CHECK_FALSE(mesh.deform(bridge, target).error);
    REQUIRE_FALSE(bridge.notify_teleport(glm::vec3(0.0f), {22.0f, 1.0f, 0.0f}));
    CHECK(field_of(mesh.deform(bridge, target).error) == "bridge");
}

TEST_CASE("a bridge at sea survives retuning, a shift of origin and a teleport with no jolt") {
    Bridge bridge;
    for (int i = 1; i <= 120; ++i) {
        move(bridge, at_sea(static_cast<float>(i) * tick));
    }
    const glm::vec3 jump(64.0f, 0.0f, -32.0f);
    const BridgeEnds next = at_sea(121.0f * tick);
    Bridge other = bridge;
    REQUIRE_FALSE(other.configure(other.settings()));
    SUBCASE("shift") { REQUIRE_FALSE(other.shift_origin(-jump)); }
    SUBCASE("teleport") { REQUIRE_FALSE(other.notify_teleport(other.ends().start + jump, other.ends().end + jump)); }
    move(bridge, next);
    move(other, {next.start + jump, next.end + jump});
    CHECK(other.collider(13).pose.position == about(bridge.collider(13).pose.position + jump, 0.002f));
    CHECK(other.collider(13).velocity == about(bridge.collider(13).velocity, 0.1f));
}

TEST_CASE("the ends are found on their bodies, one step ahead") {
    World world;
    const BodyId ship = world.add(Shape::box(glm::vec3(1.0f))).body;
    const glm::vec3 centre(20.0f, 0.0f, 0.0f);
    REQUIRE_FALSE(world.set_state(ship, {{centre}, centre, {0.0f, 0.0f, 4.0f}, {0.0f, 0.0f, pi}}));
    const BridgeMount quay{{1.0f, 2.0f, 3.0f}};
    const FoundBridgeEnds found = find_ends(world, quay, {{2.0f, 0.0f, 0.0f}, ship}, 0.5f);
    CHECK(found.ends.start == quay.point);
    CHECK(found.ends.end == about(glm::vec3(20.0f, 2.0f, 2.0f), 1e-5f));
    CHECK(field_of(find_ends(world, quay, {glm::vec3(support::infinity), ship}, tick).error) == "end.point");
    REQUIRE_FALSE(world.remove(ship));
    CHECK(find_ends(world, quay, {{}, ship}, tick).error.code() == ErrorCode::not_found);
}

TEST_CASE("bad ends are refused by name") {
    Bridge bridge;
    const auto refused = [&](const BridgeEnds& ends) {
        return field_of(bridge.step({{}, {}, {}, {}, ends}, tick).error);
    };
    CHECK(refused({glm::vec3(support::not_a_number), {}}) == "ends.start");
    CHECK(refused({{}, {0.1f, 0.0f, 0.0f}}) == "ends.end");
    CHECK(refused({{}, {5.0f, 11.0f, 0.0f}}) == "ends.end");
    CHECK(support::hash_of(bridge.state()) == support::hash_of(BridgeState{}));
    BridgeState state;
    state.ends.offsets.end.x = -20.0f;
    CHECK(field_of(bridge.restore(state)) == "ends.moved");
    state.ends.moved = true;
    CHECK(field_of(bridge.restore(state)) == "ends.end");
}

} // namespace bridge_tests::ends
