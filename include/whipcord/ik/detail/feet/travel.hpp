// How the character moves over its ground: its speed, its direction and the gradient of its way.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/mechanic.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../feet_state.hpp"
#include "foothold.hpp"
#include "tick.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>

namespace whipcord::detail {

using FootMotions = LazyVector<FootMotion, max_legs>;

/// A pace is a speed over the root of the leg's length, in SI. A person sways at under 0.25 m/s and walks at over 0.5,
/// but may creep at 0.1.
inline constexpr Range walking_pace{0.27f, 0.54f};
inline constexpr Range creeping_pace{0.03f, 0.08f};

inline float pace_of(const FeetTick& tick, float speed) {
    return speed / std::sqrt(tick.leg * tick.settings->space.units_per_metre);
}

/// Fills in what follows from the smoothed velocity. A creep is as slow as a sway, but goes further.
inline void read_velocity(const FeetTick& tick, const FeetState& state, Travel& travel) {
    constexpr Range beyond_sway{0.35f, 0.6f}; // Of a leg.
    travel.speed = length(state.velocity.value);
    travel.along = normalise(state.velocity.value);
    travel.across = cross(tick.up, travel.along);
    const float pace = pace_of(tick, travel.speed);
    const float creeps = smooth_step(creeping_pace.low, creeping_pace.high, pace) *
                         smooth_step(beyond_sway.low, beyond_sway.high, dot(state.creep, travel.along) / tick.leg);
    travel.moving = maximum(smooth_step(walking_pace.low, walking_pace.high, pace), creeps);
}

/// On a gradient g, a stride of 1 / (1 + g^2) keeps both ends of a stance about as near to the hips as on the flat.
inline float stride_scale(const Travel& travel) {
    constexpr float shortest = 0.6f; // The least to which a stride can be warped.
    return maximum(1.0f / (1.0f + square(travel.gradient)), shortest);
}

/// Moves a smooth ramp on by a run in which the origin rose, and returns the ramp's own rise. All are in legs. The rise
/// may lie anywhere in the run, so it is spread evenly over short pieces of that.
inline float follow_ramp(const Spring& spring, float run, float rise, SpringState<float>& ramp) {
    constexpr float longest_piece = 0.35f;
    constexpr float most_pieces = 8.0f;
    const float pieces = minimum(1.0f + std::floor(run / longest_piece), most_pieces);
    const SpringStep piece(spring, run / pieces);
    const float step = clamped(rise, -max_foot_slope, max_foot_slope);
    const float half = 0.5f * step / pieces;
    const float before = ramp.value;
    for (int i = 0; i < static_cast<int>(pieces); ++i) {
        ramp = piece.advance(SpringState<float>{ramp.value - half, ramp.velocity}, 0.0f);
        ramp.value -= half;
    }
    const float ramp_rise = ramp.value - before + step;
    confine(ramp, -max_foot_slope, max_foot_slope);
    return ramp_rise;
}

/// Sets `tick.travel`, and returns the part of the origin's rise that the body should not share: a capsule jumps at
/// each step of a staircase, but a body climbs it like a ramp.
inline float follow_travel(FeetTick& tick, const FootMotions& motions, FeetState& state) {
    // The ramp follows the steps by distance, not by time, so that it is as smooth at any speed. It lags by 0.6 legs.
    constexpr Spring ramp_spring{0.5f, 1.0f}; // In cycles for each leg of travel.
    constexpr float standing_pace = 2.0f;     // Legs a second by which the ramp is forgotten at rest.
    constexpr float steepest = 1.2f;          // 50 degrees.
    glm::vec3 carry(0.0f);
    glm::vec3 slope(0.0f);
    float grounded = 0.0f;
    bool tracked = false;
    for (std::size_t i = 0; i < motions.size(); ++i) {
        tracked = tracked || state.feet[i].tracked;
        if (motions[i].ground_move) {
            carry += project_on_plane(motions[i].carry, tick.up) + tick.up * *motions[i].ground_move;
            slope += state.feet[i].surface;
            grounded += 1.0f;
        }
    }
    slope /= maximum(grounded, 1.0f);
    Travel& travel = tick.travel;
    travel.move = tracked ? (tick.input->origin - state.origin) - carry / maximum(grounded, 1.0f) : glm::vec3(0.0f);
    const glm::vec3 run = project_on_plane(travel.move, tick.up);
    const float fastest = from_si(tick.settings->space, max_foot_speed);
    travel.velocity = is_pause(tick.dt) || !tracked ? state.velocity.value : limit_length(run / tick.dt, fastest);
    state.velocity = tick.foot_spring.advance(state.velocity, travel.velocity);
    state.velocity.value = project_on_plane(state.velocity.value, tick.up);
    confine(state.velocity, fastest);
    const bool slow = within(pace_of(tick, length(state.velocity.value)), {creeping_pace.low, walking_pace.high});
    state.creep = slow ? limit_length(state.creep + run, 2.0f * tick.leg) : glm::vec3(0.0f);
    read_velocity(tick, state, travel);

    const float rise = grounded > 0.0f ? dot(travel.move, tick.up) : 0.0f;
    const float on_slope = clamped(rise, minimum(dot(slope, run), 0.0f), maximum(dot(slope, run), 0.0f));
    const float legs =
        minimum(length(run) / tick.leg, max_time_step) + (1.0f - travel.moving) * standing_pace * tick.dt;
    // The gradient is that of the last stride, so it is smoothed over more of the way in a run.
    float stride = 0.0f;
    for (const FootState& foot : state.feet) {
        stride = maximum(stride, foot.stride.length / tick.leg);
    }
    const Spring climb_spring{ramp_spring.frequency / maximum(1.0f, ramp_spring.frequency * stride), 1.0f};
    const float ramp_rise = follow_ramp(ramp_spring, legs, (rise - on_slope) / tick.leg, state.ramp) * tick.leg;
    follow_ramp(climb_spring, legs, rise / tick.leg, state.climb);
    travel.mean_height = (state.climb.value + state.climb.velocity / (pi * climb_spring.frequency)) * tick.leg;
    travel.stair_gradient = clamped(state.ramp.velocity, -steepest, steepest) * travel.moving;
    travel.gradient = clamped(state.climb.velocity, -steepest, steepest) * travel.moving;
    return rise - on_slope - ramp_rise * travel.moving;
}

} // namespace whipcord::detail
