// The only file built for AVX2. It calls nothing but the batch, so it shares no code with the rest of the program.
#include "avx2_solver.hpp"

#include <whipcord/ik/batch.hpp>

std::size_t avx2_solver::solve(whipcord::Span<whipcord::TwoBoneBlock> blocks) {
    return whipcord::solve_two_bone_batch(blocks);
}

std::size_t avx2_solver::solve_arrays(whipcord::Span<const whipcord::TwoBoneInput> inputs,
                                      whipcord::Span<whipcord::TwoBoneOutput> outputs,
                                      whipcord::Span<const whipcord::TwoBoneSettings> settings) {
    return whipcord::solve_two_bone_arrays(inputs, outputs, settings).refused;
}

const char* avx2_solver::instruction_set() { return whipcord::two_bone_batch_instruction_set(); }
