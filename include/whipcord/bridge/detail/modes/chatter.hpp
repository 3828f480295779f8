// Tells the pull of a rope that takes the deck for immovable from a force that does not depend on the deck.
//
// Such a rope answers each acceleration of the deck a step later, and the deck answers that. So its pull turns back
// every step or two, which is chatter. A game's own pulses may be as quick, but each is like the last, whereas a rope's
// jerks grow or fade. Any force but a rope's is left exact.
#pragma once

#include "../../../core/vector.hpp"
#include "../../hanging.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail {

/// The change, as a fraction of a force, below which it may be a thruster's noise. A rope's chatter either dies away by
/// itself or grows past this. Only on slow steps can a rope keep the deck swinging with less.
inline float least_bridge_chatter(float dt) {
    constexpr Range steps{1.0f / 30.0f, 1.0f / 22.0f}; // In s.
    constexpr float on_short_steps = 0.35f;
    constexpr float on_long_steps = 0.1f;
    return mix(on_short_steps, on_long_steps, saturate((dt - steps.low) / (steps.high - steps.low)));
}

/// Enters the sum of a step's forces. Returns whether they have now been seen to chatter.
inline bool watch_for_chatter(BridgeHanging& hanging, const glm::vec3& force, float dt) {
    constexpr float forgiven = 0.4f; // Reversals for each step, so a wave of five steps or more never counts.
    constexpr float pulse = 2.0f;    // The reversals that one peak stands for.
    constexpr float alike = 0.05f;   // The fraction within which a peak repeats the last.
    constexpr float averaged_steps = 10.0f;
    const auto usable = [](const glm::vec3& v) { return is_usable(v) ? v : glm::vec3(0.0f); };
    hanging.mean_step = hanging.mean_step > 0.0f ? mix(hanging.mean_step, dt, 1.0f / averaged_steps) : dt;
    const glm::vec3 change = force - hanging.force;
    const float size_squared = length_squared(force);
    // A rope that bounces is slack for many steps, and those say nothing.
    hanging.reversals = maximum(hanging.reversals - (size_squared > 0.0f ? forgiven : 0.0f), 0.0f);
    if (length_squared(change) >
        square(least_bridge_chatter(hanging.mean_step)) * maximum(size_squared, length_squared(hanging.force))) {
        if (dot(change, hanging.change) < 0.0f && size_squared < length_squared(hanging.force)) {
            const float peak = minimum(length(hanging.force), max_magnitude);
            const bool repeats = std::fabs(peak - hanging.peak) <= alike * peak;
            hanging.reversals = repeats ? 0.0f : hanging.reversals + pulse;
            hanging.peak = peak;
        }
        hanging.change = usable(change);
    }
    if (dot(force, hanging.force) < 0.0f) { // A rope never pushes.
        hanging.reversals = 0.0f;
    }
    hanging.force = usable(force);
    return hanging.reversals > pulse && size_squared > 0.0f;
}

} // namespace whipcord::detail
