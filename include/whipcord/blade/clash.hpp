// Where two moving blades first meet.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "output.hpp"
#include "path.hpp"

#include <optional>

namespace whipcord {

/// Returns the first touch between two paths of the same step, as `own` sees it. Asked the other way round, it has the
/// same time and point, bit for bit. Its collider has the other path's wielder as owner, and that path's capsule and
/// tag as part and tag. Two weapons of one wielder never clash.
WHIPCORD_INLINE std::optional<BladeEvent> clash(const BladePath& own, const BladePath& other);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/sweep/clash_inl.hpp"
#endif
