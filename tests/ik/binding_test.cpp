// Limbs, aims and chains on skeletons, judged by products of matrices.
#include <support/allocations.hpp>
#include <support/numbers.hpp>
#include <support/skeletons.hpp>
#include <support/test.hpp>

#include <whipcord/core/rig_finder.hpp>
#include <whipcord/ik/aim_binding.hpp>
#include <whipcord/ik/chain_binding.hpp>
#include <whipcord/ik/limb_binding.hpp>

namespace binding_test {

using namespace whipcord;
using support::about;
using support::LocalPose;
using support::TestSkeleton;

glm::vec3 placed(const JointTransform& model, const glm::vec3& point) {
    return glm::vec3(support::matrix_of(model) * glm::dvec4(point, 1.0));
}

std::size_t changed_joints(const LocalPose& before, const LocalPose& after) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        count += support::hash_of(before[i]) != support::hash_of(after[i]) ? 1U : 0U;
    }
    return count;
}

/// Runs `check` with each awkward transform as the model's place in the world, and then as the skeleton's own root.
template <class Check> void under_each_root(const TestSkeleton& plain, Check check) {
    for (const JointTransform& root : support::awkward_roots()) {
        CAPTURE(root.scale);
        check(plain, root, root);
        TestSkeleton body = plain;
        body.rest[0] = root;
        check(body, JointTransform(), root);
    }
}

TEST_CASE("limb binding: straight limbs bend the right way and reach, under any root") {
    under_each_root(
        support::humanoid(), [](const TestSkeleton& body, const JointTransform& model, const JointTransform& root) {
            const SkeletonView view = body.view();
            const RigJoints rig = find_rig(view).joints;
            const float size = std::fabs(root.scale.x);
            const glm::vec3 forward = normalise(placed(root, {0.0f, 0.0f, 1.0f}) - root.position);
            const LimbBinding leg = bind_leg(view, rig, 0);
            const LimbBinding arm = bind_arm(view, rig, BodySide::right);
            const LimbGoal step{placed(root, {0.1f, 0.4f, 0.0f})};
            const LimbGoal grip{placed(root, {-0.5f, 1.45f, 0.0f}), {}, support::Random(1).rotation(), 1.0f};
            LocalPose pose = body.rest;
            const std::size_t allocations = support::allocations_so_far();
            const TwoBoneOutput stepped = pose_limb(leg, view, pose, step, {}, model);
            const TwoBoneOutput gripped = pose_limb(arm, view, pose, grip, {}, model);
            CHECK(support::allocations_so_far() == allocations);
            CHECK((stepped.reached && gripped.reached));
            CHECK(body.position(pose, body["foot_l"], model) == about(step.target, 1e-4f * size));
            CHECK(body.position(pose, body["hand_r"], model) == about(grip.target, 1e-4f * size));
            CHECK(dot(body.position(pose, body["calf_l"], model) - step.target, forward) > 0.15f * size);
            CHECK(dot(body.position(pose, body["lowerarm_r"], model) - grip.target, forward) < -0.1f * size);
            CHECK(joint_frame(view, pose, body["hand_r"], model).rotation == about(grip.rotation, 1e-4f));
            CHECK(changed_joints(body.rest, pose) == 5);
        });
}

TEST_CASE("limb binding: a twist bone takes half the wrist's turn, a loose foot follows, and bones stretch") {
    TestSkeleton body;
    body.add("Armature", {{"upper", {0.0f, 1.0f, 0.0f}},
                          {"lower", {0.0f, 0.5f, 0.2f}},
                          {"twist", {0.0f, 0.25f, 0.1f}},
                          {"end", {0.0f, 0.0f, 0.0f}}});
    body.add("Armature", {{"loose", {0.0f, 0.0f, 0.0f}}});
    const SkeletonView view = body.view();
    const auto rotation = [&](const LocalPose& pose, const char* name) {
        return joint_frame(view, pose, body[name]).rotation;
    };
    const glm::vec3 bone = normalise(glm::vec3(0.0f, -0.5f, -0.2f));
    LocalPose pose = body.rest;
    const LimbGoal turned{{}, {}, compose(rotation_about(bone, 1.0f), rotation(pose, "end")), 1.0f};
    CHECK(pose_limb(bind_limb(view, 1, 2, 4), view, pose, turned).reached);
    CHECK(rotation(pose, "twist") == about(compose(rotation_about(bone, 0.5f), rotation(body.rest, "twist")), 1e-3f));

    TwoBoneSettings elastic;
    elastic.max_stretch = 0.5f;
    for (const glm::vec3& target : {glm::vec3(0.3f, 0.4f, 0.1f), glm::vec3(0.0f, -0.3f, 0.2f)}) {
        for (const int end : {body["end"], body["loose"]}) {
            pose = body.rest;
            CHECK(pose_limb(bind_limb(view, 1, 2, end), view, pose, {target}, elastic).reached);
            CHECK(body.position(pose, end) == about(target, 1e-4f));
        }
    }
}

TEST_CASE("aim binding: the eye looks at the target under any root") {
    under_each_root(support::humanoid(),
                    [](const TestSkeleton& body, const JointTransform& model, const JointTransform& root) {
                        const SkeletonView view = body.view();
                        const RigJoints rig = find_rig(view).joints;
                        const glm::dmat4 to_head = glm::inverse(body.matrix(body.rest, rig.head));
                        const glm::vec3 eye = (rig.up + rig.forward) * (0.1f * std::fabs(body.rest[0].scale.x));
                        const AimGoal goal{placed(root, {2.0f, 2.5f, 1.0f})};
                        LocalPose pose = body.rest;
                        REQUIRE_FALSE(pose_aim(bind_look_at(view, rig, eye), view, pose, goal, {}, model).error);
                        const glm::dmat4 moved = body.matrix(pose, rig.head, model) * to_head;
                        const glm::vec3 origin(moved * glm::dvec4(body.position(body.rest, rig.head) + eye, 1.0));
                        const glm::vec3 gaze(moved * glm::dvec4(rig.forward, 0.0));
                        CHECK(angle_between(gaze, goal.target - origin) < 1e-4f);
                        CHECK(changed_joints(body.rest, pose) == 4);
                    });
}

TEST_CASE("aim binding: the spine aims a gun in the hand, and a dog looks without moving its legs") {
    const TestSkeleton body = support::humanoid();
    const std::array spine{body["spine_01"], body["spine_02"]};
    AimRay barrel{{-0.72f, 1.5f, 0.4f}};
    barrel.carrier = body["hand_r"];
    const AimBinding gun = bind_aim(body.view(), spine, barrel);
    LocalPose pose = body.rest;
    Aim aim;
    const glm::vec3 target(4.0f, 0.0f, 6.0f);
    REQUIRE_FALSE(pose_aim(gun, body.view(), pose, {target}, aim, 5.0f).error);
    const glm::dmat4 moved = body.matrix(pose, gun.carrier) * glm::inverse(body.matrix(body.rest, gun.carrier));
    CHECK(angle_between(glm::vec3(moved[2]), target - glm::vec3(moved * glm::dvec4(barrel.origin, 1.0))) < 1e-4f);

    const TestSkeleton dog = support::dog();
    pose = dog.rest;
    CHECK(pose_aim(bind_look_at(dog.view(), find_rig(dog.view()).joints), dog.view(), pose, {target}).miss < 1e-4f);
    CHECK(dog.position(pose, dog["Front3.L"]) == dog.position(dog.rest, dog["Front3.L"]));
}

TEST_CASE("chain binding: a tail reaches within its limits under any root") {
    under_each_root(
        support::dog(), [](const TestSkeleton& body, const JointTransform& model, const JointTransform& root) {
            const SkeletonView view = body.view();
            const IkChainBinding tail = bind_chain(view, find_rig(view).joints.tail, JointLimit::cone(0.6f, 0.0f));
            const glm::vec3 target = placed(root, {0.22f, 0.62f, -0.55f});
            LocalPose pose = body.rest;
            const IkChainOutput out = pose_chain(tail, view, pose, target, {}, model);
            REQUIRE(out.reached);
            CHECK(body.position(pose, body["Tail5"], model) == about(target, 1e-4f * std::fabs(root.scale.x)));
            CHECK(out.ends.back() == about(target, 1e-4f * std::fabs(root.scale.x)));
            for (std::size_t i = 0; i < pose.size(); ++i) {
                CHECK(angle_between(pose[i].rotation, body.rest[i].rotation) < 0.6001f);
            }
            CHECK(changed_joints(body.rest, pose) == 4);
        });
}

TEST_CASE("bindings: bad input is named, and neither it nor a weight of 0 changes the pose") {
    const support::NoTraps no_traps;
    const TestSkeleton body = support::humanoid();
    const SkeletonView view = body.view();
    const RigJoints rig = find_rig(view).joints;
    const LimbBinding arm = bind_arm(view, rig, BodySide::left);
    const AimBinding look = bind_look_at(view, rig);
    const IkChainBinding spine = bind_chain(view, look.joints);
    const glm::vec3 broken(support::not_a_number);
    const glm::vec3 target(0.3f, 1.2f, 0.3f);
    LocalPose pose = body.rest;
    CHECK(pose_limb(arm, view, pose, {broken}).error.field() == "target");
    CHECK(pose_aim(look, view, pose, {broken}).error.field() == "target");
    CHECK(pose_chain(spine, view, pose, broken).error.field() == "target");
    CHECK(pose_limb({}, view, pose, {target}).error.field() == "root");
    CHECK(pose_aim({}, view, pose, {target}).error.field() == "joints");
    CHECK(pose_chain(spine, view, {pose.data(), 3}, target).error.field() == "pose");
    CHECK(pose_limb(bind_leg(view, rig, 2), view, pose, {target}).error.field() == "leg");
    CHECK(bind_limb(view, body["thigh_l"], body["calf_r"], body["foot_r"]).error.field() == "middle");
    CHECK(bind_chain(view, std::array{3, 2, 4}).error.field() == "joints[1]");
    CHECK(bind_look_at(view, {}).error.field() == "head");
    CHECK_FALSE(pose_limb(arm, view, pose, {target}, {0.0f}).error);
    CHECK_FALSE(pose_aim(look, view, pose, {target, 0.0f}).error);
    CHECK_FALSE(pose_chain(spine, view, pose, target, {0.0f}).error);
    CHECK(changed_joints(body.rest, pose) == 0);
}

} // namespace binding_test
