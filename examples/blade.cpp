// A sword cuts through a thin post and a running dummy at 20 frames a second, and a wall stops it.
#include <whipcord/blade.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdio>

namespace wc = whipcord;

void log_if_refused(const wc::Error& error) {
    if (error) {
        std::puts(error.message().c_str());
    }
}

void draw_trail(const wc::Trail& trail) {
    struct Vertex {
        float position[3], uv[2], alpha;
    };
    std::array<Vertex, wc::max_trail_vertices> vertices{};
    std::array<std::uint16_t, wc::max_trail_indices> indices{};
    wc::TrailMeshTarget buffers;
    buffers.positions = {vertices[0].position, vertices.size(), sizeof(Vertex)};
    buffers.uvs = {vertices[0].uv, vertices.size(), sizeof(Vertex)};
    buffers.alphas = {&vertices[0].alpha, vertices.size(), sizeof(Vertex)};
    buffers.indices = indices;
    const wc::TrailMeshOutput mesh = wc::write_mesh(trail, buffers);
    std::printf("the trail has %zu triangles left\n", mesh.indices / 3); // Your renderer draws them here.
}

int main() {
    constexpr wc::LayerMask walls = 2;
    constexpr wc::OwnerId player{100};
    constexpr float dt = 1.0f / 20.0f;

    wc::World world; // Your engine's CollisionQuery goes here.
    const wc::Collider wall{wc::BodyId::none, {}, wc::OwnerId::none, walls};
    log_if_refused(world.add(wc::Shape::box({0.1f, 2, 2}), {{-1, 0, 0}}, wall).error);
    log_if_refused(world.add(wc::Shape::sphere(0.03f), {{0.6f, 0.6f, 0.0f}}).error);
    const wc::BodyId dummy = world.add(wc::Shape::sphere(0.15f), {{-0.3f, 0.8f, -0.6f}}).body;

    wc::BladeSettings settings;                       // A sword 1 m long, along its own +Y.
    settings.capsules[0].edges = wc::BladeEdges::two; // Its edges face its own +X and -X.
    settings.blocking_layers = walls;
    wc::Blade sword;
    log_if_refused(sword.configure(settings));
    wc::Trail trail;

    for (int tick = 0; tick < 6; ++tick) {
        const float played = static_cast<float>(tick) * dt; // Of the animation, as this tick starts.
        log_if_refused(world.move(dummy, {{-0.3f, 0.8f, -0.6f + 4.0f * (played + dt)}}, dt));

        wc::BladeInput input;
        input.pose.rotation = wc::rotation_about({0, 0, 1}, -2.6f + 19.0f * (played + dt)); // From your animation.
        input.attack = {1, 0.07f - played, 0.3f - played}; // Attack 1 can hit from 0.07 s to 0.3 s.
        input.filter.ignored_owner = player;
        input.wielder = {{0.0f, 0.0f, 0.4f}, walls}; // The player's chest. Nothing is hit through a wall from there.

        const wc::BladeOutput out = sword.step(world, input, dt);
        for (const wc::BladeEvent& event : out.events) {
            std::printf("%s (%s) at %.3f s, %.0f%% along the blade\n", name_of(event.kind), name_of(event.strike),
                        static_cast<double>(played + event.time), static_cast<double>(100.0f * event.along));
        }
        log_if_refused(out.error);
        log_if_refused(trail.step(out.path, dt).error);
    }
    draw_trail(trail);
}
