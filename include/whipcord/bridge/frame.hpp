// A place on a bridge, and what is known about it.
#pragma once

#include "../core/space.hpp"
#include "../core/vector.hpp"
#include "modes.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <cmath>

namespace whipcord {

/// A point of the bridge's material, which keeps these coordinates however the bridge moves.
struct BridgePlace {
    float along = 0.0f;  ///< The fraction of the span: 0 at the start and 1 at the end.
    float across = 0.0f; ///< The distance to the right of the deck's middle.
    float height = 0.0f; ///< The distance above the deck's top.
};

/// Where a place is and how it moves. Vectors are in the world.
struct BridgeSample {
    glm::vec3 position{0.0f};     ///< Where it is.
    glm::vec3 displacement{0.0f}; ///< How far that is from where it rests between the ends in the settings.
    glm::vec3 velocity{0.0f};     ///< Its velocity at this instant.
    glm::vec3 normal{0.0f};       ///< The unit normal of the deck's top.
    float slope = 0.0f;           ///< The deck's rise over run towards the end, including that of its sag.
    float cross_slope = 0.0f;     ///< The deck's rise over run towards the right.
};

} // namespace whipcord
