// Loads motion capture (BVH, FBX, glTF or Collada) through Assimp, onto the common humanoid.
#pragma once

#include "common/motion.hpp"

#include <optional>
#include <string>
#include <vector>

namespace common {

/// Seconds left out at the start of every clip, where converters put a T-pose or a jump.
inline constexpr float clip_lead_in = 0.1f;

struct LoadedClip {
    std::optional<Motion> motion;
    std::string error; ///< Without a motion: one line that names the file and the cause.
};

/// False in a build without Assimp.
bool can_load_clips();

/// Joints are found by `whipcord::find_rig`. The clip is scaled so that its legs are `leg_length` long, turned to Y up,
/// and set down so that its lowest steps are on the floor. A walk on the spot is made to travel. Its name is the file's
/// stem. Of several animations it takes the one named, or else a walk, a run, an attack or the longest, in that order.
LoadedClip load_clip(const std::string& path, const std::string& animation = {});

struct ClipSet {
    std::vector<Motion> clips;         ///< In order of path.
    std::vector<std::string> left_out; ///< For each clip that did not load, its file and the cause.
    std::string error;                 ///< Why there are no clips, or empty when there are some.

    /// Such as "8 clips; left out a.bvh: the file is empty".
    [[nodiscard]] std::string summary() const;
};

/// Every clip in a folder and the folders under it.
ClipSet load_clips(const std::string& folder);

/// The same for the folder that the environment variable WHIPCORD_CLIPS names.
ClipSet load_clips_from_environment();

} // namespace common
