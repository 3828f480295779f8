// A Bullet world, set up for the examples.
#pragma once

#include "hosts/bullet/query.hpp"
#include "hosts/engine.hpp"

#include <map>
#include <memory>
#include <vector>

namespace hosts::bullet {
using namespace whipcord;

class Engine final : public hosts::Engine {
public:
    Engine();
    ~Engine() override;

    [[nodiscard]] btDiscreteDynamicsWorld& world() { return world_; }
    [[nodiscard]] Query& adapter() { return query_; }
    [[nodiscard]] btRigidBody& rigid_body(BodyId body) const { return *bodies_.at(body).rigid; }

    [[nodiscard]] const CollisionQuery& query() const override { return query_; }
    BodyId add(const BodyDescription& description) override;
    void remove(BodyId body) override;
    [[nodiscard]] Pose pose(BodyId body) const override;
    [[nodiscard]] glm::vec3 velocity(BodyId body) const override;
    void teleport(BodyId body, const Pose& pose) override;
    void set_velocity(BodyId body, const glm::vec3& velocity) override;
    void set_angular_velocity(BodyId body, const glm::vec3& angular_velocity) override;
    void add_impulse(BodyId body, const glm::vec3& impulse, const glm::vec3& point) override;
    void step(float dt) override;

private:
    /// Bullet moves a kinematic body before a step, which sinks it into its riders, and only then gives it a
    /// velocity. Here it has its velocity first and moves with everything else.
    struct DynamicsWorld final : btDiscreteDynamicsWorld {
        using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
        void saveKinematicState(btScalar /*dt*/) override {}
    };

    /// Collision groups serve as layers here, so they cannot also keep fixed and kinematic bodies from pairing up.
    struct NeedsDynamicBody final : btOverlapFilterCallback {
        bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
    };

    /// Bullet owns nothing that it is given.
    struct Body {
        std::unique_ptr<btTriangleMesh> triangles;
        std::vector<std::unique_ptr<btCollisionShape>> shapes; ///< The last is the body's own.
        std::unique_ptr<btRigidBody> rigid;
    };

    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    NeedsDynamicBody pair_filter_;
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    DynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
    Query query_{world_};
    std::map<BodyId, Body> bodies_;
};

} // namespace hosts::bullet
