// An animation as its file has it: any joints, any unit, any axes. Only the clip loader needs this.
#pragma once

#include "common/clip.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace common {

struct RecordedJoint {
    std::string name;
    Pose rest;                ///< In the world.
    std::vector<Pose> frames; ///< In the world, evenly spaced.
};

struct Recording {
    std::vector<RecordedJoint> joints; ///< Each has the same number of frames.
    float frames_per_second = 0.0f;
    std::string error; ///< Why there is nothing else, or empty.
};

/// Finds the humanoid's joints in a recording, and brings them to its scale, axes and floor.
LoadedClip retarget(const Recording& recording, const std::string& name);

} // namespace common
