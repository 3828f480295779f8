// What a bound mesh keeps for each vertex.
#pragma once

#include "../modes/shapes.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord::detail {

/// Eight vertices, laid out so that four go at once. Each has four weights however many modes there are.
struct BridgeWeightGroup {
    static constexpr std::size_t lanes = 8;

    std::array<float, lanes> first{};
    std::array<float, lanes> twice_cosine{};
    std::array<float, lanes> across{};
    std::array<float, lanes> height{};
    std::array<float, 3 * lanes> rest{};
};

struct BridgeRestNormal {
    glm::vec3 local{0.0f};
    SlopedBridgeStation station{};
};

} // namespace whipcord::detail
