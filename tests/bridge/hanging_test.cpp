#include "fixtures.hpp"
#include "set_pieces.hpp"

#include <cmath>
#include <functional>
#include <vector>

namespace bridge_tests::hanging {

using bridge_measures::Coupling;
using bridge_measures::even_steps;
using bridge_measures::Steps;
using bridge_measures::uneven_steps;

Steps alternating_steps() {
    return [slow = false]() mutable { return (slow = !slow) ? 0.05f : 0.005f; };
}

std::vector<Steps> clocks() {
    return {even_steps(1.0f / 144.0f), even_steps(tick), even_steps(0.05f),
            uneven_steps(1),           uneven_steps(2),  alternating_steps()};
}

/// The deck must come to rest where the same weight would leave it as a load.
void check_rest(float mass, std::size_t plank, Coupling coupling, const BridgeSettings& settings = {}) {
    const BridgePlace place{(static_cast<float>(plank) + 0.5f) / 26.0f};
    const float dip = -settled_under(place, mass, settings).sample(place).displacement.y;
    int clock = 0;
    for (const Steps& steps : clocks()) {
        CAPTURE(mass);
        CAPTURE(coupling);
        CAPTURE(clock);
        const bridge_measures::Hang hang = bridge_measures::hang(mass, plank, steps, coupling, bridge_with(settings));
        CHECK(hang.wobble < 0.005f);
        CHECK(hang.dip == about(dip, 0.001f));
        CHECK(hang.tension.low > 0.98f * mass * 9.81f);
        CHECK(hang.tension.high < 1.02f * mass * 9.81f);
        ++clock;
    }
}

TEST_CASE("a player on a rigid rope comes to rest at the right sag and tension, however the game passes the pull") {
    const BridgePlace middle{12.5f / 26.0f};
    CHECK(settled_under(middle, 80.0f).sample(middle).displacement.y == about(-0.1f, 0.002f));
    for (const Coupling coupling : bridge_measures::all_couplings) {
        check_rest(80.0f, 12, coupling);
        check_rest(160.0f, 12, coupling);
    }
}

TEST_CASE("so does a weight that is heavier than the deck's modes, which it stiffens") {
    BridgeSettings many;
    REQUIRE_FALSE(derive_modes(many, {400.0f, 0.12f, 8, 4}));
    for (const Coupling coupling : {Coupling::pulls, Coupling::force}) {
        check_rest(400.0f, 12, coupling);
        check_rest(1000.0f, 9, coupling);
        check_rest(160.0f, 5, coupling, many);
    }
}

TEST_CASE("so does a light one, on steps that are by turns ten times as long") {
    for (const Coupling coupling : bridge_measures::all_couplings) {
        for (const float mass : {2.0f, 10.0f, 20.0f}) {
            CAPTURE(coupling);
            CAPTURE(mass);
            CHECK(bridge_measures::hang(mass, 12, alternating_steps(), coupling).wobble < 0.001f);
        }
    }
}

TEST_CASE("hitches do not shake a deck that holds a rope") {
    for (const Coupling coupling : bridge_measures::all_couplings) {
        for (const float mass : {80.0f, 400.0f, 1000.0f}) {
            CAPTURE(coupling);
            CAPTURE(mass);
            support::Random random(3);
            const Steps steps = [&] { return random.between(0.0f, 1.0f) < 0.02f ? 0.25f : tick; };
            CHECK(bridge_measures::hang(mass, 12, steps, coupling).wobble < 0.005f);
        }
    }
}

/// The worst gap between the first mode and the sum of the closed-form responses to each change of a force.
double error_under(Bridge bridge, const std::function<float(int)>& force_in, float dt) {
    const BridgeMode mode = bridge.settings().vertical[0];
    const double omega = bridge_measures::tau * static_cast<double>(mode.frequency);
    const auto ratio = static_cast<double>(mode.damping_ratio);
    const double damped = omega * std::sqrt(1.0 - ratio * ratio);
    const auto step_response = [&](double time) {
        const double wave = std::cos(damped * time) + ratio * omega / damped * std::sin(damped * time);
        return (1.0 - std::exp(-ratio * omega * time) * wave) / static_cast<double>(stiffness(mode));
    };
    double worst = 0.0;
    for (int step = 0; step < 120; ++step) {
        const std::array forces{BridgeForce{bridge.sample({0.5f}).position, {0.0f, force_in(step), 0.0f}}};
        run(bridge, {{}, {}, {}, forces}, 1, dt);
        double exact = 0.0;
        for (int earlier = 0; earlier <= step; ++earlier) {
            const float change = force_in(earlier) - (earlier > 0 ? force_in(earlier - 1) : 0.0f);
            exact += static_cast<double>(change) * step_response((step + 1 - earlier) * static_cast<double>(dt));
        }
        worst = std::fmax(worst, std::fabs(static_cast<double>(bridge.state().displacement.vertical[0]) - exact));
    }
    return worst;
}

/// Its mean is -800 N, and no peak is like the last.
float flicker(int step) { return step % 2 != 0 ? -600.0f : step % 4 == 0 ? -1050.0f : -950.0f; }

TEST_CASE("a force that does not chatter has the closed form's response") {
    const std::vector<std::function<float(int)>> forces{
        [](int step) { return step < 40 ? -800.0f : 0.0f; },
        [](int step) { return step == 3 ? -1500.0f : 0.0f; },
        [](int step) { return -5.0f * static_cast<float>(step); },
        [](int step) { return step / 7 % 2 == 0 ? -400.0f : 0.0f; },
        [](int step) { return -500.0f + 200.0f * sine(static_cast<float>(step)); },
        [](int step) { return step % 2 == 0 ? -800.0f : 800.0f; }};
    for (std::size_t i = 0; i < forces.size(); ++i) {
        CAPTURE(i);
        CHECK(error_under({}, forces[i], tick) < 2e-6);
        CHECK(error_under({}, forces[i], 0.05f) < 2e-6);
    }
}

TEST_CASE("so do quick pulses of any length and shape") {
    for (int period = 2; period <= 6; ++period) {
        for (int on = 1; on < period; ++on) {
            CAPTURE(period);
            CAPTURE(on);
            const auto square_pulse = [=](int step) { return step % period < on ? -900.0f : 0.0f; };
            const auto recoil = [=](int step) { return square_pulse(step) / static_cast<float>(1 + step % period); };
            CHECK(error_under({}, square_pulse, tick) < 2e-6);
            CHECK(error_under({}, recoil, 0.05f) < 2e-6);
            CHECK(error_under(
                      {}, [&](int step) { return 0.5f * square_pulse(step) - 400.0f; }, tick) < 2e-6);
        }
    }
}

TEST_CASE("a noisy thruster and a walker's feet are not taken for a rope, on even or uneven steps") {
    support::Random noise(7);
    CHECK(error_under(
              {}, [](int step) { return -800.0f + 150.0f * sine(static_cast<float>(step * step)); }, tick) < 2e-6);
    const std::vector<std::function<float(float)>> forces{
        [&](float time) { return std::fmod(time, 4.0f) < 3.0f ? -800.0f * noise.between(0.85f, 1.15f) : 0.0f; },
        [](float time) { return -800.0f - 300.0f * sine(4.0f * pi * time) - 80.0f * sine(8.0f * pi * time); }};
    for (std::size_t i = 0; i < forces.size(); ++i) {
        for (const Steps& steps :
             {even_steps(1.0f / 144.0f), even_steps(1.0f / 30.0f), uneven_steps(1), uneven_steps(2)}) {
            CAPTURE(i);
            Bridge bridge;
            while (bridge.state().time < 60.0 && !bridge.state().hanging.chatters) {
                const float force = forces[i](static_cast<float>(bridge.state().time));
                const std::array pushes{BridgeForce{bridge.sample({0.5f}).position, {0.0f, force, 0.0f}}};
                run(bridge, {{}, {}, {}, pushes}, 1, steps());
            }
            CHECK_FALSE(bridge.state().hanging.chatters);
        }
    }
}

TEST_CASE("a force that chatters keeps its mean, and the bridge forgets it once it has ended") {
    Bridge bridge;
    for (int step = 0; step < 900; ++step) {
        const std::array forces{BridgeForce{bridge.sample({0.5f}).position, {0.0f, flicker(step), 0.0f}}};
        run(bridge, {{}, {}, {}, forces}, 1);
    }
    CHECK(bridge.state().hanging.chatters);
    CHECK(bridge.state().displacement.vertical[0] == about(-800.0f / stiffness(bridge.settings().vertical[0]), 5e-4f));
    run(bridge, {}, 30);
    CHECK(bridge.state().displacement.vertical[0] > 0.0f);
    run(bridge, {}, 900);
    CHECK(bridge.asleep());
    CHECK(error_under(
              bridge, [](int) { return -800.0f; }, tick) < 2e-6);
}

TEST_CASE("a rope's pulls give a free deck exactly their momentum") {
    BridgeSettings settings;
    settings.vertical[0] = {0.01f, 0.0f, 200.0f, 50.0f};
    Bridge bridge = bridge_with(settings);
    for (const float dt : {0.05f, 0.005f, 0.0f, 0.02f, 0.04f}) {
        const std::array pulls{BridgePull{{10.0f, -1.0f, 0.0f}, {0.0f, -4.0f * dt, 0.0f}, 4.0f}};
        BridgeInput input;
        input.pulls = pulls;
        run(bridge, input, 1, dt);
    }
    run(bridge, {}, 2);
    CHECK(bridge.state().velocity.vertical[0] == about(-4.0f * 0.115f / 200.0f, 1e-6f));
    CHECK_FALSE(bridge.state().pulled);
}

} // namespace bridge_tests::hanging
