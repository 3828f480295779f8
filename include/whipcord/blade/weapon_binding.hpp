// A weapon in a character's hand: its pose from the animated skeleton, and its whole swing from a clip.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "../core/span.hpp"
#include "clip_playback.hpp"
#include "detail/binding/kept_joints.hpp"
#include "input.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Where a weapon is in the world.
struct WeaponPose {
    Error error; ///< Why the character's pose was refused, if it was.
    Pose pose;   ///< The weapon's pose, for `BladeInput::pose` and for drawing.
};

struct BoundWeapon;

/// Ties a weapon to one joint of a skeleton. `bind_weapon` makes one. It is a value, and keeps no view.
/// The weapon's place follows the model's scale, but its size is always that of `BladeSettings::capsules`.
class WeaponBinding {
public:
    /// Returns the weapon's pose from the animated local pose. `root` is the model's transform in the world.
    [[nodiscard]] WHIPCORD_INLINE WeaponPose pose(Span<const JointTransform> pose,
                                                  const JointTransform& root = {}) const;

    /// Returns the joint that carries the weapon, or `no_joint` if it is not bound.
    [[nodiscard]] int joint() const { return joints_.list.empty() ? no_joint : joints_.list.back().source; }

private:
    friend class WeaponSwing;
    friend WHIPCORD_INLINE BoundWeapon bind_weapon(const SkeletonView& skeleton, int joint, const Pose& grip);

    [[nodiscard]] WHIPCORD_INLINE Pose pose_in(const JointTransform* key) const;

    detail::KeptJoints joints_;
    glm::vec3 origin_{0.0f}; ///< These three are in the joint's own space.
    glm::vec3 x_axis_{1.0f, 0.0f, 0.0f};
    glm::vec3 y_axis_{0.0f, 1.0f, 0.0f};
};

/// What `bind_weapon` made.
struct BoundWeapon {
    Error error;           ///< Why there is no binding, if there is none.
    WeaponBinding binding; ///< The binding.
};

/// Puts a weapon in a fist, working from a rest pose with the thumbs forward, as in a T-pose or an A-pose.
/// The weapon's origin is in the middle of the hand, its +Y leaves the fist by the thumb, and its +X faces the way that
/// the knuckles do. That suits the default `BladeCapsule` and its edge. `skin` may be empty.
/// If the hand has a joint that is named as a weapon's socket, the origin is there and the weapon follows that joint.
WHIPCORD_INLINE BoundWeapon bind_weapon(const SkeletonView& skeleton, const RigJoints& rig,
                                        BodySide hand = BodySide::right, const SkinView& skin = {});

/// Ties a weapon to any joint, such as a rig's own weapon socket. `grip` is the weapon's pose relative to that joint's
/// `JointFrame::pose()`, in the units of model space.
WHIPCORD_INLINE BoundWeapon bind_weapon(const SkeletonView& skeleton, int joint, const Pose& grip = {});

/// A weapon's motion through one step of a clip. Pass it to `Blade::step` as the sampler.
/// It borrows the binding and the clip's poses.
class WeaponSwing {
public:
    /// Checks the part of the clip that a step of `dt` seconds plays.
    WHIPCORD_INLINE WeaponSwing(const WeaponBinding& weapon, const ClipPlayback& playback, float dt);

    /// Refuses a temporary binding, which would dangle.
    WeaponSwing(const WeaponBinding&& weapon, const ClipPlayback& playback, float dt) = delete;

    /// Returns why the playback was refused, if it was. A blade then refuses this swing's input too.
    [[nodiscard]] const Error& error() const { return error_; }

    /// Returns the weapon's pose in the world at a time from 0 to dt.
    WHIPCORD_INLINE Pose operator()(float seconds) const;

    /// Returns a blade's input for this step. Here `attack.opens` and `attack.closes` are times in the clip, on the
    /// clock of `ClipPlayback::from`, so that they stay the same for the whole attack at any speed of playback.
    [[nodiscard]] WHIPCORD_INLINE BladeInput input(const BladeAttack& attack = {}) const;

private:
    const WeaponBinding* weapon_;
    ClipPlayback playback_;
    float dt_;
    Error error_;
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/binding/weapon_binding_inl.hpp"
#endif
