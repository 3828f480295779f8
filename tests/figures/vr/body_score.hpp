// Plays a clip's head and hands through a body, and compares the result with the clip's other joints.
#pragma once

#include "common/motion.hpp"

#include <whipcord/vr/body.hpp>
#include <whipcord/vr/detail/body/torso_regression.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace vr_figures {

inline constexpr float tick = 1.0f / 60.0f;

/// Gives the estimate for the next tick. It reads only the devices that the true pose wears.
using Estimator = std::function<whipcord::VrBodyOutput(const common::HumanPose& truth, float dt)>;

/// How a body learns the player's size.
enum class Sizing : std::uint8_t {
    rig_lengths, ///< It is given the rig's bone lengths.
    t_pose,      ///< It is calibrated from the rig's head and hands in a T-pose.
};

/// The library as it ships. Each uses the clip's rest pose alone, and throws if the body refuses that.
Estimator plain_body(const common::Motion& clip, Sizing sizing);
Estimator learned_body(const common::Motion& clip, Sizing sizing);

/// `VrBody` with trackers worn askew on the hips and feet, which it calibrates in the T-pose.
Estimator tracked_body(const common::Motion& clip, Sizing sizing);

/// `VrBody` with the rig's bone lengths and other coefficients.
Estimator with_model(const whipcord::detail::vr::BodyModel& model, const common::Motion& clip);

/// Means over a clip's ticks, or over clips.
struct Score {
    common::PerJoint<double> joints; ///< Metres.
    double skate = 0.0;              ///< Horizontal speed of the slower ankle, m/s.
    double true_skate = 0.0;         ///< The same in the clip itself.
    double slide = 0.0;              ///< Horizontal speed of an ankle while the person's is planted, m/s.

    /// Over every joint but the spine and the neck: 15 in all.
    [[nodiscard]] double body() const;
    [[nodiscard]] double elbows() const;
};

/// Throws if the body refuses one of the clip's poses.
Score score(const common::Motion& clip, const Estimator& estimate, float dt = tick);
Score mean(const std::vector<Score>& scores);

} // namespace vr_figures
