// A single-threaded Jolt world, set up for the examples.
#pragma once

#include "hosts/engine.hpp"
#include "hosts/jolt/query.hpp"

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>

namespace hosts::jolt {
using namespace whipcord;

/// A body's object layer is its `layer` plus one of these.
inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 64;

class Engine final : public hosts::Engine {
public:
    /// Room for that many bodies, and as many pairs and contacts.
    explicit Engine(JPH::uint capacity = 4096);

    [[nodiscard]] JPH::PhysicsSystem& system() { return system_; }
    [[nodiscard]] JPH::BodyInterface& bodies() { return system_.GetBodyInterface(); }
    [[nodiscard]] JPH::TempAllocator& allocator() { return allocator_; }

    [[nodiscard]] const CollisionQuery& query() const override { return query_; }
    BodyId add(const BodyDescription& description) override;
    void remove(BodyId body) override;
    [[nodiscard]] Pose pose(BodyId body) const override;
    [[nodiscard]] glm::vec3 velocity(BodyId body) const override;
    void teleport(BodyId body, const Pose& pose) override;
    void set_velocity(BodyId body, const glm::vec3& velocity) override;
    void set_angular_velocity(BodyId body, const glm::vec3& angular_velocity) override;
    void add_impulse(BodyId body, const glm::vec3& impulse, const glm::vec3& point) override;
    void step(float dt) override { step(dt, 1); }
    void step(float dt, int sub_steps);

private:
    /// Registers Jolt's allocator and types, which the other members need.
    struct Library {
        Library();
    };

    Library library_;
    JPH::TempAllocatorImpl allocator_{8 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system_;
    Query query_{system_};
};

} // namespace hosts::jolt
