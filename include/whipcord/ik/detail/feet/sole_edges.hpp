// Finds the stones and the edges that stand between the rays under a shoe. A shoe may rest on one with all its own
// points in the air, so an edge that is found once is probed again in each later step, and is never lost.
#pragma once

#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "foot_support.hpp"
#include "sole_ground.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <optional>

namespace whipcord::detail {

class SoleEdges {
public:
    explicit SoleEdges(SoleGround& ground)
        : ground_(ground), search_(ground.search()), support_(ground.support), up_(search_.up), size_(ground.size()) {}

    /// Probes a horizontal place just inside an edge, if it is under the shoe.
    void probe_edge(const glm::vec3& place) {
        // The edge itself may be under the rim of the shoe, and this place beyond it.
        const glm::vec3 inwards = normalise(ground_.below(ground_.hull().middle()) - place) * (depth * size_);
        if (const std::optional<HullPoint> point = point_over(place + inwards)) {
            const GroundSample sample = ground_.probe_point({point->arm - inwards, point->above});
            if (sample.ground == FootGround::walkable) {
                keep({place, sample.height - point->above});
            }
        }
    }

    /// Two rays that found ground a step apart have an edge between them. This finds the one that is likeliest to touch
    /// a foot at `height`, with a ray just under the upper ground.
    void probe_step(float height) {
        constexpr float for_distance = 0.1f; // Of two pairs, the closer tells more.
        constexpr float slight = 0.2f;       // Of the least step.
        const float least = 0.5f * search_.settings->swing.clearance;
        const FootPlane* upper = nullptr;
        const FootPlane* lower = nullptr;
        float most = maximum(height, support_.height) + slight * least;
        for (const FootPlane& other : ground_.seen()) {
            std::optional<float> above;
            for (const FootPlane& top : ground_.seen()) {
                const float there = top.height_at(other.centre);
                if (there - other.height < least || top.height - other.height_at(top.centre) < least) {
                    continue;
                }
                above = above ? *above : ground_.above(other.centre - ground_.placed().centre);
                if (const float could = there - *above - for_distance * distance(top.centre, other.centre);
                    could > most) {
                    most = could;
                    upper = &top;
                    lower = &other;
                }
            }
        }
        if (upper == nullptr) {
            return;
        }
        const auto under_top = [&](const glm::vec3& place) {
            return place + up_ * (upper->height_at(place) - 0.5f * least);
        };
        const std::optional<Hit> hit = search_.probe->ray(under_top(lower->centre), under_top(upper->centre));
        if (hit && hit->fraction > 0.0f) {
            probe_edge(inside(mix(lower->centre, upper->centre, hit->fraction), lower->centre - upper->centre));
        }
    }

    /// Lowers a ball that is fixed to the foot until the print is a little below `height`. What it touches carries the
    /// foot there. Some ground must have been found already.
    void probe_ball(const glm::vec3& arm, float radius, float height) {
        constexpr float below_height = 0.3f; // Of the headroom.
        const float headroom = search_.settings->ground.headroom;
        const glm::vec3 centre = ground_.placed().centre + arm + up_ * height;
        const std::optional<Hit> hit =
            search_.probe->ray(centre + up_ * headroom, centre - up_ * (below_height * headroom), radius);
        if (!hit || hit->fraction <= 0.0f) {
            return;
        }
        const glm::vec3 touched = search_.probe->point_of(*hit);
        const GroundSample sample = search_.probe->sample_of(*hit, dot(touched, up_));
        const FootPlane top{project_on_plane(touched, up_), sample.height};
        const bool believed = sample.ground == FootGround::walkable && ground_.is_in_room(top);
        const std::optional<HullPoint> point =
            believed && ground_.is_even_with(top) ? std::nullopt : point_over(top.centre);
        if (!point) {
            return;
        }
        const FootEdge edge{inside(top.centre, hit->normal), top.height - point->above};
        // Only a ray can tell a high step from a table, or an edge that the ball has grazed from a steep face.
        if (believed && edge.needed <= search_.risers.highest) {
            ground_.add_contact(top, sample, edge.needed);
            keep(edge);
        } else if (edge.needed > height) {
            probe_edge(edge.place);
        }
    }

private:
    static constexpr float depth = 0.015f; ///< Of the foot's length: how far inside an edge a ray goes down.

    /// The point of the shoe's underside that is over a place, if the shoe is near it.
    [[nodiscard]] std::optional<HullPoint> point_over(const glm::vec3& place) const {
        constexpr float give = 0.008f; // Of the foot's length: a sole is soft, and an edge presses into it.
        if (distance(place, ground_.below(ground_.hull().middle())) > size_) {
            return std::nullopt;
        }
        const glm::vec3 arm = place - ground_.placed().centre;
        const float above = ground_.hull().underside(arm, size_) + give * size_;
        return above < size_ ? std::optional(HullPoint{arm, above}) : std::nullopt;
    }

    /// A ray at the edge itself could miss it.
    [[nodiscard]] glm::vec3 inside(const glm::vec3& edge, const glm::vec3& outwards) const {
        return edge - normalise(project_on_plane(outwards, up_)) * (depth * size_);
    }

    /// Keeps the edges that need the foot highest, and only one of any that are close together.
    void keep(const FootEdge& edge) {
        constexpr float same = 0.1f; // Of the foot's length.
        FootEdge* least = nullptr;
        for (FootEdge& kept : support_.edges) {
            if (distance(kept.place, edge.place) < same * size_) {
                kept = edge.needed > kept.needed ? edge : kept;
                return;
            }
            least = least == nullptr || kept.needed < least->needed ? &kept : least;
        }
        if (!support_.edges.push_back(edge) && least != nullptr && least->needed < edge.needed) {
            *least = edge;
        }
    }

    SoleGround& ground_;
    const FootSearch& search_;
    FootSupport& support_;
    glm::vec3 up_;
    float size_;
};

} // namespace whipcord::detail
