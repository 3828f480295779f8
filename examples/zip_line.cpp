// A character catches a zip line, rides it down, and is let off at the far end. The line is drawn as a tube.
#include <whipcord/grapple/slack_rope.hpp>
#include <whipcord/grapple/tube.hpp>
#include <whipcord/grapple/zip_line.hpp>
#include <whipcord/world.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

namespace {

struct Vertex { // Your own layout goes here.
    glm::vec3 position{0.0f};
    glm::vec3 normal{0.0f};
    float u = 0.0f;
    float v = 0.0f;
};

} // namespace

int main() {
    const whipcord::World world; // Your engine's CollisionQuery goes here.
    whipcord::ZipLine line;
    if (line.attach(world, {{0.0f, 12.0f, 0.0f}}, {{40.0f, 3.0f, 0.0f}}, 41.1f)) {
        return 1;
    }
    whipcord::MovingPoint hands{{2.0f, 11.0f, 0.0f}, glm::vec3(0.0f), {0.0f, -9.81f, 0.0f}, 1.0f / 80.0f};

    whipcord::SlackRope drawn;
    const whipcord::TubeSettings look;
    const whipcord::TubeSize most = whipcord::tube_size(whipcord::max_slack_points, look.sides);
    std::vector<Vertex> vertices(most.vertices);
    std::vector<std::uint32_t> indices(most.indices);
    const whipcord::TubeBuffers buffers{{&vertices[0].position.x, vertices.size(), sizeof(Vertex)},
                                        {&vertices[0].normal.x, vertices.size(), sizeof(Vertex)},
                                        {&vertices[0].u, vertices.size(), sizeof(Vertex)},
                                        indices};

    const float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 480; ++tick) {
        // Each tick: step the line, then move the rider.
        whipcord::ZipLineInput input{hands};
        input.hold = true;
        input.brake = hands.position.x > 30.0f ? 0.25f : 0.0f;
        const whipcord::ZipLineOutput out = line.step(world, input, dt);
        hands.velocity += hands.acceleration * dt + out.velocity_change;
        hands.position += hands.velocity * dt;

        // Each frame: move the drawn rope, and draw the first `tube.size.indices` indices.
        const whipcord::SlackRopeOutput moved = drawn.step(world, {taut_rope(line)}, dt);
        const whipcord::WrittenTube tube = write_tube(drawn.points(), look, buffers);

        for (const whipcord::RopeEvent& event : out.events) {
            std::printf("%s at %.1f m/s, drawn with %zu triangles and %u casts\n", name_of(event.kind),
                        static_cast<double>(whipcord::length(hands.velocity)), tube.size.indices / 3, moved.casts);
        }
    }
}
