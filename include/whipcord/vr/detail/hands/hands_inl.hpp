// The large functions of hands.hpp.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../hands.hpp"
#include "../devices.hpp"
#include "step.hpp"

namespace whipcord {

WHIPCORD_INLINE VrHandsOutput VrHands::step(const CollisionQuery& world, VrHandsInput input, float dt) {
    input.poses = detail::vr::cleaned(input.poses);
    Error error = validate_step(input, dt);
    error = error ? error : detail::vr::validate_reach_of_tracking(settings().space, input.poses);
    for (const VrHandle& handle : input.handles) {
        if (!error && (!is_usable(handle.grip) || handle.fit > VrHandleFit::right)) {
            error = {ErrorCode::out_of_range, "handles", "hold one with a broken grip pose or fit"};
        }
    }
    if (error) {
        return {error};
    }
    VrHandsState next = state();
    const VrHandsOutput output = detail::vr::HandsStep(world, settings(), next, input, dt).run();
    detail::assign_large(own_state(), output.error ? state() : next);
    return output;
}

WHIPCORD_INLINE void draw(DebugDraw& sink, const VrHands& hands, const VrHandsOutput& output) {
    if (output.error) {
        return;
    }
    for (const VrSide side : vr_sides) {
        const VrHandOutput& hand = output.hands[side];
        const auto channel = [&](float calm, float strong) {
            return static_cast<std::uint8_t>(mix(calm, strong, hand.power));
        };
        const Colour colour{channel(98.0f, 255.0f), channel(182.0f, 107.0f), channel(255.0f, 97.0f)};
        draw(sink, Capsule{hand.grip.position, hand.grip.position, hands.settings().grab.reach}, colour);
        if (hand.attached.position != hand.grip.position) {
            sink.line(hand.grip.position, hand.attached.position, {255, 190, 84});
        }
    }
}

} // namespace whipcord
