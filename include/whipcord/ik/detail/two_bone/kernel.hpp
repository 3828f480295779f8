// The two-bone kernel, which serves one limb and a SIMD batch alike. It takes no angle: the lengths give a triangle,
// the pole gives its plane, and each rotation is built from the directions that follow.
#pragma once

#include "../../two_bone_types.hpp"
#include "../lanes/maths.hpp"
#include "plane.hpp"

#include <type_traits>

namespace whipcord::detail {

/// Stands in for TwoBoneOptions where none was given, so that their code is not even compiled.
struct NoTwoBoneOptions {};
template <class Options> inline constexpr bool has_limb_options = !std::is_same_v<Options, NoTwoBoneOptions>;

template <class Lane> struct LimbSolution {
    LaneVector<Lane> middle, end; ///< Relative to the root.
    LaneRotation<Lane> root_correction, middle_correction;
    Lane stretch;
    LaneMask<Lane> reached;
};

/// Whether a limb has a number that is broken, or so large that the kernel would overflow.
template <class Lane> WHIPCORD_LANE_INLINE LaneMask<Lane> is_broken(const LimbProblem<Lane>& limb) {
    // One test serves all, since NaN and infinity survive a sum, and the kernel needs most of these squares anyway.
    const Lane total = (dot(limb.upper, limb.upper) + dot(limb.lower, limb.lower)) +
                       (dot(limb.target, limb.target) + dot(limb.pole, limb.pole)) + dot(limb.hint, limb.hint);
    return lane_exceeds(total, max_magnitude * max_magnitude);
}

template <class Lane> WHIPCORD_LANE_INLINE LaneMask<Lane> is_broken(const TwoBoneOptions<Lane>& options) {
    const Lane lowest =
        lane_min(lane_min(options.weight, options.softening), lane_min(options.max_stretch, options.min_bend));
    return lane_exceeds(options.weight, 1.0f) || lane_exceeds(options.softening, 1.0f) ||
           lane_exceeds(options.max_stretch, 1.0f) || lane_exceeds(options.min_bend, pi) ||
           lane_exceeds(options.max_bend, pi) || lane_exceeds(options.swivel, pi) ||
           lane_exceeds(options.pole_cone, 0.5f * pi) || lane_min(lowest, options.pole_cone) < 0.0f ||
           options.max_bend < options.min_bend;
}

/// Distances from the root to the end, before any stretch.
template <class Lane> struct LimbReach {
    Lane shortest;
    Lane chosen;
    Lane stretch;
};

/// By the law of cosines, reach^2 = (a - b)^2 + 4 a b cos^2(bend / 2).
template <class Lane> WHIPCORD_LANE_INLINE Lane reach_at_bend(Lane a, Lane b, Lane bend) {
    const Lane cosine = lane_half_of(bend).cosine;
    return lane_sqrt((a - b) * (a - b) + 4.0f * a * b * cosine * cosine);
}

template <class Lane>
WHIPCORD_LANE_INLINE LimbReach<Lane> choose_reach(Lane a, Lane b, Lane distance, NoTwoBoneOptions) {
    const Lane shortest = lane_abs(a - b);
    return {shortest, lane_clamp(distance, shortest, a + b), 1.0f};
}

template <class Lane>
WHIPCORD_LANE_INLINE LimbReach<Lane> choose_reach(Lane a, Lane b, Lane distance, const TwoBoneOptions<Lane>& options) {
    const LimbReach<Lane> free = choose_reach(a, b, distance, NoTwoBoneOptions{});
    LimbReach<Lane> reach = free;
    Lane longest = a + b;
    if (const LaneMask<Lane> on = options.min_bend > 0.0f; lane_any(on)) {
        longest = lane_select(on, reach_at_bend(a, b, options.min_bend), longest);
    }
    if (const LaneMask<Lane> on = options.max_bend < pi; lane_any(on)) {
        reach.shortest = lane_select(on, reach_at_bend(a, b, options.max_bend), reach.shortest);
    }
    Lane eased = distance;
    if (const LaneMask<Lane> on = options.softening > 0.0f; lane_any(on)) {
        // x into a zone of width w, the end goes x w / sqrt(x^2 + w^2): no kink at the start, and never quite straight.
        const Lane width = longest * options.softening;
        const Lane start = longest - width;
        const Lane x = distance - start;
        const Lane soft = start + x * width / lane_sqrt(x * x + width * width + min_length_squared);
        eased = lane_select(on && x > 0.0f, soft, distance);
    }
    // The weight fades these options too, or the limb would jump as it left 0.
    const Lane limited = lane_clamp(eased, reach.shortest, longest);
    reach.chosen = limited + (free.chosen - limited) * (1.0f - options.weight);
    if (lane_any(options.max_stretch > 0.0f)) {
        const Lane needed = distance / lane_max(reach.chosen, 1e-15f);
        reach.stretch = lane_clamp<Lane>(needed, 1.0f, 1.0f + options.max_stretch * options.weight);
    }
    return reach;
}

template <class Lane> struct LimbTriangle {
    LaneAngle<Lane> lift; ///< At the root, from the line to the target to the upper bone.
    LaneAngle<Lane> bend; ///< At the middle joint, from straight.
};

/// The half-angle formulas, which unlike the law of cosines keep their digits in a thin triangle:
/// tan^2(lift / 2) = slack spare_a / (perimeter spare_b) and tan^2(bend / 2) = perimeter slack / (spare_a spare_b).
template <class Lane> WHIPCORD_LANE_INLINE LimbTriangle<Lane> solve_triangle(Lane a, Lane b, Lane reach) {
    // The floors leave a trace of a bend at either end, 0.001 rad at full reach, so the plane survives being fed back.
    const Lane floor = (a + b) * 1.25e-7f + 1e-15f;
    const Lane fold_floor = 8.0f * floor;
    const Lane slack = lane_max(a + b - reach, floor);
    const Lane spare_a = lane_max(reach - (a - b), fold_floor);
    const Lane spare_b = lane_max(reach + (a - b), fold_floor);
    const Lane perimeter = a + b + floor + reach;
    const auto angle = [height = 2.0f * lane_sqrt((perimeter * slack) * (spare_a * spare_b))](Lane cc, Lane ss) {
        const Lane scale = 1.0f / (cc + ss);
        return LaneAngle<Lane>{(cc - ss) * scale, height * scale};
    };
    return {angle(perimeter * spare_b, slack * spare_a), angle(spare_a * spare_b, perimeter * slack)};
}

/// Right for any limb but a straight one, where it is merely finite.
template <class Lane> WHIPCORD_LANE_INLINE LimbShape<Lane> measure_limb(const LimbProblem<Lane>& limb) {
    const Lane a = lane_sqrt(dot(limb.upper, limb.upper));
    const Lane b = lane_sqrt(dot(limb.lower, limb.lower));
    const LaneVector<Lane> normal = cross(limb.upper, limb.lower);
    const Lane area = lane_sqrt(dot(normal, normal));
    const Lane per_ab = 1.0f / (a * b + 1e-18f);
    return {a,
            b,
            limb.upper * (b * per_ab),
            normal * (1.0f / (area + 1e-19f)),
            {dot(limb.upper, limb.lower) * per_ab, area * per_ab}};
}

/// The hint has no say in a limb that is asked to stay as it is, and its full say once the end moves 2% of its length.
template <class Lane> WHIPCORD_LANE_INLINE Lane hint_pull(const LimbProblem<Lane>& limb, Lane length, Lane weight) {
    const LaneVector<Lane> move = limb.target - (limb.upper + limb.lower);
    const Lane for_pole = lane_select(dot(limb.pole, limb.pole) > 0.0f, weight, 0.0f);
    return lane_min(lane_sqrt(dot(move, move)) / (0.02f * length + 1e-15f) + for_pole, 1.0f);
}

template <class Lane>
WHIPCORD_LANE_INLINE LaneVector<Lane> adjusted_hinge(const LimbShape<Lane>& shape, const LaneVector<Lane>& aim,
                                                     LaneVector<Lane> hinge, const TwoBoneOptions<Lane>& options) {
    if (const LaneMask<Lane> on = options.weight < 1.0f; lane_any(on)) {
        hinge = lane_select(on, weighted_hinge(shape, aim, hinge, options.weight), hinge);
    }
    if (const LaneMask<Lane> on = lane_abs(options.swivel) > 0.0f; lane_any(on)) {
        const LaneAngle<Lane> swivel = lane_doubled(lane_half_of(options.swivel * options.weight));
        hinge = lane_select(on, lane_turned(hinge, cross(aim, hinge), swivel), hinge);
    }
    return hinge;
}

/// The sine of the angle from the pole's line beyond which the pole is obeyed in full.
template <class Lane, class Options> WHIPCORD_LANE_INLINE Lane obeyed_sine_of([[maybe_unused]] const Options& options) {
    if constexpr (has_limb_options<Options>) {
        if (lane_any(options.pole_cone > 0.0f)) {
            return lane_max(lane_half_of(2.0f * options.pole_cone).sine, Lane(pole_obeyed_sine));
        }
    }
    return pole_obeyed_sine;
}

/// Turns `shape` so that its upper bone lies along `upper` and its hinge along `hinge`, and gives it a new `bend`.
template <class Lane>
WHIPCORD_LANE_INLINE void set_corrections(LimbSolution<Lane>& solution, const LimbShape<Lane>& shape,
                                          const LaneVector<Lane>& upper, const LaneVector<Lane>& hinge,
                                          const LaneAngle<Lane>& bend) {
    LaneRotation<Lane> undo = lane_frame(shape.upper, shape.hinge);
    undo.w = -undo.w;
    solution.root_correction = lane_normalised(lane_frame(upper, hinge) * undo);
    const LaneAngle<Lane> half = lane_halved<Lane>(bend - shape.bend, 1.0f);
    const Lane scale = 1.0f / lane_sqrt(half.cosine * half.cosine + half.sine * half.sine);
    solution.middle_correction =
        solution.root_correction * LaneRotation<Lane>{half.cosine * scale, shape.hinge * (half.sine * scale)};
}

/// Needs a limb and options that are not broken. A weight of 0 gives the animation only to rounding.
template <class Lane, class Options>
WHIPCORD_LANE_INLINE LimbSolution<Lane> solve_limb(LimbProblem<Lane> limb, const Options& options) {
    Lane weight = 1.0f;
    Lane held_back = 0.0f;
    if constexpr (has_limb_options<Options>) {
        weight = options.weight;
        if (const LaneMask<Lane> on = weight < 1.0f; lane_any(on)) {
            const LaneVector<Lane> back = (limb.upper + limb.lower - limb.target) * (1.0f - weight);
            limb.target = lane_select(on, limb.target + back, limb.target);
            held_back = lane_abs(back.x) + lane_abs(back.y) + lane_abs(back.z);
        }
    }
    LimbShape<Lane> shape = measure_limb(limb);
    const Lane a = shape.upper_length;
    const Lane b = shape.lower_length;
    const Lane distance = lane_sqrt(dot(limb.target, limb.target));
    const LimbReach<Lane> reach = choose_reach(a, b, distance, options);
    LimbTriangle<Lane> triangle = solve_triangle(a, b, reach.chosen);

    const LaneMask<Lane> boneless = lane_min(a, b) < (a + b) * 1e-6f + 1e-9f;
    const LaneMask<Lane> straight = shape.bend.sine < limb_straight_sine || a * b < 1e-11f || boneless;
    const LaneRotation<Lane> unturned{1.0f, {0.0f, 0.0f, 0.0f}};
    LaneRotation<Lane> flatten = unturned;
    if (lane_any(straight)) {
        const StraightLimb<Lane> measured = measure_straight_limb(limb, hint_pull(limb, a + b, weight));
        shape.upper = lane_select(straight, measured.shape.upper, shape.upper);
        shape.hinge = lane_select(straight, measured.shape.hinge, shape.hinge);
        shape.bend = lane_select(straight, measured.shape.bend, shape.bend);
        flatten = measured.flatten;
        // With only one bone there is no triangle: the limb keeps its bend and points that bone at the target.
        const LaneAngle<Lane> lift = lane_select(a < b, shape.bend, LaneAngle<Lane>{1.0f, 0.0f});
        triangle = {lane_select(boneless, lift, triangle.lift), lane_select(boneless, shape.bend, triangle.bend)};
    }

    LaneVector<Lane> aim = limb.target * (1.0f / lane_max(distance, 1e-15f));
    const Lane core = 0.5f * reach.shortest + (a + b) * 1e-6f + 1e-12f;
    if (const LaneMask<Lane> on_root = distance < core; lane_any(on_root)) {
        const Lane grip = lane_min(distance, core) / core * 1.25f - 0.25f;
        aim = lane_select(on_root, aim_near_root(shape, triangle.lift, limb.target, grip), aim);
        // Equal bones folded shut have only rounding for a line to turn about, so there the pole has no say.
        limb.pole = lane_select(on_root && core < (a + b) * 1e-5f, LaneVector<Lane>{0.0f, 0.0f, 0.0f}, limb.pole);
    }
    LaneVector<Lane> hinge = hinge_for_pole(shape, aim, limb.pole, obeyed_sine_of<Lane>(options));
    if constexpr (has_limb_options<Options>) {
        hinge = adjusted_hinge(shape, aim, hinge, options);
    }

    const LaneVector<Lane> upper = lane_turned(aim, cross(aim, hinge), triangle.lift);
    const Lane extent = reach.chosen * reach.stretch;
    LimbSolution<Lane> solution;
    solution.middle = upper * (a * reach.stretch);
    solution.end = aim * extent;
    solution.stretch = reach.stretch;
    solution.reached = !(lane_max(lane_abs(extent - distance), held_back) > (a + b) * 1e-5f);
    set_corrections(solution, shape, upper, hinge, triangle.bend);
    if (lane_any(straight)) {
        solution.middle_correction =
            lane_select(straight, solution.middle_correction * flatten, solution.middle_correction);
        // A limb with no length has no direction to correct.
        solution.root_correction = lane_select(a + b < 1e-9f, unturned, solution.root_correction);
        solution.middle_correction = lane_select(a + b < 1e-9f, unturned, solution.middle_correction);
    }
    return solution;
}

} // namespace whipcord::detail
