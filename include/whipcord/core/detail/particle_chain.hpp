// Moves a chain of particles under gravity, with either end pinned or free, and keeps it out of the world.
#pragma once

#include "../chain_particle.hpp"
#include "../collider.hpp"
#include "../compiled.hpp"
#include "../space.hpp"
#include "../span.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

class CheckedQuery;

/// One tick of a chain, in the host's units. The caller has validated every value.
struct ChainTick {
    Space space{};
    float dt = 0.0f;                  ///< A pause does nothing. The chain moves through 0.25 s of it at most.
    glm::vec3 gravity{0.0f};          ///< An acceleration.
    std::optional<glm::vec3> first{}; ///< Where the first particle is pinned at the end of the tick. Nothing is free.
    std::optional<glm::vec3> last{};  ///< The same for the last particle.
    float drag = 0.0f;                ///< The rate at which the air takes velocity away, in 1/s.
    float radius = 0.0f;              ///< How far from a surface a particle rests. It must be positive to collide.
    float friction = 0.5f;            ///< Coulomb's coefficient.
    Filter filter{};                  ///< What the particles land on.
    float stiffness = 0.0f;           ///< Against kinks, from 0 to 1. It suits links of equal length and mass.
};

/// Makes a particle that touches nothing yet. `link` is the length of the link to the next one.
inline ChainParticle chain_particle(const glm::vec3& position, const glm::vec3& velocity, float mass, float link) {
    return {position, velocity, mass, link, 0.0f, position, glm::vec3(0.0f), false, glm::vec3(0.0f)};
}

/// Advances a chain of 2 to `max_chain_particles` particles; a list of another size is left alone. It makes at most one
/// cast for each free particle, and none if `query` is null. Fields that were in range stay in range.
WHIPCORD_INLINE void step_chain(Span<ChainParticle> particles, const ChainTick& tick, CheckedQuery* query);

/// Subtracts `offset` from every position.
inline void shift_chain(Span<ChainParticle> particles, const glm::vec3& offset) {
    for (ChainParticle& particle : particles) {
        particle.position -= offset;
        particle.clear -= offset;
        particle.corner -= particle.bent ? offset : glm::vec3(0.0f);
    }
}

} // namespace whipcord::detail

#ifndef WHIPCORD_COMPILED
#include "particle_chain_inl.hpp"
#endif
