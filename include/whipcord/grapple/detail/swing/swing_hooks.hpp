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

/// Swings the player on every hook that has begun its step, finishes those steps, and returns the velocity change.
template <std::size_t Count>
glm::vec3 swing_hooks(const std::array<HookStep*, Count>& hooks, const GrapplePlayer& player, float dt) {
    glm::vec3 velocity = player.velocity;
    const HookStep* booster = nullptr;
    bool held = false;
    SwingStep step{dt, player.acceleration};
    for (const HookStep* hook : hooks) {
        velocity += owed_velocity(hook->state(), player.velocity);
        booster = hook->earned_boost() ? hook : booster;
        held = held || hook->rope().holds();
        if (const GrappleState& state = hook->state();
            hook->rope().holds() && state.last_sub_step > step.last_sub_step) {
            step.last_sub_step = state.last_sub_step;
            step.steady_acceleration = agreed(player.acceleration, state.last_acceleration);
        }
    }
    if (booster != nullptr && !held) {
        velocity = booster->boosted(velocity);
    }
    std::array<SwingRope, Count> ropes;
    SwingResult result;
    for (bool broke = true; broke;) {
        for (std::size_t i = 0; i < Count; ++i) {
            ropes[i] = hooks[i]->rope();
        }
        if constexpr (Count == 2) {
            if (ropes[0].holds() && ropes[1].holds() &&
                hooks[0]->state().anchor.body == hooks[1]->state().anchor.body) {
                // Each rope may count on only half of a body that both pull.
                for (SwingRope& rope : ropes) {
                    rope.player_share /= 2.0f - rope.player_share;
                }
            }
        }
        result = swing(ropes, velocity, step);
        broke = false;
        for (std::size_t i = 0; i < Count; ++i) {
            broke = hooks[i]->breaks_under(ropes[i], step) || broke;
        }
    }
    result.velocity_change += velocity - player.velocity;
    for (std::size_t i = 0; i < Count; ++i) {
        hooks[i]->load_anchor(ropes[i], result, dt);
        hooks[i]->look_ahead(ropes[i], step, result);
    }
    result.owed_velocity /= static_cast<float>(Count);
    for (std::size_t i = 0; i < Count; ++i) {
        hooks[i]->finish(ropes[i], result, dt);
    }
    return result.velocity_change;
}

} // namespace whipcord::detail
