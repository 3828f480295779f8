// What is drawn over the view: the reticle, the readings and the keys.
#pragma once

#include "playground/desk.hpp"
#include "playground/desktop/window.hpp"

namespace playground {

void draw_reticle(const Reticle& reticle);
void draw_hud(const Desk& desk, const Window& window);

} // namespace playground
