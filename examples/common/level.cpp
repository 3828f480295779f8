#include "common/level.hpp"

#include "common/model_file.hpp"

#include <glm/common.hpp>

#include <map>

namespace common {

Level level_from_corners(std::string name, const std::vector<glm::vec3>& corners) {
    Level level{std::move(name), {}, {}};
    std::map<std::array<float, 3>, std::uint32_t> known;
    const auto vertex_at = [&](const glm::vec3& point) {
        const auto [entry, is_new] =
            known.try_emplace({point.x, point.y, point.z}, static_cast<std::uint32_t>(known.size()));
        if (is_new) {
            level.low = level.vertices.empty() ? point : glm::min(level.low, point);
            level.high = level.vertices.empty() ? point : glm::max(level.high, point);
            level.vertices.push_back(point);
        }
        return entry->second;
    };
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        if (corners[i] != corners[i + 1] && corners[i + 1] != corners[i + 2] && corners[i + 2] != corners[i]) {
            level.triangles.push_back({vertex_at(corners[i]), vertex_at(corners[i + 1]), vertex_at(corners[i + 2])});
        }
    }
    return level;
}

Loaded<Level> load_level(const std::string& path, const LevelOptions& options) {
    const Loaded<Character> file = read_model(path, Content::level);
    if (!file.value) {
        return {std::nullopt, about_file(path, file.error)};
    }
    const Surface surface = skin(*file.value, file.value->rest);
    std::vector<glm::vec3> corners;
    for (const Triangle& triangle : file.value->triangles) {
        for (const std::uint32_t vertex : triangle) {
            const glm::vec3 point = surface.positions[vertex] * options.scale;
            if (!whipcord::is_usable(point)) {
                return {std::nullopt, about_file(path, "a vertex is not finite, or is far too large")};
            }
            corners.push_back(options.up == UpAxis::z ? glm::vec3(point.x, point.z, -point.y) : point);
        }
    }
    Level level = level_from_corners(file.value->name, corners);
    if (level.triangles.empty()) {
        return {std::nullopt, about_file(path, "the file has no triangles")};
    }
    return {std::move(level), {}};
}

std::vector<std::string> level_files() {
    return files_named_by("WHIPCORD_LEVELS", {".obj", ".gltf", ".glb", ".fbx", ".dae", ".ply", ".stl"});
}

} // namespace common
