// Contact, locks and events.
#include "feet_rig.hpp"

#include <support/test.hpp>

#include <cmath>
#include <set>

namespace feet_lock_test {

using namespace feet_rig;
using support::about;

TEST_CASE("a planted foot does not drift in a minute on a turntable") {
    Ground ground;
    const BodyId disc = ground.plane();
    const FeetInput standing = biped({2.1f, 0.0f, 0.0f});
    Feet feet;
    settle(feet, ground.world, standing);
    FeetOutput output;
    Pose turn;
    int unlocked = 0;
    for (int i = 1; i <= 3600; ++i) {
        turn.rotation = rotation_about(up, seconds(i));
        REQUIRE_FALSE(ground.world.move(disc, {-up, turn.rotation}, tick));
        // The host's carry is a little off, and creeps outwards.
        const Pose creep{right * (0.001f * seconds(i))};
        output = feet.step(ground.world, carried(to_world(turn, creep), standing), tick);
        unlocked += output.legs[0].phase == FootPhase::locked ? 0 : 1;
    }
    CHECK(unlocked == 0);
    CHECK(to_local(turn, output.legs[0].ankle.position) == about(glm::vec3(2.0f, ankle_height, 0.0f), 1e-4f));
    CHECK(output.legs[0].ankle.rotation == about(turn.rotation, 1e-4f));
}

TEST_CASE("a locked foot rides a plank that sways and tilts under a character who stays put") {
    Ground ground;
    const BodyId plank = ground.plane();
    Feet feet;
    settle(feet, ground.world, biped({}));
    for (int i = 1; i <= 120; ++i) {
        const float wave = std::sin(3.0f * seconds(i));
        const Pose top{glm::vec3(0.1f, -0.05f, 0.0f) * wave, rotation_from_vector(glm::vec3(0.1f, 0.2f, 0.1f) * wave)};
        REQUIRE_FALSE(ground.world.move(plank, to_world(top, Pose{-up}), tick));
        const LegOutput leg = feet.step(ground.world, biped({}), tick).legs[0];
        CHECK(leg.phase == FootPhase::locked);
        CHECK(to_local(top, toe_of(leg.ankle)) == about(glm::vec3(-0.1f, 0.0f, -0.15f), 0.004f));
    }
}

TEST_CASE("a lock passes to a platform that rises through the floor") {
    Ground ground;
    ground.plane();
    const BodyId platform = ground.box({up * -0.15f}, {1.0f, 0.1f, 1.0f});
    Feet feet;
    LegOutput leg = settle(feet, ground.world, biped({})).legs[0];
    for (int i = 1; i <= 60; ++i) {
        const glm::vec3 move(0.2f * maximum(seconds(i) - 0.5f, 0.0f), 0.2f * seconds(i), 0.0f);
        REQUIRE_FALSE(ground.world.move(platform, {move - up * 0.15f}, tick));
        leg = feet.step(ground.world, biped({}), tick).legs[0];
    }
    CHECK(leg.collider.body == platform);
    CHECK(leg.ankle.position == about(up * (0.15f + ankle_height), 1e-4f));
}

TEST_CASE("a lock holds the heel and then the toe of a foot that rolls while its animation slides") {
    Ground ground;
    ground.plane();
    Feet feet;
    settle(feet, ground.world, biped({}, ankle_at({}, 0.4f)));
    for (int i = 1; i <= 60; ++i) {
        const float pitch = 0.4f - seconds(i);
        const LegOutput leg =
            feet.step(ground.world, biped(right * (0.1f * seconds(i)), ankle_at({}, pitch)), tick).legs[0];
        CHECK(leg.ankle.position == about(ankle_at(right * -0.1f, pitch).position, 1e-5f));
        CHECK(leg.ankle.rotation == about(rotation_about(right, pitch), 1e-5f));
    }
}

struct Release {
    float time = -1.0f;  ///< At which the left foot's lock first let go.
    float jump = 0.0f;   ///< The furthest that its toe moved in a tick.
    float offset = 0.0f; ///< Of that toe from the animation, at the end.
    std::size_t events = 0;
};

/// Plays a second of `animate`, which returns the input for a time, and then a second of its last input.
template <class Animate> Release release(Feet& feet, const World& world, Animate animate) {
    Release result;
    glm::vec3 last = toe_of(settle(feet, world, animate(0.0f)).legs[0].ankle);
    for (int i = 1; i <= 120; ++i) {
        const FeetInput input = animate(minimum(seconds(i), 1.0f));
        const FeetOutput output = feet.step(world, input, tick);
        const glm::vec3 toe = toe_of(output.legs[0].ankle);
        result.time = result.time < 0.0f && output.legs[0].phase != FootPhase::locked ? seconds(i) : result.time;
        result.jump = maximum(result.jump, distance(toe, last));
        result.offset = distance(toe, toe_of(input.legs[0].ankle));
        result.events += output.events.size();
        last = toe;
    }
    return result;
}

TEST_CASE("a lock lets go smoothly on distance, twist or lift") {
    Ground ground;
    ground.plane();
    Feet feet;
    SUBCASE("distance") {
        const Release result = release(feet, ground.world, [](float time) { return biped(right * (0.23f * time)); });
        CHECK(result.time == about(0.2f / 0.23f, tick));
        CHECK(result.jump < 0.04f);
        CHECK(result.offset < 0.05f);
        CHECK(result.events == 0);
        CHECK(feet.state().feet[0].phase == FootPhase::locked);
    }
    SUBCASE("twist") {
        const Release result = release(feet, ground.world, [](float time) {
            return carried({{}, rotation_about(up, degrees_to_radians(45.0f) * time)}, biped({}));
        });
        CHECK(result.time == about(40.0f / 45.0f, tick));
        CHECK(result.jump < 0.04f);
        CHECK(result.offset < 0.05f);
    }
    SUBCASE("lift") {
        const Release result = release(
            feet, ground.world, [](float time) { return biped({}, ankle_at(glm::vec3(0.0f, 0.17f, -0.1f) * time)); });
        CHECK(result.time == about(0.12f / 0.17f, tick));
        CHECK(result.jump < 0.02f);
        CHECK(result.offset < 1e-4f);
        CHECK(result.events == 1);
    }
}

TEST_CASE("a lock lets go smoothly when its ground is destroyed or teleports, or the character does") {
    Ground ground;
    ground.plane();
    const BodyId crate = ground.block({-1.0f, 0.0f, -1.0f}, {1.0f, 0.1f, 1.0f});
    Feet feet;
    settle(feet, ground.world, biped(up * 0.1f));
    glm::vec3 origin(0.0f, 0.1f, 0.0f);
    for (int i = 0; i < 30; ++i) {
        origin.x += 0.004f;
        REQUIRE(feet.step(ground.world, biped(origin), tick).legs[0].phase == FootPhase::locked);
    }
    glm::vec3 last = feet.step(ground.world, biped(origin), tick).legs[0].ankle.position - origin;
    REQUIRE(last.x == about(-0.22f, 1e-4f));

    SUBCASE("destroyed") { REQUIRE_FALSE(ground.world.remove(crate)); }
    SUBCASE("the ground jumps a little") { REQUIRE_FALSE(ground.world.move(crate, {{0.07f, 0.05f, 0.0f}}, 0.0f)); }
    SUBCASE("the character jumps a little, and says so") {
        origin.x += 0.07f;
        feet.notify_teleport();
    }
    SUBCASE("the character jumps far, and does not") { origin = {15.0f, 0.0f, 0.0f}; }
    for (int i = 0; i < 60; ++i) {
        const FeetOutput output = feet.step(ground.world, biped(origin), tick);
        CHECK((i > 0 || output.legs[0].phase == FootPhase::planted));
        CHECK(output.events.empty());
        CHECK(output.legs[0].ankle.position - origin == about(last, 0.035f));
        last = output.legs[0].ankle.position - origin;
    }
    CHECK(last.x == about(-0.1f, 0.05f));
    CHECK(last.y + origin.y == about(ground.height_at(origin) + ankle_height, 1e-4f));
}

TEST_CASE("a foot that the animation turns on the spot pivots about its toe, and stays locked") {
    Ground ground;
    ground.plane();
    const auto turned = [](float angle) {
        const glm::vec3 middle = mix(sole.heel, sole.toe, 0.5f) + up * ankle_height;
        const glm::quat turn = rotation_about(up, angle);
        return biped({}, to_world(Pose{middle - rotate(turn, middle), turn}, ankle_at({}, -0.1f)));
    };
    Feet feet;
    const glm::vec3 toe = toe_of(settle(feet, ground.world, turned(0.0f)).legs[0].ankle);
    LegOutput leg;
    for (int i = 1; i <= 60; ++i) {
        leg = feet.step(ground.world, turned(seconds(i)), tick).legs[0];
        CHECK(leg.phase == FootPhase::locked);
        CHECK(toe_of(leg.ankle) == about(toe, 1e-4f));
    }
    CHECK(leg.ankle_correction == about(rotation_about(up, -feet.settings().lock.max_twist), 1e-4f));
}

TEST_CASE("contact comes from the host's curves when it has them") {
    Ground ground;
    ground.plane();
    Feet feet;
    for (int i = 0; i < 5; ++i) {
        FeetInput input = biped(right * (2.0f * seconds(i)));
        input.legs[0].contact = FootContact::planted;
        const FeetOutput output = feet.step(ground.world, input, tick);
        CHECK(output.legs[0].ankle.position.x == about(-0.1f, 1e-5f));
        CHECK(output.legs[1].phase == FootPhase::swinging);
    }
    FeetInput input = biped({});
    input.legs[0].contact = FootContact::lifted;
    const FeetOutput output = settled(ground.world, input);
    CHECK(output.legs[0].phase == FootPhase::swinging);
    CHECK(output.legs[1].phase == FootPhase::locked);
}

TEST_CASE("with locks off a planted foot follows the animation") {
    Ground ground;
    ground.plane();
    Feet feet;
    settle(feet, ground.world, biped({}));
    REQUIRE_FALSE(feet.configure(FeetSettings::distant()));
    const LegOutput leg = feet.step(ground.world, biped(right * 0.01f), tick).legs[0];
    CHECK(leg.phase == FootPhase::planted);
    CHECK(leg.ankle.position.x == about(-0.09f, 1e-5f));
}

TEST_CASE("each step of a walk gives one plant and one lift, with its point, speed, body, tag and key") {
    Ground ground;
    const BodyId floor = ground.plane(up * 0.1f, identity_rotation(), {BodyId::none, {}, OwnerId::none, 1, 42});
    for (const int rate : {30, 60, 240}) {
        CAPTURE(rate);
        Feet feet;
        std::set<EventKey> keys;
        std::size_t left_events = 0;
        const float dt = 1.0f / static_cast<float>(rate);
        for (int i = 0; i < 3 * rate; ++i) {
            const float time = 0.8f + static_cast<float>(i) * dt;
            for (const FeetEvent& event : feet.step(ground.world, ground.walker_at(time), dt).events) {
                CHECK(keys.insert(event.key()).second);
                CHECK(event.collider.body == floor);
                CHECK(event.collider.tag == 42);
                if (event.foot != 0) {
                    continue;
                }
                const bool plant = left_events++ % 2 == 0;
                const auto step = static_cast<float>(event.step);
                CHECK(event.kind == (plant ? FeetEventKind::planted : FeetEventKind::lifted));
                CHECK(time == about(step + (plant ? 0.0f : 0.63f), 0.05f));
                CHECK(event.point == about(glm::vec3(-0.1f, 0.1f, -walk_speed * (step + 0.3f) - 0.045f), 0.005f));
                // The swing is 0.08 sin(pi t / 0.4 s).
                CHECK(event.speed == (plant ? about(0.08f * pi / 0.4f, 0.02f) : about(1.3f, 0.3f)));
            }
        }
        CHECK(left_events == 6);
    }
}

TEST_CASE("a foot that comes off a step plants when it reaches the floor, not when the animation does") {
    Ground ground;
    ground.plane();
    ground.block({-1.0f, 0.0f, 0.0f}, {1.0f, 0.2f, 1.0f});
    Feet feet;
    int plants = 0;
    for (int i = 0; i < 40; ++i) {
        const glm::vec3 origin(0.0f, 0.0f, 0.02f - 3.0f * seconds(minimum(i, 2)));
        FeetInput input = biped(origin);
        input.legs[0].contact = i <= 2 ? FootContact::lifted : FootContact::planted;
        input.legs[1].contact = FootContact::lifted;
        const FeetOutput output = feet.step(ground.world, input, tick);
        if (!output.events.empty()) {
            ++plants;
            CHECK(seconds(i - 2) <= 0.2f / feet.settings().swing.climb_speed);
            CHECK(heel_of(output.legs[0].ankle).y < 0.03f);
        }
    }
    CHECK(plants == 1);
}

TEST_CASE("a landing's plant has the speed of the fall") {
    Ground ground;
    ground.plane();
    Feet feet;
    FeetOutput output;
    for (int i = 10; i >= -5 && output.events.empty(); --i) {
        FeetInput input = biped(up * (5.0f * seconds(maximum(i, 0))));
        input.on_ground = i <= 0;
        output = feet.step(ground.world, input, tick);
    }
    REQUIRE(output.events.size() == 2);
    CHECK(output.events[0].speed == about(5.0f, 1e-3f));
}

} // namespace feet_lock_test
