// What keeps a shoe, a cape and a hand out of the ground.
#include "feet_rig.hpp"

#include <support/random.hpp>
#include <support/test.hpp>

#include <whipcord/ik/detail/feet/shoe_hull.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace feet_shape_test {

using namespace feet_rig;
using support::about;

TEST_CASE("a locked shoe rolls over its side without slipping, and rests on its own edge") {
    Ground ground;
    ground.plane();
    const glm::vec3 edge(0.1f, -ankle_height, 0.0f);
    Feet feet;
    for (int i = -60; i <= 30; ++i) {
        // The clip turns the foot about its ankle, so on its own the edge would scrape inwards.
        const glm::quat roll = rotation_about({0.0f, 0.0f, -1.0f}, seconds(maximum(i, 0)));
        FeetInput input = biped({}, {up * -rotate(roll, edge).y, roll});
        for (const glm::vec3& end : {sole.heel, sole.toe}) {
            input.legs[0].shoe.push_back({end + right * edge.x});
            input.legs[0].shoe.push_back({end - right * edge.x});
        }
        const LegOutput leg = feet.step(ground.world, input, tick).legs[0];
        CHECK(to_world(leg.ankle, edge) == about(glm::vec3(0.0f), 1e-3f));
    }
}

TEST_CASE("a shoe rests on a stone under its own outline, and not on one that only the corner of its sole is over") {
    Ground ground;
    ground.plane();
    float height = 0.0f;
    SUBCASE("under a corner") { ground.block({-0.03f, 0.0f, 0.04f}, {0.0f, 0.1f, 1.0f}); }
    SUBCASE("under the side") {
        ground.block({-0.03f, 0.0f, -0.07f}, {0.0f, 0.1f, -0.02f});
        height = 0.1f;
    }
    FeetInput input = biped({});
    const glm::vec3 middle = mix(sole.heel, sole.toe, 0.5f);
    input.legs[0].sole.width = 0.18f;
    for (const glm::vec3& point : {sole.heel, sole.toe, middle + right * 0.09f, middle - right * 0.09f}) {
        input.legs[0].shoe.push_back({point});
    }
    CHECK(settled(ground.world, input).legs[0].ankle.position.y == about(height + ankle_height, 1e-4f));
}

/// A left shoe that is 0.2 m wide, with a point at each corner of its sole and no other.
FeetInput wide_shoe(const Pose& ankle = ankle_at({})) {
    FeetInput input = biped({}, ankle);
    input.legs[0].sole.width = 0.2f;
    for (const glm::vec3& end : {sole.heel, sole.toe}) {
        input.legs[0].shoe.push_back({end + right * 0.1f});
        input.legs[0].shoe.push_back({end - right * 0.1f});
    }
    return input;
}

TEST_CASE("a wide shoe rests on a small stone that lies anywhere between its points") {
    for (int i = 0; i < 25; ++i) {
        const int row = i / 5;
        const glm::vec3 top(-0.16f + 0.03f * static_cast<float>(i % 5), 0.03f, 0.03f - 0.04f * static_cast<float>(row));
        CAPTURE(i);
        Ground ground;
        ground.plane();
        ground.box({top - up * 0.1f}, {0.004f, 0.1f, 0.004f});
        const Pose ankle = settled(ground.world, wide_shoe()).legs[0].ankle;
        // In the foot's own frame, the top of the stone is at the sole, which gives by under 3 mm.
        CHECK(to_local(ankle, top).y == about(-ankle_height, 0.003f));
    }
}

TEST_CASE("a wide shoe passes under a low shelf, and stays off a stone that is only beside it") {
    Ground ground;
    ground.plane();
    SUBCASE("a shelf") { ground.block({-1.0f, 0.26f, -1.0f}, {1.0f, 0.27f, 1.0f}); }
    SUBCASE("a stone") { ground.block({-0.4f, 0.0f, -0.1f}, {-0.21f, 0.08f, 0.0f}); }
    CHECK(settled(ground.world, wide_shoe()).legs[0].ankle.position.y == about(ankle_height, 1e-4f));
}

TEST_CASE("a wide shoe with its toes up rests on the edge of a step that is higher than its headroom") {
    FeetSettings settings;
    settings.ground.headroom = 0.1f;
    for (const float edge : {-0.03f, -0.06f, -0.09f}) {
        CAPTURE(edge);
        Ground ground;
        ground.plane();
        ground.block({-1.0f, -0.1f, -1.0f}, {0.0f, 0.17f, edge});
        const FeetInput input = wide_shoe(ankle_at({}, 0.4f));
        const Pose ankle = settled(ground.world, input, settings).legs[0].ankle;
        CHECK(to_local(ankle, {-0.1f, 0.17f, edge}).y < 0.003f - ankle_height);
    }
}

TEST_CASE("the underside of a shoe's hull is the lowest triangle of its points") {
    constexpr std::uint32_t count = 10;
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t a = 0; a < count; ++a) {
        for (std::uint32_t b = 0; b < a; ++b) {
            for (std::uint32_t c = 0; c < b; ++c) {
                triangles.insert(triangles.end(), {a, b, c});
            }
        }
    }
    support::Random random(7);
    for (int trial = 0; trial < 100; ++trial) {
        std::array<glm::vec3, count> corners{};
        std::array<ShoePoint, count> points{};
        for (std::uint32_t i = 0; i < count; ++i) {
            corners[i] = {random.between(-0.1f, 0.1f), random.between(0.0f, 0.05f), random.between(-0.2f, 0.2f)};
            points[i].position = corners[i];
        }
        World world;
        REQUIRE_FALSE(world.add(TriangleMesh{corners, triangles}).error);
        const glm::vec3 place = (corners[0] + corners[1] + corners[2]) / 3.0f;
        const float lowest = world.cast({place - up, place + up}, {}).value_or(Hit{}).point.y;
        detail::Footprint print;
        print.shoe = points;
        CHECK(detail::ShoeHull(print, {}, up).underside(place, 0.4f) == about(lowest, 2e-3f));
    }
}

TEST_CASE("a soft boot stands on the ground when the knee bends further than the clip has it") {
    Ground ground;
    ground.left_half(0.0f);
    ground.right_half(-0.25f);
    FeetInput input = biped({}, ankle_at({}, 0.4f));
    input.legs[0].shoe.push_back({sole.heel, 0.5f});
    input.legs[0].shoe.push_back({sole.toe});
    const LegOutput leg = settled(ground.world, input).legs[0];
    const glm::vec3 arm = rotate(input.legs[0].ankle.rotation, sole.heel);
    const glm::vec3 heel =
        leg.ankle.position + mix(rotate(leg.ankle_correction, arm), rotate(leg.knee_correction, arm), 0.5f);
    REQUIRE(heel.y - heel_of(leg.ankle).y > 0.01f);
    CHECK(heel.y == about(0.0f, 0.003f));
}

TEST_CASE("a body on two legs leans only as far as keeps its cape out of a slope") {
    FeetSettings settings;
    settings.pelvis.max_lean = 0.6f;
    FeetInput input = biped({});
    input.belly.push_back({{0.0f, 0.1f, 0.7f}, 0.05f});
    Ground down;
    down.plane({}, incline(-25.0f));
    const FeetOutput output = settled(down.world, input, settings);
    CHECK(output.pelvis.rotation == about(incline(-25.0f), 0.005f));
    CHECK(dot(corrected(output.pelvis, input.belly[0].centre), rotate(incline(-25.0f), up)) > 0.05f);
    CHECK((output.legs[0].reached && output.legs[1].reached));
    CHECK(settled(down.world, input).pelvis.rotation == about(identity_rotation(), 0.0f));

    Ground climb;
    climb.plane({}, incline(25.0f));
    CHECK(settled(climb.world, input, settings).pelvis.rotation == about(identity_rotation(), 1e-5f));
}

TEST_CASE("a low hand rises out of a slope, and is left alone on the flat and over a drop") {
    FeetInput input = biped({});
    input.hands.push_back({{0.0f, 0.12f, -0.6f}, 0.1f});
    input.hands.push_back({{0.0f, 0.12f, 0.6f}, 0.1f});
    Ground flat;
    flat.plane();
    CHECK(settled(flat.world, input).hand_lifts[0] == about(glm::vec3(0.0f), 1e-5f));

    Ground slope;
    slope.plane({}, incline(25.0f));
    const FeetOutput output = settled(slope.world, input);
    const glm::vec3 hand = corrected(output.pelvis, input.hands[0].centre) + output.hand_lifts[0];
    // It touches at 0.1 / cos 25 above the slope, and keeps the 2 cm that it had.
    CHECK(hand.y - slope.height_at(hand) == about(0.1f / std::cos(degrees_to_radians(25.0f)) + 0.02f, 1e-4f));
    CHECK(output.hand_lifts[1] == about(glm::vec3(0.0f), 1e-5f));
}

TEST_CASE("the leaning leg of a chair does not hide the floor from a foot under it") {
    Ground ground;
    const BodyId floor = ground.plane();
    const std::array<glm::vec3, 3> corners{{{-0.3f, 0.1f, 3.0f}, {0.1f, 0.8f, 0.0f}, {-0.3f, 0.1f, -3.0f}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    REQUIRE_FALSE(ground.world.add(TriangleMesh{corners, indices}).error);
    FeetSettings settings;
    settings.ground.headroom = 0.1f;
    CHECK(settled(ground.world, biped({}), settings).legs[0].collider.body == floor);
}

} // namespace feet_shape_test
