// The parts of a Bullet object, and the narrow tests against one of them.
#pragma once

#include "../../core/collision_query.hpp"
#include "../bullet_types.hpp"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>

#include <optional>

namespace whipcord::detail {

inline const btCompoundShape* bullet_compound(const btCollisionObject& object) {
    const btCollisionShape* shape = object.getCollisionShape();
    return shape->isCompound() ? static_cast<const btCompoundShape*>(shape) : nullptr;
}

inline int bullet_part_count(const btCollisionObject& object) {
    const btCompoundShape* compound = bullet_compound(object);
    return compound != nullptr ? compound->getNumChildShapes() : 1;
}

/// A child of an object's outermost compound, or else its one shape.
struct BulletPart {
    BulletPart(const btCollisionObject& object, int child)
        : native(object.getCollisionShape()), at(object.getWorldTransform()), index(child) {
        if (const btCompoundShape* compound = bullet_compound(object)) {
            native = compound->getChildShape(child);
            at = at * compound->getChildTransform(child);
        }
    }

    template <class T> [[nodiscard]] const T& as() const { return *static_cast<const T*>(native); }

    [[nodiscard]] Overlap overlap(const Collider& collider) const {
        Overlap found{collider, std::nullopt, from_bullet(at)};
        if (native->getShapeType() == SPHERE_SHAPE_PROXYTYPE) {
            found.shape = Shape::sphere(static_cast<float>(as<btSphereShape>().getRadius()));
        } else if (native->getShapeType() == BOX_SHAPE_PROXYTYPE) {
            found.shape = Shape::box(from_bullet(as<btBoxShape>().getHalfExtentsWithMargin()));
        } else if (native->getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
            const auto& capsule = as<btCapsuleShape>();
            glm::vec3 axis(0.0f);
            axis[static_cast<glm::length_t>(capsule.getUpAxis())] = 1.0f;
            found.shape =
                Shape::capsule(static_cast<float>(capsule.getHalfHeight()), static_cast<float>(capsule.getRadius()));
            found.pose.rotation = compose(found.pose.rotation, rotation_between({0.0f, 1.0f, 0.0f}, axis));
        }
        return found;
    }

    [[nodiscard]] Bounds bounds() const {
        btVector3 low;
        btVector3 high;
        native->getAabb(at, low, high);
        return {from_bullet(low), from_bullet(high)};
    }

    const btCollisionShape* native;
    btTransform at;
    int index;
};

/// Keeps the first touch of a ray or a sphere among the objects that `wanted` lets through.
template <class Wanted>
struct BulletCast final : btCollisionWorld::RayResultCallback, btCollisionWorld::ConvexResultCallback {
    BulletCast(const Cast& asked, Wanted filter) : cast(asked), wanted(filter), sphere(asked.radius) {
        m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest; // The default test is centimetres off.
    }

    void run(const btCollisionWorld& world) {
        if (cast.radius > 0.0f) {
            world.convexSweepTest(&sphere, to_bullet(Pose{cast.from}), to_bullet(Pose{cast.to}), *this);
        } else {
            world.rayTest(to_bullet(cast.from), to_bullet(cast.to), *this);
        }
    }

    /// Returns the part that was hit. Bullet names only the innermost child or triangle, which is not enough for a
    /// compound or a mesh inside a compound. So each child near the hit gets the cast again.
    [[nodiscard]] BulletPart part() const {
        const btTransform from = to_bullet(Pose{cast.from});
        const btTransform to = to_bullet(Pose{cast.to});
        const Bounds around = expanded({hit.point, hit.point}, CONVEX_DISTANCE_MARGIN);
        auto* whole = const_cast<btCollisionObject*>(object);
        BulletCast again(cast, wanted);
        BulletPart first(*object, 0);
        for (int index = 0, count = bullet_part_count(*object); count > 1 && index < count; ++index) {
            const BulletPart child(*object, index);
            if (!touches(around, child.bounds())) {
                continue;
            }
            again.object = nullptr;
            if (cast.radius > 0.0f) {
                btCollisionWorld::objectQuerySingle(&sphere, from, to, whole, child.native, child.at, again, 0);
            } else {
                btCollisionWorld::rayTestSingle(from, to, whole, child.native, child.at, again);
            }
            first = again.object != nullptr ? child : first;
        }
        return first;
    }

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return wanted(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
    }

    btScalar addSingleResult(btCollisionWorld::LocalRayResult& found, bool /*in_world*/) override {
        const btVector3 point = to_bullet(cast.from).lerp(to_bullet(cast.to), found.m_hitFraction);
        btCollisionWorld::LocalConvexResult same(found.m_collisionObject, found.m_localShapeInfo,
                                                 found.m_hitNormalLocal, point, found.m_hitFraction);
        return RayResultCallback::m_closestHitFraction = addSingleResult(same, true);
    }

    // Whatever their names say, the point and the normal are in world space.
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& found, bool /*in_world*/) override {
        object = found.m_hitCollisionObject;
        hit.fraction = static_cast<float>(found.m_hitFraction);
        hit.point = from_bullet(found.m_hitPointLocal);
        hit.normal = from_bullet(found.m_hitNormalLocal);
        return ConvexResultCallback::m_closestHitFraction = found.m_hitFraction;
    }

    const Cast& cast;
    Wanted wanted;
    btSphereShape sphere;
    const btCollisionObject* object = nullptr;
    Hit hit;
};

/// The box around a slanted capsule is mostly empty. This looks for a plane between the capsule and a proxy's box.
inline bool may_touch(const Capsule& capsule, const btBroadphaseProxy& proxy) {
    const glm::vec3 size = from_bullet(proxy.m_aabbMax - proxy.m_aabbMin);
    const glm::vec3 centre = from_bullet(proxy.m_aabbMin) + size * 0.5f - capsule.start;
    const glm::vec3 along = capsule.end - capsule.start;
    const glm::vec3 away = centre - along * saturate(dot(centre, along) / maximum(length_squared(along), 1e-12f));
    const glm::vec3 absolute(std::fabs(away.x), std::fabs(away.y), std::fabs(away.z));
    const float gap = length_squared(away) - 0.5f * dot(absolute, size);
    return gap <= 0.0f || gap <= capsule.radius * length(away);
}

inline bool touches(btCollisionWorld& world, const Capsule& capsule, const BulletPart& part) {
    struct Contact final : btCollisionWorld::ContactResultCallback {
        btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper*, int, int,
                                 const btCollisionObjectWrapper*, int, int) override {
            return gap = minimum(gap, point.getDistance()); // Near misses are reported too.
        }
        btScalar gap = 1;
    } contact;
    const glm::vec3 along = capsule.end - capsule.start;
    const glm::quat turn = rotation_between({0.0f, 1.0f, 0.0f}, normalise_or(along, {0.0f, 1.0f, 0.0f}));
    btCapsuleShape shape(capsule.radius, length(along));
    btCollisionObject probe;
    btCollisionObject other;
    probe.setCollisionShape(&shape);
    probe.setWorldTransform(to_bullet(Pose{capsule.start + along / 2.0f, turn}));
    other.setCollisionShape(const_cast<btCollisionShape*>(part.native));
    other.setWorldTransform(part.at);
    world.contactPairTest(&probe, &other, contact);
    return contact.gap <= 0;
}

} // namespace whipcord::detail
