// A whole body from a headset and two controllers, estimated by a small neural network. vr.hpp does not include this.
#pragma once

#include "../core/compiled.hpp"
#include "../core/mechanic.hpp"
#include "../core/spring.hpp"
#include "body.hpp"

#include <glm/vec3.hpp>

#include <array>

namespace whipcord {

/// The state of a foot that the network guides.
struct VrLearnedFootState {
    Pose place{};                 ///< The point on the floor under the ankle, with the foot's heading.
    SpringState<glm::vec3> lag{}; ///< How far that is from the network's place: metres in X and Z, and radians in Y.
    bool planted = true;          ///< Whether the foot is locked where it is.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"place"}, self.place);
        visit({"lag"}, self.lag);
        visit({"planted"}, self.planted);
    }
};

/// The whole state of a `VrLearnedBody`.
struct VrLearnedBodyState {
    VrBodyState body{}; ///< What it shares with `VrBody`.

    /// The network's memory: four springs that trail each of the head, the two hands and the line through the ears.
    std::array<SpringState<glm::vec3>, 16> trails{};

    VrPair<VrLearnedFootState> feet{}; ///< The feet.
    VrSide stance_foot = VrSide::left; ///< The foot that the network last put the weight on.
    float stance_time = 0.0f;          ///< The seconds of walking since then.
    bool gliding = false;              ///< Whether the body walks on while the network takes no steps.
    SpringState<float> own_steps{};    ///< From 0 where the network moves the legs, to 1 where `VrBody`'s gait does.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body"}, self.body);
        visit({"trails"}, self.trails);
        visit({"feet"}, self.feet);
        visit({"stance_foot"}, self.stance_foot);
        visit({"stance_time", units::seconds, {0.0f, 60.0f}}, self.stance_time);
        visit({"gliding"}, self.gliding);
        visit({"own_steps"}, self.own_steps);
    }
};

/// Returns the error that `VrLearnedBody::restore` would return for this state.
WHIPCORD_INLINE Error validate(const VrBodySettings& settings, const VrLearnedBodyState& state);

/// Takes the place of `VrBody`, with the same settings, input and output. It is nearer to the player's true pose.
///
/// The network sees only the past, and works at any frame rate. On a chair, and for the legs under a joystick, it
/// gives way to the formulas of `VrBody`.
class VrLearnedBody : public Mechanic<VrLearnedBody, VrBodySettings, VrLearnedBodyState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves. Shift the play space's pose as usual.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Sets the proportions from the player's full standing height, 0.8 to 2.5 m.
    WHIPCORD_INLINE Error calibrate(float height);

    /// Sets the proportions from a player who looks ahead with both arms out to the sides, in the settings' posture.
    WHIPCORD_INLINE Error calibrate(const VrPoses& t_pose);

    /// Finds how the trackers are worn, as `VrBody::calibrate_trackers` does.
    WHIPCORD_INLINE Error calibrate_trackers(const VrPoses& poses, const VrTrackers& trackers);

    /// Makes the next step stand the body afresh. Call it when the poses jump inside the play space, as on recentring.
    void notify_teleport() { own_state().body.placed = false; }

    /// Advances by `dt` seconds and returns the body. It makes at most `max_vr_body_casts` casts, and no other query.
    [[nodiscard]] WHIPCORD_INLINE VrBodyOutput step(const CollisionQuery& world, VrBodyInput input, float dt);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/learned/learned_body_inl.hpp"
#endif
