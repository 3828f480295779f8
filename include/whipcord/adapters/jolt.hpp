// Whipcord's CollisionQuery on Jolt Physics 5. Nothing else in the library includes this header.
#pragma once

#include <Jolt/Jolt.h> // Before any other Jolt header.

#include "../core/collision_query.hpp"
#include "detail/jolt_part.hpp"
#include "jolt_types.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <cstdint>
#include <optional>
#include <utility>

namespace whipcord {

/// Says whether a `JoltQuery` locks each body that it reads.
enum class JoltLocks : std::uint8_t {
    take, ///< It does, so other threads may change bodies meanwhile.
    skip, ///< It uses Jolt's faster interfaces with no locks. No thread may change a body during a query.
};

/// Answers Whipcord's queries from a Jolt world. Any number of threads may query at once, but none during
/// `PhysicsSystem::Update`. To give bodies your own owners, layers and tags, derive from it and override
/// `owner_for`, `layers_for` and `tag_for`.
///
/// A part is a child of the body's outermost compound. Jolt renumbers the children of a mutable compound when one is
/// removed, so a change in their number counts as a teleport of them all. To avoid that, give each child its own user
/// data, from 1 to 2^31 - 1. Its part id then comes from that number, and never changes.
class JoltQuery : public CollisionQuery {
public:
    /// Borrows the world, which must outlive the query.
    explicit JoltQuery(const JPH::PhysicsSystem& system, JoltLocks locks = JoltLocks::take)
        : system_(&system), locks_(locks) {}

    /// Returns the entity that a body belongs to. By default it is the body's user data, and 0 means none.
    [[nodiscard]] virtual OwnerId owner_for(const JPH::Body& body) const {
        return body.GetUserData() != 0 ? OwnerId{body.GetUserData()} : OwnerId::none;
    }

    /// Returns the layers that a body is on. By default its object layer, modulo 64, is the number of one bit.
    [[nodiscard]] virtual LayerMask layers_for(const JPH::Body& body) const {
        return 1ULL << body.GetObjectLayer() % 64U;
    }

    /// Returns the tag of the place that was touched. By default it is the user data of the part's shape.
    /// `body.GetShape()->GetMaterial(leaf)` gives the material there.
    [[nodiscard]] virtual Tag tag_for([[maybe_unused]] const JPH::Body& body, const JPH::Shape& part,
                                      [[maybe_unused]] JPH::SubShapeID leaf) const {
        return part.GetUserData();
    }

    /// Returns the first touch of a moving sphere, if there is one.
    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        const JPH::RVec3 from(to_jolt(cast.from));
        const JPH::Vec3 path = to_jolt(cast.to - cast.from);
        const Accepts accepts(*this, filter);
        if (cast.radius == 0.0f) {
            JPH::RayCastSettings settings;
            settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
            JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> ray;
            narrow_phase().CastRay({from, path}, settings, ray, {}, {}, accepts);
            const JPH::RayCastResult& found = ray.mHit;
            return ray.HadHit() ? hit(cast, found.mBodyID, found.mSubShapeID2, found.mFraction, path * found.mFraction)
                                : std::nullopt;
        }
        const JPH::SphereShape sphere(cast.radius);
        sphere.SetEmbedded();
        JPH::ShapeCastSettings settings;
        settings.mBackFaceModeTriangles = JPH::EBackFaceMode::CollideWithBackFaces;
        settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll; // Or a mesh's edges give a face's normal.
        ClosestAhead sweep(path);
        narrow_phase().CastShape({&sphere, JPH::Vec3::sReplicate(1.0f), JPH::RMat44::sTranslation(from), path},
                                 settings, from, sweep, {}, {}, accepts);
        const JPH::ShapeCastResult& found = sweep.mHit; // Its point is relative to `from`, and its axis points inwards.
        return sweep.HadHit() ? hit(cast, found.mBodyID2, found.mSubShapeID2, found.mFraction, found.mContactPointOn2,
                                    -found.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY()))
                              : std::nullopt;
    }

    /// Calls `visit` once for each part that touches the capsule.
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        constexpr float least_size = 1e-4f; // Jolt refuses a capsule with no length or no radius.
        Visitor visitor(*this, visit);
        const JPH::Vec3 half = to_jolt(capsule.end - capsule.start) / 2.0f;
        const JPH::RVec3 centre(to_jolt(capsule.start) + half);
        const JPH::CapsuleShape shape(maximum(half.Length(), least_size), maximum(capsule.radius, least_size));
        shape.SetEmbedded();
        const auto at = JPH::RMat44::sRotationTranslation(JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), half), centre);
        JPH::CollideShapeSettings settings;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        narrow_phase().CollideShape(&shape, JPH::Vec3::sReplicate(1.0f), at, settings, centre, visitor, {}, {},
                                    Accepts(*this, filter));
    }

    /// Returns where a part is and how its body moves, or nothing once it is gone.
    [[nodiscard]] std::optional<BodyState> body(BodyId id, PartId part) const override {
        const JPH::BodyLockRead lock(bodies(), to_jolt(id));
        if (!lock.SucceededAndIsInBroadPhase()) { // A removed body still locks, until it is destroyed.
            return std::nullopt;
        }
        const JPH::Body& body = lock.GetBody();
        BodyState state;
        if (!detail::locate_jolt_part(body, part, state)) {
            return std::nullopt;
        }
        state.centre_of_mass = from_jolt(JPH::Vec3(body.GetCenterOfMassPosition()));
        state.velocity = from_jolt(body.GetLinearVelocity());
        state.angular_velocity = from_jolt(body.GetAngularVelocity());
        if (body.IsDynamic()) {
            const JPH::Mat44 inverse = body.GetInverseInertia();
            state.inverse_mass = body.GetMotionProperties()->GetInverseMass();
            state.inverse_inertia = {from_jolt(inverse.GetAxisX()), from_jolt(inverse.GetAxisY()),
                                     from_jolt(inverse.GetAxisZ())};
        }
        return state;
    }

private:
    struct Accepts final : JPH::BodyFilter {
        Accepts(const JoltQuery& asker, const Filter& wanted) : query(asker), filter(wanted) {}
        bool ShouldCollideLocked(const JPH::Body& body) const override { return accepts(filter, query.collider(body)); }
        const JoltQuery& query;
        const Filter& filter;
    };

    // A sphere that starts on a triangle and moves away from it is let go, as it is by a convex shape.
    struct ClosestAhead final : JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> {
        explicit ClosestAhead(JPH::Vec3Arg travel) : path(travel) {}
        void AddHit(const JPH::ShapeCastResult& found) override {
            if (found.mFraction > 0.0f || found.mPenetrationAxis.Dot(path) > 0.0f) {
                ClosestHitCollisionCollector::AddHit(found);
            }
        }
        JPH::Vec3 path;
    };

    struct Visitor final : JPH::CollideShapeCollector {
        Visitor(const JoltQuery& asker, OverlapVisitor callback) : query(asker), visit(callback) {}
        void OnBody(const JPH::Body& locked) override { body = &locked, last.reset(); }
        void AddHit(const JPH::CollideShapeResult& found) override {
            const detail::JoltPart part(*body, found.mSubShapeID2);
            const bool fresh = std::exchange(last, part.index) != part.index; // A mesh comes once for each triangle.
            if (fresh && !ShouldEarlyOut() &&
                visit({query.collider(*body, part, found.mSubShapeID2), part.shape(), part.pose()}) == Visit::stop) {
                ForceEarlyOut();
            }
        }
        const JoltQuery& query;
        OverlapVisitor visit;
        const JPH::Body* body = nullptr;
        std::optional<JPH::uint32> last;
    };

    [[nodiscard]] const JPH::NarrowPhaseQuery& narrow_phase() const {
        return locks_ == JoltLocks::take ? system_->GetNarrowPhaseQuery() : system_->GetNarrowPhaseQueryNoLock();
    }

    [[nodiscard]] const JPH::BodyLockInterface& bodies() const {
        if (locks_ == JoltLocks::take) {
            return system_->GetBodyLockInterface();
        }
        return system_->GetBodyLockInterfaceNoLock();
    }

    [[nodiscard]] Collider collider(const JPH::Body& body) const {
        const Solidity solidity = body.IsSensor() ? Solidity::sensor : Solidity::solid;
        return {from_jolt(body.GetID()), PartId{0}, owner_for(body), layers_for(body), 0, solidity};
    }

    [[nodiscard]] Collider collider(const JPH::Body& body, const detail::JoltPart& part, JPH::SubShapeID leaf) const {
        Collider touched = collider(body);
        touched.part = part.id();
        touched.tag = tag_for(body, *part.placed.mShape, leaf);
        return touched;
    }

    // A ray's result has no normal, so that is asked of the body, which gives a triangle's front.
    [[nodiscard]] std::optional<Hit> hit(const Cast& cast, JPH::BodyID id, JPH::SubShapeID leaf, float fraction,
                                         JPH::Vec3Arg offset, std::optional<JPH::Vec3> normal = {}) const {
        const JPH::BodyLockRead lock(bodies(), id);
        if (!lock.Succeeded()) {
            return std::nullopt;
        }
        const JPH::Body& body = lock.GetBody();
        const JPH::Vec3 point = to_jolt(cast.from) + offset;
        if (!normal) {
            const JPH::Vec3 front = body.GetWorldSpaceSurfaceNormal(leaf, JPH::RVec3(point));
            normal = front.Dot(offset) > 0.0f ? -front : front;
        }
        return Hit{collider(body, detail::JoltPart(body, leaf), leaf), fraction, from_jolt(point), from_jolt(*normal)};
    }

    const JPH::PhysicsSystem* system_;
    JoltLocks locks_;
};

} // namespace whipcord
