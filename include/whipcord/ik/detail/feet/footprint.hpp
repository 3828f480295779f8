// An animated foot taken apart: the print that it would leave if laid flat, and its lift above that print.
// Placement moves and tilts the print, and the foot keeps its lift and its heel-to-toe roll on top of it.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_types.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord::detail {

/// Relative to the character's origin.
struct Footprint {
    glm::vec3 centre{0.0f};   ///< Level. It holds still while the foot rolls over its heel or its toe.
    glm::vec3 heading{0.0f};  ///< Level and unit, or zero for a foot with no length.
    float half_length = 0.0f; ///< From the centre to the heel or the toe.
    float tip_length = 0.0f;
    float lift = 0.0f;          ///< Of the lower of heel and toe.
    glm::vec3 ankle{0.0f};      ///< From the centre raised by the lift.
    glm::vec3 raised_end{0.0f}; ///< The higher of heel and toe, likewise.
};

/// From heel to toe, seen from above. As a runner's toes near straight down that would turn round, so the axis across
/// the foot takes over.
inline glm::vec3 sole_heading(const glm::vec3& heel, const glm::vec3& toe, const glm::vec3& up) {
    const glm::vec3 along = project_on_plane(normalise(toe - heel), up);
    const glm::vec3 from_side = normalise_or(cross(cross(toe, heel), up), normalise(along));
    return normalise(mix(from_side, along, smooth_step(0.3f, 0.6f, dot(along, from_side))));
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
    // The lower end is the pivot. The two agree on the print when the sole is level, so the change of ends is smooth.
    const bool on_toe = dot(toe, up) < dot(heel, up);
    const glm::vec3 pivot = ankle + (on_toe ? toe : heel);
    print.lift = dot(pivot, up);
    print.centre = project_on_plane(pivot, up) + print.heading * (on_toe ? -print.half_length : print.half_length);
    print.ankle = ankle - print.centre - up * print.lift;
    print.raised_end = print.ankle + (on_toe ? heel : toe);
    return print;
}

/// Where a print has been moved to, before its height is known.
struct PlacedPrint {
    glm::vec3 centre{0.0f};  ///< Level.
    glm::vec3 heading{0.0f}; ///< Level.
    glm::quat correction = identity_rotation();
    glm::vec3 along{0.0f}; ///< From heel to toe, tilted: unit, or zero for a foot with no length.
};

} // namespace whipcord::detail
