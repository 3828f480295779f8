// Steps. Distance travelled drives a phase, the feet take turns by it, and a foot that is not in a step never moves.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/spring.hpp"
#include "../../body_state.hpp"
#include "pace.hpp"
#include "room.hpp"
#include "torso_heading.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// Returns how fast the player's own movement takes the point between the feet over the floor.
inline glm::vec3 follow_centre(VrGaitState& gait, const VrPair<Pose>& homes, bool placed, float dt) {
    constexpr float frequency = 3.1f; // Hz. Above the rate of steps, and below that of tracking noise.
    const glm::vec3 centre = mix(homes.left.position, homes.right.position, 0.5f);
    if (placed) {
        TrailingStep(frequency, dt).advance(gait.trailing_centre, gait.centre, centre);
    } else {
        gait.trailing_centre = {centre};
    }
    gait.centre = centre;
    return gait.trailing_centre.velocity;
}

/// Moves the floor under the feet, as a joystick does.
inline void drift_feet(VrGaitState& gait, const glm::vec3& by) {
    for (const VrSide side : vr_sides) {
        VrFootState& foot = gait.feet[side];
        foot.place.position += by;
        foot.lifted_from.position += foot.progress < 1.0f ? by : glm::vec3(0.0f);
    }
}

inline void stand_feet(VrGaitState& gait, const VrPair<Pose>& homes) {
    for (const VrSide side : vr_sides) {
        gait.feet[side] = {homes[side], homes[side], 1.0f, {}, gait.feet[side].steps};
    }
    gait.phase = 1.0f;
}

/// How much faster than the distance travelled the phase should run, to fall in with the arms.
inline float hurry_towards(const ArmBeat& beat, const VrGaitState& gait) {
    constexpr float gain = 0.91f;         // For each step of lag, so that the feet fall in within a stride.
    constexpr Range change{-0.41f, 1.0f}; // A foot can be hurried more than it can be kept waiting in the air.
    float lag = beat.phase - gait.phase - (gait.last_lifted == VrSide::left ? 0.0f : 1.0f);
    lag += lag < -1.0f ? 2.0f : (lag > 1.0f ? -2.0f : 0.0f);
    return 1.0f + beat.trust * clamped(gain * lag, change.low, change.high);
}

/// The same for a planted foot that is being left behind, as on setting off at a run. 0 while there is none.
inline float hurry_for_trailing_foot(const VrGaitState& gait, const GaitCues& cues) {
    constexpr Range out_of_reach{0.55f, 0.75f}; // Metres behind the body, where a leg on its toes is fully stretched.
    constexpr Range out_to_side{0.15f, 0.3f};   // Metres from its hip. Toes do not help a leg that reaches sideways.
    constexpr float most = 3.0f;
    const VrSide waiting = opposite(gait.last_lifted);
    const glm::vec3 place = gait.feet[waiting].place.position;
    const auto urgency = [&](const Range& range, float metres) {
        return saturate((metres / cues.pace.scale - range.low) / (range.high - range.low));
    };
    const float behind = dot(cues.homes[waiting].position - place, normalise(cues.pace.velocity));
    const float aside = std::fabs(as_right(waiting, unrotate(cues.heading, place - gait.centre)).x -
                                  narrowest_stance * cues.pace.scale);
    const float urgent = maximum(urgency(out_of_reach, behind), cues.pace.sidling * urgency(out_to_side, aside));
    return gait.feet[waiting].progress < 1.0f ? 0.0f : most * urgent;
}

/// How badly a foot needs to step: 1 at the settings' distance or angle from its home.
inline float need_to_step(const VrStepSettings& settings, const Pace& pace, const Pose& place, const Pose& home) {
    return maximum(distance(place.position, home.position) / (settings.start_distance * pace.scale),
                   std::fabs(yaw_between(place.rotation, home.rotation)) / settings.start_angle);
}

/// Ahead of home by the rest of the swing, and then by part of the stance, so that the body passes over the foot.
inline Pose landing_place(const Pose& home, const Pace& pace, float progress) {
    constexpr float ahead_of_body =
        0.36f; // Of the stance. A foot stays down for longer behind, as it rolls on its toes.
    const float steps = (1.0f - progress) * pace.swing + ahead_of_body * (2.0f - pace.swing);
    return {home.position + pace.velocity * (steps / pace.rate), home.rotation};
}

inline float step_lift(const VrFootState& foot, const Pace& pace) {
    return foot.progress < 1.0f ? pace.arc * sine(pi * foot.progress) : 0.0f;
}

/// Lifts the next foot if there is cause. Once under way, feet alternate until both are close to home.
inline bool lift_next_foot(VrGaitState& gait, const GaitCues& cues, bool under_way) {
    constexpr float close_to_home = 0.45f; // Of the need at which a standing foot steps.
    constexpr float arms_vote = 4.0f;      // Swinging arms outvote any need that a foot can have.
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
        const bool rights_turn = std::fabs(cues.beat.phase - 1.0f) < 0.5f;
        const float arms = cues.beat.trust * (rights_turn ? arms_vote : -arms_vote);
        next = needs.right - needs.left + drift + arms > 0.0f ? VrSide::right : VrSide::left;
    }
    if (cues.pace.sidling > 0.5f && gait.feet[gait.last_lifted].progress >= 1.0f) {
        // A side step opens closed feet and closes open ones, whichever moved last before a change of direction.
        const float gap = unrotate(cues.heading, gait.feet.right.place.position - gait.feet.left.place.position).x;
        const bool closed = gap < narrowest_stance * cues.pace.scale + cues.pace.side_step;
        const VrSide trailing = opposite(cues.pace.leading);
        const bool left_behind =
            distance(gait.feet[trailing].place.position, gait.centre) > longest_side_step * cues.pace.scale;
        const bool touching = gap < 2.0f * narrowest_stance * cues.pace.scale;
        next = touching || (closed && !left_behind) ? cues.pace.leading : trailing;
    }
    gait.last_lifted = next;
    gait.feet[next].lifted_from = gait.feet[next].place;
    gait.feet[next].progress = 0.0f;
    return true;
}

/// Keeps a swinging foot on its own side of the other, and out of the splits. One foot well ahead may come across.
inline glm::vec3 beside_other_foot(const VrGaitState& gait, const GaitCues& cues, VrSide side, const glm::vec3& place) {
    constexpr float widest = 0.85f;    // Metres between the ankles.
    constexpr float free_angle = 0.6f; // The tangent of 30 degrees, by which the hips turn in a stride.
    const auto apart = [&](const glm::vec3& at) {
        return as_right(side, unrotate(cues.heading, at - gait.feet[opposite(side)].place.position));
    };
    // The limits give way to where the foot already is, so that they never make it jump.
    const float now = apart(gait.feet[side].place.position).x;
    const glm::vec3 gap = apart(place);
    const float least = minimum(narrowest_stance * cues.pace.scale - free_angle * std::fabs(gap.z), now);
    const float most = maximum(widest * cues.pace.scale + free_angle * std::fabs(gap.z), now);
    return place + rotate(cues.heading, rightward()) * (sign_of(side) * (clamped(gap.x, least, most) - gap.x));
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
            const Pose place = mix(foot.lifted_from, landing_place(cues.homes[side], pace, foot.progress),
                                   smooth_step(0.0f, 1.0f, foot.progress));
            foot.place = {beside_other_foot(gait, cues, side, place.position), place.rotation};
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
    // Only a jump in tracking or a long hitch leaves a foot a metre behind.
    for (const VrSide side : vr_sides) {
        glm::vec3& place = gait.feet[side].place.position;
        const glm::vec3 away = place - cues.homes[side].position;
        place = length(away) > pace.scale ? cues.homes[side].position + limit_length(away, pace.scale) : place;
    }
}

} // namespace whipcord::detail::vr
