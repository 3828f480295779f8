// The peer, in a build without Bullet.
#include "melee.hpp"

std::vector<blade_figures::MeleePlayer> blade_figures::bullet_players(const Melee& /*melee*/) { return {}; }
