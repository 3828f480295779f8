// One step of one foot: keep or drop the lock, or swing towards the landing; find support; plant or lift.
//
// A foot's height is that of its ground, a gap, and the animation's own lift. Each jump in the ground's height goes
// into the gap, so the foot never jumps. A swing that knows its landing closes the gap on the way there. Otherwise a
// spring closes it. Either way a foot follows a slope or a lift with no lag.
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
#include "foot_lock.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "heel.hpp"
#include "leg.hpp"
#include "look_ahead.hpp"
#include "sole_probe.hpp"
#include "stride.hpp"
#include "swing.hpp"
#include "tick.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class FootStep {
public:
    FootStep(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const Footprint& print,
             const FootMotion& motion, FootState& foot)
        : tick_(tick), settings_(*tick.settings), probe_(probe), leg_(leg), foot_(foot), up_(tick.up), print_(print),
          was_locked_(foot.phase == FootPhase::locked), was_down_(foot.stride.down), motion_(motion),
          lock_(tick, leg, print, motion, foot), top_{corrected(tick.body, leg.hip - tick.input->origin),
                                                      LegShape(leg).length()},
          span_(knee_span(tick, leg, foot)) {}

    /// Makes at most `casts` casts.
    FootGoal run(std::uint32_t casts) {
        constexpr float wary_seconds = 1.0f;
        const std::uint32_t first_cast = probe_.query().casts();
        const bool down = is_down(tick_, leg_, print_, motion_, foot_);
        learn_stride(tick_, print_, motion_, down, foot_.stride);

        // Looking ahead may take only what leaves enough casts for the ground under the foot.
        probe_.allow_casts(first_cast + casts * 3 / 5);
        const SpringState<glm::vec3> last_slope = foot_.slope;
        const float last_clearance = foot_.gap.value + maximum(foot_.lift, 0.0f);
        move();
        probe_.allow_casts(first_cast + casts);
        const FootSupport support = settle(last_slope, last_clearance);

        FootGoal goal = goal_on(support);
        if (down) {
            const glm::vec3 on_flat = top_.hip + foot_.slip.value + up_ * (foot_.rise + foot_.gap.value);
            const glm::vec3 lifted = lifted_ankle(goal, heel_lift(goal, top_.hip, 0.0f, easy_heel_lift));
            learn_stance(tick_, top_, {goal.ankle - on_flat, lifted - on_flat}, print_.lift, !was_down_, foot_.stride);
        }
        goal.event = change_phase(support, down && has_touched(support));
        lock_.note_contacts(placed_);
        foot_.wary = support.uneven ? wary_seconds : maximum(foot_.wary - tick_.dt, 0.0f);
        foot_.surface = slope_of(support.normal, up_);
        foot_.carried = print_.carried;
        foot_.lift = print_.lift;
        return goal;
    }

private:
    /// Moves and tilts the print, and sets its gap over the ground that it was on.
    void move() {
        const bool down = foot_.stride.down;
        FootSwing swing(tick_, search(motion_.expected.centre), print_, motion_, foot_);
        lands_ = down && !was_down_ && foot_.landing.chosen && motion_.ground_move;
        const bool guided = !down && swing.find_landing(top_);
        glm::vec3 slope = motion_.expected.slope;
        if (guided) {
            slope = swing.advance();
        } else {
            lock_.hold_or_release(was_down_);
        }
        if (lands_) {
            swing.land();
            slope = foot_.landing.slope;
        }
        foot_.landing = guided ? foot_.landing : FootLanding{};
        // The tilt follows ground already found, so that this step's probes go exactly where heel and toe will be.
        foot_.slope = tick_.foot_spring.advance(foot_.slope, slope);
        if (guided) {
            foot_.slope.value = mix(foot_.slope.value, foot_.landing.slope, swing.progress());
        } else if (lands_) {
            foot_.slope = {slope, glm::vec3(0.0f)};
        }
        confine(foot_.slope, max_foot_slope);
        lay_print();
        lock_.roll(placed_);
        if (!guided) {
            move_gap();
        }
    }

    /// Finds the print's height, and returns what carries it.
    FootSupport settle(const SpringState<glm::vec3>& last_slope, float last_clearance) {
        constexpr float rounding = 0.01f; // Of the clearance.
        const float max_clearance = foot_.tracked ? highest_clearance(last_clearance) : max_magnitude;
        // A foot that came from the air may be in the ground already, with no clear place to wait in.
        const bool was_clear = motion_.ground_move && last_clearance > -rounding * settings_.swing.clearance;
        const bool was_inside = foot_.ground == FootGround::overhead; // Where nobody sees it jump.
        const FootSearch here = search_under_sole();
        const float height = motion_.expected.height_at(placed_.centre) + foot_.gap.value + print_.lift;
        const Footprint posed = with_foreseen_shin(tick_, leg_, foot_.knee, print_, placed_, height);
        FootSupport support = tick_.input->on_ground ? SoleProbe(here, posed, placed_).find(question()) : FootSupport{};
        // A foot that is rolled or in the air cannot judge uneven ground, so in a stride it keeps the slope that was
        // chosen.
        if (support.uneven && foot_.landing.on_edges) {
            support.slope = foot_.slope.value;
        } else if (support.uneven && foot_.stride.down &&
                   (lands_ || (foot_.stride.length > 0.0f && motion_.ground_move))) {
            support.slope = lands_ ? foot_.slope.value : motion_.expected.slope;
        }
        const bool clear = climb_onto(support, max_clearance);
        if (!clear && was_clear && !motion_.ground_lost && wait_at_riser(last_slope)) {
            support = last_support();
            clear_own_place();
        } else if (!clear && swings_over_hole() && wait_at_riser(last_slope)) {
            support = {foot_.ground};
        }
        rest_on(support);
        if (support.ground == FootGround::walkable && (clear || was_clear || was_inside || foot_.stride.measuring)) {
            widen_gap(maximum(support.end_height - support.height, 0.0f) - maximum(print_.lift, 0.0f));
        }
        return support;
    }

    /// The highest that the sole can get in this step: as fast as a foot climbs, if its knee keeps up.
    [[nodiscard]] float highest_clearance(float last_clearance) const {
        constexpr float slowest = 0.15f; // The fraction of that speed which is left to a straight leg.
        const float climb = (foot_.landing.chosen ? tick_.climb_speed() : settings_.swing.climb_speed) * tick_.dt;
        const float for_knee = clearance_for_knee(span_.low);
        const float from = minimum(last_clearance, maximum(for_knee, 0.0f));
        return minimum(last_clearance + climb, maximum(from + slowest * climb, for_knee));
    }

    /// The highest that the sole can be over its expected ground in this step, with the end of its shin `closest` to
    /// the hip.
    WHIPCORD_FLATTEN [[nodiscard]] float clearance_for_knee(float closest) const {
        const glm::vec3 hip = top_.hip + up_ * tick_.last_offset;
        const glm::vec3 end = placed_.centre + up_ * motion_.expected.height_at(placed_.centre) +
                              rotate(placed_.correction, print_.ankle) +
                              rotate(tick_.body.rotation, shin_end(leg_) - leg_.ankle.position);
        const float height =
            height_in_reach(closest - hock_give * distance(shin_end(leg_), leg_.ankle.position), hip, end, up_);
        return height > 0.0f && hangs_under_hip(leg_, up_) ? dot(hip - end, up_) - height : max_magnitude;
    }

    /// Whether the foot is on its way from a place that had nothing to carry it, and nothing in its way.
    [[nodiscard]] bool swings_over_hole() const {
        return !motion_.ground_move && foot_.ground != FootGround::overhead && motion_.velocity &&
               length(project_on_plane(*motion_.velocity, up_)) > settings_.contact.max_speed;
    }

    /// A foot looks closely where it has lately found uneven ground, and when it comes to rest.
    [[nodiscard]] SoleQuestion question() const {
        constexpr float margin = 0.1f; // Of a leg.
        const bool settles = !foot_.landing.chosen && foot_.phase != FootPhase::locked;
        SoleQuestion asked{settles || foot_.wary > 0.0f, settles};
        if (foot_.landing.chosen) {
            // A knee that is near its limit may keep the foot lower than its goal.
            const float closest = maximum(span_.low, LegShape(leg_).closest(tick_, distance(leg_.hip, shin_end(leg_))));
            const float for_knee = clearance_for_knee(closest) - margin * tick_.leg;
            asked.clear_below = motion_.expected.height_at(placed_.centre) +
                                minimum(foot_.gap.value + maximum(print_.lift, 0.0f), for_knee);
        }
        return asked;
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
        goal.top = top_;
        goal.span = span_;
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

    WHIPCORD_FLATTEN void lay_print() {
        const glm::quat twist = rotation_about(up_, foot_.twist.value);
        placed_.centre = print_.centre + foot_.slip.value;
        placed_.heading = rotate(twist, print_.heading);
        const glm::quat tilt = sole_tilt(foot_.slope.value, placed_.heading, up_, settings_.ankle);
        const float weight = settings_.rotation_weight;
        placed_.correction = compose(weight < 1.0f ? mix(identity_rotation(), tilt, weight) : tilt, twist);
        placed_.along = rotate(placed_.correction, print_.heading);
        placed_.across = rotate(placed_.correction, cross(up_, print_.heading));
    }

    /// Probes start under the top of the leg, so never on a tunnel's roof, and always above the sole. On a climb they
    /// start that much higher.
    [[nodiscard]] FootSearch search(const glm::vec3& at) const {
        const FootGroundSettings& ground = settings_.ground;
        const glm::vec3& origin = tick_.input->origin;
        const float expected = motion_.expected.height_at(at);
        const float climb = maximum(dot(tick_.ramp(), at), 0.0f);
        const float leg_top = maximum(dot(leg_.hip - origin, up_), dot(leg_.knee - origin, up_));
        const float wanted = maximum(ground.max_rise + climb, expected + ground.headroom);
        const float top = maximum(minimum(wanted, leg_top + climb), print_.lift + ground.headroom + climb);
        probe_.set_floor(minimum(dot(tick_.ramp(), at), 0.0f));
        return {&probe_, &settings_, up_, motion_.expected, top};
    }

    /// A foot that has risen passes only under what leaves it room at that height.
    [[nodiscard]] FootSearch search_under_sole() const {
        FootSearch here = search(placed_.centre);
        here.raised = maximum(foot_.gap.value + print_.lift, 0.0f);
        // A foot that is locked in a stride ignores a table above it, which the body's rise may bring into range.
        if (foot_.phase == FootPhase::locked && foot_.stride.measuring) {
            here.ceiling =
                settings_.ground.headroom + settings_.swing.clearance + maximum(print_.half_length, print_.half_width);
        }
        return here;
    }

    /// The ground that the foot was on.
    [[nodiscard]] FootSupport last_support() const {
        FootSupport support{FootGround::walkable, motion_.expected.height_at(placed_.centre), motion_.expected.slope,
                            foot_.hold.collider};
        support.normal = normalise(up_ - foot_.surface);
        support.bodies.push_back(foot_.hold.collider.body);
        return support;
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
        const std::optional<StepAhead> step = find_step_ahead(search(placed_.centre), print_, placed_, travel);
        if (!step) {
            return 0.0f;
        }
        const glm::vec3 push = step->push(placed_.centre - motion_.expected.centre);
        foot_.slip.value += push;
        placed_.centre += push;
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

    /// Widens the gap to what the ground that was found needs, and says whether it did. It stops when the sole is
    /// `max_clearance` above the expected ground.
    bool climb_onto(const FootSupport& support, float max_clearance) {
        const bool walkable = support.ground == FootGround::walkable;
        const float expected = motion_.expected.height_at(placed_.centre);
        // The side of a rock is in the way too. Steep ground that goes higher is a wall, and the host's concern.
        const bool rock = support.steep_height && *support.steep_height - expected < settings_.ground.headroom;
        if (!walkable && !rock) {
            return true;
        }
        const float top = rock ? *support.steep_height : support.height;
        const float needed = (walkable ? maximum(top, support.height) : top) - expected;
        const float lift = maximum(print_.lift, 0.0f);
        widen_gap(minimum(needed, max_clearance) - lift);
        return foot_.gap.value >= needed - lift && (needed <= max_clearance || !foot_.landing.chosen);
    }

    /// Keeps a foot exactly where it was, while it is still too low for where it is going.
    bool wait_at_riser(const SpringState<glm::vec3>& last_slope) {
        if (foot_.phase == FootPhase::locked ||
            !lock_.hold_at(motion_.expected.centre, lock_.max_slip(settings_.swing.max_hold), 0.5f * pi)) {
            return false;
        }
        foot_.slope = last_slope;
        lay_print();
        return true;
    }

    /// A foot that waits still turns as it is animated, and may lower its toes on to a step that they were over. It
    /// rises by that much more. Toes that have gone into a riser need far more, and the foot does not jump for them.
    void clear_own_place() {
        const FootSearch here = search_under_sole();
        const FootSupport there = SoleProbe(here, print_, placed_).find({true});
        const float needed =
            maximum(there.height, there.end_height) - motion_.expected.height - maximum(print_.lift, 0.0f);
        if (there.ground == FootGround::walkable && needed < foot_.gap.value + tick_.climb_speed() * tick_.dt) {
            widen_gap(needed);
        }
    }

    void widen_gap(float least) {
        if (foot_.gap.value < least) {
            foot_.gap = {least, maximum(foot_.gap.velocity, 0.0f)};
        }
    }

    /// Takes the new ground's height without moving the foot, except that in a stride a foot that is down takes up a
    /// small gap at once and hurries down a larger one: it rolls over edges, and its stance may be over before a spring
    /// could act.
    void rest_on(const FootSupport& support) {
        constexpr float slight = 0.08f; // Of a leg.
        const bool walkable = support.ground == FootGround::walkable;
        const float change = walkable ? motion_.expected.height_at(placed_.centre) - support.height : foot_.rise;
        foot_.gap.value += change;
        const bool on_rock = support.steep_height && *support.steep_height > support.height;
        if (walkable && !on_rock && foot_.stride.down && is_striding(tick_, foot_.stride)) {
            const bool has_hurried = !was_down_ && !lands_ && foot_.gap.value > 0.0f;
            if (std::fabs(foot_.gap.value) < slight * tick_.leg && !has_hurried) {
                foot_.gap = {};
            } else if (foot_.gap.value > 0.0f && !has_hurried) {
                foot_.gap = {maximum(foot_.gap.value - settings_.swing.climb_speed * tick_.dt, 0.0f), 0.0f};
            }
        }
        const float range = 2.0f * (settings_.ground.max_rise + settings_.ground.max_drop);
        confine(foot_.gap, -range, range);
        foot_.rise = support.height;
        foot_.ground = support.ground;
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
    bool was_down_;
    const FootMotion& motion_;
    FootLock lock_;
    LegTop top_;
    Range span_;
    bool lands_ = false; ///< Whether the foot comes down on a chosen landing in this step.
    PlacedPrint placed_{};
};

} // namespace whipcord::detail
