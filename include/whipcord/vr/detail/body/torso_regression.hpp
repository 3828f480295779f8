// The small linear models that correct the formulas for the torso and place the elbows: what they see and what they
// give. Both describe the right side and are asked about the left in a mirror, so the body has no handedness.
#pragma once

#include "../../../core/error.hpp"
#include "../../../core/scalar.hpp"

#include <array>
#include <cstddef>

namespace whipcord::detail::vr {

template <std::size_t Features, std::size_t Outputs> struct Regression {
    std::array<Range, Features> seen;                         ///< The range of each feature in the fit.
    std::array<std::array<float, Features>, Outputs> weights; ///< One row for each output.

    /// Features are held to what the fit saw, so a pose unlike any clip is never extrapolated to.
    [[nodiscard]] std::array<float, Outputs> operator()(const std::array<float, Features>& features) const {
        std::array<float, Outputs> outputs{};
        for (std::size_t feature = 0; feature < Features; ++feature) {
            const float value = clamped(features[feature], seen[feature].low, seen[feature].high);
            for (std::size_t output = 0; output < Outputs; ++output) {
                outputs[output] += weights[output][feature] * value;
            }
        }
        return outputs;
    }
};

/// Leans and twists are radians in the heading's axes. The foot's offset is in eye heights.
enum TorsoOutput : std::size_t {
    chest_lean_x,
    chest_lean_z,
    spine_lean_x,
    spine_lean_z,
    chest_twist,
    pelvis_twist,
    foot_offset_x,
    foot_offset_z,
    torso_output_count,
};

inline constexpr std::size_t torso_feature_count = 26;
inline constexpr std::size_t elbow_feature_count = 13;

using TorsoFeatures = std::array<float, torso_feature_count>;
using TorsoOutputs = std::array<float, torso_output_count>;
using ElbowFeatures = std::array<float, elbow_feature_count>;

struct BodyModel {
    Regression<torso_feature_count, torso_output_count> torso;
    Regression<elbow_feature_count, 3> elbow; ///< The direction from wrist to elbow, in the chest's axes.
};

} // namespace whipcord::detail::vr
