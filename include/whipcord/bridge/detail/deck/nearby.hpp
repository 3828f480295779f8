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

/// Half the size of local bounds that hold a box of this plank, however the travel limits let it turn.
inline glm::vec3 turned_bridge_box(const BridgeKnots& knots, std::size_t plank, const glm::vec3& half) {
    const float pitch_sine = knots[plank].steepest;
    const float half_height = half.y + half.z * knots.roll_sine;
    return {half.x + half_height * pitch_sine, half_height + half.x * pitch_sine, half.z + half.y * knots.roll_sine};
}

inline glm::vec3 bridge_magnitudes(const glm::vec3& v) { return {std::fabs(v.x), std::fabs(v.y), std::fabs(v.z)}; }

/// Whether the bounds of a capsule's segment are within its radius of the bounds with this middle and half size.
inline bool is_near_bridge_box(const Capsule& capsule, const glm::vec3& middle, const glm::vec3& half) {
    const glm::vec3 gap = bridge_magnitudes((capsule.start + capsule.end) * 0.5f - middle) -
                          (bridge_magnitudes(capsule.end - capsule.start) * 0.5f + half);
    // One comparison across the deck rules out most rails.
    return gap.z <= capsule.radius && length_squared(gap + bridge_magnitudes(gap)) <= square(2.0f * capsule.radius);
}

/// Whether that is so, and the segment also enters those bounds grown by the radius.
inline bool may_touch_bridge_box(const Capsule& capsule, const glm::vec3& middle, const glm::vec3& half) {
    if (!is_near_bridge_box(capsule, middle, half)) {
        return false;
    }
    const Bounds grown = expanded({middle - half, middle + half}, capsule.radius);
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

/// Tests the three boxes of one plank against a volume. Bounds in local axes rule most of them out, at little cost.
class BridgePlankTest {
public:
    /// `local` is the volume in the frame's axes.
    BridgePlankTest(const BridgeSettings& settings, const BridgeFrame& frame, const BridgeKnots& knots,
                    const BridgeState& state, const Capsule& local, std::size_t plank)
        : settings_(settings), frame_(frame), knots_(knots), state_(state), local_(local), plank_(plank) {}

    struct Box {
        BridgePlace centre{};
        glm::vec3 rest{0.0f};   ///< Where its centre is at rest.
        glm::vec3 half{0.0f};   ///< Its half extents.
        glm::vec3 turned{0.0f}; ///< From `turned_bridge_box`.
    };

    [[nodiscard]] Box box(std::size_t row) const {
        const BridgePlace centre = bridge_box_centre(settings_, row, knots_[plank_].secant);
        const glm::vec3 half = bridge_box_half_extents(settings_, knots_, row, plank_);
        const glm::vec3 rest(knots_.run * (static_cast<float>(plank_) + 0.5f),
                             0.5f * (knots_[plank_].height + knots_[plank_ + 1].height) + centre.height, centre.across);
        return {centre, rest, half, turned_bridge_box(knots_, plank_, half)};
    }

    /// Whether the volume may touch a box in any pose that the travel limits allow.
    [[nodiscard]] bool anywhere(const Box& box) const {
        return may_touch_bridge_box(local_, box.rest, box.turned + knots_.reach);
    }

    /// The same for one such pose. `volume` is in the world.
    [[nodiscard]] bool at(const Box& box, const Pose& pose, const Capsule& volume) const {
        if (!is_usable(pose)) {
            return anywhere(box);
        }
        return is_near_bridge_box(local_, frame_.local(pose.position), box.turned) &&
               may_touch_bridge_box(to_local(pose, volume), glm::vec3(0.0f), box.half);
    }

    /// The same for the way that the box went in the last step.
    [[nodiscard]] bool on_its_way(const Box& box) const {
        const Posture now = posture(state_.displacement);
        const Posture before = posture(state_.previous);
        const glm::vec3 to = frame_.offset(now.middle, box.centre);
        const glm::vec3 from = frame_.offset(before.middle, box.centre);
        const glm::vec3 middle = box.rest + (from + to) * 0.5f;
        const glm::vec3 half_way = (to - from) * 0.5f;
        if (!is_near_bridge_box(local_, middle, box.turned + bridge_magnitudes(half_way))) {
            return false;
        }
        const float scale = 1.0f / std::sqrt(square(knots_.run) + square(now.rise));
        const auto unpitched = [&](const glm::vec3& v) {
            return glm::vec3((knots_.run * v.x + now.rise * v.y) * scale, (knots_.run * v.y - now.rise * v.x) * scale,
                             v.z);
        };
        // These are no less than the sine of its tilt, and the angle through which it pitched.
        const float tilt = maximum(std::fabs(frame_.tilt(now.middle)), std::fabs(frame_.tilt(before.middle)));
        const float roll = minimum(tilt, knots_.roll_sine);
        const float pitch = std::fabs(now.rise - before.rise) / knots_.run;
        const glm::vec3 rolled = box.half + glm::vec3(0.0f, box.half.z, box.half.y) * roll;
        const glm::vec3 swept =
            rolled + glm::vec3(rolled.y, rolled.x, 0.0f) * pitch + bridge_magnitudes(unpitched(half_way));
        return may_touch_bridge_box({unpitched(local_.start - middle), unpitched(local_.end - middle), local_.radius},
                                    glm::vec3(0.0f), swept);
    }

    /// Whether the volume's local `bounds` are between the two rails, both on their way and at these poses. That is
    /// where a rider is, and it takes only distances across the deck to tell.
    [[nodiscard]] bool between_rails(const Bounds& bounds, const Pose& left, const Pose& right) const {
        const float half = 0.5f * (settings_.rail_thickness + settings_.rail_height * knots_.roll_sine);
        const Range lane{bounds.low.z - half, bounds.high.z + half};
        const BridgePlace rail = bridge_box_centre(settings_, 2, 1.0f);
        const float to = frame_.offset(posture(state_.displacement).middle, rail).z;
        const float from = frame_.offset(posture(state_.previous).middle, rail).z;
        return maximum(from, to) - rail.across < lane.low && minimum(from, to) + rail.across > lane.high &&
               is_usable(left) && is_usable(right) && frame_.local(left.position).z < lane.low &&
               frame_.local(right.position).z > lane.high;
    }

private:
    struct Posture {
        BridgeSection middle{};
        float rise = 0.0f; ///< From the plank's start to its end.
    };

    [[nodiscard]] Posture posture(const PerBridgeMode<float>& modes) const {
        const BridgeKnots::Knot& back = knots_[plank_];
        const BridgeKnots::Knot& front = knots_[plank_ + 1];
        const BridgeSection behind = bridge_section(settings_, modes, back.station);
        const BridgeSection ahead = bridge_section(settings_, modes, front.station);
        return {bridge_section_between(behind, ahead), (front.height + ahead.lift) - (back.height + behind.lift)};
    }

    const BridgeSettings& settings_;
    const BridgeFrame& frame_;
    const BridgeKnots& knots_;
    const BridgeState& state_;
    const Capsule& local_;
    std::size_t plank_;
};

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

/// Adds the solid boxes of a bridge in place that a volume may touch. `placed` is empty, or has the host's poses.
WHIPCORD_FLATTEN inline void find_near_bridge_boxes(const BridgeSettings& settings, const BridgeFrame& frame,
                                                    const BridgeKnots& knots, const BridgeState& state,
                                                    const Capsule& volume, Span<const Pose> placed,
                                                    NearBridgeColliders& found) {
    const Capsule local{frame.local(volume.start), frame.local(volume.end), volume.radius};
    const Bounds reach = bounds_of(local);
    const std::size_t first = bridge_plank_at(settings, (reach.low.x - knots.overhang) / frame.span);
    const std::size_t last = bridge_plank_at(settings, (reach.high.x + knots.overhang) / frame.span);
    for (std::size_t plank = first; plank <= last; ++plank) {
        const float from = knots.run * static_cast<float>(plank);
        const float gap = maximum(from - reach.high.x, reach.low.x - from - knots.run);
        const BridgePlankTest touches(settings, frame, knots, state, local, plank);
        const std::size_t count = settings.plank_count;
        const bool deck = gap <= knots.overhang_of(plank, knots.plank_height) && !is_plank_lost(state.damage, plank);
        const bool rails =
            gap <= knots.overhang_of(plank, knots.rail_height) &&
            (placed.empty() || !touches.between_rails(reach, placed[count + plank], placed[2 * count + plank]));
        for (std::size_t row = deck ? 0 : 1; row < (rails ? 3U : 1U); ++row) {
            const std::size_t index = row * count + plank;
            const BridgePlankTest::Box box = touches.box(row);
            if (placed.empty() ? touches.anywhere(box)
                               : touches.on_its_way(box) || touches.at(box, placed[index], volume)) {
                add_near_bridge_box(found, index);
            }
        }
    }
}

} // namespace whipcord::detail
