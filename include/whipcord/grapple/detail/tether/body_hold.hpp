// Learns how the world holds a dynamic body that ropes pull.
//
// The host tells of no contacts, joints or thrust. They show as the gap between the expected and the true velocity, and
// are taken to go on. The direction of that outside force is the axis of the hold: a joint or a contact pushes only in
// a direction in which it stops the body. The body's response to a change of pull is measured along that axis, and
// across it, where a hinge or a rail may leave the body free.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"
#include "../../tie_state.hpp"
#include "body_motion.hpp"
#include "throw_guard.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// A factor for the part of a vector along the axis of the hold, and one for the rest.
struct HoldFactors {
    float along = 1.0f;
    float across = 1.0f;
};

/// In rad/s. A body that rocks faster than this needs care. A crate that hangs by a corner rocks more slowly.
inline constexpr float fast_rocking = 24.0f;

/// A body whose response is below this is held.
inline constexpr float surely_held = 0.25f;

/// The factor by which a memory that lasts for `lifetime` fades in `time`.
inline float fading(float lifetime, float time) { return lifetime / (lifetime + time); }

/// Accelerations are those of the last step. `memory` has the rest of what is known.
class BodyHold {
public:
    BodyHold() = default;

    BodyHold(const BodyState& state, const glm::vec3& host_gravity, const RopeBodyState& known, float units_per_metre)
        : inertia(state), memory(known), gravity{host_gravity}, outside{known.outside, known.outside_spin},
          pulled{known.pulled, known.pulled_spin}, owed{known.owed, known.owed_spin}, metre(units_per_metre) {
        find_axis();
        if (!is_pause(memory.last_dt)) {
            thrown = find_throw(inertia, memory, {state.velocity, state.angular_velocity}, metre);
            BodyState calmed = state;
            calmed.velocity -= thrown.motion.linear;
            calmed.angular_velocity -= thrown.motion.angular;
            learn(calmed);
        }
        if (was_thrown()) { // None of the last step's pull may go on.
            outside = outside_after(pulled * -1.0f);
            pulled = owed = {};
        }
        memory.last_velocity = state.velocity;
        memory.last_spin = state.angular_velocity;
        memory.last_rotation = state.pose.rotation;
    }

    [[nodiscard]] const Spatial& axis() const { return axis_; }
    [[nodiscard]] float along(const Spatial& motion) const { return storable(power_of(axis_momentum_, motion)); }

    [[nodiscard]] Spatial scaled_motion(const Spatial& motion, const HoldFactors& by) const {
        return by.along == by.across ? motion * by.along
                                     : motion * by.across + axis_ * ((by.along - by.across) * along(motion));
    }

    [[nodiscard]] Spatial scaled_impulse(const Spatial& impulse, const HoldFactors& by) const {
        const float extra = (by.along - by.across) * storable(power_of(impulse, axis_));
        return extra == 0.0f ? impulse * by.across : impulse * by.across + axis_momentum_ * extra;
    }

    /// What the body does when a free one would make this change of motion.
    [[nodiscard]] Spatial response_to(const Spatial& change) const {
        return scaled_motion(change, {memory.response, memory.side_response});
    }

    /// The outside acceleration, once the hold has taken up its part of a change in the pull.
    [[nodiscard]] Spatial outside_after(const Spatial& change) const {
        return outside - (change - response_to(change));
    }

    BodyInertia inertia{};
    RopeBodyState memory{};
    Spatial gravity{};
    Spatial outside{};
    Spatial pulled{};
    Spatial owed{};
    BodyThrow thrown{};
    float metre = 1.0f;

private:
    /// One step's evidence of a response.
    struct Trial {
        float asked = 0.0f;  // The size of the change in the pull.
        float seen = 0.0f;   // The fraction of it that the body followed.
        float weight = 0.0f; // From 0 to 1.
    };

    [[nodiscard]] float span() const { return maximum(memory.last_span, min_time_step); }

    [[nodiscard]] bool was_thrown() const {
        constexpr float least_throw = 0.2f; // In m/s.
        return thrown.speed > least_throw * metre;
    }

    void find_axis() {
        constexpr float least_reaction = 1e-3f; // In m/s^2.
        const float size = inertia.size_of(outside);
        axis_ = outside * (size > least_reaction * metre ? 1.0f / size : 0.0f);
        axis_momentum_ = inertia.momentum_of(axis_);
    }

    void learn(const BodyState& state) {
        constexpr float least_telling_time = 0.004f; // In a shorter step, the gap is mostly the host's rounding.
        constexpr float least_holding_change =
            10.0f;                                // In m/s^2. A sprung deck takes up a smaller one, and is not held.
        constexpr float least_side_change = 2.0f; // The same across the axis.
        const Spatial gap =
            Spatial{state.velocity - memory.velocity, state.angular_velocity - memory.spin} * (1.0f / span());
        const Spatial change{memory.pull_change, memory.pull_change_spin};
        const Spatial answer = response_to(change) + gap;
        const float trust = saturate(memory.last_dt / least_telling_time);
        const float held = 1.0f - memory.response;
        const float asked = along(change);

        // A held body may well answer less than was foreseen. Anything else counts only once two steps agree on it.
        const float surprise = storable(along(answer) - agreed(along(answer), memory.response * asked));
        const float firm = smooth_step(0.5f, 0.9f, held);
        const float rattle = firm * (surprise - agreed(surprise, memory.surprise));
        memory.surprise = surprise;
        outside = outside_after(change) + (gap - axis_ * rattle) * trust;
        hide_jitter(rattle);
        if (firm == 0.0f) {
            discount_collision(state, gap);
        }

        const float seen = asked * (along(answer) - rattle) / maximum(square(asked), 1e-6f);
        fit(memory.response, memory.tested, {std::fabs(asked), seen, trust}, least_holding_change);
        const float side = inertia.size_of(scaled_motion(change, {0.0f, 1.0f}));
        const float side_seen = inertia.size_of(scaled_motion(answer, {0.0f, 1.0f})) / maximum(side, 1e-3f);
        fit(memory.side_response, memory.side_tested, {side, side_seen, trust}, least_side_change);
        adjust_share(state, rattle, asked);
        bound_outside();
        bound_response(state);
        find_pivot(state, held);
        turn_with_body(state, held);
        find_axis();
    }

    /// Least squares with a fading memory. To guess too heavy is unstable, so the guess is twice what was seen, and it
    /// falls gradually, and only for a change of at least `least_change`.
    void fit(float& response, float& tested, const Trial& trial, float least_change) const {
        constexpr float lifetime = 0.1f;
        constexpr float noise = 0.5f;         // In m/s^2.
        constexpr float fastest_fall = 0.25f; // In one step.
        constexpr float most_pulls = 4.0f;    // One snatch must not outweigh all that follows it.
        const float evidence = square(trial.asked * trial.weight);
        const float most_tested = most_pulls * inertia.size_of(pulled) + least_change * metre;
        const float old = square(minimum(tested, most_tested)) * fading(lifetime, span());
        const float gain = evidence / (evidence + old + square(noise * metre));
        const float lowest = trial.asked > least_change * metre ? fastest_fall * response : response;
        response = clamped(mix(response, 2.0f * clamped(trial.seen, -1.0f, 1.0f), gain), maximum(lowest, 1e-3f), 1.0f);
        tested = storable(std::sqrt(old + evidence));
    }

    /// What has suddenly stopped a free body will hold it, but will not go on to drive it backwards.
    void discount_collision(const BodyState& state, const Spatial& gap) {
        constexpr float least_impact = 5.0f; // In m/s^2.
        constexpr float stopped = 0.5f;      // Of its speed.
        const glm::vec3 heading = normalise(memory.last_velocity);
        if (dot(gap.linear, heading) < -least_impact * metre &&
            std::fabs(dot(state.velocity, heading)) < stopped * length(memory.last_velocity)) {
            outside = outside - Spatial{heading} * minimum(dot((outside + pulled + gravity).linear, heading), 0.0f);
        }
    }

    /// In a hit-stop, a host that pushes a body out of the floor gives it a great speed that takes it nowhere.
    void hide_jitter(float surprise) {
        constexpr float lifetime = 0.05f;
        const float hit_stop = 1.0f - smooth_step(0.001f, 0.004f, memory.last_dt);
        memory.jitter = storable((memory.jitter * fading(lifetime, span()) + surprise * span()) * hit_stop);
    }

    /// Whatever moves with a body, it all falls back no faster than a few times gravity once the ropes let go. So a
    /// held body that a great pull hardly moves is heavy, even while that pull is too steady to measure it by.
    void bound_response(const BodyState& state) {
        constexpr float fastest_fall = 25.0f; // In m/s^2.
        constexpr float held_response = 0.5f;
        if (memory.response < held_response) {
            const Spatial change{state.velocity - memory.last_velocity, state.angular_velocity - memory.last_spin};
            const float most = fastest_fall * metre + inertia.size_of(change) / span();
            memory.response = clamped(most / maximum(inertia.size_of(pulled), most), 1e-3f, memory.response);
        }
    }

    /// Contacts that carry many times a body's weight may not converge, or be lost for a step, even under a steady
    /// force. A resting body that rattles so, or any that is thrown, gets a smaller share of the pull. One that moves
    /// soon gets all of it again.
    void adjust_share(const BodyState& state, float rattle, float asked) {
        constexpr float least_rattle = 1.0f;  // In m/s^2.
        constexpr float least_jump = 0.005f;  // In m/s.
        constexpr float model_error = 0.02f;  // Of a change in the pull.
        constexpr float resting_speed = 1.0f; // In m/s.
        constexpr float resting_response = 0.04f;
        constexpr float free_response = 0.9f;
        constexpr float hanging_pivot = 0.02f; // In m. A body that hangs from a joint has no contacts to spare.
        constexpr float fastest_fall = 0.25f;  // In one step.
        constexpr float least_share = 0.04f;
        constexpr float resting_recovery = 8.0f; // In s.
        constexpr float moving_recovery = 0.5f;  // In s.
        const float pull = inertia.size_of(pulled);
        const bool moves = length(agreed(state.velocity, memory.last_velocity)) > resting_speed * metre ||
                           memory.response > free_response;
        const bool rests = !moves && memory.pivot < hanging_pivot * metre &&
                           (memory.response < resting_response || memory.share < 1.0f);
        const float allowed = (least_rattle + least_jump / span()) * metre + model_error * std::fabs(asked);
        if ((was_thrown() || (rests && std::fabs(rattle) > allowed)) && pull > harmless_pull * metre) {
            const float kept = maximum(was_thrown() ? 0.0f : fastest_fall, harmless_pull * metre / pull);
            memory.share = maximum(least_share, memory.share * kept);
        } else {
            memory.share = saturate(memory.share / fading(moves ? moving_recovery : resting_recovery, span()));
        }
    }

    /// What lasts is at most a reaction to the ropes and a few times gravity. More than that was a collision.
    void bound_outside() {
        constexpr float most_reaction = 1.5f;
        constexpr float most_thrust = 30.0f; // In m/s^2.
        const float pull = inertia.size_of(pulled);
        const float most = most_reaction * pull + most_thrust * metre;
        const float size = inertia.size_of(outside);
        outside = outside * (most / maximum(most, size));
        if (memory.response < surely_held) {
            memory.proven = storable(maximum(memory.proven, minimum(size, pull)));
        }
    }

    /// A body that turns about the point `pivot * n` from its centre has dv = pivot (n x dw). This fits that.
    void find_pivot(const BodyState& state, float held) {
        constexpr float lifetime = 0.5f;
        constexpr float noise = 0.1f;      // In rad/s.
        constexpr float furthest = 100.0f; // In m.
        const glm::vec3 swing = cross(normalise(axis_.linear), storable(state.angular_velocity - memory.last_spin));
        const float evidence = square(memory.pivot_tested) * fading(lifetime, span()) + length_squared(swing) * held;
        const float error = dot(swing, state.velocity - memory.last_velocity - swing * memory.pivot);
        memory.pivot =
            clamped(memory.pivot + held * error / (evidence + square(noise)), -furthest * metre, furthest * metre);
        memory.pivot_tested = storable(std::sqrt(evidence));
    }

    /// The directions in which a joint holds a body turn with it. That matters only to one that sways fast.
    void turn_with_body(const BodyState& state, float held) {
        const float fraction = smooth_step(0.0f, square(fast_rocking), memory.swaying) * smooth_step(0.0f, 0.5f, held);
        if (fraction > 0.0f) {
            const glm::quat turn =
                rotation_from_vector(rotation_vector_between(memory.last_rotation, state.pose.rotation) * fraction);
            const auto turned = [&turn](const Spatial& v) {
                return Spatial{storable(rotate(turn, v.linear)), storable(rotate(turn, v.angular))};
            };
            outside = turned(outside);
            pulled = turned(pulled + gravity) - gravity;
            owed = turned(owed);
        }
    }

    Spatial axis_{}; ///< Its size is 1, or 0 if nothing acts on the body.
    Spatial axis_momentum_{};
};

} // namespace whipcord::detail
