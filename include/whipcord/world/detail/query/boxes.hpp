// What both of the world's trees do with bounding boxes.
#pragma once

#include "../../../core/collision_query.hpp"

#include <cmath>

namespace whipcord::detail {

inline Bounds joined(const Bounds& a, const Bounds& b) { return merged(merged(a, b.low), b.high); }

/// Half the surface area, which is in proportion to the chance that a cast meets the box.
inline float half_area(const Bounds& bounds) {
    const glm::vec3 size = bounds.high - bounds.low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// A cast, made ready to be tested against many boxes.
class BoxCast {
public:
    /// What `entry` returns for a box that the cast misses.
    static constexpr float misses = 2.0f;

    explicit BoxCast(const Cast& cast)
        : rounding_(relative_rounding * (largest_size(cast.from) + largest_size(cast.to))),
          from_low_(cast.from + (cast.radius + rounding_)), from_high_(cast.from - (cast.radius + rounding_)) {
        constexpr float least_travel = 1e-20f; // Its inverse times any usable length still fits a float.
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            const float travel = cast.to[axis] - cast.from[axis];
            inverse_[axis] = 1.0f / (std::fabs(travel) < least_travel ? least_travel : travel);
        }
    }

    /// The most by which rounding moves a position on the cast.
    [[nodiscard]] float rounding() const { return rounding_; }

    /// The fraction at which the sphere may first touch the box. A box inside another is never entered sooner, even
    /// after rounding, so the shape of a tree cannot change what a search finds.
    [[nodiscard]] float entry(const Bounds& bounds) const {
        const glm::vec3 a = (bounds.low - from_low_) * inverse_;
        const glm::vec3 b = (bounds.high - from_high_) * inverse_;
        const float first = maximum(maximum(minimum(a.x, b.x), minimum(a.y, b.y)), maximum(minimum(a.z, b.z), 0.0f));
        const float last = minimum(minimum(maximum(a.x, b.x), maximum(a.y, b.y)), minimum(maximum(a.z, b.z), 1.0f));
        return first <= last ? first : misses;
    }

private:
    static constexpr float relative_rounding = 1e-6f; ///< About eight units in the last place.

    float rounding_;
    glm::vec3 from_low_;
    glm::vec3 from_high_;
    glm::vec3 inverse_{0.0f};
};

} // namespace whipcord::detail
