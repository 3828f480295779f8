// Steps. Distance travelled drives a phase, the feet take turns by it, and a foot that is not in a step never moves.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../body_proportions.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "room.hpp"
#include "torso.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// Where each foot would stand if the body stopped now: under its weight, toes a little out.
inline VrPair<Pose> usual_stance(const VrProportions& size, const Torso& torso) {
    const Pose centre{level(mix(torso.pelvis.position, torso.head.position, 0.32f)), torso.hips_heading};
    const auto foot = [&](VrSide side) {
        const float sign = sign_of(side);
        return to_world(centre, Pose{{sign * 0.6f * size.hip_width, 0.0f, -size.hips_ahead}, turn_by(-0.12f * sign)});
    };
    return {foot(VrSide::left), foot(VrSide::right)};
}

/// The walk that suits one speed.
struct Pace {
    glm::vec3 velocity{0.0f}; ///< Over the ground.
    float rate = 0.0f;        ///< Steps a second.
    float swing = 0.0f;       ///< How many steps' time a foot is in the air. Above 1 the body is running.
    float arc = 0.0f;         ///< The height of a step.
    float scale = 1.0f;       ///< The legs' length against the default's.
};

/// `settings` is in metres.
inline Pace pace_for(const VrStepSettings& settings, const VrProportions& size, const glm::vec3& velocity) {
    constexpr float usual_speed = 1.4f;
    constexpr float longest_stance = 1.15f; // Metres that the body passes over one planted foot.
    const float scale = leg_length(size) / leg_length(VrProportions{});
    const float speed = length(velocity) / scale;
    const float step = settings.length * (1.0f + 0.44f * (speed / usual_speed - 1.0f));
    const float standing_rate = (1.0f - smooth_step(0.2f, 1.2f, speed)) / settings.standing_time;
    const float swing = clamped(2.0f - longest_stance / step, 0.9f, 1.8f);
    const float arc = settings.height * (mix(0.5f, 1.0f, saturate(speed)) + 2.5f * smooth_step(2.0f, 3.5f, speed));
    return {velocity, maximum(speed / step, standing_rate), swing, arc * scale, scale};
}

/// What the upper body says about the legs: a foot goes forward with the opposite hand, and the head sways towards it.
struct ArmBeat {
    float phase = 0.0f; ///< Steps since the left foot lifted, from 0 to 2.
    float trust = 0.0f; ///< 0 unless the player is really walking forward, and swinging both arms.
};

inline ArmBeat arm_beat(const VrMotionState& motion, const glm::quat& heading, const Pace& pace) {
    constexpr float right_hand_foremost = 0.73f;
    const float sway = dot(motion.head.velocity, rotate(heading, rightward()));
    const float swing = motion.arm_swing.value - motion.slow_arm_swing.value - 0.25f * sway;
    const float quadrature = -motion.arm_swing.velocity / (pi * maximum(pace.rate, 1.6f));
    const float phase = right_hand_foremost + arctangent(quadrature, swing) / pi;
    const float size = safe_sqrt(square(swing) + square(quadrature)) / pace.scale;
    const float speed = dot(motion.head.velocity, rotate(heading, ahead())) / pace.scale;
    return {phase < 0.0f ? phase + 2.0f : phase, smooth_step(0.04f, 0.16f, size) * smooth_step(0.4f, 0.8f, speed)};
}

/// How much faster than the distance travelled the phase should run, to fall in with the arms.
inline float hurry_towards(const ArmBeat& beat, const VrGaitState& gait) {
    float lag = beat.phase - gait.phase - (gait.last_lifted == VrSide::left ? 0.0f : 1.0f);
    lag += lag < -1.0f ? 2.0f : (lag > 1.0f ? -2.0f : 0.0f);
    return 1.0f + beat.trust * clamped(0.91f * lag, -0.41f, 1.0f);
}

/// How badly a foot needs to step: 1 at the settings' distance or angle from its home.
inline float need_to_step(const VrStepSettings& settings, const Pace& pace, const Pose& place, const Pose& home) {
    return maximum(distance(place.position, home.position) / (settings.start_distance * pace.scale),
                   std::fabs(yaw_between(place.rotation, home.rotation)) / settings.start_angle);
}

/// Ahead of home by the rest of the swing, and then by part of the stance, so that the body passes over the foot.
inline Pose landing_place(const Pose& home, const Pace& pace, float progress) {
    const float steps = (1.0f - progress) * pace.swing + 0.36f * (2.0f - pace.swing);
    return {home.position + pace.velocity * (steps / pace.rate), home.rotation};
}

inline float step_lift(const VrFootState& foot, const Pace& pace) {
    return foot.progress < 1.0f ? pace.arc * sine(pi * foot.progress) : 0.0f;
}

/// What the gait needs to know for one tick.
struct GaitCues {
    VrStepSettings settings{}; ///< In metres.
    VrPair<Pose> homes{};
    Pace pace{};
    ArmBeat beat{};
};

/// The same for a planted foot that is being left behind, as on setting off at a run. 0 while there is none.
inline float hurry_for_trailing_foot(const VrGaitState& gait, const GaitCues& cues) {
    const VrSide waiting = opposite(gait.last_lifted);
    const float behind =
        dot(cues.homes[waiting].position - gait.feet[waiting].place.position, normalise(cues.pace.velocity));
    return gait.feet[waiting].progress < 1.0f ? 0.0f : 3.0f * saturate((behind / cues.pace.scale - 0.55f) / 0.2f);
}

/// Lifts the next foot if there is cause. Once under way, feet alternate until both are close to home.
inline bool lift_next_foot(VrGaitState& gait, const GaitCues& cues, bool under_way) {
    constexpr float close_to_home = 0.45f;
    const auto need = [&](VrSide side) {
        const VrFootState& foot = gait.feet[side];
        return foot.progress < 1.0f ? 0.0f : need_to_step(cues.settings, cues.pace, foot.place, cues.homes[side]);
    };
    const VrPair<float> needs{need(VrSide::left), need(VrSide::right)};
    VrSide next = opposite(gait.last_lifted);
    if (gait.feet[next].progress < 1.0f || maximum(needs.left, needs.right) < (under_way ? close_to_home : 1.0f)) {
        return false;
    }
    if (!under_way && gait.feet[gait.last_lifted].progress >= 1.0f) {
        // The foot on the side that the body is moving to leads, so that the legs do not cross.
        const float drift = dot(cues.pace.velocity, normalise(cues.homes.right.position - cues.homes.left.position));
        const float arms = cues.beat.trust * (cues.beat.phase > 0.5f && cues.beat.phase < 1.5f ? 4.0f : -4.0f);
        next = needs.right - needs.left + drift + arms > 0.0f ? VrSide::right : VrSide::left;
    }
    gait.last_lifted = next;
    gait.feet[next].lifted_from = gait.feet[next].place;
    gait.feet[next].progress = 0.0f;
    return true;
}

/// Advances the phase by up to one step, so that no foot both lands and lifts unseen in a long tick.
inline void advance_gait(VrGaitState& gait, const GaitCues& cues, float dt) {
    const Pace& pace = cues.pace;
    const float hurry = maximum(hurry_towards(cues.beat, gait), hurry_for_trailing_foot(gait, cues));
    const float steps = minimum(pace.rate * hurry * dt, 1.0f);
    const auto swing_on = [&](VrSide side, float by) {
        VrFootState& foot = gait.feet[side];
        if (foot.progress < 1.0f) {
            foot.progress = minimum(foot.progress + by / pace.swing, 1.0f);
            foot.steps += foot.progress >= 1.0f ? 1U : 0U;
            foot.place = mix(foot.lifted_from, landing_place(cues.homes[side], pace, foot.progress),
                             smooth_step(0.0f, 1.0f, foot.progress));
        }
    };
    const VrPair<bool> was_planted{gait.feet.left.progress >= 1.0f, gait.feet.right.progress >= 1.0f};
    swing_on(VrSide::left, steps);
    swing_on(VrSide::right, steps);
    const bool under_way = gait.phase < 1.0f;
    const float past = gait.phase + steps - 1.0f;
    gait.phase = minimum(gait.phase + steps, 1.0f);
    if (past >= 0.0f && steps > 0.0f && was_planted[opposite(gait.last_lifted)] &&
        lift_next_foot(gait, cues, under_way)) {
        gait.phase = under_way ? minimum(past, 0.5f) : 0.0f;
        swing_on(gait.last_lifted, gait.phase);
    }
    // Only a jump in tracking or a long hitch leaves a foot this far behind.
    for (const VrSide side : vr_sides) {
        glm::vec3& place = gait.feet[side].place.position;
        const glm::vec3 away = place - cues.homes[side].position;
        place = length(away) > pace.scale ? cues.homes[side].position + limit_length(away, pace.scale) : place;
    }
}

} // namespace whipcord::detail::vr
