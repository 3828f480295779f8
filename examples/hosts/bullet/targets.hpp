// A blade against Bullet's ragdolls and compounds. Step it after `stepSimulation` and `updateAabbs`.
#pragma once

#include "hosts/bullet/query.hpp"
#include "hosts/dummy.hpp"

#include <whipcord/blade.hpp>

#include <deque>

namespace hosts::bullet {

/// Each hit pushes what it touched, as would `mass` kilograms at the blade's speed.
inline whipcord::BladeOutput step_blade(const Query& world, whipcord::Blade& blade, const whipcord::BladeInput& input,
                                        float mass, float dt) {
    const whipcord::BladeOutput out = blade.step(world, input, dt);
    for (const whipcord::BladeEvent& hit : out.events) {
        if (btRigidBody* body = btRigidBody::upcast(world.find(hit.collider.body))) {
            body->activate();
            body->applyImpulse(to_bullet(hit.relative_velocity * mass),
                               to_bullet(hit.point) - body->getCenterOfMassPosition());
        }
    }
    return out;
}

/// Owns what Bullet only points to.
class Targets {
public:
    Targets(btDiscreteDynamicsWorld& world, Query& query) : world_(world), query_(query) {
        post_.setUserIndex(zones::post);
        shield_.setUserIndex(zones::shield);
        quintain_.addChildShape(btTransform::getIdentity(), &post_);
        quintain_.addChildShape(to_bullet(whipcord::Pose{shield_centre}), &shield_);
    }
    Targets(const Targets&) = delete;
    Targets& operator=(const Targets&) = delete;
    ~Targets() {
        for (btConeTwistConstraint& joint : joints_) {
            world_.removeConstraint(&joint);
        }
        for (btRigidBody& body : bodies_) {
            query_.forget(body);
            world_.removeRigidBody(&body);
        }
    }

    /// Every body gets the owner as its second user index, so one attack hits the whole ragdoll once.
    void add_ragdoll(const glm::vec3& soles, whipcord::OwnerId owner) {
        const auto above = [&](float height) { return soles + glm::vec3(0.0f, height, 0.0f); };
        btRigidBody* parent = nullptr;
        for (const DummyBone& bone : dummy_bones) {
            btCapsuleShape& shape = capsules_.emplace_back(bone.radius, 2.0f * bone.half_height);
            shape.setUserIndex(static_cast<int>(bone.zone));
            btRigidBody& body = add(shape, above(bone.height), bone.mass);
            body.setUserIndex2(static_cast<int>(owner));
            if (parent != nullptr) { // A cone's axis is X.
                const btTransform at(btQuaternion({0, 0, 1}, SIMD_HALF_PI), to_bullet(above(bone.joint_height())));
                joints_.emplace_back(*parent, body, parent->getWorldTransform().inverseTimes(at),
                                     body.getWorldTransform().inverseTimes(at));
                joints_.back().setLimit(0.6f, 0.6f, 0.1f);
                world_.addConstraint(&joints_.back(), true);
            }
            parent = &body;
        }
    }

    /// A hit names the child that it touched: its index is the part, and its shape's user index the tag.
    whipcord::BodyId add_quintain(const glm::vec3& centre) { return query_.id_of(add(quintain_, centre, 0.0f)); }

private:
    btRigidBody& add(btCollisionShape& shape, const glm::vec3& centre, float mass) {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody& body = bodies_.emplace_back(mass, nullptr, &shape, inertia);
        body.setCenterOfMassTransform(to_bullet(whipcord::Pose{centre}));
        world_.addRigidBody(&body);
        query_.enrol(body);
        return body;
    }

    btDiscreteDynamicsWorld& world_;
    Query& query_;
    btCapsuleShape post_{post_radius, 2.0f * post_half_height};
    btBoxShape shield_{to_bullet(shield_half_extents)};
    btCompoundShape quintain_;
    std::deque<btCapsuleShape> capsules_;
    std::deque<btRigidBody> bodies_;
    std::deque<btConeTwistConstraint> joints_;
};

} // namespace hosts::bullet
