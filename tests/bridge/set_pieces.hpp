// Scenes of crowds, hanging and falling that both the tests and the figures measure, and their references.
#pragma once

#include "measures.hpp"
#include "support/random.hpp"

#include <whipcord/bridge.hpp>
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

namespace bridge_measures {

/// Times the moments at which a value rises through zero.
class PeriodTimer {
public:
    void add(double time, double value) {
        if (last_value_ < 0.0 && value >= 0.0) {
            rises_.push_back(time - (time - last_time_) * value / (value - last_value_));
        }
        last_time_ = time;
        last_value_ = value;
    }

    [[nodiscard]] std::size_t rises() const { return rises_.size(); }

    /// The mean of the last few periods, or 0 if there were too few.
    [[nodiscard]] double period(std::size_t cycles) const {
        return rises_.size() > cycles
                   ? (rises_.back() - rises_[rises_.size() - 1 - cycles]) / static_cast<double>(cycles)
                   : 0.0;
    }

private:
    std::vector<double> rises_;
    double last_time_ = 0.0;
    double last_value_ = 0.0;
};

/// The lowest frequency of a taut rope of 20 m and 400 kg, with 80 kg at each of these fractions of its span.
///
/// Between masses the rope's shape is an exact sine wave, and each mass kinks it. Below the lowest frequency, a shape
/// that leaves one end stays above zero all the way to the other.
inline double taut_rope_frequency(std::vector<float> people, double tension) {
    std::sort(people.begin(), people.end());
    people.push_back(1.0f);
    double low = 0.0;
    double high = 0.5 * tau * std::sqrt(tension / 20.0) / 20.0;
    for (int halving = 0; halving < 50; ++halving) {
        const double omega = 0.5 * (low + high);
        const double wave = omega * std::sqrt(20.0 / tension);
        double x = 0.0;
        double height = 0.0;
        double slope = 1.0;
        bool above = true;
        for (const float along : people) {
            const double phase = wave * (20.0 * static_cast<double>(along) - x);
            const double next = height * std::cos(phase) + slope / wave * std::sin(phase);
            slope = slope * std::cos(phase) - height * wave * std::sin(phase) - 80.0 * omega * omega * next / tension;
            height = next;
            x = 20.0 * static_cast<double>(along);
            above = above && height > 0.0;
        }
        (above ? low : high) = omega;
    }
    return low / tau;
}

/// The relative error of the frequency at which such a bridge, with eight modes, is left swinging after people land.
inline double loaded_frequency_error(const std::vector<float>& people) {
    BridgeSettings settings;
    settings.sag = 0.05f; // A taut rope is one whose loads are small beside its tension.
    settings.load_inertia = 1.0f;
    Bridge bridge;
    if (derive_modes(settings, {400.0f, 0.03f, 8}) || bridge.configure(settings)) {
        return 1.0;
    }
    PeriodTimer timer;
    std::vector<BridgeLoad> loads(people.size());
    while (timer.rises() < 25 && bridge.state().time < 60.0) {
        for (std::size_t i = 0; i < people.size(); ++i) {
            loads[i].position = bridge.sample({people[i]}).position;
        }
        bridge.step({loads}, 1.0f / 60.0f);
        timer.add(bridge.state().time, static_cast<double>(bridge.sample({people[0]}).velocity.y));
    }
    return std::fabs(timer.period(8) * taut_rope_frequency(people, 400.0 * 9.81 * 20.0 / (8.0 * 0.05)) - 1.0);
}

struct Hang {
    float wobble = 0.0f; ///< The size of the box that the deck's point stays in, from 20 s to 30 s.
    float dip = 0.0f;    ///< At the end.
    Range tension{};     ///< The rope's lowest and highest in the same time.
};

/// How a game joins a grapple to a bridge.
enum class Coupling : std::uint8_t {
    pulls,         ///< Through `BridgeQuery` and `pulls`.
    force,         ///< The tension is passed as a `BridgeForce` in the same tick.
    late_force,    ///< The bridge steps first, with the last tick's force. The engine moves the box after the grapple.
    box_then_rope, ///< The same, but the box is moved before the grapple's step.
};

inline constexpr std::array all_couplings{Coupling::pulls, Coupling::force, Coupling::late_force,
                                          Coupling::box_then_rope};

/// Gives the length of each step in turn.
using Steps = std::function<float()>;

inline Steps even_steps(float dt) {
    return [dt] { return dt; };
}

/// From 5 to 50 ms.
inline Steps uneven_steps(std::uint64_t seed) {
    return [random = support::Random(seed)]() mutable { return random.between(0.005f, 0.05f); };
}

/// A player hangs still from a plank, on a rigid grapple of 6 m.
inline Hang hang(float mass, std::size_t plank, const Steps& steps, Coupling coupling, Bridge bridge = Bridge()) {
    World world;
    std::vector<BodyId> boxes(bridge.collider_count(), BodyId::none);
    boxes[plank] = world.add(bridge.collider_shape(plank), bridge.collider(plank).pose).body;
    const BridgePlace place{(static_cast<float>(plank) + 0.5f) / 26.0f};
    GrappleSettings settings = GrappleSettings::rigid();
    settings.rest_length = 6.0f;
    Grapple hook;
    GrappleInput input{{bridge.sample(place).position - glm::vec3(0.0f, 6.06f, 0.0f), {}, {0.0f, -9.81f, 0.0f}, mass}};
    input.command = {GrappleButton::pressed, input.player.position, {0.0f, 1.0f, 0.0f}};
    bool failed = static_cast<bool>(hook.configure(settings));
    float dt = 0.0f;
    BridgePull pull;
    BridgeForce force;
    const auto swing = [&] {
        const GrappleOutput out = coupling == Coupling::pulls ? hook.step(BridgeQuery(world, bridge, boxes), input, dt)
                                                              : hook.step(world, input, dt);
        failed = failed || out.error;
        pull = {out.reaction.point, out.reaction.impulse, out.tension};
        force = {hook.state().hook, normalise(input.player.position - hook.state().hook) * out.tension};
        input.player.velocity += input.player.acceleration * dt + out.velocity_change;
        input.player.position += input.player.velocity * dt;
        input.command.button = GrappleButton::held;
    };
    const auto step_bridge = [&] {
        BridgeInput pulled;
        pulled.pulls = {&pull, coupling == Coupling::pulls ? 1U : 0U};
        pulled.forces = {&force, coupling == Coupling::pulls ? 0U : 1U};
        failed = failed || bridge.step(pulled, dt).error;
    };
    const auto move_box = [&] { failed = failed || world.move(boxes[plank], bridge.collider(plank).pose, dt); };
    std::optional<Bounds> seen;
    Range tension{max_magnitude, 0.0f};
    while (bridge.state().time < 30.0 && !failed) {
        dt = steps();
        switch (coupling) {
        case Coupling::late_force:
            step_bridge();
            swing();
            move_box();
            break;
        case Coupling::box_then_rope:
            step_bridge();
            move_box();
            swing();
            break;
        default:
            swing();
            step_bridge();
            move_box();
        }
        if (bridge.state().time > 20.0) {
            const glm::vec3 point = bridge.sample(place).position;
            seen = merged(seen.value_or(Bounds{point, point}), point);
            tension = {minimum(tension.low, pull.tension), maximum(tension.high, pull.tension)};
        }
    }
    if (failed || !seen || !on_rope(hook.phase())) {
        return {1.0f};
    }
    return {distance(seen->low, seen->high), -bridge.sample(place).displacement.y, tension};
}

/// The relative error of the period of the default bridge, cut at its end, over three swings of less than 1 m.
///
/// A hanging chain of length L swings at omega = 1.20241 sqrt(g / L), from the first zero of the Bessel function J0.
inline double fall_period_error(float dt) {
    Bridge bridge;
    const std::array cuts{1.0f};
    BridgeInput input;
    input.cuts = cuts;
    PeriodTimer timer;
    for (double last_large = 0.0; timer.rises() < 4 && bridge.state().time < 200.0; input = {}) {
        bridge.step(input, dt);
        double centre = 0.0;
        for (std::size_t plank = 0; plank < 26; ++plank) {
            centre += static_cast<double>(bridge.collider(plank).pose.position.x) / 26.0;
        }
        last_large = std::fabs(bridge.sample({1.0f}).position.x) > 1.0f ? bridge.state().time : last_large;
        timer = last_large == bridge.state().time ? PeriodTimer() : timer;
        timer.add(bridge.state().time, centre + 0.03); // The boxes' centres are half a plank under the deck's top.
    }
    const double length = 10.0 * (std::sqrt(1.04) + std::asinh(0.2) / 0.2); // Of a parabola with end slopes of 0.2.
    return std::fabs(timer.period(3) * 1.20241 * std::sqrt(9.81 / length) / tau - 1.0);
}

} // namespace bridge_measures
