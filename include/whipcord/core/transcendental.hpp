// Sine, cosine, exponential and arctangent from + - * / and sqrt alone, so that they give the same bits on every
// platform, as the C library's do not. Each is a Taylor series in double precision over a reduced range, which
// leaves the float result within one unit in the last place.
#pragma once

#include "scalar.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace whipcord {

/// The sine and the cosine of one angle.
template <class Real> struct SineCosine {
    Real sine = 0;   ///< The sine.
    Real cosine = 1; ///< The cosine.
};

namespace detail {

inline constexpr double half_pi = 1.57079632679489661923;

/// c0 + c1 x + c2 x^2 + ..., by Horner's rule.
template <class... Rest> constexpr double polynomial([[maybe_unused]] double x, double c0, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return c0;
    } else {
        return c0 + x * polynomial(x, rest...);
    }
}

inline std::int64_t nearest_integer(double x) { return static_cast<std::int64_t>(x < 0.0 ? x - 0.5 : x + 0.5); }

} // namespace detail

/// Returns the sine and cosine, to 1e-11 for angles up to 1e4. An angle beyond 1e15, or NaN, counts as 0.
inline SineCosine<double> sine_cosine(double angle) {
    if (!is_finite(angle) || std::fabs(angle) > 1e15) {
        return {};
    }
    const std::int64_t quadrant = detail::nearest_integer(angle * (1.0 / detail::half_pi));
    const double x = angle - static_cast<double>(quadrant) * detail::half_pi;
    const double xx = x * x;
    const double s = x * detail::polynomial(xx, 1.0, -1.0 / 6, 1.0 / 120, -1.0 / 5040, 1.0 / 362880, -1.0 / 39916800);
    const double c =
        detail::polynomial(xx, 1.0, -1.0 / 2, 1.0 / 24, -1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600);
    switch (static_cast<std::uint64_t>(quadrant) % 4U) {
    case 0: return {s, c};
    case 1: return {c, -s};
    case 2: return {-s, -c};
    default: return {-c, s};
    }
}

/// Returns the sine and cosine as floats.
inline SineCosine<float> sine_cosine(float angle) {
    const SineCosine<double> exact = sine_cosine(static_cast<double>(angle));
    return {static_cast<float>(exact.sine), static_cast<float>(exact.cosine)};
}

/// Returns the sine of an angle in radians.
inline float sine(float angle) { return sine_cosine(angle).sine; }

/// Returns the cosine of an angle in radians.
inline float cosine(float angle) { return sine_cosine(angle).cosine; }

/// Returns e^x, to 1e-12 of its value. It is 0 below -87 and stays at e^88 above 88, so it fits a normal float.
inline double exponential(double x) {
    if (!(x >= -87.0)) {
        return 0.0;
    }
    constexpr double ln2 = 0.69314718055994530942;
    x = minimum(x, 88.0);
    const std::int64_t doublings = detail::nearest_integer(x * (1.0 / ln2));
    const auto scale_bits = static_cast<std::uint64_t>(doublings + 1023) << 52U;
    double scale = 0.0;
    std::memcpy(&scale, &scale_bits, sizeof scale);
    return scale * detail::polynomial(x - static_cast<double>(doublings) * ln2, 1.0, 1.0, 1.0 / 2, 1.0 / 6, 1.0 / 24,
                                      1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800);
}

/// Returns e^x as a float.
inline float exponential(float x) { return static_cast<float>(exponential(static_cast<double>(x))); }

/// Returns the angle of the point (x, y), from -pi to pi, as atan2 does. The origin has angle 0.
inline float arctangent(float y, float x) {
    const auto rise = static_cast<double>(std::fabs(y));
    const auto run = static_cast<double>(std::fabs(x));
    const double small_side = minimum(rise, run);
    const double large_side = maximum(rise, run);
    if (large_side <= 0.0) {
        return 0.0f;
    }
    // Above tan(pi/8), atan(t) = pi/4 + atan((t - 1) / (t + 1)) keeps the series short.
    const bool folded = small_side > 0.41421356237309505 * large_side;
    const double t = folded ? (small_side - large_side) / (small_side + large_side) : small_side / large_side;
    double angle = t * detail::polynomial(t * t, 1.0, -1.0 / 3, 1.0 / 5, -1.0 / 7, 1.0 / 9, -1.0 / 11, 1.0 / 13,
                                          -1.0 / 15, 1.0 / 17, -1.0 / 19);
    angle += folded ? 0.5 * detail::half_pi : 0.0;
    angle = rise > run ? detail::half_pi - angle : angle;
    angle = x < 0.0f ? 2.0 * detail::half_pi - angle : angle;
    return static_cast<float>(y < 0.0f ? -angle : angle);
}

} // namespace whipcord
