// Cutting a rope, and finding where a blade meets one.
#include "rig.hpp"
#include "support/numbers.hpp"
#include "support/random.hpp"
#include "support/test.hpp"
#include "wrap_referee.hpp"

#include <array>

namespace grapple_cut_test {

using namespace grapple_rig;
using support::about;

TEST_CASE("cut: a taut, a slack or a flying rope lets go with one event and no boost") {
    GrappleSettings settings;
    settings.hook_speed = 20.0f;
    Rig rig(settings);
    rig.hook.cut();
    CHECK(rig.step().events.empty());
    SUBCASE("taut") { rig.tie(swung_out(10.0f, 60.0f), 10.0f); }
    SUBCASE("slack") { rig.tie(swung_out(10.0f, 60.0f), 40.0f); }
    SUBCASE("flying") {
        rig.add_ceiling({0.0f, 40.0f, 0.0f});
        rig.shoot_at({0.0f, 40.0f, 0.0f});
    }
    rig.run(1.2f);
    rig.hook.cut();
    const GrappleOutput output = rig.release();
    CHECK(events_of(output) == "cut:cut");
    CHECK(output.velocity_change == glm::vec3(0.0f));
    CHECK(output.tension == 0.0f);
    CHECK(rig.run(1.0f) == "retracted:rope_home");
}

TEST_CASE("cut: a press in the same step is not lost") {
    Rig rig;
    rig.add_ceiling({5.0f, 0.0f, 0.0f});
    rig.tie({0.0f, -10.0f, 0.0f}, 10.0f);
    rig.hook.cut();
    CHECK(events_of(rig.shoot_at({5.0f, 0.0f, 0.0f})) == "cut:cut aimed:pressed");
    CHECK(events_of(rig.step()) == "attached:hit");
}

const std::array<glm::vec3, 3> rope{{{0.0f, 0.0f, 0.0f}, {0.0f, -2.0f, 0.0f}, {0.0f, -6.0f, 0.0f}}};

Capsule blade_at(float z, float tip = 0.5f, float radius = 0.0f) {
    return {{-0.5f, -3.0f, z}, {tip, -3.0f, z}, radius};
}

TEST_CASE("cut: a blade that passes a rope within one move finds the place and the time") {
    const RopeCrossing crossing = find_rope_crossing(rope, blade_at(-1.0f), blade_at(3.0f));
    REQUIRE(crossing.found);
    CHECK(crossing.point == about(glm::vec3(0.0f, -3.0f, 0.0f), 1e-4f));
    CHECK(crossing.time == about(0.25f, 1e-3f));
    CHECK(crossing.segment == 1);
    CHECK(crossing.fraction == about(0.25f, 1e-4f));
    CHECK_FALSE(find_rope_crossing(rope, blade_at(-1.0f), blade_at(-0.05f)).found);
    CHECK_FALSE(find_rope_crossing(rope, blade_at(-1.0f, -0.05f), blade_at(3.0f, -0.05f)).found);
    CHECK(find_rope_crossing(rope, blade_at(-1.0f, -0.05f), blade_at(3.0f, -0.05f, 0.06f)).found);
    CHECK_FALSE(find_rope_crossing({}, blade_at(-1.0f), blade_at(3.0f)).found);
}

TEST_CASE("cut: a rope that swings through a still blade is found") {
    std::array<glm::vec3, 3> before = rope;
    for (glm::vec3& point : before) {
        point.z += 4.0f;
    }
    CHECK_FALSE(find_rope_crossing(rope, blade_at(1.0f), blade_at(1.0f)).found);
    CHECK(find_rope_crossing(rope, blade_at(1.0f), blade_at(1.0f), before).time == about(0.75f, 1e-3f));
}

TEST_CASE("cut: seeded moves agree with the nearest approach in 500 samples") {
    using wrap_referee::Point;
    support::Random random(6);
    int touches = 0;
    for (int trial = 0; trial < 500; ++trial) {
        const std::array ends{random.in_cube(1.0f), random.in_cube(1.0f)};
        const std::array ends_before{ends[0] + random.in_cube(0.3f), ends[1] + random.in_cube(0.3f)};
        const Capsule before{random.in_cube(1.0f), random.in_cube(1.0f), 0.03f};
        const Capsule now{random.in_cube(1.0f), random.in_cube(1.0f), 0.03f};
        double nearest = 1e9;
        for (int sample = 0; sample <= 500; ++sample) {
            const auto at = [&](const glm::vec3& a, const glm::vec3& b) {
                return Point(a) + Point(b - a) * (sample / 500.0);
            };
            nearest = minimum(nearest,
                              wrap_referee::distance_between({at(ends_before[0], ends[0]), at(ends_before[1], ends[1])},
                                                             {at(before.start, now.start), at(before.end, now.end)}));
        }
        const bool found = find_rope_crossing(ends, before, now, ends_before).found;
        CHECK((found ? nearest < 0.04 : nearest > 0.03));
        touches += found ? 1 : 0;
    }
    CHECK(touches > 50);
}

TEST_CASE("cut: bad input is refused by name") {
    const support::NoTraps no_traps;
    std::array<glm::vec3, 3> broken = rope;
    broken[2].y = support::infinity;
    CHECK(find_rope_crossing(broken, {}, {}).error.field() == "rope");
    CHECK(find_rope_crossing(rope, {}, {}, broken).error.field() == "rope_before");
    CHECK(find_rope_crossing(rope, {}, {}, {rope.data(), 2}).error.code() == ErrorCode::wrong_size);
    CHECK(find_rope_crossing(rope, {}, blade_at(0.0f, 1.0f, -1.0f)).error.field() == "blade_now.radius");
}

} // namespace grapple_cut_test
