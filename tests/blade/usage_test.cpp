// Combos, walls, edges, and the ways in which a game hands over its functions and sweeps.
#include "blade/scene.hpp"

#include <functional>
#include <memory>
#include <type_traits>

namespace blade_usage_test {

using namespace blade_scene;

TEST_CASE("the next attack of a combo sweeps from where the last one left the blade") {
    const auto at = [](float angle) { return Pose{glm::vec3(0.0f), rotation_about({0, 0, 1}, angle)}; };
    const Hurtboxes target{{body(1), Shape::sphere(0.1f), {{0.0f, 0.7f, 0.0f}}}};
    constexpr float dt = 1.0f / 30.0f;
    Blade blade;
    SUBCASE("from a blade's first step") {}
    SUBCASE("after it has idled") {
        blade.step(target, {at(-0.6f)}, dt);
        blade.step(target, {at(-0.6f), {1}}, dt);
    }
    SUBCASE("in a game that never passes an id of 0") {
        BladeSettings settings;
        settings.stepping = BladeStepping::every_tick;
        REQUIRE_FALSE(blade.configure(settings));
        blade.step(target, {at(-0.6f), {1}}, dt);
    }
    CHECK(blade.step(target, {at(-0.6f), {1}}, dt).events.empty());
    CHECK(owners_in(blade.step(target, {at(0.6f), {2}}, dt).events) == "1");
}

TEST_CASE("given the wielder's place, nothing is hit through a door that the hilt has passed") {
    const Hurtbox door(body(9, walls), Shape::box({0.025f, 1.0f, 1.0f}), {{0.325f, 0.0f, 0.0f}});
    const Hurtbox victim(body(1), Shape::sphere(0.2f), {{1.5f, 0.0f, 0.0f}});
    World boxed;
    World meshed;
    REQUIRE_FALSE(boxed.add(door.shape(), door.end(), door.collider()).error);
    const std::array<glm::vec3, 3> corners{{{0.3f, -1.0f, -2.0f}, {0.3f, -1.0f, 2.0f}, {0.3f, 2.0f, 0.0f}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    REQUIRE_FALSE(meshed.add(TriangleMesh{corners, indices}, {}, door.collider()).error);
    const Hurtboxes alone{victim};
    const Hurtboxes both{victim, door};
    for (const BladeTargets& targets : {BladeTargets(boxed, alone), BladeTargets(meshed, alone), BladeTargets(both)}) {
        const auto thrust = [&](const BladeWielder& wielder) {
            BladeInput input{{{0.6f, 0.0f, 0.0f}}, {1}};
            input.wielder = wielder;
            return owners_in(blade_at({{0.425f, 0.0f, 0.0f}}).step(targets, input, tick).events);
        };
        CHECK(thrust({}) == "1");
        CHECK(thrust({{0.0f, 0.0f, 0.0f}, walls}).empty());
        CHECK(thrust({{0.4f, 0.5f, 0.0f}, walls}) == "1");
    }
}

TEST_CASE("a wall that does not block still hides a target, but an arm may reach over it") {
    World world;
    REQUIRE_FALSE(world.add(Shape::box({0.02f, 0.5f, 1.0f}), {{0.5f, -0.5f, 0.0f}}, body(9, walls)).error);
    const auto reach = [&](float height) {
        const Hurtboxes victim{{body(1), Shape::sphere(0.1f), {{1.2f, height, 0.0f}}}};
        BladeInput input{{{0.2f, height, 0.0f}}, {1}, {1}};
        input.wielder = {{0.0f, -0.6f, 0.0f}, walls};
        return blade_at({{0.0f, height, 0.0f}}).step({world, victim}, input, tick).events.size();
    };
    CHECK(reach(-0.1f) == 0);
    CHECK(reach(0.1f) == 1);
}

TEST_CASE("an edge tells a cut from a slap, the back and a thrust") {
    // The blade moves towards its own +Y, and its edge is turned away from that by `degrees`.
    const auto strike = [](BladeEdges edges, float degrees) {
        BladeSettings settings = thin_blade();
        settings.capsules[0].edges = edges;
        settings.capsules[0].edge_direction = rotate(rotation_about({1, 0, 0}, degrees_to_radians(degrees)), {0, 1, 0});
        return cut(Hurtboxes{ball(body(1), 10.0f)}, settings).events[0];
    };
    CHECK(strike(BladeEdges::none, 0.0f).strike == BladeStrike::blunt);
    CHECK(strike(BladeEdges::one, 40.0f).strike == BladeStrike::cut);
    CHECK(strike(BladeEdges::one, 40.0f).edge_angle == about(degrees_to_radians(40.0f), 1e-2f));
    CHECK(strike(BladeEdges::one, -50.0f).strike == BladeStrike::slap);
    CHECK(strike(BladeEdges::one, 170.0f).strike == BladeStrike::back);
    CHECK(strike(BladeEdges::two, 170.0f).strike == BladeStrike::cut);
    CHECK(strike(BladeEdges::two, 170.0f).edge_angle == about(degrees_to_radians(10.0f), 1e-2f));

    BladeSettings settings = thin_blade();
    settings.capsules[0].edges = BladeEdges::two;
    CHECK(Blade().configure(settings).field() == "capsules[0].edge_direction");
    settings.capsules[0].edge_direction = {0.0f, 1.0f, 0.0f};
    const BladeOutput thrust =
        blade_at({}, settings).step(Hurtboxes{ball(body(1), 0.0f, 1.5f)}, {{{1, 0, 0}}, {1}}, tick);
    REQUIRE(thrust.events.size() == 1);
    CHECK(thrust.events[0].strike == BladeStrike::thrust);

    const Pose guard{{0.5f, 0.0f, -0.5f}, rotation_about({1, 0, 0}, 0.5f * pi)};
    const std::optional<BladeEvent> parry = clash(cut({}, settings).path, Blade().step({}, {guard, {1}}, tick).path);
    CHECK(parry.value_or(BladeEvent{}).strike == BladeStrike::cut);
}

BladeSampler turning_at(float rate) {
    return [rate](float time) { return pointing(rate * time); };
}

TEST_CASE("a sampler made from a temporary keeps it, or does not compile") {
    const BladeSampler slow = turning_at(10.0f);
    const BladeSampler fast = turning_at(90.0f);
    CHECK(slow(1.0f).rotation == about(pointing(10.0f).rotation, 1e-6f));
    CHECK(fast(1.0f).rotation == about(pointing(90.0f).rotation, 1e-6f));

    using Function = std::function<Pose(float)>;
    static_assert(!std::is_convertible_v<Function, BladeSampler> && std::is_convertible_v<Function&, BladeSampler>);
    const Hurtboxes target{ball(body(1), 45.0f)};
    const BladeInput input{pointing(90.0f), {1}};
    CHECK(Blade(blade_at({})).step(target, input, 1.0f, Function(fast)).events.size() == 1);
    Blade blade = blade_at({});
    const BladeSweep sweep = blade.sweep(target, input, 1.0f, Function(fast));
    CHECK(blade.commit(sweep, [no = std::make_unique<bool>(false)](const BladeEvent&) { return *no; }).events.empty());
    CHECK_FALSE(BladeSampler(FunctionRef<Pose(float)>()));
}

TEST_CASE("a blade refuses another's sweep, and is left as it was") {
    Blade first;
    Blade second;
    const BladeInput input{pointing(60.0f), {1}};
    CHECK(second.commit(first.sweep({}, input, tick)).error.field() == "sweep");
    CHECK(second.state().revision == 0);

    second = first;
    first.step({}, {pointing(0.0f)}, tick);
    second.step({}, {pointing(10.0f)}, tick);
    CHECK(second.commit(first.sweep({}, input, tick)).error.field() == "sweep");
    CHECK_FALSE(first.commit(first.sweep({}, input, tick)).error);
}

} // namespace blade_usage_test
