#include "body_run.hpp"

#include "support/random.hpp"

#include <whipcord/vr/detail/body/torso_regression.hpp>

namespace vr_body_torso_test {

using namespace vr_body_test;

float lean_degrees(const VrSkeleton& body) {
    return radians_to_degrees(angle_between(body.chest.position - body.pelvis.position, {0.0f, 1.0f, 0.0f}));
}

/// Against the default proportions.
void check_bone_lengths(const VrSkeleton& body) {
    CHECK(distance(body.pelvis.position, body.chest.position) == about(0.3f, 1e-4f));
    CHECK(distance(body.chest.position, body.head.position) == about(0.26f, 0.043f));
    for (const VrSide side : vr_sides) {
        CHECK(distance(body.arms[side].shoulder.position, body.arms[side].elbow.position) == about(0.29f, 1e-4f));
        CHECK(distance(body.arms[side].elbow.position, body.arms[side].wrist.position) == about(0.25f, 1e-4f));
        CHECK(distance(body.legs[side].hip.position, body.legs[side].knee.position) == about(0.42f, 1e-4f));
        CHECK(distance(body.legs[side].knee.position, body.legs[side].ankle.position) == about(0.42f, 1e-4f));
    }
}

TEST_CASE("a standing player gets an upright body under the head") {
    Run run;
    run.wait(1.0f);
    const VrSkeleton& body = run.out.skeleton;
    CHECK(body.head.position == about(glm::vec3(0.0f, 1.56f, 0.0f), 1e-5f));
    CHECK(body.neck.position == about(glm::vec3(0.0f, 1.46f, 0.0f), 0.03f));
    CHECK(body.chest.position == about(glm::vec3(0.0f, 1.3f, 0.0f), 0.05f));
    CHECK(body.pelvis.position == about(glm::vec3(0.0f, 1.0f, 0.0f), 0.06f));
    CHECK(body.arms.left.shoulder.position == about(glm::vec3(-0.18f, 1.41f, 0.0f), 0.05f));
    CHECK(body.legs.right.ankle.position == about(glm::vec3(0.1f, 0.08f, 0.0f), 0.08f));
    CHECK(run.out.crouch == about(0.0f, 1e-6f));
    CHECK((run.out.reached.left && run.out.reached.right && run.out.planted.left && run.out.planted.right));
    CHECK(run.events.empty());
}

TEST_CASE("each joint's rotation carries its T-pose bone onto the next joint") {
    Run run;
    run.player.yaw = 70.0f;
    run.player.head_height = 1.2f;
    run.wait(0.5f);
    for (const VrSide side : vr_sides) {
        const float out = side == VrSide::left ? -1.0f : 1.0f;
        const VrArm& arm = run.out.skeleton.arms[side];
        CHECK(to_world(arm.shoulder, glm::vec3(0.29f * out, 0.0f, 0.0f)) == about(arm.elbow.position, 1e-4f));
        CHECK(to_world(arm.elbow, glm::vec3(0.25f * out, 0.0f, 0.0f)) == about(arm.wrist.position, 1e-4f));
        CHECK(to_world(arm.wrist, glm::vec3(0.075f * out, -0.02f, 0.0f)) == about(run.out.grips[side].position, 1e-3f));
        CHECK(to_local(arm.shoulder, arm.wrist.position).z < -0.05f); // An elbow folds forwards,
        const VrLeg& leg = run.out.skeleton.legs[side];
        CHECK(to_world(leg.hip, glm::vec3(0.0f, -0.42f, 0.0f)) == about(leg.knee.position, 1e-4f));
        CHECK(to_world(leg.knee, glm::vec3(0.0f, -0.42f, 0.0f)) == about(leg.ankle.position, 1e-4f));
        CHECK(to_local(leg.hip, leg.ankle.position).z > 0.05f); // and a knee backwards.
        CHECK(dot(leg.knee.position - leg.hip.position, run.out.forward) > 0.1f);
    }
}

TEST_CASE("rotations chain from the pelvis to every joint, at any height and tilt of the head") {
    for (const float eyes : {1.55f, 1.3f, 1.0f, 0.75f, 0.4f}) {
        for (const float nod : {-34.4f, 0.0f, 30.0f, -80.0f}) {
            CAPTURE(eyes);
            CAPTURE(nod);
            Run run;
            run.dt = 1.0f / 20.0f;
            run.player.yaw = 40.0f;
            run.player.head = compose(yawed(25.0f), pitched(nod));
            run.player.head_height = eyes - 0.08f;
            run.player.hands = {{{-0.25f, -0.25f, -0.2f}, pitched(90.0f)}, {{0.3f, -0.1f, -0.25f}, pitched(120.0f)}};
            run.watch(4.0f, [&] {
                CHECK(chain_error(run.out) < 0.01f);
                CHECK(run.out.lower_back == about(run.out.skeleton.pelvis.rotation, 1e-6f));
            });
        }
    }
}

TEST_CASE("a crouch leans the chest and moves the pelvis back, and shrinks nothing") {
    float last_lean = 0.0f;
    float last_back = 0.0f;
    for (const float crouch : {0.1f, 0.25f, 0.5f}) {
        CAPTURE(crouch);
        Run run;
        run.play(2.0f, [&](float t) { run.player.head_height = 1.56f - 1.64f * crouch * saturate(t); });
        const VrSkeleton& body = run.out.skeleton;
        CHECK(run.out.crouch == about(crouch, 1e-5f));
        CHECK(lean_degrees(body) > last_lean + 5.0f);
        CHECK(body.pelvis.position.z > last_back + 0.03f);
        CHECK(distance(body.chest.position, body.head.position) == about(0.26f, 1e-4f));
        check_bone_lengths(body);
        last_lean = lean_degrees(body);
        last_back = body.pelvis.position.z;
    }
}

TEST_CASE("the body does not flip when looking down") {
    Run run;
    run.player.yaw = 30.0f;
    run.play(
        3.0f, [&](float t) { run.player.head = pitched(-110.0f * saturate(t / 2.0f)); },
        [&] {
            CHECK(heading_degrees(run.out.forward) == about(30.0f, 2.0f));
            CHECK(heading_degrees(run.out.skeleton.chest) == about(30.0f, 2.0f));
        });
}

TEST_CASE("a head laid on its shoulder keeps its heading") {
    Run run;
    run.player.yaw = -50.0f;
    run.player.head = rotation_about({0.0f, 0.0f, 1.0f}, 0.5f * pi);
    run.hand_tracking = {VrTracking::lost, VrTracking::lost};
    run.wait(1.0f);
    CHECK(heading_degrees(run.out.forward) == about(-50.0f, 15.0f));
}

TEST_CASE("a glance does not turn the torso") {
    Run run;
    run.wait(0.5f);
    run.play(
        2.0f,
        [&](float t) { run.player.head = yawed(70.0f * (smooth_step(0.0f, 0.25f, t) - smooth_step(0.75f, 1.0f, t))); },
        [&] { CHECK(heading_degrees(run.out.forward) == about(0.0f, 3.0f)); });
    CHECK(run.events.empty());
}

TEST_CASE("nor does a glance while walking") {
    for (const float swing : {0.0f, 0.15f}) {
        CAPTURE(swing);
        Run run;
        run.player.head_height = 1.52f;
        float worst = 0.0f;
        run.play(
            5.0f,
            [&](float t) {
                run.player.position.z = -1.2f * t;
                run.player.hands = {{{-0.22f, -0.7f, swing * std::sin(6.0f * t)}},
                                    {{0.22f, -0.7f, -swing * std::sin(6.0f * t)}}};
                run.player.head = yawed(70.0f * (smooth_step(2.0f, 2.25f, t) - smooth_step(2.75f, 3.0f, t)));
            },
            [&] { worst = maximum(worst, std::fabs(heading_degrees(run.out.forward))); });
        CHECK(worst < 15.0f);
    }
}

TEST_CASE("the heading lies between the head's and the hands'") {
    const auto heading_for = [](float hand_weight) {
        Run run;
        VrBodySettings settings;
        settings.heading.hand_weight = hand_weight;
        REQUIRE_FALSE(run.body.configure(settings));
        run.player.head = yawed(40.0f);
        run.wait(1.0f);
        return heading_degrees(Pose{{}, run.body.state().heading.torso});
    };
    CHECK(heading_for(0.0f) == about(40.0f, 0.01f));
    CHECK(heading_for(0.5f) == about(20.0f, 0.5f));
    CHECK(heading_for(0.9f) == about(4.0f, 1.0f));
}

TEST_CASE("crossed hands do not turn the body round") {
    Run run;
    run.play(
        2.0f,
        [&](float t) {
            run.player.hands.right.position.x = mix(0.2f, -0.25f, saturate(t));
            run.player.hands.left.position.x = -run.player.hands.right.position.x;
        },
        [&] { CHECK(heading_degrees(run.out.forward) == about(0.0f, 1.0f)); });
}

TEST_CASE("the torso follows two full turns smoothly") {
    Run run;
    run.tick();
    run.play(
        8.0f, [&](float t) { run.player.yaw = 90.0f * t; },
        [&] {
            CHECK(angle_between(run.out.forward, rotate(yawed(run.player.yaw), {0.0f, 0.0f, -1.0f})) < 0.35f);
            CHECK(angle_between(run.before.forward, run.out.forward) < degrees_to_radians(3.0f));
        });
    run.wait(3.0f);
    CHECK(heading_degrees(run.out.forward) == about(0.0f, 3.0f));
}

TEST_CASE("an elbow swings out as the palm turns down") {
    const auto elbow_for = [](float roll_degrees) {
        Run run;
        const glm::quat roll = rotation_about({0.0f, 0.0f, 1.0f}, degrees_to_radians(roll_degrees));
        run.player.hands.right = {{0.15f, -0.25f, -0.42f}, compose(roll, pitched(90.0f))};
        run.wait(0.5f);
        return run.out.skeleton.arms.right.elbow.position;
    };
    CHECK(elbow_for(-80.0f).y < 1.25f);
    CHECK(elbow_for(110.0f).x > elbow_for(-80.0f).x + 0.04f);
}

TEST_CASE("a shoulder follows a long reach, and an arm that is still too short says so") {
    const auto reach_to = [](float x) {
        Run run;
        run.player.hands.right = {{x, -0.15f, 0.0f}, rotation_about({0.0f, 0.0f, 1.0f}, 0.5f * pi)};
        run.player.hands.left = {{-x, -0.15f, 0.0f}, rotation_about({0.0f, 0.0f, 1.0f}, -0.5f * pi)};
        run.wait(0.5f);
        return run.out;
    };
    CHECK(reach_to(0.6f).skeleton.arms.right.shoulder.position.x == about(0.18f, 1e-3f));
    // The arm ends 0.18 + 0.29 + 0.25 + 0.075 = 0.795 out.
    CHECK(reach_to(0.855f).skeleton.arms.right.shoulder.position.x == about(0.24f, 0.01f));
    CHECK(reach_to(0.855f).reached.right);
    const VrBodyOutput beyond = reach_to(1.2f);
    CHECK(beyond.skeleton.arms.right.shoulder.position.x == about(0.26f, 0.005f));
    CHECK_FALSE(beyond.reached.right);
    check_bone_lengths(beyond.skeleton);
}

TEST_CASE("a seated player has level thighs, and leans without leaving the seat") {
    Run run;
    REQUIRE_FALSE(run.body.configure(VrBodySettings::seated()));
    run.player.head_height = 1.14f;
    run.wait(1.0f);
    const VrSkeleton upright = run.out.skeleton;
    CHECK(run.out.crouch == about(0.0f, 1e-5f));
    CHECK(lean_degrees(upright) < 1.0f);
    CHECK(upright.legs.left.knee.position - upright.legs.left.hip.position ==
          about(glm::vec3(0.0f, 0.0f, -0.42f), 0.08f));

    run.play(2.0f, [&](float t) { // The back, 0.56 long, tips about the pelvis.
        const SineCosine<float> lean = sine_cosine(degrees_to_radians(35.0f) * saturate(t));
        run.player.position.z = -0.56f * lean.sine;
        run.player.head_height = 0.58f + 0.56f * lean.cosine;
    });
    CHECK(lean_degrees(run.out.skeleton) == about(35.0f, 2.0f));
    CHECK(run.out.skeleton.pelvis.position == about(upright.pelvis.position, 0.02f));
    CHECK(run.events.empty());
}

TEST_CASE("the body is the same in a mirror") {
    const auto pose_for = [](float sign) {
        Run run;
        run.player.head = yawed(20.0f * sign);
        run.player.hands[sign > 0.0f ? VrSide::right : VrSide::left].position = {0.3f * sign, 0.1f, -0.5f};
        run.wait(0.5f);
        return run.out.skeleton;
    };
    const glm::vec3 mirror(-1.0f, 1.0f, 1.0f);
    CHECK(pose_for(1.0f).pelvis.position == about(pose_for(-1.0f).pelvis.position * mirror, 1e-4f));
    CHECK(pose_for(1.0f).arms.right.elbow.position == about(pose_for(-1.0f).arms.left.elbow.position * mirror, 1e-4f));
}

TEST_CASE("poses unlike any clip still give a body") {
    support::Random random(7);
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(trial);
        Run run;
        run.player.head_height = random.between(0.2f, 2.2f);
        run.player.head = random.rotation();
        for (const VrSide side : vr_sides) {
            run.player.hands[side] = Pose{random.in_cube(0.9f), random.rotation()};
        }
        run.wait(0.05f);
        const VrSkeleton& body = run.out.skeleton;
        check_bone_lengths(body);
        CHECK(body.pelvis.position.y > 0.15f);
        CHECK(lean_degrees(body) < 125.0f);
        CHECK(angle_between(body.chest.rotation, body.pelvis.rotation) < degrees_to_radians(110.0f));
        for (const VrSide side : vr_sides) {
            CHECK(body.legs[side].ankle.position.y > 0.07f);
            CHECK(body.legs[side].knee.position.y > 0.0f);
        }
    }
}

TEST_CASE("the regression does not extrapolate beyond what it was fitted to") {
    const detail::vr::Regression<2, 1> line{{{{1.0f, 1.0f}, {-1.0f, 2.0f}}}, {{{{10.0f, 3.0f}}}}};
    CHECK(line({1.0f, 0.5f})[0] == 11.5f);
    CHECK(line({1.0f, 50.0f})[0] == 16.0f);
    CHECK(line({1.0f, -50.0f})[0] == 7.0f);
}

TEST_CASE("a wrist that spins right round never flips the elbow") {
    Run run;
    run.tick();
    run.play(
        4.0f, [&](float t) { run.player.hands.right.rotation = pitched(90.0f + 180.0f * t); },
        [&] {
            CHECK(distance(run.before.skeleton.arms.right.elbow.position, run.out.skeleton.arms.right.elbow.position) <
                  0.07f);
        });
}

} // namespace vr_body_torso_test
