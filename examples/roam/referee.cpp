#include "roam/referee.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace roam {

constexpr int cells_across = 48;

template <class Visit> void Referee::for_each_cell(const glm::vec3& low, const glm::vec3& high, Visit visit) const {
    const auto cell_of = [&](const glm::vec3& point) {
        const glm::vec3 fraction = (point - level_.low) / (level_.high - level_.low + 1e-3f);
        return glm::ivec3(glm::clamp(fraction * float{cells_across}, 0.0f, cells_across - 1.0f));
    };
    const glm::ivec3 first = cell_of(low);
    const glm::ivec3 last = cell_of(high);
    for (int x = first.x; x <= last.x; ++x) {
        for (int z = first.z; z <= last.z; ++z) {
            visit(static_cast<std::size_t>(x) * cells_across + static_cast<std::size_t>(z));
        }
    }
}

Referee::Referee(const common::Level& level) : level_(level), cells_(std::size_t{cells_across} * cells_across) {
    const std::vector<glm::vec3>& at = level.vertices;
    for (std::uint32_t i = 0; i < level.triangles.size(); ++i) {
        const auto [a, b, c] = level.triangles[i];
        for_each_cell(glm::min(at[a], glm::min(at[b], at[c])), glm::max(at[a], glm::max(at[b], at[c])),
                      [&](std::size_t cell) { cells_[cell].push_back(i); });
    }
}

// The segment passes through a triangle if it passes all three of its edges on the same hand.
std::optional<Crossing> Referee::first_crossing(const glm::vec3& from, const glm::vec3& to) const {
    const glm::dvec3 along = glm::dvec3(to) - glm::dvec3(from);
    double nearest = 1.0;
    std::optional<Crossing> first;
    for_each_cell(glm::min(from, to), glm::max(from, to), [&](std::size_t cell) {
        for (const std::uint32_t index : cells_[cell]) {
            const auto corner = [&](std::size_t which) {
                return glm::dvec3(level_.vertices[level_.triangles[index][which]]) - glm::dvec3(from);
            };
            const glm::dvec3 a = corner(0);
            const glm::dvec3 b = corner(1);
            const glm::dvec3 c = corner(2);
            const glm::dvec3 hands(glm::dot(along, glm::cross(a, b)), glm::dot(along, glm::cross(b, c)),
                                   glm::dot(along, glm::cross(c, a)));
            const double facing = hands.x + hands.y + hands.z;
            if (facing == 0.0 || hands.x * facing < 0.0 || hands.y * facing < 0.0 || hands.z * facing < 0.0) {
                continue;
            }
            const glm::dvec3 normal = glm::cross(b - a, c - a);
            if (const double fraction = glm::dot(a, normal) / facing; fraction >= 0.0 && fraction < nearest) {
                nearest = fraction;
                first = {static_cast<float>(fraction * glm::length(along)), glm::vec3(glm::normalize(normal))};
            }
        }
    });
    return first;
}

} // namespace roam
