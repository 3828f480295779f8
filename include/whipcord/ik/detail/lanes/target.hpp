// Which SIMD lane this file's compiler flags allow, and the name of the namespace that keeps its code apart.
// Define WHIPCORD_NO_SIMD to get plain floats on any processor.
#pragma once

// The name follows the newest set that the compiler may use, even where the lane is that of an older one. Otherwise the
// linker could hand a file built for SSE2 the copy of a function that was built for AVX.
#if defined(WHIPCORD_NO_SIMD)
#define WHIPCORD_LANE_NAMESPACE plain
#elif defined(__wasm_simd128__)
#define WHIPCORD_LANE_NAMESPACE wasm
#define WHIPCORD_LANE_WASM
#elif defined(__AVX512F__)
#define WHIPCORD_LANE_NAMESPACE avx512
#define WHIPCORD_LANE_AVX2
#elif defined(__AVX2__)
#define WHIPCORD_LANE_NAMESPACE avx2
#define WHIPCORD_LANE_AVX2
#elif defined(__AVX__)
#define WHIPCORD_LANE_NAMESPACE avx
#define WHIPCORD_LANE_SSE2
#elif defined(__SSE4_1__)
#define WHIPCORD_LANE_NAMESPACE sse4
#define WHIPCORD_LANE_SSE2
#elif defined(__SSE2__) || defined(_M_X64)
#define WHIPCORD_LANE_NAMESPACE sse2
#define WHIPCORD_LANE_SSE2
#elif (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define WHIPCORD_LANE_NAMESPACE neon
#define WHIPCORD_LANE_NEON
#else
#define WHIPCORD_LANE_NAMESPACE plain
#endif
