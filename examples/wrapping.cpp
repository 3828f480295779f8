// A wrapping rope catches on a loose log and shoves it away. Then a blade cuts the rope.
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    whipcord::BodyState log{{{0.0f, -5.0f, 0.0f}}, {0.0f, -5.0f, 0.0f}};
    log.inverse_mass = 1.0f / 200.0f;
    const whipcord::BodyId log_id = world.add(whipcord::Shape::box({0.3f, 0.3f, 3.0f}), log.pose).body;

    whipcord::WrappingGrapple hook;
    if (hook.configure(whipcord::WrappingGrappleSettings::recommended()) || hook.attach(world, {}, 10.0f)) {
        return 1;
    }
    whipcord::GrapplePlayer player{{-8.0f, -6.0f, 0.0f}, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}};

    const float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 240 && !world.set_state(log_id, log); ++tick) {
        const whipcord::GrappleOutput out = hook.step(world, {player, {whipcord::GrappleButton::held}}, dt);
        player.velocity += player.acceleration * dt + out.velocity_change;
        player.position += player.velocity * dt;
        for (const whipcord::GrappleReaction& push : rope_pushes(hook, out)) {
            log.velocity.x += push.impulse.x * log.inverse_mass; // Your engine applies it to push.body at push.point.
        }
        log.pose.position = log.centre_of_mass += log.velocity * dt;
        for (const whipcord::GrappleEvent& event : out.events) {
            std::printf("tick %3d: %s\n", tick, name_of(event.kind));
        }

        if (tick == 180) { // A long blade sweeps across, 1 m below the anchor.
            const whipcord::Capsule before{{-1.0f, -1.0f, -1.0f}, {1.0f, -1.0f, -1.0f}, 0.02f};
            const whipcord::Capsule now{{-1.0f, -1.0f, 1.0f}, {1.0f, -1.0f, 1.0f}, 0.02f};
            std::array<glm::vec3, 80> points{};
            const whipcord::RopePoints rope = rope_points(hook, hook.state(), 1.0f, player.position, points);
            if (whipcord::find_rope_crossing({points.data(), rope.count}, before, now).found) {
                hook.cut();
            }
        }
    }
    std::printf("the log slides on at %.1f m/s\n", static_cast<double>(log.velocity.x));
}
