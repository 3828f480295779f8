// The large functions of drill.hpp.
#pragma once

#include "../../drill.hpp"

namespace whipcord {

WHIPCORD_INLINE VrDrillOutput VrDrill::step(const VrDrillInput& input, float dt) {
    VrDrillOutput out{validate_step(input, dt)};
    if (out.error) {
        return out;
    }
    VrDrillState& now = own_state();
    const bool running = input.held && input.trigger >= settings().min_trigger;
    if (running != now.running && !is_pause(dt)) {
        now.running = running;
        now.runs += running ? 1U : 0U;
        const VrToolEventKind kind = running ? VrToolEventKind::drill_started : VrToolEventKind::drill_stopped;
        out.events.push_back({kind, VrSocketId::none, now.runs});
    }
    // The speed ramps and then holds, so the area under it is exact for any step.
    const float acceleration = settings().full_speed / settings().spin_up_time;
    const float wanted = running ? input.trigger * settings().full_speed : 0.0f;
    const float speed = move_towards(now.speed, wanted, acceleration * dt);
    const float ramp_time = minimum(std::fabs(wanted - now.speed) / acceleration, dt);
    const float turn = 0.5f * (now.speed + speed) * ramp_time + speed * (dt - ramp_time);
    const float angle = now.angle + turn;
    now.angle = clamped(angle - 2.0f * pi * std::floor(angle / (2.0f * pi)), 0.0f, 2.0f * pi);
    now.speed = speed;
    out.bit = running ? VrBit{input.socket, turn} : VrBit{};
    out.speed = now.speed;
    out.angle = now.angle;
    return out;
}

} // namespace whipcord
