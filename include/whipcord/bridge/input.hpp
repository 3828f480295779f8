// What goes into a bridge's step, and what comes out.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "colliders.hpp"
#include "ends.hpp"
#include "rider.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// A weight, which counts while it is on the deck.
struct BridgeLoad {
    glm::vec3 position{0.0f};           ///< Where its underside is as the tick starts, such as a character's feet.
    float mass = 80.0f;                 ///< Its mass, from 0 to 1e6 kg.
    Rider* rider = nullptr;             ///< The step updates it. With none, the load is a dead weight.
    Footfall footfall = Footfall::none; ///< A foot that the rider's animation has put down since the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"mass", units::kilograms, {0.0f, 1e6f}}, self.mass);
        visit({"footfall"}, self.footfall);
    }
};

/// A sudden push, such as a landing or a blast. A point off the bridge acts on the nearest part of the section there.
struct BridgeImpulse {
    glm::vec3 point{0.0f};   ///< Where it acts, in the world.
    glm::vec3 impulse{0.0f}; ///< The impulse, in N s.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"impulse", units::newton_seconds}, self.impulse);
    }
};

/// A push that lasts the whole step, such as a jet of water. It acts where an impulse would.
///
/// While the sum of the forces chatters, as a rigid rope's pull does, the deck takes it a few steps late.
struct BridgeForce {
    glm::vec3 point{0.0f}; ///< Where it acts, in the world.
    glm::vec3 force{0.0f}; ///< The force, in N.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"force", units::newtons}, self.force);
    }
};

/// What a rope did to the deck in this tick. It acts where an impulse would.
struct BridgePull {
    glm::vec3 point{0.0f};   ///< Where the rope is tied, in the world.
    glm::vec3 impulse{0.0f}; ///< The rope's impulse on the deck, in N s.
    float tension =
        0.0f; ///< The rope's tension, from 0 to 1e9 N. It lets the deck bear a steady weight without a shiver.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"impulse", units::newton_seconds}, self.impulse);
        visit({"tension", units::newtons, {0.0f, max_magnitude}}, self.tension);
    }
};

/// The wind at this moment.
struct BridgeWind {
    glm::vec3 direction{0.0f}; ///< Where it blows to, of any length. It may be zero only while `speed` is.
    float speed = 0.0f;        ///< The steady speed, from 0 to 1000 m/s.
    float gust = 0.0f;         ///< Further speed, from -1000 to 1000 m/s. A lull, below zero, counts as zero.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"direction"}, self.direction);
        visit({"speed", units::metres_per_second, {0.0f, 1000.0f}}, self.speed);
        visit({"gust", units::metres_per_second, {-1000.0f, 1000.0f}}, self.gust);
    }
};

/// What happened to a bridge.
enum class BridgeEventKind : std::uint8_t {
    woke,       ///< It began to move.
    slept,      ///< It came to rest. For a cut bridge, this is the end of the fall.
    footstep,   ///< A rider's foot came down.
    plank_lost, ///< A plank was knocked out, or gave way.
    cut,        ///< The game cut the ropes.
    snapped,    ///< The ropes' tension passed their strength.
    struck,     ///< A falling piece hit the world. A long piece that slaps a cliff gives several.
};

/// Returns the enumerator's name.
inline const char* name_of(BridgeEventKind kind) {
    return detail::enumerator_name(kind, {"woke", "slept", "footstep", "plank_lost", "cut", "snapped", "struck"});
}

/// A moment for a sound or an effect.
struct BridgeEvent {
    BridgeEventKind kind = BridgeEventKind::woke; ///< What happened.
    /// Counts the bridge's wakes, the rider's footsteps or the impacts. For a lost plank it is the plank's index, and
    /// for parted ropes it is the number of planks before the gap.
    std::uint32_t action = 0;
    std::uint64_t rider = 0;        ///< For a footstep, its `Rider::id`.
    Footfall foot = Footfall::none; ///< For a footstep, the foot.
    glm::vec3 point{0.0f};          ///< Where it happened, for all but `woke` and `slept`.
    float impulse = 0.0f;           ///< How hard a footstep or an impact was, in N s.
    BridgeCollider plank{};         ///< For a lost plank, its pose and velocities, to give to a dynamic body.

    /// Returns what tells this event from all others, even after a rollback.
    [[nodiscard]] EventKey key() const { return {static_cast<std::uint32_t>(kind), action, rider, 0}; }
};

/// What acts on a bridge in one step. The lists are the caller's, of any length, and their order changes no bit.
struct BridgeInput {
    Span<const BridgeLoad> loads{};         ///< The weights that may be on the deck.
    BridgeWind wind{};                      ///< The wind.
    Span<const BridgeImpulse> impulses{};   ///< Sudden pushes. They act even in a pause.
    Span<const BridgeForce> forces{};       ///< Pushes that last the whole step.
    std::optional<BridgeEnds> ends{};       ///< Where the ends are after this step. With nothing, they stay.
    Span<const float> cuts{};               ///< Where to cut the ropes, each as a fraction of the span from 0 to 1.
    Span<const std::uint32_t> knock_outs{}; ///< The indices of planks to knock out.
    Filter filter{}; ///< What the pieces of a cut bridge can hit. It must leave out the bridge's own boxes.
    Span<BridgeEvent> more_events{}; ///< Room for the events that do not fit in the output. A crowd needs one a rider.
    Span<const BridgePull> pulls{};  ///< The ropes that saw the deck through a `BridgeQuery` in this tick.
    /// The time by which the world's bodies have yet to move, as for `find_ends`: the step's `dt` if the engine moves
    /// them after it, and 0 if it has. Only the pieces of a cut bridge need it.
    float look_ahead = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"wind"}, self.wind);
        visit({"look_ahead", units::seconds, {0.0f, max_time_step}}, self.look_ahead);
    }
};

inline constexpr std::size_t max_bridge_events = 8; ///< How many events fit in a `BridgeOutput`.

/// What one step of a bridge reports.
struct BridgeOutput {
    Error error{};                                        ///< Why the step was refused, if it was.
    FixedVector<BridgeEvent, max_bridge_events> events{}; ///< In order of kind, but footsteps come last, by rider.
    std::uint32_t dropped_events = 0;                     ///< How many events took effect but found no room.
    std::uint32_t loads_on_deck = 0;                      ///< How many loads counted.
    Span<const BridgeEvent> more_events{}; ///< The rest of the events, in the memory of `BridgeInput::more_events`.
    std::uint32_t dropped_cuts = 0;        ///< How many cuts were not made, because `max_bridge_joints` were in use.
    float tension = 0.0f;                  ///< The pull of all the ropes together at the end that bears more, in N.
};

} // namespace whipcord
