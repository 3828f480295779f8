// The mechanics' way to the host: it counts the queries and lets no broken answer through.
#pragma once

#include "../collider.hpp"
#include "../collision_query.hpp"
#include "../error.hpp"
#include "../pose.hpp"
#include "../scalar.hpp"
#include "../shape.hpp"
#include "../vector.hpp"

#include <cstdint>
#include <optional>

namespace whipcord::detail {

/// Lives for one step. A broken answer reads as nothing found and is remembered, so a step works on a copy of its
/// state and looks at `error()` once, before it keeps that copy.
class CheckedQuery {
public:
    explicit CheckedQuery(const CollisionQuery& host) : host_(&host) {}

    /// A cast of length zero finds nothing, and never reaches the host.
    std::optional<Hit> cast(const Cast& cast, const Filter& filter) {
        if (length_squared(cast.to - cast.from) <= min_length_squared) {
            return std::nullopt;
        }
        ++casts_;
        std::optional<Hit> hit = host_->cast(cast, filter);
        if (!hit || !passes("cast", fault_in(*hit))) {
            return std::nullopt;
        }
        hit->fraction = saturate(hit->fraction);
        return hit;
    }

    void overlap(const Capsule& capsule, const Filter& filter, OverlapVisitor visit) {
        host_->overlap(capsule, filter, [&](const Overlap& overlap) {
            return passes("overlap", fault_in(overlap)) ? visit(overlap) : Visit::stop;
        });
    }

    std::optional<BodyState> body(BodyId body, PartId part) {
        std::optional<BodyState> state = host_->body(body, part);
        if (state && !passes("body", fault_in(*state))) {
            state.reset();
        }
        return state;
    }

    [[nodiscard]] std::uint32_t casts() const { return casts_; }
    [[nodiscard]] bool failed() const { return fault_ != nullptr; }
    Error error() const { return failed() ? Error(ErrorCode::bad_query_result, function_, fault_) : Error(); }

private:
    static const char* fault_in(const Hit& hit) {
        constexpr float rounding = 1e-3f;
        if (!is_usable(hit.fraction) || hit.fraction < -rounding || hit.fraction > 1.0f + rounding) {
            return "returned a fraction outside 0 to 1";
        }
        if (!is_usable(hit.point)) {
            return "returned a point that is NaN, infinite or huge";
        }
        return is_unit(hit.normal) ? nullptr : "returned a normal whose length is not 1";
    }

    static const char* fault_in(const Overlap& overlap) {
        const bool sound = !overlap.shape || (is_usable(*overlap.shape) && is_usable(overlap.pose));
        return sound ? nullptr : "returned a broken shape or pose";
    }

    static const char* fault_in(const BodyState& state) {
        return is_usable(state) ? nullptr : "returned a broken pose, velocity, mass or inertia";
    }

    bool passes(const char* function, const char* fault) {
        if (fault != nullptr && !failed()) {
            function_ = function;
            fault_ = fault;
        }
        return fault == nullptr;
    }

    const CollisionQuery* host_;
    const char* function_ = nullptr;
    const char* fault_ = nullptr;
    std::uint32_t casts_ = 0;
};

} // namespace whipcord::detail
