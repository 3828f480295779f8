// What the bindings of limbs, aims and chains share.
#pragma once

#include "../../../core/rig_joints.hpp"
#include "../../../core/skeleton.hpp"

#include <cstddef>

namespace whipcord::detail {

inline Error misplaced_joint(ErrorCode code, const char* list, std::size_t index, const char* reason) {
    return {code, FieldPath(list).append("[").append_number(static_cast<double>(index)).append("]").c_str(), reason};
}

/// Checks that each joint descends from the one before it, and that `pose` is valid for them all.
inline Error validate_joint_chain(const SkeletonView& skeleton, Span<const JointTransform> pose, Span<const int> joints,
                                  const JointTransform& model = {}) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        if (!descends_from(skeleton, joints[i], joints[i])) {
            return misplaced_joint(ErrorCode::not_found, "joints", i, "must be the index of a joint in this skeleton");
        }
        if (i > 0 && (joints[i] == joints[i - 1] || !descends_from(skeleton, joints[i], joints[i - 1]))) {
            return misplaced_joint(ErrorCode::contradiction, "joints", i, "must descend from the joint before it");
        }
        if (const Error error = validate_joint(skeleton, pose, joints[i], model)) {
            return error;
        }
    }
    return {};
}

/// Takes a direction into a joint's own space, where it stays fixed to the joint under any later scale or mirroring.
inline glm::vec3 direction_into(JointFrame frame, const glm::vec3& direction) {
    frame.position = glm::vec3(0.0f);
    return normalise(frame_to_local(frame, direction));
}

inline glm::vec3 direction_out_of(JointFrame frame, const glm::vec3& direction) {
    frame.position = glm::vec3(0.0f);
    return normalise(frame_to_world(frame, direction));
}

} // namespace whipcord::detail
