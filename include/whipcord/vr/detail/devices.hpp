// Prepares and checks a runtime's poses, for the body and the hands alike.
#pragma once

#include "../../core/error.hpp"
#include "../../core/space.hpp"
#include "../tracking.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// Gives length 1 to a rotation that OpenXR allows. Any other is left for validation to name.
inline Pose cleaned(Pose pose) {
    constexpr float tolerance = 0.0202f; // Of the squared length, for a length within 1% of 1.
    if (is_usable(pose.rotation) && std::fabs(dot(pose.rotation, pose.rotation) - 1.0f) <= tolerance) {
        pose.rotation = normalise(pose.rotation);
    }
    return pose;
}

/// A lost device's pose may hold anything, so it is cleared.
inline VrDevice cleaned(const VrDevice& device) {
    return {device.tracking == VrTracking::lost ? Pose{} : cleaned(device.pose), device.tracking};
}

/// A step calls this before it checks anything.
inline VrPoses cleaned(const VrPoses& poses) {
    return {cleaned(poses.play_space), cleaned(poses.head), {cleaned(poses.hands.left), cleaned(poses.hands.right)}};
}

/// For a device whose numbers are usable. One that is further out was given in the world, or in other units.
inline Error validate_reach_of_tracking(const Space& space, const VrDevice& device, const char* field) {
    constexpr float largest_room = 1000.0f; // Metres.
    return length(device.pose.position) > from_si(space, largest_room)
               ? Error(ErrorCode::out_of_range, field, "must be within 1 km of the play space's origin")
               : Error();
}

inline Error validate_reach_of_tracking(const Space& space, const VrPoses& poses) {
    Error error = validate_reach_of_tracking(space, poses.head, "poses.head.pose.position");
    error = error ? error : validate_reach_of_tracking(space, poses.hands.left, "poses.hands.left.pose.position");
    return error ? error : validate_reach_of_tracking(space, poses.hands.right, "poses.hands.right.pose.position");
}

} // namespace whipcord::detail::vr
