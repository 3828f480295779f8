// All that `VrBody` remembers. It is kept in the play space, in metres with Y up, so it has no place in the world.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/pose.hpp"
#include "../core/scalar.hpp"
#include "../core/spring.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "body_types.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <type_traits>

namespace whipcord {

/// The state of one device. It is shown at its goal (the device, or a resting pose) plus an offset that dies away.
struct VrDeviceState {
    Pose shown{};                   ///< Where it is shown.
    SpringState<glm::vec3> shift{}; ///< The offset of its position, in the torso's axes.
    SpringState<glm::vec3> turn{};  ///< The offset of its rotation, as a rotation vector in the torso's axes.
    VrTracking tracking = VrTracking::tracked; ///< Whether it was tracked in the last step.
    float hold_left = 0.0f;                    ///< The seconds until a lost device starts to relax.
    std::uint32_t losses = 0;                  ///< How often it has been lost.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"shown"}, self.shown);
        visit({"shift"}, self.shift);
        visit({"turn"}, self.turn);
        visit({"tracking"}, self.tracking);
        visit({"hold_left", units::seconds, {0.0f, 60.0f}}, self.hold_left);
        visit({"losses"}, self.losses);
    }
};

/// Springs that trail the tracked points. Their velocities are the points' own, without the noise.
struct VrMotionState {
    SpringState<glm::vec3> head{};          ///< Trails the head closely.
    SpringState<glm::vec3> slow_head{};     ///< Trails the head by about a step, so that its sway averages out.
    VrPair<SpringState<glm::vec3>> hands{}; ///< Trail the wrists closely.
    SpringState<float> arm_swing{};         ///< Trails how far the right hand is ahead of the left.
    SpringState<float> slow_arm_swing{};    ///< The mean of that distance over a few steps.
    SpringState<float> looking_down{};      ///< Goes from 0 with the head upright to 1 with it face down.
    SpringState<glm::vec3> walk_velocity{}; ///< Trails the input's `walk_velocity`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"head"}, self.head);
        visit({"slow_head"}, self.slow_head);
        visit({"hands"}, self.hands);
        visit({"arm_swing"}, self.arm_swing);
        visit({"slow_arm_swing"}, self.slow_arm_swing);
        visit({"looking_down"}, self.looking_down);
        visit({"walk_velocity"}, self.walk_velocity);
    }
};

/// Which way the player faces. Each heading is a rotation about up alone.
struct VrHeadingState {
    glm::quat torso = identity_rotation(); ///< The heading of the torso.
    glm::quat gaze = identity_rotation();  ///< The heading of the head, without its glances.
    float turn_rate = 0.0f;                ///< How fast the torso turns, in radians a second.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"torso"}, self.torso);
        visit({"gaze"}, self.gaze);
        visit({"turn_rate", units::radians_per_second}, self.turn_rate);
    }
};

/// The state of one stepping foot.
struct VrFootState {
    Pose place{};                    ///< The point on the floor under the ankle, with the foot's heading.
    Pose lifted_from{};              ///< Where its last step began.
    float progress = 1.0f;           ///< How far it is through that step, from 0 to 1. At 1 it is planted.
    SpringState<glm::vec3> ground{}; ///< The ground: Y raises the ankle, and X and Z are the sole's rotation vector.
    std::uint32_t steps = 0;         ///< How many steps it has taken.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"place"}, self.place);
        visit({"lifted_from"}, self.lifted_from);
        visit({"progress", units::none, {0.0f, 1.0f}}, self.progress);
        visit({"ground"}, self.ground);
        visit({"steps"}, self.steps);
    }
};

/// The state of the walk.
struct VrGaitState {
    VrPair<VrFootState> feet{};               ///< The feet.
    glm::vec3 centre{0.0f};                   ///< The point between the feet's places under the body.
    SpringState<glm::vec3> trailing_centre{}; ///< Trails that point. Its velocity is that of the walk.
    VrSide last_lifted = VrSide::left;        ///< The foot that lifted last.
    float phase = 1.0f; ///< The steps since it lifted, from 0 to 1. At 1 it is the other foot's turn.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"feet"}, self.feet);
        visit({"centre"}, self.centre);
        visit({"trailing_centre"}, self.trailing_centre);
        visit({"last_lifted"}, self.last_lifted);
        visit({"phase", units::none, {0.0f, 1.0f}}, self.phase);
    }
};

/// The state of kneeling, sitting and lying.
struct VrStanceState {
    VrStance current = VrStance::standing; ///< The stance that the body is in, or is changing to.
    float low_time = 0.0f;                 ///< The seconds that count towards `kneel_time`.
    SpringState<glm::vec3> weights{};      ///< How much it kneels (X), sits (Y) and lies (Z), each from 0 to 1.
    Pose anchor{};                         ///< The point on the floor under the pelvis, with the heading of the legs.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"current"}, self.current);
        visit({"low_time", units::seconds, {0.0f, 3600.0f}}, self.low_time);
        visit({"weights"}, self.weights);
        visit({"anchor"}, self.anchor);
    }
};

/// The state of one optional tracker.
struct VrTrackerState {
    VrDeviceState joint{{}, {}, {}, VrTracking::lost}; ///< Its joint. When the tracker is lost, this is estimated.
    bool raised = false;                               ///< Whether a tracked foot is off the floor.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"joint"}, self.joint);
        visit({"raised"}, self.raised);
    }
};

/// The whole state of a `VrBody`.
struct VrBodyState {
    bool placed = false;  ///< False until the first step, which stands the body under the head with no smoothing.
    VrDeviceState head{}; ///< The headset.
    VrPair<VrDeviceState> hands{}; ///< The controllers.
    VrMotionState motion{};        ///< How the head and the hands are moving.
    VrHeadingState heading{};      ///< Which way the player faces.
    glm::vec3 seat{0.0f};          ///< The point on the floor under the pelvis of a player on a chair.
    VrPair<float> swivel{};        ///< The radians that each elbow has turned from its natural side of the arm.
    VrGaitState gait{};            ///< The walk.
    VrStanceState stance{};        ///< Kneeling, sitting and lying.
    VrTrackerState hip_tracker{};  ///< The tracker on the hips.
    VrPair<VrTrackerState> foot_trackers{}; ///< The trackers on the feet.
    SpringState<float> airborne{};          ///< How much the legs hang, from 0 to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"placed"}, self.placed);
        visit({"head"}, self.head);
        visit({"hands"}, self.hands);
        visit({"motion"}, self.motion);
        visit({"heading"}, self.heading);
        visit({"seat"}, self.seat);
        visit({"swivel"}, self.swivel);
        visit({"gait"}, self.gait);
        visit({"stance"}, self.stance);
        visit({"hip_tracker"}, self.hip_tracker);
        visit({"foot_trackers"}, self.foot_trackers);
        visit({"airborne"}, self.airborne);
    }
};

/// Returns the error that `VrBody::restore` would return for this state.
WHIPCORD_INLINE Error validate(const VrBodyState& state);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/state_inl.hpp"
#endif
