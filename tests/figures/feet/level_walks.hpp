// The built-in person takes seeded walks on the floors of a level, with its feet placed by `whipcord::Feet`.
#pragma once

#include "common/level.hpp"

#include <whipcord/core/collision_query.hpp>

#include <optional>

namespace level_walks {

inline constexpr int walks = 200;

/// Takes the walks, and returns the number in which a sole is over 1 cm under a floor, or nothing for a level with no
/// room to walk. `world` holds the level, and only the feet query it.
std::optional<int> sunk_walks(const common::Level& level, const whipcord::CollisionQuery& world);

} // namespace level_walks
