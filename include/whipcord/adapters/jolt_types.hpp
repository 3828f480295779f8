// Conversions between Whipcord's types and Jolt's.
#pragma once

#include <Jolt/Jolt.h> // Before any other Jolt header.

#include "../core/collider.hpp"
#include "../core/pose.hpp"

#include <Jolt/Physics/Body/BodyID.h>

namespace whipcord {

/// Converts a vector to Jolt's type.
inline JPH::Vec3 to_jolt(const glm::vec3& v) { return {v.x, v.y, v.z}; }

/// Converts a rotation to Jolt's type.
inline JPH::Quat to_jolt(const glm::quat& q) { return JPH::Quat(q.x, q.y, q.z, q.w).Normalized(); }

/// Converts a body's id to Jolt's.
inline JPH::BodyID to_jolt(BodyId id) { return JPH::BodyID(static_cast<JPH::uint32>(id)); }

/// Converts a vector from Jolt's type.
inline glm::vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }

/// Converts a rotation from Jolt's type.
inline glm::quat from_jolt(JPH::QuatArg q) { return {q.GetW(), from_jolt(q.GetXYZ())}; }

/// Converts a body's id from Jolt's. Bit 32 is set, so that a body with no owner differs from small entity numbers.
inline BodyId from_jolt(JPH::BodyID id) { return BodyId{1ULL << 32U | id.GetIndexAndSequenceNumber()}; }

} // namespace whipcord
