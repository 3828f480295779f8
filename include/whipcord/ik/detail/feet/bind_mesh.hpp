// A creature's rest pose and skinned vertices, as set-up measures them. Everything here is in model space.
#pragma once

#include "../../../core/rig_joints.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/skeleton.hpp"
#include "../../../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <vector>

namespace whipcord::detail {

/// The box around some points, along a forward direction (x), up (y) and across (z).
class RestBox {
public:
    RestBox(const glm::vec3& forward, const glm::vec3& up) : forward_(forward), up_(up), across_(cross(forward, up)) {}

    void add(const glm::vec3& point) {
        const glm::vec3 at = coordinates(point);
        for (glm::length_t i = 0; i < 3; ++i) {
            low[i] = minimum(low[i], at[i]);
            high[i] = maximum(high[i], at[i]);
        }
    }

    [[nodiscard]] const glm::vec3& forward() const { return forward_; }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] glm::vec3 coordinates(const glm::vec3& p) const {
        return {dot(p, forward_), dot(p, up_), dot(p, across_)};
    }

    /// A point on the box's middle plane.
    [[nodiscard]] glm::vec3 point(float along, float height) const {
        return forward_ * along + up_ * height + across_ * (0.5f * (low.z + high.z));
    }

    glm::vec3 low{max_magnitude};
    glm::vec3 high{-max_magnitude};

private:
    glm::vec3 forward_;
    glm::vec3 up_;
    glm::vec3 across_;
};

class RestMesh {
public:
    RestMesh(const SkeletonView& skeleton, const RigJoints& rig, const SkinView& skin)
        : skeleton_(skeleton), rig_(rig), skin_(skin), vertices_(skeleton.parents.size()) {
        for (std::size_t vertex = 0; vertex < skin.positions.size(); ++vertex) {
            std::size_t most = vertex * skin.influences;
            for (std::size_t entry = most; entry < (vertex + 1) * skin.influences; ++entry) {
                most = skin.weights[entry] > skin.weights[most] ? entry : most;
            }
            if (skin.weights[most] > 0.0f) {
                vertices_[static_cast<std::size_t>(skin.joints[most])].push_back(skin.positions.read(vertex));
            }
        }
    }

protected:
    [[nodiscard]] const SkeletonView& skeleton() const { return skeleton_; }
    [[nodiscard]] const RigJoints& rig() const { return rig_; }
    [[nodiscard]] const SkinView& skin() const { return skin_; }
    [[nodiscard]] const std::vector<std::vector<glm::vec3>>& by_joint() const { return vertices_; }
    [[nodiscard]] JointFrame frame(int joint) const { return joint_frame(skeleton_, skeleton_.rest, joint); }
    [[nodiscard]] glm::vec3 position(int joint) const { return frame(joint).position; }

    /// Calls `visit` with each vertex that follows `top` or a joint below it, but not `stop` or a joint below that.
    template <class Visit> void each_vertex(int top, int stop, Visit visit) const {
        for (int joint = 0; joint < static_cast<int>(vertices_.size()); ++joint) {
            if (descends_from(skeleton_, joint, top) && !descends_from(skeleton_, joint, stop)) {
                for (const glm::vec3& vertex : vertices_[static_cast<std::size_t>(joint)]) {
                    visit(vertex);
                }
            }
        }
    }

private:
    const SkeletonView& skeleton_;
    const RigJoints& rig_;
    const SkinView& skin_;
    std::vector<std::vector<glm::vec3>> vertices_; ///< Those that each joint moves the most.
};

} // namespace whipcord::detail
