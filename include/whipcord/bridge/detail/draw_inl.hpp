// Draws a bridge and its boxes.
#pragma once

#include "../draw.hpp"
#include "mesh/spine.hpp"

#include <cstdint>

namespace whipcord {

WHIPCORD_INLINE void draw(DebugDraw& sink, const Bridge& bridge, float share) {
    const Colour wood = bridge.asleep() ? Colour{160, 135, 110} : Colour{190, 135, 75};
    const Colour rope{110, 85, 55};
    const BridgeSettings& settings = bridge.settings();
    const detail::BridgeFrame frame(settings);
    detail::BridgeSpine spine(settings, bridge.state(), share);
    for (std::uint32_t plank = 0; plank < settings.plank_count; ++plank) {
        const auto point = [&](float fraction, float side, float height) {
            const float along = (static_cast<float>(plank) + fraction) / static_cast<float>(settings.plank_count);
            return frame.origin +
                   frame.axes.world(spine.move({along, 0.5f * side * settings.width, height}, frame.axes.up).position);
        };
        constexpr float inset = 5e-4f; // It keeps a point on its own side of a cut.
        for (const float side : {-1.0f, 1.0f}) {
            for (const float height : {0.0f, settings.rail_height}) {
                sink.line(point(inset, side, height), point(1.0f - inset, side, height), rope);
            }
            sink.line(point(inset, side, 0.0f), point(inset, side, settings.rail_height), rope);
            if (plank + 1 == settings.plank_count) {
                sink.line(point(1.0f, side, 0.0f), point(1.0f, side, settings.rail_height), rope);
            }
        }
        if (bridge.has_collider(plank)) {
            const glm::vec3 back_left = point(0.06f, -1.0f, 0.0f);
            const glm::vec3 front_right = point(0.94f, 1.0f, 0.0f);
            sink.triangle(back_left, point(0.06f, 1.0f, 0.0f), front_right, wood);
            sink.triangle(back_left, front_right, point(0.94f, -1.0f, 0.0f), wood);
        }
    }
}

WHIPCORD_INLINE void draw_colliders(DebugDraw& sink, const Bridge& bridge, Colour colour, float share) {
    for (std::size_t i = 0; i < bridge.collider_count(); ++i) {
        if (bridge.has_collider(i)) {
            draw(sink, bridge.collider_shape(i), bridge.collider(i, share).pose, colour);
        }
    }
}

} // namespace whipcord
