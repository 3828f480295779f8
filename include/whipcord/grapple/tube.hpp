// A round mesh along a line of points, written into the host's own vertex layout.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// How a tube looks.
struct TubeSettings {
    Space space{};               ///< The host's axes and unit of length.
    float radius = 0.02f;        ///< From 0.0001 to 10 m.
    std::uint32_t sides = 6;     ///< From 3 to 64.
    float texture_length = 0.2f; ///< The length of tube over which the texture repeats, from 0.001 to 1000 m.

    /// Returns the default settings in the host's units.
    static TubeSettings defaults(const Space& space = {}) { return detail::scaled_to(space, TubeSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"radius", units::metres, {1e-4f, 10.0f}}, self.radius);
        visit({"sides", units::none, {3.0f, 64.0f}}, self.sides);
        visit({"texture_length", units::metres, {1e-3f, 1e3f}}, self.texture_length);
    }
};

/// Where a tube is written. An empty view is left out, and a longer one than is needed keeps the rest of its contents.
struct TubeBuffers {
    StridedSpan<float> positions{}; ///< Three floats a vertex.
    StridedSpan<float> normals{};   ///< Three floats a vertex.
    StridedSpan<float> uvs{};       ///< Two floats a vertex: from 0 to 1 round the tube, and texture repeats along it.
    Span<std::uint32_t> indices{};  ///< Three a triangle (a, b, c), where cross(b - a, c - a) points outwards.
};

/// How many vertices and indices a tube has.
struct TubeSize {
    std::size_t vertices = 0; ///< The number of vertices.
    std::size_t indices = 0;  ///< The number of indices.
};

/// Returns the size of a tube along this many points. With fewer than two points, there is no tube.
constexpr TubeSize tube_size(std::size_t points, std::uint32_t sides) {
    return points < 2 ? TubeSize{} : TubeSize{(points + 2) * (sides + 1), points * sides * 6};
}

/// What `write_tube` did.
struct WrittenTube {
    Error error;     ///< If there is one, nothing was written.
    TubeSize size{}; ///< How much of the buffers to draw.
};

/// Writes a tube with closed ends along `points`. The indices depend only on the numbers of points and sides.
WHIPCORD_INLINE WrittenTube write_tube(Span<const glm::vec3> points, const TubeSettings& settings,
                                       const TubeBuffers& buffers);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/slack/tube_inl.hpp"
#endif
