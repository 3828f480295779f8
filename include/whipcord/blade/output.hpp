// What a blade's step found.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "path.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// The largest number of events in one step.
inline constexpr std::size_t max_blade_events = 16;

/// What a touch does to the attack.
enum class BladeEventKind : std::uint8_t {
    hit,     ///< The weapon touched a target, and goes on.
    blocked, ///< The weapon touched something on a blocking layer. That ends the attack.
    clashed, ///< The weapon touched another blade. That ends the attack too.
};

/// Returns the enumerator's name.
inline const char* name_of(BladeEventKind kind) { return detail::enumerator_name(kind, {"hit", "blocked", "clashed"}); }

/// Which side of the weapon led into the target. It is the side that faces most nearly along the relative velocity.
enum class BladeStrike : std::uint8_t {
    blunt,  ///< The capsule has no edge, or was not moving relative to the target.
    cut,    ///< An edge led.
    slap,   ///< The flat led.
    thrust, ///< The tip led.
    back,   ///< The back of a single-edged blade led, or the base did.
};

/// Returns the enumerator's name.
inline const char* name_of(BladeStrike strike) {
    return detail::enumerator_name(strike, {"blunt", "cut", "slap", "thrust", "back"});
}

/// A touch. Every vector is in the world, as things were at `time`.
struct BladeEvent {
    BladeEventKind kind = BladeEventKind::hit; ///< Whether it is a hit, or stops the blade.
    float time = 0.0f;                         ///< Seconds from the start of the step.
    glm::vec3 point{0.0f};                     ///< Where they touch, on the target's surface.
    glm::vec3 normal{0.0f};                    ///< The unit normal there, out of the target.
    glm::vec3 relative_velocity{0.0f};         ///< The blade's velocity minus the target's, where they touch.
    glm::vec3 cut_direction{0.0f}; ///< That velocity's unit direction across the blade; in a thrust, along it.
    float along = 0.0f;            ///< Where the capsule touched, from 0 at its base to 1 at its tip.
    std::uint32_t capsule = 0;     ///< Which of the weapon's capsules touched.
    Tag tag = 0;                   ///< That capsule's tag.
    Collider collider{};           ///< What was touched. Its `owner` is always filled in.
    std::uint32_t attack = 0;      ///< The attack's id.
    std::uint32_t repeat = 0;      ///< How often this attack had hit that owner before.
    BladeStrike strike = BladeStrike::blunt; ///< Which side of the capsule led, if it has an edge.
    float edge_angle =
        0.0f; ///< From the nearer edge to the motion across the blade, 0 to pi radians. 0 is a clean cut.

    /// Returns what tells this event from others when a tick is simulated again.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), attack, static_cast<std::uint64_t>(collider.owner), repeat};
    }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"kind"}, self.kind);
        visit({"time", units::seconds}, self.time);
        visit({"point", units::metres}, self.point);
        visit({"normal"}, self.normal);
        visit({"relative_velocity", units::metres_per_second}, self.relative_velocity);
        visit({"cut_direction"}, self.cut_direction);
        visit({"along"}, self.along);
        visit({"capsule"}, self.capsule);
        visit({"tag"}, self.tag);
        visit({"collider"}, self.collider);
        visit({"attack"}, self.attack);
        visit({"repeat"}, self.repeat);
        visit({"strike"}, self.strike);
        visit({"edge_angle", units::radians}, self.edge_angle);
    }
};

/// The events of one step.
using BladeEvents = LazyVector<BladeEvent, max_blade_events>;

/// The bounds that a step ran into. All are false in ordinary play.
struct BladeLimits {
    bool events_full = false;   ///< There were more touches than `max_blade_events`. The earliest were kept.
    bool victims_full = false;  ///< An owner was not hit, because the attack could remember no more.
    bool path_coarse = false;   ///< `max_blade_pieces` were too few for the tolerance.
    bool queries_short = false; ///< The queries allowed were too few: see `max_casts` and `max_blade_overlaps`.
};

/// What one step of a blade found.
struct BladeOutput {
    Error error;              ///< Why the step was refused, if it was. Everything else is then empty.
    BladeEvents events;       ///< The touches that count, in time order. One that stops the blade comes last.
    std::optional<Pose> stop; ///< The weapon's pose when it was stopped, in the step that stopped it.
    BladePath path;           ///< Where the weapon went, for the trail and for clashes.
    BladeLimits limits;       ///< The bounds that the step ran into.
    std::uint32_t casts = 0;  ///< The number of casts that the step asked of the host.
};

} // namespace whipcord
