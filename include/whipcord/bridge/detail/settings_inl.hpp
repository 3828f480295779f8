// The checks on a bridge's settings, and the modes of a deck on taut ropes.
#pragma once

#include "../../core/detail/assign_large.hpp"
#include "../settings.hpp"
#include "deck/span.hpp"

#include <cmath>
#include <cstdint>

namespace whipcord {

WHIPCORD_INLINE Error validate(const BridgeSettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    if (const Error error = detail::validate_bridge_span(settings.space, settings.end - settings.start, "end")) {
        return error;
    }
    const BridgeFootstepSettings& steps = settings.footsteps;
    if (steps.run.min_speed < steps.walk.min_speed || steps.sprint.min_speed < steps.run.min_speed) {
        return {ErrorCode::contradiction, "footsteps.run.min_speed", "must lie between those of walk and sprint"};
    }
    return {};
}

WHIPCORD_INLINE Error derive_modes(BridgeSettings& settings, const BridgeRopes& ropes) {
    if (const Error error = validate(settings)) {
        return error;
    }
    if (const Error error = detail::validate_fields(settings.space, ropes)) {
        return error;
    }
    if (settings.sag < from_si(settings.space, 1e-3f) || settings.gravity < from_si(settings.space, 0.1f)) {
        return {ErrorCode::degenerate, "sag", "must be 1 mm or more, and gravity 0.1 m/s^2, to give a tension"};
    }
    const float frequency = std::sqrt(settings.gravity / (32.0f * settings.sag));
    const float travel = 0.0175f * detail::bridge_span(settings.space, settings.end - settings.start);
    const auto harmonic = [&](std::uint32_t number) {
        const auto n = static_cast<float>(number);
        return BridgeMode{n * frequency, ropes.damping_ratio, 0.5f * ropes.mass, travel / n};
    };
    BridgeSettings derived = settings;
    derived.vertical.clear();
    derived.lateral.clear();
    for (std::uint32_t n = 1; n <= ropes.vertical_modes; ++n) {
        derived.vertical.push_back(harmonic(n));
    }
    for (std::uint32_t n = 1; n <= ropes.lateral_modes; ++n) {
        derived.lateral.push_back(harmonic(n));
    }
    derived.roll = {std::sqrt(3.0f) * frequency, ropes.damping_ratio, ropes.mass / 6.0f, 0.1f * settings.width};
    const Error error = validate(derived);
    detail::assign_large(settings, error ? settings : derived);
    return error;
}

} // namespace whipcord
