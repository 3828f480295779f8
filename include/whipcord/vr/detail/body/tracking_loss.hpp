// A device that loses tracking holds, then relaxes, and comes back without a pop.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/spring.hpp"
#include "../../body_proportions.hpp"
#include "../../body_settings.hpp"
#include "../../body_state.hpp"
#include "../../tracking.hpp"
#include "room.hpp"

namespace whipcord::detail::vr {

/// Where a lost head goes: nowhere, but it comes level.
inline Pose resting_view(const Pose& shown, const glm::quat& heading) { return {shown.position, heading}; }

/// Where a lost hand goes: by the thigh, thumb forward, and clear of the floor.
inline Pose resting_grip(const VrProportions& size, VrSide side, const Pose& view, const glm::quat& heading) {
    constexpr float out = 0.65f;     // Shoulder widths, which clears the thigh.
    constexpr float down = 0.95f;    // Arms. A hanging elbow stays a little bent.
    constexpr float forward = 0.15f; // Arms.
    const float arm = arm_length(size);
    const glm::vec3 from_head(sign_of(side) * out * size.shoulder_width,
                              size.shoulder_height - size.head_height - down * arm - size.hand_length, -forward * arm);
    glm::vec3 position = head_joint(size, view).position + rotate(heading, from_head);
    position.y = maximum(position.y, size.hand_length);
    return {position, heading};
}

/// Shows a device where it is, or at rest, with no history.
inline void place_device(VrDeviceState& state, const VrDevice& device, const Pose& rest) {
    const bool lost = device.tracking == VrTracking::lost;
    const std::uint32_t losses = state.losses + (lost && state.tracking == VrTracking::tracked ? 1U : 0U);
    state = {lost ? rest : device.pose, {}, {}, device.tracking, 0.0f, losses};
}

/// Whether a device is lost, and is shown exactly at rest.
inline bool has_relaxed(const VrDeviceState& state) {
    return state.tracking == VrTracking::lost && state.shift.value == glm::vec3(0.0f) &&
           state.turn.value == glm::vec3(0.0f);
}

/// The offset is in the torso's axes, so a held hand goes along with a player who walks on or turns.
inline void follow_device(VrDeviceState& state, const VrDevice& device, const Pose& rest, const glm::quat& heading,
                          const VrLossSettings& settings, float dt) {
    constexpr float unseen = 1e-7f; // Metres or radians.
    const bool lost = device.tracking == VrTracking::lost;
    const Pose& goal = lost ? rest : device.pose;
    if (device.tracking != state.tracking) {
        const glm::vec3 turn = rotation_vector_between(goal.rotation, state.shown.rotation);
        state.shift = {unrotate(heading, state.shown.position - goal.position)};
        state.turn = {unrotate(heading, turn)};
        state.tracking = device.tracking;
        state.hold_left = lost ? settings.hold_time : 0.0f;
        state.losses += lost ? 1U : 0U;
    }
    const float held = minimum(state.hold_left, dt);
    state.hold_left -= held;
    const SpringStep ease(lost ? settings.relax : settings.recover, dt - held);
    for (SpringState<glm::vec3>* offset : {&state.shift, &state.turn}) {
        *offset = ease.advance(*offset, glm::vec3(0.0f));
        // It ends at zero, rather than spending the rest of the game among slow denormal numbers.
        if (length_squared(offset->value) + length_squared(offset->velocity) < square(unseen)) {
            *offset = {};
        }
    }
    state.shown = {goal.position + rotate(heading, state.shift.value),
                   normalise(compose(rotation_from_vector(rotate(heading, state.turn.value)), goal.rotation))};
}

} // namespace whipcord::detail::vr
