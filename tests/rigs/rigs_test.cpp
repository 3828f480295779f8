// The rig finder, clip analysis and the IK bindings on real characters: those of assimp-testmodels and WHIPCORD_RIGS.
#include <common/character.hpp>
#include <support/test.hpp>

#include <whipcord/core/clip_analysis.hpp>
#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik/aim_binding.hpp>
#include <whipcord/ik/limb_binding.hpp>

#include <filesystem>

namespace rigs_test {

using namespace whipcord;
using support::about;

std::vector<std::string> character_files() {
    std::vector<std::string> files = common::rig_files();
    for (const char* name : {"X/Testwuson.X", "X/BCN_Epileptic.X"}) {
        const std::string path = std::string("/usr/share/assimp/models/") + name;
        if (std::filesystem::exists(path)) {
            files.push_back(path);
        }
    }
    return files;
}

glm::vec3 position_of(const common::Character& character, const std::vector<JointTransform>& pose, int joint) {
    return glm::vec3(common::model_matrices(character, pose)[static_cast<std::size_t>(joint)][3]);
}

void check_legs(const common::Character& character, const RigJoints& rig) {
    const RigJoints by_shape = find_rig({character.parents, character.rest}).joints;
    REQUIRE(by_shape.legs.size() == rig.legs.size());
    for (std::size_t i = 0; i < rig.legs.size(); ++i) {
        const LegJoints& leg = rig.legs[i];
        const glm::vec3 hip = position_of(character, character.rest, leg.hip);
        const glm::vec3 ankle = position_of(character, character.rest, leg.ankle);
        CHECK(by_shape.legs[i].knee == leg.knee);
        CHECK(hip.y > ankle.y);
        const glm::vec3 partner = position_of(character, character.rest, rig.legs[i ^ 1U].ankle);
        CHECK((dot(ankle - partner, rig.left) > 0.0f) == (leg.side == BodySide::left));

        std::vector<JointTransform> pose = character.rest;
        const glm::vec3 target = mix(hip, ankle, 0.8f);
        CHECK(pose_limb(bind_leg(character.skeleton(), rig, i), character.skeleton(), pose, {target}).reached);
        CHECK(position_of(character, pose, leg.ankle) == about(target, 1e-3f * distance(hip, ankle)));
    }
}

/// A walk or a run goes forwards, and puts each foot down equally often.
void check_gait(const common::Character& character, const RigJoints& rig, const common::Clip& clip) {
    constexpr std::size_t steps = 60;
    const std::size_t joints = character.rest.size();
    std::vector<JointTransform> poses((steps + 1) * joints);
    for (std::size_t step = 0; step <= steps; ++step) {
        common::sample(character, clip, clip.duration * static_cast<float>(step) / steps,
                       {&poses[step * joints], joints});
    }
    const ClipAnalysis gait = analyse_clip(character.skeleton(), rig, {poses, clip.duration});
    CAPTURE(clip.name);
    REQUIRE_FALSE(gait.error);
    CHECK(gait.speed > 0.0f);
    CHECK(gait.direction == about(rig.forward, 0.2f));
    for (const auto& stances : gait.stances) {
        CHECK_FALSE(stances.empty());
        CHECK((!gait.loops || stances.size() == gait.stances[0].size()));
    }
}

TEST_CASE("rigs: each character's parts are found and bound, and its gaits are measured" *
          doctest::skip(!common::can_load_models() || character_files().empty())) {
    for (const std::string& file : character_files()) {
        CAPTURE(file);
        const support::NoTraps no_traps;
        const common::Loaded<common::Character> loaded = common::load_character(file);
        REQUIRE(loaded.value);
        const common::Character& character = *loaded.value;
        const FoundRig found = find_rig(character.skeleton());
        REQUIRE_FALSE(found.error);
        const RigJoints& rig = found.joints;
        CHECK(rig.up == about(glm::vec3(0.0f, 1.0f, 0.0f), 1e-6f));
        check_legs(character, rig);
        std::vector<JointTransform> pose = character.rest;
        const AimGoal goal{(rig.forward + rig.left) * 50.0f};
        const AimOutput look = pose_aim(bind_look_at(character.skeleton(), rig), character.skeleton(), pose, goal);
        CHECK((!look.error && look.miss < 1e-4f));
        for (const common::ClipRole role : {common::ClipRole::walk, common::ClipRole::run}) {
            if (const common::Clip* clip = common::pick_clip(character, role)) {
                check_gait(character, rig, *clip);
            }
        }
    }
}

} // namespace rigs_test
