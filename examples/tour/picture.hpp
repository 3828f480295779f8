// The tour's picture: a panel for each stage, all playing at once.
#pragma once

#include "common/canvas.hpp"
#include "tour/film.hpp"

namespace tour {

/// `game` is the one that was recorded.
common::Picture make_picture(const Film& film, const Game& game);

/// The best moment of each stage, with the character's own mesh.
common::Canvas make_stills(const Film& film, const Game& game);

} // namespace tour
