// What the snap, the drill, the screw and the cover tell the game.
#pragma once

#include "../core/event_key.hpp"
#include "../core/text.hpp"

#include <cstdint>

namespace whipcord {

/// A socket, by any number that the game chooses.
enum class VrSocketId : std::uint32_t {
    none = ~0U, ///< No socket.
};

/// Says what happened to a tool.
enum class VrToolEventKind : std::uint8_t {
    snapped,       ///< A socket caught the tip.
    unsnapped,     ///< The tip left its socket.
    drill_started, ///< The drill started.
    drill_stopped, ///< The drill was switched off or dropped.
    screw_freed,   ///< The screw came out.
    cover_opened,  ///< The cover began to open.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrToolEventKind kind) {
    return detail::enumerator_name(
        kind, {"snapped", "unsnapped", "drill_started", "drill_stopped", "screw_freed", "cover_opened"});
}

/// Something that happened in a step of a tool.
struct VrToolEvent {
    VrToolEventKind kind = VrToolEventKind::snapped; ///< What happened.
    VrSocketId socket = VrSocketId::none;            ///< The socket of a snap or a screw.
    std::uint32_t count = 0;                         ///< The count of snaps, or of the drill's runs.

    /// Returns what tells this event from every other, even after a rollback.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), count, static_cast<std::uint64_t>(socket), 0};
    }
};

} // namespace whipcord
