// Feet on slopes, stairs and ground that cannot carry them.
#include "feet_rig.hpp"

#include <support/hosts.hpp>
#include <support/test.hpp>

#include <cmath>

namespace feet_ground_test {

using namespace feet_rig;
using support::about;

TEST_CASE("flat ground changes nothing in a walk") {
    Ground ground;
    ground.plane();
    FeetSettings settings;
    settings.lock.enabled = false;
    Feet feet;
    REQUIRE_FALSE(feet.configure(settings));
    Feet locking;
    for (int i = 0; i < 180; ++i) {
        const FeetInput input = ground.walker_at(seconds(i));
        const FeetOutput output = feet.step(ground.world, input, tick);
        CHECK(output.pelvis.offset == about(glm::vec3(0.0f), 1e-5f));
        for (std::size_t leg = 0; leg < 2; ++leg) {
            CHECK(output.legs[leg].ankle.position == about(input.legs[leg].ankle.position, 1e-5f));
            CHECK(output.legs[leg].knee == about(input.legs[leg].knee, 1e-4f));
            CHECK(output.legs[leg].ankle_correction == about(identity_rotation(), 1e-5f));
        }
        // A lock takes up the last and the first of a swing, and no more.
        const Pose locked = locking.step(ground.world, input, tick).legs[0].ankle;
        CHECK(locked.position == about(input.legs[0].ankle.position, 0.02f));
    }
}

TEST_CASE("heel and toe both touch on a 30 degree descent") {
    Ground ground;
    ground.plane({}, incline(-30.0f));
    const LegOutput leg = settled(ground.world, biped({})).legs[0];
    CHECK(leg.ankle_correction == about(incline(-30.0f), 1e-4f));
    CHECK(leg.ankle.position.y - ground.height_at(leg.ankle.position) == about(0.0924f, 5e-5f));
    CHECK(heel_of(leg.ankle).y == about(ground.height_at(heel_of(leg.ankle)), 1e-5f));
    CHECK(toe_of(leg.ankle).y == about(ground.height_at(toe_of(leg.ankle)), 1e-5f));
    CHECK(leg.normal == about(rotate(incline(-30.0f), up), 1e-5f));
}

TEST_CASE("a lifted foot keeps its lift and its roll on a slope") {
    Ground ground;
    ground.plane({}, incline(20.0f));
    const LegOutput leg = settled(ground.world, biped({}, ankle_at({0.0f, 0.15f, -0.2f}, -0.6f))).legs[0];
    CHECK(toe_of(leg.ankle).y - ground.height_at(toe_of(leg.ankle)) == about(0.15f, 1e-5f));
    CHECK(leg.ankle.rotation == about(rotation_about(right, degrees_to_radians(20.0f) - 0.6f), 1e-4f));
}

TEST_CASE("a foot whose toes swing past straight down does not jump") {
    Ground ground;
    ground.plane({}, incline(20.0f));
    Feet feet;
    const auto kicking = [](int i) { return biped({}, ankle_at({0.0f, 0.3f, 0.3f}, -0.02f * static_cast<float>(i))); };
    glm::vec3 last = settle(feet, ground.world, kicking(0)).legs[0].ankle.position;
    for (int i = 1; i < 130; ++i) {
        const glm::vec3 ankle = feet.step(ground.world, kicking(i), tick).legs[0].ankle.position;
        CHECK(ankle == about(last, 0.005f));
        last = ankle;
    }
}

TEST_CASE("a foot across an edge lies level on the upper side, whichever part is over it") {
    Ground ground;
    ground.plane();
    FeetInput input = biped({});
    SUBCASE("the toe") { ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.17f, -0.13f}); }
    SUBCASE("the heel") { ground.block({-1.0f, 0.0f, 0.04f}, {1.0f, 0.17f, 1.0f}); }
    SUBCASE("the tip") {
        ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.17f, -0.19f});
        CHECK(settled(ground.world, input).legs[0].point.y == about(0.0f, 1e-5f));
        input.legs[0].sole.tip_length = 0.06f;
    }
    const LegOutput leg = settled(ground.world, input).legs[0];
    CHECK(leg.ankle.position.y == about(0.17f + ankle_height, 1e-5f));
    CHECK(leg.ankle_correction == about(identity_rotation(), 1e-5f));
}

TEST_CASE("a foot tips to rest on a low stone and the floor") {
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.04f, -0.1f});
    const LegOutput leg = settled(ground.world, biped({})).legs[0];
    CHECK(to_local(leg.ankle, glm::vec3(-0.1f, 0.04f, -0.1f)).y == about(-ankle_height, 1e-3f)); // The stone's edge.
    CHECK(heel_of(leg.ankle).y == about(0.0f, 0.01f));
}

TEST_CASE("a foot on the very edge of a stone does not rock, though tilting moves its toe off it") {
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.04f, -0.149f});
    FeetSettings settings;
    settings.lock.enabled = false;
    Feet feet;
    REQUIRE_FALSE(feet.configure(settings));
    const Pose rest = settle(feet, ground.world, biped({})).legs[0].ankle;
    for (int i = 0; i < 30; ++i) {
        CHECK(feet.step(ground.world, biped({}), tick).legs[0].ankle.rotation == about(rest.rotation, 1e-5f));
    }
}

TEST_CASE("the arch of a foot rests on a ridge, wherever that lies along it, and on a stone") {
    for (const float z : {-0.12f, -0.09f, -0.045f, 0.0f, 0.03f}) {
        Ground ground;
        const glm::vec3 ridge(-0.1f, 0.0f, z);
        for (const float side : {-1.0f, 1.0f}) {
            const glm::quat tilt = incline(15.0f * side);
            ground.box({ridge + rotate(tilt, {0.0f, -0.1f, side}), tilt}, {1.0f, 0.1f, 1.0f});
        }
        const Pose ankle = settled(ground.world, biped({})).legs[0].ankle;
        CHECK(to_local(ankle, ridge).y == about(-ankle_height, 1e-4f));
    }
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, -0.07f}, {1.0f, 0.05f, -0.02f});
    CHECK(settled(ground.world, biped({})).legs[0].ankle.position.y == about(0.05f + ankle_height, 1e-5f));
}

TEST_CASE("a foot across a stair's edge stays level, wherever a bevel on that edge lies under it") {
    constexpr float bevel = 0.02f;
    const float drop = bevel * std::tan(degrees_to_radians(35.0f));
    for (int place = 0; place < 10; ++place) {
        const float edge = -0.1f + 0.013f * static_cast<float>(place);
        Ground ground;
        ground.plane();
        ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.16f, edge});
        const glm::vec3 middle(0.0f, 0.16f - 0.5f * drop, edge + 0.5f * bevel);
        ground.box({middle + rotate(incline(35.0f), {0.0f, -0.005f, 0.0f}), incline(35.0f)},
                   {1.0f, 0.005f, 0.5f * std::hypot(bevel, drop)});
        const Pose ankle = settled(ground.world, biped({})).legs[0].ankle;
        INFO("edge at ", edge);
        CHECK(heel_of(ankle).y == about(0.16f, 1e-3f));
        CHECK(toe_of(ankle).y == about(0.16f, 1e-3f));
    }
}

TEST_CASE("a swinging foot rises ahead of a rock whose side leans away") {
    Ground ground;
    ground.plane();
    const glm::vec3 base(0.0f, 0.0f, -1.0f);
    ground.box({base + rotate(incline(60.0f), {0.0f, -0.01f, -0.1f}), incline(60.0f)}, {1.0f, 0.01f, 0.1f});
    ground.block({-1.0f, 0.0f, -2.0f}, {1.0f, 0.1732f, -1.1f});
    Feet feet;
    glm::vec3 toe(0.0f);
    for (int i = 0; i <= 25; ++i) {
        toe = toe_of(feet.step(ground.world, biped({0.0f, 0.0f, -2.0f * seconds(i)}), tick).legs[0].ankle);
    }
    CHECK(toe.z == about(base.z + 1.0f / 60.0f, 1e-4f));
    CHECK(toe.y > 0.1732f);
}

TEST_CASE("the sole of a raised heel rests on the edge of a stone that lies between its probes") {
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, -0.02f}, {1.0f, 0.2f, 0.03f});
    const LegOutput leg = settled(ground.world, biped({}, ankle_at({}, -0.7f))).legs[0];
    CHECK(to_local(leg.ankle, glm::vec3(-0.1f, 0.2f, -0.02f)).y == about(-ankle_height, 1e-4f)); // The stone's edge.
}

TEST_CASE("the side of a rock does not clip a toe") {
    Ground ground;
    ground.plane();
    ground.box({{0.0f, -0.05f, -0.2f}, incline(60.0f)}, {1.0f, 0.1f, 0.2f});
    const glm::vec3 toe = toe_of(settled(ground.world, biped({})).legs[0].ankle);
    REQUIRE(ground.height_at(toe) > 0.04f);
    CHECK(toe.y == about(ground.height_at(toe), 1e-4f));
}

TEST_CASE("ankles keep to their limits, and the weights apply") {
    Ground ground;
    ground.plane({}, incline(30.0f));
    FeetSettings settings;
    SUBCASE("pitch") { settings.ankle.max_pitch = degrees_to_radians(15.0f); }
    SUBCASE("weight") { settings.rotation_weight = 0.5f; }
    const LegOutput leg = settled(ground.world, biped({}), settings).legs[0];
    CHECK(leg.ankle_correction == about(incline(15.0f), 1e-4f));
    CHECK(toe_of(leg.ankle).y == about(ground.height_at(toe_of(leg.ankle)), 1e-5f));

    settings = {};
    settings.ankle.max_roll = degrees_to_radians(10.0f);
    const FeetInput sideways = carried({{}, rotation_about(up, 0.5f * pi)}, biped({}));
    CHECK(settled(ground.world, sideways, settings).legs[0].ankle_correction == about(incline(10.0f), 1e-4f));
}

struct Climb {
    float deepest = 0.0f; ///< Of heel or toe.
    float fastest = 0.0f; ///< m/s that an ankle rose or fell.
    int waits = 0;        ///< Ticks in which a foot rose straight up.
};

Climb climb(float riser, int rate, const FeetSettings& settings = {}) {
    Ground ground;
    ground.stairs(riser);
    Feet feet;
    REQUIRE_FALSE(feet.configure(settings));
    const float dt = 1.0f / static_cast<float>(rate);
    Climb result;
    FeetOutput last;
    for (int i = 0; i < 6 * rate; ++i) {
        const FeetInput input = ground.walker_at(static_cast<float>(i) * dt);
        const FeetOutput output = feet.step(ground.world, input, dt);
        for (std::size_t leg = 0; leg < last.legs.size(); ++leg) {
            const Pose& ankle = output.legs[leg].ankle;
            for (const glm::vec3& end : {heel_of(ankle), toe_of(ankle)}) {
                result.deepest = maximum(result.deepest, ground.height_at(end) - end.y);
            }
            const float rise = ankle.position.y - last.legs[leg].ankle.position.y;
            result.fastest = maximum(result.fastest, std::fabs(rise) / dt);
            const bool swings =
                output.legs[leg].phase == FootPhase::swinging && last.legs[leg].phase == FootPhase::swinging;
            result.waits +=
                swings && rise > dt && distance(output.legs[leg].point, last.legs[leg].point) < 1e-4f ? 1 : 0;
        }
        last = output;
    }
    return result;
}

TEST_CASE("a walk up and down stairs neither clips nor pops, at any rate") {
    for (const int rate : {20, 30, 60, 144, 240}) {
        for (const float riser : {0.17f, -0.17f}) {
            CAPTURE(rate);
            CAPTURE(riser);
            const Climb result = climb(riser, rate);
            CHECK(result.deepest < 1e-4f);
            CHECK(result.fastest < 4.5f); // The climbing speed, and the animation's own.
        }
    }
}

TEST_CASE("a swinging foot rises for the step ahead; without looking ahead it waits at the riser") {
    FeetSettings blind;
    blind.swing.look_ahead = 0.0f;
    const Climb waiting = climb(0.17f, 120, blind);
    CHECK(waiting.deepest < 1e-4f);
    CHECK(waiting.fastest < 4.5f);
    CHECK(waiting.waits > 10);
    CHECK(climb(0.17f, 120).waits == 0);

    blind.swing.max_hold = 0.0f;
    CHECK(climb(0.17f, 120, blind).deepest < 1e-4f);
}

TEST_CASE("a foot passes from a step to ground that cannot carry it, and back, without a pop") {
    Ground ground;
    ground.block({-1.0f, -1.0f, -0.5f}, {1.0f, 0.2f, 9.0f});
    ground.block({-1.0f, -1.0f, -9.0f}, {1.0f, 0.2f, -2.0f});
    FeetSettings settings;
    settings.ground.walkable_layers = 1;
    FootGround expected = FootGround::missing;
    SUBCASE("missing") {}
    SUBCASE("not walkable") {
        ground.block({-1.0f, -1.0f, -2.0f}, {1.0f, 0.1f, -0.5f}, {BodyId::none, {}, OwnerId::none, 2});
        expected = FootGround::not_walkable;
    }
    SUBCASE("too steep") {
        ground.box({{-0.1f, -0.2f, -1.25f}, rotation_about({0.0f, 0.0f, 1.0f}, 1.1f)}, {0.3f, 0.01f, 0.75f});
        expected = FootGround::too_steep;
    }
    SUBCASE("overhead") {
        ground.block({-1.0f, 0.5f, -1.7f}, {1.0f, 0.55f, -0.8f});
        expected = FootGround::overhead;
    }
    Feet feet;
    REQUIRE_FALSE(feet.configure(settings));
    float last = settle(feet, ground.world, biped({})).legs[0].ankle.position.y;
    for (int i = 1; i <= 180; ++i) {
        const LegOutput leg = feet.step(ground.world, biped({0.0f, 0.0f, -seconds(i)}), tick).legs[0];
        CHECK(leg.ankle.position.y == about(last, 1.001f * settings.swing.climb_speed * tick));
        last = leg.ankle.position.y;
        if (i == 85) {
            CHECK(leg.ground == expected);
            CHECK(last == about(ankle_height, 1e-3f));
        }
    }
    CHECK(last == about(0.2f + ankle_height, 1e-4f));
}

TEST_CASE("a foot takes the floor of a tunnel, and the floor under a bench") {
    Ground ground;
    const BodyId floor = ground.plane();
    FeetSettings settings;
    float hips = hip_height;
    SUBCASE("tunnel") {
        ground.block({-1.0f, 0.7f, -1.0f}, {1.0f, 0.8f, 1.0f});
        hips = 0.5f;
        settings.ground.max_rise = 1.0f;
        SUBCASE("whole sole") {}
        SUBCASE("one ray") { settings.probes = FootProbes::one_ray; }
    }
    SUBCASE("bench") { ground.block({-1.0f, 0.4f, -1.0f}, {1.0f, 0.45f, -0.05f}); }
    for (const auto rule : {support::StartInside::hits_at_once, support::StartInside::misses}) {
        const support::StartInsideHost host(ground.world, rule);
        const LegOutput leg = settled(host, biped({}, ankle_at({}), ankle_at({}), hips), settings).legs[0];
        CHECK(leg.collider.body == floor);
        CHECK(leg.ankle.position.y == about(ankle_height, 1e-5f));
    }
}

TEST_CASE("feet ignore the character's own body") {
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.2f, 1.0f}, {BodyId::none, {}, OwnerId{77}});
    FeetInput input = biped({});
    input.filter.ignored_owner = OwnerId{77};
    CHECK(settled(ground.world, input).legs[0].ankle.position.y == about(ankle_height, 1e-5f));
}

TEST_CASE("a foot with no length takes one cast and the slope's own tilt") {
    Ground ground;
    ground.plane({}, incline(20.0f));
    FeetInput input = biped({});
    for (LegInput& leg : input.legs) {
        leg.sole = {-up * ankle_height, -up * ankle_height};
    }
    const FeetOutput output = settled(ground.world, input);
    CHECK(output.casts == 2);
    CHECK(output.legs[0].phase == FootPhase::locked);
    CHECK(to_world(output.legs[0].ankle, -up * ankle_height) == about(right * -0.1f, 1e-5f));
    CHECK(output.legs[0].ankle_correction == about(incline(20.0f), 1e-4f));
}

} // namespace feet_ground_test
