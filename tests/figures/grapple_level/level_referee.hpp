// Judges a rope against a level's triangles, in double precision and with none of the library's geometry or queries.
#pragma once

#include "common/level.hpp"

#include <glm/vec3.hpp>

#include <memory>

namespace level_swings {

class Referee {
public:
    explicit Referee(const common::Level& level);

    /// Whether the line goes through a triangle, with both of its ends over `depth` from that triangle's plane.
    [[nodiscard]] bool crosses(const glm::vec3& from, const glm::vec3& to, double depth) const;

    /// Whether any triangle is within `reach` of the point.
    [[nodiscard]] bool is_within(const glm::vec3& point, double reach) const;

private:
    struct Tree;
    std::shared_ptr<const Tree> tree_;
};

} // namespace level_swings
