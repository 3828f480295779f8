// Climbing: holds, handovers, flings and ledges.
#include "hands_climb_scenario.hpp"
#include "hands_trials.hpp"
#include "support/proofs.hpp"
#include "support/test.hpp"

namespace hands_climb_test {

using namespace vr_hands_test;
using support::about;
using Kind = VrHandsEventKind;

/// A player before a block whose face is at z = -0.55, and a host that does what the climb says.
struct Climber : Rig {
    explicit Climber(float top = 20.0f, float rate = 90.0f, const support::Frame& host = {}) : Rig(rate, host) {
        make_solid();
        climb_layers = all_layers;
        block = add_wall({5.0f, 0.5f * top, 1.0f}, {{0.0f, 0.5f * top, -1.55f}});
    }

    [[nodiscard]] glm::vec3 climb_velocity() const { return frame.vector_back(out.climb.velocity); }

    void climb(float seconds, const glm::vec3& hand_velocity = glm::vec3(0.0f)) {
        for (int tick = 1; (static_cast<float>(tick) - 0.5f) * dt < seconds; ++tick) {
            grips.right.position += hand_velocity * dt;
            step();
            play_space.position += climb_velocity() * dt;
        }
    }

    BodyId block{};
};

TEST_CASE("climb: a pull lifts the player, and letting go flings them at its speed") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : rates) {
            CAPTURE(frame.name);
            CAPTURE(rate);
            Climber rig(20.0f, rate, frame);
            rig.grab();
            CHECK(rig.out.hands.right.climbing_on.body == rig.block);
            rig.climb(0.25f, y_axis * -3.0f);
            CHECK(rig.out.climb.phase == VrClimbPhase::holding);
            CHECK(rig.play_space.position == about(y_axis * 0.75f, 1e-4f));
            CHECK(rig.hand() == about(right_home, 1e-4f));
            CHECK(rig.out.hands.right.power == 0.0f);
            rig.squeeze.right = 0.0f;
            rig.climb(rig.dt, y_axis * -3.0f);
            CHECK(rig.out.climb.phase == VrClimbPhase::let_go);
            CHECK(rig.climb_velocity() == about(y_axis * 3.0f, 0.01f));
            rig.step();
            CHECK(rig.out.climb.phase == VrClimbPhase::none);
        }
    }
}

TEST_CASE("climb: handovers move neither a grip nor the view") {
    for (const Cliff cliff : {Cliff::still, Cliff::moving}) {
        const Climbed climbed = climb_wall(cliff, 90.0f, 10);
        CHECK(climbed.holds == 11);
        CHECK(climbed.drift < 1e-3);
        CHECK(climbed.height == about(5.0, 0.05));
    }
}

TEST_CASE("climb: the first hand takes over again without a jump") {
    Climber rig;
    rig.grab(VrSide::left);
    rig.grab(VrSide::right);
    rig.climb(0.3f, -y_axis);
    rig.squeeze.right = 0.0f;
    rig.climb(0.5f);
    CHECK(rig.out.climb.phase == VrClimbPhase::holding);
    CHECK(rig.play_space.position == about(y_axis * 0.3f, 1e-4f));
}

TEST_CASE("climb: the free hand of a player whom the host holds back has no velocity") {
    Climber rig;
    rig.grab();
    rig.reach(right_home - y_axis * 0.3f);
    CHECK(rig.out.climb.phase == VrClimbPhase::holding);
    CHECK(rig.out.hands.left.velocity.linear == about(glm::vec3(0.0f), 1e-5f));
}

TEST_CASE("climb: a player who takes the turn goes round with the hold, and stays upright") {
    for (const support::Frame& frame : support::frames()) {
        for (const float tilt_rate : {0.0f, 0.1f}) {
            CAPTURE(frame.name);
            CAPTURE(tilt_rate);
            Climber rig(20.0f, 90.0f, frame);
            const Pose block{{0.0f, 10.0f, -1.55f}};
            const auto spun = [&](float time) {
                const Pose spin{block.position * z_axis,
                                compose(rotation_about(y_axis, time), rotation_about(x_axis, tilt_rate * time))};
                return to_world(spin, Pose{-block.position * z_axis});
            };
            const auto place_block = [&](float time, float dt) {
                REQUIRE_FALSE(rig.world.move(rig.block, frame.pose(to_world(spun(time), block)), dt));
            };
            rig.squeeze.right = 1.0f;
            Pose play_space = rig.input().poses.play_space;
            for (int tick = 0; tick < 180; ++tick) {
                place_block(static_cast<float>(tick - 1) * rig.dt, 0.0f);
                place_block(static_cast<float>(tick) * rig.dt, rig.dt);
                VrHandsInput input = rig.input();
                input.poses.play_space = play_space;
                const VrClimbOutput climb = rig.hands.step(rig.world, input, rig.dt).climb;
                play_space = to_world(climb.turn, play_space);
                play_space.position += climb.velocity * rig.dt;
            }
            const auto in_world = [&](const glm::vec3& point) {
                return frame.point_back(to_world(play_space, frame.vector(point)));
            };
            const glm::vec3 hand = to_world(spun(2.0f), right_home);
            CHECK(in_world(right_home) == about(hand, 1e-3f));
            CHECK(in_world(rig.head.position) ==
                  about(hand + rotate(rotation_about(y_axis, 2.0f), rig.head.position - right_home), 2e-3f));
        }
    }
}

TEST_CASE("climb: only its layers are holds, an object comes first, and none is taken through a wall") {
    Climber rig;
    SUBCASE("off") { rig.climb_layers = 0; }
    SUBCASE("an object") { rig.add_ball(right_home); }
    SUBCASE("behind glass") {
        Collider glass;
        glass.layers = 2;
        rig.climb_layers = 1;
        rig.add_wall({2.0f, 2.0f, 0.002f}, {{0.0f, 1.0f, -0.52f}}, glass);
    }
    rig.grab();
    CHECK(rig.count(Kind::took_hold) == 0);
    CHECK(rig.out.climb.phase == VrClimbPhase::none);
}

TEST_CASE("climb: a mesh is a hold") {
    const std::array<glm::vec3, 3> corners{{{-9.0f, -1.0f, -0.57f}, {9.0f, -1.0f, -0.57f}, {0.0f, 9.0f, -0.57f}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    Rig rig;
    rig.climb_layers = all_layers;
    const BodyId cliff = rig.world.add(TriangleMesh{corners, indices}).body;
    rig.grab();
    CHECK(rig.out.hands.right.climbing_on.body == cliff);
}

TEST_CASE("climb: a hand slips off a hold that is gone, teleported or out of reach, and flings nobody") {
    Climber rig;
    rig.grab();
    SUBCASE("gone") { REQUIRE_FALSE(rig.world.remove(rig.block)); }
    SUBCASE("teleported") { REQUIRE_FALSE(rig.world.move(rig.block, {x_axis * 50.0f}, rig.dt)); }
    SUBCASE("the player is teleported") { rig.play_space.position.x = 3.0f; }
    SUBCASE("no longer climbable") { rig.climb_layers = 0; }
    rig.step();
    CHECK(rig.count(Kind::slipped) == 1);
    CHECK(rig.out.climb.phase == VrClimbPhase::let_go);
    CHECK(rig.climb_velocity() == about(glm::vec3(0.0f), 1e-5f));
}

TEST_CASE("climb: a glitch or a loss of tracking does not move the view") {
    Climber rig;
    rig.grab();
    rig.grips.right.position.x += 0.4f;
    rig.climb(0.1f);
    rig.tracking.right = VrTracking::lost;
    rig.climb(0.2f, -y_axis);
    rig.tracking.right = VrTracking::tracked;
    rig.climb(0.1f);
    CHECK(rig.out.climb.phase == VrClimbPhase::holding);
    CHECK(rig.play_space.position == about(glm::vec3(0.0f), 1e-5f));
}

TEST_CASE("climb: a player who lets go with their eyes over a ledge gets onto it, if there is room") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : rates) {
            CAPTURE(frame.name);
            CAPTURE(rate);
            Climber rig(2.0f, rate, frame);
            rig.grips.right.position.y = 1.98f;
            float pull = 0.7f;
            bool arrives = false;
            SUBCASE("over it") { arrives = true; }
            SUBCASE("too low") { pull = 0.3f; }
            SUBCASE("under a roof") { rig.add_wall({5.0f, 0.1f, 1.0f}, {{0.0f, 3.1f, -1.55f}}); }
            rig.grab();
            rig.climb(pull, -y_axis);
            rig.squeeze.right = 0.0f;
            rig.climb(rig.dt);
            const float height = rig.play_space.position.y;
            CHECK((rig.out.climb.phase == VrClimbPhase::onto_ledge) == arrives);
            while (rig.out.climb.phase == VrClimbPhase::onto_ledge) {
                rig.climb(rig.dt);
                CHECK((rig.play_space.position.y > 2.0f || rig.play_space.position.z > -0.01f));
            }
            CHECK(rig.out.climb.phase == VrClimbPhase::let_go);
            CHECK(rig.play_space.position.y == about(arrives ? 2.02f : height, 0.011f));
            CHECK((rig.play_space.position.z < -0.7f) == arrives);
        }
    }
}

TEST_CASE("climb: replay, no allocation, and a soak with bad input") {
    scenarios::VrClimbScenario scenario(1);
    support::Trial trial(support::Play::plain);
    for (int tick = 0; tick < scenarios::VrClimbScenario::ticks; ++tick) {
        scenario.tick(trial);
    }
    CHECK(scenario.completed());
    support::prove<scenarios::VrClimbScenario>();
}

} // namespace hands_climb_test
