// Tests segments against a level's own triangles. It asks no engine and uses nothing of the library, so it can judge
// both.
#pragma once

#include "common/level.hpp"

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace roam {

struct Crossing {
    float distance = 0.0f; ///< From the segment's start.
    glm::vec3 front{0.0f}; ///< The unit normal of the triangle's front.
};

/// The level must outlive it.
class Referee {
public:
    explicit Referee(const common::Level& level);

    /// The first triangle on a segment, from either side.
    [[nodiscard]] std::optional<Crossing> first_crossing(const glm::vec3& from, const glm::vec3& to) const;

    [[nodiscard]] const common::Level& level() const { return level_; }

private:
    /// Calls `visit` with the index of each cell of the grid, seen from above, that a box touches.
    template <class Visit> void for_each_cell(const glm::vec3& low, const glm::vec3& high, Visit visit) const;

    const common::Level& level_;
    std::vector<std::vector<std::uint32_t>> cells_; ///< The triangles over each cell.
};

} // namespace roam
