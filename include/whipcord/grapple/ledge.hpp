// Finds the ledge above a hook, and the jump that lands the player on it.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "../core/validate.hpp"
#include "input.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// What counts as a ledge, and the size of the player who lands on it.
struct LedgeSettings {
    Space space{};              ///< The host's up axis and unit of length.
    float reach = 1.5f;         ///< How far above the hook the ledge may be, 0.05 to 20 m.
    float inset = 0.6f;         ///< How far beyond the hook the player lands, 0.05 to 10 m.
    float max_slope = 0.8f;     ///< The steepest ground that is a ledge, 0 to 1.5 rad.
    float player_radius = 0.3f; ///< The player's radius, 0.01 to 10 m.
    float player_height = 1.8f; ///< The player's height, from twice the radius to 50 m. Their position is its middle.
    float clearance = 0.15f;    ///< How far above the edge the player's soles pass, 0 to 5 m.
    float max_speed = 12.0f;    ///< The fastest jump that is offered, 0.1 to 200 m/s.

    /// Returns the default settings in the host's units.
    static LedgeSettings defaults(const Space& space = {}) { return detail::scaled_to(space, LedgeSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"reach", units::metres, {0.05f, 20.0f}}, self.reach);
        visit({"inset", units::metres, {0.05f, 10.0f}}, self.inset);
        visit({"max_slope", units::radians, {0.0f, 1.5f}}, self.max_slope);
        visit({"player_radius", units::metres, {0.01f, 10.0f}}, self.player_radius);
        visit({"player_height", units::metres, {0.02f, 50.0f}}, self.player_height);
        visit({"clearance", units::metres, {0.0f, 5.0f}}, self.clearance);
        visit({"max_speed", units::metres_per_second, {0.1f, 200.0f}}, self.max_speed);
    }
};

/// What `find_ledge` found.
enum class LedgeStatus : std::uint8_t {
    none,      ///< There is no ledge within reach of the hook.
    no_room,   ///< There is a ledge, but the player would not fit on it.
    no_jump,   ///< The player fits, but the jump is blocked, or would be faster than `max_speed`.
    reachable, ///< The jump lands the player on the ledge.
};

/// Returns the enumerator's name.
inline const char* name_of(LedgeStatus status) {
    return detail::enumerator_name(status, {"none", "no_room", "no_jump", "reachable"});
}

/// A ledge, and the jump on to it.
struct Ledge {
    Error error;                            ///< Why the call was refused, if it was.
    LedgeStatus status = LedgeStatus::none; ///< What was found.
    glm::vec3 point{0.0f};                  ///< Where the player's soles land, unless the status is `none`.
    glm::vec3 normal{0.0f};                 ///< The normal of the ground there.
    Collider collider{};                    ///< The ground there.
    glm::vec3 velocity{0.0f};               ///< The velocity to give the player now, if the ledge is `reachable`.
    float time = 0.0f;                      ///< The seconds from then until they land.
};

/// Returns the error that `find_ledge` would return for these settings.
WHIPCORD_INLINE Error validate(const LedgeSettings& settings);

/// Looks for a ledge at or above `hook`, on the far side from the player, in at most 12 queries.
///
/// `hook` is a point on a surface: the `point` of a preview or of an event. The jump falls by the downward part of
/// `player.acceleration`, keeps up with a ledge that moves, and is exact for a host that steps by `dt` seconds.
WHIPCORD_INLINE Ledge find_ledge(const CollisionQuery& world, const GrapplePlayer& player, const glm::vec3& hook,
                                 float dt, const LedgeSettings& settings = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hook/ledge_inl.hpp"
#endif
