// The joints between planks, at rest.
#pragma once

#include "../../../core/rotation.hpp"
#include "frame.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// A plank's top is the chord between two knots on the deck's middle line, so neighbours meet with no step.
class BridgeKnots {
public:
    BridgeKnots() = default;

    BridgeKnots(const BridgeSettings& settings, const BridgeFrame& frame)
        : run(frame.span / static_cast<float>(settings.plank_count)), hinge(cross(frame.axes.along, frame.axes.up)),
          level(rotation_from_axes(frame.axes.along, frame.axes.up, hinge)),
          upright(compose(level, glm::quat(0.0f, glm::vec3(0.0f, 0.0f, 1.0f)))) {
        for (std::size_t i = 0; i <= settings.plank_count; ++i) {
            const float along = bridge_knot_along(settings, i);
            knots_[i] = {bridge_station(along).value, frame.rest_height(along), 1.0f};
            if (i > 0) {
                knots_[i - 1].secant = std::sqrt(1.0f + square((knots_[i].height - knots_[i - 1].height) / run));
            }
        }
    }

    struct Knot {
        BridgeStation station{};
        float height = 0.0f; ///< At rest.
        float secant = 1.0f; ///< The rest length of the plank that starts here, over its run.
    };

    [[nodiscard]] const Knot& operator[](std::size_t index) const { return knots_[index]; }

    float run = 1.0f;                        ///< The horizontal length of each plank.
    glm::vec3 hinge{0.0f};                   ///< The axis of pitch.
    glm::quat level = identity_rotation();   ///< A box pitched by a has the rotation
    glm::quat upright = identity_rotation(); ///< level cos(a / 2) + upright sin(a / 2).

private:
    std::array<Knot, max_bridge_planks + 1> knots_{};
};

} // namespace whipcord::detail
