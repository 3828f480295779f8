// Finds a clear way between two neighbouring points of a drawn rope, with at most one corner.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Casts rays within a budget. Once that is spent, nothing is clear.
class LinkRouter {
public:
    LinkRouter(CheckedQuery& query, const Filter& filter, float radius, std::uint32_t budget)
        : query_(&query), filter_(&filter), radius_(radius), budget_(budget) {}

    /// The ends of the rope may lie on a surface, so rays stop short of them.
    void set_ends(const glm::vec3& first, const glm::vec3& last) {
        first_ = first;
        last_ = last;
    }

    [[nodiscard]] bool spent() const { return budget_ == 0; }

    std::optional<Hit> cast(const glm::vec3& from, const glm::vec3& to) {
        if (spent()) {
            return Hit{};
        }
        --budget_;
        return query_->cast({off_end(from, to), off_end(to, from), 0.0f}, *filter_);
    }

    /// A ray that leaves a surface inwards may see nothing, so one from the first end is also cast back.
    bool is_clear(const glm::vec3& from, const glm::vec3& to) {
        return !cast(from, to) && (from != first_ || !cast(to, from));
    }

    bool is_clear(const glm::vec3& from, const glm::vec3& corner, const glm::vec3& to) {
        return is_clear(from, corner) && is_clear(corner, to);
    }

    /// Whether something lies between a corner and the straight line, which may have jumped past it.
    bool encloses(const glm::vec3& from, const glm::vec3& corner, const glm::vec3& to) {
        return cast(corner, mix(from, to, 0.5f)) || cast(from, mix(corner, to, 0.5f)) ||
               cast(to, mix(corner, from, 0.5f));
    }

    /// For two points with something between them. The line ran from `old_from` to `old_to` when it was last clear.
    std::optional<glm::vec3> find_corner(const glm::vec3& from, const glm::vec3& to, const glm::vec3& old_from,
                                         const glm::vec3& old_to, const std::optional<glm::vec3>& old_corner) {
        const std::optional<Hit> entry = cast(from, to);
        const std::optional<Hit> exit = cast(to, from);
        const float enters = entry ? entry->fraction : 0.5f;
        const float fraction = 0.5f * (enters + (exit ? 1.0f - exit->fraction : enters));
        const glm::vec3 middle = mix(from, to, fraction);
        // The corner belongs on the side that the line came from.
        const glm::vec3 back = old_corner.value_or(mix(old_from, old_to, fraction)) - middle;
        const glm::vec3 side = normalise(project_on_plane(back, normalise(to - from)));
        const std::optional<glm::vec3> edge =
            entry && exit ? over_edge(middle, *entry, *exit, distance(from, to)) : std::nullopt;
        if (edge && dot(*edge - middle, side) >= 0.0f && is_clear(from, *edge, to)) {
            return edge;
        }
        if (old_corner && is_clear(from, *old_corner, to)) {
            // It sinks only while it has room to spare, so that it comes to rest.
            const glm::vec3 sink = limit_length(-back, radius_);
            return is_clear(from, *old_corner + 2.0f * sink, to) ? storable(*old_corner + sink) : *old_corner;
        }
        for (const float radii : {1.5f, 4.0f, 10.0f, 25.0f}) {
            const glm::vec3 corner = storable(old_corner.value_or(middle) + side * (radii * radius_));
            if (side != glm::vec3(0.0f) && is_clear(from, corner, to)) {
                return corner;
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] glm::vec3 off_end(const glm::vec3& point, const glm::vec3& towards) const {
        const bool is_end = point == first_ || point == last_;
        return is_end ? point + limit_length((towards - point) * 0.5f, 0.25f * radius_) : point;
    }

    /// The point nearest to `middle` that is one radius above both planes, unless that is further than `reach`.
    [[nodiscard]] std::optional<glm::vec3> over_edge(const glm::vec3& middle, const Hit& a, const Hit& b,
                                                     float reach) const {
        constexpr float least_sine_squared = 0.01f; // Planes that are nearly parallel meet in no clear edge.
        const float cosine = dot(a.normal, b.normal);
        const float sine_squared = 1.0f - cosine * cosine;
        if (sine_squared < least_sine_squared) {
            return std::nullopt;
        }
        const float under_a = dot(a.point - middle, a.normal) + radius_;
        const float under_b = dot(b.point - middle, b.normal) + radius_;
        const glm::vec3 lift =
            (a.normal * (under_a - cosine * under_b) + b.normal * (under_b - cosine * under_a)) / sine_squared;
        return length(lift) <= reach + 2.0f * radius_ ? std::optional(storable(middle + lift)) : std::nullopt;
    }

    CheckedQuery* query_;
    const Filter* filter_;
    float radius_;
    std::uint32_t budget_;
    glm::vec3 first_{0.0f};
    glm::vec3 last_{0.0f};
};

} // namespace whipcord::detail
