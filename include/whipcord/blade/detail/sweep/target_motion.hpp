// A target's motion over a step, and the bounds around it.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/shape.hpp"
#include "../../../core/vector.hpp"
#include "../path/arc.hpp"

#include <cmath>

namespace whipcord::detail {

/// Axis times angle, the short way round. Most turns are small, and for those asin(x) / x has a quick series.
inline glm::vec3 turn_between(const glm::quat& from, const glm::quat& to) {
    const glm::quat turn = compose(to, conjugate(from));
    const float x = length_squared(vector_part(turn));
    if (x > 0.04f) {
        return rotation_vector(turn);
    }
    return vector_part(turn) *
           ((turn.w < 0.0f ? -2.0f : 2.0f) * (1.0f + x * (1.0f / 6.0f + x * (0.075f + x * (5.0f / 112.0f)))));
}

/// A rigid thing's move over one step: its pivot goes in a straight line while it turns steadily about it.
struct TargetMotion {
    glm::vec3 pivot{0.0f}; ///< At the end of the step.
    glm::vec3 travel{0.0f};
    glm::vec3 turn{0.0f}; ///< Axis times angle.

    static TargetMotion of(const BodyState& body, float dt) {
        return {body.centre_of_mass, body.velocity * dt, body.angular_velocity * dt};
    }

    [[nodiscard]] glm::vec3 pivot_at(float share) const { return pivot + travel * (share - 1.0f); }

    /// The turn from the end of the step back to a share of it.
    [[nodiscard]] glm::quat turn_back_to(float share) const {
        const glm::vec3 back = turn * (share - 1.0f);
        const float x = length_squared(back);
        if (x > 0.25f) {
            return rotation_from_vector(back);
        }
        // The series of cos(a / 2) and sin(a / 2) / a, good to 4e-7 up to half a radian.
        return {1.0f + x * (x * (1.0f / 384.0f) - 0.125f), back * (0.5f + x * (x * (1.0f / 3840.0f) - 1.0f / 48.0f))};
    }

    /// Where the point that ends the step at `point` was at a share of it.
    [[nodiscard]] glm::vec3 back_to(float share, const glm::vec3& point) const {
        return pivot_at(share) + rotate(turn_back_to(share), point - pivot);
    }

    /// Where the point that was at `point` at a share of the step ends it.
    [[nodiscard]] glm::vec3 on_from(float share, const glm::vec3& point) const {
        return pivot + unrotate(turn_back_to(share), point - pivot_at(share));
    }

    /// The velocity, in lengths a step, of whatever is at `point` at a share of it.
    [[nodiscard]] glm::vec3 slope_at(float share, const glm::vec3& point) const {
        return travel + cross(turn, point - pivot_at(share));
    }
};

/// A capsule and a sphere of radius `reach`, both about `centre`, that each hold a target throughout a step.
struct TargetBounds {
    glm::vec3 centre{0.0f};
    float reach = 0.0f;
    glm::vec3 half_axis{0.0f};
    float girth = 0.0f;

    static TargetBounds around(const Shape& shape, const Pose& pose) {
        const glm::vec3& half = shape.half_extents;
        if (half.x + half.z <= 0.0f) {
            return {pose.position, half.y + shape.radius, rotate(pose.rotation, {0.0f, half.y, 0.0f}), shape.radius};
        }
        glm::vec3 longest(0.0f, half.y, 0.0f);
        if (maximum(half.x, half.z) > half.y) {
            longest = half.x > half.z ? glm::vec3(half.x, 0.0f, 0.0f) : glm::vec3(0.0f, 0.0f, half.z);
        }
        return {pose.position, bounding_radius(shape), rotate(pose.rotation, longest),
                length(half - longest) + shape.radius};
    }

    /// Around all of a move, given the bounds at its end. No point gets farther from where its velocity at the end
    /// puts it than half its acceleration, so these are tight for the small turns of one step.
    WHIPCORD_FLATTEN [[nodiscard]] TargetBounds back_through(const TargetMotion& motion) const {
        const glm::vec3 lever = centre - motion.pivot;
        const glm::vec3 travel = motion.travel + cross(motion.turn, lever);
        const glm::vec3 swing = cross(motion.turn, half_axis);
        const float curve = 0.5f * minimum(length_squared(motion.turn), 1e4f);
        const float slide =
            0.5f * length(travel) + curve * (std::fabs(lever.x) + std::fabs(lever.y) + std::fabs(lever.z));
        return {centre - travel * 0.5f, reach + slide, half_axis - swing * 0.5f,
                girth + slide + 0.5f * length(swing) + curve * reach};
    }

    [[nodiscard]] Bounds box() const { return bounds_of(Capsule{centre - half_axis, centre + half_axis, girth}); }
};

} // namespace whipcord::detail
