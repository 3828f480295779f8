// What goes into a bridge's step, and what comes out.
#pragma once

#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "rider.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// A weight, which counts while it is on the deck.
struct BridgeLoad {
    glm::vec3 position{0.0f}; ///< Of its underside, such as a character's feet, as the tick starts.
    float mass = 80.0f;
    Rider* rider = nullptr;             ///< The step updates it. With none, the load is a dead weight.
    Footfall footfall = Footfall::none; ///< A foot that the rider's animation has put down since the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"mass", units::kilograms, {0.0f, 1e6f}}, self.mass);
        visit({"footfall"}, self.footfall);
    }
};

/// A landing or a blast. A point off the bridge acts on the nearest part of the section there.
struct BridgeImpulse {
    glm::vec3 point{0.0f};
    glm::vec3 impulse{0.0f};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"impulse", units::newton_seconds}, self.impulse);
    }
};

/// The same for a force that lasts the whole step, such as a grapple's pull.
struct BridgeForce {
    glm::vec3 point{0.0f};
    glm::vec3 force{0.0f};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"force", units::newtons}, self.force);
    }
};

struct BridgeWind {
    glm::vec3 direction{0.0f}; ///< Where it blows to, of any length. Zero only while `speed` is.
    float speed = 0.0f;        ///< Steady.
    float gust = 0.0f;         ///< Further speed at this moment. A lull, below zero, counts as zero.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"direction"}, self.direction);
        visit({"speed", units::metres_per_second, {0.0f, 1000.0f}}, self.speed);
        visit({"gust", units::metres_per_second, {-1000.0f, 1000.0f}}, self.gust);
    }
};

/// The lists are the caller's, of any length. Their order changes no bit of the result.
struct BridgeInput {
    Span<const BridgeLoad> loads{};
    BridgeWind wind{};
    Span<const BridgeImpulse> impulses{};
    Span<const BridgeForce> forces{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) { visit({"wind"}, self.wind); }
};

enum class BridgeEventKind : std::uint8_t { woke, slept, footstep };

inline const char* name_of(BridgeEventKind kind) {
    return detail::enumerator_name(kind, {"woke", "slept", "footstep"});
}

struct BridgeEvent {
    BridgeEventKind kind = BridgeEventKind::woke;
    std::uint32_t action = 0; ///< Counts the bridge's wakes, or the rider's footsteps.

    // For a footstep.
    std::uint64_t rider = 0; ///< Its `Rider::id`.
    Footfall foot = Footfall::none;
    glm::vec3 point{0.0f};
    float impulse = 0.0f; ///< Downwards.

    [[nodiscard]] EventKey key() const { return {static_cast<std::uint32_t>(kind), action, rider, 0}; }
};

inline constexpr std::size_t max_bridge_events = 8;

struct BridgeOutput {
    Error error{};
    FixedVector<BridgeEvent, max_bridge_events> events{}; ///< By kind, then rider.
    std::uint32_t dropped_events = 0;                     ///< Footsteps that shook the deck but found `events` full.
    std::uint32_t loads_on_deck = 0;
};

} // namespace whipcord
