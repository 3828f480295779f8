// The rig finder on skeletons in the styles of the common tools, with and without their names.
#include <support/skeletons.hpp>
#include <support/test.hpp>

#include <whipcord/core/rig_finder.hpp>

namespace rig_finder_test {

using namespace whipcord;
using support::about;
using support::NamingStyle;
using support::TestSkeleton;

const std::array<NamingStyle, 7> styles{{
    support::unreal_names,
    {{"Left", "Right"},
     {"mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine1", "mixamorig:Neck", "mixamorig:Head"},
     {"mixamorig:%UpLeg", "mixamorig:%Leg", "mixamorig:%Foot", "mixamorig:%ToeBase"},
     {"mixamorig:%Shoulder", "mixamorig:%Arm", "mixamorig:%ForeArm", "mixamorig:%Hand"}},
    {{"Left", "Right"},
     {"Hips", "Spine", "Chest", "Neck", "Head"},
     {"%UpperLeg", "%LowerLeg", "%Foot", "%Toes"},
     {"%Shoulder", "%UpperArm", "%LowerArm", "%Hand"}},
    {{"L", "R"},
     {"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_Chest", "J_Bip_C_Neck", "J_Bip_C_Head"},
     {"J_Bip_%_UpperLeg", "J_Bip_%_LowerLeg", "J_Bip_%_Foot", "J_Bip_%_ToeBase"},
     {"J_Bip_%_Shoulder", "J_Bip_%_UpperArm", "J_Bip_%_LowerArm", "J_Bip_%_Hand"}},
    {{"L", "R"},
     {"DEF-spine", "DEF-spine.001", "DEF-spine.002", "DEF-spine.004", "DEF-spine.006"},
     {"DEF-thigh.%", "DEF-shin.%", "DEF-foot.%", "DEF-toe.%"},
     {"DEF-shoulder.%", "DEF-upper_arm.%", "DEF-forearm.%", "DEF-hand.%"}},
    {{"left", "right"},
     {"pelvis", "spine1", "spine2", "neck", "head"},
     {"%_hip", "%_knee", "%_ankle", "%_foot"},
     {"%_collar", "%_shoulder", "%_elbow", "%_wrist"}},
    {{"1", "2"},
     {"Bone1", "Bone2", "Bone3", "Bone4", "Bone5"},
     {"Bone1%", "Bone2%", "Bone3%", "Bone4%"},
     {"Bone5%", "Bone6%", "Bone7%", "Bone8%"}},
}};

std::string listed(const TestSkeleton& body, const std::vector<int>& joints) {
    std::string text;
    for (const int joint : joints) {
        text += (text.empty() ? "" : " ") + body.name(joint);
    }
    return text;
}

std::string names_of(const TestSkeleton& body, const LegJoints& leg) {
    return listed(body, {leg.hip, leg.knee, leg.hock, leg.ankle, leg.toe});
}

std::string names_of(const TestSkeleton& body, const ArmJoints& arm) {
    return listed(body, {arm.collarbone, arm.shoulder, arm.elbow, arm.wrist});
}

RigJoints found_in(const SkeletonView& skeleton, const RigOptions& options = {}) {
    const FoundRig found = find_rig(skeleton, options);
    REQUIRE(std::string(found.message.c_str()) == ""); // NOLINT(readability-container-size-empty): prints the message
    return found.joints;
}

/// Puts a joint half way between a joint and its parent.
void split_bone(TestSkeleton& body, const std::string& end, const std::string& name) {
    const auto child = static_cast<std::size_t>(body[end]);
    const glm::vec3 half = body.rest[child].position * 0.5f;
    body.parents.push_back(body.parents[child]);
    body.rest.push_back({half});
    body.names.push_back(name);
    body.parents[child] = body[name];
    body.rest[child].position = half;
}

TEST_CASE("rig finder: a humanoid in each style of names, in any units and axes") {
    for (const NamingStyle& style : styles) {
        for (const JointTransform& root : support::awkward_roots()) {
            CAPTURE(std::string(style.leg[0]));
            CAPTURE(root.scale);
            TestSkeleton body = support::humanoid(style);
            body.rest[0] = root;
            const bool mirrored = root.scale.x * root.scale.y * root.scale.z < 0.0f;
            const RigJoints rig = found_in(
                body.view(), {RigNeeds::humanoid, {}, {}, {}, mirrored ? Handedness::left : Handedness::right});
            // The joints are numbered as `humanoid` adds them.
            CHECK(names_of(body, rig.legs[0]) == listed(body, {6, 7, -1, 8, 9}));
            CHECK(names_of(body, rig.legs[1]) == listed(body, {10, 11, -1, 12, 13}));
            CHECK(names_of(body, rig.left_arm) == listed(body, {14, 15, 16, 17}));
            CHECK(names_of(body, rig.right_arm) == listed(body, {18, 19, 20, 21}));
            CHECK(listed(body, {rig.pelvis, rig.spine[0], rig.spine.back(), rig.neck[0], rig.head}) ==
                  listed(body, {1, 2, 3, 4, 5}));
            const glm::dmat4 axes = support::matrix_of(root);
            CHECK(rig.left == about(normalise(glm::vec3(axes[0])), 1e-4f));
            CHECK(rig.up == about(normalise(glm::vec3(axes[1])), 1e-4f));
            CHECK(rig.forward == about(normalise(glm::vec3(axes[2])), 1e-4f));
        }
    }
}

TEST_CASE("rig finder: twist bones, IK controls and a skirt are passed over, in any order of joints") {
    TestSkeleton body = support::humanoid();
    for (const std::string side : {"_l", "_r"}) {
        split_bone(body, "calf" + side, "thigh_twist_01" + side);
        split_bone(body, "hand" + side, "lowerarm_twist_01" + side);
    }
    body.add_pair("calf_%", {{"calf_twist_01_%", {0.1f, 0.3f, 0.0f}}}, {"l", "r"});
    body.add_pair("Armature", {{"ik_foot_%", {0.1f, 0.08f, 0.0f}}}, {"l", "r"});
    body.add_pair(
        "pelvis",
        {{"skirt_1_%", {0.2f, 0.9f, 0.0f}}, {"skirt_2_%", {0.3f, 0.5f, 0.0f}}, {"skirt_3_%", {0.4f, 0.0f, 0.0f}}},
        {"l", "r"});
    body.reverse();
    const RigJoints rig = found_in(body.view(), {RigNeeds::humanoid});
    CHECK(names_of(body, rig.legs[1]) == "thigh_r calf_r - foot_r ball_r");
    CHECK(names_of(body, rig.left_arm) == "clavicle_l upperarm_l lowerarm_l hand_l");
}

TEST_CASE("rig finder: bones in two segments are one bone, even with no names") {
    TestSkeleton body = support::humanoid(styles[4]);
    for (const std::string side : {".L", ".R"}) {
        split_bone(body, "DEF-shin" + side, "DEF-thigh" + side + ".001");
        split_bone(body, "DEF-foot" + side, "DEF-shin" + side + ".001");
        split_bone(body, "DEF-forearm" + side, "DEF-upper_arm" + side + ".001");
        split_bone(body, "DEF-hand" + side, "DEF-forearm" + side + ".001");
    }
    const std::string leg = "DEF-thigh.L DEF-shin.L - DEF-foot.L DEF-toe.L";
    CHECK(names_of(body, found_in(body.view()).legs[0]) == leg);
    CHECK(names_of(body, found_in(body.nameless()).legs[0]) == leg);
    CHECK(names_of(body, found_in(body.view()).left_arm) == "DEF-shoulder.L DEF-upper_arm.L DEF-forearm.L DEF-hand.L");
}

TEST_CASE("rig finder: feet that hang from the root") {
    TestSkeleton body = support::humanoid();
    for (const char* name : {"foot_l", "foot_r"}) {
        const auto foot = static_cast<std::size_t>(body[name]);
        const Pose pose = joint_frame(body.view(), body.rest, body[name]).pose();
        body.parents[foot] = 0;
        body.rest[foot] = {pose.position, pose.rotation};
    }
    const RigJoints rig = found_in(body.view());
    CHECK(names_of(body, rig.legs[0]) == "thigh_l calf_l - foot_l ball_l");
    CHECK(body.name(rig.pelvis) == "pelvis");
}

TEST_CASE("rig finder: a dog, with and without names") {
    TestSkeleton body = support::dog();
    body.rest[0] = support::awkward_roots()[1];
    for (const SkeletonView& view : {body.view(), body.nameless()}) {
        const RigJoints rig = found_in(view);
        REQUIRE(rig.legs.size() == 4);
        CHECK(names_of(body, rig.legs[0]) == "Front1.L Front2.L - Front3.L -");
        CHECK(names_of(body, rig.legs[3]) == "Hind1.R Hind2.R Hind3.R Hind4.R -");
        CHECK(listed(body, {rig.pelvis, rig.spine.back(), rig.head, rig.left_arm.elbow}) == "Hips Chest Head -");
        CHECK(rig.tail.size() == 5);
        CHECK(rig.up == about(glm::vec3(0.0f, 0.0f, 1.0f), 1e-5f));
    }
    CHECK(find_rig(body.view(), {RigNeeds::arms}).error.field() == "left_arm.shoulder");
    CHECK(find_rig(body.view(), {RigNeeds::humanoid}).error.code() == ErrorCode::contradiction);
}

TEST_CASE("rig finder: six and eight legs that rise above the body") {
    for (const std::size_t pairs : {3U, 4U}) {
        TestSkeleton body;
        body.add("Armature", {{"Body", {0.0f, 0.15f, -0.2f}}, {"Head", {0.0f, 0.15f, 0.3f}}});
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            const float z = 0.2f - 0.12f * static_cast<float>(pair);
            const std::string leg = "Limb" + std::to_string(pair);
            body.add_pair("Body",
                          {{leg + "_1_%", {0.1f, 0.15f, z}},
                           {leg + "_2_%", {0.45f, 0.5f, 3.0f * z}},
                           {leg + "_3_%", {0.9f, 0.0f, 5.0f * z}}},
                          {"l", "r"});
        }
        for (const SkeletonView& view : {body.view(), body.nameless()}) {
            const RigJoints rig = found_in(view);
            REQUIRE(rig.legs.size() == 2 * pairs);
            CHECK(names_of(body, rig.legs[5]) == "Limb2_1_r Limb2_2_r - Limb2_3_r -");
        }
    }
}

TEST_CASE("rig finder: the user's choices overrule it, and a wrong one lists candidates") {
    const TestSkeleton body = support::humanoid();
    const auto with = [&](const std::vector<JointChoice>& choices) {
        return find_rig(body.view(), {RigNeeds::humanoid, choices});
    };
    const FoundRig chosen = with({{"legs[0].ankle", "ball_l"}, {"head", "neck_01"}, {"left_arm.collarbone"}});
    REQUIRE_FALSE(chosen.error);
    CHECK(names_of(body, chosen.joints.legs[0]) == "thigh_l calf_l - ball_l -");
    CHECK(listed(body, {chosen.joints.head, chosen.joints.left_arm.collarbone}) == "neck_01 -");
    CHECK(chosen.joints.neck.empty());

    const FoundRig misspelt = with({{"right_arm.elbow", "lower_arm_r"}});
    CHECK(misspelt.error.field() == "right_arm.elbow");
    CHECK(body.name(misspelt.candidates[0]) == "lowerarm_r");
    CHECK(std::string(misspelt.message.c_str()).find("candidates: lowerarm_r, ") != std::string::npos);
    CHECK(with({{"nose", "head"}}).error.field() == "nose");
    CHECK(std::string(with({{"left_knee", "calf_l"}}).message.c_str()).find("legs[i].hip (or .knee") !=
          std::string::npos);
    CHECK(with({{"legs[1].knee", "calf_l"}}).error.code() == ErrorCode::contradiction);
    CHECK(with({{"head", nullptr, 999}}).error.code() == ErrorCode::not_found);
    CHECK(find_rig(body.view(), {RigNeeds::legs, {}, glm::vec3(2.0f)}).error.field() == "up");
    CHECK(find_rig({}).error.field() == "parents");
}

std::string limbs_of(const TestSkeleton& body, const RigJoints& rig) {
    return names_of(body, rig.legs[0]) + ", " + names_of(body, rig.legs[1]) + ", " + names_of(body, rig.left_arm) +
           ", " + names_of(body, rig.right_arm);
}

TEST_CASE("rig finder: a joint of a limb that has another's name is still found") {
    const TestSkeleton good = support::humanoid();
    const std::string expected = limbs_of(good, found_in(good.view()));
    for (std::size_t joint = 6; joint < 22; ++joint) { // The limbs, as `humanoid` adds them.
        for (const std::string& name : good.names) {
            CAPTURE(good.names[joint]);
            CAPTURE(name);
            TestSkeleton body = support::humanoid();
            body.names[joint] = name;
            const FoundRig found = find_rig(body.view(), {RigNeeds::humanoid});
            CHECK((found.error ? std::string(found.message.c_str()) : limbs_of(good, found.joints)) == expected);
        }
    }
}

TEST_CASE("rig finder: names that say the wrong side are overruled if few, and are an error if many") {
    const TestSkeleton good = support::humanoid();
    TestSkeleton body = support::humanoid();
    std::swap(body.names[6], body.names[10]); // The thighs.
    CHECK(limbs_of(good, found_in(body.view())) == limbs_of(good, found_in(good.view())));
    for (std::size_t joint = 7; joint < 10; ++joint) { // The rest of the legs, which now contradict the arms.
        std::swap(body.names[joint], body.names[joint + 4]);
    }
    const FoundRig found = find_rig(body.view());
    CHECK(found.error.code() == ErrorCode::contradiction);
    CHECK(std::string(found.message.c_str()).find("_l") != std::string::npos);
}

TEST_CASE("rig finder: any tree gives a valid rig or an error") {
    support::Random random(3);
    std::size_t errors = 0;
    for (int trial = 0; trial < 150; ++trial) {
        TestSkeleton body = support::humanoid(styles[random.index(styles.size())]);
        for (std::size_t change = random.index(12); change > 0; --change) {
            const std::size_t joint = 1 + random.index(body.parents.size() - 1);
            switch (random.index(3)) {
            case 0: body.parents[joint] = static_cast<int>(random.index(joint + 1)) - 1; break;
            case 1: body.rest[joint].position = random.chance(0.5f) ? glm::vec3(0.0f) : random.direction(); break;
            default: body.names[joint] = body.names[random.index(body.names.size())];
            }
        }
        const FoundRig found = find_rig(body.view());
        CHECK((found.error ? !found.message.empty()
                           : found.joints.legs.size() >= 2 && !validate(body.view(), found.joints)));
        errors += found.error ? 1U : 0U;
    }
    CHECK((errors > 0 && errors < 150));
}

} // namespace rig_finder_test
