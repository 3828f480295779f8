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

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord::detail::vr {

inline glm::vec3 up() { return {0.0f, 1.0f, 0.0f}; }
inline glm::vec3 ahead() { return {0.0f, 0.0f, -1.0f}; }
inline glm::vec3 rightward() { return {1.0f, 0.0f, 0.0f}; }
inline glm::vec3 level(const glm::vec3& v) { return {v.x, 0.0f, v.z}; }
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

/// A lost device's pose may hold anything, so it is cleared before anything is checked.
inline VrPoses without_lost_poses(VrPoses poses) {
    for (VrDevice* device : {&poses.head, &poses.hands.left, &poses.hands.right}) {
        device->pose = device->tracking == VrTracking::lost ? Pose{} : device->pose;
    }
    return poses;
}

/// For poses whose numbers are usable. A device further out than this was given in the world, or in other units.
inline Error validate_reach_of_tracking(const Space& space, const VrPoses& poses) {
    const auto fault = [&](const VrDevice& device, const char* field) {
        return length(device.pose.position) > from_si(space, 1000.0f)
                   ? Error(ErrorCode::out_of_range, field, "must be within 1 km of the play space's origin")
                   : Error();
    };
    Error error = fault(poses.head, "poses.head.pose.position");
    error = error ? error : fault(poses.hands.left, "poses.hands.left.pose.position");
    return error ? error : fault(poses.hands.right, "poses.hands.right.pose.position");
}

/// The devices in the room, in OpenXR's conventions.
inline VrPoses poses_in_room(const Room& room, const VrPoses& poses, const VrOffsets& offsets) {
    const auto convert = [&](const VrDevice& device, const Pose& offset) {
        const Pose pose{device.pose.position, normalise(device.pose.rotation)};
        return VrDevice{room.from_play_space(to_world(pose, offset)), device.tracking};
    };
    return {{},
            convert(poses.head, offsets.head),
            {convert(poses.hands.left, offsets.hands.left), convert(poses.hands.right, offsets.hands.right)}};
}

inline Pose head_joint(const VrProportions& size, const Pose& view) {
    return to_world(view, Pose{{0.0f, size.head_height - size.eye_height, size.eyes_ahead}});
}

/// The middle of a fist is a little out from the palm, and a grip's axes are a quarter turn from a T-pose's.
inline Pose wrist_joint(const VrProportions& size, VrSide side, const Pose& grip) {
    constexpr float half_root_two = 0.70710678f;
    const float sign = sign_of(side);
    return to_world(grip, Pose{glm::vec3(sign * 0.27f, 1.0f, 0.0f) * size.hand_length,
                               glm::quat(half_root_two, glm::vec3(0.0f, 0.0f, -sign * half_root_two))});
}

} // namespace whipcord::detail::vr
