#include "hosts/engine.hpp"

#include <stdexcept>

namespace hosts {

// Each is defined beside its engine, so that this file needs none of their headers or compiler flags.
std::unique_ptr<Engine> make_builtin_engine();
std::unique_ptr<Engine> make_bullet_engine();
std::unique_ptr<Engine> make_jolt_engine();
std::unique_ptr<Engine> make_physx_engine();

namespace {

struct Maker {
    std::string_view name;
    std::unique_ptr<Engine> (*make)();
};

std::vector<Maker> makers() {
    return {
        {"builtin", make_builtin_engine},
#ifdef HOSTS_HAVE_BULLET
        {"bullet", make_bullet_engine},
#endif
#ifdef HOSTS_HAVE_JOLT
        {"jolt", make_jolt_engine},
#endif
#ifdef HOSTS_HAVE_PHYSX
        {"physx", make_physx_engine},
#endif
    };
}

} // namespace

void Engine::move_kinematic(whipcord::BodyId body, const whipcord::Pose& target, float dt) {
    using namespace whipcord;
    // Bullet's btTransformUtil::calculateVelocity takes an arccosine, which loses a small turn altogether.
    const Pose now = pose(body);
    const float rate = dt > 0.0f ? 1.0f / dt : 0.0f;
    set_velocity(body, (target.position - now.position) * rate);
    set_angular_velocity(body, rotation_vector(compose(target.rotation, conjugate(now.rotation))) * rate);
}

void Engine::validate(const BodyDescription& description) {
    const auto require = [](bool holds, const char* message) {
        if (!holds) {
            throw std::invalid_argument(message);
        }
    };
    const BodyMesh& mesh = description.mesh;
    require(description.parts.empty() != mesh.indices.empty(), "A body needs either parts or a mesh");
    require(is_usable(description.pose), "A body needs a finite position and a unit rotation");
    require(description.layer < 32, "A body's layer must be from 0 to 31");
    require(description.motion != Motion::dynamic || (mesh.indices.empty() && description.mass > 0.0f),
            "A dynamic body needs parts and a positive mass");
    require(mesh.indices.size() % 3 == 0, "A mesh needs three indices for each triangle");
    for (const std::uint32_t index : mesh.indices) {
        require(index < mesh.vertices.size() && whipcord::is_usable(mesh.vertices[index]),
                "A mesh's indices must name finite vertices");
    }
    for (const BodyPart& part : description.parts) {
        require(is_usable(part.shape) && is_usable(part.pose), "A part needs a finite size and pose");
    }
}

std::vector<std::string_view> engine_names() {
    std::vector<std::string_view> names;
    for (const Maker& maker : makers()) {
        names.push_back(maker.name);
    }
    return names;
}

std::unique_ptr<Engine> make_engine(std::string_view name) {
    for (const Maker& maker : makers()) {
        if (maker.name == name) {
            return maker.make();
        }
    }
    return nullptr;
}

} // namespace hosts
