// Two hands that grab, carry, throw and strike.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "body_proportions.hpp" // Programs of release 1.0.0 may rely on getting it here.
#include "hands_settings.hpp"
#include "hands_state.hpp"
#include "hands_types.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrHandsSettings& /*settings*/, const VrHandsState& state) { return validate(state); }

/// Two hands that grab, carry, throw, strike and climb.
class VrHands : public Mechanic<VrHands, VrHandsSettings, VrHandsState> {
public:
    /// Subtracts `offset` from every position, when the host moves its world's origin.
    Error shift_origin(const glm::vec3& offset) {
        Error error = detail::validate_offset(offset);
        error = error ? error : detail::validate_offset(state().carrier.pose.position - offset);
        own_state().carrier.pose.position -= error ? glm::vec3(0.0f) : offset;
        return error;
    }

    /// Makes the next step take what is held along with the hands, however they have jumped. Call it on recentring,
    /// and for a small jump of the play space. A large one is noticed without it.
    void notify_teleport() { own_state().carrier.teleported = true; }

    /// Tells a contact filter whether the player and this body should pass through each other.
    [[nodiscard]] bool ignores(BodyId body) const { return state().ignores(body); }

    /// Advances the hands by `dt` seconds. Call it before the physics step, with the play space where it is at that
    /// moment. It makes at most `max_vr_hands_casts` casts, and none while nothing is near the hands or the head.
    [[nodiscard]] WHIPCORD_INLINE VrHandsOutput step(const CollisionQuery& world, VrHandsInput input, float dt);
};

/// Draws each hand's reach, from blue to red with its power, and a line to where an object or a wall keeps it.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrHands& hands, const VrHandsOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_inl.hpp"
#endif
