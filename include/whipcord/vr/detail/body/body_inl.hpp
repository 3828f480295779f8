// The definitions of `VrBody`.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../body.hpp"
#include "calibration.hpp"
#include "checks.hpp"
#include "step.hpp"
#include "torso_coefficients.hpp"

#include <initializer_list>

namespace whipcord {

WHIPCORD_INLINE Error VrBody::calibrate(float height) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_from_height(calibrated, {}, height);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE Error VrBody::calibrate(const VrPoses& t_pose) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_from_t_pose(calibrated, {}, t_pose);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE Error VrBody::calibrate_trackers(const VrPoses& poses, const VrTrackers& trackers) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_trackers(calibrated, poses, trackers);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE VrBodyOutput VrBody::step(const CollisionQuery& world, VrBodyInput input, float dt) {
    input = detail::vr::cleaned(input);
    if (const Error error = detail::vr::validate_step(settings().space, input, dt)) {
        return {error};
    }
    VrBodyState next = state();
    const VrBodyOutput output = detail::vr::BodyStep(detail::vr::fitted_model, settings(), next, input, dt).run(world);
    if (!output.error) {
        detail::assign_large(own_state(), validate(next) ? detail::vr::started_afresh(next) : next);
    }
    return output;
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const VrBodyOutput& body) {
    if (body.error) {
        return;
    }
    const auto chain = [&](std::initializer_list<glm::vec3> points, Colour colour) {
        for (const glm::vec3* point = points.begin() + 1; point != points.end(); ++point) {
            sink.line(point[-1], *point, colour);
        }
    };
    const VrSkeleton& joints = body.skeleton;
    chain(
        {joints.pelvis.position, joints.chest.position, joints.neck.position, joints.head.position, body.view.position},
        {});
    const glm::vec3 toe_in_shins = detail::vr::ball_of_foot({}) / detail::vr::shin_length({});
    for (const VrSide side : vr_sides) {
        const VrArm& arm = joints.arms[side];
        chain({joints.chest.position, arm.shoulder.position, arm.elbow.position, arm.wrist.position,
               body.grips[side].position},
              body.reached[side] ? Colour{98, 182, 255} : Colour{255, 107, 97});
        const VrLeg& leg = joints.legs[side];
        const glm::vec3 toe = toe_in_shins * distance(leg.knee.position, leg.ankle.position);
        chain(
            {joints.pelvis.position, leg.hip.position, leg.knee.position, leg.ankle.position, to_world(leg.ankle, toe)},
            body.planted[side] ? Colour{94, 214, 164} : Colour{255, 190, 84});
    }
}

} // namespace whipcord
