// The adapter that the Bullet examples use. To supply your own owners, layers and tags, derive from it here.
#pragma once

#include <whipcord/adapters/bullet.hpp>

namespace hosts::bullet {

using Query = whipcord::BulletQuery;
using whipcord::from_bullet;
using whipcord::to_bullet;

} // namespace hosts::bullet
