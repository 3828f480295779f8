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

struct VrImpact {
    glm::vec3 point{0.0f};
    glm::vec3 direction{0.0f}; ///< Of the blow: unit length, or zero if it has none.
    float power = 1.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"direction", units::none, {-1.001f, 1.001f}}, self.direction);
        visit({"power", units::none, {0.0f, 1.0f}}, self.power);
    }
};

struct VrShatterSettings {
    Space space{};
    float speed = 4.0f;   ///< Of a piece at the point of impact, at a power of 1.
    float falloff = 0.7f; ///< From that point, at which a piece has half the speed.
    float follow = 1.0f;  ///< How much pieces ahead of the blow go its way, beside straight away from the point.
    float scatter = 0.3f; ///< The random share of each piece's direction and speed.
    float spin = 8.0f;    ///< The most about each axis, for a piece at full speed.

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
