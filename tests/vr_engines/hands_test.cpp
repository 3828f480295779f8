// The VR hands on each physics engine that the build found, with its own casts, velocities and contacts.
#include "hosts/engine.hpp"
#include "support/random.hpp"
#include "support/test.hpp"

#include <whipcord/vr/hands.hpp>

#include <cmath>
#include <memory>
#include <string_view>

namespace vr_engines_test {

using namespace whipcord;
using support::about;

constexpr float dt = 1.0f / 90.0f;

struct Player {
    explicit Player(std::string_view name) : engine(hosts::make_engine(name)) {
        REQUIRE_FALSE(hands.configure(VrHandsSettings::solid_hands()));
        input.poses.head.pose.position = {0.0f, 1.65f, 0.0f};
        input.poses.hands = {{{{-0.2f, 1.2f, -0.3f}}}, {{{0.2f, 1.2f, -0.3f}}}};
    }

    VrHandsOutput step() {
        const VrHandsOutput out = hands.step(engine->query(), input, dt);
        REQUIRE_FALSE(out.error);
        for (const VrDrive& drive : out.drives) {
            if (drive.teleport) {
                engine->teleport(drive.body, to_world(*drive.teleport, engine->pose(drive.body)));
            }
            engine->set_velocity(drive.body, drive.velocity.linear);
            engine->set_angular_velocity(drive.body, drive.velocity.angular);
        }
        return out;
    }

    std::unique_ptr<hosts::Engine> engine;
    VrHands hands;
    VrHandsInput input;
};

TEST_CASE("engines: a flailing hand stays before a thin wall that sways") {
    const support::NoTraps no_traps;
    for (const std::string_view name : hosts::engine_names()) {
        for (const bool mesh : {false, true}) {
            CAPTURE(name);
            CAPTURE(mesh);
            Player player(name);
            hosts::BodyDescription pane{
                {{Shape::box({4.0f, 4.0f, 0.005f})}}, {{0.0f, 1.0f, -0.7f}}, hosts::Motion::kinematic};
            if (mesh) {
                pane.parts.clear();
                pane.mesh = {{{-4, -4, 0}, {4, -4, 0}, {4, 4, 0}, {-4, 4, 0}}, {0, 1, 2, 0, 2, 3}};
            }
            const BodyId wall = player.engine->add(pane);
            support::Random random(3);
            glm::vec3 goal(0.0f, 1.2f, -1.0f);
            int contacts = 0;
            int crossings = 0;
            for (int tick = 1; tick < 1500; ++tick) {
                glm::vec3& hand = player.input.poses.hands.right.pose.position;
                goal = tick % 12 == 0 ? glm::vec3(0.0f, 1.2f, -0.7f) + random.in_cube(0.6f) : goal;
                hand += limit_length(goal - hand, 10.0f * dt);
                const VrHandOutput out = player.step().hands.right;
                crossings += to_local(player.engine->pose(wall), out.attached.position).z < 0.03f ? 1 : 0;
                contacts += out.contact.collider.body == wall ? 1 : 0;
                const float sway = sine(9.0f * dt * static_cast<float>(tick));
                player.engine->move_kinematic(
                    wall, {{0.0f, 1.0f, -0.7f + 0.25f * sway}, rotation_about({0.0f, 1.0f, 0.0f}, 0.2f * sway)}, dt);
                player.engine->step(dt);
            }
            CHECK(crossings == 0);
            CHECK(contacts > 400);
        }
    }
}

TEST_CASE("engines: a climber rides a moving wall with a weight in the other hand") {
    const support::NoTraps no_traps;
    for (const std::string_view name : hosts::engine_names()) {
        CAPTURE(name);
        Player player(name);
        const glm::vec3 start(0.0f, 1.0f, -0.85f);
        const glm::vec3 velocity(12.0f, 3.0f, 0.0f);
        const BodyId wall = player.engine->add({{{Shape::box({4.0f, 4.0f, 0.5f})}}, {start}, hosts::Motion::kinematic});
        player.input.poses.hands.left.pose.position.z = -0.1f;
        const BodyId weight = player.engine->add(
            {{{Shape::sphere(0.04f)}}, player.input.poses.hands.left.pose, hosts::Motion::dynamic, 8.0f});
        player.input.hands = {{1.0f}, {1.0f}};
        player.input.climb_layers = all_layers;
        Pose& play_space = player.input.poses.play_space;
        for (int tick = 0; tick < 120; ++tick) {
            player.engine->set_velocity(wall, tick < 10 ? glm::vec3(0.0f) : velocity);
            player.input.poses.hands.right.pose.position.y -= tick >= 20 && tick < 60 ? 0.01f : 0.0f;
            play_space.position += player.step().climb.velocity * dt;
            player.engine->step(dt);
        }
        CHECK(play_space.position ==
              about(player.engine->pose(wall).position - start + glm::vec3(0.0f, 0.4f, 0.0f), 1e-3f));
        CHECK(player.engine->pose(weight).position ==
              about(to_world(play_space, player.input.poses.hands.left.pose.position), 0.01f));
    }
}

} // namespace vr_engines_test
