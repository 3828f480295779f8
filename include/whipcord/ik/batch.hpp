// The two-bone solver for many limbs at once, on AVX2, SSE2, NEON or WebAssembly SIMD, as the compiler's flags allow.
// All its arithmetic is in a namespace that is named for the instruction set, so files with different flags link
// safely.
#pragma once

#include "../core/span.hpp"
#include "batch_block.hpp"
#include "detail/batch/array_slice.hpp"
#include "detail/batch/block_slice.hpp"

#include <cstddef>

namespace whipcord {
/// Keeps apart the code of files that are built for different instruction sets. Callers never name it.
inline namespace WHIPCORD_LANE_NAMESPACE {

/// Returns what the batch runs on in this file: "avx2", "sse2", "neon", "wasm" or "plain".
inline const char* two_bone_batch_instruction_set() { return detail::batch_lane_name; }

/// Solves every limb in `blocks` as `solve_two_bone` would, and returns how many it refused. A bad limb costs its
/// neighbours nothing but time. Separate blocks may be solved on separate threads.
inline std::size_t solve_two_bone_batch(Span<TwoBoneBlock> blocks) {
    std::size_t refused = 0;
    for (TwoBoneBlock& block : blocks) {
        for (std::size_t first = 0; first < TwoBoneBlock::size; first += detail::batch_lane_width) {
            const detail::BlockSlice slice(block, first);
            refused += block.use_settings ? slice.solve<detail::TwoBoneOptions<detail::BatchLane>>()
                                          : slice.solve<detail::NoTwoBoneOptions>();
        }
    }
    return refused;
}

/// Sets each output to what `solve_two_bone` gives for the input at the same index. `settings` is empty, or holds one
/// entry for all limbs, or one for each.
inline TwoBoneBatchResult solve_two_bone_arrays(Span<const TwoBoneInput> inputs, Span<TwoBoneOutput> outputs,
                                                Span<const TwoBoneSettings> settings = {}) {
    TwoBoneBatchResult result = detail::start_batch(inputs.size(), settings.size(), outputs.size());
    if (!result.error) {
        result.refused =
            settings.empty()
                ? detail::solve_arrays<detail::NoTwoBoneOptions>(inputs, settings, outputs)
                : detail::solve_arrays<detail::TwoBoneOptions<detail::BatchLane>>(inputs, settings, outputs);
    }
    return result;
}

} // namespace WHIPCORD_LANE_NAMESPACE
} // namespace whipcord
