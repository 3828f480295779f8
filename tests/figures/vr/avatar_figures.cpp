// The VR body on skinned humanoids. The referee multiplies each rig's local matrices, and compares its head and wrists
// with those of the figure that wears the devices.
#include "figure.hpp"
#include "support/random.hpp"

#include "common/character.hpp"
#include "common/headset.hpp"

#include <whipcord/core/rig_finder.hpp>
#include <whipcord/vr.hpp>
#include <whipcord/world.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <limits>

namespace vr_avatar_figures {

using namespace whipcord;
using common::Joint;

/// The head and wrists of a player between standing and a deep crouch, who looks and reaches anywhere.
common::HumanPose random_player(support::Random& random) {
    common::HumanPose pose;
    pose[Joint::head].position.y = random.between(0.75f, 1.56f);
    pose[Joint::head].rotation = rotation_from_vector(random.in_cube(0.7f));
    for (const common::Side side : common::sides) {
        const glm::vec3 shoulder(0.18f * sign_of(side), pose[Joint::head].position.y - 0.15f, 0.0f);
        pose[common::wrist(side)] = {shoulder + limit_length(random.in_cube(0.6f), 0.56f), random.rotation()};
    }
    return pose;
}

/// The worst distance, over the poses in which the player's own arm reaches its controller.
float worst_gap(const common::Character& character, const RigJoints& rig, const VrAvatarBinding& binding) {
    constexpr int poses = 300;
    constexpr int ticks_between = 12;
    support::Random random(1);
    const World nothing;
    VrBody body;
    std::vector<JointTransform> local = character.rest;
    const JointTransform root{
        {1.0f, 0.0f, -2.0f}, rotation_about({0.0f, 1.0f, 0.0f}, 2.0f), glm::vec3(binding.scale_for(body.settings()))};
    const glm::mat4 placed =
        glm::scale(glm::translate(glm::mat4(1.0f), root.position) * glm::mat4_cast(root.rotation), root.scale);
    float worst = 0.0f;
    common::HumanPose truth = random_player(random);
    common::HumanPose goal = truth;
    for (int tick = 0; tick < poses * ticks_between; ++tick) {
        goal = tick % ticks_between == 0 ? random_player(random) : goal;
        for (const Joint joint : {Joint::head, Joint::left_wrist, Joint::right_wrist}) {
            truth[joint] = mix(truth[joint], goal[joint], 0.3f);
        }
        const VrBodyOutput out = body.step(nothing, {common::tracked_poses(truth)}, 1.0f / 30.0f);
        if (binding.pose(character.skeleton(), local, root, body.settings(), out).error) {
            return std::numeric_limits<float>::infinity();
        }
        const std::vector<glm::mat4> matrices = common::model_matrices(character, local);
        const auto gap = [&](int joint, Joint true_joint) {
            return glm::distance(glm::vec3(placed * matrices[static_cast<std::size_t>(joint)][3]),
                                 truth[true_joint].position);
        };
        worst = std::max({worst, gap(rig.head, Joint::head),
                          out.reached.left ? gap(rig.left_arm.wrist, Joint::left_wrist) : 0.0f,
                          out.reached.right ? gap(rig.right_arm.wrist, Joint::right_wrist) : 0.0f});
    }
    return worst;
}

figures::Result rig_error() {
    float worst = 0.0f;
    std::string detail;
    for (const std::string& file : common::rig_files()) {
        const common::Loaded<common::Character> loaded = common::load_character(file);
        const FoundRig rig = loaded.value ? find_rig(loaded.value->skeleton(), {RigNeeds::humanoid}) : FoundRig{};
        if (!loaded.value || rig.error || rig.joints.legs.size() != 2) {
            continue;
        }
        const float gap =
            worst_gap(*loaded.value, rig.joints, bind_avatar(loaded.value->skeleton(), rig.joints).binding);
        worst = std::max(worst, gap);
        detail += figures::format("%s%s %.2g", detail.empty() ? "" : ", ", loaded.value->name.c_str(),
                                  static_cast<double>(gap));
    }
    return detail.empty() ? figures::skipped("WHIPCORD_RIGS names no folder with a humanoid in it")
                          : figures::measured(static_cast<double>(worst), detail);
}

} // namespace vr_avatar_figures

int main(int argc, char** argv) {
    return figures::report(argc, argv, {{"vr.rig_error", vr_avatar_figures::rig_error}});
}
