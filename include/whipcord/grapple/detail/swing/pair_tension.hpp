// How hard two ropes on one body pull in one sub-step.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "tension.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// How a rope's pull moves the player.
inline glm::vec3 moved_by(const RopeProblem& rope, float pull) { return rope.outward * (-pull * rope.player_share); }

using RopePair = std::array<RopeProblem, 2>;
using PullPair = std::array<float, 2>;

/// Whether two ropes pull against each other, so that their tension could grow without moving the player.
inline bool ropes_fight(const RopePair& ropes) { return dot(ropes[0].outward, ropes[1].outward) < 0.0f; }

/// One rope's row in the joint solve.
struct RopeRow {
    float excess = 0.0f; ///< Zero at the solution.
    float own = 0.0f;    ///< How fast that falls with this rope's pull,
    float other = 0.0f;  ///< and with the other's.
};

inline RopeRow rope_row(const RopeProblem& rope, float pull, const RopeProblem& other, float other_pull) {
    const glm::vec3 travel = rope.travel - rope.outward * pull + moved_by(other, other_pull);
    const glm::vec3 end = rope.outward * rope.distance + travel;
    const float along = dot(travel, rope.outward);
    const float growth = rope_growth(rope.distance, along, length_squared(travel - rope.outward * along), length(end));
    const glm::vec3 direction = normalise(end);
    const RopeRow rigid{growth - rope.room, dot(direction, rope.outward), -dot(direction, moved_by(other, 1.0f))};
    if (rope.spring <= 0.0f) {
        return rigid;
    }
    const ElasticLaw law = elastic_law(rope, rope.stretch_held + growth);
    const float scale = 1.0f / (1.0f + law.slope);
    return {(law.pull - pull) * scale, (1.0f + law.slope * rigid.own) * scale, law.slope * rigid.other * scale};
}

/// Newton's method on both ropes at once. With stiff or rigid ones, taking turns can need thousands of rounds.
inline PullPair joint_pulls(const RopePair& ropes, const PullPair& limits) {
    constexpr int max_iterations = 8;
    PullPair pulls{};
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        const RopeRow a = rope_row(ropes[0], pulls[0], ropes[1], pulls[1]);
        const RopeRow b = rope_row(ropes[1], pulls[1], ropes[0], pulls[0]);
        if (std::fabs(a.excess) + std::fabs(b.excess) <= 1e-5f * (pulls[0] + pulls[1])) {
            break;
        }
        const float determinant = a.own * b.own - a.other * b.other;
        if (determinant < 1e-5f) {
            // In one line. Opposed ropes that are both too short pull with all that they may.
            return ropes_fight(ropes) ? limits : pulls;
        }
        pulls = {clamped(pulls[0] + (a.excess * b.own - b.excess * a.other) / determinant, 0.0f, limits[0]),
                 clamped(pulls[1] + (b.excess * a.own - a.excess * b.other) / determinant, 0.0f, limits[1])};
    }
    return pulls;
}

inline PullPair pair_pulls(const RopePair& ropes) {
    const auto given = [&](std::size_t i, float others) {
        return rope_pull(ropes[i], ropes[i].travel + moved_by(ropes[1 - i], others));
    };
    for (std::size_t i = 0; i < 2; ++i) {
        PullPair alone{};
        alone[i] = given(i, 0.0f);
        if (given(1 - i, alone[i]) <= 0.0f) {
            return alone;
        }
    }
    const PullPair limits =
        ropes_fight(ropes) ? PullPair{ropes[0].max_pull, ropes[1].max_pull} : PullPair{max_magnitude, max_magnitude};
    PullPair pulls = joint_pulls(ropes, limits);
    // Taking turns settles what that leaves: a rope at a limit on its tension or speed. A rigid rope has the last word.
    constexpr std::size_t turns = 4;
    const std::size_t first = ropes[0].spring <= 0.0f ? 1 : 0;
    for (std::size_t turn = first; turn < first + turns; ++turn) {
        const std::size_t i = turn % 2;
        pulls[i] = minimum(given(i, pulls[1 - i]), limits[i]);
    }
    return pulls;
}

} // namespace whipcord::detail
