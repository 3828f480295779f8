// The rope as the renderer sees it, between two ticks. Nothing here feeds the simulation.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/span.hpp"
#include "../core/unit.hpp"
#include "basic_grapple.hpp"
#include "state.hpp"
#include "wrap_types.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace whipcord {

/// The wave that runs along the rope when it is fired.
struct RopeWhip {
    float amplitude = 0.03f; ///< The wave's height as a fraction of the rope's span, 0 to 1. 0 turns it off.
    float duration = 0.45f;  ///< The time until the wave is gone, 0.01 to 10 s.
    float waves = 3.0f;      ///< The number of waves along the span, 0 to 100.
    float frequency = 7.0f;  ///< How fast the wave moves, 0 to 100 Hz.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"amplitude", units::none, {0.0f, 1.0f}}, self.amplitude);
        visit({"duration", units::seconds, {0.01f, 10.0f}}, self.duration);
        visit({"waves", units::none, {0.0f, 100.0f}}, self.waves);
        visit({"frequency", units::hertz, {0.0f, 100.0f}}, self.frequency);
    }
};

/// What `rope_points` wrote.
struct RopePoints {
    Error error;           ///< Why the call was refused, if it was.
    std::size_t count = 0; ///< The number of points written: the whole buffer, or 0 when there is no rope to show.
};

namespace detail {

/// The corners of a rope at one tick.
struct DrawnRope {
    const GrappleState* state = nullptr;
    LazyVector<glm::vec3, max_rope_bends> bends; ///< From the anchor to the player.
    std::optional<glm::vec3> start;              ///< Where a wrapping rope leaves the anchor's surface.
    float radius = 0.0f;                         ///< Of the space that is kept clear round a wrapping rope.
};

template <class Path, class State>
DrawnRope drawn_rope([[maybe_unused]] const typename Path::Settings& settings, const State& state) {
    DrawnRope rope;
    rope.state = &state;
    if constexpr (Path::bends) {
        if (on_rope(state.phase)) {
            Path::corners(state.path, [&](const glm::vec3& corner) { rope.bends.push_back(corner); });
        }
        if constexpr (std::is_same_v<typename Path::State, WrapState>) {
            rope.radius = settings.wrap.radius;
            if (on_rope(state.phase) && state.path.laid) {
                rope.start = state.path.start.position;
            }
        }
    }
    return rope;
}

WHIPCORD_INLINE RopePoints lay_out_rope(const Space& space, const DrawnRope& previous, const DrawnRope& current,
                                        float share, const glm::vec3& hand, Span<glm::vec3> points,
                                        const RopeWhip& whip);

} // namespace detail

/// Fills `points` with the rope from `hand` to the hook, for drawing.
///
/// `share` is the fraction of the time from the tick that left `previous` to the one that left `grapple` as it is.
/// Each bend takes one point. So does the place where a wrapping rope leaves the anchor's surface, if a straight line
/// would cut a corner there and the buffer has room. The span at the hand has all the other points.
template <class Path>
RopePoints rope_points(const BasicGrapple<Path>& grapple, const typename BasicGrapple<Path>::State& previous,
                       float share, const glm::vec3& hand, Span<glm::vec3> points, const RopeWhip& whip = {}) {
    const auto& settings = grapple.settings();
    return detail::lay_out_rope(settings.space, detail::drawn_rope<Path>(settings, previous),
                                detail::drawn_rope<Path>(settings, grapple.state()), share, hand, points, whip);
}

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/curve/curve_inl.hpp"
#endif
