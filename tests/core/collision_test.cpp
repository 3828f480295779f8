// Filters, body states, closest points, and the guard between a mechanic and its host.
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/core/debug_draw.hpp>
#include <whipcord/core/detail/checked_query.hpp>
#include <whipcord/core/detail/closest.hpp>

#include <optional>
#include <vector>

namespace collision_test {

using namespace whipcord;
using support::about;

/// Gives whatever answers it holds.
struct FixedHost final : CollisionQuery {
    [[nodiscard]] std::optional<Hit> cast(const Cast&, const Filter&) const override { return hit; }
    void overlap(const Capsule&, const Filter&, OverlapVisitor visit) const override { visit(found); }
    [[nodiscard]] std::optional<BodyState> body(BodyId, PartId) const override { return state; }

    Hit hit;
    Overlap found;
    BodyState state;
};

const Cast ray{glm::vec3(0.0f), glm::vec3(1.0f)};

TEST_CASE("a filter goes by layer, owner, body and solidity") {
    const Collider arm{BodyId{0}, PartId{}, OwnerId{5}, 0b10};
    CHECK(accepts({}, arm));
    CHECK_FALSE(accepts({0b01}, arm));
    CHECK_FALSE(accepts({all_layers, OwnerId{5}}, arm));
    CHECK_FALSE(accepts({all_layers, owner_of(BodyId{3})}, {BodyId{3}}));
    Filter filter;
    filter.ignored_bodies.push_back(BodyId{0});
    CHECK_FALSE(accepts(filter, arm));
    Collider trigger{BodyId{1}};
    trigger.solidity = Solidity::sensor;
    CHECK_FALSE(accepts(filter, trigger));
    filter.sensors = Sensors::include;
    CHECK(accepts(filter, trigger));
}

TEST_CASE("a rod struck at its end has a quarter of its mass") {
    BodyState rod; // 3 kg and 2 m long, so I = m l^2 / 12 = 1.
    rod.inverse_mass = 1.0f / 3.0f;
    rod.inverse_inertia = glm::mat3(1.0f);
    rod.angular_velocity = {0.0f, 0.0f, 2.0f};
    CHECK(inverse_mass_at(rod, {1.0f, 0.0f, 0.0f}, {0.0f, 1.0f, 0.0f}) == about(4.0 / 3.0, 1e-6));
    CHECK(velocity_at(rod, {1.0f, 0.0f, 0.0f}) == glm::vec3(0.0f, 2.0f, 0.0f));
}

TEST_CASE("sound answers pass the guard, and a cast of no length never reaches the host") {
    const FixedHost host;
    detail::CheckedQuery query(host);
    CHECK(query.cast(ray, {}).has_value());
    CHECK_FALSE(query.cast({}, {}).has_value());
    CHECK(query.body(BodyId{}, PartId{}).has_value());
    CHECK(query.casts() == 1);
    CHECK_FALSE(query.error());
}

TEST_CASE("a broken answer reads as nothing found, and the first is reported") {
    const support::NoTraps no_traps;
    FixedHost host;
    host.hit.normal *= 2.0f;
    host.found.shape = Shape::sphere(-1.0f);
    host.state.velocity.x = support::not_a_number;
    detail::CheckedQuery query(host);
    CHECK_FALSE(query.cast(ray, {}).has_value());
    CHECK_FALSE(query.body(BodyId{}, PartId{}).has_value());
    int visits = 0;
    query.overlap({}, {}, [&](const Overlap&) { return ++visits > 0 ? Visit::next : Visit::stop; });
    CHECK(visits == 0);
    CHECK(query.error().message() == "cast returned a normal whose length is not 1");
}

TEST_CASE("the gap between a segment and a shape is the least of many samples along it") {
    constexpr int samples = 400;
    support::Random random(4);
    for (int i = 0; i < 300; ++i) {
        const Shape shape = i % 2 == 0 ? Shape::box({0.3f, 0.6f, 0.9f}) : Shape::capsule(0.7f, 0.0f);
        const Capsule segment{random.in_cube(2.0f), random.in_cube(2.0f), 0.0f};
        float least = max_magnitude;
        for (int sample = 0; sample <= samples; ++sample) {
            const glm::vec3 point = glm::mix(segment.start, segment.end, static_cast<float>(sample) / samples);
            least = minimum(least, glm::distance(point, glm::clamp(point, -shape.half_extents, shape.half_extents)));
        }
        const float gap = detail::gap_between(segment, shape, {});
        CHECK(gap <= least + 1e-5f);
        CHECK(gap >= least - 0.5f * distance(segment.start, segment.end) / samples - 1e-5f);
    }
}

TEST_CASE("a capsule's outline lies on its surface") {
    struct Ends final : DebugDraw {
        void line(const glm::vec3& from, const glm::vec3& to, Colour) override { all.insert(all.end(), {from, to}); }
        void triangle(const glm::vec3&, const glm::vec3&, const glm::vec3&, Colour) override {}
        std::vector<glm::vec3> all;
    } ends;
    draw(ends, Shape::capsule(1.0f, 0.25f), {}, {});
    REQUIRE_FALSE(ends.all.empty());
    for (const glm::vec3& point : ends.all) {
        CHECK(distance(point, {0.0f, clamped(point.y, -1.0f, 1.0f), 0.0f}) == about(0.25, 1e-6));
    }
}

} // namespace collision_test
