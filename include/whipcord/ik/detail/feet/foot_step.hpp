// One step of one foot: keep or drop the lock, or swing towards the landing; find support; plant or lift.
//
// A foot's height is that of its ground, a gap, and the animation's own lift. Each jump in the ground's height goes
// into the gap, so the foot never jumps. A swing that knows its landing closes the gap on the way there. Otherwise a
// spring closes it. Either way a foot follows a slope or a lift with no lag.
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
          was_locked_(foot.phase == FootPhase::locked), was_down_(foot.stride.down), motion_(motion) {}

    /// Makes at most `casts` casts.
    FootGoal run(std::uint32_t casts) {
        const std::uint32_t first_cast = probe_.query().casts();
        const bool down = is_down(tick_, leg_, print_, motion_, foot_);
        learn_stride(tick_, print_, motion_, down, foot_.stride);

        // Looking ahead may take only what leaves enough casts for the ground under the foot.
        probe_.allow_casts(first_cast + casts * 2 / 5);
        const SpringState<glm::vec3> last_slope = foot_.slope;
        const float last_clearance = foot_.gap.value + maximum(foot_.lift, 0.0f);
        move();
        probe_.allow_casts(first_cast + casts);
        const FootSupport support = settle(last_slope, last_clearance);

        FootGoal goal = goal_on(support);
        if (down && tick_.is_biped()) {
            const glm::vec3 hip = corrected(tick_.body, leg_.hip - tick_.input->origin);
            const glm::vec3 ankle =
                was_down_ ? lifted_ankle(goal, heel_lift(goal, hip, 0.0f, easy_heel_lift)) : goal.ankle;
            const glm::vec3 on_flat = ankle - foot_.slip.value - up_ * (foot_.rise + foot_.gap.value);
            learn_stance(tick_, on_flat - hip, print_.lift, !was_down_, foot_.stride);
        }
        goal.event = change_phase(support, down && has_touched(support));
        foot_.lift = print_.lift;
        return goal;
    }

private:
    /// A foot whose lock has let go locks again within this fraction of the lock's distance.
    static constexpr float to_return = 0.25f;

    /// Moves and tilts the print, and sets its gap over the ground that it was on.
    void move() {
        const bool down = foot_.stride.down;
        FootSwing swing(tick_, search(motion_.expected.centre), print_, motion_, foot_);
        const bool lands = down && !was_down_ && foot_.landing.chosen && motion_.ground_move;
        const bool guided = !down && swing.find_landing();
        glm::vec3 slope = motion_.expected.slope;
        if (guided) {
            slope = swing.advance();
        } else {
            follow_or_hold();
        }
        if (lands) {
            swing.land();
        }
        foot_.landing = guided ? foot_.landing : FootLanding{};
        // The tilt follows ground already found, so that this step's probes go exactly where heel and toe will be.
        foot_.slope = tick_.foot_spring.advance(foot_.slope, slope);
        confine(foot_.slope, max_foot_slope);
        lay_print();
        if (!guided) {
            move_gap();
        }
    }

    /// Finds the print's height, and returns what carries it.
    FootSupport settle(const SpringState<glm::vec3>& last_slope, float last_clearance) {
        constexpr float rounding = 0.01f; // Of the clearance.
        const float max_clearance =
            foot_.tracked
                ? last_clearance + (foot_.landing.chosen ? tick_.climb_speed() : settings_.swing.climb_speed) * tick_.dt
                : max_magnitude;
        // A foot that came from the air or over a hole may be in the ground already, with no clear place to wait in.
        const bool was_clear = motion_.ground_move && last_clearance > -rounding * settings_.swing.clearance;
        const FootSearch here = search(placed_.centre);
        FootSupport support = tick_.input->on_ground ? SoleProbe(here, print_, placed_).find(pattern()) : FootSupport{};
        const bool clear = climb_onto(support, max_clearance);
        if (!clear && was_clear && !motion_.ground_lost && wait_at_riser(last_slope)) {
            support = {FootGround::walkable, motion_.expected.height, motion_.expected.slope, foot_.hold.collider};
            support.bodies.push_back(foot_.hold.collider.body);
        }
        rest_on(support);
        if (support.ground == FootGround::walkable && (clear || was_clear)) {
            widen_gap(-maximum(print_.lift, 0.0f));
        }
        return support;
    }

    [[nodiscard]] SolePattern pattern() const {
        if (foot_.phase == FootPhase::locked && !foot_.hold.on_edge) {
            return SolePattern::line;
        }
        return foot_.landing.chosen ? SolePattern::outline : SolePattern::all;
    }

    [[nodiscard]] FootGoal goal_on(const FootSupport& support) const {
        constexpr Range steep_sine{0.4f, 0.97f}; // A foot that already points down this far lifts its heel no further.
        constexpr float toes_up_sine = 0.05f;    // Nor does one that stands on its heel, with its toes this far up.
        const glm::vec3 base = placed_.centre + up_ * (foot_.rise + foot_.gap.value + print_.lift);
        FootGoal goal;
        goal.plane = {placed_.centre, foot_.rise, support.slope};
        goal.path_height = foot_.landing.chosen ? foot_.landing.path : foot_.rise;
        const float ankle_station =
            dot(mix(leg_.sole.heel, leg_.sole.toe, 0.5f), normalise(leg_.sole.heel - leg_.sole.toe));
        goal.path_point = placed_.centre - tick_.travel.along * foot_.landing.lead + placed_.heading * ankle_station;
        goal.clearance = foot_.gap.value + print_.lift;
        goal.heading = print_.heading;
        goal.correction = tick_.is_biped() ? compose(placed_.correction, tick_.body.rotation) : placed_.correction;
        goal.ankle = base + rotate(placed_.correction, print_.ankle);
        const float beyond_toe = leg_.toes == FootToes::rigid ? print_.tip_length : 0.0f;
        goal.heel_pivot = base + rotate(placed_.correction, print_.toe) + placed_.along * beyond_toe;
        goal.heel_axis = placed_.across;
        const float room =
            smooth_step(-toes_up_sine, 0.0f, print_.pitch_sine) *
            (1.0f - smooth_step(steep_sine.low, steep_sine.high,
                                dot(normalise(rotate(placed_.correction, print_.heel - print_.toe)), up_)));
        goal.max_heel_lift =
            print_.half_length > 0.0f ? settings_.leg.max_heel_lift * room * tick_.travel.moving : 0.0f;
        return goal;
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

    /// How far the foot may be from the animation.
    [[nodiscard]] float max_slip(float standing) const {
        return standing + (is_striding(tick_, foot_.stride) ? settings_.stride.max_shift : 0.0f);
    }

    void follow_or_hold() {
        constexpr float still_speed = 0.15f; // Legs a second, downwards.
        const FootLockSettings& lock = settings_.lock;
        const bool holds = foot_.stride.down && lock.enabled && tick_.input->on_ground;
        // A foot holds its place while it still comes down on to its ground. So does one that the animation had already
        // put down in the last step, which only the speed read in this one has shown.
        const bool arrived = was_down_ || (leg_.contact == FootContact::detect &&
                                           foot_.lift - print_.lift < still_speed * tick_.leg * tick_.dt);
        const bool waits = arrived && foot_.phase == FootPhase::swinging && motion_.ground_move;
        const glm::vec3 place = waits ? motion_.expected.centre : from_foothold(tick_, foot_.hold, foot_.hold.anchor);
        // A character that stops keeps the stance in which it stopped, as long as that gets no wider.
        const float kept = minimum(length(foot_.slip.value) + settings_.swing.clearance * tick_.dt,
                                   lock.max_distance + 0.5f * settings_.stride.max_shift);
        if (holds && (waits || foot_.phase == FootPhase::locked)) {
            if (is_striding(tick_, foot_.stride) && tick_.travel.moving > 0.0f) {
                // It will soon lift, and until then it pivots or drags as little as it can.
                hold_at(place, max_magnitude, pi);
                confine(foot_.slip, max_slip(lock.max_distance));
                confine(foot_.twist, -lock.max_twist, lock.max_twist);
                return;
            }
            if (hold_at(place, maximum(lock.max_distance, kept), lock.max_twist)) {
                return;
            }
        }
        if (holds && foot_.landing.chosen) {
            return; // It lands where its swing has taken it.
        }
        unlock_foot(foot_);
        foot_.slip = tick_.release_spring.advance(foot_.slip, glm::vec3(0.0f));
        foot_.twist = tick_.release_spring.advance(foot_.twist, 0.0f);
        foot_.slip.value = project_on_plane(foot_.slip.value, up_);
        confine(foot_.slip, maximum(lock.max_distance, settings_.swing.max_hold) + settings_.stride.max_shift);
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
        const float shortfall = step->height + minimum(step->height, swing.clearance) - maximum(print_.lift, 0.0f);
        return maximum(shortfall, 0.0f) * (1.0f - smooth_step(0.5f, 1.0f, step->distance / length(travel)));
    }

    /// The spring alone would leave a foot in the air after its animation has landed, so that one hurries down.
    void move_gap() {
        // A planted foot whose lock has let go is picked up on its way back, so that it shuffles and does not skate.
        constexpr float arc = 0.25f; // Of the way that is left.
        const float way = length(foot_.slip.value) - to_return * settings_.lock.max_distance;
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
        return foot_.gap.value >= needed - lift;
    }

    /// Keeps a foot exactly where it was, while it is still too low for where it is going.
    bool wait_at_riser(const SpringState<glm::vec3>& last_slope) {
        if (foot_.phase == FootPhase::locked ||
            !hold_at(motion_.expected.centre, max_slip(settings_.swing.max_hold), 0.5f * pi)) {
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

    /// Takes the new ground's height without moving the foot, except that in a stride a foot that is down
    /// takes up a small gap at once: it rolls over edges, and its stance may be over before a spring could act.
    void rest_on(const FootSupport& support) {
        constexpr float small = 0.08f; // Of a leg.
        const bool walkable = support.ground == FootGround::walkable;
        const float change = walkable ? motion_.expected.height_at(placed_.centre) - support.height : foot_.rise;
        foot_.gap.value += change;
        const bool on_rock = support.steep_height && *support.steep_height > support.height;
        if (walkable && !on_rock && foot_.stride.down && is_striding(tick_, foot_.stride) &&
            std::fabs(foot_.gap.value) < small * tick_.leg) {
            foot_.gap = {};
        }
        const float range = 2.0f * (settings_.ground.max_rise + settings_.ground.max_drop);
        confine(foot_.gap, -range, range);
        foot_.rise = support.height;
        foot_.ground = support.ground;
    }

    /// A foot that lands locks at once. One whose lock has let go waits until it is nearly back with the animation.
    void try_to_lock(bool lands) {
        // Fractions of the limits, which leave the new lock room to hold.
        constexpr float to_land = 0.75f;

        constexpr float to_turn_back = 0.3f;
        const FootLockSettings& lock = settings_.lock;
        const float distance_limit = lands ? to_land * max_slip(lock.max_distance) : to_return * lock.max_distance;
        const float twist_limit = (lands ? to_land : to_turn_back) * lock.max_twist;
        if (lock.enabled && length(foot_.slip.value) <= distance_limit && std::fabs(foot_.twist.value) <= twist_limit) {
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
            try_to_lock(!was_planted);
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
    PlacedPrint placed_{};
};

} // namespace whipcord::detail
