// Hard cases for a wrapping rope, each played many times under small nudges.
#include "support/test.hpp"
#include "wrap_swing.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace wrap_nudges_test {

using namespace wrap_swing;
using support::about;
using wrap_course::box;

/// A box comes down at a slant on a rope that lies over a wall's edge.
Swing ploughed(const glm::vec3& nudge, const Filter& filter = {}) {
    wrap_course::Obstacle plough = box({glm::vec3(0, 1, -2) + nudge}, {0.5f, 2, 0.5f});
    plough.velocity = {0, -1.5f, 3};
    Swing swing = slack_rope({box({{0, -1, 0}}, {0.1f, 1, 9})}, {-4, -0.2f, 0}, {-4, 4, 0}, {}, 30.0f);
    swing.input.player.filter = filter;
    swing.lead_to({4, 4, 0}, 10.0f);
    swing.lead_to({4, -0.2f, 0}, 10.0f);
    swing.course.add(plough);
    swing.time = 0.0f;
    swing.hold(0.8f + swing.dt);
    return swing;
}

TEST_CASE("wrap: a body that presses a bend into its edge never gets the rope through, wherever it comes down") {
    support::Random random(4);
    int crossings = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const glm::vec3 along(2e-5f * static_cast<float>(trial), 0.0f, 0.0f);
        crossings += ploughed(trial < 100 ? along : random.in_cube(0.2f)).verdict.crossed() ? 1 : 0;
    }
    CHECK(crossings == 0);
}

/// A box, a pillar or a mesh of any size and slant drives the rope along a wall or a beam, which may itself move.
Swing ground_along(std::uint64_t seed) {
    support::Random random(seed);
    const float hz = std::array{20.0f, 30.0f, 60.0f, 120.0f}[random.index(4)];
    const float speed = random.between(1.0f, 6.0f);
    const float thickness = random.between(0.05f, 0.5f);
    const float drop = random.between(0.2f, 2.0f);
    const wrap_course::Obstacle edge =
        random.chance(0.25f) ? beam({0, -thickness, 0}, thickness) : box({{0, -1, 0}}, {thickness, 1, 9});
    Swing swing = slack_rope({edge}, {-4, -drop, 0}, {-4, 4, 0}, {}, 10.0f);
    swing.lead_to({4, 4, 0}, 20.0f);
    swing.lead_to({4, -drop, 0}, 20.0f);
    swing.dt = 1.0f / hz;
    swing.pull();

    const glm::vec3 size{random.between(0.2f, 1.0f), 4.0f, random.between(0.2f, 0.8f)};
    const glm::vec3 turn = random.chance(0.25f) ? glm::vec3(0.0f) : random.in_cube(0.35f) * glm::vec3(1, 3, 1);
    const Pose pose{glm::vec3(0, 1, -2.6f) + random.in_cube(0.4f), rotation_from_vector(turn)};
    wrap_course::Obstacle plough = seed % 4 == 0 ? wrap_course::pillar(pose, size.y, size.z) : box(pose, size);
    if (seed % 4 == 1) {
        plough = {pose, std::nullopt, {}, {}, {}};
        wrap_course::add_prism(plough, static_cast<std::uint32_t>(4 + random.index(8)), size + 0.2f, glm::vec3(0.0f));
    }
    const glm::vec3 drift = glm::vec3{0.0f, random.between(0.0f, 0.4f), random.between(-0.5f, 0.5f)} * speed;
    swing.course.obstacles[0].velocity = random.chance(0.4f) ? drift : glm::vec3(0.0f);
    plough.velocity = glm::vec3{random.between(-0.2f, 0.2f), random.between(-0.9f, 0.1f), 1.0f} * speed +
                      swing.course.obstacles[0].velocity;
    plough.spin.y = random.chance(0.25f) ? random.between(-1.0f, 1.0f) : 0.0f;
    swing.course.add(plough);
    swing.time = 0.0f;
    while (swing.time < 3.5f / speed) {
        swing.pull();
        swing.verdict.failed = swing.verdict.failed || swing.path().fouled;
    }
    return swing;
}

TEST_CASE("wrap: a body that grinds the rope along an edge never fouls it, whatever its shape, speed and slant") {
    int driven = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const Swing swing = ground_along(seed);
        CHECK_FALSE(swing.verdict.crossed());
        driven += swing.bends() > 0 && std::fabs(swing.path().bends[0].position.z) > 0.5f ? 1 : 0;
    }
    CHECK(driven > 250);
}

TEST_CASE("wrap: a full list of ignored bodies changes nothing among moving bodies") {
    Filter full;
    for (std::uint64_t id = 100; full.ignored_bodies.push_back(BodyId{id}); ++id) {
    }
    CHECK(ploughed(glm::vec3(0.0f), full).rope == ploughed(glm::vec3(0.0f)).rope);
    for (const float speed : {0.25f, 3.0f, 15.0f}) {
        CAPTURE(speed);
        wrap_course::Obstacle ram = box({{0, 0, -2}}, {1, 3, 1});
        ram.velocity = {0, 0, speed};
        Swing swing = slack_rope({ram}, {-4, 0, 0}, {4, 0, 0}, {}, 30.0f);
        // These ignored bodies lie on the rope, so they must stay ignored while the ram is.
        for (const float x : {-3.6f, -3.3f, 3.7f, 4.0f}) {
            const BodyId prop = swing.course.world.add(Shape::box({0.1f, 1.0f, 1.0f}), {{x, 0, 0}}).body;
            swing.input.player.filter.ignored_bodies.push_back(prop);
        }
        swing.hold(5.0f / speed + swing.dt);
        CHECK(swing.way() == about(12.05, 0.05));
        CHECK_FALSE(swing.verdict.crossed());
    }
}

TEST_CASE("wrap: a rope that slips off the top of a post is straight within a tenth of a second") {
    support::Random random(9);
    for (int trial = 0; trial < 20; ++trial) {
        CAPTURE(trial);
        Course course;
        course.start = glm::vec3(19.7f, -1.5f, -3.0f) + random.in_cube(trial == 0 ? 0.0f : 0.2f);
        course.velocity = glm::vec3(2.0f, 8.0f, 22.0f) + random.in_cube(trial == 0 ? 0.0f : 1.0f);
        course.add(box({{10, -5, 0}}, {0.25f, 5.1f, 0.25f}));
        Swing swing(course, WrappingGrappleSettings::rigid(), 60.0f);
        float in_air = 0.0f;
        while (swing.time < 2.0f) {
            swing.step();
            bool floats = false;
            for (const RopeBend& bend : swing.path().bends) {
                const Point point(bend.position);
                floats = floats || !wrap_referee::enters({point, point}, course.obstacles[0].solids, -0.2);
            }
            in_air += floats ? swing.dt : 0.0f;
        }
        CHECK(swing.verdict.most_bends > 0);
        CHECK(in_air < 0.1f);
        CHECK_FALSE(swing.verdict.crossed());
    }
}

TEST_CASE("wrap: a slanted wall does not lead a fast player beyond a rigid rope, even in a hitch") {
    support::Random random(2);
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        Course course;
        course.start = {0.0f, -10.0f, 0.0f};
        course.velocity = {25.0f, 0.0f, 0.0f};
        const glm::vec3 centre = glm::vec3(5.0f, -6.5f, 0.0f) + random.in_cube(0.3f);
        course.add(box({centre, rotation_about({0, 0, 1}, random.between(-0.4f, 0.0f))}, {2.0f, 0.5f, 3.0f}));
        Swing swing(course, WrappingGrappleSettings::rigid(), 60.0f);
        const bool hitches = trial % 2 == 1;
        for (int tick = 0; tick < 40; ++tick) {
            swing.dt = hitches && tick == trial / 4 ? 0.25f : 1.0f / 60.0f;
            swing.step();
            REQUIRE(length(swing.input.player.velocity) < 26.0f);
        }
        CHECK(swing.verdict.overrun < (hitches ? 0.5 : 0.15));
    }
}

TEST_CASE("wrap: a fast player of any size who brushes a corner stays within a rigid rope") {
    support::Random random(3);
    int wrapped = 0;
    for (int trial = 0; trial < 400; ++trial) {
        CAPTURE(trial);
        Course course;
        course.start = {0.0f, -10.0f, 0.0f};
        course.velocity = {30.0f, 0.0f, 0.0f};
        const glm::vec3 centre = glm::vec3(4.0f, -8.2f, 0.0f) + random.in_cube(0.4f);
        course.add(box({centre, rotation_about({0, 0, 1}, random.between(0.0f, pi))}, {0.4f, 0.4f, 3.0f}));
        Swing swing(course, WrappingGrappleSettings::rigid(), 60.0f);
        swing.player_radius = random.between(0.29f, 0.5f);
        const Verdict& verdict = swing.run(0.3f);
        CHECK(verdict.overrun < 0.15);
        CHECK(verdict.energy_gain < 0.01);
        CHECK_FALSE(verdict.crossed());
        wrapped += verdict.most_bends > 0 ? 1 : 0;
    }
    CHECK(wrapped > 300);
}

TEST_CASE("wrap: the drawn rope leaves the anchor's surface where the simulated one does") {
    // The hook has sunk into the top of a ledge, and the rope goes out over the edge.
    for (int trial = 0; trial < 10; ++trial) {
        CAPTURE(trial);
        const glm::vec3 hook(-0.3f - 0.1f * static_cast<float>(trial), 0.0f, 0.0f);
        Swing swing = slack_rope({box({{-2, -1, 0}}, {2, 1, 3})}, hook - glm::vec3(0, 0.05f, 0), {hook.x, 4, 0});
        swing.lead_to({3, 4, 0}, 10.0f);
        swing.lead_to({3, -4, 0}, 10.0f);
        WrappingGrapple::State taut = swing.hook.state();
        taut.rope.stretch = 0.0f;
        REQUIRE_FALSE(swing.hook.restore(taut));
        std::array<glm::vec3, 16> points{};
        REQUIRE_FALSE(rope_points(swing.hook, taut, 1.0f, swing.input.player.position, points).error);
        CHECK(points[14] == taut.path.start.position);
        CHECK_FALSE(wrap_referee::enters(Rope(points.begin(), points.end() - 1), swing.course.obstacles[0].solids));
    }
}

} // namespace wrap_nudges_test
