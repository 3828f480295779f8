// All that `VrBody` remembers. It is kept in the room's frame (see body_room.hpp), so it has no place in the world.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/pose.hpp"
#include "../core/scalar.hpp"
#include "../core/spring.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <type_traits>

namespace whipcord {

/// A head or a hand is shown at its goal (the device, or a resting pose) plus an offset that dies away.
struct VrDeviceState {
    Pose shown{};
    SpringState<glm::vec3> shift{}; ///< In the torso's axes.
    SpringState<glm::vec3> turn{};  ///< A rotation vector in the same.
    VrTracking tracking = VrTracking::tracked;
    float hold_left = 0.0f; ///< Seconds until a lost device starts to relax.
    std::uint32_t losses = 0;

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
    SpringState<glm::vec3> head{};
    SpringState<glm::vec3> slow_head{};
    VrPair<SpringState<glm::vec3>> hands{};
    SpringState<float> arm_swing{}; ///< How far the right hand is ahead of the left.
    SpringState<float> slow_arm_swing{};
    SpringState<float> looking_down{}; ///< From 0 with the head level to 1 with it face down.
    SpringState<glm::vec3> walk_velocity{};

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

/// Headings are rotations about up alone.
struct VrHeadingState {
    glm::quat torso = identity_rotation();
    glm::quat gaze = identity_rotation(); ///< The head's, without its glances.
    float turn_rate = 0.0f;               ///< Of the torso.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"torso"}, self.torso);
        visit({"gaze"}, self.gaze);
        visit({"turn_rate", units::radians_per_second}, self.turn_rate);
    }
};

struct VrFootState {
    Pose place{};                    ///< On the floor under the ankle, with the foot's heading.
    Pose lifted_from{};              ///< Where its last step began.
    float progress = 1.0f;           ///< Through that step. At 1 it is planted.
    SpringState<glm::vec3> ground{}; ///< Y raises the ankle; X and Z are a rotation vector that tilts the sole.
    std::uint32_t steps = 0;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"place"}, self.place);
        visit({"lifted_from"}, self.lifted_from);
        visit({"progress", units::none, {0.0f, 1.0f}}, self.progress);
        visit({"ground"}, self.ground);
        visit({"steps"}, self.steps);
    }
};

struct VrGaitState {
    VrPair<VrFootState> feet{};
    glm::vec3 centre{0.0f}; ///< Between the feet's places under the body.
    SpringState<glm::vec3> trailing_centre{};
    VrSide last_lifted = VrSide::left;
    float phase = 1.0f; ///< Steps since that foot lifted. The other's turn comes at 1, where a body at rest stays.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"feet"}, self.feet);
        visit({"centre"}, self.centre);
        visit({"trailing_centre"}, self.trailing_centre);
        visit({"last_lifted"}, self.last_lifted);
        visit({"phase", units::none, {0.0f, 1.0f}}, self.phase);
    }
};

struct VrBodyState {
    bool placed = false; ///< Until it is, the next step stands the body under the head with no smoothing.
    VrDeviceState head{};
    VrPair<VrDeviceState> hands{};
    VrMotionState motion{};
    VrHeadingState heading{};
    glm::vec3 seat{0.0f};   ///< On the floor under a seated pelvis.
    VrPair<float> swivel{}; ///< Radians that each elbow has turned from its natural side of the arm.
    VrGaitState gait{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"placed"}, self.placed);
        visit({"head"}, self.head);
        visit({"hands"}, self.hands);
        visit({"motion"}, self.motion);
        visit({"heading"}, self.heading);
        visit({"seat"}, self.seat);
        visit({"swivel"}, self.swivel);
        visit({"gait"}, self.gait);
    }
};

/// Why `VrBody::restore` would refuse this state, if it would.
WHIPCORD_INLINE Error validate(const VrBodyState& state);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/state_inl.hpp"
#endif
