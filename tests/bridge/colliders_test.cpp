#include "fixtures.hpp"

#include <whipcord/core/detail/closest.hpp>
#include <whipcord/world.hpp>

#include <algorithm>
#include <vector>

namespace bridge_tests::colliders {

World world_of(const Bridge& bridge) {
    World world;
    for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
        REQUIRE_FALSE(world.add(bridge.collider_shape(i), bridge.collider(i).pose).error);
    }
    return world;
}

/// How far the first box that a ray meets, from above a place, is above that place.
float box_height_over(const World& world, const Bridge& bridge, const BridgePlace& place) {
    const glm::vec3 point = bridge.sample(place).position;
    const glm::vec3 up = bridge.settings().space.up * from_si(bridge.settings().space, 0.3f);
    const std::optional<Hit> hit = world.cast({point + up, point - up}, {});
    REQUIRE(hit);
    return 0.3f - 0.6f * hit->fraction;
}

// An optimised build by g++ 12 gets this wrong if the knots are assigned without `assign_large`.
TEST_CASE("bridge: straight after configure, each plank lies along the span") {
    BridgeSettings settings;
    settings.start = {0.0f, 0.0f, 10.0f};
    settings.end = {0.0f, 0.0f, -10.0f};
    settings.collider_roll = ColliderRoll::tilted;
    Bridge bridge;
    REQUIRE_FALSE(bridge.configure(settings));
    for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
        const glm::quat rotation = bridge.collider(i).pose.rotation;
        CHECK(is_unit(rotation));
        CHECK(distance(rotate(rotation, {0.0f, 0.0f, 1.0f}), glm::vec3(1.0f, 0.0f, 0.0f)) < 1e-5f);
    }
}

TEST_CASE("a spring bridge carries a player: mesh and colliders sag alike") {
    const Bridge bridge = settled_under({0.5f}, 80.0f);
    const std::optional<Hit> hit = world_of(bridge).cast({{10.0f, 0.0f, 0.0f}, {10.0f, -2.0f, 0.0f}}, {});
    REQUIRE(hit);
    CHECK(hit->point.y == about(-1.0994f, 3e-4f));

    glm::vec3 vertex(10.0f, -1.0f, 0.0f);
    const StridedSpan<float> span(&vertex.x, 1, sizeof vertex);
    BridgeMesh mesh;
    REQUIRE_FALSE(mesh.bind(bridge, {span}));
    REQUIRE(mesh.deform(bridge, {span}).written == 1);
    CHECK(vertex.y == about(-1.0994f, 1e-4f));
}

TEST_CASE("26 planks follow the deck with no crack or step, and 52 rail boxes follow its rails") {
    const Bridge bridge = displaced({{-0.35f, 0.15f}, {0.4f}, 0.1f});
    REQUIRE(bridge.collider_count() == 78);
    const World world = world_of(bridge);
    for (int i = 0; i <= 1300; ++i) {
        const float tolerance = i < 100 || i > 1200 ? 0.02f : 0.004f; // Straight planks cut across the fade's curve.
        CHECK(box_height_over(world, bridge, {static_cast<float>(i) / 1300.0f}) == about(0.0f, tolerance));
    }
    for (std::size_t i = 2; i < 24; ++i) {
        const float along = (static_cast<float>(i) + 0.5f) / 26.0f;
        CHECK(bridge.collider(26 + i).pose.position == about(bridge.sample({along, -0.78f, 0.5f}).position, 0.004f));
        CHECK(bridge.collider(52 + i).pose.position == about(bridge.sample({along, 0.78f, 0.5f}).position, 0.004f));
        const glm::vec3 forwards = rotate(bridge.collider(i).pose.rotation, {1.0f, 0.0f, 0.0f});
        CHECK(forwards.y / forwards.x == about(bridge.sample({along}).slope, 0.005f));
    }
}

TEST_CASE("boxes turn with roll only when asked, in any space") {
    for (const support::Frame& frame : support::frames()) {
        BridgeSettings settings = crooked(frame);
        const PerBridgeMode<float> rolled{{}, {}, frame.length(0.09f)};
        const Bridge level = displaced(rolled, settings);
        settings.collider_roll = ColliderRoll::tilted;
        const Bridge tilted = displaced(rolled, settings);
        const BridgePlace edge{0.5f, frame.length(0.5f)};
        CHECK(box_height_over(world_of(level), level, edge) == about(-0.06f, 0.002f));
        CHECK(box_height_over(world_of(tilted), tilted, edge) == about(0.0f, 0.002f));
        const glm::vec3 across = level.collider(65).pose.position - level.collider(39).pose.position;
        CHECK(frame.vector_back(across).y == about(0.12f * 1.56f, 0.002f));
    }
}

TEST_CASE("a box's velocities take it from its last pose to this one, alone or with all the others") {
    for (const ColliderRoll roll : {ColliderRoll::level, ColliderRoll::tilted}) {
        for (const support::Frame& frame : support::frames()) {
            BridgeSettings settings = crooked(frame);
            settings.collider_roll = roll;
            Bridge bridge = shaken(settings);
            hit(bridge, {0.4f}, frame.vector({0.0f, -3000.0f, 0.0f})); // Into the stops.
            const Bridge before = bridge;
            run(bridge, {}, 1);
            std::vector<BridgeCollider> all(78);
            REQUIRE_FALSE(bridge.colliders(all));
            for (std::size_t i = 0; i < all.size(); ++i) {
                const Pose from = before.collider(i).pose;
                CHECK(support::hash_of(all[i].pose) == support::hash_of(bridge.collider(i).pose));
                CHECK(bridge.collider(i, 0.0f).pose.position == from.position);
                CHECK(all[i].pose.position == about(from.position + all[i].velocity * tick, frame.length(1e-5f)));
                const glm::quat turn = rotation_from_vector(all[i].angular_velocity * tick);
                CHECK(all[i].pose.rotation == about(compose(turn, from.rotation), 3e-3f));
            }
        }
    }
}

TEST_CASE("a box that is not picked cannot be touched, however stale its pose") {
    support::Random random(7);
    int touched = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        BridgeSettings settings = seed % 2 == 0 ? BridgeSettings{} : crooked();
        settings.collider_roll = seed % 3 == 0 ? ColliderRoll::tilted : ColliderRoll::level;
        settings.end.y += seed % 5 == 0 ? 25.0f : 0.0f;
        const Bridge stale = shaken(settings, seed, 1.0f);
        const Bridge now = shaken(settings, seed + 100, 1.0f);
        for (int trial = 0; trial < 20; ++trial) {
            const glm::vec3 start = stale.sample({random.between(0.0f, 1.0f)}).position + random.in_cube(1.2f);
            const glm::vec3 reach = random.in_cube(trial % 2 == 0 ? 0.2f : 6.0f);
            const std::array volumes{Capsule{start, start + reach, random.between(0.0f, 0.3f)}};
            const NearBridgeColliders picked = now.colliders_near(volumes);
            for (std::size_t i = 0; i < 78; ++i) {
                if (detail::gap_between(volumes[0], stale.collider_shape(i), stale.collider(i).pose) <= 0.0f) {
                    ++touched;
                    CHECK(std::binary_search(picked.indices.begin(), picked.indices.end(), i));
                }
            }
        }
    }
    CHECK(touched > 300);
}

TEST_CASE("a host that says where it has the boxes moves only those that are touched there or now") {
    support::Random random(8);
    int touched = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        BridgeSettings settings = seed % 2 == 0 ? BridgeSettings{} : crooked();
        settings.collider_roll = seed % 3 == 0 ? ColliderRoll::tilted : ColliderRoll::level;
        const Bridge stale = shaken(settings, seed, 1.0f);
        Bridge now = shaken(settings, seed + 100, 1.0f);
        run(now, {}, 1, 0.05f);
        std::vector<Pose> placed;
        for (std::size_t i = 0; i < 78; ++i) {
            placed.push_back(stale.collider(i).pose);
        }
        for (int trial = 0; trial < 20; ++trial) {
            const glm::vec3 start = now.sample({random.between(0.0f, 1.0f)}).position + random.in_cube(1.0f);
            const std::array volumes{Capsule{start, start + random.in_cube(0.5f), 0.2f}};
            const NearBridgeColliders picked = now.colliders_near(volumes, placed);
            for (std::size_t i = 0; i < 78; ++i) {
                for (const Pose& pose : {placed[i], now.collider(i, 0.0f).pose, now.collider(i).pose}) {
                    if (detail::gap_between(volumes[0], now.collider_shape(i), pose) <= 0.0f) {
                        ++touched;
                        CHECK(std::binary_search(picked.indices.begin(), picked.indices.end(), i));
                    }
                }
            }
        }
    }
    CHECK(touched > 300);

    const Bridge bridge;
    std::vector<Pose> placed;
    for (const BridgeBox& box : make_geometry(bridge).colliders) {
        placed.push_back(box.pose);
    }
    const std::array rider{Capsule{{10.4f, -0.75f, 0.0f}, {10.4f, 0.5f, 0.0f}, 0.3f}};
    CHECK(bridge.colliders_near(rider, placed).indices.size() == 1);
    placed[26 + 13].position.z = -0.3f; // A rail that was left in the rider's way, and one that was never placed.
    CHECK(bridge.colliders_near(rider, placed).indices.back() == 26 + 13);
    placed[26 + 13] = bridge.collider(26 + 13).pose;
    placed[52 + 13].position.y = support::not_a_number;
    CHECK(bridge.colliders_near(rider, placed).indices.back() == 52 + 13);
    CHECK(field_of(bridge.colliders_near(rider, {placed.data(), 77}).error) == "placed");
}

TEST_CASE("only a few boxes are near a rider, none is near what passes by, and all can be picked at once") {
    const Bridge bridge;
    const Capsule rider{{10.3f, -0.7f, 0.0f}, {10.3f, 0.5f, 0.0f}, 0.3f};
    const std::array twice{rider, rider};
    CHECK(bridge.colliders_near(twice).indices.size() == 6);
    const std::array passing{Capsule{{0.0f, 0.0f, 2.0f}, {20.0f, 0.0f, 2.0f}, 0.3f},
                             Capsule{{10.0f, 1.5f, -9.0f}, {10.0f, 1.5f, 9.0f}, 0.0f}};
    CHECK(bridge.colliders_near(passing).indices.empty());

    BridgeSettings settings;
    settings.plank_count = max_bridge_planks;
    const std::array everything{Capsule{{0.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.0f}, 1e9f}};
    CHECK(bridge_with(settings).colliders_near(everything).indices.size() == 3 * max_bridge_planks);
}

} // namespace bridge_tests::colliders
