#include "blade/scene.hpp"

namespace blade_path_test {

using namespace blade_scene;

TEST_CASE("the path between two poses is their screw motion, within the tolerance") {
    const glm::vec3 axis = normalise(glm::vec3(1, 2, -2));
    const glm::vec3 on_axis(0.3f, -0.5f, 0.2f);
    for (const float angle : {0.0f, 1e-4f, 0.3f, 1.5f, 3.1f}) {
        const auto screw = [&](float share) {
            const glm::quat turn = rotation_about(axis, angle * share);
            return Pose{on_axis - rotate(turn, on_axis) + axis * (0.4f * share), turn};
        };
        for (const BladeAttack& attack : {BladeAttack{1}, BladeAttack{1, 0.2f * tick, 0.9f * tick}}) {
            Pose end = screw(1.0f);
            end.rotation = -end.rotation; // The same rotation.
            const BladeOutput out = blade_at(screw(0.0f)).step({}, {end, attack}, tick);
            CHECK_FALSE(out.limits.path_coarse);
            for (int i = 10; i <= 45; ++i) {
                const float share = static_cast<float>(i) / 50.0f;
                const Pose wanted = screw(share);
                CHECK(out.path.capsule_at(share * tick).end == about(to_world(wanted, glm::vec3(1, 0, 0)), 2e-3f));
                CHECK(out.path.pose_at(share * tick).position == about(wanted.position, 2e-3f));
                CHECK(out.path.pose_at(share * tick).rotation == about(wanted.rotation, 1e-3f));
            }
        }
    }
}

TEST_CASE("a sampler shows what two poses hide, and is asked a bounded number of times within the window") {
    const Hurtboxes target{ball(body(1), 60.0f)};
    int samples = 0;
    const auto flick = [&](float time) {
        ++samples;
        CHECK((time >= 0.1f * tick && time <= tick));
        return pointing(70.0f * std::sin(pi * time / tick));
    };
    const BladeInput input{Pose{}, {1, 0.1f * tick}};
    CHECK(blade_at({}).step(target, input, tick).events.empty());

    Blade blade = blade_at({});
    const BladeOutput out = blade.step(target, input, tick, flick);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].time / tick == about(std::asin((60.0f - lead(0.1f, 0.9f)) / 70.0f) / pi, 2e-3f));
    CHECK(samples > 5);
    CHECK(samples <= 2 * max_blade_pieces + 1);

    samples = 0;
    CHECK_FALSE(blade.step(target, input, tick).error);
    CHECK_FALSE(blade.step(target, {}, tick, flick).error);
    CHECK(samples == 0);
}

TEST_CASE("a gentle motion takes five samples, and a wild one stops at the bound and says so") {
    for (const float degrees : {5.0f, 2000.0f}) {
        std::size_t samples = 0;
        const BladeOutput out = blade_at({}).step({}, {pointing(degrees), {1}}, tick, [&](float time) {
            ++samples;
            return pointing(degrees * time / tick);
        });
        CHECK(samples == (degrees < 10.0f ? 5 : 2 * max_blade_pieces + 1));
        CHECK(out.limits.path_coarse == (degrees > 10.0f));
    }
    CHECK(cut({}, thin_blade(100.0f)).path.pieces() == max_blade_pieces);
    CHECK(blade_at({}, thin_blade(100.0f)).step({}, {pointing(170.0f), {1}}, tick).limits.path_coarse);
}

TEST_CASE("whole turns that fall between the first samples are still found") {
    const BladeOutput out = blade_at({}).step(Hurtboxes{ball(body(1), 180.0f)}, {Pose{}, {1}}, 0.5f,
                                              [](float time) { return pointing(4.0f * 360.0f * time / 0.5f); });
    CHECK(out.events.size() == 1);
}

TEST_CASE("base and tip alone sweep the arc, at the length that they give") {
    for (const float length : {1.0f, 1.6f}) {
        Blade blade;
        REQUIRE_FALSE(blade.step({}, BladeInput::between({0, 0, 0}, polar(-60.0f, length)), tick).error);
        const Hurtboxes targets{ball(body(1), 0.0f, length - 0.1f, 0.08f), ball(body(2), 0.0f, length + 0.11f, 0.08f)};
        const BladeOutput out = blade.step(targets, BladeInput::between({0, 0, 0}, polar(60.0f, length), {1}), tick);
        REQUIRE(owners_in(out.events) == "1");
        CHECK(out.events[0].time == about(time_at(-lead(0.1f, length - 0.1f)), 2e-3f * tick));
    }
}

TEST_CASE("Catmull-Rom smoothing follows a curve that two ticks cannot show, at uneven ticks too") {
    const auto base_at = [](float time) { return glm::vec3(10.0f * time, -200.0f * time * time, 0.0f); };
    const auto error_with = [&](BladeSmoothing smoothing) {
        BladeSettings settings;
        settings.smoothing = smoothing;
        Blade blade;
        REQUIRE_FALSE(blade.configure(settings));
        const auto step_to = [&](float time, float dt) {
            return blade.step({}, BladeInput::between(base_at(time), base_at(time) + glm::vec3(0, 0, 1), {1}), dt);
        };
        step_to(0.0f, 0.03f);
        step_to(0.03f, 0.03f);
        return distance(step_to(0.08f, 0.05f).path.capsule_at(0.025f).start, base_at(0.055f));
    };
    CHECK(error_with(BladeSmoothing::screw) == about(0.125f, 1e-4f));
    CHECK(error_with(BladeSmoothing::catmull_rom) < 1e-4f);
    CHECK(error_with(BladeSmoothing::screw_spline) < 1e-4f);
}

TEST_CASE("a screw spline follows a swing that speeds up, at uneven ticks") {
    const auto pose_at = [](float time) {
        const glm::quat arm = pointing(9000.0f * time * time).rotation;
        return Pose{rotate(arm, {0.0f, 0.05f, 0.0f}), arm};
    };
    Blade blade;
    REQUIRE_FALSE(blade.configure(BladeSettings::sword()));
    blade.step({}, {pose_at(0.0f)}, 0.03f);
    blade.step({}, {pose_at(0.03f)}, 0.03f);
    const BladePath path = blade.step({}, {pose_at(0.08f), {1}}, 0.05f).path;
    for (const float time : {0.0f, 0.02f, 0.05f}) {
        CHECK(path.capsule_at(time).end == about(to_world(pose_at(0.03f + time), glm::vec3(0, 1, 0)), 2e-3f));
    }
}

TEST_CASE("a window opens and closes at exact times, and may be shorter than a frame") {
    const Hurtboxes row{ball(body(1), -40.0f), ball(body(2), 0.0f), ball(body(3), 40.0f)};
    const float touch = lead(0.1f, 0.9f);
    const auto hit_between = [&](float opens, float closes) {
        return owners_in(cut(row, thin_blade(), {1, opens, closes}).events);
    };
    CHECK(hit_between(-1.0f, 1.0f) == "1 2 3");
    CHECK(hit_between(time_at(-40.0f + touch + 0.3f), time_at(40.0f - touch - 0.3f)) == "2");
    CHECK(hit_between(time_at(-40.0f + touch - 0.3f), time_at(40.0f - touch + 0.3f)) == "1 2 3");
    CHECK(hit_between(time_at(0.0f), time_at(0.0f)) == "2");
    CHECK(cut(row, thin_blade(), {1, time_at(1.0f), time_at(2.0f)}).events[0].time == time_at(1.0f));
    for (const BladeAttack& shut : {BladeAttack{1, tick, 1.0f}, BladeAttack{1, -1.0f, 0.0f}, BladeAttack{0}}) {
        const BladeOutput out = cut(row, thin_blade(), shut);
        CHECK(out.events.empty());
        CHECK(out.path.empty());
    }
}

TEST_CASE("a window that opens at the very end of a step reports a true speed") {
    const Hurtboxes around{ball(body(1), 0.0f, 1.0f, 0.5f)};
    const auto creep = [](float time) { return Pose{{0.0f, 0.1f + 3.0f * time, 0.0f}}; };
    Blade blade = blade_at(creep(0.0f));
    CHECK(blade.step(around, {creep(tick), {1, tick - 1e-8f}}, tick, creep).events.empty());
    const BladeOutput out = blade.step(around, {creep(2.0f * tick), {1, -1e-8f}}, tick);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].relative_velocity == about(glm::vec3(0.0f, 3.0f, 0.0f), 1e-2f));
}

TEST_CASE("nothing is swept from a stale pose") {
    const Hurtboxes between{ball(body(1), 0.0f)};
    Blade blade = blade_at(pointing(-60.0f));
    BladeInput input{pointing(60.0f), {2}};
    SUBCASE("in a blade's first step") { REQUIRE_FALSE(blade.restore({})); }
    SUBCASE("after a teleport") { blade.notify_teleport(); }
    SUBCASE("when the game steps it only during attacks") {
        REQUIRE_FALSE(blade.restore({}));
        blade.step({}, {pointing(-70.0f), {1}}, tick);
        blade.step({}, {pointing(-60.0f), {1}}, tick);
    }
    SUBCASE("when the game says that it does so") {
        BladeSettings settings = thin_blade();
        settings.stepping = BladeStepping::while_attacking;
        blade = blade_at(pointing(-60.0f), settings);
        blade.step({}, {pointing(-60.0f), {1}}, tick);
    }
    SUBCASE("after a jump that the game did not announce") {
        blade = blade_at({{0.0f, -5.0f, 0.0f}});
        input.pose = {{0.0f, 5.0f, 0.0f}};
    }
    const BladeOutput out = blade.step(between, input, tick);
    CHECK_FALSE(out.error);
    CHECK(out.events.empty());
    CHECK(out.path.capsule_at(0.0f).end == about(to_world(input.pose, glm::vec3(1, 0, 0)), 1e-5f));
}

TEST_CASE("a sampler that jumps sweeps nothing on the way") {
    const auto jump = [](float time) { return Pose{{0.0f, time < 0.3f * tick ? -5.0f : 5.0f, 0.0f}}; };
    CHECK(Blade().step(Hurtboxes{ball(body(1), 90.0f)}, {jump(tick), {1}}, tick, jump).events.empty());
}

TEST_CASE("a hit lands at the same moment at any frame rate, and in slow motion") {
    const Hurtboxes target{ball(body(1), 100.0f)};
    for (const float hz : {10.0f, 20.0f, 60.0f, 240.0f, 6000.0f}) {
        const std::vector<BladeEvent> hits = spin(blade_at({}), target, 900.0f, 0.2f, hz);
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].time == about((100.0f - lead(0.1f, 0.9f)) / 900.0f, 1e-4f));
        CHECK(length(hits[0].relative_velocity) == about(degrees_to_radians(900.0f) * std::sqrt(0.8f), 0.3f));
    }
}

TEST_CASE("hit-stop holds an attack, which then goes on") {
    BladeSettings settings = thin_blade();
    settings.repeat_interval = 0.1f;
    Blade blade = blade_at(pointing(-60.0f), settings);
    const Hurtboxes row{ball(body(1), 0.0f), ball(body(2), 40.0f)};
    CHECK(owners_in(blade.step(row, {pointing(0.0f), {1}}, tick).events) == "1");
    for (int frozen = 0; frozen < 20; ++frozen) {
        const BladeOutput out = blade.step(row, {pointing(0.0f), {1}}, 0.0f);
        CHECK_FALSE(out.error);
        CHECK(out.events.empty());
    }
    CHECK(owners_in(blade.step(row, {pointing(60.0f), {1}}, tick).events) == "2");
}

} // namespace blade_path_test
