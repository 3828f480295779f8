// Guides a swinging foot to a landing that was chosen ahead.
//
// In each step the animation covers some fraction of what is left of its way. The foot closes that same fraction of its
// distance from the landing's plane and from the landing's place, so it arrives with the animation, and is exactly the
// animation on a flat floor. A step in the way makes it rise sooner.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foot_support.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "landing.hpp"
#include "look_ahead.hpp"
#include "stride.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// Lives for one step, and changes `foot` as it goes. Points are relative to the character's origin.
class FootSwing {
public:
    FootSwing(const FeetTick& tick, const FootSearch& search, const Footprint& print, const FootMotion& motion,
              FootState& foot)
        : tick_(tick), settings_(*tick.settings), search_(search), print_(print), motion_(motion), foot_(foot),
          along_(tick.travel.along) {}

    /// Sets the foot's slip, twist and gap, and returns the slope that its sole should turn to.
    glm::vec3 advance(const SwingWay& way) {
        constexpr float early = 0.04f; // Of a leg. The foot is ready this far before a landing that may come early.
        constexpr float last_part = 1.0f / 3.0f; // Of a stride: the sole turns to its landing's slope within this.
        constexpr float same_slope = 0.25f;
        constexpr float catching_up = 1.5f; // Of the animation's speed: the most for a foot that a riser has held back.
        FootLanding& landing = foot_.landing;
        const FootPlane& under = motion_.expected;
        FootPlane target{project_on_plane(landing.point, tick_.up), dot(landing.point, tick_.up), landing.slope};
        const float moved = maximum(dot(motion_.moved, along_), 0.0f);
        const float left = maximum(way.to_go - early * tick_.leg, 0.0f);
        const float fraction = is_pause(tick_.dt) ? 0.0f : (left > 0.0f ? moved / (moved + left) : 1.0f);
        progress_ = fraction * (1.0f - saturate(left / (last_part * foot_.stride.length)));
        if (left <= 0.0f && distance(under.centre, target.centre) < near_enough * tick_.leg) {
            target = under; // It has arrived, and its own probes know the ground better.
        }
        const glm::vec3 from = under.centre - along_ * landing.lead;
        const glm::vec3 to = print_.centre + mix(foot_.slip.value - along_ * landing.lead, way.shift, fraction);
        const auto closed = [&](float height, const FootPlane& plane) {
            return plane.height_at(to) + (height - plane.height_at(from)) * (1.0f - fraction);
        };
        const float before = under.height + foot_.gap.value;
        // A foot that is longer than the treads glides along their edges, and no riser is in its way.
        const bool glides = landing.on_edges && distance(under.slope, landing.slope) < same_slope;
        const float most_lead = glides ? 0.0f : lead_for_gradient * tick_.leg * std::fabs(tick_.travel.stair_gradient);
        landing.path = clamped(closed(landing.path, {target.centre, target.height, tick_.ramp()}), -max_feet_distance,
                               max_feet_distance);
        landing.lead = next_lead(moved, left, most_lead);
        unlock_foot(foot_);
        const glm::vec3 slip = project_on_plane(to, tick_.up) + along_ * landing.lead - print_.centre;
        const float most = catching_up * maximum(moved, tick_.travel.speed * tick_.dt);
        foot_.slip = {foot_.slip.value + limit_length(slip - foot_.slip.value, most), glm::vec3(0.0f)};
        confine(foot_.slip, tick_.most_slip());
        foot_.twist = tick_.release_spring.advance(foot_.twist, 0.0f);
        confine(foot_.twist, -pi, pi);
        float height = before;
        if (!is_pause(tick_.dt)) {
            height = maximum(closed(before, target), glides ? -max_magnitude : meet_step(before));
        }
        confine(foot_.slip, tick_.most_slip());
        const float ground = under.height_at(print_.centre + foot_.slip.value);
        foot_.gap = {eased_gap(height - ground, before - ground, left <= 0.0f), 0.0f};

        // In the middle of a swing over stairs the sole lies along their edges.
        const glm::vec3 slope = mix(landing.slope, under.slope, saturate(2.0f * left / foot_.stride.length));
        if (glides) {
            return landing.slope;
        }
        const float over_stairs = saturate(std::fabs(landing.lead) / (lead_for_gradient * tick_.leg * gentle_stairs));
        return mix(slope, along_ * tick_.travel.gradient, over_stairs);
    }

    /// The fraction of its way to the landing's slope that the sole should make in this step, on top of its spring.
    [[nodiscard]] float progress() const { return progress_; }

    /// Takes a foot that the animation has just put down to the ground that was chosen, if it is near.
    void land() {
        const FootPlane& under = motion_.expected;
        const glm::vec3 point = foot_.landing.point - tick_.travel.move;
        if (distance(print_.centre + foot_.slip.value, project_on_plane(point, tick_.up)) < near_enough * tick_.leg) {
            // Its own probes know the ground better, but from the air they see no edges.
            const bool there = !foot_.landing.on_edges &&
                               distance(under.centre, project_on_plane(point, tick_.up)) < near_enough * tick_.leg;
            foot_.gap = {there ? 0.0f : dot(point, tick_.up) - under.height_at(print_.centre + foot_.slip.value), 0.0f};
        }
    }

private:
    static constexpr float near_enough = 0.15f;      ///< In legs: a foot this near to its landing has arrived.
    static constexpr float lead_for_gradient = 0.3f; ///< In legs: the most lead on stairs with a gradient of 1.
    static constexpr float gentle_stairs = 0.5f;     ///< A gradient.

    /// A foot starts to climb only when the animation has taken it off the floor. And one that has `arrived` high over
    /// its landing comes down with the animation.
    [[nodiscard]] float eased_gap(float wanted, float unchanged, bool arrived) const {
        constexpr float on_floor = 0.4f; // Of the contact's `max_height`.
        const float max_height = settings_.contact.max_height;
        if (arrived && print_.lift > max_height) {
            const float kept = maximum(foot_.gap.value, 0.0f) * (print_.lift / maximum(foot_.lift, print_.lift));
            return maximum(wanted, kept - settings_.swing.climb_speed * tick_.dt);
        }
        const bool leaves = print_.lift < on_floor * max_height && foot_.stride.advance < least_step * tick_.leg;
        return leaves ? minimum(wanted, maximum(unchanged, 0.0f)) : wanted;
    }

    /// On stairs a foot needs time to rise before the first edge, or to drop after the last. So going up it starts
    /// behind the animation, and going down it arrives before it.
    [[nodiscard]] float next_lead(float moved, float left, float limit) const {
        constexpr float sharp = 0.7f;   // Of the animation's own move, at the end of the swing that needs the time.
        constexpr float gentle = 0.35f; // The same at the other end.
        const float last = foot_.landing.lead;
        if (tick_.travel.stair_gradient > 0.0f) {
            return minimum(maximum(last - sharp * moved, -minimum(limit, gentle * left)), 0.0f);
        }
        return maximum(minimum(last + gentle * moved, minimum(limit, sharp * left)), 0.0f);
    }

    /// Stops the foot at a wall. Returns the least height from which it will pass over the next step, if it keeps
    /// rising.
    float meet_step(float before) {
        const glm::vec3 centre = print_.centre + foot_.slip.value;
        const FootSwingSettings& swing = settings_.swing;
        const FootPlane& under = motion_.expected;
        const float run = distance(centre, under.centre);
        const float speed = maximum(run / tick_.dt, 0.5f * tick_.travel.speed);
        const float look = minimum(run + speed * swing.look_ahead, dot(foot_.landing.point - under.centre, along_));
        const PlacedPrint flat{centre, print_.heading, identity_rotation(), print_.heading};
        FootSearch search = search_;
        search.raised = maximum(before - under.height, 0.0f);
        const std::optional<StepAhead> step = find_step_ahead(search, print_, flat, along_ * maximum(look, 0.0f));
        foot_.slip.value += step ? step->push(centre - under.centre) : glm::vec3(0.0f);
        if (!step || step->height <= 0.0f) {
            return -max_magnitude;
        }
        const float seconds = maximum(step->distance / speed, tick_.dt);
        const float falling = minimum(print_.lift - foot_.lift, 0.0f) / tick_.dt;
        const float lift = maximum(print_.lift + falling * (seconds - tick_.dt), 0.0f);
        const float top = under.height_at(under.centre + along_ * step->distance) + step->height;
        const float needed = top + minimum(step->height, swing.clearance) - lift - before;
        return before + minimum(needed / seconds, tick_.climb_speed()) * tick_.dt;
    }

    const FeetTick& tick_;
    const FeetSettings& settings_;
    FootSearch search_;
    const Footprint& print_;
    const FootMotion& motion_;
    FootState& foot_;
    glm::vec3 along_;
    float progress_ = 0.0f;
};

} // namespace whipcord::detail
