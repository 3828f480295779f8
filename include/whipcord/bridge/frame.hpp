// The bridge's own coordinates, and the one displacement field that mesh, colliders and riders all follow.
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
    float along = 0.0f;  ///< 0 at the start and 1 at the end.
    float across = 0.0f; ///< To the right of the deck's middle.
    float height = 0.0f; ///< Above the deck's top.
};

/// A place as it is now. Vectors are in the world.
struct BridgeSample {
    glm::vec3 position{0.0f};
    glm::vec3 displacement{0.0f}; ///< From rest.
    glm::vec3 velocity{0.0f};     ///< At this instant.
    glm::vec3 normal{0.0f};       ///< Of the deck: unit length, upwards.
    float slope = 0.0f;           ///< Rise over run towards the end, with the rest curve's own.
    float cross_slope = 0.0f;     ///< Rise over run towards the right.
};

} // namespace whipcord
