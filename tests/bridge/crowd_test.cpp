#include "fixtures.hpp"
#include "set_pieces.hpp"

#include <algorithm>
#include <vector>

namespace bridge_tests::crowds {

/// People of 80 kg who stand near the middle.
void stand(Bridge& bridge, std::size_t people, float dt) {
    std::vector<BridgeLoad> loads;
    for (std::size_t i = 0; i < people; ++i) {
        loads.push_back({bridge.sample({0.47f + 0.02f * static_cast<float>(i % 4)}).position});
    }
    run(bridge, {loads}, 1, dt);
}

TEST_CASE("it still bounces with any number aboard") {
    for (const float inertia : {0.0f, 1.0f}) {
        float last_dip = 0.0f;
        for (const std::size_t people : {4U, 8U, 40U, 400U}) {
            CAPTURE(people);
            BridgeSettings settings;
            settings.load_inertia = inertia;
            Bridge bridge = bridge_with(settings);
            stand(bridge, people, 100.0f);
            const float dip = -bridge.state().displacement.vertical[0];
            CHECK(dip > last_dip);
            CHECK(dip < 0.85f * 0.35f);
            last_dip = dip;
            const std::array landing{BridgeImpulse{bridge.sample({0.5f}).position, {0.0f, -480.0f, 0.0f}}};
            const std::vector<BridgeLoad> crowd(people, {landing[0].point});
            run(bridge, {crowd, {}, landing}, 1, 0.0f);
            Range swing{0.0f, 0.0f};
            for (int i = 0; i < 240; ++i) {
                stand(bridge, people, 1.0f / 240.0f);
                const float off = bridge.state().displacement.vertical[0] + dip;
                swing = {minimum(swing.low, off), maximum(swing.high, off)};
            }
            const float least = people <= 8 ? 0.03f : 0.001f;
            CHECK(swing.low < -least);
            CHECK(swing.high > least);
        }
    }
}

TEST_CASE("a load with inertia slows the swing, and takes its part of a blow") {
    BridgeSettings settings;
    settings.load_inertia = 1.0f;
    settings.gravity = 0.0f;
    settings.vertical[0].damping_ratio = 0.0f;
    const float omega = 2.0f * pi * std::sqrt(200.0f / 280.0f);
    for (const int steps : {1, 7, 200}) {
        Bridge bridge = bridge_with(settings);
        const std::array loads{BridgeLoad{{10.0f, -1.0f, 0.0f}}};
        const std::array blow{BridgeImpulse{loads[0].position, {0.0f, -140.0f, 0.0f}}};
        run(bridge, {loads, {}, blow}, 1, 0.0f);
        CHECK(bridge.state().velocity.vertical[0] == about(-0.5f, 1e-5f));
        run(bridge, {loads}, steps, 2.6f / static_cast<float>(steps));
        CHECK(bridge.state().displacement.vertical[0] == about(-0.5f / omega * std::sin(2.6f * omega), 1e-5f));
    }
}

TEST_CASE("a loaded bridge swings at the frequency of a taut rope with those masses") {
    // One mass m in the middle of a rope of mass M has x tan x = M / m, where x is pi / 2 with none.
    const double ratio =
        bridge_measures::taut_rope_frequency({0.5f}, 8000.0) / bridge_measures::taut_rope_frequency({}, 8000.0);
    CHECK(ratio * 0.25 * bridge_measures::tau == about(1.31384, 1e-5));
    CHECK(bridge_measures::loaded_frequency_error({0.2f, 0.23f, 0.26f, 0.29f, 0.8f}) < 0.02);
}

TEST_CASE("the order of loads with inertia changes no bit") {
    BridgeSettings settings = crooked();
    settings.load_inertia = 0.8f;
    Bridge forwards = shaken(settings, 2, 0.1f);
    Bridge backwards = forwards;
    support::Random random(5);
    std::vector<BridgeLoad> loads;
    loads.reserve(30);
    for (int i = 0; i < 30; ++i) {
        loads.push_back({forwards.sample({random.between(0.0f, 1.0f), random.between(-0.7f, 0.7f)}).position});
    }
    run(forwards, {loads}, 3);
    std::reverse(loads.begin(), loads.end());
    run(backwards, {loads}, 3);
    CHECK(support::hash_of(forwards.state()) == support::hash_of(backwards.state()));
}

TEST_CASE("a marching crowd's footsteps are all reported, in order and after any break") {
    for (const std::size_t room : {40U, 20U}) {
        Bridge bridge;
        std::vector<Rider> riders(40);
        std::vector<BridgeLoad> loads;
        for (std::size_t i = 0; i < riders.size(); ++i) {
            riders[i].id = i * 7 % 40;
            loads.push_back({{9.98f, -1.0f, 0.0f}, 1.0f, &riders[i], Footfall::next});
        }
        run(bridge, {loads}, 1);
        for (BridgeLoad& load : loads) {
            load.position.x = 10.0f;
        }
        std::vector<BridgeEvent> more(room);
        const std::array<std::uint32_t, 1> plank{2};
        BridgeInput input{loads};
        input.knock_outs = plank;
        input.more_events = more;
        const BridgeOutput out = bridge.step(input, tick);
        std::vector<BridgeEvent> all(out.events.begin(), out.events.end());
        all.insert(all.end(), out.more_events.begin(), out.more_events.end());
        REQUIRE(all.size() == minimum<std::size_t>(41, 8 + room));
        CHECK(out.dropped_events == 41 - all.size());
        CHECK(all[0].kind == BridgeEventKind::plank_lost);
        for (std::size_t i = 1; i < all.size(); ++i) {
            CHECK(all[i].rider == i - 1);
        }
    }
}

TEST_CASE("a refused step carries nobody") {
    Bridge bridge;
    Rider rider;
    const std::array loads{BridgeLoad{bridge.sample({0.5f}).position, 80.0f, &rider}};
    run(bridge, {loads}, 10);
    REQUIRE(rider.carry.y < -0.005f);
    REQUIRE(bridge.step({loads}, -1.0f).error);
    CHECK(rider.carry == glm::vec3(0.0f));
    CHECK(bridge.carry(loads[0].position) == glm::vec3(0.0f));
    run(bridge, {loads}, 1);
    CHECK(bridge.carry(loads[0].position).y < -0.005f);
}

TEST_CASE("the inverse mass at a place is the speed that a unit impulse gives it") {
    for (const support::Frame& frame : support::frames()) {
        Bridge bridge = bridge_with(crooked(frame));
        const BridgePlace place{0.37f, frame.length(0.5f), frame.length(0.4f)};
        const glm::vec3 direction = frame.direction(normalise(glm::vec3(0.3f, -1.0f, 0.6f)));
        const float inverse_mass = bridge.inverse_mass(place, 3.0f * direction);
        hit(bridge, place, direction * frame.length(10.0f));
        CHECK(dot(bridge.sample(place).velocity, direction) ==
              about(frame.length(10.0f) * inverse_mass, frame.length(1e-5f)));
    }
    CHECK(Bridge().inverse_mass({0.5f}, {0.0f, 1.0f, 0.0f}) == about(1.0f / 200.0f, 1e-7f));
    CHECK(Bridge().inverse_mass({0.5f}, glm::vec3(support::infinity)) == 0.0f);
}

BodyId add_prop(World& world, const Shape& shape, const glm::vec3& centre, float mass) {
    const BodyId body = world.add(shape, {centre}).body;
    REQUIRE_FALSE(world.set_state(body, {{centre}, centre, {}, {}, 1.0f / mass}));
    return body;
}

TEST_CASE("bodies that rest on the deck become loads, and those near it do not") {
    const Bridge bridge = displaced({{-0.2f}, {0.3f}});
    World world;
    for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
        REQUIRE_FALSE(world.add(bridge.collider_shape(i), bridge.collider(i).pose).error);
    }
    const Shape crate = Shape::box(glm::vec3(0.3f));
    const auto at = [&](const BridgePlace& place) {
        return bridge.sample({place.along, place.across}).position + glm::vec3(0.0f, place.height, 0.0f);
    };
    add_prop(world, crate, at({0.5f, 0.2f, 0.9f}), 20.0f); // On the next one.
    add_prop(world, crate, at({0.5f, 0.2f, 0.3f}), 50.0f);
    add_prop(world, Shape::sphere(0.05f), at({0.03f, -0.6f, 0.05f}), 2.0f);
    add_prop(world, crate, at({0.3f, 0.0f, 1.0f}), 7.0f);            // In the air.
    add_prop(world, crate, at({0.3f, 0.0f, 1.6f}), 7.0f);            // On that one.
    add_prop(world, crate, at({0.4f, 0.0f, -0.4f}), 7.0f);           // Under the deck.
    add_prop(world, crate, at({0.6f, 1.2f, 0.3f}), 7.0f);            // Beside it.
    REQUIRE_FALSE(world.add(crate, {at({0.8f, 0.0f, 0.3f})}).error); // Not dynamic.
    const std::array<glm::vec3, 3> corners{{{-0.3f, -0.39f, -0.3f}, {0.3f, -0.39f, -0.3f}, {0.0f, -0.39f, 0.3f}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    for (const BridgePlace& place : {BridgePlace{0.55f, 0.0f, 0.4f}, BridgePlace{0.7f, 0.0f, 1.5f}}) {
        const BodyId hull = world.add(TriangleMesh{corners, indices}, {at(place)}).body;
        REQUIRE_FALSE(world.set_state(hull, {{at(place)}, at(place), {}, {}, 0.1f}));
    }

    std::array<BridgeLoad, 8> loads{};
    const BridgeProps props = find_props(world, bridge, loads);
    REQUIRE_FALSE(props.error);
    REQUIRE(props.count == 4);
    CHECK_FALSE(props.overflowed);
    const std::array masses{2.0f, 50.0f, 10.0f, 20.0f};
    for (std::size_t i = 0; i < masses.size(); ++i) {
        CHECK(loads[i].mass == about(masses[i], 1e-4f));
        CHECK(bridge.on_deck(bridge.locate(loads[i].position)));
    }
    CHECK(loads[3].position == about(at({0.5f, 0.2f}), 1e-4f));
    CHECK(find_props(world, bridge, {loads.data(), 3}).overflowed);
    CHECK(field_of(find_props(world, bridge, {nullptr, 3}).error) == "loads");
}

} // namespace bridge_tests::crowds
