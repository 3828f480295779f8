// A rigged character that plays one clip and walks in a straight line, with its feet bound to its skeleton.
#pragma once

#include "common/character.hpp"

#include <whipcord/core/collision_query.hpp>
#include <whipcord/ik/feet_binding.hpp>

#include <string>
#include <vector>

namespace stroll {

/// What set-up finds once for a character and a clip. The character must outlive it.
struct Gait {
    const common::Character* character = nullptr;
    const common::Clip* clip = nullptr;
    whipcord::RigJoints rig;
    whipcord::BoundFeet bound;
    float leg = 0.0f;              ///< The mean length of a leg, in metres.
    glm::vec3 velocity{0.0f};      ///< The clip's own over the ground, in the model's space.
    glm::vec3 root_velocity{0.0f}; ///< The part of that which the clip plays itself.
    glm::vec3 direction{0.0f};     ///< Of `velocity`, or else forward.
};

common::Loaded<Gait> gait_of(const common::Character& character, const common::Clip& clip);

/// Writes the clip's pose at `time`, looped and with its root motion taken out.
void animate(const Gait& gait, float time, std::vector<common::JointTransform>& pose);

/// How the game moves the character.
struct Route {
    glm::vec3 start{0.0f};
    float heading = 0.0f;         ///< Radians about up by which the travel is turned from -Z.
    float speed_ratio = 1.0f;     ///< Its horizontal speed over the clip's own.
    float off_heading = 0.0f;     ///< Radians by which the model is turned from the travel.
    float step_height = 0.35f;    ///< The highest step that it takes, in metres.
    bool shortens_stride = false; ///< Whether it slows down on a climb or a descent, by the feet's `stride_scale`.
};

class Walker {
public:
    Walker(const Gait& gait, const Route& route);

    /// Moves on by `dt` and animates. The model stands on the ground straight below it, so it jumps at each edge.
    void move(const whipcord::CollisionQuery& world, float dt);

    /// Puts the feet of that pose on the ground.
    [[nodiscard]] whipcord::FeetOutput place_feet(const whipcord::CollisionQuery& world, float dt);

    [[nodiscard]] whipcord::Pose where() const { return {character.root.position, character.root.rotation}; }

    whipcord::Feet feet;
    whipcord::FeetCharacter character;
    std::vector<common::JointTransform> pose;
    float time = 0.0f;

private:
    const Gait* gait_;
    Route route_;
    glm::vec3 velocity_{0.0f};
    float stride_scale_ = 1.0f;
};

} // namespace stroll
