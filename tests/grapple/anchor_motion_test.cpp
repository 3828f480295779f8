// Anchors that do not do what `body()` implies: held, sprung, hanging, dragged, or moved by pose alone.
#include "rig.hpp"
#include "support/test.hpp"
#include "uneven_steps.hpp"

#include <array>
#include <cmath>

namespace grapple_anchor_motion_test {

using namespace grapple_rig;
using support::about;

Clock even(float hz) {
    return [=](int, const GrapplePlayer&) { return 1.0f / hz; };
}

std::array<Clock, 5> clocks() {
    return {even(30.0f), even(60.0f), even(240.0f), random_steps(1, 0.005f), random_steps(2, 0.005f)};
}

/// A player on a rigid rope from a dynamic point mass, which starts at the origin.
struct Pulled : Rig {
    Pulled(float mass, const glm::vec3& start) : Rig(GrappleSettings::rigid()) {
        body = add(Shape::sphere(0.1f), glm::vec3(0.0f));
        anchor.inverse_mass = 1.0f / mass;
        must(world.set_state(body, anchor));
        tie(start, length(start), body);
    }

    /// `constrain(dt)` changes the anchor's velocity as the world would, and `after(time)` sees each step's end.
    template <class Constrain, class After>
    void play(const Clock& clock, float seconds, Constrain constrain, After after) {
        int tick = 0;
        for (float time = 0.0f; time < seconds; time += dt) {
            dt = clock(tick++, player);
            anchor.velocity += step().reaction.impulse * anchor.inverse_mass + glm::vec3(0.0f, -g * dt, 0.0f);
            constrain();
            anchor.centre_of_mass += anchor.velocity * dt;
            anchor.pose.position = anchor.centre_of_mass;
            must(world.set_state(body, anchor));
            after(time);
        }
    }

    [[nodiscard]] float gap() const { return distance(player.position, anchor.centre_of_mass); }

    BodyId body = BodyId::none;
    BodyState anchor;
};

TEST_CASE("anchor: a light body that the world holds still bears a player, hanging or swinging") {
    for (const float mass : {0.3f, 2.0f, 20.0f, 200.0f}) {
        for (const float degrees : {0.0f, 50.0f}) {
            for (const Clock& clock : clocks()) {
                CAPTURE(mass);
                CAPTURE(degrees);
                Pulled rig(mass, swung_out(5.0f, degrees));
                float early = 0.0f;
                float late = 0.0f;
                float fastest = 0.0f;
                rig.play(
                    clock, 12.0f, [&] { rig.anchor.velocity = glm::vec3(0.0f); },
                    [&](float time) {
                        float& worst = time < 1.0f ? early : late;
                        worst = maximum(worst, std::fabs(rig.gap() - 5.0f));
                        fastest = time < 1.0f ? 0.0f : maximum(fastest, rig.speed());
                    });
                CAPTURE(rig.dt);
                CHECK(early < 0.15f);
                CHECK(late < 0.01f);
                CHECK(fastest == about(std::sqrt(2.0f * g * (5.0f + swung_out(5.0f, degrees).y)), 0.2f));
            }
        }
    }
}

TEST_CASE("anchor: a light body on a rail lets the player's swing carry it along, and keeps the momentum") {
    for (const Clock& clock : clocks()) {
        Pulled rig(10.0f, swung_out(5.0f, 20.0f));
        float worst = 0.0f;
        float widest = 0.0f;
        rig.play(
            clock, 6.0f, [&] { rig.anchor.velocity.y = 0.0f; },
            [&](float time) {
                worst = time < 1.0f ? 0.0f : maximum(worst, std::fabs(rig.gap() - 5.0f));
                widest = maximum(widest, std::fabs(rig.player.position.x - rig.anchor.centre_of_mass.x));
            });
        CAPTURE(rig.dt);
        CHECK(worst < 0.05f);
        CHECK(widest < swung_out(5.0f, 22.0f).x);
        CHECK(80.0f * rig.player.position.x + 10.0f * rig.anchor.centre_of_mass.x ==
              about(80.0f * swung_out(5.0f, 20.0f).x, 1.0f));
    }
}

TEST_CASE("anchor: a light body on a spring sinks by the whole weight, and comes to rest") {
    for (const Clock& clock : clocks()) {
        Pulled rig(5.0f, {0.0f, -5.0f, 0.0f});
        constexpr float stiffness = 2000.0f;
        constexpr float damping = 300.0f;
        const auto spring = [&] { // Implicit Euler, as an engine's soft joint has it.
            const float h = rig.dt * rig.anchor.inverse_mass;
            rig.anchor.velocity = (rig.anchor.velocity - rig.anchor.centre_of_mass * (stiffness * h)) /
                                  (1.0f + damping * h + stiffness * h * rig.dt);
        };
        float worst = 0.0f;
        rig.play(clock, 10.0f, spring, [&](float time) {
            worst =
                time < 5.0f ? 0.0f : maximum(worst, std::fabs(rig.player.position.y + 5.0f + 85.0f * g / stiffness));
        });
        CAPTURE(rig.dt);
        CHECK(worst <
              0.06f); // Uneven steps shake the body: its spring acts for a step, and the rope from middle to middle.
    }
}

TEST_CASE("anchor: a light body that hangs or lies still is not flung when the player jerks it") {
    for (const float hz : {30.0f, 60.0f, 240.0f}) {
        for (const bool on_floor : {false, true}) {
            CAPTURE(hz);
            CAPTURE(on_floor);
            const glm::vec3 away = on_floor ? glm::vec3(1.0f, 0.0f, 0.0f) : glm::vec3(0.0f, 1.0f, 0.0f);
            Pulled rig(2.0f, away * 5.0f);
            rig.player.acceleration = glm::vec3(0.0f);
            const auto floor = [&] {
                if (on_floor) {
                    rig.anchor.velocity = {move_towards(rig.anchor.velocity.x, 0.0f, 0.6f * g * rig.dt), 0.0f, 0.0f};
                }
            };
            float fastest = 0.0f;
            rig.play(even(hz), 4.0f, floor, [&](float time) {
                rig.player.velocity = away * (time < 3.0f ? 0.0f : 5.0f);
                fastest = maximum(fastest, length(rig.anchor.velocity));
            });
            CHECK(fastest < 7.0f);
            CHECK(rig.gap() == about(5.0f, 0.02f));
        }
    }
}

TEST_CASE("anchor: a held body that comes loose falls with the player") {
    for (const Clock& clock : clocks()) {
        Pulled rig(2.0f, {0.0f, -20.0f, 0.0f});
        rig.play(
            clock, 2.0f, [&] { rig.anchor.velocity = glm::vec3(0.0f); }, [](float) {});
        float time = 0.0f;
        rig.play(
            clock, 0.5f, [] {}, [&](float) { time += rig.dt; });
        // It leaves with the weight that it bore for one step, and no more.
        CHECK(-rig.anchor.velocity.y < g * time + 1.1f * 40.0f * g * 0.05f);
        CHECK(80.0f * rig.player.velocity.y + 2.0f * rig.anchor.velocity.y == about(-82.0f * g * time, 25.0f));
    }
}

TEST_CASE("anchor: a heavy body that lands does not launch the player who falls with it") {
    Pulled rig(2000.0f, {0.0f, -5.0f, 0.0f});
    const auto floor = [&] { rig.anchor.velocity.y *= rig.anchor.centre_of_mass.y < -5.0f ? 0.0f : 1.0f; };
    rig.play(even(60.0f), 3.0f, floor, [&](float) { REQUIRE(rig.player.velocity.y < 1.1f); });
    CHECK(rig.gap() == about(5.0f, 0.005f));
}

TEST_CASE("anchor: a body that is moved by pose alone tows the player on a rope of the right length") {
    for (const bool moves_first : {false, true}) {
        for (const float acceleration : {3.0f, 10.0f}) {
            for (const Clock& clock : clocks()) {
                CAPTURE(moves_first);
                CAPTURE(acceleration);
                Rig rig(GrappleSettings::rigid());
                const BodyId body = rig.add(Shape::sphere(0.1f), glm::vec3(0.0f));
                rig.tie({0.0f, -10.0f, 0.0f}, 10.0f, body);
                glm::vec3 anchor(0.0f);
                float speed = 0.0f;
                const auto move = [&](float dt) {
                    speed = minimum(speed + acceleration * dt, 15.0f);
                    anchor += glm::vec3(0.8f, 0.6f, 0.0f) * (speed * dt);
                    must(rig.world.set_state(body, {{anchor}, anchor}));
                };
                float longest = 0.0f;
                for (int tick = 0; anchor.x < 80.0f; ++tick) {
                    rig.dt = clock(tick, rig.player);
                    move(moves_first ? rig.dt : 0.0f);
                    const glm::vec3 before = rig.player.position;
                    rig.step();
                    move(moves_first ? 0.0f : rig.dt);
                    longest = maximum(longest, distance(anchor, moves_first ? before : rig.player.position));
                    REQUIRE(rig.speed() < 32.0f);
                }
                CAPTURE(rig.dt);
                // A body that moves first is a step ahead of the player, and so seems to jitter with the steps.
                CHECK(longest < (moves_first ? 10.0f + 15.0f * 0.05f : 10.1f));
                CHECK(rig.rope_length() == 10.0f);
            }
        }
    }
}

TEST_CASE("anchor: the load on a body that cannot be pushed is reported, with no reaction") {
    Rig rig(GrappleSettings::rigid());
    const BodyId crane = rig.add_ceiling(glm::vec3(0.0f));
    rig.tie({0.0f, -5.0f, 0.0f}, 5.0f, crane);
    const GrappleOutput output = rig.step();
    CHECK(output.reaction.body == BodyId::none);
    CHECK(output.anchor_load.body == crane);
    CHECK(output.anchor_load.impulse == about(glm::vec3(0.0f, -80.0f * g * rig.dt, 0.0f), 1e-3f));
}

} // namespace grapple_anchor_motion_test
