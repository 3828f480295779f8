// Sorts a character's vertices by the part of the body that moves them.
#pragma once

#include "../../../core/skeleton.hpp"
#include "../../../core/span.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace whipcord::detail {

using SkinPoints = std::vector<glm::vec3>;

/// Gives each vertex to the nearest of `joints` at or above its heaviest joint. The skeleton and skin must be valid.
inline std::vector<SkinPoints> skin_by_joint(const SkeletonView& skeleton, const SkinView& skin,
                                             Span<const int> joints) {
    std::vector<SkinPoints> parts(joints.size());
    for (std::size_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
        const float* weights = &skin.weights[vertex * skin.influences];
        const float* heaviest = std::max_element(weights, weights + skin.influences);
        int joint = *heaviest > 0.0f ? skin.joints[static_cast<std::size_t>(heaviest - skin.weights.data())] : no_joint;
        for (; joint != no_joint; joint = skeleton.parents[static_cast<std::size_t>(joint)]) {
            if (const int* found = std::find(joints.begin(), joints.end(), joint); found != joints.end()) {
                parts[static_cast<std::size_t>(found - joints.begin())].push_back(skin.positions.read(vertex));
                break;
            }
        }
    }
    return parts;
}

/// The middle of the box around some points, which unlike their mean does not lean to where the mesh is dense.
inline glm::vec3 middle_of(const SkinPoints& points) {
    glm::vec3 low = points.front();
    glm::vec3 high = low;
    for (const glm::vec3& point : points) {
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            low[axis] = minimum(low[axis], point[axis]);
            high[axis] = maximum(high[axis], point[axis]);
        }
    }
    return mix(low, high, 0.5f);
}

} // namespace whipcord::detail
