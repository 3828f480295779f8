// An animated foot taken apart: the print that it would leave if laid flat, and its lift above that print.
// Placement moves and tilts the print, and the foot keeps its lift and its heel-to-toe roll on top of it.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/span.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_types.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord::detail {

/// Relative to the character's origin.
struct Footprint {
    glm::vec3 centre{0.0f};   ///< Horizontal. It holds still while the foot rolls over its heel or its toe.
    glm::vec3 heading{0.0f};  ///< Horizontal and unit, or zero for a foot with no length.
    float half_length = 0.0f; ///< From the centre to the heel or the toe.
    float tip_length = 0.0f;
    float half_width = 0.0f;
    float pitch_sine = 0.0f;                  ///< Of the foot, with the heel up as positive.
    float lift = 0.0f;                        ///< Of the lowest of heel, toe and jointed tip.
    glm::vec3 ankle{0.0f};                    ///< From the centre raised by the lift.
    glm::vec3 heel{0.0f};                     ///< Likewise.
    glm::vec3 toe{0.0f};                      ///< Likewise.
    glm::vec3 tip{0.0f};                      ///< Likewise. Toes that are not given stay flat while the heel is up.
    Span<const ShoePoint> shoe{};             ///< The foot's outermost points, if it has any, from the ankle.
    glm::quat rotation = identity_rotation(); ///< Of the frame that they are in.

    glm::quat shin = identity_rotation(); ///< Of that frame, if it turned with the placed shin.
    bool soft = false;                    ///< Whether any of the points follow the shin.

    glm::vec3 carried{0.0f}; ///< How far the body's lean has moved the centre.

    /// The index of the point that would be lowest if the foot tipped forwards by this gradient.
    [[nodiscard]] std::size_t lowest_if_tipped(float gradient, const glm::vec3& up) const {
        const glm::vec3 down = unrotate(rotation, heading * gradient - up);
        std::size_t lowest = 0;
        float most = -max_magnitude;
        for (std::size_t i = 0; i < shoe.size(); ++i) {
            const float depth = dot(shoe[i].position, down);
            lowest = depth > most ? i : lowest;
            most = maximum(most, depth);
        }
        return lowest;
    }

    /// One of those points, from the centre raised by the lift, with the print turned by `correction`.
    [[nodiscard]] glm::vec3 shoe_point(std::size_t index, const glm::quat& correction) const {
        const ShoePoint& point = shoe[index];
        const glm::vec3 on_foot = rotate(rotation, point.position) * (1.0f - point.shin_weight);
        const glm::vec3 placed = rotate(correction, ankle + on_foot);
        return point.shin_weight > 0.0f ? placed + rotate(shin, point.position) * point.shin_weight : placed;
    }
};

/// From heel to toe, seen from above. As a runner's toes near straight down that would turn round, so the axis across
/// the foot takes over.
inline glm::vec3 sole_heading(const glm::vec3& heel, const glm::vec3& toe, const glm::vec3& up) {
    constexpr Range handover{0.3f, 0.6f}; // The cosine of the pitch: from 73 to 53 degrees.
    const glm::vec3 along = project_on_plane(normalise(toe - heel), up);
    const glm::vec3 from_side = normalise_or(cross(cross(toe, heel), up), normalise(along));
    return normalise(mix(from_side, along, smooth_step(handover.low, handover.high, dot(along, from_side))));
}

inline Footprint footprint_of(const LegInput& leg, const glm::vec3& origin, const glm::vec3& up) {
    const glm::quat rotation = normalise(leg.ankle.rotation);
    const glm::vec3 ankle = leg.ankle.position - origin;
    const glm::vec3 heel = rotate(rotation, leg.sole.heel);
    const glm::vec3 toe = rotate(rotation, leg.sole.toe);

    Footprint print;
    print.heading = sole_heading(heel, toe, up);
    print.half_length = 0.5f * distance(heel, toe);
    print.tip_length = leg.sole.tip_length;
    const float usual_width = (2.0f * print.half_length + print.tip_length) / 3.0f;
    print.half_width = 0.5f * (leg.sole.width > 0.0f ? leg.sole.width : usual_width);
    print.pitch_sine = dot(normalise(heel - toe), up);
    // The lower end is the pivot. The two agree on the print when the sole is level, so the change of ends is smooth.
    const bool on_toe = dot(toe, up) < dot(heel, up);
    glm::vec3 pivot = ankle + (on_toe ? toe : heel);
    float station = on_toe ? print.half_length : -print.half_length;
    if (leg.toes == FootToes::jointed && dot(leg.tip - origin, up) < dot(pivot, up)) {
        pivot = leg.tip - origin;
        station = print.half_length + print.tip_length;
    }
    print.lift = dot(pivot, up);
    print.shoe = {leg.shoe.data(), leg.shoe.size()};
    print.rotation = rotation;
    if (!leg.shoe.empty()) {
        const glm::vec3 own_up = unrotate(rotation, up);
        float least = max_magnitude;
        for (const ShoePoint& point : leg.shoe) {
            least = minimum(least, dot(point.position, own_up));
            print.soft = print.soft || point.shin_weight > 0.0f;
        }
        print.lift = dot(ankle, up) + least;
    }
    print.centre = project_on_plane(pivot, up) - print.heading * station;
    print.ankle = ankle - print.centre - up * print.lift;
    print.heel = print.ankle + heel;
    print.toe = print.ankle + toe;
    const glm::vec3 toes = on_toe ? print.heading : normalise(toe - heel);
    print.tip = leg.toes == FootToes::jointed ? print.ankle + (leg.tip - leg.ankle.position)
                                              : print.toe + toes * print.tip_length;
    if (!on_toe) { // Raised toes reach further once they come down, and need that room now.
        const auto lengthen = [&](glm::vec3& point, float flat) {
            point += print.heading * maximum(flat - dot(point, print.heading), 0.0f);
        };
        lengthen(print.toe, print.half_length);
        lengthen(print.tip, print.half_length + print.tip_length);
    }
    return print;
}

/// Where a print has been moved to, before its height is known.
struct PlacedPrint {
    glm::vec3 centre{0.0f};  ///< Horizontal.
    glm::vec3 heading{0.0f}; ///< Horizontal.
    glm::quat correction = identity_rotation();
    glm::vec3 along{0.0f};  ///< From heel to toe, tilted: unit, or zero for a foot with no length.
    glm::vec3 across{0.0f}; ///< From side to side, likewise.
};

} // namespace whipcord::detail
