// The shapes of the plank and rail boxes, and their poses between ends that stay in place.
#pragma once

#include "../../../core/mechanic.hpp"
#include "../../colliders.hpp"
#include "knots.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace whipcord::detail {

/// Row 0 is the planks, 1 the left rail and 2 the right.
inline glm::vec3 bridge_box_half_extents(const BridgeSettings& settings, const BridgeKnots& knots, std::size_t row,
                                         std::size_t plank) {
    const float secant = knots[plank].secant;
    const float half_length = 0.5f * bridge_box_overlap * knots.run * secant;
    if (row == 0) {
        return {half_length, 0.5f * settings.plank_thickness, 0.5f * settings.width};
    }
    return {half_length, 0.5f * settings.rail_height / secant, 0.5f * settings.rail_thickness};
}

/// The place of a box's centre, but for `along`.
inline BridgePlace bridge_box_centre(const BridgeSettings& settings, std::size_t row, float secant) {
    if (row == 0) {
        return {0.0f, 0.0f, -0.5f * settings.plank_thickness * secant};
    }
    return {0.0f, (row == 1 ? -0.5f : 0.5f) * (settings.width + settings.rail_thickness), 0.5f * settings.rail_height};
}

/// Poses the boxes for one moment of the last step.
class BridgeBoxPoser {
public:
    BridgeBoxPoser(const BridgeSettings& settings, const BridgeFrame& frame, const BridgeKnots& knots,
                   const BridgeState& state, float share)
        : settings_(settings), frame_(frame), knots_(knots), displacement_(bridge_displacement(settings, state, share)),
          dt_(state.last_dt) {
        const float rate = is_pause(dt_) ? 0.0f : 1.0f / dt_;
        const auto mean = [&](const BridgeMode&, float& speed, float now, float then) { speed = (now - then) * rate; };
        for_each_bridge_mode(settings, mean, velocity_, state.displacement, state.previous);
    }

    /// Writes the boxes of the planks from `first` up to `last`, in three rows of that length. In passes of their own,
    /// the square roots of one plank overlap those of the next.
    void pose(std::size_t first, std::size_t last, BridgeCollider* boxes) const {
        if (has_few_bridge_modes(settings_)) {
            place<2, 1>(first, last, boxes);
            pitch<2>(first, last, boxes);
        } else {
            place<max_vertical_modes, max_lateral_modes>(first, last, boxes);
            pitch<max_vertical_modes>(first, last, boxes);
        }
        if (settings_.collider_roll == ColliderRoll::tilted) {
            roll(first, last, boxes);
        }
        const std::size_t count = last - first;
        for (std::size_t i = 0; i < 2 * count; ++i) {
            boxes[i + count].pose.rotation = boxes[i].pose.rotation;
            boxes[i + count].angular_velocity = boxes[i].angular_velocity;
        }
    }

private:
    template <std::size_t Vertical>
    [[nodiscard]] float lift_at(const PerBridgeMode<float>& modes, std::size_t knot) const {
        const BridgeStation& station = knots_[knot].station;
        return station.first * bridge_series<Vertical>(modes.vertical, station.twice_cosine);
    }

    template <std::size_t Vertical, std::size_t Lateral>
    [[nodiscard]] BridgeSection section_at(const PerBridgeMode<float>& modes, std::size_t knot) const {
        return bridge_section<Vertical, Lateral>(modes, knots_[knot].station);
    }

    /// Each box is at the middle of its plank's top, plus the terms of `BridgeFrame::offset` for its own centre.
    template <std::size_t Vertical, std::size_t Lateral>
    void place(std::size_t first, std::size_t last, BridgeCollider* boxes) const {
        const BridgeFrame frame = frame_; // A copy, which the compiler knows that the stores below leave alone.
        const BridgeAxes& axes = frame.axes;
        const BridgePlace rail = bridge_box_centre(settings_, 2, 1.0f);
        const std::size_t count = last - first;
        BridgeSection behind = section_at<Vertical, Lateral>(displacement_, first);
        BridgeSection behind_speed = section_at<Vertical, Lateral>(velocity_, first);
        for (std::size_t i = first; i < last; ++i, ++boxes) {
            const BridgeSection ahead = section_at<Vertical, Lateral>(displacement_, i + 1);
            const BridgeSection ahead_speed = section_at<Vertical, Lateral>(velocity_, i + 1);
            const BridgeSection section = bridge_section_between(behind, ahead);
            const BridgeSection speed = bridge_section_between(behind_speed, ahead_speed);
            behind = ahead;
            behind_speed = ahead_speed;
            const float depth = bridge_box_centre(settings_, 0, knots_[i].secant).height;
            const float height = 0.5f * (knots_[i].height + knots_[i + 1].height) + section.lift;
            const glm::vec3 top = axes.along * (knots_.run * (static_cast<float>(i) + 0.5f)) + axes.up * height +
                                  axes.right * section.sway + frame.origin;
            const glm::vec3 upright = axes.up + axes.right * frame.lean(section);
            const glm::vec3 arm = axes.right * rail.across + axes.up * (frame.tilt(section) * rail.across);
            boxes[0].pose.position = top + upright * depth;
            boxes[count].pose.position = top + upright * rail.height - arm;
            boxes[2 * count].pose.position = top + upright * rail.height + arm;

            const glm::vec3 lifting = axes.up * speed.lift;
            const glm::vec3 rails = lifting + axes.right * (speed.sway + frame.lean(speed) * rail.height);
            const glm::vec3 rolling = axes.up * (frame.tilt(speed) * rail.across);
            boxes[0].velocity = lifting + axes.right * (speed.sway + frame.lean(speed) * depth);
            boxes[count].velocity = rails - rolling;
            boxes[2 * count].velocity = rails + rolling;
        }
    }

    template <std::size_t Vertical> void pitch(std::size_t first, std::size_t last, BridgeCollider* planks) const {
        float behind = knots_[first].height + lift_at<Vertical>(displacement_, first);
        float behind_speed = lift_at<Vertical>(velocity_, first);
        for (std::size_t i = first; i < last; ++i, ++planks) {
            const float ahead = knots_[i + 1].height + lift_at<Vertical>(displacement_, i + 1);
            const float ahead_speed = lift_at<Vertical>(velocity_, i + 1);
            const Turn angle = turn(knots_.run, ahead - behind, ahead_speed - behind_speed);
            planks->pose.rotation = knots_.level * angle.half.cosine + knots_.upright * angle.half.sine;
            planks->angular_velocity = knots_.hinge * angle.rate;
            behind = ahead;
            behind_speed = ahead_speed;
        }
    }

    void roll(std::size_t first, std::size_t last, BridgeCollider* planks) const {
        for (std::size_t i = first; i < last; ++i, ++planks) {
            const float shape =
                -0.5f * handedness_sign(settings_.space) * (knots_[i].station.first + knots_[i + 1].station.first);
            const Turn angle = turn(frame_.half_width, shape * displacement_.roll, shape * velocity_.roll);
            glm::quat& rotation = planks->pose.rotation;
            planks->angular_velocity += rotate(rotation, glm::vec3(angle.rate, 0.0f, 0.0f));
            rotation = compose(rotation, glm::quat(angle.half.cosine, glm::vec3(angle.half.sine, 0.0f, 0.0f)));
        }
    }

    struct Turn {
        SineCosine<float> half; ///< Of half the angle.
        float rate = 0.0f;
    };

    /// The angle of (run, rise), with no arctangent: (length + run, rise) has half of it. The rate is taken at the
    /// middle of the step, which makes it the mean.
    [[nodiscard]] Turn turn(float run, float rise, float rise_rate) const {
        const float cosine = std::sqrt(run * run + rise * rise) + run;
        const float scale = 1.0f / std::sqrt(cosine * cosine + rise * rise);
        return {{rise * scale, cosine * scale}, run * rise_rate / (run * run + square(rise - 0.5f * dt_ * rise_rate))};
    }

    const BridgeSettings& settings_;
    const BridgeFrame& frame_;
    const BridgeKnots& knots_;
    PerBridgeMode<float> displacement_;
    PerBridgeMode<float> velocity_{};
    float dt_;
};

/// One box of a bridge in place.
WHIPCORD_FLATTEN inline BridgeCollider bridge_box_in_place(const BridgeSettings& settings, const BridgeFrame& frame,
                                                           const BridgeKnots& knots, const BridgeState& state,
                                                           std::size_t index, float share) {
    const std::size_t planks = settings.plank_count;
    const std::size_t row = (index >= planks ? 1U : 0U) + (index >= 2 * planks ? 1U : 0U);
    const std::size_t plank = index - row * planks;
    std::array<BridgeCollider, 3> boxes;
    BridgeBoxPoser(settings, frame, knots, state, share).pose(plank, plank + 1, boxes.data());
    return boxes[row];
}

} // namespace whipcord::detail
