// The definitions of the bridge's calls.
#pragma once

#include "../../core/detail/assign_large.hpp"
#include "../bridge.hpp"
#include "deck/boxes.hpp"
#include "deck/form.hpp"
#include "deck/nearby.hpp"
#include "step/state_copy.hpp"
#include "step/state_rules.hpp"
#include "step/stepper.hpp"

#include <cstddef>
#include <cstdint>

namespace whipcord {
namespace detail {

inline bool is_usable_place(const BridgePlace& place) {
    return is_usable(place.along) && is_usable(place.across) && is_usable(place.height);
}

} // namespace detail

WHIPCORD_INLINE Error validate(const BridgeSettings& settings, const BridgeState& state) {
    Error error = detail::validate_fields(settings.space, state);
    error = error ? error : detail::validate_bridge_modes(settings, state);
    error = error ? error : detail::validate_bridge_damage(settings, state.damage);
    return error ? error : detail::validate_bridge_end_state(settings, state);
}

WHIPCORD_INLINE Bridge::Bridge() : frame_(settings()), knots_(settings(), frame_) {}

WHIPCORD_INLINE void Bridge::on_configure(const BridgeSettings& previous) {
    frame_ = detail::BridgeFrame(settings());
    detail::assign_large(knots_, detail::BridgeKnots(settings(), frame_));
    cache_ = {};
    detail::fit_bridge_state(settings(), frame_, previous, own_state());
}

WHIPCORD_INLINE BridgeOutput Bridge::step(const BridgeInput& input, float dt) { return step_in(nullptr, input, dt); }

WHIPCORD_INLINE BridgeOutput Bridge::step(const CollisionQuery& world, const BridgeInput& input, float dt) {
    return step_in(&world, input, dt);
}

WHIPCORD_INLINE BridgeOutput Bridge::step_in(const CollisionQuery* world, const BridgeInput& input, float dt) {
    BridgeOutput output; // With braces it would be cleared twice.
    const auto refuse = [&](const Error& error) {
        if (error) {
            output.error = error;
        }
        return static_cast<bool>(error);
    };
    if (!refuse(validate_step(input, dt)) && !refuse(detail::validate_bridge_input(settings(), input)) &&
        !(input.ends && refuse(detail::validate_bridge_ends(settings(), state().damage, *input.ends))) &&
        !(world != nullptr && refuse(detail::validate_fields(settings().space, input.filter)))) {
        detail::BridgeStepper(settings(), frame_, own_state(), cache_, input, is_pause(dt) ? 0.0f : dt, output)
            .step(world);
    }
    refused_ = static_cast<bool>(output.error);
    // The game adds each carry after every step, and must not add the last one again.
    for (std::size_t i = 0; refused_ && input.loads.data() != nullptr && i < input.loads.size(); ++i) {
        if (input.loads[i].rider != nullptr) {
            input.loads[i].rider->carry = glm::vec3(0.0f);
        }
    }
    return output;
}

WHIPCORD_INLINE void Bridge::save(BridgeState& to) const { detail::copy_bridge_state(to, state()); }

WHIPCORD_INLINE Error Bridge::restore(const BridgeState& saved) {
    const Error error = validate(settings(), saved);
    if (!error) {
        detail::copy_bridge_state(own_state(), saved);
        on_restore();
    }
    return error;
}

WHIPCORD_INLINE Error Bridge::shift_origin(const glm::vec3& offset) {
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    BridgeSettings moved = settings();
    moved.start -= offset;
    moved.end -= offset;
    return configure(moved);
}

WHIPCORD_INLINE Error Bridge::notify_teleport(const glm::vec3& start, const glm::vec3& end) {
    if (!state().ends.moved) {
        BridgeSettings moved = settings();
        moved.start = start;
        moved.end = end;
        return configure(moved);
    }
    BridgeState& own = own_state();
    if (const Error error = detail::validate_bridge_ends(settings(), own.damage, {start, end})) {
        return error;
    }
    detail::shift_bridge_pieces(own.damage, start - ends().start, end - ends().end);
    const BridgeOffsets offsets =
        detail::with_bridge_sag(settings(), frame_, own.damage, detail::bridge_offsets_to(settings(), {start, end}));
    own.ends = {offsets, offsets, {}, true, false};
    return {};
}

WHIPCORD_INLINE BridgePlace Bridge::locate(const glm::vec3& point, float share) const {
    return is_usable(point) ? detail::BridgeForm(settings(), frame_, state(), share).locate(point) : BridgePlace{-1.0f};
}

WHIPCORD_INLINE bool Bridge::on_deck(const BridgePlace& place) const {
    return detail::is_usable_place(place) && detail::is_on_bridge_deck(settings(), state().damage, place);
}

WHIPCORD_INLINE std::uint32_t Bridge::plank_at(const BridgePlace& place) const {
    return is_usable(place.along) ? detail::bridge_plank_at(settings(), place.along) : 0;
}

WHIPCORD_INLINE BridgeSample Bridge::sample(const BridgePlace& wanted, float share) const {
    return detail::BridgeForm(settings(), frame_, state(), share)
        .sample(detail::is_usable_place(wanted) ? wanted : BridgePlace{});
}

WHIPCORD_INLINE float Bridge::inverse_mass(const BridgePlace& place, const glm::vec3& direction) const {
    if (!detail::is_usable_place(place) || !is_usable(direction)) {
        return 0.0f;
    }
    const glm::vec3 unit = normalise(direction);
    if (is_cut()) { // The links are left out, which gives the most that it can be.
        const detail::BridgeLinkPoint on = detail::BridgeForm(settings(), frame_, state(), 1.0f).link_at(place.along);
        const auto part = [&](std::size_t joint, float weight) {
            return square(weight) / detail::bridge_joint_mass(settings(), state().damage, joint);
        };
        return length_squared(unit) * (part(on.joint, 1.0f - on.fraction) + part(on.joint + 1, on.fraction));
    }
    const detail::BridgeFrame frame = detail::bridge_frame_at(settings(), frame_, state().ends, 1.0f);
    detail::BridgeForceSum impulse(settings(), frame);
    const float size = settings().space.units_per_metre; // The sum is most precise for 1 N s or more.
    impulse.add(detail::bridge_station(place.along).value, place, frame.axes.local(unit) * size);
    PerBridgeMode<float> shapes;
    impulse.write(shapes);
    float sum = 0.0f;
    const auto add = [&](const BridgeMode& mode, float shape) {
        sum += mode.travel > 0.0f ? square(shape / size) / mode.mass : 0.0f;
    };
    detail::for_each_bridge_mode(settings(), add, shapes);
    return sum;
}

WHIPCORD_INLINE glm::vec3 Bridge::carry(const glm::vec3& point) const {
    return is_usable(point) && !refused_ ? detail::bridge_carry(settings(), frame_, state(), point) : glm::vec3(0.0f);
}

WHIPCORD_INLINE bool Bridge::has_collider(std::size_t index) const {
    return index < settings().plank_count ? !detail::is_plank_lost(state().damage, index)
                                          : index < collider_count() && !is_cut();
}

WHIPCORD_INLINE Shape Bridge::collider_shape(std::size_t index) const {
    const std::size_t box = minimum(index, collider_count() - 1);
    return Shape::box(detail::bridge_box_half_extents(settings(), knots_, box / settings().plank_count,
                                                      box % settings().plank_count));
}

WHIPCORD_INLINE BridgeCollider Bridge::collider(std::size_t index, float share) const {
    const std::size_t box = minimum(index, collider_count() - 1);
    if (!detail::is_bridge_in_place(state())) {
        return detail::bridge_box(settings(), frame_, state(), box, share);
    }
    return detail::bridge_box_in_place(settings(), frame_, knots_, state(), box, share);
}

WHIPCORD_INLINE Error Bridge::colliders(Span<BridgeCollider> boxes, float share) const {
    if (boxes.size() != collider_count() || boxes.data() == nullptr) {
        return {ErrorCode::wrong_size, "boxes", "must have room for exactly three for each plank"};
    }
    if (detail::is_bridge_in_place(state())) {
        detail::BridgeBoxPoser(settings(), frame_, knots_, state(), share)
            .pose(0, settings().plank_count, boxes.data());
        return {};
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        boxes[i] = collider(i, share);
    }
    return {};
}

WHIPCORD_INLINE NearBridgeColliders Bridge::colliders_near(Span<const Capsule> volumes) const {
    return colliders_near(volumes, {});
}

WHIPCORD_INLINE NearBridgeColliders Bridge::colliders_near(Span<const Capsule> volumes, Span<const Pose> placed) const {
    NearBridgeColliders found;
    if (const Error error = detail::validate_bridge_list(settings().space, "volumes", volumes)) {
        found.error = error;
        return found;
    }
    if (!placed.empty() && (placed.size() != collider_count() || placed.data() == nullptr)) {
        found.error = {ErrorCode::wrong_size, "placed", "must hold a pose for each box, or be empty"};
        return found;
    }
    if (!detail::is_bridge_in_place(state())) {
        for (std::size_t i = 0; i < collider_count(); ++i) {
            if (has_collider(i)) {
                detail::add_near_bridge_box(found, i);
            }
        }
        return found;
    }
    for (const Capsule& volume : volumes) {
        detail::find_near_bridge_boxes(settings(), frame_, knots_, state(), volume, placed, found);
    }
    return found;
}

} // namespace whipcord
