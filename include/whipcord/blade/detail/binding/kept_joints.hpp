// The joints that a binding reads, copied out of the host's skeleton with each parent before its children.
#pragma once

#include "../../../core/fixed_vector.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// This counts the model's own transform, which is always the first.
inline constexpr std::size_t max_kept_joints = 128;

struct KeptJoint {
    std::uint16_t source = 0; ///< Its index in the host's skeleton.
    std::uint16_t parent = 0; ///< Its parent's place in the list.
    float extent = 0.0f;      ///< How far from its origin it carries a point, in its own space.
};

struct KeptJoints {
    FixedVector<KeptJoint, max_kept_joints> list; ///< Empty until it is bound.
    std::size_t skeleton_size = 0;
    std::size_t trunk = 1; ///< The list starts with a chain of this many, whose last carries every bound point.
};

} // namespace whipcord::detail
