// A whole body from a headset and two controllers.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "body_settings.hpp"
#include "body_state.hpp"
#include "body_types.hpp"
#include "detail/body/calibration.hpp"
#include "detail/body/step.hpp"
#include "detail/body/torso_coefficients.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrBodySettings& /*settings*/, const VrBodyState& state) { return validate(state); }

/// It keeps nothing in world space, so `shift_origin` only checks the offset. Shift the play space's pose as usual.
class VrBody : public Mechanic<VrBody, VrBodySettings, VrBodyState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Sets the proportions from the player's full standing height, 0.8 to 2.5 m.
    Error calibrate(float height) {
        VrBodySettings calibrated = settings();
        const Error error = detail::vr::calibrate_from_height(calibrated, height);
        return error ? error : configure(calibrated);
    }

    /// Sets them from a player who looks ahead with both arms out to the sides, in the posture of the settings.
    Error calibrate(const VrPoses& t_pose) {
        const VrBodyInput input{detail::vr::without_lost_poses(t_pose)};
        if (const Error error = validate_input(input)) {
            return error;
        }
        const detail::vr::Room room(settings().space, {});
        VrBodySettings calibrated = settings();
        const Error error = detail::vr::calibrate_from_t_pose(
            calibrated, detail::vr::poses_in_room(room, input.poses, settings().offsets));
        return error ? error : configure(calibrated);
    }

    /// The next step stands the body afresh. Call it when the poses jump inside the play space, as on recentring.
    /// Moving the play space needs no call, though with one the feet take the new ground at once.
    void notify_teleport() { own_state().placed = false; }

    /// Makes at most `max_vr_body_casts` casts, and no other query.
    [[nodiscard]] VrBodyOutput step(const CollisionQuery& world, VrBodyInput input, float dt) {
        input.poses = detail::vr::without_lost_poses(input.poses);
        Error error = detail::validate_time_step(dt);
        error = error ? error : validate_input(input);
        if (error) {
            return {error};
        }
        VrBodyState next = state();
        const VrBodyOutput output =
            detail::vr::BodyStep(detail::vr::fitted_model, settings(), next, input, dt).run(world);
        own_state() = output.error ? state() : next;
        return output;
    }

private:
    Error validate_input(const VrBodyInput& input) const {
        const Error error = detail::validate_fields(settings().space, input);
        return error ? error : detail::vr::validate_reach_of_tracking(settings().space, input.poses);
    }
};

/// The spine in white, the arms in blue (red where one falls short), and the legs in green, or amber in the air.
inline void draw(DebugDraw& sink, const VrBodyOutput& body) {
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
