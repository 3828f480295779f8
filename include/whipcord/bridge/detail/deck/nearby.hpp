// Which boxes a volume could touch, wherever in their travel they are or were last put.
#pragma once

#include "../../../core/shape.hpp"
#include "../../../core/span.hpp"
#include "../../colliders.hpp"
#include "../../frame.hpp"
#include "../../input.hpp"
#include "../../settings.hpp"
#include "../step/lists.hpp"
#include "boxes.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// Local bounds, for each box, that hold it in every pose that the travel limits allow.
class BridgeEnvelopes {
public:
    BridgeEnvelopes(const BridgeSettings& settings, const BridgeFrame& frame, const BridgeKnots& knots)
        : settings_(settings), knots_(knots),
          reach_(bridge_reach(settings, frame, frame.half_width + settings.rail_thickness,
                              maximum(settings.rail_height, settings.plank_thickness))) {
        // Shape n has a slope of at most 1.7 n pi, which its fade gives it near an end.
        for (std::size_t i = 0; i < settings.vertical.size(); ++i) {
            bend_ += settings.vertical[i].travel * 1.7f * static_cast<float>(i + 1) * pi / frame.span;
        }
        roll_sine_ = settings.collider_roll == ColliderRoll::tilted
                         ? minimum(settings.roll.travel * frame.per_half_width, 1.0f)
                         : 0.0f;
    }

    [[nodiscard]] Bounds of(std::size_t row, std::size_t plank) const {
        const BridgePlace place = bridge_box_centre(settings_, row, knots_[plank].secant);
        const float rise = knots_[plank + 1].height - knots_[plank].height;
        const glm::vec3 centre(knots_.run * (static_cast<float>(plank) + 0.5f),
                               knots_[plank].height + 0.5f * rise + place.height, place.across);
        const glm::vec3 half = bridge_box_shape(settings_, knots_, row * settings_.plank_count + plank).half_extents;
        const float pitch_sine = minimum(std::fabs(rise) / knots_.run + bend_, 1.0f);
        const float half_height = half.y + half.z * roll_sine_;
        const glm::vec3 turned(half.x + half_height * pitch_sine, half_height + half.x * pitch_sine,
                               half.z + half.y * roll_sine_);
        return {centre - turned - reach_, centre + turned + reach_};
    }

private:
    const BridgeSettings& settings_;
    const BridgeKnots& knots_;
    glm::vec3 reach_;
    float bend_ = 0.0f;      ///< The most that a plank's slope can change.
    float roll_sine_ = 0.0f; ///< The most that a box can tilt.
};

/// Whether a capsule's segment enters the bounds grown by its radius.
inline bool may_touch_bridge_box(const Capsule& capsule, const Bounds& envelope) {
    const Bounds grown = expanded(envelope, capsule.radius);
    float enters = 0.0f;
    float leaves = 1.0f;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const float from = capsule.start[axis];
        const float to = capsule.end[axis];
        if (maximum(from, to) < grown.low[axis] || minimum(from, to) > grown.high[axis]) {
            return false;
        }
        if (std::fabs(to - from) > 1e-12f) {
            const float at_low = (grown.low[axis] - from) / (to - from);
            const float at_high = (grown.high[axis] - from) / (to - from);
            enters = maximum(enters, minimum(at_low, at_high));
            leaves = minimum(leaves, maximum(at_low, at_high));
        }
    }
    return enters <= leaves;
}

inline NearBridgeColliders find_near_bridge_boxes(const BridgeSettings& settings, const BridgeFrame& frame,
                                                  const BridgeKnots& knots, Span<const Capsule> volumes) {
    NearBridgeColliders found{validate_bridge_list(settings.space, "volumes", volumes)};
    if (found.error) {
        return found;
    }
    const BridgeEnvelopes envelopes(settings, frame, knots);
    const std::size_t planks = settings.plank_count;
    // No box reaches further along the span from its middle than this. The steepest plank is at one end.
    const float secant = maximum(knots[0].secant, knots[planks - 1].secant);
    const float overhang = knots.run * secant + settings.rail_height + settings.plank_thickness + settings.width;
    const auto plank_at = [&](float along) {
        return static_cast<std::size_t>(clamped(along / knots.run, 0.0f, static_cast<float>(planks - 1)));
    };
    std::array<bool, 3 * max_bridge_planks> picked{};
    for (const Capsule& volume : volumes) {
        const Capsule local{frame.local(volume.start), frame.local(volume.end), volume.radius};
        const Bounds reach = bounds_of(local);
        const std::size_t last = plank_at(reach.high.x + overhang);
        for (std::size_t plank = plank_at(reach.low.x - overhang); plank <= last; ++plank) {
            for (std::size_t row = 0; row < 3; ++row) {
                bool& box = picked[row * planks + plank];
                box = box || may_touch_bridge_box(local, envelopes.of(row, plank));
            }
        }
    }
    for (std::size_t i = 0; i < 3 * planks; ++i) {
        if (picked[i]) {
            found.indices.push_back(static_cast<std::uint16_t>(i));
        }
    }
    return found;
}

} // namespace whipcord::detail
