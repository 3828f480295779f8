// What a bridge keeps between steps to save work. It changes no result.
#pragma once

#include "../../modes.hpp"
#include "oscillator.hpp"

#include <cstdint>

namespace whipcord::detail {

struct BridgeStepCache {
    PerBridgeMode<BridgeModeStep> steps{}; ///< The closed-form step of each mode, for a step of `dt`.
    float dt = 0.0f;
    PerBridgeMode<float> turbulence{}; ///< From `bridge_turbulence`, for `eddy`.
    std::int64_t eddy = -1;
};

} // namespace whipcord::detail
