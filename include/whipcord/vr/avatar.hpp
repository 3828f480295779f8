// Puts a VR body on any humanoid skeleton, whose head and hands then stay on the devices whatever its proportions.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/rig_joints.hpp"
#include "../core/skeleton.hpp"
#include "../core/span.hpp"
#include "body_settings.hpp"
#include "body_types.hpp"
#include "detail/avatar/shape.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord {

/// What the game knows of its avatar.
struct VrAvatarOptions {
    /// The point between the avatar's eyes in its rest pose, in model space. It is put on the headset. Without it the
    /// avatar's head joint is put on the player's, which suits a head of a human size.
    std::optional<glm::vec3> eyes{};

    /// The fraction by which an arm may lengthen to reach its controller, from 0 to 4. At 0 a short arm falls short.
    float max_arm_stretch = 1.0f;
};

/// The result of posing an avatar.
struct VrAvatarOutput {
    Error error;            ///< Why the call was refused. The pose has then not changed.
    VrPair<bool> reached{}; ///< False where the avatar's hand stops short of the player's.
};

/// What `bind_avatar` learns of a skeleton. It is a plain value, which any number of players can share.
class VrAvatarBinding {
public:
    /// Makes a binding to nothing, which refuses to pose.
    VrAvatarBinding() = default;

    /// Takes what `bind_avatar` has measured.
    explicit VrAvatarBinding(const detail::vr::AvatarShape& shape) : shape_(shape) {}

    /// Returns the scale for the model's transform that makes the avatar as tall as the player.
    [[nodiscard]] WHIPCORD_INLINE float scale_for(const VrBodySettings& settings) const;

    /// Poses the pelvis, spine, neck, head, collarbones, arms, legs and toes as `body`, and leaves other joints, such
    /// as fingers, as they are. It sets both the local rotation and the local position of each.
    ///
    /// `settings` are those of the body. `root` is the model's transform in the world, with one positive scale. It may
    /// stand anywhere near the player, such as at `body.floor`. The call allocates nothing.
    [[nodiscard]] WHIPCORD_INLINE VrAvatarOutput pose(const SkeletonView& skeleton, Span<JointTransform> local,
                                                      const JointTransform& root, const VrBodySettings& settings,
                                                      const VrBodyOutput& body) const;

private:
    detail::vr::AvatarShape shape_;
};

/// The result of `bind_avatar`.
struct BoundAvatar {
    Error error;             ///< Why the skeleton was refused.
    VrAvatarBinding binding; ///< The binding, or one to nothing after an error.
};

/// Measures a humanoid in its rest pose, which stands upright with flat feet. Its arms may be in a T or an A, with the
/// palms down or facing the body. Get `rig` from `find_rig`, with `RigNeeds::humanoid`.
WHIPCORD_INLINE BoundAvatar bind_avatar(const SkeletonView& skeleton, const RigJoints& rig,
                                        const VrAvatarOptions& options = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/avatar/bind_inl.hpp"
#include "detail/avatar/pose_inl.hpp"
#endif
