#include "blade/scene.hpp"
#include "support/numbers.hpp"

#include <algorithm>
#include <set>

namespace blade_rules_test {

using namespace blade_scene;

TEST_CASE("an owner is hit once an attack, on the part touched first, and hits come in time order") {
    Hurtboxes parts{ball(body(1, 1, OwnerId{9}), 30.0f), ball(body(2), 10.0f), ball(body(3, 1, OwnerId{9}), -20.0f),
                    ball(body(4), -40.0f)};
    for (int order = 0; order < 2; ++order) {
        Blade blade = blade_at(pointing(-60.0f));
        const BladeOutput out = blade.step(parts, {pointing(60.0f), {1}}, tick);
        REQUIRE(owners_in(out.events) == "4 9 2");
        CHECK(out.events[1].collider.body == BodyId{3});
        CHECK(blade.step(parts, {pointing(-60.0f), {1}}, tick).events.empty());
        const BladeOutput again = blade.step(parts, {pointing(60.0f), {2}}, tick);
        REQUIRE(owners_in(again.events) == "4 9 2");
        CHECK(again.events[0].key() != out.events[0].key());
        std::reverse(parts.begin(), parts.end());
    }
}

TEST_CASE("parts touched at the same moment are settled by id, not by order") {
    for (const float degrees : {-60.0f, 0.0f}) {
        const Hurtbox low = ball(body(1, 1, OwnerId{9}), degrees);
        const Hurtbox high = ball(body(2, 1, OwnerId{9}), degrees);
        CHECK(cut(Hurtboxes{low, high}).events[0].collider.body == BodyId{1});
        CHECK(cut(Hurtboxes{high, low}).events[0].collider.body == BodyId{1});
    }
}

TEST_CASE("the wielder is never hit, nor blocks, and the filter's layers hold") {
    const Hurtboxes array{ball(body(1, 1, OwnerId{7}), -40.0f), ball(body(2, walls, OwnerId{7}), -20.0f),
                          ball(body(3, 4), 0.0f), ball(body(4), 20.0f), Hurtbox()};
    HurtboxList<5> list;
    World world;
    for (const Hurtbox& hurtbox : array) {
        REQUIRE_FALSE(list.add(hurtbox));
        REQUIRE_FALSE(world.add(hurtbox.shape(), hurtbox.end(), hurtbox.collider()).error);
    }
    for (const BladeTargets& targets : {BladeTargets(array), BladeTargets(list), BladeTargets(world)}) {
        const BladeInput input{pointing(60.0f), {1}, {1 | walls, OwnerId{7}}};
        CHECK(owners_in(blade_at(pointing(-60.0f)).step(targets, input, tick).events) == "4");
    }
}

TEST_CASE("a repeat interval gives the same hits at any frame rate, several in a step if need be") {
    BladeSettings settings = thin_blade();
    settings.repeat_interval = 0.03f;
    const Hurtboxes around{ball(body(1), 0.0f, 0.0f, 0.3f)};
    for (const float hz : {10.0f, 60.0f, 240.0f}) {
        const std::vector<BladeEvent> hits = spin(blade_at({}, settings), around, 720.0f, 0.2f, hz);
        REQUIRE(hits.size() == 7);
        for (std::uint32_t i = 0; i < hits.size(); ++i) {
            CHECK(hits[i].time == about(0.03f * static_cast<float>(i), 1e-5f));
            CHECK(hits[i].key().repeat == i);
        }
    }
    settings.repeat_interval = 0.7f; // Every other turn.
    CHECK(spin(blade_at({}, settings), Hurtboxes{ball(body(1), 90.0f)}, 720.0f, 2.0f, 30.0f).size() == 2);
}

TEST_CASE("a limit on targets keeps the earliest, over the whole attack") {
    BladeSettings settings = thin_blade();
    settings.max_victims = 2;
    const Hurtboxes row{ball(body(3), 70.0f), ball(body(2), 50.0f), ball(body(1), 20.0f)};
    for (const float hz : {10.0f, 120.0f}) {
        const std::vector<BladeEvent> hits = spin(blade_at({}, settings), row, 900.0f, 0.1f, hz);
        REQUIRE(hits.size() == 2);
        CHECK(hits[1].collider.body == BodyId{2});
    }
}

TEST_CASE("a touch below the least speed is no hit, until it speeds up, but a wall still blocks") {
    BladeSettings settings = thin_blade();
    settings.min_speed = 60.0f; // The tip does 126 m/s.
    CHECK(owners_in(cut(Hurtboxes{ball(body(1), 0.0f, 0.4f), ball(body(2), 0.0f, 0.6f)}, settings).events) == "2");
    CHECK(cut(Hurtboxes{ball(body(1, walls), 0.0f, 0.4f)}, settings).stop);

    settings.min_speed = 5.0f;
    const auto lunge = [](float time) { return Pose{{50.0f * time * time, 0.0f, 0.0f}}; };
    const Hurtboxes around{ball(body(1), 0.0f, 1.0f, 0.8f)};
    const BladeOutput out = blade_at({}, settings).step(around, {lunge(0.1f), {1}}, 0.1f, lunge);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].time == about(0.05f, 1e-3f));
}

TEST_CASE("a wall stops the blade for the rest of its attack") {
    World world;
    REQUIRE_FALSE(world.add(Shape::box({0.2f, 0.5f, 1.0f}), {{0.8f, 0.5f, 0.0f}}, body(9, walls)).error);
    const Hurtboxes row{ball(body(1), -30.0f), ball(body(2), 30.0f, 0.4f)};
    Blade blade = blade_at(pointing(-60.0f));
    const BladeOutput out = blade.step({world, row}, {pointing(60.0f), {1}}, tick);
    REQUIRE(owners_in(out.events) == "1 9");
    CHECK(out.events[1].kind == BladeEventKind::blocked);
    CHECK(out.events[1].normal == about(glm::vec3(0, -1, 0), 2e-2f));
    CHECK(out.stop.value_or(pointing(90.0f)).rotation == about(pointing(0.0f).rotation, 2e-3f));
    CHECK(out.path.end_time == about(0.5f * tick, 1e-3f * tick));

    CHECK(blade.step(row, {pointing(20.0f), {1}}, tick).events.empty());
    CHECK(blade.state().stopped);
    CHECK(owners_in(blade.step(row, {pointing(30.0f), {2}}, tick).events) == "2");
}

TEST_CASE("a shield guards its owner, and stops a blade that has hit that owner already") {
    const Hurtbox bearer = ball(body(1, 1, OwnerId{9}), 0.0f);
    for (const float shield_at : {-30.0f, 30.0f}) {
        HurtboxList<2> list;
        REQUIRE_FALSE((list.add(bearer) || list.add(ball(body(2, walls, OwnerId{9}), shield_at))));
        Blade blade = blade_at(pointing(-60.0f));
        const BladeOutput first = blade.step(list, {pointing(10.0f), {1}}, tick);
        const BladeOutput second = blade.step(list, {pointing(60.0f), {1}}, tick);
        REQUIRE(first.events.size() == 1);
        CHECK(first.events[0].kind == (shield_at < 0.0f ? BladeEventKind::blocked : BladeEventKind::hit));
        CHECK(second.stop.has_value() == (shield_at > 0.0f));
    }
}

TEST_CASE("a sweep changes nothing, and only committed touches count or block") {
    BladeSettings settings = thin_blade();
    settings.max_victims = 2;
    const Hurtboxes row{ball(body(1), -40.0f), ball(body(2, walls, OwnerId{3}), -20.0f), ball(body(3), 0.0f),
                        ball(body(4), 20.0f), ball(body(5), 40.0f)};
    Blade blade = blade_at(pointing(-60.0f), settings);
    const std::uint64_t before = support::hash_of(blade.state());
    const BladeSweep sweep = blade.sweep(row, {pointing(60.0f), {1}}, tick);
    CHECK(support::hash_of(blade.state()) == before);
    CHECK(owners_in(sweep.candidates()) == "1 3 3 4 5");

    Blade stepped = blade;
    CHECK(owners_in(Blade(blade).commit(sweep).events) == "1 3");
    CHECK(owners_in(stepped.step(row, {pointing(60.0f), {1}}, tick).events) == "1 3");

    int asked = 0;
    const BladeOutput out =
        blade.commit(sweep, [&](const BladeEvent& event) { return ++asked > 0 && event.collider.body > BodyId{2}; });
    CHECK(owners_in(out.events) == "3 4");
    CHECK(asked == 4);
    CHECK_FALSE(out.stop);
    CHECK(blade.commit(sweep).error.code() == ErrorCode::contradiction);

    REQUIRE_FALSE(blade.configure(thin_blade()));
    CHECK(owners_in(blade.step(Hurtboxes{row[0], row[2]}, {pointing(-60.0f), {1}}, tick).events) == "1");
}

/// Small spheres a degree apart from -50 degrees on, listed last first.
Hurtboxes fence(std::uint64_t count) {
    Hurtboxes posts;
    for (std::uint64_t id = count; id > 0; --id) {
        posts.push_back(ball(body(id), static_cast<float>(id) - 51.0f, 0.9f, 0.005f));
    }
    return posts;
}

TEST_CASE("a full list of events says so, keeps the earliest, and still keeps the wall") {
    CHECK_FALSE(cut(fence(max_blade_events)).limits.events_full);
    Hurtboxes posts = fence(max_blade_events + 1);
    for (int order = 0; order < 2; ++order) {
        const BladeOutput out = cut(posts);
        CHECK(out.limits.events_full);
        CHECK(owners_in(out.events) == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
        std::reverse(posts.begin(), posts.end());
    }
    posts.push_back(ball(body(98, walls), 30.0f));
    posts.push_back(ball(body(99, walls), 50.0f));
    for (int order = 0; order < 2; ++order) {
        CHECK(owners_in(cut(posts).events) == "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 98");
        std::reverse(posts.begin(), posts.end());
    }
}

TEST_CASE("a full memory says so, keeps the earliest, and hits nobody twice") {
    for (const std::uint64_t count : {max_blade_victims, max_blade_victims + 3}) {
        const Hurtboxes posts = fence(count);
        Blade blade = blade_at(pointing(-60.0f));
        std::multiset<BodyId> hit;
        bool full = false;
        for (int step = 1; step <= 24; ++step) {
            const float degrees = 60.0f - 10.0f * std::fabs(static_cast<float>(step - 12));
            const BladeOutput out = blade.step(posts, {pointing(degrees), {1}}, tick);
            full = full || out.limits.victims_full;
            for (const BladeEvent& event : out.events) {
                hit.insert(event.collider.body);
            }
        }
        CHECK(full == (count > max_blade_victims));
        CHECK(hit.size() == max_blade_victims);
        for (std::uint64_t id = 1; id <= max_blade_victims; ++id) {
            CHECK(hit.count(BodyId{id}) == 1);
        }
    }
}

} // namespace blade_rules_test
