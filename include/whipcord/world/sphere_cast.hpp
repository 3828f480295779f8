// The triangle of the ready-made world and of the conformance scene.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/detail/closest.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Three corners. The front is the side that cross(b - a, c - a) points to, and casts hit both sides.
struct Triangle {
    glm::vec3 a{0.0f}; ///< The first corner.
    glm::vec3 b{0.0f}; ///< The second corner.
    glm::vec3 c{0.0f}; ///< The third corner.
};

} // namespace whipcord
