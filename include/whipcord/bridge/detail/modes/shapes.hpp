// The shapes that turn one number for each mode into a curve along the span.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../modes.hpp"
#include "../../settings.hpp"

#include <array>
#include <cstddef>

namespace whipcord::detail {

/// Calls `visit(mode, entries...)` for each mode that the bridge has, with that mode's entry from each set.
template <class Visitor, class... Sets>
void for_each_bridge_mode(const BridgeSettings& settings, Visitor visit, Sets&... sets) {
    for (std::size_t i = 0; i < settings.vertical.size(); ++i) {
        visit(settings.vertical[i], sets.vertical[i]...);
    }
    for (std::size_t i = 0; i < settings.lateral.size(); ++i) {
        visit(settings.lateral[i], sets.lateral[i]...);
    }
    visit(settings.roll, sets.roll...);
}

/// The share of the span, at each end, over which motion fades to nothing.
inline constexpr float bridge_fade = 0.05f;

/// All the mode shapes at one point of the span. Since sin((n + 1) a) = 2 cos(a) sin(n a) - sin((n - 1) a), the first
/// shape and one cosine give the rest.
struct BridgeStation {
    float first = 0.0f;        ///< fade(s) sin(pi s)
    float twice_cosine = 0.0f; ///< 2 cos(pi s)
};

/// A station, and its derivative with respect to s.
struct SlopedBridgeStation {
    BridgeStation value;
    BridgeStation slope;
};

/// The sine and cosine of pi s, for s from 0 to 1. Every load waits for these, and `sine_cosine` would make a step
/// about 7% slower. These series are about the middle of the span, so they need no reduction of the angle, and each is
/// summed in two halves at once.
inline SineCosine<float> bridge_wave(float s) {
    const double x = (0.5 - static_cast<double>(s)) * (2.0 * half_pi);
    const double xx = x * x;
    const double eighth = (xx * xx) * (xx * xx);
    const double even = polynomial(xx, 1.0, -1.0 / 2, 1.0 / 24, -1.0 / 720) +
                        eighth * polynomial(xx, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200);
    const double odd = polynomial(xx, 1.0, -1.0 / 6, 1.0 / 120, -1.0 / 5040) +
                       eighth * polynomial(xx, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800);
    return {static_cast<float>(even), static_cast<float>(x * odd)};
}

inline SlopedBridgeStation bridge_station(float along) {
    const float s = saturate(along);
    const SineCosine<float> wave = bridge_wave(s);
    const float t = minimum(minimum(s, 1.0f - s) * (1.0f / bridge_fade), 1.0f);
    const float fade = t * t * (3.0f - 2.0f * t);
    const float fade_slope = t * (1.0f - t) * (s < 0.5f ? 6.0f / bridge_fade : -6.0f / bridge_fade);
    return {{fade * wave.sine, 2.0f * wave.cosine},
            {fade_slope * wave.sine + fade * pi * wave.cosine, -2.0f * pi * wave.sine}};
}

/// Calls `visit(index, shape)` for the first `count` modes.
template <class Visitor> void for_each_bridge_shape(const BridgeStation& station, std::size_t count, Visitor visit) {
    float before = 0.0f;
    float shape = station.first;
    for (std::size_t i = 0; i < count; ++i) {
        visit(i, shape);
        const float next = station.twice_cosine * shape - before;
        before = shape;
        shape = next;
    }
}

/// The sum of amplitude times shape for the first `Count` modes, over the first shape, by Clenshaw's recurrence.
/// With a count that is known when compiling, it has no loop left in it.
template <std::size_t Count, std::size_t Size, class Real>
inline Real bridge_series(const std::array<float, Size>& amplitudes, Real twice_cosine) {
    Real later{0.0f};
    Real sum = amplitudes[Count - 1] - later;
    for (std::size_t i = Count - 1; i > 0; --i) {
        const Real next = amplitudes[i - 1] - later + twice_cosine * sum;
        later = sum;
        sum = next;
    }
    return sum;
}

/// The loops over planks and vertices are compiled twice: for up to the default modes, and for all.
inline bool has_few_bridge_modes(const BridgeSettings& settings) {
    return settings.vertical.size() <= 2 && settings.lateral.size() <= 1;
}

/// The derivative, with respect to s, of the sum of amplitude times shape.
inline float bridge_sum_slope(const SlopedBridgeStation& station, const float* amplitudes, std::size_t count) {
    float sum = 0.0f;
    float before = 0.0f;
    float slope = station.slope.first;
    for_each_bridge_shape(station.value, count, [&](std::size_t i, float shape) {
        sum += amplitudes[i] * slope;
        const float next = station.slope.twice_cosine * shape + station.value.twice_cosine * slope - before;
        before = slope;
        slope = next;
    });
    return sum;
}

/// How one cross-section of the bridge has moved, or how fast.
struct BridgeSection {
    float lift = 0.0f;
    float sway = 0.0f;
    float roll = 0.0f; ///< The further lift of its right edge.
};

/// The section at a station, for this many modes. Any that the bridge lacks are zero.
template <std::size_t Vertical, std::size_t Lateral>
BridgeSection bridge_section(const PerBridgeMode<float>& modes, const BridgeStation& station) {
    return {station.first * bridge_series<Vertical>(modes.vertical, station.twice_cosine),
            station.first * bridge_series<Lateral>(modes.lateral, station.twice_cosine), station.first * modes.roll};
}

inline BridgeSection bridge_section(const BridgeSettings& settings, const PerBridgeMode<float>& modes,
                                    const BridgeStation& station) {
    return has_few_bridge_modes(settings) ? bridge_section<2, 1>(modes, station)
                                          : bridge_section<max_vertical_modes, max_lateral_modes>(modes, station);
}

/// The section half-way between two.
inline BridgeSection bridge_section_between(const BridgeSection& a, const BridgeSection& b) {
    return {0.5f * (a.lift + b.lift), 0.5f * (a.sway + b.sway), 0.5f * (a.roll + b.roll)};
}

/// The derivative of `bridge_section` with respect to s.
inline BridgeSection bridge_section_slope(const BridgeSettings& settings, const PerBridgeMode<float>& modes,
                                          const SlopedBridgeStation& station) {
    return {bridge_sum_slope(station, modes.vertical.data(), settings.vertical.size()),
            bridge_sum_slope(station, modes.lateral.data(), settings.lateral.size()), modes.roll * station.slope.first};
}

/// The displacement when `share` of the last step had gone by. A share that is not a number counts as 1.
inline PerBridgeMode<float> bridge_displacement(const BridgeSettings& settings, const BridgeState& state, float share) {
    PerBridgeMode<float> modes = state.displacement;
    if (is_finite(share) && share < 1.0f) {
        const auto blend = [&](const BridgeMode&, float& now, float before) {
            now = mix(before, now, saturate(share));
        };
        for_each_bridge_mode(settings, blend, modes, state.previous);
    }
    return modes;
}

} // namespace whipcord::detail
