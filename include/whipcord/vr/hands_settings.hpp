// How `VrHands` is tuned.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "strike.hpp"
#include "tracking.hpp"

namespace whipcord {

struct VrGrabSettings {
    float reach = 0.1f;          ///< From the grip to an object's surface.
    float handle_reach = 0.15f;  ///< From the grip to a handle that it snaps to.
    float max_mass = 100.0f;     ///< Anything heavier is not picked.
    float close_squeeze = 0.6f;  ///< The hand closes at this squeeze,
    float open_squeeze = 0.35f;  ///< and opens below this.
    float catching_time = 0.15f; ///< A hand that closed this long ago still takes what comes into reach.
    float stuck_distance = 0.3f; ///< An object this far from the hand
    float stuck_time = 0.4f;     ///< for this long is dropped.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"reach", units::metres, {0.001f, 2.0f}}, self.reach);
        visit({"handle_reach", units::metres, {0.0f, 2.0f}}, self.handle_reach);
        visit({"max_mass", units::kilograms, {0.001f, 1e6f}}, self.max_mass);
        visit({"close_squeeze", units::none, {0.01f, 1.0f}}, self.close_squeeze);
        visit({"open_squeeze", units::none, {0.01f, 1.0f}}, self.open_squeeze);
        visit({"catching_time", units::seconds, {0.0f, 10.0f}}, self.catching_time);
        visit({"stuck_distance", units::metres, {0.01f, 10.0f}}, self.stuck_distance);
        visit({"stuck_time", units::seconds, {0.0f, 60.0f}}, self.stuck_time);
    }
};

struct VrDriveSettings {
    float max_force = 400.0f;        ///< Of each hand. It carries the object's weight too.
    float max_torque = 40.0f;        ///< Of each hand.
    float max_acceleration = 400.0f; ///< For objects so light that the force is no limit.
    float catch_up_speed = 3.0f;     ///< At which a gap to the hand closes, and so the hardest push on a wall.
    float catch_up_spin = 20.0f;     ///< The same for a turn.
    float gravity = 9.81f;           ///< What the host's physics will add against `space.up`. 0 if it adds none.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_force", units::newtons, {0.1f, 1e5f}}, self.max_force);
        visit({"max_torque", {"N m", 2}, {0.001f, 1e3f}}, self.max_torque);
        visit({"max_acceleration", units::metres_per_second_squared, {1.0f, 1e4f}}, self.max_acceleration);
        visit({"catch_up_speed", units::metres_per_second, {0.1f, 100.0f}}, self.catch_up_speed);
        visit({"catch_up_spin", units::radians_per_second, {0.1f, 200.0f}}, self.catch_up_spin);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 100.0f}}, self.gravity);
    }
};

struct VrMotionSettings {
    float history_time = 0.06f;   ///< Over which a hand's velocity is filtered. It lags by half of this.
    float max_hand_speed = 20.0f; ///< A device that moves faster has glitched, and the move is not counted.
    float jump_speed = 8.0f;      ///< A sudden change this large in the play space's velocity is a teleport,
    float jump_spin = 4.5f;       ///< and in its spin, a snap turn.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"history_time", units::seconds, {0.005f, 0.5f}}, self.history_time);
        visit({"max_hand_speed", units::metres_per_second, {1.0f, 100.0f}}, self.max_hand_speed);
        visit({"jump_speed", units::metres_per_second, {0.1f, 1e3f}}, self.jump_speed);
        visit({"jump_spin", units::radians_per_second, {0.1f, 1e3f}}, self.jump_spin);
    }
};

/// What a released object must leave before it collides with the player again.
struct VrClearanceSettings {
    float body_radius = 0.3f;  ///< Of a capsule from the floor to the head, when the input gives no shapes,
    float hand_radius = 0.06f; ///< and of a ball at each grip.
    float margin = 0.02f;      ///< Added to every shape.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body_radius", units::metres, {0.0f, 2.0f}}, self.body_radius);
        visit({"hand_radius", units::metres, {0.0f, 1.0f}}, self.hand_radius);
        visit({"margin", units::metres, {0.0f, 1.0f}}, self.margin);
    }
};

struct VrHandsSettings {
    Space space{};
    VrOffsets offsets{};
    VrGrabSettings grab{};
    VrDriveSettings drive{};
    VrMotionSettings motion{};
    VrStrikeSettings strike{};
    VrClearanceSettings clearance{};

    static VrHandsSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrHandsSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"offsets"}, self.offsets);
        visit({"grab"}, self.grab);
        visit({"drive"}, self.drive);
        visit({"motion"}, self.motion);
        visit({"strike"}, self.strike);
        visit({"clearance"}, self.clearance);
    }
};

WHIPCORD_INLINE Error validate(const VrHandsSettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_settings_inl.hpp"
#endif
