// How `VrBody` is tuned. The defaults suit a standing adult.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/scalar.hpp"
#include "../core/space.hpp"
#include "../core/spring.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "../ik/foot_ground.hpp"
#include "body_proportions.hpp"
#include "tracking.hpp"

#include <cstdint>

namespace whipcord {

enum class VrPosture : std::uint8_t { standing, seated };

inline const char* name_of(VrPosture posture) { return detail::enumerator_name(posture, {"standing", "seated"}); }

struct VrHeadingSettings {
    Spring spring{3.3f, 1.0f};                      ///< Turns the torso.
    float hand_weight = 0.84f;                      ///< The hands' share of the heading; the head has the rest.
    float glance_angle = degrees_to_radians(80.0f); ///< How far the head turns before it drags the torso along.
    float glance_time = 8.0f; ///< With the hands still, the time constant with which a look becomes a turn.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"spring"}, self.spring);
        visit({"hand_weight", units::none, {0.0f, 0.9f}}, self.hand_weight);
        visit({"glance_angle", units::radians, {0.0f, 2.5f}}, self.glance_angle);
        visit({"glance_time", units::seconds, {0.05f, 1000.0f}}, self.glance_time);
    }
};

/// Lengths are for the default proportions, and grow with the legs.
struct VrStepSettings {
    float length = 0.7f;                           ///< Of a step at 1.4 m/s. Faster steps are longer.
    float height = 0.07f;                          ///< Of the arc of a walking step.
    float standing_time = 0.55f;                   ///< From one step to the next, when turning or settling.
    float start_distance = 0.23f;                  ///< From its place under the body, at which a foot steps.
    float start_angle = degrees_to_radians(33.0f); ///< From the heading of the hips, likewise.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"length", units::metres, {0.2f, 1.2f}}, self.length);
        visit({"height", units::metres, {0.0f, 0.4f}}, self.height);
        visit({"standing_time", units::seconds, {0.1f, 2.0f}}, self.standing_time);
        visit({"start_distance", units::metres, {0.02f, 0.5f}}, self.start_distance);
        visit({"start_angle", units::radians, {0.1f, 1.5f}}, self.start_angle);
    }
};

/// How feet meet ground that is not the play space's floor.
struct VrGroundSettings {
    bool enabled = true;       ///< Off, feet stay on the play space's floor and the world is never asked.
    Spring spring{8.0f, 1.0f}; ///< Smooths jumps in the height and the slope under a foot.
    FootGroundSettings probe{};
    AnkleLimits ankle{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"enabled"}, self.enabled);
        visit({"spring"}, self.spring);
        visit({"probe"}, self.probe);
        visit({"ankle"}, self.ankle);
    }
};

/// What a head or a hand does when its device loses tracking.
struct VrLossSettings {
    float hold_time = 0.5f;     ///< It keeps its pose for this long.
    Spring relax{0.8f, 1.0f};   ///< Then a hand sinks to the side, and a head comes level.
    Spring recover{3.0f, 1.0f}; ///< Takes it back to the device.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hold_time", units::seconds, {0.0f, 60.0f}}, self.hold_time);
        visit({"relax"}, self.relax);
        visit({"recover"}, self.recover);
    }
};

struct VrBodySettings {
    Space space{};
    VrProportions proportions{}; ///< `VrBody::calibrate` sets these.
    VrPosture posture = VrPosture::standing;
    float seated_eye_height = 1.22f; ///< Above the floor, sitting upright. Used only when seated.
    float shoulder_reach = 0.08f;    ///< How far a shoulder follows a hand that the arm alone cannot reach.
    VrOffsets offsets{};
    VrHeadingSettings heading{};
    VrStepSettings step{};
    VrGroundSettings ground{};
    VrLossSettings loss{};

    static VrBodySettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrBodySettings{}); }

    static VrBodySettings seated(const Space& space = {}) {
        VrBodySettings settings = defaults(space);
        settings.posture = VrPosture::seated;
        return settings;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"proportions"}, self.proportions);
        visit({"posture"}, self.posture);
        visit({"seated_eye_height", units::metres, {0.3f, 2.6f}}, self.seated_eye_height);
        visit({"shoulder_reach", units::metres, {0.0f, 0.3f}}, self.shoulder_reach);
        visit({"offsets"}, self.offsets);
        visit({"heading"}, self.heading);
        visit({"step"}, self.step);
        visit({"ground"}, self.ground);
        visit({"loss"}, self.loss);
    }
};

/// Why `VrBody::configure` would refuse these settings, if it would.
WHIPCORD_INLINE Error validate(const VrBodySettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/settings_inl.hpp"
#endif
