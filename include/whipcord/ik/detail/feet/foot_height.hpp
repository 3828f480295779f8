// Finds the height of a foot that has been laid in its place.
//
// That height is the ground's, a gap, and the animation's own lift. Each jump in the ground's height goes into the gap,
// so the foot never jumps. A foot that cannot rise fast enough is held back instead.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_lock.hpp"
#include "foot_place.hpp"
#include "foot_support.hpp"
#include "leg.hpp"
#include "sole_probe.hpp"
#include "stride.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` and `place.print` as it goes. Points are relative to the character's origin.
class FootHeight {
public:
    FootHeight(const FeetTick& tick, GroundProbe& probe, const LegInput& leg, const Footprint& print,
               const FootMotion& motion, FootPlace& place, FootState& foot)
        : tick_(tick), settings_(*tick.settings), probe_(probe), leg_(leg), print_(print), motion_(motion), foot_(foot),
          place_(place), placed_(place.print), lock_(tick, leg, print, motion, foot), up_(tick.up) {}

    /// Finds the print's height, and returns what carries it.
    FootSupport settle(const SpringState<glm::vec3>& last_slope, float last_clearance) {
        constexpr float rounding = 0.01f; // Of the clearance.
        const float max_clearance = foot_.tracked ? highest_clearance(last_clearance) : max_magnitude;
        // A foot that came from the air may be in the ground already, with no clear place to wait in.
        const bool was_clear = motion_.ground_move && last_clearance > -rounding * settings_.swing.clearance;
        const bool was_inside = foot_.ground == FootGround::overhead; // Where nobody sees it jump.
        const bool gives_way = was_clear && !motion_.ground_lost && settings_.probes == FootProbes::whole_sole;
        FootSupport support = find_support(gives_way ? riser_limits(max_clearance) : RiserLimits{});
        // A foot that is rolled or in the air cannot judge uneven ground, so in a stride it keeps the slope that was
        // chosen.
        if (support.uneven && foot_.landing.on_edges) {
            support.slope = foot_.slope.value;
        } else if (support.uneven && foot_.stride.down &&
                   (place_.lands || (foot_.stride.length > 0.0f && motion_.ground_move))) {
            support.slope = place_.lands ? foot_.slope.value : motion_.expected.slope;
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

private:
    /// A swinging foot climbs a step as fast as it can, and waits against the riser until it is high enough. A foot
    /// that is down climbs only a low step, and gives way to any other.
    [[nodiscard]] RiserLimits riser_limits(float max_clearance) const {
        constexpr float low_step = 0.15f; // Of a leg, as the next is.
        constexpr float most_push = 0.2f;
        const float ground = motion_.expected.height_at(placed_.centre);
        const float clearance = foot_.gap.value + maximum(print_.lift, 0.0f);
        const float spare = maximum(lock_.max_slip(settings_.swing.max_hold) - length(foot_.slip.value), 0.0f);
        if (foot_.phase == FootPhase::locked || (foot_.stride.down && !place_.lands)) {
            return {ground + maximum(max_clearance, clearance + low_step * tick_.leg), ground + clearance,
                    minimum(most_push * tick_.leg, spare)};
        }
        const float top = ground + maximum(max_clearance, clearance);
        return {top, top, minimum(distance(placed_.centre, motion_.expected.centre) + most_push * tick_.leg, spare)};
    }

    /// Probes the ground under the foot, which may move it out of a riser.
    FootSupport find_support(const RiserLimits& risers) {
        constexpr float nearly = 0.1f; // Of a leg.
        FootSearch here = search_under_sole();
        here.risers = risers;
        const float height = motion_.expected.height_at(placed_.centre) + foot_.gap.value + print_.lift;
        const Footprint posed = with_foreseen_shin(tick_, leg_, foot_.knee, print_, placed_, height);
        for (glm::vec3& edge : foot_.edges) {
            edge -= project_on_plane(tick_.travel.move, up_);
        }
        FootSupport support = tick_.input->on_ground ? SoleProbe(here, posed, placed_).find(question()) : FootSupport{};
        foot_.edges.clear();
        for (const FootEdge& edge : support.edges) {
            if (support.uneven && edge.needed > support.height - nearly * tick_.leg) {
                foot_.edges.push_back(edge.place);
            }
        }
        if (length_squared(support.push) > 0.0f) {
            lock_.shift(placed_, support.push);
            widen_gap(risers.height - motion_.expected.height_at(placed_.centre) - maximum(print_.lift, 0.0f));
        }
        return support;
    }

    /// The highest that the sole can get in this step: as fast as a foot climbs, if its knee keeps up.
    [[nodiscard]] float highest_clearance(float last_clearance) const {
        constexpr float slowest = 0.15f; // The fraction of that speed which is left to a straight leg.
        const float climb = (foot_.landing.chosen ? tick_.climb_speed() : settings_.swing.climb_speed) * tick_.dt;
        const float for_knee = clearance_for_knee(place_.span.low);
        const float from = minimum(last_clearance, maximum(for_knee, 0.0f));
        return minimum(last_clearance + climb, maximum(from + slowest * climb, for_knee));
    }

    /// The highest that the sole can be over its expected ground in this step, with the end of its shin `closest` to
    /// the hip.
    [[nodiscard]] float clearance_for_knee(float closest) const {
        const glm::vec3 arm = down_the_leg(tick_, leg_, print_, motion_, place_);
        const float reach = closest - hock_give * distance(shin_end(leg_), leg_.ankle.position);
        const float height = height_in_reach(reach, glm::vec3(0.0f), arm, up_);
        const bool hangs = hangs_under(shin_end(leg_) - leg_.hip, up_) && hangs_under(arm, up_);
        return height > 0.0f && hangs ? -dot(arm, up_) - height : max_magnitude;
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
        asked.edges = {foot_.edges.data(), foot_.edges.size()};
        if (foot_.landing.chosen) {
            // A knee that is near its limit may keep the foot lower than its goal.
            const float closest =
                maximum(place_.span.low, LegShape(leg_).closest(tick_, distance(leg_.hip, shin_end(leg_))));
            const float for_knee = clearance_for_knee(closest) - margin * tick_.leg;
            asked.clear_below = motion_.expected.height_at(placed_.centre) +
                                minimum(foot_.gap.value + maximum(print_.lift, 0.0f), for_knee);
        }
        return asked;
    }

    /// A foot that has risen passes only under what leaves it room at that height.
    [[nodiscard]] FootSearch search_under_sole() const {
        FootSearch here = search_at(tick_, probe_, leg_, print_, motion_, placed_.centre);
        here.raised = maximum(foot_.gap.value + print_.lift, 0.0f);
        // A foot that is locked in a stride ignores a table above it, which the body's rise may bring into range.
        if (foot_.phase == FootPhase::locked && foot_.stride.measuring && !here.stairs) {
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

    /// Widens the gap to what the ground that was found needs, and says whether it did. It stops when the sole is
    /// `max_clearance` above the expected ground.
    bool climb_onto(const FootSupport& support, float max_clearance) {
        const bool walkable = support.ground == FootGround::walkable;
        const float expected = motion_.expected.height_at(placed_.centre);
        // The side of a rock is in the way too. Steep ground that goes higher is a wall, and the host's concern.
        const float wall = expected + maximum(foot_.gap.value, 0.0f) + settings_.ground.headroom;
        const bool rock = support.steep_height && *support.steep_height < wall;
        if (!walkable && !rock) {
            return true;
        }
        const float top = rock ? *support.steep_height : support.height;
        const float needed = (walkable ? maximum(top, support.height) : top) - expected;
        const float lift = maximum(print_.lift, 0.0f);
        widen_gap(minimum(needed, max_clearance) - lift);
        return foot_.gap.value >= needed - lift && (needed <= max_clearance || !foot_.landing.chosen);
    }

    /// Where no riser shows which way to give, keeps a foot exactly where it was until it is high enough.
    bool wait_at_riser(const SpringState<glm::vec3>& last_slope) {
        if (foot_.phase == FootPhase::locked ||
            !lock_.hold_at(motion_.expected.centre, lock_.max_slip(settings_.swing.max_hold), 0.5f * pi)) {
            return false;
        }
        foot_.slope = last_slope;
        placed_ = laid_print(tick_, print_, foot_);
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
            const bool has_hurried = !place_.was_down && !place_.lands && foot_.gap.value > 0.0f;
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

    const FeetTick& tick_;
    const FeetSettings& settings_;
    GroundProbe& probe_;
    const LegInput& leg_;
    const Footprint& print_;
    const FootMotion& motion_;
    FootState& foot_;
    const FootPlace& place_;
    PlacedPrint& placed_;
    FootLock lock_;
    glm::vec3 up_;
};

} // namespace whipcord::detail
