#include "feet/terrain.hpp"

#include <array>
#include <cmath>

namespace courses {
namespace terrain_parts {

constexpr float half_width = 2.5f; // In legs, as every length here is.
constexpr float behind = 4.0f;

Terrain incline(const char* name, const glm::vec3& axis, float degrees, float length) {
    const glm::quat tilt = whipcord::rotation_about(axis, whipcord::degrees_to_radians(degrees));
    const glm::vec3 normal = whipcord::rotate(tilt, {0.0f, 1.0f, 0.0f});
    const Block slab{{-normal, tilt}, {half_width, 1.0f, 1.2f * length}};
    return {name, {slab}, {-normal.x / normal.y, 0.0f, -normal.z / normal.y}};
}

/// Each step reaches well into the hill, so that a point inside the stairs is as deep in one block as in them all.
Terrain flight(const char* name, float rise, float run, float length) {
    Terrain terrain{name, {}, {0.0f, 0.0f, -rise / run}};
    const float uphill = rise > 0.0f ? -1.0f : 1.0f;
    for (int i = -static_cast<int>(behind / run); static_cast<float>(i) * run < length; ++i) {
        const auto step = static_cast<float>(i);
        const glm::vec3 centre(0.0f, step * rise - 0.5f, (uphill - step) * run);
        terrain.blocks.push_back({{centre}, {half_width, 0.5f, 1.5f * run}});
    }
    return terrain;
}

/// The rubble of a person's course, whose legs are 0.85 m long.
Terrain stones(float length) {
    constexpr float person = 0.85f;
    const float half_length = 0.5f * (length + behind);
    Terrain terrain{"rubble", rubble(half_length * person, half_width * person)};
    for (Block& block : terrain.blocks) {
        block.pose.position = block.pose.position / person + glm::vec3(0.0f, 0.0f, behind - half_length);
        block.half_extents /= person;
    }
    // Lowered until its mean height is zero.
    const whipcord::World world = world_of(terrain.blocks);
    constexpr int samples = 200;
    float mean = 0.0f;
    for (int i = 0; i < samples; ++i) {
        const glm::vec3 at(0.37f * static_cast<float>(i % 5 - 2), 0.0f, -length * static_cast<float>(i) / samples);
        mean += ground_at(world, at).value_or(at).y / samples;
    }
    for (Block& block : terrain.blocks) {
        block.pose.position.y -= mean;
    }
    return terrain;
}

std::vector<Terrain> in_metres(std::vector<Terrain> all, float leg) {
    for (Terrain& terrain : all) {
        for (Block& block : terrain.blocks) {
            block.pose.position *= leg;
            block.half_extents *= leg;
        }
    }
    return all;
}

} // namespace terrain_parts

std::vector<Terrain> terrains(float leg, float length) {
    using terrain_parts::flight;
    using terrain_parts::incline;
    const float legs = length / leg + terrain_parts::behind;
    const glm::vec3 x(1.0f, 0.0f, 0.0f);
    std::vector<Terrain> all{incline("flat", x, 0.0f, legs),
                             incline("up a slope", x, 25.0f, legs),
                             incline("down a slope", x, -25.0f, legs),
                             incline("across a slope", {0.0f, 0.0f, 1.0f}, 25.0f, legs),
                             flight("up stairs", 0.2f, 0.33f, legs),
                             flight("down stairs", -0.2f, 0.33f, legs),
                             terrain_parts::stones(legs)};
    return terrain_parts::in_metres(all, leg);
}

std::vector<Terrain> high_stairs(float leg, float length) {
    using terrain_parts::flight;
    const float legs = length / leg + terrain_parts::behind;
    return terrain_parts::in_metres(
        {flight("up high stairs", 0.42f, 0.8f, legs), flight("down high stairs", -0.42f, 0.8f, legs)}, leg);
}

Mesh mesh_of(const Blocks& blocks) {
    // Bits 0, 1 and 2 of a corner's number give its side along x, y and z.
    constexpr std::array<std::uint32_t, 36> corners{0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                                    2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    Mesh mesh;
    for (const Block& block : blocks) {
        for (const std::uint32_t corner : corners) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + corner);
        }
        for (unsigned corner = 0; corner < 8; ++corner) {
            const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? 1.0f : -1.0f; };
            mesh.vertices.push_back(to_world(block.pose, block.half_extents * glm::vec3(side(1), side(2), side(4))));
        }
    }
    return mesh;
}

} // namespace courses
