// A bridge through the debug-draw sink.
#pragma once

#include "../core/debug_draw.hpp"
#include "bridge.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace whipcord {

/// Draws the deck as two triangles for each plank, and the ropes as lines. A sleeping bridge is greyer.
WHIPCORD_INLINE void draw(DebugDraw& sink, const Bridge& bridge, float share = 1.0f);

/// Draws the outline of every solid box.
WHIPCORD_INLINE void draw_colliders(DebugDraw& sink, const Bridge& bridge, Colour colour, float share = 1.0f);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/draw_inl.hpp"
#endif
