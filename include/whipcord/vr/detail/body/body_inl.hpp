// The definitions of `VrBody`.
#pragma once

#include "../../body.hpp"
#include "calibration.hpp"
#include "step.hpp"
#include "torso_coefficients.hpp"

namespace whipcord {

WHIPCORD_INLINE Error VrBody::calibrate(float height) {
    VrBodySettings calibrated = settings();
    const Error error = detail::vr::calibrate_from_height(calibrated, height);
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE Error VrBody::calibrate(const VrPoses& t_pose) {
    const VrBodyInput input{detail::vr::without_lost_poses(t_pose)};
    if (const Error error = validate_input(input)) {
        return error;
    }
    const detail::vr::Room room(settings().space, {});
    VrBodySettings calibrated = settings();
    const Error error =
        detail::vr::calibrate_from_t_pose(calibrated, detail::vr::poses_in_room(room, input.poses, settings().offsets));
    return error ? error : configure(calibrated);
}

WHIPCORD_INLINE VrBodyOutput VrBody::step(const CollisionQuery& world, VrBodyInput input, float dt) {
    input.poses = detail::vr::without_lost_poses(input.poses);
    Error error = detail::validate_time_step(dt);
    error = error ? error : validate_input(input);
    if (error) {
        return {error};
    }
    VrBodyState next = state();
    const VrBodyOutput output = detail::vr::BodyStep(detail::vr::fitted_model, settings(), next, input, dt).run(world);
    own_state() = output.error ? state() : next;
    return output;
}

WHIPCORD_INLINE Error VrBody::validate_input(const VrBodyInput& input) const {
    const Error error = detail::validate_fields(settings().space, input);
    return error ? error : detail::vr::validate_reach_of_tracking(settings().space, input.poses);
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
    for (const VrSide side : vr_sides) {
        const VrArm& arm = joints.arms[side];
        chain({joints.chest.position, arm.shoulder.position, arm.elbow.position, arm.wrist.position,
               body.grips[side].position},
              body.reached[side] ? Colour{98, 182, 255} : Colour{255, 107, 97});
        const VrLeg& leg = joints.legs[side];
        const glm::vec3 toe = glm::vec3(0.0f, -0.19f, -0.36f) * distance(leg.knee.position, leg.ankle.position);
        chain(
            {joints.pelvis.position, leg.hip.position, leg.knee.position, leg.ankle.position, to_world(leg.ankle, toe)},
            body.planted[side] ? Colour{94, 214, 164} : Colour{255, 190, 84});
    }
}

} // namespace whipcord
