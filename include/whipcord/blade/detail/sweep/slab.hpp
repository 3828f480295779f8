// The flat wedge that a swing fills. It turns most targets away for a few multiplications.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../hurtbox.hpp"
#include "../path/arc.hpp"
#include "../path/envelope.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord::detail {

/// A plane that the whole path is under, relative to the path's origin.
struct BladeFace {
    glm::vec3 normal{0.0f};
    float height = 0.0f;

    /// `direction` has any length, and `extent` is the greatest dot product of a corner with it.
    static BladeFace of(const glm::vec3& direction, float extent, float margin) {
        const float scale = 1.0f / std::sqrt(length_squared(direction) + min_length_squared);
        return {direction * scale, extent * scale + margin};
    }

    /// The one that the tip comes up to.
    WHIPCORD_FLATTEN static BladeFace beyond_tip(const BladeEnvelope& envelope) {
        const glm::vec3 outwards = envelope.first().axis().start + envelope.last().axis().end();
        float extent = dot(outwards, envelope.first().tip.start);
        envelope.for_each_corner([&](const glm::vec3& corner) { extent = maximum(extent, dot(outwards, corner)); });
        return of(outwards, extent, envelope.margin());
    }

    /// How far from its centre a target reaches along the normal.
    [[nodiscard]] float reach_of(const TargetBounds& target, float slack) const {
        return std::fabs(dot(normal, target.half_axis)) + (target.girth + slack);
    }

    [[nodiscard]] bool meets(const TargetBounds& target, const glm::vec3& origin, float slack) const {
        return dot(normal, target.centre - origin) - reach_of(target, slack) <= height;
    }
};

/// The path's extent across the swing, behind its first place and ahead of its last. Any directions are safe; these
/// are tight. One that does not exist, as in a thrust, is left zero and turns nothing away.
class BladeSlab {
public:
    WHIPCORD_FLATTEN explicit BladeSlab(const BladeEnvelope& envelope) : origin_(envelope.origin()) {
        const SegmentArc& first = envelope.first();
        const glm::vec3 last_tip = envelope.last().tip.end();
        const glm::vec3 from = first.tip.start - first.base.start;
        const glm::vec3 to = last_tip - envelope.last().base.end();
        const glm::vec3 across = cross(from + to, last_tip - first.tip.start) * 1e-6f; // Scaled, not to overflow.
        const glm::vec3 behind = cross(from, across);
        const glm::vec3 ahead = cross(across, to);
        float top = dot(across, first.base.start);
        float bottom = top;
        float back = dot(behind, first.base.start);
        float front = dot(ahead, first.base.start);
        envelope.for_each_corner([&](const glm::vec3& corner) {
            top = maximum(top, dot(across, corner));
            bottom = minimum(bottom, dot(across, corner));
            back = maximum(back, dot(behind, corner));
            front = maximum(front, dot(ahead, corner));
        });
        above_ = BladeFace::of(across, top, envelope.margin());
        floor_ = -BladeFace::of(across, -bottom, envelope.margin()).height;
        behind_ = BladeFace::of(behind, back, envelope.margin());
        ahead_ = BladeFace::of(ahead, front, envelope.margin());
    }

    /// A first test, on the thinnest direction alone: whether the blade could come within `radius` of a point.
    [[nodiscard]] bool may_reach(const glm::vec3& point, float radius) const {
        const float height = dot(above_.normal, point - origin_);
        return height - radius <= above_.height && height + radius >= floor_;
    }

    /// Whether a target that stays within `slack` of its bounds could touch the blade.
    WHIPCORD_FLATTEN [[nodiscard]] bool may_touch(const TargetBounds& target, float slack = 0.0f) const {
        return may_reach(target.centre, above_.reach_of(target, slack)) && ahead_.meets(target, origin_, slack) &&
               behind_.meets(target, origin_, slack);
    }

private:
    BladeFace above_;
    BladeFace behind_;
    BladeFace ahead_;
    float floor_ = 0.0f; ///< The whole path is over this, along the normal of `above_`.
    glm::vec3 origin_;
};

} // namespace whipcord::detail
