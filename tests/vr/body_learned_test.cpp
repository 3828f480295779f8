#include "body_run.hpp"
#include "body_scenario.hpp"
#include "support/proofs.hpp"

#include <whipcord/vr/detail/learned/layer.hpp>

namespace vr_body_learned_test {

using namespace vr_body_test;
using LearnedRun = BasicRun<VrLearnedBody>;

/// Walks at 1.3 m/s with the arms swinging, and the head bobbing and swaying towards the planted foot.
void walk(Player& player, float t) {
    const float stride = 2.0f * pi * 0.9f * t;
    player.position = {-0.02f * std::sin(stride), 0.0f, -1.3f * t};
    player.head_height = 1.53f - 0.02f * std::cos(2.0f * stride);
    const float swing = 0.2f * std::cos(stride);
    player.hands = {{{-0.24f, -0.72f, swing}, pitched(-120.0f * swing)},
                    {{0.24f, -0.72f, -swing}, pitched(120.0f * swing)}};
}

TEST_CASE("a layer multiplies by its characters' distances from P") {
    const detail::vr::Layer<3, 2> layer{"QNP"
                                        "#}S",
                                        {0.5f, 0.01f},
                                        {1.0f, -2.0f}};
    const auto outputs = layer({1.0f, 2.0f, -4.0f});
    CHECK(outputs[0] == about(0.5f * (1.0f - 4.0f) + 1.0f, 1e-6f));
    CHECK(outputs[1] == about(0.01f * (-45.0f + 90.0f - 12.0f) - 2.0f, 1e-6f));
}

TEST_CASE("the learned body stands still and upright under a still player") {
    LearnedRun run;
    run.player.yaw = 130.0f;
    run.wait(1.0f);
    run.watch(2.0f, [&] { CHECK(largest_gap(run.before.skeleton, run.out.skeleton) < 1e-4f); });
    CHECK(run.out.skeleton.pelvis.position == about(glm::vec3(0.0f, 1.0f, 0.0f), 0.08f));
    CHECK(heading_degrees(run.out.forward) == about(130.0f, 6.0f));
    CHECK((run.out.planted.left && run.out.planted.right));
    CHECK(run.events.empty());
}

TEST_CASE("the learned body's rotations chain in a crouch") {
    LearnedRun run;
    run.player.head_height = 0.98f;
    run.player.head = pitched(-34.0f);
    run.watch(1.0f, [&] { CHECK(chain_error(run.out) < 0.01f); });
}

TEST_CASE("the learned body walks the same from 45 to 144 Hz, on feet that stay planted") {
    const auto walked = [](float hz) {
        LearnedRun run;
        run.dt = 1.0f / hz;
        walk(run.player, 0.0f);
        run.tick();
        run.play(
            4.0f, [&](float t) { walk(run.player, t); },
            [&] { CHECK(distance(run.ankle(VrSide::left).position, run.player.position) < 0.7f); });
        CHECK(run.events.size() == about(7, 1));
        CHECK(run.body.state().own_steps.value == 0.0f);
        return run.out.skeleton;
    };
    const VrSkeleton usual = walked(72.0f);
    for (const float hz : {45.0f, 144.0f}) {
        const VrSkeleton other = walked(hz);
        CHECK(other.pelvis.position == about(usual.pelvis.position, 0.003f));
        CHECK(other.arms.left.elbow.position == about(usual.arms.left.elbow.position, 0.003f));
        CHECK(largest_gap(other, usual) < 0.06f); // A foot locks at a tick, and moves about this far in one.
    }
}

TEST_CASE("the learned body steps under a joystick, and under a head that glides") {
    for (const bool joystick : {true, false}) {
        CAPTURE(joystick);
        LearnedRun run;
        run.player.head_height = 1.53f;
        run.walk_velocity.z = joystick ? -1.2f : 0.0f;
        const auto move = [&](float) {
            (joystick ? run.player.play_space.position : run.player.position).z -= 1.2f * run.dt;
        };
        run.play(2.5f, move);
        run.events.clear();
        run.play(3.0f, move, [&] { CHECK(run.slide() < 1e-3f); });
        CHECK(run.events.size() == about(6, 1));
    }
}

TEST_CASE("the network takes the legs back when a glide ends, and no planted foot slides") {
    for (const float speed : {0.7f, 1.2f, 1.6f}) {
        CAPTURE(speed);
        LearnedRun run;
        run.player.head_height = 1.53f;
        run.play(3.0f, [&](float) { run.player.position.z -= speed * run.dt; });
        REQUIRE(run.body.state().gliding);
        run.watch(3.0f, [&] { CHECK(run.slide() < 1e-3f); });
        CHECK(run.body.state().own_steps.value < 0.01f);
    }
}

TEST_CASE("the learned body plants its feet in a run") {
    constexpr float strides_a_second = 1.4f;
    LearnedRun run;
    const auto move = [&](float t) {
        const float stride = 2.0f * pi * strides_a_second * t;
        run.player.position = {-0.01f * std::sin(stride), 0.0f, -3.2f * t};
        run.player.head_height = 1.52f + 0.04f * std::cos(2.0f * stride);
        const float swing = 0.15f * std::cos(stride);
        run.player.hands = {{{-0.2f, -0.45f - 0.5f * swing, swing - 0.2f}, pitched(90.0f - 150.0f * swing)},
                            {{0.2f, -0.45f + 0.5f * swing, -swing - 0.2f}, pitched(90.0f + 150.0f * swing)}};
    };
    move(0.0f);
    run.tick();
    run.play(2.0f, move); // Nobody starts at this speed, so the first strides are not counted.
    run.events.clear();
    run.play(
        5.0f, [&](float t) { move(2.0f + t); }, [&] { CHECK(run.body.state().own_steps.value == 0.0f); });
    CHECK(run.events.size() == about(14, 1));
}

TEST_CASE("the learned body walks on something that the player has stepped onto") {
    constexpr float platform = 0.3f;
    LearnedRun run;
    const auto move = [&](float t) {
        walk(run.player, t);
        run.player.position.y = platform;
    };
    move(0.0f);
    run.tick();
    Range stride{};
    run.play(4.0f, move, [&] {
        const float apart = run.ankle(VrSide::left).position.z - run.ankle(VrSide::right).position.z;
        stride = {minimum(stride.low, apart), maximum(stride.high, apart)};
        CHECK(run.body.state().own_steps.value == 0.0f);
    });
    CHECK(minimum(run.ankle(VrSide::left).position.y, run.ankle(VrSide::right).position.y) ==
          about(platform + 0.08f, 0.06f));
    CHECK((stride.low < -0.3f && stride.high > 0.3f));
}

template <class AnyRun> void hang_and_land(float head_height) {
    CAPTURE(head_height);
    AnyRun run;
    run.wait(1.0f);
    run.events.clear();
    run.support = VrSupport::air;
    const auto smooth = [&] { CHECK(largest_gap(run.before.skeleton, run.out.skeleton) < 0.05f); };
    run.play(
        5.0f,
        [&](float t) {
            run.player.play_space.position.y = 0.3f * t;
            run.player.position.x = 0.3f * std::sin(2.0f * t);
            run.player.head_height = mix(1.56f, head_height, smooth_step(0.0f, 1.0f, t));
        },
        smooth);
    CHECK(run.events.empty());
    CHECK(run.out.stance == VrStance::standing);
    for (const VrSide side : vr_sides) {
        const VrLeg& leg = run.out.skeleton.legs[side];
        CHECK_FALSE(run.out.planted[side]);
        CHECK(leg.hip.position.y - leg.ankle.position.y == about(0.76f, 0.04f));
        CHECK(rotate(leg.ankle.rotation, {0.0f, 0.0f, -1.0f}).y < -0.5f);
    }
    run.player.play_space.position.y = 0.0f;
    run.support = VrSupport::ground;
    bool stood = false;
    run.watch(1.0f, [&] { stood = stood || (run.out.planted.left && run.out.planted.right); });
    CHECK(stood);
    CHECK(run.out.airborne == 0.0f);
    const VrBodyInput broken{run.player.poses(), {}, {}, {}, static_cast<VrSupport>(2)};
    CHECK(run.body.step(run.world, broken, run.dt).error.field() == "support");
}

TEST_CASE("in the air both bodies let their legs hang, and take no step and no stance") {
    for (const float head_height : {1.56f, 1.1f}) {
        hang_and_land<Run>(head_height);
        hang_and_land<LearnedRun>(head_height);
    }
}

TEST_CASE("a millimetre of tracking noise does not shake the learned body") {
    support::Random random(5);
    LearnedRun run;
    run.dt = 1.0f / 90.0f;
    const auto tremble = [&](float) {
        run.player = {};
        run.player.position = random.in_cube(0.001f);
        for (const VrSide side : vr_sides) {
            run.player.hands[side].position += random.in_cube(0.001f);
        }
    };
    run.play(1.0f, tremble);
    run.play(2.0f, tremble,
             [&] { CHECK(distance(run.before.skeleton.pelvis.position, run.out.skeleton.pelvis.position) < 0.006f); });
    CHECK(run.events.empty());
}

TEST_CASE("the learned body calibrates to the player's eyes") {
    VrLearnedBody body;
    for (const float height : {0.8f, 1.75f, 2.5f}) {
        REQUIRE_FALSE(body.calibrate(height));
        CHECK(body.settings().proportions.eye_height == about(height * 1.64f / 1.75f, 1e-5f));
    }
    CHECK(body.calibrate(180.0f).code() == ErrorCode::out_of_range);
}

TEST_CASE("the learned body keeps every mechanic's promises") {
    support::prove<scenarios::VrLearnedBodyScenario>(2500);
}

} // namespace vr_body_learned_test
