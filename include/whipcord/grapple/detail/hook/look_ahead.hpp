// Rehearses the host's move, so that neither a wall nor a new bend leaves the player beyond the end of a wrapping rope.
//
// The swing knows one pivot and no walls. A wall takes away the part of the rope's pull that goes into it, and in a
// long move the rope can meet a new corner well before the player stops. Near a wall, the winch of a rigid rope also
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

/// Lives for one step, and spends the casts that routing the rope has left over. `ends` is as it was before the swing.
class LookAhead {
public:
    LookAhead(const BendingPath& path, const RopeRoute& route, const RopeEnds& ends, CheckedQuery& query)
        : path_(path), route_(route), ends_(ends), query_(query), casts_left_(route.casts_left) {}

    void correct(const GrappleState& state, SwingRope& solved, const GrapplePlayer& player, const SwingStep& step,
                 SwingResult& result) {
        const bool rigid = solved.settings->model == RopeModel::rigid;
        const glm::vec3 velocity = player.velocity + player.acceleration * step.dt + result.velocity_change;
        const glm::vec3 planned = velocity * step.dt;
        const float overrun = rigid ? maximum(path_length(route_, player.position) - ends_.length, 0.0f) : 0.0f;
        const float allowed = maximum(from_si(ends_.space, tolerance) - overrun, 0.0f);
        const float spare = allowed + maximum(-solved.state->stretch, 0.0f);
        // A wall turns a move aside by half its length at most. In a short step an elastic rope stretches to meet that.
        const bool matters = step.is_split() ? length(planned) > allowed : rigid && 0.5f * length(planned) > spare;
        if (!matters || !is_usable(planned)) {
            return;
        }
        const float reach = largest_player * route_.player_radius;
        near_wall_ = reach > 0.0f && ball().touches({player.position, player.position + planned, reach});
        const float slowness = step.is_split() ? 1.0f : maximum(step.dt / usual_step, 1.0f);
        const float most = from_si(ends_.space, most_overrun) * slowness;
        const float leeway = maximum(most - overrun, from_si(ends_.space, tolerance));
        const bool rehearses = step.is_split() || may_overrun(planned, spare + leeway);
        if (!near_wall_ && !rehearses) {
            return;
        }
        const float intake = rigid ? maximum(ends_.length - solved.state->length, 0.0f) : 0.0f;
        longest_ = path_length(route_, player.position + planned) + spare + (near_wall_ ? intake : 0.0f);
        const glm::vec3 pushed = player.position - state.position;
        if (state.last_dt > 0.0f && !solved.fresh && length(pushed) > from_si(ends_.space, least_push)) {
            touching_ = normalise(pushed);
        }
        glm::vec3 move = planned;
        if (!step.is_split()) {
            move += shortfall(route_, slide(planned, route_.player_radius, touching_), longest_);
        }
        if (rehearses) {
            path_.with_copy([&](BendingPath& trial) { move = rehearsed(trial, move, leeway, step); });
        }
        if (near_wall_ || move != planned) {
            solved.state->intake = intake;
            solved.state->length += intake;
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
    static constexpr float tolerance = 0.02f;   ///< m of overrun that the rope's own recovery is left to mend.
    static constexpr float most_overrun = 0.1f; ///< m for a player of any size. Less would slow one who just misses.
    static constexpr float usual_step = 1.0f / 60.0f; ///< s: a lower tick rate is allowed more overrun in proportion.
    static constexpr float least_push = 0.005f;   ///< m: a smaller difference from the foreseen position is no wall.
    static constexpr float largest_player = 1.8f; ///< Of `player_radius`.

    static float path_length(const RopeRoute& route, const glm::vec3& player) {
        return route.wrapped_length + route.give + distance(route.pivot, player);
    }

    SlidingBall ball() { return {query_, ends_.filter, ends_.mass, casts_left_}; }

    /// Whether something could leave the path longer by over `room`. A wall adds half of the move m at most, and a new
    /// bend at a distance d from the player adds m^2 / (2 d).
    bool may_overrun(const glm::vec3& move, float room) {
        const float reach = minimum(0.5f * length_squared(move) / room, distance(route_.pivot, ends_.body));
        return route_.player_radius > 0.0f && 0.5f * length(move) > room &&
               (near_wall_ || ball().touches({ends_.body, ends_.body + move, reach}));
    }

    BallSlide slide(const glm::vec3& move, float radius, const glm::vec3& touching) {
        return near_wall_ ? ball().slide(ends_.body, move, radius, touching) : BallSlide{ends_.body + move};
    }

    /// What to add to a move, along the walls that it meets, to end within the rope. It never adds to the speed.
    [[nodiscard]] glm::vec3 shortfall(const RopeRoute& route, const BallSlide& slid, float longest) const {
        const float excess = path_length(route, slid.end) - longest;
        if (excess <= 0.0f) {
            return glm::vec3(0.0f);
        }
        const glm::vec3 inward = slid.along_walls(normalise(route.pivot - slid.end));
        const glm::vec3 direction = normalise(inward);
        const float most = clamped(dot(ends_.body - slid.end, direction), 0.0f, distance(route.pivot, slid.end));
        return direction * (excess < most * length(inward) ? excess / length(inward) : most);
    }

    /// Draws the move in until the rope would reach. Where that fails, the player loses part of a hitch instead.
    glm::vec3 rehearsed(BendingPath& trial, glm::vec3 move, float leeway, const SwingStep& step) {
        constexpr float unchecked_time = 0.05f; // s of the move that the player makes once the casts have run out.
        const int pulls = step.is_split() ? 2 : 4;
        const int attempts = step.is_split() ? 6 : pulls;
        // A short move is drawn in no further than it must be, because a pull costs it far more speed.
        const float aim = longest_ + (step.is_split() ? 0.0f : 0.8f * leeway);
        // A glancing blow turns a move far aside, so the move must suit players of several sizes.
        const float least = route_.player_radius;
        const float most = near_wall_ ? ball().largest_fit(ends_.body, least, largest_player * least) : least;
        const std::array radii{least, 0.5f * (least + most), most};
        RopeEnds ends = ends_;
        ends.dt = 0.5f * max_rope_sub_step; // Bends slide little in so short a time, which saves casts and errs long.
        std::size_t suited = 0;
        for (int attempt = 0; attempt < attempts && suited < (near_wall_ ? radii.size() : 1);) {
            // The largest ball finds for itself what the player leans on, which may be two surfaces at once.
            const BallSlide slid = slide(move, radii[suited], suited + 1 < radii.size() ? touching_ : glm::vec3(0.0f));
            if (suited > 0 && slid.end == ends.body) {
                ++suited;
                continue;
            }
            ends.body = slid.end;
            ends.max_casts = casts_left_;
            const RopeRoute route = trial.follow(ends, query_);
            casts_left_ = route.casts_left;
            if (route.fault != RopeFault::none) {
                return move * minimum(unchecked_time / step.dt, 1.0f);
            }
            const bool gives_way = route.bend_inverse_mass * ends_.mass > 1.0f; // A light body under a bend does.
            if (gives_way || path_length(route, slid.end) <= longest_ + leeway) {
                ++suited;
            } else {
                move = attempt++ < pulls ? move + shortfall(route, slid, aim) : move * 0.5f;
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
