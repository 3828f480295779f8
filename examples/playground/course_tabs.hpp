// The tabs of the player's own mechanics and of the course.
#pragma once

#include "playground/session.hpp"

#include <vector>

namespace playground {

/// What a scene's panel shows. The settings that the session has now become the first preset of each tab.
std::vector<Tab> tabs_of(Session& session, std::size_t scene);

} // namespace playground
