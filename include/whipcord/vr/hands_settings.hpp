// How `VrHands` is tuned.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "climb.hpp"
#include "solid_hands.hpp"
#include "strike.hpp"
#include "tracking.hpp"

namespace whipcord {

/// What a hand takes, and when it lets go.
struct VrGrabSettings {
    float reach = 0.1f;          ///< The longest distance from the grip to an object's surface, from 0.001 to 2 m.
    float handle_reach = 0.15f;  ///< The longest distance from the grip to a handle, from 0 to 2 m.
    float max_mass = 100.0f;     ///< The heaviest object that a hand takes, from 0.001 to 1e6 kg.
    float close_squeeze = 0.6f;  ///< The hand closes at this squeeze, from 0.01 to 1.
    float open_squeeze = 0.35f;  ///< The hand opens below this squeeze, from 0.01 to `close_squeeze`.
    float catching_time = 0.15f; ///< For this long after closing, a hand takes what comes. From 0 to 10 s.
    float stuck_distance = 0.3f; ///< An object this far from the hand is stuck. From 0.01 to 10 m.
    float stuck_time = 0.4f;     ///< An object that is stuck for this long is dropped. From 0 to 60 s.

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

/// How strongly a hand moves what it holds.
struct VrDriveSettings {
    float max_force = 400.0f;        ///< Each hand's force, which also bears the weight. From 0.1 to 1e5 N.
    float max_torque = 40.0f;        ///< Each hand's torque, from 0.001 to 1000 N m.
    float max_acceleration = 400.0f; ///< The limit for light objects, from 1 to 1e4 m/s^2.
    float catch_up_speed = 3.0f;     ///< The speed at which a gap to the hand closes, from 0.1 to 100 m/s.
    float catch_up_spin = 20.0f;     ///< The speed at which an angle to the hand closes, from 0.1 to 200 rad/s.
    float gravity = 9.81f;           ///< The gravity that the host's physics will add, from 0 to 100 m/s^2.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_force", units::newtons, {0.1f, 1e5f}}, self.max_force);
        visit({"max_torque", {"N m", 2}, {0.001f, 1e3f}}, self.max_torque);
        visit({"max_acceleration", units::metres_per_second_squared, {1.0f, 1e4f}}, self.max_acceleration);
        visit({"catch_up_speed", units::metres_per_second, {0.1f, 100.0f}}, self.catch_up_speed);
        visit({"catch_up_spin", units::radians_per_second, {0.1f, 200.0f}}, self.catch_up_spin);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 100.0f}}, self.gravity);
    }
};

/// How velocities are read from poses.
struct VrMotionSettings {
    float history_time = 0.06f;   ///< A hand's velocity is filtered over this time, and lags by half. 0.005 to 0.5 s.
    float max_hand_speed = 20.0f; ///< A device that is suddenly faster than this has glitched. 1 to 100 m/s.
    float jump_speed = 8.0f;      ///< The play space has jumped if its velocity changes by this. 0.1 to 1000 m/s.
    float jump_spin = 4.5f;       ///< It has snap-turned if its spin changes by this. From 0.1 to 1000 rad/s.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"history_time", units::seconds, {0.005f, 0.5f}}, self.history_time);
        visit({"max_hand_speed", units::metres_per_second, {1.0f, 100.0f}}, self.max_hand_speed);
        visit({"jump_speed", units::metres_per_second, {0.1f, 1e3f}}, self.jump_speed);
        visit({"jump_spin", units::radians_per_second, {0.1f, 1e3f}}, self.jump_spin);
    }
};

/// The player's shapes when the input gives none. A released object must leave them before it collides again.
struct VrClearanceSettings {
    float body_radius = 0.3f;  ///< The radius of a capsule from the floor to the head, from 0 to 2 m.
    float hand_radius = 0.06f; ///< The radius of a ball at each grip, from 0 to 1 m.
    float margin = 0.02f;      ///< The gap to keep from every shape, the input's too. From 0 to 1 m.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body_radius", units::metres, {0.0f, 2.0f}}, self.body_radius);
        visit({"hand_radius", units::metres, {0.0f, 1.0f}}, self.hand_radius);
        visit({"margin", units::metres, {0.0f, 1.0f}}, self.margin);
    }
};

/// How `VrHands` is tuned.
struct VrHandsSettings {
    Space space{};                   ///< The host's axes and unit of length.
    VrOffsets offsets{};             ///< Converts devices that do not follow OpenXR's conventions.
    VrGrabSettings grab{};           ///< What a hand takes.
    VrDriveSettings drive{};         ///< How strong a hand is.
    VrMotionSettings motion{};       ///< How velocities are read.
    VrStrikeSettings strike{};       ///< How a blow gains power.
    VrClearanceSettings clearance{}; ///< The player's shapes.
    VrSolidSettings solid{};         ///< How the hands and the head meet walls.
    VrClimbSettings climb{};         ///< How the player climbs.

    /// Returns the default settings in the host's axes and units.
    static VrHandsSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrHandsSettings{}); }

    /// Returns the recommended settings: the defaults, with solid hands and the head's fade.
    static VrHandsSettings solid_hands(const Space& space = {}) {
        VrHandsSettings settings = defaults(space);
        settings.solid.enabled = true;
        return settings;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"offsets"}, self.offsets);
        visit({"grab"}, self.grab);
        visit({"drive"}, self.drive);
        visit({"motion"}, self.motion);
        visit({"strike"}, self.strike);
        visit({"clearance"}, self.clearance);
        visit({"solid"}, self.solid);
        visit({"climb"}, self.climb);
    }
};

/// Returns the error that `configure` would return for these settings.
WHIPCORD_INLINE Error validate(const VrHandsSettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hands/hands_settings_inl.hpp"
#endif
