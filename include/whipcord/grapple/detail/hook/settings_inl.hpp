// Checks a grapple's settings.
#pragma once

#include "../../settings.hpp"

namespace whipcord {

WHIPCORD_INLINE Error validate(const GrappleSettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    const auto refuse = [](const char* field, const char* why) { return Error(ErrorCode::contradiction, field, why); };
    if (settings.hook_layers == 0) {
        return refuse("hook_layers", "must hold at least one layer");
    }
    if (settings.min_length > settings.rest_length) {
        return refuse("min_length", "must not be over rest_length");
    }
    if (settings.rest_length > settings.range) {
        return refuse("rest_length", "must not be over range");
    }
    if (settings.zip_arrival > settings.range) {
        return refuse("zip_arrival", "must not be over range");
    }
    if (settings.swing_hysteresis > settings.swing_speed) {
        return refuse("swing_hysteresis", "must not be over swing_speed");
    }
    const bool capped = settings.model != RopeModel::rigid && settings.max_outward_speed <= 0.0f;
    if (capped && settings.break_tension >= settings.max_tension) {
        return refuse("break_tension", "must be under max_tension, or the rope could never reach it");
    }
    return {};
}

} // namespace whipcord
