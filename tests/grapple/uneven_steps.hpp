// A 10 m swing from 60 degrees on steps of uneven length, which the tests and the figures both measure.
#pragma once

#include "rig.hpp"
#include "support/random.hpp"
#include "swings.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

namespace grapple_rig {

/// Gives the length of each step from its number and the player.
using Clock = std::function<float(int, const GrapplePlayer&)>;

inline Clock random_steps(std::uint64_t seed, float shortest = 0.004f, float longest = 0.05f) {
    return [=, random = support::Random(seed)](int, const GrapplePlayer&) mutable {
        return random.between(shortest, longest);
    };
}

inline Clock alternating_steps() {
    return [](int tick, const GrapplePlayer&) { return tick % 2 == 0 ? 0.008f : 0.033f; };
}

/// A tenth of the speed while the player falls with |x| over 5 m.
inline Clock slow_motion() {
    return [](int, const GrapplePlayer& player) {
        return (player.velocity.y < 0.0f && std::fabs(player.position.x) > 5.0f ? 0.1f : 1.0f) / 60.0f;
    };
}

/// Nine ticks at a hundredth of the speed.
inline Clock hit_stop(int first) {
    return [=](int tick, const GrapplePlayer&) { return (tick >= first && tick < first + 9 ? 0.01f : 1.0f) / 60.0f; };
}

struct UnevenSwing {
    double apex_error = 0.0; ///< The most by which the top of any swing was off the height of the start.
    double peak_tension = 0.0;
    bool held = true;
};

inline UnevenSwing swing_unevenly(const GrappleSettings& settings, const Clock& clock, float seconds,
                                  const glm::vec3& anchor = glm::vec3(0.0f)) {
    Rig rig(settings);
    rig.player.position = anchor + swung_out(10.0f, 60.0f);
    must(rig.hook.attach(rig.world, {anchor}, 10.0f));
    rig.command.button = GrappleButton::held;
    const Swing exact = pendulum(settings, 10.0, 60.0);
    UnevenSwing swing;
    float time = 0.0f;
    for (int tick = 0; time < seconds; ++tick) {
        const float dt = clock(tick, {rig.player.position - anchor, rig.player.velocity});
        if (tick == 0) { // A host's velocity is half a step behind.
            const float first = dt / std::ceil(dt / (1.02f * max_rope_sub_step));
            rig.player.velocity = glm::vec3(ExactSwing(exact).first_acceleration()) * (-0.5f * first);
        }
        const GrapplePlayer before = rig.player;
        swing.peak_tension = std::max(swing.peak_tension, static_cast<double>(rig.step(dt).tension));
        time += dt;
        if (tick > 0 && before.velocity.y > 0.0f && rig.player.velocity.y <= 0.0f) {
            const auto height = static_cast<double>(before.position.y - anchor.y);
            swing.apex_error = std::max(swing.apex_error, std::fabs(height - exact.position.y));
        }
    }
    swing.held = on_rope(rig.hook.phase());
    return swing;
}

/// The highest tension in that swing. A rigid rope has m g (3 - 2 cos 60) at the bottom. For an elastic one it comes
/// from the exact solution, by T = k e + c e' while the rope lengthens.
inline double true_peak_tension(const GrappleSettings& settings) {
    if (settings.model == RopeModel::rigid) {
        return 80.0 * 9.81 * 2.0;
    }
    constexpr double h = 1e-3;
    ExactSwing exact(pendulum(settings, 10.0, 60.0));
    double peak = 0.0;
    for (int step = 0; step < 10000; ++step) {
        const double before = glm::length(exact.position());
        exact.advance(h);
        const double after = glm::length(exact.position());
        peak = std::max(peak, static_cast<double>(settings.stiffness) * (0.5 * (before + after) - 10.0) +
                                  static_cast<double>(settings.damping) * std::max((after - before) / h, 0.0));
    }
    return peak;
}

} // namespace grapple_rig
