// The planes of the two-bone kernel: the one that the animated limb bends in, and the one that it should bend in.
// Rare cases sit behind `lane_any` and merge by `lane_select`, so no limb's result depends on its neighbours.
#pragma once

#include "../lanes/maths.hpp"

namespace whipcord::detail {

/// The sine of the bend below which a limb counts as straight or folded, and its bend hint starts to count.
inline constexpr float limb_straight_sine = 0.1f;
/// Without a hint a limb's own plane is trusted down to these sines, which are less than the solver ever leaves.
inline constexpr float limb_flat_sine = 2e-4f;
inline constexpr float limb_shut_sine = 1.3e-6f;
/// Sines of the angle between pole and target: it is ignored below the first, and obeyed above the second.
inline constexpr float pole_ignored_sine = 0.05f;
inline constexpr float pole_obeyed_sine = 0.2f;

/// A limb and its goal, relative to the root.
template <class Lane> struct LimbProblem { LaneVector<Lane> upper, lower, target, pole, hint; };

/// The animated limb as lengths, directions and an angle.
template <class Lane> struct LimbShape {
    Lane upper_length, lower_length;
    LaneVector<Lane> upper; ///< Unit.
    LaneVector<Lane> hinge; ///< Unit, across the upper bone. Turning the lower bone about it bends the limb.
    LaneAngle<Lane> bend;
};

/// A limb too straight, folded or short for the cross product of its bones to give the hinge.
template <class Lane> struct StraightLimb {
    LimbShape<Lane> shape;
    LaneRotation<Lane> flatten; ///< Takes the lower bone into the plane of the hinge that was chosen.
};

/// `pull`, from 0 to 1, is how far the hint may overrule the animation.
template <class Lane> StraightLimb<Lane> measure_straight_limb(LimbProblem<Lane> limb, Lane pull) {
    using Vector = LaneVector<Lane>;
    const Vector zero{0.0f, 0.0f, 0.0f};
    const Vector upper = lane_direction(limb.upper, lane_direction(limb.lower, Vector{1.0f, 0.0f, 0.0f}));
    const Vector lower = lane_direction(limb.lower, upper);
    const Vector own = cross(upper, lower);
    const Lane sine = lane_sqrt(dot(own, own));

    const Vector hinted = cross(lane_direction(limb.hint, zero), upper);
    const Vector from_pole = cross(lane_direction(limb.pole, zero), upper);
    const Vector guess = lane_across(hinted, upper, lane_across(from_pole, upper, lane_perpendicular(upper)));
    const Lane trusted = lane_select(dot(upper, lower) < 0.0f, Lane(limb_shut_sine), Lane(limb_flat_sine));
    const Vector blend = own + hinted * (3.0f * pull * lane_max(limb_straight_sine - sine, 0.0f)) +
                         guess * (3.0f * lane_max(trusted - sine, 0.0f));
    const Vector hinge = lane_across(blend, upper, guess);

    const Vector flat = lane_across(lower, hinge, upper);
    return {{lane_sqrt(dot(limb.upper, limb.upper)),
             lane_sqrt(dot(limb.lower, limb.lower)),
             upper,
             hinge,
             {dot(upper, flat), dot(cross(upper, flat), hinge)}},
            lane_normalised<Lane>({1.0f + dot(lower, flat), cross(lower, flat)})};
}

/// The direction from root to end. A limb folded onto its root takes the one in which it would open.
template <class Lane> WHIPCORD_LANE_INLINE LaneVector<Lane> limb_direction(const LimbShape<Lane>& shape) {
    const Lane along = shape.upper_length + shape.lower_length * shape.bend.cosine;
    const Lane across = shape.lower_length * shape.bend.sine;
    const LaneVector<Lane> side = cross(shape.hinge, shape.upper);
    return lane_direction(shape.upper * along + side * across, side);
}

/// The animation's hinge after the limb has swung to `aim` by the shortest arc; straight behind, about the hinge.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> carried_hinge(const LimbShape<Lane>& shape, const LaneVector<Lane>& aim) {
    // For a vector across the limb, that swing is the reflection along the half-way vector.
    const LaneVector<Lane> half_way = limb_direction(shape) + aim;
    const Lane along = 2.0f * dot(shape.hinge, half_way) / lane_max(dot(half_way, half_way), 1e-9f);
    return lane_across(shape.hinge - half_way * along, aim, shape.upper);
}

/// `current`, pulled just into a cone about `wanted` that shuts from a whole sphere to a line as `grip` goes from 0
/// to 1. Unlike a blend this changes nothing the second time, and fed back it follows `wanted` without a jump.
/// `sideways` is the way round when the two are opposite.
template <class Lane>
LaneVector<Lane> pulled_into_cone(LaneVector<Lane> current, LaneVector<Lane> wanted, LaneVector<Lane> sideways,
                                  Lane grip) {
    const LaneAngle<Lane> cone = lane_doubled<Lane>({grip, 1.0f - grip});
    const LaneVector<Lane> edge = lane_turned(wanted, lane_across(current, wanted, sideways), cone);
    return lane_select(grip > 0.0f && dot(current, wanted) < cone.cosine, edge, current);
}

/// The direction in which to reach for a target so near the root that its own direction means little. With no `grip`
/// it is the one that leaves the upper bone where it is, `lift` away.
template <class Lane>
LaneVector<Lane> aim_near_root(LimbShape<Lane> shape, LaneAngle<Lane> lift, LaneVector<Lane> target, Lane grip) {
    const LaneVector<Lane> current = lane_turned(shape.upper, cross(shape.hinge, shape.upper), lift);
    const LaneVector<Lane> wanted = lane_direction(target, current);
    const LaneVector<Lane> sideways = lane_across(cross(shape.hinge, wanted), wanted, shape.upper);
    const LaneVector<Lane> aim = pulled_into_cone(current, wanted, sideways, grip);
    return lane_direction(aim, current);
}

/// The hinge that points the middle joint at the pole, giving way to the animation's near the pole's line.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> hinge_for_pole(const LimbShape<Lane>& shape, const LaneVector<Lane>& aim,
                                                     const LaneVector<Lane>& pole, Lane obeyed_sine) {
    const LaneVector<Lane> normal = cross(pole, aim);
    const Lane squared = dot(normal, normal) + min_length_squared;
    const Lane pole_squared = dot(pole, pole);
    const LaneVector<Lane> wanted = normal * (1.0f / lane_sqrt(squared));
    const LaneMask<Lane> has_pole = pole_squared > 1e-20f;
    const LaneMask<Lane> obeyed = has_pole && squared > pole_squared * (obeyed_sine * obeyed_sine);
    if (!lane_any(!obeyed)) {
        return wanted;
    }
    LaneVector<Lane> hinge = carried_hinge(shape, aim);
    if (const LaneMask<Lane> contested = has_pole && !obeyed; lane_any(contested)) {
        const Lane sine = lane_sqrt(squared / lane_max(pole_squared, 1e-20f));
        const Lane grip = (lane_min(sine, obeyed_sine) - pole_ignored_sine) / (obeyed_sine - pole_ignored_sine);
        const LaneVector<Lane> pulled = pulled_into_cone(hinge, wanted, cross(aim, wanted), grip);
        hinge = lane_select(contested, lane_across(pulled, aim, hinge), hinge);
    }
    return lane_select(obeyed, wanted, hinge);
}

/// The hinge turned `weight` of the way about `aim` from the animation's to `wanted`.
template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> weighted_hinge(const LimbShape<Lane>& shape, const LaneVector<Lane>& aim,
                                                     const LaneVector<Lane>& wanted, Lane weight) {
    const LaneVector<Lane> from = carried_hinge(shape, aim);
    const LaneVector<Lane> side = cross(aim, from);
    const LaneAngle<Lane> turn{dot(from, wanted), dot(side, wanted)};
    const LaneAngle<Lane> half = lane_halved<Lane>(turn, 1.0f);
    const Lane rest = (1.0f - weight) * 2.0f * lane_sqrt(1.0f + lane_abs(turn.sine));
    return lane_turned(from, side, lane_doubled<Lane>({rest + half.cosine * weight, half.sine * weight}));
}

} // namespace whipcord::detail
