// Checks an adapter against the contract. Copy it, and write `create` for your own engine.
#include "hosts/engine.hpp"

#include <whipcord/world.hpp>

#include <cstdio>
#include <string>

namespace {

using whipcord::ConformanceBody, whipcord::ConformanceMotion, whipcord::ConformanceScene;

whipcord::BodyId create(hosts::Engine& engine, const ConformanceBody& body) {
    hosts::BodyDescription description;
    for (const whipcord::ConformancePart& part : body.parts) {
        description.parts.push_back({part.shape, part.pose, part.tag});
    }
    for (const whipcord::Triangle& triangle : body.triangles) {
        for (const glm::vec3& corner : {triangle.a, triangle.b, triangle.c}) {
            description.mesh.indices.push_back(static_cast<std::uint32_t>(description.mesh.vertices.size()));
            description.mesh.vertices.push_back(corner);
        }
    }
    description.pose = body.pose;
    description.motion = static_cast<hosts::Motion>(body.motion);
    description.mass = body.mass;
    description.owner = body.owner;
    description.layer = body.layers == 1 ? 0 : 1;
    description.solidity = body.solidity;
    return engine.add(description);
}

/// Some engines know a kinematic body's velocity, or a dynamic body's mass, only after a step.
void set_in_motion(hosts::Engine& engine, ConformanceScene& scene) {
    constexpr float dt = 1.0f / 60.0f;
    scene.advance(dt);
    for (const ConformanceBody& body : scene.bodies) {
        if (body.motion == ConformanceMotion::kinematic) {
            engine.move_kinematic(body.id, body.pose, dt);
        }
    }
    engine.step(dt);
    for (const ConformanceBody& body : scene.bodies) {
        if (body.motion == ConformanceMotion::dynamic) { // This undoes what gravity did in the step.
            engine.teleport(body.id, body.pose);
            engine.set_velocity(body.id, body.velocity);
            engine.set_angular_velocity(body.id, body.angular_velocity);
        }
    }
}

bool print(const whipcord::ConformanceReport& report) {
    if (report.error) {
        std::puts(report.error.message().c_str());
    }
    for (const whipcord::ConformanceFault& fault : report.faults) {
        std::puts(fault.message.c_str());
    }
    return report.passed();
}

bool conforms(hosts::Engine& engine, hosts::Turning turning) {
    ConformanceScene scene; // Takes your Space, unless that is Y-up metres.
    for (ConformanceBody& body : scene.bodies) {
        body.id = create(engine, body);
        if (turning == hosts::Turning::locked) {
            body.inverse_inertia = glm::vec3(0.0f); // Where the engine differs from the description, say so.
        }
    }
    set_in_motion(engine, scene);
    const bool answers = print(check_conformance(engine.query(), scene));
    for (const ConformanceBody& body : scene.bodies) {
        engine.remove(body.id);
    }
    const bool forgets = print(check_conformance_after_removal(engine.query(), scene));
    return answers && forgets;
}

} // namespace

int main() {
    bool all = true;
    for (const std::string_view name : hosts::engine_names()) {
        const hosts::Turning turning = name == "builtin" ? hosts::Turning::locked : hosts::Turning::free;
        const bool passed = conforms(*hosts::make_engine(name), turning);
        std::printf("%s %s\n", std::string(name).c_str(), passed ? "conforms" : "does not conform");
        all = all && passed;
    }
    return all ? 0 : 1;
}
