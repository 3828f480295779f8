// Rehearses the host's move, so that neither a wall nor a new bend leaves the player beyond the end of a wrapping rope.
//
// The swing knows one pivot and no walls. A wall takes away the part of the rope's pull that goes into it, and in a
// long step the rope can meet a new corner metres before the player stops. Near a wall, the winch of a rigid rope also
// waits to see how far the player has come before it takes the rope in.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../path.hpp"
#include "../swing/rope.hpp"
#include "../swing/sub_steps.hpp"
#include "calls.hpp"
#include "sliding_ball.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Lives for one step, and spends the casts that routing the rope has left over.
class LookAhead {
public:
    LookAhead(const BendingPath& path, const RopeRoute& route, const RopeEnds& ends, CheckedQuery& query)
        : path_(path), route_(route), ends_(ends), query_(query), casts_left_(route.casts_left) {}

    WHIPCORD_APART void correct(const GrappleState& state, SwingRope& solved, const GrapplePlayer& player,
                                const SwingStep& step, SwingResult& result) {
        const bool rigid = solved.settings->model == RopeModel::rigid;
        const glm::vec3 velocity = player.velocity + player.acceleration * step.dt + result.velocity_change;
        const glm::vec3 planned = velocity * step.dt;
        const float overrun = rigid ? maximum(path_length(route_, player.position) - state.rope.length, 0.0f) : 0.0f;
        const float allowed = maximum(from_si(ends_.space, tolerance) - overrun, 0.0f);
        const float spare = allowed + maximum(-solved.state.stretch, 0.0f);
        // In a short step only a wall matters. It turns a move aside by half its length at most, and an elastic rope
        // stretches to meet that.
        const bool matters = step.is_split() ? length(planned) > allowed : rigid && 0.5f * length(planned) > spare;
        if (!matters || !is_usable(planned)) {
            return;
        }
        const float reach = largest_player * route_.player_radius;
        near_wall_ = reach > 0.0f && ball().touches({player.position, player.position + planned, reach});
        if (!near_wall_ && !step.is_split()) {
            return;
        }
        const float intake = rigid ? maximum(state.rope.length - solved.state.length, 0.0f) : 0.0f;
        longest_ = path_length(route_, player.position + planned) + spare + (near_wall_ ? intake : 0.0f);
        const glm::vec3 pushed = player.position - state.position;
        if (state.last_dt > 0.0f && !solved.fresh && length(pushed) > from_si(ends_.space, least_push)) {
            touching_ = normalise(pushed);
        }
        glm::vec3 move = planned;
        if (step.is_split()) {
            path_.with_copy([&](BendingPath& trial) { move = long_move(trial, planned, step.dt); });
        } else {
            move += shortfall(route_, slide(planned, route_.player_radius));
        }
        if (near_wall_ || move != planned) {
            solved.state.intake = intake;
            solved.state.length += intake;
        }
        result.velocity_change += (move - planned) / step.dt;
        if (step.is_split() && move != planned) {
            // What shortened the move costs speed in proportion, and so does any height that it has gained.
            const glm::vec3 last = (velocity + result.owed_velocity) * minimum(length(move) / length(planned), 1.0f);
            const float speed = safe_sqrt(length_squared(last) + 2.0f * dot(player.acceleration, move - planned));
            result.owed_velocity = limit_length(last, speed) - move / step.dt;
        }
    }

private:
    static constexpr float tolerance = 0.02f;     ///< m of overrun that the rope's own recovery is left to mend.
    static constexpr float least_push = 0.005f;   ///< m: a smaller difference from the foreseen position is no wall.
    static constexpr float largest_player = 1.8f; ///< Of `player_radius`.

    static float path_length(const RopeRoute& route, const glm::vec3& player) {
        return route.wrapped_length + route.give + distance(route.pivot, player);
    }

    SlidingBall ball() { return {query_, ends_.filter, casts_left_}; }

    BallSlide slide(const glm::vec3& move, float radius) {
        return near_wall_ ? ball().slide(ends_.body, move, radius, touching_) : BallSlide{ends_.body + move};
    }

    /// What to add to a move, along the walls that it meets, to end within the rope. It never adds to the speed.
    [[nodiscard]] glm::vec3 shortfall(const RopeRoute& route, const BallSlide& slid) const {
        const float excess = path_length(route, slid.end) - longest_;
        if (excess <= 0.0f) {
            return glm::vec3(0.0f);
        }
        const glm::vec3 inward = slid.along_walls(normalise(route.pivot - slid.end));
        const glm::vec3 direction = normalise(inward);
        const float most = clamped(dot(ends_.body - slid.end, direction), 0.0f, distance(route.pivot, slid.end));
        return direction * (excess < most * length(inward) ? excess / length(inward) : most);
    }

    /// Draws the move in until the rope would reach. Where that fails, the player loses part of the hitch instead.
    glm::vec3 long_move(BendingPath& trial, glm::vec3 move, float dt) {
        constexpr int pulls = 2;
        constexpr int attempts = 6;
        constexpr float hitch_tolerance = 0.1f; // m
        constexpr float unchecked_time = 0.05f; // s of the move that the player makes once the casts have run out.
        // A glancing blow turns a long move far aside, so the move must suit players of several sizes.
        constexpr std::array sizes{1.0f, 0.5f * (1.0f + largest_player), largest_player};
        RopeEnds ends = ends_;
        ends.dt = 0.5f * max_rope_sub_step; // Bends slide little in so short a time, which saves casts and errs long.
        std::size_t suited = 0;
        for (int attempt = 0; attempt < attempts && suited < (near_wall_ ? sizes.size() : 1);) {
            const BallSlide slid = slide(move, sizes[suited] * route_.player_radius);
            if (suited > 0 && slid.end == ends.body) {
                ++suited;
                continue;
            }
            ends.body = slid.end;
            ends.max_casts = casts_left_;
            const RopeRoute route = trial.follow(ends, query_);
            casts_left_ = route.casts_left;
            if (route.fault != RopeFault::none) {
                return move * minimum(unchecked_time / dt, 1.0f);
            }
            if (path_length(route, slid.end) <= longest_ + from_si(ends_.space, hitch_tolerance)) {
                ++suited;
            } else {
                move = attempt++ < pulls ? move + shortfall(route, slid) : move * 0.5f;
                suited = 0;
            }
        }
        return move;
    }

    const BendingPath& path_;
    const RopeRoute& route_;
    RopeEnds ends_;
    CheckedQuery& query_;
    std::uint32_t casts_left_;
    bool near_wall_ = false;   ///< Whether the largest player could touch anything on the way.
    float longest_ = 0.0f;     ///< The longest path that the step may leave, with the anchor where it is now.
    glm::vec3 touching_{0.0f}; ///< The normal of what the player met in the last step, or zero.
};

} // namespace whipcord::detail
