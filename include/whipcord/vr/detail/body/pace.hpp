// The walk that suits a velocity: how long and how quick its steps are, and where the feet belong under the body.
//
// Lengths and speeds are for the default legs. Values with no other reason were matched to motion capture.
#pragma once

#include "../../../core/pose.hpp"
#include "../../body_proportions.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "room.hpp"
#include "torso.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// Metres between the ankles when the shoes touch.
inline constexpr float narrowest_stance = 0.1f;

/// Metres. Two side steps and a closed stance are as wide as legs go.
inline constexpr float longest_side_step = 0.34f;

struct Pace {
    glm::vec3 velocity{0.0f};      ///< Over the ground.
    float rate = 0.0f;             ///< Steps a second.
    float swing = 0.0f;            ///< How many steps' time a foot is in the air. Above 1 the body is running.
    float arc = 0.0f;              ///< The height of a step.
    float scale = 1.0f;            ///< The legs' length against the default's.
    float side_step = 0.0f;        ///< How far each step takes the body sideways.
    float sidling = 0.0f;          ///< From 0 for the sway of a walk to 1 for true side steps.
    VrSide leading = VrSide::left; ///< The side that the body is moving to.
};

/// What the upper body says about the legs: a foot goes forward with the opposite hand, and the head sways towards it.
struct ArmBeat {
    float phase = 0.0f; ///< Steps since the left foot lifted, from 0 to 2.
    float trust = 0.0f; ///< 0 unless the player is really walking forward, and swinging both arms.
};

/// What the gait needs to know for one tick.
struct GaitCues {
    VrStepSettings settings{}; ///< In metres.
    VrPair<Pose> homes{};      ///< Where the feet belong.
    glm::quat heading = identity_rotation();
    Pace pace{};
    ArmBeat beat{};
};

/// `velocity` is smoothed, and `at_once` has a joystick's sudden changes in it.
///
/// Feet that do not cross open and close by two side steps in each stride, so side steps are short and quick.
inline Pace pace_for(const GaitCues& cues, const VrProportions& size, glm::vec3 velocity, const glm::vec3& at_once) {
    constexpr float fastest = 20.0f;         // m/s. Beyond a sprint the feet only have to keep up.
    constexpr float usual_speed = 1.4f;      // m/s, at which a step has the settings' length.
    constexpr float lengthening = 0.44f;     // The fraction of more speed that comes from longer steps.
    constexpr float longest_stance = 1.15f;  // Metres that the body passes over one planted foot.
    constexpr Range swings{0.9f, 1.8f};      // From a walk, with both feet down for a moment, to a sprint.
    constexpr Range setting_off{0.2f, 1.2f}; // m/s, over which the standing rhythm gives way.
    constexpr Range running{2.0f, 3.5f};     // m/s, over which a walk becomes a run.
    constexpr Range sidling{0.1f, 0.25f};    // Metres of side step. A walk sways by less.
    constexpr Range across{0.4f, 0.7f}; // The sines of 24 and 45 degrees from the heading. A runner strays by less.
    constexpr float shuffle_arc = 0.5f; // Of the settings' height, for a step on the spot.
    constexpr float running_arc = 2.5f; // The same, added by a run.

    velocity = limit_length(velocity, fastest);
    const float scale = leg_length(size) / leg_length(VrProportions{});
    const float speed = length(velocity) / scale;
    const auto sideways = [&](const glm::vec3& v) { return std::fabs(unrotate(cues.heading, v).x) / scale; };
    const float side_speed = minimum(maximum(sideways(velocity), sideways(at_once)), fastest);
    const float free_step = cues.settings.length * (1.0f + lengthening * (speed / usual_speed - 1.0f));
    const float standing_rate = (1.0f - ramp(setting_off, speed)) / cues.settings.standing_time;
    const float rate = maximum(maximum(speed / free_step, side_speed / longest_side_step), standing_rate);
    const float step = speed / rate;
    const float swing = clamped(2.0f - longest_stance / maximum(step, narrowest_stance), swings.low, swings.high);
    const float run = ramp(running, speed * step / free_step);
    const float arc = cues.settings.height * (mix(shuffle_arc, 1.0f, saturate(speed)) + running_arc * run);
    const float side_stepping =
        ramp(sidling, side_speed / rate) * ramp(across, side_speed / maximum(speed, setting_off.low));
    const VrSide leading = unrotate(cues.heading, at_once).x < 0.0f ? VrSide::left : VrSide::right;
    return {velocity, rate, swing, arc * scale, scale, side_speed * scale / rate, side_stepping, leading};
}

inline ArmBeat arm_beat(const VrMotionState& motion, const glm::quat& heading, const Pace& pace) {
    constexpr float right_hand_foremost = 0.73f; // Steps after the left foot lifts.
    constexpr float sway_weight = 0.25f;         // Metres of arm swing that 1 m/s of the head's sway counts as.
    constexpr float slowest_rate = 1.6f;         // Steps a second. Arms swing no slower, as they are pendulums.
    constexpr Range swinging{0.04f, 0.16f};      // Metres of swing, from a tremor to a clear beat.
    constexpr Range walking{0.4f, 0.8f};         // m/s ahead, from leaning to walking.
    const float sway = dot(motion.head.velocity, rotate(heading, rightward()));
    const float swing = motion.arm_swing.value - motion.slow_arm_swing.value - sway_weight * sway;
    const float quadrature = -motion.arm_swing.velocity / (pi * maximum(pace.rate, slowest_rate));
    const float phase = right_hand_foremost + arctangent(quadrature, swing) / pi;
    const float size = safe_sqrt(square(swing) + square(quadrature)) / pace.scale;
    const float speed = dot(motion.head.velocity, rotate(heading, ahead())) / pace.scale;
    return {phase < 0.0f ? phase + 2.0f : phase, ramp(swinging, size) * ramp(walking, speed)};
}

/// Where each foot would stand if the body stopped now: under its weight, toes a little out.
inline VrPair<Pose> usual_stance(const VrProportions& size, const Torso& torso) {
    constexpr float centre_of_mass = 0.32f; // Of the way from the pelvis to the head.
    constexpr float apart = 0.6f;           // Hip widths, to each side.
    constexpr float toes_out = 0.12f;       // Radians.
    const Pose centre{level(mix(torso.pelvis.position, torso.head.position, centre_of_mass)), torso.hips_heading};
    const auto foot = [&](VrSide side) {
        const float sign = sign_of(side);
        return to_world(centre,
                        Pose{{sign * apart * size.hip_width, 0.0f, -size.hips_ahead}, turn_by(-toes_out * sign)});
    };
    return {foot(VrSide::left), foot(VrSide::right)};
}

/// On a chair the feet are under the knees.
inline VrPair<Pose> seated_stance(const VrProportions& size, VrPair<Pose> homes, const glm::vec3& seat,
                                  const glm::quat& heading) {
    constexpr float apart = 0.75f; // Hip widths, to each side.
    for (const VrSide side : vr_sides) {
        homes[side].position =
            seat + rotate(heading, {sign_of(side) * apart * size.hip_width, 0.0f, -thigh_length(size)});
    }
    return homes;
}

/// The fitted stance is that of people who stay in one place. A walk is narrower, and side steps are wider.
inline VrPair<Pose> moving_stance(const VrProportions& size, const GaitCues& cues, const VrPair<glm::vec3>& fitted,
                                  float crouch) {
    constexpr Range walking{0.3f, 0.87f};     // m/s
    constexpr Range off_the_feet{0.4f, 0.7f}; // Of the crouch. The fit saw nobody lower.
    constexpr float narrowing = 0.38f;        // Hip widths that each foot comes in at 1 m/s.
    const float speed = length(cues.pace.velocity);
    const float weight = (1.0f - ramp(walking, speed)) * (1.0f - ramp(off_the_feet, crouch));
    const float usual_width = distance(cues.homes.left.position, cues.homes.right.position);
    const float wider = 0.5f * (narrowest_stance * cues.pace.scale + cues.pace.side_step - usual_width);
    const float out = mix(-narrowing * size.hip_width * saturate(speed), wider, cues.pace.sidling);
    VrPair<Pose> homes = cues.homes;
    for (const VrSide side : vr_sides) {
        homes[side].position += rotate(cues.heading, fitted[side] * weight + rightward() * (sign_of(side) * out));
    }
    return homes;
}

} // namespace whipcord::detail::vr
