// A position and a rotation: where a rigid thing is.
#pragma once

#include "rotation.hpp"
#include "unit.hpp"
#include "vector.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace whipcord {

/// A position and a rotation.
struct Pose {
    glm::vec3 position{0.0f};                 ///< Where the frame's origin is.
    glm::quat rotation = identity_rotation(); ///< How the frame is turned. It has length 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"rotation"}, self.rotation);
    }
};

/// Tells whether the position is usable and the rotation has length 1.
inline bool is_usable(const Pose& pose) { return is_usable(pose.position) && is_unit(pose.rotation); }

/// Takes a point from the pose's own frame to the frame around it.
inline glm::vec3 to_world(const Pose& pose, const glm::vec3& point) {
    return pose.position + rotate(pose.rotation, point);
}

/// Takes a point from the frame around the pose to the pose's own.
inline glm::vec3 to_local(const Pose& pose, const glm::vec3& point) {
    return unrotate(pose.rotation, point - pose.position);
}

/// Takes a pose from the frame of `parent` to the frame around it.
inline Pose to_world(const Pose& parent, const Pose& child) {
    return {to_world(parent, child.position), compose(parent.rotation, child.rotation)};
}

/// Takes a pose from the frame around `parent` to the frame of `parent`.
inline Pose to_local(const Pose& parent, const Pose& child) {
    return {to_local(parent, child.position), compose(conjugate(parent.rotation), child.rotation)};
}

/// Interpolates along a straight line with a steady turn, from `from` at 0 to `to` at 1.
inline Pose mix(const Pose& from, const Pose& to, float share) {
    return {mix(from.position, to.position, share), mix(from.rotation, to.rotation, share)};
}

} // namespace whipcord
