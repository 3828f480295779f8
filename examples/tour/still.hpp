// Draws one moment of a game in perspective, with the character's own mesh.
#pragma once

#include "common/canvas.hpp"
#include "tour/game.hpp"

namespace tour {

/// The ground, and all else that never moves.
void draw_ground(common::Canvas& canvas, const Course& course);

/// The ground, the bridge, the targets, and the character with its rope, sword and trail. The snapshot must be one of
/// this game's.
void draw_still(common::Canvas& canvas, const Game& game, const Snapshot& snapshot);

} // namespace tour
