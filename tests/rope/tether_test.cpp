#include "rope/clocks.hpp"
#include "support/bad_values.hpp"
#include "support/frames.hpp"
#include "support/numbers.hpp"

#include <whipcord/bridge/query.hpp>
#include <whipcord/grapple/basic_grapple.hpp>

namespace tether_test {

using namespace rope_scenes;
using support::about;

/// A point mass on a tether from the origin, with no engine.
struct Pendulum {
    World world;
    TetherInput input;
    Tether tether;

    explicit Pendulum(const MovingPoint& bob, const TetherSettings& settings = {}, std::optional<float> length = {}) {
        input.ends.second = bob;
        tether = tether_between(world, {{}, {}, length}, settings, input);
    }

    MovingPoint& bob() { return input.ends.second.value(); }

    TetherOutput step(float dt) {
        const TetherOutput out = tether.step(world, input, dt);
        must(out.error);
        move(bob(), out.second.velocity_change, dt);
        return out;
    }

    TetherOutput play(float seconds) {
        TetherOutput out;
        for (int i = 0; i < static_cast<int>(60.0f * seconds); ++i) {
            out = step(1.0f / 60.0f);
        }
        return out;
    }
};

TEST_CASE("a rigid tether keeps a swing's length, height and tension for any sequence of steps") {
    with_each_clock([](const Clock& clock) {
        Pendulum swing(falling({8.6603f, -5.0f, 0.0f}));
        float stretch = 0.0f;
        float tension = 0.0f;
        float late_apex = -10.0f;
        for (float time = 0.0f; time < 60.0f;) {
            const float dt = clock();
            tension = maximum(tension, swing.step(dt).tension);
            time += dt;
            stretch = maximum(stretch, std::fabs(length(swing.bob().position) - 10.0f));
            late_apex = time > 50.0f ? maximum(late_apex, swing.bob().position.y) : late_apex;
        }
        CHECK(stretch < 0.001f);
        CHECK(late_apex == about(-5.0f, 0.02f));
        CHECK(tension == about(2.0f * 80.0f * g, 25.0f));
    });
}

TEST_CASE("an elastic tether stops a fall where energy says, and gives it back") {
    with_each_clock([](const Clock& clock) {
        TetherSettings settings;
        settings.stiffness = 400.0f;
        settings.damping_ratio = 0.0f;
        Pendulum jump(falling({0.0f, -2.0f, 0.0f}), settings, 5.0f);
        float lowest = 0.0f;
        float rebound = -100.0f;
        for (float time = 0.0f; time < 5.0f;) {
            const float dt = clock();
            jump.step(dt);
            time += dt;
            lowest = minimum(lowest, jump.bob().position.y);
            rebound = time > 2.0f ? maximum(rebound, jump.bob().position.y) : rebound;
        }
        const float rest = 80.0f * g / 400.0f; // m g (3 + x) = k x^2 / 2
        CHECK(lowest == about(-5.0f - rest - std::sqrt(rest * rest + 6.0f * rest), 0.06f));
        CHECK(rebound == about(-2.0f, 0.1f));
    });
}

TEST_CASE("no stiffness makes a tether throw its load higher than it started") {
    for (const float stiffness : {0.0f, 1e4f, 1e6f, 1e8f}) {
        CAPTURE(stiffness);
        TetherSettings settings;
        settings.stiffness = stiffness;
        settings.damping_ratio = 0.0f;
        Pendulum drop(falling({0.5f, -2.0f, 0.0f}, 1.0f), settings, 5.0f);
        float highest = -2.0f;
        for (int i = 0; i < 600; ++i) {
            drop.step(1.0f / 60.0f);
            highest = maximum(highest, drop.bob().position.y);
        }
        CHECK(highest < -1.95f);
    }
}

TEST_CASE("the winch lifts what its force allows, holds what it cannot lift, and keeps to its limits") {
    for (const float stiffness : {0.0f, 20000.0f}) {
        CAPTURE(stiffness);
        TetherSettings settings;
        settings.stiffness = stiffness;
        settings.winch_force = 1000.0f;
        settings.min_length = 2.0f;
        settings.max_length = 4.0f;
        Pendulum light(falling({0.0f, -10.0f, 0.0f}), settings);
        light.play(2.0f);
        light.input.reel = 1.0f;
        CHECK(light.play(0.5f).tension == about(1000.0f, 1.0f));
        CHECK(light.bob().velocity.y == about(0.5f * (1000.0f / 80.0f - g), 0.05f));
        CHECK(light.play(2.5f).winch == WinchStatus::reeling_in);
        CHECK(light.bob().velocity.y == about(2.0f, 0.01f));
        CHECK(light.play(3.0f).winch == WinchStatus::idle);
        CHECK(light.tether.state().rope.length == about(2.0f, 1e-4f));
        light.input.reel = -1.0f;
        CHECK(light.play(0.5f).winch == WinchStatus::reeling_out);
        light.play(1.0f);
        CHECK(light.tether.state().rope.length == about(4.0f, 1e-4f));

        Pendulum heavy(falling({0.0f, -10.0f, 0.0f}, 200.0f), settings);
        heavy.play(3.0f);
        heavy.input.reel = 1.0f;
        const TetherOutput out = heavy.play(3.0f);
        CHECK(out.winch == WinchStatus::stalled);
        CHECK(out.tension == about(200.0f * g, 5.0f));
        CHECK(heavy.tether.state().rope.length == about(10.0f, 1e-3f));
    }
}

TEST_CASE("a winch whose load jams against a wall stalls at its force, and does not break a stronger rope") {
    for (const float inverse_mass : {0.0f, 1.0f / 100.0f, 1.0f / 3.0f}) {
        CAPTURE(inverse_mass);
        with_each_clock([&](const Clock& clock) {
            constexpr float wall = 9.5f;
            TetherSettings settings;
            settings.winch_speed = 0.5f;
            settings.winch_force = 2000.0f;
            settings.break_tension = 3000.0f;
            Pendulum drag({{10.0f, 0.0f, 0.0f}, {}, {}, inverse_mass}, settings);
            drag.input.reel = 1.0f;
            TetherOutput out;
            for (float time = 0.0f; time < 4.0f;) {
                const float dt = clock();
                out = drag.step(dt);
                time += dt;
                if (drag.bob().position.x < wall) {
                    drag.bob().position.x = wall;
                    drag.bob().velocity.x = 0.0f;
                }
            }
            CHECK(drag.tether.tied());
            CHECK(out.winch == WinchStatus::stalled);
            CHECK(drag.tether.state().rope.load == about(2000.0f, 300.0f));
        });
    }
}

TEST_CASE("a load hangs still from a frozen body that goes on reporting a velocity") {
    Pendulum hang(falling({0.0f, -5.0f, 0.0f}));
    const BodyId lift = hang.world.add(Shape::sphere(0.1f)).body;
    BodyState state;
    state.velocity.y = 3.0f;
    must(hang.world.set_state(lift, state));
    must(hang.tether.attach(hang.world, {{glm::vec3(0.0f), lift}}, hang.input));
    hang.play(3.0f);
    CHECK(hang.bob().position.y == about(-5.0f, 0.001f));
}

TEST_CASE("a tether breaks at its load and not below it, for any sequence of steps") {
    with_each_clock([](const Clock& clock) {
        for (const float strength : {1500.0f, 1640.0f}) { // The swing peaks at 1570 N.
            TetherSettings settings;
            settings.break_tension = strength;
            Pendulum swing(falling({8.6603f, -5.0f, 0.0f}), settings);
            std::vector<RopeEventKind> events;
            for (int i = 0; i < 600; ++i) {
                for (const RopeEvent& event : swing.step(clock()).events) {
                    events.push_back(event.kind);
                }
            }
            CHECK(events == std::vector<RopeEventKind>(strength < 1570.0f ? 1 : 0, RopeEventKind::broke));
        }
    });
}

TEST_CASE("a cut tether reports it once, and its load flies on with no boost") {
    Pendulum swing(falling({8.6603f, -5.0f, 0.0f}));
    swing.play(1.5f);
    swing.tether.cut();
    const TetherOutput out = swing.step(1.0f / 60.0f);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].kind == RopeEventKind::cut);
    CHECK(out.tension == 0.0f);
    const glm::vec3 velocity = swing.bob().velocity + swing.bob().acceleration / 120.0f;
    CHECK(0.5f * length_squared(velocity) / g + swing.bob().position.y == about(-5.0f, 0.02f));
    CHECK(swing.step(1.0f / 60.0f).events.empty());
    CHECK(taut_rope(swing.tether).points.empty());
}

TEST_CASE("a tether follows a body that is moved by pose alone, and is lost with it") {
    Pendulum towed({{-10.0f, 0.0f, 0.0f}, {}, {}, 1.0f / 80.0f});
    const BodyId truck = towed.world.add(Shape::sphere(0.1f)).body;
    must(towed.tether.attach(towed.world, {{glm::vec3(0.0f), truck}}, towed.input));
    for (int i = 1; i <= 180; ++i) {
        CHECK(towed.step(1.0f / 60.0f).first.force.x <= 0.0f);
        BodyState state;
        state.pose.position.x = state.centre_of_mass.x = 2.5f * square(static_cast<float>(i) / 60.0f);
        must(towed.world.set_state(truck, state));
        REQUIRE(distance(towed.bob().position, state.pose.position) < 10.02f);
    }
    must(towed.world.remove(truck));
    const TetherOutput out = towed.step(1.0f / 60.0f);
    REQUIRE(out.events.size() == 1);
    CHECK(out.events[0].kind == RopeEventKind::lost);
}

TEST_CASE("a load hangs calmly from a sprung deck, for any sequence of steps") {
    with_each_clock([](const Clock& clock) {
        // A mode of 100 kg at 1.5 Hz, which is integrated finely and takes the pull as a steady force.
        constexpr float mass = 100.0f;
        constexpr float omega = 2.0f * pi * 1.5f;
        Pendulum hang(falling({0.0f, -6.0f, 0.0f}, 160.0f));
        MovingPoint& deck = hang.input.ends.first.emplace(MovingPoint{{}, {}, {}, 1.0f / mass});
        float worst = 0.0f;
        for (float time = 0.0f; time < 20.0f;) {
            const float dt = clock();
            const glm::vec3 pull = hang.step(dt).first.velocity_change;
            for (int i = 0; i < 20; ++i) {
                deck.velocity += pull / 20.0f;
                deck.velocity -= (deck.position * (omega * omega) + deck.velocity * (0.4f * omega)) * (dt / 20.0f);
                deck.position += deck.velocity * (dt / 20.0f);
            }
            time += dt;
            const float off = std::fabs(hang.bob().position.y + 6.0f + 160.0f * g / (mass * omega * omega));
            worst = time > 10.0f ? maximum(worst, off) : worst;
        }
        CHECK(worst < 0.02f);
    });
}

TEST_CASE("a load hangs calmly from a bridge's plank, for any sequence of steps") {
    with_each_clock([](const Clock& clock) {
        constexpr std::size_t plank = 12;
        Bridge bridge;
        World world;
        std::vector<BodyId> boxes(bridge.collider_count(), BodyId::none);
        const Pose start = bridge.collider(plank).pose;
        boxes[plank] = world.add(bridge.collider_shape(plank), start).body;
        TetherInput input;
        MovingPoint& load = input.ends.second.emplace(falling(start.position - glm::vec3(0.0f, 6.0f, 0.0f), 160.0f));
        Tether tether = tether_between(BridgeQuery(world, bridge, boxes), {{start.position, boxes[plank]}}, {}, input);
        Range height{max_magnitude, -max_magnitude};
        float worst_length = 0.0f;
        while (bridge.state().time < 30.0) {
            const float dt = clock();
            const TetherOutput out = tether.step(BridgeQuery(world, bridge, boxes), input, dt);
            must(out.error);
            const std::array forces{
                BridgeForce{out.first.point, out.pushes.empty() ? glm::vec3(0.0f) : out.pushes[0].impulse / dt}};
            must(bridge.step({{}, {}, {}, forces}, dt).error);
            move(load, out.second.velocity_change, dt);
            if (bridge.state().time > 20.0) {
                height = {minimum(height.low, load.position.y), maximum(height.high, load.position.y)};
                const float rope = distance(load.position, bridge.collider(plank).pose.position);
                worst_length = maximum(worst_length, std::fabs(rope - 6.0f));
            }
        }
        CHECK(height.high - height.low < 0.01f);
        CHECK(worst_length < 0.01f);
        CHECK(bridge.collider(plank).pose.position.y < start.position.y - 0.1f);
    });
}

TEST_CASE("a chain of eight tethers holds a load a thousand times as heavy as its rings") {
    const World world;
    std::array<MovingPoint, max_joined_tethers> points{};
    std::array<Tether, max_joined_tethers> tethers{};
    std::array<TetherInput, max_joined_tethers> inputs{};
    std::array<TetherOutput, max_joined_tethers> outputs{};
    const auto ends_of = [&](std::size_t i) { return MovingEnds{i > 0 ? points[i - 1] : MovingPoint{}, points[i]}; };
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] =
            falling(glm::vec3(0.6f, -0.8f, 0.0f) * static_cast<float>(i + 1), i + 1 < points.size() ? 0.2f : 200.0f);
        inputs[i].ends = ends_of(i);
        tethers[i] = tether_between(world, {{{}, BodyId{i}}, {{}, BodyId{i + 1}}}, {}, inputs[i]);
    }
    for (int step = 0; step < 600; ++step) {
        must(step_tethers(world, tethers, inputs, 1.0f / 60.0f, outputs));
        for (std::size_t i = 0; i < points.size(); ++i) {
            move(points[i], outputs[i].second.velocity_change, 1.0f / 60.0f);
            inputs[i].ends = ends_of(i);
        }
        REQUIRE(length(points.back().position) == about(8.0f, 0.02f));
        REQUIRE(points.back().position.y < -6.35f);
    }
}

TEST_CASE("a player on a grapple carries a load on a tether, and the two keep their lengths and their energy") {
    for (const int rate : {20, 60, 240}) {
        for (const float mass : {5.0f, 400.0f}) {
            CAPTURE(rate);
            CAPTURE(mass);
            const World world;
            const glm::vec3 along = normalise(glm::vec3(1.0f, -1.0f, 0.0f));
            TetherInput input;
            MovingPoint& player = input.ends.first.emplace(falling(along * 10.0f));
            MovingPoint& load = input.ends.second.emplace(falling(along * 13.0f, mass));
            Tether tether = tether_between(world, {}, {}, input);
            Grapple hook;
            must(hook.configure(GrappleSettings::rigid()));
            must(hook.attach(world, {}, 10.0f));
            const auto height = [&] { return mix(player.position.y, load.position.y, mass / (80.0f + mass)); };
            const float start = height();
            const float dt = 1.0f / static_cast<float>(rate);
            float stretch = 0.0f;
            float late_apex = -max_magnitude;
            for (int step = 0; step < 20 * rate; ++step) {
                const TetherOutput tied = tether.step(world, input, dt);
                player.velocity += tied.first.velocity_change;
                const GrappleInput held{{player.position, player.velocity, player.acceleration}, {GrappleButton::held}};
                move(player, hook.step(world, held, dt).velocity_change, dt);
                move(load, tied.second.velocity_change, dt);
                const float now = length(player.position) + distance(player.position, load.position) - 13.0f;
                stretch = step > 2 * rate ? maximum(stretch, now) : 0.0f;
                late_apex = step > 13 * rate ? maximum(late_apex, height()) : late_apex;
            }
            CHECK(stretch < 0.02f);
            CHECK(late_apex == about(start, 0.05f));
        }
    }
}

TEST_CASE("either end of a wrapping tether swings round a peg and back, and keeps its energy") {
    for (const bool first_moves : {false, true}) {
        CAPTURE(first_moves);
        with_each_clock([&](const Clock& clock) {
            World world;
            must(world.add(Shape::box({0.15f, 0.15f, 3.0f}), {{-0.5f, -4.0f, 0.0f}}).error);
            TetherSettings settings;
            settings.wraps = true;
            TetherInput input;
            MovingPoint& bob =
                (first_moves ? input.ends.first : input.ends.second).emplace(falling({6.0f, -8.0f, 0.0f}));
            Tether tether = tether_between(world, {}, settings, input);
            float highest = -10.0f;
            float leftmost = 0.0f;
            for (float time = 0.0f; time < 11.0f;) {
                const float dt = clock();
                const TetherOutput out = tether.step(world, input, dt);
                REQUIRE(out.fault == RopeFault::none);
                move(bob, (first_moves ? out.first : out.second).velocity_change, dt);
                time += dt;
                highest = time > 4.0f ? maximum(highest, bob.position.y) : highest;
                leftmost = minimum(leftmost, bob.position.x);
            }
            CHECK(highest == about(-8.0f, 0.1f));
            // About 5.9 m of rope hang from the peg, and reach the height of the start 4.3 m beside it.
            CHECK(leftmost == about(-4.7f, 0.2f));
        });
    }
}

TEST_CASE("a tether swings alike in any space, and after a shift of origin") {
    Pendulum reference(falling({3.0f, -4.0f, 0.0f}));
    reference.input.reel = 0.3f;
    reference.play(3.0f);
    for (const support::Frame& frame : support::frames()) {
        Pendulum swing({frame.point({3.0f, -4.0f, 0.0f}), {}, frame.vector({0.0f, -g, 0.0f}), 1.0f / 80.0f},
                       TetherSettings::defaults(frame.space));
        swing.input.reel = 0.3f;
        swing.play(1.5f);
        const glm::vec3 offset = frame.vector({7.0f, 1.0f, -3.0f});
        must(swing.tether.shift_origin(offset));
        swing.bob().position -= offset;
        swing.play(1.5f);
        CHECK(frame.point_back(swing.bob().position + offset) == about(reference.bob().position, 0.005f));
    }
}

TEST_CASE("a tether names what it refuses, and changes nothing") {
    const support::NoTraps no_traps;
    Pendulum swing(falling({3.0f, -4.0f, 0.0f}));
    const std::uint64_t before = support::hash_of(swing.tether.state());
    const auto field_of = [](const Error& error) { return std::string(error.field().c_str()); };
    const std::array<glm::vec3, 1> via{};
    CHECK(field_of(swing.tether.attach(swing.world, {{glm::vec3(0.0f), BodyId{9}}})) == "first");
    CHECK(field_of(swing.tether.attach(swing.world, {{}, {}, -1.0f})) == "length");
    CHECK(field_of(swing.tether.attach(swing.world, {{}, {}, {}, via})) == "via");
    CHECK(field_of(step_tethers(swing.world, {&swing.tether, 1}, {&swing.input, 1}, 0.01f, {})) == "outputs");
    swing.bob().velocity.x = support::not_a_number;
    CHECK(field_of(swing.tether.step(swing.world, swing.input, 0.01f).error) == "ends.second.velocity");
    CHECK(support::hash_of(swing.tether.state()) == before);
}

} // namespace tether_test
