// Draws a bridge and its boxes.
#pragma once

#include "../draw.hpp"

#include <cstdint>

namespace whipcord {

WHIPCORD_INLINE void draw(DebugDraw& sink, const Bridge& bridge, float share) {
    const Colour wood = bridge.asleep() ? Colour{160, 135, 110} : Colour{190, 135, 75};
    const Colour rope{110, 85, 55};
    const BridgeSettings& settings = bridge.settings();
    const auto point = [&](float planks, float side, float height) {
        const float along = planks / static_cast<float>(settings.plank_count);
        return bridge.sample({along, 0.5f * side * settings.width, height}, share).position;
    };
    for (std::uint32_t i = 0; i <= settings.plank_count; ++i) {
        const auto knot = static_cast<float>(i);
        for (const float side : {-1.0f, 1.0f}) {
            const glm::vec3 foot = point(knot, side, 0.0f);
            const glm::vec3 top = point(knot, side, settings.rail_height);
            sink.line(foot, top, rope);
            if (i > 0) {
                sink.line(point(knot - 1.0f, side, 0.0f), foot, rope);
                sink.line(point(knot - 1.0f, side, settings.rail_height), top, rope);
            }
        }
        if (i > 0) {
            const glm::vec3 back_left = point(knot - 0.94f, -1.0f, 0.0f);
            const glm::vec3 front_right = point(knot - 0.06f, 1.0f, 0.0f);
            sink.triangle(back_left, point(knot - 0.94f, 1.0f, 0.0f), front_right, wood);
            sink.triangle(back_left, front_right, point(knot - 0.06f, -1.0f, 0.0f), wood);
        }
    }
}

WHIPCORD_INLINE void draw_colliders(DebugDraw& sink, const Bridge& bridge, Colour colour, float share) {
    for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
        draw(sink, bridge.collider_shape(i), bridge.collider(i, share).pose, colour);
    }
}

} // namespace whipcord
