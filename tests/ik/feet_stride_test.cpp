// Strides, slopes and the limits of a leg: the poses that a player notices.
#include "feet_rig.hpp"

#include <support/test.hpp>

#include <cmath>
#include <vector>

namespace feet_stride_test {

using namespace feet_rig;
using support::about;

/// A leg of two equal bones, with its knee towards `bend`.
LegInput leg_of(float length, const glm::vec3& hip, const Pose& ankle, const glm::vec3& bend = forward) {
    const TwoBoneOutput bent =
        solve_two_bone({hip, hip - up * (0.5f * length), hip - up * length, ankle.position, Pole::direction(bend)});
    return {hip, bent.middle, {bent.end, ankle.rotation}, sole};
}

TEST_CASE("feet that are both in the air do not pull the pelvis down on a slope") {
    for (const float degrees : {25.0f, -25.0f}) {
        Ground ground;
        ground.plane({}, incline(degrees));
        FeetInput input;
        input.legs.push_back(leg_of(0.85f, {-0.1f, 0.95f, 0.0f}, {{-0.1f, 0.38f, -0.55f}}));
        input.legs.push_back(leg_of(0.85f, {0.1f, 0.95f, 0.0f}, {{0.1f, 0.38f, 0.6f}}));
        const FeetOutput output = settled(ground.world, input);
        CHECK(output.pelvis.offset.y == about(0.0f, 0.04f));
        for (const LegOutput& leg : output.legs) {
            CHECK(leg.ankle.position.y < 0.7f);
            CHECK(heel_of(leg.ankle).y > ground.height_at(heel_of(leg.ankle)));
        }
    }
}

TEST_CASE("four legs on an even slope keep the flat pose, tilted") {
    for (const glm::vec3& axis : {right, -right, forward}) {
        const glm::quat tilt = rotation_about(axis, degrees_to_radians(25.0f));
        Ground ground;
        ground.plane({}, tilt);
        FeetInput input;
        for (const float end : {-1.0f, 1.0f}) {
            for (const float side : {-0.2f, 0.2f}) {
                input.legs.push_back(leg_of(0.85f, {side, 0.82f, 0.4f * end}, ankle_at({side, 0.0f, 0.75f * end})));
            }
        }
        const FeetOutput output = settled(ground.world, input);
        CHECK(output.pelvis.rotation == about(tilt, 0.002f));
        for (std::size_t i = 0; i < 4; ++i) {
            CHECK(dot(output.legs[i].hip, rotate(tilt, up)) == about(0.82f, 0.002f));
            CHECK(output.legs[i].ankle.position ==
                  about(corrected(output.pelvis, input.legs[i].ankle.position), 0.002f));
            CHECK(bend_of(output.legs[i]) == about(bend_of(input.legs[i]), 0.02f));
        }
    }
}

TEST_CASE("a body takes the fraction of a sideways slope that it is set to") {
    Ground ground;
    ground.plane({}, rotation_about(forward, 0.4f));
    FeetSettings settings;
    settings.pelvis.roll_weight = 0.25f;
    const FeetOutput output = settled(ground.world, creature({}, 2), settings);
    CHECK(output.pelvis.rotation == about(rotation_about(forward, std::atan(0.25f * std::tan(0.4f))), 0.002f));
    CHECK(toe_of(output.legs[0].ankle).y == about(ground.height_at(toe_of(output.legs[0].ankle)), 1e-3f));
}

TEST_CASE("the body rises to keep its belly off a boulder between its feet") {
    Ground ground;
    ground.plane();
    ground.block({-0.1f, 0.0f, -0.1f}, {0.1f, 0.5f, 0.1f});
    FeetInput input = creature({}, 2);
    CHECK(settled(ground.world, input).pelvis.offset.y == about(0.0f, 1e-4f));
    input.belly.push_back({up * 0.6f, 0.15f});
    const FeetOutput output = settled(ground.world, input);
    CHECK(0.45f + output.pelvis.offset.y >= 0.5f);
    CHECK(output.legs[0].reached);
}

TEST_CASE("a knee keeps its limit with one short leg on a high step") {
    Ground ground;
    ground.left_half(0.25f);
    ground.right_half(0.0f);
    FeetInput input;
    for (const float side : {-0.1f, 0.1f}) {
        input.legs.push_back(leg_of(0.27f, {side, 0.34f, 0.0f}, ankle_at(right * side)));
    }
    Feet feet;
    FeetOutput output;
    for (int i = 0; i < 120; ++i) {
        output = feet.step(ground.world, input, tick);
        CHECK(bend_of(output.legs[0]) <= feet.settings().leg.max_bend + 1e-3f);
    }
    CHECK(heel_of(output.legs[0].ankle).y == about(0.25f, 1e-3f));
}

TEST_CASE("each foot plants once a stride, from a creep to a sprint, at any rate") {
    Ground ground;
    ground.block({-2.0f, -1.0f, -200.0f}, {2.0f, 0.0f, 2.0f});
    for (const Gait& gait : {Gait{0.2f, 2.0f, 0.7f, 0.03f}, Gait{}, Gait{4.0f, 0.7f, 0.25f, 0.3f},
                             Gait{7.0f, 0.6f, 0.16f, 0.3f}, Gait{10.0f, 0.5f, 0.15f, 0.35f}}) {
        for (const int rate : {30, 60, 144}) {
            Feet feet;
            std::vector<int> plants(10);
            const float dt = 1.0f / static_cast<float>(rate);
            for (int i = 0; static_cast<float>(i) * dt < 9.0f * gait.period; ++i) {
                const float time = static_cast<float>(i) * dt;
                const float stride = time / gait.period + 0.5f * (1.0f - gait.stance); // From the middle of a swing.
                for (const FeetEvent& event :
                     feet.step(ground.world, gait.at(forward * (gait.speed * time), time), dt).events) {
                    plants[static_cast<std::size_t>(stride)] +=
                        event.foot == 0 && event.kind == FeetEventKind::planted ? 1 : 0;
                }
            }
            INFO(gait.speed, " m/s at ", rate, " Hz");
            CHECK(std::vector<int>(plants.begin() + 1, plants.end() - 1) == std::vector<int>(8, 1));
        }
    }
}

TEST_CASE("each of many feet plants once a stride, though its clip never has it still") {
    Ground ground;
    ground.plane();
    for (const int rate : {30, 60, 120}) {
        CAPTURE(rate);
        Feet feet;
        int plants = 0;
        for (int i = 0; i < 5 * rate; ++i) {
            // On the floor it goes back at twice the body's speed of 0.75 m/s.
            const float time = static_cast<float>(i) / static_cast<float>(rate);
            const float cycle = std::fmod(time, 1.0f);
            const float swing = saturate((cycle - 0.4f) / 0.6f);
            FeetInput input = creature(forward * (0.75f * time), 2);
            const glm::vec3 under = project_on_plane(input.legs[0].hip, up);
            const float ahead = 0.3f - 1.5f * minimum(cycle, 0.4f) + 0.6f * swing;
            input.legs[0] =
                leg_between(input.legs[0].hip, ankle_at(under + forward * ahead + up * (0.15f * std::sin(pi * swing))));
            for (const FeetEvent& event : feet.step(ground.world, input, 1.0f / static_cast<float>(rate)).events) {
                plants += time > 1.5f && time < 4.5f && event.foot == 0 && event.kind == FeetEventKind::planted ? 1 : 0;
            }
        }
        CHECK(plants == 3);
    }
}

TEST_CASE("an elbow that the clip locks straight keeps bending the way that it did, with no hint") {
    Ground flat;
    flat.plane();
    Ground step;
    step.plane();
    step.left_half(0.2f);
    const auto standing = [](float hips) {
        FeetInput input;
        for (const float side : {-0.1f, 0.1f}) {
            input.legs.push_back(leg_of(0.8f, {side, hips, 0.0f}, ankle_at(right * side), -forward));
        }
        return input;
    };
    Feet feet;
    settle(feet, flat.world, standing(0.8f));
    const FeetInput straight = standing(0.8f + ankle_height);
    CHECK(settle(feet, flat.world, straight).legs[0].knee == about(straight.legs[0].knee, 1e-3f));
    CHECK(settle(feet, step.world, straight).legs[0].knee.z > 0.2f);
}

TEST_CASE("shoes that overlap a narrow beam stand on it") {
    Ground ground;
    ground.plane(up * -0.3f);
    ground.block({-0.075f, -0.3f, -2.0f}, {0.075f, 0.0f, 2.0f});
    FeetInput input;
    for (const float side : {-0.08f, 0.08f}) {
        input.legs.push_back(leg_between({side, hip_height, 0.0f}, ankle_at(right * side)));
    }
    float height = 0.0f;
    SUBCASE("with no width given") {}
    SUBCASE("0.1 wide") { input.legs[0].sole.width = input.legs[1].sole.width = 0.1f; }
    SUBCASE("but not if they are too narrow to reach it") {
        input.legs[0].sole.width = input.legs[1].sole.width = 0.005f;
        height = -0.3f;
    }
    for (const LegOutput& leg : settled(ground.world, input).legs) {
        CHECK(leg.ankle.position.y == about(height + ankle_height, 1e-4f));
    }
}

TEST_CASE("feet hold still when the character's speed and direction are not the clip's") {
    Ground ground;
    ground.plane();
    const Gait gait;
    for (const float ratio : {0.6f, 1.4f}) {
        for (const float degrees : {0.0f, 60.0f, -35.0f}) {
            const glm::quat turn = rotation_about(up, degrees_to_radians(degrees));
            const glm::vec3 velocity = rotate(turn, forward) * (gait.speed * ratio);
            Feet feet;
            FeetOutput output;
            glm::vec3 landed(0.0f);
            for (int i = 0; i < 360; ++i) {
                FeetInput input = gait.at(velocity * seconds(i), seconds(i));
                input.animation_velocity = forward * gait.speed;
                output = feet.step(ground.world, input, tick);
                const glm::vec3 toe = toe_of(output.legs[0].ankle);
                landed = i % 60 == 1 ? toe : landed;
                if (i > 180 && i % 60 > 1 && i % 60 < 36) {
                    INFO(ratio, " times as fast and ", degrees, " degrees off, tick ", i);
                    CHECK(toe == about(landed, 0.01f));
                }
                if (i > 180 && i % 60 == 18) { // In the middle of the stance the foot is under its hip.
                    CHECK(length(project_on_plane(output.legs[0].ankle.position - output.legs[0].hip, up)) < 0.08f);
                }
            }
            CHECK(output.pelvis.rotation == about(turn, 1e-3f));
        }
    }
}

TEST_CASE("a trailing heel lifts before the pelvis drops, about a toe that stays put") {
    Ground ground;
    ground.plane({}, incline(20.0f));
    const auto heel_lift_with = [&](float max_heel_lift) {
        FeetSettings settings;
        settings.leg.max_heel_lift = max_heel_lift;
        settings.stride.max_shift = 0.0f;
        Feet feet;
        REQUIRE_FALSE(feet.configure(settings));
        const Gait gait;
        float most_lift = 0.0f;
        for (int i = 0; i < 240; ++i) {
            const glm::vec3 place = forward * (gait.speed * seconds(i));
            FeetInput input = gait.at(place + up * ground.height_at(place), seconds(i));
            input.legs[0].toes = FootToes::jointed;
            input.legs[0].tip = toe_of(input.legs[0].ankle);
            const LegOutput leg = feet.step(ground.world, input, tick).legs[0];
            if (i > 120 && i % 60 > 2 && i % 60 < 33 && max_heel_lift > 0.0f) {
                CHECK(toe_of(leg.ankle).y == about(ground.height_at(toe_of(leg.ankle)), 0.01f));
                CHECK(leg.toe_correction == about(incline(20.0f), 0.01f));
            }
            most_lift = maximum(most_lift, angle_between(leg.ankle_correction, leg.toe_correction));
        }
        return most_lift;
    };
    CHECK(heel_lift_with(0.7f) > 0.15f);
    CHECK(heel_lift_with(0.0f) == about(0.0f, 1e-3f));
}

TEST_CASE("a foot that swings towards a wall stops at it") {
    for (const float wall : {-3.3f, -3.45f, -3.6f, -3.75f}) {
        Ground ground;
        ground.plane();
        ground.block({-2.0f, 0.0f, -9.0f}, {2.0f, 2.0f, wall});
        const Gait gait;
        Feet feet;
        for (int i = 0; - gait.speed * seconds(i) > wall + 0.25f; ++i) {
            const FeetInput input = gait.at(forward * (gait.speed * seconds(i)), seconds(i));
            for (const LegOutput& leg : feet.step(ground.world, input, tick).legs) {
                CHECK(toe_of(leg.ankle).z > wall - 1e-3f);
            }
        }
    }
}

TEST_CASE("a lock follows a conveyor belt, whose body has a velocity and stays where it is") {
    Ground ground;
    const BodyId belt = ground.plane();
    BodyState state = ground.world.body(belt, {}).value_or(BodyState{});
    state.velocity = {1.5f, 0.0f, 0.0f};
    REQUIRE_FALSE(ground.world.set_state(belt, state));
    Feet feet;
    for (int i = 0; i < 120; ++i) {
        const glm::vec3 carried = state.velocity * seconds(i);
        const LegOutput leg = feet.step(ground.world, biped(carried + forward * (0.05f * seconds(i))), tick).legs[0];
        CHECK((i < 1 || leg.phase == FootPhase::locked));
        CHECK(leg.ankle.position == about(carried + glm::vec3(-0.1f, ankle_height, 0.0f), 0.002f));
    }
}

TEST_CASE("a leg of three bones keeps their lengths and its zigzag, on a step and over a hole") {
    for (const float height : {0.2f, -0.15f}) {
        Ground ground;
        ground.left_half(height);
        ground.right_half(0.0f);
        FeetSettings settings;
        settings.pelvis.max_drop = settings.pelvis.max_rise = 0.0f;
        FeetInput input = biped({});
        LegInput& from = input.legs[0];
        from.knee = {-0.1f, 0.65f, -0.25f};
        from.hock = {-0.1f, 0.35f, 0.15f};
        from.bones = LegBones::three;
        const LegOutput to = settled(ground.world, input, settings).legs[0];
        CHECK(to.ankle.position == about(from.ankle.position + up * height, 1e-4f));
        CHECK(to.knee == about(to.hip + rotate(to.hip_correction, from.knee - from.hip), 1e-5f));
        CHECK(to.hock == about(to.knee + rotate(to.knee_correction, from.hock - from.knee), 1e-5f));
        CHECK(to.ankle.position == about(to.hock + rotate(to.hock_correction, from.ankle.position - from.hock), 1e-5f));
        CHECK((to.knee.z < -0.1f && to.hock.z > 0.05f));
    }
}

TEST_CASE("a knee that the ground has bent turns aside from the wall of a step") {
    Ground ground;
    ground.plane();
    ground.left_half(0.3f);
    const LegOutput free = settled(ground.world, biped({})).legs[0];
    const float wall = free.knee.z + 0.05f;
    ground.block({-2.0f, 0.0f, -2.0f}, {2.0f, 1.5f, wall});
    FeetInput input = biped({});
    input.legs[0].shin_radius = 0.04f;
    const LegOutput leg = settled(ground.world, input).legs[0];
    CHECK(leg.knee.z > wall + 0.025f);
    CHECK(leg.knee.x < free.knee.x);
    CHECK(leg.ankle.position == about(free.ankle.position, 1e-5f));
    CHECK(leg.ankle.position ==
          about(leg.knee + rotate(leg.knee_correction, input.legs[0].ankle.position - input.legs[0].knee), 1e-5f));
}

TEST_CASE("a character that takes the stride scale shortens its steps on a climb, and its feet hold still") {
    Ground ground;
    ground.plane({}, incline(25.0f));
    const Gait gait;
    Feet feet;
    FeetOutput output;
    glm::vec3 place(0.0f);
    std::vector<glm::vec3> prints;
    for (int i = 0; i < 360; ++i) {
        place += forward * (gait.speed * output.stride_scale * tick);
        FeetInput input = gait.at(place + up * ground.height_at(place), seconds(i));
        input.animation_velocity = forward * gait.speed;
        output = feet.step(ground.world, input, tick);
        if (i % 60 == 5) {
            prints.push_back(output.legs[0].point);
        } else if (i % 60 == 30) {
            CHECK(output.legs[0].point == about(prints.back(), 1e-3f));
        }
    }
    const float scale = square(std::cos(degrees_to_radians(25.0f)));
    CHECK(output.stride_scale == about(scale, 1e-3f));
    CHECK(prints[4].z - prints[5].z == about(scale * gait.speed * gait.period, 0.01f));
}

TEST_CASE("a hitch in a run does not change the gradient that the feet have found") {
    Ground ground;
    ground.plane({}, incline(25.0f));
    const Gait gait{5.0f, 0.7f, 0.22f, 0.3f};
    Feet feet;
    float time = 0.0f;
    for (int i = 0; i < 130; ++i) {
        const float dt = i == 120 ? 0.15f : tick;
        time += dt;
        const glm::vec3 place = forward * (gait.speed * time);
        const FeetOutput output = feet.step(ground.world, gait.at(place + up * ground.height_at(place), time), dt);
        if (i > 110) {
            CHECK(output.stride_scale == about(square(std::cos(degrees_to_radians(25.0f))), 0.01f));
        }
    }
}

} // namespace feet_stride_test
