#include "common/human_rig.hpp"

namespace common {
namespace human_parts {

using namespace whipcord;

PerJoint<int> joints_of(const RigJoints& rig) {
    PerJoint<int> joints;
    joints[Joint::pelvis] = rig.pelvis;
    joints[Joint::spine] = rig.spine.size() < 2 ? no_joint : rig.spine[(rig.spine.size() - 1) / 2];
    joints[Joint::chest] = rig.spine.empty() ? no_joint : rig.spine.back();
    joints[Joint::neck] = rig.neck.empty() ? no_joint : rig.neck.back();
    joints[Joint::head] = rig.head;
    for (const Side side : sides) {
        const ArmJoints& arm = side == Side::left ? rig.left_arm : rig.right_arm;
        const LegJoints& leg = rig.legs[static_cast<std::size_t>(side)];
        joints[shoulder(side)] = arm.shoulder;
        joints[elbow(side)] = arm.elbow;
        joints[wrist(side)] = arm.wrist;
        joints[hip(side)] = leg.hip;
        joints[knee(side)] = leg.knee;
        joints[ankle(side)] = leg.ankle;
    }
    return joints;
}

/// The CMU rig's hand joint only twists about the forearm. Its wrist bends at a second joint, the base of the fingers.
int palm_of(const Character& character, int wrist) {
    for (std::size_t joint = 0; joint < character.parents.size(); ++joint) {
        if (character.parents[joint] == wrist && character.names[joint].find("FingerBase") != std::string::npos) {
            return static_cast<int>(joint);
        }
    }
    return wrist;
}

glm::vec3 between(const HumanPose& pose, Joint left, Joint right) {
    return mix(pose[left].position, pose[right].position, 0.5f);
}

glm::vec3 bone_to(const HumanPose& pose, Joint joint) { return pose[joint].position - pose[parent_of(joint)].position; }

float leg_length_of(const HumanPose& pose) {
    float both = 0.0f;
    for (const Side side : sides) {
        both += length(bone_to(pose, knee(side))) + length(bone_to(pose, ankle(side)));
    }
    return both / 2.0f;
}

/// For each joint, the turn from the humanoid's T-pose to the rig's rest pose, whose limbs may point anywhere.
PerJoint<glm::quat> turns_to_rest(const HumanPose& rest, const glm::vec3& up) {
    const glm::vec3 across = rest[Joint::right_hip].position - rest[Joint::left_hip].position;
    const glm::vec3 right = normalise_or(project_on_plane(across, up), any_perpendicular(up));
    PerJoint<glm::quat> turns;
    turns.values.fill(rotation_from_axes(right, up, cross(right, up)));
    for (const Joint end : {Joint::left_wrist, Joint::right_wrist, Joint::left_ankle, Joint::right_ankle}) {
        glm::quat turn = turns[Joint::pelvis];
        for (const Joint tip : {parent_of(end), end}) {
            const glm::vec3 bone = rotate(turn, normalise(bone_to(t_pose(), tip)));
            turn = compose(rotation_between(bone, normalise_or(bone_to(rest, tip), bone)), turn);
            turns[parent_of(tip)] = turns[tip] = turn;
        }
    }
    // A foot at rest rolls with a splayed leg, but does not tip with a slanted shin.
    for (const Side side : sides) {
        turns[ankle(side)] =
            compose(turns[Joint::pelvis],
                    twist_about(compose(conjugate(turns[Joint::pelvis]), turns[ankle(side)]), {0.0f, 0.0f, 1.0f}));
    }
    return turns;
}

} // namespace human_parts

HumanRig::HumanRig(const Character& character, const whipcord::RigJoints& rig)
    : placed_by_(human_parts::joints_of(rig)),
      turned_by_(placed_by_), legs_{bind_leg(character.skeleton(), rig, 0), bind_leg(character.skeleton(), rig, 1)} {
    for (const Side side : sides) {
        turned_by_[wrist(side)] = human_parts::palm_of(character, placed_by_[wrist(side)]);
    }
    rest_ = gather(character.skeleton(), character.rest, {});
    turns_ = human_parts::turns_to_rest(rest_, rig.up);
    size_ = human_parts::leg_length_of(rest_) / leg_length;
}

// A joint that the rig lacks is put on the line from pelvis to head.
HumanPose HumanRig::gather(const whipcord::SkeletonView& skeleton, Span<const JointTransform> local,
                           const JointTransform& root) const {
    HumanPose pose;
    for (const Joint joint : all_joints()) {
        pose[joint] = joint_frame(skeleton, local, placed_by_[joint], root).pose();
        if (turned_by_[joint] != placed_by_[joint]) {
            pose[joint].rotation = joint_frame(skeleton, local, turned_by_[joint], root).rotation;
        }
    }
    const auto height = [](Joint joint) { return t_pose()[joint].position.y - t_pose()[Joint::pelvis].position.y; };
    for (const Joint joint : {Joint::spine, Joint::chest, Joint::neck}) {
        if (placed_by_[joint] == whipcord::no_joint) {
            const Pose& pelvis = pose[Joint::pelvis];
            pose[joint] = {mix(pelvis.position, pose[Joint::head].position, height(joint) / height(Joint::head)),
                           pelvis.rotation};
        }
    }
    return pose;
}

HumanPose HumanRig::read(const whipcord::SkeletonView& skeleton, Span<const JointTransform> local,
                         const JointTransform& root) const {
    using namespace whipcord;
    HumanPose pose = gather(skeleton, local, root);
    for (const Joint joint : all_joints()) {
        const glm::quat since_rest = compose(pose[joint].rotation, conjugate(rest_[joint].rotation));
        pose[joint].rotation = normalise(compose(since_rest, turns_[joint]));
    }
    return pose;
}

void HumanRig::write(const whipcord::SkeletonView& skeleton, const HumanPose& pose, Span<JointTransform> local) const {
    using namespace whipcord;
    using human_parts::between;
    for (const Joint joint : all_joints()) {
        if (turned_by_[joint] != no_joint) {
            const glm::quat since_rest = compose(pose[joint].rotation, conjugate(turns_[joint]));
            set_joint_rotation(skeleton, local, turned_by_[joint],
                               normalise(compose(since_rest, rest_[joint].rotation)));
        }
    }
    const glm::vec3 up(0.0f, 1.0f, 0.0f);
    const glm::vec3 hips = (between(pose, Joint::left_hip, Joint::right_hip) - up * ankle_height) * size_ +
                           up * between(rest_, Joint::left_ankle, Joint::right_ankle).y;
    const HumanPose turned = gather(skeleton, local, {});
    const glm::vec3 shift = hips - between(turned, Joint::left_hip, Joint::right_hip);
    set_joint_position(skeleton, local, placed_by_[Joint::pelvis], turned[Joint::pelvis].position + shift);
    // Each foot goes where the humanoid's is, whatever the lengths of thigh and shin. In some rigs it does not hang
    // from its shin, and so is put there first.
    for (const Side side : sides) {
        const glm::vec3 on_shin = whipcord::to_local(rest_[knee(side)], rest_[ankle(side)].position);
        set_joint_position(skeleton, local, placed_by_[ankle(side)],
                           whipcord::to_world(turned[knee(side)], on_shin) + shift);
        const glm::vec3 leg = (pose[ankle(side)].position - pose[hip(side)].position) * size_;
        pose_limb(legs_[static_cast<std::size_t>(side)], skeleton, local,
                  {turned[hip(side)].position + shift + leg, {}, turned[ankle(side)].rotation, 1.0f});
    }
}

HumanPose HumanRig::straightened() const {
    HumanPose pose;
    for (const Joint joint : all_joints()) {
        const Joint parent = parent_of(joint);
        pose[joint].position =
            pose[parent].position + whipcord::unrotate(turns_[parent], human_parts::bone_to(rest_, joint)) / size_;
    }
    const float ankles = human_parts::between(pose, Joint::left_ankle, Joint::right_ankle).y;
    return to_world(Pose{{0.0f, ankle_height - ankles, 0.0f}}, pose);
}

} // namespace common
