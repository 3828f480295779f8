// Roam's picture: the level from above with the paths taken, and the best moment of each errand.
#pragma once

#include "common/canvas.hpp"
#include "roam/tally.hpp"

namespace roam {

common::Canvas make_picture(const Album& album, const tour::Game& game, const Referee& referee);

} // namespace roam
