// A light body that carries a heavy load must not be thrown, and must not throw the load.
#include "rope/clocks.hpp"
#include "rope/hanging.hpp"

namespace rope_throws_test {

using namespace rope_scenes;
using support::about;

constexpr float dt = 1.0f / 60.0f;

/// Its top is 0.2 m below the origin, where a hook rests on it.
BodyId add_floor(hosts::Engine& engine, hosts::Motion motion = hosts::Motion::fixed) {
    return engine.add({{{Shape::box({4.0f, 0.5f, 4.0f})}}, {{0.0f, -0.7f, 0.0f}}, motion});
}

/// A load on 5 m of rope from a hook at the origin, `degrees` from straight down.
struct Hung {
    Hung(hosts::Engine& host, BodyId hook, const glm::vec3& tie = glm::vec3(0.0f), float degrees = 0.0f)
        : engine(host), start(tie + rotate(rotation_about({0.0f, 0.0f, 1.0f}, degrees_to_radians(degrees)),
                                           glm::vec3(0.0f, -5.0f, 0.0f))),
          load(add_weight(host, start, hung_mass)), tether(tether_between(host.query(), {{tie, hook}, {start, load}})) {
    }

    /// Returns the most that the load has risen.
    float play(float seconds, const Clock& clock = steady(60)) {
        float highest = -max_magnitude;
        for (float time = 0.0f; time < seconds;) {
            const float step = clock();
            tick(engine, tether, step);
            time += step;
            highest = maximum(highest, engine.pose(load).position.y - start.y);
        }
        return highest;
    }

    hosts::Engine& engine;
    glm::vec3 start;
    BodyId load;
    Tether tether;
};

TEST_CASE("a hook whose floor vanishes falls with its load, and is not shot after it") {
    on_each_engine([](auto make) {
        for (const int rate : {30, 60}) {
            const auto engine = make();
            const BodyId floor = add_floor(*engine);
            const BodyId hook = add_weight(*engine, glm::vec3(0.0f), hung_mass / 100.0f);
            Hung hung(*engine, hook);
            hung.play(2.0f, steady(rate));
            engine->remove(floor);
            hung.play(0.19f, steady(rate));
            CHECK(engine->velocity(hook) == about(glm::vec3(0.0f, -0.2f * g, 0.0f), 1.0f));
        }
    });
}

TEST_CASE("a light ball that rolls into a wall does not jerk its load up, for any sequence of steps") {
    on_each_engine([](auto make) {
        with_each_clock([&](const Clock& clock) {
            const auto engine = make();
            add_floor(*engine);
            for (const float x : {-1.0f, 1.0f}) {
                engine->add({{{Shape::box({0.5f, 1.5f, 4.0f})}}, {{x, 1.0f, 0.0f}}});
            }
            const BodyId ball = engine->add({{{Shape::sphere(0.2f)}}, {}, hosts::Motion::dynamic, hung_mass / 40.0f});
            // In a hit-stop, Bullet itself kicks the ball out of the wall at several m/s.
            const float allowed = make.name == "bullet" ? 0.3f : 0.1f;
            CHECK(Hung(*engine, ball, glm::vec3(0.0f), 25.0f).play(4.0f, clock) < allowed);
        });
    });
}

TEST_CASE("a light box that is tied off its centre stays on its floor, for any sequence of steps") {
    on_each_engine([](auto make) {
        for (const float ratio : {10.0f, 100.0f}) {
            CAPTURE(ratio);
            with_each_clock([&](const Clock& clock) {
                const auto engine = make();
                add_floor(*engine);
                const BodyId box = add_weight(*engine, glm::vec3(0.0f), hung_mass / ratio);
                CHECK(Hung(*engine, box, {0.08f, 0.2f, 0.05f}, 10.0f).play(4.0f, clock) < 0.15f);
                CHECK(engine->pose(box).position.y == about(0.0f, 0.15f));
            });
        }
    });
}

TEST_CASE("a hook keeps the speed of a blow once its rope has long been slack") {
    on_each_engine([](auto make) {
        const auto engine = make();
        add_floor(*engine);
        const BodyId hook = add_weight(*engine, glm::vec3(0.0f), hung_mass / 100.0f);
        Hung hung(*engine, hook, {0.08f, 0.2f, 0.05f}, 10.0f);
        hung.play(2.0f);
        engine->add({{{Shape::box({4.0f, 0.5f, 4.0f})}}, {{0.0f, -3.7f, 0.0f}}});
        engine->teleport(hung.load, {{0.0f, -3.0f, 0.0f}});
        engine->set_velocity(hung.load, glm::vec3(0.0f));
        hung.play(4.0f);
        engine->set_velocity(hook, {0.0f, 4.0f, 0.0f});
        hung.play(5.5f * dt);
        CHECK(engine->velocity(hook).y == about(4.0f - 6.0f * dt * g, 0.2f));
    });
}

TEST_CASE("a lift that starts at once takes up a load that hangs from a light hook on it") {
    on_each_engine([](auto make) {
        const auto engine = make();
        const BodyId lift = add_floor(*engine, hosts::Motion::kinematic);
        Hung hung(*engine, add_weight(*engine, glm::vec3(0.0f), hung_mass / 40.0f));
        hung.play(1.0f);
        engine->set_velocity(lift, {0.0f, 2.0f, 0.0f});
        CHECK(hung.play(1.0f - 0.5f * dt) == about(2.0f, 0.05f));
    });
}

TEST_CASE("a winch lifts a heavy crate on a light pallet") {
    on_each_engine([](auto make) {
        for (const float ratio : {10.0f, 40.0f}) {
            CAPTURE(ratio);
            const auto engine = make();
            add_floor(*engine);
            hosts::BodyDescription board{
                {{Shape::box({0.5f, 0.2f, 0.5f})}}, {}, hosts::Motion::dynamic, hung_mass / ratio};
            board.turning = hosts::Turning::locked;
            const BodyId pallet = engine->add(board);
            const BodyId crate = add_weight(*engine, {0.0f, 0.4f, 0.0f}, hung_mass);
            TetherSettings settings;
            settings.winch_force = 1500.0f;
            settings.winch_speed = 0.5f;
            Tether tether =
                tether_between(engine->query(), {{glm::vec3(0.0f), pallet}, {{0.0f, 6.0f, 0.0f}}}, settings);
            float speed = 0.0f;
            float tension = 0.0f;
            for (int i = 0; i < 240; ++i) {
                const float weight = i < 120 ? 0.0f : 1.0f / 120.0f;
                tension += weight * tick(*engine, tether, dt, {1.0f}).tension;
                speed += weight * engine->velocity(crate).y;
            }
            CHECK(speed == about(0.5f, 0.05f));
            CHECK(tension == about(hung_mass * (1.0f + 1.0f / ratio) * g, 20.0f));
        }
    });
}

} // namespace rope_throws_test
