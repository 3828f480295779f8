// The two-bone solver's accuracy, and its speed against a solver that takes angles, alone and in a batch.
#include "trig_solver.hpp"

#include <figure.hpp>
#include <ik/two_bone_limbs.hpp>
#include <ik_batch/avx2_solver.hpp>

#include <whipcord/ik/batch.hpp>

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace ik_figures {
namespace {

using namespace whipcord;
using figures::Result;
using BatchSolver = std::size_t (*)(Span<TwoBoneBlock>);

constexpr std::size_t limb_count = 4096;

Result reach_error() {
    support::Random random(1);
    double worst = 0.0;
    for (int i = 0; i < 1000000; ++i) {
        const TwoBoneInput limb = limbs::awkward(random);
        const double error = limbs::reach_error(limb, solve_two_bone(limb));
        worst = is_finite(error) ? std::max(worst, error) : HUGE_VAL;
    }
    return figures::measured(worst, "of the limb's length, worst of a million");
}

std::vector<TwoBoneInput> timed_limbs() {
    support::Random random(2);
    std::vector<TwoBoneInput> inputs(limb_count);
    std::generate(inputs.begin(), inputs.end(), [&] { return limbs::ordinary(random); });
    return inputs;
}

/// Both sides are one call that is not inlined, as a game would make it, and keep what it returns.
template <class Output> void solve_each(const std::vector<TwoBoneInput>& inputs, Output (*solve)(const TwoBoneInput&)) {
    benchmark::DoNotOptimize(solve);
    for (const TwoBoneInput& input : inputs) {
        Output output = solve(input);
        benchmark::DoNotOptimize(output);
    }
}

Result against_trigonometry(const std::vector<TwoBoneInput>& inputs, const std::function<void()>& ours) {
    for (const TwoBoneInput& input : inputs) {
        const Corrections baseline = solve_by_trigonometry(input);
        if (!(limbs::miss(input, baseline.root, baseline.middle, input.target) < 1e-3)) {
            return figures::skipped("the baseline misses its target");
        }
    }
    const std::vector<double> seconds = figures::race({{[&] { solve_each(inputs, solve_by_trigonometry); }}, {ours}});
    constexpr double nanoseconds = 1e9 / limb_count;
    return figures::measured(
        seconds[0] / seconds[1],
        figures::format("%.1f ns a limb against %.1f ns", seconds[1] * nanoseconds, seconds[0] * nanoseconds));
}

Result single_speed() {
    const std::vector<TwoBoneInput> inputs = timed_limbs();
    return against_trigonometry(inputs, [&] { solve_each<TwoBoneOutput>(inputs, solve_two_bone); });
}

Result batch_speed(BatchSolver solve, const std::optional<TwoBoneSettings>& settings) {
    const std::vector<TwoBoneInput> inputs = timed_limbs();
    std::vector<TwoBoneBlock> blocks(two_bone_block_count(limb_count));
    for (std::size_t i = 0; i < limb_count; ++i) {
        if (settings ? write_two_bone(blocks, i, inputs[i], *settings) : write_two_bone(blocks, i, inputs[i])) {
            return figures::skipped("a limb does not fit the batch");
        }
    }
    if (solve(blocks) != 0) {
        return figures::skipped("the batch refuses a limb");
    }
    return against_trigonometry(inputs, [&] {
        solve(blocks);
        benchmark::ClobberMemory();
    });
}

Result sse2_speed() {
    return std::string_view(two_bone_batch_instruction_set()) == "sse2" ? batch_speed(solve_two_bone_batch, {})
                                                                        : figures::skipped("not built for SSE2");
}

Result avx2_speed(const std::optional<TwoBoneSettings>& settings) {
    return avx2_solver::is_available() ? batch_speed(avx2_solver::solve, settings) : figures::skipped("no AVX2 here");
}

Result speed_with_copying() {
    const std::vector<TwoBoneInput> inputs = timed_limbs();
    std::vector<TwoBoneOutput> outputs(limb_count);
    if (!avx2_solver::is_available()) {
        return figures::skipped("no AVX2 here");
    }
    if (avx2_solver::solve_arrays(inputs, outputs, {}) != 0 ||
        limbs::reach_error(inputs.back(), outputs.back()) > 1e-5) {
        return figures::skipped("the batch misses its targets");
    }
    return against_trigonometry(inputs, [&] {
        avx2_solver::solve_arrays(inputs, outputs, {});
        benchmark::ClobberMemory();
    });
}

Result full_avx2_speed() {
    TwoBoneSettings settings;
    settings.weight = 0.8f;
    settings.softening = 0.1f;
    settings.swivel = 0.3f;
    return avx2_speed(settings);
}

} // namespace
} // namespace ik_figures

int main(int argc, char** argv) {
    using namespace ik_figures;
    return figures::report(argc, argv,
                           {{"ik.reach_error", reach_error},
                            {"ik.speed_vs_trig", single_speed},
                            {"ik.batch_speed_vs_trig_sse2", sse2_speed},
                            {"ik.batch_speed_vs_trig_avx2", [] { return avx2_speed({}); }},
                            {"ik.full_batch_speed_vs_trig_avx2", full_avx2_speed},
                            {"ik.batch_speed_with_copying", speed_with_copying}});
}
