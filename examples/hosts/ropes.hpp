// Hands the pull of a tether or a zip line to an engine. Do it just before the engine's own step.
#pragma once

#include "hosts/engine.hpp"

#include <whipcord/core/span.hpp>
#include <whipcord/grapple/tie.hpp>

namespace hosts {

/// In Jolt this is AddImpulse and AddAngularImpulse, and in Bullet applyCentralImpulse and applyTorqueImpulse.
inline void apply(Engine& engine, whipcord::Span<const whipcord::RopePush> pushes) {
    for (const whipcord::RopePush& push : pushes) {
        if (const auto body = engine.query().body(push.body, push.part)) {
            engine.add_impulse(push.body, push.impulse, body->centre_of_mass);
            engine.set_angular_velocity(push.body, body->angular_velocity + spin_from(*body, push.angular_impulse));
        }
    }
}

} // namespace hosts
