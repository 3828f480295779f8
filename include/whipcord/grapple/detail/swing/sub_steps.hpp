// Moves the player through one step on one rope or two, and finds the velocity change that makes the host do the same.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../swing.hpp"
#include "pair_tension.hpp"
#include "rope.hpp"
#include "tension.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// `velocity + change`, but no faster than the greater of `limit` and the speed that it had. The excess comes off the
/// part across the rope: the rope would put back what came off the part along it, and the speed would creep up.
inline glm::vec3 assisted(const glm::vec3& velocity, const glm::vec3& change, const glm::vec3& outward, float limit) {
    const float allowed_squared = maximum(square(limit), length_squared(velocity));
    const glm::vec3 wanted = velocity + change;
    if (length_squared(wanted) <= allowed_squared) {
        return wanted;
    }
    const float along = dot(velocity, outward);
    return outward * along +
           limit_length(project_on_plane(wanted, outward), safe_sqrt(allowed_squared - square(along)));
}

/// The change of velocity. Two hooks that are given the same stick steer no harder than one.
template <std::size_t Count>
glm::vec3 steer(const std::array<SwingRope, Count>& ropes, const glm::vec3& velocity, float h) {
    glm::vec3 sum(0.0f);
    float strongest = 0.0f;
    glm::vec3 relative(0.0f); // These three are of the rope that steers hardest.
    glm::vec3 outward(0.0f);
    float limit = 0.0f;
    for (const SwingRope& rope : ropes) {
        if (rope.holds() && rope.steers) {
            const glm::vec3 tangential = project_on_plane(rope.steering, rope.outward());
            sum += tangential;
            if (length(tangential) > strongest) {
                strongest = length(tangential);
                relative = velocity - rope.pivot_velocity;
                outward = rope.outward();
                limit = rope.steer_speed;
            }
        }
    }
    return assisted(relative, limit_length(sum, strongest) * h, outward, limit) - relative;
}

/// Two ropes that pull against each other stall their winches at the greatest tension, or once an elastic one could
/// throw the player faster than it reels if the other let go. Rigid ones would also twang for ever, as a string does at
/// sqrt(2 T / (m d)) rad/s, so that motion is damped away at the same rate.
inline void settle_fight(std::array<SwingRope, 2>& ropes, const RopePair& problems, const PullPair& pulls,
                         glm::vec3& velocity, float h) {
    if (!ropes[0].holds() || !ropes[1].holds() || !ropes_fight(problems)) {
        return;
    }
    const bool at_limit = pulls[0] == problems[0].max_pull || pulls[1] == problems[1].max_pull;
    const float opposed = minimum(pulls[0], pulls[1]) * -dot(problems[0].outward, problems[1].outward);
    bool wound_up = false;
    for (std::size_t i = 0; i < 2; ++i) {
        const float launch_pull = ropes[i].settings->reel_in_speed * h * std::sqrt(problems[i].spring);
        wound_up = wound_up || (problems[i].spring > 0.0f && opposed > launch_pull);
    }
    for (std::size_t i = 0; i < 2 && (at_limit || wound_up); ++i) {
        SwingRope& rope = ropes[i];
        rope.state->winch_power = 0.0f;
        if (at_limit && problems[i].spring <= 0.0f) {
            const float turn = std::sqrt(2.0f * pulls[i] / maximum(problems[i].distance, 1e-9f));
            const glm::vec3 across = project_on_plane(velocity - rope.pivot_velocity, problems[i].outward);
            exchange(rope, velocity, across * (-turn / (2.0f + turn)));
        }
    }
}

/// A zip stalls as a winch does, once it has stretched another rope far enough to throw the player back.
inline bool zip_stalls(const SwingRope& zipping, const SwingRope& other) {
    if (!other.holds() || dot(other.offset, zipping.offset) >= 0.0f) {
        return false;
    }
    const float stretch = length(other.offset) - other.free_length();
    return stretch * std::sqrt(rope_stiffness_per_mass(*other.settings, other.mass)) > other.settings->reel_in_speed;
}

template <std::size_t Count>
std::array<float, Count> solve_pulls(const std::array<SwingRope, Count>& ropes,
                                     const std::array<RopeProblem, Count>& problems) {
    if constexpr (Count == 2) {
        if (ropes[0].holds() && ropes[1].holds()) {
            return pair_pulls(problems);
        }
    }
    std::array<float, Count> pulls{};
    for (std::size_t i = 0; i < Count; ++i) {
        pulls[i] = ropes[i].holds() ? rope_pull(problems[i], problems[i].travel) : 0.0f;
    }
    return pulls;
}

/// Returns the velocity for the sub-step. `before` is that of the last one, and `coasting` has the host's forces added.
template <std::size_t Count>
glm::vec3 swing_sub_step(std::array<SwingRope, Count>& ropes, const glm::vec3& before, const glm::vec3& coasting,
                         const SubStep& step) {
    const float h = step.length;
    std::array<RopeProblem, Count> problems{};
    std::array<float, Count> tensions{};
    std::array<glm::vec3, Count> pivot_velocities{};
    glm::vec3 velocity = coasting;
    if (ropes.front().steers || ropes.back().steers) {
        velocity += steer(ropes, coasting, step.force_time());
    }
    for (std::size_t i = 0; i < Count; ++i) {
        if (ropes[i].holds()) {
            pivot_velocities[i] = ropes[i].pivot_velocity;
            begin_sub_step(ropes[i], problems[i], before, step);
            if constexpr (Count == 2) {
                problems[i].max_pull = max_rope_pull(ropes[i], step); // It caps even rigid ropes that fight.
            }
            const bool zips = ropes[i].zip && (Count == 1 || !zip_stalls(ropes[i], ropes[Count - 1 - i]));
            tensions[i] = zips ? zip_towards_pivot(ropes[i], velocity, step) : 0.0f;
            limit_turn(ropes[i], velocity, h);
        }
    }
    for (std::size_t i = 0; i < Count; ++i) {
        problems[i].travel = (velocity - ropes[i].pivot_velocity) * h;
    }
    const std::array<float, Count> pulls = solve_pulls(ropes, problems);
    for (std::size_t i = 0; i < Count; ++i) {
        const float speed = pulls[i] / h;
        exchange(ropes[i], velocity, problems[i].outward * -speed);
        tensions[i] += speed / step.force_time() * ropes[i].player_share * ropes[i].mass;
    }
    if constexpr (Count == 2) {
        settle_fight(ropes, problems, pulls, velocity, h);
    }
    for (std::size_t i = 0; i < Count; ++i) {
        if (SwingRope& rope = ropes[i]; rope.holds() && rope.ledger) {
            const RopePull pull{rope.offset, rope.wrapped_length, before - pivot_velocities[i],
                                velocity - rope.pivot_velocity, pulls[i] / h};
            exchange(rope, velocity, settle_pull(*rope.ledger, pull, h));
        }
    }
    for (std::size_t i = 0; i < Count; ++i) {
        if (ropes[i].holds()) {
            end_sub_step(ropes[i], velocity, tensions[i], h);
        }
    }
    return velocity;
}

/// One step of the host's, as the swing sees it.
struct SwingStep {
    float dt = 0.0f;
    glm::vec3 velocity{0.0f}; ///< The player's, as the host gave it.
    glm::vec3 acceleration{0.0f};
    glm::vec3 last_acceleration{0.0f};
    float last_sub_step = 0.0f; ///< 0 if the last step was not on a rope.

    /// The velocity that the host would give the player with no rope.
    [[nodiscard]] glm::vec3 coasting() const { return velocity + acceleration * dt; }

    /// A step at 30 Hz is not split for the sake of a little jitter.
    [[nodiscard]] bool is_split() const { return dt > 1.02f * max_rope_sub_step; }
    [[nodiscard]] float sub_steps() const { return is_split() ? std::ceil(dt / max_rope_sub_step - 0.01f) : 1.0f; }
    [[nodiscard]] SubStep first(float h) const { return {h, last_sub_step > 0.0f ? last_sub_step : h}; }

    /// What the host's own `acceleration * h` misses when the sub-step is not as long as the one before. Only the part
    /// that the last step had too counts, which leaves out a jump or a knock.
    [[nodiscard]] glm::vec3 uneven_part(const SubStep& step) const {
        return agreed(acceleration, last_acceleration) * (step.force_time() - step.length);
    }

    /// `from` after the host's forces have acted for a sub-step.
    [[nodiscard]] glm::vec3 falling(const glm::vec3& from, const SubStep& step) const {
        const glm::vec3 even = from + acceleration * step.length;
        return step.previous == step.length ? even : even + uneven_part(step);
    }
};

struct SwingResult {
    glm::vec3 velocity_change{0.0f};
    glm::vec3 owed_velocity{0.0f};
    float last_sub_step = 0.0f;
    float force_time = 0.0f; ///< Of all the sub-steps together.
};

/// A host that takes one long step moves at one velocity. It gets the one that lands on the end of the sub-steps, and
/// is owed the difference from the velocity there.
template <std::size_t Count>
WHIPCORD_COLD SwingResult swing_in_sub_steps(std::array<SwingRope, Count>& ropes, glm::vec3 velocity,
                                             const SwingStep& step) {
    const glm::vec3 coasting = velocity + step.acceleration * step.dt;
    const SubStep whole = step.first(step.dt);
    const glm::vec3 uneven = step.uneven_part(whole);
    bool touched = false;
    for (const SwingRope& rope : ropes) {
        const glm::vec3 end = rope.offset + (coasting + uneven - rope.pivot_velocity) * step.dt;
        touched = touched || (rope.holds() && length(end) >= rope.free_length());
    }
    const float h = step.dt / step.sub_steps();
    const int count = minimum(static_cast<int>(step.sub_steps()), max_rope_sub_steps);
    glm::vec3 travel(0.0f);
    for (int index = 0; index < count; ++index) {
        const SubStep sub_step = index == 0 ? step.first(h) : SubStep{h, h};
        const glm::vec3 falling = step.falling(velocity, sub_step);
        velocity = swing_sub_step(ropes, velocity, falling, sub_step);
        touched = touched || velocity != falling;
        travel += velocity * h;
    }
    if (!touched) {
        return {uneven, glm::vec3(0.0f), step.dt, whole.force_time()};
    }
    const glm::vec3 landing = travel / step.dt;
    return {landing - coasting, velocity - landing, h, step.dt - h + step.first(h).force_time()};
}

/// `velocity` is the player's at the start of the step, with whatever the hooks have already added to it.
template <std::size_t Count>
SwingResult swing(std::array<SwingRope, Count>& ropes, glm::vec3 velocity, const SwingStep& step) {
    bool any = false;
    for (SwingRope& rope : ropes) {
        any = any || rope.holds();
        if (rope.holds() && rope.fresh) {
            remove_outward_speed(rope, velocity);
        }
    }
    if (!any) {
        return {velocity - step.velocity};
    }
    if (step.is_split()) {
        SwingResult result = swing_in_sub_steps(ropes, velocity, step);
        result.velocity_change += velocity - step.velocity;
        return result;
    }
    const SubStep whole = step.first(step.dt);
    const glm::vec3 swung = swing_sub_step(ropes, velocity, step.falling(velocity, whole), whole);
    return {swung - step.coasting(), glm::vec3(0.0f), step.dt, whole.force_time()};
}

/// What is still owed from a long step. None of it may drive the player into whatever they have hit since,
/// and it shrinks with the energy that the impact took: the rest of that swing never happened.
inline glm::vec3 owed_velocity(const GrappleState& state, const glm::vec3& velocity) {
    const glm::vec3 impact = velocity - state.velocity;
    const glm::vec3 normal = normalise(impact);
    const float into = maximum(-dot(state.owed_velocity, normal), 0.0f);
    constexpr float least_impact = 0.05f; // Of the speed. Less is drag or rounding, whose direction means nothing.
    if (length(impact) <= least_impact * length(state.velocity)) {
        return state.owed_velocity;
    }
    const float kept = minimum(length_squared(velocity) / maximum(length_squared(state.velocity), 1e-12f), 1.0f);
    return (state.owed_velocity + normal * into) * kept;
}

} // namespace whipcord::detail
