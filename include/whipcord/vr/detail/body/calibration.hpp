// Proportions from a player's height, or from one T-pose.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/space.hpp"
#include "../../../core/validate.hpp"
#include "../../body_proportions.hpp"
#include "../../body_settings.hpp"
#include "../../tracking.hpp"
#include "room.hpp"

#include <cmath>

namespace whipcord::detail::vr {

inline constexpr float default_height = 1.75f;

/// From a small child to the tallest adults, in metres.
inline constexpr Range player_heights{0.8f, 2.5f};

/// Changes `settings` only on success, as the next one does.
inline Error calibrate_from_height(VrBodySettings& settings, float height) {
    if (const Error error = describe_fault(settings.space, {"height", units::metres, player_heights}, height)) {
        return error;
    }
    // Eyes drop by about a thigh when their owner sits on a chair.
    settings.proportions = scaled_by(VrProportions{}, height / default_height);
    settings.seated_eye_height = VrBodySettings{}.seated_eye_height * height / default_height;
    return {};
}

/// Why poses in the room are not a T-pose, if they are not.
inline Error validate_t_pose(const VrPoses& poses) {
    const auto refuse = [](const char* field, const char* reason) {
        return Error(ErrorCode::contradiction, field, reason);
    };
    if (poses.head.tracking == VrTracking::lost || poses.hands.left.tracking == VrTracking::lost ||
        poses.hands.right.tracking == VrTracking::lost) {
        return refuse("poses", "must all be tracked for a calibration");
    }
    const Pose& view = poses.head.pose;
    const glm::vec3 across = poses.hands.right.pose.position - poses.hands.left.pose.position;
    const float span = length(across);
    if (std::fabs(rotate(view.rotation, ahead()).y) > 0.6f) {
        return refuse("poses.head", "must look straight ahead in a T-pose");
    }
    for (const VrSide side : vr_sides) {
        const glm::vec3 out = poses.hands[side].pose.position - view.position;
        if (dot(out, rotate(view.rotation, rightward())) * sign_of(side) <= 0.3f * span) {
            return refuse("poses.hands", "must each be stretched out to their own side in a T-pose");
        }
        if (std::fabs(out.y + 0.14f * span) > 0.16f * span) {
            return refuse("poses.hands", "must be at the height of the shoulders in a T-pose");
        }
    }
    return {};
}

/// Standing, the eyes give the size and the hands give the arms. Seated, the hands give both.
inline Error calibrate_from_t_pose(VrBodySettings& settings, const VrPoses& poses) {
    if (const Error error = validate_t_pose(poses)) {
        return error;
    }
    const VrProportions usual{};
    const float usual_arm = usual.upper_arm_length + usual.forearm_length;
    const float usual_span = usual.shoulder_width + 2.0f * (usual_arm + usual.hand_length);
    const float span = distance(poses.hands.left.pose.position, poses.hands.right.pose.position);
    const float eye_height = poses.head.pose.position.y;
    const bool seated = settings.posture == VrPosture::seated;
    const float scale = seated ? span / usual_span : eye_height / usual.eye_height;
    if (!within(scale * default_height, player_heights)) {
        return {ErrorCode::out_of_range, seated ? "poses.hands" : "poses.head",
                "must belong to a player from 0.8 to 2.5 m tall, with the play space's origin on the floor"};
    }
    if (!within(span / (usual_span * scale), {0.75f, 1.25f})) {
        return {ErrorCode::contradiction, "poses.hands", "must be about as far apart as the eyes are high"};
    }
    VrProportions size = scaled_by(usual, scale);
    const float arm = 0.5f * (span - size.shoulder_width) - size.hand_length;
    size.upper_arm_length = arm * usual.upper_arm_length / usual_arm;
    size.forearm_length = arm * usual.forearm_length / usual_arm;
    settings.proportions = scaled_by(size, settings.space.units_per_metre);
    settings.seated_eye_height =
        from_si(settings.space, seated ? eye_height : VrBodySettings{}.seated_eye_height * scale);
    return {};
}

} // namespace whipcord::detail::vr
