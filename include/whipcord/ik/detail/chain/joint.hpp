// One joint of a chain, in coordinates in which its limit is a disc and an interval.
//
// A turn of angle t about the unit axis n is kept as p = n tan(t / 4), the modified Rodrigues parameters. Then
//
//     quaternion = (1 - p.p, 2 p) / (1 + p.p)        angular velocity = 4 ((1 - p.p) p' + 2 p x p' + 2 (p.p') p) / (1 +
//     p.p)^2
//
// so the solver's loop needs no trigonometry, and nothing is singular within half a turn.
#pragma once

#include "../../chain.hpp"

#include <array>
#include <cmath>

namespace whipcord::detail {

inline float quarter_tangent(float angle) {
    const SineCosine<float> quarter = sine_cosine(0.25f * angle);
    return quarter.sine / quarter.cosine;
}

inline glm::quat rodrigues_rotation(const glm::vec3& p) {
    const float scale = 1.0f / (1.0f + dot(p, p));
    return {(1.0f - dot(p, p)) * scale, p * (2.0f * scale)};
}

inline glm::vec3 rodrigues_of(const glm::quat& q) { return vector_part(q) / (q.w < 0.0f ? q.w - 1.0f : q.w + 1.0f); }

/// A joint's three freedoms, in this order: the swing outwards, the swing around the cone, and the twist.
using JointFreedoms = std::array<glm::vec3, 3>;

class LimitedJoint {
public:
    LimitedJoint() = default;

    explicit LimitedJoint(const IkChainBone& bone)
        : neutral_(normalise(bone.neutral)),
          axis_(normalise_or(bone.limit.axis, normalise_or(bone.offset, {0.0f, 1.0f, 0.0f}))),
          max_swing_(quarter_tangent(bone.limit.max_swing)), twists_{quarter_tangent(bone.limit.min_twist),
                                                                     quarter_tangent(bone.limit.max_twist)},
          swings_freely_(bone.limit.max_swing >= pi),
          twists_freely_(bone.limit.min_twist <= -pi && bone.limit.max_twist >= pi) {
        const glm::quat turn = normalise(compose(conjugate(neutral_), bone.rotation));
        const glm::quat twist = twist_about(turn, axis_);
        twist_ = dot(rodrigues_of(twist), axis_);
        swing_ = project_on_plane(rodrigues_of(compose(turn, conjugate(twist))), axis_);
        keep_within_limit();
    }

    /// The rotation relative to the bone before.
    [[nodiscard]] glm::quat rotation() const {
        return compose(neutral_, compose(rodrigues_rotation(swing_), rodrigues_rotation(axis_ * twist_)));
    }

    /// The angular velocity, in the frame of the bone before, for a unit rate of each freedom. It is zero if locked.
    [[nodiscard]] JointFreedoms turning_axes() const {
        const float squared = dot(swing_, swing_);
        const glm::vec3 out = outwards();
        const glm::vec3 around = cross(axis_, out);
        const glm::vec3 about = (around * (1.0f - squared) + cross(swing_, around) * 2.0f) / (1.0f + squared);
        const float swings = max_swing_ > 0.0f ? 1.0f : 0.0f;
        const float twists = twists_.high > twists_.low ? 1.0f : 0.0f;
        return {rotate(neutral_, out * swings), rotate(neutral_, about * swings),
                rotate(neutral_, rotate(rodrigues_rotation(swing_), axis_ * twists))};
    }

    /// Whether the joint is at its limit, and a change of this sign in a freedom would push it beyond.
    [[nodiscard]] bool is_blocked(std::size_t freedom, float change) const {
        constexpr float at_limit = 0.9999f; // A swing that was put on its limit is there only to rounding.
        if (freedom == 0) {
            return !swings_freely_ && change > 0.0f && dot(swing_, swing_) >= at_limit * square(max_swing_);
        }
        return freedom == 2 && !twists_freely_ && (change > 0.0f ? twist_ >= twists_.high : twist_ <= twists_.low);
    }

    /// Turns each freedom by an angle in radians, to first order, and stops at the limit.
    void turn(const std::array<float, 3>& angles) {
        const glm::vec3 out = outwards();
        swing_ += (out * angles[0] + cross(axis_, out) * angles[1]) * (0.25f * (1.0f + dot(swing_, swing_)));
        twist_ += angles[2] * (0.25f * (1.0f + square(twist_)));
        keep_within_limit();
    }

    /// Moves `fraction` of the way to another pose within the limit, which three numbers from -1 to 1 choose.
    void scatter(const glm::vec3& choice, float fraction) {
        const glm::vec3 out = any_perpendicular(axis_);
        swing_ = mix(swing_, (out * choice.x + cross(axis_, out) * choice.y) * max_swing_, fraction);
        twist_ = mix(twist_, mix(twists_.low, twists_.high, 0.5f + 0.5f * choice.z), fraction);
        keep_within_limit();
    }

private:
    [[nodiscard]] glm::vec3 outwards() const {
        return dot(swing_, swing_) > 1e-12f ? normalise(project_on_plane(swing_, axis_)) : any_perpendicular(axis_);
    }

    void keep_within_limit() {
        // Past half a turn, a free joint goes on from the other side: p and -p / p.p are the same rotation.
        const float squared = dot(swing_, swing_);
        swing_ = swings_freely_ && squared > 1.0f ? swing_ / -squared : limit_length(swing_, max_swing_);
        twist_ = twists_freely_ && square(twist_) > 1.0f ? -1.0f / twist_ : clamped(twist_, twists_.low, twists_.high);
    }

    glm::quat neutral_ = identity_rotation();
    glm::vec3 axis_{0.0f, 1.0f, 0.0f};
    float max_swing_ = 0.0f;
    Range twists_{0.0f, 0.0f};
    bool swings_freely_ = false;
    bool twists_freely_ = false;
    glm::vec3 swing_{0.0f};
    float twist_ = 0.0f;
};

} // namespace whipcord::detail
