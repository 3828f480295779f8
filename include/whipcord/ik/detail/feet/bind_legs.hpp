// Measures the legs and the feet of a creature. Everything here is in model space.
#pragma once

#include "../../feet_binding.hpp"
#include "bind_mesh.hpp"
#include "bind_shoe.hpp"

#include <cstddef>
#include <vector>

namespace whipcord::detail {

class LegMeasurer : public RestMesh {
public:
    using RestMesh::RestMesh;

    [[nodiscard]] float leg_length(const LegJoints& leg) const {
        const glm::vec3 hock = position(leg.hock != no_joint ? leg.hock : leg.knee);
        return distance(position(leg.hip), position(leg.knee)) + distance(position(leg.knee), hock) +
               distance(hock, position(leg.ankle));
    }

    [[nodiscard]] BoundLeg measure_leg(const LegJoints& joints) const {
        BoundLeg leg{joints};
        const RestBox box = foot_box(joints);
        // A toe joint counts if it is low and lies over the front of the sole.
        const glm::vec3 ball = joints.toe != no_joint ? box.coordinates(position(joints.toe)) : box.high;
        // If the last joint carries the heel as well, it is a hoof.
        bool hoof = false;
        const float rearmost = box.low.x + 0.25f * (box.high.x - box.low.x);
        each_vertex(joints.toe, no_joint,
                    [&](const glm::vec3& vertex) { hoof = hoof || box.coordinates(vertex).x < rearmost; });
        leg.sole_joint = hoof ? joints.toe : joints.ankle;
        const bool jointed = !hoof && ball.x > 0.5f * (box.low.x + box.high.x) && ball.x < box.high.x;
        const JointFrame carrier = frame(leg.sole_joint);
        leg.heel = frame_to_local(carrier, box.point(box.low.x, box.low.y));
        leg.toe = frame_to_local(carrier, box.point(jointed ? ball.x : box.high.x, box.low.y));
        leg.joints.toe = jointed ? joints.toe : no_joint;
        leg.tip = jointed ? frame_to_local(frame(joints.toe), box.point(box.high.x, box.low.y)) : glm::vec3(0.0f);
        leg.width = box.high.z - box.low.z;
        leg.shin_radius = shin_radius(joints);
        leg.bend_hint = bend_hint(joints);
        leg.toes_joint = joints.toe != no_joint ? joints.toe : joints.ankle;
        leg.shoe = shoe(joints, leg.toes_joint, box);
        return leg;
    }

    /// The height of the soles.
    [[nodiscard]] float floor() const { return foot_box(rig().legs[0]).low.y; }

private:
    /// The box of the foot. Its bottom is the sole.
    [[nodiscard]] RestBox foot_box(const LegJoints& leg) const {
        constexpr float shortest_foot = 0.05f; // Of the leg: a toe that is nearer than this gives no heading.
        constexpr float shoe_height = 0.2f;    // Of the leg: what is higher, such as a boot's cuff, is not the sole.
        const float size = leg_length(leg);
        const glm::vec3 ankle = position(leg.ankle);
        const glm::vec3 ball = leg.toe != no_joint ? position(leg.toe) : ankle;
        const glm::vec3 reach = project_on_plane(ball - ankle, rig().up);
        RestBox box(length(reach) > shortest_foot * size ? normalise(reach) : rig().forward, rig().up);
        float lowest = max_magnitude;
        each_vertex(leg.ankle, no_joint,
                    [&](const glm::vec3& vertex) { lowest = minimum(lowest, dot(vertex, rig().up)); });
        each_vertex(leg.ankle, no_joint, [&](const glm::vec3& vertex) {
            if (dot(vertex, rig().up) < lowest + shoe_height * size) {
                box.add(vertex);
            }
        });
        if (box.empty()) {
            // The model's floor is at zero if the joints stand just above that. The proportions are a person's.
            const float joints = minimum(dot(ankle, rig().up), dot(ball, rig().up));
            const float floor = joints > 0.0f && joints < 2.0f * shoe_height * size ? 0.0f : joints;
            const glm::vec3 under = project_on_plane(ankle, rig().up) + rig().up * floor;
            // A skin with no vertices on the foot is a peg leg.
            const bool bare = leg.toe == no_joint && rig().legs.size() == 2 && skin().positions.size() == 0;
            const glm::vec3 foot = bare ? rig().forward * (0.15f * size) : reach;
            box.add(under - foot * 0.4f);
            box.add(under + foot * 1.4f);
        }
        return box;
    }

    /// The outermost of the vertices that follow the foot more than they follow the shin.
    [[nodiscard]] FixedVector<BoundShoePoint, max_shoe_points> shoe(const LegJoints& leg, int toes,
                                                                    const RestBox& box) const {
        constexpr float tolerance = 0.014f; // Of the leg.
        constexpr float cuff = 0.15f; // Likewise: the end of a shin that is this near to the floor is part of the shoe.
        const int shin = leg.hock != no_joint ? leg.hock : leg.knee;
        // A weight that is nearly 0 or 1 is not worth a second joint in each step.
        const auto rounded = [](float weight) { return weight < 0.04f ? 0.0f : (weight > 0.96f ? 1.0f : weight); };
        std::vector<ShoeVertex> vertices;
        for (std::size_t vertex = 0; vertex < skin().positions.size(); ++vertex) {
            float on_foot = 0.0f;
            float on_toes = 0.0f;
            float on_leg = 0.0f;
            float all = 0.0f;
            for (std::size_t entry = vertex * skin().influences; entry < (vertex + 1) * skin().influences; ++entry) {
                const float weight = maximum(skin().weights[entry], 0.0f);
                all += weight;
                on_leg += weight > 0.0f && (descends_from(skeleton(), skin().joints[entry], leg.ankle) ||
                                            descends_from(skeleton(), skin().joints[entry], shin))
                              ? weight
                              : 0.0f;
                on_foot += weight > 0.0f && descends_from(skeleton(), skin().joints[entry], leg.ankle) ? weight : 0.0f;
                on_toes += weight > 0.0f && descends_from(skeleton(), skin().joints[entry], leg.toe) ? weight : 0.0f;
            }
            const glm::vec3 place = skin().positions.read(vertex);
            if (on_foot > 0.5f * all ||
                (on_leg > 0.5f * all && dot(place, rig().up) < box.low.y + cuff * leg_length(leg))) {
                vertices.push_back({place, rounded(on_toes / on_leg), rounded(1.0f - on_foot / on_leg)});
            }
        }
        FixedVector<BoundShoePoint, max_shoe_points> points;
        for (const ShoeVertex& vertex : outermost_of(vertices, box.forward(), rig().up, tolerance * leg_length(leg))) {
            points.push_back({frame_to_local(frame(leg.ankle), vertex.position),
                              frame_to_local(frame(toes), vertex.position),
                              frame_to_local(frame(shin), vertex.position), vertex.toes_weight, vertex.shin_weight});
        }
        return points;
    }

    /// The mean distance of the shin's vertices from its bone.
    [[nodiscard]] float shin_radius(const LegJoints& leg) const {
        const int end = leg.hock != no_joint ? leg.hock : leg.ankle;
        const glm::vec3 knee = position(leg.knee);
        const glm::vec3 bone = normalise(position(end) - knee);
        float sum = 0.0f;
        float count = 0.0f;
        each_vertex(leg.knee, end, [&](const glm::vec3& vertex) {
            sum += length(project_on_plane(vertex - knee, bone));
            count += 1.0f;
        });
        return sum / maximum(count, 1.0f);
    }

    /// A knee that is bent at rest shows its way. A straight one is left to the animation: on two legs as on more,
    /// it may bend backwards.
    [[nodiscard]] glm::vec3 bend_hint(const LegJoints& leg) const {
        constexpr float clear_bend = 0.08f; // Of the leg: the knee's distance from the line, at about 18 degrees.
        const JointFrame hip = frame(leg.hip);
        const glm::vec3 line = normalise(position(leg.hock != no_joint ? leg.hock : leg.ankle) - hip.position);
        const glm::vec3 out = project_on_plane(position(leg.knee) - hip.position, line);
        return length(out) > clear_bend * leg_length(leg) ? frame_to_local(hip, hip.position + out) : glm::vec3(0.0f);
    }
};

} // namespace whipcord::detail
