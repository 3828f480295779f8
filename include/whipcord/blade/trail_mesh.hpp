// Writes a trail into the host's own vertex and index buffers.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/scalar.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "input.hpp"
#include "trail.hpp"
#include "trail_settings.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// The number of vertices that holds any trail.
inline constexpr std::size_t max_trail_vertices = 2 * max_trail_rungs;
/// The number of indices that holds any trail.
inline constexpr std::size_t max_trail_indices = 6 * (max_trail_rungs - 1);

/// The moment that a frame shows.
struct TrailView {
    float share = 1.0f;             ///< The fraction of the last tick that has gone by, from 0 to 1.
    std::optional<Capsule> drawn{}; ///< The blade as this frame draws it. A growing ribbon then ends exactly on it.
};

/// The host's buffers. Each rung is two vertices, base then tip, and the rungs run from oldest to newest.
/// Any buffer but `positions` may be empty.
struct TrailMeshTarget {
    StridedSpan<float> positions{}; ///< Three floats for each vertex, in the world.
    StridedSpan<float> uvs{};       ///< Two floats. U runs 0 to 1 from head to tail, plus the pan. V is 1 at the tip.
    StridedSpan<float> alphas{};    ///< One float, from `TrailSettings::alpha`.
    StridedSpan<float> emissions{}; ///< One float, from `TrailSettings::emission`.
    Span<std::uint16_t> indices{};  ///< A list of triangles, to be drawn from both sides.
};

/// How much of the buffers a trail fills, or would have filled if they were too short.
struct TrailMeshOutput {
    Error error;              ///< Why nothing was written, if so.
    std::size_t vertices = 0; ///< The number of vertices.
    std::size_t indices = 0;  ///< The number of indices.
};

/// Writes a trail's triangles into the host's buffers, as they are at the moment of `view`. A refusal writes nothing.
WHIPCORD_INLINE TrailMeshOutput write_mesh(const Trail& trail, const TrailMeshTarget& buffers,
                                           const TrailView& view = {});

namespace detail {

using TrailRungs = LazyVector<TrailRung, max_trail_rungs>;

WHIPCORD_INLINE Error validate_view(const TrailView& view);

/// The rungs that a frame shows, with their ages then: cut at the frame's moment and exactly a lifetime before it.
WHIPCORD_INLINE TrailRungs visible_rungs(const Trail& trail, const TrailView& view);

} // namespace detail
} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/trail/trail_mesh_inl.hpp"
#endif
