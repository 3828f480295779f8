#include "tour/body.hpp"

#include <whipcord/core/rig_finder.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace tour {
namespace body_parts {

using namespace whipcord;

std::string metres(float length) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.2f m", static_cast<double>(length));
    return text.data();
}

bool is_humanoid(const RigJoints& rig) {
    return rig.legs.size() == 2 && !rig.spine.empty() && rig.head != no_joint && rig.left_arm.wrist != no_joint &&
           rig.right_arm.wrist != no_joint;
}

/// Joint 0 is above every joint that a clip moves, so the clips turn with it.
void face_ahead(Body& body) {
    RigJoints& rig = body.rig;
    const glm::quat turn = conjugate(rotation_from_axes(cross(rig.up, -rig.forward), rig.up, -rig.forward));
    body.model.rest[0].rotation = normalise(compose(turn, body.model.rest[0].rotation));
    rig.up = {0.0f, 1.0f, 0.0f};
    rig.forward = {0.0f, 0.0f, -1.0f};
    rig.left = rotate(turn, rig.left);
}

/// Most rigs stand on their origin already, and their clips agree with it better than with their lowest vertex.
void stand_on_origin(common::Character& model) {
    float lowest = max_magnitude;
    for (const glm::vec3& point : rest_skin(model).positions) {
        lowest = minimum(lowest, point.y);
    }
    model.rest[0].position.y -= std::fabs(lowest) > 0.05f * height_of(model) ? lowest : 0.0f;
}

/// The left arm is for the rope. The first long prop in the right hand is the sword, and other props in the hands are
/// put away.
Error arm(Body& body) {
    constexpr float shortest_sword = 0.4f;
    const int wrist = body.rig.right_arm.wrist;
    const LocalPose& rest = body.model.rest;
    BoundWeapon weapon = bind_weapon(body.skeleton, body.rig, BodySide::right, rest_skin(body.model).view());
    const std::vector<glm::vec3> points = skin(body.model, rest).positions;
    for (common::Part& part : body.model.parts) {
        const bool in_right = descends_from(body.skeleton, part.joint, wrist);
        if (!part.prop || !(in_right || descends_from(body.skeleton, part.joint, body.rig.left_arm.wrist))) {
            continue;
        }
        const Pose socket = joint_frame(body.skeleton, rest, part.joint).pose();
        glm::vec3 tip(0.0f);
        for (std::size_t i = part.first_vertex; i < part.first_vertex + part.vertex_count; ++i) {
            const glm::vec3 point = to_local(socket, points[i]);
            tip = length(point) > length(tip) ? point : tip;
        }
        part.visible = in_right && !body.sword.is_prop && length(tip) > shortest_sword;
        if (part.visible) {
            const glm::quat along = rotation_between({0.0f, 1.0f, 0.0f}, normalise(tip));
            weapon = bind_weapon(body.skeleton, part.joint, {glm::vec3(0.0f), along});
            body.sword.edge.end = {0.0f, 0.0f, -length(tip)};
            body.sword.is_prop = true;
        }
    }
    body.sword.binding = weapon.binding;
    body.rope_arm = bind_arm(body.skeleton, body.rig, BodySide::left);
    return weapon.error ? weapon.error : body.rope_arm.error;
}

} // namespace body_parts

common::Loaded<std::shared_ptr<const Body>> make_body(common::Character model) {
    using namespace body_parts;
    const auto body = std::make_shared<Body>();
    body->model = std::move(model);
    body->skeleton = body->model.skeleton();
    const FoundRig found = find_rig(body->skeleton);
    if (found.error) {
        return {std::nullopt, std::string("its legs were not found: ") + found.message.c_str()};
    }
    body->rig = found.joints;
    face_ahead(*body);
    const float height = height_of(body->model);
    body->description = body->model.name + " (" + std::to_string(body->rig.legs.size()) + " legs, " + metres(height);
    if (is_humanoid(body->rig) && (height < 1.4f || height > 2.0f)) {
        set_height(body->model, 1.75f);
        body->description += " scaled to 1.75 m";
    }
    body->description += ")";
    stand_on_origin(body->model);
    body->feet = bind_feet(body->skeleton, body->rig, rest_skin(body->model).view());
    if (body->feet.error) {
        return {std::nullopt, std::string("its feet cannot be bound: ") + body->feet.error.message().c_str()};
    }
    if (is_humanoid(body->rig)) {
        body->human.emplace(body->model, body->rig);
        if (const Error error = arm(*body)) {
            return {std::nullopt, std::string("its arms cannot be bound: ") + error.message().c_str()};
        }
        for (int joint = 0; joint < static_cast<int>(body->model.rest.size()); ++joint) {
            body->is_upper.push_back(descends_from(body->skeleton, joint, body->rig.spine[0]));
        }
    }
    return {body, {}};
}

std::array<glm::vec3, 3> sole_of(const Body& body, const LocalPose& pose, std::size_t leg, const JointTransform& root) {
    const whipcord::BoundLeg& bound = body.feet.binding.legs[leg];
    const whipcord::JointFrame sole = joint_frame(body.skeleton, pose, bound.sole_joint, root);
    const glm::vec3 ball = frame_to_world(sole, bound.toe);
    const bool has_toes = bound.joints.toe != whipcord::no_joint;
    return {frame_to_world(sole, bound.heel), ball,
            has_toes ? frame_to_world(joint_frame(body.skeleton, pose, bound.joints.toe, root), bound.tip) : ball};
}

glm::vec3 heel_bend(const Body& body, const LocalPose& pose, std::size_t leg, const JointTransform& root) {
    const whipcord::BoundLeg& bound = body.feet.binding.legs[leg];
    const whipcord::LegJoints& joints = bound.joints;
    const auto frame = [&](int joint) { return joint_frame(body.skeleton, pose, joint, root); };
    const whipcord::JointFrame ankle = frame(joints.ankle);
    const whipcord::JointFrame shin = frame(joints.hock != whipcord::no_joint ? joints.hock : joints.knee);
    const glm::vec3 heel = frame_to_world(frame(bound.sole_joint), bound.heel);
    glm::vec3 bend(0.0f);
    float nearest = whipcord::max_magnitude;
    for (const whipcord::BoundShoePoint& point : bound.shoe) {
        const glm::vec3 rigid = frame_to_world(ankle, point.on_ankle);
        if (whipcord::distance(rigid, heel) < nearest) {
            nearest = whipcord::distance(rigid, heel);
            bend = (frame_to_world(shin, point.on_shin) - rigid) * point.shin_weight;
        }
    }
    return bend;
}

float lowest_sole(const Body& body, const LocalPose& pose) {
    float lowest = whipcord::max_magnitude;
    for (std::size_t leg = 0; leg < body.rig.legs.size(); ++leg) {
        for (const glm::vec3& point : sole_of(body, pose, leg)) {
            lowest = std::min(lowest, point.y);
        }
    }
    return lowest;
}

glm::vec3 pelvis_of(const Body& body, const LocalPose& pose, const JointTransform& root) {
    return joint_frame(body.skeleton, pose, body.rig.pelvis, root).position;
}

whipcord::Pose sword_in(const Body& body, const LocalPose& pose, const JointTransform& root) {
    // A binding has the blade along +Y and its edge along +X.
    const glm::quat as_gripped =
        whipcord::rotation_from_axes({0.0f, 0.0f, 1.0f}, {-1.0f, 0.0f, 0.0f}, {0.0f, -1.0f, 0.0f});
    return whipcord::to_world(body.sword.binding.pose(pose, root).pose, whipcord::Pose{glm::vec3(0.0f), as_gripped});
}

whipcord::Pose sword_in(const HumanPose& pose) { return grip_of(pose, common::Side::right); }

} // namespace tour
