// What a body's input and state must be, beyond the ranges of their fields.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/validate.hpp"
#include "../../body_types.hpp"
#include "../devices.hpp"

#include <type_traits>

namespace whipcord::detail::vr {

inline VrBodyInput cleaned(VrBodyInput input) {
    const VrTrackers& worn = input.trackers;
    input.poses = cleaned(input.poses);
    input.trackers = {cleaned(worn.hips), {cleaned(worn.feet.left), cleaned(worn.feet.right)}};
    return input;
}

/// For input that has been cleaned.
inline Error validate_devices(const Space& space, const VrBodyInput& input) {
    const VrTrackers& worn = input.trackers;
    Error error = validate_fields(space, input);
    error = error ? error : validate_reach_of_tracking(space, input.poses);
    error = error ? error : validate_reach_of_tracking(space, worn.hips, "trackers.hips.pose.position");
    error = error ? error : validate_reach_of_tracking(space, worn.feet.left, "trackers.feet.left.pose.position");
    return error ? error : validate_reach_of_tracking(space, worn.feet.right, "trackers.feet.right.pose.position");
}

/// Finds poses whose origin is at the head and not on the floor. There the head is near zero, and the hands far below.
inline Error validate_floor(const Space& space, const VrPoses& poses) {
    constexpr float lowest_eyes = 0.02f; // Metres. A headset is thicker, even face down.
    constexpr float lowest_hand = -0.2f; // No calibration of a floor is this far out.
    constexpr float lying_eyes = 0.25f;  // Under a higher head, low hands are only a fault of tracking.
    const auto is_below = [&](const VrDevice& device, float height) {
        return device.tracking == VrTracking::tracked && dot(device.pose.position, space.up) < from_si(space, height);
    };
    const bool hands_below = is_below(poses.hands.left, lowest_hand) && is_below(poses.hands.right, lowest_hand);
    return is_below(poses.head, hands_below ? lying_eyes : lowest_eyes)
               ? Error(ErrorCode::out_of_range, "poses.head.pose.position",
                       "is too low: the origin must be on the floor, as in OpenXR's STAGE space and not in LOCAL")
               : Error();
}

inline Error validate_step(const Space& space, const VrBodyInput& input, const float& dt) {
    Error error = validate_time_step(dt);
    error = error ? error : validate_devices(space, input);
    return error ? error : validate_floor(space, input.poses);
}

/// Checks every field of a state, and that no vector is so long that a step could overflow with it.
template <class State> Error validate_in_room(const State& state) {
    constexpr Range in_any_room{-1e7f, 1e7f};
    Error error = validate_fields(Space{}, state);
    visit_fields(state, [&](const Field& field, const auto& value) {
        if constexpr (std::is_same_v<decltype(value), const glm::vec3&>) {
            if (!error &&
                !(within(value.x, in_any_room) && within(value.y, in_any_room) && within(value.z, in_any_room))) {
                error = {path_of(field).c_str(), in_any_room};
            }
        }
    });
    return error;
}

/// For headings whose numbers are usable.
inline Error validate_headings(const glm::quat& torso, const glm::quat& gaze) {
    constexpr float max_tilt = 1e-3f; // Of a quaternion's X and Z, which is far more than rounding gives.
    const auto is_tilted = [](const glm::quat& q) { return square(q.x) + square(q.z) > square(max_tilt); };
    return is_tilted(torso) || is_tilted(gaze) ? Error(ErrorCode::contradiction, "heading", "must turn about up alone")
                                               : Error();
}

} // namespace whipcord::detail::vr
