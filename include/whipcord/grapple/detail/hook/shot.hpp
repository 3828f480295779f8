// Finds what a shot holds on: one of the host's points if aim assist picks it, or else what the eye looks at.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/fixed_vector.hpp"
#include "../../../core/validate.hpp"
#include "../../../core/vector.hpp"
#include "../../aim.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord::detail {

inline Error zero_aim() { return {ErrorCode::degenerate, "aim", "must not be zero while shooting or steering"}; }

class GrappleAim {
public:
    GrappleAim(const GrappleSettings& settings, const GrapplePlayer& player, CheckedQuery& query)
        : settings_(settings), player_(player), query_(query) {}

    GrapplePreview shoot(const GrappleCommand& command, Span<const GrapplePoint> points) {
        const glm::vec3 direction = normalise(command.aim);
        if (length_squared(direction) == 0.0f) {
            return {zero_aim()};
        }
        FixedVector<Candidate, max_assist_tries> best;
        for (std::size_t i = 0; i < points.size() && settings_.assist_angle > 0.0f; ++i) {
            if (const Error error = validate_fields(settings_.space, points[i])) {
                const FieldPath list = FieldPath("points[").append_number(static_cast<double>(i)).append("].");
                const FieldPath field = FieldPath(list).append(error.field().c_str());
                return {Error(error.code(), field.c_str(), "is NaN, infinite or out of range")};
            }
            const glm::vec3 way = points[i].position - command.eye;
            const float off_centre = angle_between(direction, way) / maximum(settings_.assist_angle, 1e-6f);
            const float reach = length(way) / settings_.range;
            if (off_centre <= 1.0f && reach <= 1.0f) {
                best.insert_sorted({off_centre + distance_weight * reach - points[i].priority, i},
                                   [](const Candidate& a, const Candidate& b) { return a.cost < b.cost; });
            }
        }
        for (const Candidate& candidate : best) {
            GrapplePreview shot = at_point(points[candidate.index]);
            if (shot.attaches()) {
                shot.point_index = static_cast<int>(candidate.index);
                return shot;
            }
        }
        return along(command.eye, direction);
    }

    /// `shot` as it is if the player has a line of sight to it, or else the refusal.
    GrapplePreview if_in_sight(GrapplePreview shot) {
        const glm::vec3 way = shot.point - player_.position;
        if (length(way) < from_si(settings_.space, min_shot)) {
            shot.reason = GrappleReason::too_close;
            return shot;
        }
        // The ray ends off the surface, so that the anchor's own face does not hide it.
        const glm::vec3 off = length_squared(shot.normal) > 0.0f ? shot.normal : -normalise(way);
        const glm::vec3 end = shot.point + off * from_si(settings_.space, clearance);
        const std::optional<Hit> obstacle = query_.cast({player_.position, end}, solids());
        return obstacle ? at_hit(*obstacle, GrappleReason::blocked) : shot;
    }

private:
    struct Candidate {
        float cost = 0.0f;
        std::size_t index = 0;
    };

    static constexpr float distance_weight = 0.25f; ///< The whole range counts as this share of the cone.
    static constexpr float min_shot = 0.1f;         ///< m
    static constexpr float clearance = 0.03f;       ///< m

    static GrapplePreview at_hit(const Hit& hit, GrappleReason reason) {
        return {{}, reason, hit.point, hit.normal, hit.collider};
    }

    [[nodiscard]] Filter solids() const {
        Filter filter = player_.filter;
        filter.sensors = Sensors::skip;
        return filter;
    }

    GrapplePreview along(const glm::vec3& eye, const glm::vec3& direction) {
        Filter filter = player_.filter;
        filter.layers &= settings_.hook_layers;
        const glm::vec3 end = eye + direction * settings_.range;
        std::optional<Hit> hit = query_.cast({eye, end, settings_.aim_radius}, filter);
        if (hit && hit->fraction <= 0.0f && settings_.aim_radius > 0.0f) {
            // The sphere began in a wall beside the eye, which engines answer in different ways.
            hit = query_.cast({eye, end}, filter);
        }
        return hit ? if_in_sight(at_hit(*hit, GrappleReason::hit))
                   : GrapplePreview{{}, GrappleReason::nothing_in_range, end};
    }

    GrapplePreview at_point(const GrapplePoint& point) {
        GrapplePreview shot{{}, GrappleReason::hit, point.position, glm::vec3(0.0f), {point.body, point.part}};
        if (const std::optional<Hit> hit = query_.cast({player_.position, point.position}, solids())) {
            const bool own = distance(hit->point, point.position) <= point.radius + from_si(settings_.space, clearance);
            shot = at_hit(*hit, own ? GrappleReason::hit : GrappleReason::blocked);
        }
        if (distance(shot.point, player_.position) < from_si(settings_.space, min_shot)) {
            shot.reason = GrappleReason::too_close;
        }
        return shot;
    }

    const GrappleSettings& settings_;
    const GrapplePlayer& player_;
    CheckedQuery& query_;
};

} // namespace whipcord::detail
