// Feet on stairs: where they land, and how they get past the risers.
#include "feet_rig.hpp"

#include <support/random.hpp>
#include <support/test.hpp>

#include <cmath>
#include <cstdint>

namespace feet_stairs_test {

using namespace feet_rig;
using support::about;

TEST_CASE("going up and down stairs, each foot lands on one tread and stays on it") {
    for (const float riser : {0.17f, -0.17f}) {
        for (const float speed : {0.8f, 0.93f, 1.2f}) {
            Ground ground;
            ground.stairs(riser);
            const Gait gait{speed};
            Feet feet;
            for (int i = 0; speed * seconds(i) < 7.0f; ++i) {
                const glm::vec3 place = forward * (speed * seconds(i) - 3.0f);
                const FeetOutput output =
                    feet.step(ground.world, gait.at(place + up * ground.height_at(place), seconds(i)), tick);
                for (const LegOutput& leg : output.legs) {
                    const glm::vec3 middle = mix(heel_of(leg.ankle), toe_of(leg.ankle), 0.5f);
                    if (leg.phase == FootPhase::locked &&
                        gait.cycle(seconds(i), &leg == output.legs.data() ? 0 : 1) < 0.5f) {
                        INFO("riser ", riser, ", speed ", speed, ", tick ", i);
                        CHECK(middle.y - ground.height_at(middle) == about(0.0f, 0.04f));
                    }
                }
            }
        }
    }
}

TEST_CASE("a foot that lands on a stair does not rise again for the next one") {
    constexpr float dt = 1.0f / 30.0f;
    for (const float speed : {1.6f, 2.1f, 2.6f}) {
        Ground ground;
        ground.stairs(0.17f);
        const Gait gait{speed, 0.7f, 0.4f};
        Feet feet;
        for (float time = 0.0f; speed * time < 8.0f; time += dt) {
            const glm::vec3 place = forward * (speed * time - 4.0f);
            const FeetOutput output = feet.step(ground.world, gait.at(place + up * ground.height_at(place), time), dt);
            for (const FeetEvent& event : output.events) {
                const Pose& ankle = output.legs[event.foot].ankle;
                const auto above = [&](const glm::vec3& point) { return point.y - ground.height_at(point); };
                INFO("speed ", speed, ", time ", time);
                if (event.kind == FeetEventKind::planted) {
                    CHECK(minimum(above(heel_of(ankle)), above(toe_of(ankle))) < 0.05f);
                }
            }
        }
    }
}

TEST_CASE("no sole sinks where a ramp runs through stairs") {
    for (const float start : {0.0f, 0.13f, 0.31f, 0.52f}) {
        Ground ground;
        ground.stairs(0.17f);
        const glm::quat tilt = rotation_about(right, std::atan2(0.17f, 0.28f));
        ground.box({glm::vec3(0.0f, 0.08f, -1.013f) + rotate(tilt, {0.0f, -0.1f, -1.7f}), tilt}, {2.0f, 0.1f, 1.9f});
        Feet feet;
        for (int i = 0; i < 330; ++i) {
            const glm::vec3 place = forward * (walk_speed * seconds(i) - start);
            for (const LegOutput& leg :
                 feet.step(ground.world, walker(place + up * ground.height_at(place), seconds(i)), tick).legs) {
                CHECK(heel_of(leg.ankle).y - ground.height_at(heel_of(leg.ankle)) > -0.01f);
                CHECK(toe_of(leg.ankle).y - ground.height_at(toe_of(leg.ankle)) > -0.01f);
            }
        }
    }
}

TEST_CASE("on stairs a knee turns at most 1.6 times as fast as in its clip, and no sole sinks for that") {
    for (const float riser : {0.17f, -0.17f}) {
        for (const float speed : {1.1f, 1.27f, 1.4f}) {
            Ground ground;
            ground.stairs(riser);
            const Gait gait{speed, 0.8f};
            Feet feet;
            Range fastest{0.0f, 0.0f}; // In the clip, and as placed.
            Range last;
            for (int i = 0; speed * seconds(i) < 8.0f; ++i) {
                const glm::vec3 place = forward * (speed * seconds(i) - 3.0f);
                const FeetInput input = gait.at(place + up * ground.height_at(place), seconds(i));
                const LegOutput leg = feet.step(ground.world, input, tick).legs[0];
                const Range bend{bend_of(input.legs[0]), bend_of(leg)};
                if (i > 0) {
                    fastest = {maximum(fastest.low, std::fabs(bend.low - last.low)),
                               maximum(fastest.high, std::fabs(bend.high - last.high))};
                }
                last = bend;
                CHECK(toe_of(leg.ankle).y > ground.height_at(toe_of(leg.ankle)) - 0.01f);
            }
            INFO("riser ", riser, ", speed ", speed);
            CHECK(fastest.high < 1.6f * fastest.low);
        }
    }
}

TEST_CASE("a shoe that is longer than two treads lies along their edges") {
    constexpr float run = 0.07f;
    for (const float rise : {0.04f, -0.04f}) {
        Ground ground;
        for (int i = -20; i < 100; ++i) {
            const auto step = static_cast<float>(i);
            ground.block({-1.0f, rise * step - 0.5f, -run * (step + 1.0f)}, {1.0f, rise * step, -run * step});
        }
        const Gait gait;
        Feet feet;
        for (int i = 0; i < 300; ++i) {
            const glm::vec3 place = forward * (gait.speed * seconds(i));
            const LegOutput leg =
                feet.step(ground.world, gait.at(place + up * ground.height_at(place), seconds(i)), tick).legs[0];
            if (i > 170 && i % 60 == 10) {
                CHECK(leg.ankle_correction == about(rotation_about(right, std::atan(rise / run)), 0.005f));
                CHECK(heel_of(leg.ankle).y == about(-rise / run * heel_of(leg.ankle).z + maximum(-rise, 0.0f), 0.005f));
            }
        }
    }
}

/// Steps that go up towards -Z from z = 0.
struct Flight {
    float rise = 0.0f;
    float run = 0.0f;

    [[nodiscard]] Ground ground() const {
        Ground built;
        built.plane();
        for (int i = 0; i < 40; ++i) {
            const auto step = static_cast<float>(i);
            built.block({-2.0f, -1.0f, -run * (step + 1.0f)}, {2.0f, rise * (step + 1.0f), -run * step});
        }
        return built;
    }

    /// The shortest way out for a point: up through its tread, or back through its riser. It is negative outside.
    [[nodiscard]] float depth(const glm::vec3& point) const {
        const float step = std::floor(-point.z / run);
        return step < 0.0f ? -point.y
                           : minimum(rise * (step + 1.0f) - point.y, -point.z - run * std::floor(point.y / rise));
    }
};

/// Gives both feet a boot that is 0.6 m long and 0.36 m wide, with a round nose and a toe cap that is 0.15 m high.
FeetInput in_large_boots(FeetInput input) {
    for (LegInput& leg : input.legs) {
        leg.sole.tip_length = 0.39f;
        leg.sole.width = 0.36f;
        for (const float side : {-0.18f, 0.18f}) {
            leg.shoe.push_back({sole.heel + right * side});
            leg.shoe.push_back({sole.toe + forward * 0.25f + right * side});
        }
        leg.shoe.push_back({sole.toe + forward * 0.39f});
        leg.shoe.push_back({sole.toe + forward * 0.39f + up * 0.15f});
    }
    return input;
}

TEST_CASE("a large round boot stays out of high steps, at any rate and in uneven steps") {
    const Flight flight{0.33f, 1.0f};
    const Ground ground = flight.ground();
    const Gait gait;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        support::Random random(seed);
        const float start = random.between(3.0f, 4.2f);
        const float steady = 1.0f / random.between(30.0f, 144.0f);
        Feet feet;
        float deepest = 0.0f;
        for (float time = 0.0f; time < 8.0f;) {
            const float dt = seed % 2 == 0 ? steady : random.between(0.005f, 0.05f);
            time += dt;
            const glm::vec3 place = forward * (gait.speed * time - start);
            const FeetInput input = in_large_boots(gait.at(place + up * ground.height_at(place), time));
            for (const LegOutput& leg : feet.step(ground.world, input, dt).legs) {
                for (const ShoePoint& point : input.legs[0].shoe) {
                    deepest = maximum(deepest, flight.depth(to_world(leg.ankle, point.position)));
                }
            }
        }
        CHECK(deepest < 0.01f);
    }
}

TEST_CASE("a planted boot that rolls its toe cap into a high riser gives way, and does not jump on to the step") {
    const Flight flight{0.45f, 1.0f};
    const Ground ground = flight.ground();
    const glm::vec3 tip = sole.toe + forward * 0.39f;
    for (const int rate : {30, 60, 240}) {
        CAPTURE(rate);
        Feet feet;
        FeetInput input;
        LegOutput leg;
        for (int i = -rate; i <= rate; ++i) {
            const glm::quat roll =
                rotation_about(right, -0.5f * saturate(static_cast<float>(i) / static_cast<float>(rate)));
            input = in_large_boots(biped(forward * -0.55f, {up * ankle_height + tip - rotate(roll, tip), roll}));
            leg = feet.step(ground.world, input, 1.0f / static_cast<float>(rate)).legs[0];
            CHECK(to_world(leg.ankle, tip).y == about(0.0f, 0.002f));
        }
        // It began 1 cm before the riser, and the clip has taken the cap forwards by 0.15 sin 0.5 = 7 cm.
        CHECK(to_world(leg.ankle, tip + up * 0.15f).z == about(0.005f, 0.005f));
    }
}

TEST_CASE("a planted boot that rolls its toe cap under a nosing does not jump on to the step") {
    Ground ground;
    ground.plane();
    ground.block({-2.0f, 0.3f, -1.0f}, {2.0f, 0.33f, 0.0f});
    ground.block({-2.0f, 0.0f, -1.0f}, {2.0f, 0.33f, -0.04f});
    const glm::vec3 tip = sole.toe + forward * 0.39f;
    FeetSettings settings;
    settings.ground.headroom = 0.35f; // So that the nosing is no table.
    for (const int rate : {30, 60, 240}) {
        CAPTURE(rate);
        Feet feet;
        REQUIRE_FALSE(feet.configure(settings));
        float highest = 0.0f;
        for (int i = -rate; i <= rate; ++i) {
            const glm::quat roll =
                rotation_about(right, -0.5f * saturate(static_cast<float>(i) / static_cast<float>(rate)));
            const FeetInput input =
                in_large_boots(biped(forward * -0.55f, {up * ankle_height + tip - rotate(roll, tip), roll}));
            const LegOutput leg = feet.step(ground.world, input, 1.0f / static_cast<float>(rate)).legs[0];
            highest = maximum(highest, to_world(leg.ankle, tip).y);
        }
        CHECK(highest == about(0.0f, 0.002f));
    }
}

TEST_CASE("a runner's foot takes no high stair for a wall, and so is never left behind") {
    const Flight flight{0.36f, 0.66f};
    const Ground ground = flight.ground();
    for (const float speed : {4.0f, 5.3f, 6.1f, 7.0f}) {
        CAPTURE(speed);
        const Gait gait{speed, 0.7f, 1.1f / speed, 0.3f};
        Feet feet;
        float furthest = 0.0f;
        for (int i = 0; speed * seconds(i) < 25.0f; ++i) {
            const glm::vec3 place = forward * (speed * seconds(i) - 5.0f);
            const FeetInput input = in_large_boots(gait.at(place + up * ground.height_at(place), seconds(i)));
            for (const LegOutput& leg : feet.step(ground.world, input, tick).legs) {
                furthest = maximum(furthest, std::fabs(leg.point.z - place.z));
            }
        }
        const FeetSettings& limits = feet.settings();
        CHECK(furthest < 0.42f + limits.lock.max_distance + limits.swing.max_hold + limits.stride.max_shift);
    }
}

} // namespace feet_stairs_test
