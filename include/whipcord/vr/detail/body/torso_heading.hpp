// How the tracked points are moving, and which way the torso faces.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../../core/vector.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "../../tracking.hpp"
#include "room.hpp"

#include <cmath>

namespace whipcord::detail::vr {

/// The joints that tracking gives outright.
struct KnownJoints {
    Pose head{};
    VrPair<Pose> wrists{};
};

inline KnownJoints known_joints(const VrProportions& size, const VrBodyState& state) {
    return {head_joint(size, state.head.shown),
            {wrist_joint(size, VrSide::left, state.hands.left.shown),
             wrist_joint(size, VrSide::right, state.hands.right.shown)}};
}

inline float arm_swing_of(const KnownJoints& joints, const glm::quat& heading) {
    return dot(joints.wrists.right.position - joints.wrists.left.position, rotate(heading, ahead()));
}

inline float looking_down(const KnownJoints& joints) {
    constexpr Range nose_down{-0.3f, 0.0f}; // A head that is tipped back to look up does not count.
    const glm::vec3 nose = rotate(joints.head.rotation, ahead());
    return saturate(1.0f - rotate(joints.head.rotation, up()).y) * ramp(nose_down, -nose.y);
}

inline VrMotionState motion_at_rest(const KnownJoints& joints, const glm::quat& heading) {
    return {{joints.head.position},
            {joints.head.position},
            {{joints.wrists.left.position}, {joints.wrists.right.position}},
            {arm_swing_of(joints, heading)},
            {},
            {looking_down(joints)},
            {}};
}

/// One step of a critically damped spring whose target moves steadily through the step. Holding the target still
/// instead would read a walker's speed 8% low at 20 Hz.
class TrailingStep {
public:
    /// At speed v it settles 2 v / w behind. A step under a millisecond understates v, which is then mostly noise.
    TrailingStep(float frequency, float dt) : step_({frequency, 1.0f}, dt), lag_(1.0f / (pi * frequency)), dt_(dt) {}

    template <class T> void advance(SpringState<T>& state, const T& from, const T& to) const {
        constexpr float shortest_step = 1e-3f;
        const T speed = (to - from) / maximum(dt_, shortest_step);
        const SpringState<T> off =
            step_.advance<T>({state.value - from + speed * lag_, state.velocity - speed}, T(0.0f));
        state = {from + speed * (dt_ - lag_) + off.value, speed + off.velocity};
    }

private:
    SpringStep step_;
    float lag_;
    float dt_;
};

inline void follow_motion(VrMotionState& motion, const KnownJoints& before, const KnownJoints& now,
                          const glm::quat& heading, const glm::vec3& walk_velocity, float dt) {
    // Each spring's frequency in Hz lies under what it should smooth away.
    constexpr float under_noise = 5.0f;
    constexpr float under_nods = 2.0f;
    constexpr float under_steps = 0.9f;
    constexpr float under_strides = 0.2f;
    const TrailingStep quick(under_noise, dt);
    quick.advance(motion.head, before.head.position, now.head.position);
    TrailingStep(under_steps, dt).advance(motion.slow_head, before.head.position, now.head.position);
    for (const VrSide side : vr_sides) {
        quick.advance(motion.hands[side], before.wrists[side].position, now.wrists[side].position);
    }
    const float swing_before = arm_swing_of(before, heading);
    const float swing = arm_swing_of(now, heading);
    quick.advance(motion.arm_swing, swing_before, swing);
    TrailingStep(under_strides, dt).advance(motion.slow_arm_swing, swing_before, swing);
    TrailingStep(under_nods, dt).advance(motion.looking_down, looking_down(before), looking_down(now));
    quick.advance(motion.walk_velocity, walk_velocity, walk_velocity);
}

/// From the line through the ears, which keeps its heading however far the head looks down. As the head rolls onto a
/// shoulder and that line stands up, the nose takes over.
inline glm::quat heading_of_head(const glm::quat& head) {
    const glm::vec3 ears = rotate(head, rightward());
    const glm::vec3 right = level(ears) + cross(rotate(head, ahead()), up()) * square(ears.y);
    return turn_by(signed_angle(rightward(), right, up()));
}

/// The gaze's heading, turned towards the line between the hands. That line counts for less as the hands come together
/// or point along the gaze, and for nothing once they cross.
inline glm::quat blended_heading(const VrProportions& size, const KnownJoints& joints, const glm::quat& gaze,
                                 float hand_weight) {
    const glm::vec3 across = unrotate(gaze, level(joints.wrists.right.position - joints.wrists.left.position));
    const float trust = smooth_step(0.0f, size.shoulder_width, across.x);
    const glm::vec3 right = mix(rightward(), normalise(across), hand_weight * trust);
    return compose(turn_by(signed_angle(rightward(), right, up())), gaze);
}

/// Someone who really walks forward has hips that face the way they go, however their arms swing.
inline glm::quat drawn_towards_travel(const glm::quat& heading, const glm::quat& gaze, const glm::vec3& velocity) {
    constexpr float most = 0.54f;        // The fraction of the heading that travel decides, matched to motion capture.
    constexpr Range walking{0.3f, 1.5f}; // m/s
    constexpr Range forwards{0.5f,
                             0.85f}; // The cosines of 60 and 30 degrees from the gaze. Further round is a side step.
    const glm::vec3 travel = level(velocity);
    const float weight =
        most * ramp(walking, length(travel)) * ramp(forwards, dot(normalise(travel), rotate(gaze, ahead())));
    return compose(turn_by(weight * signed_angle(rotate(heading, ahead()), travel, up())), heading);
}

/// A look turns the body at once when both hands move too. Alone it is a glance, and counts only slowly.
inline void follow_gaze(glm::quat& gaze, const VrHeadingSettings& settings, const glm::quat& head,
                        const VrMotionState& motion, float dt) {
    constexpr float moving_rate = 8.0f;        // 1/s, which keeps up with a quick turn.
    constexpr Range hands_moving{0.05f, 0.3f}; // m/s against the head, from a tremor to a gesture.
    constexpr Range walking{0.3f, 0.7f};       // m/s along the gaze.
    constexpr Range looking_away{0.0f, 0.03f}; // m/s less along the look than along the gaze: about 12 degrees.
    const auto speed = [&](VrSide side) { return distance(motion.hands[side].velocity, motion.head.velocity); };
    const float hand_speed = minimum(speed(VrSide::left), speed(VrSide::right));
    // Arms swing in any walk. While the gaze is along the way ahead, a look away from it is still a glance.
    const glm::vec3 travel = level(motion.head.velocity);
    const glm::quat looking = heading_of_head(head);
    const float onward = dot(travel, rotate(gaze, ahead()));
    const float straying = ramp(walking, onward) * ramp(looking_away, onward - dot(travel, rotate(looking, ahead())));
    const float rate =
        mix(1.0f / settings.glance_time, moving_rate, ramp(hands_moving, hand_speed) * (1.0f - straying));
    const float behind = yaw_between(looking, gaze) * exponential(-rate * dt);
    gaze = normalise(compose(turn_by(clamped(behind, -settings.glance_angle, settings.glance_angle)), looking));
}

/// The spring works on the angle still to go, which has no seam at a full turn.
inline void follow_heading(VrHeadingState& heading, const Spring& spring, const glm::quat& target, float dt) {
    const SpringState<float> behind =
        SpringStep(spring, dt).advance({yaw_between(target, heading.torso), heading.turn_rate}, 0.0f);
    heading.torso = normalise(compose(turn_by(behind.value), target));
    heading.turn_rate = behind.velocity;
}

} // namespace whipcord::detail::vr
