// What a load that walks must remember from one step to the next.
#pragma once

#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "frame.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace whipcord {

/// A foot that came down.
enum class Footfall : std::uint8_t {
    none,  ///< No foot.
    left,  ///< The left foot.
    right, ///< The right foot.
    next,  ///< In a report: whichever did not come down last.
};

/// Returns the enumerator's name.
inline const char* name_of(Footfall foot) { return detail::enumerator_name(foot, {"none", "left", "right", "next"}); }

/// Where a rider's footsteps come from.
enum class FootstepSource : std::uint8_t {
    distance, ///< One for each stride, until the rider first reports one.
    reports,  ///< Only those in `BridgeLoad::footfall`.
};

/// Returns the enumerator's name.
inline const char* name_of(FootstepSource source) { return detail::enumerator_name(source, {"distance", "reports"}); }

/// One character on one bridge. The caller keeps it, and saves and rolls it back with the character.
struct Rider {
    std::uint64_t id = 0;                             ///< The caller's own number, which its footsteps carry.
    FootstepSource source = FootstepSource::distance; ///< Where its footsteps come from.

    // What the last step found.
    bool on_deck = false;         ///< Whether its weight counted.
    glm::vec3 carry{0.0f};        ///< How far the deck under it moved, to add to its position. A refusal zeroes it.
    glm::vec3 own_velocity{0.0f}; ///< Its horizontal velocity without the carry. Drive the walk animation by this.

    // The bridge's memory of it.
    glm::vec3 carried_to{0.0f};          ///< Where the carry left it, in the bridge's own axes.
    double seen_until = -1.0;            ///< The bridge's time after the last step that it was in.
    float last_dt = 0.0f;                ///< The length of that step, in s.
    float stride_share = 0.0f;           ///< The fraction of a stride that it has covered since its last footstep.
    float since_footstep = 10.0f;        ///< The time since its last footstep, up to 10 s.
    Footfall last_foot = Footfall::none; ///< The foot that came down last.
    std::uint32_t footsteps = 0;         ///< How many footsteps it has taken.

    /// Returns the length of `own_velocity`.
    [[nodiscard]] float own_speed() const { return length(own_velocity); }

    /// Says that the character was moved in one jump, so that the jump does not count as walking.
    void notify_teleport() { seen_until = -1.0; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"id"}, self.id);
        visit({"source"}, self.source);
        visit({"on_deck"}, self.on_deck);
        visit({"carry", units::metres}, self.carry);
        visit({"own_velocity", units::metres_per_second}, self.own_velocity);
        visit({"carried_to", units::metres}, self.carried_to);
        visit({"seen_until", units::seconds}, self.seen_until);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
        visit({"stride_share", units::none, {0.0f, 1.0f}}, self.stride_share);
        visit({"since_footstep", units::seconds, {0.0f, 10.0f}}, self.since_footstep);
        visit({"last_foot"}, self.last_foot);
        visit({"footsteps"}, self.footsteps);
    }
};

} // namespace whipcord
