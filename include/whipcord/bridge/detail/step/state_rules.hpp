// Which states suit which settings, and how a state is made to suit new ones.
#pragma once

#include "../deck/form.hpp"
#include "breaking.hpp"
#include "moving_ends.hpp"

#include <cstddef>

namespace whipcord::detail {

/// Returns the displacements cut back to each mode's travel, and zero for the modes that are missing.
inline PerBridgeMode<float> within_bridge_travel(const BridgeSettings& settings,
                                                 const PerBridgeMode<float>& displacement) {
    PerBridgeMode<float> limited;
    const auto limit = [](const BridgeMode& mode, float& to, float from) {
        to = clamped(from, -mode.travel, mode.travel);
    };
    for_each_bridge_mode(settings, limit, limited, displacement);
    return limited;
}

inline PerBridgeMode<float> within_bridge_speed(const BridgeSettings& settings, const PerBridgeMode<float>& velocity) {
    PerBridgeMode<float> limited;
    const float fastest = from_si(settings.space, bridge_max_speed);
    const auto limit = [&](const BridgeMode&, float& to, float from) { to = clamped(from, -fastest, fastest); };
    for_each_bridge_mode(settings, limit, limited, velocity);
    return limited;
}

inline Error validate_bridge_modes(const BridgeSettings& settings, const BridgeState& state) {
    const auto allowed = [&](const PerBridgeMode<float>& value, const PerBridgeMode<float>& limited) {
        const PerBridgeMode<float> most = state.asleep ? PerBridgeMode<float>{} : limited;
        return value.vertical == most.vertical && value.lateral == most.lateral && value.roll == most.roll;
    };
    if (!allowed(state.displacement, within_bridge_travel(settings, state.displacement)) ||
        !allowed(state.previous, within_bridge_travel(settings, state.previous)) ||
        !allowed(state.velocity, within_bridge_speed(settings, state.velocity))) {
        return {ErrorCode::contradiction, "state", "moves a mode that is missing, asleep or past its travel"};
    }
    return {};
}

inline Error validate_bridge_end_state(const BridgeSettings& settings, const BridgeState& state) {
    for (const BridgeOffsets& offsets : {state.ends.offsets, state.ends.previous}) {
        if (!state.ends.moved &&
            (offsets.start != glm::vec3(0.0f) || offsets.end != glm::vec3(0.0f) || offsets.sag != 0.0f)) {
            return {ErrorCode::contradiction, "ends.moved", "must be set while the ends have offsets"};
        }
        if (const Error error = validate_bridge_offsets(settings, state.damage, offsets)) {
            return error;
        }
    }
    return {};
}

inline Error validate_bridge_damage(const BridgeSettings& settings, const BridgeDamage& damage) {
    for (std::size_t word = settings.plank_count / 32; word < damage.lost_planks.size(); ++word) {
        if (damage.lost_planks[word] >> (word == settings.plank_count / 32 ? settings.plank_count % 32 : 0) != 0) {
            return {ErrorCode::contradiction, "damage.lost_planks", "names a plank past the last"};
        }
    }
    const auto& joints = damage.joints;
    if (joints.empty()) {
        return {};
    }
    bool ordered = joints[0].planks_before == 0 && joints.back().planks_before == settings.plank_count;
    std::size_t links = 0;
    for (std::size_t i = 1; i < joints.size(); ++i) {
        ordered = ordered && joints[i].planks_before >= joints[i - 1].planks_before &&
                  (i < 2 || joints[i].planks_before > joints[i - 2].planks_before);
        links += is_bridge_link(damage, i - 1) ? 1U : 0U;
    }
    if (!ordered || links > max_bridge_links || links + 1 == joints.size()) {
        return {ErrorCode::contradiction, "damage.joints", "must run in order from start to end, with a cut"};
    }
    return is_unit(damage.right) ? Error() : Error(ErrorCode::not_unit, "damage.right", "must have length 1");
}

/// Moves the pieces of a cut bridge in one jump: the last with the end, and all others with the start.
inline void shift_bridge_pieces(BridgeDamage& damage, const glm::vec3& start_move, const glm::vec3& end_move) {
    bool last_piece = true;
    for (std::size_t i = damage.joints.size(); i-- > 0;) {
        last_piece = last_piece && (i + 1 == damage.joints.size() || is_bridge_link(damage, i));
        BridgeJoint& joint = damage.joints[i];
        for (glm::vec3* point : {&joint.particle.position, &joint.particle.clear, &joint.previous, &joint.resting}) {
            *point = usable_bridge_point(*point + (last_piece ? end_move : start_move));
        }
    }
}

/// Keeps as much of a state as the new settings allow.
inline void fit_bridge_state(const BridgeSettings& settings, const BridgeFrame& rest, const BridgeSettings& previous,
                             BridgeState& state) {
    state.displacement = within_bridge_travel(settings, state.displacement);
    state.previous = within_bridge_travel(settings, state.previous);
    state.velocity = within_bridge_speed(settings, state.velocity);
    if (settings.plank_count != previous.plank_count) {
        state.damage = {};
    }
    shift_bridge_pieces(state.damage, settings.start - previous.start, settings.end - previous.end);
    BridgeEndState& ends = state.ends;
    if (validate_bridge_end_state(settings, state)) {
        ends = {};
    } else if (ends.moved) {
        ends.offsets = with_bridge_sag(settings, rest, state.damage, ends.offsets);
        ends.previous = with_bridge_sag(settings, rest, state.damage, ends.previous);
    }
}

} // namespace whipcord::detail
