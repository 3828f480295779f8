// The two-bone solver with its options off: known answers, degenerate limbs, seeded properties and bad input.
#include "two_bone_limbs.hpp"

#include <support/frames.hpp>
#include <support/test.hpp>

#include <whipcord/ik/two_bone.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace two_bone_test {

using namespace whipcord;
using support::about;
using support::Random;

const glm::vec3 x_axis(1.0f, 0.0f, 0.0f);
const glm::vec3 y_axis(0.0f, 1.0f, 0.0f);
const glm::vec3 z_axis(0.0f, 0.0f, 1.0f);
const float elbow_height = std::sqrt(0.3f * 0.3f - 0.2f * 0.2f);

/// Bones of 0.3, hanging down and then forward, so the hinge is -X.
TwoBoneInput arm() { return {{0, 0, 0}, {0.0f, -0.3f, 0.0f}, {0.0f, -0.3f, 0.3f}, {0.4f, 0.0f, 0.0f}}; }

/// Bones of 0.45 and 0.40, with the knee towards +Z.
TwoBoneInput leg() { return {{0, 0, 0}, {0.0f, -0.36f, 0.27f}, {0.0f, -0.68f, 0.03f}, {0.0f, -0.6f, 0.0f}}; }

/// The rotations take the bones to the positions, and the bones keep their lengths.
void check_whole(const TwoBoneInput& limb, const TwoBoneOutput& out) {
    REQUIRE_FALSE(out.error);
    REQUIRE(dot(out.root_correction, out.root_correction) == about(1.0f, 1e-5f));
    REQUIRE(dot(out.middle_correction, out.middle_correction) == about(1.0f, 1e-5f));
    REQUIRE(limb.root + rotate(out.root_correction, limb.middle - limb.root) == about(out.middle, 5e-6f));
    REQUIRE(out.middle + rotate(out.middle_correction, limb.end - limb.middle) == about(out.end, 5e-6f));
}

TEST_CASE("two-bone: the elbow is where the triangle and the pole put it, whatever the input pose") {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const glm::quat attitude = random.rotation();
        TwoBoneInput limb = arm();
        limb.middle = rotate(attitude, limb.middle);
        limb.end = limb.middle + random.direction() * 0.3f;
        limb.pole = Pole::direction(y_axis * random.between(0.01f, 100.0f));
        const TwoBoneOutput out = solve_two_bone(limb);
        CHECK(out.reached);
        CHECK(out.middle == about(glm::vec3(0.2f, elbow_height, 0.0f), 1e-6f));
        check_whole(limb, out);
    }
}

TEST_CASE("two-bone: both bones roll into the bend plane") {
    TwoBoneInput limb = arm();
    limb.pole = Pole::direction(z_axis);
    const TwoBoneOutput out = solve_two_bone(limb);
    CHECK(out.middle == about(glm::vec3(0.2f, 0.0f, elbow_height), 1e-6f));
    CHECK(rotate(out.root_correction, -x_axis) == about(y_axis, 1e-5f));
    CHECK(rotate(out.middle_correction, -x_axis) == about(y_axis, 1e-5f));
}

TEST_CASE("two-bone: a pole is a point or a direction") {
    const glm::vec3 root(1.0f, 2.0f, 3.0f);
    TwoBoneInput limb{root, root + arm().middle, root + arm().end, root + arm().target, Pole::point({1, 0, 3})};
    CHECK(solve_two_bone(limb).middle == about(root + glm::vec3(0.2f, -elbow_height, 0.0f), 2e-6f));
    limb.pole.kind = PoleKind::direction;
    CHECK(solve_two_bone(limb).middle == about(root + glm::vec3(0.2f, 0.0f, elbow_height), 2e-6f));
}

TEST_CASE("two-bone: a target too far or on the root is flagged, and the limb does what it can") {
    TwoBoneInput limb = leg();
    limb.target = {2.0f, 0.0f, 0.0f};
    const TwoBoneOutput extended = solve_two_bone(limb);
    CHECK_FALSE(extended.reached);
    CHECK(extended.end == about(x_axis * 0.85f, 1e-6f));
    check_whole(limb, extended);

    limb.target = limb.root;
    const TwoBoneOutput folded = solve_two_bone(limb);
    CHECK_FALSE(folded.reached);
    CHECK(folded.end == about(normalise(limb.middle) * 0.05f, 5e-4f));
    CHECK(length(folded.end) == about(0.05f, 1e-6f));
    CHECK(folded.root_correction == about(identity_rotation(), 1e-5f));
    check_whole(limb, folded);
}

TEST_CASE("two-bone: with no pole the limb keeps the animation's bend plane") {
    TwoBoneInput limb = leg();
    for (const glm::vec3& target : {glm::vec3(0.0f, -0.5f, 0.3f), glm::vec3(0.0f, 0.4f, 0.2f), -limb.end}) {
        limb.target = target;
        const TwoBoneOutput out = solve_two_bone(limb);
        CHECK(out.reached);
        CHECK(rotate(out.root_correction, x_axis) == about(x_axis, 1e-4f));
        CHECK(cross(out.middle, out.end - out.middle).x > 0.0f);
    }
    // Out of that plane, the limb swings as one piece by the shortest arc.
    const glm::quat swing = rotation_about(normalise(cross(limb.end, x_axis)), 1.0f);
    limb.target = rotate(swing, limb.end);
    CHECK(solve_two_bone(limb).root_correction == about(swing, 1e-5f));
    CHECK(solve_two_bone(limb).middle_correction == about(swing, 1e-5f));
}

TEST_CASE("two-bone: near the pole's line the bend plane blends to the animation's") {
    TwoBoneInput limb = leg();
    const glm::vec3 unguided = solve_two_bone(limb).middle;
    for (const float side : {-1.0f, 1.0f}) {
        float turned = 0.0f;
        for (int step = 0; step <= 300; ++step) {
            limb.pole = Pole::direction({0.001f * static_cast<float>(step), side, 0.0f});
            const float now = signed_angle(unguided, solve_two_bone(limb).middle, y_axis);
            REQUIRE(now == about(turned, step < 50 ? 1e-5f : 0.04f));
            turned = now;
        }
        CHECK(turned == about(0.5f * pi, 1e-5f));
    }
}

TEST_CASE("two-bone: a straight limb bends towards its hint, or else its pole, without rolling") {
    TwoBoneInput limb{{0, 0, 0}, {0.0f, -0.3f, 0.0f}, {0.0f, -0.6f, 0.0f}, {0.0f, -0.4f, 0.0f}};
    check_whole(limb, solve_two_bone(limb));
    const glm::vec3 knee(0.0f, -0.2f, elbow_height);
    SUBCASE("a pole") { limb.pole = Pole::direction(z_axis); }
    SUBCASE("a hint") { limb.bend_hint = z_axis; }
    SUBCASE("a hint, with the knee bent a little backwards") {
        limb.bend_hint = z_axis;
        limb.middle.z = -0.001f;
    }
    const TwoBoneOutput out = solve_two_bone(limb);
    CHECK(out.middle == about(knee, 1e-5f));
    CHECK(rotate(out.root_correction, x_axis) == about(x_axis, 1e-5f));
}

TEST_CASE("two-bone: a limb that is already on its target stays as it is") {
    Random random(2);
    for (int i = 0; i < 2000; ++i) {
        TwoBoneInput limb = limbs::posed(random, 3.0f * limbs::share_with_extremes(random));
        limb.bend_hint = random.direction();
        const TwoBoneOutput out = solve_two_bone(limb);
        REQUIRE(out.reached);
        // At full reach one rounding of the distance is worth 0.001 rad of bend.
        REQUIRE(out.root_correction == about(identity_rotation(), 2e-3f));
        REQUIRE(out.middle_correction == about(identity_rotation(), 2e-3f));
    }
}

TEST_CASE("two-bone: with a bone of length zero the other points at the target") {
    for (const glm::vec3& middle : {glm::vec3(0.0f), y_axis * 0.5f}) {
        const TwoBoneInput limb{{0, 0, 0}, middle, y_axis * 0.5f, x_axis, Pole::direction(z_axis)};
        const TwoBoneOutput out = solve_two_bone(limb);
        CHECK(out.end == about(x_axis * 0.5f, 1e-6f));
        CHECK_FALSE(out.reached);
        check_whole(limb, out);
    }
    const TwoBoneOutput point = solve_two_bone({{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, y_axis});
    CHECK(point.root_correction == identity_rotation());
    CHECK(point.end == glm::vec3(0.0f));
}

TEST_CASE("two-bone: every target in reach is reached") {
    Random random(3);
    for (int i = 0; i < 30000; ++i) {
        const TwoBoneInput limb = limbs::awkward(random);
        const TwoBoneOutput out = solve_two_bone(limb);
        CAPTURE(i);
        REQUIRE(out.reached);
        REQUIRE(limbs::reach_error(limb, out) < 3e-6);
    }
}

TEST_CASE("two-bone: bones keep their lengths, however degenerate the limb") {
    Random random(4);
    for (int i = 0; i < 30000; ++i) {
        const TwoBoneInput limb = limbs::degenerate(random);
        CAPTURE(i);
        check_whole(limb, solve_two_bone(limb));
    }
}

TEST_CASE("two-bone: fed back, a solved limb stays still") {
    Random random(5);
    for (int i = 0; i < 3000; ++i) {
        TwoBoneInput limb = limbs::degenerate(random);
        limb.bend_hint = glm::vec3(0.0f);
        const TwoBoneOutput first = solve_two_bone(limb);
        TwoBoneOutput out = first;
        for (int round = 0; round < 10; ++round) {
            limb.middle = out.middle;
            limb.end = out.end;
            out = solve_two_bone(limb);
        }
        CAPTURE(i);
        REQUIRE(out.middle == about(first.middle, 2e-3f));
        REQUIRE(out.end == about(first.end, 1e-4f));
        REQUIRE(out.root_correction == about(identity_rotation(), 0.05f));
    }
}

/// The most that a bone turns in one step as the target crosses from `centre - half` to `centre + half`.
float largest_turn(TwoBoneInput limb, const glm::vec3& centre, const glm::vec3& half, int steps,
                   const TwoBoneSettings& settings = {}) {
    float largest = 0.0f;
    for (int step = 0; step <= steps; ++step) {
        limb.target = centre + half * (2.0f * static_cast<float>(step) / static_cast<float>(steps) - 1.0f);
        const TwoBoneOutput out = solve_two_bone(limb, settings);
        const float turn =
            maximum(length(vector_part(out.root_correction)), length(vector_part(out.middle_correction)));
        largest = step > 0 ? maximum(largest, 2.0f * turn) : 0.0f;
        limb.middle = out.middle;
        limb.end = out.end;
    }
    return largest;
}

TEST_CASE("two-bone: fed back, the limb follows its target without a flip") {
    Random random(6);
    for (int i = 0; i < 60; ++i) {
        TwoBoneInput limb = leg();
        const glm::vec3 pole = random.direction();
        limb.pole = Pole::direction(i % 4 == 0 ? glm::vec3(0.0f) : pole);
        const glm::vec3 anywhere = random.in_cube(0.5f);
        const std::array centres{pole * 0.5f, pole * -0.7f, limb.root, normalise(anywhere) * 0.85f, anywhere};
        CAPTURE(i);
        const glm::vec3 centre = centres[static_cast<std::size_t>(i % 5)];
        const glm::vec3 half = random.direction() * 0.15f;
        // A quick turn shrinks with the step, where a flip would not.
        const float coarse = largest_turn(limb, centre, half, 1000);
        REQUIRE((coarse < 0.1f ? coarse : largest_turn(limb, centre, half, 30000)) < 0.1f);
    }
}

TEST_CASE("two-bone: fed back with a wide pole cone, the middle joint passes the pole at about the target's pace") {
    constexpr float step = 0.005f;
    const TwoBoneSettings wide = fed_back_limb_settings();
    for (const float beside : {0.0f, 0.001f, 0.03f, -0.08f, 0.2f, 0.5f}) {
        CAPTURE(beside);
        TwoBoneInput limb = arm();
        limb.pole = Pole::direction(y_axis);
        float fastest = 0.0f;
        for (int i = 0; i <= 628; ++i) {
            const glm::vec3 round = rotate(rotation_about(z_axis, step * static_cast<float>(i)), x_axis);
            limb.target = normalise(round + z_axis * beside) * 0.4f;
            const TwoBoneOutput out = solve_two_bone(limb, wide);
            fastest = i > 0 ? maximum(fastest, distance(out.middle, limb.middle) / (0.4f * step)) : 0.0f;
            limb.middle = out.middle;
            limb.end = out.end;
        }
        CHECK(fastest < 2.5f);
        const glm::vec3 facing = normalise(project_on_plane(limb.middle, normalise(limb.end)));
        CHECK(facing == about(y_axis, 2e-3f)); // At right angles to the pole it obeys it again.
    }
}

TEST_CASE("two-bone: a bend limit lets equal bones follow a target through the root") {
    TwoBoneSettings settings;
    settings.max_bend = 2.6f;
    CHECK(largest_turn(arm(), glm::vec3(0.0f), x_axis * 0.3f, 1000, settings) < 0.1f);
}

TEST_CASE("two-bone: the answer is the same in any axes and units, and 10 km out") {
    const auto check_in = [](const support::Frame& frame, float tolerance) {
        CAPTURE(std::string(frame.name));
        Random random(7);
        for (int i = 0; i < 300; ++i) {
            const TwoBoneInput limb = limbs::ordinary(random);
            const TwoBoneOutput expected = solve_two_bone(limb);
            const TwoBoneOutput out =
                solve_two_bone({frame.point(limb.root), frame.point(limb.middle), frame.point(limb.end),
                                frame.point(limb.target), Pole::direction(frame.direction(limb.pole.vector))});
            REQUIRE(frame.point_back(out.end) == about(expected.end, tolerance));
            REQUIRE(frame.point_back(out.middle) == about(expected.middle, 20.0f * tolerance));
            const glm::quat in_scene = frame.rotation_back(compose(out.middle_correction, frame.origin.rotation));
            REQUIRE(in_scene == about(expected.middle_correction, 100.0f * tolerance));
        }
    };
    for (const support::Frame& frame : support::frames()) {
        check_in(frame, 1e-6f);
    }
    check_in(support::ten_kilometres_out(), 1e-3f);
}

TEST_CASE("two-bone: a bad number gives identity corrections and names its field") {
    const support::NoTraps no_traps;
    for (const float bad : {support::not_a_number, -support::infinity, 1e20f}) {
        TwoBoneInput limb = arm();
        visit_fields(limb, [&](const Field& field, auto& value) {
            if constexpr (std::is_same_v<decltype(value), glm::vec3&>) {
                const float good = std::exchange(value.y, bad);
                for (const TwoBoneOutput& out : {solve_two_bone(limb), solve_two_bone(limb, {})}) {
                    CHECK(out.error.code() == (is_finite(bad) ? ErrorCode::out_of_range : ErrorCode::not_finite));
                    CHECK(std::string(out.error.field().c_str()) == path_of(field).c_str());
                    CHECK(out.root_correction == identity_rotation());
                    CHECK(out.middle_correction == identity_rotation());
                    CHECK((is_usable(out.middle) && is_usable(out.end) && !out.reached));
                }
                value.y = good;
            }
        });
    }
    TwoBoneInput limb = arm();
    limb.pole.kind = static_cast<PoleKind>(7);
    CHECK(std::string(solve_two_bone(limb).error.field().c_str()) == "pole.kind");
    CHECK(solve_two_bone(limb).end == limb.end);
}

TEST_CASE("two-bone: the drawing shows the solved bones, and nothing for a refused limb") {
    struct Ends final : DebugDraw {
        void line(const glm::vec3&, const glm::vec3& to, Colour) override { points.push_back(to); }
        void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, Colour) override {}
        std::vector<glm::vec3> points;
    } sink;
    draw(sink, arm(), TwoBoneOutput{{ErrorCode::not_finite, "root", "is NaN"}});
    CHECK(sink.points.empty());
    const TwoBoneOutput out = solve_two_bone(arm());
    draw(sink, arm(), out);
    CHECK(std::count(sink.points.begin(), sink.points.end(), out.middle) == 1);
    CHECK(std::count(sink.points.begin(), sink.points.end(), out.end) == 1);
}

} // namespace two_bone_test
