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

/// It keeps nothing in world space, so `shift_origin` only checks the offset. Shift the play space's pose as usual.
class VrBody : public Mechanic<VrBody, VrBodySettings, VrBodyState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Sets the proportions from the player's full standing height, 0.8 to 2.5 m.
    WHIPCORD_INLINE Error calibrate(float height);

    /// Sets them from a player who looks ahead with both arms out to the sides, in the posture of the settings.
    WHIPCORD_INLINE Error calibrate(const VrPoses& t_pose);

    /// The next step stands the body afresh. Call it when the poses jump inside the play space, as on recentring.
    /// Moving the play space needs no call, though with one the feet take the new ground at once.
    void notify_teleport() { own_state().placed = false; }

    /// Makes at most `max_vr_body_casts` casts, and no other query.
    [[nodiscard]] WHIPCORD_INLINE VrBodyOutput step(const CollisionQuery& world, VrBodyInput input, float dt);

private:
    WHIPCORD_INLINE Error validate_input(const VrBodyInput& input) const;
};

/// The spine in white, the arms in blue (red where one falls short), and the legs in green, or amber in the air.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrBodyOutput& body);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/body_inl.hpp"
#endif
