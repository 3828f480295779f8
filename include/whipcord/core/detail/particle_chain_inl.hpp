// A tick of a chain: it is run against the planes of the last tick, each particle's move is checked with one cast, and
// it is run again if a cast found a plane that a particle went through.
#pragma once

#include "../mechanic.hpp"
#include "../vector.hpp"
#include "chain_solver.hpp"
#include "checked_query.hpp"
#include "particle_chain.hpp"

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Casts from where the particle was last clear to `goal`, and keeps the plane that it finds. Returns whether `goal` is
/// behind that plane.
inline bool find_chain_plane(ChainParticle& particle, const glm::vec3& goal, const ChainTick& tick,
                             CheckedQuery& query) {
    // The sphere is thinner than the particle, so that it does not start on the surface that the particle rests on.
    const float skin = 0.5f * tick.radius;
    // A resting particle aims a little further than that skin into its surface, to learn whether it is still there.
    constexpr float probe = 1.2f;
    const bool resting = dot(goal - particle.clear, particle.normal) < skin;
    const glm::vec3 aim = resting ? goal - particle.normal * (probe * skin) : goal;
    const std::optional<Hit> hit = query.cast({particle.clear, aim, tick.radius - skin}, tick.filter);
    if (!hit || dot(hit->normal, aim - particle.clear) >= 0.0f) {
        particle.clear = goal;
        particle.normal = glm::vec3(0.0f);
        return false;
    }
    particle.normal = hit->normal;
    particle.clear = limit_length(mix(particle.clear, aim, hit->fraction) + hit->normal * skin, 0.99f * max_magnitude);
    return dot(particle.clear - goal, particle.normal) > 0.1f * skin;
}

WHIPCORD_INLINE void step_chain(Span<ChainParticle> particles, const ChainTick& tick, CheckedQuery* query) {
    if (is_pause(tick.dt) || particles.size() < 2 || particles.size() > max_chain_particles) {
        return;
    }
    ChainSolver solver({particles.data(), particles.size()}, tick);
    solver.run();
    bool again = false;
    for (std::size_t i = 0; i < particles.size(); ++i) {
        if (query != nullptr && tick.radius > 0.0f && !solver.pinned(i)) {
            again = find_chain_plane(particles[i], solver.position(i), tick, *query) || again;
        } else {
            particles[i].clear = solver.position(i);
            particles[i].normal = glm::vec3(0.0f);
        }
    }
    if (again) {
        solver.run();
    }
    for (std::size_t i = 0; i < particles.size(); ++i) {
        particles[i].position = solver.position(i);
        particles[i].velocity = solver.velocity(i);
        particles[i].tension = solver.tension(i);
    }
}

} // namespace whipcord::detail
