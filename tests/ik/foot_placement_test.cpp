#include "feet_rig.hpp"

#include <support/hosts.hpp>
#include <support/test.hpp>

#include <whipcord/ik/foot_placement.hpp>

#include <cmath>
#include <string>

namespace foot_placement_test {

using namespace feet_rig;
using support::about;

FootPlacementInput standing(float height = 0.06f) { return {{up * height}, {}, forward}; }

TEST_CASE("place_foot puts the sole on the ground, 0.06 m under the ankle, and keeps a lift") {
    for (const float top : {-0.3f, 0.0f, 0.2f, 0.5f}) {
        Ground ground;
        const BodyId body = ground.plane(up * top);
        FootPlacementInput input = standing();
        const FootPlacementOutput placed = place_foot(ground.world, input);
        CHECK(placed.ground == FootGround::walkable);
        CHECK(placed.ankle.position == about(up * (top + 0.06f), 1e-6f));
        CHECK(placed.correction == about(identity_rotation(), 1e-6f));
        CHECK(placed.point == about(up * top, 1e-6f));
        CHECK(placed.collider.body == body);

        input.lift = 0.15f;
        input.ankle.position.y += 0.15f;
        CHECK(place_foot(ground.world, input).ankle.position.y == about(top + 0.21f, 1e-6f));
    }
}

TEST_CASE("place_foot pitches a foot down a 30 degree descent, in any space and with any bone axes") {
    support::Random random(1);
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        Ground ground{frame};
        ground.plane({}, incline(-30.0f));
        FootPlacementSettings settings = FootPlacementSettings::defaults(frame.space);
        settings.ankle_height = frame.length(0.08f);
        const glm::quat axes = random.rotation();
        const FootPlacementOutput placed =
            place_foot(ground.world, {frame.pose({up * 0.08f, axes}), {}, frame.direction(forward)}, settings);
        CHECK(frame.point_back(placed.ankle.position) == about(up * 0.0924f, 5e-5f));
        CHECK(frame.rotation_back(placed.ankle.rotation) == about(compose(incline(-30.0f), axes), 1e-4f));
    }
}

TEST_CASE("place_foot keeps the heading across a slope") {
    Ground ground;
    const glm::quat tilt = rotation_about(normalise(glm::vec3(1.0f, 0.0f, 1.0f)), 0.5f);
    ground.plane({}, tilt);
    const FootPlacementOutput placed = place_foot(ground.world, standing());
    CHECK(rotate(placed.correction, up) == about(rotate(tilt, up), 1e-5f));
    CHECK(rotate(placed.correction, forward).x == about(0.0f, 1e-6f));

    FootPlacementInput headless = standing();
    headless.forward = glm::vec3(0.0f);
    CHECK(place_foot(ground.world, headless).correction == about(tilt, 1e-5f));
}

TEST_CASE("place_foot has weights, and limits on pitch and roll") {
    Ground ground;
    ground.plane(up * 0.2f, incline(30.0f));
    FootPlacementSettings settings;
    settings.position_weight = 0.5f;
    settings.rotation_weight = 0.0f;
    CHECK(place_foot(ground.world, standing(), settings).ankle.position.y == about(0.16f, 1e-6f));
    CHECK(place_foot(ground.world, standing(), settings).correction == about(identity_rotation(), 0.0f));
    settings.position_weight = 0.0f;
    settings.rotation_weight = 0.5f;
    CHECK(place_foot(ground.world, standing(), settings).ankle.position.y == 0.06f);
    CHECK(place_foot(ground.world, standing(), settings).correction == about(incline(15.0f), 1e-5f));

    settings = {};
    settings.ankle = {degrees_to_radians(20.0f), degrees_to_radians(10.0f)};
    CHECK(place_foot(ground.world, standing(), settings).correction == about(incline(20.0f), 1e-5f));
    FootPlacementInput sideways = standing();
    sideways.forward = right;
    CHECK(place_foot(ground.world, sideways, settings).correction == about(incline(10.0f), 1e-5f));
}

TEST_CASE("place_foot ignores the character, and passes under a bench") {
    Ground ground;
    const BodyId floor = ground.plane();
    const BodyId shin = ground.block({-0.1f, 0.0f, -0.1f}, {0.1f, 0.2f, 0.1f}, {BodyId::none, {}, OwnerId{77}});
    FootPlacementInput input = standing();
    CHECK(place_foot(ground.world, input).collider.body == shin);
    input.filter.ignored_owner = OwnerId{77};
    CHECK(place_foot(ground.world, input).collider.body == floor);

    ground.block({-1.0f, 0.4f, -1.0f}, {1.0f, 0.45f, 1.0f});
    const FootPlacementOutput placed = place_foot(ground.world, input);
    CHECK(placed.collider.body == floor);
    CHECK(placed.casts == max_foot_placement_casts);
}

TEST_CASE("place_foot gives one answer whatever the host does with a cast that starts inside") {
    Ground step;
    step.plane();
    step.block({-1.0f, -0.5f, -1.0f}, {1.0f, 0.4f, 1.0f});
    Ground roof;
    roof.plane(up * -0.1f);
    roof.block({-1.0f, 0.5f, -1.0f}, {1.0f, 0.7f, 1.0f});
    for (const auto rule : {support::StartInside::hits_at_once, support::StartInside::misses}) {
        CHECK(place_foot(support::StartInsideHost(step.world, rule), standing()).point.y == about(0.4f, 1e-6f));
        CHECK(place_foot(support::StartInsideHost(roof.world, rule), standing()).point.y == about(-0.1f, 1e-6f));
    }
}

TEST_CASE("place_foot leaves the foot alone where it cannot stand, and says why") {
    Ground ground;
    FootPlacementSettings settings;
    FootGround expected = FootGround::missing;
    SUBCASE("out of range") { ground.plane(up * -0.61f); }
    SUBCASE("steep") {
        ground.plane(up * 0.1f, incline(51.0f));
        expected = FootGround::too_steep;
    }
    SUBCASE("another layer") {
        ground.plane(up * 0.1f);
        settings.ground.walkable_layers = 2;
        expected = FootGround::not_walkable;
    }
    SUBCASE("only a shelf") {
        ground.block({-1.0f, 0.4f, -1.0f}, {1.0f, 0.45f, 1.0f});
        expected = FootGround::overhead;
    }
    const FootPlacementOutput placed = place_foot(ground.world, standing(), settings);
    CHECK_FALSE(placed.error);
    CHECK(placed.ground == expected);
    CHECK(placed.ankle.position == standing().ankle.position);
    CHECK(placed.correction == about(identity_rotation(), 0.0f));
}

TEST_CASE("place_foot refuses bad input with the identity") {
    const support::NoTraps no_traps;
    Ground ground;
    ground.plane(up * 0.1f, incline(20.0f));
    FootPlacementInput input = standing();
    FootPlacementSettings settings;
    std::string message;
    SUBCASE("NaN") {
        input.ankle.position.x = support::not_a_number;
        message = "ankle.position is NaN or infinite";
    }
    SUBCASE("a scaled rotation") {
        input.ankle.rotation.w = 2.0f;
        message = "ankle.rotation must have length 1";
    }
    SUBCASE("a setting") {
        settings.position_weight = 2.0f;
        message = "position_weight must be from 0 to 1";
    }
    const FootPlacementOutput placed = place_foot(ground.world, input, settings);
    CHECK(placed.error.message().c_str() == message);
    CHECK(placed.correction == about(identity_rotation(), 0.0f));
    CHECK(is_usable(placed.ankle));
}

} // namespace foot_placement_test
