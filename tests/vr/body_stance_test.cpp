#include "body_run.hpp"

#include <whipcord/vr/learned_body.hpp>

namespace vr_body_stance_test {

using namespace vr_body_test;

/// Takes the head there over a second and a half, with the hands off the floor, and waits. No joint may jump or sink.
template <class Body> void go_to(BasicRun<Body>& run, float height, float nod, float z, float seconds) {
    const Player from = run.player;
    const auto move = [&](float t) {
        const float done = smooth_step(0.0f, 1.5f, t);
        run.player.head_height = mix(from.head_height, height, done);
        run.player.position.z = mix(from.position.z, z, done);
        run.player.head = mix(from.head, pitched(nod), done);
        for (const VrSide side : vr_sides) {
            run.player.hands[side].position.y = maximum(-0.42f, 0.2f - run.player.head_height);
        }
    };
    float jump = 0.0f;
    float lowest = 1.0f;
    run.play(seconds, move, [&] {
        jump = maximum(jump, largest_gap(run.before.skeleton, run.out.skeleton));
        for (const VrSide side : vr_sides) {
            const VrLeg& leg = run.out.skeleton.legs[side];
            lowest = minimum(lowest, minimum(leg.hip.position.y, minimum(leg.knee.position.y, leg.ankle.position.y)));
        }
    });
    CHECK(jump < 10.0f * run.dt);
    CHECK(lowest > 0.03f);
}

TEST_CASE_TEMPLATE("a crouch that is held becomes a kneel, and the player can get up again", Body, VrBody,
                   VrLearnedBody) {
    for (const float height : {1.12f, 0.92f}) {
        CAPTURE(height);
        BasicRun<Body> run;
        go_to(run, height, 0.0f, 0.0f, 3.0f);
        CHECK(run.out.stance == VrStance::standing);
        go_to(run, height, 0.0f, 0.0f, 3.0f);
        CHECK(run.out.stance == VrStance::kneeling);
        CHECK_FALSE(run.out.planted.left);
        const VrLeg& leg = run.out.skeleton.legs.left;
        CHECK(leg.knee.position.y == about(0.055f, 0.02f));
        CHECK(leg.ankle.position.z - leg.knee.position.z > 0.35f);
        CHECK(angle_between(run.out.skeleton.chest.rotation, identity_rotation()) < 0.35f);

        go_to(run, 1.56f, 0.0f, 0.0f, 3.5f);
        CHECK(run.out.off_feet == 0.0f);
        CHECK((run.out.planted.left && run.out.planted.right));
    }
}

TEST_CASE("a crouch stays a crouch while the player walks, or if kneeling takes long") {
    Run walking;
    walking.walk_velocity.z = -1.0f;
    go_to(walking, 1.0f, 0.0f, 0.0f, 6.0f);
    CHECK(walking.out.off_feet == 0.0f);

    Run patient;
    VrBodySettings settings;
    settings.kneel_time = 60.0f;
    REQUIRE_FALSE(patient.body.configure(settings));
    go_to(patient, 1.0f, 0.0f, 0.0f, 6.0f);
    CHECK(patient.out.off_feet == 0.0f);
}

TEST_CASE("a kneeling player leans without moving their knees") {
    Run run;
    go_to(run, 1.0f, 0.0f, 0.0f, 7.0f);
    const glm::vec3 knee = run.out.skeleton.legs.left.knee.position;
    run.events.clear();
    go_to(run, 0.96f, -10.0f, -0.2f, 2.0f);
    CHECK(run.out.skeleton.legs.left.knee.position == about(knee, 0.02f));
    CHECK(run.events.empty());
}

TEST_CASE_TEMPLATE("a player sits on the floor, and lies back", Body, VrBody, VrLearnedBody) {
    BasicRun<Body> run;
    go_to(run, 0.72f, 0.0f, 0.0f, 4.5f);
    const VrSkeleton& body = run.out.skeleton;
    CHECK(run.out.stance == VrStance::sitting);
    CHECK(body.legs.left.hip.position.y == about(0.1f, 0.02f));
    CHECK(body.legs.left.knee.position.y < 0.35f);
    CHECK(body.legs.left.ankle.position.z < body.pelvis.position.z - 0.6f);

    go_to(run, 0.15f, 85.0f, 0.55f, 3.0f);
    CHECK(run.out.stance == VrStance::lying);
    CHECK(rotate(body.chest.rotation, {0.0f, 0.0f, -1.0f}).y > 0.9f);
    CHECK(body.legs.left.ankle.position.z == about(0.55f - 1.48f, 0.05f));
    CHECK(body.legs.left.knee.position.y < 0.2f);
}

TEST_CASE("a player goes onto all fours, and lies face down") {
    Run run;
    go_to(run, 0.62f, -65.0f, -0.5f, 3.0f);
    const VrSkeleton& body = run.out.skeleton;
    CHECK(run.out.stance == VrStance::kneeling);
    CHECK(body.legs.right.knee.position.y == about(0.055f, 0.02f));
    CHECK(body.pelvis.position.y > 0.45f);

    go_to(run, 0.3f, -20.0f, -0.9f, 3.0f);
    CHECK(run.out.stance == VrStance::lying);
    CHECK(rotate(body.chest.rotation, {0.0f, 0.0f, -1.0f}).y < -0.9f);
    CHECK(body.legs.right.ankle.position.z > -0.9f + 1.3f);

    go_to(run, 1.56f, 0.0f, 0.0f, 3.0f);
    CHECK(run.out.stance == VrStance::standing);
}

TEST_CASE("near the floor the knees are never above the head, however it is turned") {
    for (const float height : {0.25f, 0.4f, 0.55f, 0.7f}) {
        for (const glm::quat& head :
             {pitched(0.0f), pitched(-80.0f), pitched(80.0f), rotation_about({0.0f, 0.0f, 1.0f}, 1.5f)}) {
            CAPTURE(height);
            CAPTURE(head);
            Run run;
            run.player.head_height = height;
            run.player.head = head;
            run.player.hands.left.position.y = run.player.hands.right.position.y = -0.1f;
            run.wait(0.1f);
            for (const VrSide side : vr_sides) {
                CHECK(run.out.skeleton.legs[side].knee.position.y < height);
            }
        }
    }
}

} // namespace vr_body_stance_test
