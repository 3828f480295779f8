// The definitions of `VrLearnedBody`.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../learned_body.hpp"
#include "../body/calibration.hpp"
#include "../body/checks.hpp"
#include "../body/step.hpp"
#include "../body/torso_coefficients.hpp"
#include "foot_lock.hpp"
#include "weights.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrBodySettings& /*settings*/, const VrLearnedBodyState& state) {
    const Error error = detail::vr::validate_in_room(state);
    return error ? error : detail::vr::validate_headings(state.body.heading.torso, state.body.heading.gaze);
}

WHIPCORD_INLINE Error VrLearnedBody::calibrate(float height) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_from_height(calibrated, detail::vr::trained_proportions(), height);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE Error VrLearnedBody::calibrate(const VrPoses& t_pose) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_from_t_pose(calibrated, detail::vr::trained_proportions(), t_pose);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE Error VrLearnedBody::calibrate_trackers(const VrPoses& poses, const VrTrackers& trackers) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_trackers(calibrated, poses, trackers);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE VrBodyOutput VrLearnedBody::step(const CollisionQuery& world, VrBodyInput input, float dt) {
    input = detail::vr::cleaned(input);
    if (const Error error = detail::vr::validate_step(settings().space, input, dt)) {
        return {error};
    }
    VrLearnedBodyState next = state();
    detail::vr::BodyStep tick(detail::vr::fitted_model, settings(), next.body, input, dt);
    const detail::vr::TorsoCues& cues = tick.follow_devices();
    const detail::vr::BodyEstimate estimate = detail::vr::learned_estimate(
        next, detail::vr::known_joints(cues.size, state().body), cues, is_pause(dt) ? 0.0f : dt);
    const VrBodyOutput output = tick.pose(world, &estimate);
    if (!output.error) {
        detail::assign_large(
            own_state(), validate(settings(), next) ? VrLearnedBodyState{detail::vr::started_afresh(next.body)} : next);
    }
    return output;
}

} // namespace whipcord
