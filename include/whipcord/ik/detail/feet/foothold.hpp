// Follows the ground that a foot is over from one step to the next, in that ground's own frame.
// Points outside a `Foothold` are relative to the character's origin.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/compiled.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "../../foot_ground.hpp"
#include "foot_support.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

/// The fastest speed that is read from a step, in metres a second. It bounds what a very short step can give.
inline constexpr float max_foot_speed = 1000.0f;

inline glm::vec3 from_foothold(const FeetTick& tick, const Foothold& hold, const glm::vec3& point) {
    return (hold.frame.position - tick.input->origin) + rotate(hold.frame.rotation, point);
}

inline glm::vec3 to_foothold(const FeetTick& tick, const Foothold& hold, const glm::vec3& point) {
    return unrotate(hold.frame.rotation, point - (hold.frame.position - tick.input->origin));
}

inline glm::vec3 foothold_slope(const FeetTick& tick, const Foothold& hold) {
    return slope_of(rotate(hold.frame.rotation, hold.normal), tick.up);
}

inline std::optional<BodyState> foothold_body(CheckedQuery& query, const Collider& collider) {
    std::optional<BodyState> body =
        collider.body != BodyId::none ? query.body(collider.body, collider.part) : std::nullopt;
    if (!body || length(body->pose.position) > max_feet_distance) {
        return std::nullopt;
    }
    body->pose.rotation = normalise(body->pose.rotation);
    return body;
}

inline void unlock_foot(FootState& foot) { foot.phase = minimum(foot.phase, FootPhase::planted); }

/// Forgets a foot's ground but keeps its offsets from the animation, which then fade.
inline void forget_foothold(FootState& foot) {
    foot.gap.value = clamped(foot.gap.value + foot.rise, -max_magnitude, max_magnitude);
    foot.rise = 0.0f;
    foot.ground = FootGround::missing;
    foot.tracked = false;
    foot.stride.measuring = false;
    foot.landing = {};
    foot.edges.clear();
    unlock_foot(foot);
}

/// What has happened to a foot and its ground since the last step.
struct FootMotion {
    FootPlane expected{};                ///< That ground as it lies now, or else the animation's floor.
    std::optional<float> ground_move{};  ///< How far it rose, if the foot had any.
    std::optional<glm::vec3> velocity{}; ///< Of the animated foot over it, if there is a step to compare with.
    glm::vec3 moved{0.0f};               ///< How far the animated foot went over it, seen from above.
    glm::vec3 carry{0.0f};               ///< How far it carried the point at the origin.
    bool ground_lost = false;            ///< Its body is gone, or has teleported.
};

/// Moves a foothold to its body's new pose, and returns how far that carries the character's last origin.
/// A body that has a velocity, but whose pose never changes, is a conveyor belt: its surface carries the foothold.
inline glm::vec3 follow_body(const FeetTick& tick, const BodyState& body, const glm::vec3& last_origin,
                             Foothold& hold) {
    constexpr float still = 0.01f; // Of the move that the velocity gives: a pose that moves less has only been rounded.
    const auto pose_carry = [&](const glm::vec3& point) {
        const glm::vec3 arm = point - hold.frame.position;
        return (body.pose.position - hold.frame.position) +
               (rotate(body.pose.rotation, unrotate(hold.frame.rotation, arm)) - arm);
    };
    const bool same_turn = body.pose.rotation == hold.frame.rotation;
    const glm::vec3 carry = same_turn ? body.pose.position - hold.frame.position : pose_carry(last_origin);
    const glm::vec3 belt = velocity_at(body, to_world(hold.frame, hold.point)) * tick.dt;
    hold.has_moved = hold.has_moved || !same_turn || length(carry) > still * length(belt);
    hold.frame = body.pose;
    if (hold.has_moved || body.inverse_mass > 0.0f || length(belt) > tick.settings->teleport_distance) {
        return carry;
    }
    const glm::vec3 shift = unrotate(hold.frame.rotation, belt);
    hold.point += shift;
    hold.animated += shift;
    hold.anchor += shift;
    for (ShoeContact& contact : hold.contacts) {
        contact.point += shift;
    }
    return belt;
}

/// Brings the foothold to where its body is now. One body query.
WHIPCORD_FLATTEN inline FootMotion ride_foothold(const FeetTick& tick, CheckedQuery& query, const Footprint& print,
                                                 const glm::vec3& last_origin, FootState& foot) {
    FootMotion motion;
    if (!foot.tracked) {
        return motion;
    }
    Foothold& hold = foot.hold;
    const bool had_ground = foot.ground == FootGround::walkable;
    const glm::vec3 before = from_foothold(tick, hold, hold.point);
    if (had_ground && hold.collider.body != BodyId::none) {
        const std::optional<BodyState> body = foothold_body(query, hold.collider);
        if (body && body->teleport_count == hold.teleport_count) {
            motion.carry = follow_body(tick, *body, last_origin, hold);
        } else {
            motion.ground_lost = true;
            unlock_foot(foot);
        }
    }
    const glm::vec3 moved = print.centre - from_foothold(tick, hold, hold.animated);
    if (length(moved) + std::fabs(print.lift - foot.lift) > tick.settings->teleport_distance) {
        forget_foothold(foot);
        return motion;
    }
    const glm::vec3 point = from_foothold(tick, hold, hold.point);
    motion.moved = project_on_plane(moved, tick.up);
    motion.expected.centre = project_on_plane(point, tick.up);
    if (had_ground) {
        motion.expected.height = dot(point, tick.up);
        motion.expected.slope = foothold_slope(tick, hold);
        motion.ground_move = dot(point - before, tick.up);
    }
    if (!is_pause(tick.dt)) {
        // On the ground the origin's own rise is a capsule climbing a step, which is no motion of the foot.
        const float climb = print.lift - foot.lift + (had_ground ? 0.0f : dot(moved, tick.up));
        const glm::vec3 velocity = (motion.moved - (print.carried - foot.carried) + tick.up * climb) / tick.dt;
        motion.velocity = limit_length(velocity, from_si(tick.settings->space, max_foot_speed));
    }
    return motion;
}

/// Whether a foot that was down still stands on the same spot of the same body.
inline bool keeps_foothold(const FeetTick& tick, const FootSupport& support, const glm::vec3& point,
                           const FootState& foot) {
    bool over_body = false;
    for (const BodyId body : support.bodies) {
        over_body = over_body || body == foot.hold.collider.body;
    }
    const glm::vec3 drift = project_on_plane(from_foothold(tick, foot.hold, foot.hold.anchor) - point, tick.up);
    return over_body && (foot.phase == FootPhase::locked ||
                         (foot.phase == FootPhase::planted && length(drift) < tick.settings->swing.clearance));
}

/// Records this step in the frame of the ground that carries the foot. At most one body query.
/// A foot at rest keeps its frame and its slope: tilting moves its probes, so on an edge it would rock to and fro.
WHIPCORD_FLATTEN inline void take_foothold(const FeetTick& tick, CheckedQuery& query, const FootMotion& motion,
                                           const FootSupport& support, const PlacedPrint& placed, FootState& foot) {
    Foothold& hold = foot.hold;
    const glm::vec3 point = placed.centre + tick.up * foot.rise;
    const bool had_frame = motion.ground_move && !motion.ground_lost;
    if (!had_frame || !keeps_foothold(tick, support, point, foot)) {
        if (!had_frame || support.ground != FootGround::walkable) { // Otherwise the lock passes to the new body.
            unlock_foot(foot);
        }
        const Collider& found = support.collider;
        if (!had_frame || found.body != hold.collider.body || found.part != hold.collider.part ||
            found.body == BodyId::none) {
            const std::optional<BodyState> body = foothold_body(query, found);
            hold.frame = body ? body->pose : Pose{tick.input->origin};
            hold.teleport_count = body ? body->teleport_count : 0;
            hold.has_moved = hold.has_moved && found.body == hold.collider.body;
        }
        hold.collider = found;
        hold.anchor = to_foothold(tick, hold, point);
        hold.heading = unrotate(hold.frame.rotation, placed.heading);
        hold.normal = unrotate(hold.frame.rotation, normalise(tick.up - support.slope));
    }
    if (foot.phase != FootPhase::locked) {
        hold.heading = unrotate(hold.frame.rotation, placed.heading);
    }
    hold.on_edge = support.uneven;
    hold.point = to_foothold(tick, hold, point);
    hold.animated = to_foothold(tick, hold, placed.centre - foot.slip.value);
    foot.tracked = true;
}

} // namespace whipcord::detail
