// Takes a drawn hand smoothly to its place when that place jumps: off a hold or an object, onto a handle, out of a
// snag. Only the picture is late. Grabs and drives start from the place itself.
#pragma once

#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "history.hpp"
#include "motion.hpp"
#include "solid.hpp"
#include "walls.hpp"

#include <optional>

namespace whipcord::detail::vr {

/// How a hand's place has changed in a step, in the play space.
struct GlideCues {
    Pose goal{};
    VrMove controller{};
    bool jumped = false;
};

class HandGlide {
public:
    HandGlide(CheckedQuery& world, HandWalls& walls, const VrHandsSettings& settings, const SolidStep& step,
              VrGlideState& state)
        : walls_(walls), settings_(settings), step_(step), state_(state), radius_(settings.solid.hand_radius),
          ball_(world, walls, settings.space, step, radius_),
          still_ball_(world, walls, settings.space, {step.now, step.now}, radius_) {}

    /// `dt` is in real seconds.
    void advance(const GlideCues& cues, float dt) {
        const Pose before = state_.goal;
        const bool gliding = state_.known && (cues.jumped || state_.ball.placed) && state_.time < longest;
        state_.goal = cues.goal;
        if (gliding) {
            if (cues.jumped) {
                start(before);
            }
            const glm::vec3 shift = keep_up(before, cues);
            state_.time += dt;
            const float angle = length(state_.turn);
            const float lever = from_si(settings_.space, hand_length);
            state_.turn = limit_length(state_.turn, maximum(angle - travel(angle * lever, dt) / lever, 0.0f));
            walls_.pass_through(state_.passing.body);
            move(shift, dt);
            walls_.pass_through(BodyId::none);
        }
        const bool arrived = state_.ball.position == cues.goal.position && state_.turn == glm::vec3(0.0f);
        if (!gliding || arrived || !state_.ball.placed) {
            state_ = is_usable(cues.goal) ? VrGlideState{true, cues.goal} : VrGlideState{};
        }
    }

private:
    static constexpr float acceleration = 40.0f;  // m/s^2. It covers 7 cm in 0.08 s.
    static constexpr float top_speed = 4.0f;      // m/s.
    static constexpr float hand_length = 0.15f;   // Metres. A turn moves the fingertips as a shift would.
    static constexpr float longest_detour = 0.5f; // Seconds, after which the hand passes through what is in its way.
    static constexpr float longest = 1.0f;        // Seconds, after which it jumps.

    /// The hand moves with its controller, so that the player feels no lag, or with its goal if that leaves it nearer.
    /// So an object that comes to the hand does not push it back, and one that sags does not leave it behind.
    /// This makes the turn, and returns the shift.
    glm::vec3 keep_up(const Pose& before, const GlideCues& cues) {
        const glm::quat shown = compose(rotation_from_vector(state_.turn), before.rotation);
        const glm::vec3 turn =
            rotation_vector_between(cues.goal.rotation, compose(rotation_from_vector(cues.controller.turn), shown));
        state_.turn = cues.jumped || length(turn) < length(state_.turn) ? turn : state_.turn;
        const glm::vec3& hand = state_.ball.position;
        const bool nearer =
            distance(hand + cues.controller.shift, cues.goal.position) < distance(hand, before.position);
        return cues.jumped || nearer ? cues.controller.shift : cues.goal.position - before.position;
    }

    void start(const Pose& before) {
        state_.ball = state_.ball.placed ? state_.ball : VrSolidState{true, before.position};
        state_.time = minimum(state_.time, top_speed / acceleration);
    }

    /// How far it goes in this step: it speeds up evenly, and slows down evenly to stop after `remaining`.
    [[nodiscard]] float travel(float remaining, float dt) const {
        const float gain = from_si(settings_.space, acceleration);
        const float speed = minimum(gain * (state_.time - 0.5f * dt), from_si(settings_.space, top_speed));
        return minimum(speed, safe_sqrt(2.0f * gain * remaining)) * dt;
    }

    /// Where the play space and moving walls have taken the hand. One that they crush comes from its goal's side.
    glm::vec3 carried_from(const glm::vec3& goal) {
        const glm::vec3 from = to_world(step_.now, state_.ball.position);
        const std::optional<SolidPlace> place = ball_.follow(state_.ball, from);
        return (place ? *place : ball_.slide(goal, from).value_or(SolidPlace{goal})).position;
    }

    /// With a clear way it also makes `shift`.
    void move(const glm::vec3& shift, float dt) {
        const bool solid = settings_.solid.enabled;
        const glm::vec3 goal = to_world(step_.now, state_.goal.position);
        const glm::vec3 from = solid ? carried_from(goal) : to_world(step_.now, state_.ball.position);
        const glm::vec3 offset = from + rotate(step_.now.rotation, shift) - goal;
        const float step = travel(length(offset), dt);
        const float left = maximum(length(offset) - step, 0.0f);
        const glm::vec3 direct = goal + limit_length(offset, left);
        if (left <= 0.0f || (solid && left <= radius_ && wall_between(direct, goal))) {
            state_.ball = {true, state_.goal.position};
        } else if (!solid || left <= radius_) {
            ball_.keep(state_.ball, SolidPlace{direct});
        } else {
            const glm::vec3 wanted = detour(from, goal, step).value_or(direct);
            ball_.keep(state_.ball, still_ball_.follow({true, to_local(step_.now, from)}, wanted));
        }
    }

    std::optional<Collider> wall_between(const glm::vec3& a, const glm::vec3& b) {
        constexpr float sight = 0.2f; // Of the radius. It is thinner than a ball that is pressed into a wall.
        return walls_.wall_in({a, b, sight * radius_});
    }

    /// A hand that cannot see its goal draws back as an arm does, along the wall and towards the chest. If that
    /// leads nowhere, it passes through the wall.
    std::optional<glm::vec3> detour(const glm::vec3& from, const glm::vec3& goal, float step) {
        const std::optional<Collider> wall = wall_between(from, goal + limit_length(from - goal, radius_));
        if (!wall) {
            return std::nullopt;
        }
        const glm::vec3 back = ball_.slide(from, walls_.player().chest).value_or(SolidPlace{from}).position - from;
        if (state_.time <= longest_detour && length(back) > 0.5f * radius_) {
            return from + limit_length(back, step);
        }
        state_.passing = *wall;
        walls_.pass_through(wall->body);
        return std::nullopt;
    }

    HandWalls& walls_;
    const VrHandsSettings& settings_;
    SolidStep step_;
    VrGlideState& state_;
    float radius_;
    SolidBall ball_;
    SolidBall still_ball_; ///< For a second move within the step, when the walls have had theirs.
};

} // namespace whipcord::detail::vr
