// A winch lifts a climber on a rope that runs over a beam. The rope is then cut.
#include <whipcord/grapple/tether.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>

int main() {
    whipcord::World world; // Your engine's CollisionQuery goes here.
    if (world.add(whipcord::Shape::box({0.2f, 0.2f, 2.0f}), {{0.0f, 8.0f, 0.0f}}).error) {
        return 1;
    }

    // The game moves the climber itself, so it describes that end. A rigid body needs only its id in the tie.
    whipcord::TetherInput input;
    whipcord::MovingPoint& climber = input.ends.second.emplace();
    climber = {{0.25f, 1.0f, 0.0f}, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}, 1.0f / 80.0f};

    whipcord::TetherSettings settings;
    settings.wraps = true;
    settings.winch_force = 1500.0f;
    const std::array<glm::vec3, 2> over_the_beam{{{-0.5f, 8.5f, 0.0f}, {0.5f, 8.5f, 0.0f}}};
    whipcord::TetherTies ties;
    ties.first.point = {-4.0f, 0.0f, 0.0f};
    ties.via = over_the_beam;
    whipcord::Tether tether;
    if (tether.configure(settings) || tether.attach(world, ties, input)) {
        return 1;
    }

    const float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 150; ++tick) {
        if (tick == 120) {
            tether.cut();
        }
        input.reel = 1.0f;
        const whipcord::TetherOutput out = tether.step(world, input, dt);
        climber.velocity += climber.acceleration * dt + out.second.velocity_change;
        climber.position += climber.velocity * dt;

        for (const whipcord::RopeEvent& event : out.events) {
            std::printf("%s at a height of %.1f m\n", name_of(event.kind), static_cast<double>(climber.position.y));
        }
    }
}
