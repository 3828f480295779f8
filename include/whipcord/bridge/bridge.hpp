// The rope bridge: a few exact oscillators, which its mesh, its colliders and its riders all follow.
#pragma once

#include "../core/error.hpp"
#include "../core/shape.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "colliders.hpp"
#include "detail/deck/nearby.hpp"
#include "detail/modes/stepper.hpp"
#include "frame.hpp"
#include "input.hpp"
#include "modes.hpp"
#include "settings.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// A value: a copy is a snapshot. It makes no query, and nothing here allocates.
///
/// Where a function takes a `share`, it answers for the moment when that share of the last step had gone by: 0 is
/// before the step and 1 is now. A renderer passes the share of the next tick that has gone by.
class Bridge {
public:
    Bridge() : frame_(settings_), knots_(settings_, frame_) {}

    /// The motion goes on, cut back to any travel that is now shorter.
    Error configure(const BridgeSettings& settings) {
        if (const Error error = detail::validate_bridge(settings)) {
            return error;
        }
        settings_ = settings;
        frame_ = detail::BridgeFrame(settings_);
        knots_ = detail::BridgeKnots(settings_, frame_);
        cache_ = {};
        state_ = within_limits(state_);
        return {};
    }

    [[nodiscard]] const BridgeSettings& settings() const { return settings_; }
    [[nodiscard]] const BridgeState& state() const { return state_; }
    [[nodiscard]] bool asleep() const { return state_.asleep; }

    Error restore(const BridgeState& state) {
        if (const Error error = detail::validate_fields(settings_.space, state)) {
            return error;
        }
        const BridgeState possible = within_limits(state);
        if (!same(state.displacement, possible.displacement) || !same(state.previous, possible.previous) ||
            !same(state.velocity, possible.velocity)) {
            return {ErrorCode::contradiction, "state", "moves a mode that is missing, asleep or past its travel"};
        }
        state_ = state;
        return {};
    }

    /// Subtracts `offset` from both ends. Riders and meshes need not be told.
    Error shift_origin(const glm::vec3& offset) {
        const Error error = detail::validate_offset(offset);
        return error ? error : notify_teleport(settings_.start - offset, settings_.end - offset);
    }

    /// Moves the bridge in one jump. It keeps its motion, and the jump gives no box a velocity.
    Error notify_teleport(const glm::vec3& start, const glm::vec3& end) {
        BridgeSettings moved = settings_;
        moved.start = start;
        moved.end = end;
        return configure(moved);
    }

    /// Impulses act at once, even in a pause. All else holds still for `dt`. It updates each load's `Rider`.
    BridgeOutput step(const BridgeInput& input, float dt) {
        BridgeOutput output{detail::validate_time_step(dt)};
        if (!output.error) {
            output.error = detail::validate_bridge_input(settings_.space, input);
        }
        if (!output.error) {
            detail::BridgeStepper(settings_, frame_, state_, cache_).step(input, dt, output);
        }
        return output;
    }

    /// The place that is now at a point in the world. A point that is not usable gives a place before the start.
    [[nodiscard]] BridgePlace locate(const glm::vec3& point, float share = 1.0f) const {
        if (!is_usable(point)) {
            return {-1.0f, 0.0f, 0.0f};
        }
        return detail::bridge_spot(settings_, frame_, detail::bridge_displacement(settings_, state_, share), point)
            .place;
    }

    /// Whether a load at that place counts: within the deck's length, width and `load_height`.
    [[nodiscard]] bool on_deck(const BridgePlace& place) const {
        return is_usable_place(place) && detail::is_on_bridge_deck(settings_, place);
    }

    /// Where a place is and how it moves. Past the ends nothing moves. A place that is not usable counts as the start.
    [[nodiscard]] BridgeSample sample(const BridgePlace& wanted, float share = 1.0f) const {
        const BridgePlace place = is_usable_place(wanted) ? wanted : BridgePlace{};
        const PerBridgeMode<float> modes = detail::bridge_displacement(settings_, state_, share);
        const detail::SlopedBridgeStation station = detail::bridge_station(place.along);
        const detail::BridgeSection section = detail::bridge_section(settings_, modes, station.value);
        const detail::BridgeSection slope = detail::bridge_section_slope(settings_, modes, station);
        const detail::BridgeSection speed = detail::bridge_section(settings_, state_.velocity, station.value);
        const glm::vec3 offset = frame_.offset(section, place);
        // The deck's own normal, under the place.
        const BridgePlace below{place.along, clamped(place.across, -frame_.half_width, frame_.half_width), 0.0f};
        const float cross_slope = frame_.tilt(section);
        const glm::vec3 gradient = frame_.offset(slope, below) * (1.0f / frame_.span);
        const float along_slope = frame_.rest_slope(place.along) + gradient.y - cross_slope * gradient.z;
        return {frame_.origin + frame_.axes.world(frame_.rest_point(place) + offset),
                frame_.axes.world(offset),
                frame_.axes.world(frame_.offset(speed, place)),
                frame_.axes.world(normalise(glm::vec3(-along_slope, 1.0f, -cross_slope))),
                along_slope,
                cross_slope};
    }

    /// How far the last step moved whatever stood at `point` before it; zero off the deck. A `Rider` is given this.
    [[nodiscard]] glm::vec3 carry(const glm::vec3& point) const {
        if (!is_usable(point)) {
            return glm::vec3(0.0f);
        }
        const detail::BridgeSpot spot = detail::bridge_spot(settings_, frame_, state_.previous, point);
        return on_deck(spot.place)
                   ? frame_.axes.world(detail::bridge_carry(settings_, frame_, spot, state_.displacement))
                   : glm::vec3(0.0f);
    }

    /// The planks from start to end, then the left rail's boxes, then the right's.
    [[nodiscard]] std::size_t collider_count() const { return 3 * std::size_t{settings_.plank_count}; }

    /// A box, which changes only with the settings. An index past the last counts as the last.
    [[nodiscard]] Shape collider_shape(std::size_t index) const {
        return detail::bridge_box_shape(settings_, knots_, minimum(index, collider_count() - 1));
    }

    /// An index past the last counts as the last.
    [[nodiscard]] BridgeCollider collider(std::size_t index, float share = 1.0f) const {
        const std::size_t box = minimum(index, collider_count() - 1);
        const std::size_t plank = box % settings_.plank_count;
        std::array<BridgeCollider, 3> boxes;
        detail::BridgeBoxPoser(settings_, frame_, knots_, state_, share).pose(plank, plank + 1, boxes.data());
        return boxes[box / settings_.plank_count];
    }

    /// All of them, several times faster than one by one.
    Error colliders(Span<BridgeCollider> boxes, float share = 1.0f) const {
        if (boxes.size() != collider_count() || boxes.data() == nullptr) {
            return {ErrorCode::wrong_size, "boxes", "must have room for exactly three for each plank"};
        }
        detail::BridgeBoxPoser(settings_, frame_, knots_, state_, share).pose(0, settings_.plank_count, boxes.data());
        return {};
    }

    /// The boxes that any of the volumes could touch, in any pose that the bridge can take. A box that is left out
    /// cannot be touched where it should be, nor where the host last put it, so the host need not move it.
    [[nodiscard]] NearBridgeColliders colliders_near(Span<const Capsule> volumes) const {
        return detail::find_near_bridge_boxes(settings_, frame_, knots_, volumes);
    }

private:
    static bool is_usable_place(const BridgePlace& place) {
        return is_usable(place.along) && is_usable(place.across) && is_usable(place.height);
    }

    static bool same(const PerBridgeMode<float>& a, const PerBridgeMode<float>& b) {
        return a.vertical == b.vertical && a.lateral == b.lateral && a.roll == b.roll;
    }

    [[nodiscard]] BridgeState within_limits(const BridgeState& state) const {
        BridgeState limited{{}, {}, {}, state.last_dt, state.time, state.wakes, state.asleep};
        const float fastest = from_si(settings_.space, detail::bridge_max_speed);
        const auto place = [](const BridgeMode& mode, float& to, float from) {
            to = clamped(from, -mode.travel, mode.travel);
        };
        const auto speed = [&](const BridgeMode&, float& to, float from) { to = clamped(from, -fastest, fastest); };
        if (!state.asleep) {
            detail::for_each_bridge_mode(settings_, place, limited.displacement, state.displacement);
            detail::for_each_bridge_mode(settings_, place, limited.previous, state.previous);
            detail::for_each_bridge_mode(settings_, speed, limited.velocity, state.velocity);
        }
        return limited;
    }

    BridgeSettings settings_{};
    BridgeState state_{};
    detail::BridgeFrame frame_;
    detail::BridgeKnots knots_;
    detail::BridgeStepCache cache_{};
};

} // namespace whipcord
