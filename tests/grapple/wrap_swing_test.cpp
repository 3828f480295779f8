// Swinging on a rope that wraps: its energy, its length, and the rest of the grapple with it.
#include "support/frames.hpp"
#include "support/numbers.hpp"
#include "support/test.hpp"
#include "wrap_swing.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace wrap_swing_test {

using namespace wrap_swing;
using support::about;
using wrap_course::box;

/// Galileo's pendulum: 10 m of rope let go from 2 m above its lowest point, with a peg 6 m below the anchor.
Course peg_course() {
    Course course;
    course.start = {-6, -8, 0};
    course.add(beam({0.09f, -6, 0}, 0.05f));
    return course;
}

TEST_CASE("wrap: past a peg the player swings on the free length, as high as they started") {
    for (const float hz : {30.0f, 60.0f, 240.0f}) {
        CAPTURE(hz);
        Swing swing(peg_course(), WrappingGrappleSettings::rigid(), hz);
        const glm::vec3& position = swing.input.player.position;
        glm::vec3 furthest(0.0f);
        float time_beyond = 0.0f;
        while (swing.time < 4.6f) {
            swing.step();
            furthest = position.x > furthest.x ? position : furthest;
            time_beyond += position.x > 0.0f ? swing.dt : 0.0f;
        }
        // 60 degrees on 4 m, where half a period is 1.0732 pi sqrt(4 / g).
        CHECK(furthest == about(glm::vec3(3.464f, -8.0f, 0.0f), 0.1f));
        CHECK(time_beyond == about(2.153f, 0.05f));
        swing.run(20.0f);
        CHECK(swing.verdict.energy_gain < 0.005);
        CHECK(swing.verdict.energy_kept > 0.95);
        CHECK(swing.verdict.overrun < 0.03);
        CHECK_FALSE(swing.verdict.crossed());
    }
}

TEST_CASE("wrap: a fast swing that a pole cuts short gains no energy, and gives back what it overruns") {
    for (int phase = 0; phase < 20; ++phase) {
        CAPTURE(phase);
        Course course;
        const SineCosine<float> dip = sine_cosine(0.01f * static_cast<float>(phase));
        course.start = {-10.0f * dip.cosine, -10.0f * dip.sine, 0.0f};
        course.add(beam({0.09f, -8, 0}, 0.05f));
        Swing swing(course, WrappingGrappleSettings::rigid());
        while (swing.bends() == 0) {
            swing.step();
        }
        swing.run(0.6f);
        CHECK(swing.verdict.energy_gain < 0.002);
        CHECK(swing.verdict.energy_kept > 0.8);
        CHECK(swing.verdict.overrun < 0.1);
        CHECK(swing.way() == about(10.0, 0.02));
    }
}

TEST_CASE("wrap: the length that a new bend adds does not jerk a hanging player") {
    // At 240 Hz, taking 1 mm back in one step would throw the player up at 0.24 m/s.
    Course course;
    course.start = {0, -1, 0};
    course.add(beam({-0.08f, -0.5f, 0}, 0.05f));
    course.obstacles[0].velocity = {0.02f, 0, 0};
    Swing swing(course, WrappingGrappleSettings::rigid(), 240.0f);
    float highest_tension = 0.0f;
    while (swing.time < 1.0f) {
        highest_tension = maximum(highest_tension, swing.step().tension);
    }
    CHECK(swing.bends() == 1);
    CHECK(highest_tension < 1.2f * 80.0f * gravity);
}

TEST_CASE("wrap: seeded swings among boxes, pillars and meshes stay outside them and gain no energy") {
    double mean_queries = 0.0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        CAPTURE(seed);
        Swing swing(Course(seed),
                    seed % 3 == 0 ? WrappingGrappleSettings::elastic() : WrappingGrappleSettings::rigid());
        const Verdict verdict = swing.run(4.0f);
        CHECK(verdict.most_bends > 0);
        CHECK_FALSE(verdict.crossed());
        CHECK(verdict.energy_gain < 0.01);
        mean_queries += static_cast<double>(verdict.queries) / verdict.steps / 24.0;
    }
    CHECK(mean_queries < 30.0);
}

TEST_CASE("wrap: the referee sees a straight rope enter and jump obstacles") {
    const std::vector<wrap_referee::Solid> pole = wrap_course::pillar({}, 8.0f, 0.05f).solids;
    const std::vector<wrap_referee::Solid> cube = box({}, glm::vec3(1.0f)).solids;
    const auto level = [](double z) { return Rope{{-3.0, 0.1, z}, {3.0, 0.2, z}}; };
    CHECK(wrap_referee::enters(level(0.989), cube));
    CHECK_FALSE(wrap_referee::enters(level(0.991), cube));
    CHECK(wrap_referee::enters(level(0.039), pole));
    CHECK_FALSE(wrap_referee::enters(level(0.041), pole));
    for (const auto& solids : {pole, cube}) {
        CHECK(wrap_referee::passes_through(level(-1.1), level(1.1), solids));
        CHECK_FALSE(wrap_referee::passes_through(level(1.1), level(2.0), solids));
    }
}

TEST_CASE("wrap: a hitch in mid-wrap neither lets the rope through nor adds energy") {
    for (int hitch_at = 40; hitch_at < 60; hitch_at += 2) {
        CAPTURE(hitch_at);
        Swing swing(peg_course(), WrappingGrappleSettings::rigid());
        const double start_energy = swing.start_energy;
        swing.run(static_cast<float>(hitch_at) / 30.0f);
        swing.dt = 0.25f;
        swing.step();
        swing.dt = 1.0f / 30.0f;
        swing.run(3.0f);
        CHECK_FALSE(swing.verdict.crossed());
        CHECK(swing.verdict.energy_kept * swing.start_energy < 1.04 * start_energy);
    }
}

TEST_CASE("wrap: the winch and the zip draw the player round a corner to the anchor") {
    for (const bool zip : {false, true}) {
        CAPTURE(zip);
        Swing swing = slack_rope({beam({0, 0, 0}, 0.5f)}, {-9, 1, 0}, {2, 2, 0}, WrappingGrappleSettings::rigid());
        swing.tie({-9, 1, 0}, 16.0f);
        swing.lead_to({2, -5, 0}, 5.0f);
        REQUIRE(swing.bends() > 0);
        swing.input.command.zip = zip;
        swing.input.command.reel = 1.0f;
        while (swing.time < 8.0f && on_rope(swing.hook.phase())) {
            swing.step();
        }
        CHECK(distance(swing.input.player.position, {-9, 1, 0}) < 3.01f);
        CHECK_FALSE(swing.verdict.entered);
        CHECK_FALSE(swing.verdict.passed_through);
    }
}

TEST_CASE("wrap: two ropes that both bend hold one player, who gains no energy") {
    Course course = peg_course();
    std::array<WrappingGrapple, 2> hooks;
    for (std::size_t i = 0; i < 2; ++i) {
        const glm::vec3 anchor(0.0f, 0.0f, i == 0 ? -3.0f : 3.0f);
        REQUIRE_FALSE(hooks[i].configure(WrappingGrappleSettings::rigid()));
        REQUIRE_FALSE(hooks[i].attach(course.world, {anchor}, distance(anchor, course.start)));
    }
    GrapplePairInput input{
        {course.start, glm::vec3(0.0f), {0, -gravity, 0}}, {GrappleButton::held}, {GrappleButton::held}};
    GrapplePlayer& player = input.player;
    glm::vec3 furthest(0.0f);
    for (int step = 0; step < 240; ++step) {
        const GrapplePairOutput output = step_pair(hooks[0], hooks[1], course.world, input, 1.0f / 60.0f);
        REQUIRE_FALSE(output.error);
        player.velocity += player.acceleration / 60.0f + output.velocity_change;
        player.position += player.velocity / 60.0f;
        furthest = player.position.x > furthest.x ? player.position : furthest;
    }
    // Unfolded, each rope is straight, so seen along the peg this is Galileo's pendulum again.
    CHECK(furthest == about(glm::vec3(3.464f, -8.0f, 0.0f), 0.1f));
    CHECK(furthest.y < -7.99f);
}

TEST_CASE("wrap: the rope's points and the prediction go round the bends") {
    Swing swing(peg_course(), WrappingGrappleSettings::rigid());
    std::array<glm::vec3, 80> foreseen{};
    REQUIRE_FALSE(predict_swing(swing.hook, swing.course.world, swing.input, swing.dt, foreseen).error);
    swing.run(80.0f / 30.0f);
    CHECK(foreseen.back() == about(swing.input.player.position, 1e-4f));

    REQUIRE(swing.bends() > 0);
    std::array<glm::vec3, 12> points{};
    REQUIRE_FALSE(rope_points(swing.hook, swing.hook.state(), 1.0f, swing.input.player.position, points).error);
    CHECK_FALSE(wrap_referee::enters(Rope(points.begin(), points.end()), swing.course.obstacles[0].solids));
}

TEST_CASE("wrap: a new anchor, a release or a teleport forgets the bends") {
    Swing swing(peg_course(), WrappingGrappleSettings::rigid());
    swing.course.add(box({{9, 0, 0}}, glm::vec3(1.0f)));
    swing.run(2.6f);
    REQUIRE(swing.bends() > 0);
    GrappleCommand& command = swing.input.command;
    SUBCASE("a new anchor") {
        command = {GrappleButton::pressed, swing.input.player.position,
                   glm::vec3(9, 0, 0) - swing.input.player.position};
        swing.step();
        CHECK(on_rope(swing.hook.phase()));
    }
    SUBCASE("a release") {
        command.button = GrappleButton::up;
        swing.step();
        swing.step();
    }
    SUBCASE("a teleport") {
        swing.hook.notify_teleport();
        CHECK(swing.step().events[0].reason == GrappleReason::teleported);
    }
    CHECK(swing.bends() == 0);
}

TEST_CASE("wrap: a hook that does not wrap pays nothing, and one that touches nothing swings the same") {
    Course course;
    course.start = {-6, -8, 0};
    Swing wrapping(course, {});
    Grapple plain;
    REQUIRE_FALSE(plain.attach(course.world, {}, 10.0f));
    const support::CountingHost host(course.world);
    for (int step = 0; step < 90; ++step) {
        const glm::vec3 change = plain.step(host, wrapping.input, wrapping.dt).velocity_change;
        REQUIRE(wrapping.step().velocity_change == change);
    }
    CHECK(host.casts + host.overlaps == 0);
    CHECK(sizeof(Grapple::State) + sizeof(WrapState) <= sizeof(WrappingGrapple::State));
}

/// Where a shot at a block and 3 s of swinging round a slanted pillar and a box end, in the scene's own terms.
glm::vec3 end_of_swing(const support::Frame& frame, const glm::vec3& shift = glm::vec3(0.0f)) {
    World world;
    const auto add = [&](const Shape& shape, const Pose& pose) {
        REQUIRE_FALSE(world.add(frame.shape(shape), frame.pose(pose)).error);
    };
    add(Shape::box({2, 0.5f, 2}), {{0, 0.5f, 0}});
    add(Shape::capsule(6.0f, 0.3f), {{0, -5, 0}, rotation_about({1, 0, 0}, 1.3f)});
    add(Shape::box({0.3f, 0.3f, 6}), {{-1, -3, 0}});
    WrappingGrapple hook;
    REQUIRE_FALSE(hook.configure(WrappingGrappleSettings::rigid(frame.space)));
    GrappleInput input{{frame.point({-9, -5, 0}), glm::vec3(0.0f), frame.vector({0, -gravity, 0})}};
    GrapplePlayer& player = input.player;
    input.command = {GrappleButton::pressed, player.position, frame.direction({9, 5, 0})};
    for (int step = 0; step < 75; ++step) {
        const GrappleOutput output = hook.step(world, input, 1.0f / 30.0f);
        REQUIRE_FALSE(output.error);
        input.command.button = GrappleButton::held;
        player.velocity += player.acceleration / 30.0f + output.velocity_change;
        player.position += player.velocity / 30.0f;
        if (step == 55) {
            REQUIRE(hook.state().path.bends.size() > 1);
            REQUIRE_FALSE(hook.shift_origin(shift));
            REQUIRE_FALSE(world.shift_origin(shift));
            player.position -= shift;
        }
    }
    return frame.point_back(player.position + shift);
}

TEST_CASE("wrap: the same swing in any space, across a shift of the origin, and 10 km out") {
    const glm::vec3 end = end_of_swing({});
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        CHECK(end_of_swing(frame) == about(end, 0.01f));
    }
    CHECK(end_of_swing({}, {20, -7, 13}) == about(end, 0.01f));
    CHECK(end_of_swing(support::ten_kilometres_out()) == about(end, 0.1f));
}

TEST_CASE("wrap: nothing depends on what a host does with a cast that starts inside") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        CAPTURE(seed);
        const Course course(seed);
        const support::StartInsideHost hits(course.world, support::StartInside::hits_at_once);
        const support::StartInsideHost misses(course.world, support::StartInside::misses);
        Swing first(course, WrappingGrappleSettings::rigid(), 30.0f, &hits);
        Swing second(course, WrappingGrappleSettings::rigid(), 30.0f, &misses);
        CHECK(first.run(4.0f).queries == second.run(4.0f).queries);
        CHECK(support::hash_of(first.hook.state()) == support::hash_of(second.hook.state()));
    }
}

} // namespace wrap_swing_test
