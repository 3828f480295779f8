// A character zips to the top of a cliff, brakes, and hops on to it.
#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <cstdio>

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    whipcord::Grapple hook;
    if (world.add(whipcord::Shape::box({5.0f, 6.0f, 5.0f}), {{20.0f, 6.0f, 0.0f}}).error ||
        hook.configure(whipcord::GrappleSettings::recommended())) { // Its zip brakes to 4 m/s.
        return 1;
    }

    whipcord::GrapplePlayer player;
    player.acceleration = {0.0f, -9.81f, 0.0f};
    whipcord::GrappleCommand command{whipcord::GrappleButton::pressed, player.position, {15.0f, 11.7f, 0.0f}};
    command.zip = true;

    const float dt = 1.0f / 60.0f;
    float stop_at = 5.0f;
    for (float time = 0.0f; time < stop_at; time += dt) {
        const whipcord::GrappleOutput out = hook.step(world, {player, command}, dt);
        command.button = whipcord::GrappleButton::held;
        player.velocity += player.acceleration * dt + out.velocity_change;
        player.position += player.velocity * dt;

        for (const whipcord::GrappleEvent& event : out.events) {
            if (event.reason == whipcord::GrappleReason::arrived) {
                const whipcord::Ledge ledge = whipcord::find_ledge(world, player, event.point, dt);
                if (ledge.status == whipcord::LedgeStatus::reachable) {
                    player.velocity = ledge.velocity;
                    stop_at = time + ledge.time;
                }
                std::printf("arrived, and the ledge is %s\n", name_of(ledge.status));
            }
        }
    }
    std::printf("the player's centre ends at x = %.1f, y = %.1f\n", static_cast<double>(player.position.x),
                static_cast<double>(player.position.y));
}
