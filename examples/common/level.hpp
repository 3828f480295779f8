// Loads a level as triangles (OBJ, glTF, GLB, FBX, Collada, PLY or STL) through Assimp.
#pragma once

#include "common/files.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace common {

/// A level or a character with more triangles is refused.
inline constexpr std::size_t max_triangles = 1000000;

/// Three indices of vertices, anticlockwise when seen from the front.
using Triangle = std::array<std::uint32_t, 3>;

enum class UpAxis : std::uint8_t { y, z };

struct LevelOptions {
    float scale = 1.0f;    ///< Metres to one unit of the file.
    UpAxis up = UpAxis::y; ///< The file's up axis. An FBX or Collada file states its own, and needs no option.
};

/// In metres, with Y up. Triangles that meet at a point share its vertex.
struct Level {
    std::string name; ///< The file's stem.
    std::vector<glm::vec3> vertices;
    std::vector<Triangle> triangles;
    glm::vec3 low{0.0f};  ///< The least corner of the box around it.
    glm::vec3 high{0.0f}; ///< The greatest corner.
};

Loaded<Level> load_level(const std::string& path, const LevelOptions& options = {});

/// Makes a level from corners, three to a triangle. A triangle with two equal corners is left out.
Level level_from_corners(std::string name, const std::vector<glm::vec3>& corners);

/// The level files in the folder that the environment variable WHIPCORD_LEVELS names, in order of path.
std::vector<std::string> level_files();

} // namespace common
