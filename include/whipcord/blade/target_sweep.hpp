// The bound on a blade's sweep of the host's world.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/span.hpp"
#include "hurtbox.hpp"
#include "mesh_sweep.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "state.hpp"
#include "targets.hpp"

#include <cstddef>

namespace whipcord {

/// The number of the host's parts near the path that one step can sweep, at 32 for each overlap query.
inline constexpr std::size_t max_blade_overlaps = 512;

} // namespace whipcord
