// A single-threaded PhysX scene, set up for the examples.
#include "hosts/engine.hpp"

#include <PxPhysicsAPI.h>
#include <whipcord/adapters/physx.hpp>

#include <cmath>
#include <map>
#include <stdexcept>

namespace hosts::physx_host {

using whipcord::BodyId, whipcord::from_physx, whipcord::Pose, whipcord::to_physx;

struct Release {
    template <class T> void operator()(T* object) const { object->release(); }
};
template <class T> using Owned = std::unique_ptr<T, Release>;

/// PhysX allows one of these in a process.
physx::PxPhysics& library() {
    static physx::PxDefaultAllocator allocator;
    static physx::PxDefaultErrorCallback errors;
    static physx::PxPhysics* const physics = PxCreatePhysics(
        PX_PHYSICS_VERSION, *PxCreateFoundation(PX_PHYSICS_VERSION, allocator, errors), physx::PxTolerancesScale());
    return *physics;
}

/// Everything collides, with swept contacts: a swing covers a metre in a slow tick.
physx::PxFilterFlags collide(physx::PxFilterObjectAttributes a, physx::PxFilterData /*data_a*/,
                             physx::PxFilterObjectAttributes b, physx::PxFilterData /*data_b*/,
                             physx::PxPairFlags& flags, const void* /*block*/, physx::PxU32 /*block_size*/) {
    flags = physx::PxPairFlag::eCONTACT_DEFAULT | physx::PxPairFlag::eDETECT_CCD_CONTACT;
    const bool sensor = physx::PxFilterObjectIsTrigger(a) || physx::PxFilterObjectIsTrigger(b);
    return sensor ? physx::PxFilterFlag::eKILL : physx::PxFilterFlag::eDEFAULT;
}

Owned<physx::PxScene> make_scene(physx::PxCpuDispatcher& dispatcher) {
    physx::PxSceneDesc description(library().getTolerancesScale());
    description.gravity = to_physx(gravity);
    description.cpuDispatcher = &dispatcher;
    description.filterShader = collide;
    description.flags |= physx::PxSceneFlag::eENABLE_CCD;
    return Owned<physx::PxScene>(library().createScene(description));
}

void attach(physx::PxRigidActor& actor, const BodyDescription& body, const physx::PxGeometry& geometry,
            const Pose& pose, whipcord::Tag tag) {
    using physx::PxShapeFlag;
    const float friction = std::sqrt(body.friction);
    const Owned<physx::PxMaterial> material(library().createMaterial(friction, friction, 0.0f));
    material->setFrictionCombineMode(physx::PxCombineMode::eMULTIPLY);
    const bool sensor = body.solidity == whipcord::Solidity::sensor;
    const auto role = sensor ? PxShapeFlag::eTRIGGER_SHAPE : PxShapeFlag::eSIMULATION_SHAPE;
    const Owned<physx::PxShape> shape(
        library().createShape(geometry, *material, true, role | PxShapeFlag::eSCENE_QUERY_SHAPE));
    const auto owner = body.owner == whipcord::OwnerId::none ? 0 : static_cast<physx::PxU32>(body.owner);
    shape->setQueryFilterData({1U << body.layer, owner, static_cast<physx::PxU32>(tag), 0});
    shape->setLocalPose(to_physx(pose));
    actor.attachShape(*shape);
}

void attach_shapes(physx::PxRigidActor& actor, const BodyDescription& body) {
    for (const BodyPart& part : body.parts) {
        const whipcord::Shape& shape = part.shape;
        if (shape.kind == whipcord::ShapeKind::box) {
            attach(actor, body, physx::PxBoxGeometry(to_physx(shape.half_extents)), part.pose, part.tag);
        } else if (shape.half_extents.y > 0.0f) {
            const Pose upright{glm::vec3(0.0f), whipcord::rotation_about({0.0f, 0.0f, 1.0f}, whipcord::pi / 2.0f)};
            attach(actor, body, physx::PxCapsuleGeometry(shape.radius, shape.half_extents.y),
                   to_world(part.pose, upright), part.tag);
        } else {
            attach(actor, body, physx::PxSphereGeometry(shape.radius), part.pose, part.tag);
        }
    }
    if (body.parts.empty()) {
        physx::PxTriangleMeshDesc mesh;
        mesh.points.data = body.mesh.vertices.data();
        mesh.points.stride = sizeof(glm::vec3);
        mesh.points.count = static_cast<physx::PxU32>(body.mesh.vertices.size());
        mesh.triangles.data = body.mesh.indices.data();
        mesh.triangles.stride = 3 * sizeof(std::uint32_t);
        mesh.triangles.count = static_cast<physx::PxU32>(body.mesh.indices.size() / 3);
        const Owned<physx::PxTriangleMesh> cooked(PxCreateTriangleMesh(
            physx::PxCookingParams(library().getTolerancesScale()), mesh, library().getPhysicsInsertionCallback()));
        if (!cooked) {
            throw std::invalid_argument("PhysX cannot cook the mesh");
        }
        attach(actor, body, physx::PxTriangleMeshGeometry(cooked.get()), {}, body.mesh.tag);
    }
}

Owned<physx::PxRigidActor> make_actor(const BodyDescription& body) {
    if (body.motion == Motion::fixed) {
        Owned<physx::PxRigidActor> fixed(library().createRigidStatic(to_physx(body.pose)));
        attach_shapes(*fixed, body);
        return fixed;
    }
    Owned<physx::PxRigidDynamic> actor(library().createRigidDynamic(to_physx(body.pose)));
    const bool dynamic = body.motion == Motion::dynamic;
    actor->setRigidBodyFlag(dynamic ? physx::PxRigidBodyFlag::eENABLE_CCD : physx::PxRigidBodyFlag::eKINEMATIC, true);
    attach_shapes(*actor, body);
    if (dynamic) {
        const physx::PxVec3 centre(0.0f);
        physx::PxRigidBodyExt::setMassAndUpdateInertia(*actor, body.mass, &centre, true);
        actor->setSleepThreshold(0.0f);
        if (body.turning == Turning::locked) {
            actor->setMassSpaceInertiaTensor(physx::PxVec3(0.0f)); // PhysX takes 0 as infinite.
        }
    }
    return actor;
}

class Engine final : public hosts::Engine {
public:
    [[nodiscard]] const whipcord::CollisionQuery& query() const override { return query_; }

    BodyId add(const BodyDescription& description) override {
        validate(description);
        Owned<physx::PxRigidActor> actor = make_actor(description);
        scene_->addActor(*actor);
        const BodyId id = query_.enrol(*actor);
        bodies_[id] = {std::move(actor), description.motion};
        return id;
    }

    void remove(BodyId body) override {
        query_.forget(*bodies_.at(body).actor);
        bodies_.erase(body);
    }

    [[nodiscard]] Pose pose(BodyId body) const override { return from_physx(bodies_.at(body).actor->getGlobalPose()); }

    [[nodiscard]] glm::vec3 velocity(BodyId id) const override {
        const Body& body = bodies_.at(id);
        return body.motion == Motion::dynamic ? from_physx(body.moving().getLinearVelocity()) : body.velocity;
    }

    void teleport(BodyId body, const Pose& pose) override { bodies_.at(body).actor->setGlobalPose(to_physx(pose)); }

    void set_velocity(BodyId id, const glm::vec3& velocity) override {
        if (Body& body = bodies_.at(id); body.motion == Motion::dynamic) {
            body.moving().setLinearVelocity(to_physx(velocity));
        } else {
            body.velocity = velocity;
        }
    }

    void set_angular_velocity(BodyId id, const glm::vec3& angular_velocity) override {
        if (Body& body = bodies_.at(id); body.motion == Motion::dynamic) {
            body.moving().setAngularVelocity(to_physx(angular_velocity));
        } else {
            body.angular_velocity = angular_velocity;
        }
    }

    void add_impulse(BodyId id, const glm::vec3& impulse, const glm::vec3& point) override {
        if (const Body& body = bodies_.at(id); body.motion == Motion::dynamic) {
            // An impulse given as a force would wait for the step, and the other engines apply it at once.
            const whipcord::BodyState state = query_.body(id, whipcord::PartId{0}).value();
            set_velocity(id, state.velocity + impulse * state.inverse_mass);
            const glm::vec3 twist = whipcord::cross(point - state.centre_of_mass, impulse);
            set_angular_velocity(id, state.angular_velocity + spin_from(state, twist));
        }
    }

    void step(float dt) override {
        if (dt <= 0.0f) {
            return;
        }
        for (const auto& [id, body] : bodies_) {
            if (body.motion == Motion::kinematic) { // It takes no velocity, only a target.
                const Pose now = pose(id);
                const glm::quat turn = whipcord::rotation_from_vector(body.angular_velocity * dt);
                body.moving().setKinematicTarget(
                    to_physx(Pose{now.position + body.velocity * dt, whipcord::compose(turn, now.rotation)}));
            }
        }
        scene_->simulate(dt);
        scene_->fetchResults(true);
    }

private:
    struct Body {
        Owned<physx::PxRigidActor> actor;
        Motion motion = Motion::fixed;
        glm::vec3 velocity{0.0f}; ///< Of a kinematic body, as is the next.
        glm::vec3 angular_velocity{0.0f};

        [[nodiscard]] physx::PxRigidDynamic& moving() const { return *actor->is<physx::PxRigidDynamic>(); }
    };

    /// PhysX knows a kinematic body's velocity only after the step, which would leave its riders one step behind.
    struct Query final : whipcord::PhysXQuery {
        Query(const physx::PxScene& scene, const std::map<BodyId, Body>& all) : PhysXQuery(scene), bodies(all) {}

        [[nodiscard]] std::optional<whipcord::BodyState> body(BodyId id, whipcord::PartId part) const override {
            std::optional<whipcord::BodyState> state = PhysXQuery::body(id, part);
            if (state && bodies.at(id).motion == Motion::kinematic) {
                state->velocity = bodies.at(id).velocity;
                state->angular_velocity = bodies.at(id).angular_velocity;
            }
            return state;
        }

        const std::map<BodyId, Body>& bodies;
    };

    physx::PxPhysics& library_ = library(); ///< The dispatcher needs it first.
    Owned<physx::PxDefaultCpuDispatcher> dispatcher_{physx::PxDefaultCpuDispatcherCreate(0)};
    Owned<physx::PxScene> scene_ = make_scene(*dispatcher_);
    std::map<BodyId, Body> bodies_;
    Query query_{*scene_, bodies_};
};

} // namespace hosts::physx_host

namespace hosts {

std::unique_ptr<Engine> make_physx_engine() { return std::make_unique<physx_host::Engine>(); }

} // namespace hosts
