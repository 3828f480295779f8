// A bridge's colliders as Bullet's kinematic boxes. Riders move by their ground velocity, so they take no `carry`.
#pragma once

#include "hosts/bullet/query.hpp"

#include <whipcord/bridge.hpp>

#include <deque>
#include <vector>

namespace hosts::bullet {

class Deck {
public:
    /// Give a bridge that can be cut an `owner`, and ignore that owner in `BridgeInput::filter`.
    Deck(btDiscreteDynamicsWorld& world, Query& query, const whipcord::Bridge& bridge,
         whipcord::OwnerId owner = whipcord::OwnerId::none)
        : world_(world), query_(query) {
        for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
            btBoxShape& shape = shapes_.emplace_back(to_bullet(bridge.collider_shape(i).half_extents));
            shape.setMargin(0.002f); // Rounded edges would make every seam a rut.
            btRigidBody& box = boxes_.emplace_back(0.0f, nullptr, &shape);
            box.setCenterOfMassTransform(to_bullet(bridge.collider(i).pose));
            box.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
            box.setActivationState(DISABLE_DEACTIVATION);
            box.setUserIndex2(static_cast<int>(owner));
            world.addRigidBody(&box);
            ids_.push_back(query.enrol(box));
        }
    }
    Deck(const Deck&) = delete;
    Deck& operator=(const Deck&) = delete;
    ~Deck() {
        for (btRigidBody& box : boxes_) {
            query_.forget(box);
            world_.removeRigidBody(&box);
        }
    }

    /// The body of each box, for `BridgeQuery`.
    [[nodiscard]] whipcord::Span<const whipcord::BodyId> boxes() const { return ids_; }

    /// After the bridge's step and before the players'. `volumes` hold whatever may touch the deck in this tick.
    /// Bullet works out a kinematic body's velocity from its two transforms, so a box that is left alone stops.
    void follow(const whipcord::Bridge& bridge, whipcord::Span<const whipcord::Capsule> volumes) {
        follow_damage(bridge);
        const whipcord::NearBridgeColliders nearby = bridge.colliders_near(volumes);
        for (const std::size_t index : nearby.indices) {
            const whipcord::BridgeCollider after = bridge.collider(index);
            btRigidBody& box = boxes_[index];
            box.setInterpolationWorldTransform(to_bullet(bridge.collider(index, 0.0f).pose));
            box.setWorldTransform(to_bullet(after.pose));
            box.setLinearVelocity(to_bullet(after.velocity)); // For the players, who ask before Bullet steps.
            box.setAngularVelocity(to_bullet(after.angular_velocity));
            world_.updateSingleAabb(&box);
        }
    }

private:
    /// Takes out the boxes that a break has cost, and puts back those that a rollback has restored.
    void follow_damage(const whipcord::Bridge& bridge) {
        const bool mended = was_cut_ && !bridge.is_cut();
        was_cut_ = bridge.is_cut();
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            btRigidBody& box = boxes_[i];
            if (box.isInWorld() && (mended || !bridge.has_collider(i))) {
                world_.removeRigidBody(&box);
            }
            if (!box.isInWorld() && bridge.has_collider(i)) {
                box.setWorldTransform(to_bullet(bridge.collider(i).pose));
                box.setInterpolationWorldTransform(box.getWorldTransform());
                world_.addRigidBody(&box);
            }
        }
    }

    btDiscreteDynamicsWorld& world_;
    Query& query_;
    std::deque<btBoxShape> shapes_; ///< Bullet keeps pointers, and a deque keeps its items in place.
    std::deque<btRigidBody> boxes_;
    std::vector<whipcord::BodyId> ids_;
    bool was_cut_ = false;
};

} // namespace hosts::bullet
