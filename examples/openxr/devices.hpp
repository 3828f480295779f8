// From OpenXR's poses to Whipcord's. A game that already has an OpenXR session needs only this file.
#pragma once

#include <whipcord/vr/tracking.hpp>

#include <openxr/openxr.h>

namespace xr {

/// Locates a view space or a grip space. `floor` must be a STAGE or a LOCAL_FLOOR space.
///
/// It tests the VALID bits and not the TRACKED ones. A runtime clears TRACKED while it infers a pose, as for a hand
/// behind the back, and that pose is still the best that there is. Monado's simulated head is never TRACKED.
inline whipcord::VrDevice locate(XrSpace device, XrSpace floor, XrTime time) {
    constexpr XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    XrSpaceLocation location{};
    location.type = XR_TYPE_SPACE_LOCATION;
    if (XR_FAILED(xrLocateSpace(device, floor, time, &location)) || (location.locationFlags & valid) != valid) {
        return {{}, whipcord::VrTracking::lost};
    }
    const XrVector3f& p = location.pose.position;
    const XrQuaternionf& q = location.pose.orientation;
    return {{{p.x, p.y, p.z}, glm::quat(q.w, glm::vec3(q.x, q.y, q.z))}};
}

/// For `VrHandsInput::pose_time`, from the time at which the devices were located.
inline double seconds_of(XrTime time) { return static_cast<double>(time) * 1e-9; }

} // namespace xr
