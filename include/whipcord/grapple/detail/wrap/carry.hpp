// Takes the rope along with the bodies that it lies on.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/vector.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "slide.hpp"
#include "thresholds.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <optional>

namespace whipcord::detail {

/// Gives a bend the target that its body has taken it to. A body that has gone or jumped leaves the bend loose.
inline void follow_body(RopeProbe& probe, RopeNode& node) {
    const std::optional<BodyState> state = probe.body(node.body, node.part);
    if (state && state->teleport_count == node.teleport_count) {
        if (state->pose.position == node.body_pose.position && state->pose.rotation == node.body_pose.rotation) {
            return;
        }
        const glm::quat turn = normalise(compose(state->pose.rotation, conjugate(node.body_pose.rotation)));
        const glm::vec3 target = state->pose.position + rotate(turn, node.position - node.body_pose.position);
        const float reach = static_cast<float>(probe.settings().max_casts) * probe.settings().stride;
        if (distance(node.position, target) < reach) {
            node.target = node.seat = target;
            node.normal = normalise(rotate(turn, node.normal));
            node.edge = normalise(rotate(turn, node.edge));
            node.support = node.support == BendSupport::loose ? BendSupport::loose : BendSupport::unmeasured;
            node.body_pose = state->pose;
            return;
        }
    }
    if (node.body != BodyId::none) {
        node = loose_node(node.position);
    }
}

/// Where the rope lies on two bodies, a bend that kept to its own would be ground into the other. The rope has no
/// friction, so each bend also slides along its edge, by `reach` at most.
inline void slide_while_carried(RopeChain& chain, float reach) {
    SlideAxes axes{};
    for (std::size_t i = 1; i < chain.last(); ++i) {
        axes[i] = slide_axis(chain, i);
    }
    shorten_along(chain, axes);
    for (std::size_t i = 1; i < chain.last(); ++i) {
        RopeNode& node = chain[i];
        node.target = node.seat + limit_length(node.target - node.seat, reach);
        node.support = node.support == BendSupport::loose ? BendSupport::loose : BendSupport::unmeasured;
    }
}

/// Steers a node's target along the surfaces in its way. `pusher` is the normal of the face that drives the node, or
/// zero. The target never goes back into that face, so a wedge squeezes the node out towards its open end.
inline void deflect_target(RopeProbe& probe, RopeNode& node, const glm::vec3& pusher) {
    for (int surface = 0; surface < wrap_limits::most_deflections && node.target != node.position; ++surface) {
        const glm::vec3 ahead = node.target + normalise(node.target - node.position) * probe.margin();
        const std::optional<Hit> hit = probe.cast(node.position, ahead);
        if (!hit || (hit->fraction == 0.0f && probe.is_moving(hit->collider))) {
            return;
        }
        const float sunk = probe.settings().clearance() - dot(node.target - hit->point, hit->normal);
        const glm::vec3 way = hit->normal - pusher * minimum(dot(hit->normal, pusher), 0.0f);
        node.target += way * (maximum(sunk, 0.0f) / maximum(length_squared(way), square(wrap_limits::narrowest_wedge)));
    }
}

/// Takes the nodes to their targets in strides. The host shows a moving body only at the end of its move, so one that
/// blocks the way may never have been there. It is hidden, and is left for the mending to find.
inline RopeMove move_among_bodies(RopeChain& chain) {
    RopeProbe& probe = chain.probe();
    RopeMove result = chain.move(RopeLengthening::allowed);
    while (result == RopeMove::blocked && probe.is_moving(chain.blocker()) && probe.hide(chain.blocker().body)) {
        result = chain.move(RopeLengthening::allowed);
    }
    return result;
}

/// Takes the start and the bends to their targets in strides. Bends that a still surface stops are left there, and
/// their bodies are then ones that have moved into the rope.
inline void carry_to_targets(RopeChain& chain) {
    RopeProbe& probe = chain.probe();
    for (std::size_t i = 1; i < chain.last(); ++i) {
        if (chain[i].body != chain[i - 1].body || chain[i].body != chain[i + 1].body) {
            deflect_target(probe, chain[i], chain[i].normal);
        }
    }
    RopeMove result = move_among_bodies(chain);
    for (; result == RopeMove::blocked; result = move_among_bodies(chain)) {
        // A span that already runs through something holds nothing back.
        const RopeSpan span = chain.span(chain.blocked_span());
        if (!probe.cast(span.from, span.to)) {
            break;
        }
        chain[chain.blocked_span()].fouled = true;
    }
    for (std::size_t i = 1; i <= chain.last(); ++i) {
        chain[i].fouled = false;
        if (result == RopeMove::blocked && chain[i].target != chain[i].position) {
            chain[i].loosen();
        }
    }
}

/// Takes the start and the bends to where their bodies are now. The host shows those bodies only at the end of their
/// move, so the strides on the way ignore them, and catch only what else the rope is dragged against.
inline void carry_rope(RopeChain& chain, float dt) {
    RopeProbe& probe = chain.probe();
    const std::size_t hidden = probe.hidden_count();
    bool all_hidden = !chain[0].fouled;
    bool several_bodies = false;
    float furthest = 0.0f;
    for (std::size_t i = 0; i < chain.last(); ++i) {
        RopeNode& node = chain[i];
        node.origin = node.position;
        if (i > 0) {
            follow_body(probe, node);
            several_bodies = several_bodies || node.body != chain[1].body;
            furthest = maximum(furthest, distance(node.position, node.target));
        }
        if (node.target != node.position) {
            all_hidden = probe.hide(node.body) && all_hidden;
        }
    }
    // An edge that crosses the body's way at 60 degrees needs a slide of twice the body's move.
    const float reach = minimum(2.0f * furthest, probe.settings().slide_speed * dt);
    const bool grinds = several_bodies && reach > 0.0f;
    if (grinds) {
        slide_while_carried(chain, reach);
    }
    // Mending can undo a small move into one body, but not one that leaves the rope in two.
    if (all_hidden && (grinds || chain.furthest_target() > probe.margin())) {
        carry_to_targets(chain);
    }
    for (RopeNode& node : chain) {
        node.place(node.target);
    }
    probe.reveal(hidden);
}

} // namespace whipcord::detail
