// The curve of a hanging rope. It is for the eye alone and feeds no state, so it may use the C library's maths.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// x = a (u - u0), y = a (cosh u - cosh u0), where the arc from the start is a (sinh u - sinh u0).
class Catenary {
public:
    /// The rope is longer by `slack` than the straight line between its ends.
    Catenary(const glm::vec3& from, const glm::vec3& to, const glm::vec3& up, float slack)
        : from_(from), to_(to), up_(up), across_(project_on_plane(to - from, up)) {
        if (slack <= 1e-6f * distance(from, to) + 1e-20f) {
            return;
        }
        // A rope whose ends are above each other hangs as a very narrow loop.
        const auto width = static_cast<double>(maximum(length(across_), 1e-4f * (distance(from, to) + slack)));
        const auto rise = static_cast<double>(dot(to - from, up));
        arc_ = std::sqrt(width * width + rise * rise) + static_cast<double>(slack);
        half_turn_ = solve_sinh_ratio(std::sqrt(arc_ * arc_ - rise * rise) / width);
        scale_ = 0.5 * width / half_turn_;
        start_ = std::atanh(rise / arc_) - half_turn_;
    }

    /// The point that is `share` of the rope's length from its start.
    [[nodiscard]] glm::vec3 at(float share) const {
        if (arc_ <= 0.0) {
            return mix(from_, to_, share);
        }
        const double u = std::asinh(std::sinh(start_) + static_cast<double>(share) * arc_ / scale_);
        return from_ + across_ * static_cast<float>(0.5 * (u - start_) / half_turn_) +
               up_ * static_cast<float>(scale_ * (std::cosh(u) - std::cosh(start_)));
    }

private:
    /// The z > 0 with sinh z = ratio z. Newton's method on z = asinh(ratio z) falls to it from any start above.
    static double solve_sinh_ratio(double ratio) {
        constexpr int iterations = 8;
        double z = minimum(std::sqrt(6.0 * (ratio - 1.0)), 20.0);
        for (int iteration = 0; iteration < iterations; ++iteration) {
            z -= (z - std::asinh(ratio * z)) / (1.0 - ratio / std::sqrt(1.0 + ratio * z * ratio * z));
        }
        return z;
    }

    glm::vec3 from_;
    glm::vec3 to_;
    glm::vec3 up_;
    glm::vec3 across_;
    double arc_ = 0.0;       ///< 0 for a straight rope.
    double half_turn_ = 0.0; ///< (u1 - u0) / 2
    double scale_ = 0.0;     ///< a
    double start_ = 0.0;     ///< u0
};

} // namespace whipcord::detail
