// A whole body from a headset and two controllers.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/validate.hpp"
#include "body_ground.hpp"
#include "body_settings.hpp"
#include "body_state.hpp"
#include "body_types.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrBodySettings& /*settings*/, const VrBodyState& state) { return validate(state); }

/// Estimates a player's whole skeleton from a headset, two controllers and any trackers on the hips and feet.
class VrBody : public Mechanic<VrBody, VrBodySettings, VrBodyState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves. Shift the play space's pose as usual.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Sets the proportions from the player's full standing height, 0.8 to 2.5 m.
    WHIPCORD_INLINE Error calibrate(float height);

    /// Sets the proportions from a player who looks ahead with both arms out to the sides, in the settings' posture.
    WHIPCORD_INLINE Error calibrate(const VrPoses& t_pose);

    /// Finds how the trackers are worn, from a player who stands upright and looks ahead with the feet pointing
    /// forwards. Call it once the proportions are set. A tracker that is lost keeps its offset.
    WHIPCORD_INLINE Error calibrate_trackers(const VrPoses& poses, const VrTrackers& trackers);

    /// Makes the next step stand the body afresh. Call it when the poses jump inside the play space, as on recentring.
    /// Moving the play space needs no call, though with one the feet take the new ground at once.
    void notify_teleport() { own_state().placed = false; }

    /// Advances by `dt` seconds and returns the body. It makes at most `max_vr_body_casts` casts, and no other query.
    [[nodiscard]] WHIPCORD_INLINE VrBodyOutput step(const CollisionQuery& world, VrBodyInput input, float dt);
};

/// Draws the spine in white, the arms in blue (red where one falls short), and the legs in green, or amber in the air.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrBodyOutput& body);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/body_inl.hpp"
#endif
