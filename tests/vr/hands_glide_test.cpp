// A drawn hand that goes smoothly to a place that has jumped.
#include "hands_rig.hpp"
#include "support/test.hpp"

namespace hands_glide_test {

using namespace vr_hands_test;
using support::about;

constexpr std::array glide_rates{45.0f, 90.0f, 240.0f};

void step_smoothly(Rig& rig) {
    const Pose before = rig.out.hands.right.attached;
    rig.step();
    const Pose& now = rig.out.hands.right.attached;
    CHECK(rig.frame.length_back(distance(before.position, now.position)) < 4.5f * rig.dt + 0.003f);
    CHECK(length(detail::rotation_vector_between(before.rotation, now.rotation)) < 30.0f * rig.dt);
}

/// Steps with a still controller, and calls `look` with each place that the hand is drawn in.
template <class Look> void expect_glide(Rig& rig, float seconds, Look look) {
    for (int tick = 0; static_cast<float>(tick) * rig.dt < seconds; ++tick) {
        step_smoothly(rig);
        look(rig.hand());
    }
    CHECK(rig.hand() == about(rig.grips.right.position, 1e-4f));
    CHECK(length(detail::rotation_vector_between(rig.out.hands.right.attached.rotation,
                                                 rig.out.hands.right.grip.rotation)) < 1e-3f);
}

TEST_CASE("glide: a hand leaves a hold or an object without a jump") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : glide_rates) {
            for (const bool solid : {false, true}) {
                for (const bool climbing : {false, true}) {
                    CAPTURE(frame.name);
                    CAPTURE(rate);
                    CAPTURE(solid);
                    CAPTURE(climbing);
                    Rig rig(rate, frame);
                    if (solid) {
                        rig.make_solid();
                    }
                    rig.climb_layers = all_layers;
                    rig.add_wall({5.0f, 5.0f, 1.0f}, {z_axis * -1.55f});
                    rig.pinned = climbing ? BodyId::none : rig.add_ball(right_home);
                    rig.grab();
                    rig.grips.right.rotation = rotation_about(z_axis, climbing ? 1.0f : 0.0f);
                    rig.reach(right_home - y_axis * 0.15f);
                    REQUIRE(rig.hand() == about(right_home, 1e-4f));
                    rig.squeeze.right = 0.0f;
                    expect_glide(rig, 0.16f, [](const glm::vec3&) {});
                }
            }
        }
    }
}

TEST_CASE("glide: a hand goes onto a handle without a jump, whether the object comes to it or not") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : glide_rates) {
            for (const float mass : {0.4f, 30.0f, 0.0f}) {
                CAPTURE(frame.name);
                CAPTURE(rate);
                CAPTURE(mass);
                Rig rig(rate, frame);
                rig.make_solid();
                const bool wedged = mass == 0.0f;
                const BodyId tool =
                    rig.add(Shape::box({0.3f, 0.02f, 0.02f}), {right_home + y_axis * 0.07f}, wedged ? 1.0f : mass);
                rig.pinned = wedged ? tool : BodyId::none;
                const Pose handle{x_axis * -0.1f, rotation_about(z_axis, 1.5f)};
                const Pose in_world = frame.pose(to_world(Pose{right_home + y_axis * 0.07f}, handle));
                rig.handles.push_back({tool, to_local(rig.state_of(tool).pose, in_world)});
                rig.step();
                rig.squeeze.right = 1.0f;
                Pose goal{};
                for (int tick = 0; static_cast<float>(tick) * rig.dt < 0.2f; ++tick) {
                    goal = to_world(rig.state_of(tool).pose, rig.handles[0].grip);
                    step_smoothly(rig);
                    // It goes to meet the handle, and is not pushed back as that comes.
                    const glm::vec3 to_handle = handle.position + y_axis * 0.07f;
                    CHECK(distance(rig.hand(), right_home) < length(to_handle) + 0.003f);
                    CHECK((mass > 1.0f || dot(rig.hand() - right_home, normalise(to_handle)) > -0.005f));
                }
                CHECK(rig.hand() == about(frame.point_back(goal.position), 1e-4f));
                CHECK(angle_between(rig.out.hands.right.attached.rotation, goal.rotation) < 2e-3f);
            }
        }
    }
}

/// Takes the hand under a table whose edge is at z = -0.3, and lifts the controller until the hand is about to be
/// freed.
void snag_under_table(Rig& rig, float depth) {
    rig.make_solid();
    rig.add_wall({1.0f, 0.02f, 0.4f}, {{0.0f, 0.8f, -0.7f}});
    for (const glm::vec3& point :
         {glm::vec3(0.2f, 1.0f, -0.2f), {0.2f, 0.6f, -0.2f}, {0.2f, 0.6f, -depth}, {0.2f, 0.985f, -depth}}) {
        rig.reach(point);
    }
    REQUIRE(rig.hand().y < 0.78f);
    rig.grips.right.position.y = 0.99f;
}

TEST_CASE("glide: a snagged hand comes back around the table") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : glide_rates) {
            for (const float depth : {0.4f, 0.6f, 0.75f}) {
                CAPTURE(frame.name);
                CAPTURE(rate);
                CAPTURE(depth);
                Rig rig(rate, frame);
                snag_under_table(rig, depth);
                expect_glide(rig, 0.5f, [](const glm::vec3& hand) {
                    const glm::vec3 nearest(hand.x, clamped(hand.y, 0.78f, 0.82f), minimum(hand.z, -0.3f));
                    CHECK(distance(hand, nearest) > 0.035f);
                });
            }
        }
    }
}

TEST_CASE("glide: a hand that is shut in passes through, and grabs nothing from where it is drawn") {
    for (const float rate : glide_rates) {
        CAPTURE(rate);
        Rig rig(rate);
        snag_under_table(rig, 0.6f);
        rig.add_wall({1.0f, 0.39f, 0.01f}, {{0.0f, 0.39f, -0.45f}});
        rig.add_ball({0.2f, 0.7f, -0.55f});
        rig.squeeze.right = 1.0f;
        expect_glide(rig, 0.4f, [](const glm::vec3&) {});
        CHECK(rig.count(VrHandsEventKind::grabbed) == 0);
    }
}

TEST_CASE("glide: a pause holds it, and a teleport ends it") {
    Rig rig;
    snag_under_table(rig, 0.6f);
    rig.wait(0.1f);
    CHECK(rig.hands.step(rig.world, rig.input(), 0.0f).hands.right.attached.position == rig.hand());
    rig.play_space.position.x = 10.0f;
    rig.step();
    CHECK(rig.hand() == about(rig.play_space.position + rig.grips.right.position, 1e-4f));
}

} // namespace hands_glide_test
