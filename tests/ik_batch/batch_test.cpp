// The batch against the single call, on the instruction set that the build names in EXPECTED_SET.
#include "avx2_solver.hpp"

#include <ik/two_bone_limbs.hpp>
#include <support/allocations.hpp>
#include <support/test.hpp>

#include <whipcord/ik/batch.hpp>

#include <optional>
#include <string>
#include <vector>

namespace batch_test {

using namespace whipcord;
using support::about;
using support::Random;

using Solver = std::size_t (*)(Span<TwoBoneBlock>);

/// This file's own batch and, where it is linked in and can run, the one from the file built for AVX2.
std::vector<Solver> solvers() {
    std::vector<Solver> all{solve_two_bone_batch};
#ifdef WITH_AVX2_FILE
    if (avx2_solver::is_available()) {
        all.push_back(avx2_solver::solve);
    }
#endif
    return all;
}

struct Job {
    TwoBoneInput input;
    std::optional<TwoBoneSettings> settings;
};

void write(std::vector<TwoBoneBlock>& blocks, const std::vector<Job>& jobs) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
        const Job& job = jobs[i];
        const Error error =
            job.settings ? write_two_bone(blocks, i, job.input, *job.settings) : write_two_bone(blocks, i, job.input);
        REQUIRE_FALSE(error);
    }
}

/// Returns how many limbs were refused.
std::size_t check_against_single_calls(std::vector<TwoBoneBlock>& blocks, const std::vector<Job>& jobs) {
    write(blocks, jobs);
    std::size_t refused = 0;
    for (const Solver solve : solvers()) {
        for (TwoBoneBlock& block : blocks) {
            block.output = {};
        }
        const std::size_t allocations = support::allocations_so_far();
        refused = solve(blocks);
        CHECK(support::allocations_so_far() == allocations);
        std::size_t errors = 0;
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const Job& job = jobs[i];
            const auto single = job.settings ? solve_two_bone(job.input, *job.settings) : solve_two_bone(job.input);
            const TwoBoneOutput out = read_two_bone(blocks, i);
            CAPTURE(i);
            REQUIRE(out.error.code() == single.error.code());
            REQUIRE((out.middle == single.middle && out.end == single.end));
            REQUIRE(out.root_correction == single.root_correction);
            REQUIRE(out.middle_correction == single.middle_correction);
            REQUIRE((out.stretch == single.stretch && out.reached == single.reached));
            errors += single.error ? 1U : 0U;
        }
        CHECK(refused == errors);
    }
    return refused;
}

std::size_t check_against_single_calls(const std::vector<Job>& jobs) {
    std::vector<TwoBoneBlock> blocks(two_bone_block_count(jobs.size()));
    return check_against_single_calls(blocks, jobs);
}

std::vector<Job> mixed_jobs(Random& random, std::size_t count, float share_with_settings) {
    std::vector<Job> jobs(count);
    for (Job& job : jobs) {
        job.input = random.chance(0.5f) ? limbs::ordinary(random) : limbs::degenerate(random);
        if (random.chance(share_with_settings)) {
            job.settings = limbs::any_settings(random);
        }
    }
    return jobs;
}

TEST_CASE("batch: each file keeps the instruction set that it was built for") {
    CHECK(std::string(two_bone_batch_instruction_set()) == EXPECTED_SET);
#ifdef WITH_AVX2_FILE
    if (avx2_solver::is_available()) {
        CHECK(std::string(avx2_solver::instruction_set()) == "avx2");
    } else {
        MESSAGE("this processor has no AVX2, so that batch was not run");
    }
#endif
}

TEST_CASE("batch: any count gives exactly what the single call gives") {
    Random random(1);
    for (std::size_t count = 0; count <= 25; ++count) {
        CHECK(two_bone_block_count(count) == (count + 7) / 8);
        CHECK(check_against_single_calls(mixed_jobs(random, count, 0.0f)) == 0);
    }
    CHECK(check_against_single_calls(mixed_jobs(random, 10001, 0.0f)) == 0);
}

TEST_CASE("batch: each limb has its own settings, and a reused place forgets the last ones") {
    Random random(2);
    std::vector<TwoBoneBlock> blocks(two_bone_block_count(5003));
    for (const float share : {0.1f, 1.0f, 0.5f, 0.0f}) {
        CHECK(check_against_single_calls(blocks, mixed_jobs(random, 5003, share)) == 0);
    }
}

TEST_CASE("batch: a bad limb is refused alone") {
    const support::NoTraps no_traps;
    Random random(3);
    std::vector<Job> jobs = mixed_jobs(random, 4000, 0.2f);
    for (Job& job : jobs) {
        if (job.settings && random.chance(0.3f)) {
            support::spoil(*job.settings, random);
        } else if (random.chance(0.2f)) {
            support::spoil(job.input, random);
        }
    }
    jobs[5] = {limbs::ordinary(random), {}};
    jobs[5].input.pole.kind = static_cast<PoleKind>(9);
    CHECK(check_against_single_calls(jobs) > 300);
}

TEST_CASE("batch: a host may fill and read the blocks itself") {
    const support::NoTraps no_traps;
    for (const Solver solve : solvers()) {
        std::vector<TwoBoneBlock> blocks(1); // Each place starts with two bones of 1, and its pole towards +Y.
        TwoBoneBlock& block = blocks[0];
        block.input.target.x[6] = 1.6f;
        block.input.target.y[6] = 0.0f;
        block.input.target.z[2] = support::not_a_number;
        CHECK(solve(blocks) == 1);
        CHECK(block.output.middle.y[6] == about(0.6f, 1e-6f));
        CHECK((block.output.refused[2] == 1.0f && block.output.reached[2] == 0.0f));
        CHECK((block.output.root_correction.w[2] == 1.0f && block.output.middle_correction.w[2] == 1.0f));
        CHECK((block.output.end.x[2] == 1.0f && block.output.end.y[2] == 1.0f));
        CHECK(std::string(read_two_bone(blocks, 2).error.field().c_str()) == "target");
        block.input.target.z[2] = 0.0f;
        CHECK(solve(blocks) == 0);
        CHECK(read_two_bone(blocks, 2).reached);
    }
}

TEST_CASE("batch: an index past the last block is refused") {
    std::vector<TwoBoneBlock> blocks(2);
    CHECK_FALSE(write_two_bone(blocks, 15, {}));
    CHECK(write_two_bone(blocks, 16, {}).code() == ErrorCode::not_found);
    CHECK(write_two_bone(blocks, 16, {}, {}).code() == ErrorCode::not_found);
    CHECK(read_two_bone(blocks, 16).error.code() == ErrorCode::not_found);
}

/// Solves into outputs that hold the results of an earlier call, errors included.
void check_arrays(const std::vector<TwoBoneInput>& inputs, const std::vector<TwoBoneSettings>& settings,
                  std::vector<TwoBoneOutput>& outputs) {
    const auto compare = [&](std::size_t refused) {
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            const TwoBoneOutput single =
                settings.empty() ? solve_two_bone(inputs[i]) : solve_two_bone(inputs[i], settings[i % settings.size()]);
            const TwoBoneOutput& out = outputs[i];
            CAPTURE(i);
            REQUIRE(out.error.message() == single.error.message().c_str());
            REQUIRE((out.middle == single.middle && out.end == single.end));
            REQUIRE(
                (out.root_correction == single.root_correction && out.middle_correction == single.middle_correction));
            REQUIRE((out.stretch == single.stretch && out.reached == single.reached));
            refused -= single.error ? 1U : 0U;
        }
        CHECK(refused == 0);
    };
    [[maybe_unused]] const std::vector<TwoBoneOutput> earlier = outputs;
    const std::size_t allocations = support::allocations_so_far();
    const TwoBoneBatchResult result = solve_two_bone_arrays(inputs, outputs, settings);
    CHECK(support::allocations_so_far() == allocations);
    REQUIRE_FALSE(result.error);
    compare(result.refused);
#ifdef WITH_AVX2_FILE
    if (avx2_solver::is_available()) {
        outputs = earlier;
        compare(avx2_solver::solve_arrays(inputs, outputs, settings));
    }
#endif
}

TEST_CASE("batch: arrays give the single solver's bits and errors, with no, shared or separate settings") {
    const support::NoTraps no_traps;
    Random random(21);
    for (const std::size_t count : {0U, 1U, 8U, 15U, 1003U}) {
        std::vector<TwoBoneOutput> outputs(count);
        for (const std::size_t setting_count : {std::size_t{0}, std::size_t{1}, count}) {
            std::vector<TwoBoneInput> inputs;
            std::vector<TwoBoneSettings> settings;
            for (std::size_t i = 0; i < count; ++i) {
                inputs.push_back(limbs::degenerate(random));
                if (random.chance(0.02f)) {
                    support::spoil(inputs.back(), random);
                }
            }
            for (std::size_t i = 0; i < setting_count; ++i) {
                settings.push_back(limbs::any_settings(random));
                if (random.chance(0.02f)) {
                    support::spoil(settings.back(), random);
                }
            }
            check_arrays(inputs, settings, outputs);
        }
    }
}

TEST_CASE("batch: arrays of different lengths are refused, and nothing is written") {
    Random random(22);
    const std::vector<TwoBoneInput> inputs(9, limbs::ordinary(random));
    const std::vector<TwoBoneSettings> settings(2);
    std::vector<TwoBoneOutput> outputs(9);
    CHECK(solve_two_bone_arrays(inputs, {outputs.data(), 8}).error.field() == "outputs");
    CHECK(solve_two_bone_arrays(inputs, outputs, settings).error.field() == "settings");
    CHECK_FALSE(outputs[0].reached);
}

} // namespace batch_test
