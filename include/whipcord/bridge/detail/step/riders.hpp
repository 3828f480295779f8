// A rider's own motion over the deck, and the footsteps that follow from it.
#pragma once

#include "../../../core/mechanic.hpp"
#include "../../rider.hpp"
#include "../deck/frame.hpp"

#include <cmath>

namespace whipcord::detail {

/// Sets the rider's own velocity from where it is now, and returns how far it has walked.
inline float track_rider(Rider& rider, const BridgeSettings& settings, const BridgeFrame& frame, double time,
                         const glm::vec3& local) {
    const glm::vec3 moved(local.x - rider.carried_to.x, 0.0f, local.z - rider.carried_to.z);
    const float distance = length(moved);
    const float teleport_speed = from_si(settings.space, 100.0f);
    if (rider.seen_until != time || is_pause(rider.last_dt) || distance > teleport_speed * rider.last_dt) {
        // While it was left out of the loads, time went on.
        const double missed = rider.seen_until >= 0.0 ? clamped(time - rider.seen_until, 0.0, 10.0) : 0.0;
        rider.since_footstep = minimum(rider.since_footstep + static_cast<float>(missed), 10.0f);
        rider.own_velocity = glm::vec3(0.0f);
        return 0.0f;
    }
    rider.own_velocity = frame.axes.world(moved) * (1.0f / rider.last_dt);
    return distance;
}

/// Tells a rider how far a step of `dt`, which ended at `time`, has carried it, and to which local point.
inline void carry_rider(Rider& rider, const glm::vec3& carry, const glm::vec3& local, double time, float dt) {
    rider.carry = is_usable(carry) ? carry : glm::vec3(0.0f);
    rider.carried_to = is_usable(local) ? local : limit_length(local, 0.5f * max_magnitude);
    rider.seen_until = time;
    rider.last_dt = dt;
    rider.since_footstep = minimum(rider.since_footstep + dt, 10.0f);
}

inline const BridgeGait& bridge_gait(const BridgeFootstepSettings& settings, float speed) {
    if (speed >= settings.sprint.min_speed) {
        return settings.sprint;
    }
    return speed >= settings.run.min_speed ? settings.run : settings.walk;
}

/// The foot, if any, that comes down on the deck in this step.
inline Footfall take_footstep(Rider& rider, const BridgeFootstepSettings& settings, Footfall reported, float walked) {
    rider.source = reported != Footfall::none ? FootstepSource::reports : rider.source;
    const float speed = rider.own_speed();
    if (!rider.on_deck || speed < settings.walk.min_speed) {
        return Footfall::none;
    }
    Footfall foot = reported;
    if (rider.source == FootstepSource::distance) {
        const float strides = rider.stride_share + walked / bridge_gait(settings, speed).stride;
        rider.stride_share = strides - std::floor(strides);
        foot = strides >= 1.0f ? Footfall::next : Footfall::none;
    }
    if (foot == Footfall::none || rider.since_footstep < settings.min_interval) {
        return Footfall::none;
    }
    const Footfall other = rider.last_foot == Footfall::left ? Footfall::right : Footfall::left;
    rider.last_foot = foot == Footfall::next ? other : foot;
    rider.since_footstep = 0.0f;
    ++rider.footsteps;
    return rider.last_foot;
}

} // namespace whipcord::detail
