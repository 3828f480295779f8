// What tells one event from another, so that a resimulated tick plays no sound twice.
#pragma once

#include <cstdint>

namespace whipcord {

/// Every event has a `key()`. No two events of one mechanic share a key, and an event keeps its key when a
/// rollback makes it happen again, even a tick earlier or later.
struct EventKey {
    std::uint32_t kind = 0;   ///< The event's own `kind`, as a number.
    std::uint32_t action = 0; ///< Counts the shots, attacks, steps or grabs that events belong to.
    std::uint64_t target = 0; ///< What it happened to: a body, an owner or a foot.
    std::uint32_t repeat = 0; ///< How often the same had happened before in that action.
};

/// Tells whether two keys name the same event.
inline bool operator==(const EventKey& a, const EventKey& b) {
    return a.kind == b.kind && a.action == b.action && a.target == b.target && a.repeat == b.repeat;
}

/// Tells whether two keys name different events.
inline bool operator!=(const EventKey& a, const EventKey& b) { return !(a == b); }

/// Orders keys for std::set and std::map, with older actions first.
inline bool operator<(const EventKey& a, const EventKey& b) {
    if (a.action != b.action) {
        return a.action < b.action;
    }
    if (a.kind != b.kind) {
        return a.kind < b.kind;
    }
    return a.target != b.target ? a.target < b.target : a.repeat < b.repeat;
}

} // namespace whipcord
