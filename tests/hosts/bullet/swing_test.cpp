#include "hosts/bullet/engine.hpp"
#include "hosts/bullet/swing.hpp"

#include "../swing_body_cases.hpp"
#include "../swing_cases.hpp"

namespace bullet_swing_test {

using namespace hosts::bullet;

template <class Hook> struct BodyRigWith {
    explicit BodyRigWith(const glm::vec3& centre) : player(engine.add(hosts::player_body(centre, OwnerId{1}))) {}
    [[nodiscard]] glm::vec3 position() const { return engine.pose(player).position; }
    [[nodiscard]] glm::vec3 velocity() const { return engine.velocity(player); }
    GrappleOutput tick(const hosts::Controls& controls, float dt) {
        const GrappleOutput out = step_player(engine.adapter(), engine.rigid_body(player), hook, controls, dt);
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
    explicit CharacterRig(const glm::vec3& centre) : player(engine.world(), engine.adapter(), centre) {}
    [[nodiscard]] glm::vec3 position() const { return player.position(); }
    [[nodiscard]] glm::vec3 velocity() const { return player.velocity; }
    GrappleOutput tick(const hosts::Controls& controls, float dt) {
        const GrappleOutput out = player.step(hook, controls, dt);
        engine.step(dt);
        return out;
    }
    Engine engine;
    Character player;
    Grapple hook;
};

TEST_CASE_TEMPLATE("bullet: a player swings, and running does not wipe out its speed", Rig, BodyRig, CharacterRig) {
    swing_cases::swings_and_keeps_its_speed<Rig>();
}

TEST_CASE_TEMPLATE("bullet: the rope pulls a crate", Rig, BodyRig, CharacterRig) {
    swing_cases::pulls_a_crate<Rig>();
    swing_cases::runs_and_drags_a_crate_over_the_floor<Rig>();
}

TEST_CASE_TEMPLATE("bullet: a wall stops a swing", Rig, BodyRig, CharacterRig) {
    swing_cases::is_stopped_by_a_wall<Rig>();
}

TEST_CASE("bullet: a light plank that lies on beams bears a player") {
    swing_cases::hangs_from_a_light_plank<WrappingRig>();
}

TEST_CASE("bullet: a light box on the rope launches nobody") { swing_cases::shrugs_off_a_light_box<WrappingRig>(); }

TEST_CASE("bullet: the rope pushes a plank that it bends round") { swing_cases::sweeps_a_plank_aside<WrappingRig>(); }

TEST_CASE("bullet: a zip brakes, and a jump lands the player on the ledge") {
    swing_cases::zips_on_to_a_ledge<WrappingRig>();
}

} // namespace bullet_swing_test
