// The bodies that a host creates in its engine, so that `check_conformance` knows every right answer.
#pragma once

#include "../core/collider.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../core/shape.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "sphere_cast.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace whipcord {

/// Says how a body of the conformance scene moves.
enum class ConformanceMotion : std::uint8_t {
    fixed,     ///< It is static.
    kinematic, ///< The game moves it, and nothing can push it.
    dynamic,   ///< The engine simulates it.
};

/// Returns the enumerator's name, or "" for a value that is not one.
inline const char* name_of(ConformanceMotion motion) {
    return detail::enumerator_name(motion, {"fixed", "kinematic", "dynamic"});
}

/// One shape of a body in the conformance scene.
struct ConformancePart {
    Shape shape{}; ///< Its shape.
    Pose pose{};   ///< Its pose in the body's frame. Only a compound's parts are away from the origin.
    Tag tag = 0;   ///< The tag that queries must report for it.
};

/// A body for the game to create, in the host's units. Where an engine cannot give it this owner, layer, tag or
/// inertia, overwrite the field with what it did give. Keep the sphere's layers apart from the others', and keep the
/// owner that it shares with the capsule.
struct ConformanceBody {
    const char* name = "";                               ///< What the report calls it.
    Pose pose{};                                         ///< Its pose. The position is the centre of mass.
    FixedVector<ConformancePart, 2> parts{};             ///< Its shapes. Two make a compound.
    FixedVector<Triangle, 2> triangles{};                ///< The mesh, in its frame, of the one body that has no parts.
    OwnerId owner = OwnerId::none;                       ///< The owner that queries must report.
    LayerMask layers = 1;                                ///< Its layers: 1 or 2.
    Solidity solidity = Solidity::solid;                 ///< Whether it is a sensor.
    ConformanceMotion motion = ConformanceMotion::fixed; ///< How it moves.
    glm::vec3 velocity{0.0f};                            ///< The velocity to give it.
    glm::vec3 angular_velocity{0.0f};                    ///< The angular velocity to give it, in rad/s.
    float mass = 0.0f;                                   ///< The dynamic body's mass in kg.
    glm::vec3 inverse_inertia{0.0f}; ///< That of a solid box about its own axes, as engines work it out.
    BodyId id = BodyId::none;        ///< The game fills this in.
};

namespace detail {

/// Places in `ConformanceScene::bodies`.
struct ConformanceRole {
    static constexpr std::size_t box = 0, sensor = 1, sphere = 2, capsule = 3, crate = 4, compound = 5, mesh = 6;
    static constexpr std::size_t crowd = 7; ///< This body and all after it.
};

} // namespace detail

/// Seven bodies of all kinds and a crowd of small ones, within 25 m of the origin. Create them in an empty world, and
/// check before it steps, or else see `advance`.
struct ConformanceScene {
    /// Describes the scene in the host's space. Nothing is square to the axes or at the origin, where a wrong frame or
    /// unit would go unseen.
    explicit ConformanceScene(const Space& host_space = {}) : space(host_space) {
        using Role = detail::ConformanceRole;
        const float metre = space.units_per_metre;
        const glm::quat upright = rotation_between({0.0f, 1.0f, 0.0f}, space.up);
        const auto vector = [&](float x, float y, float z) { return rotate(upright, glm::vec3(x, y, z) * metre); };
        const auto place = [&](std::size_t role, const char* name, float x, float y) -> ConformanceBody& {
            const glm::vec3 turn(0.3f, 0.2f + 0.02f * x, -0.25f);
            return bodies[role] = {name, {vector(x, y, 2.0f), compose(upright, rotation_from_vector(turn))}};
        };
        const glm::vec3 half = glm::vec3(0.7f, 0.4f, 0.55f) * metre;

        place(Role::box, "box", 3.0f, 1.5f).parts.push_back({Shape::box(half), {}, 11});
        place(Role::sensor, "sensor", 3.0f, 4.5f).parts.push_back({Shape::sphere(0.5f * metre), {}, 12});
        bodies[Role::sensor].solidity = Solidity::sensor;

        // The sphere, the capsule and the crate stand in a row, so that one can hide another.
        place(Role::sphere, "sphere", 7.0f, 1.5f).parts.push_back({Shape::sphere(0.6f * metre), {}, 13});
        bodies[Role::sphere].layers = 2;
        bodies[Role::sphere].owner = OwnerId{1000};

        ConformanceBody& capsule = place(Role::capsule, "capsule", 10.0f, 1.5f);
        capsule.parts.push_back({Shape::capsule(0.5f * metre, 0.35f * metre), {}, 14});
        capsule.owner = OwnerId{1000};
        capsule.motion = ConformanceMotion::kinematic;
        capsule.velocity = vector(0.5f, 1.0f, -2.0f);
        capsule.angular_velocity = {0.4f, -0.8f, 1.2f};

        ConformanceBody& crate = place(Role::crate, "crate", 13.0f, 1.5f);
        crate.parts.push_back({Shape::box(half), {}, 15});
        crate.motion = ConformanceMotion::dynamic;
        crate.velocity = vector(-1.5f, 2.0f, 1.0f);
        crate.angular_velocity = {1.0f, 0.5f, -1.5f};
        crate.mass = 20.0f;
        crate.inverse_inertia = 3.0f / (crate.mass * (length_squared(half) - half * half));

        ConformanceBody& compound = place(Role::compound, "compound", 17.0f, 1.5f);
        const glm::vec3 aside(metre, 0.0f, 0.0f);
        compound.parts.push_back({Shape::sphere(0.5f * metre), {-aside}, 16});
        compound.parts.push_back({Shape::box(half), {aside, rotation_from_vector({0.4f, 0.0f, 0.0f})}, 17});

        ConformanceBody& mesh = place(Role::mesh, "mesh", 22.0f, 1.5f);
        const auto corner = [&](float x, float z) { return glm::vec3(x, 0.0f, z) * (1.5f * metre); };
        mesh.triangles.push_back({corner(-1.0f, -1.0f), corner(-1.0f, 1.0f), corner(1.0f, 1.0f)});
        mesh.triangles.push_back({corner(-1.0f, -1.0f), corner(1.0f, 1.0f), corner(1.0f, -1.0f)});

        // Engines collect overlaps in buffers of 8 to 128 results, and drop the rest silently.
        for (std::size_t i = Role::crowd; i < bodies.size(); ++i) {
            ConformanceBody& member = place(i, "crowd", 2.0f + 0.3f * static_cast<float>(i - Role::crowd), 10.0f);
            const glm::vec3 apart(0.0f, 0.0f, 0.3f * metre);
            member.parts.push_back({Shape::sphere(0.1f * metre), {-apart}, 18});
            member.parts.push_back({Shape::sphere(0.1f * metre), {apart}, 19});
        }
    }

    /// Moves each body on by its velocities, for an engine that reports masses or kinematic velocities only after a
    /// step. Create the bodies, call this, make each new `pose` the kinematic body's target, and step the engine by
    /// the same `dt` with no gravity or damping. Then check.
    void advance(float dt) {
        for (ConformanceBody& body : bodies) {
            body.pose.position += body.velocity * dt;
            body.pose.rotation = compose(rotation_from_vector(body.angular_velocity * dt), body.pose.rotation);
        }
    }

    Space space;                              ///< The host's axes and unit.
    std::array<ConformanceBody, 73> bodies{}; ///< The bodies to create.
};

} // namespace whipcord
