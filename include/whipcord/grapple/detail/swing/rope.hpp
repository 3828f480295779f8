// One rope during one step: what it asks of the tension solve, and what it does with the answer.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../output.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "ledger.hpp"
#include "tension.hpp"
#include "winch.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

/// The times of one sub-step. A host's `v += a h; x += v h` is a leapfrog, whose velocity belongs to the middle of a
/// step. So forces act from the middle of the last sub-step to the middle of this one.
struct SubStep {
    float length = 0.0f;
    float previous = 0.0f;

    [[nodiscard]] float force_time() const { return 0.5f * (previous + length); }
};

/// It works from the pivot, so a swing far from the origin loses no more digits than its input has.
struct SwingRope {
    SwingRope() {} // NOLINT(modernize-use-equals-default): g++ would clear it all with a slow string instruction

    const GrappleSettings* settings = nullptr; ///< Null when the hook has no rope out.
    RopeState* state = nullptr;                ///< In the state of its hook.
    glm::vec3 offset{0.0f};                    ///< From the pivot to the player.
    float distance = 0.0f;                     ///< The length of `offset`.
    glm::vec3 pivot_velocity{0.0f};
    float pivot_acceleration = 0.0f; ///< Towards the player, by forces other than the rope.
    float held_fraction = 0.0f;      ///< How much of a dynamic anchor's freedom the world has been seen to take away.
    float wrapped_length = 0.0f;
    float mass = 1.0f;         ///< The player's.
    float player_share = 1.0f; ///< The reduced mass over the player's: 1 on an anchor that cannot be moved.
    glm::vec3 steering{0.0f};  ///< The acceleration that the stick asks for.
    float steer_speed = 0.0f;  ///< Steering adds no speed above this.
    float reel = 0.0f;
    bool steers = false;
    bool zip = false;
    bool fresh = false;                 ///< It attached in this step.
    std::optional<RopeLedger> ledger{}; ///< Only for a rope that bends.

    glm::vec3 impulse{0.0f}; ///< On the pivot, so far.
    float tension = 0.0f;    ///< The highest so far.
    float recovery = 0.0f;   ///< The speed at which the last sub-step took back a stretch.
    WinchStatus winch = WinchStatus::idle;
    bool arrived = false;

    [[nodiscard]] bool holds() const { return settings != nullptr && !arrived; }
    [[nodiscard]] float free_length() const { return state->length - wrapped_length; }
    [[nodiscard]] glm::vec3 outward() const {
        return square(distance) > min_length_squared ? offset * (1.0f / distance) : -settings->space.up;
    }

    void move_to(const glm::vec3& new_offset) {
        offset = new_offset;
        distance = length(offset);
    }
};

/// Changes the player's velocity from the pivot by `change`, with equal and opposite impulses on the two.
inline void exchange(SwingRope& rope, glm::vec3& velocity, const glm::vec3& change) {
    velocity += change * rope.player_share;
    if (rope.player_share < 1.0f) {
        rope.pivot_velocity -= change * (1.0f - rope.player_share);
    }
    rope.impulse -= change * (rope.player_share * rope.mass);
}

inline void remove_outward_speed(SwingRope& rope, glm::vec3& velocity) {
    const glm::vec3 outward = rope.outward();
    exchange(rope, velocity, outward * -maximum(dot(velocity - rope.pivot_velocity, outward), 0.0f));
}

/// The speed of a zip that is `path` from the anchor. One that brakes slows evenly, and so reaches its exit speed in
/// the sub-step in which it arrives: v^2 = exit^2 + 2 b (remaining - v h).
inline float zip_speed_at(const GrappleSettings& settings, float path, float h) {
    constexpr float braking_fraction = 0.5f; // Of `zip_acceleration`. The rest is left for gravity and for turning.
    const float fastest = minimum(settings.zip_speed, path / h);
    if (settings.zip_exit_speed <= 0.0f) {
        return fastest;
    }
    const float braking = braking_fraction * settings.zip_acceleration;
    const float remaining = path - settings.zip_arrival;
    const float even = safe_sqrt(square(braking * h) + square(settings.zip_exit_speed) + 2.0f * braking * remaining);
    return minimum(fastest, maximum(even - braking * h, settings.zip_exit_speed));
}

/// Turns the velocity towards the pivot and brings it to the zip's speed. Only a zip that brakes ever pushes. Returns
/// the tension.
inline float zip_towards_pivot(SwingRope& rope, glm::vec3& velocity, const SubStep& step) {
    const GrappleSettings& settings = *rope.settings;
    const glm::vec3 outward = rope.outward();
    const float speed = zip_speed_at(settings, rope.distance + rope.wrapped_length, step.length);
    glm::vec3 change = outward * -speed - (velocity - rope.pivot_velocity);
    if (settings.zip_exit_speed <= 0.0f) {
        change -= outward * maximum(dot(change, outward), 0.0f);
    }
    change = limit_length(change, settings.zip_acceleration * step.force_time());
    exchange(rope, velocity, change);
    return maximum(-dot(change, outward), 0.0f) * rope.player_share * rope.mass / step.force_time();
}

/// No pull along the rope can bring back a player who passes the pivot by more than the rope's length in a sub-step.
inline void limit_turn(SwingRope& rope, glm::vec3& velocity, float h) {
    const glm::vec3 relative = velocity - rope.pivot_velocity;
    const float span_squared = 4.0f * length_squared(relative * h);
    if (span_squared <= square(rope.distance)) {
        return;
    }
    const float free = maximum(rope.free_length(), 0.0f);
    const float reach_squared = maximum(square(free), length_squared(rope.offset));
    if (span_squared > reach_squared && length(rope.offset + relative * h) > free) {
        const glm::vec3 across = project_on_plane(relative, rope.outward());
        exchange(rope, velocity, limit_length(across, std::sqrt(reach_squared) / (2.0f * h)) - across);
    }
}

/// How far a rigid rope lets the distance grow. `shrinking` is how fast its stretch fell in the last sub-step.
///
/// A stretch that the world forced on it is taken back at a walk, or at little more than the winch's speed, because
/// the player keeps whatever speed takes it back. A short sub-step eases into that speed: to mend even the rounding of
/// a position within a hit-stop would take many times the player's weight.
template <class Shrinking> float rigid_room(SwingRope& rope, float stretch, float h, Shrinking shrinking) {
    constexpr float recovery_speed = 1.0f;      // m/s
    constexpr float winch_excess = 1.05f;       // Of the winch's speed.
    constexpr float easing_time = 1.0f / 60.0f; // s
    constexpr float held_recovery_time = 0.1f;  // s: gravity can then stop the player, who would otherwise hop.
    constexpr float taut_within = 2.5e-4f;      // m: more than the rounding of positions within a kilometre.
    const Space& space = rope.settings->space;
    const float rate = rope.state->length_rate;
    const float fastest = maximum(from_si(space, recovery_speed), -winch_excess * rate);
    const float time = maximum(easing_time, held_recovery_time * rope.held_fraction);
    if (h >= time || stretch < -from_si(space, taut_within)) {
        const float room = maximum(rate * h - stretch, -h * fastest);
        rope.recovery = stretch > 0.0f ? rate - room / h : 0.0f;
        return room;
    }
    const float wanted = minimum(stretch / time, fastest + rate);
    const float now = clamped(shrinking(), minimum(wanted, 0.0f), maximum(wanted, 0.0f));
    rope.recovery = mix(now, wanted, minimum(h / easing_time, 1.0f));
    return (rate - rope.recovery) * h;
}

/// The pull of the maximum tension.
inline float max_rope_pull(const SwingRope& rope, const SubStep& step) {
    const float h_squared = step.length * step.force_time();
    return minimum(rope.settings->max_tension * h_squared / (rope.mass * rope.player_share), max_magnitude);
}

/// Runs the winch for a sub-step and states the problem, all but its travel. `velocity` is that of the last sub-step.
inline void begin_sub_step(SwingRope& rope, RopeProblem& problem, const glm::vec3& velocity, const SubStep& step) {
    const GrappleSettings& settings = *rope.settings;
    RopeState& state = *rope.state;
    const float h = step.length;
    problem.distance = rope.distance;
    problem.outward = rope.outward();
    problem.player_share = rope.player_share;

    const glm::vec3 relative = velocity - rope.pivot_velocity;
    const auto across_squared = [&] { return length_squared(project_on_plane(relative, problem.outward)); };
    const float stretch = problem.distance - rope.free_length();
    const float stored_stretch = state.previous_stretch;
    const float last_rate = state.length_rate;
    const auto shrinking = [&] {
        const float back = step.previous;
        const float earlier = length(rope.offset - relative * back);
        const float along = dot(relative, problem.outward);
        return last_rate + rope_growth(problem.distance, -along * back, across_squared() * back * back, earlier) / back;
    };
    state.previous_stretch = storable(stretch);

    state.winding = state.winding && !rope.zip;
    const bool reels_in = state.winding || rope.reel > 0.0f;
    const bool spinning = reels_in && across_squared() > settings.max_reel_spin * problem.distance;
    rope.winch = run_winch(state, settings, rope.zip ? 0.0f : rope.reel, spinning, h);
    if (rope.pivot_acceleration != 0.0f) {
        rope.pivot_velocity += problem.outward * (rope.pivot_acceleration * step.force_time());
    }

    if (settings.model == RopeModel::rigid) {
        problem.room = rigid_room(rope, stretch, h, shrinking);
        return;
    }
    const float h_squared = h * step.force_time();
    problem.max_pull = max_rope_pull(rope, step);
    problem.stretch_held = problem.distance - rope.free_length();
    // The stored stretch is wrong after a collision, and the one traced back is wrong after attaching.
    problem.stretch_before = minimum(stored_stretch, stretch + shrinking() * step.previous);
    problem.spring = rope_stiffness_per_mass(settings, rope.mass) * h_squared / rope.player_share;
    problem.damper = rope_damping_per_mass(settings, rope.mass) * 0.5f * h / rope.player_share;
    if (settings.max_outward_speed > 0.0f) {
        problem.room = maximum(-stretch, 0.0f) + (settings.max_outward_speed + maximum(state.length_rate, 0.0f)) * h;
    }
}

/// Moves the player on from the pivot, once every rope has pulled.
inline void end_sub_step(SwingRope& rope, const glm::vec3& velocity, float tension, float h) {
    rope.move_to(rope.offset + (velocity - rope.pivot_velocity) * h);
    rope.tension = maximum(rope.tension, tension);
    rope.state->loaded_time = aged(rope.state->loaded_time, tension > 0.0f ? h : 0.0f);
    const float distance = rope.distance;
    if (rope.zip) {
        rope.state->length = minimum(rope.state->length, distance + rope.wrapped_length);
        rope.arrived = distance + rope.wrapped_length <= rope.settings->zip_arrival;
    }
    rope.state->stretch = storable(distance - rope.free_length());
}

/// What a swing changes of a rope, as it was when the step began.
struct RopeStart {
    glm::vec3 offset{0.0f};
    glm::vec3 pivot_velocity{0.0f};
    float length = 0.0f;
};

/// The tension by which a rope breaks. One that stops the player within a step pulls the harder the shorter the step,
/// so such a jolt counts as spread over 1/30 s. `velocity` is the player's as the step began.
inline float breaking_load(const RopeStart& before, const SwingRope& solved, const glm::vec3& velocity,
                           const SubStep& first) {
    constexpr float jolt_time = 1.0f / 30.0f;
    const GrappleSettings& settings = *solved.settings;
    const bool rigid = settings.model == RopeModel::rigid;
    const float time = first.force_time();
    if (time >= jolt_time || (!rigid && settings.max_outward_speed <= 0.0f)) {
        return solved.tension;
    }
    // The velocity along the chord of the last step, seen from that step's middle: zero in a steady swing.
    const glm::vec3 relative = velocity - before.pivot_velocity;
    const float outward_speed = dot(relative, normalise(before.offset - relative * (0.5f * first.previous)));
    const float allowed = solved.state->length_rate + (rigid ? -solved.recovery : settings.max_outward_speed);
    const float jolt =
        clamped((outward_speed - allowed) * solved.mass * solved.player_share / time, 0.0f, solved.tension);
    return solved.tension - jolt * (1.0f - time / jolt_time);
}

} // namespace whipcord::detail
