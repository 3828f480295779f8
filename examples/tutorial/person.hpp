// Stands in for a model that your engine has loaded: a person in a T-pose, who faces +Z.
#pragma once

#include <whipcord/core/skeleton.hpp>

#include <vector>

struct Person {
    std::vector<int> parents;
    std::vector<whipcord::JointTransform> rest; // Each is relative to its parent.
    std::vector<const char*> names;

    Person() {
        const int hips = add("Hips", whipcord::no_joint, {0.0f, 0.95f, 0.0f});
        const int chest = add("Chest", hips, {0.0f, 0.35f, 0.0f});
        add("Head", chest, {0.0f, 0.3f, 0.0f});
        for (const bool left : {true, false}) {
            const float side = left ? 1.0f : -1.0f;
            const int thigh = add(left ? "Thigh.L" : "Thigh.R", hips, {0.12f * side, -0.05f, 0.0f});
            const int shin = add(left ? "Shin.L" : "Shin.R", thigh, {0.0f, -0.4f, 0.03f});
            const int foot = add(left ? "Foot.L" : "Foot.R", shin, {0.0f, -0.42f, -0.03f});
            add(left ? "Toe.L" : "Toe.R", foot, {0.0f, -0.06f, 0.14f});
            const int arm = add(left ? "Arm.L" : "Arm.R", chest, {0.18f * side, 0.15f, 0.0f});
            const int forearm = add(left ? "Forearm.L" : "Forearm.R", arm, {0.28f * side, 0.0f, 0.0f});
            add(left ? "Hand.L" : "Hand.R", forearm, {0.26f * side, 0.0f, 0.0f});
        }
    }

    int add(const char* name, int parent, const glm::vec3& offset) {
        parents.push_back(parent);
        rest.push_back({offset});
        names.push_back(name);
        return static_cast<int>(parents.size()) - 1;
    }

    [[nodiscard]] whipcord::SkeletonView skeleton() const { return {parents, rest, names}; }
};
