// The definitions of `Feet`'s functions.
#pragma once

#include "../../feet.hpp"
#include "foot_step.hpp"
#include "foothold.hpp"
#include "pelvis.hpp"
#include "tick.hpp"

namespace whipcord {
namespace detail {

inline Error validate_feet_input(const Space& space, const FeetInput& input) {
    if (const Error error = validate_fields(space, input)) {
        return error;
    }
    if (input.legs.size() < min_legs) {
        return {ErrorCode::wrong_size, "legs", "must hold from 2 to 8 legs"};
    }
    if (length(input.origin) > max_feet_distance) {
        return {ErrorCode::out_of_range, "origin", "must be within 1e8 units of the world's origin"};
    }
    const float limit = from_si(space, 1000.0f);
    for (const LegInput& leg : input.legs) {
        if (distance(leg.hip, input.origin) > limit || distance(leg.knee, input.origin) > limit ||
            distance(leg.ankle.position, input.origin) > limit) {
            return {ErrorCode::contradiction, "legs", "must be within 1 km of origin, and in world space like it"};
        }
    }
    return {};
}

inline LegOutput animated_leg(const LegInput& leg) {
    LegOutput output;
    output.hip = is_usable(leg.hip) ? leg.hip : glm::vec3(0.0f);
    output.knee = is_usable(leg.knee) ? leg.knee : glm::vec3(0.0f);
    output.ankle = is_usable(leg.ankle) ? leg.ankle : Pose{};
    return output;
}

inline FeetOutput refused_feet(const FeetInput& input, const Error& error) {
    FeetOutput output;
    output.error = error;
    for (const LegInput& leg : input.legs) {
        output.legs.push_back(animated_leg(leg));
    }
    return output;
}

/// Bends one leg from the corrected pelvis to its goal.
inline LegOutput solve_leg(const FeetTick& tick, const LegInput& leg, const FootGoal& goal, PelvisCorrection pelvis) {
    LegOutput output = animated_leg(leg);
    if (tick.input->weight <= 0.0f) {
        output.reached = true;
        return output;
    }
    const glm::vec3 origin = tick.input->origin;
    const float weight = tick.input->weight * tick.settings->position_weight;
    pelvis.pivot -= origin;
    TwoBoneInput limb;
    limb.root = corrected(pelvis, leg.hip - origin);
    limb.middle = corrected(pelvis, leg.knee - origin);
    limb.end = corrected(pelvis, leg.ankle.position - origin);
    limb.bend_hint = rotate(pelvis.rotation, normalise_or(leg.bend_hint, goal.heading));
    limb.target = mix(leg.ankle.position - origin, goal.ankle, weight);

    // A foot out of reach hangs straight above its place. Drawn towards the hip, it would slide or enter a riser.
    const float drop = dot(limb.root - limb.target, tick.up);
    const float excess = drop - height_in_reach(leg, full_leg_extension, limb.root, limb.target, tick.up);
    limb.target += tick.up * clamped(excess, 0.0f, 0.5f * maximum(drop, 0.0f));

    const TwoBoneOutput solved = solve_two_bone(limb);
    output.hip = origin + limb.root;
    output.knee = origin + solved.middle;
    output.hip_correction = compose(solved.root_correction, pelvis.rotation);
    output.knee_correction = compose(solved.middle_correction, pelvis.rotation);
    output.ankle_correction = mix(identity_rotation(), goal.correction, tick.input->weight);
    output.ankle = {origin + solved.end, compose(output.ankle_correction, leg.ankle.rotation)};
    output.reached = solved.reached && excess <= 1e-3f * distance(limb.root, limb.target);
    output.hock = output.knee + rotate(output.knee_correction, leg.hock - leg.knee);
    output.hock_correction = output.knee_correction;
    output.toe_correction = output.ankle_correction;
    return output;
}

/// The state, with feet added or dropped at the end.
inline FeetState with_feet(FeetState state, std::size_t count) {
    while (state.feet.size() > count) {
        state.feet.erase(count);
    }
    while (state.feet.size() < count) {
        state.feet.push_back({});
    }
    return state;
}

inline void add_leg(const FeetTick& tick, const FeetState& state, const FootGoal& goal, FeetOutput& output) {
    const std::size_t index = output.legs.size();
    const FootState& foot = state.feet[index];
    LegOutput leg = detail::solve_leg(tick, tick.input->legs[index], goal, output.pelvis);
    leg.phase = foot.phase;
    leg.ground = foot.ground;
    leg.point = state.origin + (goal.plane.centre + tick.up * goal.plane.height);
    leg.normal = normalise(tick.up - goal.plane.slope);
    leg.collider = foot.hold.collider;
    output.legs.push_back(leg);
    if (goal.event) {
        output.events.push_back(*goal.event);
        output.events.back().foot = static_cast<std::uint32_t>(index);
    }
}

} // namespace detail

WHIPCORD_INLINE Error validate(const FeetSettings& settings) { return detail::validate_settings(settings); }

WHIPCORD_INLINE Error validate(const FeetSettings& settings, const FeetState& state) {
    if (const Error error = detail::validate_fields(settings.space, state)) {
        return error;
    }
    for (const FootState& foot : state.feet) {
        if (foot.phase == FootPhase::locked && (!foot.tracked || foot.ground != FootGround::walkable)) {
            return {ErrorCode::contradiction, "feet", "hold a foot that is locked to no ground"};
        }
    }
    return {};
}

WHIPCORD_INLINE Error Feet::shift_origin(const glm::vec3& offset) {
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    FeetState shifted = state();
    shifted.origin -= offset;
    for (FootState& foot : shifted.feet) {
        foot.hold.frame.position -= offset;
    }
    return restore(shifted);
}

WHIPCORD_INLINE void Feet::notify_teleport() {
    for (FootState& foot : own_state().feet) {
        detail::forget_foothold(foot);
    }
}

WHIPCORD_INLINE FeetOutput Feet::step(const CollisionQuery& world, const FeetInput& input, float dt) {
    Error error = detail::validate_time_step(dt);
    error = error ? error : detail::validate_feet_input(settings().space, input);
    if (error) {
        return detail::refused_feet(input, error);
    }
    const detail::FeetTick tick{&settings(),
                                &input,
                                normalise(settings().space.up),
                                dt,
                                SpringStep(settings().foot_spring, dt),
                                SpringStep(settings().lock.release, dt)};
    detail::GroundProbe probe(world, input.filter, input.origin, tick.up, settings().ground);
    FeetState next = detail::with_feet(state(), input.legs.size());
    detail::FootGoals goals;
    for (std::size_t i = 0; i < input.legs.size(); ++i) {
        goals.push_back(detail::FootStep(tick, probe, input.legs[i], next.feet[i]).run());
    }
    FeetOutput output;
    if (probe.query().failed()) {
        output = detail::refused_feet(input, probe.query().error());
    } else {
        output.pelvis = detail::step_pelvis(tick, goals, next);
        next.origin = input.origin;
        own_state() = next;
        for (const detail::FootGoal& goal : goals) {
            detail::add_leg(tick, next, goal, output);
        }
    }
    output.casts = probe.query().casts();
    return output;
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const FeetInput& input, const FeetOutput& output) {
    if (output.error || input.legs.size() != output.legs.size()) {
        return;
    }
    constexpr Colour grey{150, 150, 150};
    constexpr Colour blue{70, 140, 240};
    constexpr Colour green{60, 180, 90};
    const auto draw_leg = [&](const auto& leg, const Sole& sole, Colour bones, Colour foot) {
        const glm::vec3 heel = to_world(leg.ankle, sole.heel);
        const glm::vec3 toe = to_world(leg.ankle, sole.toe);
        sink.line(leg.hip, leg.knee, bones);
        sink.line(leg.knee, leg.ankle.position, bones);
        sink.line(leg.ankle.position, heel, foot);
        sink.line(heel, toe, foot);
        sink.line(toe, leg.ankle.position, foot);
    };
    for (std::size_t i = 0; i < output.legs.size(); ++i) {
        const LegOutput& leg = output.legs[i];
        const Colour down = leg.phase == FootPhase::locked ? green : Colour{230, 180, 40};
        draw_leg(input.legs[i], input.legs[i].sole, grey, grey);
        draw_leg(leg, input.legs[i].sole, blue, leg.phase == FootPhase::swinging ? blue : down);
        if (leg.ground == FootGround::walkable) {
            const float size = 0.25f * distance(leg.hip, leg.knee);
            sink.line(leg.point, leg.point + leg.normal * size, leg.reached ? green : Colour{230, 70, 60});
        }
    }
}

} // namespace whipcord
