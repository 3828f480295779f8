// What the examples' players share between a straight rope and one that wraps.
#pragma once

#include "hosts/controls.hpp"

#include <whipcord/grapple.hpp>

namespace hosts {

/// Calls `apply` with each impulse that a body must feel in the same step as the player feels the rope.
template <class Path, class Apply>
void for_each_reaction(const whipcord::BasicGrapple<Path>& hook, const whipcord::GrappleOutput& out, Apply apply) {
    if (out.reaction.body != whipcord::BodyId::none) {
        apply(out.reaction);
    }
    if constexpr (Path::bends) {
        if (hook.settings().wrap.push_bodies) {
            for (const whipcord::GrappleReaction& push : rope_pushes(hook, out)) {
                apply(push);
            }
        }
    }
}

inline glm::vec3 wish_in_the_air(const Controls& controls, const whipcord::WrappingGrapple& hook) {
    return on_rope(hook.phase()) ? glm::vec3(0.0f) : controls.wish;
}

} // namespace hosts
