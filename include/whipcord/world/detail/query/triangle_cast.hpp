// Where a moving sphere first touches a triangle, from either side, in the frame of the triangle's mesh.
#pragma once

#include "../../sphere_cast.hpp"
#include "shape_cast.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// A triangle with the directions that every cast needs.
struct Face {
    std::array<glm::vec3, 3> corners;
    glm::vec3 front;                  ///< Zero for a triangle with no area.
    std::array<glm::vec3, 3> inwards; ///< In its plane, from the edge that starts at each corner.
    float slack;                      ///< It counts as this much larger, which closes the cracks at T-junctions.
};

inline Face face_of(const Triangle& triangle) {
    // In doubles, because the normal of a long, thin triangle has no correct digits in floats.
    const glm::dvec3 u = glm::dvec3(triangle.b) - glm::dvec3(triangle.a);
    const glm::dvec3 v = glm::dvec3(triangle.c) - glm::dvec3(triangle.a);
    const glm::dvec3 normal(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
    const double size = std::sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    Face face{{triangle.a, triangle.b, triangle.c}, size > 0.0 ? glm::vec3(normal / size) : glm::vec3(0.0f), {}, 0.0f};
    constexpr float slack_per_length = 1e-5f;
    face.slack = max_magnitude;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 edge = face.corners[(i + 1) % 3] - face.corners[i];
        face.inwards[i] = normalise(cross(face.front, edge));
        face.slack = minimum(face.slack, slack_per_length * length(edge));
    }
    return face;
}

/// How far a point is inside each edge, seen along the normal.
inline glm::vec3 depths_in(const Face& face, const glm::vec3& point) {
    return {dot(point - face.corners[0], face.inwards[0]), dot(point - face.corners[1], face.inwards[1]),
            dot(point - face.corners[2], face.inwards[2])};
}

inline bool is_over(const Face& face, const glm::vec3& point) {
    const glm::vec3 depths = depths_in(face, point);
    return minimum(minimum(depths.x, depths.y), depths.z) >= -face.slack;
}

/// Whether a cast's line goes through the triangle, by the test of Woop, Benthin and Wald, "Watertight Ray/Triangle
/// Intersection", 2013. Each corner is projected along the line by itself, so triangles that share it agree on where
/// it lands. The signs are exact in doubles, so a line that misses one triangle at an edge hits its neighbour.
inline bool line_pierces(const Cast& cast, const Face& face) {
    const glm::vec3 travel = cast.to - cast.from;
    const glm::vec3 size(std::fabs(travel.x), std::fabs(travel.y), std::fabs(travel.z));
    const glm::length_t z = size.x >= maximum(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const glm::vec3 slope = travel / travel[z];
    std::array<double, 3> x{};
    std::array<double, 3> y{};
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 corner = face.corners[i] - cast.from;
        const glm::vec3 projected = corner - slope * corner[z];
        x[i] = static_cast<double>(projected[(z + 1) % 3]);
        y[i] = static_cast<double>(projected[(z + 2) % 3]);
    }
    const double u = x[0] * y[1] - y[0] * x[1];
    const double v = x[1] * y[2] - y[1] * x[2];
    const double w = x[2] * y[0] - y[2] * x[0];
    return (minimum(minimum(u, v), w) >= 0.0) != (maximum(maximum(u, v), w) <= 0.0);
}

/// The first touch on the rim, between the fractions at which the sphere is near enough to the plane.
inline std::optional<SurfaceTouch> cast_on_rim(const Cast& cast, const Face& face, float first, float last,
                                               float reach) {
    const glm::vec3 start = depths_in(face, mix(cast.from, cast.to, first));
    const glm::vec3 end = depths_in(face, mix(cast.from, cast.to, last));
    if (minimum(minimum(maximum(start.x, end.x), maximum(start.y, end.y)), maximum(start.z, end.z)) < -reach) {
        return std::nullopt;
    }
    std::optional<SurfaceTouch> best;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto edge = static_cast<glm::length_t>(i);
        if (minimum(start[edge], end[edge]) <= reach) {
            keep_earlier(best, cast_on_segment(cast, face.corners[i], face.corners[(i + 1) % 3]));
        }
    }
    return best;
}

/// It may skip a touch past the fraction `limit`. `rounding` is the most by which a position on the cast may be off.
inline std::optional<SurfaceTouch> cast_on_face(const Cast& cast, const Face& face, float limit, float rounding) {
    const float signed_height = dot(cast.from - face.corners[0], face.front);
    const glm::vec3 normal = signed_height < 0.0f ? -face.front : face.front;
    const float height = std::fabs(signed_height);
    const float descent = dot(cast.from - cast.to, normal);
    if (height - cast.radius > maximum(descent, 0.0f) * limit) {
        return std::nullopt;
    }
    constexpr float least_descent = 1e-20f; // Dividing by less could overflow.
    const bool approaches = descent > least_descent;
    const float first = approaches ? maximum(height - cast.radius, 0.0f) / descent : 0.0f;
    const SurfaceTouch flat{first, mix(cast.from, cast.to, first) - normal * minimum(height, cast.radius), normal};
    if (approaches && is_over(face, flat.point)) {
        return flat;
    }
    const float reach = cast.radius + rounding;
    std::optional<SurfaceTouch> best;
    if (cast.radius > 0.0f) {
        const float near_from = approaches ? maximum(height - reach, 0.0f) / descent : 0.0f;
        const float near_until = approaches && height + reach < descent * limit ? (height + reach) / descent : limit;
        best = cast_on_rim(cast, face, near_from, near_until, reach);
    }
    const bool slipped = !best && approaches && cast.radius <= rounding && line_pierces(cast, face);
    return slipped ? flat : best;
}

/// A capsule is a sphere's path: it touches what the sphere starts on, or meets on the way.
inline bool touches(const Capsule& capsule, const Face& face, float rounding) {
    const auto reaches = [&](const glm::vec3& start, const glm::vec3& end) {
        return distance(capsule.start, mix(start, end, closest_share(start, end, capsule.start))) <= capsule.radius;
    };
    const auto& [a, b, c] = face.corners;
    const bool near_plane = std::fabs(dot(capsule.start - a, face.front)) <= capsule.radius;
    return (near_plane && ((is_unit(face.front) && is_over(face, capsule.start)) || reaches(a, b) || reaches(b, c) ||
                           reaches(c, a))) ||
           cast_on_face({capsule.start, capsule.end, capsule.radius}, face, 1.0f, rounding);
}

} // namespace whipcord::detail
