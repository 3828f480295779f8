// Makes the rope give way to the bodies that have moved into it.
//
// The rope was clear of every body in the last step. So a piece of it that goes back to where it was then, and on by a
// body's own move, is clear of that body now, and on the right side of it.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/vector.hpp"
#include "carry.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// A body that a span has been found to run through.
class RopeIntruder {
public:
    RopeIntruder(RopeProbe& probe, const Hit& entry, float dt)
        : probe_(&probe), entry_(entry), state_(probe.body(entry.collider.body, entry.collider.part)), dt_(dt) {}

    /// Where the span goes in.
    [[nodiscard]] const Hit& entry() const { return entry_; }
    [[nodiscard]] BodyId body() const { return entry_.collider.body; }

    /// How far the body has taken a point in this step.
    [[nodiscard]] glm::vec3 travel(const glm::vec3& point) const {
        const float most = wrap_limits::longest_body_move * probe_->settings().stride;
        return state_ ? limit_length(velocity_at(*state_, point) * dt_, most) : glm::vec3(0.0f);
    }

    /// Where a point of the rope came from, as the body saw it.
    [[nodiscard]] glm::vec3 source(const glm::vec3& origin) const { return origin + travel(origin); }

    /// An overlap finds nothing deep inside a mesh, but the way there goes through its surface.
    [[nodiscard]] bool has_swallowed(const RopeNode& node) const {
        return probe_->is_beside(body(), node.position, node.position, probe_->settings().radius) ||
               probe_->cast_at(body(), source(node.origin), node.position);
    }

private:
    RopeProbe* probe_;
    Hit entry_;
    std::optional<BodyState> state_;
    float dt_;
};

/// How a body pushes the piece of rope that it has run into.
struct RopeShove {
    glm::vec3 face{0.0f}; ///< The normal of the surface that the piece went in through.
    glm::vec3 edge{0.0f}; ///< Along that surface and across the rope. With no friction, nothing is dragged this way.
    glm::vec3 lift{0.0f}; ///< What leaves the piece a margin clear.
};

/// Aims a node out of the body. One that lies on another body's edge goes along that edge. Any other becomes a loose
/// bend, which later falls back on to the body.
inline void aim_out_of_body(RopeChain& chain, std::size_t index, const RopeIntruder& intruder, const RopeShove& shove) {
    RopeProbe& probe = chain.probe();
    RopeNode& node = chain[index];
    const glm::vec3 way = intruder.source(node.origin) + shove.lift - node.position;
    const float sunk = dot(way, shove.face);
    if (sunk <= 0.0f) {
        return;
    }
    const glm::vec3 axis = slide_axis(chain, index);
    const float progress = dot(axis, shove.face);
    if (node.body != intruder.body() && node.support != BendSupport::loose &&
        std::fabs(progress) > maximum(dot(node.normal, shove.face), wrap_limits::narrowest_wedge)) {
        node.target += axis * (sunk / progress);
        node.support = BendSupport::unmeasured;
    } else {
        static_cast<RopeBend&>(node) = probe.bend_on(intruder.body(), intruder.entry().collider.part, node.position);
        node.target += project_on_plane(way, shove.edge);
    }
    deflect_target(probe, node, shove.face);
}

/// What came of a shove, and the nodes from `first` to `last` that it moved.
struct ShovedPiece {
    RopeMove result = RopeMove::blocked;
    std::size_t first = 0;
    std::size_t last = 0;
};

/// Moves the piece of rope that a body has run into out to the side that the body came towards. The spans to that
/// piece may still cut the body. A failure leaves the chain half moved.
inline ShovedPiece shove_rope(RopeChain& chain, std::size_t index, const RopeIntruder& intruder) {
    RopeProbe& probe = chain.probe();
    std::size_t beyond = index; // The first node that the body has not swallowed.
    for (; intruder.has_swallowed(chain[beyond]); ++beyond) {
        if (beyond == chain.last() || probe.starved()) {
            return {};
        }
    }
    const RopeSpan in = chain.span(index);
    const RopeSpan out = chain.span(beyond);
    const float entry_share = intruder.entry().fraction;
    const std::optional<Hit> exit = probe.cast_at(intruder.body(), out.to, out.from);
    const float exit_share = exit ? 1.0f - exit->fraction : 1.0f;

    // A point deep in the body, traced back, gives the face that it went in through.
    const float deep_share = beyond == index ? 0.5f * (entry_share + exit_share) : 1.0f;
    const glm::vec3 deep = mix(in.from, in.to, deep_share);
    const glm::vec3 back = intruder.source(mix(chain[index - 1].origin, chain[index].origin, deep_share)) - deep;
    if (length(back) < wrap_limits::least_body_move * probe.margin()) {
        return {};
    }
    const glm::vec3 spare = normalise(back) * probe.margin();
    const glm::vec3 face = probe.cast_at(intruder.body(), deep + back + spare, deep).value_or(intruder.entry()).normal;
    const RopeShove shove{face, normalise(cross(face, in.to - in.from)), spare + face * probe.margin()};

    // Each end of the piece is a bend that is close to the body, or else a new one.
    const float reach = length(back) + probe.settings().clearance();
    PlannedBends handles;
    const auto plan_handle = [&](std::size_t span, std::size_t node, const glm::vec3& touch) {
        const glm::vec3 away = chain[node].position - touch;
        if (node == 0 || node == chain.last() || chain[node].fouled || length(away) > 2.0f * reach) {
            handles.push_back({span, {touch + limit_length(0.5f * away, reach)}});
        }
    };
    plan_handle(index, index - 1, mix(in.from, in.to, entry_share));
    ShovedPiece piece{RopeMove::blocked, index + handles.size() - 1, beyond + handles.size()};
    plan_handle(beyond, beyond, mix(out.from, out.to, exit_share));
    if (const RopeMove added = chain.insert(handles); added != RopeMove::done) {
        return {added};
    }
    const std::size_t hidden = probe.hidden_count();
    const std::size_t bends_before = chain.bends();
    if (probe.hide(intruder.body())) {
        for (std::size_t i = piece.first; i <= piece.last; ++i) {
            aim_out_of_body(chain, i, intruder, shove);
        }
        piece.result = move_among_bodies(chain);
    }
    probe.reveal(hidden);
    piece.last += chain.bends() - bends_before;
    return piece;
}

/// Bends a span round whatever has got into it since the last step. `blocked` when it cannot, and nothing has changed.
inline RopeMove mend_span(RopeChain& chain, std::size_t index, float dt) {
    RopeProbe& probe = chain.probe();
    std::optional<RopeChain> unmended;
    std::size_t untouched = chain.last() - index; // The number of spans at the rope's end that need no cast here.
    RopeMove result = RopeMove::done;
    for (int shoves = 0; result == RopeMove::done && index + untouched <= chain.last();) {
        const RopeSpan span = chain.span(index);
        const std::optional<Hit> hit = probe.cast(span.from, span.to);
        if (!hit) {
            ++index;
            continue;
        }
        const RopeIntruder intruder(probe, *hit, dt);
        const glm::vec3 travel = intruder.travel(hit->point);
        const RopeSpan before{chain[index - 1].origin + travel, chain[index].origin + travel};
        if (PlannedBends planned; chain.drape(*hit, index, before, span, planned)) {
            result = chain.insert(planned);
            index += planned.size() + 1;
            continue;
        }
        if (!unmended) {
            unmended.emplace(chain);
        }
        const ShovedPiece piece =
            ++shoves > wrap_limits::most_shoves ? ShovedPiece{} : shove_rope(chain, index, intruder);
        result = piece.result;
        index = piece.first;
        untouched = minimum(untouched, chain.last() - piece.last - 1);
    }
    if (unmended && (result != RopeMove::done || probe.starved())) {
        chain = *unmended;
    }
    return result;
}

/// Casts along every span, and marks as fouled those that can be neither confirmed nor mended.
inline RopeMove mend_rope(RopeChain& chain, float dt) {
    RopeProbe& probe = chain.probe();
    for (std::size_t i = 1; i <= chain.last(); ++i) {
        const std::size_t bends_before = chain.bends();
        const bool buried = chain[i - 1].fouled && !probe.is_clear(chain[i - 1].position);
        const RopeMove result = buried ? RopeMove::blocked : mend_span(chain, i, dt);
        if (probe.starved() || result == RopeMove::out_of_bends) {
            return probe.starved() ? RopeMove::out_of_casts : result;
        }
        i += chain.bends() - bends_before;
        chain[i].fouled = result == RopeMove::blocked;
    }
    return RopeMove::done;
}

} // namespace whipcord::detail
