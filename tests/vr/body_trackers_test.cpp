#include "body_run.hpp"
#include "support/frames.hpp"
#include "support/numbers.hpp"

namespace vr_body_trackers_test {

using namespace vr_body_test;

/// Trackers that are strapped on askew, on a pelvis and two ankles.
VrTrackers worn_on(const Pose& pelvis, const Pose& left, const Pose& right) {
    const Pose shoe{{0.0f, 0.02f, -0.08f}, compose(yawed(120.0f), pitched(35.0f))};
    return {{to_world(pelvis, Pose{{0.0f, -0.04f, 0.12f}, pitched(95.0f)})},
            {{to_world(left, shoe)}, {to_world(right, shoe)}}};
}

const Pose upright{{0.0f, 1.0f, 0.0f}};
const Pose left_foot{{-0.15f, 0.08f, 0.0f}};
const Pose right_foot{{0.15f, 0.08f, 0.0f}};

Run calibrated() {
    Run run;
    run.trackers = worn_on(upright, left_foot, right_foot);
    REQUIRE_FALSE(run.body.calibrate_trackers(run.player.poses(), run.trackers));
    return run;
}

TEST_CASE("the pelvis and the feet go to their trackers, in any space") {
    const Pose pelvis{{0.08f, 0.92f, 0.05f}, compose(yawed(25.0f), pitched(-10.0f))};
    const Pose kick{{0.2f, 0.6f, -0.55f}, pitched(50.0f)};
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        const auto device = [&](const VrDevice& given) {
            return VrDevice{{frame.vector(given.pose.position), frame.rotation(given.pose.rotation)}};
        };
        const auto input_for = [&](const Player& player, const VrTrackers& worn) {
            const VrPoses poses = player.poses();
            return VrBodyInput{
                {{frame.origin.position}, device(poses.head), {device(poses.hands.left), device(poses.hands.right)}},
                glm::vec3(0.0f),
                {},
                {device(worn.hips), {device(worn.feet.left), device(worn.feet.right)}}};
        };
        VrBody body;
        REQUIRE_FALSE(body.configure(VrBodySettings::defaults(frame.space)));
        Player player;
        const VrBodyInput standing = input_for(player, worn_on(upright, left_foot, right_foot));
        REQUIRE_FALSE(body.calibrate_trackers(standing.poses, standing.trackers));
        player.head_height = 1.47f;
        const VrBodyOutput out = body.step(World(), input_for(player, worn_on(pelvis, left_foot, kick)), 0.01f);
        CHECK(frame.point_back(out.skeleton.pelvis.position) == about(pelvis.position, 1e-3f));
        CHECK(frame.rotation_back(out.skeleton.pelvis.rotation) == about(pelvis.rotation, 1e-3f));
        CHECK(frame.point_back(out.skeleton.legs.right.ankle.position) == about(kick.position, 1e-3f));
        CHECK(frame.rotation_back(out.skeleton.legs.right.ankle.rotation) == about(kick.rotation, 1e-3f));
        CHECK(frame.point_back(out.skeleton.legs.left.ankle.position) == about(left_foot.position, 0.01f));
        CHECK((out.planted.left && !out.planted.right));
    }
}

TEST_CASE("a tracked foot reports one footstep each time it comes down") {
    Run run = calibrated();
    run.player.head_height = 1.54f;
    run.play(3.0f, [&](float t) {
        const Pose lifted{right_foot.position + glm::vec3(0.0f, 0.2f * maximum(std::sin(2.0f * pi * t), 0.0f), 0.0f)};
        run.trackers = worn_on({{0.0f, 0.98f, 0.0f}}, left_foot, lifted);
    });
    REQUIRE(run.events.size() == 3);
    CHECK(run.events[2].side == VrSide::right);
    CHECK(run.events[2].count == 3);
    CHECK(chain_error(run.out) < 0.01f);
}

TEST_CASE("lost trackers hand back to the estimate without a pop, and take over again") {
    Run run = calibrated();
    run.player.head_height = 1.45f;
    const VrTrackers posed = worn_on({{0.1f, 0.9f, 0.1f}, yawed(20.0f)}, left_foot, {{0.3f, 0.4f, -0.3f}});
    run.trackers = posed;
    run.wait(0.5f);
    const auto no_pop = [&] { CHECK(largest_gap(run.before.skeleton, run.out.skeleton) < 0.08f); };
    run.trackers = {};
    run.watch(7.0f, no_pop);
    Run plain;
    plain.player = run.player;
    plain.wait(0.5f);
    CHECK(run.out.skeleton.pelvis.position == about(plain.out.skeleton.pelvis.position, 1e-3f));
    CHECK(run.out.planted.right);
    run.trackers = posed;
    run.watch(1.5f, no_pop);
    CHECK(run.ankle(VrSide::right).position == about(glm::vec3(0.3f, 0.4f, -0.3f), 1e-3f));
}

TEST_CASE("bad trackers are refused by name and change nothing") {
    const support::NoTraps no_traps;
    VrBody body;
    const auto message_for = [&](const VrTrackers& trackers, float head_height = 1.56f) {
        Player player;
        player.head_height = head_height;
        const Error error = body.calibrate_trackers(player.poses(), trackers);
        CHECK(support::hash_of(body.settings()) == support::hash_of(VrBodySettings{}));
        return doctest::String(error.message().c_str());
    };
    CHECK(message_for({}) == "trackers must hold one that is tracked");
    CHECK(message_for(worn_on(upright, right_foot, left_foot)) ==
          "trackers.feet.left must be on its own side of the body");
    CHECK(message_for(worn_on(left_foot, left_foot, right_foot)) == "trackers.hips must be within 0.4 m of its joint");
    CHECK(message_for(worn_on(upright, left_foot, right_foot), 1.1f) == doctest::Contains("as high as"));

    VrBodyInput input{Player{}.poses()};
    input.trackers.hips = {{glm::vec3(support::not_a_number)}};
    CHECK(doctest::String(body.step(World(), input, 0.01f).error.field().c_str()) == "trackers.hips.pose.position");
    input.trackers.hips.tracking = VrTracking::lost;
    CHECK_FALSE(body.step(World(), input, 0.01f).error);
}

} // namespace vr_body_trackers_test
