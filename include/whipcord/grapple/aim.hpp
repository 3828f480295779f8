// The limit on the cost of aim assist.
#pragma once

#include "../core/collision_query.hpp"
#include "input.hpp"
#include "output.hpp"
#include "settings.hpp"

#include <cstddef>

namespace whipcord {

/// The number of grapple points that aim assist tries, best first and at one cast each, before it follows the eye.
inline constexpr std::size_t max_assist_tries = 4;

} // namespace whipcord
