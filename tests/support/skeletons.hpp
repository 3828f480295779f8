// Skeletons for tests, and their joints' matrices by plain glm products that share no code with the library.
#pragma once

#include "random.hpp"

#include <whipcord/core/skeleton.hpp>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace support {

using whipcord::JointTransform;
using LocalPose = std::vector<JointTransform>;

inline glm::dmat4 matrix_of(const JointTransform& local) {
    const glm::dquat rotation(static_cast<double>(local.rotation.w), glm::dvec3(whipcord::vector_part(local.rotation)));
    return glm::translate(glm::dmat4(1.0), glm::dvec3(local.position)) * glm::mat4_cast(rotation) *
           glm::scale(glm::dmat4(1.0), glm::dvec3(local.scale));
}

struct NamedPoint {
    std::string name;
    glm::vec3 position;
};

class TestSkeleton {
public:
    std::vector<int> parents{whipcord::no_joint};
    LocalPose rest{JointTransform()};
    std::vector<std::string> names{"Armature"};

    [[nodiscard]] int operator[](const std::string& name) const {
        return static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin());
    }

    [[nodiscard]] std::string name(int joint) const { return joint < 0 ? "-" : names[static_cast<std::size_t>(joint)]; }

    /// Adds joints at positions in model space, each a child of the one before, with axes that point anywhere.
    void add(std::string parent, const std::vector<NamedPoint>& joints) {
        for (const NamedPoint& joint : joints) {
            const glm::dvec4 local = glm::inverse(matrix(rest, (*this)[parent])) * glm::dvec4(joint.position, 1.0);
            parents.push_back((*this)[parent]);
            rest.push_back({glm::vec3(local), Random(names.size()).rotation()});
            names.push_back(joint.name);
            parent = joint.name;
        }
    }

    /// Adds them at +X and mirrored at -X. A '%' in a name stands for the side.
    void add_pair(const std::string& parent, const std::vector<NamedPoint>& joints,
                  const std::array<const char*, 2>& sides) {
        for (std::size_t side = 0; side < 2; ++side) {
            const auto on_side = [&](std::string name) {
                const std::size_t mark = name.find('%');
                return mark == std::string::npos ? name : name.replace(mark, 1, sides[side]);
            };
            std::vector<NamedPoint> limb = joints;
            for (NamedPoint& joint : limb) {
                joint = {on_side(joint.name), joint.position * glm::vec3(side == 0 ? 1.0f : -1.0f, 1.0f, 1.0f)};
            }
            add(on_side(parent), limb);
        }
    }

    /// Lists children before their parents.
    void reverse() {
        for (int& parent : parents) {
            parent = parent < 0 ? parent : static_cast<int>(parents.size()) - 1 - parent;
        }
        std::reverse(parents.begin(), parents.end());
        std::reverse(rest.begin(), rest.end());
        std::reverse(names.begin(), names.end());
    }

    [[nodiscard]] whipcord::SkeletonView view() const {
        pointers_.clear();
        for (const std::string& name : names) {
            pointers_.push_back(name.c_str());
        }
        return {parents, rest, pointers_};
    }

    [[nodiscard]] whipcord::SkeletonView nameless() const { return {parents, rest}; }

    [[nodiscard]] glm::dmat4 matrix(const LocalPose& pose, int joint, const JointTransform& model = {}) const {
        const auto index = static_cast<std::size_t>(joint);
        return joint < 0 ? matrix_of(model) : matrix(pose, parents[index], model) * matrix_of(pose[index]);
    }

    [[nodiscard]] glm::vec3 position(const LocalPose& pose, int joint, const JointTransform& model = {}) const {
        return glm::vec3(matrix(pose, joint, model)[3]);
    }

private:
    mutable std::vector<const char*> pointers_;
};

/// The names of a humanoid's joints in one tool's style.
struct NamingStyle {
    std::array<const char*, 2> sides;
    std::array<const char*, 5> trunk; ///< Pelvis, spine, chest, neck and head.
    std::array<const char*, 4> leg;   ///< Hip, knee, ankle and toe.
    std::array<const char*, 4> arm;   ///< Collarbone, shoulder, elbow and wrist.
};

inline constexpr NamingStyle unreal_names{{"l", "r"},
                                          {"pelvis", "spine_01", "spine_02", "neck_01", "head"},
                                          {"thigh_%", "calf_%", "foot_%", "ball_%"},
                                          {"clavicle_%", "upperarm_%", "lowerarm_%", "hand_%"}};

/// A person in a T-pose with straight limbs, in metres, with Y up, who faces +Z.
inline TestSkeleton humanoid(const NamingStyle& style = unreal_names) {
    TestSkeleton body;
    const auto& [sides, trunk, leg, arm] = style;
    body.add("Armature", {{trunk[0], {0.0f, 0.95f, 0.0f}},
                          {trunk[1], {0.0f, 1.1f, 0.0f}},
                          {trunk[2], {0.0f, 1.3f, 0.0f}},
                          {trunk[3], {0.0f, 1.5f, 0.0f}},
                          {trunk[4], {0.0f, 1.6f, 0.0f}}});
    body.add_pair(trunk[0],
                  {{leg[0], {0.1f, 0.9f, 0.0f}},
                   {leg[1], {0.1f, 0.5f, 0.0f}},
                   {leg[2], {0.1f, 0.08f, 0.0f}},
                   {leg[3], {0.1f, 0.02f, 0.13f}}},
                  sides);
    body.add_pair(trunk[2],
                  {{arm[0], {0.04f, 1.45f, 0.0f}},
                   {arm[1], {0.18f, 1.45f, 0.0f}},
                   {arm[2], {0.46f, 1.45f, 0.0f}},
                   {arm[3], {0.72f, 1.45f, 0.0f}}},
                  sides);
    return body;
}

/// A dog with front legs of two bones, hind legs of three, and a tail of five joints.
inline TestSkeleton dog() {
    TestSkeleton body;
    body.add("Armature", {{"Hips", {0.0f, 0.5f, -0.25f}},
                          {"Back", {0.0f, 0.52f, 0.0f}},
                          {"Chest", {0.0f, 0.52f, 0.2f}},
                          {"Neck", {0.0f, 0.6f, 0.3f}},
                          {"Head", {0.0f, 0.7f, 0.38f}}});
    body.add("Hips", {{"Tail1", {0.0f, 0.5f, -0.33f}},
                      {"Tail2", {0.0f, 0.5f, -0.43f}},
                      {"Tail3", {0.0f, 0.48f, -0.53f}},
                      {"Tail4", {0.0f, 0.45f, -0.63f}},
                      {"Tail5", {0.0f, 0.41f, -0.72f}}});
    body.add_pair("Hips",
                  {{"Hind1.%", {0.08f, 0.48f, -0.27f}},
                   {"Hind2.%", {0.08f, 0.32f, -0.2f}},
                   {"Hind3.%", {0.08f, 0.18f, -0.33f}},
                   {"Hind4.%", {0.08f, 0.03f, -0.3f}}},
                  {"L", "R"});
    body.add_pair(
        "Chest",
        {{"Front1.%", {0.08f, 0.46f, 0.22f}}, {"Front2.%", {0.08f, 0.26f, 0.18f}}, {"Front3.%", {0.08f, 0.03f, 0.22f}}},
        {"L", "R"});
    return body;
}

/// Transforms that hosts put above a skeleton: other units, Z up, mirrors, and last of all a non-uniform scale.
inline std::vector<JointTransform> awkward_roots() {
    const glm::quat z_up = whipcord::rotation_about({1.0f, 0.0f, 0.0f}, 0.5f * whipcord::pi);
    const glm::quat turned = whipcord::rotation_about({0.0f, 1.0f, 0.0f}, 2.0f);
    return {{},
            {{}, z_up, glm::vec3(100.0f)},
            {{}, turned, glm::vec3(0.01f)},
            {{1.0f, 2.0f, 3.0f}, turned, {-1.0f, 1.0f, 1.0f}},
            {{}, z_up, glm::vec3(-2.0f)},
            {{}, turned, {1.3f, 0.8f, 1.0f}}};
}

} // namespace support
