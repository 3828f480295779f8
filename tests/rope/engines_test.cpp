// Ropes on the rigid bodies of Jolt and Bullet.
#include "rope/clocks.hpp"
#include "rope/hanging.hpp"

namespace rope_engines_test {

using namespace rope_scenes;
using support::about;

constexpr float dt = 1.0f / 60.0f;

void add_floor(hosts::Engine& engine, float height) {
    engine.add({{{Shape::box({50.0f, 0.5f, 50.0f})}}, {{0.0f, height - 0.5f, 0.0f}}});
}

TEST_CASE("two weights over a beam are Atwood's machine") {
    on_each_engine([](auto make) {
        for (const int rate : {30, 240}) {
            CHECK(atwood_error(*make(), rate) < 0.005f);
        }
    });
}

TEST_CASE("tethers that share a body stay tight, for any sequence of steps") {
    on_each_engine(
        [](auto make) { with_each_clock([&](const Clock& clock) { CHECK(chain_stretch(*make(), clock) < 0.002f); }); });
}

TEST_CASE("a pulley that hangs in the rope halves the tension, and rises at half the winch's speed") {
    on_each_engine([](auto make) {
        const auto engine = make();
        hosts::BodyDescription block{
            {{Shape::box({0.3f, 0.3f, 1.0f})}}, {{0.0f, -8.0f, 0.0f}}, hosts::Motion::dynamic, 100.0f};
        block.turning = hosts::Turning::locked;
        const BodyId pulley = engine->add(block);
        TetherSettings settings;
        settings.wraps = true;
        const std::array<glm::vec3, 2> via{{{-0.5f, -8.6f, 0.0f}, {0.5f, -8.6f, 0.0f}}};
        Tether tether =
            tether_between(engine->query(), {{{-0.34f, 0.0f, 0.0f}}, {{0.34f, 0.0f, 0.0f}}, {}, via}, settings);
        TetherOutput out;
        for (int i = 0; i < 120; ++i) {
            out = tick(*engine, tether, dt, {0.5f});
        }
        CHECK(out.tension == about(50.0f * g, 10.0f));
        CHECK(engine->velocity(pulley) == about(glm::vec3(0.0f, 0.5f, 0.0f), 0.02f));
        CHECK(engine->pose(pulley).position.y == about(-7.0f, 0.05f));
    });
}

TEST_CASE("a round block that is free to turn lifts a load under it, for any sequence of steps") {
    on_each_engine([](auto make) {
        with_each_clock([&](const Clock& clock) {
            const auto engine = make();
            const Pose lying{{0.0f, -8.0f, 0.0f}, rotation_about({1.0f, 0.0f, 0.0f}, 0.5f * pi)};
            const BodyId block = engine->add({{{Shape::capsule(0.6f, 0.25f)}}, lying, hosts::Motion::dynamic, 20.0f});
            const glm::vec3 below(0.0f, -10.0f, 0.0f);
            const BodyId load = add_weight(*engine, below, 100.0f);
            TetherSettings settings;
            settings.wraps = true;
            const std::array<glm::vec3, 2> via{{{-0.5f, -8.6f, 0.0f}, {0.5f, -8.6f, 0.0f}}};
            std::array tethers{
                tether_between(engine->query(), {{{-0.3f, 0.0f, 0.0f}}, {{0.3f, 0.0f, 0.0f}}, {}, via}, settings),
                tether_between(engine->query(), {{lying.position, block}, {below, load}})};
            const std::array<TetherInput, 2> inputs{{{0.5f}, {}}};
            std::array<TetherOutput, 2> outputs{};
            float time = 0.0f;
            while (time < 4.0f) {
                const float step = clock();
                must(step_tethers(engine->query(), tethers, inputs, step, outputs));
                hosts::apply(*engine, outputs[0].pushes);
                hosts::apply(*engine, outputs[1].pushes);
                engine->step(step);
                time += step;
            }
            CHECK(engine->pose(load).position.y == about(below.y + 0.5f * time, 0.03f));
        });
    });
}

TEST_CASE("a load hangs still from a light body that rests on a floor, for any sequence of steps") {
    on_each_engine([](auto make) {
        for (const float ratio : {10.0f, 40.0f, 100.0f}) {
            for (const int rings : {0, 1}) {
                CAPTURE(ratio);
                CAPTURE(rings);
                for (const NamedClock& named : clocks()) {
                    CAPTURE(named.name);
                    const auto engine = make();
                    engine->add({{{Shape::box({2.0f, 0.5f, 2.0f})}}, {{0.0f, -0.7f, 0.0f}}});
                    const BodyId peg = add_weight(*engine, glm::vec3(0.0f), hung_mass / ratio);
                    const Hanging seen = hang(*engine, {glm::vec3(0.0f), peg}, {0.0f, -5.0f, 0.0f}, named.clock, rings);
                    // With no rope at all, a steady force of this size moves the body by up to 13 cm in these steps.
                    const bool sinks = make.name == "bullet" && ratio > 40.0f &&
                                       (named.name == "hitches" || named.name == "4 to 50 ms");
                    CHECK(seen.length_error < (sinks ? 0.15f : 0.02f));
                    CHECK(seen.last_height == about(-5.0f, sinks ? 0.15f : 0.05f));
                }
            }
        }
    });
}

TEST_CASE("a light shackle between two tethers does not flap, for any sequence of steps") {
    on_each_engine([](auto make) {
        with_each_clock([&](const Clock& clock) {
            const auto engine = make();
            const BodyId shackle = add_weight(*engine, glm::vec3(0.0f), hung_mass / 100.0f);
            const Hanging seen = hang(*engine, {{0.0f, -0.2f, 0.0f}, shackle}, {2.5f, -4.5f, 0.0f}, clock, 0,
                                      TetherTies{{{0.0f, 2.0f, 0.0f}}, {{0.0f, 0.2f, 0.0f}, shackle}});
            CHECK(seen.length_error < 0.005f);
            CHECK(seen.highest < -4.45f);
        });
    });
}

TEST_CASE("a heavy body that snatches a light one off the floor does not throw it") {
    on_each_engine([](auto make) {
        const auto engine = make();
        add_floor(*engine, -0.2f);
        const BodyId box = add_weight(*engine, glm::vec3(0.0f), 1.0f);
        TetherInput input;
        MovingPoint& runner =
            input.ends.second.emplace(MovingPoint{{2.0f, 0.0f, 0.0f}, {6.0f, 0.0f, 0.0f}, {}, 1.0f / 80.0f});
        Tether tether = tether_between(engine->query(), {{glm::vec3(0.0f), box}, {}, 4.0f}, {}, input);
        float fastest = 0.0f;
        for (int i = 0; i < 120; ++i) {
            move(runner, tick(*engine, tether, dt, input).second.velocity_change, dt);
            fastest = maximum(fastest, length(engine->velocity(box)));
        }
        CHECK(fastest == about(6.0f, 0.6f));
        CHECK(distance(engine->pose(box).position, runner.position) == about(4.0f, 0.02f));
    });
}

TEST_CASE("a winch drags a crate against friction only if it is strong enough") {
    on_each_engine([](auto make) {
        for (const float force : {400.0f, 900.0f}) { // Friction holds 0.6 m g, which is 589 N.
            const auto engine = make();
            add_floor(*engine, -0.5f);
            const BodyId crate = add_weight(*engine, glm::vec3(0.0f), 100.0f, 0.5f);
            TetherSettings settings;
            settings.winch_force = force;
            Tether tether =
                tether_between(engine->query(), {{{20.0f, -0.3f, 0.0f}}, {{0.5f, -0.3f, 0.0f}, crate}}, settings);
            float tension = 0.0f;
            float speed = 0.0f;
            for (int i = 0; i < 240; ++i) {
                const float weight = i < 120 ? 0.0f : 1.0f / 120.0f;
                tension += weight * tick(*engine, tether, dt, {1.0f}).tension;
                speed += weight * engine->velocity(crate).x;
            }
            // A box that slides in Bullet hops, and the winch then meets its limit in some steps.
            CHECK(speed == about(force > 589.0f ? 2.0f : 0.0f, make.name == "bullet" && force > 589.0f ? 0.4f : 0.02f));
            CHECK(tension == about(minimum(force, 0.6f * 100.0f * g), 40.0f));
        }
    });
}

TEST_CASE("a crate that hangs by a corner keeps its rope's length and gains no energy") {
    on_each_engine([](auto make) {
        const auto engine = make();
        const BodyId crate = add_weight(*engine, {2.0f, -2.0f, 0.0f}, 30.0f, 0.4f);
        Tether tether = tether_between(engine->query(), {{}, {{1.6f, -1.6f, 0.4f}, crate}});
        const float rope = tether.state().rope.length;
        for (int i = 0; i < 900; ++i) {
            tick(*engine, tether, dt);
            REQUIRE(length(to_world(engine->pose(crate), glm::vec3(-0.4f, 0.4f, 0.4f))) < rope + 0.01f);
            REQUIRE(engine->pose(crate).position.y < -1.99f);
        }
    });
}

TEST_CASE("a zip line carries a rigid body, and drags a dynamic body at its end") {
    on_each_engine([](auto make) {
        const auto engine = make();
        const BodyId rider = add_weight(*engine, on_zip_line(-15.0f), 80.0f);
        ZipLine line = zip_line(ideal_zip_line());
        float top_speed = 0.0f;
        for (int i = 0; i < 400; ++i) {
            const MovingPoint point{engine->pose(rider).position, engine->velocity(rider), hosts::gravity,
                                    1.0f / 80.0f};
            engine->set_velocity(rider, point.velocity + line.step(engine->query(), {point, true}, dt).velocity_change);
            engine->step(dt);
            top_speed = maximum(top_speed, length(engine->velocity(rider)));
        }
        CHECK(top_speed == about(5.302f, 0.01f));

        // A sled on ice at one end takes all of the pull along X.
        const BodyId sled = add_weight(*engine, {20.0f, 0.0f, 5.0f}, 5000.0f, 1.0f);
        engine->add({{{Shape::box({5.0f, 0.5f, 2.0f})}}, {{20.0f, -1.5f, 5.0f}}, hosts::Motion::fixed, 1.0f, 0.0f});
        must(line.attach(engine->query(), {{-20.0f, 0.0f, 5.0f}}, {{20.0f, 0.0f, 5.0f}, sled}, 41.0f));
        ZipLineInput input{falling({0.0f, -4.5f, 5.0f}), true};
        float impulse = 0.0f;
        for (int i = 0; i < 60; ++i) {
            const ZipLineOutput out = line.step(engine->query(), input, dt);
            hosts::apply(*engine, out.pushes);
            move(input.rider, out.velocity_change, dt);
            engine->step(dt);
            impulse += out.second.force.x * dt;
        }
        CHECK(impulse < -1000.0f);
        CHECK(engine->velocity(sled).x == about(impulse / 5000.0f, 0.01f));
    });
}

} // namespace rope_engines_test
