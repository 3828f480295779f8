// Whipcord's CollisionQuery on PhysX 5. Nothing else in the library includes this header.
#pragma once

#include "../core/collision_query.hpp"
#include "body_registry.hpp"
#include "physx_types.hpp"

#include <PxRigidDynamic.h>
#include <PxScene.h>
#include <PxShape.h>
#include <geometry/PxBoxGeometry.h>
#include <geometry/PxCapsuleGeometry.h>
#include <geometry/PxSphereGeometry.h>

#include <array>
#include <cstdint>
#include <optional>

namespace whipcord {

/// Answers Whipcord's queries from a PhysX scene. Any number of threads may query while nothing writes to the scene.
/// To give shapes your own owners, layers and tags, derive from it and override `owner_for`, `layers_for` and
/// `tag_for`.
///
/// Call `enrol` for each actor that can move or be removed, and `forget` before you release it.
///
/// A part is one of an actor's shapes. PhysX renumbers them when one is detached, so a change in their number counts
/// as a teleport of them all. A trigger shape is a sensor, and needs `PxShapeFlag::eSCENE_QUERY_SHAPE` to be seen.
class PhysXQuery : public CollisionQuery, public BodyRegistry<physx::PxRigidActor> {
public:
    /// Borrows the scene, which must outlive the query.
    explicit PhysXQuery(const physx::PxScene& scene) : scene_(&scene) {}

    /// Returns the entity that a shape belongs to. By default it is `word1` of its query filter data; 0 means none.
    [[nodiscard]] virtual OwnerId owner_for([[maybe_unused]] const physx::PxRigidActor& actor,
                                            const physx::PxShape& shape) const {
        const std::uint32_t owner = shape.getQueryFilterData().word1;
        return owner != 0 ? OwnerId{owner} : OwnerId::none;
    }

    /// Returns the layers that a shape is on. By default they are `word0` of its query filter data, or 1 if that is 0.
    [[nodiscard]] virtual LayerMask layers_for([[maybe_unused]] const physx::PxRigidActor& actor,
                                               const physx::PxShape& shape) const {
        return maximum<LayerMask>(shape.getQueryFilterData().word0, 1);
    }

    /// Returns the tag of a shape. By default it is `word2` of its query filter data.
    [[nodiscard]] virtual Tag tag_for([[maybe_unused]] const physx::PxRigidActor& actor,
                                      const physx::PxShape& shape) const {
        return shape.getQueryFilterData().word2;
    }

    /// Returns the first touch of a moving sphere, if there is one.
    [[nodiscard]] std::optional<Hit> cast(const Cast& cast, const Filter& filter) const override {
        using physx::PxHitFlag;
        const float reach = distance(cast.from, cast.to);
        const physx::PxVec3 direction = to_physx(normalise_or(cast.to - cast.from, {0.0f, 1.0f, 0.0f}));
        const physx::PxHitFlags flags = PxHitFlag::eDEFAULT | PxHitFlag::eMESH_BOTH_SIDES;
        Accepts accepts(*this, filter, physx::PxQueryHitType::eBLOCK);
        if (cast.radius == 0.0f) {
            physx::PxRaycastBuffer ray;
            scene_->raycast(to_physx(cast.from), direction, reach, ray, flags, filtered(), &accepts);
            return ray.hasBlock ? std::optional(hit(cast, ray.block, ray.block)) : std::nullopt;
        }
        // The default sweep now and then hits a box that it passes.
        physx::PxSweepBuffer sweep;
        scene_->sweep(physx::PxSphereGeometry(cast.radius), to_physx(Pose{cast.from}), direction, reach, sweep,
                      flags | PxHitFlag::ePRECISE_SWEEP, filtered(), &accepts);
        return sweep.hasBlock ? std::optional(hit(cast, sweep.block, sweep.block)) : std::nullopt;
    }

    /// Calls `visit` once for each part that touches the capsule.
    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) const override {
        constexpr float least_size = 1e-4f; // PhysX refuses a capsule with no length or no radius.
        const glm::vec3 half = (capsule.end - capsule.start) / 2.0f;
        const glm::vec3 x_axis(1.0f, 0.0f, 0.0f);
        const physx::PxCapsuleGeometry shape(maximum(capsule.radius, least_size), maximum(length(half), least_size));
        const Pose at{capsule.start + half, rotation_between(x_axis, normalise_or(half, x_axis))};
        Accepts accepts(*this, filter, physx::PxQueryHitType::eTOUCH);
        Visitor visitor(*this, visit);
        scene_->overlap(shape, to_physx(at), visitor, filtered(), &accepts);
    }

    /// Returns where a part is and how its body moves, or nothing once it is gone. A kinematic actor has a velocity
    /// only if `setKinematicTarget` moved it in the last step.
    [[nodiscard]] std::optional<BodyState> body(BodyId id, PartId part) const override {
        if (id == scenery) {
            return BodyState{};
        }
        const physx::PxRigidActor* actor = find(id);
        if (actor == nullptr || actor->getScene() == nullptr || part >= PartId{actor->getNbShapes()}) {
            return std::nullopt;
        }
        const physx::PxTransform pose = actor->getGlobalPose();
        BodyState state{from_physx(pose * shape_at(*actor, static_cast<physx::PxU32>(part))->getLocalPose()),
                        from_physx(pose.p)};
        state.teleport_count = actor->getNbShapes();
        if (const auto* body = actor->is<physx::PxRigidBody>()) {
            const Pose centre = from_physx(pose * body->getCMassLocalPose());
            state.centre_of_mass = centre.position;
            state.velocity = from_physx(body->getLinearVelocity());
            state.angular_velocity = from_physx(body->getAngularVelocity());
            if (!body->getRigidBodyFlags().isSet(physx::PxRigidBodyFlag::eKINEMATIC)) {
                state.inverse_mass = body->getInvMass();
                for (glm::length_t axis = 0; axis < 3; ++axis) {
                    const glm::vec3 own = unrotate(centre.rotation, glm::mat3(1.0f)[axis]);
                    state.inverse_inertia[axis] =
                        rotate(centre.rotation, own * from_physx(body->getMassSpaceInvInertiaTensor()));
                }
            }
        }
        return state;
    }

private:
    struct Accepts final : physx::PxQueryFilterCallback {
        using Verdict = physx::PxQueryHitType::Enum;
        Accepts(const PhysXQuery& asker, const Filter& wanted, Verdict as) : query(asker), filter(wanted), kind(as) {}
        Verdict preFilter(const physx::PxFilterData& /*data*/, const physx::PxShape* shape,
                          const physx::PxRigidActor* actor, physx::PxHitFlags& /*flags*/) override {
            return accepts(filter, query.collider(*actor, *shape)) ? kind : physx::PxQueryHitType::eNONE;
        }
        Verdict postFilter(const physx::PxFilterData& /*data*/, const physx::PxQueryHit& /*hit*/,
                           const physx::PxShape* /*shape*/, const physx::PxRigidActor* /*actor*/) override {
            return kind;
        }
        const PhysXQuery& query;
        const Filter& filter;
        Verdict kind;
    };

    // A plain buffer would drop what does not fit. This is called again each time that its buffer is full.
    struct Visitor final : physx::PxOverlapCallback {
        Visitor(const PhysXQuery& asker, OverlapVisitor callback)
            : physx::PxOverlapCallback(nullptr, 0), query(asker), visit(callback) {
            touches = buffer.data();
            maxNbTouches = static_cast<physx::PxU32>(buffer.size());
        }
        physx::PxAgain processTouches(const physx::PxOverlapHit* found, physx::PxU32 count) override {
            for (physx::PxU32 i = 0; i < count && next == Visit::next; ++i) {
                next = visit(query.overlap_of(found[i]));
            }
            return next == Visit::next;
        }
        const PhysXQuery& query;
        OverlapVisitor visit;
        std::array<physx::PxOverlapHit, 16> buffer;
        Visit next = Visit::next;
    };

    static physx::PxQueryFilterData filtered() {
        using physx::PxQueryFlag;
        return physx::PxQueryFilterData(PxQueryFlag::eSTATIC | PxQueryFlag::eDYNAMIC | PxQueryFlag::ePREFILTER);
    }

    static const physx::PxShape* shape_at(const physx::PxRigidActor& actor, physx::PxU32 index) {
        physx::PxShape* shape = nullptr;
        actor.getShapes(&shape, 1, index);
        return shape;
    }

    [[nodiscard]] Collider collider(const physx::PxRigidActor& actor, const physx::PxShape& shape) const {
        const bool sensor = shape.getFlags().isSet(physx::PxShapeFlag::eTRIGGER_SHAPE);
        return {id_of(actor),
                PartId{0},
                owner_for(actor, shape),
                layers_for(actor, shape),
                0,
                sensor ? Solidity::sensor : Solidity::solid};
    }

    [[nodiscard]] Collider collider(const physx::PxActorShape& touched) const {
        Collider found = collider(*touched.actor, *touched.shape);
        physx::PxU32 index = 0;
        while (index + 1 < touched.actor->getNbShapes() && shape_at(*touched.actor, index) != touched.shape) {
            ++index;
        }
        found.part = PartId{index};
        found.tag = tag_for(*touched.actor, *touched.shape);
        return found;
    }

    [[nodiscard]] Hit hit(const Cast& cast, const physx::PxActorShape& touched, const physx::PxLocationHit& at) const {
        const glm::vec3 back = normalise_or(cast.from - cast.to, {0.0f, 1.0f, 0.0f});
        const glm::vec3 normal = normalise_or(from_physx(at.normal), back);
        const bool ahead = at.distance > 0.0f; // A cast that starts in a shape gives the point (0, 0, 0).
        return {collider(touched), ahead ? at.distance / distance(cast.from, cast.to) : 0.0f,
                ahead ? from_physx(at.position) : cast.from, ahead && dot(normal, back) < 0.0f ? -normal : normal};
    }

    [[nodiscard]] Overlap overlap_of(const physx::PxActorShape& touched) const {
        Overlap found{collider(touched), std::nullopt,
                      from_physx(touched.actor->getGlobalPose() * touched.shape->getLocalPose())};
        const physx::PxGeometry& geometry = touched.shape->getGeometry();
        if (geometry.getType() == physx::PxGeometryType::eSPHERE) {
            found.shape = Shape::sphere(static_cast<const physx::PxSphereGeometry&>(geometry).radius);
        } else if (geometry.getType() == physx::PxGeometryType::eBOX) {
            found.shape = Shape::box(from_physx(static_cast<const physx::PxBoxGeometry&>(geometry).halfExtents));
        } else if (geometry.getType() == physx::PxGeometryType::eCAPSULE) { // It lies along X, and ours along Y.
            const auto& capsule = static_cast<const physx::PxCapsuleGeometry&>(geometry);
            found.shape = Shape::capsule(capsule.halfHeight, capsule.radius);
            found.pose.rotation = compose(found.pose.rotation, rotation_about({0.0f, 0.0f, 1.0f}, -pi / 2.0f));
        }
        return found;
    }

    const physx::PxScene* scene_;
};

} // namespace whipcord
