// The ends of a bridge that ride on bodies, such as two ships.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Where the two ends of a bridge are: the middle of the deck's top at each, in the world.
struct BridgeEnds {
    glm::vec3 start{0.0f}; ///< Where the deck begins.
    glm::vec3 end{0.0f};   ///< Where it ends. On a whole bridge, it has the limits of `BridgeSettings::end`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"start", units::metres}, self.start);
        visit({"end", units::metres}, self.end);
    }
};

/// What one end of a bridge is tied to.
struct BridgeMount {
    glm::vec3 point{0.0f}; ///< The end, in the frame of the part's `BodyState::pose`, or in the world with no body.
    BodyId body = BodyId::none; ///< The body that carries it.
    PartId part{};              ///< The part of that body.
};

/// The result of `find_ends`.
struct FoundBridgeEnds {
    Error error{};     ///< Why the call was refused. It is `not_found` once a body is gone.
    BridgeEnds ends{}; ///< The value for `BridgeInput::ends`.
};

/// Returns where the mounts will be after a step of `dt` seconds, from their bodies' velocities. Call it before the
/// engine's step, once those velocities are set. It asks for two bodies at most.
WHIPCORD_INLINE FoundBridgeEnds find_ends(const CollisionQuery& world, const BridgeMount& start, const BridgeMount& end,
                                          float dt);

/// How far a bridge's ends and sag are from those in its settings, or how fast that changes.
struct BridgeOffsets {
    glm::vec3 start{0.0f}; ///< Added to `BridgeSettings::start`.
    glm::vec3 end{0.0f};   ///< Added to `BridgeSettings::end`.
    float sag = 0.0f;      ///< Added to `BridgeSettings::sag`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"start", units::metres}, self.start);
        visit({"end", units::metres}, self.end);
        visit({"sag", units::metres}, self.sag);
    }
};

/// The part of a bridge's state that follows its ends.
struct BridgeEndState {
    BridgeOffsets offsets{};     ///< Where they are.
    BridgeOffsets previous{};    ///< Where they were before the last step.
    BridgeOffsets velocity{};    ///< Their mean velocity in the last step that was not a pause.
    bool moved = false;          ///< Whether any step has been given ends. Until then, all of the above are zero.
    bool knows_velocity = false; ///< Whether `velocity` was measured. The first that is measured gives no jolt.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"offsets"}, self.offsets);
        visit({"previous"}, self.previous);
        visit({"velocity"}, self.velocity);
        visit({"moved"}, self.moved);
        visit({"knows_velocity"}, self.knows_velocity);
    }
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/ends_inl.hpp"
#endif
