// Conversions between Whipcord's types and those of PhysX.
#pragma once

#include "../core/pose.hpp"

#include <foundation/PxTransform.h>

namespace whipcord {

/// Converts a vector to the PhysX type.
inline physx::PxVec3 to_physx(const glm::vec3& v) { return {v.x, v.y, v.z}; }

/// Converts a rotation to the PhysX type.
inline physx::PxQuat to_physx(const glm::quat& q) { return physx::PxQuat(q.x, q.y, q.z, q.w).getNormalized(); }

/// Converts a pose to the PhysX type.
inline physx::PxTransform to_physx(const Pose& p) { return {to_physx(p.position), to_physx(p.rotation)}; }

/// Converts a vector from the PhysX type.
inline glm::vec3 from_physx(const physx::PxVec3& v) { return {v.x, v.y, v.z}; }

/// Converts a rotation from the PhysX type.
inline glm::quat from_physx(const physx::PxQuat& q) { return {q.w, glm::vec3(q.x, q.y, q.z)}; }

/// Converts a pose from the PhysX type.
inline Pose from_physx(const physx::PxTransform& t) { return {from_physx(t.p), from_physx(t.q)}; }

} // namespace whipcord
