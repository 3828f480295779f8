// What goes into `VrHands::step` and what comes out.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/event_key.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/text.hpp"
#include "climb.hpp"
#include "solid_hands.hpp"
#include "throw.hpp"
#include "tracking.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// The most objects that are held, or released and not yet clear of the player. A further grab is refused.
inline constexpr std::size_t max_vr_ignored_bodies = 8;

/// The most parts in reach that a grab considers, with the nearest first.
inline constexpr std::size_t max_vr_grab_candidates = 16;

/// The most capsules in `VrHandsInput::player`.
inline constexpr std::size_t max_vr_player_shapes = 4;

/// The seconds that `VrHandsInput::pose_time` may have.
inline constexpr Range vr_pose_time_range{0.0f, 1e12f};

/// Says which hand may take a handle.
enum class VrHandleFit : std::uint8_t {
    either, ///< Either hand.
    left,   ///< Only the left hand.
    right,  ///< Only the right hand.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrHandleFit fit) { return detail::enumerator_name(fit, {"either", "left", "right"}); }

/// Where a hand holds an object that has a right way to be held.
struct VrHandle {
    BodyId body = BodyId::none; ///< The object.
    Pose grip{};                ///< The hand's grip pose, in the frame that `CollisionQuery::body` reports for `part`.
    VrHandleFit fit = VrHandleFit::either; ///< Which hand may take it.
    PartId part{};                         ///< The part of the object.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body"}, self.body);
        visit({"grip"}, self.grip);
        visit({"fit"}, self.fit);
        visit({"part"}, self.part);
    }
};

/// One hand's controls.
struct VrHandInput {
    float squeeze = 0.0f; ///< The grip button, from 0 to 1.
    Pose correction{};    ///< Moves the held object's target in its own frame. See `VrSnapOutput::correction`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"squeeze", units::none, {0.0f, 1.0f}}, self.squeeze);
        visit({"correction"}, self.correction);
    }
};

/// What the game gives to `VrHands::step`.
struct VrHandsInput {
    VrPoses poses{};                ///< The headset and the controllers.
    VrPair<VrHandInput> hands{};    ///< Each hand's controls.
    Filter filter{};                ///< What may be grabbed. Set `ignored_owner` to the player.
    Span<const VrHandle> handles{}; ///< Optional grip poses on objects. They are not among the fields.

    /// Optional: the player's collision shapes in the world, in place of those of `VrClearanceSettings`.
    FixedVector<Capsule, max_vr_player_shapes> player{};

    /// Optional: when the poses were measured, in real seconds on any clock. 0 means unknown. Give it if poses can
    /// come faster than ticks, because the hands must otherwise guess how long a move took.
    double pose_time = 0.0;

    /// The game's seconds in one real second, from 0 to 100. It is 0.25 when slow motion makes `dt` a quarter as long.
    float time_scale = 1.0f;

    /// The layers that walls are on. The owner and the bodies that `filter` ignores are never walls.
    LayerMask wall_layers = all_layers;

    /// The layers that a hand can climb on. With none, which is the default, there is no climbing.
    LayerMask climb_layers = 0;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"poses"}, self.poses);
        visit({"hands"}, self.hands);
        visit({"filter"}, self.filter);
        visit({"player"}, self.player);
        visit({"pose_time", units::seconds, vr_pose_time_range}, self.pose_time);
        visit({"time_scale", units::none, {0.0f, 100.0f}}, self.time_scale);
        visit({"wall_layers"}, self.wall_layers);
        visit({"climb_layers"}, self.climb_layers);
    }
};

/// Says what happened to a hand or to an object.
enum class VrHandsEventKind : std::uint8_t {
    grabbed,        ///< The hand took an object.
    released,       ///< The hand opened. Unless the other hand holds the object, its last drive is the throw.
    stuck,          ///< The object was dropped, because it could not follow the hand.
    destroyed,      ///< A body that was held or not yet clear is gone. No `collisions_on` will come for it.
    refused,        ///< Nothing was taken, because `max_vr_ignored_bodies` are held or not yet clear.
    collisions_off, ///< Stop the object colliding with the player.
    collisions_on,  ///< The object is clear of the player: let them collide again.
    took_hold,      ///< The hand took a climbing hold.
    left_hold,      ///< The hand opened, and left its climbing hold.
    slipped,        ///< The hand lost its climbing hold, which is gone, too far away or no longer climbable.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(VrHandsEventKind kind) {
    return detail::enumerator_name(kind, {"grabbed", "released", "stuck", "destroyed", "refused", "collisions_off",
                                          "collisions_on", "took_hold", "left_hold", "slipped"});
}

/// Something that happened in a step of the hands.
struct VrHandsEvent {
    VrHandsEventKind kind = VrHandsEventKind::grabbed; ///< What happened.
    VrSide side = VrSide::left;                        ///< The hand that holds the object, or last took it.
    std::uint32_t grab = 0;                            ///< That hand's count of grabs.
    Collider collider{};                               ///< The object or the climbing hold.

    /// Returns what tells this event from every other, even after a rollback.
    [[nodiscard]] EventKey key() const {
        return {static_cast<std::uint32_t>(kind), grab, static_cast<std::uint64_t>(collider.body),
                static_cast<std::uint32_t>(side)};
    }
};

/// What the host does to one body before its physics step.
struct VrDrive {
    BodyId body = BodyId::none; ///< The body.
    VrVelocity velocity{};      ///< The velocity of the centre of mass and the angular velocity to set.

    /// Set after a jump of the play space. First put the body at `to_world(*teleport, its pose)`.
    std::optional<Pose> teleport{};
};

/// One hand after a step, in the world.
struct VrHandOutput {
    Pose grip{};             ///< The controller after offsets. While it is lost it holds still in the play space.
    VrVelocity velocity{};   ///< Its filtered velocity in the game's time, with the play space's own.
    Collider held{};         ///< The object in the hand. Its body is none when there is none.
    Pose target{};           ///< Where this hand alone would have the held part, before any correction.
    Pose attached{};         ///< Where to draw the hand. It glides between its object or hold, a wall, and `grip`.
    float power = 0.0f;      ///< The power of its blow, from 0 to 1.
    VrWallContact contact{}; ///< The wall that stops a solid hand.
    Collider climbing_on{};  ///< The climbing hold in the hand. Its body is none when there is none.
    float curl = 0.0f;       ///< How far an empty, solid hand must close to keep its fingers out of walls. 1 is a fist.
};

/// What `VrHands::step` returns.
struct VrHandsOutput {
    Error error;                      ///< Why the step was refused, if it was. Leave every body alone in that case.
    VrPair<VrHandOutput> hands{};     ///< The hands.
    FixedVector<VrDrive, 2> drives{}; ///< What to do to the held and the thrown bodies.
    FixedVector<VrHandsEvent, max_vr_ignored_bodies + 8> events{}; ///< What happened. It is never short of room.
    bool crowded = false;    ///< Whether a grab left out parts, as more than `max_vr_grab_candidates` were in reach.
    VrHeadOutput head{};     ///< How much to fade the view.
    VrClimbOutput climb{};   ///< How to move a climbing player.
    std::uint32_t casts = 0; ///< The casts that the step made.
};

} // namespace whipcord
