// Takes a foot back out of a step that is too high for it to climb at once.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "foot_support.hpp"
#include "shoe_hull.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

/// The least horizontal move that frees a hull whose `point` is under ground as high as `top`. The print is at
/// `centre`, and was clear at `last_centre`. Up to two casts.
inline std::optional<glm::vec3> push_from_riser(const FootSearch& search, const ShoeHull& hull, const HullPoint& point,
                                                float top, const glm::vec3& centre, const glm::vec3& last_centre) {
    constexpr float skin = 0.1f; // Of the clearance, as the next two are.
    constexpr float under_top = 0.25f;
    constexpr float over_point = 2.0f; // The ray runs a little higher than the point, which may be on the ground.
    const float clearance = search.settings->swing.clearance;
    const float height = search.risers.height + point.above;
    const glm::vec3 from = last_centre + project_on_plane(hull.middle(), search.up);
    const glm::vec3 to = centre + project_on_plane(point.arm, search.up);
    const auto ray_at = [&](float level) {
        return search.probe->ray(from + search.up * level, to + search.up * level);
    };
    std::optional<Hit> hit = ray_at(height + minimum(0.5f * (top - height), over_point * clearance));
    hit = hit ? hit : ray_at(top - under_top * clearance); // The point may be under a nosing, or a leaning stone.
    if (!hit || hit->fraction <= 0.0f || !search.probe->is_steep(hit->normal)) {
        return std::nullopt;
    }
    const glm::vec3 into = -normalise(project_on_plane(hit->normal, search.up));
    const float reach = maximum(hull.reach_below(into, top - search.risers.height), dot(point.arm, into));
    return into * (dot(mix(from, to, hit->fraction) - centre, into) - reach - skin * clearance);
}

} // namespace whipcord::detail
