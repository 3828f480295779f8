// Seeded velocities for the pieces of something that a blow has broken.
#pragma once

#include "../core/compiled.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "throw.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// A blow on something that breaks.
struct VrImpact {
    glm::vec3 point{0.0f};     ///< Where it landed, in the world.
    glm::vec3 direction{0.0f}; ///< Its direction, of length 1, or zero if it has none.
    float power = 1.0f;        ///< Its power, from 0 to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"direction", units::none, {-1.001f, 1.001f}}, self.direction);
        visit({"power", units::none, {0.0f, 1.0f}}, self.power);
    }
};

/// How `shatter` scatters the pieces.
struct VrShatterSettings {
    Space space{};        ///< The host's axes and unit of length.
    float speed = 4.0f;   ///< The speed of a piece at the impact, at a power of 1. From 0 to 100 m/s.
    float falloff = 0.7f; ///< The distance at which a piece has half that speed, from 0.001 to 100 m.
    float follow = 1.0f;  ///< How much the pieces ahead of the blow follow its direction, from 0 to 10.
    float scatter = 0.3f; ///< The random fraction of each piece's direction and speed, from 0 to 0.5.
    float spin = 8.0f;    ///< The fastest spin about each axis, for a piece at full speed. From 0 to 200 rad/s.

    /// Returns the default settings in the host's axes and units.
    static VrShatterSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrShatterSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"speed", units::metres_per_second, {0.0f, 100.0f}}, self.speed);
        visit({"falloff", units::metres, {0.001f, 100.0f}}, self.falloff);
        visit({"follow", units::none, {0.0f, 10.0f}}, self.follow);
        visit({"scatter", units::none, {0.0f, 0.5f}}, self.scatter); // Under 1 / sqrt(3), so none turns back.
        visit({"spin", units::radians_per_second, {0.0f, 200.0f}}, self.spin);
    }
};

/// Writes a velocity for each piece's centre, always away from the point of impact. The same seed gives the same bits.
WHIPCORD_INLINE Error shatter(const VrImpact& impact, std::uint64_t seed, Span<const glm::vec3> centres,
                              Span<VrVelocity> velocities, const VrShatterSettings& settings = {});

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/shatter_inl.hpp"
#endif
