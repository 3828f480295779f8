// Cuts a loop of two steps out of a motion of the common humanoid.
#pragma once

#include "common/motion.hpp"

#include <optional>
#include <vector>

namespace tour {

/// Two steps on the spot, facing -Z.
struct Stride {
    std::vector<common::HumanPose> frames;
    float period = 1.0f; ///< Seconds.
    float speed = 0.0f;  ///< m/s: played at its own pace, its standing foot then stays still.

    /// It repeats at each whole `phase`.
    [[nodiscard]] common::HumanPose at(float phase) const;
};

Stride scripted_stride(float speed);

/// The stride that best joins up with itself, among those in which each foot leads in turn and the figure travels.
std::optional<Stride> find_stride(const common::Motion& clip);

} // namespace tour
