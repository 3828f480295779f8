// A bridge's colliders as Jolt's kinematic boxes. Riders move by their ground velocity, so they take no `carry`.
#pragma once

#include "hosts/jolt/query.hpp"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <whipcord/bridge.hpp>

#include <algorithm>
#include <vector>

namespace hosts::jolt {

class Deck {
public:
    /// Jolt rebuilds a whole broad-phase tree when one body in it moves, so boxes wait in the layer of fixed things.
    /// Give a bridge that can be cut an `owner`, and ignore that owner in `BridgeInput::filter`.
    Deck(JPH::BodyInterface& bodies, const whipcord::Bridge& bridge, JPH::ObjectLayer fixed, JPH::ObjectLayer moving,
         whipcord::OwnerId owner = whipcord::OwnerId::none)
        : bodies_(bodies), fixed_layer_(fixed), moving_layer_(moving), solid_(bridge.collider_count(), true) {
        for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
            const whipcord::Pose pose = bridge.collider(i).pose;
            const JPH::Vec3 half = to_jolt(bridge.collider_shape(i).half_extents);
            JPH::BodyCreationSettings box(new JPH::BoxShape(half, 0.0f), // Rounded edges would make every seam a rut.
                                          to_jolt(pose.position), to_jolt(pose.rotation), JPH::EMotionType::Kinematic,
                                          fixed);
            box.mFriction = 0.8f;
            box.mAllowSleeping = false; // `follow` stops the boxes that nothing is near.
            box.mUserData = owner == whipcord::OwnerId::none ? 0 : static_cast<JPH::uint64>(owner);
            placed_.push_back(pose);
            boxes_.push_back(from_jolt(bodies.CreateAndAddBody(box, JPH::EActivation::DontActivate)));
        }
    }
    Deck(const Deck&) = delete;
    Deck& operator=(const Deck&) = delete;
    ~Deck() {
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            if (solid_[i]) {
                bodies_.RemoveBody(box(i));
            }
            bodies_.DestroyBody(box(i));
        }
    }

    /// The body of each box, for `BridgeQuery`.
    [[nodiscard]] whipcord::Span<const whipcord::BodyId> boxes() const { return boxes_; }

    /// After the bridge's step and before the players'. `volumes` hold whatever may touch the deck in this tick.
    void follow(const whipcord::Bridge& bridge, whipcord::Span<const whipcord::Capsule> volumes, float dt) {
        follow_damage(bridge);
        const whipcord::NearBridgeColliders nearby = bridge.colliders_near(volumes, placed_);
        if (!std::equal(moving_.begin(), moving_.end(), nearby.indices.begin(), nearby.indices.end())) {
            change_moving(bridge, nearby);
        }
        for (const std::uint16_t index : moving_) {
            const whipcord::Pose after = bridge.collider(index).pose;
            bodies_.MoveKinematic(box(index), to_jolt(after.position), to_jolt(after.rotation), dt);
            placed_[index] = after;
        }
    }

private:
    [[nodiscard]] JPH::BodyID box(std::size_t index) const { return to_jolt(boxes_[index]); }

    /// Stops the boxes that have left the list, and brings those that have joined it up to date.
    void change_moving(const whipcord::Bridge& bridge, const whipcord::NearBridgeColliders& nearby) {
        for (const std::uint16_t index : moving_) {
            if (!std::binary_search(nearby.indices.begin(), nearby.indices.end(), index)) {
                bodies_.DeactivateBody(box(index)); // Or it would sail on at its last velocity.
            }
        }
        for (const std::uint16_t index : nearby.indices) {
            if (!std::binary_search(moving_.begin(), moving_.end(), index)) { // Catching up must give it no speed.
                recruit(index, nearby);
                put(index, bridge.collider(index, 0.0f).pose);
            }
        }
        moving_.assign(nearby.indices.begin(), nearby.indices.end());
    }

    void put(std::size_t index, const whipcord::Pose& pose) {
        placed_[index] = pose;
        bodies_.SetPositionAndRotation(box(index), to_jolt(pose.position), to_jolt(pose.rotation),
                                       JPH::EActivation::DontActivate);
    }

    /// Puts a box in the moving layer. A change of layer is dear, so idle boxes go back only several at a time.
    void recruit(std::uint16_t index, const whipcord::NearBridgeColliders& nearby) {
        constexpr std::size_t most_idle = 6;
        if (std::find(recruits_.begin(), recruits_.end(), index) != recruits_.end()) {
            return;
        }
        if (recruits_.size() >= nearby.indices.size() + most_idle) {
            const auto busy = [&](std::uint16_t other) {
                return std::binary_search(nearby.indices.begin(), nearby.indices.end(), other);
            };
            const auto idle = std::partition(recruits_.begin(), recruits_.end(), busy);
            std::for_each(idle, recruits_.end(),
                          [&](std::uint16_t other) { bodies_.SetObjectLayer(box(other), fixed_layer_); });
            recruits_.erase(idle, recruits_.end());
        }
        bodies_.SetObjectLayer(box(index), moving_layer_);
        recruits_.push_back(index);
    }

    /// Takes out the boxes that a break has cost, and puts back those that a rollback has restored.
    void follow_damage(const whipcord::Bridge& bridge) {
        const whipcord::BridgeDamage& damage = bridge.state().damage;
        if (was_cut_ == bridge.is_cut() && lost_planks_ == damage.lost_planks) {
            return;
        }
        was_cut_ = bridge.is_cut();
        lost_planks_ = damage.lost_planks;
        for (std::size_t i = 0; i < boxes_.size(); ++i) {
            put(i, bridge.collider(i, 0.0f).pose);
            if (solid_[i] && !bridge.has_collider(i)) {
                bodies_.RemoveBody(box(i));
            } else if (!solid_[i] && bridge.has_collider(i)) {
                bodies_.AddBody(box(i), JPH::EActivation::DontActivate);
            }
            solid_[i] = bridge.has_collider(i);
        }
    }

    JPH::BodyInterface& bodies_;
    JPH::ObjectLayer fixed_layer_;
    JPH::ObjectLayer moving_layer_;
    std::vector<whipcord::BodyId> boxes_;
    std::vector<whipcord::Pose> placed_;  ///< Where Jolt has each box.
    std::vector<std::uint16_t> moving_;   ///< The boxes that moved in the last tick.
    std::vector<std::uint16_t> recruits_; ///< The boxes in the moving layer.
    std::vector<bool> solid_;
    decltype(whipcord::BridgeDamage::lost_planks) lost_planks_{};
    bool was_cut_ = false;
};

/// Calls `update`, which moves a CharacterVirtual, in such a way that a fast deck cannot stop it.
///
/// The character moves before its ground does. If the ground drops away by more than the character's padding, the
/// character hits it where it still is, and loses a whole tick's move. So it makes the move from that much higher.
template <class Update>
void ride(JPH::CharacterVirtual& character, float dt, JPH::TempAllocator& allocator, Update update) {
    if (!character.IsSupported()) {
        character.RefreshContacts({}, {}, {}, {}, allocator);
    }
    character.UpdateGroundVelocity();
    const JPH::Vec3 normal = character.GetGroundNormal();
    const float drop = character.IsSupported() ? -character.GetGroundVelocity().Dot(normal) * dt : 0.0f;
    const JPH::Vec3 lift = normal * std::max(drop, 0.0f);
    character.SetPosition(character.GetPosition() + lift);
    update();
    character.SetPosition(character.GetPosition() - lift);
}

} // namespace hosts::jolt
