// The definition of `route_rope`, which alone includes the wrapping's internals.
#pragma once

#include "route.hpp"
#include "route_rope.hpp"

namespace whipcord::detail {

WHIPCORD_INLINE RopeRoute route_rope(WrapState& state, const WrapSettings& settings, const RopeEnds& ends,
                                     CheckedQuery& query) {
    return RopeRouter(state, settings, ends, query).follow();
}

} // namespace whipcord::detail
