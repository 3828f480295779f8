// What a designer tunes on a grapple, and the presets.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <cstdint>

namespace whipcord {

/// How the rope stretches.
enum class RopeModel : std::uint8_t {
    stiffness, ///< Elastic, by `stiffness` and `damping`. A heavier player hangs lower.
    frequency, ///< Elastic, by `frequency` and `damping_ratio`. It feels the same at any mass.
    rigid,     ///< No stretch and no rebound.
};

/// Returns the enumerator's name.
inline const char* name_of(RopeModel model) {
    return detail::enumerator_name(model, {"stiffness", "frequency", "rigid"});
}

/// What becomes of a shot that is longer than the rest length.
enum class LongShot : std::uint8_t {
    winch, ///< The winch reels it in to `rest_length`, until the player reels.
    keep,  ///< It keeps its length.
};

/// Returns the enumerator's name.
inline const char* name_of(LongShot rule) { return detail::enumerator_name(rule, {"winch", "keep"}); }

/// What a designer tunes on a grapple. The values written here are the elastic preset, in metres.
struct GrappleSettings {
    Space space{}; ///< The host's up axis, handedness and unit of length.

    /// The layers that the hook holds on, at least one. Anything solid blocks the line of sight.
    LayerMask hook_layers = all_layers;
    float range = 60.0f; ///< The reach of a shot from the eye, and the most that the winch pays out, 0.5 to 1000 m.
    float aim_radius = 0.12f;    ///< The radius of the shot's sphere cast, 0 to 2 m.
    float assist_angle = 0.17f;  ///< Half the cone in which aim assist picks a grapple point, 0 (off) to 1.5 rad.
    float aim_time = 0.0f;       ///< The time from the press to the shot, 0 to 10 s.
    float hook_speed = 0.0f;     ///< The speed at which the hook flies, up to 1000 m/s. 0 attaches at once.
    float retract_speed = 80.0f; ///< The speed at which a loose rope comes back, 1 to 1000 m/s.

    RopeModel model = RopeModel::stiffness; ///< Which of the next two pairs of settings counts, if either.
    float stiffness = 850.0f; ///< The rope's spring constant k, 1 to 1e7 N/m. A player hangs m g / k below its length.
    float damping = 55.0f;    ///< The rope's damping, 0 to 1e5 N s/m. It acts only while the rope lengthens.
    float frequency = 0.52f;  ///< The frequency of the bounce at any mass, 0.05 to 50 Hz.
    float damping_ratio = 0.105f; ///< The damping of that bounce, 0 to 10. 1 is critical damping.
    /// The most that an elastic rope pulls, 1 to 1e6 N. It limits a rigid rope only while that fights a second one.
    float max_tension = 18000.0f;
    float max_outward_speed = 0.0f; ///< The fastest that a taut rope stretches, up to 100 m/s. 0 is no limit.
    float break_tension = 0.0f;     ///< The tension at which the rope breaks, up to 1e6 N. With 0 it never does.
    float break_stretch = 0.0f;     ///< The stretch at which the rope breaks, up to 1000 m. With 0 it never does.

    float rest_length = 18.0f; ///< The length that a long shot is reeled in to, from `min_length` to `range`, in m.
    LongShot long_shot = LongShot::winch; ///< Whether a long shot is reeled in.
    float min_length = 3.0f;              ///< The shortest that the winch makes the rope, from 0.1 m.
    float reel_in_speed = 8.0f;           ///< The winch's full speed inwards, 0 to 100 m/s.
    float reel_out_speed = 10.0f;         ///< The winch's full speed outwards, 0 to 100 m/s.
    /// The winch holds while the player's centripetal acceleration, v^2 / distance, is over this, 1 to 1e5 m/s^2.
    float max_reel_spin = 225.0f;

    float zip_speed = 25.0f;        ///< The speed at which a zip pulls the player to the anchor, 1 to 200 m/s.
    float zip_acceleration = 90.0f; ///< The acceleration of a zip, 1 to 2000 m/s^2. Keep it well over gravity.
    float zip_arrival = 1.5f;       ///< The distance from the anchor at which a zip lets go, 0.1 to 100 m.

    /// The acceleration at full stick, 0 to 500 m/s^2. It holds the player atan(a / g) away from straight down.
    float steer_acceleration = 28.0f;
    float max_assisted_speed = 30.0f; ///< Neither steering nor the boost adds speed above this, 0 to 500 m/s.
    float release_boost = 1.05f;      ///< The factor on the speed across the rope when the player lets go, 1 to 2.
    float boost_charge_time = 0.5f;   ///< How long the rope must have pulled to earn the boost, 0 to 10 s.
    float swing_speed = 0.5f; ///< The speed across the rope above which `attached` becomes `swinging`, 0 to 50 m/s.
    float swing_hysteresis = 0.2f; ///< How far below `swing_speed` swinging ends, from 0 m/s to that speed.

    /// The speed that a zip has braked to when it arrives, up to 200 m/s. With 0 it does not brake.
    float zip_exit_speed = 0.0f;
    /// Steering adds no speed to a swing that would already reach this angle from straight down, up to 3.14 rad. Above
    /// that it still turns and brakes. 0 is no limit.
    float max_steer_angle = 0.0f;

    /// Returns the default settings in the host's units.
    static GrappleSettings defaults(const Space& space = {}) { return detail::scaled_to(space, GrappleSettings{}); }

    /// Returns the preset to start a game from: a firm rope that feels the same at any mass, steering that cannot loop
    /// the player, a hook that is seen to fly, and a zip that brakes.
    static GrappleSettings recommended(const Space& space = {}) {
        GrappleSettings settings;
        settings.hook_speed = 120.0f;
        settings.model = RopeModel::frequency;
        settings.frequency = 1.2f;
        settings.damping_ratio = 0.7f;
        settings.max_tension = 60000.0f;
        settings.max_reel_spin = 40.0f;
        settings.steer_acceleration = 7.0f;
        settings.max_steer_angle = 1.2f;
        settings.zip_exit_speed = 4.0f;
        return detail::scaled_to(space, settings);
    }

    /// Returns the default rope, on which an 80 kg player hangs 0.9 m below the rope's length.
    static GrappleSettings elastic(const Space& space = {}) { return defaults(space); }

    /// Returns a rope with no stretch and no rebound.
    static GrappleSettings rigid(const Space& space = {}) {
        GrappleSettings settings;
        settings.model = RopeModel::rigid;
        return detail::scaled_to(space, settings);
    }

    /// Returns a soft and lively rope, on which an 80 kg player hangs 3.9 m below the rope's length.
    static GrappleSettings bungee(const Space& space = {}) {
        GrappleSettings settings;
        settings.stiffness = 200.0f;
        settings.damping = 12.0f;
        settings.long_shot = LongShot::keep;
        return detail::scaled_to(space, settings);
    }

    /// Returns the default rope, with a fall caught at once and hardly any bounce.
    static GrappleSettings arcade(const Space& space = {}) {
        GrappleSettings settings;
        settings.max_outward_speed = 1.5f;
        return detail::scaled_to(space, settings);
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        constexpr Unit speed = units::metres_per_second;
        constexpr Unit acceleration = units::metres_per_second_squared;
        visit({"space"}, self.space);
        visit({"hook_layers"}, self.hook_layers);
        visit({"range", units::metres, {0.5f, 1000.0f}}, self.range);
        visit({"aim_radius", units::metres, {0.0f, 2.0f}}, self.aim_radius);
        visit({"assist_angle", units::radians, {0.0f, 1.5f}}, self.assist_angle);
        visit({"aim_time", units::seconds, {0.0f, 10.0f}}, self.aim_time);
        visit({"hook_speed", speed, {0.0f, 1000.0f}}, self.hook_speed);
        visit({"retract_speed", speed, {1.0f, 1000.0f}}, self.retract_speed);
        visit({"model"}, self.model);
        visit({"stiffness", units::newtons_per_metre, {1.0f, 1e7f}}, self.stiffness);
        visit({"damping", units::newton_seconds_per_metre, {0.0f, 1e5f}}, self.damping);
        visit({"frequency", units::hertz, {0.05f, 50.0f}}, self.frequency);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"max_tension", units::newtons, {1.0f, 1e6f}}, self.max_tension);
        visit({"max_outward_speed", speed, {0.0f, 100.0f}}, self.max_outward_speed);
        visit({"break_tension", units::newtons, {0.0f, 1e6f}}, self.break_tension);
        visit({"break_stretch", units::metres, {0.0f, 1000.0f}}, self.break_stretch);
        visit({"rest_length", units::metres, {0.1f, 1000.0f}}, self.rest_length);
        visit({"long_shot"}, self.long_shot);
        visit({"min_length", units::metres, {0.1f, 1000.0f}}, self.min_length);
        visit({"reel_in_speed", speed, {0.0f, 100.0f}}, self.reel_in_speed);
        visit({"reel_out_speed", speed, {0.0f, 100.0f}}, self.reel_out_speed);
        visit({"max_reel_spin", acceleration, {1.0f, 1e5f}}, self.max_reel_spin);
        visit({"zip_speed", speed, {1.0f, 200.0f}}, self.zip_speed);
        visit({"zip_acceleration", acceleration, {1.0f, 2000.0f}}, self.zip_acceleration);
        visit({"zip_arrival", units::metres, {0.1f, 100.0f}}, self.zip_arrival);
        visit({"steer_acceleration", acceleration, {0.0f, 500.0f}}, self.steer_acceleration);
        visit({"max_assisted_speed", speed, {0.0f, 500.0f}}, self.max_assisted_speed);
        visit({"release_boost", units::none, {1.0f, 2.0f}}, self.release_boost);
        visit({"boost_charge_time", units::seconds, {0.0f, 10.0f}}, self.boost_charge_time);
        visit({"swing_speed", speed, {0.0f, 50.0f}}, self.swing_speed);
        visit({"swing_hysteresis", speed, {0.0f, 50.0f}}, self.swing_hysteresis);
        visit({"zip_exit_speed", speed, {0.0f, 200.0f}}, self.zip_exit_speed);
        visit({"max_steer_angle", units::radians, {0.0f, pi}}, self.max_steer_angle);
    }
};

/// Returns the error that `configure` would return for these settings.
WHIPCORD_INLINE Error validate(const GrappleSettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hook/settings_inl.hpp"
#endif
