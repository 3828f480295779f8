// What a bridge keeps between steps to save work. It changes no result.
#pragma once

#include "../../../core/spring.hpp"
#include "../../modes.hpp"

namespace whipcord::detail {

/// The closed-form step of each mode, kept for as long as `dt` stays the same.
struct BridgeStepCache {
    PerBridgeMode<SpringStep> steps{};
    float dt = 0.0f;
};

} // namespace whipcord::detail
