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

enum class RopeModel : std::uint8_t {
    stiffness, ///< Elastic, by `stiffness` and `damping`. A heavier player hangs lower.
    frequency, ///< Elastic, by `frequency` and `damping_ratio`. It feels the same at any mass.
    rigid,     ///< No stretch and no rebound.
};

inline const char* name_of(RopeModel model) {
    return detail::enumerator_name(model, {"stiffness", "frequency", "rigid"});
}

/// What becomes of a shot that is longer than the rest length.
enum class LongShot : std::uint8_t { winch, keep };

inline const char* name_of(LongShot rule) { return detail::enumerator_name(rule, {"winch", "keep"}); }

/// The values written here are the elastic preset in metres. `fields` gives each unit and range.
struct GrappleSettings {
    Space space{};

    LayerMask hook_layers = all_layers; ///< What the hook holds on. Anything solid blocks the line of sight.
    float range = 60.0f;                ///< From the eye. The winch pays out no more than this.
    float aim_radius = 0.12f;
    float assist_angle = 0.17f; ///< Half the cone in which the host's grapple points are picked. 0 is off.
    float aim_time = 0.0f;      ///< From the press to the shot.
    float hook_speed = 0.0f;    ///< 0 attaches at once.
    float retract_speed = 80.0f;

    RopeModel model = RopeModel::stiffness;
    float stiffness = 850.0f;
    float damping = 55.0f; ///< Acts only while the rope lengthens.
    float frequency = 0.52f;
    float damping_ratio = 0.105f;
    float max_tension = 18000.0f;   ///< A rigid rope heeds it only while it fights a second one.
    float max_outward_speed = 0.0f; ///< While taut. 0 is no limit.
    float break_tension = 0.0f;     ///< 0 never breaks.
    float break_stretch = 0.0f;     ///< 0 never breaks.

    float rest_length = 18.0f;
    LongShot long_shot = LongShot::winch;
    float min_length = 3.0f;
    float reel_in_speed = 8.0f;
    float reel_out_speed = 10.0f;
    float max_reel_spin = 225.0f; ///< The winch holds while tangential speed^2 / distance is over this.

    float zip_speed = 25.0f;
    float zip_acceleration = 90.0f;
    float zip_arrival = 1.5f; ///< How near the anchor a zip lets go.

    float steer_acceleration = 28.0f;
    float max_assisted_speed = 30.0f; ///< Neither steering nor the release boost adds speed above this.
    float release_boost = 1.05f;      ///< Multiplies tangential speed.
    float boost_charge_time = 0.5f;   ///< How long the rope must have pulled to earn the boost.
    float swing_speed = 0.5f;         ///< Above this tangential speed, attached becomes swinging.
    float swing_hysteresis = 0.2f;    ///< Swinging ends this far below `swing_speed`.

    static GrappleSettings defaults(const Space& space = {}) { return detail::scaled_to(space, GrappleSettings{}); }

    /// The default: an 80 kg player hangs 0.9 m below the rope's length.
    static GrappleSettings elastic(const Space& space = {}) { return defaults(space); }

    static GrappleSettings rigid(const Space& space = {}) {
        GrappleSettings settings;
        settings.model = RopeModel::rigid;
        return detail::scaled_to(space, settings);
    }

    /// Soft and lively: an 80 kg player hangs 3.9 m below the rope's length.
    static GrappleSettings bungee(const Space& space = {}) {
        GrappleSettings settings;
        settings.stiffness = 200.0f;
        settings.damping = 12.0f;
        settings.long_shot = LongShot::keep;
        return detail::scaled_to(space, settings);
    }

    /// The default rope, with a fall caught at once and hardly any bounce.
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
    }
};

/// Returns the error that `configure` would return for these settings.
WHIPCORD_INLINE Error validate(const GrappleSettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hook/settings_inl.hpp"
#endif
