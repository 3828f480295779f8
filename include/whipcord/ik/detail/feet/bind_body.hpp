// Finds the parts of a body that could touch the ground. Everything here is in model space.
#pragma once

#include "../../feet_binding.hpp"
#include "bind_mesh.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace whipcord::detail {

class BodyMeasurer : public RestMesh {
public:
    explicit BodyMeasurer(const RestMesh& mesh) : RestMesh(mesh) {}

    /// How far apart the feet stand, over how high the hips are, up to 1.
    [[nodiscard]] float width_over_height() const {
        RestBox box(rig().forward, rig().up);
        for (const LegJoints& leg : rig().legs) {
            box.add(position(leg.hip));
            box.add(position(leg.ankle));
        }
        const glm::vec3 size = box.high - box.low;
        return size.z < size.y ? size.z / size.y : 1.0f;
    }

    [[nodiscard]] float hip_width() const { return distance(position(rig().legs[0].hip), position(rig().legs[1].hip)); }

    /// Spheres along the underside of each thick part of the body, the lowest first.
    [[nodiscard]] FixedVector<BoundBelly, max_belly_spheres> measure_belly() const {
        constexpr float thin = 0.4f; // Of the thickest part: a tail, an ear or a fang does not carry the body.
        std::vector<RestBox> boxes(by_joint().size(), RestBox(rig().forward, rig().up));
        const auto radius_of = [](const RestBox& box) {
            return box.empty() ? 0.0f : 0.5f * minimum(box.high.y - box.low.y, box.high.z - box.low.z);
        };
        float thickest = 0.0f;
        for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
            if (is_body(static_cast<int>(joint))) {
                for (const glm::vec3& vertex : by_joint()[joint]) {
                    boxes[joint].add(vertex);
                }
            }
            thickest = maximum(thickest, radius_of(boxes[joint]));
        }
        const auto lower = [&](const BoundBelly& a, const BoundBelly& b) {
            return boxes[static_cast<std::size_t>(a.joint)].low.y < boxes[static_cast<std::size_t>(b.joint)].low.y;
        };
        FixedVector<BoundBelly, max_belly_spheres> belly;
        for (int joint = 0; joint < static_cast<int>(boxes.size()); ++joint) {
            const RestBox& box = boxes[static_cast<std::size_t>(joint)];
            const float radius = radius_of(box);
            const auto add = [&](float along) {
                const glm::vec3 centre = frame_to_local(frame(joint), box.point(along, box.low.y + radius));
                belly.insert_sorted({joint, centre, radius}, lower);
            };
            if (radius > thin * thickest && box.high.x - box.low.x > 2.5f * radius) {
                add(box.low.x + radius);
                add(box.high.x - radius);
            } else if (radius > thin * thickest) {
                add(0.5f * (box.low.x + box.high.x));
            }
        }
        return belly;
    }

    /// Spheres along what hangs low and far out from a body, such as a stiff cape or a spider's fangs. On two legs,
    /// what a slope would hide only a little of, such as the hem of a robe, is not worth a lean. On more, the belly
    /// covers all but the front.
    [[nodiscard]] FixedVector<BoundBelly, max_belly_spheres> measure_hem(float floor, float leg) const {
        constexpr float gradient = 0.6f;   // Of the slope that is tried on each side.
        constexpr float widest_gap = 0.3f; // Of a leg, from a point of the hem to the nearest sphere.
        struct Search {
            std::size_t sides;
            float deep;   ///< In legs.
            float radius; ///< Likewise.
        };
        const Search search = rig().legs.size() == 2 ? Search{max_belly_spheres, 0.2f, 0.1f} : Search{1, 0.05f, 0.04f};
        const float radius = search.radius * leg;
        const glm::vec3 middle = mix(position(rig().legs[0].hip), position(rig().legs.back().hip), 0.5f);
        FixedVector<BoundBelly, max_belly_spheres> hem;
        std::vector<glm::vec3> taken;
        const auto from_taken = [&](const glm::vec3& vertex) {
            float least = max_magnitude;
            for (const glm::vec3& other : taken) {
                least = minimum(least, distance(other, vertex));
            }
            return least;
        };
        const auto take = [&](const TrunkVertex& vertex) {
            taken.push_back(vertex.position);
            hem.push_back(
                {vertex.joint, frame_to_local(frame(vertex.joint), vertex.position + rig().up * radius), radius});
        };
        for (std::size_t side = 0; side < search.sides; ++side) {
            const float angle = 2.0f * pi * static_cast<float>(side) / static_cast<float>(search.sides);
            const glm::vec3 slope = rotate(rotation_about(rig().up, angle), rig().forward) * gradient;
            const std::optional<TrunkVertex> corner = most_of_trunk(search.deep * leg, [&](const glm::vec3& vertex) {
                return dot(slope, vertex - middle) - (dot(vertex, rig().up) - floor);
            });
            if (corner && from_taken(corner->position) >= radius) {
                take(*corner);
            }
        }
        // A stone may stand between the corners, so the gaps are filled from the widest down.
        float highest = -max_magnitude;
        for (const glm::vec3& corner : taken) {
            highest = maximum(highest, dot(corner, rig().up) + 0.5f * radius);
        }
        const auto gap_at = [&](const glm::vec3& vertex) {
            return dot(vertex, rig().up) < highest ? from_taken(vertex) : 0.0f;
        };
        while (taken.size() >= 2 && hem.size() < max_belly_spheres) {
            const std::optional<TrunkVertex> gap = most_of_trunk(widest_gap * leg, gap_at);
            if (!gap) {
                break;
            }
            take(*gap);
        }
        return hem;
    }

    /// An arm with a sphere round its far end, if it is so long that it could reach a slope.
    [[nodiscard]] std::optional<BoundArm> measure_arm(const ArmJoints& arm, float floor, float leg) const {
        constexpr float low = 0.5f;  // Of a leg: how near to the floor the hanging arm must come.
        constexpr float hand = 0.3f; // The fraction of the way from the elbow to the fingertips at which it starts.
        if (arm.shoulder == no_joint || arm.elbow == no_joint || arm.wrist == no_joint) {
            return std::nullopt;
        }
        const glm::vec3 shoulder = position(arm.shoulder);
        const glm::vec3 elbow = position(arm.elbow);
        float reach = 0.0f;
        each_vertex(arm.elbow, no_joint,
                    [&](const glm::vec3& vertex) { reach = maximum(reach, distance(vertex, elbow)); });
        if (reach <= 0.0f || dot(shoulder, rig().up) - floor - distance(shoulder, elbow) - reach > low * leg) {
            return std::nullopt;
        }
        const auto each_of_hand = [&](auto visit) {
            each_vertex(arm.elbow, no_joint, [&](const glm::vec3& vertex) {
                if (distance(vertex, elbow) >= hand * reach) {
                    visit(vertex);
                }
            });
        };
        RestBox box(rig().forward, rig().up);
        each_of_hand([&](const glm::vec3& vertex) { box.add(vertex); });
        const glm::vec3 middle = mix(box.low, box.high, 0.5f);
        const glm::vec3 centre = box.point(middle.x, middle.y);
        float radius = 0.0f;
        each_of_hand([&](const glm::vec3& vertex) { radius = maximum(radius, distance(vertex, centre)); });
        return BoundArm{arm.shoulder,
                        {arm.elbow, frame_to_local(frame(arm.elbow), centre), radius},
                        frame_to_local(frame(arm.shoulder), shoulder - rig().forward * leg)};
    }

private:
    struct TrunkVertex {
        int joint = no_joint;
        glm::vec3 position{0.0f};
    };

    /// The vertex of the trunk with the highest score, if any has more than `least`.
    template <class Score> [[nodiscard]] std::optional<TrunkVertex> most_of_trunk(float least, Score score) const {
        std::optional<TrunkVertex> best;
        for (int joint = 0; joint < static_cast<int>(by_joint().size()); ++joint) {
            for (const glm::vec3& vertex : by_joint()[static_cast<std::size_t>(joint)]) {
                if (const float value = score(vertex); value > least && is_trunk(joint)) {
                    least = value;
                    best = {joint, vertex};
                }
            }
        }
        return best;
    }

    [[nodiscard]] bool is_body(int joint) const {
        bool in_leg = false;
        for (const LegJoints& leg : rig().legs) {
            in_leg = in_leg || descends_from(skeleton(), joint, leg.hip) || descends_from(skeleton(), joint, leg.ankle);
        }
        return !in_leg && descends_from(skeleton(), joint, rig().pelvis);
    }

    [[nodiscard]] bool is_trunk(int joint) const {
        return is_body(joint) && !descends_from(skeleton(), joint, rig().left_arm.shoulder) &&
               !descends_from(skeleton(), joint, rig().right_arm.shoulder) &&
               (rig().tail.empty() || !descends_from(skeleton(), joint, rig().tail[0]));
    }
};

} // namespace whipcord::detail
