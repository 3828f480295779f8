// The bound on a blade's sweep of shapes that the host cannot describe.
#pragma once

#include "../core/collider.hpp"
#include "../core/collision_query.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/scalar.hpp"
#include "../core/vector.hpp"
#include "hurtbox.hpp"
#include "output.hpp"
#include "path.hpp"
#include "settings.hpp"

#include <cstddef>

namespace whipcord {

/// The number of meshes and hulls that one step can tell apart.
inline constexpr std::size_t max_blade_meshes = 16;

} // namespace whipcord
