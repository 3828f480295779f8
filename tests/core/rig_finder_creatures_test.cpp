// The rig finder on creatures as animators build and export them.
#include <support/skeletons.hpp>
#include <support/test.hpp>

#include <whipcord/core/rig_finder.hpp>

namespace rig_finder_creatures_test {

using namespace whipcord;
using support::about;
using support::TestSkeleton;

constexpr std::array<const char*, 2> sides{"L", "R"};
const glm::vec3 up(0.0f, 1.0f, 0.0f);
const glm::vec3 forward(0.0f, 0.0f, 1.0f);

RigJoints found_in(const TestSkeleton& body) {
    const FoundRig found = find_rig(body.view());
    REQUIRE_MESSAGE(!found.error, std::string(found.message.c_str()));
    return found.joints;
}

std::string names_of(const TestSkeleton& body, const LegJoints& leg) {
    return body.name(leg.hip) + " " + body.name(leg.knee) + " " + body.name(leg.hock) + " " + body.name(leg.ankle);
}

enum class Shins : std::uint8_t { with_end_markers, bare };

/// Its paws are the IK controls that the animator moved, and hang from the root.
TestSkeleton wolf(Shins shins) {
    TestSkeleton body;
    body.add("Armature", {{"Back", {0.0f, 1.9f, -0.6f}}, {"Torso", {0.0f, 1.8f, 0.8f}}, {"Head", {0.0f, 2.1f, 1.8f}}});
    const glm::vec3 front(0.3f, 0.2f, 1.0f);
    const glm::vec3 hind(0.3f, 0.2f, -1.0f);
    body.add_pair("Torso", {{"FrontUpperLeg.%", {0.3f, 1.5f, 0.9f}}, {"FrontLowerLeg.%", {0.3f, 1.0f, 0.8f}}}, sides);
    body.add_pair("Back",
                  {{"BackLeg.%", {0.3f, 1.7f, -0.6f}},
                   {"BackUpperLeg.%", {0.3f, 1.3f, -0.35f}},
                   {"BackLowerLeg.%", {0.3f, 0.8f, -1.2f}}},
                  sides);
    body.add_pair("Armature", {{"IKFrontLeg.%", front}, {"FF.%", {0.3f, 0.05f, 1.15f}}}, sides);
    body.add_pair("Armature", {{"IKBackLeg.%", hind}, {"FFB.%", {0.3f, 0.05f, -0.85f}}}, sides);
    if (shins == Shins::with_end_markers) {
        body.add_pair("FrontLowerLeg.%", {{"FrontLowerLeg.%_end", front}}, sides);
        body.add_pair("BackLowerLeg.%", {{"BackLowerLeg.%_end", hind}}, sides);
        body.add_pair("FF.%", {{"FF.%_end", {0.3f, 0.05f, 1.3f}}}, sides);
        return body;
    }
    // Each shin lies along the same axis of its own as the bone above it does.
    for (const std::string leg : {"Front%Leg.L", "Front%Leg.R", "Back%Leg.L", "Back%Leg.R"}) {
        const std::size_t mark = leg.find('%');
        const int shin = body[std::string(leg).replace(mark, 1, "Lower")];
        const glm::vec3 paw = body.position(body.rest, body["IK" + std::string(leg).erase(mark, 1)]);
        const int above = body.parents[static_cast<std::size_t>(shin)];
        JointTransform& local = body.rest[static_cast<std::size_t>(shin)];
        const glm::vec3 in_parent(glm::inverse(body.matrix(body.rest, above)) * glm::dvec4(paw, 1.0));
        local.rotation = rotation_between(normalise(local.position), normalise(in_parent - local.position));
    }
    return body;
}

TEST_CASE("rig finder: paws that are IK controls belong to the shins that end at them") {
    for (const Shins shins : {Shins::with_end_markers, Shins::bare}) {
        for (std::size_t root = 0; root < 5; ++root) {
            CAPTURE(shins);
            CAPTURE(root);
            TestSkeleton body = wolf(shins);
            body.rest[0] = support::awkward_roots()[root];
            const RigJoints rig = found_in(body);
            REQUIRE(rig.legs.size() == 4);
            CHECK(names_of(body, rig.legs[0]) == "FrontUpperLeg.L FrontLowerLeg.L - IKFrontLeg.L");
            CHECK(names_of(body, rig.legs[3]) == "BackLeg.R BackUpperLeg.R BackLowerLeg.R IKBackLeg.R");
            CHECK(body.name(rig.legs[3].toe) == "FFB.R");
        }
    }
}

TEST_CASE("rig finder: a control with no toes does not take the place of a leg's own end") {
    TestSkeleton body;
    body.add("Armature", {{"Hips", up}, {"Head", up * 1.5f}});
    const glm::vec3 end(0.1f, 0.05f, 0.0f);
    body.add_pair("Hips",
                  {{"UpperLeg.%", {0.1f, 0.9f, 0.0f}}, {"LowerLeg.%", {0.1f, 0.5f, 0.1f}}, {"LowerLeg.%_end", end}},
                  sides);
    body.add_pair("Armature", {{"IKLeg.%", end}}, sides);
    CHECK(body.name(found_in(body).legs[0].ankle) == "LowerLeg.L_end");
}

/// Two long legs whose left one is `stride` ahead, and two short ones high on the chest.
TestSkeleton tyrannosaur(float stride) {
    TestSkeleton body;
    body.add("Armature", {{"Body", {0.0f, 3.0f, 0.0f}}, {"Chest", {0.0f, 3.3f, 1.5f}}, {"Head", {0.0f, 4.0f, 3.0f}}});
    for (const float x : {1.0f, -1.0f}) {
        const std::string side = x > 0.0f ? ".L" : ".R";
        const float ahead = 0.5f * stride * x;
        body.add("Body", {{"BackUpLeg" + side, {x, 2.9f, 0.0f}},
                          {"BackLowLeg" + side, {x, 1.2f, 0.5f * ahead - 0.6f}},
                          {"BackFoot" + side, {x, 0.1f, ahead}},
                          {"BackToe" + side, {x, 0.05f, ahead + 0.8f}}});
        body.add("Chest", {{"FrontUpLeg" + side, {0.6f * x, 3.1f, 1.5f}},
                           {"FrontLowLeg" + side, {0.6f * x, 2.6f, 1.5f - 0.1f * ahead}},
                           {"FrontFoot" + side, {0.5f * x, 2.3f, 1.8f - 0.3f * ahead}},
                           {"FrontFoot" + side + "_end", {0.5f * x, 1.8f, 1.7f - 0.5f * ahead}}});
    }
    return body;
}

TEST_CASE("rig finder: front legs that cannot reach the floor are arms") {
    const TestSkeleton body = tyrannosaur(0.0f);
    const RigJoints rig = found_in(body);
    REQUIRE(rig.legs.size() == 2);
    CHECK(names_of(body, rig.legs[1]) == "BackUpLeg.R BackLowLeg.R - BackFoot.R");
    CHECK(body.name(rig.left_arm.elbow) == "FrontLowLeg.L");
}

TEST_CASE("rig finder: a rest pose in the middle of a stride still faces forwards") {
    for (const float stride : {0.9f, -1.4f, 2.0f}) {
        CAPTURE(stride);
        const RigJoints rig = found_in(tyrannosaur(stride));
        CHECK(rig.forward == about(forward, 1e-5f));
        CHECK(rig.up == about(up, 1e-5f));
    }
}

TEST_CASE("rig finder: long toes do not tilt a bird, and a frog does not stand on its nose") {
    TestSkeleton bird;
    bird.add("Armature", {{"Hips", {0.0f, 0.5f, -0.1f}}, {"Head", {0.0f, 0.6f, 0.6f}}});
    bird.add_pair("Hips",
                  {{"UpperLeg.%", {0.1f, 0.44f, -0.14f}},
                   {"LowerLeg.%", {0.1f, 0.23f, -0.2f}},
                   {"Foot.%", {0.1f, 0.03f, -0.06f}},
                   {"Toe.%", {0.1f, 0.02f, 0.2f}}},
                  sides);
    CHECK(found_in(bird).up == about(up, 1e-5f));

    TestSkeleton frog;
    frog.add("Armature", {{"Body", {0.0f, 0.8f, 0.0f}}, {"Head", {0.0f, 1.1f, 0.9f}}});
    frog.add_pair("Body",
                  {{"FrontUpLeg.%", {0.6f, 0.95f, 0.45f}},
                   {"FrontLowLeg.%", {1.0f, 0.3f, 0.0f}},
                   {"FrontFoot.%", {1.1f, 0.0f, 1.1f}}},
                  sides);
    frog.add_pair("Body",
                  {{"BackLeg.%", {0.5f, 0.45f, -1.1f}},
                   {"BackUpLeg.%", {1.0f, 0.35f, -0.35f}},
                   {"BackLowLeg.%", {1.0f, 0.05f, -1.45f}},
                   {"BackFoot.%", {1.3f, 0.04f, -0.3f}}},
                  sides);
    CHECK(found_in(frog).up == about(up, 1e-5f));
}

TEST_CASE("rig finder: a head that starts behind the body's joint still shows the way ahead") {
    TestSkeleton body;
    body.add("Armature", {{"Body", up}, {"Head", {0.0f, 1.0f, -0.2f}}, {"Head_end", {0.0f, 0.9f, 0.6f}}});
    for (const float z : {0.5f, -0.5f}) {
        const std::string leg = z > 0.0f ? "FrontLeg" : "BackLeg";
        body.add_pair("Body",
                      {{leg + "1.%", {0.4f, 0.9f, z}}, {leg + "2.%", {1.0f, 1.0f, z}}, {leg + "3.%", {1.4f, 0.0f, z}}},
                      sides);
    }
    CHECK(found_in(body).forward == about(forward, 1e-5f));
}

} // namespace rig_finder_creatures_test
