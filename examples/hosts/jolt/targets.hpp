// A blade against Jolt's ragdolls and compounds. Step it after PhysicsSystem::Update.
#pragma once

#include "hosts/dummy.hpp"
#include "hosts/jolt/query.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>
#include <whipcord/blade.hpp>

namespace hosts::jolt {

/// Each hit pushes what it touched, as would `mass` kilograms at the blade's speed.
inline whipcord::BladeOutput step_blade(JPH::PhysicsSystem& system, whipcord::Blade& blade,
                                        const whipcord::BladeInput& input, float mass, float dt) {
    const whipcord::BladeOutput out = blade.step(Query(system), input, dt);
    for (const whipcord::BladeEvent& hit : out.events) {
        system.GetBodyInterface().AddImpulse(to_jolt(hit.collider.body), to_jolt(hit.relative_velocity * mass),
                                             to_jolt(hit.point));
    }
    return out;
}

inline JPH::Ref<JPH::Shape> tagged(JPH::Shape* shape, whipcord::Tag tag) {
    shape->SetUserData(tag);
    return shape;
}

/// Every body gets the owner as its user data, so one attack hits the whole ragdoll once.
inline JPH::Ref<JPH::Ragdoll> add_ragdoll(JPH::PhysicsSystem& system, const glm::vec3& soles, whipcord::OwnerId owner,
                                          JPH::ObjectLayer layer) {
    const auto above = [&](float height) { return to_jolt(soles + glm::vec3(0.0f, height, 0.0f)); };
    const JPH::Ref<JPH::RagdollSettings> settings = new JPH::RagdollSettings;
    settings->mSkeleton = new JPH::Skeleton;
    for (const DummyBone& bone : dummy_bones) {
        const int parent = settings->mSkeleton->GetJointCount() - 1;
        settings->mSkeleton->AddJoint("bone", parent);
        JPH::RagdollSettings::Part& part = settings->mParts.emplace_back();
        part.SetShape(tagged(new JPH::CapsuleShape(bone.half_height, bone.radius), bone.zone));
        part.mPosition = above(bone.height);
        part.mObjectLayer = layer;
        part.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        part.mMassPropertiesOverride.mMass = bone.mass;
        if (parent >= 0) {
            const JPH::Ref<JPH::SwingTwistConstraintSettings> joint = new JPH::SwingTwistConstraintSettings;
            joint->mPosition1 = joint->mPosition2 = above(bone.joint_height());
            joint->mTwistAxis1 = joint->mTwistAxis2 = JPH::Vec3::sAxisY();
            joint->mPlaneAxis1 = joint->mPlaneAxis2 = JPH::Vec3::sAxisZ();
            joint->mNormalHalfConeAngle = joint->mPlaneHalfConeAngle = 0.6f;
            part.mToParent = joint;
        }
    }
    settings->DisableParentChildCollisions();
    const auto number = static_cast<JPH::uint64>(owner);
    JPH::Ref<JPH::Ragdoll> ragdoll = settings->CreateRagdoll(static_cast<JPH::uint32>(number), number, &system);
    ragdoll->AddToPhysicsSystem(JPH::EActivation::Activate);
    return ragdoll;
}

/// A hit names the child that it touched: its index is the part, and its shape's user data the tag.
inline whipcord::BodyId add_quintain(JPH::PhysicsSystem& system, const glm::vec3& centre, JPH::ObjectLayer layer) {
    JPH::StaticCompoundShapeSettings parts;
    parts.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                   tagged(new JPH::CapsuleShape(post_half_height, post_radius), zones::post));
    parts.AddShape(to_jolt(shield_centre), JPH::Quat::sIdentity(),
                   tagged(new JPH::BoxShape(to_jolt(shield_half_extents), 0.0f), zones::shield));
    const JPH::BodyCreationSettings body(parts.Create().Get(), to_jolt(centre), JPH::Quat::sIdentity(),
                                         JPH::EMotionType::Static, layer);
    return from_jolt(system.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::DontActivate));
}

} // namespace hosts::jolt
