// Characters as targets, now and in the past.
#include "blade/crowd_scenario.hpp"
#include "blade/puppet.hpp"
#include "blade/rig_reference.hpp"
#include "blade/scene.hpp"
#include "support/proofs.hpp"

namespace blade_crowd_test {

using namespace blade_scene;
using blade_puppet::character;

constexpr std::array<int, 1> one_joint{no_joint};
const std::array<JointTransform, 1> still{};
constexpr OwnerId runner{1};

HurtboxBinding ball_binding() {
    return bind_hurtboxes({one_joint, still}, std::array{BoneHurtbox{0, 0, 0.1f, 7}}).binding;
}

/// A ball of radius 0.1 that is at (0.5, tick, 0) at each tick from 1 to 10.
Crowd running(std::uint32_t max_rewind_ticks = 6) {
    Crowd crowd;
    REQUIRE_FALSE(crowd.configure({{}, max_rewind_ticks}));
    REQUIRE_FALSE(crowd.add(character(1), ball_binding()));
    for (int at = 1; at <= 10; ++at) {
        REQUIRE_FALSE(crowd.set_pose(runner, still, {{0.5f, static_cast<float>(at), 0.0f}}));
        crowd.end_tick();
    }
    return crowd;
}

/// What a blade that is held still along X at some height touches in one step.
BladeEvents held_at(float height, const BladeTargets& targets) {
    const Pose pose{{0.0f, height, 0.0f}};
    const BladeOutput out = blade_at(pose).step(targets, {pose, {1}}, tick);
    REQUIRE_FALSE(out.error);
    return out.events;
}

TEST_CASE("a crowd moves through its last tick, and an event names the hurtbox") {
    Crowd crowd = running();
    const BladeEvents events = held_at(9.6f, crowd);
    REQUIRE(owners_in(events) == "1");
    CHECK(events[0].time == about(0.5f * tick, 1e-3f * tick));
    CHECK(events[0].point == about(glm::vec3(0.5f, 9.6f, 0.0f), 1e-3f));
    CHECK(events[0].relative_velocity == about(glm::vec3(0.0f, -60.0f, 0.0f), 1e-2f));
    CHECK(events[0].collider.tag == 7);
    CHECK(held_at(8.8f, crowd).empty());

    crowd.end_tick();
    CHECK(held_at(9.6f, crowd).empty());
    CHECK(held_at(10.0f, crowd).size() == 1);
}

TEST_CASE("a rewound step sees the crowd by tick and fraction, across stored ticks, up to the cap") {
    Crowd crowd = running();
    const RewoundCrowd seen = crowd.rewind({5, 0.5f}, {7, 0.5f});
    CHECK_FALSE(seen.capped());
    for (const float height : {5.8f, 6.6f, 7.3f}) {
        const BladeEvents events = held_at(height, seen);
        REQUIRE(events.size() == 1);
        CHECK(events[0].time == about((height - 0.1f - 5.5f) / 2.0f * tick, 1e-3f * tick));
        CHECK(events[0].relative_velocity.y == about(-120.0f, 0.1f));
    }
    CHECK(held_at(5.35f, seen).empty());
    CHECK(held_at(7.65f, seen).empty());
    CHECK(held_at(6.25f, crowd.rewind({6, 0.25f}, {6, 0.25f})).size() == 1);
    CHECK(held_at(4.0f, crowd.rewind({4}, {4})).size() == 1);

    const RewoundCrowd late = crowd.rewind({1}, {2});
    CHECK(late.capped());
    CHECK(held_at(1.5f, late).empty());
    CHECK(held_at(4.5f, late).size() == 1);

    REQUIRE_FALSE(crowd.shift_origin({0.0f, 100.0f, 0.0f}));
    CHECK(held_at(-93.5f, crowd.rewind({6}, {7})).size() == 1);
    glm::vec3 drawn(0.0f);
    crowd.rewind({6}, {6, 0.75f}).for_each_hurtbox([&](const Collider&, const Capsule& one) { drawn = one.start; });
    CHECK(drawn == about(glm::vec3(0.5f, -93.25f, 0.0f), 1e-4f));
}

TEST_CASE("nothing is hit across a teleport or a death") {
    Crowd crowd = running();
    float height = 12.0f;
    SUBCASE("a teleport") { REQUIRE_FALSE(crowd.notify_teleport(runner)); }
    SUBCASE("a jump that the game did not announce") { height = 30.0f; }
    SUBCASE("a death, and a new character of the same name") {
        REQUIRE_FALSE(crowd.remove(runner));
        CHECK(held_at(9.5f, crowd).empty());
        REQUIRE_FALSE(crowd.add(character(1), ball_binding()));
        CHECK(held_at(9.5f, crowd).empty());
    }
    REQUIRE_FALSE(crowd.set_pose(runner, still, {{0.5f, height, 0.0f}}));
    crowd.end_tick();
    CHECK(held_at(11.0f, crowd).empty());
    CHECK(held_at(height, crowd).size() == 1);
    CHECK(held_at(height, crowd.rewind({11}, {11})).size() == 1);
    for (const float at : {8.5f, 11.0f, height}) {
        CHECK(held_at(at, crowd.rewind({8}, {10, 0.9f})).empty());
    }
}

TEST_CASE("a tick out of sequence forgets the past") {
    Crowd crowd = running();
    REQUIRE_FALSE(crowd.set_pose(runner, still, {{0.5f, 11.0f, 0.0f}}));
    crowd.end_tick(500);
    CHECK(crowd.rewind({499}, {500}).capped());
    CHECK(held_at(10.5f, crowd).empty());
    CHECK(held_at(11.0f, crowd.rewind({499}, {500})).size() == 1);
}

TEST_CASE("a large crowd gives each blade only those whom it touches, and a shield blocks") {
    Crowd crowd;
    for (std::uint64_t owner = 200; owner-- > 0;) {
        const auto row = static_cast<float>(owner % 50);
        REQUIRE_FALSE(crowd.add(character(owner), ball_binding()));
        REQUIRE_FALSE(
            crowd.set_pose(OwnerId{owner}, still, {{0.02f * (static_cast<float>(owner) - row) - 0.5f, row, 0.0f}}));
    }
    crowd.end_tick();
    for (int row = 0; row < 50; ++row) {
        CHECK(owners_in(held_at(static_cast<float>(row), crowd)) == std::to_string(50 + row));
    }
    const std::array shielded{BoneHurtbox{0, 0, 0.1f}, BoneHurtbox{0, 0, 0.1f, 0, {0, -0.3f, 0}, {0, -0.3f, 0}, walls}};
    Crowd guard;
    REQUIRE_FALSE(guard.add(character(1), bind_hurtboxes({one_joint, still}, shielded).binding));
    REQUIRE_FALSE(guard.set_pose(runner, still, {{0.8f, 0.0f, 0.0f}}));
    guard.end_tick();
    const BladeEvents events = cut(guard).events;
    REQUIRE(events.size() == 1);
    CHECK(events[0].kind == BladeEventKind::blocked);
    CHECK(events[0].collider.part == PartId{1});
}

TEST_CASE("a long tick follows each limb's arc, from two poses and from a clip") {
    using namespace blade_reference;
    constexpr float dt = 0.25f;
    const HurtboxBinding body = blade_puppet::hurtboxes();
    const Joints clip = blade_puppet::dance_poses(24);
    const auto frame = [&](std::ptrdiff_t at) { return Joints(clip.begin() + 16 * at, clip.begin() + 16 * (at + 1)); };
    const JointTransform end_root{{0.3f, 0.0f, 0.0f}, rotation_about({0, 1, 0}, 1.0f)};
    for (const bool follows_clip : {false, true}) {
        Crowd crowd;
        REQUIRE_FALSE((crowd.add(character(1), body) || crowd.set_pose(runner, frame(0))));
        crowd.end_tick();
        REQUIRE_FALSE((follows_clip ? crowd.play_clip(runner, {{clip, 1.0f}, 0.0f, dt, {}, end_root})
                                    : crowd.set_pose(runner, frame(6), end_root)));
        crowd.end_tick();
        const Film film(1.0, 96.0, [&](double gone) {
            const auto fraction = static_cast<float>(gone);
            const auto at = static_cast<int>(6.0f * fraction);
            Joints pose = follows_clip ? blended(frame(at), frame(at + 1), 6.0f * fraction - static_cast<float>(at))
                                       : blended(frame(0), frame(6), fraction);
            pose[0] = blended({JointTransform{}}, {end_root}, fraction)[0];
            return rods_of(blade_puppet::parents, pose, body.hurtboxes());
        });
        support::Random random(5);
        Score score;
        for (int i = 0; i < 600; ++i) {
            const Pose pose{glm::vec3(0.0f, 1.0f, 0.0f) + random.in_cube(0.8f), random.rotation()};
            const Rod rod{pose.position, to_world(pose, glm::vec3(0.3f, 0.0f, 0.0f))};
            const BladeOutput out = blade_at(pose, thin_blade(0.3f)).step(crowd, {pose, {1}}, dt);
            score.add(judge_gap(1.0, film.top_speed(), [&](double gone) { return film.gap_to(rod, gone); }).verdict,
                      !out.events.empty());
            if (!out.events.empty() && out.events[0].time > 0.0f) {
                CHECK(std::fabs(film.gap_to(rod, static_cast<double>(out.events[0].time / dt))) < 2e-3);
            }
        }
        CHECK(score.hits > 40);
        CHECK(score.errors() == 0);
    }
}

TEST_CASE("a crowd names what it refuses, and is left as it was") {
    const support::NoTraps no_traps;
    Crowd crowd = running();
    CHECK(crowd.configure({{}, 0}).field() == "max_rewind_ticks");
    CHECK(crowd.add(character(1), ball_binding()).code() == ErrorCode::contradiction);
    CHECK(crowd.add({}, ball_binding()).field() == "collider");
    CHECK(crowd.add(character(2), {}).field() == "hurtboxes");
    CHECK(crowd.remove(OwnerId{2}).field() == "owner");
    CHECK(crowd.set_pose(runner, still, {glm::vec3(support::not_a_number)}).field() == "root.position");
    CHECK(crowd.set_pose(runner, blade_puppet::rest()).field() == "pose");
    CHECK(crowd.play_clip(runner, {}).field() == "clip.poses");
    CHECK(crowd.rewind({9}, {10, 0.5f}).error().field() == "to");
    CHECK(crowd.rewind({9}, {8}).error().code() == ErrorCode::contradiction);
    CHECK(Blade().step(crowd.rewind({8, support::not_a_number}, {9}), {{}, {1}}, tick).error.field() ==
          "from.fraction");
    CHECK(held_at(6.5f, crowd.rewind({6}, {7})).size() == 1);
    crowd.end_tick();
    CHECK(held_at(10.0f, crowd).size() == 1);
    const Crowd empty;
    CHECK(held_at(0.0f, empty).empty());
    CHECK(held_at(0.0f, empty.rewind({}, {})).empty());
}

TEST_CASE("a blade in a crowd keeps every mechanic's promises") { support::prove<scenarios::CrowdScenario>(4000); }

} // namespace blade_crowd_test
