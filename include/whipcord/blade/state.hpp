// What a blade carries from one step to the next.
#pragma once

#include "../core/collider.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "path.hpp"
#include "settings.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// An owner that the attack has hit.
struct BladeVictim {
    OwnerId owner = OwnerId::none; ///< Who was hit.
    std::uint32_t hits = 0;        ///< How many times.
    float since = 0.0f;            ///< Seconds from the last hit to the end of the last step.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"owner"}, self.owner);
        visit({"hits"}, self.hits);
        visit({"since", units::seconds, {0.0f, max_time_step}}, self.since);
    }
};

/// The owners that an attack has hit.
using BladeVictims = FixedVector<BladeVictim, max_blade_victims>;

/// Where the last steps ended, newest first. Each knot's time is the length of its step.
using BladeHistory = FixedVector<BladeKnot, 2>;

/// All that a blade carries from one step to the next.
struct BladeState {
    std::uint32_t attack = 0;   ///< The id that the last step was given.
    bool stopped = false;       ///< A block or a clash has ended that attack.
    std::uint32_t revision = 0; ///< Counts changes, so that a sweep of an older state cannot be committed.
    BladeHistory history{};     ///< Where the last steps ended.
    BladeVictims victims{};     ///< Whom the attack has hit.
    bool has_idled = false;     ///< The blade has been stepped with no attack. See `BladeStepping`.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"attack"}, self.attack);
        visit({"stopped"}, self.stopped);
        visit({"revision"}, self.revision);
        visit({"history"}, self.history);
        visit({"victims"}, self.victims);
        visit({"has_idled"}, self.has_idled);
    }
};

namespace detail {

/// The owner's place in the list, or the list's size.
inline std::size_t index_of(const BladeVictims& victims, OwnerId owner) {
    std::size_t index = 0;
    while (index < victims.size() && victims[index].owner != owner) {
        ++index;
    }
    return index;
}

} // namespace detail
} // namespace whipcord
