// Finds the true durations of a hand's moves when poses come faster than ticks, and the host does not time them.
//
// Each tick then sees n or n + 1 periods of the poses. A hand's speed changes smoothly, so the counts show in the
// lengths of its moves.
#pragma once

#include "../../throw.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail::vr {

/// How many periods each of the newest moves took.
using MovePeriods = FixedVector<float, VrHistory::capacity()>;

/// The periods that the ticks suggest, for the newest moves that are alike in duration and long enough to compare.
inline MovePeriods periods_by_ticks(const VrHistory& history) {
    constexpr Range like_newest{0.8f, 1.25f}; // Of its duration.
    constexpr float shortest = 0.12f;         // Of its length.
    MovePeriods periods;
    for (const VrMove& move : history) {
        const float newest = history[0].duration;
        if (move.duration <= like_newest.low * newest || move.duration >= like_newest.high * newest ||
            length(move.shift) <= shortest * length(history[0].shift)) {
            break;
        }
        periods.push_back(move.duration / newest);
    }
    return periods;
}

/// The squared change of acceleration over the three moves that end at `last`. The periods' unit does not matter.
inline float roughness_at(const VrHistory& history, const MovePeriods& periods, std::size_t last) {
    if (last < 2) {
        return 0.0f;
    }
    const auto velocity = [&](std::size_t i) { return history[i].shift / periods[i]; };
    const glm::vec3 change = velocity(last) - 2.0f * velocity(last - 1) + velocity(last - 2);
    return dot(change, change) * square(periods[last] + periods[last - 1] + periods[last - 2]);
}

/// The poses a second that would give those periods, or nothing if no steady rate would.
///
/// Any run of ticks sees within one period of the rate times its duration. That leaves a range, and the harmonic mean
/// of its ends has the least relative error at worst: 1 in 11 for ten moves.
inline std::optional<float> pose_rate_of(const VrHistory& history, const MovePeriods& periods) {
    constexpr float tolerance = 1.05f; // Poses do not arrive quite evenly.
    Range rates{0.0f, max_magnitude};
    for (std::size_t first = 0; first < periods.size(); ++first) {
        float seen = 0.0f;
        float duration = 0.0f;
        for (std::size_t i = first; i < periods.size(); ++i) {
            seen += periods[i];
            duration += maximum(history[i].duration, min_time_step);
            rates = {maximum(rates.low, (seen - 1.0f) / duration), minimum(rates.high, (seen + 1.0f) / duration)};
        }
    }
    return rates.low <= tolerance * rates.high ? std::optional(2.0f * rates.low * rates.high / (rates.low + rates.high))
                                               : std::nullopt;
}

/// Tries every choice of n or n + 1 periods for each move, and keeps the smoothest if it is far smoother than the
/// ticks' own timing. A choice is the bits of a number, so all that begin too roughly are passed over at once.
inline VrHistory with_skipped_poses(const VrHistory& history) {
    constexpr std::size_t fewest_moves = 5;
    constexpr float far_smoother = 0.2f;
    MovePeriods periods = periods_by_ticks(history);
    const std::size_t count = periods.size();
    VrHistory best = history;
    if (count < fewest_moves) {
        return best;
    }
    float least = 0.0f;
    for (std::size_t i = 0; i < count; ++i) {
        least += far_smoother * roughness_at(history, periods, i);
    }
    for (const float n : {1.0f, 2.0f, 3.0f}) { // With more, one period is too small a part of a move to matter.
        const std::uint32_t all_longer = (1U << count) - 1U;
        for (std::uint32_t choice = 1; choice < all_longer;) {
            float roughness = 0.0f;
            std::size_t tried = 0;
            for (; tried < count && roughness <= least; ++tried) {
                periods[tried] = n + static_cast<float>((choice >> (count - 1 - tried)) & 1U);
                roughness += roughness_at(history, periods, tried);
            }
            if (const auto rate = roughness < least ? pose_rate_of(history, periods) : std::nullopt) {
                least = roughness;
                for (std::size_t i = 0; i < count; ++i) {
                    best[i].duration = periods[i] / *rate;
                }
            }
            choice = (choice | ((1U << (count - tried)) - 1U)) + 1U;
        }
    }
    return best;
}

} // namespace whipcord::detail::vr
