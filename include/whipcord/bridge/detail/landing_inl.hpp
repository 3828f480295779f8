// Probes for the ground beyond a bridge's end.
#pragma once

#include "../../core/detail/checked_query.hpp"
#include "../landing.hpp"

#include <optional>

namespace whipcord {

WHIPCORD_INLINE BridgeLanding find_landing(const CollisionQuery& world, const Bridge& bridge, BridgeEnd end,
                                           const Filter& filter) {
    const BridgeSettings& settings = bridge.settings();
    if (const Error error = detail::validate_fields(settings.space, filter)) {
        return {error};
    }
    const BridgeEnds ends = bridge.ends();
    const detail::BridgeAxes axes = detail::BridgeFrame(settings, ends.start, ends.end - ends.start).axes;
    const float metre = settings.space.units_per_metre;
    const glm::vec3 edge = end == BridgeEnd::start ? ends.start : ends.end;
    const glm::vec3 outwards = end == BridgeEnd::start ? -axes.along : axes.along;

    detail::CheckedQuery query(world);
    BridgeLanding landing;
    glm::vec3 ramp(0.0f); // From the edge to the ground.
    for (int probe = 1; probe <= 6 && landing.kind != BridgeLandingKind::level; ++probe) {
        const glm::vec3 out = outwards * (0.25f * metre * static_cast<float>(probe));
        const std::optional<Hit> hit = query.cast({edge + out + axes.up * metre, edge + out - axes.up * metre}, filter);
        const float height = hit ? 1.0f - 2.0f * hit->fraction : 1.0f; // In metres, above the deck.
        constexpr float rounding = 1e-4f;
        if (height <= 0.05f + rounding && height >= -0.5f - rounding) {
            landing.kind = height >= -0.05f - rounding ? BridgeLandingKind::level : BridgeLandingKind::lower;
            ramp = out + axes.up * (height * metre);
        }
    }
    if (query.failed()) {
        landing = {query.error()};
    }
    landing.casts = query.casts();
    if (landing.kind != BridgeLandingKind::none) {
        const glm::vec3 x = normalise(ramp);
        const glm::vec3 y = normalise(project_on_plane(axes.up, x));
        landing.ground = edge + ramp;
        landing.shape = Shape::box(glm::vec3(length(ramp), settings.plank_thickness, settings.width) * 0.5f);
        landing.pose = {edge + (ramp - y * settings.plank_thickness) * 0.5f, rotation_from_axes(x, y, cross(x, y))};
    }
    return landing;
}

} // namespace whipcord
