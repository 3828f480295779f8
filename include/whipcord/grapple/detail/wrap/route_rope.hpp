// The one call through which a grapple or a tether bends its rope round the world.
#pragma once

#include "../../../core/compiled.hpp"
#include "../../path.hpp"
#include "../../wrap_types.hpp"

namespace whipcord::detail {

/// Moves the rope's bends through one step. `state` is a copy, which the caller keeps only if `query` has not failed.
WHIPCORD_INLINE RopeRoute route_rope(WrapState& state, const WrapSettings& settings, const RopeEnds& ends,
                                     CheckedQuery& query);

} // namespace whipcord::detail

#ifndef WHIPCORD_COMPILED
#include "route_rope_inl.hpp"
#endif
