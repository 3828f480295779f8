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

/// It works from the pivot, so a swing far from the origin loses no more digits than its input has.
struct SwingRope {
    const GrappleSettings* settings = nullptr; ///< Null when the hook has no rope out.
    RopeState state{};
    glm::vec3 offset{0.0f}; ///< From the pivot to the player.
    glm::vec3 pivot_velocity{0.0f};
    float wrapped_length = 0.0f;
    float mass = 1.0f;         ///< The player's.
    float player_share = 1.0f; ///< The reduced mass over the player's: 1 on an anchor that cannot be moved.
    glm::vec3 steering{0.0f};  ///< The acceleration that the stick asks for.
    float reel = 0.0f;
    bool zip = false;
    bool fresh = false;                 ///< It attached in this step.
    std::optional<RopeLedger> ledger{}; ///< Only for a rope that bends.

    glm::vec3 impulse{0.0f}; ///< On the pivot, so far.
    float tension = 0.0f;    ///< The highest so far.
    WinchStatus winch = WinchStatus::idle;
    bool arrived = false;

    [[nodiscard]] bool holds() const { return settings != nullptr && !arrived; }
    [[nodiscard]] float free_length() const { return state.length - wrapped_length; }
    [[nodiscard]] glm::vec3 outward() const { return normalise_or(offset, -settings->space.up); }
};

/// Changes the player's velocity from the pivot by `change`, with equal and opposite impulses on the two.
inline void exchange(SwingRope& rope, glm::vec3& velocity, const glm::vec3& change) {
    velocity += change * rope.player_share;
    rope.pivot_velocity -= change * (1.0f - rope.player_share);
    rope.impulse -= change * (rope.player_share * rope.mass);
}

inline void remove_outward_speed(SwingRope& rope, glm::vec3& velocity) {
    const glm::vec3 outward = rope.outward();
    exchange(rope, velocity, outward * -maximum(dot(velocity - rope.pivot_velocity, outward), 0.0f));
}

/// Turns the velocity towards the pivot and brings it to the zip's speed. It never pushes. Returns the tension.
inline float zip_towards_pivot(SwingRope& rope, glm::vec3& velocity, float h) {
    const glm::vec3 outward = rope.outward();
    const float speed = minimum(rope.settings->zip_speed, (length(rope.offset) + rope.wrapped_length) / h);
    glm::vec3 change = outward * -speed - (velocity - rope.pivot_velocity);
    change -= outward * maximum(dot(change, outward), 0.0f);
    change = limit_length(change, rope.settings->zip_acceleration * h);
    exchange(rope, velocity, change);
    return maximum(-dot(change, outward), 0.0f) * rope.player_share * rope.mass / h;
}

/// No pull along the rope can bring back a player who passes the pivot by more than the rope's length in a sub-step.
inline void limit_turn(SwingRope& rope, glm::vec3& velocity, float h) {
    const glm::vec3 relative = velocity - rope.pivot_velocity;
    const float free = maximum(rope.free_length(), 0.0f);
    const float reach_squared = maximum(square(free), length_squared(rope.offset));
    if (length_squared(relative * (2.0f * h)) > reach_squared && length(rope.offset + relative * h) > free) {
        const glm::vec3 across = project_on_plane(relative, rope.outward());
        exchange(rope, velocity, limit_length(across, std::sqrt(reach_squared) / (2.0f * h)) - across);
    }
}

/// How far a rigid rope lets the distance grow. A stretch that the world forced on it is taken back at a walk, or at
/// little more than the winch's speed, because the player keeps whatever speed takes it back.
inline float rigid_room(const SwingRope& rope, float slack, float h) {
    constexpr float recovery_speed = 1.0f; // m/s
    const float recovery = from_si(rope.settings->space, recovery_speed) / rope.player_share;
    return maximum(slack, -h * maximum(recovery, -1.05f * rope.state.length_rate));
}

/// Runs the winch for a sub-step and states the problem, all but its travel. `velocity` is that of the last sub-step.
inline void begin_sub_step(SwingRope& rope, RopeProblem& problem, const glm::vec3& velocity, float h) {
    const GrappleSettings& settings = *rope.settings;
    RopeState& state = rope.state;
    problem.distance = length(rope.offset);
    problem.outward = rope.outward();
    problem.player_share = rope.player_share;
    problem.max_pull = minimum(settings.max_tension * h * h / (rope.mass * rope.player_share), max_magnitude);

    // The stored stretch is wrong after a collision, and the one traced back is wrong after attaching.
    const glm::vec3 relative = velocity - rope.pivot_velocity;
    const float traced_back = length(rope.offset - relative * h) - (rope.free_length() - state.length_rate * h);
    const float stretch = problem.distance - rope.free_length();
    problem.stretch_before = minimum(state.previous_stretch, traced_back);
    state.previous_stretch = storable(stretch);

    const float across_squared = length_squared(project_on_plane(relative, problem.outward));
    const bool spinning = across_squared > settings.max_reel_spin * problem.distance;
    state.winding = state.winding && !rope.zip;
    rope.winch = run_winch(state, settings, rope.zip ? 0.0f : rope.reel, spinning, h);
    problem.stretch_held = problem.distance - rope.free_length();

    if (settings.model == RopeModel::rigid) {
        problem.room = rigid_room(rope, -problem.stretch_held, h);
        return;
    }
    problem.spring = rope_stiffness_per_mass(settings, rope.mass) * h * h / rope.player_share;
    problem.damper = rope_damping_per_mass(settings, rope.mass) * 0.5f * h / rope.player_share;
    if (settings.max_outward_speed > 0.0f) {
        problem.room = maximum(-stretch, 0.0f) + (settings.max_outward_speed + maximum(state.length_rate, 0.0f)) * h;
    }
}

/// Moves the player on from the pivot, once every rope has pulled.
inline void end_sub_step(SwingRope& rope, const glm::vec3& velocity, float tension, float h) {
    rope.offset += (velocity - rope.pivot_velocity) * h;
    rope.tension = maximum(rope.tension, tension);
    rope.state.loaded_time = aged(rope.state.loaded_time, tension > 0.0f ? h : 0.0f);
    const float distance = length(rope.offset);
    if (rope.zip) {
        rope.state.length = minimum(rope.state.length, distance + rope.wrapped_length);
        rope.arrived = distance + rope.wrapped_length <= rope.settings->zip_arrival;
    }
    rope.state.stretch = storable(distance - rope.free_length());
}

/// The tension by which a rope breaks. One that stops the player within a step pulls the harder the shorter the step,
/// so such a jolt counts as spread over 1/30 s. `before` and `velocity` are as the step began.
inline float breaking_load(const SwingRope& before, const SwingRope& solved, const glm::vec3& velocity, float dt) {
    constexpr float jolt_time = 1.0f / 30.0f;
    const GrappleSettings& settings = *before.settings;
    const bool rigid = settings.model == RopeModel::rigid;
    if (dt >= jolt_time || (!rigid && settings.max_outward_speed <= 0.0f)) {
        return solved.tension;
    }
    // The velocity along the chord of the last step, seen from that step's middle: zero in a steady swing.
    const glm::vec3 relative = velocity - before.pivot_velocity;
    const float outward_speed = dot(relative, normalise(before.offset - relative * (0.5f * dt)));
    const float stopped = outward_speed - solved.state.length_rate - (rigid ? 0.0f : settings.max_outward_speed);
    const float jolt = clamped(stopped * before.mass * before.player_share / dt, 0.0f, solved.tension);
    return solved.tension - jolt * (1.0f - dt / jolt_time);
}

} // namespace whipcord::detail
