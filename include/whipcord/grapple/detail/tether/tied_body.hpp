// A dynamic body during one step of the ropes that pull it.
//
// The ropes take short sub-steps on a copy of the body. The host takes one step, v += a dt, x += v dt, so it is handed
// the mean of the impulse that has built up, which takes it to the same place, and is owed the rest. That step is a
// leapfrog, whose kick should span (last dt + dt) / 2; the push also makes up the difference.
//
// The host tells of no contacts, joints or thrust. They show as the gap between the expected and the true velocity, and
// are taken to go on. A body that does not answer a change in the pull is being held, and counts as heavier.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"
#include "../../tie.hpp"
#include "../../tie_state.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// Returns `v`, no longer than `most`, for a `v` of any finite size.
inline glm::vec3 bounded(const glm::vec3& v, float most) { return limit_length(storable(v), most); }

class TiedBody {
public:
    static constexpr float top_speed = 1e4f; // In m/s. These two keep wild input finite.
    static constexpr float top_spin = 200.0f;

    TiedBody() = default;

    /// `gravity` is the acceleration that the host is known to add. `point` is where the first rope meets the body.
    TiedBody(const Space& space, const BodyState& state, const glm::vec3& gravity, const glm::vec3& point,
             const RopeBodyState& memory)
        : state_(state), gravity_(gravity), arm_(bounded(point - state.centre_of_mass, from_si(space, 1e3f))),
          metre_(space.units_per_metre), memory_(memory) {
        if (!is_pause(memory_.last_dt)) {
            learn();
        }
    }

    [[nodiscard]] const BodyState& state() const { return state_; }
    [[nodiscard]] const RopeBodyState& memory() const { return memory_; }
    [[nodiscard]] const glm::vec3& velocity() const { return run_.velocity; }
    [[nodiscard]] const glm::vec3& spin() const { return run_.spin; }
    [[nodiscard]] float inverse_mass() const { return memory_.response * state_.inverse_mass; }

    /// The spin that a rope's angular impulse gives in this sub-step.
    [[nodiscard]] glm::vec3 spin_from(const glm::vec3& twist) const {
        return turned(twist) * (memory_.response * run_.turning);
    }

    /// Goes back to the start of the step. `last_h` is the length of the last step's sub-steps.
    void begin(float last_h) {
        const float held = 1.0f - memory_.response;
        const float lag = 0.5f * maximum(memory_.last_dt - last_h, 0.0f);
        run_ = {};
        run_.acceleration = gravity_ + memory_.outside + memory_.pulled * held;
        run_.spin_acceleration = memory_.outside_spin + memory_.pulled_spin * held;
        run_.velocity = state_.velocity + run_.acceleration * lag;
        run_.spin = state_.angular_velocity + run_.spin_acceleration * lag;
        push(memory_.owed, memory_.owed_spin);
    }

    /// Starts a sub-step whose kick spans `span` seconds.
    void kick(float span) {
        run_.velocity = bounded(run_.velocity + run_.acceleration * span, top_speed * metre_);
        run_.spin = bounded(run_.spin + run_.spin_acceleration * span, top_spin);
        // A hard pull on a light body would rock it faster than the sub-steps can follow. It gets more inertia instead.
        const glm::mat3& inertia = state_.inverse_inertia;
        const float nimblest = maximum(inertia[0].x, maximum(inertia[1].y, inertia[2].z)) * memory_.response;
        run_.turning = 1.0f / maximum(1.0f, run_.rocking * span * span * nimblest);
        run_.rocking = 0.0f;
    }

    /// Notes a rope's force times its lever, for the next sub-step.
    void add_rocking(float moment) { run_.rocking += storable(moment); }

    void push(const glm::vec3& impulse, const glm::vec3& twist) {
        run_.impulse = storable(run_.impulse + impulse);
        run_.twist = storable(run_.twist + twist * run_.turning);
        run_.velocity = bounded(run_.velocity + storable(impulse) * inverse_mass(), top_speed * metre_);
        run_.spin = bounded(run_.spin + spin_from(twist), top_spin);
    }

    /// Ends a sub-step that is `fraction` of the step.
    void drift(float fraction) {
        run_.mean_impulse += run_.impulse * fraction;
        run_.mean_twist += run_.twist * fraction;
    }

    /// Stops counting the body as held if this step would throw it, were it free after all. Returns whether it did.
    bool doubt_hold(float dt) {
        constexpr float most_growth = 8.0f; // A pull that is being found grows more slowly than this.
        constexpr float harmless_speed = 1.0f;
        const glm::vec3 last = memory_.pulled * span(dt);
        const float throw_speed = length(storable(run_.mean_impulse * state_.inverse_mass - last));
        if (memory_.response < 1.0f &&
            throw_speed >
                maximum(most_growth * length(storable(last)), harmless_speed * metre_) + memory_.proven * span(dt)) {
            memory_.response = 1.0f;
            return true;
        }
        return false;
    }

    /// Ends the step, and returns what the host should apply. A body that rests with its ropes slack gets nothing.
    RopePush finish(float dt) {
        constexpr float free_fall = 1.0f;   // In m/s^2. A body on which less than this acts is in the air.
        constexpr float forget_time = 0.5f; // In which a body that is not pulled stops counting as held.
        const glm::vec3 pulled = storable(run_.mean_impulse * (state_.inverse_mass / span(dt)));
        const glm::vec3 pulled_spin = storable(turned(run_.mean_twist) / span(dt));
        const float held = 1.0f - memory_.response;
        memory_.pull_change = at_point(pulled - memory_.pulled, pulled_spin - memory_.pulled_spin);
        memory_.outside = storable(memory_.outside - (pulled - memory_.pulled) * held);
        memory_.outside_spin = storable(memory_.outside_spin - (pulled_spin - memory_.pulled_spin) * held);
        memory_.pulled = pulled;
        memory_.pulled_spin = pulled_spin;

        RopePush result;
        const bool is_pulled = run_.mean_impulse != glm::vec3(0.0f) || run_.mean_twist != glm::vec3(0.0f);
        const bool in_air = length(memory_.outside) < free_fall * metre_;
        const glm::vec3 acceleration = gravity_ + memory_.outside;
        if (is_pulled || in_air) {
            result.impulse = storable(run_.mean_impulse + acceleration * (span(dt) - dt) / state_.inverse_mass);
            result.angular_impulse = storable(run_.mean_twist);
        }
        memory_.velocity = storable(state_.velocity + acceleration * dt + result.impulse * state_.inverse_mass);
        memory_.spin =
            storable(state_.angular_velocity + memory_.outside_spin * span(dt) + turned(result.angular_impulse));
        // Sums of equal parts round, and what is left must not look like a pull.
        const bool spent = run_.impulse == memory_.owed && run_.twist == memory_.owed_spin;
        memory_.owed = spent ? glm::vec3(0.0f) : storable(run_.impulse - run_.mean_impulse);
        memory_.owed_spin = spent ? glm::vec3(0.0f) : storable(run_.twist - run_.mean_twist);
        const float kept = in_air && !is_pulled ? 0.0f : forget_time / (forget_time + dt);
        memory_.proven *= kept;
        memory_.response = is_pulled ? memory_.response : memory_.response / maximum(kept, memory_.response);
        memory_.last_span = span(dt);
        memory_.last_dt = dt;
        return result;
    }

private:
    /// What changes during the sub-steps. Impulses count from the start of the step.
    struct Run {
        glm::vec3 velocity{0.0f};
        glm::vec3 spin{0.0f};
        glm::vec3 acceleration{0.0f};
        glm::vec3 spin_acceleration{0.0f};
        glm::vec3 impulse{0.0f};
        glm::vec3 twist{0.0f};
        glm::vec3 mean_impulse{0.0f};
        glm::vec3 mean_twist{0.0f};
        float rocking = 0.0f;
        float turning = 1.0f;
    };

    [[nodiscard]] float span(float dt) const { return 0.5f * (memory_.last_dt + dt); }
    [[nodiscard]] glm::vec3 turned(const glm::vec3& twist) const {
        return storable(whipcord::spin_from(state_, storable(twist)));
    }
    [[nodiscard]] glm::vec3 at_point(const glm::vec3& linear, const glm::vec3& angular) const {
        return storable(linear + cross(angular, arm_));
    }

    void learn() {
        // What lasts is at most a reaction to the ropes and a few times gravity. More than that was a collision.
        constexpr float most_reaction = 1.5f;
        constexpr float most_thrust = 30.0f;         // In m/s^2, and in rad/s^2.
        constexpr float least_telling_change = 0.5f; // In m/s^2.
        constexpr float fastest_fall = 0.25f;        // Of the response, in one step.
        constexpr float surely_held = 0.25f;         // A response below this.
        const float span = maximum(memory_.last_span, min_time_step);
        const glm::vec3 gap = storable((state_.velocity - memory_.velocity) / span);
        const glm::vec3 spin_gap = storable((state_.angular_velocity - memory_.spin) / span);
        const float asked = length_squared(memory_.pull_change);
        if (asked > square(least_telling_change * metre_)) {
            // To guess too heavy is unstable, so the guess is twice what was seen, and it falls gradually.
            const float seen = memory_.response + dot(at_point(gap, spin_gap), memory_.pull_change) / asked;
            // Only a large change shows a hold. A sprung deck, whose spring takes up a small one, is not held.
            constexpr float least_holding_change = 10.0f; // In m/s^2.
            const float fall = asked > square(least_holding_change * metre_) ? fastest_fall : 1.0f;
            memory_.response = clamped(2.0f * seen, maximum(fall * memory_.response, 1e-3f), 1.0f);
        }
        memory_.outside =
            bounded(memory_.outside + gap, storable(most_reaction * length(memory_.pulled) + most_thrust * metre_));
        memory_.proven =
            memory_.response < surely_held
                ? storable(maximum(memory_.proven, minimum(length(memory_.outside), length(memory_.pulled))))
                : memory_.proven;
        memory_.outside_spin = bounded(memory_.outside_spin + spin_gap,
                                       storable(most_reaction * length(memory_.pulled_spin) + most_thrust));
    }

    BodyState state_{};
    glm::vec3 gravity_{0.0f};
    glm::vec3 arm_{0.0f};
    float metre_ = 1.0f;
    RopeBodyState memory_{};
    Run run_{};
};

} // namespace whipcord::detail
