#include "playground/scenery.hpp"

#include <array>
#include <cmath>

namespace playground {
namespace {

using namespace whipcord;

constexpr float lake_level = -12.5f;
constexpr float least_stage = 5.0f; ///< A stack of this half-width is paved and bare, for a scene to stand on.
constexpr Paint grass{0x66853a, Surface::rock};
constexpr Paint flagstones{0x9c9284, Surface::paving};

/// A box of rock. Its top is exactly the collider's, and its sides grow rougher on the way down.
void add_crag(Mesh& mesh, const tour::Solid& solid, Paint top, std::uint32_t seed) {
    const glm::vec3& half = solid.shape.half_extents;
    const std::array<glm::vec3, 4> corners{
        {{half.x, half.y, half.z}, {half.x, half.y, -half.z}, {-half.x, half.y, -half.z}, {-half.x, half.y, half.z}}};
    std::vector<glm::vec3> rim;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3& next = corners[(i + 1) % corners.size()];
        const int steps = static_cast<int>(distance(corners[i], next) / 1.5f) + 1;
        for (int step = 0; step < steps; ++step) {
            rim.push_back(mix(corners[i], next, static_cast<float>(step) / static_cast<float>(steps)));
        }
    }
    const auto levels = static_cast<std::uint32_t>(half.y) + 2;
    const auto count = static_cast<std::uint32_t>(rim.size());
    const auto point = [&](std::uint32_t level, std::uint32_t i) {
        const float depth = level == 0 ? 0.0f : 0.25f + 2.0f * static_cast<float>(level - 1);
        const glm::vec3& edge = rim[i % count];
        const glm::vec3 out = normalise({edge.x / half.x, 0.0f, edge.z / half.z});
        const glm::vec3 rough = scatter_vector(seed * 4096 + level * 128 + i % count) * glm::vec3(0.36f, 0.7f, 0.36f);
        const float ledge = 0.25f * scatter(seed * 64 + level);
        return to_world(solid.pose, edge - upwards * depth + out * (0.04f * depth) +
                                        (rough + out * ledge) * minimum(0.5f * depth, 1.0f));
    };
    for (std::uint32_t i = 0; i < count; ++i) {
        mesh.triangle(to_world(solid.pose, upwards * half.y), point(0, i), point(0, i + 1), top);
        for (std::uint32_t level = 0; level < levels; ++level) {
            const Paint side = level == 0 ? grass : paint_of(tour::Material::rock);
            mesh.triangle(point(level, i), point(level + 1, i), point(level + 1, i + 1), side);
            mesh.triangle(point(level, i), point(level + 1, i + 1), point(level, i + 1), side);
        }
    }
}

void add_pine(Mesh& mesh, const glm::vec3& root, float height) {
    mesh.cone({root, 0.05f * height}, root + upwards * (0.7f * height), {0x54382a});
    for (const float tier : {0.0f, 1.0f, 2.0f}) {
        const glm::vec3 base = root + upwards * (height * (0.18f + 0.21f * tier));
        mesh.cone({base, height * (0.25f - 0.055f * tier)}, base + upwards * (0.42f * height),
                  {0x35633c, Surface::rock});
    }
}

void add_stack(Mesh& mesh, const tour::Solid& stack, std::uint32_t seed) {
    const glm::vec3& half = stack.shape.half_extents;
    const bool is_stage = half.x >= least_stage;
    add_crag(mesh, stack, is_stage ? flagstones : grass, seed);
    for (std::uint32_t tree = 0; tree < (is_stage ? 0U : 3U); ++tree) {
        const glm::vec3 luck = scatter_vector(seed * 8 + tree);
        add_pine(mesh, to_world(stack.pose, half * glm::vec3(0.75f * luck.x, 1.0f, 0.75f * luck.z)), 4.0f + luck.y);
    }
}

/// A ring of peaks round the lake.
void add_range(Mesh& mesh, float radius, float height, std::uint32_t seed) {
    constexpr std::uint32_t columns = 90;
    constexpr std::array profile{0.0f, 0.3f, 0.65f, 1.0f};
    const auto point = [&](std::uint32_t column, std::uint32_t row) {
        column %= columns;
        const glm::vec3 luck = scatter_vector(seed + column * 4 + row);
        const float angle = 2.0f * pi * (static_cast<float>(column) + 0.35f * luck.x) / columns;
        const float peak = 0.62f + 0.25f * std::sin(5.0f * angle + radius) + 0.15f * std::sin(13.0f * angle);
        const float out = radius * (1.0f + 0.3f * profile[row] + 0.03f * luck.z);
        return glm::vec3(22.0f + out * std::cos(angle), lake_level + height * profile[row] * (peak + 0.13f * luck.y),
                         out * std::sin(angle));
    };
    for (std::uint32_t column = 0; column < columns; ++column) {
        for (std::uint32_t row = 0; row + 1 < profile.size(); ++row) {
            const Paint paint{row == 0 ? 0x35583aU : 0x4d5468U};
            mesh.triangle(point(column, row), point(column + 1, row), point(column + 1, row + 1), paint);
            mesh.triangle(point(column, row), point(column + 1, row + 1), point(column, row + 1), paint);
        }
    }
}

/// The rough slope, with skirts down to the cliff under it.
void add_slope(Mesh& mesh, const hosts::BodyMesh& slope) {
    const float foot = slope.vertices.front().y - 0.3f;
    for (std::size_t i = 0; i < slope.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return slope.vertices[slope.indices[i + k % 3]]; };
        mesh.triangle(corner(0), corner(1), corner(2), {0x847c72, Surface::rock});
        for (std::size_t k = 0; k < 3; ++k) {
            const glm::vec3 a = corner(k);
            const glm::vec3 b = corner(k + 1);
            if (std::fabs(a.z + b.z) > 1.99f * std::fabs(slope.vertices.front().z)) {
                mesh.triangle(a, {a.x, foot, a.z}, {b.x, foot, b.z}, paint_of(tour::Material::rock));
                mesh.triangle(a, {b.x, foot, b.z}, b, paint_of(tour::Material::rock));
            }
        }
    }
}

} // namespace

Paint paint_of(tour::Material material) {
    switch (material) {
    case tour::Material::rock: return {0xa8805f, Surface::rock};
    case tour::Material::masonry: return {0xbcae98, Surface::masonry};
    case tour::Material::ring: return {0xffb63c, Surface::lamp};
    case tour::Material::target: return {0xd9b45a, Surface::wood};
    case tour::Material::timber:
    case tour::Material::deck: break;
    }
    return {0x80552f, Surface::wood};
}

std::vector<tour::Solid> make_stacks() {
    struct Stack {
        glm::vec3 top;
        float half_width;
    };
    const std::array<Stack, 16> stacks{{{vr_floor, 9.0f},
                                        {{-24.0f, 9.0f, -24.0f}, 4.0f},
                                        {{6.0f, 3.0f, -30.0f}, 4.5f},
                                        {{30.0f, 13.0f, -21.0f}, 3.0f},
                                        {{47.0f, 6.0f, -15.0f}, 2.6f},
                                        {{66.0f, 16.0f, -26.0f}, 4.2f},
                                        {{84.0f, 8.0f, -6.0f}, 3.6f},
                                        {{78.0f, 13.0f, 22.0f}, 3.4f},
                                        {{59.0f, -1.0f, 15.0f}, 2.8f},
                                        {{29.0f, -3.0f, 17.0f}, 2.6f},
                                        {{10.0f, 7.0f, 38.0f}, 4.0f},
                                        {{-42.0f, 5.0f, 12.0f}, 4.5f},
                                        {{64.0f, 9.0f, 62.0f}, 4.0f},
                                        {high_floor, 5.0f},
                                        {low_floor, 7.0f},
                                        {aim_floor, 8.0f}}};
    std::vector<tour::Solid> solids;
    for (const Stack& stack : stacks) {
        const float half_height = 0.5f * (stack.top.y - lake_level) + 1.0f;
        const float turn = stack.half_width >= least_stage ? 0.0f : static_cast<float>(solids.size()) * 0.6f;
        solids.push_back({Shape::box({stack.half_width, half_height, stack.half_width}),
                          {stack.top - upwards * half_height, rotation_about(upwards, turn)}});
    }
    return solids;
}

Mesh make_level(const hosts::BodyMesh& level) {
    Mesh mesh;
    for (std::size_t i = 0; i < level.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return level.vertices[level.indices[i + k]]; };
        mesh.triangle(corner(0), corner(1), corner(2), paint_of(tour::Material::masonry));
        mesh.triangle(corner(0), corner(2), corner(1), paint_of(tour::Material::masonry));
    }
    return mesh;
}

Mesh make_scenery(const tour::Course& course) {
    Mesh mesh;
    std::uint32_t seed = 0;
    for (const tour::Solid& solid : course.solids) {
        if (solid.material == tour::Material::rock && solid.shape.kind == ShapeKind::box) {
            add_crag(mesh, solid, flagstones, ++seed);
        } else {
            mesh.shape(solid.shape, solid.pose, paint_of(solid.material));
        }
    }
    add_slope(mesh, course.rocks);
    for (const tour::Solid& stack : make_stacks()) {
        add_stack(mesh, stack, ++seed);
    }
    add_range(mesh, 170.0f, 42.0f, 1000);
    add_range(mesh, 330.0f, 125.0f, 2000);
    mesh.cone({{22.0f, lake_level - 0.01f, 0.0f}, 420.0f}, {22.0f, lake_level, 0.0f}, {0x14505c, Surface::water});
    return mesh;
}

} // namespace playground
