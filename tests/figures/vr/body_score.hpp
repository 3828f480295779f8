// Plays a clip's head and hands through the body at 60 Hz, and compares the result with the clip's other joints.
#pragma once

#include "common/motion.hpp"

#include <whipcord/vr/body.hpp>
#include <whipcord/vr/detail/body/torso_regression.hpp>

#include <functional>
#include <vector>

namespace vr_figures {

inline constexpr float tick = 1.0f / 60.0f;

/// Gives the estimate for the next tick's poses.
using Estimator = std::function<whipcord::VrBodyOutput(const whipcord::VrPoses&)>;

/// Makes a fresh estimator for a clip, of which it may use the rest pose alone.
using EstimatorFor = std::function<Estimator(const common::Motion&)>;

/// The library as it ships, given the rig's bone lengths, or calibrated from the rig's head and hands in a T-pose.
Estimator with_rig_lengths(const common::Motion& clip);
Estimator with_t_pose(const common::Motion& clip);

/// The same as the first, with other coefficients.
Estimator with_model(const whipcord::detail::vr::BodyModel& model, const common::Motion& clip);

/// Means over a clip's ticks, or over clips.
struct Score {
    common::PerJoint<double> joints; ///< Metres.
    double skate = 0.0;              ///< Level speed of the slower ankle, m/s.
    double true_skate = 0.0;         ///< The same in the clip itself.

    /// Over every joint but the spine and the neck: 15 in all.
    [[nodiscard]] double body() const;
    [[nodiscard]] double elbows() const;
};

/// Throws if the body refuses the clip's proportions or one of its poses.
Score score(const common::Motion& clip, const Estimator& estimate);
Score mean(const std::vector<Score>& scores);

} // namespace vr_figures
