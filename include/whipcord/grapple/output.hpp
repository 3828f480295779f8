// What a grapple tells the host.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/text.hpp"
#include "path.hpp"
#include "state.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// What happened to a hook.
enum class GrappleEventKind : std::uint8_t {
    aimed,         ///< The button went down, and the phase is now `aiming`.
    fired,         ///< The hook has left the hand, and the phase is now `flying`.
    attached,      ///< The hook has taken hold, and the phase is now `attached`.
    missed,        ///< The shot was refused, and the phase is now `free`. A miss from a rope keeps that rope.
    cancelled,     ///< The button came up before the hook held, and the phase is now `free`.
    swing_started, ///< The phase is now `swinging`.
    swing_ended,   ///< The phase is `attached` again.
    released,      ///< The player let go or a zip arrived, and the phase is now `retracting`.
    lost,          ///< The anchor is gone or out of reach, and the phase is now `retracting`.
    broke,         ///< The rope broke, and the phase is now `retracting`.
    retracted,     ///< The hook is back, and the phase is now `free`.
    cut,           ///< The game called `cut`, and the phase is now `retracting`.
};

/// Returns the enumerator's name.
inline const char* name_of(GrappleEventKind kind) {
    return detail::enumerator_name(kind, {"aimed", "fired", "attached", "missed", "cancelled", "swing_started",
                                          "swing_ended", "released", "lost", "broke", "retracted", "cut"});
}

/// Why the phase changed, or why a shot would be refused.
enum class GrappleReason : std::uint8_t {
    none,             ///< There is no reason to give.
    pressed,          ///< The button went down.
    switched,         ///< A press on the rope found another anchor.
    hit,              ///< The shot found an anchor.
    nothing_in_range, ///< The shot met nothing within `range`.
    blocked,          ///< Something solid is between the player and the anchor.
    too_close,        ///< The anchor is under 0.1 m from the player.
    out_of_range, ///< The player left the rope's reach while the hook flew, or was held back until the rope ran out.
    button_up,    ///< The button came up.
    speed,        ///< The speed across the rope passed its threshold.
    arrived,      ///< A zip came within `zip_arrival` of the anchor.
    anchor_gone,  ///< The anchor's body has left the world.
    teleported,   ///< The player or the anchor jumped.
    tension,      ///< The tension passed `break_tension`.
    stretch,      ///< The stretch passed `break_stretch`.
    out_of_bends, ///< A wrapping rope needed more than `max_bends`.
    out_of_casts, ///< A wrapping rope needed more than `max_casts`.
    rope_home,    ///< The rope has come all the way back.
    cut,          ///< The game cut the rope.
};

/// Returns the enumerator's name.
inline const char* name_of(GrappleReason reason) {
    return detail::enumerator_name(reason,
                                   {"none", "pressed", "switched", "hit", "nothing_in_range", "blocked", "too_close",
                                    "out_of_range", "button_up", "speed", "arrived", "anchor_gone", "teleported",
                                    "tension", "stretch", "out_of_bends", "out_of_casts", "rope_home", "cut"});
}

/// One change of phase, or a miss.
struct GrappleEvent {
    GrappleEventKind kind{};    ///< What happened.
    GrappleReason reason{};     ///< Why it happened.
    GrapplePhase from{};        ///< The phase before it.
    GrapplePhase to{};          ///< The phase after it.
    glm::vec3 point{0.0f};      ///< The hook, or where a refused shot ended.
    BodyId body = BodyId::none; ///< The anchor's body, or the one that refused the shot.
    std::uint32_t shot = 0;     ///< The number of the press that it belongs to.
    std::uint32_t repeat = 0;   ///< The number of swings that had ended, for the two events of a swing.

    /// Returns a key that is the same when a rollback plays the event again.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), shot, static_cast<std::uint64_t>(body), repeat};
    }
};

/// An impulse of the rope on a body during one step.
struct GrappleReaction {
    BodyId body = BodyId::none; ///< The body, or none when there is nothing to push.
    PartId part{};              ///< The part of that body.
    glm::vec3 point{0.0f};      ///< Where the impulse acts, in the world.
    glm::vec3 impulse{0.0f};    ///< The impulse, in N s.
};

/// What the winch did in a step.
enum class WinchStatus : std::uint8_t {
    idle,        ///< It was not asked to run, or is at the end of its range.
    reeling_in,  ///< It made the rope shorter.
    reeling_out, ///< It made the rope longer.
    stalled,     ///< It held, because the player is blocked or spinning fast, or a second rope pulls the other way.
};

/// Returns the enumerator's name.
inline const char* name_of(WinchStatus status) {
    return detail::enumerator_name(status, {"idle", "reeling_in", "reeling_out", "stalled"});
}

/// What one step of a grapple returns.
struct GrappleOutput {
    Error error;                           ///< Why the step was refused, if it was. It has then changed nothing.
    glm::vec3 velocity_change{0.0f};       ///< What to add to the player's velocity before the host integrates.
    float tension = 0.0f;                  ///< The highest tension in the step, in N.
    GrappleReaction reaction{};            ///< The pull on a dynamic anchor. Apply it in the same step.
    WinchStatus winch = WinchStatus::idle; ///< What the winch did.
    RopeFault fault = RopeFault::none;     ///< What a wrapping rope ran out of.
    FixedVector<GrappleEvent, 4> events{}; ///< What happened, in order. No step makes more than four events.
    std::uint32_t casts = 0;               ///< The number of casts that the step made.
    GrappleReaction anchor_load{};         ///< The pull on the anchor, whether that is dynamic, kinematic or static.
};

/// What one step of two hooks on one player returns.
struct GrapplePairOutput {
    Error error;                     ///< Why the step was refused, if it was. It has then changed nothing.
    glm::vec3 velocity_change{0.0f}; ///< The velocity change of both ropes. Those in `first` and `second` stay zero.
    GrappleOutput first{};           ///< All else about the first hook.
    GrappleOutput second{};          ///< All else about the second hook.
};

/// What a shot would do now.
struct GrapplePreview {
    Error error;                                ///< Why the call was refused, if it was.
    GrappleReason reason = GrappleReason::none; ///< `hit`, or why the shot would be refused.
    glm::vec3 point{0.0f};                      ///< The anchor, what blocks it, or the end of the range.
    glm::vec3 normal{0.0f};                     ///< The surface's normal there, or zero where there is no surface.
    Collider collider{};                        ///< What is there.
    int point_index = -1;                       ///< Which of the input's points aim assist picked, or -1.
    std::uint32_t casts = 0;                    ///< The number of casts that the call made.

    /// Tells whether the shot would take hold.
    [[nodiscard]] bool attaches() const { return reason == GrappleReason::hit; }
};

} // namespace whipcord
