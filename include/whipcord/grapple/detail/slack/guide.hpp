// The taut path, as the guide that a drawn rope stays near and falls back on.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/span.hpp"
#include "../../../core/vector.hpp"
#include "../../taut_rope.hpp"
#include "link_router.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

class SlackGuide {
public:
    explicit SlackGuide(const TautRope& rope) {
        for (const glm::vec3& point : rope.points) {
            points_.push_back(point);
        }
        measure();
    }

    /// The bends were found before the ends made their last move, so a span at an end may now cut a corner.
    void mend_ends(LinkRouter& router, const glm::vec3& old_first, const glm::vec3& old_last, float radius) {
        // A wrapping rope starts just off its anchor's surface. That shows as a kink, so it is left out if it can be.
        constexpr float start_radii = 4.0f;
        const float start_reach = distance(old_first, points_[0]) + start_radii * radius;
        if (points_.size() > 2 && distance(points_[0], points_[1]) < start_reach &&
            router.is_clear(points_[0], points_[2])) {
            points_.erase(1);
            if (points_.size() == 2) {
                measure();
                return;
            }
        }
        const std::size_t last = points_.size() - 1;
        mend_span(router, last, last == 1 ? old_first : points_[last - 1], old_last, radius);
        if (last > 1 && old_first != points_[0]) {
            mend_span(router, 1, old_first, points_[1], radius);
        }
        measure();
    }

    [[nodiscard]] Span<const glm::vec3> points() const { return points_; }
    [[nodiscard]] float length() const { return reached_[points_.size() - 1]; }

    /// The point that is `fraction` of the path length from the start.
    [[nodiscard]] glm::vec3 at(float fraction) const {
        const std::size_t next = next_after(fraction);
        const float span = reached_[next] - reached_[next - 1];
        const float along = span > 0.0f ? clamped(fraction * length() - reached_[next - 1], 0.0f, span) / span : 0.0f;
        return fraction < 1.0f ? storable(mix(points_[next - 1], points_[next], along)) : points_.back();
    }

    /// The bends between two fractions.
    [[nodiscard]] Span<const glm::vec3> bends_between(float from, float to) const {
        const std::size_t first = from > 0.0f ? next_after(from) : 1;
        return {points_.data() + first, next_after(to) - first};
    }

private:
    [[nodiscard]] std::size_t next_after(float fraction) const {
        std::size_t next = 1;
        while (next + 1 < points_.size() && reached_[next] <= fraction * length()) {
            ++next;
        }
        return next;
    }

    void measure() {
        for (std::size_t i = 1; i < points_.size(); ++i) {
            reached_[i] = reached_[i - 1] + distance(points_[i - 1], points_[i]);
        }
    }

    void mend_span(LinkRouter& router, std::size_t end, const glm::vec3& old_from, const glm::vec3& old_to,
                   float radius) {
        const glm::vec3 from = points_[end - 1];
        const glm::vec3 to = points_[end];
        if (router.is_clear(from, to)) {
            return;
        }
        // A corner further off than the span has moved belongs to something that the rope really does pass through.
        constexpr float spare_radii = 5.0f;
        const float moved = maximum(distance(from, old_from), distance(to, old_to)) + spare_radii * radius;
        const glm::vec3 corner = router.find_corner(from, to, old_from, old_to, std::nullopt).value_or(from);
        if (corner != from && distance(corner, mix(from, to, closest_share(from, to, corner))) <= moved) {
            points_.insert(end, corner);
            return;
        }
        // Failing that, the rope follows the end's own move.
        for (const glm::vec3& old : {old_to, old_from}) {
            if (old != from && old != to && router.is_clear(from, old, to)) {
                points_.insert(end, old);
                return;
            }
        }
    }

    static constexpr std::size_t capacity = decltype(TautRope::points)::capacity() + 2;

    FixedVector<glm::vec3, capacity> points_;
    std::array<float, capacity> reached_{};
};

} // namespace whipcord::detail
