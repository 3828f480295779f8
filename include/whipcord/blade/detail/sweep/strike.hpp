// Tells a cut from a slap or a thrust.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../output.hpp"
#include "../../path.hpp"

#include <cmath>

namespace whipcord::detail {

/// Splits the relative velocity along the capsule's axis, its edge and its flat. The largest part names the strike.
inline void set_strike(BladeEvent& event, const BladePath& path) {
    const BladeCapsule& capsule = path.capsules[event.capsule];
    if (capsule.edges == BladeEdges::none) {
        return;
    }
    // Scaled, as the speed in a very short step may be too large to square.
    const glm::vec3 motion = normalise(unrotate(path.pose_at(event.time).rotation, event.relative_velocity * 1e-6f));
    if (!is_unit(motion)) {
        return;
    }
    const glm::vec3 axis = normalise(capsule.tip - capsule.base);
    const glm::vec3 edge = normalise(project_on_plane(capsule.edge_direction, axis));
    const float to_tip = dot(motion, axis);
    const float to_edge = capsule.edges == BladeEdges::two ? std::fabs(dot(motion, edge)) : dot(motion, edge);
    const float to_flat = std::fabs(dot(motion, cross(axis, edge)));
    event.edge_angle = arctangent(to_flat, to_edge);
    if (std::fabs(to_tip) > maximum(std::fabs(to_edge), to_flat)) {
        event.strike = to_tip > 0.0f ? BladeStrike::thrust : BladeStrike::back;
    } else if (to_flat > std::fabs(to_edge)) {
        event.strike = BladeStrike::slap;
    } else {
        event.strike = to_edge > 0.0f ? BladeStrike::cut : BladeStrike::back;
    }
}

} // namespace whipcord::detail
