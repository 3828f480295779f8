// One step of one foot: keep or drop the lock, or swing towards the landing; find support; plant or lift.
//
// A swing that knows its landing closes the foot's gap over the ground on the way there. Otherwise a spring closes it.
// Either way a foot follows a slope or a lift with no lag.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "../../feet_state.hpp"
#include "../../feet_types.hpp"
#include "../../foot_ground.hpp"
#include "foot_height.hpp"
#include "foot_lock.hpp"
#include "foot_place.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "heel.hpp"
#include "landing.hpp"
#include "leg.hpp"
#include "look_ahead.hpp"
#include "stride.hpp"
#include "swing.hpp"
#include "tick.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class FootStep {
public:
    FootStep(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const Footprint& print,
             const FootMotion& motion, FootState& foot)
        : tick_(tick), settings_(*tick.settings), probe_(probe), leg_(leg), foot_(foot), up_(tick.up), print_(print),
          was_locked_(foot.phase == FootPhase::locked), motion_(motion),
          lock_(tick, leg, print, motion, foot), place_{{corrected(tick.body, leg.hip - tick.input->origin),
                                                         LegShape(leg).length()},
                                                        knee_span(tick, leg, foot),
                                                        foot.stride.down},
          placed_(place_.print) {}

    /// Makes at most `casts` casts.
    FootGoal run(std::uint32_t casts) {
        constexpr float wary_seconds = 1.0f;
        const std::uint32_t first_cast = probe_.query().casts();
        const bool down = is_down(tick_, leg_, print_, motion_, foot_);
        learn_stride(tick_, print_, motion_, down, foot_.stride);

        // Looking ahead may take only what leaves enough casts for the ground under the foot. A swing's first step
        // has its landing to choose.
        probe_.allow_casts(first_cast + (place_.was_down ? casts / 2 : casts * 2 / 5));
        const SpringState<glm::vec3> last_slope = foot_.slope;
        const float last_clearance = foot_.gap.value + maximum(foot_.lift, 0.0f);
        const FootSearch ahead = search(motion_.expected.centre);
        LandingPlan plan(tick_, ahead, print_, motion_, foot_);
        move(ahead, down ? std::nullopt : plan.follow(place_.top));
        probe_.allow_casts(first_cast + casts);
        const FootSupport support =
            FootHeight(tick_, probe_, leg_, print_, motion_, place_, foot_).settle(last_slope, last_clearance);

        FootGoal goal = goal_on(support);
        if (down) {
            const glm::vec3 on_flat = place_.top.hip + foot_.slip.value + up_ * (foot_.rise + foot_.gap.value);
            const glm::vec3 lifted = lifted_ankle(goal, heel_lift(goal, place_.top.hip, 0.0f, easy_heel_lift));
            learn_stance(tick_, place_.top, {goal.ankle - on_flat, lifted - on_flat}, print_.lift, !place_.was_down,
                         foot_.stride);
        }
        goal.event = change_phase(support, down && has_touched(support));
        lock_.note_contacts(placed_);
        plan.refine();
        foot_.wary = support.uneven ? wary_seconds : maximum(foot_.wary - tick_.dt, 0.0f);
        foot_.surface = slope_of(support.normal, up_);
        foot_.carried = print_.carried;
        foot_.lift = print_.lift;
        return goal;
    }

private:
    /// Moves and tilts the print, and sets its gap over the ground that it was on.
    void move(const FootSearch& ahead, const std::optional<SwingWay>& way) {
        const bool down = foot_.stride.down;
        FootSwing swing(tick_, ahead, print_, motion_, foot_);
        place_.lands = down && !place_.was_down && foot_.landing.chosen && motion_.ground_move;
        const bool guided = way.has_value();
        glm::vec3 slope = motion_.expected.slope;
        if (way) {
            slope = swing.advance(*way);
        } else {
            lock_.hold_or_release(place_.was_down);
        }
        if (place_.lands) {
            swing.land();
            slope = foot_.landing.slope;
        }
        foot_.landing = guided ? foot_.landing : FootLanding{};
        // The tilt follows ground already found, so that this step's probes go exactly where heel and toe will be.
        foot_.slope = tick_.foot_spring.advance(foot_.slope, slope);
        if (guided) {
            foot_.slope.value = mix(foot_.slope.value, foot_.landing.slope, swing.progress());
        } else if (place_.lands) {
            foot_.slope = {slope, glm::vec3(0.0f)};
        }
        confine(foot_.slope, max_foot_slope);
        placed_ = laid_print(tick_, print_, foot_);
        lock_.roll(placed_);
        if (!guided) {
            move_gap();
        }
    }

    WHIPCORD_FLATTEN [[nodiscard]] FootGoal goal_on(const FootSupport& support) const {
        const glm::vec3 base = placed_.centre + up_ * (foot_.rise + foot_.gap.value + print_.lift);
        FootGoal goal;
        goal.plane = {placed_.centre, foot_.rise, support.slope};
        goal.path_height = foot_.landing.chosen ? foot_.landing.path : foot_.rise;
        const float ankle_station =
            dot(mix(leg_.sole.heel, leg_.sole.toe, 0.5f), normalise(leg_.sole.heel - leg_.sole.toe));
        goal.path_point = placed_.centre - tick_.travel.along * foot_.landing.lead + placed_.heading * ankle_station;
        goal.clearance = foot_.gap.value + print_.lift;
        goal.room = maximum(goal.clearance - maximum(support.end_height - support.height, 0.0f), 0.0f);
        goal.heading = print_.heading;
        goal.riser = normalise(support.push);
        goal.top = place_.top;
        goal.span = place_.span;
        goal.correction = compose(placed_.correction, tick_.body.turn);
        goal.ankle = base + rotate(placed_.correction, print_.ankle);
        goal.heel = base + rotate(placed_.correction, print_.heel);
        goal.tip = base + rotate(placed_.correction, print_.tip);
        free_heel(tick_, leg_, print_, placed_, support, foot_, goal);
        return goal;
    }

    /// A foot that is still easing down from a higher step has not landed, whatever the animation says.
    [[nodiscard]] bool has_touched(const FootSupport& support) const {
        const bool sinking = foot_.gap.value > settings_.swing.clearance && foot_.gap.velocity < 0.0f;
        return support.ground == FootGround::walkable && (foot_.phase != FootPhase::swinging || !sinking);
    }

    [[nodiscard]] FootSearch search(const glm::vec3& at) const {
        return search_at(tick_, probe_, leg_, print_, motion_, at);
    }

    /// Stops the foot at a wall, and returns the gap that it needs for the step ahead.
    float gap_for_step_ahead() {
        const FootSwingSettings& swing = settings_.swing;
        if (foot_.phase == FootPhase::locked || !motion_.velocity || !tick_.input->on_ground ||
            settings_.probes == FootProbes::one_ray || swing.look_ahead <= 0.0f) {
            return 0.0f;
        }
        const glm::vec3 travel =
            placed_.centre - motion_.expected.centre + project_on_plane(*motion_.velocity, up_) * swing.look_ahead;
        FootSearch ahead = search(placed_.centre);
        ahead.raised = maximum(foot_.gap.value, 0.0f);
        const std::optional<StepAhead> step = find_step_ahead(ahead, print_, placed_, travel);
        if (!step) {
            return 0.0f;
        }
        foot_.slip.value += step->push(placed_.centre - motion_.expected.centre);
        confine(foot_.slip, tick_.most_slip());
        placed_.centre = print_.centre + foot_.slip.value;
        if (foot_.stride.down && is_striding(tick_, foot_.stride)) {
            return 0.0f; // It is landing, and will go no further.
        }
        const float shortfall = step->height + minimum(step->height, swing.clearance) - maximum(print_.lift, 0.0f);
        return maximum(shortfall, 0.0f) * (1.0f - smooth_step(0.5f, 1.0f, step->distance / length(travel)));
    }

    /// The spring alone would leave a foot in the air after its animation has landed, so that one hurries down.
    void move_gap() {
        // A planted foot whose lock has let go is picked up on its way back, so that it shuffles and does not skate.
        constexpr float arc = 0.25f; // Of the way that is left.
        const float way = length(foot_.slip.value) - FootLock::to_return * settings_.lock.max_distance;
        const float shuffle =
            foot_.phase == FootPhase::planted ? clamped(arc * way, 0.0f, settings_.swing.clearance) : 0.0f;
        const float wanted = maximum(gap_for_step_ahead(), shuffle);
        const float hurried = maximum(foot_.gap.value - settings_.swing.climb_speed * tick_.dt, wanted);
        foot_.gap = (motion_.ground_move ? tick_.foot_spring : tick_.release_spring).advance(foot_.gap, wanted);
        if (foot_.stride.down && foot_.phase == FootPhase::swinging && motion_.ground_move &&
            foot_.gap.value > hurried) {
            foot_.gap = {hurried, hurried > wanted ? minimum(foot_.gap.velocity, 0.0f) : 0.0f};
        }
    }

    std::optional<FeetEvent> change_phase(const FootSupport& support, bool planted) {
        const bool was_planted = foot_.phase != FootPhase::swinging;
        const glm::vec3 velocity = motion_.velocity.value_or(glm::vec3(0.0f));
        const float landing_speed = maximum(foot_.landing_speed, -dot(velocity, up_));
        foot_.landing_speed = planted || was_planted ? 0.0f : landing_speed;
        const auto event_of = [&](FeetEventKind kind, float speed) {
            const glm::vec3 point = tick_.input->origin + from_foothold(tick_, foot_.hold, foot_.hold.point);
            return FeetEvent{kind, 0, foot_.steps, point, speed, foot_.hold.collider};
        };
        std::optional<FeetEvent> event;
        if (was_planted && !planted) {
            foot_.phase = FootPhase::swinging;
            event = event_of(FeetEventKind::lifted, length(velocity));
        }
        take_foothold(tick_, probe_.query(), motion_, support, placed_, foot_);
        if (planted && !was_planted) {
            foot_.phase = FootPhase::planted;
            ++foot_.steps;
            event = event_of(FeetEventKind::planted, landing_speed);
        }
        if (foot_.phase == FootPhase::planted && !was_locked_) {
            lock_.take(!was_planted);
        }
        return event;
    }

    const FeetTick& tick_;
    const FeetSettings& settings_;
    GroundProbe& probe_;
    const LegInput& leg_;
    FootState& foot_;
    glm::vec3 up_;
    const Footprint& print_;
    bool was_locked_;
    const FootMotion& motion_;
    FootLock lock_;
    FootPlace place_;
    PlacedPrint& placed_;
};

} // namespace whipcord::detail
