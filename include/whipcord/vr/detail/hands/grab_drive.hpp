// The velocities that take a held body to the hand, within what a hand's force can do to its mass.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/pose.hpp"
#include "../../hands_settings.hpp"
#include "../../throw.hpp"
#include "motion.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail::vr {

/// What one hand, or two together, ask of a body. In world space.
struct GripPull {
    glm::vec3 point{0.0f};                ///< On the body.
    glm::vec3 goal{0.0f};                 ///< Where that point should be.
    glm::quat turn = identity_rotation(); ///< That the body lacks.
    VrVelocity hand{};                    ///< Of the goal within the play space, over the last step.
    float hands = 1.0f;
};

/// The hands share the twist about the line between them, and that line aims the body unless they are too close.
inline GripPull joined(const GripPull& a, const GripPull& b, const Space& space) {
    const glm::quat shared = mix(a.turn, b.turn, 0.5f);
    const glm::vec3 have = rotate(shared, b.point - a.point);
    const glm::vec3 want = b.goal - a.goal;
    const float spread = minimum(length(have), length(want));
    constexpr Range aiming_spread{0.03f, 0.12f}; // Metres: from one fist over the other to two fists side by side.
    const float aiming = smooth_step(from_si(space, aiming_spread.low), from_si(space, aiming_spread.high), spread);
    GripPull pull{mix(a.point, b.point, 0.5f), mix(a.goal, b.goal, 0.5f), shared, halfway(a.hand, b.hand), 2.0f};
    if (aiming > 0.0f) {
        const glm::vec3 line = normalise(want);
        const glm::vec3 twist = line * dot(pull.hand.angular, line);
        const glm::vec3 swing = cross(line, b.hand.linear - a.hand.linear) / length(want);
        pull.turn = mix(shared, compose(rotation_between(normalise(have), line), shared), aiming);
        pull.hand.angular = mix(pull.hand.angular, twist + swing, aiming);
    }
    return pull;
}

/// Slow motion leaves the real hand as quick as it was, so in the game's time it must be stronger.
inline VrDriveSettings in_game_time(VrDriveSettings drive, float time_scale) {
    drive.max_force /= square(time_scale);
    drive.max_torque /= square(time_scale);
    drive.max_acceleration /= square(time_scale);
    drive.catch_up_speed /= time_scale;
    drive.catch_up_spin /= time_scale;
    return drive;
}

/// The play space's own change of velocity costs the hand no strength. The body is given as much of it as brings it
/// nearer to `wanted`, so one that a wall has already stopped is not thrown back when the player stops too.
inline BodyState launched(BodyState body, const glm::vec3& launch, const glm::vec3& wanted) {
    const glm::vec3 along = normalise(launch);
    body.velocity += along * clamped(dot(wanted - body.velocity, along), 0.0f, length(launch));
    return body;
}

inline float acceleration_limit(const VrDriveSettings& settings, const BodyState& body, float hands) {
    return minimum(hands * settings.max_force * body.inverse_mass, settings.max_acceleration);
}

/// About the direction of `axis`.
inline float spin_acceleration_limit(const VrDriveSettings& settings, const BodyState& body, float hands,
                                     const glm::vec3& axis) {
    const glm::vec3 unit = normalise(axis);
    return hands * settings.max_torque * maximum(dot(unit, spin_from(body, unit)), 0.0f);
}

/// The nearest to `wanted` that the hands can bring the body's velocity in `time`.
inline VrVelocity within_strength(const VrDriveSettings& settings, const BodyState& body, float hands,
                                  const VrVelocity& wanted, float time) {
    const glm::vec3 spin_change = wanted.angular - body.angular_velocity;
    return {body.velocity +
                limit_length(wanted.linear - body.velocity, acceleration_limit(settings, body, hands) * time),
            body.angular_velocity +
                limit_length(spin_change, spin_acceleration_limit(settings, body, hands, spin_change) * time)};
}

/// The rate that closes a gap in one step, or else the fastest from which a third of `acceleration` can still stop at
/// its end: v^2 = 2 a d. The rest is kept for the weight and for the hand's own changes of speed.
inline glm::vec3 closing_rate(const glm::vec3& gap, float acceleration, float max_rate, float dt) {
    return limit_length(gap / dt, minimum(max_rate, safe_sqrt(2.0f * (acceleration / 3.0f) * length(gap))));
}

/// `carried` is the play space's velocity at the pull's point, and `launch` is how that has just changed.
inline VrVelocity drive_velocity(const VrDriveSettings& drive, const Space& space, const BodyState& body,
                                 const GripPull& pull, const VrVelocity& carried, const glm::vec3& launch, float dt) {
    const VrVelocity moving = sum(carried, pull.hand);

    // What is left to close once the body has matched the hand's last move.
    const glm::vec3 angle = rotation_vector(compose(rotation_from_vector(pull.hand.angular * -dt), pull.turn));
    const glm::vec3 gap = pull.goal - pull.point - pull.hand.linear * dt;

    const float spin_limit = spin_acceleration_limit(drive, body, pull.hands, angle);
    VrVelocity wanted{body.velocity, moving.angular + closing_rate(angle, spin_limit, drive.catch_up_spin, dt)};
    wanted.angular = within_strength(drive, body, pull.hands, wanted, dt).angular;

    // The grip stays in the hand while the centre of mass swings round it, by the turn that the body will really make.
    const glm::vec3 lever = body.centre_of_mass - pull.point;
    const glm::vec3 swing = (rotate(rotation_from_vector(wanted.angular * dt), lever) - lever) / dt;
    const glm::vec3 closing = closing_rate(gap, acceleration_limit(drive, body, pull.hands), drive.catch_up_speed, dt);
    wanted.linear = moving.linear + closing + swing + space.up * (drive.gravity * dt);
    return {within_strength(drive, launched(body, launch, wanted.linear), pull.hands, wanted, dt).linear,
            wanted.angular};
}

} // namespace whipcord::detail::vr
