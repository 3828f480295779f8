// The large functions of shatter.hpp.
#pragma once

#include "../../../core/detail/random.hpp"
#include "../../shatter.hpp"

namespace whipcord {

WHIPCORD_INLINE Error shatter(const VrImpact& impact, std::uint64_t seed, Span<const glm::vec3> centres,
                              Span<VrVelocity> velocities, const VrShatterSettings& settings) {
    Error error = detail::validate_settings(settings);
    error = error ? error : detail::validate_fields(settings.space, impact);
    if (!error && centres.size() != velocities.size()) {
        error = {ErrorCode::wrong_size, "velocities", "must be as many as the centres"};
    }
    for (const glm::vec3& centre : centres) {
        if (!error && !is_usable(centre)) {
            error = {ErrorCode::not_finite, "centres", "hold a point that is NaN, infinite or huge"};
        }
    }
    for (std::size_t i = 0; i < centres.size() && !error; ++i) {
        const auto random = [&](std::uint64_t which) { return detail::random_signed(seed, 8 * i + which); };
        const glm::vec3 offset = centres[i] - impact.point;
        const glm::vec3 away = normalise_or(offset, normalise_or(impact.direction, settings.space.up));
        const glm::vec3 onward = impact.direction * (dot(away, impact.direction) >= 0.0f ? settings.follow : 0.0f);
        const glm::vec3 heading =
            normalise(away + onward + glm::vec3(random(0), random(1), random(2)) * settings.scatter);
        const float share =
            impact.power * (1.0f + settings.scatter * random(3)) / (1.0f + length(offset) / settings.falloff);
        velocities[i] = {heading * (settings.speed * share),
                         glm::vec3(random(4), random(5), random(6)) * (settings.spin * share)};
    }
    return error;
}

} // namespace whipcord
