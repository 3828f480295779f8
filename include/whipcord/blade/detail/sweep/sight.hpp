// Drops the hits that a wall hides from the wielder.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../../core/span.hpp"
#include "../../hurtbox.hpp"
#include "../../input.hpp"
#include "../../output.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

class BladeSight {
public:
    /// `world` may be null. The step's filter says what to ignore, but its layers do not: a wall need not be a target.
    BladeSight(const CollisionQuery* world, Span<const Hurtbox> hurtboxes, const BladeWielder& wielder,
               const Filter& filter, float dt)
        : hurtboxes_(hurtboxes), from_(wielder.position), filter_(filter), dt_(dt) {
        filter_.layers = wielder.walls;
        if (world != nullptr) {
            query_.emplace(*world);
        }
    }

    /// Makes at most two casts for each hit.
    void drop_hidden_hits(BladeOutput& out) {
        for (std::size_t i = out.events.size(); i-- > 0;) {
            const BladeEvent& event = out.events[i];
            const glm::vec3 hilt = out.path.capsule_at(event.time).start;
            // It stops short of the point, which may lie on a floor or a wall that the target touches.
            const glm::vec3 last = event.point + limit_length(hilt - event.point, out.path.tolerance);
            if (event.kind == BladeEventKind::hit &&
                (crosses_wall(from_, hilt, event) || crosses_wall(hilt, last, event))) {
                out.events.erase(i);
            }
        }
        if (query_) {
            out.casts += query_->casts();
            out.error = query_->error();
        }
    }

private:
    /// The target does not hide itself, even if it is on a wall's layer.
    bool crosses_wall(const glm::vec3& from, const glm::vec3& to, const BladeEvent& event) {
        const auto hides = [&](const Collider& wall) { return owner_of(wall) != event.collider.owner; };
        const std::optional<Hit> hit = query_ ? query_->cast({from, to}, filter_) : std::nullopt;
        if (hit && hides(hit->collider)) {
            return true;
        }
        // A line inside a box has no gap from it but for rounding, which this fraction of the line's length covers.
        const Capsule line{from, to, 1e-4f * distance(from, to)};
        return std::any_of(hurtboxes_.begin(), hurtboxes_.end(), [&](const Hurtbox& wall) {
            return accepts(filter_, wall.collider()) && hides(wall.collider()) &&
                   gap_between(line, wall.shape(), mix(wall.start(), wall.end(), event.time / dt_)) <= 0.0f;
        });
    }

    std::optional<CheckedQuery> query_;
    Span<const Hurtbox> hurtboxes_;
    glm::vec3 from_;
    Filter filter_;
    float dt_;
};

} // namespace whipcord::detail
