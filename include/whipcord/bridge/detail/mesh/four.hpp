// Four floats at once, for the mesh's inner loop. Whether a compiler vectorises that loop by itself changes with its
// version and flags, and the time with it by five times. A generic vector names no instruction set, so it is the same
// type under any flags. A compiler that has none gets glm's, as does a build with WHIPCORD_NO_SIMD.
#pragma once

#include <glm/vec4.hpp>

#include <cstring>

namespace whipcord::detail {

#if !defined(WHIPCORD_NO_SIMD) && (defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12))

using BridgeFour = float __attribute__((vector_size(16)));

inline void store_bridge_four(float* to, const BridgeFour& four) { std::memcpy(to, &four, sizeof four); }

inline void prefetch_for_bridge(const void* address) { __builtin_prefetch(address); }

/// Four of the eight floats in `low` and then `high`.
template <int... Index> BridgeFour pick_bridge_four(const BridgeFour& low, const BridgeFour& high) {
    return __builtin_shufflevector(low, high, Index...);
}

#else

using BridgeFour = glm::vec4;

inline void store_bridge_four(float* to, const BridgeFour& four) {
    for (glm::length_t i = 0; i < 4; ++i) {
        to[i] = four[i];
    }
}

inline void prefetch_for_bridge(const void* /*address*/) {}

template <int... Index> BridgeFour pick_bridge_four(const BridgeFour& low, const BridgeFour& high) {
    return {(Index < 4 ? low : high)[Index % 4]...};
}

#endif

inline BridgeFour load_bridge_four(const float* from) { return BridgeFour{from[0], from[1], from[2], from[3]}; }

} // namespace whipcord::detail
