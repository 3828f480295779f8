// The dynamic bodies that a rope bends round.
//
// Where the host applies the rope's push, such a body adds its inverse mass to the rope's. Where it does not, nothing
// ever slows the body, and a pebble would haul the player as hard as a crane. The rope then counts the work that it
// takes, and lets a body through once that is more than the body has to give.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "../../state.hpp"
#include "../../wrap_types.hpp"
#include "chain.hpp"
#include "probe.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// What a tension of 1 does to the body under a run of bends.
struct BodyUnderRope {
    BodyId id = BodyId::none;
    BodyState state{};
    glm::vec3 force{0.0f};
    glm::vec3 torque{0.0f};
    float growth = 0.0f;        ///< How fast the body's motion lengthens the rope's path.
    float speed_squared = 0.0f; ///< The most under any of the bends.
};

template <class Visitor> void for_each_dynamic_body(const RopeChain& chain, Visitor visit) {
    for (std::size_t i = 1; i < chain.last();) {
        const std::optional<BodyState> state = chain.probe().body(chain[i].body, chain[i].part);
        if (!state || state->inverse_mass <= 0.0f) {
            ++i;
            continue;
        }
        BodyUnderRope body{chain[i].body, *state};
        for (; i < chain.last() && chain[i].body == body.id; ++i) {
            const glm::vec3& at = chain[i].position;
            const glm::vec3 push = normalise(chain[i - 1].position - at) + normalise(chain[i + 1].position - at);
            const glm::vec3 velocity = storable(velocity_at(*state, at));
            body.force += push;
            body.torque += cross(at - state->centre_of_mass, push);
            body.growth -= dot(velocity, push);
            body.speed_squared = maximum(body.speed_squared, length_squared(velocity));
        }
        visit(body);
    }
}

/// The speed at which the bodies under the bends let the rope's end move, for each unit of impulse along the rope.
inline float inverse_mass_of_bends(const RopeChain& chain) {
    float total = 0.0f;
    for_each_dynamic_body(chain, [&](const BodyUnderRope& body) {
        const glm::vec3 torque = storable(body.torque);
        total += body.state.inverse_mass * length_squared(body.force) +
                 maximum(dot(torque, spin_from(body.state, torque)), 0.0f);
    });
    return storable(total);
}

/// Adds to `state.passing` each body that has been asked for more work than it could do.
inline void charge_bodies(WrapState& state, const RopeChain& chain, const RopeEnds& ends, float slack) {
    constexpr float settling = 0.1f; // m: a body at rest may shift this far under its own weight.
    const float gravity = from_si(ends.space, nominal_gravity);
    bool any = false;
    for_each_dynamic_body(chain, [&](const BodyUnderRope& body) {
        if (body.id == ends.anchor_body || lists(state.passing, body.id)) {
            return;
        }
        any = true;
        // Whatever bears the body's weight can bear as much again, so only the push beyond that is the body's own.
        const float mass = 1.0f / maximum(body.state.inverse_mass, 1.0f / max_magnitude);
        const float unborne = maximum(ends.tension - mass * gravity / maximum(length(body.force), 1e-6f), 0.0f);
        state.borrowed_work = storable(state.borrowed_work + unborne * body.growth * ends.dt);
        const bool pulls = ends.tension > 0.0f || slack < body.growth * ends.dt;
        const float asked = std::fabs(state.borrowed_work) + 0.5f * ends.mass * square(body.growth);
        const float energy = mass * (0.5f * body.speed_squared + gravity * from_si(ends.space, settling));
        if (pulls && asked > energy && !state.passing.push_back(body.id)) {
            state.passing.erase(0);
            state.passing.push_back(body.id);
        }
    });
    state.borrowed_work = any ? state.borrowed_work : 0.0f;
}

/// Hides the bodies that are passing through the rope and frees their bends. One that has come clear is solid again.
inline void let_bodies_pass(WrapState& state, RopeChain& chain) {
    RopeProbe& probe = chain.probe();
    for (std::size_t index = state.passing.size(); index > 0; --index) {
        const BodyId body = state.passing[index - 1];
        bool beside = false;
        for (std::size_t i = 1; i <= chain.last(); ++i) {
            if (chain[i].body == body) {
                chain[i] = loose_node(chain[i].position);
                beside = true;
            }
            const RopeSpan span = chain.span(i);
            beside = beside || probe.is_beside(body, span.from, span.to, 2.0f * probe.settings().clearance());
        }
        if (beside) {
            probe.hide(body);
        } else {
            state.passing.erase(index - 1);
        }
    }
}

} // namespace whipcord::detail
