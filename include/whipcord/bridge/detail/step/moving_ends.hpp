// Takes a bridge's ends to new places, and shakes the deck by their acceleration.
#pragma once

#include "../../../core/mechanic.hpp"
#include "../deck/slack.hpp"

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Whether a bridge can have these offsets. A cut one has no span to keep.
inline Error validate_bridge_offsets(const BridgeSettings& settings, const BridgeDamage& damage,
                                     const BridgeOffsets& offsets) {
    if (!is_usable(offsets.start) || !is_usable(offsets.end)) {
        return {ErrorCode::out_of_range, "ends", "are too far from those in the settings"};
    }
    return damage.joints.empty() ? validate_bridge_span(settings.space, bridge_chord(settings, offsets), "ends.end")
                                 : Error();
}

inline BridgeOffsets bridge_offsets_to(const BridgeSettings& settings, const BridgeEnds& ends) {
    return {ends.start - settings.start, ends.end - settings.end, 0.0f};
}

inline Error validate_bridge_ends(const BridgeSettings& settings, const BridgeDamage& damage, const BridgeEnds& ends) {
    const Field whole{"ends"};
    Error error = describe_fault(Space{}, {"start", {}, {}, {}, &whole}, ends.start);
    error = error ? error : describe_fault(Space{}, {"end", {}, {}, {}, &whole}, ends.end);
    return error ? error : validate_bridge_offsets(settings, damage, bridge_offsets_to(settings, ends));
}

/// The same offsets with the sag that suits them.
inline BridgeOffsets with_bridge_sag(const BridgeSettings& settings, const BridgeFrame& rest,
                                     const BridgeDamage& damage, BridgeOffsets offsets) {
    offsets.sag = 0.0f;
    if (damage.joints.empty()) {
        offsets.sag =
            bridge_sag(settings, rest, {settings, settings.start, bridge_chord(settings, offsets)}) - rest.sag;
    }
    return offsets;
}

/// The deck keeps its own velocity when that of its rest curve changes, so the modes take up the difference. Mode n has
/// 2 / (n pi) of a line that falls from the start, the same with alternate signs of a line that rises to the end, and,
/// if n is odd, 32 / (n pi)^3 of the sag's parabola.
inline void jolt_bridge_modes(const BridgeSettings& settings, const BridgeAxes& axes, const BridgeOffsets& change,
                              PerBridgeMode<float>& velocity) {
    const glm::vec3 start = axes.local(change.start);
    const glm::vec3 end = axes.local(change.end);
    const float fastest = from_si(settings.space, bridge_max_speed);
    const auto jolt = [&](float& speed, std::size_t index, float at_start, float at_end, float sag) {
        const float wave = pi * static_cast<float>(index + 1);
        const float taken =
            index % 2 == 0 ? 2.0f * (at_start + at_end) - 32.0f * sag / square(wave) : 2.0f * (at_start - at_end);
        speed = clamped(speed - taken / wave, -fastest, fastest);
    };
    for (std::size_t i = 0; i < settings.vertical.size(); ++i) {
        jolt(velocity.vertical[i], i, start.y, end.y, change.sag);
    }
    for (std::size_t i = 0; i < settings.lateral.size(); ++i) {
        jolt(velocity.lateral[i], i, start.z, end.z, 0.0f);
    }
}

/// Moves the ends to `wanted`, which is valid, in a step of `dt`. In a pause they jump. Returns whether they moved, or
/// have only now stopped.
inline bool move_bridge_ends(const BridgeSettings& settings, const BridgeFrame& rest, BridgeState& state,
                             const std::optional<BridgeEnds>& wanted, float dt) {
    BridgeEndState& ends = state.ends;
    ends.moved = true;
    ends.previous = ends.offsets;
    if (wanted) {
        ends.offsets = with_bridge_sag(settings, rest, state.damage, bridge_offsets_to(settings, *wanted));
    }
    const bool moving = ends.offsets.start != ends.previous.start || ends.offsets.end != ends.previous.end;
    if (is_pause(dt)) {
        return moving;
    }
    const float fastest = from_si(settings.space, bridge_max_speed);
    const BridgeOffsets before = ends.velocity;
    ends.velocity = {limit_length((ends.offsets.start - ends.previous.start) / dt, fastest),
                     limit_length((ends.offsets.end - ends.previous.end) / dt, fastest),
                     clamped((ends.offsets.sag - ends.previous.sag) / dt, -fastest, fastest)};
    const BridgeOffsets change{ends.velocity.start - before.start, ends.velocity.end - before.end,
                               ends.velocity.sag - before.sag};
    const bool jolted =
        ends.knows_velocity && (change.start != glm::vec3(0.0f) || change.end != glm::vec3(0.0f) || change.sag != 0.0f);
    if (jolted && state.damage.joints.empty()) {
        jolt_bridge_modes(settings, bridge_frame_at(settings, rest, ends, 0.0f).axes, change, state.velocity);
    }
    ends.knows_velocity = true;
    return moving || jolted;
}

} // namespace whipcord::detail
