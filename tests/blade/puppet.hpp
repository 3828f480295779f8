// A skeleton of 16 joints with 15 hurtboxes, and a dance for it. Its bits are the same everywhere.
#pragma once

#include <whipcord/blade.hpp>

#include <array>
#include <cstddef>
#include <vector>

namespace blade_puppet {

using namespace whipcord;

inline constexpr std::size_t joint_count = 16;
using PuppetPose = std::array<JointTransform, joint_count>;

/// The root, the pelvis, the chest and the head, then the left and right arms, then the left and right legs.
inline constexpr std::array<int, joint_count> parents{no_joint, 0, 1, 2, 2, 4, 5, 2, 7, 8, 1, 10, 11, 1, 13, 14};
inline constexpr int chest = 2;
inline constexpr int head = 3;
inline constexpr int right_wrist = 9;

/// A T-pose that faces +Z.
inline const PuppetPose& rest() {
    static const PuppetPose pose{{{},
                                  {{0, 0.95f, 0}},
                                  {{0, 0.25f, 0}},
                                  {{0, 0.35f, 0}},
                                  {{0.2f, 0.2f, 0}},
                                  {{0.3f, 0, 0}},
                                  {{0.25f, 0, 0}},
                                  {{-0.2f, 0.2f, 0}},
                                  {{-0.3f, 0, 0}},
                                  {{-0.25f, 0, 0}},
                                  {{0.1f, -0.05f, 0}},
                                  {{0, -0.42f, 0}},
                                  {{0, -0.42f, 0}},
                                  {{-0.1f, -0.05f, 0}},
                                  {{0, -0.42f, 0}},
                                  {{0, -0.42f, 0}}}};
    return pose;
}

inline SkeletonView skeleton() { return {parents, rest()}; }

inline RigJoints rig() {
    RigJoints joints;
    joints.pelvis = 1;
    joints.spine.push_back(chest);
    joints.head = head;
    joints.left_arm = {no_joint, 4, 5, 6};
    joints.right_arm = {no_joint, 7, 8, right_wrist};
    joints.legs.push_back({10, 11, 12});
    joints.legs.push_back({13, 14, 15, no_joint, no_joint, BodySide::right});
    return joints;
}

inline HurtboxBinding hurtboxes() { return bind_hurtboxes(skeleton(), rig()).binding; }

/// Every joint swings once a second about its own axis, a limb by 0.7 radians each way and the trunk by less.
inline PuppetPose dance(float time) {
    PuppetPose pose = rest();
    for (std::size_t joint = 1; joint < joint_count; ++joint) {
        const auto phase = static_cast<float>(joint);
        const glm::vec3 axis = normalise(glm::vec3(1.0f, sine(phase), sine(2.0f * phase)));
        pose[joint].rotation = rotation_about(axis, (joint <= head ? 0.15f : 0.7f) * sine(2.0f * pi * time + phase));
    }
    return pose;
}

/// The poses of a looping clip of the dance, 1 s long.
inline std::vector<JointTransform> dance_poses(int intervals) {
    std::vector<JointTransform> poses;
    for (int frame = 0; frame <= intervals; ++frame) {
        const PuppetPose pose = dance(static_cast<float>(frame) / static_cast<float>(intervals));
        poses.insert(poses.end(), pose.begin(), pose.end());
    }
    return poses;
}

inline Collider character(std::uint64_t owner) { return {BodyId::none, PartId{}, OwnerId{owner}}; }

} // namespace blade_puppet
