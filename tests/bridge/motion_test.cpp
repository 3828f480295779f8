#include "fixtures.hpp"
#include "measures.hpp"

#include <cmath>

namespace bridge_tests::motion {

TEST_CASE("a footstep's response is the closed form at any rate") {
    CHECK(bridge_measures::footstep_rate_error() < 1e-4);
}

TEST_CASE("a long hitch does not explode the bridge") {
    bridge_measures::Footstep hitch;
    bridge_measures::Footstep smooth;
    hitch.step(2.0f);
    for (int i = 0; i < 120; ++i) {
        smooth.step(tick);
    }
    const BridgePlace place{0.3f, 0.7f, 1.0f};
    CHECK(length(smooth.bridge.sample(place).velocity) > 0.01f);
    CHECK(hitch.bridge.sample(place).displacement == about(smooth.bridge.sample(place).displacement, 1e-7f));
    CHECK(hitch.bridge.sample(place).velocity == about(smooth.bridge.sample(place).velocity, 1e-6f));
}

TEST_CASE("a blow takes a mode no further than its travel, where it stores no energy") {
    BridgeSettings settings;
    settings.vertical[0].damping_ratio = 0.0f;
    Bridge bridge = bridge_with(settings);
    hit(bridge, {0.5f}, {0.0f, -2e5f, 0.0f}); // It reaches the stop in 0.35 ms, and starts from rest there.
    run(bridge, {}, 10);
    CHECK(bridge.state().displacement.vertical[0] ==
          about(-0.35f * std::cos(2.0f * pi * (1.0f / 6.0f - 3.5e-4f)), 1e-5f));
}

/// Semi-implicit Euler in doubles, with stops, at 10 microseconds.
double stepped_finely(const BridgeMode& mode, double velocity, double force, double time) {
    double natural = bridge_measures::tau * static_cast<double>(mode.frequency);
    const auto travel = static_cast<double>(mode.travel);
    const double past = std::fabs(force) / (static_cast<double>(mode.mass) * natural * natural * travel) - 0.6;
    natural *= past > 0.0 ? std::sqrt((0.6 + past) / (0.6 + past / (1.0 + 4.0 * past))) : 1.0; // The load stiffens it.
    double at = 0.0;
    for (int i = 0; i < static_cast<int>(time * 1e5); ++i) {
        const double drag = 2.0 * static_cast<double>(mode.damping_ratio) * natural * velocity;
        velocity += 1e-5 * (force / static_cast<double>(mode.mass) - natural * natural * at - drag);
        at += 1e-5 * velocity;
        velocity = std::fabs(at) > travel ? 0.0 : velocity;
        at = clamped(at, -travel, travel);
    }
    return at;
}

TEST_CASE("hitting the stops is exact at any rate and any damping") {
    for (const float ratio : {0.005f, 0.05f, 1.0f, 2.0f}) {
        for (const float force : {0.0f, 1500.0f, -1500.0f, 4000.0f}) {
            BridgeSettings settings;
            settings.vertical[0].damping_ratio = ratio;
            settings.sleep_amplitude = 0.0f;
            const double expected = stepped_finely(settings.vertical[0], -15.0, static_cast<double>(force), 1.7);
            for (const int steps : {1, 3, 102}) {
                CAPTURE(ratio);
                CAPTURE(force);
                CAPTURE(steps);
                Bridge bridge = bridge_with(settings);
                hit(bridge, {0.5f}, {0.0f, -3000.0f, 0.0f});
                const std::array forces{BridgeForce{{10.0f, -1.0f, 0.0f}, {0.0f, force, 0.0f}}};
                run(bridge, {{}, {}, {}, forces}, steps, 1.7f / static_cast<float>(steps));
                CHECK(bridge.state().displacement.vertical[0] == about(expected, 1e-4));
            }
        }
    }
}

TEST_CASE("a sway is braked evenly to rest at the end of its travel, at any rate") {
    // From 4 m/s, 0.4 m takes 0.2 s at 20 m/s^2. It then swings back from rest.
    BridgeSettings settings;
    settings.lateral[0].damping_ratio = 0.0f;
    for (const int steps : {1, 3, 24}) {
        CAPTURE(steps);
        Bridge bridge = bridge_with(settings);
        hit(bridge, {0.5f}, {0.0f, 0.0f, 800.0f});
        run(bridge, {}, steps, 0.1f / static_cast<float>(steps));
        CHECK(bridge.state().displacement.lateral[0] == about(0.3f, 1e-5f));
        CHECK(bridge.state().velocity.lateral[0] == about(2.0f, 1e-4f));
        run(bridge, {}, steps, 0.6f / static_cast<float>(steps));
        CHECK(bridge.state().displacement.lateral[0] == about(0.0f, 1e-5f));
        CHECK(bridge.state().velocity.lateral[0] == about(-0.4f * pi, 1e-4f));
    }
}

TEST_CASE("a storm takes the sway to the end of its travel gently, and the same at any rate") {
    const auto gusts = [](float speed, int second) {
        return BridgeInput{{}, {{0.0f, 0.0f, 1.0f}, second % 2 == 0 ? speed : 0.0f}};
    };
    for (const float speed : {18.0f, 40.0f, 300.0f}) {
        CAPTURE(speed);
        Bridge fine;
        Bridge coarse;
        float furthest = 0.0f;
        float hardest = 0.0f;
        for (int second = 0; second < 20; ++second) {
            for (int i = 0; i < 240; ++i) {
                const float before = fine.state().velocity.lateral[0];
                run(fine, gusts(speed, second), 1, 1.0f / 240.0f);
                furthest = maximum(furthest, fine.state().displacement.lateral[0]);
                hardest = maximum(hardest, 240.0f * std::fabs(fine.state().velocity.lateral[0] - before));
            }
            run(coarse, gusts(speed, second), 1, 1.0f);
            CHECK(coarse.state().displacement.lateral[0] == about(fine.state().displacement.lateral[0], 1e-4f));
        }
        CHECK(furthest == about(0.4f, 1e-4f));
        CHECK(hardest < 0.8f * 9.81f); // What a friction of 0.8 can hold.
    }
}

TEST_CASE("retuning keeps the motion going") {
    Bridge bridge = displaced({{0.2f, 0.1f}, {0.3f}, 0.0f});
    run(bridge, {}, 1);
    const BridgeState before = bridge.state();
    BridgeSettings settings = bridge.settings();
    settings.vertical[0] = {3.0f, 0.0f, 200.0f, 0.35f};
    settings.vertical.erase(1);
    settings.lateral[0].travel = 0.1f;
    REQUIRE_FALSE(bridge.configure(settings));
    CHECK(bridge.state().displacement.vertical[0] == before.displacement.vertical[0]);
    CHECK(bridge.state().displacement.vertical[1] == 0.0f);
    CHECK(bridge.state().displacement.lateral[0] == 0.1f);

    run(bridge, {}, 10); // Half of the new period.
    CHECK(bridge.state().displacement.vertical[0] == about(-before.displacement.vertical[0], 1e-5f));
    CHECK(bridge.state().velocity.vertical[0] == about(-before.velocity.vertical[0], 1e-4f));
}

TEST_CASE("a bridge at rest sleeps at exactly its rest shape, with its boxes stopped") {
    Bridge bridge;
    const Bridge resting;
    hit(bridge, {0.3f, 0.5f}, {0.0f, -200.0f, 100.0f});
    BridgeOutput out;
    for (int i = 0; i < 3600 && !bridge.asleep(); ++i) {
        CHECK(out.events.empty());
        const BridgeCollider last_awake = bridge.collider(13);
        out = bridge.step({}, tick);
        CHECK((!bridge.asleep() || last_awake.pose.position == resting.collider(13).pose.position));
    }
    CHECK(bridge.state().time > 15.0); // The sway takes this long to fall from 13 cm to 0.1 mm.
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].kind == BridgeEventKind::slept);
    CHECK(bridge.sample({0.3f, 0.5f, 1.0f}, 0.5f).position == resting.sample({0.3f, 0.5f, 1.0f}).position);
    CHECK(bridge.collider(13).velocity == glm::vec3(0.0f));
}

TEST_CASE("any force wakes it") {
    const glm::vec3 middle(10.0f, -1.0f, 0.0f);
    const std::array loads{BridgeLoad{middle, 0.001f}};
    const std::array impulses{BridgeImpulse{middle, {0.0f, 0.0f, 0.001f}}};
    const std::array forces{BridgeForce{middle, {0.0f, 0.001f, 0.0f}}};
    for (const BridgeInput& input : {BridgeInput{loads}, BridgeInput{{}, {{0.0f, 0.0f, 1.0f}, 0.01f}},
                                     BridgeInput{{}, {}, impulses}, BridgeInput{{}, {}, {}, forces}}) {
        Bridge bridge;
        const BridgeOutput out = bridge.step(input, tick);
        REQUIRE(out.events.size() == 1);
        CHECK(out.events[0].kind == BridgeEventKind::woke);
        CHECK(length(bridge.sample({0.5f}).velocity) > 0.0f);
        run(bridge, input, 100);
        CHECK_FALSE(bridge.asleep());
        run(bridge, {}, 600);
        REQUIRE(bridge.asleep());
        CHECK(bridge.step(input, tick).events[0].key() != out.events[0].key());
    }
}

TEST_CASE("a pause moves nothing and carries nobody") {
    Bridge bridge = shaken({});
    Rider rider;
    const std::array loads{BridgeLoad{bridge.sample({0.4f}).position, 80.0f, &rider}};
    run(bridge, {loads}, 1);
    const BridgeState before = bridge.state();
    REQUIRE(length(rider.carry) > 0.0f);
    run(bridge, {loads, {{0.0f, 0.0f, 1.0f}, 10.0f}}, 3, 0.0f);
    CHECK(support::hash_of(bridge.state().displacement) == support::hash_of(before.displacement));
    CHECK(support::hash_of(bridge.state().velocity) == support::hash_of(before.velocity));
    CHECK(rider.carry == glm::vec3(0.0f));
    CHECK(bridge.collider(10).velocity == glm::vec3(0.0f));
}

} // namespace bridge_tests::motion
