// Finds where a moving blade meets a rope of any kind, so that the game can cut it.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// Where a blade first touches a rope.
struct RopeCrossing {
    Error error;             ///< Why the call was refused, if it was.
    bool found = false;      ///< Whether the blade touches the rope. If not, the members below mean nothing.
    glm::vec3 point{0.0f};   ///< The touched point of the rope, at that moment.
    float time = 0.0f;       ///< That moment as a fraction of the move, 0 to 1.
    std::size_t segment = 0; ///< The touched piece of rope runs from this point of the list to the next.
    float fraction = 0.0f;   ///< How far along that piece the point is, 0 to 1.
};

/// Returns the first touch between a rope and a blade that moves from `blade_before` to `blade_now`.
///
/// `rope` is any line of points, such as those from `rope_points`. An empty one is never touched. For a rope that
/// moves, `rope_before` holds the same number of points as they were when the blade was at `blade_before`.
///
/// Every point moves in a straight line, so split a swing that turns by more than about 30 degrees. The blade's radius
/// is the larger of the two; add the rope's own radius to it. The call makes no query and allocates nothing.
WHIPCORD_INLINE RopeCrossing find_rope_crossing(Span<const glm::vec3> rope, const Capsule& blade_before,
                                                const Capsule& blade_now, Span<const glm::vec3> rope_before = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/curve/rope_cut_inl.hpp"
#endif
