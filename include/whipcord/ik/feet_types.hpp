// What goes into `Feet::step` and what comes out. Everything is in world space unless it says otherwise.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "foot_ground.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

inline constexpr std::size_t min_legs = 2;          ///< The smallest number of legs that `Feet` takes.
inline constexpr std::size_t max_legs = 8;          ///< The largest number of legs.
inline constexpr std::size_t max_belly_spheres = 8; ///< The largest number of spheres in `FeetInput::belly`.
inline constexpr std::size_t max_hands = 2;         ///< The largest number of spheres in `FeetInput::hands`.
inline constexpr std::size_t max_shoe_points = 32;  ///< The largest number of points in `LegInput::shoe`.

/// The underside of a foot, in its ankle's own frame. A hoof or a spider's foot has heel and toe in one place.
struct Sole {
    glm::vec3 heel{0.0f};    ///< The back of the sole, on its centre line.
    glm::vec3 toe{0.0f};     ///< The point under the toe joint, about which the foot rolls as it pushes off.
    float tip_length = 0.0f; ///< How far the foot reaches beyond `toe`. Metres, 0 to 100.
    float width = 0.0f;      ///< From side to side. Metres, 0 to 100. With 0 it is a third of the foot's length.
    /// The height of the toe joint above `toe`. Metres, 0 to 100. With 0 it is a sixth of the ankle's height.
    float toe_height = 0.0f;

    /// Measures a sole in a pose in which the foot stands flat, with `heel` and `toe` on the floor.
    /// All three are in one space.
    static Sole from_rest_pose(const Pose& ankle, const glm::vec3& heel, const glm::vec3& toe, float tip_length = 0) {
        return {to_local(ankle, heel), to_local(ankle, toe), tip_length};
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"heel", units::metres, {-100.0f, 100.0f}}, self.heel);
        visit({"toe", units::metres, {-100.0f, 100.0f}}, self.toe);
        visit({"tip_length", units::metres, {0.0f, 100.0f}}, self.tip_length);
        visit({"width", units::metres, {0.0f, 100.0f}}, self.width);
        visit({"toe_height", units::metres, {0.0f, 100.0f}}, self.toe_height);
    }
};

/// One of the outermost points of a foot.
struct ShoePoint {
    glm::vec3 position{0.0f}; ///< Where it is as animated, in the ankle's own frame. Metres, -100 to 100.
    float shin_weight = 0.0f; ///< The fraction of it that follows the shin and not the foot, as in a soft boot. 0 to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres, {-100.0f, 100.0f}}, self.position);
        visit({"shin_weight", units::none, {0.0f, 1.0f}}, self.shin_weight);
    }
};

/// Whether the animation has a foot on the floor.
enum class FootContact : std::uint8_t {
    detect,  ///< `Feet` decides, from the foot's height and its speed over the ground.
    planted, ///< The host's contact curve says that it is down.
    lifted,  ///< The host's contact curve says that it is up.
};

/// Returns the enumerator's name.
inline const char* name_of(FootContact contact) {
    return detail::enumerator_name(contact, {"detect", "planted", "lifted"});
}

/// How many bones lie between a hip and its ankle.
enum class LegBones : std::uint8_t {
    two,   ///< A thigh and a shin.
    three, ///< One more below the hock, as in a dog, a horse or a bird.
};

/// Returns the enumerator's name.
inline const char* name_of(LegBones bones) { return detail::enumerator_name(bones, {"two", "three"}); }

/// Whether the host can turn a foot's toes apart from the rest of it.
enum class FootToes : std::uint8_t {
    rigid,   ///< The toes take `ankle_correction`, so a heel lifts about the tip of the foot.
    jointed, ///< The toes take `toe_correction`, so they stay flat while the heel lifts.
};

/// Returns the enumerator's name.
inline const char* name_of(FootToes toes) { return detail::enumerator_name(toes, {"rigid", "jointed"}); }

/// One leg as animated, before any IK.
struct LegInput {
    glm::vec3 hip{0.0f};                       ///< The top of the leg.
    glm::vec3 knee{0.0f};                      ///< The joint below the hip.
    Pose ankle{};                              ///< The foot's joint, with any bone axes.
    Sole sole{};                               ///< The underside of the foot.
    FootContact contact = FootContact::detect; ///< Whether the animation has the foot down.
    /// Where the knee of a straight leg faces. With zero, the knee bends as it last did, or else towards the toes.
    glm::vec3 bend_hint{0.0f};
    LegBones bones = LegBones::two;  ///< Whether `hock` is used.
    glm::vec3 hock{0.0f};            ///< The joint between the knee and the ankle, in a leg of three bones.
    FootToes toes = FootToes::rigid; ///< Whether `tip` is used.
    glm::vec3 tip{0.0f};             ///< The front of the sole, where jointed toes have put it.
    float shin_radius = 0.0f; ///< Half the thickness of the knee and the shin. Metres, 0 to 100, or 0 to estimate it.
    /// The outermost points of the foot as it is posed. With none, the foot is its `sole`.
    FixedVector<ShoePoint, max_shoe_points> shoe{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hip", units::metres}, self.hip);
        visit({"knee", units::metres}, self.knee);
        visit({"ankle"}, self.ankle);
        visit({"sole"}, self.sole);
        visit({"contact"}, self.contact);
        visit({"bend_hint"}, self.bend_hint);
        visit({"bones"}, self.bones);
        visit({"hock", units::metres}, self.hock);
        visit({"toes"}, self.toes);
        visit({"tip", units::metres}, self.tip);
        visit({"shin_radius", units::metres, {0.0f, 100.0f}}, self.shin_radius);
        visit({"shoe"}, self.shoe);
    }
};

/// A part of the body that moves with the pelvis and must stay out of the ground, such as a belly or a low head.
struct BellySphere {
    glm::vec3 centre{0.0f}; ///< Its centre, as animated.
    float radius = 0.0f;    ///< Metres, 0 to 100.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"centre", units::metres}, self.centre);
        visit({"radius", units::metres, {0.0f, 100.0f}}, self.radius);
    }
};

/// A character as animated, for one step.
struct FeetInput {
    /// The point under the character on the horizontal floor that the animation assumes: the bottom of its capsule.
    glm::vec3 origin{0.0f};
    FixedVector<LegInput, max_legs> legs{}; ///< Two to eight, always in the same order.
    bool on_ground = true;                  ///< While false, nothing is probed and every correction fades out.
    float weight = 1.0f;                    ///< Scales every correction, 0 to 1. 0 gives the animation back exactly.
    Filter filter{};                        ///< What the probes see. Set `ignored_owner` to the character.
    /// The velocity over the ground that the animation was made for, at its present playback rate. If the character
    /// moves at another, the stride is warped to suit, and two legs turn towards the travel. Zero turns this off.
    glm::vec3 animation_velocity{0.0f};
    FixedVector<BellySphere, max_belly_spheres> belly{}; ///< The pelvis rises to keep these out of the ground.
    /// Hands that hang so low that they could enter a slope. `FeetOutput::hand_lifts` says how far to raise each.
    FixedVector<BellySphere, max_hands> hands{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"origin", units::metres}, self.origin);
        visit({"legs"}, self.legs);
        visit({"on_ground"}, self.on_ground);
        visit({"weight", units::none, {0.0f, 1.0f}}, self.weight);
        visit({"filter"}, self.filter);
        visit({"animation_velocity", units::metres_per_second, {-1000.0f, 1000.0f}}, self.animation_velocity);
        visit({"belly"}, self.belly);
        visit({"hands"}, self.hands);
    }
};

/// What a foot is doing.
enum class FootPhase : std::uint8_t {
    swinging, ///< It is off the ground.
    planted,  ///< It is on the ground, and follows the animation over it.
    locked,   ///< It is on the ground, and is held in that ground's own frame.
};

/// Returns the enumerator's name.
inline const char* name_of(FootPhase phase) {
    return detail::enumerator_name(phase, {"swinging", "planted", "locked"});
}

/// One leg as placed. A joint's new rotation is `correction * rotation`. Each correction holds those above it.
struct LegOutput {
    glm::vec3 hip{0.0f};                              ///< The placed hip.
    glm::vec3 knee{0.0f};                             ///< The placed knee.
    Pose ankle{};                                     ///< The placed foot.
    glm::quat hip_correction = identity_rotation();   ///< The correction for the thigh.
    glm::quat knee_correction = identity_rotation();  ///< The correction for the shin.
    glm::quat ankle_correction = identity_rotation(); ///< The correction for the foot, and for rigid toes.
    bool reached = false;                             ///< False when the leg cannot put the foot in place.
    FootPhase phase = FootPhase::swinging;            ///< What the foot is doing.
    FootGround ground = FootGround::missing;          ///< What it found below it.
    glm::vec3 point{0.0f};  ///< Under the middle of the sole: on walkable ground, or else on the animation's floor.
    glm::vec3 normal{0.0f}; ///< The normal of walkable ground, or else up.
    Collider collider{};    ///< The walkable ground that carries the foot.
    glm::vec3 hock{0.0f};   ///< The placed hock, in a leg of three bones.
    glm::quat hock_correction = identity_rotation(); ///< The correction for the bone below the hock.
    glm::quat toe_correction = identity_rotation();  ///< The correction for jointed toes.
};

/// A rigid move for the pelvis and all that hangs from it: a turn about `pivot`, then `offset`.
struct PelvisCorrection {
    glm::vec3 offset{0.0f}; ///< The move along up.
    /// The lean to the ground. Two legs lean only if `PelvisSettings::max_lean` is set: then turn the head back. They
    /// also turn about up if `animation_velocity` is set: then turn the spine back by `turn`.
    glm::quat rotation = identity_rotation();
    glm::vec3 pivot{0.0f};                ///< The middle of the animated hips.
    glm::quat turn = identity_rotation(); ///< The part of `rotation` that turns two legs about up. It comes first.
};

/// Returns where the pelvis carries an animated point.
inline glm::vec3 corrected(const PelvisCorrection& pelvis, const glm::vec3& point) {
    const glm::vec3 arm = point - pelvis.pivot;
    return point + ((rotate(pelvis.rotation, arm) - arm) + pelvis.offset);
}

/// Returns where the pelvis carries an animated joint.
inline Pose corrected(const PelvisCorrection& pelvis, const Pose& pose) {
    return {corrected(pelvis, pose.position), compose(pelvis.rotation, pose.rotation)};
}

/// What happened to a foot.
enum class FeetEventKind : std::uint8_t {
    planted, ///< It came down on the ground.
    lifted,  ///< It left the ground.
};

/// Returns the enumerator's name.
inline const char* name_of(FeetEventKind kind) { return detail::enumerator_name(kind, {"planted", "lifted"}); }

/// A footstep, or the end of one.
struct FeetEvent {
    FeetEventKind kind = FeetEventKind::planted; ///< What happened.
    std::uint32_t foot = 0;                      ///< The foot's index in `legs`.
    std::uint32_t step = 0; ///< Counts that foot's plants. A lift has the number of the plant that it ends.
    glm::vec3 point{0.0f};  ///< The point of the ground under the middle of the sole.
    /// For a plant, the fastest that the foot came down since it lifted. For a lift, its speed over the ground.
    float speed = 0.0f;
    Collider collider{}; ///< The ground's body, part and tag.

    /// Returns a key that is the same when a replay gives this event again.
    [[nodiscard]] EventKey key() const { return {static_cast<std::uint32_t>(kind), step, foot, 0}; }
};

/// The result of one step.
struct FeetOutput {
    Error error; ///< If set, every correction is the identity, and each joint that was valid is as animated.
    PelvisCorrection pelvis{};                 ///< The move of the body. Apply it first.
    FixedVector<LegOutput, max_legs> legs{};   ///< The legs, in the order of the input.
    FixedVector<FeetEvent, max_legs> events{}; ///< At most one for each foot, so it is never short of room.
    std::uint32_t casts = 0;                   ///< The number of casts that the step made.
    /// For each of `FeetInput::hands`, the move that keeps it out of the ground, after the pelvis has carried it.
    FixedVector<glm::vec3, max_hands> hand_lifts{};
    /// The fraction of its flat stride that suits the climb or the descent that the character is on, from 0.6 to 1.
    /// To shorten the stride, multiply the character's speed by it and set `animation_velocity`, or divide the clip's
    /// playback rate by it.
    float stride_scale = 1.0f;
};

} // namespace whipcord
