#include "playground/bodies.hpp"

#include "tour/moves.hpp"

#include <whipcord/grapple/tube.hpp>

namespace playground {

using namespace whipcord;
using common::HumanPose;
using common::Joint;
using common::Side;

void add_figure(Mesh& mesh, const HumanPose& pose, const Outfit& outfit) {
    const auto at = [&](Joint joint) { return pose[joint].position; };
    const auto on = [&](Joint joint, float x, float y, float z) { return to_world(pose[joint], glm::vec3(x, y, z)); };
    const glm::vec3 collar = mix(at(Joint::left_shoulder), at(Joint::right_shoulder), 0.5f);
    const glm::vec3 hips = mix(at(Joint::left_hip), at(Joint::right_hip), 0.5f);
    const glm::vec3 waist = mix(hips, collar, 0.3f);
    const glm::vec3 back = rotate(mix(pose[Joint::pelvis].rotation, pose[Joint::chest].rotation, 0.5f), {0, 0, 1});
    mesh.flat_limb({mix(hips, waist, 0.3f), 0.172f}, {waist, 0.13f}, back, 0.68f, outfit.trousers);
    mesh.flat_limb({mix(hips, waist, 0.75f), 0.166f}, {waist, 0.15f}, back, 0.72f, outfit.leather);
    mesh.flat_limb({waist, 0.155f}, {mix(hips, collar, 0.76f), 0.178f}, back, 0.7f, outfit.coat);
    mesh.limb({mix(hips, collar, 0.58f) + back * 0.11f, 0.095f}, {mix(hips, collar, 0.78f) + back * 0.11f, 0.085f},
              outfit.pack);
    mesh.ball({mix(collar, at(Joint::head), 0.35f), 0.074f}, outfit.scarf);
    mesh.limb({collar, 0.05f}, {at(Joint::head), 0.042f}, outfit.skin);
    mesh.ball({on(Joint::head, 0.0f, 0.075f, -0.02f), 0.096f}, outfit.skin);
    mesh.ball({on(Joint::head, 0.0f, 0.1f, 0.004f), 0.102f}, outfit.leather);
    mesh.ball({on(Joint::head, 0.0f, 0.06f, -0.113f), 0.015f}, outfit.skin);
    for (const Side side : common::sides) {
        const float sign = common::sign_of(side);
        mesh.limb({collar, 0.075f}, {at(shoulder(side)), 0.062f}, outfit.coat);
        mesh.ball({on(Joint::head, 0.036f * sign, 0.085f, -0.102f), 0.011f}, {0x1c1c24});

        const glm::vec3 cuff = mix(at(elbow(side)), at(wrist(side)), 0.55f);
        mesh.limb({at(shoulder(side)), 0.058f}, {at(elbow(side)), 0.044f}, outfit.coat);
        mesh.limb({at(elbow(side)), 0.044f}, {cuff, 0.038f}, outfit.coat);
        mesh.limb({cuff, 0.042f}, {at(wrist(side)), 0.03f}, outfit.leather);
        mesh.limb({at(wrist(side)), 0.03f}, {grip_of(pose, side).position, 0.04f}, outfit.leather);

        const Joint foot = ankle(side);
        const glm::vec3 boot = mix(at(knee(side)), at(foot), 0.45f);
        const glm::vec3 toe = on(foot, 0.0f, 0.034f - common::ankle_height, 0.025f - common::toe_length);
        const glm::vec3 heel = on(foot, 0.0f, 0.044f - common::ankle_height, common::heel_length - 0.04f);
        mesh.limb({at(hip(side)), 0.086f}, {at(knee(side)), 0.058f}, outfit.trousers);
        mesh.limb({at(knee(side)), 0.058f}, {boot, 0.05f}, outfit.trousers);
        mesh.limb({boot, 0.058f}, {at(foot), 0.043f}, outfit.leather);
        mesh.limb({heel, 0.044f}, {toe, 0.034f}, outfit.leather);
    }
}

bool is_built_in(const tour::Body& body) { return &body == tour::scripted_moves().body.get(); }

void add_character(Mesh& mesh, const tour::Body& body, const tour::LocalPose& joints, const JointTransform& root,
                   const Outfit& outfit) {
    if (is_built_in(body) && body.human) {
        add_figure(mesh, body.human->read(body.skeleton, joints, root), outfit);
        return;
    }
    const common::Character& model = body.model;
    const common::Surface surface = skin(model, joints, {root.position, root.rotation});
    for (const common::Part& part : model.parts) {
        for (std::size_t i = 0; part.visible && i < part.triangle_count; ++i) {
            const auto& [a, b, c] = model.triangles[part.first_triangle + i];
            const Colour colour = model.colours[part.first_triangle + i];
            const Paint paint{std::uint32_t{colour.red} << 16U | std::uint32_t{colour.green} << 8U | colour.blue};
            const glm::vec3 flat = normalise_or(
                cross(surface.positions[b] - surface.positions[a], surface.positions[c] - surface.positions[a]),
                upwards);
            for (const std::uint32_t corner : {a, b, c}) {
                const glm::vec3& normal = surface.normals[corner];
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back(
                    painted(surface.positions[corner] * root.scale - root.position * (root.scale - 1.0f),
                            normal == glm::vec3(0.0f) ? flat : normal, paint));
            }
        }
    }
}

void add_rope(Mesh& mesh, Span<const glm::vec3> points, float radius, Paint paint) {
    TubeSettings look;
    look.radius = radius;
    const TubeSize size = tube_size(points.size(), look.sides);
    if (size.vertices == 0) {
        return;
    }
    std::vector<Vertex> vertices(size.vertices, painted({}, {}, paint));
    std::vector<std::uint32_t> indices(size.indices);
    const TubeBuffers buffers{{&vertices[0].position.x, vertices.size(), sizeof(Vertex)},
                              {&vertices[0].normal.x, vertices.size(), sizeof(Vertex)},
                              {},
                              indices};
    indices.resize(write_tube(points, look, buffers).size.indices);
    for (const std::uint32_t index : indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + index);
    }
    mesh.vertices.insert(mesh.vertices.end(), vertices.begin(), vertices.end());
}

} // namespace playground
