// The power of a blow, what it breaks, and where the pieces go.
#include "hands_rig.hpp"
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/vr/breakable.hpp>

namespace hands_strike_test {

using namespace vr_hands_test;
using support::about;

const glm::vec3 guard(0.0f, 1.37f, -0.15f); // Straight ahead of the chest.

template <class Script> float most_power(float rate, float seconds, Script script, const support::Frame& frame = {}) {
    Rig rig(rate, frame);
    rig.grips.right.position = guard;
    rig.grab();
    float most = 0.0f;
    rig.play(seconds, [&](float time) {
        most = maximum(most, rig.out.hands.right.power);
        script(rig, time);
    });
    return most;
}

TEST_CASE("strike: power is the travel past the dead zone, at any rate and in any frame") {
    for (const support::Frame& frame : support::frames()) {
        for (const float rate : rates) {
            CAPTURE(frame.name);
            CAPTURE(rate);
            const auto punch = [&](float speed, float travel) {
                const auto script = [&](Rig& rig, float time) {
                    rig.grips.right.position = guard - z_axis * minimum(speed * time, travel);
                };
                return most_power(rate, 1.0f, script, frame);
            };
            CHECK(punch(3.0f, 0.45f) == 1.0f);
            CHECK(punch(1.0f, 0.4f) == about((0.4f - 0.12f) / 0.2f * 0.5f, 0.005f));
            CHECK(punch(0.5f, 0.45f) == 0.0f);
        }
    }
}

TEST_CASE("strike: power falls fast when the hand stops, turns back or opens") {
    for (const float rate : rates) {
        for (const float then : {0.0f, -1.0f, 3.0f}) {
            Rig rig(rate);
            rig.grips.right.position = guard;
            rig.grab();
            rig.play(0.2f, [&](float) { rig.grips.right.position.z -= 3.0f * rig.dt; });
            CHECK(rig.out.hands.right.power == 1.0f);
            rig.squeeze.right = then > 0.0f ? 0.0f : 1.0f;
            rig.play(0.25f, [&](float) { rig.grips.right.position.z -= then * rig.dt; });
            CHECK(rig.out.hands.right.power == 0.0f);
        }
    }
}

TEST_CASE("strike: a hand that closes late in a swing has the power of its closed travel alone") {
    Rig rig;
    rig.grips.right.position = guard;
    rig.play(0.1f, [&](float) { rig.grips.right.position.z -= 6.0f * rig.dt; });
    rig.grips.right.position.z -= 6.0f * rig.dt;
    rig.grab();
    CHECK(rig.out.hands.right.power == about(6.0f * rig.dt / 0.2f, 1e-3f));
}

TEST_CASE("strike: noise, shaking, a glitch and locomotion give no power") {
    for (const float rate : rates) {
        CAPTURE(rate);
        support::Random random(3);
        const auto none = [&](auto script) { return most_power(rate, 3.0f, script) == 0.0f; };
        CHECK(none([&](Rig& rig, float) {
            rig.grips.right.position = guard + random.in_cube(0.01f);
            rig.head.position = glm::vec3(0.0f, 1.65f, 0.0f) + random.in_cube(0.01f);
        }));
        for (const float hertz : {3.0f, 6.0f, 9.0f}) {
            CHECK(none([&](Rig& rig, float time) {
                rig.grips.right.position = guard - z_axis * (0.055f * sine(2.0f * pi * hertz * time));
            }));
        }
        CHECK(none([](Rig& rig, float time) { rig.grips.right.position.z = time > 1.0f ? -1.5f : guard.z; }));
        CHECK(none([](Rig& rig, float time) { rig.play_space.position.z = -6.0f * time; }));
        CHECK(none([](Rig& rig, float time) { rig.play_space.position.z = time > 1.0f ? -0.3f : 0.0f; }));
        CHECK(none([](Rig& rig, float time) { rig.play_space.rotation = rotation_about(y_axis, 3.0f * time); }));
        CHECK(none([](Rig& rig, float time) { // Running across the real room.
            rig.head.position.z = -3.0f * time;
            rig.grips.right.position.z = guard.z - 3.0f * time;
        }));
        CHECK(none([](Rig& rig, float time) { rig.head.position.z = 2.0f * minimum(time, 0.3f); })); // A step back.
    }
}

TEST_CASE("breakable: only contact with enough power breaks it, and only once") {
    World world;
    const BodyId wall = world.add(Shape::box({1.0f, 1.0f, 0.01f}), {{0.0f, 1.0f, -1.0f}}).body;
    world.add(Shape::sphere(0.2f), {{0.0f, 1.0f, 1.0f}});
    VrBreakable target;
    const auto swing = [&](float from, float to, float power) {
        return target.step(world, {wall, {{0.3f, 1.0f, from}, {0.3f, 1.0f, to}, 0.15f}, power}).events;
    };
    CHECK(swing(0.0f, -0.8f, 1.0f).empty());
    CHECK(swing(0.0f, 1.0f, 1.0f).empty()); // Into something else.
    const auto tap = swing(-0.8f, -0.9f, 0.49f);
    REQUIRE(tap.size() == 1);
    CHECK(tap[0].kind == VrBreakableEventKind::withstood);
    CHECK(tap[0].impact.point == about(glm::vec3(0.3f, 1.0f, -0.99f), 1e-5f));
    CHECK(swing(-0.9f, -0.9f, 0.0f).empty());
    CHECK(swing(-0.5f, -0.5f, 0.0f).empty());

    const auto blow = swing(-0.5f, -1.5f, 0.5f); // Right through it in one step.
    REQUIRE(blow.size() == 1);
    CHECK(blow[0].kind == VrBreakableEventKind::broke);
    CHECK(blow[0].impact.direction == about(-z_axis, 1e-6f));
    CHECK(blow[0].key() != tap[0].key());
    CHECK(swing(-0.5f, -1.5f, 1.0f).empty());
    CHECK(target.state().broken);
}

TEST_CASE("shatter: pieces fly away from the impact, the same way for the same seed") {
    support::Random random(5);
    const VrImpact impact{{1.0f, 2.0f, 3.0f}, -z_axis, 0.8f};
    std::array<glm::vec3, 500> centres{};
    for (glm::vec3& centre : centres) {
        centre = impact.point + random.in_cube(1.0f);
    }
    VrShatterSettings wild;
    wild.scatter = 0.5f;
    wild.follow = 10.0f;
    std::array<VrVelocity, 500> first{};
    std::array<VrVelocity, 500> again{};
    std::array<VrVelocity, 500> other{};
    REQUIRE_FALSE(shatter(impact, 1, centres, first, wild));
    REQUIRE_FALSE(shatter(impact, 1, centres, again, wild));
    REQUIRE_FALSE(shatter(impact, 2, centres, other, wild));
    for (std::size_t i = 0; i < centres.size(); ++i) {
        CHECK(dot(first[i].linear, centres[i] - impact.point) > 0.0f);
        CHECK(support::hash_of(first[i]) == support::hash_of(again[i]));
        CHECK(support::hash_of(first[i]) != support::hash_of(other[i]));
    }
}

TEST_CASE("shatter: speed goes with power and halves at the falloff, and bad input writes nothing") {
    VrShatterSettings plain;
    plain.scatter = 0.0f;
    std::array centres{glm::vec3(0.0f), x_axis * 0.7f};
    std::array<VrVelocity, 2> velocities{};
    REQUIRE_FALSE(shatter({glm::vec3(0.0f), -z_axis, 0.5f}, 1, centres, velocities, plain));

    const support::NoTraps no_traps;
    CHECK(shatter({}, 1, centres, {velocities.data(), 1}).code() == ErrorCode::wrong_size);
    centres[1].x = support::not_a_number;
    CHECK(shatter({}, 1, centres, velocities).field() == "centres");
    CHECK(velocities[0].linear == about(z_axis * -2.0f, 1e-5f));
    CHECK(velocities[1].linear == about(normalise(x_axis - z_axis), 1e-5f));
}

} // namespace hands_strike_test
