// Every public entry point of the two-bone batch.
#include <whipcord/ik/batch.hpp>

#include <array>
#include <cstddef>

bool use_batch() {
    using namespace whipcord;
    constexpr std::size_t count = 11;
    std::array<TwoBoneInput, count> limbs;
    limbs.fill({{0.0f, 0.0f, 0.0f}, {0.0f, -0.3f, 0.0f}, {0.0f, -0.3f, 0.3f}, {0.4f, 0.0f, 0.0f}});
    bool good = *two_bone_batch_instruction_set() != '\0';

    std::array<TwoBoneBlock, two_bone_block_count(count)> blocks;
    for (std::size_t i = 0; i < count; ++i) {
        good = good && !write_two_bone(blocks, i, limbs[i]);
    }
    const std::size_t refused = solve_two_bone_batch(blocks);
    for (std::size_t i = 0; i < count; ++i) {
        const TwoBoneOutput limb = read_two_bone(blocks, i);
        good = good && limb.reached && distance(limb.middle, solve_two_bone(limbs[i]).middle) < 1e-5f;
    }

    std::array<TwoBoneOutput, count> solved;
    const TwoBoneBatchResult result = solve_two_bone_arrays(limbs, solved);
    good = good && !result.error && result.refused == 0 && solved.back().reached;

    TwoBoneSettings settings;
    settings.weight = 2.0f;
    good = good && refused == 0 && !write_two_bone(blocks, 3, limbs[3], settings);
    return good && solve_two_bone_batch(blocks) == 1 && read_two_bone(blocks, 3).error;
}
