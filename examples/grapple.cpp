// A character shoots a grapple at a beam, swings under it, lets go, and flies on with the speed of the swing.
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>

namespace {

void report(const whipcord::Error& error) {
    if (error) {
        std::printf("refused: %s\n", error.message().c_str());
    }
}

// Running only ever tops speed up. A controller that set the velocity would wipe out the swing on release.
glm::vec3 run(const glm::vec3& velocity, const glm::vec3& direction, float dt) {
    const float run_speed = 5.0f;
    const float missing = run_speed - whipcord::dot(velocity, direction);
    return direction * whipcord::clamped(missing, 0.0f, 20.0f * dt);
}

} // namespace

int main() {
    const glm::vec3 gravity(0.0f, -9.81f, 0.0f);
    const glm::vec3 beam(14.0f, 6.0f, 0.0f);
    whipcord::World world; // Your engine's CollisionQuery goes here.
    report(world.add(whipcord::Shape::box({0.5f, 0.5f, 4.0f}), {beam}).error);

    whipcord::Grapple hook;
    whipcord::GrappleLatch latch;
    whipcord::GrapplePlayer player; // 80 kg, at rest at the origin.
    player.acceleration = gravity;

    const float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 180; ++tick) {
        // Each frame: record the controls.
        whipcord::GrappleCommand frame;
        frame.button = player.position.x < beam.x ? whipcord::GrappleButton::held : whipcord::GrappleButton::up;
        frame.eye = player.position + glm::vec3(0.0f, 0.7f, 0.0f);
        frame.aim = beam - frame.eye;
        report(latch.record(frame));

        // Each tick: step the hook, then move the player.
        const whipcord::GrappleState previous = hook.state();
        const whipcord::GrappleOutput out = hook.step(world, {player, latch.take()}, dt);
        player.velocity += gravity * dt + out.velocity_change;
        if (!on_rope(hook.phase())) {
            player.velocity += run(player.velocity, {1.0f, 0.0f, 0.0f}, dt);
        }
        player.position += player.velocity * dt;
        report(out.error);
        for (const whipcord::GrappleEvent& event : out.events) {
            std::printf("tick %3d: %s (%s)\n", tick, name_of(event.kind), name_of(event.reason));
        }

        // Each frame: the first `rope.count` points are the rope to draw.
        std::array<glm::vec3, 32> points{};
        const whipcord::RopePoints rope = rope_points(hook, previous, 1.0f, player.position, points);
        report(rope.error);
    }
    std::printf("flying on at %.1f m/s\n", static_cast<double>(player.velocity.x));
}
