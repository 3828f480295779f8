// The pelvis follows the feet: down so that all reach, up when all stand higher, and tilted with more than two.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_settings.hpp"
#include "../../feet_state.hpp"
#include "../../feet_types.hpp"
#include "../../foot_ground.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord::detail {

using FootGoals = FixedVector<FootGoal, max_legs>;

/// The share of its length to which the pelvis lets a leg straighten, and the share that the leg may use while the
/// pelvis is on its way. A knee snaps as it nears straight.
inline constexpr float easy_leg_extension = 0.97f;
inline constexpr float full_leg_extension = 0.997f;

/// The most that `hip` can be above `ankle`, as they lie on the level. It is never less than the animation has it.
inline float height_in_reach(const LegInput& leg, float extension, const glm::vec3& hip, const glm::vec3& ankle,
                             const glm::vec3& up) {
    const float full = distance(leg.hip, leg.knee) + distance(leg.knee, leg.ankle.position);
    const float reach = maximum(extension * full, distance(leg.hip, leg.ankle.position));
    return safe_sqrt(reach * reach - length_squared(project_on_plane(ankle - hip, up)));
}

/// The slope of the least-squares plane through the feet's ground.
inline glm::vec3 slope_through(const FootGoals& goals, const glm::vec3& up) {
    glm::vec3 middle(0.0f);
    for (const FootGoal& goal : goals) {
        middle += goal.plane.centre / static_cast<float>(goals.size());
    }
    const glm::vec3 u = any_perpendicular(up);
    const glm::vec3 v = cross(up, u);
    float spread = 0.0f;
    for (const FootGoal& goal : goals) {
        spread += length_squared(goal.plane.centre - middle);
    }
    if (spread <= 1e-12f) {
        return glm::vec3(0.0f);
    }
    // The normal equations, divided by the spread. The 0.001 leaves feet that stand in one line with no roll.
    float uu = 0.001f;
    float vv = 0.001f;
    float uv = 0.0f;
    glm::vec3 climb(0.0f);
    for (const FootGoal& goal : goals) {
        const glm::vec3 arm = goal.plane.centre - middle;
        uu += square(dot(arm, u)) / spread;
        vv += square(dot(arm, v)) / spread;
        uv += dot(arm, u) * dot(arm, v) / spread;
        climb += arm * (goal.plane.height / spread);
    }
    const glm::vec3 slope =
        u * (vv * dot(climb, u) - uv * dot(climb, v)) + v * (uu * dot(climb, v) - uv * dot(climb, u));
    return limit_length(slope / (uu * vv - uv * uv), max_foot_slope);
}

/// The part of the origin's rise that neither a lift nor a slope explains: a capsule that has stepped up or down.
inline float origin_step(const FootGoals& goals, const glm::vec3& origin_move, const glm::vec3& up) {
    float ground_move = 0.0f;
    float along_slope = 0.0f;
    float count = 0.0f;
    for (const FootGoal& goal : goals) {
        if (goal.ground_move) {
            ground_move += *goal.ground_move;
            along_slope += dot(goal.plane.slope, origin_move);
            count += 1.0f;
        }
    }
    if (count == 0.0f) {
        return 0.0f;
    }
    const float over_ground = dot(origin_move, up) - ground_move / count;
    return over_ground - clamped(over_ground, minimum(along_slope / count, 0.0f), maximum(along_slope / count, 0.0f));
}

/// Advances the pelvis, and returns its correction with the input's weight and the position weight applied.
inline PelvisCorrection step_pelvis(const FeetTick& tick, const FootGoals& goals, FeetState& state) {
    const FeetInput& input = *tick.input;
    const PelvisSettings& settings = tick.settings->pelvis;
    const SpringStep spring(settings.spring, tick.dt);
    const auto count = static_cast<float>(goals.size());
    PelvisState& pelvis = state.pelvis;

    pelvis.slope = spring.advance(pelvis.slope, goals.size() > 2 ? slope_through(goals, tick.up) : glm::vec3(0.0f));
    confine(pelvis.slope, max_foot_slope);
    PelvisCorrection lean;
    lean.rotation = sole_tilt(pelvis.slope.value, glm::vec3(0.0f), tick.up, {settings.max_tilt, 0.0f});

    float target = 0.0f;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        lean.pivot += (input.legs[i].hip - input.origin) / count;
        target += goals[i].plane.height / count;
    }
    float highest = settings.max_rise; // At which no foot that should be down hangs in the air.
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const FootState& foot = state.feet[i];
        const glm::vec3 hip = corrected(lean, input.legs[i].hip - input.origin);
        const auto offset_in_reach = [&](float extension) {
            const glm::vec3& ankle = goals[i].ankle;
            return height_in_reach(input.legs[i], extension, hip, ankle, tick.up) - dot(hip - ankle, tick.up);
        };
        // Aiming for where the foot will settle starts the pelvis down before the leg needs it.
        target = minimum(target, offset_in_reach(easy_leg_extension) - foot.gap.value);
        if (foot.ground == FootGround::walkable) {
            const float may_hang = foot.phase == FootPhase::swinging ? maximum(foot.lift, 0.0f) : 0.0f;
            highest = minimum(highest, offset_in_reach(full_leg_extension) + may_hang);
        }
    }
    pelvis.offset.value -= origin_step(goals, input.origin - state.origin, tick.up);
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);
    const float lowest = pelvis.offset.value - settings.catch_up_speed * tick.dt;
    pelvis.offset = spring.advance(pelvis.offset, clamped(target, -settings.max_drop, settings.max_rise));
    if (settings.catch_up_speed > 0.0f && pelvis.offset.value > maximum(highest, lowest)) {
        pelvis.offset = {maximum(highest, lowest), minimum(pelvis.offset.velocity, 0.0f)};
    }
    confine(pelvis.offset, -settings.max_drop, settings.max_rise);

    const float weight = input.weight * tick.settings->position_weight;
    return {tick.up * (pelvis.offset.value * weight), mix(identity_rotation(), lean.rotation, weight),
            input.origin + lean.pivot};
}

} // namespace whipcord::detail
