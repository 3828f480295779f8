// Plays the session of rollback.hpp for four seconds of uneven frames, and prints its sounds.
#include "rollback.hpp"

#include <whipcord/world.hpp>

#include <array>
#include <cstdio>

int main() {
    whipcord::World world;
    world.add(whipcord::Shape::box({0.5f, 0.5f, 4.0f}), {rollback::beam});
    rollback::Session session;
    const rollback::Client& client = session.client;

    constexpr std::array frame_times{0.007f, 0.016f, 0.004f, 0.033f, 0.011f, 0.008f, 0.071f};
    glm::vec3 drawn(0.0f);
    for (std::size_t frame = 0; frame < 190; ++frame) {
        const auto button = frame < 120 ? whipcord::GrappleButton::held : whipcord::GrappleButton::up;
        if (const whipcord::Error error = session.latch.record({button, drawn, rollback::beam - drawn})) {
            std::puts(error.message().c_str());
            return 1;
        }
        drawn = session.frame(world, frame_times[frame % frame_times.size()]);

        // The rope is drawn between the last two ticks too. Nothing here feeds the simulation but the next aim.
        std::array<glm::vec3, 16> rope{};
        rope_points(client.current.hook, client.previous.hook.state(), session.fraction(), drawn, rope);
    }
    for (const whipcord::GrappleEventKind sound : client.sounds) {
        std::printf("sound: %s\n", name_of(sound));
    }
}
