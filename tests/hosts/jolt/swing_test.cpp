#include "hosts/jolt/engine.hpp"
#include "hosts/jolt/swing.hpp"

#include <Jolt/Physics/Constraints/PointConstraint.h>

#include "../swing_body_cases.hpp"
#include "../swing_cases.hpp"

namespace jolt_swing_test {

using namespace hosts::jolt;

template <class Hook> struct BodyRigWith {
    explicit BodyRigWith(const glm::vec3& centre) : player(engine.add(hosts::player_body(centre, OwnerId{1}))) {}
    [[nodiscard]] glm::vec3 position() const { return engine.pose(player).position; }
    [[nodiscard]] glm::vec3 velocity() const { return engine.velocity(player); }
    GrappleOutput tick(const hosts::Controls& controls, float dt) {
        const GrappleOutput out = step_player(engine.system(), to_jolt(player), hook, controls, dt);
        engine.step(dt);
        return out;
    }
    Engine engine;
    BodyId player;
    Hook hook;
};

using BodyRig = BodyRigWith<Grapple>;
using WrappingRig = BodyRigWith<WrappingGrapple>;

struct CharacterRig {
    explicit CharacterRig(const glm::vec3& centre)
        : player(make_character(engine.system(), centre - glm::vec3(0.0f, hosts::player_half_height, 0.0f))) {}
    [[nodiscard]] glm::vec3 position() const { return from_jolt(player->GetCenterOfMassPosition()); }
    [[nodiscard]] glm::vec3 velocity() const { return from_jolt(player->GetLinearVelocity()); }
    GrappleOutput tick(const hosts::Controls& controls, float dt) {
        const GrappleOutput out = step_player(engine.system(), *player, hook, controls, dt, engine.allocator());
        engine.step(dt);
        return out;
    }
    Engine engine;
    JPH::Ref<JPH::CharacterVirtual> player;
    Grapple hook;
};

TEST_CASE_TEMPLATE("jolt: a player swings, and running does not wipe out its speed", Rig, BodyRig, CharacterRig) {
    swing_cases::swings_and_keeps_its_speed<Rig>();
}

TEST_CASE_TEMPLATE("jolt: the rope pulls a crate", Rig, BodyRig, CharacterRig) {
    swing_cases::pulls_a_crate<Rig>();
    swing_cases::runs_and_drags_a_crate_over_the_floor<Rig>();
}

TEST_CASE_TEMPLATE("jolt: a wall stops a swing", Rig, BodyRig, CharacterRig) {
    swing_cases::is_stopped_by_a_wall<Rig>();
}

TEST_CASE("jolt: a light plank that lies on beams bears a player") {
    swing_cases::hangs_from_a_light_plank<WrappingRig>();
}

TEST_CASE("jolt: a light box on the rope launches nobody") { swing_cases::shrugs_off_a_light_box<WrappingRig>(); }

TEST_CASE("jolt: the rope pushes a plank that it bends round") { swing_cases::sweeps_a_plank_aside<WrappingRig>(); }

TEST_CASE("jolt: a zip brakes, and a jump lands the player on the ledge") {
    swing_cases::zips_on_to_a_ledge<WrappingRig>();
}

TEST_CASE("jolt: a player swings from a light lamp on a ball joint, and gains no height") {
    const support::NoTraps no_traps;
    for (const float mass : {0.5f, 2.0f, 50.0f}) {
        for (const float dt : {1.0f / 30.0f, 1.0f / 120.0f}) {
            CAPTURE(mass);
            CAPTURE(dt);
            const glm::vec3 hook(0.0f, -1.0f, 0.0f);
            BodyRig rig(hook + glm::vec3(-3.0f, -4.0f, 0.0f));
            const BodyId lamp =
                rig.engine.add({{{Shape::box({0.2f, 0.5f, 0.2f})}}, {0.5f * hook}, hosts::Motion::dynamic, mass});
            const JPH::PointConstraintSettings joint;
            rig.engine.system().AddConstraint(
                rig.engine.bodies().CreateConstraint(&joint, JPH::BodyID(), to_jolt(lamp)));
            REQUIRE_FALSE(rig.hook.configure(swing_cases::plain_rigid_rope()));
            REQUIRE_FALSE(rig.hook.attach(rig.engine.query(), {hook, lamp}, 5.0f));
            float highest = -10.0f;
            float longest = 0.0f;
            for (float time = 0.0f; time < 10.0f; time += dt) {
                REQUIRE_FALSE(rig.tick({{GrappleButton::held}}, dt).error);
                const float gap = distance(rig.position(), to_world(rig.engine.pose(lamp), 0.5f * hook));
                highest = maximum(highest, rig.position().y);
                longest = time < 2.0f ? 0.0f : maximum(longest, gap);
            }
            CHECK(highest < -4.95f);
            CHECK(longest < 5.05f);
        }
    }
}

} // namespace jolt_swing_test
