#include "generated_character.hpp"
#include "support/test.hpp"

#include "common/cubic_keys.hpp"
#include "common/human_rig.hpp"
#include "common/requests.hpp"
#include "common/scripted.hpp"

#include <whipcord/core/rig_finder.hpp>

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace character_test {

using namespace common;
using common_test::GltfKeys;
using common_test::GltfWriter;
using common_test::TemporaryFolder;
using doctest::Contains;
using support::about;

const doctest::skip needs_assimp(!can_load_models());
const std::string test_models = "/usr/share/assimp/models/";

/// A post with a hinge 1 up, which turns a quarter about Z in 2 s. Its skin is a triangle with one corner on each joint
/// and one on both. The hinge carries a slot with two props, and a mesh has the hinge's name.
Character hinged_post(float unit = 1.0f) {
    Character post;
    post.parents = {-1, 0, 1, 2};
    post.names = {"scene", "base", "hinge", "slot"};
    post.rest = {{}, {}, {{0.0f, 1.0f, 0.0f}}, {{0.0f, 1.0f, 0.0f}}};
    post.rest[0].scale = glm::vec3(unit);
    post.bones = {{1}, {2, glm::translate(glm::mat4(1.0f), {0.0f, -1.0f, 0.0f})}};
    const std::vector<Vertex> corners{{{0.0f, 0.0f, 0.0f}, {}, {0}, {1.0f}},
                                      {{1.0f, 1.0f, 0.0f}, {}, {0, 1}, {0.25f, 0.75f}},
                                      {{0.0f, 2.0f, 0.0f}, {}, {1}, {1.0f}}};
    for (int copy = 0; copy < 4; ++copy) {
        post.vertices.insert(post.vertices.end(), corners.begin(), corners.end());
    }
    post.parts = {{"hinge", 0, 6}, {"sword", 6, 3, 0, 0, 3}, {"spare", 9, 3, 0, 0, 3}};
    const glm::quat quarter = whipcord::rotation_about({0.0f, 0.0f, 1.0f}, whipcord::pi / 2.0f);
    post.clips = {{"Bend", 2.0f, {{2, {}, {{0.0f, whipcord::identity_rotation()}, {2.0f, quarter}}, {}}}}};
    return post;
}

Loaded<Character> through_file(const Character& model, GltfKeys keys = GltfKeys::linear) {
    const support::NoTraps no_traps; // Assimp raises them.
    const TemporaryFolder folder;
    return load_character(GltfWriter(keys).write(folder, "post", model));
}

doctest::String error_for(const std::string& path) {
    const support::NoTraps no_traps;
    return load_character(path).error.c_str();
}

void check_is_the_post(const Loaded<Character>& loaded) {
    REQUIRE_MESSAGE(loaded.value, loaded.error);
    const Character post = loaded.value.value_or(Character{});
    CHECK_FALSE(whipcord::validate(post.skeleton()));
    CHECK(height_of(post) == about(2.0f, 1e-5f));
    REQUIRE(post.find_clip("bend") != nullptr);
    REQUIRE(post.parts.size() == 3);
    std::vector<JointTransform> pose = post.rest;
    sample_looped(post, post.clips[0], 4.5f, pose);
    const std::vector<glm::vec3> points = skin(post, pose, {{0.0f, 0.0f, 7.0f}}).positions;
    const float c = std::cos(whipcord::pi / 8.0f);
    const float s = std::sin(whipcord::pi / 8.0f);
    for (const Part& part : post.parts) {
        CAPTURE(part.name);
        CHECK(part.prop == (part.name != "hinge"));
        CHECK(part.visible == (part.name != "spare"));
        const glm::vec3 shared = part.prop ? glm::vec3(c - 2.0f * s, 1.0f + s + 2.0f * c, 7.0f)
                                           : glm::vec3(0.25f + 0.75f * c, 1.0f + 0.75f * s, 7.0f);
        CHECK(points[part.first_vertex + 1] == about(shared, 1e-4f));
    }
}

TEST_CASE("a character is skinned as its file says, in metres, and spare props are hidden" * needs_assimp) {
    check_is_the_post(through_file(hinged_post()));
    check_is_the_post(through_file(hinged_post(100.0f)));
    check_is_the_post(through_file(hinged_post(0.01f)));
    check_is_the_post(through_file(hinged_post(), GltfKeys::cubic));
}

TEST_CASE("tangents that come as keys are dropped, and real keys are kept") {
    std::vector<Key<float>> keys{{0.0f, 9.0f}, {0.0f, 1.0f}, {0.0f, -9.0f}, {2.0f, 9.0f}, {2.0f, 3.0f}, {2.0f, -9.0f}};
    drop_tangents(keys);
    REQUIRE(keys.size() == 2);
    CHECK(keys[1].value == 3.0f);
    keys.push_back({2.0f, 4.0f});
    drop_tangents(keys);
    CHECK(keys.size() == 3);
}

TEST_CASE("a character that cannot be used gets a message that names the cause" * needs_assimp) {
    const TemporaryFolder folder;
    CHECK(error_for(folder.path("gone.glb")) == Contains("gone.glb: there is no such file"));
    CHECK(error_for(folder.write("text.glb", "Not a model at all.")) == Contains("not a model"));
    CHECK(error_for(folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")) == Contains("no skeleton"));
    CHECK(error_for(folder.write("a.bvh", common_test::GeneratedClip{}.text())) == Contains("no mesh"));

    const std::string path = GltfWriter().write(folder, "post", hinged_post());
    {
        const support::NoTraps no_traps;
        CHECK(CharacterRequest{path, "Dance"}.load().error ==
              path + ": it has no animation named 'Dance'. It has: Bend");
    }
    std::filesystem::resize_file(folder.path("post.bin"), 100);
    CHECK(error_for(path) == Contains("cut off"));
    std::filesystem::resize_file(folder.path("post.bin"), max_file_megabytes * 1000000 + 1);
    CHECK(error_for(path) == Contains("post.bin: the file is larger than the limit"));
    std::filesystem::remove(folder.path("post.bin"));
    CHECK(error_for(path) == Contains("post.bin: there is no such file"));
    std::filesystem::resize_file(path, max_file_megabytes * 1000000 + 1);
    CHECK(error_for(path) == Contains("larger than the limit of 128 MB"));

    Character broken = hinged_post();
    broken.vertices[1].position.x = 1e20f;
    CHECK(doctest::String(through_file(broken).error.c_str()) == Contains("far too large"));
    Character crowded = hinged_post();
    while (crowded.rest.size() < max_joints) {
        crowded.names.push_back("joint" + std::to_string(crowded.rest.size()));
        crowded.parents.push_back(1);
        crowded.rest.emplace_back();
    }
    CHECK(doctest::String(through_file(crowded).error.c_str()) == Contains("1025 joints, and the limit is 1024"));
}

TEST_CASE("Assimp's own FBX rig loads, and its clip moves its skin" *
          doctest::skip(!can_load_models() || !std::filesystem::exists(test_models))) {
    const support::NoTraps no_traps;
    const Loaded<Character> loaded = load_character(test_models + "FBX/huesitos.fbx");
    REQUIRE_MESSAGE(loaded.value, loaded.error);
    const Character rig = loaded.value.value_or(Character{});
    CHECK_FALSE(whipcord::validate(rig.skeleton(), rest_skin(rig).view()));
    REQUIRE_FALSE(rig.clips.empty());
    std::vector<JointTransform> pose = rig.rest;
    sample(rig, rig.clips[0], 0.0f, pose);
    const Surface first = skin(rig, pose);
    sample(rig, rig.clips[0], rig.clips[0].duration / 2.0f, pose);
    CHECK(skin(rig, pose).positions != first.positions);
}

TEST_CASE("the plainest clip is picked for each role") {
    Character character;
    for (const char* name : {"Sit_Floor_Idle", "Sword_Idle", "Armature|Idle_01", "Walking_Backwards", "WalkJump",
                             "Walk_Fwd_Loop", "Prune", "Sprint", "Jog", "Punch", "SwordAttack"}) {
        character.clips.push_back({name, 1.0f, {}});
    }
    CHECK(pick_clip(character, ClipRole::idle)->name == "Armature|Idle_01");
    CHECK(pick_clip(character, ClipRole::walk)->name == "Walk_Fwd_Loop");
    CHECK(pick_clip(character, ClipRole::run)->name == "Jog");
    CHECK(pick_clip(character, ClipRole::attack)->name == "SwordAttack");
    character.clips.resize(7);
    CHECK(pick_clip(character, ClipRole::run) == nullptr);
}

TEST_CASE("a humanoid pose goes on to a rig of another size and rest pose, and comes back the same") {
    Character figure = built_in_character();
    figure.rest[0].scale = glm::vec3(0.5f);
    const auto left_arm = static_cast<std::size_t>(figure.find_joint("left shoulder"));
    figure.rest[left_arm].rotation = whipcord::rotation_about({0.0f, 0.0f, 1.0f}, 0.8f);
    const whipcord::FoundRig found = find_rig(figure.skeleton(), {whipcord::RigNeeds::humanoid});
    REQUIRE_FALSE(found.error);
    const HumanRig rig(figure, found.joints);
    const HumanPose wanted = walk(1.5f).at(0.3f);
    std::vector<JointTransform> pose = figure.rest;
    rig.write(figure.skeleton(), wanted, pose);
    const HumanPose read = rig.read(figure.skeleton(), pose);
    for (const Joint joint : all_joints()) {
        CAPTURE(name_of(joint));
        CHECK(read[joint].position == about(wanted[joint].position * 0.5f, 1e-4f));
    }
}

} // namespace character_test
