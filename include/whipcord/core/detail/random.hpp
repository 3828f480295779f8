// Seeded numbers as a pure function of seed and index: nothing to store, and the same on every platform.
#pragma once

#include <cstdint>

namespace whipcord::detail {

/// The `index`th output of SplitMix64 (Steele, Lea and Flood, 2014) from `seed`.
constexpr std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
    std::uint64_t bits = seed + (index + 1) * 0x9e3779b97f4a7c15ULL;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31U);
}

/// Evenly spread from -1 up to, but not including, 1.
constexpr float random_signed(std::uint64_t seed, std::uint64_t index) {
    return static_cast<float>(random_bits(seed, index) >> 40U) * (2.0f / 16777216.0f) - 1.0f;
}

} // namespace whipcord::detail
