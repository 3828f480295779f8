// The definitions of the bridge's calls.
#pragma once

#include "../bridge.hpp"
#include "deck/boxes.hpp"
#include "deck/nearby.hpp"
#include "step/stepper.hpp"

#include <array>

namespace whipcord {

namespace detail {

inline bool is_usable_place(const BridgePlace& place) {
    return is_usable(place.along) && is_usable(place.across) && is_usable(place.height);
}

inline bool same_bridge_modes(const PerBridgeMode<float>& a, const PerBridgeMode<float>& b) {
    return a.vertical == b.vertical && a.lateral == b.lateral && a.roll == b.roll;
}

inline BridgeState limited_bridge_state(const BridgeSettings& settings, const BridgeState& state) {
    BridgeState limited{{}, {}, {}, state.last_dt, state.time, state.wakes, state.asleep};
    const float fastest = from_si(settings.space, bridge_max_speed);
    const auto place = [](const BridgeMode& mode, float& to, float from) {
        to = clamped(from, -mode.travel, mode.travel);
    };
    const auto speed = [&](const BridgeMode&, float& to, float from) { to = clamped(from, -fastest, fastest); };
    if (!state.asleep) {
        for_each_bridge_mode(settings, place, limited.displacement, state.displacement);
        for_each_bridge_mode(settings, place, limited.previous, state.previous);
        for_each_bridge_mode(settings, speed, limited.velocity, state.velocity);
    }
    return limited;
}

} // namespace detail

WHIPCORD_INLINE Error validate(const BridgeSettings& settings, const BridgeState& state) {
    if (const Error error = detail::validate_fields(settings.space, state)) {
        return error;
    }
    const BridgeState possible = detail::limited_bridge_state(settings, state);
    if (!detail::same_bridge_modes(state.displacement, possible.displacement) ||
        !detail::same_bridge_modes(state.previous, possible.previous) ||
        !detail::same_bridge_modes(state.velocity, possible.velocity)) {
        return {ErrorCode::contradiction, "state", "moves a mode that is missing, asleep or past its travel"};
    }
    return {};
}

WHIPCORD_INLINE Bridge::Bridge() : frame_(settings()), knots_(settings(), frame_) {}

WHIPCORD_INLINE void Bridge::on_configure(const BridgeSettings& /*previous*/) {
    frame_ = detail::BridgeFrame(settings());
    knots_ = detail::BridgeKnots(settings(), frame_);
    cache_ = {};
    own_state() = detail::limited_bridge_state(settings(), state());
}

WHIPCORD_INLINE Error Bridge::shift_origin(const glm::vec3& offset) {
    const Error error = detail::validate_offset(offset);
    return error ? error : notify_teleport(settings().start - offset, settings().end - offset);
}

WHIPCORD_INLINE Error Bridge::notify_teleport(const glm::vec3& start, const glm::vec3& end) {
    BridgeSettings moved = settings();
    moved.start = start;
    moved.end = end;
    return configure(moved);
}

WHIPCORD_INLINE BridgeOutput Bridge::step(const BridgeInput& input, float dt) {
    BridgeOutput output{detail::validate_time_step(dt)};
    if (!output.error) {
        output.error = detail::validate_bridge_input(settings().space, input);
    }
    if (!output.error) {
        detail::BridgeStepper(settings(), frame_, own_state(), cache_).step(input, dt, output);
    }
    return output;
}

WHIPCORD_INLINE BridgePlace Bridge::locate(const glm::vec3& point, float share) const {
    if (!is_usable(point)) {
        return {-1.0f, 0.0f, 0.0f};
    }
    return detail::bridge_spot(settings(), frame_, detail::bridge_displacement(settings(), state(), share), point)
        .place;
}

WHIPCORD_INLINE bool Bridge::on_deck(const BridgePlace& place) const {
    return detail::is_usable_place(place) && detail::is_on_bridge_deck(settings(), place);
}

WHIPCORD_INLINE BridgeSample Bridge::sample(const BridgePlace& wanted, float share) const {
    const BridgePlace place = detail::is_usable_place(wanted) ? wanted : BridgePlace{};
    const PerBridgeMode<float> modes = detail::bridge_displacement(settings(), state(), share);
    const detail::SlopedBridgeStation station = detail::bridge_station(place.along);
    const detail::BridgeSection section = detail::bridge_section(settings(), modes, station.value);
    const detail::BridgeSection slope = detail::bridge_section_slope(settings(), modes, station);
    const detail::BridgeSection speed = detail::bridge_section(settings(), state().velocity, station.value);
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

WHIPCORD_INLINE glm::vec3 Bridge::carry(const glm::vec3& point) const {
    if (!is_usable(point)) {
        return glm::vec3(0.0f);
    }
    const detail::BridgeSpot spot = detail::bridge_spot(settings(), frame_, state().previous, point);
    return on_deck(spot.place) ? frame_.axes.world(detail::bridge_carry(settings(), frame_, spot, state().displacement))
                               : glm::vec3(0.0f);
}

WHIPCORD_INLINE Shape Bridge::collider_shape(std::size_t index) const {
    return detail::bridge_box_shape(settings(), knots_, minimum(index, collider_count() - 1));
}

WHIPCORD_INLINE BridgeCollider Bridge::collider(std::size_t index, float share) const {
    const std::size_t box = minimum(index, collider_count() - 1);
    const std::size_t plank = box % settings().plank_count;
    std::array<BridgeCollider, 3> boxes;
    detail::BridgeBoxPoser(settings(), frame_, knots_, state(), share).pose(plank, plank + 1, boxes.data());
    return boxes[box / settings().plank_count];
}

WHIPCORD_INLINE Error Bridge::colliders(Span<BridgeCollider> boxes, float share) const {
    if (boxes.size() != collider_count() || boxes.data() == nullptr) {
        return {ErrorCode::wrong_size, "boxes", "must have room for exactly three for each plank"};
    }
    detail::BridgeBoxPoser(settings(), frame_, knots_, state(), share).pose(0, settings().plank_count, boxes.data());
    return {};
}

WHIPCORD_INLINE NearBridgeColliders Bridge::colliders_near(Span<const Capsule> volumes) const {
    return detail::find_near_bridge_boxes(settings(), frame_, knots_, volumes);
}

} // namespace whipcord
