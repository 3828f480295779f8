#include "generated_clip.hpp"
#include "support/test.hpp"

#include "common/clip.hpp"

#include <cmath>

namespace clip_test {

using common::Joint;
using common_test::GeneratedClip;
using common_test::TemporaryFolder;
using doctest::Contains;
using support::about;

const doctest::skip needs_assimp(!common::can_load_clips());

common::LoadedClip load_text(const std::string& text) {
    const support::NoTraps no_traps; // Assimp raises them.
    const TemporaryFolder folder;
    return common::load_clip(folder.write("clip.bvh", text));
}

doctest::String error_for(const std::string& text) { return load_text(text).error.c_str(); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

void check_is_the_generated_motion(const std::string& text) {
    const common::LoadedClip loaded = load_text(text);
    REQUIRE_MESSAGE(loaded.motion, loaded.error);
    const common::Motion motion = loaded.motion.value_or(common::Motion{});
    CHECK(motion.name == "clip");
    CHECK(motion.duration == about(1.0f, 1e-4f));
    for (const float time : {0.0f, 0.408f, 1.0f}) {
        const common::HumanPose pose = motion.at(time);
        const float raised = whipcord::degrees_to_radians(30.0f * (time + 0.1f));
        CHECK(pose[Joint::left_ankle].position == about(glm::vec3(-0.1f, 0.08f, -time), 1e-4f));
        CHECK(pose[Joint::head].position == about(glm::vec3(0.0f, 1.57f, -time), 1e-4f));
        CHECK(pose[Joint::head].rotation == about(whipcord::identity_rotation(), 1e-3f));
        CHECK(pose[Joint::right_wrist].position ==
              about(glm::vec3(0.2f + 0.5f * std::cos(raised), 1.42f + 0.5f * std::sin(raised), -time), 1e-4f));
        CHECK(pose[Joint::right_wrist].rotation == about(whipcord::rotation_about({0.0f, 0.0f, 1.0f}, raised), 1e-3f));
    }
    CHECK(motion.rest[Joint::right_elbow].position == about(glm::vec3(0.5f, 1.42f, 0.0f), 1e-4f));
    CHECK(motion.at(9.0f)[Joint::pelvis].position == about(motion.at(1.0f)[Joint::pelvis].position, 1e-4f));
}

TEST_CASE("a clip comes out in metres, on the floor, facing -Z, without its first 0.1 s" * needs_assimp) {
    GeneratedClip clip;
    check_is_the_generated_motion(clip.text());
    clip.unit = 100.0;
    check_is_the_generated_motion(clip.text());
    clip.z_up = true;
    check_is_the_generated_motion(clip.text());
    clip.frames = 34;
    clip.frame_time = 1.0 / 30.0;
    check_is_the_generated_motion(clip.text());
}

TEST_CASE("joints are found by their shape and their usual names" * needs_assimp) {
    GeneratedClip clip;
    clip.names = {{"l", "r"}, {"hip", "chest", "head"}, {"#shldr", "#forearm", "#hand"}, {"#thigh", "#shin", "#foot"}};
    check_is_the_generated_motion(clip.text());
    clip.names = {{"L", "R"},
                  {"PELVIS", "SPINE_03", "HEAD"},
                  {"UPPERARM_#", "LOWERARM_#", "HAND_#"},
                  {"THIGH_#", "CALF_#", "FOOT_#"}};
    check_is_the_generated_motion(clip.text());
    clip.names = {
        {"Left", "Right"}, {"Hips", "Chest", "Head"}, {"#Shoulder", "#Elbow", "#Wrist"}, {"#Hip", "#Knee", "#Ankle"}};
    check_is_the_generated_motion(clip.text());
    check_is_the_generated_motion(replaced(GeneratedClip{}.text(), "JOINT ", "JOINT mixamorig:"));
    check_is_the_generated_motion(replaced(GeneratedClip{}.text(), "LeftLeg", "Tentacle"));
}

TEST_CASE("a file saved on Windows, or with no last line end, reads the same" * needs_assimp) {
    const std::string good = GeneratedClip{}.text();
    check_is_the_generated_motion("\xEF\xBB\xBF" + replaced(good, "\n", "\r\n"));
    check_is_the_generated_motion(good.substr(0, good.size() - 1));
    std::string utf16 = "\xFF\xFE";
    for (const char letter : good) {
        utf16 += {letter, '\0'};
    }
    check_is_the_generated_motion(utf16);
}

TEST_CASE("a file that cannot be used gets a message that names it and the cause" * needs_assimp) {
    const std::string good = GeneratedClip{}.text();
    CHECK(error_for("") == Contains("clip.bvh: the file is empty"));
    CHECK(error_for("Not motion at all.\n") == Contains("not an animation"));
    CHECK(error_for(replaced(replaced(good, "-0.44", "0"), "-0.4 ", "0 ")) == Contains("not a humanoid"));
    CHECK(error_for(replaced(good, "\n7 3 0.5 ", "\nnan 3 0.5 ")) == Contains("not finite"));
    CHECK(error_for(replaced(good, " 0 0\n7", " 0 0 0\n7")) == Contains("48 channels, but its first frame has 49"));
    CHECK(error_for(replaced(good, "Frames: 67", "Frames: 2000000000")) ==
          Contains("holds 67 of its 2000000000 frames"));
    CHECK(error_for(replaced(good, "Frames: 67", "Frames: -1")) ==
          Contains("Frames must be followed by a whole number"));
    CHECK(error_for(replaced(good, "0.0166666667", "60")) == Contains("must be the seconds between frames"));
    CHECK(error_for(replaced(good, "Zrotation", "Wrotation")) == Contains("(line 5 - Invalid channel"));
    GeneratedClip brief;
    brief.frames = 6;
    CHECK(error_for(brief.text()) == Contains("too short"));
    brief.frames = 1;
    CHECK(error_for(brief.text()) == Contains("no length"));

    const TemporaryFolder folder;
    CHECK(doctest::String(common::load_clip(folder.path("gone.bvh")).error.c_str()) == Contains("no such file"));
    CHECK(doctest::String(common::load_clip(folder.path()).error.c_str()) == Contains("is a folder"));
}

TEST_CASE("a file that stops anywhere before its last number is cut off" * needs_assimp) {
    const std::string good = GeneratedClip{}.text();
    for (std::size_t size = 10; size < good.size() - 2; size += size < 1800 ? 13 : 499) {
        CAPTURE(size);
        CHECK(error_for(good.substr(0, size)) == Contains("the file is cut off"));
    }
}

TEST_CASE("a folder is searched all the way down, and clips that are left out are named" * needs_assimp) {
    const support::NoTraps no_traps;
    const TemporaryFolder folder;
    CHECK(doctest::String(common::load_clips(folder.path()).error.c_str()) == Contains("no usable clip"));
    CHECK(doctest::String(common::load_clips(folder.path("gone")).error.c_str()) == Contains("cannot be read"));

    const std::string good = GeneratedClip{}.text();
    for (const char* name : {"b.bvh", "deep/er/A.BVH", "notes.txt"}) {
        (void)folder.write(name, good);
    }
    const std::string empty = folder.write("empty.bvh", "");
    const common::ClipSet set = common::load_clips(folder.path());
    REQUIRE(set.clips.size() == 2);
    CHECK(set.clips[0].name == "b");
    CHECK(set.clips[1].name == "A");
    CHECK(set.error.empty());
    CHECK(set.summary() == "2 clips; left out " + empty + ": the file is empty");
}

TEST_CASE("a build without Assimp says so" * doctest::skip(common::can_load_clips())) {
    CHECK(error_for(GeneratedClip{}.text()) == Contains("no Assimp"));
    CHECK(doctest::String(common::load_clips(".").error.c_str()) == Contains("no Assimp"));
}

} // namespace clip_test
