// Time of impact, by conservative advancement: find the plane that separates the two now, jump to the moment that an
// end of the blade reaches it, and look again. Both are convex, so they cannot touch before that moment.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../output.hpp"
#include "../path/arc.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

struct ArcTouch {
    float share = 0.0f; ///< Of the arc.
    ClosestPair pair;
    glm::vec3 normal{0.0f}; ///< Out of the target. Zero if the two were never apart.
};

/// A point's height above a plane, as both go on from some share: height + slope s + bend s^2 + jerk s^3.
struct ArcHeight {
    float height = 0.0f;
    float slope = 0.0f;
    float bend = 0.0f;
    float jerk = 0.0f;

    [[nodiscard]] ArcHeight plus(const ArcHeight& other) const {
        return {height + other.height, slope + other.slope, bend + other.bend, jerk + other.jerk};
    }
};

/// A plane whose normal goes on from some share as normal + drift s.
struct TurningPlane {
    glm::vec3 normal{0.0f};
    glm::vec3 drift{0.0f};

    /// A swung blade's tip crosses a still plane long before its middle touches, so each jump would close only part of
    /// the gap. This plane leans along `lever` to keep pace with both ends. `swing` is the slope of the blade's axis.
    static TurningPlane following(const glm::vec3& normal, const glm::vec3& swing, const glm::vec3& lever) {
        const float tilt = dot(normal, swing);
        const float lever_squared = length_squared(lever);
        // Past a radian for the whole arc, a still plane gets farther.
        const bool gentle = square(tilt) < length_squared(normal) * lever_squared;
        return {normal, lever * (1.0f / maximum(lever_squared, 1e-14f)) * (gentle ? -tilt : 0.0f)};
    }

    [[nodiscard]] ArcHeight height_of(const PointArc& arc, float share) const {
        const glm::vec3 place = arc.at(share);
        const glm::vec3 slope = arc.slope_at(share);
        return {dot(normal, place), dot(normal, slope) + dot(drift, place), dot(normal, arc.bend) + dot(drift, slope),
                dot(drift, arc.bend)};
    }
};

/// Where the blade's axis comes closest to a core.
struct CoreApproach {
    float along = 0.0f;
    glm::vec3 away{0.0f};  ///< From the core to the axis.
    glm::vec3 lever{0.0f}; ///< The part of the axis along which a plane can lean and still lie flat on the core.
};

/// The core of a sphere, a capsule or another blade. Its functions work relative to its own base.
class MovingSegmentCore {
public:
    explicit MovingSegmentCore(const SegmentArc& arc) : base_(arc.base), axis_(arc.axis()) {}

    [[nodiscard]] PointArc view_of(const PointArc& arc) const { return arc.less(base_); }

    [[nodiscard]] CoreApproach approach(float share, const glm::vec3& base, const glm::vec3& blade) const {
        // As `closest_to_segment`, but with its three divisions side by side rather than in a row, and no root.
        const glm::vec3 own = axis_.at(share);
        const glm::vec3 across = cross(blade, own);
        const auto inverse_square = [](const glm::vec3& v) { return 1.0f / maximum(length_squared(v), 1e-14f); };
        const float by_own = inverse_square(own);
        const float by_blade = inverse_square(blade);
        const float both = dot(blade, own);
        const float on_line = saturate(dot(cross(own, base), across) * inverse_square(across));
        const float on_own = saturate((both * on_line + dot(base, own)) * by_own);
        const float along = saturate((both * on_own - dot(base, blade)) * by_blade);
        return {along, base - own * on_own + blade * along, blade - own * (both * by_own)};
    }

    /// Visits each corner that could be highest above the plane.
    template <class Visitor> void for_each_top(float share, const TurningPlane& plane, Visitor visit) const {
        visit(ArcHeight{});
        visit(plane.height_of(axis_, share));
    }

private:
    PointArc base_;
    PointArc axis_;
};

/// A box in its own frame. It gives no lever, as a plane that leans could come to rest on any of its corners.
struct StillBoxCore {
    glm::vec3 half_extents{0.0f};

    [[nodiscard]] static PointArc view_of(const PointArc& arc) { return arc; }

    [[nodiscard]] CoreApproach approach(float /*share*/, const glm::vec3& base, const glm::vec3& blade) const {
        const ClosestPair pair = closest_to_box(base, base + blade, half_extents);
        return {pair.share, pair.on_segment - pair.on_other};
    }

    template <class Visitor> void for_each_top(float /*share*/, const TurningPlane& plane, Visitor visit) const {
        const glm::vec3& normal = plane.normal;
        visit(ArcHeight{dot(half_extents, {std::fabs(normal.x), std::fabs(normal.y), std::fabs(normal.z)})});
    }
};

/// The least s > 0 at which a positive gap + slope s + bend s^2 is zero, or `limit` if that comes first.
inline float first_root(float gap, float slope, float bend, float limit) {
    if (gap + (minimum(slope, 0.0f) + minimum(bend, 0.0f) * limit) * limit > 0.0f) {
        return limit;
    }
    const float discriminant = square(slope) - 4.0f * bend * gap;
    const float closing = safe_sqrt(discriminant) - slope;
    return discriminant >= 0.0f && 2.0f * gap < closing * limit ? 2.0f * gap / closing : limit;
}

/// The first of `shares` at which the blade's axis is within `radius` of the core, to tolerance / 8. Where the shares
/// end has no effect on the bits of a touch before that.
template <class Core>
WHIPCORD_FLATTEN std::optional<ArcTouch> first_touch(const SegmentArc& blade, const Core& core, float radius,
                                                     float tolerance, const BladeInterval& shares = {0.0f, 1.0f}) {
    const float skin = 0.125f * tolerance;
    // Each jump goes a little past the plane, so that it gets somewhere. A blade that pivots just clear of its target
    // would still creep, as its ends are always about to cross; there the allowance grows until the arc is covered.
    float overshoot = 0.5f * skin;
    float share = shares.from;
    glm::vec3 away(0.0f); // The plane's normal. Its length is the distance, which spares each round a division.
    const PointArc base = core.view_of(blade.base);
    const PointArc axis = blade.axis();
    for (int round = 1; round <= 512; ++round) {
        const CoreApproach closest = core.approach(share, base.at(share), axis.at(share));
        const float squared = length_squared(closest.away);
        if (squared <= square(radius + skin)) {
            const glm::vec3 on_blade = blade.base.at(share) + axis.at(share) * closest.along;
            return ArcTouch{share,
                            {closest.along, on_blade, on_blade - closest.away},
                            normalise(squared > square(skin) ? closest.away : away)};
        }
        away = closest.away;
        const TurningPlane plane = TurningPlane::following(away, axis.slope_at(share), closest.lever);
        // Heights are in units of the normal's length, and |a + b| <= |a| + (a.b + b.b / 2) / |a|.
        const float span = std::sqrt(squared);
        const float fill = radius / span;
        const ArcHeight clearance{(radius - overshoot) * span, fill * dot(away, plane.drift),
                                  0.5f * fill * length_squared(plane.drift)};
        const ArcHeight of_base = plane.height_of(base, share);
        const ArcHeight of_tip = of_base.plus(plane.height_of(axis, share));
        const float left = 1.0f - share;
        float jump = left;
        const auto reach = [&](const ArcHeight& end, const ArcHeight& top) {
            const float gap = maximum(end.height - top.height, squared) - clearance.height;
            const float bend = end.bend - top.bend - std::fabs(end.jerk - top.jerk) - clearance.bend; // s^3 <= s^2.
            jump = minimum(jump, first_root(gap, end.slope - top.slope - clearance.slope, bend, left));
        };
        core.for_each_top(share, plane, [&](const ArcHeight& top) {
            reach(of_base, top);
            reach(of_tip, top);
        });
        share += jump;
        if (jump >= left || share > shares.to) {
            break;
        }
        overshoot *= round % 32 == 0 ? 2.0f : 1.0f;
    }
    return std::nullopt;
}

/// Gives an event with its relative velocity the cut's direction, and a normal if the touch had none.
inline void set_directions(BladeEvent& event, const glm::vec3& blade_axis) {
    const glm::vec3 heading = event.relative_velocity * 1e-6f; // Scaled, as an instant's speed may be vast.
    const float axis_squared = maximum(length_squared(blade_axis), 1e-14f);
    const glm::vec3 across = heading - blade_axis * (dot(heading, blade_axis) / axis_squared);
    const glm::vec3 cut = normalise(length_squared(across) > 1e-4f * length_squared(heading) ? across : heading);
    if (length_squared(event.normal) < 0.5f) {
        event.normal = normalise_or(-cut, any_perpendicular(blade_axis));
    }
    event.cut_direction = length_squared(cut) > 0.5f ? cut : -event.normal;
}

} // namespace whipcord::detail
