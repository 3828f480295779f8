// The tutorial's first program: a swing under a beam.
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

namespace wc = whipcord;

int main() {
    const glm::vec3 beam(8.0f, 6.0f, 0.0f);
    wc::World world;
    world.add(wc::Shape::sphere(0.5f), {beam});

    wc::Grapple hook;
    wc::GrapplePlayer player; // At rest at the origin.
    player.mass = 80.0f;
    player.acceleration = {0.0f, -9.81f, 0.0f};

    const float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 180; ++tick) {
        const wc::GrappleButton button = tick == 0 ? wc::GrappleButton::pressed : wc::GrappleButton::held;
        const wc::GrappleCommand command{button, player.position, beam - player.position};
        const wc::GrappleOutput out = hook.step(world, {player, command}, dt);
        if (out.error) {
            std::puts(out.error.message().c_str());
            return 1;
        }
        player.velocity += player.acceleration * dt + out.velocity_change;
        player.position += player.velocity * dt;
    }
    std::printf("swung to x = %.0f m\n", static_cast<double>(player.position.x));
}
