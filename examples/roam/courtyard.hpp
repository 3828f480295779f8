// The level that roam uses when it is given none.
#pragma once

#include "common/level.hpp"

namespace roam {

/// A walled yard with a stepped platform, and pillars that carry beams.
common::Level courtyard();

} // namespace roam
