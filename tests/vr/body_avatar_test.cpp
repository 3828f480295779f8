#include "body_run.hpp"
#include "support/allocations.hpp"
#include "support/frames.hpp"
#include "support/numbers.hpp"
#include "support/random.hpp"

#include <whipcord/vr/avatar.hpp>

#include <glm/gtc/matrix_transform.hpp>

namespace vr_body_avatar_test {

using namespace vr_body_test;

/// Factors on a person's limbs and back, and the radians that the arms hang below a T.
struct Build {
    float legs = 1.0f;
    float back = 1.0f;
    float arms = 1.0f;
    float droop = 0.0f;
};

/// A humanoid that faces +Z, in centimetres under a scaled root. Every joint has axes of its own, and each forearm has
/// a twist bone.
struct Humanoid {
    std::vector<int> parents{no_joint};
    std::vector<JointTransform> rest{{glm::vec3(0.0f), identity_rotation(), glm::vec3(0.01f)}};
    std::vector<Pose> model{Pose{}};
    RigJoints rig;
    support::Random random{9};

    int add(int parent, const glm::vec3& bone) {
        const Pose above = model[static_cast<std::size_t>(parent)];
        model.push_back({above.position + bone * 100.0f, random.rotation()});
        const Pose local = to_local(above, model.back());
        rest.push_back({local.position, normalise(local.rotation)});
        parents.push_back(parent);
        return static_cast<int>(parents.size()) - 1;
    }

    explicit Humanoid(const Build& build = {}) {
        rig.pelvis = add(0, {0.0f, 0.16f + 0.84f * build.legs, 0.0f});
        rig.spine.push_back(add(rig.pelvis, {0.0f, 0.14f * build.back, 0.0f}));
        rig.spine.push_back(add(rig.spine[0], {0.0f, 0.16f * build.back, 0.0f}));
        rig.neck.push_back(add(rig.spine[1], {0.0f, 0.16f * build.back, 0.0f}));
        rig.head = add(rig.neck[0], {0.0f, 0.1f * build.back, 0.0f});
        for (const float sign : {1.0f, -1.0f}) {
            const glm::vec3 along = glm::vec3(sign * std::cos(build.droop), -std::sin(build.droop), 0.0f) * build.arms;
            ArmJoints& arm = sign > 0.0f ? rig.left_arm : rig.right_arm;
            arm.collarbone = add(rig.spine[1], {0.03f * sign, 0.11f * build.back, 0.0f});
            arm.shoulder = add(arm.collarbone, {0.15f * sign, 0.0f, 0.0f});
            arm.elbow = add(arm.shoulder, along * 0.29f);
            arm.wrist = add(add(arm.elbow, along * 0.125f), along * 0.125f);
            LegJoints leg;
            leg.side = sign > 0.0f ? BodySide::left : BodySide::right;
            leg.hip = add(rig.pelvis, {0.09f * sign, -0.08f, 0.0f});
            leg.knee = add(leg.hip, {0.0f, -0.42f * build.legs, 0.0f});
            leg.ankle = add(leg.knee, {0.0f, -0.42f * build.legs, 0.0f});
            leg.toe = add(leg.ankle, {0.0f, -0.06f, 0.15f});
            rig.legs.push_back(leg);
        }
    }

    [[nodiscard]] SkeletonView skeleton() const { return {parents, rest}; }
};

glm::mat4 matrix_of(const JointTransform& t) {
    return glm::scale(glm::translate(glm::mat4(1.0f), t.position) * glm::mat4_cast(t.rotation), t.scale);
}

struct Avatar {
    Humanoid figure;
    BoundAvatar bound;
    VrBodySettings settings;
    std::vector<JointTransform> local = figure.rest;
    JointTransform root{{2.0f, 0.0f, 1.0f}, yawed(70.0f), glm::vec3(bound.binding.scale_for(settings))};

    explicit Avatar(const Build& build = {}, const VrAvatarOptions& options = {}, const VrBodySettings& given = {})
        : figure(build), bound(bind_avatar(figure.skeleton(), figure.rig, options)), settings(given) {}

    VrAvatarOutput pose(const VrBodyOutput& body) {
        return bound.binding.pose(figure.skeleton(), local, root, settings, body);
    }

    /// Where a point that is `offset` metres from a joint at rest is now, by glm's matrices.
    [[nodiscard]] glm::vec3 at(int joint, const glm::vec3& offset = glm::vec3(0.0f)) const {
        glm::vec4 point(unrotate(figure.model[static_cast<std::size_t>(joint)].rotation, offset * 100.0f), 1.0f);
        for (; joint != no_joint; joint = figure.parents[static_cast<std::size_t>(joint)]) {
            point = matrix_of(local[static_cast<std::size_t>(joint)]) * point;
        }
        return matrix_of(root) * point;
    }
};

TEST_CASE("an avatar of any build keeps its head and hands on the devices, and its legs out of the floor") {
    for (const Build& build : {Build{}, Build{0.5f, 1.4f, 0.8f, 0.8f}, Build{1.3f, 0.7f, 1.4f, 1.3f}}) {
        for (const float height : {1.56f, 1.25f, 0.95f, 0.72f, 0.45f}) {
            CAPTURE(build.legs);
            CAPTURE(height);
            Avatar avatar(build);
            const RigJoints& rig = avatar.figure.rig;
            Run run;
            run.dt = 0.1f;
            run.player.head_height = height;
            run.player.head = pitched(-30.0f);
            run.player.hands.left.position = {-0.35f, 0.1f, -0.3f};
            run.watch(5.0f, [&] {
                const VrAvatarOutput posed = avatar.pose(run.out);
                REQUIRE_FALSE(posed.error);
                CHECK((posed.reached.left && posed.reached.right));
                CHECK(avatar.at(rig.head) == about(glm::vec3(0.0f, height, 0.0f), 1e-4f));
                const float metres = 1.0f / avatar.root.scale.x;
                CHECK(avatar.at(rig.head, glm::vec3(0.0f, 0.08f, 0.09f) * metres) ==
                      about(run.out.view.position, 1e-3f));
                CHECK(avatar.at(rig.left_arm.wrist,
                                glm::vec3(0.075f * std::cos(build.droop) - 0.02f * std::sin(build.droop),
                                          -0.075f * std::sin(build.droop) - 0.02f * std::cos(build.droop), 0.0f) *
                                    metres) == about(run.player.poses().hands.left.pose.position, 1e-3f));
                for (const int joint : {rig.legs[0].hip, rig.legs[0].knee, rig.legs[1].ankle, rig.legs[1].toe}) {
                    CHECK(avatar.at(joint).y > 0.0f);
                }
            });
        }
    }
}

TEST_CASE("in the air an avatar's toes do not bend against the play space's floor") {
    Avatar avatar;
    Run run;
    run.support = VrSupport::air;
    run.tick();
    REQUIRE_FALSE(avatar.pose(run.out).error);
    const int toe = avatar.figure.rig.legs[1].toe;
    CHECK(normalise(avatar.at(toe, {0.0f, 0.0f, 0.06f}) - avatar.at(toe)).y < -0.5f);
}

TEST_CASE("within its reach an avatar changes no bone's length, and its planted toes do not slide") {
    Avatar avatar({1.05f, 0.92f, 1.1f, 0.7f});
    const int toe = avatar.figure.rig.legs[0].toe;
    Run run;
    run.player.head_height = 1.48f;
    glm::vec3 before(0.0f);
    int planted = 0;
    run.play(
        3.0f, [&](float t) { run.player.position.z = -t; },
        [&] {
            REQUIRE_FALSE(avatar.pose(run.out).error);
            for (std::size_t joint = 2; joint < avatar.local.size(); ++joint) {
                CHECK(avatar.local[joint].position == about(avatar.figure.rest[joint].position, 0.02f));
            }
            if (run.ticks > 1 && run.before.planted.left && run.out.planted.left) {
                CHECK(distance(avatar.at(toe), before) < 0.005f);
                CHECK(avatar.at(toe, {0.0f, 0.0f, 0.06f}).y == about(0.02f, 0.01f));
                ++planted;
            }
            before = avatar.at(toe);
        });
    CHECK(planted > 60);
}

TEST_CASE("a collarbone rises with a high hand, and a short arm that may not stretch says so") {
    Run run;
    run.player.hands.right = {{0.25f, 0.4f, -0.1f}, pitched(180.0f)};
    run.tick();
    Avatar avatar({1.0f, 1.0f, 0.6f}, {{}, 0.0f});
    const RigJoints& rig = avatar.figure.rig;
    CHECK_FALSE(avatar.pose(run.out).reached.right);
    CHECK(distance(avatar.at(rig.right_arm.shoulder), avatar.at(rig.right_arm.wrist)) == about(0.54f * 0.6f, 1e-3f));
    const auto rise = [&](const ArmJoints& arm) { return avatar.at(arm.shoulder).y - avatar.at(arm.collarbone).y; };
    CHECK(rise(rig.right_arm) > 0.04f);
    CHECK(rise(rig.left_arm) < 0.02f);
}

TEST_CASE("an avatar's own eyes go on the headset") {
    Run run;
    run.player.head = compose(yawed(40.0f), pitched(20.0f));
    run.tick();
    Avatar avatar({}, {glm::vec3(0.0f, 1.96f, 0.3f)});
    CHECK(avatar.root.scale.x == about(1.64f / 1.96f, 1e-5f));
    REQUIRE_FALSE(avatar.pose(run.out).error);
    CHECK(avatar.at(avatar.figure.rig.head, {0.0f, 0.4f, 0.3f}) == about(run.out.view.position, 1e-4f));
}

TEST_CASE("an avatar takes the same pose in any space") {
    Player player;
    player.head_height = 1.2f;
    player.hands.right.position.y = 0.1f;
    const VrPoses poses = player.poses();
    Avatar expected({0.8f, 1.2f, 0.9f, 0.5f});
    REQUIRE_FALSE(expected.pose(VrBody().step(World(), {poses}, 0.01f)).error);
    for (const support::Frame& frame : support::frames()) {
        CAPTURE(frame.name);
        const auto device = [&](const VrDevice& given) {
            return VrDevice{{frame.vector(given.pose.position), frame.rotation(given.pose.rotation)}};
        };
        Avatar avatar({0.8f, 1.2f, 0.9f, 0.5f}, {}, VrBodySettings::defaults(frame.space));
        VrBody body;
        REQUIRE_FALSE(body.configure(avatar.settings));
        const VrPoses given{
            {frame.origin.position}, device(poses.head), {device(poses.hands.left), device(poses.hands.right)}};
        REQUIRE_FALSE(avatar.pose(body.step(World(), {given}, 0.01f)).error);
        // The model is not mirrored with the space, so there its left arm is on the player's right.
        const RigJoints& rig = avatar.figure.rig;
        const bool mirrored = frame.space.handedness == Handedness::left;
        CHECK(frame.point_back(avatar.at((mirrored ? rig.left_arm : rig.right_arm).elbow)) ==
              about(expected.at(rig.right_arm.elbow), 1e-3f));
        CHECK(frame.point_back(avatar.at(rig.legs[mirrored ? 1 : 0].knee)) ==
              about(expected.at(rig.legs[0].knee), 1e-3f));
    }
}

TEST_CASE("an avatar refuses bad input by name, and its pose does not change") {
    const support::NoTraps no_traps;
    Run run;
    run.tick();
    const auto field_for = [&](auto spoil) {
        Avatar avatar;
        VrBodyOutput body = run.out;
        spoil(avatar, body);
        const std::uint64_t before = support::hash_of(avatar.local[1]);
        const Error error = avatar.pose(body).error;
        CHECK(support::hash_of(avatar.local[1]) == before);
        return doctest::String(error.field().c_str());
    };
    CHECK(field_for([](Avatar& a, auto&) { a.bound = {}; }) == "skeleton");
    CHECK(field_for([](Avatar& a, auto&) { a.local.pop_back(); }) == "pose");
    CHECK(field_for([](Avatar& a, auto&) { a.local[9].scale.x = 0.0f; }) == "pose[9].scale");
    CHECK(field_for([](Avatar& a, auto&) { a.root.scale.x *= -1.0f; }) == "root.scale");
    CHECK(field_for([](Avatar& a, auto&) { a.root.scale *= 100.0f; }) == "root.scale");
    CHECK(field_for([](Avatar& a, auto&) { a.settings.proportions.hip_width = 0.0f; }) == "proportions.hip_width");
    CHECK(field_for([](Avatar&, auto& body) { body.grips.left.position.x = support::not_a_number; }) == "body");
    CHECK(field_for([](Avatar&, auto& body) { body = VrBody().step(World(), {}, -1.0f); }) == "body");

    const auto refusal_of = [](const Avatar& avatar) { return doctest::String(avatar.bound.error.field().c_str()); };
    CHECK(refusal_of(Avatar({1.0f, 1.0f, 0.0f})) == "rest");
    CHECK(refusal_of(Avatar({}, {glm::vec3(0.0f)})) == "eyes");
    CHECK(refusal_of(Avatar({}, {{}, -1.0f})) == "max_arm_stretch");
    Humanoid armless;
    armless.rig.left_arm = {};
    CHECK(bind_avatar(armless.skeleton(), armless.rig).error.code() == ErrorCode::not_found);
}

TEST_CASE("posing an avatar allocates nothing") {
    Run run;
    run.tick();
    Avatar avatar;
    const auto before = support::allocations_so_far();
    const VrAvatarOutput posed = avatar.pose(run.out);
    CHECK(support::allocations_so_far() == before);
    CHECK_FALSE(posed.error);
}

} // namespace vr_body_avatar_test
