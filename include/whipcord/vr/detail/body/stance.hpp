// Kneeling, sitting and lying: which of them a low head means, and where the back and the legs then go.
//
// Lengths in metres are for the default body, and are multiplied by its stature.
#pragma once

#include "../../../core/spring.hpp"
#include "../../body_state.hpp"
#include "limbs.hpp"
#include "room.hpp"
#include "torso.hpp"

namespace whipcord::detail::vr {

/// The height of the hip joints in each stance, and the length from them to the head.
struct HipHeights {
    float on_knees;
    float on_heels;
    float lying;
    float on_floor;
    float back;
};

inline HipHeights hip_heights(const VrProportions& size) {
    constexpr float on_heels = 0.3f; // Metres, with the toes tucked under.
    constexpr float lying = 0.15f;   // Metres, which leaves room for the lower hip of someone on their side.
    const float on_knees = thigh_length(size) + knee_radius * stature(size);
    return {on_knees, minimum(on_heels * stature(size), on_knees), lying * stature(size), sitting_hips * stature(size),
            size.head_height - size.hip_height};
}

/// Someone on all fours looks at the floor, or has both hands on it ahead. Someone who sits leans on hands behind.
/// Someone who rises from lying face down is on all fours too.
inline bool is_crawling(const VrStanceState& state, const TorsoCues& cues) {
    constexpr float stretched_out = 0.75f; // Backs from the pelvis ahead to the head.
    constexpr float face_down = 0.3f;      // Of `looking_down`: 45 degrees.
    constexpr float hand_on_floor = 0.15f; // Metres, the height of the wrist.
    const auto carries = [&](const Pose& wrist) {
        const glm::vec3 from_head = unrotate(cues.heading.torso, wrist.position - cues.joints.head.position);
        return wrist.position.y < hand_on_floor * stature(cues.size) && from_head.z < 0.0f;
    };
    const float out = dot(cues.joints.head.position - state.anchor.position, rotate(cues.heading.torso, ahead()));
    const bool prone = state.current != VrStance::standing && out > stretched_out * hip_heights(cues.size).back;
    return prone || cues.motion.looking_down.value > face_down ||
           (carries(cues.joints.wrists.left) && carries(cues.joints.wrists.right));
}

/// A head at a kneeling height may as well be crouching. Nobody holds a crouch for long, so time tells them apart.
inline VrStance next_stance(VrStanceState& state, const TorsoCues& cues, float kneel_time, float dt) {
    constexpr float margin_metres = 0.06f;   // For errors of calibration. Leaving a stance takes one margin more.
    constexpr float lying_rise = 0.6f;       // The head's height over the hips, in backs, of someone up on the elbows.
    constexpr float upside_down = -0.3f;     // The height of the crown's direction, of someone who touches their toes.
    constexpr float bent_over = 0.5f;        // Of `looking_down`: 60 degrees.
    constexpr float still_speed = 0.3f;      // m/s
    constexpr float walking_speed = 0.6f;    // m/s. Knees do not shuffle this fast.
    constexpr float deep_squat_hurry = 2.5f; // A squat as low as sitting is given up sooner.

    const HipHeights hips = hip_heights(cues.size);
    const float back = hips.back;
    const float margin = margin_metres * stature(cues.size);
    const float head = cues.joints.head.position.y;
    const auto is_under = [&](float height, bool already) { return head < height + (already ? margin : 0.0f); };
    const bool standing = state.current == VrStance::standing;
    const bool at_sitting_height = is_under(hips.on_floor + back + margin, state.current == VrStance::sitting);
    const bool too_low_to_squat = head < hips.on_floor + back - margin;
    const bool touching_toes =
        standing && rotate(cues.joints.head.rotation, up()).y < upside_down && head > hips.on_heels;
    const bool walking =
        length(level(cues.motion.slow_head.velocity) + cues.motion.walk_velocity.value) > walking_speed;
    const bool getting_up = state.current == VrStance::sitting && !at_sitting_height;
    const bool still = length(cues.motion.head.velocity) < still_speed;
    if (!is_under(hips.on_knees + back + margin, !standing) || getting_up || touching_toes ||
        (walking && !too_low_to_squat)) {
        state.low_time = 0.0f;
        return VrStance::standing;
    }
    if (still && (at_sitting_height || cues.motion.looking_down.value < bent_over)) {
        state.low_time = minimum(state.low_time + dt * (at_sitting_height ? deep_squat_hurry : 1.0f), max_time_step);
    }
    if (is_under(hips.on_floor + lying_rise * back, state.current == VrStance::lying)) {
        return VrStance::lying;
    }
    if (standing && !too_low_to_squat && state.low_time < kneel_time) {
        return VrStance::standing;
    }
    // A head that only passes through the height of sitting stays on its knees.
    if (state.current == VrStance::kneeling && !still) {
        return VrStance::kneeling;
    }
    return at_sitting_height && (state.current == VrStance::sitting || !is_crawling(state, cues)) ? VrStance::sitting
                                                                                                  : VrStance::kneeling;
}

/// The body's blend of the three stances on the floor.
struct FloorBlend {
    float weight = 0.0f;   ///< Of all three together, against standing.
    float kneeling = 0.0f; ///< The fraction of that weight.
    float lying = 0.0f;    ///< The fraction of what kneeling leaves. Sitting has the rest.
};

inline FloorBlend blend_stances(VrStanceState& state, bool placed, float dt) {
    constexpr Spring change{1.6f, 1.0f}; // Getting down or up takes about half a second.
    constexpr float unseen = 1e-4f;
    const auto is = [&](VrStance stance) { return state.current == stance ? 1.0f : 0.0f; };
    const glm::vec3 goal(is(VrStance::kneeling), is(VrStance::sitting), is(VrStance::lying));
    const bool arrived = distance(state.weights.value, goal) + length(state.weights.velocity) < unseen;
    state.weights =
        placed && !arrived ? SpringStep(change, dt).advance(state.weights, goal) : SpringState<glm::vec3>{goal};
    const float kneeling = saturate(state.weights.value.x);
    const float lying = saturate(state.weights.value.z);
    const float others = saturate(state.weights.value.y) + lying;
    return {saturate(kneeling + others), kneeling / maximum(kneeling + others, unseen),
            lying / maximum(others, unseen)};
}

/// The pelvis stays over its anchor as the head moves, and is dragged only when the back cannot span the gap.
inline TorsoTurns torso_on_floor(VrStanceState& state, const TorsoCues& cues, const FloorBlend& blend, bool arriving,
                                 float dt) {
    constexpr float clear_tilt = 0.65f; // The sine of 40 degrees. A crown tilted further shows which way the body lies.
    constexpr float swing_speed = 5.0f; // rad/s, at which the body comes round to lie that way.
    constexpr float least_sway = 0.2f;  // Backs. An upright head may move this far without dragging the pelvis.
    constexpr float free_twist = 0.5f;  // Radians that the chest turns before the legs do.
    constexpr float most_slouch = 0.15f;        // The fraction by which curving shortens the back of someone who sits.
    constexpr float slouch_easing = 0.03f;      // It keeps tracking noise from shaking a back that is nearly straight.
    constexpr Range sitting_up{0.7f, 1.0f};     // The head's height over the hips, in backs.
    constexpr Range onto_all_fours{0.1f, 0.5f}; // Of `looking_down`, over which the hips rise from the heels.

    const HipHeights hips = hip_heights(cues.size);
    const float back = hips.back;
    const glm::vec3 head = cues.joints.head.position;
    const float lying = blend.lying * (1.0f - blend.kneeling);
    const float shortest = back * (1.0f - most_slouch * (1.0f - blend.kneeling - lying));
    const float resting = mix(hips.lying, hips.on_floor, ramp(sitting_up, (head.y - hips.on_floor) / back));
    const auto rise_over = [&](float kneeling_height) {
        return maximum(head.y - mix(resting, kneeling_height, blend.kneeling), 0.0f);
    };
    const float rise =
        rise_over(mix(hips.on_heels, hips.on_knees, ramp(onto_all_fours, cues.motion.looking_down.value)));
    const float least = horizontal_span(shortest, rise);
    const float most = maximum(horizontal_span(back, rise_over(hips.on_knees)), least_sway * back);

    const glm::vec3 forward = rotate(cues.heading.torso, ahead());
    const glm::vec3 out = arriving ? glm::vec3(0.0f) : level(head) - state.anchor.position;
    const glm::vec3 crown = level(rotate(cues.joints.head.rotation, up()));
    glm::vec3 direction = normalise_or(level(out), forward);
    const glm::vec3 wanted = state.current == VrStance::kneeling ? forward
                             : length(crown) > clear_tilt        ? crown
                                                                 : direction;
    const float swing = arriving ? pi : swing_speed * dt * least / back;
    direction = rotate(turn_by(clamped(signed_angle(direction, wanted, up()), -swing, swing)), direction);
    const float reach = clamped(length(out), least, most);

    const float slack = arriving ? 0.0f : free_twist * (1.0f - lying);
    const float twist = clamped(yaw_between(cues.heading.torso, state.anchor.rotation), -slack, slack);
    state.anchor = {level(head) - direction * reach, normalise(compose(turn_by(twist), cues.heading.torso))};

    // Two bones that bend by an angle a each way are shorter by about a^2 / 2.
    const float span = clamped(safe_sqrt(square(reach) + square(rise)), shortest, back);
    const float slouch = 1.0f - span / back;
    const float curve = slouch * safe_sqrt(2.0f / (slouch + slouch_easing));
    const glm::quat tip = tipped_by(direction * arctangent(reach, horizontal_span(span, reach)));
    const glm::quat chest = compose(compose(tip, cues.heading.torso), pitched_by(-curve));
    return {compose(compose(tip, state.anchor.rotation), pitched_by(curve)), chest, chest, state.anchor.rotation};
}

inline LegGoal kneeling_leg(const VrProportions& size, const glm::vec3& hip, const glm::quat& heading) {
    constexpr float on_toes = 1.3f; // Radians that the foot points down.
    const glm::quat tucked = pitched_by(-on_toes);
    const float knee = knee_radius * stature(size);
    const float ankle = -rotate(tucked, ball_of_foot(size)).y;
    const float behind =
        horizontal_span(shin_length(size), ankle - knee) - horizontal_span(thigh_length(size), hip.y - knee);
    return {to_world(Pose{level(hip), heading}, Pose{{0.0f, ankle, behind}, tucked}), rotate(heading, rightward())};
}

/// The height of an ankle whose foot lies on its heel, its side or its toes.
inline float resting_ankle(const VrProportions& size) {
    constexpr float heel = 1.2f; // From the ankle to the back of the heel, in ankle heights.
    return heel * size.ankle_height;
}

inline LegGoal sitting_leg(const VrProportions& size, VrSide side, const glm::vec3& hip, const glm::quat& heading) {
    constexpr float apart = 0.12f;   // Legs, to the side.
    constexpr float extended = 0.9f; // Legs, ahead. This leaves the knees a little bent.
    constexpr float toes_up = 0.6f;  // Radians.
    const glm::vec3 ankle = glm::vec3(sign_of(side) * apart, 0.0f, -extended) * leg_length(size);
    return {to_world(Pose{level(hip), heading}, Pose{ankle + up() * resting_ankle(size), pitched_by(toes_up)}),
            rotate(heading, rightward())};
}

/// The leg is straight, and points away from the head.
inline LegGoal lying_leg(const VrProportions& size, const glm::vec3& hip, const Torso& torso) {
    constexpr float extended = 0.997f;   // Legs. The least bend that still shows which way the knee faces.
    constexpr float toes_pointed = 0.7f; // Radians.
    const glm::vec3 to_head =
        normalise_or(level(torso.head.position - torso.pelvis.position), rotate(torso.hips_heading, ahead()));
    const glm::quat lying = compose(tipped_by(to_head * (0.5f * pi)), torso.hips_heading);
    const float height = maximum(resting_ankle(size), hip.y - size.ankle_height);
    const glm::vec3 ankle = level(hip) - to_head * horizontal_span(extended * leg_length(size), hip.y - height);
    return {{ankle + up() * height, compose(lying, pitched_by(-toes_pointed))}, rotate(lying, rightward())};
}

inline LegGoal leg_on_floor(const VrProportions& size, VrSide side, const Torso& torso, const FloorBlend& blend) {
    const glm::vec3 hip = hip_position(size, side, torso.pelvis);
    const LegGoal down =
        mix(sitting_leg(size, side, hip, torso.hips_heading), lying_leg(size, hip, torso), blend.lying);
    return mix(down, kneeling_leg(size, hip, torso.hips_heading), blend.kneeling);
}

} // namespace whipcord::detail::vr
