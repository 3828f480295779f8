// The joints between planks, at rest.
#pragma once

#include "../../../core/rotation.hpp"
#include "frame.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// Boxes are this much longer than their chords, so that no crack opens for a ray as the deck bends.
inline constexpr float bridge_box_overlap = 1.04f;

/// A plank's top is the chord between two knots on the deck's middle line, so neighbours meet with no step.
class BridgeKnots {
public:
    BridgeKnots() = default;

    BridgeKnots(const BridgeSettings& settings, const BridgeFrame& frame)
        : run(frame.span / static_cast<float>(settings.plank_count)), hinge(cross(frame.axes.along, frame.axes.up)),
          level(rotation_from_axes(frame.axes.along, frame.axes.up, hinge)),
          upright(compose(level, glm::quat(0.0f, glm::vec3(0.0f, 0.0f, 1.0f)))),
          reach(bridge_reach(settings, frame, frame.half_width + settings.rail_thickness,
                             maximum(settings.rail_height, settings.plank_thickness))),
          roll_sine(settings.collider_roll == ColliderRoll::tilted
                        ? minimum(settings.roll.travel * frame.per_half_width, 1.0f)
                        : 0.0f),
          plank_height(settings.plank_thickness + settings.width * roll_sine),
          rail_height(settings.rail_height + settings.rail_thickness * roll_sine) {
        for (std::size_t i = 0; i <= settings.plank_count; ++i) {
            const float along = bridge_knot_along(settings, i);
            knots_[i] = {bridge_station(along).value, frame.rest_height(along), 1.0f};
            if (i > 0) {
                measure_plank(settings, knots_[i - 1], knots_[i]);
                overhang = maximum(overhang, overhang_of(i - 1, maximum(plank_height, rail_height)));
            }
        }
    }

    struct Knot {
        BridgeStation station{};
        float height = 0.0f;   ///< At rest.
        float secant = 1.0f;   ///< The rest length of the plank that starts here, over its run.
        float steepest = 0.0f; ///< The largest sine of that plank's pitch that the travel limits allow.
    };

    [[nodiscard]] const Knot& operator[](std::size_t index) const { return knots_[index]; }

    /// The furthest that a box of this plank can reach along the span, beyond the plank's own run.
    [[nodiscard]] float overhang_of(std::size_t plank, float box_height) const {
        return 0.5f * (run * (bridge_box_overlap * knots_[plank].secant - 1.0f) + box_height * knots_[plank].steepest);
    }

    float run = 1.0f;                        ///< The horizontal length of each plank.
    glm::vec3 hinge{0.0f};                   ///< The axis of pitch.
    glm::quat level = identity_rotation();   ///< A box pitched by a has the rotation
    glm::quat upright = identity_rotation(); ///< level cos(a / 2) + upright sin(a / 2).
    glm::vec3 reach{0.0f};     ///< The furthest that the travel limits let any part of a box go, on each local axis.
    float roll_sine = 0.0f;    ///< The most that a box can tilt.
    float plank_height = 0.0f; ///< Of a plank's box, at its greatest tilt.
    float rail_height = 0.0f;  ///< The same for a rail's.
    float overhang = 0.0f;     ///< The largest `overhang_of`.

private:
    void measure_plank(const BridgeSettings& settings, Knot& back, const Knot& front) const {
        const float rise = front.height - back.height;
        back.secant = std::sqrt(1.0f + square(rise / run));
        std::array<float, max_vertical_modes> behind{};
        float most = std::fabs(rise);
        for_each_bridge_shape(back.station, settings.vertical.size(),
                              [&](std::size_t i, float shape) { behind[i] = shape; });
        for_each_bridge_shape(front.station, settings.vertical.size(), [&](std::size_t i, float shape) {
            most += settings.vertical[i].travel * std::fabs(shape - behind[i]);
        });
        back.steepest = minimum(most / run, 1.0f);
    }

    std::array<Knot, max_bridge_planks + 1> knots_{};
};

} // namespace whipcord::detail
