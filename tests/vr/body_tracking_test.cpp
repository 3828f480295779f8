#include "body_run.hpp"
#include "support/numbers.hpp"
#include "support/random.hpp"

namespace vr_body_tracking_test {

using namespace vr_body_test;

void check_no_pop(const Run& run) {
    CHECK(largest_gap(run.before.skeleton, run.out.skeleton) < 0.08f);
    CHECK(angle_between(run.before.grips.right.rotation, run.out.grips.right.rotation) < 0.2f);
}

TEST_CASE("a lost hand holds, then relaxes, and comes back without a pop") {
    Run run;
    run.wait(0.3f);
    const Pose held = run.out.grips.right;
    run.hand_tracking.right = VrTracking::lost;
    run.player.hands.right.position = {0.3f, -0.1f, -0.4f};
    run.watch(0.5f, [&] {
        CHECK(run.out.grips.right.position == about(held.position, 1e-4f));
        CHECK(run.out.grips.right.rotation == about(held.rotation, 1e-3f));
    });
    run.watch(3.0f, [&] { check_no_pop(run); });
    CHECK(run.out.grips.right.position == about(glm::vec3(0.23f, 0.82f, -0.05f), 0.06f));

    run.hand_tracking.right = VrTracking::tracked;
    run.watch(1.5f, [&] { CHECK(distance(run.before.grips.right.position, run.out.grips.right.position) < 0.09f); });
    CHECK(run.out.grips.right.position == about(run.player.poses().hands.right.pose.position, 1e-5f));
    CHECK(run.out.grips.right.rotation == about(held.rotation, 1e-3f));

    REQUIRE(run.events.size() >= 2);
    CHECK(run.events[0].kind == VrBodyEventKind::hand_lost);
    CHECK(run.events[0].side == VrSide::right);
    CHECK(run.events[1].kind == VrBodyEventKind::hand_found);
}

TEST_CASE("a hand relaxes by the clock, not by the frame") {
    const auto after_a_second = [](float hz) {
        Run run;
        run.dt = 1.0f / hz;
        run.tick();
        run.hand_tracking.left = VrTracking::lost;
        run.wait(1.0f);
        return run.out.grips.left.position;
    };
    CHECK(after_a_second(7.0f) == about(after_a_second(240.0f), 1e-3f));
    CHECK(after_a_second(60.0f).y < 1.0f);
}

TEST_CASE("a held hand goes along with a player who walks on") {
    Run run;
    run.tick();
    run.hand_tracking.right = VrTracking::lost;
    run.tick();
    run.play(0.4f, [&](float t) { run.player.position.z = -t; });
    CHECK(run.out.grips.right.position == about(run.player.poses().hands.right.pose.position, 0.01f));
}

TEST_CASE("flickering tracking never pops") {
    Run run;
    run.tick();
    int tick = 0;
    run.play(
        3.0f,
        [&](float t) {
            run.hand_tracking.right = ++tick % 11 < 4 ? VrTracking::lost : VrTracking::tracked;
            run.player.hands.right.position.y = -0.42f + 0.2f * std::sin(4.0f * t);
        },
        [&] { check_no_pop(run); });
}

TEST_CASE("a lost head holds its place, comes level, and is found again smoothly") {
    Run run;
    run.player.head = pitched(-40.0f);
    run.wait(0.3f);
    const Pose held = run.out.view;
    run.head_tracking = VrTracking::lost;
    run.player.position.x = 0.2f;
    run.wait(0.45f);
    CHECK(run.out.view.rotation == about(held.rotation, 1e-3f));
    run.wait(3.0f);
    CHECK(run.out.view.position == about(held.position, 1e-5f));
    CHECK(run.out.view.rotation == about(identity_rotation(), 0.01f));
    run.head_tracking = VrTracking::tracked;
    run.watch(1.5f, [&] { CHECK(distance(run.before.view.position, run.out.view.position) < 0.03f); });
    CHECK(run.out.view.position == about(run.player.poses().head.pose.position, 1e-5f));
    CHECK(run.events.at(0).kind == VrBodyEventKind::head_lost);
}

TEST_CASE("lost devices may report anything, even from the first tick") {
    const support::NoTraps no_traps;
    const VrDevice lost{{glm::vec3(support::not_a_number)}, VrTracking::lost};
    VrBody body;
    const VrBodyOutput out = body.step(level_floor(), {{{}, lost, {lost, lost}}}, 0.01f);
    REQUIRE_FALSE(out.error);
    CHECK(out.view.position == about(glm::vec3(0.0f, 1.64f, 0.0f), 1e-5f));
    CHECK(out.events.size() == 3);
}

TEST_CASE("broken input is refused by name and changes nothing") {
    const support::NoTraps no_traps;
    Run run;
    run.wait(0.2f);
    const std::uint64_t before = support::hash_of(run.body.state());
    const auto message_for = [&](auto spoil, float dt = 0.01f) {
        VrBodyInput input{run.player.poses()};
        spoil(input.poses);
        const Error error = run.body.step(run.world, input, dt).error;
        CHECK(support::hash_of(run.body.state()) == before);
        return doctest::String(error.message().c_str());
    };
    CHECK(message_for([](VrPoses& p) { p.hands.left.pose.position.y = support::not_a_number; }) ==
          "poses.hands.left.pose.position is NaN or infinite");
    CHECK(message_for([](VrPoses& p) { p.play_space.position.x = support::infinity; }) ==
          "poses.play_space.position is NaN or infinite");
    CHECK(message_for([](VrPoses& p) { p.head.pose.rotation.w = 0.0f; }) ==
          "poses.head.pose.rotation must have length 1");
    CHECK(message_for([](VrPoses& p) { p.head.pose.position.x = 1001.0f; }) ==
          "poses.head.pose.position must be within 1 km of the play space's origin");
    CHECK(message_for([](VrPoses&) {}, -0.01f) == "dt must be from 0 to 3600");
}

TEST_CASE("poses in OpenXR's LOCAL space are refused, and the error says so") {
    for (const float eyes : {-0.3f, 0.0f, 0.1f}) {
        Player player;
        player.head_height = eyes - 0.08f;
        VrBody body;
        const Error error = body.step(level_floor(), {player.poses()}, 0.01f).error;
        CHECK(doctest::String(error.message().c_str()) == doctest::Contains("LOCAL"));
        CHECK_FALSE(body.state().placed);
    }
}

TEST_CASE("a rotation up to 1% too long or too short is taken as the same rotation") {
    const auto step_with = [](float factor) {
        Player player;
        player.yaw = 50.0f;
        player.play_space.rotation = yawed(20.0f);
        VrPoses poses = player.poses();
        for (Pose* pose : {&poses.play_space, &poses.head.pose, &poses.hands.left.pose, &poses.hands.right.pose}) {
            pose->rotation *= factor;
        }
        return VrBody().step(level_floor(), {poses}, 0.01f);
    };
    for (const float factor : {0.99f, 1.01f}) {
        REQUIRE_FALSE(step_with(factor).error);
        CHECK(largest_gap(step_with(factor).skeleton, step_with(1.0f).skeleton) < 1e-4f);
    }
    CHECK(step_with(0.985f).error.code() == ErrorCode::not_unit);
    CHECK(step_with(1.015f).error.code() == ErrorCode::not_unit);
}

TEST_CASE("restore accepts every state that extreme input makes, and the body recovers") {
    support::Random random(3);
    Run run;
    VrBodySettings settings;
    settings.loss.relax = settings.loss.recover = {100.0f, 0.0f}; // These ring for ever, and each loss adds to it.
    settings.loss.hold_time = 0.0f;
    REQUIRE_FALSE(run.body.configure(settings));
    constexpr std::array steps{0.0f, 2e-5f, 1e-3f, 0.0025f, 0.3f, 3600.0f};
    for (int tick = 0; tick < 3000; ++tick) {
        run.dt = steps[random.index(steps.size())];
        run.player.position = random.in_cube(690.0f) * glm::vec3(1.0f, 0.0f, 1.0f);
        run.player.head = random.rotation();
        run.walk_velocity = random.in_cube(100.0f);
        run.head_tracking = random.chance(0.5f) ? VrTracking::lost : VrTracking::tracked;
        run.hand_tracking.left = random.chance(0.5f) ? VrTracking::lost : VrTracking::tracked;
        run.tick();
        REQUIRE_FALSE(VrBody().restore(run.body.state()));
    }
    VrBodyState wound_up = run.body.state();
    wound_up.placed = true;
    wound_up.head.tracking = VrTracking::tracked;
    wound_up.head.shift.value.x = 9e6f;
    REQUIRE_FALSE(run.body.restore(wound_up));
    Run calm;
    calm.body = run.body;
    calm.dt = 0.0025f;
    calm.tick();
    REQUIRE_FALSE(VrBody().restore(calm.body.state()));
    calm.tick();
    CHECK(calm.out.skeleton.head.position == about(glm::vec3(0.0f, 1.56f, 0.0f), 1e-4f));
}

TEST_CASE("a pause moves nothing") {
    Run run;
    run.play(1.2f, [&](float t) { run.player.position.z = -t; });
    run.dt = 0.0f;
    run.tick();
    CHECK(largest_gap(run.before.skeleton, run.out.skeleton) < 1e-5f);
}

TEST_CASE("a state that no step could give is refused") {
    Run run;
    run.tick();
    VrBodyState tilted = run.body.state();
    tilted.heading.torso = pitched(30.0f);
    CHECK(run.body.restore(tilted).code() == ErrorCode::contradiction);
    VrBodyState distant = run.body.state();
    distant.gait.feet.left.place.position.x = 5e8f;
    CHECK(doctest::String(run.body.restore(distant).field().c_str()) == "gait.feet.left.place.position");
}

} // namespace vr_body_tracking_test
