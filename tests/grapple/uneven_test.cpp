// Jitter, slow motion, hit-stops and hitches.
#include "support/test.hpp"
#include "uneven_steps.hpp"

#include <array>

namespace grapple_uneven_test {

using namespace grapple_rig;
using support::about;

const std::array both_ropes{GrappleSettings::elastic(), GrappleSettings::rigid()};

TEST_CASE("uneven: a swing keeps its height and its tension under jitter and slow motion") {
    for (const GrappleSettings& settings : both_ropes) {
        const double peak = true_peak_tension(settings);
        for (const Clock& clock : {random_steps(101), random_steps(102), alternating_steps(), slow_motion()}) {
            const UnevenSwing swing = swing_unevenly(settings, clock, 60.0f);
            CHECK(swing.peak_tension == about(peak, 0.03 * peak));
            CHECK((settings.model != RopeModel::rigid || swing.apex_error < 0.03));
        }
    }
}

TEST_CASE("uneven: a hit-stop anywhere in a swing neither raises the tension nor snaps the rope") {
    for (GrappleSettings settings : both_ropes) {
        const double peak = true_peak_tension(settings);
        settings.break_tension = 2000.0f;
        for (const glm::vec3& anchor : {glm::vec3(0.0f), glm::vec3(130.0f, 40.0f, -75.0f)}) {
            for (int first = 0; first < 200; first += 7) {
                CAPTURE(first);
                const UnevenSwing swing = swing_unevenly(settings, hit_stop(first), 4.0f, anchor);
                CHECK(swing.held);
                CHECK(swing.peak_tension == about(peak, 0.03 * peak));
            }
        }
    }
}

TEST_CASE("uneven: the path follows the exact one, taut or slack, and while reeling") {
    for (const Swing& swing :
         {pendulum(GrappleSettings{}), pendulum(GrappleSettings::rigid()), bungee_drop(), reeling(1.0f)}) {
        Rig rig(swing.settings);
        rig.tie(swing.position, 18.0f);
        rig.command.reel = swing.reel;
        ExactSwing exact(swing);
        rig.player.velocity = glm::vec3(exact.first_acceleration()) * -0.002f;
        support::Random random(5);
        for (int tick = 0; tick < 100; ++tick) {
            const float dt = tick == 0 ? 0.004f : (tick % 40 == 0 ? 0.25f : random.between(0.004f, 0.05f));
            rig.step(dt);
            exact.advance(static_cast<double>(dt));
            REQUIRE(rig.player.position == about(glm::vec3(exact.position()), 0.1f));
        }
    }
}

TEST_CASE("uneven: a jump that the host passes as one step's acceleration is not stretched by a change of step") {
    Rig rig;
    rig.tie({0.0f, -5.0f, 0.0f}, 18.0f);
    rig.step();
    rig.player.velocity = glm::vec3(0.0f);
    rig.player.acceleration.y = 5.0f / 1e-4f;
    rig.step(1e-4f);
    rig.player.acceleration.y = -g;
    rig.step();
    CHECK(rig.player.velocity.y == about(5.0f - g * rig.dt, 1e-3f));
}

TEST_CASE("uneven: a floor does not stall the winch") {
    Rig rig;
    rig.tie({20.0f, 3.0f, 0.0f}, 20.3f);
    rig.command.reel = 1.0f;
    for (int tick = 0; tick < 40; ++tick) {
        REQUIRE(rig.step(tick % 2 == 0 ? 0.033f : 0.002f).winch == WinchStatus::reeling_in);
        rig.player.position.y = 3.0f;
        rig.player.velocity.y = 0.0f;
    }
}

/// A player hangs on 10 m of rigid rope from a lift that rises at 5 m/s, and keeps pace with it.
struct Lift : Rig {
    explicit Lift(bool reports) : Rig(GrappleSettings::rigid()), reports_velocity(reports) {
        body = add(Shape::sphere(0.1f), glm::vec3(0.0f));
        tie({0.0f, -10.0f, 0.0f}, 10.0f, body);
        player.velocity.y = 5.0f;
        rise(0.0f);
        run(2.0f, [&](const GrappleOutput&) { rise(dt); });
    }

    void rise(float seconds) {
        height += 5.0f * seconds;
        const glm::vec3 position(0.0f, height, 0.0f);
        must(world.set_state(body, {{position}, position, {0.0f, reports_velocity ? 5.0f : 0.0f, 0.0f}}));
    }

    BodyId body = BodyId::none;
    bool reports_velocity;
    float height = 0.0f;
};

TEST_CASE("uneven: a hit-stop of the player alone, while the anchor moves on, launches nobody") {
    for (const bool reports_velocity : {true, false}) {
        CAPTURE(reports_velocity);
        Lift lift(reports_velocity);
        for (int tick = 0; tick < 120; ++tick) {
            lift.step(tick < 9 ? 0.01f * lift.dt : lift.dt);
            lift.rise(lift.dt);
            REQUIRE(lift.speed() < 6.1f);
        }
        CHECK(lift.height - lift.player.position.y == about(10.0f, 0.01f));
    }
}

TEST_CASE("uneven: an anchor that is frozen with its velocity still set is not believed") {
    Lift lift(true);
    lift.run(3.0f);
    CHECK(lift.height - lift.player.position.y == about(10.0f, 0.01f));
    CHECK(lift.speed() < 0.01f);
}

} // namespace grapple_uneven_test
