// Takes the rope along with the bodies that it lies on.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/vector.hpp"
#include "chain.hpp"
#include "probe.hpp"
#include "slide.hpp"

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

/// Where the rope lies both on a body that has moved and on one that has not, a bend that kept to its own body would be
/// ground into the other. The rope has no friction, so each bend also slides along its edge, by `reach` at most.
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

/// Puts the start and the bends on their targets, in strides if `checked`. Returns whether that made new bends.
inline bool carry_to_targets(RopeChain& chain, bool checked) {
    const std::size_t bends_before = chain.bends();
    const bool strides = checked && chain.furthest_target() > chain.probe().margin();
    const bool blocked = strides && chain.move(RopeLengthening::allowed) == RopeMove::blocked;
    for (std::size_t i = 0; i < chain.last(); ++i) {
        // A bend on a surface must keep up with it. A loose one stays out of what blocked the way.
        RopeNode& node = chain[i];
        const glm::vec3 place = blocked && i > 0 && node.support == BendSupport::loose ? node.position : node.target;
        node.carried += place - node.seat;
        node.place(place);
    }
    return chain.bends() > bends_before;
}

/// Takes the start and the bends to where their bodies are now. The host shows those bodies only at the end of their
/// move, so the strides on the way ignore them, and catch only what else the rope is dragged against.
inline void carry_rope(RopeChain& chain, float dt) {
    RopeProbe& probe = chain.probe();
    const std::size_t hidden = probe.hidden_count();
    bool all_hidden = !chain[0].fouled;
    bool any_still = false;
    float furthest = 0.0f;
    for (std::size_t i = 0; i < chain.last(); ++i) {
        RopeNode& node = chain[i];
        if (i > 0) {
            follow_body(probe, node);
            any_still = any_still || node.target == node.position;
            furthest = maximum(furthest, distance(node.position, node.target));
        }
        node.carried = node.target - node.position;
        if (node.target != node.position) {
            all_hidden = probe.hide(node.body) && all_hidden;
        }
    }
    // An edge that crosses the body's way at 60 degrees needs a slide of twice the body's move.
    const float reach = minimum(2.0f * furthest, probe.settings().slide_speed * dt);
    if (any_still && reach > 0.0f) {
        slide_while_carried(chain, reach);
    }
    if (carry_to_targets(chain, all_hidden) && reach > 0.0f) {
        slide_while_carried(chain, reach);
        carry_to_targets(chain, all_hidden);
    }
    probe.reveal(hidden);
}

} // namespace whipcord::detail
