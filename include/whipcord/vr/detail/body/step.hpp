// One tick of the body, in order: devices, motion, heading, torso, arms, steps, ground, legs.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/spring.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "../../body_types.hpp"
#include "gait.hpp"
#include "ground.hpp"
#include "limbs.hpp"
#include "room.hpp"
#include "torso.hpp"
#include "torso_heading.hpp"
#include "torso_regression.hpp"
#include "tracking_loss.hpp"

namespace whipcord::detail::vr {

inline TorsoCues torso_cues(const VrBodySettings& settings, const VrBodyState& state) {
    const float metres = 1.0f / settings.space.units_per_metre;
    const VrProportions size = scaled_by(settings.proportions, metres);
    const float upright = settings.posture == VrPosture::seated ? settings.seated_eye_height * metres : size.eye_height;
    return {size, known_joints(size, state), state.motion, state.heading,
            saturate(1.0f - state.head.shown.position.y / upright)};
}

/// Works on `state` in place, so the caller gives it a copy and keeps that only if the output has no error.
class BodyStep {
public:
    BodyStep(const BodyModel& model, const VrBodySettings& settings, VrBodyState& state, const VrBodyInput& input,
             float dt)
        : model_(model), settings_(settings), state_(state), input_(input), dt_(dt),
          metres_(1.0f / settings.space.units_per_metre), size_(scaled_by(settings.proportions, metres_)),
          room_(settings.space, input.poses.play_space),
          walk_velocity_(level(room_.from_play_space(input.walk_velocity))) {}

    VrBodyOutput run(const CollisionQuery& world) {
        follow_devices();
        const TorsoCues cues = torso_cues(settings_, state_);
        const TorsoShape shape = shape_for(cues);
        const Torso torso = with_neck_stretched(hang_torso(size_, cues.joints.head, state_.heading.torso, shape));
        output_.skeleton.pelvis = room_.in_world(torso.pelvis);
        output_.skeleton.chest = room_.in_world(torso.chest);
        output_.skeleton.neck = room_.in_world(torso.neck);
        output_.skeleton.head = room_.in_world(torso.head);
        output_.forward = room_.direction_in_world(rotate(torso.hips_heading, ahead()));
        output_.crouch = cues.crouch;

        const VrPair<std::uint32_t> steps_before{state_.gait.feet.left.steps, state_.gait.feet.right.steps};
        const GaitCues gait = take_steps(torso, shape, cues.crouch);
        GroundFinder ground(world, settings_, input_.filter, room_);
        for (const VrSide side : vr_sides) {
            pose_arm(side, torso.chest, cues.joints.wrists[side]);
            pose_leg(side, torso, gait, ground, state_.gait.feet[side].steps != steps_before[side]);
        }
        state_.placed = true;
        output_.casts = ground.casts();
        return ground.error() ? VrBodyOutput{ground.error()} : output_;
    }

private:
    [[nodiscard]] bool is_seated() const { return settings_.posture == VrPosture::seated; }

    void follow_device(VrDeviceState& state, const VrDevice& device, const Pose& rest, VrBodyEvent lost,
                       VrBodyEventKind found) {
        const VrTracking before = state.tracking;
        if (state_.placed) {
            vr::follow_device(state, device, rest, state_.heading.torso, settings_.loss, dt_);
        } else {
            place_device(state, device, rest);
        }
        if (state.tracking != before) {
            output_.events.push_back({state.tracking == VrTracking::lost ? lost.kind : found, lost.side, state.losses,
                                      room_.in_world(state.shown.position)});
        }
    }

    void follow_devices() {
        const VrPoses poses = poses_in_room(room_, input_.poses, settings_.offsets);
        const KnownJoints before = known_joints(size_, state_);
        VrHeadingState& heading = state_.heading;
        const float upright = is_seated() ? settings_.seated_eye_height * metres_ : size_.eye_height;
        const Pose last_view = state_.placed ? state_.head.shown : Pose{up() * upright};
        follow_device(state_.head, poses.head, resting_view(last_view, heading.gaze), {VrBodyEventKind::head_lost},
                      VrBodyEventKind::head_found);
        const Pose& view = state_.head.shown;
        if (!state_.placed) {
            heading = {heading_of_head(view.rotation), heading_of_head(view.rotation)};
        }
        for (const VrSide side : vr_sides) {
            follow_device(state_.hands[side], poses.hands[side], resting_grip(size_, side, view, heading.torso),
                          {VrBodyEventKind::hand_lost, side}, VrBodyEventKind::hand_found);
            output_.grips[side] = room_.in_world(state_.hands[side].shown);
        }
        output_.view = room_.in_world(view);
        turn_torso(before, known_joints(size_, state_));
    }

    void turn_torso(const KnownJoints& before, const KnownJoints& now) {
        VrHeadingState& heading = state_.heading;
        // A lost hand goes where the torso does, so it can tell the torso nothing.
        const bool both_hands =
            state_.hands.left.tracking == VrTracking::tracked && state_.hands.right.tracking == VrTracking::tracked;
        const float hand_weight = both_hands ? settings_.heading.hand_weight : 0.0f;
        if (!state_.placed) {
            heading.torso = blended_heading(size_, now, heading.gaze, hand_weight);
            state_.motion = motion_at_rest(now, heading.torso);
            return;
        }
        follow_motion(state_.motion, before, now, heading.torso, walk_velocity_, dt_);
        if (state_.head.tracking == VrTracking::tracked) {
            follow_gaze(heading.gaze, settings_.heading, now.head.rotation, state_.motion, dt_);
        }
        const glm::quat blended = blended_heading(size_, now, heading.gaze, hand_weight);
        follow_heading(heading, settings_.heading.spring,
                       drawn_towards_travel(blended, heading.gaze, state_.motion.head.velocity), dt_);
    }

    TorsoShape shape_for(const TorsoCues& cues) {
        const TorsoShape standing = estimate_shape(model_, cues);
        if (!state_.placed || !is_seated()) {
            state_.seat = level(cues.joints.head.position);
        }
        return is_seated()
                   ? seated_shape(cues, settings_.seated_eye_height * metres_, standing.chest_twist, state_.seat)
                   : standing;
    }

    /// The neck gives a little before the heels leave the floor, since no calibration is exact. It gives more to a
    /// joystick, whose walker's head does not dip with each stride as a real one's does.
    [[nodiscard]] Torso with_neck_stretched(Torso torso) const {
        const float walking = is_seated() ? 0.0f : saturate(length(state_.motion.walk_velocity.value));
        const float room = 0.05f * leg_length(size_);
        const float excess = torso.pelvis.position.y - (size_.pelvis_height - walking * room);
        const float jumping = smooth_step(0.6f * room, 3.0f * room, torso.pelvis.position.y - size_.pelvis_height);
        const float dip = clamped(excess, 0.0f, room) * (1.0f - jumping);
        torso.pelvis.position.y -= dip;
        torso.chest.position.y -= dip;
        torso.neck.position.y -= 0.5f * dip;
        return torso;
    }

    void pose_arm(VrSide side, const Pose& chest, const Pose& wrist) {
        constexpr float swivel_speed = 15.0f; // rad/s
        const glm::vec3 shoulder =
            shoulder_position(size_, side, chest, wrist.position, settings_.shoulder_reach * metres_);
        const glm::vec3 pole = elbow_direction(model_, elbow_features(size_, side, chest.rotation, shoulder, wrist),
                                               state_.swivel[side], state_.placed ? swivel_speed * dt_ : max_magnitude);
        const VrArm arm = solve_arm(size_, side, shoulder, wrist, rotate(chest.rotation, as_right(side, pole)));
        output_.skeleton.arms[side] = {room_.in_world(arm.shoulder), room_.in_world(arm.elbow),
                                       room_.in_world(arm.wrist)};
        output_.reached[side] = distance(arm.wrist.position, wrist.position) < 1e-3f;
    }

    GaitCues take_steps(const Torso& torso, const TorsoShape& shape, float crouch) {
        VrGaitState& gait = state_.gait;
        GaitCues cues{settings_.step, usual_stance(size_, torso)};
        cues.settings.length *= metres_;
        cues.settings.height *= metres_;
        cues.settings.start_distance *= metres_;

        const glm::vec3 centre = mix(cues.homes.left.position, cues.homes.right.position, 0.5f);
        if (state_.placed) {
            TrailingStep(3.1f, dt_).advance(gait.trailing_centre, gait.centre, centre);
        } else {
            gait.trailing_centre = {centre};
        }
        gait.centre = centre;
        const glm::vec3 velocity =
            limit_length(gait.trailing_centre.velocity + state_.motion.walk_velocity.value, 20.0f);
        cues.pace = pace_for(cues.settings, size_, is_seated() ? glm::vec3(0.0f) : velocity);
        cues.beat = arm_beat(state_.motion, state_.heading.torso, cues.pace);

        // The fitted stance is that of people who stay in one place, and on their feet.
        const float fitted =
            (1.0f - smooth_step(0.3f, 0.87f, length(velocity))) * (1.0f - smooth_step(0.4f, 0.7f, crouch));
        for (const VrSide side : vr_sides) {
            Pose& home = cues.homes[side];
            if (is_seated()) {
                const glm::vec3 out(sign_of(side) * 0.75f * size_.hip_width, 0.0f,
                                    size_.knee_height - size_.hip_height);
                home.position = state_.seat + rotate(torso.hips_heading, out);
            } else {
                const glm::vec3 inward(-sign_of(side) * 0.38f * size_.hip_width * saturate(length(velocity)), 0.0f,
                                       0.0f);
                home.position += rotate(state_.heading.torso, shape.foot_offsets[side] * fitted + inward);
                gait.feet[side].place.position -= walk_velocity_ * dt_;
                gait.feet[side].lifted_from.position -=
                    gait.feet[side].progress < 1.0f ? walk_velocity_ * dt_ : glm::vec3(0.0f);
            }
            if (!state_.placed) {
                gait.feet[side] = {home, home, 1.0f, {}, gait.feet[side].steps};
                gait.phase = 1.0f;
            }
        }
        advance_gait(gait, cues, dt_);
        return cues;
    }

    void pose_leg(VrSide side, const Torso& torso, const GaitCues& gait, GroundFinder& finder, bool landed) {
        VrFootState& foot = state_.gait.feet[side];
        GroundUnderFoot ground = finder.under(foot.place);
        if (foot.progress < 1.0f) { // It rises early to clear a stair, and comes down only once it is past one.
            const GroundUnderFoot landing = finder.under(landing_place(gait.homes[side], gait.pace, foot.progress));
            ground = landing.fit.y > ground.fit.y ? landing : ground;
        }
        foot.ground = state_.placed ? SpringStep(settings_.ground.spring, dt_).advance(foot.ground, ground.fit)
                                    : SpringState<glm::vec3>{ground.fit};
        const glm::vec3 sole = foot.place.position + up() * (foot.ground.value.y + step_lift(foot, gait.pace));
        const Pose flat{sole + up() * size_.ankle_height,
                        compose(rotation_from_vector(level(foot.ground.value)), foot.place.rotation)};
        const glm::vec3 hip = hip_position(size_, side, torso.pelvis);
        const Pose ankle = with_heel_raised(size_, hip, flat);
        const VrLeg leg = solve_leg(size_, hip, ankle, torso.hips_heading);
        output_.skeleton.legs[side] = {room_.in_world(leg.hip), room_.in_world(leg.knee), room_.in_world(leg.ankle)};
        output_.planted[side] = foot.progress >= 1.0f && distance(leg.ankle.position, ankle.position) < 1e-4f;
        if (landed) {
            output_.events.push_back(
                {VrBodyEventKind::footstep, side, foot.steps, room_.in_world(sole), ground.collider});
        }
    }

    const BodyModel& model_;
    const VrBodySettings& settings_;
    VrBodyState& state_;
    const VrBodyInput& input_;
    float dt_;
    float metres_;       ///< In one of the host's units.
    VrProportions size_; ///< In metres.
    Room room_;
    glm::vec3 walk_velocity_;
    VrBodyOutput output_;
};

} // namespace whipcord::detail::vr
