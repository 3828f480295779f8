// The grounds that a rigged character walks over, sized to its legs. It starts at the origin and heads along -Z.
#pragma once

#include "feet/course.hpp"

#include <whipcord/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace courses {

struct Terrain {
    std::string name;
    Blocks blocks;
    glm::vec3 gradient{0.0f}; ///< The mean slope: the ground's height is about `dot(gradient, point)`.
};

/// Flat ground first. Then up, down and across a slope of 25 degrees, up and down stairs that rise 0.2 and run 0.33 of
/// a leg, and rubble. Each reaches `length` metres ahead.
std::vector<Terrain> terrains(float leg, float length);

/// Up and down stairs that rise 0.42 and run 0.8 of a leg, as a person's stairs do for a dog or a dwarf.
std::vector<Terrain> high_stairs(float leg, float length);

struct Mesh {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
};

Mesh mesh_of(const Blocks& blocks);

} // namespace courses
