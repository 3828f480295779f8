// The shape of a posed foot, as the ground meets it from below: its outermost points, and the hull between them.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "footprint.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord::detail {

/// A point of a foot, from its print's centre raised by the lift.
struct HullPoint {
    glm::vec3 arm{0.0f};
    float above = 0.0f; ///< Its height, less what the animation sinks it into its own floor.
};

class ShoeHull {
public:
    ShoeHull(const Footprint& print, const PlacedPrint& placed, const glm::vec3& up,
             FootProbes probes = FootProbes::whole_sole)
        : print_(print), up_(up), normal_(rotate(placed.correction, up)), heel_(rotate(placed.correction, print.heel)),
          toe_(rotate(placed.correction, print.toe)), tip_(rotate(placed.correction, print.tip)) {
        if (probes == FootProbes::one_ray) {
            return; // That needs no points.
        }
        if (print.shoe.empty()) {
            list_sole(placed);
        } else {
            list_shoe(placed);
        }
    }

    [[nodiscard]] const LazyVector<HullPoint, max_shoe_points>& points() const { return points_; }
    [[nodiscard]] const glm::vec3& heel() const { return heel_; }
    [[nodiscard]] const glm::vec3& toe() const { return toe_; }
    [[nodiscard]] const glm::vec3& tip() const { return tip_; }

    /// A point of the sole. Where the animation sinks the sole into its floor, each point may sink as far as it does
    /// there, and no further.
    [[nodiscard]] HullPoint on_sole(const glm::vec3& arm) const { return moved(arm, glm::vec3(0.0f)); }

    /// The back or the front of the sole. These lie below a round shoe, and may sink as the animation sinks them.
    [[nodiscard]] HullPoint back() const { return moved(unsunk(heel_), heel_shift_); }
    [[nodiscard]] HullPoint front() const { return on_sole(unsunk(tip_)); }

    /// The index of the first point that reaches furthest in a direction, to within `same`.
    [[nodiscard]] std::size_t furthest_along(const glm::vec3& direction, float same) const {
        float most = -max_magnitude;
        for (const HullPoint& point : points_) {
            most = maximum(most, dot(point.arm, direction));
        }
        std::size_t index = 0;
        while (index + 1 < points_.size() && dot(points_[index].arm, direction) < most - same) {
            ++index;
        }
        return index;
    }

    /// How far the part of the hull that is below `level` reaches in a horizontal direction.
    [[nodiscard]] float reach_below(const glm::vec3& direction, float level) const {
        float most = -max_magnitude;
        for (const HullPoint& low : points_) {
            if (low.above >= level) {
                continue;
            }
            for (const HullPoint& other : points_) {
                const float part = other.above > level ? (level - low.above) / (other.above - low.above) : 0.0f;
                most = maximum(most, dot(mix(low.arm, other.arm, part), direction));
            }
        }
        return most;
    }

    /// The height of the lowest point.
    [[nodiscard]] float lowest() const {
        float least = max_magnitude;
        for (const HullPoint& point : points_) {
            least = minimum(least, point.above);
        }
        return least;
    }

    /// The mean of the points.
    [[nodiscard]] glm::vec3 middle() const {
        glm::vec3 sum(0.0f);
        for (const HullPoint& point : points_) {
            sum += point.arm;
        }
        return sum / maximum(static_cast<float>(points_.size()), 1.0f);
    }

    /// The height of the hull's underside, straight above or below `arm`. Beyond the rim of the foot it is very high.
    ///
    /// This is the simplex method. A triangle that holds the place starts far out and high up, and takes in the point
    /// that is furthest below its plane, until none is.
    [[nodiscard]] float underside(const glm::vec3& arm, float size) const {
        constexpr float wide = 4.0f; // Of `size`, as the next two are.
        constexpr float high = 40.0f;
        constexpr float flat = 1e-3f;
        constexpr float rim = 5e-4f; // The weight of the far corners at 0.2% of `size` from the foot.
        constexpr int most_rounds = 12;
        const float per_size = 1.0f / size;
        const glm::vec3 u = any_perpendicular(up_) * per_size;
        const glm::vec3 v = cross(up_, u);
        LazyVector<glm::vec3, max_shoe_points> seen;
        for (const HullPoint& point : points_) {
            seen.push_back({dot(point.arm - arm, u), dot(point.arm - arm, v), point.above * per_size});
        }
        std::array<glm::vec3, 3> corners{{{wide, 0.0f, high}, {-wide, wide, high}, {-wide, -wide, high}}};
        float height = high;
        for (int round = 0; round < most_rounds; ++round) {
            const glm::vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
            if (normal.z < square(flat)) {
                break;
            }
            const float level = dot(normal, corners[0]);
            height = clamped(level / normal.z, -high, height);
            float deepest = level - flat * normal.z;
            const glm::vec3* entering = nullptr;
            for (const glm::vec3& point : seen) {
                const float along = dot(normal, point);
                entering = along < deepest ? &point : entering;
                deepest = minimum(deepest, along);
            }
            if (entering == nullptr) {
                break;
            }
            // The corner that leaves is the first whose weight would run out.
            const glm::vec3 own = weights_of(corners, glm::vec3(0.0f));
            const glm::vec3 weights = weights_of(corners, *entering);
            glm::length_t leaving = 0;
            for (glm::length_t i = 1; i < 3; ++i) {
                const bool sooner = weights[leaving] <= 0.0f || own[i] * weights[leaving] < own[leaving] * weights[i];
                leaving = weights[i] > 0.0f && sooner ? i : leaving;
            }
            corners[static_cast<std::size_t>(leaving)] = *entering;
        }
        const glm::vec3 weights = weights_of(corners, glm::vec3(0.0f));
        float far_weight = 0.0f;
        for (glm::length_t i = 0; i < 3; ++i) {
            far_weight += corners[static_cast<std::size_t>(i)].z >= high ? weights[i] : 0.0f;
        }
        return (far_weight > rim * (weights.x + weights.y + weights.z) ? high : height) * size;
    }

private:
    /// The barycentric weights of a point in x and y, times twice the triangle's area.
    static glm::vec3 weights_of(const std::array<glm::vec3, 3>& corners, const glm::vec3& at) {
        const auto area = [&](const glm::vec3& a, const glm::vec3& b) { return cross(a - at, b - at).z; };
        return {area(corners[1], corners[2]), area(corners[2], corners[0]), area(corners[0], corners[1])};
    }

    [[nodiscard]] HullPoint moved(const glm::vec3& arm, const glm::vec3& shift) const {
        const float sunk = print_.lift < 0.0f ? clamped(dot(arm, normal_), 0.0f, -print_.lift) : 0.0f;
        return {arm + shift, dot(arm + shift, up_) - sunk};
    }

    [[nodiscard]] glm::vec3 unsunk(const glm::vec3& arm) const {
        return arm - normal_ * minimum(dot(arm, normal_) + maximum(print_.lift, 0.0f), 0.0f);
    }

    /// A soft boot follows the shin in part, and the heel of the sole goes with the point that is nearest to it.
    WHIPCORD_FLATTEN void list_shoe(const PlacedPrint& placed) {
        const auto axes_of = [](const glm::quat& turn) {
            const glm::vec3 x = rotate(turn, {1.0f, 0.0f, 0.0f});
            const glm::vec3 y = rotate(turn, {0.0f, 1.0f, 0.0f});
            return std::array<glm::vec3, 3>{x, y, cross(x, y)};
        };
        const std::array<glm::vec3, 3> foot = axes_of(compose(placed.correction, print_.rotation));
        const std::array<glm::vec3, 3> shin = axes_of(print_.shin);
        const glm::vec3 ankle = rotate(placed.correction, print_.ankle);
        float nearest = max_magnitude;
        for (const ShoePoint& point : print_.shoe) {
            const glm::vec3& at = point.position;
            const glm::vec3 arm = foot[0] * at.x + foot[1] * at.y + foot[2] * at.z;
            const glm::vec3 shift = point.shin_weight > 0.0f
                                        ? (shin[0] * at.x + shin[1] * at.y + shin[2] * at.z - arm) * point.shin_weight
                                        : glm::vec3(0.0f);
            points_.push_back(moved(ankle + arm, shift));
            if (const float from_heel = length_squared(ankle + arm - heel_); from_heel < nearest) {
                nearest = from_heel;
                heel_shift_ = shift;
            }
        }
    }

    /// The corners of the sole. The first two are its ends.
    void list_sole(const PlacedPrint& placed) {
        const glm::vec3 side = placed.across * print_.half_width;
        const glm::vec3 arch = mix(heel_, toe_, 0.5f);
        for (const glm::vec3& arm :
             {heel_, tip_, heel_ + side, heel_ - side, arch + side, arch - side, toe_ + side, toe_ - side}) {
            points_.push_back(on_sole(arm));
        }
        if (print_.tip_length > 0.0f) {
            points_.push_back(on_sole(mix(toe_, tip_, 0.8f) + side));
            points_.push_back(on_sole(mix(toe_, tip_, 0.8f) - side));
        }
        if (dot(print_.ankle - print_.tip, print_.heading) > 0.0f) { // A foot that points down leads with its instep.
            points_.push_back(on_sole(mix(toe_, rotate(placed.correction, print_.ankle), 0.75f)));
        }
    }

    const Footprint& print_;
    glm::vec3 up_;
    glm::vec3 normal_;
    glm::vec3 heel_;
    glm::vec3 toe_;
    glm::vec3 tip_;
    glm::vec3 heel_shift_{0.0f};
    LazyVector<HullPoint, max_shoe_points> points_;
};

} // namespace whipcord::detail
