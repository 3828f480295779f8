// A wrapping rope and the dynamic bodies that it bends round, with and without its push.
#include "support/test.hpp"
#include "wrap_swing.hpp"

#include <cmath>

namespace wrap_bodies_test {

using namespace wrap_swing;
using support::about;

/// A rigid rope from the origin, a player who hits nothing, and one dynamic body that does not turn.
struct Scene {
    Scene(const Shape& shape, const glm::vec3& position, float mass, bool pushes) {
        WrappingGrappleSettings settings = WrappingGrappleSettings::rigid();
        settings.wrap.push_bodies = pushes;
        REQUIRE_FALSE(hook.configure(settings));
        id = world.add(shape, {position}).body;
        body = {{position}, position};
        body.inverse_mass = 1.0f / mass;
    }

    void tie(const glm::vec3& player, float length) {
        input = {{player, glm::vec3(0.0f), {0.0f, -gravity, 0.0f}}, {GrappleButton::held}};
        REQUIRE_FALSE(hook.attach(world, {}, length));
    }

    /// Returns the rope's push on the body, which it has not applied.
    glm::vec3 step(float dt) {
        REQUIRE_FALSE(world.set_state(id, body));
        output = hook.step(world, input, dt);
        REQUIRE_FALSE(output.error);
        input.player.velocity += input.player.acceleration * dt + output.velocity_change;
        input.player.position += input.player.velocity * dt;
        glm::vec3 push(0.0f);
        for (const GrappleReaction& reaction : rope_pushes(hook, output)) {
            push += reaction.body == id ? reaction.impulse : glm::vec3(0.0f);
        }
        return push;
    }

    void move_body(float dt) {
        body.centre_of_mass += body.velocity * dt;
        body.pose.position = body.centre_of_mass;
    }

    World world;
    WrappingGrapple hook;
    GrappleInput input;
    GrappleOutput output;
    BodyId id = BodyId::none;
    BodyState body;
};

TEST_CASE("wrap: a light box that falls on the rope hardly changes the swing, whether or not it is pushed") {
    const float unhindered = std::sqrt(2.0f * gravity * 11.04f);
    for (const bool pushes : {false, true}) {
        for (const float falling : {0.0f, gravity}) {
            for (int trial = 0; trial < 14; ++trial) {
                CAPTURE(pushes);
                CAPTURE(falling);
                CAPTURE(trial);
                const float dt = trial < 7 ? 1.0f / 60.0f : 1.0f / 30.0f;
                const glm::vec3 start(-4.0f - 0.013f * static_cast<float>(trial), 0.2f, 0.0f);
                Scene scene(Shape::box(glm::vec3(0.3f)), start, 1.0f, pushes);
                scene.body.velocity.y = -2.0f - static_cast<float>(trial % 7);
                scene.tie({-12.0f, -1.0f, 0.0f}, 12.04f);
                float fastest = 0.0f;
                for (float time = 0.0f; time < 2.5f; time += dt) {
                    scene.body.velocity +=
                        scene.step(dt) * (pushes ? 1.0f : 0.0f) - glm::vec3(0.0f, falling * dt, 0.0f);
                    scene.move_body(dt);
                    fastest = maximum(fastest, length(scene.input.player.velocity));
                }
                CHECK(fastest == about(unhindered, 0.2f));
            }
        }
    }
}

TEST_CASE("wrap: a light box in a fast player's way is not taken for a wall") {
    support::Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        Scene scene(Shape::box(glm::vec3(0.2f)), glm::vec3(3.0f, -9.4f, 0.0f) + random.in_cube(0.3f), 1.0f, true);
        scene.tie({0.0f, -10.0f, 0.0f}, 10.0f);
        GrapplePlayer& player = scene.input.player;
        player.velocity.x = 28.0f;
        player.acceleration = glm::vec3(0.0f);
        // This player hits nothing, so only the steps before they reach the box count.
        while (player.position.x < scene.body.pose.position.x - 0.3f) {
            scene.step(1.0f / 60.0f);
            CHECK(length(player.velocity) == about(28.0f, 0.1f));
        }
    }
}

/// The rope goes from the origin over a ball and down to the player, who hangs 10 m below.
Scene over_a_ball(float mass, bool pushes) {
    Scene scene(Shape::capsule(0.0f, 0.3f), {0.34f, 10.0f, 0.0f}, mass, pushes);
    scene.world = {};
    scene.body.pose.rotation = rotation_about({1.0f, 0.0f, 0.0f}, 0.5f * pi);
    scene.id = scene.world.add(Shape::capsule(5.0f, 0.3f), scene.body.pose).body;
    scene.tie({0.0f, 11.0f, 0.0f}, 60.0f);
    for (int tick = 0; tick <= 120; ++tick) {
        const float along = 0.1f * static_cast<float>(tick);
        scene.input.player.position = {minimum(along, 0.68f), 11.0f - maximum(along - 1.0f, 0.0f), 0.0f};
        scene.input.player.velocity = glm::vec3(0.0f);
        (void)scene.hook.step(scene.world, scene.input, 1.0f / 60.0f);
    }
    WrappingGrapple::State taut = scene.hook.state();
    taut.rope = {static_cast<float>(wrap_referee::length_of(rope_of(scene.world, scene.hook, taut.path.end)))};
    taut.path.give = 0.0f;
    taut.last_dt = 0.0f;
    REQUIRE_FALSE(scene.hook.restore(taut));
    return scene;
}

TEST_CASE("wrap: a free pulley and the player accelerate as the closed form says") {
    // With the pulley's own weight borne, 2 T = M a and m g - T = 2 m a, so a = 2 m g / (M + 4 m).
    for (const float mass : {40.0f, 400.0f}) {
        CAPTURE(mass);
        Scene scene = over_a_ball(mass, true);
        for (int tick = 0; tick < 40; ++tick) {
            scene.body.velocity.y += scene.step(1.0f / 60.0f).y / mass;
            scene.move_body(1.0f / 60.0f);
        }
        const float acceleration = 160.0f * gravity / (mass + 320.0f);
        CHECK(scene.body.velocity.y == about(-acceleration * 40.0f / 60.0f, 0.05f));
        CHECK(scene.input.player.velocity.y == about(-2.0f * acceleration * 40.0f / 60.0f, 0.1f));
    }
}

TEST_CASE("wrap: a light pulley that the world holds bears the player, and feels twice their weight") {
    for (const bool pushes : {false, true}) {
        Scene scene = over_a_ball(2.0f, pushes);
        glm::vec3 push(0.0f);
        for (int tick = 0; tick < 180; ++tick) {
            push = scene.step(1.0f / 60.0f);
        }
        CHECK(scene.input.player.position.y == about(0.0f, 0.02f));
        CHECK(push * 60.0f == about(glm::vec3(0.0f, -160.0f * gravity, 0.0f), 50.0f));
    }
}

TEST_CASE("wrap: a body that is not pushed lifts the player only if it is heavy enough to") {
    for (const float mass : {2.0f, 1000.0f}) {
        Scene scene = over_a_ball(mass, false);
        scene.body.velocity.y = 0.5f;
        float highest = 0.0f;
        for (int tick = 0; tick < 120; ++tick) {
            scene.step(1.0f / 60.0f);
            scene.move_body(1.0f / 60.0f);
            highest = maximum(highest, scene.input.player.position.y);
        }
        CHECK(highest == about(mass > 160.0f ? 2.0f : 0.0f, 0.05f));
        CHECK(scene.hook.state().path.passing.empty());
    }
}

} // namespace wrap_bodies_test
