// Describes a skeleton to the library, finds its parts, and makes it look at a cup and reach for it.
#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik.hpp>

#include <array>
#include <cstdio>
#include <vector>

namespace wc = whipcord;

/// Stands in for the skeleton that the game has loaded.
struct Model {
    std::vector<int> parents;
    std::vector<wc::JointTransform> rest;
    std::vector<const char*> names;

    int add(const char* name, int parent, const glm::vec3& offset) {
        parents.push_back(parent);
        rest.push_back({offset});
        names.push_back(name);
        return static_cast<int>(parents.size()) - 1;
    }
};

static Model load_model() {
    Model model;
    const int hips = model.add("Hips", wc::no_joint, {0.0f, 0.95f, 0.0f});
    const int chest = model.add("Chest", hips, {0.0f, 0.35f, 0.0f});
    model.add("Head", chest, {0.0f, 0.3f, 0.0f});
    for (const bool left : {true, false}) {
        const float side = left ? 1.0f : -1.0f;
        const int thigh = model.add(left ? "Thigh.L" : "Thigh.R", hips, {0.1f * side, -0.05f, 0.0f});
        const int shin = model.add(left ? "Shin.L" : "Shin.R", thigh, {0.0f, -0.4f, 0.0f});
        model.add(left ? "Foot.L" : "Foot.R", shin, {0.0f, -0.42f, 0.0f});
        const int arm = model.add(left ? "Arm.L" : "Arm.R", chest, {0.18f * side, 0.15f, 0.0f});
        const int forearm = model.add(left ? "Forearm.L" : "Forearm.R", arm, {0.28f * side, 0.0f, 0.0f});
        model.add(left ? "Hand.L" : "Hand.R", forearm, {0.26f * side, 0.0f, 0.0f});
    }
    return model;
}

int main() {
    // Once, when the model is loaded.
    const Model model = load_model();
    const wc::SkeletonView skeleton{model.parents, model.rest, model.names};
    // Choices are optional: they overrule what would be found.
    const std::array choices{wc::JointChoice{"right_arm.wrist", "Hand.R"}}; // The role, then the joint's name.
    const wc::FoundRig rig = wc::find_rig(skeleton, {wc::RigNeeds::humanoid, choices});
    if (rig.error) {
        std::puts(rig.message.c_str());
        return 1;
    }
    const wc::LimbBinding arm = wc::bind_arm(skeleton, rig.joints, wc::BodySide::right);
    const wc::AimBinding head = wc::bind_look_at(skeleton, rig.joints);

    wc::Aim gaze;                                            // One for each character.
    const wc::JointTransform placement{{10.0f, 0.0f, 0.0f}}; // Where the model stands in the world.
    const glm::vec3 cup(9.7f, 1.2f, 0.35f);
    std::vector<wc::JointTransform> pose;
    for (int tick = 0; tick < 60; ++tick) {
        pose = model.rest; // The game samples its animation here.
        wc::pose_aim(head, skeleton, pose, {cup}, gaze, 1.0f / 60.0f, placement);
        wc::pose_limb(arm, skeleton, pose, {cup}, {}, placement);
    }

    const glm::vec3 hand = wc::joint_frame(skeleton, pose, rig.joints.right_arm.wrist, placement).position;
    std::printf("the hand is %.3f m from the cup\n", static_cast<double>(wc::distance(hand, cup)));
}
