// A stretch of animation on one body, sampled so that it can be played at any time.
#pragma once

#include "tour/body.hpp"

#include <functional>
#include <vector>

namespace tour {

struct Take {
    std::vector<LocalPose> frames; ///< Evenly spaced from its start to its end. A loop ends on its first pose.
    float duration = 0.0f;         ///< Seconds.
    float speed = 0.0f;            ///< m/s along -Z at which the game moves the body while it plays.

    /// From 0 at its start to 1 at its end, and held outside them.
    [[nodiscard]] LocalPose at(float fraction) const {
        const auto spans = static_cast<float>(frames.size() - 1);
        const float place = whipcord::saturate(fraction) * spans;
        const auto frame = static_cast<std::size_t>(whipcord::minimum(place, spans - 1.0f));
        LocalPose pose = frames[frame];
        common::blend(pose, frames[frame + 1], place - static_cast<float>(frame));
        return pose;
    }
};

/// Samples `pose_at(seconds)` 120 times a second, or less often if that is over 1200 poses.
inline Take record(float duration, const std::function<LocalPose(float)>& pose_at) {
    const int spans = static_cast<int>(whipcord::clamped(120.0f * duration + 0.5f, 1.0f, 1200.0f));
    Take take{{}, duration};
    for (int i = 0; i <= spans; ++i) {
        take.frames.push_back(pose_at(duration * static_cast<float>(i) / static_cast<float>(spans)));
    }
    return take;
}

} // namespace tour
