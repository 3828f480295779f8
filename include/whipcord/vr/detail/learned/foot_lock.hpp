// Holds a foot still while the network says that it is planted, and hands the legs to the gait when it cannot walk
// them.
#pragma once

#include "../../learned_body.hpp"
#include "../body/step.hpp"
#include "senses.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// From 0 where the feet can be on the floor, to 1 where the head shows a jump or something to stand on.
inline float off_floor(const TorsoCues& cues) {
    constexpr Range rise{0.06f, 0.14f}; // Metres. The neck and the toes make up for less.
    return ramp(rise, (cues.joints.head.position.y - cues.size.head_height) / stature(cues.size));
}

/// `may_step` is false while the other foot is in the air.
inline LegEstimate lock_foot(VrLearnedFootState& foot, const LegGuess& guess, const TorsoCues& cues, bool may_step,
                             float dt) {
    // A foot lifts under odds of 3 to 10, and lands over 6 to 5. A slide shows more than a late step.
    constexpr Range contact{-1.2f, 0.2f};
    constexpr Range flat{-1.0f, 1.5f};     // The same odds, over which it settles onto its sole.
    constexpr Range lags{0.15f, 0.21f};    // Metres from the network's place, at which a planted foot steps there.
    constexpr Range striding{0.3f, 1.0f};  // m/s. A walker gets the longer, or one step would land twice.
    constexpr float max_turn = 0.7f;       // Radians from the network's heading, at which it steps too.
    constexpr float waiting_lag = 1.3f;    // Times those, that it bears while the other foot is in the air.
    constexpr float landing_lag = 0.35f;   // The fraction of those within which it may land.
    constexpr Spring catch_up{3.0f, 1.0f}; // Such a step takes about a quarter of a second.
    constexpr float lift_time = 0.04f;     // Seconds. The step's height is its speed times this.

    const VrProportions& size = cues.size;
    const float max_lag = mix(lags.low, lags.high, ramp(striding, length(level(cues.motion.slow_head.velocity))));
    const auto strain = [&](const glm::vec3& lag) {
        return maximum(length(level(lag)) / (max_lag * stature(size)), std::fabs(lag.y) / max_turn);
    };
    bool landed = false;
    if (foot.planted) {
        foot.lag = {foot.place.position - guess.place.position +
                    up() * yaw_between(guess.place.rotation, foot.place.rotation)};
        foot.planted = guess.contact > contact.low && strain(foot.lag.value) < (may_step ? 1.0f : waiting_lag);
    }
    if (!foot.planted) {
        foot.lag = SpringStep(catch_up, dt).advance(foot.lag, glm::vec3(0.0f));
        foot.place = {guess.place.position + level(foot.lag.value),
                      compose(turn_by(foot.lag.value.y), guess.place.rotation)};
        landed = guess.contact > contact.high && strain(foot.lag.value) < landing_lag;
        foot.planted = landed;
    }
    const float loose = 1.0f - ramp(flat, guess.contact);
    const glm::quat pitch = pitched_by(-guess.pitch * loose);
    const float on_toes = maximum(size.ankle_height, -rotate(pitch, ball_of_foot(size)).y);
    const float height = maximum(mix(size.ankle_height, guess.height, maximum(loose, off_floor(cues))), on_toes);
    const float lift = foot.planted ? 0.0f : lift_time * length(level(foot.lag.velocity));
    return {{{foot.place.position + up() * (height + lift), compose(foot.place.rotation, pitch)}, guess.hinge},
            foot.planted,
            landed};
}

/// A network that cannot tell which foot is in the air moves both along with the body. Nor can it see a joystick.
inline float own_steps_weight(VrLearnedBodyState& state, const Guess& guess, const TorsoCues& cues, float dt) {
    constexpr float clear_step = 1.0f;      // The feet's difference in `contact` that shows which one bears the weight.
    constexpr Range moving{0.2f, 0.4f};     // m/s, from swaying to walking.
    constexpr float overdue = 1.0f;         // Seconds. No brisk step takes so long.
    constexpr float rest_rate = 1.0f;       // Standing counts it down again, and gives the legs back.
    constexpr Range joystick{0.02f, 0.15f}; // m/s
    constexpr Spring hand_over{2.5f, 1.0f}; // It takes less than a step.
    constexpr float brisk = 0.9f;           // m/s. A slower walker's step may take longer in proportion.
    const float speed = length(level(cues.motion.slow_head.velocity));
    const float walking = ramp(moving, speed) * (1.0f - off_floor(cues));
    const float rate = mix(-rest_rate, saturate(speed / brisk), walking);
    state.stance_time = clamped(state.stance_time + rate * dt, 0.0f, overdue);
    state.gliding = state.stance_time >= overdue || (state.gliding && (walking > 0.0f || state.stance_time > 0.0f));
    if (guess.legs[opposite(state.stance_foot)].contact - guess.legs[state.stance_foot].contact > clear_step) {
        state.gliding = state.stance_time >= overdue; // It takes a whole step in time to get the legs back.
        state.stance_foot = opposite(state.stance_foot);
        state.stance_time = 0.0f;
    }
    const float wanted = state.gliding ? 1.0f : ramp(joystick, length(cues.motion.walk_velocity.value));
    state.own_steps = SpringStep(hand_over, dt).advance(state.own_steps, wanted);
    // The spring never quite arrives, and the last of it would slide a planted foot.
    constexpr Range arrived{0.02f, 0.98f};
    return ramp(arrived, state.own_steps.value);
}

inline BodyEstimate learned_estimate(VrLearnedBodyState& state, const KnownJoints& before, const TorsoCues& cues,
                                     float dt) {
    // A runner's foot is down so briefly that the network is never sure of it. Its lead over the other foot counts too.
    constexpr float weight_bearing = 0.3f;
    // Few people keep still on one leg, so a foot that the network is unsure of comes down when the player stops.
    constexpr float at_rest = 1.0f;
    constexpr Range stirring{0.0f, 0.3f}; // m/s
    const float stillness = 1.0f - ramp(stirring, length(cues.motion.slow_head.velocity));
    follow_signals(state.trails, signals_of(before), signals_of(cues.joints), state.body.placed, dt);
    const Guess guess = guess_body(cues, state.trails);
    if (!state.body.placed) {
        for (const VrSide side : vr_sides) {
            state.feet[side] = {guess.legs[side].place};
        }
        state.stance_time = 0.0f;
        state.gliding = false;
        state.own_steps = {};
    }
    BodyEstimate estimate{guess.torso, guess.elbows, {}, 1.0f - own_steps_weight(state, guess, cues, dt)};
    for (const VrSide side : vr_sides) {
        // The network takes a foot back where the gait has put it, and leaves it there until it has the whole leg.
        VrLearnedFootState& foot = state.feet[side];
        const Pose& stepped = state.body.gait.feet[side].place;
        LegGuess leg = guess.legs[side];
        leg.contact += weight_bearing * maximum(leg.contact - guess.legs[opposite(side)].contact, 0.0f);
        leg.contact += at_rest * stillness;
        if (estimate.legs_weight <= 0.0f || (estimate.legs_weight < 1.0f && foot.place.position == stepped.position)) {
            foot = {stepped};
            leg.place = stepped;
        }
        estimate.legs[side] = lock_foot(foot, leg, cues, state.feet[opposite(side)].planted, dt);
    }
    return estimate;
}

} // namespace whipcord::detail::vr
