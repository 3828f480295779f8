// Seeded aims and chains for tests and figures, and their referees: forward kinematics in doubles, by glm alone.
#pragma once

#include <support/random.hpp>

#include <whipcord/ik/aim.hpp>
#include <whipcord/ik/chain.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

namespace chain_cases {

using namespace whipcord;
using support::Random;

inline glm::dquat wide(const glm::quat& q) {
    return glm::normalize(glm::dquat(static_cast<double>(q.w), glm::dvec3(vector_part(q))));
}

inline double angle_of(const glm::dvec3& a, const glm::dvec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

inline Ray turned_ray(const AimInput& input, const AimOutput& output) {
    glm::dvec3 origin(input.joints[0].position);
    for (std::size_t i = 0; i < input.joints.size(); ++i) {
        const glm::vec3 next = i + 1 < input.joints.size() ? input.joints[i + 1].position : input.origin;
        origin += wide(output.corrections[i]) * (glm::dvec3(next) - glm::dvec3(input.joints[i].position));
    }
    return {origin, wide(output.corrections.back()) * glm::dvec3(input.direction)};
}

inline double aim_error(const AimInput& input, const AimOutput& output) {
    const Ray ray = turned_ray(input, output);
    return angle_of(ray.direction, glm::dvec3(input.target) - ray.origin);
}

/// Whether the target is within the default limits as each joint sees it.
inline bool is_inside_limits(const AimInput& input) {
    const AimSettings limits;
    return std::all_of(input.joints.begin(), input.joints.end(), [&](const AimJoint& joint) {
        const glm::dvec3 up(input.up);
        const glm::dvec3 to(input.target - joint.position);
        const glm::dvec3 horizontal = to - up * glm::dot(to, up);
        return angle_of(horizontal, glm::dvec3(input.forward)) <= static_cast<double>(limits.max_yaw) &&
               angle_of(horizontal, to) <=
                   static_cast<double>(glm::dot(to, up) > 0.0 ? limits.max_up : limits.max_down);
    });
}

/// A crooked chain in any attitude, whose ray starts up to 0.3 from its last joint on each axis. The target is 1 to 100
/// along a ray within the default limits, and is within them as seen from the joints too.
inline AimInput any_aim(Random& random, std::size_t joints) {
    const glm::quat attitude = random.rotation();
    AimInput input;
    input.up = rotate(attitude, {0.0f, 1.0f, 0.0f});
    input.forward = rotate(attitude, {0.0f, 0.0f, 1.0f});
    glm::vec3 position = random.in_cube(1.0f);
    for (std::size_t i = 0; i < joints; ++i) {
        position += input.up * 0.12f + random.in_cube(0.06f);
        input.joints.push_back({position, random.between(0.05f, 1.0f)});
    }
    input.origin = position + random.in_cube(0.3f);
    input.direction = normalise(input.forward + random.in_cube(0.5f));
    const AimSettings limits;
    do {
        const glm::quat yaw = rotation_about({0.0f, 1.0f, 0.0f}, random.between(-limits.max_yaw, limits.max_yaw));
        const glm::quat pitch = rotation_about({-1.0f, 0.0f, 0.0f}, random.between(-limits.max_down, limits.max_up));
        const glm::vec3 direction = rotate(compose(attitude, compose(yaw, pitch)), {0.0f, 0.0f, 1.0f});
        input.target = direction * 1e8f; // This finds where the ray starts when it points that way.
        const glm::vec3 origin = solve_aim(input).origin;
        input.target = origin + direction * exponential(random.between(0.0f, 4.6f));
    } while (!is_inside_limits(input));
    return input;
}

inline glm::dvec3 tip_of(const IkChainInput& input, const FixedVector<glm::quat, max_chain_joints>& rotations) {
    glm::dvec3 tip(input.base.position);
    glm::dquat frame = wide(input.base.rotation);
    for (std::size_t i = 0; i < input.bones.size(); ++i) {
        frame = frame * wide(rotations[i]);
        tip += frame * glm::dvec3(input.bones[i].offset);
    }
    return tip;
}

/// The most radians by which a joint is beyond its limit.
inline double limit_excess(const IkChainInput& input, const IkChainOutput& output) {
    double worst = 0.0;
    for (std::size_t i = 0; i < input.bones.size(); ++i) {
        const JointLimit& limit = input.bones[i].limit;
        const glm::dvec3 axis =
            glm::normalize(glm::dvec3(limit.axis == glm::vec3(0.0f) ? input.bones[i].offset : limit.axis));
        glm::dquat turn = glm::conjugate(wide(input.bones[i].neutral)) * wide(output.rotations[i]);
        turn = turn.w < 0.0 ? -turn : turn;
        const double twist = 2.0 * std::atan2(glm::dot(glm::dvec3(turn.x, turn.y, turn.z), axis), turn.w);
        worst = std::max({worst, angle_of(axis, turn * axis) - static_cast<double>(limit.max_swing),
                          twist - static_cast<double>(limit.max_twist), static_cast<double>(limit.min_twist) - twist});
    }
    return worst;
}

/// A rotation within a bone's limit. One joint in five is right on the limit of its swing or its twist.
inline glm::quat within_limit(Random& random, const IkChainBone& bone) {
    const JointLimit& limit = bone.limit;
    const glm::vec3 axis = normalise_or(limit.axis, normalise(bone.offset));
    const float twist = mix(limit.min_twist, limit.max_twist, saturate(random.between(-0.06f, 1.06f)));
    const float swing = limit.max_swing * saturate(random.between(0.0f, 1.12f));
    const glm::vec3 across = normalise_or(project_on_plane(random.direction(), axis), any_perpendicular(axis));
    return compose(bone.neutral, compose(rotation_about(across, swing), rotation_about(axis, twist)));
}

/// Bones of 0.1 to 0.4 at their neutral rotations. A third are hinges, and half the chains start straight. The target
/// is where the tip is in another pose within the limits.
inline IkChainInput any_chain(Random& random, std::size_t bones) {
    IkChainInput input{{random.in_cube(1.0f), random.rotation()}};
    const float crooked = random.chance(0.5f) ? 0.4f : 0.0f;
    FixedVector<glm::quat, max_chain_joints> posed;
    for (std::size_t i = 0; i < bones; ++i) {
        IkChainBone bone;
        bone.offset = {0.0f, random.between(0.1f, 0.4f), 0.0f};
        bone.neutral = rotation_from_vector(random.in_cube(crooked));
        bone.rotation = bone.neutral;
        const glm::vec3 hinge = rotate(rotation_about({0.0f, 1.0f, 0.0f}, random.between(-pi, pi)), {1.0f, 0.0f, 0.0f});
        const float wide_angle = random.between(0.2f, 1.6f);
        const float narrow_angle = random.between(0.0f, 0.8f);
        bone.limit = random.chance(1.0f / 3.0f) ? JointLimit::hinge(hinge, -narrow_angle, 1.5f * wide_angle)
                                                : JointLimit::cone(wide_angle, narrow_angle);
        input.bones.push_back(bone);
        posed.push_back(within_limit(random, bone));
    }
    input.target = glm::vec3(tip_of(input, posed));
    return input;
}

} // namespace chain_cases
