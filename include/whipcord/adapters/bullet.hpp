// Whipcord's CollisionQuery on Bullet 3. Nothing else in the library includes this header.
#pragma once

#include "../core/collision_query.hpp"
#include "body_registry.hpp"
#include "bullet_types.hpp"
#include "detail/bullet_part.hpp"

#include <btBulletDynamicsCommon.h>

#include <cstdint>
#include <optional>

namespace whipcord {

/// Answers Whipcord's queries from a Bullet world. Query from one thread at a time, and call `updateAabbs()` after
/// each step, because Bullet's bounds lag behind its bodies. To give objects your own owners, layers and tags, derive
/// from it and override `owner_for`, `layers_for` and `tag_for`.
///
/// Call `enrol` for each object that can move or be removed, and `forget` before you remove it.
///
/// A part is a child of the object's outermost compound. Bullet renumbers the children when one is removed, so adding
/// or removing a child counts as a teleport of them all.
class BulletQuery : public CollisionQuery, public BodyRegistry<btCollisionObject> {
public:
    /// Borrows the world, which must outlive the query.
    explicit BulletQuery(btCollisionWorld& world) : world_(&world) {}

    /// Returns the entity that an object belongs to. By default it is the second user index, and -1 means none.
    [[nodiscard]] virtual OwnerId owner_for(const btCollisionObject& object) const {
        return static_cast<OwnerId>(object.getUserIndex2());
    }

    /// Returns the layers that an object is on. By default they are its collision group.
    [[nodiscard]] virtual LayerMask layers_for(const btCollisionObject& object) const {
        return static_cast<std::uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
    }

    /// Returns the tag of a part. By default it is the user index of the part's shape, or 0 if that is negative.
    [[nodiscard]] virtual Tag tag_for([[maybe_unused]] const btCollisionObject& object,
                                      const btCollisionShape& part) const {
        return static_cast<Tag>(maximum(part.getUserIndex(), 0));
    }

    /// Returns the first touch of a moving sphere, if there is one.
    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        detail::BulletCast closest(cast, [&](const btCollisionObject& object) { return sees(filter, object); });
        closest.run(*world_);
        if (closest.object == nullptr) {
            return std::nullopt;
        }
        closest.hit.collider = collider(*closest.object, closest.part());
        return closest.hit;
    }

    /// Calls `visit` once for each part that touches the capsule.
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        Visit next = Visit::next;
        Candidates candidates([&](const btBroadphaseProxy& proxy) {
            const auto& object = *static_cast<const btCollisionObject*>(proxy.m_clientObject);
            const bool wanted = detail::may_touch(capsule, proxy) && sees(filter, object);
            for (int index = 0; wanted && index < detail::bullet_part_count(object) && next == Visit::next; ++index) {
                const detail::BulletPart part(object, index);
                if (filter.precision == OverlapPrecision::bounds || detail::touches(*world_, capsule, part)) {
                    next = visit(part.overlap(collider(object, part)));
                }
            }
        });
        const Bounds bounds = bounds_of(capsule);
        world_->getBroadphase()->aabbTest(to_bullet(bounds.low), to_bullet(bounds.high), candidates);
    }

    /// Returns where a part is and how its body moves, or nothing once it is gone.
    [[nodiscard]] std::optional<BodyState> body(BodyId id, PartId part) const override {
        if (id == scenery) {
            return BodyState{};
        }
        const btCollisionObject* object = find(id);
        if (object == nullptr || part >= static_cast<PartId>(detail::bullet_part_count(*object))) {
            return std::nullopt;
        }
        BodyState state{from_bullet(detail::BulletPart(*object, static_cast<int>(part)).at),
                        from_bullet(object->getWorldTransform().getOrigin())};
        if (const btCompoundShape* compound = detail::bullet_compound(*object)) {
            state.teleport_count = static_cast<std::uint32_t>(compound->getUpdateRevision());
        }
        if (const btRigidBody* body = btRigidBody::upcast(object)) {
            const float free = body->isStaticOrKinematicObject() ? 0.0f : 1.0f;
            const btMatrix3x3 inverse = body->getInvInertiaTensorWorld().scaled(body->getAngularFactor() * free);
            state.velocity = from_bullet(body->getLinearVelocity());
            state.angular_velocity = from_bullet(body->getAngularVelocity());
            state.inverse_mass = static_cast<float>(body->getInvMass()) * free;
            state.inverse_inertia = {from_bullet(inverse[0]), from_bullet(inverse[1]), from_bullet(inverse[2])};
        }
        return state;
    }

private:
    template <class Visitor> struct Candidates final : btBroadphaseAabbCallback {
        explicit Candidates(Visitor callback) : visit(callback) {}
        bool process(const btBroadphaseProxy* proxy) override { // btDbvtBroadphase goes on whatever this returns.
            visit(*proxy);
            return true;
        }
        Visitor visit;
    };

    [[nodiscard]] Collider collider(const btCollisionObject& object) const {
        const Solidity solidity = object.hasContactResponse() ? Solidity::solid : Solidity::sensor;
        return {id_of(object), PartId{0}, owner_for(object), layers_for(object), 0, solidity};
    }

    [[nodiscard]] Collider collider(const btCollisionObject& object, const detail::BulletPart& part) const {
        Collider touched = collider(object);
        touched.part = static_cast<PartId>(part.index);
        touched.tag = tag_for(object, *part.native);
        return touched;
    }

    [[nodiscard]] bool sees(const Filter& filter, const btCollisionObject& object) const {
        return accepts(filter, collider(object));
    }

    btCollisionWorld* world_;
};

} // namespace whipcord
