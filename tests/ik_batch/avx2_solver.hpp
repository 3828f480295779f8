// The batch from a file built for AVX2, for programs that are not.
#pragma once

#include <whipcord/ik/batch_block.hpp>

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#endif

#include <array>
#include <cstddef>

namespace avx2_solver {

/// Call these only if `is_available()`.
std::size_t solve(whipcord::Span<whipcord::TwoBoneBlock> blocks);
std::size_t solve_arrays(whipcord::Span<const whipcord::TwoBoneInput> inputs,
                         whipcord::Span<whipcord::TwoBoneOutput> outputs,
                         whipcord::Span<const whipcord::TwoBoneSettings> settings);
const char* instruction_set();

inline bool is_available() {
#if defined(_MSC_VER) && defined(_M_X64)
    std::array<int, 4> registers{};
    __cpuidex(registers.data(), 7, 0);
    return (registers[1] & (1 << 5)) != 0;
#elif defined(__x86_64__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

} // namespace avx2_solver
