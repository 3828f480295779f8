// Stands in for a game's animation system: it turns what the character is doing into a pose on a level floor.
#pragma once

#include "tour/moves.hpp"

#include <whipcord/core/unit.hpp>

#include <cstdint>

namespace tour {

/// What the character is doing during one tick.
struct Activity {
    glm::vec3 velocity{0.0f}; ///< Level, over whatever it stands on.
    glm::vec3 face{0.0f};     ///< Level. With zero it faces the way that it goes.
    glm::vec3 rope{0.0f};     ///< The unit direction in which the rope leaves it, or zero.
    bool on_ground = true;
};

struct Animation {
    float heading = -0.5f * whipcord::pi; ///< Radians about +Y from -Z, so this faces +X.
    float phase = 0.0f;                   ///< Of the legs' cycle.
    float speed = 0.0f;                   ///< That the legs show.
    float airborne = 0.0f;                ///< From 0 to 1.
    glm::vec3 rope{0.0f};                 ///< Follows the activity's, so its length is how firmly the hand holds on.
    std::uint32_t attacks = 0;            ///< Started so far.
    float attack_time = 1e3f;             ///< Since the last one started.
    float idle_phase = 0.0f;              ///< Of the loop that it plays while it stands.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"heading", whipcord::units::radians}, self.heading);
        visit({"phase"}, self.phase);
        visit({"speed", whipcord::units::metres_per_second}, self.speed);
        visit({"airborne"}, self.airborne);
        visit({"rope"}, self.rope);
        visit({"attacks"}, self.attacks);
        visit({"attack_time", whipcord::units::seconds}, self.attack_time);
        visit({"idle_phase"}, self.idle_phase);
    }
};

bool is_attacking(const Moves& moves, const Animation& animation);

/// The upright rotation that takes -Z to the way that the character faces.
glm::quat facing_of(const Animation& animation);

/// `dt` later. Any part of a tick may be asked for, which is how the blade samples the inside of one.
Animation advanced(const Moves& moves, Animation animation, const Activity& activity, float dt);

/// Standing on the origin and facing -Z.
LocalPose pose_of(const Moves& moves, const Animation& animation);

} // namespace tour
