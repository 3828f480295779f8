// How the hands move with the play space, and in its jumps.
#pragma once

#include "../../../core/pose.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../throw.hpp"
#include "../../tracking.hpp"
#include "history.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail::vr {

inline Pose inverse_of(const Pose& pose) { return to_local(pose, Pose{}); }
inline Pose normalised(const Pose& pose) { return {pose.position, normalise(pose.rotation)}; }

inline VrVelocity rotated(const glm::quat& turn, const VrVelocity& velocity) {
    return {rotate(turn, velocity.linear), rotate(turn, velocity.angular)};
}

inline VrVelocity sum(const VrVelocity& a, const VrVelocity& b) { return {a.linear + b.linear, a.angular + b.angular}; }

inline VrVelocity halfway(const VrVelocity& a, const VrVelocity& b) {
    return {mix(a.linear, b.linear, 0.5f), mix(a.angular, b.angular, 0.5f)};
}

/// How far the chest is below the neck, in metres.
inline constexpr float chest_below_neck = 0.2f;

/// Hangs from the neck, about which the head turns, so that looking round does not move it.
inline VrDevice chest_under(const VrDevice& head, const VrHandsSettings& settings) {
    const Pose view = to_world(head.pose, settings.offsets.head);
    const glm::vec3 eyes_to_neck(0.0f, -0.08f, 0.09f); // In metres, for an average adult.
    const glm::vec3 neck = to_world(view, from_si(settings.space, eyes_to_neck));
    return {{neck - settings.space.up * from_si(settings.space, chest_below_neck)}, head.tracking};
}

/// Where the play space would be after `dt` more of its steady motion. `chest` is in the play space.
inline Pose coasted(const VrCarrier& carrier, const glm::vec3& chest, float dt) {
    const glm::quat rotation = compose(rotation_from_vector(carrier.steady.angular * dt), carrier.pose.rotation);
    const glm::vec3 swing = rotate(carrier.pose.rotation, chest) - rotate(rotation, chest);
    return {carrier.pose.position + (carrier.steady.linear * dt + swing), rotation};
}

enum class Carriage : std::uint8_t { smooth, jump };

/// Takes the carrier to `pose`. A move unlike the steady motion is a jump, which what is held must make too. It is also
/// the new steady motion if it goes on for a second step, as a launch does, or if it is slower, which no teleport is.
inline Carriage carry(VrCarrier& carrier, const Pose& pose, const glm::vec3& chest, const VrMotionSettings& settings,
                      float dt) {
    const VrMove move = move_between(carrier.pose, pose, dt);
    const glm::vec3 swing = rotate(pose.rotation, chest) - rotate(carrier.pose.rotation, chest);
    const VrVelocity now{limit_length((move.shift + swing) / dt, 0.5f * max_magnitude), move.turn / dt};
    const auto resembles = [&](const VrVelocity& other) {
        return distance(now.linear, other.linear) <= settings.jump_speed &&
               distance(now.angular, other.angular) <= settings.jump_spin;
    };
    const bool measured = carrier.placed && !carrier.teleported;
    const bool smooth = measured && resembles(carrier.steady);
    const bool braked = length(now.linear) < length(carrier.steady.linear) &&
                        distance(now.angular, carrier.steady.angular) <= settings.jump_spin;
    const bool lasting = smooth || (measured && (braked || resembles(carrier.latest)));
    const Carriage carriage = smooth || !carrier.placed ? Carriage::smooth : Carriage::jump;
    carrier = {pose, lasting ? now : carrier.steady, measured ? now : carrier.steady, true, false};
    return carriage;
}

} // namespace whipcord::detail::vr
