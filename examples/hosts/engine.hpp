// Just enough of a physics engine for the examples and tests to run on any of them, without its headers.
// A game needs none of this: it has its engine already, and copies only an adapter.
#pragma once

#include <whipcord/core/collision_query.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace hosts {

/// Every engine runs in metres with Y up.
inline const glm::vec3 gravity(0.0f, -9.81f, 0.0f);

enum class Motion : std::uint8_t { fixed, kinematic, dynamic };

/// A player's body is `locked`, so that it stays upright. The builtin engine treats every body so.
enum class Turning : std::uint8_t { free, locked };

struct BodyPart {
    whipcord::Shape shape{};
    whipcord::Pose pose{}; ///< In the body's frame.
    whipcord::Tag tag = 0;
};

/// Three indices a triangle, anticlockwise seen from outside.
struct BodyMesh {
    std::vector<glm::vec3> vertices{};
    std::vector<std::uint32_t> indices{};
    whipcord::Tag tag = 0;
};

/// `engine.add({{{Shape::box(half_extents)}}, pose})` adds a fixed box.
struct BodyDescription {
    std::vector<BodyPart> parts{}; ///< Part ids count these from 0.
    whipcord::Pose pose{};         ///< Its position is the centre of mass.
    Motion motion = Motion::fixed;
    float mass = 1.0f;     ///< kg, of a dynamic body.
    float friction = 0.6f; ///< Two bodies meet with the geometric mean of theirs.
    Turning turning = Turning::free;
    whipcord::OwnerId owner = whipcord::OwnerId::none; ///< From 1 to 2^31 - 1.
    std::uint32_t layer = 0;                           ///< From 0 to 31: queries see the layers `1 << layer`.
    whipcord::Solidity solidity = whipcord::Solidity::solid;
    BodyMesh mesh{}; ///< The shape of a body that has no parts. It cannot be dynamic.
};

/// Bodies have no linear damping, and dynamic ones never sleep. Every id passed in must name a live body.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    [[nodiscard]] virtual const whipcord::CollisionQuery& query() const = 0;

    /// Throws std::invalid_argument for a body that cannot be made, and std::length_error when the engine is full.
    virtual whipcord::BodyId add(const BodyDescription& description) = 0;
    virtual void remove(whipcord::BodyId body) = 0;

    [[nodiscard]] virtual whipcord::Pose pose(whipcord::BodyId body) const = 0;
    [[nodiscard]] virtual glm::vec3 velocity(whipcord::BodyId body) const = 0;

    virtual void teleport(whipcord::BodyId body, const whipcord::Pose& pose) = 0;
    virtual void set_velocity(whipcord::BodyId body, const glm::vec3& velocity) = 0;
    virtual void set_angular_velocity(whipcord::BodyId body, const glm::vec3& angular_velocity) = 0;

    /// At a point in the world. Only a dynamic body feels it.
    virtual void add_impulse(whipcord::BodyId body, const glm::vec3& impulse, const glm::vec3& point) = 0;

    /// Gives a kinematic body the velocities that reach `target` in a step of `dt`. They last until changed.
    void move_kinematic(whipcord::BodyId body, const whipcord::Pose& target, float dt);

    /// One step of exactly `dt`: gravity, then contacts, then positions.
    virtual void step(float dt) = 0;

protected:
    static void validate(const BodyDescription& description);
};

/// "builtin", then whichever of "bullet", "jolt" and "physx" this build found.
std::vector<std::string_view> engine_names();

/// Null unless `name` is one of `engine_names()`.
std::unique_ptr<Engine> make_engine(std::string_view name);

} // namespace hosts
