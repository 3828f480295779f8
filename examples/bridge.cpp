// A character walks to the middle of a rope bridge, stands in the wind and walks off.
#include <whipcord/bridge.hpp>

#include <array>
#include <cstdio>
#include <vector>

int main() {
    whipcord::BridgeSettings settings;
    settings.start = {0.0f, 5.0f, 0.0f};
    settings.end = {20.0f, 6.0f, 0.0f};
    whipcord::Bridge bridge;
    if (const whipcord::Error error = bridge.configure(settings)) {
        std::puts(error.message().c_str());
        return 1;
    }

    // Set-up: a mesh to draw. `geometry.colliders` has the boxes to give the physics engine.
    const whipcord::BridgeGeometry geometry = make_geometry(bridge);
    std::vector<whipcord::BridgeVertex> vertices = geometry.vertices;
    whipcord::BridgeMesh mesh;
    if (const whipcord::Error error = mesh.bind(bridge, geometry.source())) {
        std::puts(error.message().c_str());
        return 1;
    }
    whipcord::BridgeMeshTarget target;
    target.positions = {&vertices[0].position.x, vertices.size(), sizeof(whipcord::BridgeVertex)};
    target.normals = {&vertices[0].normal.x, vertices.size(), sizeof(whipcord::BridgeVertex)};
    std::vector<whipcord::BridgeBox> boxes = geometry.colliders; // These stand in for the engine's kinematic boxes.

    whipcord::Rider rider;
    glm::vec3 feet = settings.start;
    int uploads = 0;
    constexpr float dt = 1.0f / 60.0f;
    for (int tick = 0; tick < 25 * 60; ++tick) {
        const bool waiting = tick >= 400 && tick < 1000;

        // Each tick: step the bridge, and move the boxes that the character is near.
        const std::array loads{whipcord::BridgeLoad{feet, 80.0f, &rider}};
        const whipcord::BridgeWind wind{{0.0f, 0.0f, 1.0f}, waiting ? 8.0f : 0.0f};
        const whipcord::BridgeOutput out = bridge.step({loads, wind}, dt);
        feet += rider.carry;
        for (const whipcord::BridgeEvent& event : out.events) {
            std::printf("tick %4d: %s\n", tick, name_of(event.kind)); // Play a creak at event.point.
        }
        const std::array volumes{whipcord::Capsule{feet, feet + glm::vec3(0.0f, 1.8f, 0.0f), 0.5f}};
        const whipcord::NearBridgeColliders nearby = bridge.colliders_near(volumes);
        for (const std::size_t index : nearby.indices) {
            boxes[index].pose = bridge.collider(index).pose;
        }

        if (!waiting) { // This stands in for the engine's character controller.
            const whipcord::BridgePlace place = bridge.locate(feet + glm::vec3(1.5f * dt, 0.0f, 0.0f));
            feet = bridge.sample({place.along, place.across}).position;
        }

        // Each frame: deform the mesh, and upload `vertices` if anything was written.
        target.viewer = feet;
        uploads += mesh.deform(bridge, target).written > 0 ? 1 : 0;
    }
    std::printf("%d uploads\n", uploads);
}
