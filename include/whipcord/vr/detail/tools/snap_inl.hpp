// The large functions of snap.hpp.
#pragma once

#include "../../snap.hpp"

namespace whipcord {

WHIPCORD_INLINE VrSnapOutput VrSnap::step(const VrSnapInput& input, float dt) {
    VrSnapOutput out{validate_step(input, dt)};
    for (const VrSocket& socket : input.sockets) {
        if (!out.error && (!is_usable(socket.pose) || socket.id == VrSocketId::none)) {
            out.error = {ErrorCode::out_of_range, "sockets", "hold one with a broken pose or no id"};
        }
    }
    if (out.error) {
        return out;
    }
    if (!is_pause(dt)) {
        choose_socket(input, out);
        ease(SpringStep(settings().spring, dt));
    }
    const VrSnapState& now = state();
    const float weight = saturate(now.weight.value);
    const glm::vec3 turn = now.turn * weight + now.fading_turn.value;
    const glm::vec3 offset = now.offset * weight + now.fading_offset.value;
    // The turn is about the tip, so that it does not move the tip off the socket.
    const glm::quat rotation = rotation_from_vector(rotate(input.tip.rotation, turn));
    const glm::vec3 swing = input.tip.position - rotate(rotation, input.tip.position);
    out.correction = {rotate(input.tip.rotation, offset) + swing, rotation};
    out.pose = to_world(input.tool, out.correction);
    out.caught = now.socket;
    constexpr float seated_weight = 0.95f; // A spring never quite arrives, and the rest cannot be seen.
    out.seated = weight >= seated_weight ? now.socket : VrSocketId::none;
    return out;
}

WHIPCORD_INLINE void VrSnap::choose_socket(const VrSnapInput& input, VrSnapOutput& out) {
    const Pose tip = to_world(input.tool, input.tip);
    const glm::vec3 ahead(0.0f, 0.0f, -1.0f);
    VrSnapState& now = own_state();
    VrSocketId best = VrSocketId::none;
    float best_gap = max_magnitude;
    glm::vec3 offset(0.0f);
    glm::vec3 turn(0.0f);
    for (const VrSocket& socket : input.sockets) {
        const Pose seen = to_local(tip, socket.pose);
        const glm::vec3 way_in = normalise_or(rotate(seen.rotation, ahead), ahead);
        const bool current = socket.id == now.socket;
        const float slack = current ? settings().hysteresis : 1.0f;
        const float gap = current ? -1.0f : length(seen.position); // No nearer socket steals a caught tip.
        if (socket.kind == input.kind && length(seen.position) <= settings().radius * slack &&
            angle_between(ahead, way_in) <= settings().angle * slack &&
            (gap < best_gap || (gap == best_gap && socket.id < best))) {
            best = socket.id;
            best_gap = gap;
            offset = seen.position;
            turn = rotation_vector(rotation_between(ahead, way_in));
        }
    }
    if (best != now.socket) {
        if (now.socket != VrSocketId::none) {
            out.events.push_back({VrToolEventKind::unsnapped, now.socket, now.snaps});
        }
        if (best != VrSocketId::none) {
            out.events.push_back({VrToolEventKind::snapped, best, ++now.snaps});
        }
        now.fading_offset.value += now.offset * saturate(now.weight.value);
        now.fading_turn.value += now.turn * saturate(now.weight.value);
        now.weight = {};
    }
    now.socket = best;
    now.offset = offset;
    now.turn = turn;
}

WHIPCORD_INLINE void VrSnap::ease(const SpringStep& spring) {
    VrSnapState& now = own_state();
    now.weight = spring.advance(now.weight, now.socket != VrSocketId::none ? 1.0f : 0.0f);
    for (SpringState<glm::vec3>* fading : {&now.fading_offset, &now.fading_turn}) {
        *fading = spring.advance(*fading, glm::vec3(0.0f));
        if (length_squared(fading->value) + length_squared(fading->velocity) < 1e-14f) {
            *fading = {}; // Rather than linger as slow denormal numbers.
        }
    }
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const VrSnap& snap, Span<const VrSocket> sockets) {
    for (const VrSocket& socket : sockets) {
        const Colour colour = socket.id == snap.state().socket ? Colour{94, 214, 164} : Colour{139, 152, 176};
        const float radius = snap.settings().radius;
        draw(sink, Capsule{socket.pose.position, socket.pose.position, radius}, colour);
        sink.line(socket.pose.position, to_world(socket.pose, glm::vec3(0.0f, 0.0f, 2.0f * radius)), colour);
    }
}

} // namespace whipcord
