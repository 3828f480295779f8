// The trail's checks and its step.
#pragma once

#include "../../trail.hpp"
#include "growth.hpp"

#include <cstddef>

namespace whipcord {
namespace detail {

inline Error key_order_fault(const TrailCurve& curve, const char* name) {
    for (std::size_t i = 1; i < curve.keys.size(); ++i) {
        if (curve.keys[i].age < curve.keys[i - 1].age) {
            return {ErrorCode::contradiction, name, "must have its keys in order of age"};
        }
    }
    return {};
}

inline Error validate_trail_step(const TrailSettings& settings, const BladePath& path, const float& dt) {
    if (const Error error = validate_time_step(dt); error || path.empty()) {
        return error;
    }
    if (const Error error = validate_fields(settings.space, BladeNamed<BladePath>{"path", path})) {
        return error;
    }
    if (settings.capsule >= path.capsules.size()) {
        return {ErrorCode::not_found, "capsule", "is not one of the weapon's"};
    }
    return path.start_time <= path.end_time && path.end_time <= dt
               ? Error()
               : Error(ErrorCode::contradiction, "dt", "is shorter than the path");
}

} // namespace detail

WHIPCORD_INLINE Error validate(const TrailSettings& settings) {
    Error error = detail::validate_settings(settings);
    error = error ? error : detail::key_order_fault(settings.alpha, "alpha");
    error = error ? error : detail::key_order_fault(settings.emission, "emission");
    return error ? error : detail::key_order_fault(settings.width, "width");
}

WHIPCORD_INLINE Error validate(const TrailSettings& settings, const TrailState& state) {
    if (const Error error = detail::validate_fields(settings.space, state)) {
        return error;
    }
    for (std::size_t i = 1; i < state.count; ++i) {
        if (state.rung(i).age > state.rung(i - 1).age) {
            return {ErrorCode::contradiction, "ring", "must run from oldest to newest"};
        }
    }
    return {};
}

WHIPCORD_INLINE Error Trail::shift_origin(const glm::vec3& offset) {
    TrailState& state = own_state();
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    for (std::size_t i = 0; i < state.count; ++i) {
        if (!is_usable(state.rung(i).base - offset) || !is_usable(state.rung(i).tip - offset)) {
            return {ErrorCode::out_of_range, "offset", "takes the trail too far from the origin"};
        }
    }
    for (std::size_t i = 0; i < state.count; ++i) {
        state.rung(i).base -= offset;
        state.rung(i).tip -= offset;
    }
    return {};
}

WHIPCORD_INLINE TrailOutput Trail::step(const BladePath& path, float dt) {
    TrailOutput out{detail::validate_trail_step(settings(), path, dt)};
    if (!out.error) {
        detail::TrailGrowth(settings(), own_state()).step(path, dt, out);
    }
    return out;
}

} // namespace whipcord
