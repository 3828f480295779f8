// The skeleton's helpers against products of matrices.
#include <support/skeletons.hpp>
#include <support/test.hpp>

namespace skeleton_test {

using namespace whipcord;
using support::about;

/// Every joint has its own rotation, mirroring and non-uniform scale, and children come before their parents.
support::TestSkeleton distorted(support::Random& random) {
    support::TestSkeleton body = support::humanoid();
    for (JointTransform& joint : body.rest) {
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            joint.scale[axis] = random.between(0.8f, 1.25f);
            joint.scale[axis] *= random.chance(0.3f) ? -1.0f : 1.0f;
        }
    }
    body.reverse();
    return body;
}

TEST_CASE("skeleton: frames match matrices, and what is written is read back, under any scale") {
    support::Random random(1);
    for (const JointTransform& root : support::awkward_roots()) {
        const support::TestSkeleton body = distorted(random);
        const SkeletonView view = body.view();
        REQUIRE_FALSE(validate(view));
        const float size = std::fabs(root.scale.x);
        for (int joint = 0; joint < static_cast<int>(body.parents.size()); ++joint) {
            support::LocalPose pose = body.rest;
            const glm::vec3 point = random.direction();
            const auto carried = [&] { return glm::vec3(body.matrix(pose, joint, root) * glm::dvec4(point, 1.0)); };
            const JointFrame frame = joint_frame(view, pose, joint, root);
            CHECK(frame_to_world(frame, point) == about(carried(), 1e-5f * size));
            CHECK(frame_to_local(frame, carried()) == about(point, 1e-5f));

            const glm::vec3 place = random.in_cube(size);
            set_joint_position(view, pose, joint, place, root);
            CHECK(body.position(pose, joint, root) == about(place, 1e-5f * size));

            const glm::quat turn = random.rotation();
            turn_joint(view, pose, joint, turn, root);
            CHECK(joint_frame(view, pose, joint, root).rotation == about(compose(turn, frame.rotation), 1e-5f));
            set_joint_rotation(view, pose, joint, turn, root);
            CHECK(joint_frame(view, pose, joint, root).rotation == about(turn, 1e-5f));

            const glm::vec3 towards = random.direction();
            swing_joint(view, pose, joint, carried(), place + towards * size, root);
            CHECK(normalise(carried() - place) == about(towards, 1e-4f));
        }
    }
}

TEST_CASE("skeleton: a turn under a mirror moves the descendants as that turn would") {
    support::TestSkeleton body = support::humanoid();
    body.rest[static_cast<std::size_t>(body["spine_01"])].scale = {1.0f, -1.0f, 1.0f};
    support::LocalPose pose = body.rest;
    const auto arm = [&] { return body.position(pose, body["hand_l"]) - body.position(pose, body["upperarm_l"]); };
    const glm::quat turn = support::Random(2).rotation();
    const glm::vec3 expected = turn * arm();
    turn_joint(body.view(), pose, body["upperarm_l"], turn);
    CHECK(arm() == about(expected, 1e-5f));
}

TEST_CASE("skeleton: names and ancestors") {
    const support::TestSkeleton body = support::humanoid();
    const SkeletonView view = body.view();
    CHECK(find_joint(view, "calf_r") == body["calf_r"]);
    CHECK(find_joint(view, "calf") == no_joint);
    CHECK(descends_from(view, body["foot_l"], body["pelvis"]));
    CHECK_FALSE(descends_from(view, body["foot_l"], body["thigh_r"]));
    CHECK(common_ancestor(view, body["hand_l"], body["head"]) == body["spine_02"]);
    CHECK(common_ancestor(view, 999, 1) == no_joint);
}

TEST_CASE("skeleton: each fault is named") {
    const support::NoTraps no_traps;
    const auto fault = [](auto spoil) {
        support::TestSkeleton body = support::humanoid();
        spoil(body);
        return std::string(validate(body.view()).field().c_str());
    };
    CHECK(fault([](auto& body) { body.parents[3] = 99; }) == "parents[3]");
    CHECK(fault([](auto& body) { body.parents[0] = 0; }) == "parents[0]");
    CHECK(fault([](auto& body) { body.rest.pop_back(); }) == "rest");
    CHECK(fault([](auto& body) { body.names.pop_back(); }) == "names");
    CHECK(fault([](auto& body) { body.rest[2].scale.y = 0.0f; }) == "rest[2].scale");
    CHECK(fault([](auto& body) { body.rest[2].rotation.w = 3.0f; }) == "rest[2].rotation");
    CHECK(fault([](auto& body) { body.rest[4].position.x = support::not_a_number; }) == "rest[4].position");
    CHECK(fault([](auto& body) { body.rest[0].scale = body.rest[1].scale = glm::vec3(1e5f); }) == "rest[1]");

    const support::TestSkeleton body = support::humanoid();
    CHECK(validate_joint(body.view(), body.rest, -1).field() == "joint");
    CHECK(validate_joint(body.view(), {body.rest.data(), 3}, 1).field() == "pose");
    const std::array<float, 3> position{};
    const std::array<int, 2> joints{1, 99};
    std::array<float, 2> weights{1.0f, 0.0f};
    const SkinView skin{{position.data(), 1, sizeof position}, joints, weights, 2};
    CHECK_FALSE(validate(body.view(), skin));
    weights[1] = 0.5f;
    CHECK(validate(body.view(), skin).field() == "skin.joints[1]");
}

} // namespace skeleton_test
