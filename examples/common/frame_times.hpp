// The lengths of a game's frames: all the same, or uneven.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

namespace common {

/// A value: a copy gives the same lengths again.
class FrameTimes {
public:
    static constexpr float shortest = 0.005f;
    static constexpr float longest = 0.05f;
    static constexpr float hitch = 0.15f;

    /// Every frame is `dt` seconds long.
    FrameTimes(float dt) : steady_(dt) {}

    /// Frames of 5 to 50 ms at random, and a hitch in one of a hundred.
    static FrameTimes uneven(std::uint32_t seed) {
        FrameTimes times(0.0f);
        times.random_.emplace(seed);
        return times;
    }

    /// Seconds.
    float next() {
        if (!random_) {
            return steady_;
        }
        // The standard fixes a generator's numbers on every platform, but not a distribution's.
        const auto number = (*random_)() >> 8U;
        const float fraction = static_cast<float>(number / 100 % 1001) / 1000.0f;
        return number % 100 == 0 ? hitch : shortest + (longest - shortest) * fraction;
    }

private:
    float steady_;
    std::optional<std::mt19937> random_;
};

} // namespace common
