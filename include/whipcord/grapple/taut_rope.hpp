// The path of any rope, as it would run if it were pulled tight.
#pragma once

#include "../core/debug_draw.hpp"
#include "../core/detail/assign_large.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "../core/unit.hpp"
#include "state.hpp"
#include "wrap_types.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// The shortest path of a rope, and how much longer the rope is. `taut_rope` gives it for each kind of rope.
struct TautRope {
    FixedVector<glm::vec3, max_rope_bends + 4> points{}; ///< Both ends and every bend, in order. Empty for no rope.
    float slack = 0.0f; ///< The rope's length less the path length, from 0 to 10,000 m.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"points", units::metres}, self.points);
        visit({"slack", units::metres, {0.0f, 1e4f}}, self.slack);
    }
};

namespace detail {

inline void draw_rope(DebugDraw& sink, Span<const glm::vec3> points) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        sink.line(points[i - 1], points[i], {240, 170, 70});
    }
}

inline float slack_of(const Space& space, float stretch) { return clamped(-stretch, 0.0f, from_si(space, 1e4f)); }

/// The path from `first` to `last` over the bends of a wrapping rope. `anchor` is where `first` was when they were
/// found.
inline TautRope taut_rope_over(const glm::vec3& first, const glm::vec3& anchor, const WrapState& path,
                               const glm::vec3& last) {
    TautRope rope;
    rope.points.push_back(first);
    if (path.laid && path.start.position != anchor) {
        rope.points.push_back(path.start.position);
    }
    for (const RopeBend& bend : path.bends) {
        rope.points.push_back(bend.position);
    }
    rope.points.push_back(last);
    return rope;
}

} // namespace detail

template <class Path> class BasicGrapple;

/// Returns a grapple's path from the hook to `hand` as the last step left it, or no points if there is no rope to show.
template <class Path> TautRope taut_rope(const BasicGrapple<Path>& grapple, const glm::vec3& hand) {
    const auto& state = grapple.state();
    TautRope rope;
    if constexpr (Path::bends) {
        if (on_rope(state.phase)) {
            detail::assign_large(rope, detail::taut_rope_over(state.hook, state.hook, state.path, hand));
        }
    }
    if (rope.points.empty() && state.phase != GrapplePhase::free && state.phase != GrapplePhase::aiming) {
        rope.points.push_back(state.hook);
        rope.points.push_back(hand);
    }
    rope.slack = on_rope(state.phase) ? detail::slack_of(grapple.settings().space, state.rope.stretch) : 0.0f;
    return rope;
}

/// Draws the path as straight lines.
inline void draw(DebugDraw& sink, const TautRope& rope) { detail::draw_rope(sink, rope.points); }

} // namespace whipcord
