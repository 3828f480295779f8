// Where a swing will go, for an aiming arc or an AI.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/error.hpp"
#include "../core/rotation.hpp"
#include "../core/span.hpp"
#include "basic_grapple.hpp"
#include "detail/hook/forecast.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord {

/// What `predict_swing` foresaw.
struct SwingPrediction {
    Error error;              ///< Why a step was refused, if one was.
    std::size_t count = 0;    ///< The number of points written: all of them, unless there is an error.
    glm::vec3 velocity{0.0f}; ///< The player's velocity at the last point.
    GrapplePhase phase{};     ///< The hook's phase at the last point.
};

/// Fills `path` with the player's position after each of the next steps of `dt`, if they keep to `input.command` and
/// hit nothing. With the button `pressed`, that is the swing which a shot would start now.
template <class Path>
SwingPrediction predict_swing(const BasicGrapple<Path>& grapple, const CollisionQuery& world, GrappleInput input,
                              float dt, Span<glm::vec3> path) {
    using Bodies = detail::ForecastWorld::Bodies;
    detail::ForecastWorld forecast(world, Path::bends ? Bodies::rest : Bodies::coast);
    BasicGrapple<Path> copy = grapple;
    GrapplePlayer& player = input.player;
    std::size_t count = 0;
    for (glm::vec3& point : path) {
        const GrappleOutput output = copy.step(forecast, input, dt);
        if (output.error) {
            return {output.error, count};
        }
        forecast.advance(copy.state(), output.reaction, dt);
        player.velocity += player.acceleration * dt + output.velocity_change;
        player.position += player.velocity * dt;
        input.command.eye += player.velocity * dt;
        if (input.command.button == GrappleButton::pressed) {
            input.command.button = GrappleButton::held;
        }
        point = player.position;
        ++count;
    }
    return {{}, count, player.velocity, copy.phase()};
}

} // namespace whipcord
