// Where two moving blades first meet.
#pragma once

#include "../../../core/collider.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../clash.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../path/arc.hpp"
#include "strike.hpp"
#include "touch.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {
namespace detail {

/// One clash, as each blade sees it.
struct BladeClash {
    BladeEvent first;
    BladeEvent second;
};

/// One capsule's motion over the time that two pieces share.
struct ClashSide {
    const BladePath* path = nullptr;
    std::uint32_t capsule = 0;
    SegmentArc arc;

    static ClashSide of(const BladePath& path, std::size_t piece, std::uint32_t capsule, const BladeInterval& time,
                        const glm::vec3& origin) {
        const BladeInterval whole = piece_interval(path.knots, piece);
        SegmentArc arc = piece_arc(path.knots, piece, path.capsules[capsule])
                             .between(whole.share_of(time.from), whole.share_of(time.to));
        arc.base.start += path.origin - origin;
        arc.tip.start += path.origin - origin;
        return {&path, capsule, arc};
    }

    [[nodiscard]] const BladeCapsule& shape() const { return path->capsules[capsule]; }

    void describe(BladeEvent& event, const ClashSide& other, float share) const {
        event.kind = BladeEventKind::clashed;
        event.capsule = capsule;
        event.tag = shape().tag;
        event.collider = {BodyId::none, PartId{other.capsule}, other.path->wielder, 0, other.shape().tag};
        event.attack = path->attack;
        set_directions(event, arc.tip.at(share) - arc.base.at(share));
    }
};

inline std::optional<BladeClash> clash_between(const ClashSide& a, const ClashSide& b, const BladeInterval& time) {
    const std::optional<ArcTouch> touch =
        first_touch(a.arc, MovingSegmentCore{b.arc}, a.shape().radius + b.shape().radius,
                    minimum(a.path->tolerance, b.path->tolerance));
    if (!touch) {
        return std::nullopt;
    }
    const float share = touch->share;
    const ClosestPair& pair = touch->pair;
    BladeClash clash;
    BladeEvent& first = clash.first;
    BladeEvent& second = clash.second;
    first.time = second.time = time.at(share);
    first.point = second.point = a.path->origin + (mix(pair.on_segment, pair.on_other, 0.5f) +
                                                   touch->normal * (0.5f * (b.shape().radius - a.shape().radius)));
    first.along = pair.share;
    second.along = closest_share(b.arc.base.at(share), b.arc.tip.at(share), pair.on_other);
    first.relative_velocity =
        (a.arc.point(first.along).slope_at(share) - b.arc.point(second.along).slope_at(share)) * time.rate();
    second.relative_velocity = -first.relative_velocity;
    first.normal = touch->normal;
    a.describe(first, b, share);
    second.normal = -first.normal;
    b.describe(second, a, share);
    return clash;
}

/// Walks both chains of pieces together, so the first shared stretch with a touch holds the earliest.
inline std::optional<BladeClash> first_clash(const BladePath& a, const BladePath& b) {
    std::optional<BladeClash> best;
    for (std::size_t i = 0, j = 0; i < a.pieces() && j < b.pieces() && !best;) {
        const BladeInterval of_a = piece_interval(a.knots, i);
        const BladeInterval of_b = piece_interval(b.knots, j);
        const BladeInterval time{maximum(of_a.from, of_b.from),
                                 minimum(minimum(of_a.to, of_b.to), minimum(a.end_time, b.end_time))};
        for (std::uint32_t m = 0; m < a.capsules.size() && time.from <= time.to; ++m) {
            for (std::uint32_t n = 0; n < b.capsules.size(); ++n) {
                const std::optional<BladeClash> clash =
                    clash_between(ClashSide::of(a, i, m, time, a.origin), ClashSide::of(b, j, n, time, a.origin), time);
                best = clash && (!best || clash->first.time < best->first.time) ? clash : best;
            }
        }
        ++(of_a.to < of_b.to ? i : j);
    }
    return best;
}

/// An order between two paths that does not depend on which was named first.
inline bool leads_clash(const BladePath& a, const BladePath& b) {
    const auto numbers = [](const BladePath& path) {
        const glm::vec3 tip = path.knots[0].place(path.capsules[0].tip);
        return std::array{path.origin.x, path.origin.y, path.origin.z, tip.x, tip.y, tip.z};
    };
    return a.wielder != b.wielder ? a.wielder < b.wielder : numbers(a) <= numbers(b);
}

} // namespace detail

WHIPCORD_INLINE std::optional<BladeEvent> clash(const BladePath& own, const BladePath& other) {
    if (own.empty() || other.empty() || (own.wielder == other.wielder && own.wielder != OwnerId::none)) {
        return std::nullopt;
    }
    const bool leads = detail::leads_clash(own, other);
    const std::optional<detail::BladeClash> found = detail::first_clash(leads ? own : other, leads ? other : own);
    if (!found) {
        return std::nullopt;
    }
    BladeEvent event = leads ? found->first : found->second;
    detail::set_strike(event, own);
    return event;
}

} // namespace whipcord
