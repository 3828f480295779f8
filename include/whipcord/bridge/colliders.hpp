// The plank and rail boxes that a bridge gives to the physics engine.
#pragma once

#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "frame.hpp"
#include "modes.hpp"
#include "rider.hpp"
#include "settings.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord {

/// One box after a step. The velocities are the means over that step, so they take the box from its last pose to this
/// one, and whatever rides on them does not drift.
struct BridgeCollider {
    Pose pose{};                      ///< Its X runs along the span and its Y is up.
    glm::vec3 velocity{0.0f};         ///< The velocity of its centre.
    glm::vec3 angular_velocity{0.0f}; ///< In rad/s about the world's axes, as in `BodyState`.
};

/// The boxes that the host must move in this tick.
struct NearBridgeColliders {
    Error error{};                                               ///< Why the call was refused, if it was.
    FixedVector<std::uint16_t, 3 * max_bridge_planks> indices{}; ///< The boxes' indices, in rising order.
};

} // namespace whipcord
