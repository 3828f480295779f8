// Shows a grapple through the debug-draw sink.
#pragma once

#include "../core/debug_draw.hpp"
#include "../core/space.hpp"
#include "basic_grapple.hpp"
#include "curve.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>

namespace whipcord {

/// Draws the rope from `hand` to the hook as the last step left it, and a cross on the hook.
template <class Path> void draw(DebugDraw& sink, const BasicGrapple<Path>& grapple, const glm::vec3& hand) {
    constexpr Colour colour{240, 170, 70};
    constexpr std::size_t span_points = 25;
    const auto& state = grapple.state();
    std::array<glm::vec3, span_points + (Path::bends ? max_rope_bends : 0)> points{};
    const std::size_t wanted = span_points + detail::drawn_rope<Path>(grapple.settings(), state).bends.size();
    const std::size_t count = rope_points(grapple, state, 1.0f, hand, {points.data(), wanted}).count;
    for (std::size_t i = 1; i < count; ++i) {
        sink.line(points[i - 1], points[i], colour);
    }
    if (count > 0) {
        draw_cross(sink, state.hook, from_si(grapple.settings().space, 0.2f), colour);
    }
}

/// Draws the rope from the player's centre of mass.
template <class Path> void draw(DebugDraw& sink, const BasicGrapple<Path>& grapple) {
    draw(sink, grapple, grapple.state().position);
}

} // namespace whipcord
