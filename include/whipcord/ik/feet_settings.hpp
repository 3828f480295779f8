// How `Feet` is tuned. The defaults suit a person, and `bind_feet` gives settings for any other size.
#pragma once

#include "../core/scalar.hpp"
#include "../core/space.hpp"
#include "../core/spring.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "foot_ground.hpp"

#include <cstdint>

namespace whipcord {

/// How closely each foot looks at the ground.
enum class FootProbes : std::uint8_t {
    whole_sole, ///< The whole sole, the step ahead, the next landing and the belly.
    one_ray,    ///< The middle of the sole alone, for distant characters.
};

/// Returns the enumerator's name.
inline const char* name_of(FootProbes probes) { return detail::enumerator_name(probes, {"whole_sole", "one_ray"}); }

/// Returns the most casts that a step makes for each leg. A whole sole usually makes four to twelve.
constexpr std::uint32_t max_casts_per_foot(FootProbes probes) { return probes == FootProbes::one_ray ? 1 : 20; }

/// The most calls of `CollisionQuery::body` that one foot makes in one step.
inline constexpr std::uint32_t max_body_queries_per_foot = 2;

/// When a foot whose contact the host does not give counts as planted. A standing character's foot lifts again at twice
/// either value. In a stride, a low foot is also planted while it falls behind the body, however fast that goes.
struct FootContactSettings {
    float max_height = 0.06f; ///< The height of the sole's lowest point above the animation's floor. Metres, 0 to 100.
    float max_speed = 0.5f;   ///< The animated foot's speed over its ground. Metres a second, 0 to 100.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_height", units::metres, {0.0f, 100.0f}}, self.max_height);
        visit({"max_speed", units::metres_per_second, {0.0f, 100.0f}}, self.max_speed);
    }
};

/// How a planted foot is held still on its ground.
struct FootLockSettings {
    bool enabled = true; ///< Whether planted feet lock. Strides are warped only if they do.
    /// The distance from the animated foot at which the lock lets go. Metres, 0.001 to 100.
    /// In a stride, `FootStrideSettings::max_shift` is added.
    float max_distance = 0.2f;
    /// The turn from the animated heading at which the lock lets go. Radians, 0.01 to 3.
    float max_twist = degrees_to_radians(40.0f);
    Spring release{4.0f, 1.0f}; ///< Takes a foot with no lock or no ground back to the animation.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"enabled"}, self.enabled);
        visit({"max_distance", units::metres, {0.001f, 100.0f}}, self.max_distance);
        visit({"max_twist", units::radians, {0.01f, 3.0f}}, self.max_twist);
        visit({"release"}, self.release);
    }
};

/// How a swinging foot gets over the step ahead.
struct FootSwingSettings {
    /// How much of its travel a foot looks along. Seconds, 0 to 1. With 0 it also chooses no landing.
    float look_ahead = 0.15f;
    float clearance = 0.03f; ///< The height by which it aims to pass over an edge. Metres, 0.001 to 10.
    /// How fast it climbs a riser that it has reached, or comes down when late. Metres a second, 0.01 to 1000.
    float climb_speed = 3.0f;
    float max_hold = 0.25f; ///< How far it may fall behind while it climbs. Metres, 0 to 100.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"look_ahead", units::seconds, {0.0f, 1.0f}}, self.look_ahead);
        visit({"clearance", units::metres, {0.001f, 10.0f}}, self.clearance);
        visit({"climb_speed", units::metres_per_second, {0.01f, 1000.0f}}, self.climb_speed);
        visit({"max_hold", units::metres, {0.0f, 100.0f}}, self.max_hold);
    }
};

/// How the body follows the feet.
struct PelvisSettings {
    float max_drop = 0.5f;  ///< How far it may go below the animation. Metres, 0 to 100.
    float max_rise = 0.35f; ///< How far it may go above the animation. Metres, 0 to 100.
    /// Its pitch and roll together, with more than two legs. Radians, 0 to 1.4.
    float max_tilt = degrees_to_radians(35.0f);
    Spring spring{4.0f, 1.0f}; ///< Moves and turns it.
    /// The fastest that it moves ahead of its spring: down to keep a foot on the ground, or up for a folded knee or the
    /// belly. On a fast climb it is the speed of that climb. Metres a second, 0 to 1000.
    float catch_up_speed = 1.5f;
    /// The fraction of a sideways slope that a body on more than two legs takes, 0 to 1. A tall, narrow animal looks
    /// better nearly upright. Sideways is from the first leg's hip to the second's.
    float roll_weight = 1.0f;
    /// How far a body on two legs may lean to a slope, to keep `FeetInput::belly` out of it. Radians, 0 to 1.4.
    float max_lean = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_drop", units::metres, {0.0f, 100.0f}}, self.max_drop);
        visit({"max_rise", units::metres, {0.0f, 100.0f}}, self.max_rise);
        visit({"max_tilt", units::radians, {0.0f, 1.4f}}, self.max_tilt);
        visit({"spring"}, self.spring);
        visit({"catch_up_speed", units::metres_per_second, {0.0f, 1000.0f}}, self.catch_up_speed);
        visit({"roll_weight", units::none, {0.0f, 1.0f}}, self.roll_weight);
        visit({"max_lean", units::radians, {0.0f, 1.4f}}, self.max_lean);
    }
};

/// How far a stride may differ from the animation's.
struct FootStrideSettings {
    /// How far a landing may be moved, to reach a tread or to suit the character's speed. Metres, 0 to 100.
    float max_shift = 0.5f;
    /// How far two legs may turn towards the travel, when `FeetInput::animation_velocity` is set. Radians, 0 to 1.5.
    float max_turn = degrees_to_radians(60.0f);

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_shift", units::metres, {0.0f, 100.0f}}, self.max_shift);
        visit({"max_turn", units::radians, {0.0f, 1.5f}}, self.max_turn);
    }
};

/// What a leg's joints may do. The animation itself may always go further.
struct LegLimits {
    float max_bend = degrees_to_radians(145.0f); ///< How far a knee may fold from straight. Radians, 0.5 to pi.
    /// How far a heel may lift in a stride, before the pelvis drops. Radians, 0 to 1.4.
    float max_heel_lift = degrees_to_radians(45.0f);

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"max_bend", units::radians, {0.5f, pi}}, self.max_bend);
        visit({"max_heel_lift", units::radians, {0.0f, 1.4f}}, self.max_heel_lift);
    }
};

/// Everything that a designer tunes in `Feet`.
struct FeetSettings {
    Space space{};                              ///< The host's axes and unit.
    FootProbes probes = FootProbes::whole_sole; ///< How closely each foot looks at the ground.
    float position_weight = 1.0f;   ///< The fraction of the feet's and the pelvis's moves that is applied, 0 to 1.
    float rotation_weight = 1.0f;   ///< The fraction of the ground's slope that a sole takes, 0 to 1.
    Spring foot_spring{8.0f, 1.0f}; ///< Smooths jumps in the height and the slope of a foot's ground.
    /// A foot that moves further than this over its ground in one step has teleported. Metres, 0.01 to 1000.
    float teleport_distance = 2.0f;
    FootGroundSettings ground{};   ///< What counts as ground.
    AnkleLimits ankle{};           ///< How far a foot may tilt.
    FootContactSettings contact{}; ///< When a foot counts as planted.
    FootLockSettings lock{};       ///< How a planted foot is held.
    FootSwingSettings swing{};     ///< How a swinging foot gets over a step.
    PelvisSettings pelvis{};       ///< How the body follows the feet.
    FootStrideSettings stride{};   ///< How far a stride may differ from the animation's.
    LegLimits leg{};               ///< What knees and heels may do.

    /// Returns the defaults in the host's units.
    static FeetSettings defaults(const Space& space = {}) { return detail::scaled_to(space, FeetSettings{}); }

    /// Returns settings for a distant character: one ray a foot, and no locks.
    static FeetSettings distant(const Space& space = {}) {
        FeetSettings settings = defaults(space);
        settings.probes = FootProbes::one_ray;
        settings.lock.enabled = false;
        return settings;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"probes"}, self.probes);
        visit({"position_weight", units::none, {0.0f, 1.0f}}, self.position_weight);
        visit({"rotation_weight", units::none, {0.0f, 1.0f}}, self.rotation_weight);
        visit({"foot_spring"}, self.foot_spring);
        visit({"teleport_distance", units::metres, {0.01f, 1000.0f}}, self.teleport_distance);
        visit({"ground"}, self.ground);
        visit({"ankle"}, self.ankle);
        visit({"contact"}, self.contact);
        visit({"lock"}, self.lock);
        visit({"swing"}, self.swing);
        visit({"pelvis"}, self.pelvis);
        visit({"stride"}, self.stride);
        visit({"leg"}, self.leg);
    }
};

} // namespace whipcord
