// What `VrHands` remembers between steps.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/validate.hpp"
#include "hands_types.hpp"
#include "strike.hpp"
#include "throw.hpp"
#include "tracking.hpp"

#include <cstdint>

namespace whipcord {

/// A hand or the chest, in the play space.
struct VrTrack {
    Pose pose{};
    VrTracking tracking = VrTracking::lost;
    VrHistory history{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"tracking"}, self.tracking);
        visit({"history"}, self.history);
    }
};

struct VrHold {
    Collider collider{}; ///< Its body is none when the hand is empty.
    Pose grip{};         ///< In the part's frame.
    bool on_handle = false;
    float stuck_for = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"grip"}, self.grip);
        visit({"on_handle"}, self.on_handle);
        visit({"stuck_for", units::seconds, {0.0f, 1e4f}}, self.stuck_for);
    }
};

enum class VrHandPhase : std::uint8_t {
    open,
    catching, ///< Just closed, and looking for something to take.
    closed,   ///< Holding, or a fist that must open before it can grab.
};

inline const char* name_of(VrHandPhase phase) { return detail::enumerator_name(phase, {"open", "catching", "closed"}); }

struct VrHandState {
    VrTrack track{};
    VrHandPhase phase = VrHandPhase::open;
    float catching_for = 0.0f;
    std::uint32_t grabs = 0;
    VrHold hold{};
    VrStroke stroke{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"track"}, self.track);
        visit({"phase"}, self.phase);
        visit({"catching_for", units::seconds, {0.0f, 1e4f}}, self.catching_for);
        visit({"grabs"}, self.grabs);
        visit({"hold"}, self.hold);
        visit({"stroke"}, self.stroke);
    }
};

/// A body that does not collide with the player, and the last grab of it.
struct VrIgnoredBody {
    Collider collider{};
    VrSide side = VrSide::left;
    std::uint32_t grab = 0;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"side"}, self.side);
        visit({"grab"}, self.grab);
    }
};

/// The play space in the world. Velocities are those of its point at the chest.
struct VrCarrier {
    Pose pose{};
    VrVelocity steady{}; ///< Teleports and snap turns left out.
    VrVelocity latest{}; ///< Over the last step, whatever that was.
    bool placed = false;
    bool teleported = false; ///< By `notify_teleport`, since the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"steady"}, self.steady);
        visit({"latest"}, self.latest);
        visit({"placed"}, self.placed);
        visit({"teleported"}, self.teleported);
    }
};

struct VrHandsState {
    VrCarrier carrier{};
    VrTrack chest{};
    VrPair<VrHandState> hands{};
    FixedVector<VrIgnoredBody, max_vr_ignored_bodies> ignored{};

    /// Whether the body is held, or released and not yet clear of the player.
    [[nodiscard]] bool ignores(BodyId body) const {
        bool found = false;
        for (const VrIgnoredBody& entry : ignored) {
            found = found || entry.collider.body == body;
        }
        return found;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"carrier"}, self.carrier);
        visit({"chest"}, self.chest);
        visit({"hands"}, self.hands);
        visit({"ignored"}, self.ignored);
    }
};

WHIPCORD_INLINE Error validate(const VrHandsState& state);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_state_inl.hpp"
#endif
