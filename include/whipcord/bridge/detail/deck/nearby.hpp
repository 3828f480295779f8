// Which boxes a volume could touch, wherever in their travel they are or were last put.
#pragma once

#include "../../../core/shape.hpp"
#include "../../../core/span.hpp"
#include "../../colliders.hpp"
#include "../../frame.hpp"
#include "../../settings.hpp"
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
        const glm::vec3 half = bridge_box_half_extents(settings_, knots_, row, plank);
        const float pitch_sine = minimum(std::fabs(rise) / knots_.run + bend_, 1.0f);
        const float half_height = half.y + half.z * roll_sine_;
        const glm::vec3 turned(half.x + half_height * pitch_sine, half_height + half.x * pitch_sine,
                               half.z + half.y * roll_sine_);
        return {centre - turned - reach_, centre + turned + reach_};
    }

    /// The furthest that any box reaches along the span, beyond its own plank. The steepest plank is at one end.
    [[nodiscard]] float overhang() const {
        const float secant = maximum(knots_[0].secant, knots_[settings_.plank_count - 1].secant);
        const float half_height = maximum(settings_.plank_thickness + settings_.width * roll_sine_,
                                          settings_.rail_height + settings_.rail_thickness * roll_sine_) /
                                  2.0f;
        const float pitch_sine = minimum(safe_sqrt(square(secant) - 1.0f) + bend_, 1.0f);
        return 0.5f * knots_.run * (bridge_box_overlap * secant - 1.0f) + half_height * pitch_sine;
    }

private:
    const BridgeSettings& settings_;
    const BridgeKnots& knots_;
    glm::vec3 reach_;
    float bend_ = 0.0f;      ///< The most that a plank's slope can change.
    float roll_sine_ = 0.0f; ///< The most that a box can tilt.
};

/// Whether the bounds of a capsule's segment are within its radius of these, and the segment enters these grown by it.
inline bool may_touch_bridge_box(const Capsule& capsule, const Bounds& envelope) {
    const Bounds segment = merged({capsule.start, capsule.start}, capsule.end);
    glm::vec3 gap(0.0f);
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        gap[axis] =
            maximum(maximum(envelope.low[axis] - segment.high[axis], segment.low[axis] - envelope.high[axis]), 0.0f);
    }
    if (length_squared(gap) > square(capsule.radius)) {
        return false;
    }
    const Bounds grown = expanded(envelope, capsule.radius);
    float enters = 0.0f;
    float leaves = 1.0f;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        const float from = capsule.start[axis];
        const float to = capsule.end[axis];
        if (std::fabs(to - from) > 1e-12f) {
            const float at_low = (grown.low[axis] - from) / (to - from);
            const float at_high = (grown.high[axis] - from) / (to - from);
            enters = maximum(enters, minimum(at_low, at_high));
            leaves = minimum(leaves, maximum(at_low, at_high));
        }
    }
    return enters <= leaves;
}

/// Whether a capsule may touch a box in a step of `dt` that ends with this pose.
inline bool may_touch_bridge_box(const Capsule& capsule, const glm::vec3& half_extents, const BridgeCollider& box,
                                 float dt) {
    const glm::vec3 back = unrotate(box.pose.rotation, box.velocity * -dt);
    const glm::vec3 turn = unrotate(box.pose.rotation, box.angular_velocity * dt);
    const glm::vec3 size(std::fabs(turn.x), std::fabs(turn.y), std::fabs(turn.z));
    const glm::vec3& half = half_extents;
    const glm::vec3 turned = half + glm::vec3(size.y * half.z + size.z * half.y, size.z * half.x + size.x * half.z,
                                              size.x * half.y + size.y * half.x);
    const Bounds swept = merged({glm::vec3(0.0f), glm::vec3(0.0f)}, back);
    return may_touch_bridge_box(to_local(box.pose, capsule), {swept.low - turned, swept.high + turned});
}

/// Calls `visit(volume, row, plank)` for each box of a bridge in place whose envelope a volume may touch.
template <class Visitor>
void for_each_near_bridge_box(const BridgeSettings& settings, const BridgeFrame& frame, const BridgeKnots& knots,
                              Span<const Capsule> volumes, Visitor visit) {
    const BridgeEnvelopes envelopes(settings, frame, knots);
    const float overhang = envelopes.overhang();
    for (const Capsule& volume : volumes) {
        const Capsule local{frame.local(volume.start), frame.local(volume.end), volume.radius};
        const Bounds reach = bounds_of(local);
        const std::size_t last = bridge_plank_at(settings, (reach.high.x + overhang) / frame.span);
        for (std::size_t plank = bridge_plank_at(settings, (reach.low.x - overhang) / frame.span); plank <= last;
             ++plank) {
            for (std::size_t row = 0; row < 3; ++row) {
                if (may_touch_bridge_box(local, envelopes.of(row, plank))) {
                    visit(volume, row, plank);
                }
            }
        }
    }
}

/// Adds an index to a rising list, unless it is there.
inline void add_near_bridge_box(NearBridgeColliders& found, std::size_t index) {
    std::size_t at = found.indices.size();
    while (at > 0 && found.indices[at - 1] > index) {
        --at;
    }
    if (at == 0 || found.indices[at - 1] != index) {
        found.indices.insert(at, static_cast<std::uint16_t>(index));
    }
}

} // namespace whipcord::detail
