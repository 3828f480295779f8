// Arithmetic on single numbers, and the tests that tell a usable number from a broken one.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

namespace whipcord {

/// Half a turn, in radians.
inline constexpr float pi = 3.14159265358979323846f;

/// The largest magnitude accepted from a caller or a host. Its fourth power still fits a float.
inline constexpr float max_magnitude = 1e9f;

namespace detail {

/// The bits of |value|. They order as the magnitudes do, with infinity and NaN above every number.
/// Taken by reference because -ffast-math lets a compiler assume that no float argument is NaN.
inline std::uint32_t magnitude_bits(const float& value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits & 0x7fffffffU;
}

} // namespace detail

/// Tells whether a number is neither NaN nor infinite. Unlike std::isfinite, it works under -ffast-math.
inline bool is_finite(const float& value) { return detail::magnitude_bits(value) < 0x7f800000U; }

/// Tells whether a double is neither NaN nor infinite.
inline bool is_finite(const double& value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7fffffffffffffffULL) < 0x7ff0000000000000ULL;
}

/// Tells whether a number is finite and within `max_magnitude`, so that products of such numbers cannot overflow.
inline bool is_usable(const float& value) {
    return detail::magnitude_bits(value) <= detail::magnitude_bits(max_magnitude);
}

/// Returns the smaller value.
template <class T> constexpr T minimum(T a, T b) { return b < a ? b : a; }

/// Returns the larger value.
template <class T> constexpr T maximum(T a, T b) { return a < b ? b : a; }

/// Returns `value` limited to the range from `low` to `high`.
template <class T> constexpr T clamped(T value, T low, T high) { return minimum(maximum(value, low), high); }

/// Returns `value` limited to the range from 0 to 1.
constexpr float saturate(float value) { return clamped(value, 0.0f, 1.0f); }

/// Returns `value` times itself.
constexpr float square(float value) { return value * value; }

/// Converts degrees to radians.
constexpr float degrees_to_radians(float degrees) { return degrees * (pi / 180.0f); }

/// Converts radians to degrees.
constexpr float radians_to_degrees(float radians) { return radians * (180.0f / pi); }

/// Interpolates linearly, from `from` at 0 to `to` at 1.
constexpr float mix(float from, float to, float share) { return from + (to - from) * share; }

/// Rises from 0 at `low` to 1 at `high` with no slope at either end. Needs low < high.
constexpr float smooth_step(float low, float high, float value) {
    const float t = saturate((value - low) / (high - low));
    return t * t * (3.0f - 2.0f * t);
}

/// Moves `value` towards `target` by at most `max_change`, and lands on it exactly.
constexpr float move_towards(float value, float target, float max_change) {
    return clamped(target, value - max_change, value + max_change);
}

/// Returns the square root, or 0 where rounding has pushed the argument below zero.
inline float safe_sqrt(float value) { return std::sqrt(maximum(value, 0.0f)); }

} // namespace whipcord
