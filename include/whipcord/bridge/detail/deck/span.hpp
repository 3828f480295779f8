// The line from a bridge's start to its end, which is its chord.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"

#include <cmath>

namespace whipcord::detail {

inline float bridge_span(const Space& space, const glm::vec3& chord) {
    return length(project_on_plane(chord, normalise(space.up)));
}

/// Checks the line from a bridge's start to its end. `field` names the end.
inline Error validate_bridge_span(const Space& space, const glm::vec3& chord, const char* field) {
    const float span = bridge_span(space, chord);
    if (span < from_si(space, 0.5f) || span > from_si(space, 2000.0f)) {
        return {ErrorCode::degenerate, field, "must leave a horizontal span of 0.5 m to 2 km from start"};
    }
    if (std::fabs(dot(chord, space.up)) > 2.0f * span) {
        return {ErrorCode::contradiction, field, "must be at most twice the span above or below start"};
    }
    return {};
}

} // namespace whipcord::detail
