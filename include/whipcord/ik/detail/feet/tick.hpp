// What the parts of `Feet::step` hand to each other.
#pragma once

#include "../../../core/fixed_vector.hpp"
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

/// The fraction of its length to which the pelvis lets a leg straighten, and the fraction that the leg may use while
/// the pelvis is on its way. A knee snaps as it nears straight.
inline constexpr float easy_leg_extension = 0.97f;
inline constexpr float full_leg_extension = 0.997f;
inline constexpr float striding_leg_extension = 0.985f;

/// The fraction of a heel's lift that the pelvis counts on. The rest is kept for while the pelvis is on its way.
inline constexpr float easy_heel_lift = 0.7f;

/// How the character moves over its ground in one step.
struct Travel {
    glm::vec3 move{0.0f};        ///< Of the origin.
    glm::vec3 velocity{0.0f};    ///< Horizontal, in this step alone.
    glm::vec3 along{0.0f};       ///< The smoothed direction: horizontal and unit, or zero.
    glm::vec3 across{0.0f};      ///< Horizontal, at right angles to that.
    float speed = 0.0f;          ///< Smoothed.
    float moving = 0.0f;         ///< From 0 for a character that stands or sways to 1 for one that walks.
    float gradient = 0.0f;       ///< Of the ground along the travel, with stairs smoothed to a ramp.
    float stair_gradient = 0.0f; ///< The part of that which comes from steps.
    float mean_height = 0.0f;    ///< Of that smoothed ground above the origin.
};

/// What every foot of one step shares. Points are relative to the character's origin.
struct FeetTick {
    const FeetSettings* settings = nullptr;
    const FeetInput* input = nullptr;
    glm::vec3 up{0.0f};
    float dt = 0.0f;
    SpringStep foot_spring{};
    SpringStep release_spring{};
    SpringStep pelvis_spring{};
    float leg = 0.0f;          ///< The mean length of a leg, by which the feet's own tolerances scale.
    float fold_cosine = -1.0f; ///< Of the most that a knee may bend.
    PelvisCorrection body{};   ///< The turn or the lean of the body, with no offset yet.
    float knee_speed = 0.0f;   ///< The fastest that the animation has lately turned any knee.
    glm::vec3 lean{0.0f};      ///< The slope to which the body leans.
    Travel travel{};
    bool strides = false;     ///< Whether any foot has made a whole stride, so that the gait is known.
    glm::vec3 hill{0.0f};     ///< The slope under two legs, smoothed over several steps.
    float last_offset = 0.0f; ///< Where the pelvis will be along up if it moves as it did.

    [[nodiscard]] bool is_biped() const { return input->legs.size() == 2; }

    /// The fastest that a foot may rise. It swings at up to three times the body's speed, and must keep up with the
    /// climb.
    [[nodiscard]] float climb_speed() const {
        return maximum(settings->swing.climb_speed, 3.0f * travel.gradient * travel.speed);
    }

    /// The furthest that a foot is ever from the animation, whatever holds it back.
    [[nodiscard]] float most_slip() const {
        return settings->lock.max_distance + settings->swing.max_hold + settings->stride.max_shift;
    }

    /// The fraction of its length that a leg may use. In a stride it keeps further from straight, or its knee would
    /// snap.
    [[nodiscard]] float full_extension() const {
        return mix(full_leg_extension, striding_leg_extension, travel.moving);
    }

    /// The mean slope: that of the travel for two legs, and that to which the body leans for more.
    [[nodiscard]] glm::vec3 ramp() const {
        return is_biped() ? travel.along * travel.gradient + travel.across * dot(hill, travel.across) * travel.moving +
                                lean * (1.0f - travel.moving)
                          : lean;
    }

    /// How much higher a leaning body's hips are, so as to keep their distance from the slope.
    [[nodiscard]] float rise_for_lean() const {
        return dot(body.pivot, up) * (std::sqrt(1.0f + length_squared(lean)) - 1.0f);
    }

    /// The parts of a vector along the travel, along up and across; and back.
    [[nodiscard]] glm::vec3 to_travel(const glm::vec3& v) const {
        return {dot(v, travel.along), dot(v, up), dot(v, travel.across)};
    }
    [[nodiscard]] glm::vec3 from_travel(const glm::vec3& v) const {
        return travel.along * v.x + up * v.y + travel.across * v.z;
    }
};

/// The top of a leg, as the body's turn and lean have carried it.
struct LegTop {
    glm::vec3 hip{0.0f};
    float length = 0.0f; ///< Of the whole leg.
};

/// Where a foot should be, relative to the character's origin.
struct FootGoal {
    glm::vec3 ankle{0.0f};
    glm::quat correction = identity_rotation();
    glm::vec3 heading{0.0f};    ///< As animated.
    FootPlane plane{};          ///< Its ground, or the animation's floor.
    float path_height = 0.0f;   ///< Of that ground, or of the smooth path that a swing takes over it.
    glm::vec3 path_point{0.0f}; ///< Where the ankle of a flat foot would be on that path, seen from above.
    float clearance = 0.0f;     ///< Of the sole above its ground.
    float room = 0.0f;          ///< How far the foot could come down before any part of it touches, or 0.
    glm::vec3 heel{0.0f};       ///< The back of the sole.
    glm::vec3 tip{0.0f};        ///< Its front.
    glm::vec3 heel_pivot{0.0f}; ///< The point about which the heel may lift.
    glm::vec3 heel_axis{0.0f};  ///< The unit axis of that turn.
    float max_heel_lift = 0.0f; ///< In radians.
    float max_heel_drop = 0.0f; ///< The radians by which a raised heel may come down, about the same point.
    glm::vec3 riser{0.0f};      ///< The horizontal normal of a riser that the foot touches, or zero.
    std::optional<FeetEvent> event{};
    LegTop top{};
    Range span{}; ///< The distances from the hip to the end of the shin that the knee can get to in this step.
};

using FootGoals = LazyVector<FootGoal, max_legs>;

/// A spring that would cross its whole range this many times in a second has been wound up by its settings.
inline constexpr float max_spring_rate = 1e3f;

/// Stops a spring at the end of its travel, and bounds its speed so that no setting can wind it up.
inline void confine(SpringState<float>& spring, float low, float high) {
    const bool inside = spring.value >= low && spring.value <= high;
    const float max_speed = minimum(max_spring_rate * (high - low), 0.1f * max_magnitude);
    spring = {clamped(spring.value, low, high), inside ? clamped(spring.velocity, -max_speed, max_speed) : 0.0f};
}

inline void confine(SpringState<glm::vec3>& spring, float max_length) {
    spring = {limit_length(spring.value, max_length),
              limit_length(spring.velocity, minimum(max_spring_rate * max_length, 0.1f * max_magnitude))};
}

} // namespace whipcord::detail
