// The widest lane that this file's compiler flags allow.
#pragma once

#include "avx2.hpp"
#include "maths.hpp"
#include "neon.hpp"
#include "sse2.hpp"
#include "target.hpp"
#include "wasm.hpp"

#include <cstddef>

namespace whipcord::detail {
inline namespace WHIPCORD_LANE_NAMESPACE {

#if defined(WHIPCORD_LANE_AVX2) || defined(WHIPCORD_LANE_SSE2) || defined(WHIPCORD_LANE_NEON) ||                       \
    defined(WHIPCORD_LANE_WASM)
using BatchLane = SimdLane;
inline constexpr std::size_t batch_lane_width = SimdLane::width;
inline constexpr const char* batch_lane_name = SimdLane::name;
#else
using BatchLane = float;
inline constexpr std::size_t batch_lane_width = 1;
inline constexpr const char* batch_lane_name = "plain";
#endif

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord::detail
