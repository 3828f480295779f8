// Checks the settings of the VR body.
#pragma once

#include "../../body_settings.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrBodySettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    const float longest = from_si(settings.space, 1.0f);
    for (const Pose& offset : {settings.offsets.head, settings.offsets.hands.left, settings.offsets.hands.right}) {
        if (length(offset.position) > longest) {
            return {ErrorCode::out_of_range, "offsets", "must each be shorter than a metre"};
        }
    }
    const VrProportions& size = settings.proportions;
    if (settings.posture == VrPosture::seated && settings.seated_eye_height < size.eye_height - size.hip_height) {
        return {ErrorCode::contradiction, "seated_eye_height", "puts the hips under the floor"};
    }
    return detail::validate_joint_order(settings.space, size);
}

} // namespace whipcord
