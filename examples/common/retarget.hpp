// Brings a clip of any humanoid rig onto the common humanoid.
#pragma once

#include "common/character.hpp"
#include "common/clip.hpp"

namespace common {

/// Finds the humanoid's joints in a character, and brings a clip of them to its scale, axes and floor.
LoadedClip retarget(const Character& character, const Clip& clip);

} // namespace common
