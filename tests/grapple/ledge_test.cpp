// A zip that brakes, the jump on to a ledge, and the recommended preset.
#include "rig.hpp"
#include "support/frames.hpp"
#include "support/hosts.hpp"
#include "support/test.hpp"
#include "uneven_steps.hpp"

#include <cmath>

namespace grapple_ledge_test {

using namespace grapple_rig;
using support::about;

TEST_CASE("a zip that brakes arrives at its exit speed, from any side and on any steps") {
    support::Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        GrappleSettings settings = trial % 2 == 0 ? GrappleSettings::rigid() : GrappleSettings::elastic();
        settings.zip_exit_speed = random.between(0.5f, 10.0f);
        Rig rig(settings);
        const float length = random.between(8.0f, 40.0f);
        rig.tie(random.direction() * length, length);
        rig.command.zip = true;
        float fastest = 0.0f;
        float time = 0.0f;
        for (; on_rope(rig.hook.phase()) && time < 5.0f; time += rig.dt) {
            rig.dt = trial % 3 == 0 ? random.between(0.004f, 0.033f) : 1.0f / (trial % 3 == 1 ? 30.0f : 240.0f);
            rig.step();
            fastest = maximum(fastest, rig.speed());
        }
        CHECK(rig.speed() == about(settings.zip_exit_speed, 0.5f));
        CHECK(fastest > 15.0f);
        CHECK(time < length / 25.0f + 0.6f);
    }
}

/// A block whose top is at y = 0, and whose face is at x = 0.
World cliff(const support::Frame& frame = {}) {
    World world;
    must(world.add(frame.shape(Shape::box({5.0f, 20.0f, 20.0f})), frame.pose({{5.0f, -20.0f, 0.0f}})).error);
    return world;
}

GrapplePlayer player_at(const glm::vec3& position) { return {position, glm::vec3(0.0f), {0.0f, -g, 0.0f}}; }

TEST_CASE("ledge: the jump clears the edge and lands on the point, in any space") {
    support::Random random(2);
    for (const support::Frame& frame : support::frames()) {
        const World world = cliff(frame);
        for (int trial = 0; trial < 40; ++trial) {
            CAPTURE(frame.name);
            CAPTURE(trial);
            const glm::vec3 hook(0.0f, random.between(-1.0f, -0.01f), 0.0f);
            const glm::vec3 start = hook + glm::vec3{random.between(-2.0f, -0.8f), random.between(-1.2f, 1.0f),
                                                     random.between(-1.0f, 1.0f)};
            GrapplePlayer player{frame.point(start), glm::vec3(0.0f), frame.vector({0.0f, -g, 0.0f})};
            const float dt = trial % 2 == 0 ? 1.0f / 30.0f : 1.0f / 120.0f;
            const support::CountingHost host(world);
            const Ledge ledge = find_ledge(host, player, frame.point(hook), dt, LedgeSettings::defaults(frame.space));
            REQUIRE(ledge.status == LedgeStatus::reachable);
            CHECK(host.casts + host.overlaps + host.bodies <= 12);
            CHECK(frame.point_back(ledge.point) == about(glm::vec3(0.6f, 0.0f, 0.0f), 1e-3f));
            player.velocity = ledge.velocity;
            for (float time = 0.0f; time < ledge.time;) {
                const glm::vec3 centre = frame.point_back(player.position);
                REQUIRE((centre.x < -0.3f || centre.y > 0.899f));
                time += dt;
                integrate(player, glm::vec3(0.0f), dt);
                if (time >= ledge.time) {
                    const glm::vec3 landed = frame.point_back(player.position - player.velocity * (time - ledge.time));
                    CHECK(landed == about(glm::vec3(0.6f, 0.9f, 0.0f), 0.005f));
                }
            }
        }
    }
}

TEST_CASE("ledge: it says why there is no jump") {
    World world = cliff();
    GrapplePlayer player = player_at({-1.2f, -1.0f, 0.0f});
    glm::vec3 hook(0.0f, -0.2f, 0.0f);
    LedgeStatus expected = LedgeStatus::none;
    SUBCASE("the wall goes on") { player.position.y = hook.y = -1.7f; }
    SUBCASE("the top is too steep") {
        must(world.add(Shape::box({0.7f, 0.7f, 5.0f}), {{0.9f, 0.0f, 0.0f}, rotation_about({0, 0, 1}, 1.0f)}).error);
    }
    SUBCASE("the roof is too low") {
        must(world.add(Shape::box({5.0f, 0.5f, 5.0f}), {{2.0f, 1.5f, 0.0f}}).error);
        expected = LedgeStatus::no_room;
    }
    SUBCASE("the roof is in the way of the jump") {
        must(world.add(Shape::box({5.0f, 0.5f, 5.0f}), {{2.0f, 2.4f, 0.0f}}).error);
        expected = LedgeStatus::no_jump;
    }
    SUBCASE("the player is flat against the wall") {
        player.position.x = -0.3f;
        expected = LedgeStatus::no_jump;
    }
    SUBCASE("the hook is on top") {
        hook = {0.4f, 0.0f, 0.0f};
        player.position.y = 0.3f;
        expected = LedgeStatus::reachable;
    }
    CHECK(find_ledge(world, player, hook, 0.01f).status == expected);
}

TEST_CASE("ledge: the jump keeps up with a ledge that moves") {
    World world = cliff();
    const GrapplePlayer player = player_at({-1.2f, -1.0f, 0.0f});
    const Ledge still = find_ledge(world, player, {0.0f, -0.2f, 0.0f}, 0.01f);
    must(world.move(still.collider.body, {{5.0f, -20.0f, 1.0f}}, 0.5f));
    CHECK(find_ledge(world, player, {0.0f, -0.2f, 0.0f}, 0.01f).velocity ==
          about(still.velocity + glm::vec3(0, 0, 2), 1e-3f));
}

TEST_CASE("ledge: bad input is refused by name") {
    const support::NoTraps no_traps;
    const World world = cliff();
    const GrapplePlayer player = player_at({-1.2f, -1.0f, 0.0f});
    LedgeSettings squat;
    squat.player_height = 0.5f;
    CHECK(find_ledge(world, player, glm::vec3(0.0f), 0.01f, squat).error.field() == "player_height");
    CHECK(find_ledge(world, player, glm::vec3(support::infinity), 0.01f).error.field() == "hook");
    CHECK(find_ledge(world, player_at(glm::vec3(support::infinity)), glm::vec3(0.0f), 0.01f).error.field() ==
          "position");
    CHECK(find_ledge(world, player, glm::vec3(0.0f), -1.0f).error.field() == "dt");
}

TEST_CASE("the recommended steering cannot pump a player over the anchor, as the default can") {
    const auto highest = [](const GrappleSettings& settings, float length) {
        Rig rig(settings);
        rig.tie({0.0f, -length, 0.0f}, length);
        rig.command.aim = {1.0f, 0.0f, 0.0f};
        float height = -length;
        rig.run(60.0f, [&](const GrappleOutput&) {
            rig.command.steer_forward = rig.player.velocity.x < 0.0f ? -1.0f : 1.0f;
            height = maximum(height, rig.player.position.y);
        });
        return height / length;
    };
    for (const float length : {3.0f, 6.0f, 10.0f, 18.0f}) {
        CAPTURE(length);
        CHECK(highest(GrappleSettings::defaults(), length) > 0.9f);
        CHECK(highest(GrappleSettings::recommended(), length) < 0.0f);
        CHECK(highest(GrappleSettings::recommended(), length) > -0.7f);
    }
}

TEST_CASE("the recommended rope catches a fall alike at any mass, and hardly bounces") {
    for (const float mass : {20.0f, 80.0f, 300.0f}) {
        Rig rig(GrappleSettings::recommended());
        rig.player.mass = mass;
        rig.tie({0.0f, -5.0f, 0.0f}, 10.0f);
        float lowest = 0.0f;
        float rebound = -20.0f;
        rig.run(4.0f, [&](const GrappleOutput&) {
            lowest = minimum(lowest, rig.player.position.y);
            rebound = rig.player.velocity.y > 0.0f ? maximum(rebound, rig.player.position.y) : rebound;
        });
        CHECK(lowest > -10.8f);
        CHECK(rebound < -9.2f);
        CHECK(rig.player.position.y == about(-10.0f - g / square(2.0f * pi * 1.2f), 0.02f));
    }
}

} // namespace grapple_ledge_test
