// Melee hits that land at any frame rate, and a trail on the same path.
#pragma once

#include "blade/blade.hpp"
#include "blade/clash.hpp"
#include "blade/crowd.hpp"
#include "blade/draw.hpp"
#include "blade/hurtbox_binding.hpp"
#include "blade/trail.hpp"
#include "blade/trail_mesh.hpp"
#include "blade/trail_shader.hpp"
#include "blade/weapon_binding.hpp"
