// The large functions of hands_settings.hpp.
#pragma once

#include "../../hands_settings.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const VrHandsSettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    if (settings.grab.open_squeeze > settings.grab.close_squeeze) {
        return {ErrorCode::contradiction, "grab.open_squeeze", "must not be above grab.close_squeeze"};
    }
    for (const Pose& offset : {settings.offsets.head, settings.offsets.hands.left, settings.offsets.hands.right}) {
        if (length(offset.position) > from_si(settings.space, 1.0f)) {
            return {ErrorCode::out_of_range, "offsets", "must each be within 1 m of their device"};
        }
    }
    return {};
}

} // namespace whipcord
