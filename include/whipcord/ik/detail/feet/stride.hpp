// Reads the gait from the animation: when a foot is down, and from its last stride, where it will next come down.
// Nothing here needs to know the clip, so it works under any blend of clips.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foothold.hpp"
#include "footprint.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>

namespace whipcord::detail {

/// A foot that has gone forwards by this fraction of a leg, relative to the body, is taking a step.
inline constexpr float least_step = 0.12f;

/// The furthest that a planted foot should be from its hip, seen from above, as a fraction of the leg's reach.
inline constexpr float widest_stance = 0.85f;

/// How far the pelvis may drop for a stance, in legs. Each is tried only if the one before is not enough.
inline constexpr std::array<float, 3> stance_drops{0.055f, 0.1f, 0.15f};

/// The animated foot's velocity over the ground that the animation was made for, and the body's.
struct ClipMotion {
    glm::vec3 foot{0.0f};
    glm::vec3 body{0.0f};

    /// How fast the foot gains on the body.
    [[nodiscard]] float gain() const { return dot(foot - body, normalise(body)); }
};

inline ClipMotion clip_motion(const FeetTick& tick, const glm::vec3& foot_velocity) {
    const glm::vec3 given = project_on_plane(rotate(tick.body.turn, tick.input->animation_velocity), tick.up);
    const glm::vec3 body = length_squared(given) > 0.0f ? given : tick.travel.velocity;
    return {foot_velocity + (body - tick.travel.velocity), body};
}

/// Whether the foot is in a steady stride, in which it may stray further from the animation.
inline bool is_striding(const FeetTick& tick, const FootStride& stride) {
    return stride.length > 0.0f || length_squared(tick.input->animation_velocity) > 0.0f;
}

/// Whether the animation has the foot on its floor.
///
/// A foot is down if it is low and slow. But clips skid, and in a sprint a foot may land at most of the body's speed.
/// So while the body travels, a low foot is also down if it does not keep up; the lower it is, the faster it may go.
inline bool is_down(const FeetTick& tick, const LegInput& leg, const Footprint& print, const FootMotion& motion,
                    const FootState& foot) {
    constexpr float on_floor = 0.3f;     // Of `max_height`.
    constexpr Range to_land{0.3f, 0.9f}; // The fraction of the body's speed, at `max_height` and on the floor.
    constexpr Range to_leave{0.5f, 1.15f};
    constexpr float stride_slack = 1.2f; // In a stride a foot leaves soon after `max_height`, or it would be late.
    constexpr float creep_speed = 0.6f;  // Of `max_speed`: a creeping foot that is faster is still taking its step.
    constexpr float on_tip_sine = 0.7f;  // A foot that points down by 45 degrees stands on its tip.
    constexpr float flick_speed = 1.8f;  // Of the body's speed, backwards: faster than any clip skids.
    if (leg.contact != FootContact::detect) {
        return leg.contact == FootContact::planted;
    }
    const FootContactSettings& limits = tick.settings->contact;
    const bool was_down = foot.stride.down || foot.phase != FootPhase::swinging;
    if (print.lift > limits.max_height * (was_down ? mix(2.0f, stride_slack, tick.travel.moving) : 1.0f)) {
        return false;
    }
    if (!motion.velocity) {
        return was_down;
    }
    const ClipMotion clip = clip_motion(tick, *motion.velocity);
    const float speed = length(clip.foot);
    const bool has_stepped = foot.stride.advance > least_step * tick.leg;
    if (has_stepped && clip.gain() > 0.0f && speed > creep_speed * limits.max_speed) {
        return false;
    }
    if (!was_down && !has_stepped && foot.stride.measuring && tick.travel.moving >= 1.0f) {
        return false; // It has only bounced.
    }
    if (speed <= limits.max_speed * (was_down ? 2.0f : 1.0f)) {
        return true;
    }
    const float body_speed = length(clip.body);
    const float height =
        limits.max_height > 0.0f ? smooth_step(on_floor * limits.max_height, limits.max_height, print.lift) : 0.0f;
    const Range range = was_down && is_striding(tick, foot.stride) ? to_leave : to_land;
    const bool flicks = leg.bones == LegBones::three && print.pitch_sine > on_tip_sine &&
                        clip.gain() + body_speed < -flick_speed * body_speed;
    if (flicks && was_down && foot.stride.length > 0.0f) {
        return false; // A hoof that flicks back has left the ground, however low it is.
    }
    const float sideways = std::fabs(dot(clip.foot, cross(tick.up, normalise(clip.body))));
    // A slow person may step backwards with a low foot. One of many feet that goes backwards is only skidding.
    const bool skids = !tick.is_biped() && (has_stepped || was_down) && clip.gain() + body_speed < 0.0f;
    return (body_speed > limits.max_speed * (was_down ? 1.0f : 2.0f) || (skids && tick.travel.moving >= 1.0f)) &&
           maximum(clip.gain() + body_speed, 0.5f * sideways) <= body_speed * mix(range.high, range.low, height);
}

/// Adds one step to what is known of a foot's stride.
inline void learn_stride(const FeetTick& tick, const Footprint& print, const FootMotion& motion, bool down,
                         FootStride& stride) {
    const float longest = tick.settings->teleport_distance + 16.0f * tick.leg; // No creature's stride is longer.
    const float gain = motion.velocity ? clip_motion(tick, *motion.velocity).gain() * tick.dt : 0.0f;
    stride.advance = clamped(stride.advance + (stride.down ? gain : maximum(gain, 0.0f)), 0.0f, longest);
    stride.travelled = clamped(stride.travelled + dot(tick.travel.move, tick.travel.along), -longest, longest);
    if (down && !stride.down) {
        const glm::vec3 landed = tick.to_travel(print.centre);
        if (stride.measuring) {
            const bool stepped = stride.advance > least_step * tick.leg;
            stride.length = stepped ? clamped(stride.travelled + landed.x - stride.landed.x, 0.0f, longest) : 0.0f;
        }
        stride = {true, true, stride.length, 0.0f, 0.0f, landed, stride.reach, stride.trail, stride.latest};
    } else if (down && !is_pause(tick.dt)) {
        stride.drift = limit_length(stride.drift + tick.to_travel(motion.moved), longest);
        stride.stance_time = minimum(stride.stance_time + tick.dt, max_time_step);
        stride.mean_drift = mix(stride.mean_drift, stride.drift, tick.dt / stride.stance_time);
    }
    stride.down = down;
    stride.trail = down ? stride.trail : stride.latest;
    stride.measuring = stride.measuring && tick.input->on_ground && tick.travel.moving > 0.0f;
    stride.length = tick.travel.moving > 0.0f ? stride.length : 0.0f;
}

/// How long a leg may be at a moment of the stance in which its ankle is at `from_hip` on the flat.
inline float reach_at(const LegTop& top, const glm::vec3& from_hip) {
    return clamped(length(from_hip), easy_leg_extension * top.length, top.length);
}

/// The shifts along the travel that keep an ankle within reach on the slope, with the pelvis down by `drop` legs.
/// On the flat the ankle is at `from_hip`.
inline Range shifts_in_reach(const FeetTick& tick, const LegTop& top, const glm::vec3& from_hip, float drop) {
    // The slope is the line y = height + gradient x, and the reach is a circle about the hip.
    const float gradient = tick.travel.gradient;
    const float height = from_hip.y + drop * tick.leg + dot(tick.ramp(), top.hip + tick.travel.across * from_hip.z) -
                         tick.rise_for_lean();
    const float reach = reach_at(top, from_hip);
    const float stretch = 1.0f + gradient * gradient;
    const float middle = -height * gradient / stretch - from_hip.x;
    const float half = safe_sqrt((reach * reach - square(from_hip.z)) * stretch - height * height) / stretch;
    const float widest = widest_stance * reach;
    return {maximum(middle - half, -widest - from_hip.x), minimum(middle + half, widest - from_hip.x)};
}

/// The animated ankle from the hip, with the foot tilted to its ground.
struct StanceAnkle {
    glm::vec3 flat{0.0f};
    glm::vec3 lifted{0.0f}; ///< With its heel lifted, as it may be once the body has passed it.
};

/// Notes the two ends of a stance: the moments at which the foot could least be moved forwards, and backwards.
WHIPCORD_FLATTEN inline void learn_stance(const FeetTick& tick, const LegTop& top, const StanceAnkle& ankle, float lift,
                                          bool lands, FootStride& stride) {
    const glm::vec3 flat = tick.to_travel(ankle.flat) - stride.drift;
    const glm::vec3 lifted = lands ? flat : tick.to_travel(ankle.lifted) - stride.drift;
    const auto shifts = [&](const glm::vec3& at) { return shifts_in_reach(tick, top, at, stance_drops[1]); };
    const bool touches = lift <= 0.5f * tick.settings->contact.max_height;
    if (lands || (touches && shifts(flat).high < shifts(stride.reach).high)) {
        stride.reach = flat;
    }
    if (lands || (touches && shifts(lifted).low >= shifts(stride.latest.reach).low)) {
        stride.latest = {lifted, stride.travelled};
    }
}

/// Where the animation will next put the middle of the sole, if this stride is like the last.
inline glm::vec3 animated_landing(const FeetTick& tick, const FootStride& stride) {
    return tick.from_travel({stride.landed.x + stride.length - stride.travelled, 0.0f, stride.landed.z});
}

/// How far from there the foot should land.
///
/// A locked foot stands still while the animated one drifts, because the clip skids or the character's speed is not the
/// clip's. Landing at the middle of that drift is what warps the stride. The landing then moves as little as keeps both
/// ends of the stance within reach, which on a slope is uphill.
WHIPCORD_FLATTEN inline glm::vec3 landing_shift(const FeetTick& tick, const LegTop& top, const FootStride& stride) {
    constexpr float harmless_drift = 0.03f; // Of a leg. A good clip is left as it is.
    constexpr float towards_last = 0.9f;    // From the shift that suits the start of the stance.
    if (!tick.settings->lock.enabled) {
        return glm::vec3(0.0f);
    }
    glm::vec3 shift =
        normalise(stride.mean_drift) * maximum(length(stride.mean_drift) - harmless_drift * tick.leg, 0.0f);
    Range first;
    Range last;
    for (const float drop : stance_drops) {
        first = shifts_in_reach(tick, top, stride.reach, drop);
        last = shifts_in_reach(tick, top, stride.trail.reach, drop);
        if (last.low <= first.high) {
            break;
        }
    }
    // If no shift suits both, the end of the stance counts for more: a foot that is short there is dragged. But no
    // drop of the pelvis would help a foot that lands too far out.
    shift.x = last.low <= first.high ? clamped(shift.x, last.low, first.high) : mix(first.high, last.low, towards_last);
    const float widest = widest_stance * top.length;
    shift.x = minimum(shift.x, maximum(widest - stride.reach.x, -widest - stride.trail.reach.x));
    return limit_length(tick.from_travel({shift.x, 0.0f, shift.z}), tick.settings->stride.max_shift);
}

} // namespace whipcord::detail
