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

/// How the player has chosen to play.
enum class VrPosture : std::uint8_t {
    standing, ///< On their feet, free to walk, crouch, kneel and lie down.
    seated,   ///< On a chair.
};

/// Returns the enumerator's name.
inline const char* name_of(VrPosture posture) { return detail::enumerator_name(posture, {"standing", "seated"}); }

/// How the body decides which way the torso faces.
struct VrHeadingSettings {
    Spring spring{3.3f, 1.0f}; ///< The spring that turns the torso. A higher frequency turns it sooner.
    float hand_weight = 0.84f; ///< The fraction of the heading that the hands decide, 0 to 0.9. The head has the rest.

    /// How far the head turns before it drags the torso along: 0 to 2.5 radians.
    float glance_angle = degrees_to_radians(80.0f);

    /// The time constant with which a look becomes a turn while the hands are still: 0.05 to 1000 s.
    float glance_time = 8.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"spring"}, self.spring);
        visit({"hand_weight", units::none, {0.0f, 0.9f}}, self.hand_weight);
        visit({"glance_angle", units::radians, {0.0f, 2.5f}}, self.glance_angle);
        visit({"glance_time", units::seconds, {0.05f, 1000.0f}}, self.glance_time);
    }
};

/// How the feet step. Lengths are for the default proportions, and grow with the legs.
struct VrStepSettings {
    float length = 0.7f;          ///< The length of a step at 1.4 m/s: 0.2 to 1.2 m. Faster steps are longer.
    float height = 0.07f;         ///< How high a walking step lifts the foot: 0 to 0.4 m.
    float standing_time = 0.55f;  ///< The time from one step to the next when turning or settling: 0.1 to 2 s.
    float start_distance = 0.23f; ///< How far a foot is from its place under the body when it steps: 0.02 to 0.5 m.

    /// How far a foot is turned from the hips when it steps: 0.1 to 1.5 radians.
    float start_angle = degrees_to_radians(33.0f);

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
    bool enabled = true;        ///< Whether to ask the world. Without it, feet stay on the play space's floor.
    Spring spring{8.0f, 1.0f};  ///< The spring that smooths jumps in the height and the slope under a foot.
    FootGroundSettings probe{}; ///< How far each foot looks for ground, and how steep it may be.
    AnkleLimits ankle{};        ///< How far a foot may tilt to lie on the ground.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"enabled"}, self.enabled);
        visit({"spring"}, self.spring);
        visit({"probe"}, self.probe);
        visit({"ankle"}, self.ankle);
    }
};

/// What a part of the body does when its device loses tracking.
struct VrLossSettings {
    float hold_time = 0.5f;     ///< How long it keeps its pose: 0 to 60 s.
    Spring relax{0.8f, 1.0f};   ///< The spring that then lowers a hand to the side, or sets a head upright.
    Spring recover{3.0f, 1.0f}; ///< The spring that takes it back to the device when that is found.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hold_time", units::seconds, {0.0f, 60.0f}}, self.hold_time);
        visit({"relax"}, self.relax);
        visit({"recover"}, self.recover);
    }
};

/// How trackers are worn: each joint's pose in its tracker's own frame. Each offset is shorter than a metre.
struct VrTrackerOffsets {
    Pose hips{};         ///< The pelvis in the frame of the tracker on the hips.
    VrPair<Pose> feet{}; ///< Each ankle in the frame of the tracker on that foot.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"hips"}, self.hips);
        visit({"feet"}, self.feet);
    }
};

/// The settings of a VR body.
struct VrBodySettings {
    Space space{};                           ///< The host's axes and units.
    VrProportions proportions{};             ///< The size of the player. `VrBody::calibrate` sets it.
    VrPosture posture = VrPosture::standing; ///< Whether the player stands or is on a chair.
    float seated_eye_height = 1.22f;         ///< The height of the eyes when upright on the chair: 0.3 to 2.6 m.
    float shoulder_reach = 0.08f;       ///< How far a shoulder follows a hand that the arm cannot reach: 0 to 0.3 m.
    VrOffsets offsets{};                ///< Converts devices that do not follow OpenXR's conventions.
    VrHeadingSettings heading{};        ///< Which way the torso faces.
    VrStepSettings step{};              ///< How the feet step.
    VrGroundSettings ground{};          ///< How the feet meet the ground.
    VrLossSettings loss{};              ///< What happens when a device loses tracking.
    VrTrackerOffsets tracker_offsets{}; ///< How trackers are worn. `VrBody::calibrate_trackers` sets it.

    /// How long a head stays still at a kneeling height before the crouch becomes a kneel: 0 to 3600 s.
    float kneel_time = 3.0f;

    /// Returns the default settings in the host's axes and units.
    static VrBodySettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrBodySettings{}); }

    /// Returns the default settings for a player on a chair.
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
        visit({"tracker_offsets"}, self.tracker_offsets);
        visit({"kneel_time", units::seconds, {0.0f, 3600.0f}}, self.kneel_time);
    }
};

/// Returns the error that `VrBody::configure` would return for these settings.
WHIPCORD_INLINE Error validate(const VrBodySettings& settings);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/body/settings_inl.hpp"
#endif
