// feet.level_sunk: seeded walks on each level in WHIPCORD_LEVELS.
#include "figure.hpp"
#include "level_walks.hpp"

#include <whipcord/world.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace feet_levels {

using level_walks::walks;

std::optional<int> sunk_walks(const common::Level& level) {
    std::vector<std::uint32_t> indices;
    for (const common::Triangle& triangle : level.triangles) {
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    }
    whipcord::World world;
    const bool added = !world.add(whipcord::TriangleMesh{level.vertices, indices}).error;
    return added ? level_walks::sunk_walks(level, world) : std::nullopt;
}

figures::Result level_sunk() {
    int sunk = 0;
    int taken = 0;
    std::string detail;
    for (const std::string& path : common::level_files()) {
        const common::Loaded<common::Level> level = common::load_level(path);
        const std::optional<int> count = level.value ? sunk_walks(*level.value) : std::nullopt;
        sunk += count.value_or(0);
        taken += count ? walks : 0;
        detail += detail.empty() ? "" : ", ";
        detail +=
            level.value ? level.value->name + " " + (count ? std::to_string(*count) : "has no room") : level.error;
    }
    return taken == 0 ? figures::skipped("WHIPCORD_LEVELS names no folder with a level to walk on")
                      : figures::measured(static_cast<double>(sunk) / taken, "walks that sink: " + detail);
}

} // namespace feet_levels

int main(int argc, char** argv) { return figures::report(argc, argv, {{"feet.level_sunk", feet_levels::level_sunk}}); }
