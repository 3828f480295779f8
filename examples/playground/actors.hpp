// Turns what moves into triangles, between the last two ticks.
#pragma once

#include "playground/renderer.hpp"
#include "playground/session.hpp"

namespace playground {

/// It also moves the session's drawn rope.
Frame make_frame(Session& session, const View& view);

/// What the mechanics draw of themselves, as the last tick left them.
void draw_debug(whipcord::DebugDraw& sink, const Session& session);

} // namespace playground
