// How a long step of a swing is split into sub-steps.
#pragma once

#include "input.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "state.hpp"
#include "wrap_ledger.hpp"

namespace whipcord {

/// The longest sub-step of a swing, in seconds. A longer step is split into equal sub-steps.
inline constexpr float max_rope_sub_step = 1.0f / 30.0f;

/// The most sub-steps in one step. A step that would need more swings for only this many.
inline constexpr int max_rope_sub_steps = 512;

} // namespace whipcord
