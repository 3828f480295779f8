// Proportions from a player's height or from one T-pose, and the offsets of trackers.
//
// Each function changes the settings only on success. `usual` is the shape that is scaled to the player.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/space.hpp"
#include "../../../core/validate.hpp"
#include "../../body_proportions.hpp"
#include "../../body_settings.hpp"
#include "../../tracking.hpp"
#include "checks.hpp"
#include "room.hpp"
#include "torso_heading.hpp"

#include <cmath>

namespace whipcord::detail::vr {

inline constexpr float default_height = 1.75f;

/// From a small child to the tallest adults, in metres.
inline constexpr Range player_heights{0.8f, 2.5f};

inline Error calibrate_from_height(VrBodySettings& settings, const VrProportions& usual, float height) {
    if (const Error error = describe_fault(settings.space, {"height", units::metres, player_heights}, height)) {
        return error;
    }
    settings.proportions = scaled_by(usual, height / (default_height * stature(usual)));
    settings.seated_eye_height = VrBodySettings{}.seated_eye_height * height / default_height;
    return {};
}

inline Error validate_looking_ahead(const Pose& view) {
    constexpr float max_nod = 0.6f; // The sine of 37 degrees: players glance down at their hands as they calibrate.
    return std::fabs(rotate(view.rotation, ahead()).y) > max_nod
               ? Error(ErrorCode::contradiction, "poses.head", "must look straight ahead in a T-pose")
               : Error();
}

/// Why poses in the room are not a T-pose, if they are not.
inline Error validate_t_pose(const VrPoses& poses) {
    // As fractions of the span. A perfect T-pose has each hand 0.5 to the side, and 0.14 below the eyes.
    constexpr float least_to_side = 0.3f;
    constexpr Range below_eyes{-0.02f, 0.3f};
    const auto refuse = [](const char* field, const char* reason) {
        return Error(ErrorCode::contradiction, field, reason);
    };
    if (poses.head.tracking == VrTracking::lost || poses.hands.left.tracking == VrTracking::lost ||
        poses.hands.right.tracking == VrTracking::lost) {
        return refuse("poses", "must all be tracked for a calibration");
    }
    const Pose& view = poses.head.pose;
    if (const Error error = validate_looking_ahead(view)) {
        return error;
    }
    const float span = distance(poses.hands.left.pose.position, poses.hands.right.pose.position);
    for (const VrSide side : vr_sides) {
        const glm::vec3 out = poses.hands[side].pose.position - view.position;
        if (dot(out, rotate(view.rotation, rightward())) * sign_of(side) <= least_to_side * span) {
            return refuse("poses.hands", "must each be stretched out to their own side in a T-pose");
        }
        if (!within(-out.y, {below_eyes.low * span, below_eyes.high * span})) {
            return refuse("poses.hands", "must be at the height of the shoulders in a T-pose");
        }
    }
    return {};
}

/// Standing, the eyes give the size and the hands give the arms. Seated, the hands give both.
inline Error calibrate_from_t_pose(VrBodySettings& settings, const VrProportions& usual, const VrPoses& t_pose) {
    constexpr Range spans{0.75f, 1.25f}; // Against the usual span for that height. People vary by less than half that.
    const VrBodyInput input = cleaned(VrBodyInput{t_pose});
    if (const Error error = validate_devices(settings.space, input)) {
        return error;
    }
    const VrPoses poses = poses_in_room(Room(settings.space, {}), input.poses, settings.offsets);
    if (const Error error = validate_t_pose(poses)) {
        return error;
    }
    const float usual_span = usual.shoulder_width + 2.0f * (arm_length(usual) + usual.hand_length);
    const float span = distance(poses.hands.left.pose.position, poses.hands.right.pose.position);
    const float eye_height = poses.head.pose.position.y;
    const bool seated = settings.posture == VrPosture::seated;
    const float scale = seated ? span / usual_span : eye_height / usual.eye_height;
    VrProportions size = scaled_by(usual, scale);
    if (!within(stature(size) * default_height, player_heights)) {
        return {ErrorCode::out_of_range, seated ? "poses.hands" : "poses.head",
                "must belong to a player from 0.8 to 2.5 m tall, with the play space's origin on the floor"};
    }
    if (!within(span / (usual_span * scale), spans)) {
        return {ErrorCode::contradiction, "poses.hands", "must be about as far apart as the eyes are high"};
    }
    const float arm = 0.5f * (span - size.shoulder_width) - size.hand_length;
    size.upper_arm_length = arm * usual.upper_arm_length / arm_length(usual);
    size.forearm_length = arm * usual.forearm_length / arm_length(usual);
    settings.proportions = scaled_by(size, settings.space.units_per_metre);
    settings.seated_eye_height =
        from_si(settings.space, seated ? eye_height : VrBodySettings{}.seated_eye_height * stature(size));
    return {};
}

/// The joints are taken to be straight under the head, except that each foot may stand as far out as it likes.
inline Error calibrate_trackers(VrBodySettings& settings, const VrPoses& poses, const VrTrackers& trackers) {
    constexpr float max_gap = 0.4f;      // Metres from a tracker to its joint. A belt or a shin is nearer.
    constexpr Range upright{0.9f, 1.1f}; // The eyes' height against that of the proportions.
    const VrBodyInput input = cleaned(VrBodyInput{poses, glm::vec3(0.0f), {}, trackers});
    if (const Error error = validate_devices(settings.space, input)) {
        return error;
    }
    const Room room(settings.space, {});
    const VrProportions size = scaled_by(settings.proportions, 1.0f / settings.space.units_per_metre);
    const VrDevice view = device_in_room(room, input.poses.head, settings.offsets.head);
    if (view.tracking == VrTracking::lost || !within(view.pose.position.y / size.eye_height, upright)) {
        return {ErrorCode::contradiction, "poses.head", "must be tracked, and as high as proportions.eye_height"};
    }
    Error error = validate_looking_ahead(view.pose);
    const Pose floor{level(head_joint(size, view.pose).position), heading_of_head(view.pose.rotation)};
    VrTrackerOffsets offsets = settings.tracker_offsets;
    bool any = false;
    const auto measure = [&](const VrDevice& device, const glm::vec3& joint, Pose& offset, const char* field) {
        if (device.tracking == VrTracking::tracked && !error) {
            any = true;
            offset = to_local(device.pose, room.in_world(to_world(floor, Pose{joint})));
            if (length(offset.position) > from_si(settings.space, max_gap)) {
                error = {ErrorCode::contradiction, field, "must be within 0.4 m of its joint"};
            }
        }
    };
    measure(input.trackers.hips, up() * size.pelvis_height, offsets.hips, "trackers.hips");
    for (const VrSide side : vr_sides) {
        const VrDevice& foot = input.trackers.feet[side];
        const float out = to_local(floor, room.from_play_space(foot.pose.position)).x;
        const bool crossed = out * sign_of(side) < 0.0f;
        const char* field = side == VrSide::left ? "trackers.feet.left" : "trackers.feet.right";
        if (foot.tracking == VrTracking::tracked && crossed && !error) {
            error = {ErrorCode::contradiction, field, "must be on its own side of the body"};
        }
        measure(foot, {out, size.ankle_height, -size.hips_ahead}, offsets.feet[side], field);
    }
    error = error || any ? error : Error(ErrorCode::not_found, "trackers", "must hold one that is tracked");
    settings.tracker_offsets = error ? settings.tracker_offsets : offsets;
    return error;
}

} // namespace whipcord::detail::vr
