// Foot placement for a whole character: two to eight legs on any ground, with the pelvis following.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/mechanic.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/spring.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "feet_settings.hpp"
#include "feet_state.hpp"
#include "feet_types.hpp"
#include "foot_ground.hpp"
#include "two_bone.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// Returns the error that `Feet::configure` would return for these settings.
WHIPCORD_INLINE Error validate(const FeetSettings& settings);

/// Returns the error that `Feet::restore` would return for this state.
WHIPCORD_INLINE Error validate(const FeetSettings& settings, const FeetState& state);

/// Puts a character's animated feet on the ground, and moves its pelvis to suit.
/// Step it after the character has moved and been animated, then apply the output to the skeleton.
class Feet : public Mechanic<Feet, FeetSettings, FeetState> {
public:
    /// Subtracts `offset` from every position in the world.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Tells the feet that the character has moved in one jump. Every lock lets go, and the pose eases from what it
    /// was to the new ground.
    WHIPCORD_INLINE void notify_teleport();

    /// Places the animated legs of `input` on the ground of `world`, `dt` seconds after the last step.
    [[nodiscard]] WHIPCORD_INLINE FeetOutput step(const CollisionQuery& world, const FeetInput& input, float dt);
};

/// Draws the animated legs in grey and the placed ones in blue. A sole is green when locked, yellow when planted and
/// blue in a swing. A line stands on the ground under it, along the normal: red where the leg does not reach.
WHIPCORD_INLINE void draw(DebugDraw& sink, const FeetInput& input, const FeetOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/feet/feet_inl.hpp"
#endif
