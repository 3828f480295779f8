// Sweeps a blade against each piece of a rope by conservative advancement.
#pragma once

#include "../../../core/detail/closest.hpp"
#include "../../../core/validate.hpp"
#include "../../../core/vector.hpp"
#include "../../rope_cut.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {
namespace detail {

/// A segment whose ends move in straight lines as the time goes from 0 to 1.
struct MovingSegment {
    Capsule before{};
    Capsule now{};

    [[nodiscard]] glm::vec3 start(float time) const { return mix(before.start, now.start, time); }
    [[nodiscard]] glm::vec3 end(float time) const { return mix(before.end, now.end, time); }

    /// The furthest that any of its points moves along `direction`.
    [[nodiscard]] float advance_along(const glm::vec3& direction) const {
        return maximum(dot(now.start - before.start, direction), dot(now.end - before.end, direction));
    }
};

/// The two cannot touch before they have closed the gap along the line between their nearest points, so each pass
/// goes on to the earliest time at which they could have.
inline RopeCrossing first_touch(const MovingSegment& rope, const MovingSegment& blade, float radius) {
    constexpr int max_passes = 256;
    constexpr float precision = 1e-3f; // Of the blade's length and its move.
    const float size = distance(blade.now.start, blade.now.end) + distance(blade.before.end, blade.now.end);
    float time = 0.0f;
    for (int pass = 0; pass < max_passes; ++pass) {
        const ClosestPair pair =
            closest_to_segment(rope.start(time), rope.end(time), blade.start(time), blade.end(time));
        const float gap = distance(pair.on_segment, pair.on_other) - radius;
        if (gap <= precision * size) {
            return {{}, true, pair.on_segment, time, 0, pair.share};
        }
        const glm::vec3 towards_rope = normalise(pair.on_segment - pair.on_other);
        const float closing = blade.advance_along(towards_rope) + rope.advance_along(-towards_rope);
        if (closing * (1.0f - time) < gap) {
            break;
        }
        time = minimum(time + gap / closing, 1.0f);
    }
    return {};
}

inline Error validate_rope_line(Span<const glm::vec3> points, const char* name) {
    for (const glm::vec3& point : points) {
        if (!is_usable(point)) {
            return {ErrorCode::not_finite, name, "holds a point that is NaN, infinite or huge"};
        }
    }
    return {};
}

struct BladeMoveFields {
    Capsule blade_before{};
    Capsule blade_now{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"blade_before"}, self.blade_before);
        visit({"blade_now"}, self.blade_now);
    }
};

} // namespace detail

WHIPCORD_INLINE RopeCrossing find_rope_crossing(Span<const glm::vec3> rope, const Capsule& blade_before,
                                                const Capsule& blade_now, Span<const glm::vec3> rope_before) {
    if (!rope_before.empty() && rope_before.size() != rope.size()) {
        return {{ErrorCode::wrong_size, "rope_before", "must be empty, or have as many points as rope"}};
    }
    Error error = detail::validate_fields(Space{}, detail::BladeMoveFields{blade_before, blade_now});
    error = error ? error : detail::validate_rope_line(rope, "rope");
    error = error ? error : detail::validate_rope_line(rope_before, "rope_before");
    if (error) {
        return {error};
    }
    const Span<const glm::vec3> earlier = rope_before.empty() ? rope : rope_before;
    const float radius = maximum(blade_before.radius, blade_now.radius);
    RopeCrossing first;
    for (std::size_t i = 0; i + 1 < rope.size(); ++i) {
        const detail::MovingSegment piece{{earlier[i], earlier[i + 1]}, {rope[i], rope[i + 1]}};
        const RopeCrossing touch = detail::first_touch(piece, {blade_before, blade_now}, radius);
        if (touch.found && (!first.found || touch.time < first.time)) {
            first = touch;
            first.segment = i;
        }
    }
    return first;
}

} // namespace whipcord
