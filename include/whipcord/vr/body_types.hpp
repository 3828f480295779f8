// What goes into `VrBody::step` and what comes out.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "tracking.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// Optional trackers worn on the body, in the play space. Any of them may be left out, which is the default.
struct VrTrackers {
    VrDevice hips{{}, VrTracking::lost};                                   ///< A tracker on a belt.
    VrPair<VrDevice> feet{{{}, VrTracking::lost}, {{}, VrTracking::lost}}; ///< A tracker on each shoe.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hips"}, self.hips);
        visit({"feet"}, self.feet);
    }
};

/// Says what carries the player.
enum class VrSupport : std::uint8_t {
    ground, ///< The ground does, or the play space's floor where there is none.
    air,    ///< Nothing under the feet does, as in a climb, a swing or a fall. The legs hang and take no steps.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrSupport support) { return detail::enumerator_name(support, {"ground", "air"}); }

/// What the body is told in each step.
struct VrBodyInput {
    VrPoses poses{}; ///< The headset and the controllers.

    /// Optional: how fast a joystick or a treadmill walks the player, in the play space's axes, up to 100 m/s. The legs
    /// then walk, and a planted foot stays where it is in the world. At zero the body rides along with the play space.
    glm::vec3 walk_velocity{0.0f};

    Filter filter{};                       ///< What counts as ground. Set `ignored_owner` to the player.
    VrTrackers trackers{};                 ///< Optional. `calibrate_trackers` finds how they are worn.
    VrSupport support = VrSupport::ground; ///< Optional: whether the game has lifted the player off the ground.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"poses"}, self.poses);
        visit({"walk_velocity", units::metres_per_second, {-100.0f, 100.0f}}, self.walk_velocity);
        visit({"filter"}, self.filter);
        visit({"trackers"}, self.trackers);
        visit({"support"}, self.support);
    }
};

/// The joints of an arm. Each has the rotation of the bone that starts at it.
struct VrArm {
    Pose shoulder{}; ///< The top of the upper arm.
    Pose elbow{};    ///< The top of the forearm.
    Pose wrist{};    ///< The hand.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"shoulder"}, self.shoulder);
        visit({"elbow"}, self.elbow);
        visit({"wrist"}, self.wrist);
    }
};

/// The joints of a leg. Each has the rotation of the bone that starts at it.
struct VrLeg {
    Pose hip{};   ///< The top of the thigh.
    Pose knee{};  ///< The top of the shin.
    Pose ankle{}; ///< The foot.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hip"}, self.hip);
        visit({"knee"}, self.knee);
        visit({"ankle"}, self.ankle);
    }
};

/// The estimated joints. Each joint's rotation carries its bone of the T-pose onto the next joint.
///
/// In a T-pose with palms down, every joint has the view's axes: -Z ahead and +Y up. So a bone of any rig takes the
/// joint's rotation times its own rotation in that T-pose, measured in those axes. `VrAvatarBinding` does that, and
/// more.
struct VrSkeleton {
    Pose pelvis{};        ///< The root, which carries the hips and the lower back.
    Pose chest{};         ///< The rib cage, which carries the shoulders and the neck.
    Pose neck{};          ///< The base of the neck.
    Pose head{};          ///< The joint that the head nods on.
    VrPair<VrArm> arms{}; ///< The arms.
    VrPair<VrLeg> legs{}; ///< The legs.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"pelvis"}, self.pelvis);
        visit({"chest"}, self.chest);
        visit({"neck"}, self.neck);
        visit({"head"}, self.head);
        visit({"arms"}, self.arms);
        visit({"legs"}, self.legs);
    }
};

/// What carries the player's weight.
enum class VrStance : std::uint8_t {
    standing, ///< The feet, as in a walk, a crouch or a jump. It is also the stance of `VrPosture::seated`.
    kneeling, ///< The knees: upright, sitting on the heels, or on all fours.
    sitting,  ///< The hips, on the floor.
    lying,    ///< The back, the front or a side.
};

/// Returns the enumerator's name.
inline const char* name_of(VrStance stance) {
    return detail::enumerator_name(stance, {"standing", "kneeling", "sitting", "lying"});
}

/// What happened to the body.
enum class VrBodyEventKind : std::uint8_t {
    footstep,   ///< A foot came down.
    hand_lost,  ///< A controller lost tracking.
    hand_found, ///< A controller is tracked again.
    head_lost,  ///< The headset lost tracking.
    head_found, ///< The headset is tracked again.
};

/// Returns the enumerator's name.
inline const char* name_of(VrBodyEventKind kind) {
    return detail::enumerator_name(kind, {"footstep", "hand_lost", "hand_found", "head_lost", "head_found"});
}

/// Something that happened in one step.
struct VrBodyEvent {
    VrBodyEventKind kind = VrBodyEventKind::footstep; ///< What happened.
    VrSide side = VrSide::left;                       ///< The side of the foot or the hand.
    std::uint32_t count = 0; ///< How many steps that foot has taken, or how often that device was lost.
    glm::vec3 point{0.0f};   ///< Where it happened in the world: under the ankle, or where the device is shown.
    Collider collider{};     ///< The ground under a footstep, if any was found.

    /// Returns a key that is the same when the step is replayed.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), count, static_cast<std::uint64_t>(side), 0};
    }
};

/// The body after one step, in world space.
struct VrBodyOutput {
    Error error; ///< Why the step was refused. The rest then has its defaults, so keep showing the last good pose.
    VrSkeleton skeleton{};   ///< The joints.
    Pose view{};             ///< The headset's pose after offsets and any loss of tracking. Never render from it.
    VrPair<Pose> grips{};    ///< The controllers' poses after offsets and any loss of tracking.
    VrPair<bool> reached{};  ///< False where the arm is too short, and the wrist stops short of the grip.
    VrPair<bool> planted{};  ///< True for a foot that stands on the ground. It is false in a step, a jump or a kneel.
    glm::vec3 forward{0.0f}; ///< The heading of the hips: of unit length, and horizontal in the play space.
    float crouch = 0.0f;     ///< How low the eyes are: 1 - eye height / upright eye height, from 0 to 1.
    FixedVector<VrBodyEvent, 5> events{}; ///< What happened. It has room for one event for each foot, hand and head.
    std::uint32_t casts = 0;              ///< How many casts the step made.
    VrStance stance = VrStance::standing; ///< The stance that the body is in, or is changing to.
    float off_feet = 0.0f; ///< How far it has gone from standing, at 0, to kneeling, sitting or lying, at 1.
    Pose floor{};          ///< The play space's floor under the head. Its +Y is up, and its -Z is `forward`.

    /// The rotation of the bone from the pelvis to the chest. It is the pelvis's own, unless a tracker tilts the hips.
    glm::quat lower_back = identity_rotation();
    float airborne = 0.0f; ///< How much the legs hang, from 0 to 1. It follows `VrBodyInput::support`.
};

} // namespace whipcord
