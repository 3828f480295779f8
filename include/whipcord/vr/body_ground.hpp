// What the VR body asks of the world.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/error.hpp"
#include "../core/pose.hpp"
#include "../core/rotation.hpp"
#include "../ik/foot_placement.hpp"
#include "body_settings.hpp"

#include <cstdint>

namespace whipcord {

/// The most casts in one step of a body: each foot probes where it is, and in a step also where it will land.
inline constexpr std::uint32_t max_vr_body_casts = 4 * max_foot_placement_casts;

} // namespace whipcord
