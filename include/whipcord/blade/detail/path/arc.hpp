// Quadratic motion of a point and of a segment: the pieces that every path is made of.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// A parabola through three evenly spaced points of a curve strays from it by this times the curve's third
/// derivative: the peak of |s (s - 1/2) (s - 1)| / 6.
inline constexpr float arc_error = 0.0081f;

/// A shorter time is an instant, in which nothing has a speed.
inline constexpr float blade_instant = 1e-9f;

/// p(s) = start + s slope + s^2 bend, for a share s from 0 to 1.
struct PointArc {
    glm::vec3 start{0.0f};
    glm::vec3 slope{0.0f};
    glm::vec3 bend{0.0f};

    static glm::vec3 bend_through(const glm::vec3& first, const glm::vec3& middle, const glm::vec3& last) {
        return ((first - middle) + (last - middle)) * 2.0f;
    }

    static PointArc through(const glm::vec3& first, const glm::vec3& middle, const glm::vec3& last) {
        const glm::vec3 curve = bend_through(first, middle, last);
        return {first, (last - first) - curve, curve};
    }

    [[nodiscard]] glm::vec3 at(float share) const { return start + (slope + bend * share) * share; }
    [[nodiscard]] glm::vec3 slope_at(float share) const { return slope + bend * (2.0f * share); }

    [[nodiscard]] glm::vec3 end() const { return start + slope + bend; }

    /// Where the tangents at its ends meet. The arc lies in the triangle of this and its ends.
    [[nodiscard]] glm::vec3 apex() const { return start + slope * 0.5f; }

    /// Its motion as seen from another moving point.
    [[nodiscard]] PointArc less(const PointArc& other) const {
        return {start - other.start, slope - other.slope, bend - other.bend};
    }

    /// The stretch between two shares, as an arc of its own.
    [[nodiscard]] PointArc between(float from, float to) const {
        return {at(from), slope_at(from) * (to - from), bend * square(to - from)};
    }
};

struct SegmentArc {
    PointArc base;
    PointArc tip;

    /// From the base to the tip.
    [[nodiscard]] PointArc axis() const { return tip.less(base); }

    /// The motion of the point at `along`, from 0 at the base to 1 at the tip.
    [[nodiscard]] PointArc point(float along) const {
        return {mix(base.start, tip.start, along), mix(base.slope, tip.slope, along), mix(base.bend, tip.bend, along)};
    }

    [[nodiscard]] SegmentArc between(float from, float to) const {
        return {base.between(from, to), tip.between(from, to)};
    }

    /// The farthest that any of its points gets from its own chord.
    [[nodiscard]] float sag() const {
        return 0.25f * std::sqrt(maximum(length_squared(base.bend), length_squared(tip.bend)));
    }
};

/// A stretch of a step, in seconds from its start.
struct BladeInterval {
    float from = 0.0f;
    float to = 0.0f;

    [[nodiscard]] float duration() const { return to - from; }
    [[nodiscard]] float at(float share) const { return share < 1.0f ? minimum(mix(from, to, share), to) : to; }

    /// Shares a second, or 0 for an instant.
    [[nodiscard]] float rate() const {
        return (duration() > blade_instant ? 1.0f : 0.0f) / maximum(duration(), blade_instant);
    }

    [[nodiscard]] float share_of(float time) const { return saturate((time - from) * rate()); }
};

/// The least whole number that is at least `wanted`, kept from 1 to `most`.
inline std::uint32_t count_for(float wanted, std::uint32_t most) {
    const float kept = clamped(wanted, 1.0f, static_cast<float>(most));
    const auto whole = static_cast<std::uint32_t>(kept);
    return static_cast<float>(whole) < kept ? whole + 1 : whole;
}

inline float share_of_count(std::size_t index, std::size_t count) {
    return static_cast<float>(index) / static_cast<float>(count);
}

} // namespace whipcord::detail
