// The room: the play space in metres, right-handed, with Y up and the floor at y = 0. The whole body is solved in it,
// so neither the host's axes nor anything that the play space does can change the result.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/space.hpp"
#include "../../../core/validate.hpp"
#include "../../../core/vector.hpp"
#include "../../body_proportions.hpp"
#include "../../tracking.hpp"
#include "../devices.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord::detail::vr {

// The body's own overloads would otherwise hide these.
using whipcord::mix;

inline glm::vec3 up() { return {0.0f, 1.0f, 0.0f}; }
inline glm::vec3 ahead() { return {0.0f, 0.0f, -1.0f}; }
inline glm::vec3 rightward() { return {1.0f, 0.0f, 0.0f}; }
inline glm::vec3 level(const glm::vec3& v) { return {v.x, 0.0f, v.z}; }
inline glm::quat pitched_by(float angle) { return rotation_about(rightward(), angle); }
inline glm::quat turn_by(float angle) { return rotation_about(up(), angle); }

/// The side's direction along X.
constexpr float sign_of(VrSide side) { return side == VrSide::left ? -1.0f : 1.0f; }

/// Mirrors the left side onto the right, and back.
inline glm::vec3 as_right(VrSide side, const glm::vec3& v) { return {sign_of(side) * v.x, v.y, v.z}; }

/// The turn about up, from -pi to pi, that takes one heading to another.
inline float yaw_between(const glm::quat& from, const glm::quat& to) { return rotation_vector_between(from, to).y; }

/// The size of a body against the default one, for scaling distances that were tuned on that.
inline float stature(const VrProportions& size) { return size.eye_height / VrProportions{}.eye_height; }
inline float leg_length(const VrProportions& size) { return size.hip_height - size.ankle_height; }
inline float thigh_length(const VrProportions& size) { return size.hip_height - size.knee_height; }
inline float shin_length(const VrProportions& size) { return size.knee_height - size.ankle_height; }
inline float arm_length(const VrProportions& size) { return size.upper_arm_length + size.forearm_length; }
inline float back_length(const VrProportions& size) { return size.head_height - size.pelvis_height; }

/// From the ankle to the point of the sole where the toes bend, in the foot's axes.
inline glm::vec3 ball_of_foot(const VrProportions& size) { return {0.0f, -size.ankle_height, -size.foot_length}; }

/// How far a bone reaches horizontally when its ends differ by that height.
inline float horizontal_span(float bone, float height) { return safe_sqrt(square(bone) - square(height)); }

/// Goes smoothly from 0 at one end of the range to 1 at the other.
inline float ramp(const Range& range, float value) { return smooth_step(range.low, range.high, value); }

class Room {
public:
    Room(const Space& space, const Pose& play_space)
        : axes_(rotation_between(up(), normalise(space.up))), in_world_{play_space.position,
                                                                        normalise(compose(play_space.rotation, axes_))},
          mirror_(handedness_sign(space)), units_(space.units_per_metre) {}

    [[nodiscard]] glm::vec3 from_play_space(const glm::vec3& v) const { return mirrored(unrotate(axes_, v)) / units_; }

    [[nodiscard]] Pose from_play_space(const Pose& pose) const {
        return {from_play_space(pose.position), mirrored(normalise(compose(conjugate(axes_), pose.rotation)))};
    }

    [[nodiscard]] glm::vec3 direction_in_world(const glm::vec3& v) const {
        return rotate(in_world_.rotation, mirrored(v));
    }

    [[nodiscard]] glm::vec3 in_world(const glm::vec3& point) const {
        return to_world(in_world_, mirrored(point) * units_);
    }

    [[nodiscard]] Pose in_world(const Pose& pose) const {
        return {in_world(pose.position), compose(in_world_.rotation, mirrored(pose.rotation))};
    }

    [[nodiscard]] glm::quat rotation_from_world(const glm::quat& rotation) const {
        return mirrored(compose(conjugate(in_world_.rotation), rotation));
    }

private:
    [[nodiscard]] glm::vec3 mirrored(const glm::vec3& v) const { return {mirror_ * v.x, v.y, v.z}; }
    [[nodiscard]] glm::quat mirrored(const glm::quat& q) const { return {q.w, mirrored(vector_part(q)) * mirror_}; }

    glm::quat axes_;
    Pose in_world_;
    float mirror_;
    float units_;
};

/// A device in the room, after its offset.
inline VrDevice device_in_room(const Room& room, const VrDevice& device, const Pose& offset) {
    return {room.from_play_space(to_world(device.pose, offset)), device.tracking};
}

/// The devices in the room, in OpenXR's conventions.
inline VrPoses poses_in_room(const Room& room, const VrPoses& poses, const VrOffsets& offsets) {
    return {{},
            device_in_room(room, poses.head, offsets.head),
            {device_in_room(room, poses.hands.left, offsets.hands.left),
             device_in_room(room, poses.hands.right, offsets.hands.right)}};
}

inline Pose head_joint(const VrProportions& size, const Pose& view) {
    return to_world(view, Pose{{0.0f, size.head_height - size.eye_height, size.eyes_ahead}});
}

/// The middle of a fist is a little out from the palm, and a grip's axes are a quarter turn from a T-pose's.
inline Pose wrist_joint(const VrProportions& size, VrSide side, const Pose& grip) {
    constexpr float half_root_two = 0.70710678f;
    constexpr float out_from_palm = 0.27f; // Hand lengths: 2 cm, which is the radius of a controller's handle.
    const float sign = sign_of(side);
    return to_world(grip, Pose{glm::vec3(sign * out_from_palm, 1.0f, 0.0f) * size.hand_length,
                               glm::quat(half_root_two, glm::vec3(0.0f, 0.0f, -sign * half_root_two))});
}

} // namespace whipcord::detail::vr
