// Conversions between Whipcord's types and Bullet's.
#pragma once

#include "../core/pose.hpp"

#include <LinearMath/btTransform.h>

namespace whipcord {

/// Converts a vector to Bullet's type.
inline btVector3 to_bullet(const glm::vec3& v) { return {v.x, v.y, v.z}; }

/// Converts a rotation to Bullet's type.
inline btQuaternion to_bullet(const glm::quat& q) { return {q.x, q.y, q.z, q.w}; }

/// Converts a pose to Bullet's type.
inline btTransform to_bullet(const Pose& p) { return btTransform(to_bullet(p.rotation), to_bullet(p.position)); }

/// Converts a vector from Bullet's type.
inline glm::vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

/// Converts a rotation from Bullet's type.
inline glm::quat from_bullet(const btQuaternion& q) {
    return {static_cast<float>(q.w()), glm::vec3(q.x(), q.y(), q.z())};
}

/// Converts a pose from Bullet's type.
inline Pose from_bullet(const btTransform& t) { return {from_bullet(t.getOrigin()), from_bullet(t.getRotation())}; }

} // namespace whipcord
