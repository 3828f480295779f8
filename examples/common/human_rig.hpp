// Carries poses between a character's own skeleton and the common humanoid.
#pragma once

#include "common/character.hpp"
#include "common/humanoid.hpp"

#include <whipcord/core/rig_joints.hpp>
#include <whipcord/ik/limb_binding.hpp>

namespace common {

class HumanRig {
public:
    /// `rig` must have two legs, both arms and a head. The rest pose may hold its limbs in any way.
    HumanRig(const Character& character, const whipcord::RigJoints& rig);

    /// The humanoid's joints in a pose of the character, with the character's own proportions and size.
    [[nodiscard]] HumanPose read(const whipcord::SkeletonView& skeleton, Span<const JointTransform> local,
                                 const JointTransform& root = {}) const;

    /// Turns the character's joints as the humanoid's are turned, and moves its hips and feet as far as suits its legs.
    /// The character must stand on y = 0 with Y up. The joints that the humanoid lacks stay as they are.
    void write(const whipcord::SkeletonView& skeleton, const HumanPose& pose, Span<JointTransform> local) const;

    /// The length of the character's legs over the humanoid's.
    [[nodiscard]] float size() const { return size_; }

    /// The character's own bones in the humanoid's T-pose, at the humanoid's size, standing on the origin.
    [[nodiscard]] HumanPose straightened() const;

private:
    [[nodiscard]] HumanPose gather(const whipcord::SkeletonView& skeleton, Span<const JointTransform> local,
                                   const JointTransform& root) const;

    PerJoint<int> placed_by_; ///< The character's joint that gives each position, or `no_joint`.
    PerJoint<int> turned_by_; ///< The same for each rotation.
    std::array<whipcord::LimbBinding, 2> legs_;
    HumanPose rest_;
    PerJoint<glm::quat> turns_; ///< From the humanoid's T-pose to the character's rest pose.
    float size_ = 1.0f;
};

} // namespace common
