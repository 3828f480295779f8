// Two hands that grab, carry, throw and strike.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "body_proportions.hpp"
#include "hands_settings.hpp"
#include "hands_state.hpp"
#include "hands_types.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrHandsSettings& /*settings*/, const VrHandsState& state) { return validate(state); }

class VrHands : public Mechanic<VrHands, VrHandsSettings, VrHandsState> {
public:
    Error shift_origin(const glm::vec3& offset) {
        Error error = detail::validate_offset(offset);
        error = error ? error : detail::validate_offset(state().carrier.pose.position - offset);
        own_state().carrier.pose.position -= error ? glm::vec3(0.0f) : offset;
        return error;
    }

    /// The next step takes what is held along with the hands, however they have jumped. A jump of the play space is
    /// noticed without this unless it is small; one of the poses inside it, as on recentring, is not.
    void notify_teleport() { own_state().carrier.teleported = true; }

    /// For a contact filter: whether the player and this body should pass through each other.
    [[nodiscard]] bool ignores(BodyId body) const { return state().ignores(body); }

    /// Call it before the physics step, with the play space where it is at that moment. It makes no cast, one overlap
    /// for each closing hand, and one for each shape of the player and each object that is not yet clear.
    [[nodiscard]] WHIPCORD_INLINE VrHandsOutput step(const CollisionQuery& world, VrHandsInput input, float dt);
};

/// Each hand's reach, going from blue to red with its power, and a line to where it has hold of an object.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrHands& hands, const VrHandsOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_inl.hpp"
#endif
