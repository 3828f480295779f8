// Fits the body's regressions to motion capture.
#pragma once

#include "common/motion.hpp"

#include <whipcord/vr/detail/body/torso_regression.hpp>

#include <vector>

namespace vr_figures {

/// Ridge regression towards the formulas, on every tick of every clip and on its mirror image, and on the built-in
/// figure standing still.
whipcord::detail::vr::BodyModel fit_model(const std::vector<common::Motion>& clips);

/// For each clip, the model fitted to all the others.
std::vector<whipcord::detail::vr::BodyModel> fit_without_each(const std::vector<common::Motion>& clips);

} // namespace vr_figures
