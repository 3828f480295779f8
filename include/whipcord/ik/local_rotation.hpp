// From corrections in the model's space to the local rotations that a skeleton stores.
#pragma once

#include "../core/rotation.hpp"
#include "../core/vector.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace whipcord {

/// Returns a joint's new local rotation. `parent` is its direct parent's rotation before IK, in the space that the limb
/// was solved in. `parent_correction` is the correction of the bone that the parent belongs to: the identity for the
/// root's parent, the root's for the middle joint's, and so on. Identity corrections change nothing.
inline glm::quat corrected_local_rotation(const glm::quat& local, const glm::quat& parent,
                                          const glm::quat& parent_correction, const glm::quat& correction) {
    const glm::quat own = compose(conjugate(parent_correction), correction);
    return compose({own.w, unrotate(parent, vector_part(own))}, local);
}

/// Returns the new local rotation under a parent given as a matrix, which may be mirrored and uniformly scaled.
inline glm::quat corrected_local_rotation(const glm::quat& local, const glm::mat4& parent,
                                          const glm::quat& parent_correction, const glm::quat& correction) {
    const glm::vec3 x = normalise(glm::vec3(parent[0]));
    const glm::vec3 y = normalise(glm::vec3(parent[1]));
    const glm::vec3 z = normalise(glm::vec3(parent[2]));
    // A mirrored frame is minus a rotation, and that sign cancels when a turn is taken into the frame and out again.
    const float sign = dot(cross(x, y), z) < 0.0f ? -1.0f : 1.0f;
    return corrected_local_rotation(local, rotation_from_axes(x * sign, y * sign, z * sign), parent_correction,
                                    correction);
}

} // namespace whipcord
