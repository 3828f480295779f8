// Finds a clip's own speed, direction and foot contacts, whether it plays in place or has root motion.
#pragma once

#include "compiled.hpp"
#include "error.hpp"
#include "fixed_vector.hpp"
#include "rig_joints.hpp"
#include "skeleton.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// A view of a clip that the host has sampled at even times. 60 samples a second are enough for a sprint.
struct ClipView {
    Span<const JointTransform> poses; ///< At least three whole local poses, one after another.
    float duration = 0.0f;            ///< Seconds from the first pose to the last. A loop ends on its first pose.
};

/// A time during which a foot is on the ground.
struct StanceInterval {
    float start = 0.0f; ///< Seconds into the clip at which the foot lands.
    float end = 0.0f;   ///< When it lifts. This is past the clip's duration if the stance wraps round a loop.
};

/// The largest number of stances that are listed for one foot.
inline constexpr std::size_t max_clip_stances = 64;

/// What `analyse_clip` found. Lengths and directions are in model space.
struct ClipAnalysis {
    Error error;               ///< Why the clip was refused. The rest then holds its defaults.
    float duration = 0.0f;     ///< The clip's length in seconds.
    bool loops = false;        ///< Whether the last pose is the first again, apart from root motion.
    bool in_place = true;      ///< Whether the body stays where it is, so that the game must move it.
    float speed = 0.0f;        ///< The body's speed over the ground at which the feet hold still, in units a second.
    glm::vec3 direction{0.0f}; ///< The unit horizontal direction of travel. It is forward if `speed` is zero.
    glm::vec3 root_velocity{0.0f}; ///< The mean horizontal velocity of the pelvis in the clip itself.
    /// The stances of each leg of the rig, in order of time.
    FixedVector<FixedVector<StanceInterval, max_clip_stances>, max_rig_legs> stances;
};

/// Measures a clip. This is set-up: it allocates, and is not for every tick.
WHIPCORD_INLINE ClipAnalysis analyse_clip(const SkeletonView& skeleton, const RigJoints& rig, const ClipView& clip);

/// Tells whether a leg's foot is on the ground `time` seconds into the clip. The time wraps if the clip loops.
WHIPCORD_INLINE bool in_stance(const ClipAnalysis& clip, std::size_t leg, float time);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/rig/clip_analysis_inl.hpp"
#endif
