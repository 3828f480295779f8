// One step of one foot: ride the ground, keep or drop the lock, clear the step ahead, find support, plant or lift.
//
// Only jumps in the ground's height are smoothed. Each goes into `FootState::gap`, which a spring then closes, so a
// foot follows a slope or a lift with no lag, and eases over a stair's edge.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "../../feet_state.hpp"
#include "../../feet_types.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class FootStep {
public:
    FootStep(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, FootState& foot)
        : tick_(tick), settings_(*tick.settings), probe_(probe), leg_(leg), foot_(foot), up_(tick.up),
          print_(footprint_of(leg, tick.input->origin, up_)), was_locked_(foot.phase == FootPhase::locked) {}

    FootGoal run() {
        motion_ = ride_foothold(tick_, probe_.query(), print_, foot_);
        const bool down = is_down();
        follow_or_hold(down);
        const FootSupport support = place(down);

        FootGoal goal;
        goal.plane = {placed_.centre, foot_.rise, support.slope};
        goal.ground_move = support.ground == FootGround::walkable ? motion_.ground_move : std::nullopt;
        goal.heading = print_.heading;
        goal.correction = placed_.correction;
        goal.ankle = placed_.centre + up_ * (foot_.rise + foot_.gap.value + print_.lift) +
                     rotate(placed_.correction, print_.ankle);
        goal.event = change_phase(support, down && has_touched(support));
        foot_.lift = print_.lift;
        return goal;
    }

private:
    /// Tilts the print and finds its height. Returns what carries it.
    FootSupport place(bool down) {
        const SpringState<glm::vec3> last_slope = foot_.slope;
        const float last_clearance = foot_.gap.value + maximum(foot_.lift, 0.0f);
        const float max_clearance =
            foot_.tracked ? last_clearance + settings_.swing.climb_speed * tick_.dt : max_magnitude;
        // A foot that came from the air or over a hole may be in the ground already, with no clear place to wait in.
        const bool was_clear = motion_.ground_move && last_clearance > -0.01f * settings_.swing.clearance;

        // The tilt follows the last step's ground, so that this step's probes go exactly where heel and toe will be.
        foot_.slope = tick_.foot_spring.advance(foot_.slope, motion_.expected.slope);
        confine(foot_.slope, max_foot_slope);
        lay_print();
        move_gap(down);
        FootSupport support = tick_.input->on_ground ? find_support(search(), print_, placed_) : FootSupport{};
        const bool clear = climb_onto(support, max_clearance);
        if (!clear && was_clear && !motion_.ground_lost && wait_at_riser(last_slope)) {
            support = {FootGround::walkable, motion_.expected.height, motion_.expected.slope, foot_.hold.collider};
            support.bodies.push_back(foot_.hold.collider.body);
        }
        rest_on(support);
        if (support.ground == FootGround::walkable && (clear || was_clear)) {
            keep_out_of_ground();
        }
        return support;
    }

    /// Whether the animation has the foot on its floor.
    [[nodiscard]] bool is_down() const {
        const bool was_down = foot_.phase != FootPhase::swinging;
        if (leg_.contact != FootContact::detect) {
            return leg_.contact == FootContact::planted;
        }
        const float slack = was_down ? 2.0f : 1.0f;
        const bool slow =
            motion_.velocity ? length(*motion_.velocity) <= slack * settings_.contact.max_speed : was_down;
        return slow && print_.lift <= slack * settings_.contact.max_height;
    }

    /// A foot that is still easing down from a higher step has not landed, whatever the animation says.
    [[nodiscard]] bool has_touched(const FootSupport& support) const {
        const bool sinking = foot_.gap.value > settings_.swing.clearance && foot_.gap.velocity < 0.0f;
        return support.ground == FootGround::walkable && (foot_.phase != FootPhase::swinging || !sinking);
    }

    /// Sets the slip and the twist that keep the foot at `point` with its last heading, if they are within limits.
    bool hold_at(const glm::vec3& point, float max_distance, float max_twist) {
        const glm::vec3 slip = project_on_plane(point, up_) - print_.centre;
        const float twist = signed_angle(print_.heading, rotate(foot_.hold.frame.rotation, foot_.hold.heading), up_);
        if (length(slip) > max_distance || std::fabs(twist) > max_twist) {
            return false;
        }
        foot_.slip = {slip, glm::vec3(0.0f)};
        foot_.twist = {twist, 0.0f};
        return true;
    }

    void follow_or_hold(bool down) {
        const FootLockSettings& lock = settings_.lock;
        if (foot_.phase == FootPhase::locked && down && lock.enabled && tick_.input->on_ground &&
            hold_at(from_foothold(tick_, foot_.hold, foot_.hold.anchor), lock.max_distance, lock.max_twist)) {
            return;
        }
        unlock_foot(foot_);
        foot_.slip = tick_.release_spring.advance(foot_.slip, glm::vec3(0.0f));
        foot_.twist = tick_.release_spring.advance(foot_.twist, 0.0f);
        foot_.slip.value = project_on_plane(foot_.slip.value, up_);
        confine(foot_.slip, maximum(lock.max_distance, settings_.swing.max_hold));
        confine(foot_.twist, -pi, pi);
    }

    void lay_print() {
        const glm::quat twist = rotation_about(up_, foot_.twist.value);
        placed_.centre = print_.centre + foot_.slip.value;
        placed_.heading = rotate(twist, print_.heading);
        const glm::quat tilt = sole_tilt(foot_.slope.value, placed_.heading, up_, settings_.ankle);
        const float weight = settings_.rotation_weight;
        placed_.correction = compose(weight < 1.0f ? mix(identity_rotation(), tilt, weight) : tilt, twist);
        placed_.along = rotate(placed_.correction, print_.heading);
    }

    /// Probes start under the hip, so never on a tunnel's roof, and always above the animated sole.
    [[nodiscard]] FootSearch search() const {
        const FootGroundSettings& ground = settings_.ground;
        const float wanted = maximum(ground.max_rise, motion_.expected.height_at(placed_.centre) + ground.headroom);
        const float top =
            maximum(minimum(wanted, dot(leg_.hip - tick_.input->origin, up_)), print_.lift + ground.headroom);
        return {&probe_, &settings_, up_, motion_.expected, top};
    }

    float gap_for_step_ahead() {
        const FootSwingSettings& swing = settings_.swing;
        if (foot_.phase == FootPhase::locked || !motion_.ground_move || !motion_.velocity || !tick_.input->on_ground ||
            settings_.probes == FootProbes::one_ray || swing.look_ahead <= 0.0f) {
            return 0.0f;
        }
        const glm::vec3 travel =
            placed_.centre - motion_.expected.centre + project_on_plane(*motion_.velocity, up_) * swing.look_ahead;
        const StepAhead step = find_step_ahead(search(), print_, placed_, travel);
        const float shortfall = step.height + minimum(step.height, swing.clearance) - maximum(print_.lift, 0.0f);
        return maximum(shortfall, 0.0f) * step.urgency;
    }

    /// The spring alone would leave a foot in the air after its animation has landed, so that one hurries down.
    void move_gap(bool down) {
        const float wanted = gap_for_step_ahead();
        const float hurried = maximum(foot_.gap.value - settings_.swing.climb_speed * tick_.dt, wanted);
        foot_.gap = (motion_.ground_move ? tick_.foot_spring : tick_.release_spring).advance(foot_.gap, wanted);
        if (down && foot_.phase == FootPhase::swinging && motion_.ground_move && foot_.gap.value > hurried) {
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
        return foot_.gap.value >= needed - lift;
    }

    /// Keeps a foot exactly where it was, while it is still too low for where it is going.
    bool wait_at_riser(const SpringState<glm::vec3>& last_slope) {
        if (foot_.phase == FootPhase::locked ||
            !hold_at(motion_.expected.centre, settings_.swing.max_hold, 0.5f * pi)) {
            return false;
        }
        foot_.slope = last_slope;
        lay_print();
        return true;
    }

    void widen_gap(float least) {
        if (foot_.gap.value < least) {
            foot_.gap = {least, maximum(foot_.gap.velocity, 0.0f)};
        }
    }

    void keep_out_of_ground() {
        widen_gap(-maximum(print_.lift, 0.0f));
        widen_gap(foot_.gap.value + raised_end_depth(search(), print_, placed_, foot_.rise + foot_.gap.value));
    }

    /// Takes the new ground's height without moving the foot.
    void rest_on(const FootSupport& support) {
        const bool walkable = support.ground == FootGround::walkable;
        foot_.gap.value += walkable ? motion_.expected.height_at(placed_.centre) - support.height : foot_.rise;
        const float range = 2.0f * (settings_.ground.max_rise + settings_.ground.max_drop);
        confine(foot_.gap, -range, range);
        foot_.rise = support.height;
        foot_.ground = support.ground;
    }

    /// A foot locks once it is within `share` of the lock's limits, and lies so nearly on its slope that the rest of
    /// the tilt will move heel and toe by under 1% of its length.
    void try_to_lock(float share) {
        const FootLockSettings& lock = settings_.lock;
        const glm::vec3 slope = foothold_slope(tick_, foot_.hold);
        if (lock.enabled && distance(foot_.slope.value, slope) * (length(slope) + length(foot_.slope.value)) < 0.03f &&
            length(foot_.slip.value) <= share * lock.max_distance &&
            std::fabs(foot_.twist.value) <= share * lock.max_twist) {
            foot_.phase = FootPhase::locked;
            foot_.hold.anchor = foot_.hold.point;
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
            try_to_lock(was_planted ? 0.25f : 0.75f);
        }
        return event;
    }

    const FeetTick& tick_;
    const FeetSettings& settings_;
    GroundProbe& probe_;
    const LegInput& leg_;
    FootState& foot_;
    glm::vec3 up_;
    Footprint print_;
    bool was_locked_;
    FootMotion motion_{};
    PlacedPrint placed_{};
};

} // namespace whipcord::detail
