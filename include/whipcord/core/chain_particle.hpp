// One particle of a hanging chain, as the state of a slack rope or of a cut bridge holds it.
#pragma once

#include "field.hpp"
#include "unit.hpp"

#include <glm/vec3.hpp>

#include <cstddef>

namespace whipcord {

/// The most particles that one chain can have.
inline constexpr std::size_t max_chain_particles = 129;

/// A point mass, the link that joins it to the next particle, and the surface that it touches. All in the world.
struct ChainParticle {
    glm::vec3 position{0.0f}; ///< Its centre.
    glm::vec3 velocity{0.0f}; ///< In m/s.
    float mass = 1.0f;        ///< In kg, from 1e-6 to 1e6.
    float link = 0.0f;        ///< The length of the link to the next particle, in m. The last particle has no link.
    float tension = 0.0f;     ///< In that link, in N.
    glm::vec3 clear{0.0f};    ///< The last place that a cast showed it could reach. Its next cast starts there.
    glm::vec3 normal{0.0f};   ///< Of the surface that it touches, or zero. That surface's plane goes through `clear`.
    bool bent = false;        ///< Whether the link runs round `corner` on its way to the next particle.
    glm::vec3 corner{0.0f};   ///< A fixed point over which the link slides freely.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"mass", units::kilograms, {1e-6f, 1e6f}}, self.mass);
        visit({"link", units::metres, {0.0f, max_magnitude}}, self.link);
        visit({"tension", units::newtons}, self.tension);
        visit({"clear", units::metres}, self.clear);
        visit({"normal", units::none, {-1.01f, 1.01f}}, self.normal);
        visit({"bent"}, self.bent);
        visit({"corner", units::metres}, self.corner);
    }
};

} // namespace whipcord
