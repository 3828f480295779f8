// Checks and defaults that follow from a struct's list of fields.
#pragma once

#include "compiled.hpp"
#include "error.hpp"
#include "field.hpp"
#include "rotation.hpp"
#include "scalar.hpp"
#include "space.hpp"
#include "vector.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <type_traits>

namespace whipcord {

/// The shortest step that is not a pause, in seconds. In less time, movement is lost in the rounding of positions.
inline constexpr float min_time_step = 1e-5f;

/// The longest step that a mechanic accepts, in seconds. A longer one is a broken clock rather than a hitch.
inline constexpr float max_time_step = 3600.0f;

namespace detail {

inline bool within(float value, const Range& range) { return value >= range.low && value <= range.high; }

inline bool is_open(const Range& range) { return range.high >= max_magnitude && range.low <= -max_magnitude; }

/// The bits are tested first, because comparing a NaN may raise a trap. Most ranges lie evenly about zero, and for
/// those the bits tell all.
inline bool is_in_range(const Space& space, const Field& field, const float& value) {
    const Range range = range_in(space, field);
    if (field.range.low == -field.range.high) {
        return magnitude_bits(value) <= magnitude_bits(minimum(range.high, max_magnitude));
    }
    return is_usable(value) && within(value, range);
}

inline bool is_in_range(const Space& space, const Field& field, const glm::vec3& value) {
    return is_in_range(space, field, value.x) && is_in_range(space, field, value.y) &&
           is_in_range(space, field, value.z);
}

inline bool is_in_range(const Space& space, const Field& field, const double& value) {
    const Range range = range_in(space, field);
    return is_finite(value) && value >= static_cast<double>(range.low) && value <= static_cast<double>(range.high);
}

/// What is wrong with one value.
template <class T> ErrorCode fault_in(const Space& space, const Field& field, const T& value) {
    const auto unless = [](bool good, ErrorCode code) { return good ? ErrorCode::none : code; };
    if constexpr (std::is_enum_v<T>) {
        return unless(*name_of(value) != '\0', ErrorCode::out_of_range);
    } else if constexpr (std::is_integral_v<T>) {
        return unless(is_open(field.range) || within(static_cast<float>(value), field.range), ErrorCode::out_of_range);
    } else {
        const auto unless_finite = [&](bool good, ErrorCode code) {
            return unless(good, is_finite(value) ? code : ErrorCode::not_finite);
        };
        if constexpr (std::is_same_v<T, glm::quat>) {
            return unless_finite(is_unit(value), ErrorCode::not_unit);
        } else {
            if constexpr (std::is_same_v<T, glm::vec3>) {
                if (field.rule == FieldRule::unit_length) {
                    return unless_finite(is_unit(value), ErrorCode::not_unit);
                }
            }
            return unless_finite(is_in_range(space, field, value), ErrorCode::out_of_range);
        }
    }
}

template <class T> Error describe_fault(const Space& space, const Field& field, const T& value) {
    const ErrorCode code = fault_in(space, field, value);
    switch (code) {
    case ErrorCode::none: return {};
    case ErrorCode::not_finite: return {code, path_of(field).c_str(), "is NaN or infinite"};
    case ErrorCode::not_unit: return {code, path_of(field).c_str(), "must have length 1"};
    default:
        return std::is_enum_v<T> ? Error(code, path_of(field).c_str(), "is none of its enumerators")
                                 : Error(path_of(field).c_str(), range_in(space, field));
    }
}

/// Every step checks its input with this. Flattened, it is only the comparisons: the names and ranges fold away.
template <class Object> WHIPCORD_FLATTEN bool all_fields_valid(const Space& space, const Object& object) {
    bool valid = true;
    visit_fields(object, [&](const Field& field, const auto& value) {
        valid = valid && fault_in(space, field, value) == ErrorCode::none;
    });
    return valid;
}

template <class Object> WHIPCORD_COLD Error first_fault(const Space& space, const Object& object) {
    Error error;
    visit_fields(object, [&](const Field& field, const auto& value) {
        error = error ? error : describe_fault(space, field, value);
    });
    return error;
}

/// The first field of `object` that is broken or out of range. The space itself must be valid.
template <class Object> Error validate_fields(const Space& space, const Object& object) {
    return all_fields_valid(space, object) ? Error() : first_fault(space, object);
}

/// The same for settings, which list their own `space` first, so that it is checked before anything is scaled by it.
template <class Settings> Error validate_settings(const Settings& settings) {
    return validate_fields(settings.space, settings);
}

inline Error validate_time_step(const float& dt) {
    if (is_usable(dt) && within(dt, {0.0f, max_time_step})) {
        return {};
    }
    return describe_fault(Space{}, {"dt", units::seconds, {0.0f, max_time_step}}, dt);
}

/// For every `shift_origin`.
inline Error validate_offset(const glm::vec3& offset) { return describe_fault(Space{}, {"offset"}, offset); }

/// Takes settings written in SI to the host's units: the body of every `Settings::defaults(space)`.
template <class Settings> Settings scaled_to(const Space& space, Settings settings) {
    visit_fields(settings, [&](const Field& field, auto& value) {
        using Value = std::remove_reference_t<decltype(value)>;
        if constexpr (std::is_same_v<Value, float> || std::is_same_v<Value, glm::vec3>) {
            value = from_si(space, value, field.unit);
        }
    });
    settings.space = space;
    return settings;
}

} // namespace detail
} // namespace whipcord
