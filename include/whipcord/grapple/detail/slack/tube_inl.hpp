// A tube is a ring of vertices at each point, and one of radius zero at each end. Each ring is turned from the one
// before it by the least rotation, so the tube does not twist.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/transcendental.hpp"
#include "../../../core/vector.hpp"
#include "../../tube.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {
namespace detail {

inline Error validate_tube(Span<const glm::vec3> points, const TubeSettings& settings, const TubeBuffers& buffers) {
    Error error = validate_settings(settings);
    for (const glm::vec3& point : points) {
        error = error ? error : describe_fault(settings.space, {"points"}, point);
    }
    const TubeSize size = error ? TubeSize{} : tube_size(points.size(), settings.sides);
    const auto need = [&](const char* name, bool fits) {
        error = error || fits ? error : Error(ErrorCode::wrong_size, name, "must have room for tube_size, or be empty");
    };
    const auto fits = [&](const StridedSpan<float>& view, std::size_t floats) {
        return view.empty() || (view.holds(floats) && view.size() >= size.vertices);
    };
    need("positions", fits(buffers.positions, 3));
    need("normals", fits(buffers.normals, 3));
    need("uvs", fits(buffers.uvs, 2));
    need("indices", buffers.indices.empty() || buffers.indices.size() >= size.indices);
    return error;
}

struct TubeRing {
    glm::vec3 centre{0.0f};
    glm::vec3 axis{0.0f};
    glm::vec3 side{0.0f};  ///< Towards the first vertex.
    glm::vec3 mitre{0.0f}; ///< In a bend, the ring is wider along this vector, by its squared length.
    float v = 0.0f;
    float cap = 0.0f; ///< -1 or 1 for the ring that closes the first or the last end.
};

inline void write_tube_ring(std::size_t index, const TubeRing& ring, const TubeSettings& settings,
                            const TubeBuffers& buffers) {
    for (std::uint32_t k = 0; k <= settings.sides; ++k) {
        const std::size_t vertex = index * (settings.sides + 1) + k;
        const auto turn =
            sine_cosine(2.0f * pi * static_cast<float>(k % settings.sides) / static_cast<float>(settings.sides));
        const glm::vec3 normal = ring.side * turn.cosine + cross(ring.axis, ring.side) * turn.sine;
        const glm::vec3 offset = (normal + ring.mitre * dot(normal, ring.mitre)) * settings.radius;
        if (!buffers.positions.empty()) {
            buffers.positions.write(vertex, ring.cap == 0.0f ? ring.centre + offset : ring.centre);
        }
        if (!buffers.normals.empty()) {
            buffers.normals.write(vertex, ring.cap == 0.0f ? normal : ring.axis * ring.cap);
        }
        if (!buffers.uvs.empty()) {
            buffers.uvs[vertex][0] = static_cast<float>(k) / static_cast<float>(settings.sides);
            buffers.uvs[vertex][1] = ring.v;
        }
    }
}

inline void write_tube_indices(std::size_t points, std::uint32_t sides, Span<std::uint32_t> indices) {
    std::size_t next = 0;
    const auto triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        indices[next++] = a;
        indices[next++] = b;
        indices[next++] = c;
    };
    for (std::uint32_t ring = 0; ring <= points; ++ring) {
        for (std::uint32_t k = 0; k < sides; ++k) {
            const std::uint32_t here = ring * (sides + 1) + k;
            const std::uint32_t ahead = here + sides + 1;
            if (ring > 0) {
                triangle(here, here + 1, ahead);
            }
            if (ring < points) {
                triangle(here + 1, ahead + 1, ahead);
            }
        }
    }
}

} // namespace detail

WHIPCORD_INLINE WrittenTube write_tube(Span<const glm::vec3> points, const TubeSettings& settings,
                                       const TubeBuffers& buffers) {
    constexpr float least_cosine = 0.6f; // Of half a bend. A sharper bend is pinched, rather than drawn to a spike.
    if (const Error error = detail::validate_tube(points, settings, buffers); error || points.size() < 2) {
        return {error};
    }
    // The first ring is turned from a rope that hangs straight down, so it changes smoothly as the rope swings.
    detail::TubeRing ring{points[0], -normalise(settings.space.up), any_perpendicular(settings.space.up)};
    glm::vec3 arriving(0.0f);
    for (std::size_t i = 0; i < points.size(); ++i) {
        std::size_t ahead = i + 1;
        while (ahead < points.size() && points[ahead] == points[i]) {
            ++ahead;
        }
        const glm::vec3 leaving = ahead < points.size() ? normalise(points[ahead] - points[i]) : arriving;
        arriving = i > 0 && arriving != glm::vec3(0.0f) ? arriving : leaving;
        const glm::vec3 axis = normalise_or(arriving + leaving, ring.axis);
        const glm::vec3 straight = normalise_or(arriving, ring.axis);
        const glm::quat turn = compose(rotation_between(straight, axis), rotation_between(ring.axis, straight));
        const glm::vec3 side = project_on_plane(rotate(turn, ring.side), axis);
        ring.v += distance(ring.centre, points[i]) / settings.texture_length;
        ring.centre = points[i];
        ring.axis = axis;
        ring.side = normalise_or(side, any_perpendicular(axis));
        ring.mitre = normalise(project_on_plane(leaving - arriving, axis)) *
                     safe_sqrt(1.0f / maximum(dot(axis, leaving), least_cosine) - 1.0f);
        detail::write_tube_ring(i + 1, ring, settings, buffers);
        if (i == 0 || i + 1 == points.size()) {
            detail::TubeRing cap = ring;
            cap.cap = i == 0 ? -1.0f : 1.0f;
            detail::write_tube_ring(i == 0 ? 0 : i + 2, cap, settings, buffers);
        }
        arriving = ahead == i + 1 ? leaving : arriving;
    }
    if (!buffers.indices.empty()) {
        detail::write_tube_indices(points.size(), settings.sides, buffers.indices);
    }
    return {{}, tube_size(points.size(), settings.sides)};
}

} // namespace whipcord
