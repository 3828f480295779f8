// A weapon in a hand, a clip as its sampler, and hurtboxes on a skeleton.
#include "blade/puppet.hpp"
#include "blade/rig_reference.hpp"
#include "blade/scene.hpp"
#include "support/bad_values.hpp"

namespace blade_binding_test {

using namespace blade_scene;
using namespace blade_puppet;
using blade_reference::Joints;

TEST_CASE("a weapon lies in the fist with its tip by the thumb, whatever the rig's scale or mirroring") {
    for (const glm::vec3& scale :
         {glm::vec3(1.0f), glm::vec3(100.0f), glm::vec3(0.01f), glm::vec3(-1.0f, 1.0f, 1.0f)}) {
        PuppetPose scaled = rest();
        scaled[0].scale = scale;
        for (JointTransform& joint : scaled) {
            joint.position /= scale;
        }
        const BoundWeapon bound = bind_weapon({parents, scaled}, rig());
        REQUIRE_FALSE(bound.error);
        CHECK(bound.binding.joint() == right_wrist);
        const Pose held = bound.binding.pose(scaled, {{0.0f, 0.0f, 5.0f}}).pose;
        CHECK(held.position == about(glm::vec3(-0.75f - 0.33f * 0.25f, 1.4f, 5.0f), 1e-5f));
        CHECK(rotate(held.rotation, {0, 1, 0}) == about(glm::vec3(0, 0, 1), 1e-5f));
        CHECK(rotate(held.rotation, {1, 0, 0}) == about(glm::vec3(-1, 0, 0), 1e-5f));
    }
}

TEST_CASE("a weapon follows a socket in the hand") {
    std::vector<int> with_socket(parents.begin(), parents.end());
    Joints pose(rest().begin(), rest().end());
    std::vector<const char*> names(joint_count, "bone");
    with_socket.push_back(right_wrist);
    pose.push_back({{-0.1f, -0.02f, 0.0f}, rotation_about({0, 0, 1}, 1.0f)});
    names.push_back("Weapon_R");
    const WeaponBinding weapon = bind_weapon({with_socket, pose, names}, rig()).binding;
    CHECK(weapon.pose(pose).pose.position == about(glm::vec3(-0.85f, 1.38f, 0.0f), 1e-5f));
    pose.back().rotation = compose(rotation_about({0, 1, 0}, -0.5f * pi), pose.back().rotation);
    CHECK(rotate(weapon.pose(pose).pose.rotation, {0, 1, 0}) == about(glm::vec3(-1, 0, 0), 1e-5f));
}

TEST_CASE("bindings follow a pose as its matrices do, under uneven scale") {
    const PuppetPose danced = dance(0.3f);
    Joints pose(danced.begin(), danced.end());
    pose[chest].scale = {1.3f, 0.8f, -1.0f};
    const JointTransform root{{3.0f, 1.0f, -2.0f}, rotation_about({0, 1, 0}, 1.0f), glm::vec3(2.0f)};
    const auto in_world = [&](const glm::dvec3& point) {
        return glm::vec3(blade_reference::moved(blade_reference::matrix_of(root), point));
    };

    const WeaponPose held = bind_weapon(skeleton(), right_wrist, {{0.1f, 0.0f, 0.0f}}).binding.pose(pose, root);
    CHECK(held.pose.position == about(in_world(blade_reference::moved(
                                          blade_reference::matrix_of(parents, pose, right_wrist), {0.1, 0.0, 0.0})),
                                      1e-5f));

    const HurtboxBinding body = hurtboxes();
    const blade_reference::Rods rods = blade_reference::rods_of(parents, pose, body.hurtboxes());
    const PosedHurtboxes posed = body.pose(pose, root);
    REQUIRE(posed.capsules.size() == 15);
    for (std::size_t i = 0; i < rods.size(); ++i) {
        CHECK(posed.capsules[i].start == about(in_world(rods[i].start), 1e-5f));
        CHECK(posed.capsules[i].end == about(in_world(rods[i].end), 1e-5f));
        CHECK(posed.capsules[i].radius == 2.0f * body.hurtboxes()[i].radius);
    }
}

TEST_CASE("a hurtbox is fitted to the vertices that its joint moves") {
    std::vector<glm::vec3> points; // A sleeve of radius 7 cm around the left forearm, 2 cm above the bone.
    for (int i = 0; i < 64; ++i) {
        const SineCosine<float> turn = sine_cosine(static_cast<float>(i) * pi / 8.0f);
        points.emplace_back(i < 32 ? 0.5f : 0.75f, 1.42f + 0.07f * turn.sine, 0.07f * turn.cosine);
    }
    const std::vector<int> joints(points.size(), 5);
    const std::vector<float> weights(points.size(), 1.0f);
    const BoundHurtboxes bound =
        bind_hurtboxes(skeleton(), rig(), {{&points[0].x, points.size(), sizeof(glm::vec3)}, joints, weights, 1});
    const PosedHurtboxes posed = bound.binding.pose(rest());
    REQUIRE(posed.capsules.size() == 3); // The spine is always there.
    CHECK(posed.capsules[0].end == posed.capsules[1].start);
    CHECK(bound.binding.hurtboxes()[2].tag == hurt_zones::arm);
    CHECK(posed.capsules[2].start == about(glm::vec3(0.5f, 1.42f, 0.0f), 1e-5f));
    CHECK(posed.capsules[2].end == about(glm::vec3(0.75f, 1.42f, 0.0f), 1e-5f));
    CHECK(posed.capsules[2].radius == about(0.07f, 1e-5f));
}

TEST_CASE("a clip as the sampler gives the same hit at any frame rate, forwards, backwards and round a loop") {
    // One joint makes a whole turn in four keys, so the blade points at 360 degrees times the clip's time.
    const std::array<int, 1> alone{no_joint};
    std::vector<JointTransform> poses;
    for (const float degrees : {0.0f, 90.0f, 180.0f, 270.0f, 360.0f}) {
        poses.push_back({glm::vec3(0.0f), pointing(degrees).rotation});
    }
    const WeaponBinding weapon = bind_weapon({alone, {poses.data(), 1}}, 0).binding;
    const Hurtboxes row{ball(body(1), -40.0f), ball(body(2), 20.0f), ball(body(3), 100.0f)};
    for (const float speed : {2.0f, -2.0f}) {
        for (const float hz : {5.0f, 24.0f, 120.0f}) {
            Blade blade = blade_at({});
            std::vector<float> hits;
            for (float from = 1.0f - 0.25f * speed; std::fabs(from - 1.0f) < 0.51f; from += speed / hz) {
                const WeaponSwing swing(weapon, {{poses, 1.0f}, from, from + speed / hz, {}, {}, ClipEnds::loop},
                                        1.0f / hz);
                const BladeOutput out = blade.step(row, swing.input({1, 0.95f, 1.15f}), 1.0f / hz, swing);
                REQUIRE_FALSE(out.error);
                for (const BladeEvent& event : out.events) {
                    hits.push_back(from + speed * event.time);
                }
            }
            REQUIRE(hits.size() == 1);
            CHECK(hits[0] == about(1.0f + (20.0f - 0.5f * speed * lead(0.1f, 0.9f)) / 360.0f, 1e-3f));
        }
    }
    CHECK(WeaponSwing(weapon, {{poses, 1.0f}, 1.2f, 1.3f}, tick)(0.0f).rotation == about(poses[4].rotation, 1e-5f));
}

TEST_CASE("bindings name what they refuse") {
    const support::NoTraps no_traps;
    CHECK(bind_weapon(skeleton(), 16).error.field() == "joint");
    RigJoints armless = rig();
    armless.left_arm = {};
    CHECK(bind_weapon(skeleton(), armless, BodySide::left).error.field() == "left_arm.wrist");
    CHECK(bind_hurtboxes(skeleton(), std::array{BoneHurtbox{1, 99, 0.1f}}).error.field() == "hurtboxes[0].end_joint");
    CHECK(bind_hurtboxes(skeleton(), std::array{BoneHurtbox{1, 2, -0.1f}}).error.field() == "hurtboxes[0].radius");
    CHECK(bind_hurtboxes(skeleton(), std::vector<BoneHurtbox>(65, {1, 2, 0.1f})).error.code() == ErrorCode::wrong_size);
    CHECK(WeaponBinding().pose(rest()).error.field() == "binding");

    const WeaponBinding weapon = bind_weapon(skeleton(), rig()).binding;
    PuppetPose pose = rest();
    pose[head].position.x = support::not_a_number;
    CHECK_FALSE(weapon.pose(pose).error);
    CHECK(hurtboxes().pose(pose).error.field() == "pose[3].position");
    CHECK(weapon.pose({pose.data(), 3}).error.code() == ErrorCode::wrong_size);

    std::vector<JointTransform> poses = dance_poses(10);
    poses[5 * joint_count + chest].rotation.w = 3.0f;
    CHECK_FALSE(WeaponSwing(weapon, {{poses, 1.0f}, 0.1f, 0.2f}, tick).error());
    const WeaponSwing broken(weapon, {{poses, 1.0f}, 0.3f, 0.45f}, tick);
    CHECK(broken.error().field() == "clip.joints[2].rotation");
    CHECK(Blade().step({}, broken.input({1}), tick, broken).error);
    CHECK(WeaponSwing(weapon, {{poses, 0.0f}}, tick).error().field() == "clip.duration");
}

} // namespace blade_binding_test
