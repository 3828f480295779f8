// How a bending rope feels the world: casts of one radius, within a budget.
//
// Every cast starts at a point of the rope that an earlier query found clear, so none starts inside a shape or meets a
// closed mesh from behind.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/vector.hpp"
#include "../../wrap_types.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail {

template <class List> bool lists(const List& bodies, BodyId body) {
    bool found = false;
    for (const BodyId listed : bodies) {
        found = found || listed == body;
    }
    return found;
}

class RopeProbe {
public:
    RopeProbe(CheckedQuery& query, const Filter& filter, const WrapSettings& settings, std::uint32_t max_casts)
        : query_(&query), ignored_(filter.ignored_bodies), filter_(filter), settings_(&settings),
          casts_left_(minimum(settings.max_casts, max_casts)) {
        filter_.precision = OverlapPrecision::exact;
    }

    /// Once `starved()`, a miss means nothing.
    std::optional<Hit> cast(const glm::vec3& from, const glm::vec3& to) {
        std::optional<Hit> hit = cast_once(from, to);
        // A filter has few places for bodies. Where the host's and the hidden ones do not all fit, those that lie on
        // this cast's way take the places in turn.
        for (std::size_t place = filter_.ignored_bodies.size();
             hit && !hidden_.empty() && is_hidden(hit->collider.body); --place) {
            if (place == 0) {
                return std::nullopt;
            }
            filter_.ignored_bodies[place - 1] = hit->collider.body;
            hit = cast_once(from, to);
        }
        if (hit) {
            // Taking the point from the fraction keeps it beside the rope, whatever the host says.
            hit->normal = normalise(hit->normal);
            hit->point = mix(from, to, hit->fraction) - hit->normal * settings_->radius;
        }
        return hit;
    }

    /// A cast that passes through everything but one body, so it may start inside the others.
    std::optional<Hit> cast_at(BodyId body, const glm::vec3& from, const glm::vec3& to) {
        const std::size_t hidden = hidden_count();
        std::optional<Hit> hit = cast(from, to);
        while (hit && hit->collider.body != body) {
            hit = hit->collider.body != BodyId::none && hide(hit->collider.body) ? cast(from, to) : std::nullopt;
        }
        reveal(hidden);
        return hit;
    }

    bool is_clear(const glm::vec3& from, const glm::vec3& to) { return !cast(from, to) && !starved_; }

    /// Whether a cast from `point` would start clear of every shape.
    bool is_clear(const glm::vec3& point) {
        bool clear = spend();
        if (clear) {
            query_->overlap({point, point, settings_->radius}, filter_, [&](const Overlap& overlap) {
                clear = clear && !hidden_.empty() && is_hidden(overlap.collider.body);
                return Visit::next;
            });
        }
        return clear;
    }

    /// Whether a body, hidden or not, is within `reach` of a span. It is taken to be once the budget is spent.
    bool is_beside(BodyId body, const glm::vec3& from, const glm::vec3& to, float reach) {
        Filter filter = filter_;
        filter.ignored_bodies = ignored_;
        bool found = !spend();
        if (!found) {
            query_->overlap({from, to, reach}, filter, [&](const Overlap& overlap) {
                found = found || overlap.collider.body == body;
                return Visit::next;
            });
        }
        return found;
    }

    /// Makes queries pass through a body. False if too many are hidden already.
    bool hide(BodyId body) {
        if (body == BodyId::none || is_hidden(body)) {
            return true;
        }
        return hidden_.push_back(body) && (filter_.ignored_bodies.full() || filter_.ignored_bodies.push_back(body));
    }

    [[nodiscard]] std::size_t hidden_count() const { return hidden_.size(); }

    /// Undoes each `hide` since `hidden_count()` returned `count`.
    void reveal(std::size_t count) {
        while (hidden_.size() > count) {
            hidden_.erase(count);
        }
        filter_.ignored_bodies = ignored_;
        for (const BodyId body : hidden_) {
            filter_.ignored_bodies.push_back(body);
        }
    }

    std::optional<BodyState> body(BodyId body, PartId part) {
        if (body != last_.body || part != last_.part) {
            last_ = {body, part, body != BodyId::none ? query_->body(body, part) : std::nullopt};
        }
        return last_.state;
    }

    bool is_moving(const Collider& collider) {
        const std::optional<BodyState> state = body(collider.body, collider.part);
        return state && length_squared(state->velocity) + length_squared(state->angular_velocity) > 0.0f;
    }

    /// A loose bend that moves with a body, if that body is there.
    RopeBend bend_on(BodyId id, PartId part, const glm::vec3& position) {
        RopeBend bend{position};
        if (const std::optional<BodyState> state = body(id, part)) {
            bend.body = id;
            bend.part = part;
            bend.body_pose = state->pose;
            bend.teleport_count = state->teleport_count;
        }
        return bend;
    }

    /// A bend at the clearance from where a cast hit.
    RopeBend bend_at(const Hit& hit) {
        RopeBend bend = bend_on(hit.collider.body, hit.collider.part, hit.point + hit.normal * settings_->clearance());
        bend.normal = hit.normal;
        bend.support = BendSupport::unmeasured;
        return bend;
    }

    [[nodiscard]] const WrapSettings& settings() const { return *settings_; }
    [[nodiscard]] std::uint32_t casts_left() const { return casts_left_; }
    [[nodiscard]] float margin() const { return settings_->margin; }

    /// Whether a query has been refused for lack of budget.
    [[nodiscard]] bool starved() const { return starved_; }

    /// Takes one cast from the budget.
    bool spend() {
        starved_ = casts_left_ == 0;
        casts_left_ -= starved_ ? 0U : 1U;
        return !starved_;
    }

private:
    /// Neighbouring bends are mostly on one part.
    struct LastBody {
        BodyId body = BodyId::none;
        PartId part{};
        std::optional<BodyState> state;
    };

    std::optional<Hit> cast_once(const glm::vec3& from, const glm::vec3& to) {
        return spend() ? query_->cast({from, to, settings_->radius}, filter_) : std::nullopt;
    }

    [[nodiscard]] bool is_hidden(BodyId body) const { return lists(hidden_, body) || lists(ignored_, body); }

    CheckedQuery* query_;
    decltype(Filter::ignored_bodies) ignored_; ///< The host's own list.
    FixedVector<BodyId, 12> hidden_{};
    Filter filter_;
    const WrapSettings* settings_;
    LastBody last_;
    std::uint32_t casts_left_;
    bool starved_ = false;
};

} // namespace whipcord::detail
