// Defines the parts of the batch of arrays that are the same for every instruction set.
#pragma once

#include "../../batch_block.hpp"

namespace whipcord::detail {

WHIPCORD_INLINE TwoBoneBatchResult start_batch(std::size_t inputs, std::size_t settings, std::size_t outputs) {
    if (outputs != inputs) {
        return {{ErrorCode::wrong_size, "outputs", "must be as many as the inputs"}};
    }
    if (settings > 1 && settings != inputs) {
        return {{ErrorCode::wrong_size, "settings", "must be none, one, or as many as the inputs"}};
    }
    return {};
}

WHIPCORD_INLINE void solve_alone(const TwoBoneInput& input, const TwoBoneSettings* settings, TwoBoneOutput& output) {
    output = settings != nullptr ? solve_two_bone(input, *settings) : solve_two_bone(input);
}

} // namespace whipcord::detail
