// One tick of the body, in order: devices, motion, heading, torso, arms, steps, ground, legs.
//
// The torso and each leg pass through the same layers: an estimate, then a stance on the floor or in the
// air, then a tracker.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/spring.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "../../body_types.hpp"
#include "gait.hpp"
#include "ground.hpp"
#include "limbs.hpp"
#include "room.hpp"
#include "stance.hpp"
#include "torso.hpp"
#include "torso_heading.hpp"
#include "torso_regression.hpp"
#include "tracking_loss.hpp"

namespace whipcord::detail::vr {

inline float upright_eye_height(const VrBodySettings& settings) {
    const bool seated = settings.posture == VrPosture::seated;
    return (seated ? settings.seated_eye_height : settings.proportions.eye_height) / settings.space.units_per_metre;
}

inline TorsoCues torso_cues(const VrBodySettings& settings, const VrBodyState& state) {
    const VrProportions size = scaled_by(settings.proportions, 1.0f / settings.space.units_per_metre);
    return {size, known_joints(size, state), state.motion, state.heading,
            saturate(1.0f - state.head.shown.position.y / upright_eye_height(settings))};
}

/// Absurd input can wind the springs up further than `restore` allows. The body then starts again from this.
inline VrBodyState started_afresh(const VrBodyState& state) {
    VrBodyState fresh;
    const auto keep_count = [](VrDeviceState& to, const VrDeviceState& from) {
        to.tracking = from.tracking;
        to.losses = from.losses;
    };
    keep_count(fresh.head, state.head);
    for (const VrSide side : vr_sides) {
        keep_count(fresh.hands[side], state.hands[side]);
        fresh.gait.feet[side].steps = state.gait.feet[side].steps;
    }
    return fresh;
}

/// A leg as one layer has it, over a flat floor.
struct LegEstimate {
    LegGoal goal{};
    bool planted = false;
    bool landed = false; ///< In this tick.
};

/// An estimate of the body from outside, which replaces that of the formulas.
struct BodyEstimate {
    TorsoTurns torso{};
    VrPair<glm::vec3> elbows{}; ///< The way that each points.
    VrPair<LegEstimate> legs{};
    float legs_weight = 0.0f; ///< Against the gait's own steps.
};

/// Works on `state` in place, so the caller gives it a copy and keeps that only if the output has no error.
class BodyStep {
public:
    BodyStep(const BodyModel& model, const VrBodySettings& settings, VrBodyState& state, const VrBodyInput& input,
             float dt)
        : model_(model), settings_(settings), state_(state), input_(input), dt_(is_pause(dt) ? 0.0f : dt),
          metres_(1.0f / settings.space.units_per_metre), size_(scaled_by(settings.proportions, metres_)),
          room_(settings.space, input.poses.play_space),
          walk_velocity_(level(room_.from_play_space(input.walk_velocity))) {}

    VrBodyOutput run(const CollisionQuery& world) {
        follow_devices();
        return pose(world, nullptr);
    }

    /// The first half of a tick. It returns what there is to estimate from.
    const TorsoCues& follow_devices() {
        const VrPoses poses = poses_in_room(room_, input_.poses, settings_.offsets);
        const KnownJoints before = known_joints(size_, state_);
        VrHeadingState& heading = state_.heading;
        const Pose last_view = state_.placed ? state_.head.shown : Pose{up() * upright_eye_height(settings_)};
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
        cues_ = torso_cues(settings_, state_);
        return cues_;
    }

    /// The second half. Without an estimate, or on a chair, the formulas give one.
    VrBodyOutput pose(const CollisionQuery& world, const BodyEstimate* estimate) {
        estimate_ = is_seated() ? nullptr : estimate;
        follow_support();
        pose_torso();
        const VrPair<std::uint32_t> steps_before{state_.gait.feet.left.steps, state_.gait.feet.right.steps};
        const GaitCues gait = take_steps();
        GroundFinder ground(world, settings_, input_.filter, room_);
        for (const VrSide side : vr_sides) {
            pose_arm(side);
            pose_leg(side, gait, ground, steps_before[side]);
        }
        state_.placed = true;
        output_.casts = ground.casts();
        return ground.error() ? VrBodyOutput{ground.error()} : output_;
    }

private:
    [[nodiscard]] bool is_seated() const { return settings_.posture == VrPosture::seated; }
    [[nodiscard]] bool is_in_air() const { return input_.support == VrSupport::air; }
    static bool is_tracked(const VrDevice& device) { return device.tracking == VrTracking::tracked; }

    void follow_device(VrDeviceState& state, const VrDevice& device, const Pose& rest) const {
        if (state_.placed) {
            vr::follow_device(state, device, rest, state_.heading.torso, settings_.loss, dt_);
        } else {
            place_device(state, device, rest);
        }
    }

    void follow_device(VrDeviceState& state, const VrDevice& device, const Pose& rest, VrBodyEvent lost,
                       VrBodyEventKind found) {
        const VrTracking before = state.tracking;
        follow_device(state, device, rest);
        if (state.tracking != before) {
            output_.events.push_back({state.tracking == VrTracking::lost ? lost.kind : found, lost.side, state.losses,
                                      room_.in_world(state.shown.position)});
        }
    }

    /// A lost tracker's joint relaxes to its estimate. This returns false once it is there.
    bool follow_tracker(VrDeviceState& state, const VrDevice& device, const Pose& offset, const Pose& estimate) const {
        if (!is_tracked(device) && has_relaxed(state)) {
            state.shown = estimate;
            return false;
        }
        follow_device(state, device_in_room(room_, device, offset), estimate);
        return true;
    }

    void turn_torso(const KnownJoints& before, const KnownJoints& now) {
        constexpr float tracked_hips_weight = 0.7f; // The head still twists the chest a little.
        VrHeadingState& heading = state_.heading;
        if (state_.placed) {
            follow_motion(state_.motion, before, now, heading.torso, walk_velocity_, dt_);
            if (state_.head.tracking == VrTracking::tracked) {
                follow_gaze(heading.gaze, settings_.heading, now.head.rotation, state_.motion, dt_);
            }
        }
        glm::quat facing = heading.gaze;
        if (is_tracked(input_.trackers.hips)) {
            const Pose hips = device_in_room(room_, input_.trackers.hips, settings_.tracker_offsets.hips).pose;
            facing = mix(facing, heading_of_head(hips.rotation), tracked_hips_weight);
        }
        // A lost hand goes where the torso does, so it can tell the torso nothing.
        const bool both_hands = is_tracked(input_.poses.hands.left) && is_tracked(input_.poses.hands.right);
        facing = blended_heading(size_, now, facing, both_hands ? settings_.heading.hand_weight : 0.0f);
        if (state_.placed) {
            follow_heading(heading, settings_.heading.spring,
                           drawn_towards_travel(facing, heading.gaze, state_.motion.head.velocity), dt_);
        } else {
            heading.torso = facing;
            state_.motion = motion_at_rest(now, heading.torso);
        }
    }

    void follow_support() {
        constexpr Spring let_hang{2.0f, 1.0f}; // It takes about 0.4 s.
        constexpr Spring land{6.0f, 1.0f};
        constexpr float settled = 1e-3f;
        const float goal = is_in_air() ? 1.0f : 0.0f;
        SpringState<float>& airborne = state_.airborne;
        airborne = SpringStep(is_in_air() ? let_hang : land, dt_).advance(airborne, goal);
        if (!state_.placed || (dt_ > 0.0f && square(airborne.value - goal) < square(settled))) {
            airborne = {goal};
        }
        output_.airborne = saturate(airborne.value);
    }

    TorsoTurns estimated_turns() {
        if (!state_.placed || !is_seated()) {
            state_.seat = level(cues_.joints.head.position);
        }
        if (estimate_ != nullptr) {
            return estimate_->torso;
        }
        shape_ = estimate_shape(model_, cues_);
        if (is_seated()) {
            shape_ = seated_shape(cues_, upright_eye_height(settings_), shape_.chest_twist, state_.seat);
        }
        return turns_for(size_, cues_.joints.head, state_.heading.torso, shape_);
    }

    TorsoTurns with_stance(const TorsoTurns& standing) {
        VrStanceState& stance = state_.stance;
        stance = state_.placed ? stance : VrStanceState{};
        const bool arriving = stance.weights.value == glm::vec3(0.0f);
        // Tracked feet show a kneel for themselves, so time need not guess at one.
        const bool feet_known = is_tracked(input_.trackers.feet.left) && is_tracked(input_.trackers.feet.right);
        const float kneel_time = feet_known ? max_magnitude : settings_.kneel_time;
        stance.current = is_seated() || is_in_air() ? VrStance::standing : next_stance(stance, cues_, kneel_time, dt_);
        floor_ = blend_stances(stance, state_.placed, dt_);
        output_.stance = stance.current;
        output_.off_feet = floor_.weight;
        return floor_.weight > 0.0f ? mix(standing, torso_on_floor(stance, cues_, floor_, arriving, dt_), floor_.weight)
                                    : standing;
    }

    void pose_torso() {
        const float walking = is_seated() ? 0.0f : saturate(length(state_.motion.walk_velocity.value));
        torso_ =
            with_neck_stretched(size_, hang_torso(size_, cues_.joints.head, with_stance(estimated_turns())), walking);
        VrDeviceState& hips = state_.hip_tracker.joint;
        if (follow_tracker(hips, input_.trackers.hips, settings_.tracker_offsets.hips, torso_.pelvis)) {
            torso_ = with_pelvis_at(size_, torso_, hips.shown);
        }
        output_.skeleton.pelvis = room_.in_world(torso_.pelvis);
        output_.skeleton.chest = room_.in_world(torso_.chest);
        output_.skeleton.neck = room_.in_world(torso_.neck);
        output_.skeleton.head = room_.in_world(torso_.head);
        output_.lower_back = room_.in_world(Pose{glm::vec3(0.0f), torso_.lower_back}).rotation;
        output_.floor = room_.in_world(Pose{level(torso_.head.position), torso_.hips_heading});
        output_.forward = room_.direction_in_world(rotate(torso_.hips_heading, ahead()));
        output_.crouch = cues_.crouch;
    }

    void pose_arm(VrSide side) {
        constexpr float swivel_speed = 15.0f;  // rad/s. An elbow swings this fast in a throw.
        constexpr float close_enough = 0.001f; // Metres.
        const Pose& chest = torso_.chest;
        const Pose& wrist = cues_.joints.wrists[side];
        const glm::vec3 shoulder =
            shoulder_position(size_, side, chest, wrist.position, settings_.shoulder_reach * metres_);
        const auto seen = [&](const glm::vec3& v) { return as_right(side, unrotate(chest.rotation, v)); };
        const glm::vec3 wanted =
            estimate_ != nullptr ? seen(estimate_->elbows[side])
                                 : fitted_elbow(model_, elbow_features(size_, side, chest.rotation, shoulder, wrist));
        const Range limits = estimate_ != nullptr ? widest_swivel : usual_swivel;
        const glm::vec3 pole = elbow_direction(seen(wrist.position - shoulder), wanted, limits, state_.swivel[side],
                                               state_.placed ? swivel_speed * dt_ : max_magnitude);
        const VrArm arm = solve_arm(size_, side, shoulder, wrist, rotate(chest.rotation, as_right(side, pole)));
        output_.skeleton.arms[side] = {room_.in_world(arm.shoulder), room_.in_world(arm.elbow),
                                       room_.in_world(arm.wrist)};
        output_.reached[side] = distance(arm.wrist.position, wrist.position) < close_enough;
    }

    GaitCues take_steps() {
        VrGaitState& gait = state_.gait;
        GaitCues cues{settings_.step, usual_stance(size_, torso_), state_.heading.torso};
        cues.settings.length *= metres_;
        cues.settings.height *= metres_;
        cues.settings.start_distance *= metres_;

        const glm::vec3 own = follow_centre(gait, cues.homes, state_.placed, dt_);
        if (is_seated()) {
            cues.pace = pace_for(cues, size_, glm::vec3(0.0f), glm::vec3(0.0f));
            cues.homes = seated_stance(size_, cues.homes, state_.seat, torso_.hips_heading);
        } else {
            cues.pace = pace_for(cues, size_, own + state_.motion.walk_velocity.value, own + walk_velocity_);
            cues.homes = moving_stance(size_, cues, shape_.foot_offsets, cues_.crouch);
            drift_feet(gait, walk_velocity_ * -dt_);
        }
        cues.beat = arm_beat(state_.motion, state_.heading.torso, cues.pace);
        if (!state_.placed) {
            stand_feet(gait, cues.homes);
        }
        advance_gait(gait, cues, dt_);
        return cues;
    }

    /// Passes a leg through its layers. `guided` becomes the weight of all the layers over the gait's own step.
    LegEstimate layered_leg(VrSide side, const Pace& pace, bool stepped, float& guided) {
        constexpr float shuffle_height = 0.06f;      // Metres that a foot lifts on its way into or out of a stance.
        constexpr float back_on_feet = 0.01f;        // The weight of a stance that no longer moves a foot visibly.
        constexpr Range tracked_lift{0.025f, 0.05f}; // Metres at which a tracked foot lands, and at which it has left.
        const VrFootState& foot = state_.gait.feet[side];
        const Pose stepping{foot.place.position + up() * (size_.ankle_height + step_lift(foot, pace)),
                            foot.place.rotation};
        LegEstimate leg{{stepping, knee_hinge(torso_.hips_heading, stepping.rotation)}, foot.progress >= 1.0f, stepped};
        const auto lay_over = [&](const LegEstimate& layer, float weight) {
            const LegGoal goal = mix(leg.goal, layer.goal, weight);
            leg = weight > 0.5f ? layer : leg;
            leg.goal = goal;
            guided = mix(guided, 1.0f, weight);
        };
        if (estimate_ != nullptr) {
            lay_over(estimate_->legs[side], estimate_->legs_weight);
        }
        if (floor_.weight > 0.0f) {
            lay_over({leg_on_floor(size_, side, torso_, floor_)}, floor_.weight);
            leg.goal.ankle.position.y += shuffle_height * sine(pi * floor_.weight);
            leg.planted = leg.planted && floor_.weight < back_on_feet;
        }
        if (output_.airborne > 0.0f) {
            lay_over({hanging_leg(size_, side, hip_position(size_, side, torso_.pelvis), torso_.hips_heading)},
                     output_.airborne);
            leg.planted = false;
        }
        VrTrackerState& tracker = state_.foot_trackers[side];
        if (follow_tracker(tracker.joint, input_.trackers.feet[side], settings_.tracker_offsets.feet[side],
                           leg.goal.ankle)) {
            leg.goal = with_ankle_at(leg.goal, tracker.joint.shown);
        }
        const bool was_raised = tracker.raised && state_.placed;
        tracker.raised = is_tracked(input_.trackers.feet[side]) &&
                         leg.goal.ankle.position.y - size_.ankle_height >
                             (was_raised ? tracked_lift.low : tracked_lift.high) * stature(size_);
        if (is_tracked(input_.trackers.feet[side])) {
            leg = {leg.goal, !tracker.raised, was_raised && !tracker.raised};
            guided = 1.0f;
        }
        return is_in_air() ? LegEstimate{leg.goal} : leg;
    }

    void pose_leg(VrSide side, const GaitCues& gait, GroundFinder& finder, std::uint32_t steps_before) {
        constexpr float close_enough = 1e-4f; // Metres.
        VrFootState& foot = state_.gait.feet[side];
        float guided = 0.0f;
        const LegEstimate estimate = layered_leg(side, gait.pace, foot.steps != steps_before, guided);
        foot.steps = steps_before + (estimate.landed ? 1U : 0U);
        LegGoal goal = estimate.goal;

        GroundUnderFoot ground = finder.under({level(goal.ankle.position), heading_of_head(goal.ankle.rotation)});
        if (foot.progress < 1.0f && guided < 0.5f) {
            // It rises early to clear a stair, and comes down only once it is past one.
            const GroundUnderFoot landing = finder.under(landing_place(gait.homes[side], gait.pace, foot.progress));
            ground = landing.fit.y > ground.fit.y ? landing : ground;
        }
        ground.fit *= 1.0f - output_.airborne;
        foot.ground = state_.placed ? SpringStep(settings_.ground.spring, dt_).advance(foot.ground, ground.fit)
                                    : SpringState<glm::vec3>{ground.fit};
        const glm::vec3 sole = goal.ankle.position + up() * (foot.ground.value.y - size_.ankle_height);
        const glm::vec3 hip = hip_position(size_, side, torso_.pelvis);
        goal.ankle = {goal.ankle.position + up() * foot.ground.value.y,
                      compose(rotation_from_vector(level(foot.ground.value)), goal.ankle.rotation)};
        goal.ankle = with_heel_raised(size_, hip, goal.ankle, (1.0f - floor_.weight) * (1.0f - output_.airborne));

        const VrLeg leg = solve_leg(size_, side, hip, goal);
        output_.skeleton.legs[side] = {room_.in_world(leg.hip), room_.in_world(leg.knee), room_.in_world(leg.ankle)};
        output_.planted[side] = estimate.planted && distance(leg.ankle.position, goal.ankle.position) < close_enough;
        if (estimate.landed) {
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
    TorsoCues cues_;
    const BodyEstimate* estimate_ = nullptr;
    TorsoShape shape_;
    FloorBlend floor_;
    Torso torso_;
    VrBodyOutput output_;
};

} // namespace whipcord::detail::vr
