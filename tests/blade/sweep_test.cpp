#include "blade/random_swings.hpp"
#include "blade/scene.hpp"

#include <whipcord/blade/detail/sweep/touch.hpp>

namespace blade_sweep_test {

using namespace blade_scene;

TEST_CASE("a long weapon hits a thin target") {
    const BladeOutput out = cut(Hurtboxes{ball(body(1), 0.0f, 0.75f, 0.05f)}, thin_blade(2.0f));
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].along == about(std::sqrt(0.75f * 0.75f - 0.05f * 0.05f) / 2.0f, 1e-3f));
}

TEST_CASE("a whole swing in one tick hits, and the hit has all its facts") {
    BladeSettings settings = thin_blade();
    settings.capsules[0].tag = 7;
    const BladeOutput out = cut(Hurtboxes{ball({BodyId{3}, PartId{4}, OwnerId{5}, 1, 6}, 0.0f)}, settings);
    REQUIRE(out.events.size() == 1);
    const BladeEvent& hit = out.events[0];
    const float angle = -lead(0.1f, 0.9f);
    const float reach = std::sqrt(0.8f);
    CHECK(hit.kind == BladeEventKind::hit);
    CHECK(hit.time / tick == about(0.447f, 1e-3f));
    CHECK(hit.point == about(polar(angle, reach), 2e-3f));
    CHECK(hit.normal == about(polar(angle - 90.0f, 1.0f), 5e-3f));
    CHECK(hit.along == about(reach, 2e-3f));
    CHECK(hit.relative_velocity == about(polar(angle + 90.0f, reach * degrees_to_radians(120.0f) / tick), 2.0f));
    CHECK(hit.cut_direction == about(polar(angle + 90.0f, 1.0f), 5e-3f));
    CHECK(hit.tag == 7);
    CHECK(hit.collider.body == BodyId{3});
    CHECK(hit.collider.part == PartId{4});
    CHECK(hit.collider.tag == 6);
    CHECK(hit.key() == EventKey{0, 1, 5, 0});
}

TEST_CASE("a swing that starts inside hits once, at time 0") {
    Blade blade;
    REQUIRE_FALSE(blade.configure(thin_blade()));
    const Hurtboxes around{{body(1), Shape::sphere(0.3f), {{0.5f, 0.1f, 0.0f}}}};
    const BladeOutput out = blade.step(around, {Pose{}, {1}}, tick);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].time == 0.0f);
    CHECK(out.events[0].normal == about(glm::vec3(0, -1, 0), 1e-5f));
    CHECK(blade.step(around, {Pose{}, {1}}, tick).events.empty());
}

TEST_CASE("a still blade through a target's very core still has unit directions") {
    for (const Shape& shape : {Shape::sphere(0.2f), Shape::capsule(0.3f, 0.1f), Shape::box(glm::vec3(0.2f))}) {
        const BladeOutput out = blade_at({}).step(Hurtboxes{{body(1), shape, {{0.5f, 0, 0}}}}, {Pose{}, {1}}, tick);
        REQUIRE(out.events.size() == 1);
        CHECK(is_unit(out.events[0].normal));
        CHECK(is_unit(out.events[0].cut_direction));
    }
}

TEST_CASE("each capsule has its own tag, and the first to touch names the hit") {
    BladeSettings axe = thin_blade();
    axe.capsules[0].tag = 1;
    axe.capsules.push_back({{0.9f, 0.0f, 0.0f}, {0.9f, 0.2f, 0.0f}, 0.03f, 2});
    const BladeOutput out = cut(Hurtboxes{ball(body(1), 10.0f), ball(body(2), 40.0f, 0.4f, 0.05f)}, axe);
    REQUIRE(owners_in(out.events) == "1 2");
    CHECK(out.events[0].tag == 2);
    CHECK(out.events[0].capsule == 1);
    CHECK(out.events[1].tag == 1);
}

TEST_CASE("a fist is a capsule of length zero, and a thrust cuts along its motion") {
    const Hurtboxes board{{body(1), Shape::box({0.01f, 1.0f, 1.0f}), {{1.2f, 0.0f, 0.0f}}}};
    const BladeOutput punch = blade_at({}, BladeSettings::fist()).step(board, {{{2, 0, 0}}, {1}}, tick);
    REQUIRE(punch.events.size() == 1);
    CHECK(punch.events[0].time / tick == about((1.19f - 0.06f) / 2.0f, 2e-4f));
    CHECK(punch.events[0].point == about(glm::vec3(1.19f, 0, 0), 1e-4f));
    const BladeOutput thrust = blade_at({}).step(board, {{{2, 0, 0}}, {1}}, tick);
    REQUIRE(thrust.events.size() == 1);
    CHECK(thrust.events[0].along == 1.0f);
    CHECK(thrust.events[0].cut_direction == about(glm::vec3(1, 0, 0), 1e-5f));
}

TEST_CASE("a target's own motion counts") {
    const Shape sphere = Shape::sphere(0.1f);
    SUBCASE("it runs through a still blade") {
        const Hurtboxes runner{{body(1), sphere, {{0.5f, 0.0f, -1.0f}}, {{0.5f, 0.0f, 1.0f}}}};
        const BladeOutput out = blade_at({}).step(runner, {Pose{}, {1}}, tick);
        REQUIRE(out.events.size() == 1);
        CHECK(out.events[0].time / tick == about(0.45f, 2e-4f));
        CHECK(out.events[0].relative_velocity == about(glm::vec3(0.0f, 0.0f, -2.0f / tick), 1e-2f));
    }
    SUBCASE("it steps in behind the blade") {
        CHECK(cut(Hurtboxes{{body(1), sphere, {polar(-30, 0.9f) + glm::vec3(0, 0, 1)}, {polar(-30, 0.9f)}}})
                  .events.empty());
    }
    SUBCASE("it turns into the blade, though clear of it at both ends of the step") {
        const auto turned = [](float angle) { return Pose{{0.5f, -0.4f, 0.0f}, rotation_about({1, 0, 0}, angle)}; };
        for (const Shape& shape : {Shape::capsule(0.5f, 0.0f), Shape::box({0.0f, 0.5f, 0.0f})}) {
            const Hurtboxes pole{{body(1), shape, turned(-1.0f), turned(1.5f)}};
            const BladeOutput out = blade_at({}).step(pole, {Pose{}, {1}}, tick);
            REQUIRE(out.events.size() == 1);
            CHECK(out.events[0].time / tick == about(0.4f, 2e-3f));
            CHECK(out.events[0].relative_velocity == about(glm::vec3(0, 0, -0.4f * 2.5f / tick), 0.3f));
        }
    }
}

TEST_CASE("a blade that pivots just clear of one end of a target goes on to hit the other") {
    // The capsule lies 1 mm from the hilt, so the plane between them holds nothing back.
    const Hurtboxes beside{{body(1), Shape::capsule(0.5f, 0.05f), {{-0.051f, 0.4f, 0.0f}}}};
    const BladeOutput out = blade_at(pointing(-60.0f)).step(beside, {pointing(100.0f), {1}}, tick);
    REQUIRE(out.events.size() == 1);
    CHECK(-60.0f + 160.0f * out.events[0].time / tick == about(90.06f, 0.3f));

    const Hurtboxes under{{body(1), Shape::sphere(0.05f), {{0.01f, 0.0f, -0.051f}}}};
    CHECK(cut(under).events.empty());
}

/// Counts the rounds of a search for a touch.
struct CountedCore : detail::MovingSegmentCore {
    int* rounds;

    [[nodiscard]] detail::CoreApproach approach(float share, const glm::vec3& base, const glm::vec3& blade) const {
        ++*rounds;
        return MovingSegmentCore::approach(share, base, blade);
    }
};

TEST_CASE("a touch near the hilt takes few rounds, though the tip is five times as fast") {
    // The blade runs from the origin through (1, 0.4 s), so it is 0.02 from the ball's centre where 0.4 s = tan(angle).
    const detail::SegmentArc blade{{}, {{1.0f, 0.0f, 0.0f}, {0.0f, 0.4f, 0.0f}}};
    const detail::PointArc centre{polar(20.0f, 0.2f)};
    int rounds = 0;
    const CountedCore core{detail::MovingSegmentCore({centre, centre}), &rounds};
    const std::optional<detail::ArcTouch> touch = detail::first_touch(blade, core, 0.02f, 1e-4f);
    const float angle = degrees_to_radians(20.0f - lead(0.02f, 0.2f));
    CHECK(touch.value_or(detail::ArcTouch{}).share == about(std::tan(angle) / 0.4f, 1e-3f));
    CHECK(rounds <= 5);
}

TEST_CASE("with a sampler no hit is missed or made up, and each is the first touch") {
    using namespace blade_reference;
    const Score score = score_with_poses(
        4000, [](const Swing& swing, const Target& target, const Judgement& judgement, const BladeEvent& event) {
            const auto time = static_cast<double>(event.time);
            const double gap = gap_at(swing, target, time);
            CHECK((time > 0.0 ? std::fabs(gap) : gap) < 0.002);
            CHECK((judgement.verdict != Verdict::hit || time <= judgement.deep_at));
        });
    CHECK(score.hits > 1000);
    CHECK(score.clear > 1000);
    CHECK(score.errors() == 0);
}

TEST_CASE("an array, a list and the host's world give the same hits") {
    support::Random random(1);
    std::size_t hits = 0;
    for (int scene = 0; scene < 60; ++scene) {
        Hurtboxes array;
        HurtboxList<24> list;
        World world;
        for (std::uint64_t id = 0; id < 24; ++id) {
            const std::array shapes{Shape::sphere(0.1f), Shape::capsule(0.2f, 0.05f), Shape::box({0.2f, 0.05f, 0.1f})};
            const Pose start{glm::vec3(0.6f, 0.0f, 0.0f) + random.in_cube(0.8f), random.rotation()};
            const Pose end{start.position + random.in_cube(0.05f),
                           compose(rotation_from_vector(random.in_cube(0.15f)), start.rotation)};
            array.emplace_back(body(id, id == 23 ? walls : 1, OwnerId{100 + id / 3}), shapes[id % 3], start, end);
            REQUIRE_FALSE(list.add(array.back()));
            REQUIRE_FALSE(world.add(shapes[id % 3], start, array.back().collider()).error);
            REQUIRE_FALSE(world.move(BodyId{id}, end, tick));
        }
        const BladeOutput expected = cut(array);
        hits += expected.events.size();
        for (const BladeOutput& out : {cut(list), cut(world)}) {
            REQUIRE(owners_in(out.events) == owners_in(expected.events));
            for (std::size_t i = 0; i < out.events.size(); ++i) {
                CHECK(out.events[i].kind == expected.events[i].kind);
                CHECK(out.events[i].time == about(expected.events[i].time, 1e-5f));
            }
        }
    }
    CHECK(hits > 60);
}

} // namespace blade_sweep_test
