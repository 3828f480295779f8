// Aim and look-at: turns a chain of joints so that a ray on its last joint, from an eye or a muzzle, meets a target.
//
// The turn is a yaw about the body's up and a pitch towards it, so it adds no roll. Everything is in one space of the
// caller's choice, and no setting is a length.
#pragma once

#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/rig_joints.hpp"
#include "../core/spring.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord {

/// One joint of the chain that turns.
struct AimJoint {
    glm::vec3 position{0.0f}; ///< Where it is in the animated pose.
    float weight = 1.0f;      ///< Its part of the turn, from 0 to 1, in proportion to the weights of the others.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
    }
};

/// An animated chain and its target.
struct AimInput {
    FixedVector<AimJoint, max_chain_joints> joints; ///< From the body outwards. Each carries those after it.
    glm::vec3 origin{0.0f};                         ///< Where the ray starts in the animated pose.
    glm::vec3 direction{0.0f, 0.0f, 1.0f};          ///< The ray's unit direction in the animated pose.
    glm::vec3 forward{0.0f, 0.0f, 1.0f};            ///< The body's unit forward, from which the limits are measured.
    glm::vec3 up{0.0f, 1.0f, 0.0f};                 ///< The body's unit up. It must not be along `forward`.
    glm::vec3 target{0.0f};                         ///< The point that the ray should meet.
    float weight = 1.0f;                            ///< From 0, which leaves the animation as it is, to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"joints"}, self.joints);
        visit({"origin", units::metres}, self.origin);
        visit({"direction", units::none, {}, FieldRule::unit_length}, self.direction);
        visit({"forward", units::none, {}, FieldRule::unit_length}, self.forward);
        visit({"up", units::none, {}, FieldRule::unit_length}, self.up);
        visit({"target", units::metres}, self.target);
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
    }
};

/// The limits of the ray's direction, and how fast it follows. The defaults suit a person's head and spine.
struct AimSettings {
    Space space{};         ///< The host's space. Aim takes its axes from the input, so any will do.
    float max_yaw = 1.75f; ///< The furthest turn to either side of forward, from 0 to pi radians.
    float max_up = 1.1f;   ///< The furthest pitch above the horizontal, from 0 to pi / 2 radians.
    float max_down = 1.1f; ///< The furthest pitch below the horizontal, from 0 to pi / 2 radians.
    /// Within this angle of straight behind, from 0 to pi radians, the yaw eases back to forward, so that a target can
    /// pass behind with no flip. For a turret of one joint that spins freely, set it to 0 and `max_yaw` to pi.
    float rear_angle = 1.0f;
    Spring smoothing{2.5f, 1.0f}; ///< How `Aim` follows the target and the weight. `solve_aim` does not use it.

    /// Returns the defaults for a host with this space.
    static AimSettings defaults(const Space& space) { return {space}; }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"max_yaw", units::radians, {0.0f, pi}}, self.max_yaw);
        visit({"max_up", units::radians, {0.0f, 0.5f * pi}}, self.max_up);
        visit({"max_down", units::radians, {0.0f, 0.5f * pi}}, self.max_down);
        visit({"rear_angle", units::radians, {0.0f, pi}}, self.rear_angle);
        visit({"smoothing"}, self.smoothing);
    }
};

/// The turned chain.
struct AimOutput {
    Error error; ///< Why the input was refused. There are then no corrections.
    /// A joint's new rotation is `correction * rotation`. Each correction already holds the turn of the joints before.
    FixedVector<glm::quat, max_chain_joints> corrections{};
    glm::vec3 origin{0.0f};    ///< Where the ray starts now.
    glm::vec3 direction{0.0f}; ///< The ray's unit direction now.
    float yaw = 0.0f;          ///< The ray's angle from forward, in radians, as `rotation_about(up, yaw)` turns.
    float pitch = 0.0f;        ///< The ray's angle above the horizontal, in radians.
    float miss = 0.0f;         ///< The angle in radians between the ray and the target. Hold fire until it is small.
};

/// What `Aim` remembers between steps.
struct AimState {
    bool started = false;      ///< Whether there has been a step. The first one fades in from the animation.
    SpringState<float> yaw;    ///< The smoothed yaw in radians.
    SpringState<float> pitch;  ///< The smoothed pitch in radians.
    SpringState<float> weight; ///< The smoothed weight.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"started"}, self.started);
        visit({"yaw"}, self.yaw);
        visit({"pitch"}, self.pitch);
        visit({"weight"}, self.weight);
    }
};

/// Returns the first fault in the settings.
WHIPCORD_INLINE Error validate(const AimSettings& settings);

/// Returns the first fault in a saved state.
WHIPCORD_INLINE Error validate(const AimSettings& settings, const AimState& state);

/// Puts the ray on the target at once, or as near as the limits allow. It has no state and no smoothing.
[[nodiscard]] WHIPCORD_INLINE AimOutput solve_aim(const AimInput& input, const AimSettings& settings = {});

/// Aims with smoothing, so that a new target or a new weight never snaps. Its state holds no position, so it needs
/// nothing when the character teleports or the origin shifts.
class Aim : public Mechanic<Aim, AimSettings, AimState> {
public:
    /// Moves the ray towards the target for `dt` seconds. A pause returns the present aim on the new animated pose.
    [[nodiscard]] WHIPCORD_INLINE AimOutput step(const AimInput& input, float dt);

    /// Forgets the aim, so that the next step fades in from the animation.
    void reset() { own_state() = {}; }
};

/// Draws the animated chain and ray in grey, the aimed ray in blue, and the target.
WHIPCORD_INLINE void draw(DebugDraw& sink, const AimInput& input, const AimOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/aim/aim_inl.hpp"
#endif
