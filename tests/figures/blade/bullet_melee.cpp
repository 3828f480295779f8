// A melee as a game plays it with Bullet: pose the hurtboxes, update their bounds, and cast five rays for each blade.
#include "melee.hpp"

#include <btBulletCollisionCommon.h>

#include <array>
#include <cstdint>
#include <deque>
#include <memory>

namespace blade_figures::bullet {

btVector3 vector_of(const glm::vec3& v) { return {v.x, v.y, v.z}; }

btTransform transform_of(const glm::vec3& position, const glm::quat& q) {
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), vector_of(position));
}

/// Bullet's own closest-hit callback, passing over the owners in a mask.
struct Sparing final : btCollisionWorld::ClosestRayResultCallback {
    Sparing(const btVector3& from, const btVector3& to, std::uint32_t owners)
        : ClosestRayResultCallback(from, to), spared(owners) {}

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return (spared & owner_bit(static_cast<const btCollisionObject*>(proxy->m_clientObject))) == 0;
    }

    static std::uint32_t owner_bit(const btCollisionObject* object) {
        return object != nullptr ? 1U << static_cast<std::uint32_t>(object->getUserIndex()) : 0U;
    }

    std::uint32_t spared;
};

enum class Layout : std::uint8_t { object_for_each_hurtbox, compound_for_each_character };

/// It keeps no pairs and runs no dynamics, and each capsule is rigid on one joint.
class Player {
public:
    Player(const Melee& melee, Layout layout) : melee_(&melee), layout_(layout) {
        broadphase_.m_deferedcollide = true;
        const PosedHurtboxes rest = melee.hurtboxes.pose(blade_puppet::rest());
        for (std::size_t i = 0; i < rest.capsules.size(); ++i) {
            const Capsule& capsule = rest.capsules[i];
            const int joint = melee.hurtboxes.hurtboxes()[i].start_joint;
            const glm::vec3 origin = joint_frame(blade_puppet::skeleton(), blade_puppet::rest(), joint).position;
            const glm::vec3 axis = normalise_or(capsule.end - capsule.start, {0, 1, 0});
            capsules_.emplace_back(capsule.radius, distance(capsule.start, capsule.end));
            offsets_.push_back(
                transform_of(mix(capsule.start, capsule.end, 0.5f) - origin, rotation_between({0, 1, 0}, axis)));
        }
        for (std::size_t character = 0; character < melee.characters; ++character) {
            btCompoundShape& compound = compounds_.emplace_back(false);
            for (btCapsuleShape& capsule : capsules_) {
                compound.addChildShape(btTransform::getIdentity(), &capsule);
                if (layout == Layout::object_for_each_hurtbox) {
                    add(capsule, character);
                }
            }
            if (layout == Layout::compound_for_each_character) {
                add(compound, character);
            }
        }
        pose_targets(0);
        broadphase_.optimize();
    }

    std::size_t play() {
        std::array<std::uint32_t, 32> spared{};
        std::size_t hits = 0;
        pose_targets(0);
        for (std::size_t tick = 1; tick <= Melee::ticks; ++tick) {
            pose_targets(tick);
            for (std::size_t blade = 0; blade < melee_->blades; ++blade) {
                const Pose& from = melee_->sword_of(blade, tick - 1);
                const Pose& to = melee_->sword_of(blade, tick);
                const btVector3 from_tip = vector_of(to_world(from, glm::vec3(0.0f, 1.0f, 0.0f)));
                const btVector3 to_tip = vector_of(to_world(to, glm::vec3(0.0f, 1.0f, 0.0f)));
                for (const float along : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
                    Sparing ray(vector_of(from.position).lerp(from_tip, along),
                                vector_of(to.position).lerp(to_tip, along), spared[blade] | 1U << blade);
                    world_.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
                    spared[blade] |= Sparing::owner_bit(ray.m_collisionObject);
                    hits += ray.hasHit() ? 1U : 0U;
                }
            }
        }
        return hits;
    }

private:
    void add(btCollisionShape& shape, std::size_t character) {
        btCollisionObject& object = objects_.emplace_back();
        object.setCollisionShape(&shape);
        object.setUserIndex(static_cast<int>(character));
        world_.addCollisionObject(&object, btBroadphaseProxy::DefaultFilter, 0);
    }

    void pose_targets(std::size_t tick) {
        std::array<btTransform, blade_puppet::joint_count> joints;
        for (std::size_t character = 0; character < melee_->characters; ++character) {
            const JointTransform& root = melee_->root_of(character, tick);
            const blade_puppet::PuppetPose& pose = melee_->pose_of(character, tick);
            joints[0] = transform_of(root.position, root.rotation) * transform_of(pose[0].position, pose[0].rotation);
            for (std::size_t i = 1; i < joints.size(); ++i) {
                joints[i] = joints[static_cast<std::size_t>(blade_puppet::parents[i])] *
                            transform_of(pose[i].position, pose[i].rotation);
            }
            for (std::size_t i = 0; i < offsets_.size(); ++i) {
                const btTransform placed =
                    joints[static_cast<std::size_t>(melee_->hurtboxes.hurtboxes()[i].start_joint)] * offsets_[i];
                if (layout_ == Layout::object_for_each_hurtbox) {
                    objects_[character * offsets_.size() + i].setWorldTransform(placed);
                } else {
                    compounds_[character].updateChildTransform(static_cast<int>(i), placed, i + 1 == offsets_.size());
                }
            }
        }
        world_.updateAabbs();
    }

    const Melee* melee_;
    Layout layout_;
    std::deque<btCapsuleShape> capsules_;
    std::vector<btTransform> offsets_;
    std::deque<btCompoundShape> compounds_;
    std::deque<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

} // namespace blade_figures::bullet

std::vector<blade_figures::MeleePlayer> blade_figures::bullet_players(const Melee& melee) {
    const auto player_for = [&](bullet::Layout layout) -> MeleePlayer {
        return [player = std::make_shared<bullet::Player>(melee, layout)] { return player->play(); };
    };
    return {player_for(bullet::Layout::object_for_each_hurtbox),
            player_for(bullet::Layout::compound_for_each_character)};
}
