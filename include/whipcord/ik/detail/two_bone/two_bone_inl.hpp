// Defines the functions of ik/two_bone.hpp, as the kernel on a lane of one float.
#pragma once

#include "../../two_bone.hpp"
#include "../lanes/maths.hpp"
#include "kernel.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const TwoBoneSettings& settings) {
    if (const Error error = detail::validate_fields(Space{}, settings)) {
        return error;
    }
    return settings.max_bend < settings.min_bend
               ? Error(ErrorCode::contradiction, "min_bend", "must not be more than max_bend")
               : Error();
}

namespace detail {

inline LaneVector<float> to_lane(const glm::vec3& v) { return {v.x, v.y, v.z}; }
inline glm::vec3 from_lane(const LaneVector<float>& v) { return {v.x, v.y, v.z}; }
inline glm::quat from_lane(const LaneRotation<float>& q) { return {q.w, from_lane(q.v)}; }

WHIPCORD_INLINE TwoBoneOutput refused_limb(const TwoBoneInput& input, const TwoBoneSettings& settings) {
    TwoBoneOutput output;
    output.error = validate_fields(Space{}, input);
    output.error = output.error ? output.error : validate(settings);
    if (!output.error) {
        output.error = {ErrorCode::out_of_range, "root", "is too far from the other joints, the target or the pole"};
    }
    output.middle = is_usable(input.middle) ? input.middle : glm::vec3(0.0f);
    output.end = is_usable(input.end) ? input.end : glm::vec3(0.0f);
    return output;
}

WHIPCORD_LANE_INLINE LimbProblem<float> limb_problem(const TwoBoneInput& input) {
    const LaneVector<float> root = to_lane(input.root);
    const LaneVector<float> middle = to_lane(input.middle);
    const LaneVector<float> pole = to_lane(input.pole.vector);
    return {middle - root, to_lane(input.end) - middle, to_lane(input.target) - root,
            input.pole.kind == PoleKind::point ? pole - root : pole, to_lane(input.bend_hint)};
}

WHIPCORD_LANE_INLINE TwoBoneOutput limb_output(const TwoBoneInput& input, const LimbSolution<float>& solution) {
    // Member by member: given a braced list, GCC first clears the whole struct with a slow string instruction.
    TwoBoneOutput output;
    output.middle = input.root + from_lane(solution.middle);
    output.end = input.root + from_lane(solution.end);
    output.root_correction = from_lane(solution.root_correction);
    output.middle_correction = from_lane(solution.middle_correction);
    output.stretch = solution.stretch;
    output.reached = solution.reached;
    return output;
}

} // namespace detail

WHIPCORD_INLINE TwoBoneOutput solve_two_bone(const TwoBoneInput& input) {
    const detail::LimbProblem<float> limb = detail::limb_problem(input);
    if (detail::is_broken(limb) || input.pole.kind > PoleKind::point) {
        return detail::refused_limb(input, {});
    }
    return detail::limb_output(input, detail::solve_limb(limb, detail::NoTwoBoneOptions{}));
}

WHIPCORD_INLINE TwoBoneOutput solve_two_bone(const TwoBoneInput& input, const TwoBoneSettings& settings) {
    const detail::LimbProblem<float> limb = detail::limb_problem(input);
    if (detail::is_broken(limb) || input.pole.kind > PoleKind::point || detail::is_broken(settings)) {
        return detail::refused_limb(input, settings);
    }
    const detail::LimbSolution<float> solution = detail::solve_limb(limb, settings);
    if (settings.weight > 0.0f) {
        return detail::limb_output(input, solution);
    }
    return {Error(), input.middle, input.end, identity_rotation(), identity_rotation(), 1.0f, solution.reached};
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const TwoBoneInput& input, const TwoBoneOutput& output) {
    if (output.error) {
        return;
    }
    constexpr Colour animated{150, 150, 150};
    constexpr Colour solved{70, 140, 240};
    sink.line(input.root, input.middle, animated);
    sink.line(input.middle, input.end, animated);
    sink.line(input.root, output.middle, solved);
    sink.line(output.middle, output.end, solved);
    const float size = 0.04f * (distance(input.root, input.middle) + distance(input.middle, input.end));
    draw_cross(sink, input.target, size, output.reached ? Colour{60, 180, 90} : Colour{230, 70, 60});
}

} // namespace whipcord
