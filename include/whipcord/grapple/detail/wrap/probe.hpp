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

#include <cstdint>
#include <optional>

namespace whipcord::detail {

class RopeProbe {
public:
    RopeProbe(CheckedQuery& query, const Filter& filter, const WrapSettings& settings)
        : query_(&query), filter_(filter), settings_(&settings), casts_left_(settings.max_casts) {
        filter_.precision = OverlapPrecision::exact;
    }

    /// Once `starved()`, a miss means nothing.
    std::optional<Hit> cast(const glm::vec3& from, const glm::vec3& to) {
        std::optional<Hit> hit = spend() ? query_->cast({from, to, settings_->radius}, filter_) : std::nullopt;
        if (hit) {
            // Taking the point from the fraction keeps it beside the rope, whatever the host says.
            hit->normal = normalise(hit->normal);
            hit->point = mix(from, to, hit->fraction) - hit->normal * settings_->radius;
        }
        return hit;
    }

    bool is_clear(const glm::vec3& from, const glm::vec3& to) { return !cast(from, to) && !starved_; }

    /// Whether a cast from `point` would start clear of every shape.
    bool is_clear(const glm::vec3& point) {
        bool clear = spend();
        if (clear) {
            query_->overlap({point, point, settings_->radius}, filter_, [&](const Overlap&) {
                clear = false;
                return Visit::next;
            });
        }
        return clear;
    }

    std::optional<BodyState> body(BodyId body, PartId part) {
        if (body != last_.body || part != last_.part) {
            last_ = {body, part, body != BodyId::none ? query_->body(body, part) : std::nullopt};
        }
        return last_.state;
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
    [[nodiscard]] Filter& filter() { return filter_; }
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

    CheckedQuery* query_;
    Filter filter_;
    const WrapSettings* settings_;
    LastBody last_;
    std::uint32_t casts_left_;
    bool starved_ = false;
};

} // namespace whipcord::detail
