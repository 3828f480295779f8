// What `VrHands` remembers between steps.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/validate.hpp"
#include "climb.hpp"
#include "hands_types.hpp"
#include "solid_hands.hpp"
#include "strike.hpp"
#include "throw.hpp"
#include "tracking.hpp"

#include <cstdint>

namespace whipcord {

/// The motion of a hand or of the chest, in the play space.
struct VrTrack {
    Pose pose{};                            ///< The last good pose.
    VrTracking tracking = VrTracking::lost; ///< Whether it was tracked in the last step.
    VrHistory history{};                    ///< Its last moves.
    VrPoseTiming timing{};                  ///< When its poses were measured.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"tracking"}, self.tracking);
        visit({"history"}, self.history);
        visit({"timing"}, self.timing);
    }
};

/// An object in a hand.
struct VrHold {
    Collider collider{};    ///< The object. Its body is none when the hand is empty.
    Pose grip{};            ///< The hand's grip pose in the part's frame.
    bool on_handle = false; ///< Whether that pose came from a `VrHandle`.
    float stuck_for = 0.0f; ///< For how many seconds the object has been too far from the hand.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"grip"}, self.grip);
        visit({"on_handle"}, self.on_handle);
        visit({"stuck_for", units::seconds, {0.0f, 1e4f}}, self.stuck_for);
    }
};

/// Says how far a hand has closed.
enum class VrHandPhase : std::uint8_t {
    open,     ///< It is open.
    catching, ///< It has just closed, and looks for something to take.
    closed,   ///< It holds something, or is a fist that must open before it can grab.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrHandPhase phase) { return detail::enumerator_name(phase, {"open", "catching", "closed"}); }

/// How a drawn hand catches up with a place that has jumped. Everything is in the play space.
struct VrGlideState {
    bool known = false;   ///< Whether `goal` is known.
    Pose goal{};          ///< The hand's place in the last step: on its object or its hold, at a wall, or at its grip.
    VrSolidState ball{};  ///< Where the hand is drawn. It is placed only during a glide.
    glm::vec3 turn{0.0f}; ///< The drawn hand's rotation from that of `goal`, as axis times angle.
    float time = 0.0f;    ///< The real seconds for which it has glided.
    Collider passing{};   ///< A wall that it found no way around.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"known"}, self.known);
        visit({"goal"}, self.goal);
        visit({"ball"}, self.ball);
        visit({"turn", units::radians}, self.turn);
        visit({"time", units::seconds, {0.0f, 1e4f}}, self.time);
        visit({"passing"}, self.passing);
    }
};

/// What one hand remembers between steps.
struct VrHandState {
    VrTrack track{};                       ///< Its motion.
    VrHandPhase phase = VrHandPhase::open; ///< How far it has closed.
    float catching_for = 0.0f;             ///< For how many seconds it has looked for something to take.
    std::uint32_t grabs = 0;               ///< How many objects and climbing holds it has taken.
    VrHold hold{};                         ///< The object that it holds.
    VrStroke stroke{};                     ///< The blow that it is making.
    VrSolidState solid{};                  ///< Where walls have let it go.
    VrGlideState glide{};                  ///< Where it is drawn.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"track"}, self.track);
        visit({"phase"}, self.phase);
        visit({"catching_for", units::seconds, {0.0f, 1e4f}}, self.catching_for);
        visit({"grabs"}, self.grabs);
        visit({"hold"}, self.hold);
        visit({"stroke"}, self.stroke);
        visit({"solid"}, self.solid);
        visit({"glide"}, self.glide);
    }
};

/// A body that does not collide with the player, and the last grab of it.
struct VrIgnoredBody {
    Collider collider{};        ///< The body.
    VrSide side = VrSide::left; ///< The hand that last took it.
    std::uint32_t grab = 0;     ///< That hand's count of grabs at the time.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"side"}, self.side);
        visit({"grab"}, self.grab);
    }
};

/// The motion of the play space in the world. Velocities are those of its point at the chest.
struct VrCarrier {
    Pose pose{};             ///< Its pose in the last step.
    VrVelocity steady{};     ///< Its velocity, with teleports and snap turns left out.
    VrVelocity latest{};     ///< Its velocity over the last step, whatever caused that.
    bool placed = false;     ///< Whether there has been a step.
    bool teleported = false; ///< Whether `notify_teleport` was called since the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pose"}, self.pose);
        visit({"steady"}, self.steady);
        visit({"latest"}, self.latest);
        visit({"placed"}, self.placed);
        visit({"teleported"}, self.teleported);
    }
};

/// What `VrHands` remembers between steps.
struct VrHandsState {
    VrCarrier carrier{};         ///< The play space.
    VrTrack chest{};             ///< A point below the head, from which blows are measured.
    VrPair<VrHandState> hands{}; ///< The hands.
    FixedVector<VrIgnoredBody, max_vr_ignored_bodies> ignored{}; ///< The bodies that pass through the player.
    double pose_time = 0.0;                                      ///< The last step's `VrHandsInput::pose_time`.
    VrSolidState head{};                                         ///< Where walls have let the head go.
    VrClimbState climb{};                                        ///< The climb.

    /// Tells whether the body is held, or released and not yet clear of the player.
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
        visit({"pose_time", units::seconds, vr_pose_time_range}, self.pose_time);
        visit({"head"}, self.head);
        visit({"climb"}, self.climb);
    }
};

/// Returns the first fault in a state.
WHIPCORD_INLINE Error validate(const VrHandsState& state);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_state_inl.hpp"
#endif
