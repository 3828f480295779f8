// A dynamic body during one step of the ropes that pull it.
//
// The ropes take short sub-steps on a copy of the body. The host takes one step, v += a dt, x += v dt, so it is handed
// the mean of the impulse that has built up, which takes it to the same place, and is owed the rest. That step is a
// leapfrog, whose kick should span (last dt + dt) / 2; the push also makes up the difference.
//
// A hard pull rocks a light body at some frequency w, and a step of t can follow that only while w t < 1. For a free
// body t is the sub-step. For one that is held it is the host's step, since the joint acts only then. A faster body is
// passed only 1 / (w t)^2 of the pull that rocks it, which is the same as to give it more inertia, and it is damped.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"
#include "../../tie.hpp"
#include "../../tie_state.hpp"
#include "body_hold.hpp"
#include "body_motion.hpp"
#include "throw_guard.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// The square of the frequency at which a rope rocks a body, for each unit of tension.
struct Rocking {
    float free = 0.0f; ///< About its centre of mass.
    float held = 0.0f; ///< About the pivot on which the world holds it.
};

class TiedBody {
public:
    static constexpr float top_speed = 1e4f; // In m/s. These two keep wild input finite.
    static constexpr float top_spin = 200.0f;

    TiedBody() = default;

    /// `gravity` is the acceleration that the host is known to add. `point` is where the first rope meets the body.
    TiedBody(const Space& space, const BodyState& state, const glm::vec3& gravity, const glm::vec3& point,
             const RopeBodyState& memory)
        : state_(state), hold_(state, gravity, memory, space.units_per_metre),
          turning_(hold_.inertia.turning_across(
              normalise_or(storable(point - state.centre_of_mass), normalise(memory.pulled)))) {}

    [[nodiscard]] const BodyState& state() const { return state_; }
    [[nodiscard]] const RopeBodyState& memory() const { return hold_.memory; }
    [[nodiscard]] const glm::vec3& velocity() const { return run_.velocity.linear; }
    [[nodiscard]] const glm::vec3& spin() const { return run_.velocity.angular; }

    /// The change of velocity that a rope's impulse gives.
    [[nodiscard]] Spatial answer_to(const Spatial& impulse) const { return moved_by(passed_on(impulse)); }

    /// For a rope at `arm` from the centre of mass, whose force is `pull` times its tension. A body that stands on its
    /// pivot is not rocked.
    [[nodiscard]] Rocking rocking_from(const glm::vec3& arm, const glm::vec3& pull) const {
        const glm::vec3 lever = arm - normalise(hold_.axis().linear) * memory().pivot;
        const float reach = maximum(length(lever) * length(pull) + minimum(dot(lever, pull), 0.0f), 0.0f);
        // The parallel axis theorem, for each of the two axes in `turning_`.
        const float further = storable(0.5f * square(memory().pivot) * turning_) / state_.inverse_mass;
        return {storable(length(arm) * length(pull) * turning_), storable(reach * turning_ / (1.0f + further))};
    }

    /// Notes a rope's tension in a sub-step that is `weight` of the step.
    void add_load(float tension, const Rocking& rocking, float weight) {
        run_.rocking = storable(run_.rocking + tension * rocking.free);
        run_.most_rocking = maximum(run_.most_rocking, run_.rocking);
        run_.swaying = storable(run_.swaying + weight * tension * rocking.held);
        run_.load = storable(run_.load + weight * tension * state_.inverse_mass);
    }

    /// Ends any reduction of the pull.
    void take_whole_pull() { hold_.memory.share = 1.0f; }

    /// Expects a held body to yield a little in a step of `dt`, so that a tension that nothing needs dies away.
    void relax(float dt) {
        constexpr float lifetime = 0.15f;
        constexpr float furthest = 5e-4f; // In m.
        const float response = memory().response < surely_held ? memory().response : 0.0f;
        const float rate = -hold_.along(hold_.pulled) * response * (1.0f - fading(lifetime, dt));
        yield_ = hold_.axis() * -clamped(rate, 0.0f, 2.0f * furthest * hold_.metre / square(dt));
    }

    /// Readies the body for the loads that have been noted, in a step of `dt` with sub-steps of `h`.
    void brace(float h, float dt) { bracing_ = bracing_for(hold_.outside, h, dt); }

    /// Goes back to the start of the step. `last_h` is the length of the last step's sub-steps.
    void begin(float last_h) {
        const float lag = 0.5f * maximum(memory().last_dt - last_h, 0.0f);
        const Spatial others = hold_.gravity + hold_.outside;
        const float withheld = bracing_.passed.across / bracing_.passed.along - 1.0f;
        run_ = {};
        run_.acceleration = (others + (hold_.pulled - hold_.response_to(hold_.pulled))) * drive_ + yield_;
        run_.steadying = hold_.inertia.impulse_for(hold_.scaled_motion(others, {0.0f, withheld}));
        run_.velocity = host_velocity() - hold_.axis() * memory().jitter + run_.acceleration * lag;
        give(hold_.owed);
    }

    /// Starts a sub-step whose kick spans `span` seconds.
    void kick(float span) {
        const float braking = bracing_.damping * span;
        run_.velocity = run_.velocity + run_.acceleration * span;
        run_.rocking = 0.0f;
        const glm::vec3 lost_spin = spin() * (braking / (1.0f + braking));
        const float pivot = maximum(memory().pivot, 0.0f) * (1.0f - memory().response);
        const Spatial lost{storable(cross(normalise(hold_.axis().linear), lost_spin) * pivot), lost_spin};
        give(run_.steadying * span - hold_.inertia.impulse_for(lost));
    }

    void push(const Spatial& impulse) {
        run_.tug = run_.tug + impulse;
        give(passed_on(impulse));
    }

    /// Ends a sub-step that is `fraction` of the step.
    void drift(float fraction) {
        run_.borrowed.add(hold_.inertia, hold_.inertia.motion_from(run_.tug) - answer_to(run_.tug), run_.velocity);
        run_.tug = {};
        run_.mean_impulse = run_.mean_impulse + run_.impulse * fraction;
    }

    /// Looks at the step that was just tried. Returns true if the body has changed, so that it must be tried again.
    bool revise(float h, float dt) {
        constexpr float tolerance = 1.5f;
        const Spatial change = pull(dt) - hold_.pulled;
        if (would_be_thrown(change, dt)) {
            hold_.memory.response = hold_.memory.side_response = 1.0f;
            hold_.memory.tested = hold_.memory.side_tested = 0.0f;
            return true;
        }
        const float last_pull = hold_.inertia.size_of(hold_.pulled);
        const float covered = run_.borrowed.covered(hold_.thrown, last_pull, maximum(dt, span(dt)), hold_.metre);
        if (covered < 1.0f) {
            const Spatial working = run_.borrowed.part_of(hold_.inertia, host_velocity());
            hold_.thrown.motion = hold_.thrown.motion + working * (1.0f - covered);
            drive_ *= covered;
            return true;
        }
        const Bracing needed = bracing_for(hold_.outside_after(change), h, dt);
        if (needed.passed.across * tolerance > bracing_.passed.across && needed.twist * tolerance > bracing_.twist) {
            return false;
        }
        bracing_ = needed;
        return true;
    }

    /// Ends the step, and returns what the host should apply. A body that rests with its ropes slack gets nothing.
    RopePush finish(float dt) {
        constexpr float free_fall = 1.0f; // In m/s^2. A body on which less than this acts is in the air.
        const Spatial outside = hold_.outside_after(pull(dt) - hold_.pulled);
        const Spatial acceleration = hold_.gravity + outside;
        const bool in_air = length(outside.linear) < free_fall * hold_.metre;
        Spatial push;
        Spatial expected = host_velocity() + acceleration * dt;
        if (is_pulled() || in_air) {
            push = run_.mean_impulse + hold_.inertia.impulse_for(acceleration) * (span(dt) - dt);
            const Spatial given = hold_.inertia.motion_from(push);
            expected = expected + given;
            // What holds the body may move too, so it takes a change of pull over the span. But a rope never lifts.
            const float taken = hold_.along(hold_.outside - outside) * (span(dt) - dt);
            push = push + hold_.inertia.impulse_for(hold_.axis() * minimum(taken, maximum(-hold_.along(given), 0.0f)));
        }
        push = push - hold_.inertia.impulse_for(hold_.thrown.motion);
        forget(in_air, dt);
        remember(expected, dt);
        return {BodyId::none, {}, push.linear, push.angular};
    }

private:
    /// What changes during the sub-steps. Impulses count from the start of the step.
    struct Run {
        Spatial velocity{};
        Spatial acceleration{};
        Spatial steadying{}; // The force by which added inertia slows what gravity does.
        Spatial impulse{};
        Spatial mean_impulse{};
        Spatial tug{}; // The ropes' whole impulse in this sub-step.
        BorrowedWork borrowed{};
        float rocking = 0.0f; // These three are squares of frequencies.
        float most_rocking = 0.0f;
        float swaying = 0.0f;
        float load = 0.0f; // The sum of the tensions, as an acceleration.
    };

    /// How much of the ropes' pull reaches the body in this step.
    struct Bracing {
        HoldFactors passed{};
        float twist = 1.0f;   // A further factor for the angular part.
        float damping = 0.0f; // Of the spin, in 1/s.
    };

    [[nodiscard]] float span(float dt) const { return 0.5f * (memory().last_dt + dt); }
    [[nodiscard]] bool is_pulled() const { return !(run_.mean_impulse == Spatial{}); }

    /// The velocity that the host's body has once `finish` has taken a throw out of it.
    [[nodiscard]] Spatial host_velocity() const {
        return Spatial{state_.velocity, state_.angular_velocity} - hold_.thrown.motion;
    }

    [[nodiscard]] Spatial pull(float dt) const {
        return hold_.inertia.motion_from(run_.mean_impulse) * (1.0f / span(dt));
    }
    [[nodiscard]] Spatial passed_on(const Spatial& impulse) const {
        return hold_.scaled_impulse({impulse.linear, impulse.angular * bracing_.twist}, bracing_.passed);
    }
    [[nodiscard]] Spatial moved_by(const Spatial& impulse) const {
        return hold_.response_to(hold_.inertia.motion_from(impulse));
    }

    void give(const Spatial& impulse) {
        const Spatial velocity = run_.velocity + moved_by(impulse);
        run_.impulse = run_.impulse + impulse;
        run_.velocity = {limit_length(velocity.linear, top_speed * hold_.metre),
                         limit_length(velocity.angular, top_spin)};
    }

    /// A jolt that would take a free body far in one step can take a held one through its floor. The pull on a body
    /// that stands still therefore grows to that size only gradually.
    [[nodiscard]] float bearable_share(float dt) const {
        constexpr float furthest_move = 0.3f; // In m.
        constexpr float fastest_growth = 1.2f;
        constexpr float least_fraction = 0.2f;
        constexpr float firm_response = 0.07f;
        constexpr float still_speed = 0.3f; // In m/s.
        const RopeBodyState& known = memory();
        if (known.response > firm_response || std::fabs(hold_.along(host_velocity())) > still_speed * hold_.metre) {
            return known.share;
        }
        const float bearable = maximum(furthest_move * hold_.metre / square(dt),
                                       fastest_growth * maximum(hold_.inertia.size_of(hold_.pulled), known.proven));
        return clamped(bearable / maximum(run_.load, bearable), least_fraction * known.share, known.share);
    }

    [[nodiscard]] Bracing bracing_for(const Spatial& outside, float h, float dt) const {
        constexpr float damping_onset = 8.0f; // In rad/s, to each side of `fast_rocking`.
        constexpr float most_remembered = 16.0f;
        const RopeBodyState& known = memory();
        // Inertia that came and went with each sway would pump it, so the recent peak counts.
        const float peak = clamped(known.swaying, run_.swaying, most_remembered * run_.swaying);
        const float share = bearable_share(dt);
        const float swaying = peak * minimum(share, hold_.inertia.size_of(outside) / maximum(run_.load, 1e-6f));
        const float rocking = run_.most_rocking * share;
        const float across = 1.0f / maximum(1.0f, swaying * square(maximum(dt, known.last_dt)));
        const float twist = 1.0f / maximum(1.0f, rocking * square(h) * across);
        const float rate = std::sqrt(maximum(rocking, swaying));
        return {{share, share * across},
                twist,
                rate * std::sqrt(across * twist) * smooth_step(-1.0f, 1.0f, (rate - fast_rocking) / damping_onset)};
    }

    /// Whether a body that counts as held would be thrown by this change of pull, were it free after all.
    [[nodiscard]] bool would_be_thrown(const Spatial& change, float dt) const {
        constexpr float most_growth = 8.0f;    // A pull that is being found grows more slowly than this.
        constexpr float harmless_speed = 1.0f; // In m/s.
        const float allowed =
            maximum(most_growth * hold_.inertia.size_of(hold_.pulled), harmless_speed * hold_.metre / span(dt));
        return hold_.inertia.size_of(change - hold_.response_to(change)) > allowed + memory().proven;
    }

    /// A body whose ropes are slack stops counting as held: in time if it rests, and at once if it falls.
    void forget(bool in_air, float dt) {
        constexpr float hold_time = 0.5f;
        constexpr float sway_time = 0.3f;
        constexpr float strong_hold = 30.0f; // In m/s^2.
        RopeBodyState& known = hold_.memory;
        const float kept = in_air && !is_pulled() ? 0.0f : fading(hold_time, dt);
        known.proven *= kept;
        known.swaying = maximum(run_.swaying, known.swaying * fading(sway_time, dt));
        if (!is_pulled() && known.proven < strong_hold * hold_.metre) {
            known.response /= maximum(kept, known.response);
            known.side_response /= maximum(kept, known.side_response);
        }
    }

    void remember(const Spatial& expected, float dt) {
        const auto store = [](const Spatial& value, glm::vec3& linear, glm::vec3& angular) {
            linear = value.linear;
            angular = value.angular;
        };
        RopeBodyState& known = hold_.memory;
        store(expected, known.velocity, known.spin);
        store(hold_.outside, known.outside, known.outside_spin);
        store(pull(dt), known.pulled, known.pulled_spin);
        store(pull(dt) - hold_.pulled, known.pull_change, known.pull_change_spin);
        // Sums of equal parts round, and what is left must not look like a pull.
        store(run_.impulse == hold_.owed ? Spatial{} : run_.impulse - run_.mean_impulse, known.owed, known.owed_spin);
        known.last_span = span(dt);
        known.last_dt = dt;
    }

    BodyState state_{};
    BodyHold hold_{};
    float turning_ = 0.0f;
    Spatial yield_{};    ///< An acceleration.
    float drive_ = 1.0f; ///< The fraction of the outside acceleration that counts in this step.
    Bracing bracing_{};
    Run run_{};
};

} // namespace whipcord::detail
