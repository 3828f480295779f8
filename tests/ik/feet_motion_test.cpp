// What shows only in motion: a body or a leg that jumps from one frame to the next, and gaits that are very slow.
#include "feet_rig.hpp"

#include <support/random.hpp>
#include <support/test.hpp>

#include <cmath>
#include <cstdint>

namespace feet_motion_test {

using namespace feet_rig;
using support::about;

TEST_CASE("a creep is a walk, and shortens its stride on a slope, but a sway of the same speed is not") {
    Ground ground;
    ground.plane({}, incline(25.0f));
    const float gradient = std::tan(degrees_to_radians(25.0f));
    const Gait gait{0.15f, 2.5f, 0.7f, 0.05f};
    Feet creeping;
    Feet swaying;
    float scale = 0.0f;
    for (int i = 0; i < 1500; ++i) {
        const float time = seconds(i);
        scale = creeping.step(ground.world, gait.at((forward + up * gradient) * (gait.speed * time), time), tick)
                    .stride_scale;
        const glm::vec3 sway = (forward + up * gradient) * (0.12f * std::sin(gait.speed / 0.12f * time));
        REQUIRE(swaying.step(ground.world, biped(sway), tick).stride_scale == 1.0f);
    }
    CHECK(scale == about(1.0f / (1.0f + gradient * gradient), 0.01f));
}

TEST_CASE("a paw that its slow clip drags backwards stays planted") {
    Ground ground;
    ground.plane();
    Feet feet;
    for (int i = 0; i < 250; ++i) {
        FeetInput input = creature(forward * (0.3f * seconds(i)), 2);
        // It lands at 4 s, and then goes back at 1.2 m/s over the ground.
        const float ahead = 0.15f - 0.3f * (seconds(i) - 4.0f) - 1.2f * maximum(seconds(i) - 4.05f, 0.0f);
        const glm::vec3 spot =
            i < 240 ? forward * (0.15f - 0.3f * saturate(4.0f - seconds(i))) + up * 0.15f : forward * ahead;
        input.legs[0] = leg_between(input.legs[0].hip, ankle_at(project_on_plane(input.legs[0].hip, up) + spot));
        const FootPhase phase = feet.step(ground.world, input, tick).legs[0].phase;
        CHECK((phase != FootPhase::swinging || i < 243));
    }
}

TEST_CASE("a straight knee that is bowed to the side bends forwards on a step") {
    constexpr float bow = 0.025f;
    Ground ground;
    ground.left_half(0.2f);
    ground.right_half(0.0f);
    FeetInput input = biped({});
    LegInput& leg = input.legs[0];
    leg.knee = mix(leg.hip, leg.ankle.position, 0.5f) - right * bow;
    const LegOutput placed = settled(ground.world, input).legs[0];
    const glm::vec3 out = placed.knee - mix(placed.hip, placed.ankle.position, 0.5f);
    // Bones of 0.4 m across a span of 0.6 m put the knee 0.26 m out.
    CHECK(dot(out, forward) == about(0.26f, 0.02f));
    CHECK(dot(out, right) == about(-bow, 0.005f));
}

TEST_CASE("a foot that a riser has held back catches up at a bounded speed") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        support::Random random(seed);
        const Gait gait{random.between(0.9f, 1.4f), 0.9f, 0.6f, 0.04f};
        const float start = random.between(3.0f, 4.0f);
        const float crouch = random.between(0.0f, 0.2f);
        Ground ground;
        ground.stairs(random.between(0.15f, 0.2f));
        Feet feet;
        Range last;
        Range fastest{0.0f, 0.0f}; // In the clip, and as placed.
        for (int i = 0; gait.speed * seconds(i) < start + 5.0f; ++i) {
            const glm::vec3 place = forward * (gait.speed * seconds(i) - start);
            FeetInput input = gait.at(place + up * ground.height_at(place), seconds(i));
            for (LegInput& leg : input.legs) {
                leg = leg_between(leg.hip - up * crouch, leg.ankle);
            }
            const Range now{input.legs[0].ankle.position.z,
                            feet.step(ground.world, input, tick).legs[0].ankle.position.z};
            if (i > 0) {
                fastest = {maximum(fastest.low, last.low - now.low), maximum(fastest.high, last.high - now.high)};
            }
            last = now;
        }
        CHECK(fastest.high < (1.0f + 1.5f + 0.2f) * fastest.low); // The clip, the catching up, and the sole's tilt.
    }
}

TEST_CASE("legs of three bones keep their feet on a slope that they walk down") {
    const float gradient = std::tan(degrees_to_radians(25.0f));
    Ground ground;
    ground.plane({}, incline(-25.0f));
    const Gait gait{0.4f, 3.0f, 0.6f, 0.1f};
    Feet feet;
    float highest = 0.0f;
    for (int i = 0; i < 900; ++i) {
        FeetInput input = gait.at((forward - up * gradient) * (gait.speed * seconds(i)), seconds(i));
        for (LegInput& leg : input.legs) {
            // The bone below the hock leans forwards to the ankle, and the knee above is nearly straight.
            leg.bones = LegBones::three;
            leg.hock = leg.ankle.position +
                       rotate(rotation_about(right, 0.7f), normalise(leg.hip - leg.ankle.position)) * 0.3f;
            leg.knee =
                solve_two_bone({leg.hip, leg.hip - up * 0.35f, leg.hip - up * 0.7f, leg.hock, Pole::direction(forward)})
                    .middle;
        }
        const LegOutput leg = feet.step(ground.world, input, tick).legs[0];
        const glm::vec3 toe = toe_of(leg.ankle);
        const float cycle = gait.cycle(seconds(i), 0);
        highest = maximum(highest, i > 400 && cycle > 0.05f && cycle < 0.55f ? toe.y - ground.height_at(toe) : 0.0f);
    }
    CHECK(highest < 0.01f);
}

} // namespace feet_motion_test
