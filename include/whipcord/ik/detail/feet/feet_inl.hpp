// The definitions of `Feet`'s functions.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../feet.hpp"
#include "foot_step.hpp"
#include "foothold.hpp"
#include "hands.hpp"
#include "leg.hpp"
#include "pelvis.hpp"
#include "tick.hpp"
#include "travel.hpp"

#include <cstddef>
#include <cstdint>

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
    const float limit = square(from_si(space, 1000.0f));
    const auto is_far = [&](const glm::vec3& point) { return length_squared(point - input.origin) > limit; };
    for (const LegInput& leg : input.legs) {
        if (is_far(leg.hip) || is_far(leg.knee) || is_far(leg.ankle.position) || is_far(shin_end(leg)) ||
            (leg.toes == FootToes::jointed && is_far(leg.tip))) {
            return {ErrorCode::contradiction, "legs", "must be within 1 km of origin, and in world space like it"};
        }
    }
    for (const BellySphere& sphere : input.belly) {
        if (is_far(sphere.centre)) {
            return {ErrorCode::contradiction, "belly", "must be within 1 km of origin, and in world space like it"};
        }
    }
    for (const BellySphere& sphere : input.hands) {
        if (is_far(sphere.centre)) {
            return {ErrorCode::contradiction, "hands", "must be within 1 km of origin, and in world space like it"};
        }
    }
    return {};
}

inline FeetOutput refused_feet(const FeetInput& input, const Error& error) {
    FeetOutput output;
    output.error = error;
    for (const LegInput& leg : input.legs) {
        output.legs.push_back(animated_leg(leg));
    }
    while (output.hand_lifts.size() < minimum(input.hands.size(), max_hands)) {
        output.hand_lifts.push_back(glm::vec3(0.0f));
    }
    return output;
}

inline FeetTick feet_tick(const FeetSettings& settings, const FeetInput& input, float dt) {
    constexpr float shortest_leg = 1e-4f; // Metres. Lengths are divided by the leg's.
    FeetTick tick{&settings,
                  &input,
                  normalise(settings.space.up),
                  dt,
                  SpringStep(settings.foot_spring, dt),
                  SpringStep(settings.lock.release, dt),
                  SpringStep(settings.pelvis.spring, dt)};
    const auto count = static_cast<float>(input.legs.size());
    for (const LegInput& leg : input.legs) {
        const LegShape shape(leg);
        tick.leg += (shape.thigh + shape.shin + shape.cannon) / count;
        tick.body.pivot += (leg.hip - input.origin) / count;
    }
    tick.leg = maximum(tick.leg, from_si(settings.space, shortest_leg));
    tick.fold_cosine = cosine(settings.leg.max_bend);
    return tick;
}

/// The animated foot, carried by the body's turn or lean.
WHIPCORD_FLATTEN inline Footprint carried_print(const FeetTick& tick, const LegInput& leg) {
    Footprint print = footprint_of(leg, tick.input->origin, tick.up);
    if (length_squared(vector_part(tick.body.rotation)) > 0.0f) {
        const glm::vec3 sole = print.centre + tick.up * print.lift;
        print.centre = project_on_plane(corrected(tick.body, sole), tick.up);
        print.carried =
            print.centre - project_on_plane(corrected({{}, tick.body.turn, tick.body.pivot}, sole), tick.up);
        if (tick.is_biped()) {
            for (glm::vec3* arm : {&print.heading, &print.ankle, &print.heel, &print.toe, &print.tip}) {
                *arm = rotate(tick.body.turn, *arm);
            }
            print.rotation = compose(tick.body.turn, print.rotation);
        }
    }
    return print;
}

/// On a climb, the ground already lifts the leading foot. With the whole of its own lift too, its knee would reach the
/// chest.
inline void ease_lift(const FeetTick& tick, Footprint& print) {
    const float climb = tick.is_biped() ? tick.travel.gradient * dot(print.centre, tick.travel.along) : 0.0f;
    const float spare = print.lift - 2.0f * tick.settings->contact.max_height;
    print.lift -= 0.5f * maximum(minimum(spare, climb), 0.0f);
}

/// A new character has no earlier pose to ease from, so its soles and its body start on the slope. One probe a foot.
inline void start_on_slope(const FeetTick& tick, GroundProbe& probe, FeetState& state) {
    FootGoals goals;
    for (std::size_t i = 0; i < state.feet.size(); ++i) {
        const LegInput& leg = tick.input->legs[i];
        const glm::vec3 centre = footprint_of(leg, tick.input->origin, tick.up).centre;
        const float top = minimum(tick.settings->ground.max_rise, dot(leg.hip - tick.input->origin, tick.up));
        const GroundSample sample = probe.ground_below(centre, top, 0.0f);
        FootGoal goal;
        goal.plane.centre = centre;
        if (sample.ground == FootGround::walkable) {
            goal.plane.slope = slope_of(sample.normal, tick.up);
            goal.path_height = sample.height;
        }
        state.feet[i].slope.value = goal.plane.slope;
        goals.push_back(goal);
    }
    state.pelvis.hill.value = tick.is_biped() ? slope_through(tick, goals) : glm::vec3(0.0f);
    state.pelvis.lean = lean_for_belly(tick, state.pelvis.hill.value);
    state.pelvis.ground_slope = slope_to_lean_to(tick, goals, state.pelvis);
    state.pelvis.slope.value = state.pelvis.ground_slope;
}

/// Moves the body and the feet of `state`, and returns the feet's goals.
inline FootGoals move_feet(FeetTick& tick, GroundProbe& probe, FeetState& state) {
    const FeetInput& input = *tick.input;
    const auto casts = static_cast<std::uint32_t>(input.legs.size()) * max_casts_per_foot(tick.settings->probes);
    const bool probes_all = tick.settings->probes == FootProbes::whole_sole;
    const auto for_body = static_cast<std::uint32_t>(probes_all ? input.belly.size() + input.hands.size() : 0);
    const bool starts = state.feet.empty() && input.on_ground && probes_all;
    while (state.feet.size() > input.legs.size()) {
        state.feet.erase(input.legs.size());
    }
    while (state.feet.size() < input.legs.size()) {
        state.feet.push_back({});
    }
    if (starts) {
        start_on_slope(tick, probe, state);
    }
    read_velocity(tick, state, tick.travel);
    turn_body(tick, state.velocity.value, state.pelvis);

    LazyVector<Footprint, max_legs> prints;
    FootMotions motions;
    for (std::size_t i = 0; i < input.legs.size(); ++i) {
        prints.push_back(carried_print(tick, input.legs[i]));
        prints[i].shin = compose(state.feet[i].knee.shin, normalise(input.legs[i].ankle.rotation));
        motions.push_back(ride_foothold(tick, probe.query(), prints[i], state.origin, state.feet[i]));
        if (starts) {
            motions[i].expected = {prints[i].centre, 0.0f, state.feet[i].slope.value};
        }
    }
    const float jump = follow_travel(tick, motions, state);
    tick.last_offset = state.pelvis.offset.value - jump + minimum(state.pelvis.offset.velocity, 0.0f) * tick.dt;
    for (std::size_t i = 0; i < input.legs.size(); ++i) {
        tick.knee_speed = maximum(tick.knee_speed, follow_knee(tick, input.legs[i], state.feet[i]));
        tick.strides = tick.strides || (state.feet[i].stride.measuring && state.feet[i].stride.length > 0.0f);
    }
    FootGoals goals;
    for (std::size_t i = 0; i < input.legs.size(); ++i) {
        ease_lift(tick, prints[i]);
        const std::uint32_t left = casts - minimum(probe.query().casts() + for_body, casts);
        const auto share = left / static_cast<std::uint32_t>(input.legs.size() - i);
        goals.push_back(FootStep(tick, probe, input.legs[i], prints[i], motions[i], state.feet[i]).run(share));
    }
    probe.allow_casts(probes_all ? casts : 0);
    step_pelvis(tick, probe, goals, jump, state);
    state.origin = input.origin;
    return goals;
}

inline void add_leg(const FeetTick& tick, GroundProbe& probe, const FootGoal& goal, const PelvisCorrection& pelvis,
                    FootState& foot, FeetOutput& output) {
    const std::size_t index = output.legs.size();
    LegOutput leg = solve_leg(tick, probe, tick.input->legs[index], goal, pelvis, foot);
    foot.knee.shin = normalise(leg.hock_correction);
    leg.phase = foot.phase;
    leg.ground = foot.ground;
    leg.point = tick.input->origin + (goal.plane.centre + tick.up * goal.plane.height);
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
    FeetOutput output = error ? detail::refused_feet(input, error) : FeetOutput();
    if (error) {
        return output;
    }
    detail::FeetTick tick = detail::feet_tick(settings(), input, dt);
    detail::GroundProbe probe(world, input.filter, input.origin, tick.up, settings().ground);
    FeetState next = state();
    const detail::FootGoals goals = detail::move_feet(tick, probe, next);
    const float weight = input.weight * settings().position_weight;
    PelvisCorrection pelvis = tick.body;
    pelvis.offset = tick.up * (next.pelvis.offset.value * weight);
    pelvis.rotation = weight < 1.0f ? mix(identity_rotation(), pelvis.rotation, weight) : pelvis.rotation;
    pelvis.turn = weight < 1.0f ? mix(identity_rotation(), pelvis.turn, weight) : pelvis.turn;
    output.hand_lifts = detail::lift_hands(tick, probe, pelvis, next);
    for (std::size_t i = 0; i < goals.size(); ++i) {
        detail::add_leg(tick, probe, goals[i], pelvis, next.feet[i], output);
    }
    output.stride_scale = detail::stride_scale(tick.travel);
    output.pelvis = {pelvis.offset, pelvis.rotation, input.origin + pelvis.pivot, pelvis.turn};
    if (probe.query().failed()) {
        output = detail::refused_feet(input, probe.query().error());
    } else {
        detail::assign_large(own_state(), next);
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
    const auto draw_leg = [&](const auto& leg, const LegInput& given, Colour bones, Colour foot) {
        const Sole& sole = given.sole;
        const glm::vec3 hock = given.bones == LegBones::three ? leg.hock : leg.ankle.position;
        const glm::vec3 heel = to_world(leg.ankle, sole.heel);
        const glm::vec3 toe = to_world(leg.ankle, sole.toe);
        sink.line(leg.hip, leg.knee, bones);
        sink.line(leg.knee, hock, bones);
        sink.line(hock, leg.ankle.position, bones);
        sink.line(leg.ankle.position, heel, foot);
        sink.line(heel, toe, foot);
        sink.line(toe, leg.ankle.position, foot);
    };
    for (std::size_t i = 0; i < output.legs.size(); ++i) {
        const LegOutput& leg = output.legs[i];
        const Colour down = leg.phase == FootPhase::locked ? green : Colour{230, 180, 40};
        draw_leg(input.legs[i], input.legs[i], grey, grey);
        draw_leg(leg, input.legs[i], blue, leg.phase == FootPhase::swinging ? blue : down);
        if (leg.ground == FootGround::walkable) {
            const float size = 0.25f * distance(leg.hip, leg.knee);
            sink.line(leg.point, leg.point + leg.normal * size, leg.reached ? green : Colour{230, 70, 60});
        }
    }
}

} // namespace whipcord
