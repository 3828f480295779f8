// The part of a step that the hooks on one body share.
#pragma once

#include "../../input.hpp"
#include "../hook/hook_step.hpp"
#include "rope.hpp"
#include "sub_steps.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord::detail {

/// Swings the player on the ropes that hold. A rope that the swing would break does so, without having pulled.
template <bool MayBend>
SwingResult swing_or_break(const std::array<HookStep<MayBend>*, 1>& hooks, std::array<SwingRope, 1>& ropes,
                           const glm::vec3& velocity, const SwingStep& step) {
    const SwingResult result = swing(ropes, velocity, step);
    return hooks[0]->breaks(step) ? SwingResult{velocity - step.velocity} : result;
}

template <bool MayBend>
SwingResult swing_or_break(const std::array<HookStep<MayBend>*, 2>& hooks, std::array<SwingRope, 2>& ropes,
                           const glm::vec3& velocity, const SwingStep& step) {
    const std::array<SwingRope, 2> unswung = ropes;
    const std::array<RopeState, 2> states{hooks[0]->state().rope, hooks[1]->state().rope};
    if (ropes[0].holds() && ropes[1].holds() && hooks[0]->state().anchor.body == hooks[1]->state().anchor.body) {
        // Each rope may count on only half of a body that both pull.
        for (SwingRope& rope : ropes) {
            rope.player_share /= 2.0f - rope.player_share;
        }
    }
    for (;;) {
        const SwingResult result = swing(ropes, velocity, step);
        const std::array broke{hooks[0]->breaks(step), hooks[1]->breaks(step)};
        if (!broke[0] && !broke[1]) {
            return result;
        }
        for (std::size_t i = 0; i < 2; ++i) {
            if (ropes[i].settings != nullptr) {
                ropes[i] = unswung[i];
                *ropes[i].state = states[i];
            } else {
                ropes[i] = {};
            }
        }
    }
}

/// Swings the player on every hook that has begun its step, finishes those steps, and returns the velocity change.
template <std::size_t Count, bool MayBend>
glm::vec3 swing_hooks(const std::array<HookStep<MayBend>*, Count>& hooks, std::array<SwingRope, Count>& ropes,
                      const GrapplePlayer& player, float dt) {
    glm::vec3 velocity = player.velocity;
    bool held = false;
    SwingStep step{dt, player.velocity, player.acceleration};
    for (std::size_t i = 0; i < Count; ++i) {
        const GrappleState& state = hooks[i]->state();
        if (state.owed_velocity != glm::vec3(0.0f)) {
            velocity += owed_velocity(state, player.velocity);
        }
        held = held || ropes[i].holds();
        if (ropes[i].holds() && state.last_sub_step > step.last_sub_step) {
            step.last_sub_step = state.last_sub_step;
            step.last_acceleration = state.last_acceleration;
        }
    }
    if (!held) {
        const HookStep<MayBend>* booster = hooks.back()->earned_boost() ? hooks.back() : hooks.front();
        velocity = booster->boosted(velocity);
    }
    SwingResult result = swing_or_break(hooks, ropes, velocity, step);
    for (HookStep<MayBend>* hook : hooks) {
        hook->load_anchor(result, dt);
        hook->look_ahead(step, result);
    }
    result.owed_velocity /= static_cast<float>(Count);
    for (HookStep<MayBend>* hook : hooks) {
        hook->finish(step, result);
    }
    return result.velocity_change;
}

} // namespace whipcord::detail
