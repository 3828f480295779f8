#include "body_run.hpp"
#include "support/hosts.hpp"

namespace vr_body_gait_test {

using namespace vr_body_test;

/// With the head as low as a real walker's.
template <class Look> void walk(Run& run, const glm::vec3& velocity, float seconds, Look look) {
    run.player.head_height = 1.52f;
    run.play(
        seconds, [&](float t) { run.player.position += velocity * (run.dt * saturate(t / 0.4f)); }, look);
}

void check_feet_alternate(const Run& run) {
    for (std::size_t i = 1; i < run.events.size(); ++i) {
        CHECK(run.events[i].side == opposite(run.events[i - 1].side));
        CHECK(run.events[i].key() != run.events[i - 1].key());
    }
}

TEST_CASE("feet alternate by the distance travelled, and stay planted between steps, at any rate") {
    for (const float hz : {20.0f, 60.0f, 144.0f}) {
        CAPTURE(hz);
        Run run;
        run.dt = 1.0f / hz;
        float planted = 0.0f;
        walk(run, {0.0f, 0.0f, -1.4f}, 8.0f, [&] {
            CHECK(run.slide() < 2e-4f);
            planted += run.out.planted.left ? run.dt : 0.0f;
        });
        CHECK(planted > 3.6f);
        check_feet_alternate(run);
        REQUIRE(run.events.size() >= 14);
        const float ten_steps = run.events[3].point.z - run.events[13].point.z;
        CHECK(ten_steps == about(7.0f, 0.1f));
        CHECK(run.events[3].collider.body == BodyId{1});
    }
}

TEST_CASE("a step rises on a sine arc") {
    Run run;
    int samples = 0;
    walk(run, {0.0f, 0.0f, -1.4f}, 2.0f, [] {});
    run.play(
        2.0f, [&](float) { run.player.position.z -= 1.4f * run.dt; },
        [&] {
            const float progress = run.body.state().gait.feet.left.progress;
            if (progress > 0.3f && progress < 0.8f) {
                CHECK(Run::toe(run.out, VrSide::left).y == about(0.07f * std::sin(pi * progress), 1e-3f));
                ++samples;
            }
        });
    CHECK(samples > 10);
}

TEST_CASE("feet keep up backwards, sideways and at a run") {
    for (const glm::vec3& velocity : {glm::vec3(0.0f, 0.0f, 0.9f), glm::vec3(0.6f, 0.0f, 0.0f), glm::vec3(0, 0, -4)}) {
        CAPTURE(velocity);
        Run run;
        walk(run, velocity, 4.0f, [&] {
            CHECK(run.slide() < 2e-4f);
            CHECK(distance(run.ankle(VrSide::left).position, run.player.position) < 0.85f);
        });
        CHECK(run.events.size() >= 4);
        check_feet_alternate(run);
    }
}

TEST_CASE("each foot goes forward with the opposite hand") {
    for (const float start : {0.0f, 0.5f * pi, pi}) {
        Run run;
        run.player.head_height = 1.52f;
        float agreement = 0.0f;
        float time = 0.0f;
        run.play(
            6.0f,
            [&](float t) {
                time = t;
                run.player.position.z = -1.4f * t;
                const float swing = 0.2f * std::sin(2.0f * pi * 0.95f * t + start);
                run.player.hands = {{{-0.22f, -0.72f, swing}}, {{0.22f, -0.72f, -swing}}};
            },
            [&] {
                const float feet = run.ankle(VrSide::left).position.z - run.ankle(VrSide::right).position.z;
                agreement += time > 3.0f ? feet * run.player.hands.right.position.z * run.dt / 3.0f : 0.0f;
            });
        CHECK(agreement > 0.04f); // Sines of 0.2 and about 0.6 in step give 0.06.
    }
}

TEST_CASE("feet settle under the body on stopping, and then keep still") {
    Run run;
    walk(run, {0.0f, 0.0f, -1.4f}, 3.2f, [] {});
    run.wait(2.5f);
    for (const VrSide side : vr_sides) {
        CHECK(run.out.planted[side]);
        CHECK(run.ankle(side).position.z == about(run.player.position.z, 0.15f));
    }
    run.events.clear();
    run.play(
        4.0f, [&](float t) { run.player.position.x = 0.06f * std::sin(3.0f * t); },
        [&] { CHECK(run.slide() < 1e-5f); });
    CHECK(run.events.empty());
}

TEST_CASE("feet step round on a turn") {
    Run run;
    run.tick();
    run.play(
        5.0f, [&](float t) { run.player.yaw = 150.0f * smooth_step(0.0f, 2.5f, t); },
        [&] { CHECK(run.slide() < 2e-4f); });
    CHECK(run.events.size() >= 3);
    CHECK(heading_degrees(run.ankle(VrSide::left)) == about(150.0f, 25.0f));
    CHECK(heading_degrees(run.ankle(VrSide::right)) == about(150.0f, 25.0f));
}

TEST_CASE("a jump takes the feet off the ground, and a little extra height does not") {
    Run run;
    run.player.head_height = 1.58f;
    run.wait(0.2f);
    CHECK(run.ankle(VrSide::left).position.y == about(0.08f, 0.01f));
    run.play(0.3f, [&](float t) { run.player.head_height = 1.58f + t; });
    CHECK_FALSE(run.out.planted.left);
    CHECK(Run::toe(run.out, VrSide::left).y > 0.15f);
}

TEST_CASE("riding a rolling vehicle through snap turns starts no walk, and changes nothing in the play space") {
    Run parked;
    Run riding;
    const BodyId deck{1};
    riding.play(
        4.0f,
        [&](float t) {
            const glm::quat roll = rotation_about({0.0f, 0.0f, 1.0f}, 0.9f * t);
            const Pose vehicle{{30.0f * t, 2.0f * t * t, 0.0f}, compose(yawed(25.0f * t), roll)};
            REQUIRE_FALSE(riding.world.move(deck, to_world(vehicle, Pose{{0.0f, -0.5f, 0.0f}}), riding.dt));
            riding.player.play_space = to_world(vehicle, Pose{{}, yawed(45.0f * std::floor(t))});
            parked.tick();
        },
        [&] {
            const Pose& play_space = riding.player.play_space;
            CHECK(to_local(play_space, riding.ankle(VrSide::left).position) ==
                  about(parked.ankle(VrSide::left).position, 1e-3f));
            CHECK(to_local(play_space, riding.out.skeleton.pelvis).rotation ==
                  about(parked.out.skeleton.pelvis.rotation, 1e-3f));
        });
    CHECK(riding.events.empty());
}

TEST_CASE("given a joystick's velocity, the legs walk and planted feet stay put in the world") {
    Run run;
    run.player.play_space.rotation = yawed(90.0f);
    run.walk_velocity = {0.0f, 0.0f, -1.4f};
    float planted = 0.0f;
    run.play(
        5.0f, [&](float) { run.player.play_space.position.x -= 1.4f * run.dt; },
        [&] {
            CHECK(run.slide() < 2e-4f);
            planted += run.out.planted.left || run.out.planted.right ? run.dt : 0.0f;
        });
    CHECK(run.events.size() == about(10, 1));
    CHECK(planted > 4.5f);
    check_feet_alternate(run);
}

TEST_CASE("strafing takes side steps, however often it is reversed") {
    for (const float hz : {45.0f, 90.0f}) {
        for (const float speed : {0.5f, 1.4f, 3.0f}) {
            for (const float period : {0.16f, 0.23f, 0.35f, 0.5f, 100.0f}) {
                CAPTURE(hz);
                CAPTURE(speed);
                CAPTURE(period);
                Run run;
                run.dt = 1.0f / hz;
                run.tick();
                const auto strafe = [&](float t) {
                    run.walk_velocity.x = static_cast<int>(t / period) % 2 == 0 ? speed : -speed;
                    run.player.play_space.position += run.walk_velocity * run.dt;
                };
                Range gap{1.0f, 0.0f};
                int in_the_air = 0;
                run.play(3.0f, strafe, [&] {
                    const float apart = run.ankle(VrSide::right).position.x - run.ankle(VrSide::left).position.x;
                    gap = {minimum(gap.low, apart), maximum(gap.high, apart)};
                    in_the_air += run.out.planted.left || run.out.planted.right ? 0 : 1;
                    CHECK(run.slide() < 2e-4f);
                });
                CHECK(gap.low > 0.05f);
                CHECK(gap.high < 0.9f);
                CHECK(in_the_air == 0);
                CHECK((run.events.size() >= 4 || speed * period < 0.5f));
            }
        }
    }
}

TEST_CASE("a player who really steps sideways does not cross their legs") {
    Run run;
    walk(run, {-1.4f, 0.0f, 0.0f}, 4.0f,
         [&] { CHECK(run.ankle(VrSide::right).position.x - run.ankle(VrSide::left).position.x > 0.05f); });
    CHECK(run.events.size() >= 10);
}

TEST_CASE("a foot stands on a block, and lies along a slope") {
    Run run;
    run.world.add(Shape::box({0.25f, 0.1f, 1.0f}), {{0.26f, 0.1f, 0.0f}});
    run.wait(0.5f);
    CHECK(run.ankle(VrSide::right).position.y == about(0.28f, 1e-3f));
    CHECK(run.ankle(VrSide::left).position.y == about(0.08f, 0.01f));

    Run slope;
    slope.world = World();
    slope.world.add(Shape::box({5.0f, 0.5f, 5.0f}), to_world(Pose{{}, pitched(20.0f)}, Pose{{0.0f, -0.5f, 0.0f}}));
    slope.player.head_height = 1.45f;
    slope.wait(0.5f);
    const glm::vec3 normal = rotate(pitched(20.0f), {0.0f, 1.0f, 0.0f});
    CHECK(rotate(slope.ankle(VrSide::left).rotation, {0.0f, 1.0f, 0.0f}) == about(normal, 5e-3f));
    CHECK(dot(slope.ankle(VrSide::left).position, normal) == about(0.08f, 1e-3f));
}

TEST_CASE("a foot climbs onto a kerb without a pop and without going through it") {
    Run run;
    run.world.add(Shape::box({2.0f, 0.075f, 5.0f}), {{0.0f, 0.075f, -7.0f}});
    walk(run, {0.0f, 0.0f, -1.2f}, 4.0f, [&] {
        for (const VrSide side : vr_sides) {
            const glm::vec3 ankle = run.ankle(side).position;
            CHECK(ankle.y > (ankle.z < -2.0f ? 0.22f : 0.07f));
            CHECK(ankle.y == about(run.before.skeleton.legs[side].ankle.position.y, 0.07f));
        }
    });
}

TEST_CASE("casts stay within their bound, and there are none with the ground off") {
    Run run;
    run.world.add(Shape::box({50.0f, 0.02f, 50.0f}), {{0.0f, 0.5f, 0.0f}}); // A low roof costs each probe the most.
    const support::CountingHost host(run.world);
    std::uint32_t most = 0;
    for (int tick = 0; tick < 180; ++tick) {
        run.player.position.z -= 5.0f * run.dt;
        host.casts = 0;
        const VrBodyOutput out = run.body.step(host, {run.player.poses()}, run.dt);
        CHECK(out.casts == host.casts);
        most = maximum(most, out.casts);
    }
    CHECK(most == max_vr_body_casts);

    VrBodySettings settings;
    settings.ground.enabled = false;
    REQUIRE_FALSE(run.body.configure(settings));
    host.casts = 0;
    CHECK_FALSE(run.body.step(host, {run.player.poses()}, run.dt).error);
    CHECK(host.casts + host.overlaps + host.bodies == 0);
}

TEST_CASE("after a recentre the body stands afresh, and after a hitch the feet catch up") {
    Run run;
    run.wait(0.2f);
    run.player.position = {3.0f, 0.0f, 2.0f};
    run.player.yaw = 120.0f;
    run.body.notify_teleport();
    run.wait(0.5f);
    Run fresh;
    fresh.player = run.player;
    fresh.wait(0.5f);
    CHECK(largest_gap(run.out.skeleton, fresh.out.skeleton) < 1e-4f);
    CHECK(run.events.empty());

    run.player.position.x += 8.0f;
    run.dt = 10.0f;
    run.tick();
    run.dt = fresh.dt;
    run.wait(3.0f);
    CHECK(distance(run.ankle(VrSide::left).position, run.player.position) < 0.3f);
}

} // namespace vr_body_gait_test
