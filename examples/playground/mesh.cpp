#include "playground/mesh.hpp"

#include <cmath>

namespace playground {
namespace {

using namespace whipcord;

GlowVertex flat_vertex(const glm::vec3& position, Colour colour) {
    return {position, glm::vec2(0.0f), glm::vec4(colour.red, colour.green, colour.blue, colour.alpha) / 255.0f};
}

/// The unit vector `step` of `steps` round `axis`.
glm::vec3 spoke(const glm::vec3& axis, std::uint32_t step, std::uint32_t steps) {
    const float angle = 2.0f * pi * static_cast<float>(step) / static_cast<float>(steps);
    const glm::vec3 first = any_perpendicular(axis);
    return first * std::cos(angle) + cross(axis, first) * std::sin(angle);
}

} // namespace

Vertex painted(const glm::vec3& position, const glm::vec3& normal, Paint paint) {
    const auto linear = [&](unsigned shift) { return square(static_cast<float>(paint.rgb >> shift & 255U) / 255.0f); };
    return {position, normal, {linear(16), linear(8), linear(0), static_cast<float>(paint.surface)}};
}

void Mesh::triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Paint paint) {
    const glm::vec3 normal = normalise_or(cross(b - a, c - a), upwards);
    for (const glm::vec3& corner : {a, b, c}) {
        indices.push_back(static_cast<std::uint32_t>(vertices.size()));
        vertices.push_back(painted(corner, normal, paint));
    }
}

void Mesh::box(const Pose& pose, const glm::vec3& half_extents, Paint paint) {
    for (int face = 0; face < 6; ++face) {
        const float side = face < 3 ? 1.0f : -1.0f;
        const auto corner = [&](float u, float v) {
            glm::vec3 signs(side);
            signs[(face + 1) % 3] = u * side;
            signs[(face + 2) % 3] = v;
            return to_world(pose, signs * half_extents);
        };
        triangle(corner(-1, -1), corner(1, -1), corner(1, 1), paint);
        triangle(corner(-1, -1), corner(1, 1), corner(-1, 1), paint);
    }
}

void Mesh::limb(const Ball& from, const Ball& to, Paint paint, std::uint32_t sides) {
    const glm::vec3 axis = normalise_or(to.centre - from.centre, upwards);
    const std::uint32_t cap_steps = sides / 4;
    const std::uint32_t rings = 2 * (cap_steps + 1);
    const auto first = static_cast<std::uint32_t>(vertices.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
        const glm::vec3 out = spoke(axis, side, sides);
        for (std::uint32_t ring = 0; ring < rings; ++ring) {
            const bool far = ring > cap_steps;
            const float angle = 0.5f * pi * static_cast<float>(far ? ring - 1 : ring) / static_cast<float>(cap_steps);
            const glm::vec3 normal = out * std::sin(angle) - axis * std::cos(angle);
            const Ball& end = far ? to : from;
            vertices.push_back(painted(end.centre + normal * end.radius, normal, paint));
            if (ring > 0) {
                const std::uint32_t here = first + side * rings + ring;
                const std::uint32_t next = first + (side + 1) % sides * rings + ring;
                indices.insert(indices.end(), {here - 1, next - 1, next, here - 1, next, here});
            }
        }
    }
}

void Mesh::flat_limb(const Ball& from, const Ball& to, const glm::vec3& thin, float share, Paint paint) {
    const std::size_t first = vertices.size();
    limb(from, to, paint, 20);
    const glm::vec3 across = normalise(project_on_plane(thin, normalise(to.centre - from.centre)));
    for (std::size_t i = first; i < vertices.size(); ++i) {
        Vertex& vertex = vertices[i];
        vertex.position -= across * (dot(vertex.position - from.centre, across) * (1.0f - share));
        vertex.normal = normalise(vertex.normal + across * (dot(vertex.normal, across) * (1.0f / share - 1.0f)));
    }
}

void Mesh::tube(const Capsule& open_ended, Paint paint) {
    constexpr std::uint32_t sides = 20;
    const auto& [start, end, radius] = open_ended;
    const glm::vec3 axis = normalise_or(end - start, upwards);
    for (std::uint32_t side = 0; side < sides; ++side) {
        const glm::vec3 a = spoke(axis, side, sides) * radius;
        const glm::vec3 b = spoke(axis, side + 1, sides) * radius;
        triangle(start + a, start + b, end + b, paint);
        triangle(start + a, end + b, end + a, paint);
    }
}

void Mesh::cone(const Ball& base, const glm::vec3& tip, Paint paint) {
    constexpr std::uint32_t sides = 7;
    const glm::vec3 axis = normalise_or(tip - base.centre, upwards);
    for (std::uint32_t side = 0; side < sides; ++side) {
        const glm::vec3 a = base.centre + spoke(axis, side, sides) * base.radius;
        const glm::vec3 b = base.centre + spoke(axis, side + 1, sides) * base.radius;
        triangle(a, b, tip, paint);
        triangle(b, a, base.centre, paint);
    }
}

void Mesh::shape(const Shape& shape, const Pose& pose, Paint paint) {
    if (shape.kind == ShapeKind::box) {
        box(pose, shape.half_extents, paint);
    } else {
        limb({to_world(pose, -shape.half_extents), shape.radius}, {to_world(pose, shape.half_extents), shape.radius},
             paint, 20);
    }
}

void Mesh::bridge_part(const BridgeGeometry& geometry, const BridgeGeometryPart& part, Paint paint,
                       const glm::vec3& offset) {
    const std::size_t first = vertices.size();
    for (std::size_t i = 0; i < part.vertices.count; ++i) {
        const BridgeVertex& vertex = geometry.vertices[part.vertices.first + i];
        vertices.push_back(painted(vertex.position + offset, vertex.normal, paint));
    }
    for (std::size_t i = 0; i < part.indices.count; ++i) {
        const std::size_t index = geometry.indices[part.indices.first + i] - part.vertices.first;
        indices.push_back(static_cast<std::uint32_t>(first + index));
    }
}

void Overlay::line(const glm::vec3& from, const glm::vec3& to, Colour colour) {
    lines.insert(lines.end(), {flat_vertex(from, colour), flat_vertex(to, colour)});
}

void Overlay::triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour colour) {
    triangles.insert(triangles.end(), {flat_vertex(a, colour), flat_vertex(b, colour), flat_vertex(c, colour)});
}

float scatter(std::uint32_t seed) {
    for (int round = 0; round < 3; ++round) {
        seed = (seed ^ seed >> 15U) * 0x9e3779b1U + 1U;
    }
    return static_cast<float>(seed >> 8U) / 8388608.0f - 1.0f;
}

glm::vec3 scatter_vector(std::uint32_t seed) {
    return {scatter(3 * seed), scatter(3 * seed + 1), scatter(3 * seed + 2)};
}

} // namespace playground
