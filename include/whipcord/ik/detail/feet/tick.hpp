// What the parts of `Feet::step` hand to each other.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "../../feet_types.hpp"
#include "foot_support.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

/// The furthest from the world's origin, in the host's units, that a character or its ground's frame may be. Sums of
/// such positions stay within `max_magnitude`.
inline constexpr float max_feet_distance = 1e8f;

/// What every foot of one step shares.
struct FeetTick {
    const FeetSettings* settings = nullptr;
    const FeetInput* input = nullptr;
    glm::vec3 up{0.0f};
    float dt = 0.0f;
    SpringStep foot_spring{};
    SpringStep release_spring{};
};

/// Where a foot should be, relative to the character's origin.
struct FootGoal {
    glm::vec3 ankle{0.0f};
    glm::quat correction = identity_rotation();
    glm::vec3 heading{0.0f};            ///< As animated.
    FootPlane plane{};                  ///< Its ground, or the animation's floor.
    std::optional<float> ground_move{}; ///< How far that ground rose, if the foot was over ground before and after.
    std::optional<FeetEvent> event{};
};

/// Stops a spring at the end of its travel, and bounds its speed so that no setting can wind it up.
inline void confine(SpringState<float>& spring, float low, float high) {
    const bool inside = spring.value >= low && spring.value <= high;
    const float max_speed = minimum(1e3f * (high - low), 0.1f * max_magnitude);
    spring = {clamped(spring.value, low, high), inside ? clamped(spring.velocity, -max_speed, max_speed) : 0.0f};
}

inline void confine(SpringState<glm::vec3>& spring, float max_length) {
    spring = {limit_length(spring.value, max_length), limit_length(spring.velocity, 1e3f * max_length)};
}

} // namespace whipcord::detail
