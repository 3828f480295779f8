// Aim: its accuracy, its limits, the places where it could flip, and its smoothing.
#include "aim_scenario.hpp"
#include "chain_cases.hpp"

#include <support/proofs.hpp>
#include <support/test.hpp>

namespace aim_test {

using namespace whipcord;
using support::about;

/// A chest, a neck and a head, with the eye 0.1 above the head joint and 0.1 ahead.
AimInput person(const glm::vec3& target) {
    AimInput input;
    for (const float height : {1.3f, 1.5f, 1.6f}) {
        input.joints.push_back({{0.0f, height, 0.0f}});
    }
    input.origin = {0.0f, 1.7f, 0.1f};
    input.target = target;
    return input;
}

TEST_CASE("aim: an offset ray meets any target inside the limits") {
    support::Random random(1);
    for (std::size_t i = 0; i < 2000; ++i) {
        const AimInput input = chain_cases::any_aim(random, 1 + i % 5);
        const AimOutput out = solve_aim(input);
        REQUIRE(chain_cases::aim_error(input, out) < 1e-4);
        REQUIRE(out.origin == about(glm::vec3(chain_cases::turned_ray(input, out).origin), 1e-5f));
    }
}

TEST_CASE("aim: a barrel beside its pivot turns by the arcsine of offset over range") {
    AimInput input;
    input.joints.push_back({});
    input.origin = {0.5f, 0.0f, 0.3f};
    input.target = {0.0f, 0.0f, 1.0f};
    CHECK(solve_aim(input).corrections[0] == about(rotation_about({0.0f, 1.0f, 0.0f}, -pi / 6.0f), 1e-5f));
}

TEST_CASE("aim: joints share the turn by weight, add no roll, and stop at the limits") {
    AimInput input = person({1e5f, 0.0f, 1e5f});
    input.joints[0].weight = 0.0f;
    input.joints[2].weight = 0.5f;
    const AimOutput out = solve_aim(input);
    CHECK(out.corrections[0] == identity_rotation());
    CHECK(out.corrections[1] == about(rotation_about(input.up, pi / 6.0f), 1e-4f));
    CHECK(rotate(solve_aim(person({3.0f, 4.0f, 1.0f})).corrections[2], {1.0f, 0.0f, 0.0f}).y == about(0.0f, 1e-6f));

    const AimOutput limited = solve_aim(person({-5.0f, -4.0f, 0.0f}), {{}, 0.5f, 0.2f, 0.3f});
    CHECK(limited.direction ==
          about(glm::vec3(-std::sin(0.5f) * std::cos(0.3f), -std::sin(0.3f), std::cos(0.5f) * std::cos(0.3f)), 1e-5f));
    CHECK(limited.miss > 1.0f);
    input.weight = 0.0f;
    CHECK(solve_aim(input).corrections[2] == identity_rotation());
}

TEST_CASE("aim: with no smoothing, nothing flips as a target passes behind, overhead or through the body") {
    const std::array<std::array<glm::vec3, 2>, 5> paths{{{{{3.0f, 1.5f, -2.0f}, {-3.0f, 1.5f, -2.0f}}},
                                                         {{{0.0f, 4.0f, 3.0f}, {0.0f, 4.0f, -3.0f}}},
                                                         {{{3.0f, 4.0f, 0.0f}, {-3.0f, 4.0f, 0.0f}}},
                                                         {{{1.0f, 1.4667f, 0.0f}, {-1.0f, 1.4667f, 0.0f}}},
                                                         {{{0.02f, 1.7f, 1.0f}, {0.02f, 1.7f, -1.0f}}}}};
    for (const auto& path : paths) {
        const glm::vec3& from = path[0];
        const glm::vec3& to = path[1];
        CAPTURE(from);
        glm::quat before = solve_aim(person(from)).corrections[2];
        float largest = 0.0f;
        for (int step = 1; step <= 2000; ++step) {
            const glm::quat now = solve_aim(person(mix(from, to, static_cast<float>(step) / 2000.0f))).corrections[2];
            largest = maximum(largest, angle_between(before, now));
            before = now;
        }
        CHECK(largest < 0.05f);
    }
}

TEST_CASE("aim: smoothing follows a critically damped spring at any frame rate, and holds in a pause") {
    for (const int rate : {20, 240}) {
        Aim aim;
        AimOutput out;
        for (int tick = 0; tick < rate / 5; ++tick) {
            out = aim.step(person({1e5f, 0.0f, 1e5f}), 1.0f / static_cast<float>(rate));
        }
        const double phase = 2.0 * 3.141592653589793 * 2.5 * 0.2;
        CHECK(out.yaw == about(0.7853982 * (1.0 - (1.0 + phase) * std::exp(-phase)), 1e-4));
        CHECK(aim.step(person({-1.0f, 0.0f, 0.0f}), 0.0f).yaw == out.yaw);
    }
}

TEST_CASE("aim: a turret that spins freely takes the short way round") {
    Aim aim;
    REQUIRE_FALSE(aim.configure({{}, pi, 1.0f, 1.0f, 0.0f}));
    AimInput input;
    input.joints.push_back({});
    input.target = {1.0f, 0.0f, -3.0f};
    REQUIRE_FALSE(aim.step(input, 10.0f).error);
    input.target.x = -1.0f;
    for (int tick = 0; tick < 90; ++tick) {
        CHECK(aim.step(input, 1.0f / 60.0f).direction.z < -0.9f);
    }
    CHECK(aim.step(input, 0.0f).miss < 1e-4f);
}

TEST_CASE("aim: bad input is named") {
    AimInput input = person({0.0f, 0.0f, 1.0f});
    CHECK(solve_aim(input, {{}, -1.0f}).error.field() == "max_yaw");
    input.forward = input.up;
    CHECK(solve_aim(input).error.field() == "forward");
    CHECK(solve_aim({}).error.field() == "joints");
}

TEST_CASE("aim: keeps the promises of every mechanic") { support::prove<scenarios::AimScenario>(4000); }

} // namespace aim_test
