// The part of `VrHands` that climbs. Set `VrHandsInput::climb_layers` to use it.
#pragma once

#include "../core/collider.hpp"
#include "../core/field.hpp"
#include "../core/pose.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// How climbing is tuned.
struct VrClimbSettings {
    float slip_distance = 0.6f;    ///< A hand slips off a hold that is this far away. From 0.05 to 10 m.
    float fling_scale = 1.0f;      ///< The player's speed on letting go, over the speed of the pull. From 0 to 10.
    float max_fling_speed = 6.0f;  ///< The fastest fling, without the hold's own speed. From 0 to 100 m/s.
    float ledge_speed = 2.5f;      ///< The speed of getting onto a ledge, from 0 (never) to 20 m/s.
    float ledge_eye_height = 0.1f; ///< The eyes must be this far above a ledge to get onto it. From 0 to 2 m.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"slip_distance", units::metres, {0.05f, 10.0f}}, self.slip_distance);
        visit({"fling_scale", units::none, {0.0f, 10.0f}}, self.fling_scale);
        visit({"max_fling_speed", units::metres_per_second, {0.0f, 100.0f}}, self.max_fling_speed);
        visit({"ledge_speed", units::metres_per_second, {0.0f, 20.0f}}, self.ledge_speed);
        visit({"ledge_eye_height", units::metres, {0.0f, 2.0f}}, self.ledge_eye_height);
    }
};

/// One hand on a climbing hold. Everything is in the frame of the hold.
struct VrClimbGrip {
    Collider collider{};    ///< The hold. Its body is none if the hand is on no hold.
    Pose grip{};            ///< Where the hand took it.
    glm::vec3 anchor{0.0f}; ///< Where the controller is kept while this hand carries the player.
    glm::vec3 inward{0.0f}; ///< The horizontal direction from the head to the hand when it took the hold.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"collider"}, self.collider);
        visit({"grip"}, self.grip);
        visit({"anchor", units::metres}, self.anchor);
        visit({"inward", units::none, {-2.0f, 2.0f}}, self.inward);
    }
};

/// What a climb remembers between steps.
struct VrClimbState {
    VrPair<VrClimbGrip> grips{};  ///< Each hand's hold.
    VrSide leader = VrSide::left; ///< The hand that carries the player, which is the last to have taken a hold.
    Collider ledge{};             ///< The ledge that the player is getting onto. Its body is none otherwise.
    glm::vec3 ledge_goal{0.0f};   ///< Where the play space's origin is going, in the frame of the ledge.
    float ledge_time_left = 0.0f; ///< The seconds until a player who cannot get there is let go.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"grips"}, self.grips);
        visit({"leader"}, self.leader);
        visit({"ledge"}, self.ledge);
        visit({"ledge_goal", units::metres}, self.ledge_goal);
        visit({"ledge_time_left", units::seconds, {0.0f, 60.0f}}, self.ledge_time_left);
    }
};

/// Says who moves the player in this step.
enum class VrClimbPhase : std::uint8_t {
    none,       ///< The game does.
    holding,    ///< A hand on a hold does. Use the climb's velocity, and no gravity.
    onto_ledge, ///< The climb lifts the player onto a ledge. Use its velocity, and no gravity.
    let_go,     ///< The climb has just ended. The player starts with its velocity, and the game takes over.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrClimbPhase phase) {
    return detail::enumerator_name(phase, {"none", "holding", "onto_ledge", "let_go"});
}

/// How a climb moves the play space, in the world. Use either `velocity` or `shift`.
struct VrClimbOutput {
    VrClimbPhase phase = VrClimbPhase::none; ///< Who moves the player.

    /// The play space's velocity for the coming physics step, in which the hold moves too.
    glm::vec3 velocity{0.0f};

    /// The move that suits the hold as it is now, for a game whose holds have already moved in this frame.
    glm::vec3 shift{0.0f};

    /// Optional: the hold's turn about the vertical in this step. To have the player turn with it, put the play space
    /// at `to_world(turn, its pose)` before moving it. That leaves the hand on its hold.
    Pose turn{};
};

} // namespace whipcord
