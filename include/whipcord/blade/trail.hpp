// The ribbon that a blade leaves. It is a value of its own, so a server need not have one.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "../core/scalar.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "input.hpp"
#include "path.hpp"
#include "trail_settings.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// What one step of a trail reports.
struct TrailOutput {
    Error error;       ///< Why the step was refused, if it was.
    bool full = false; ///< The ring overflowed, so the oldest rungs went before their time.
};

/// Returns the error that `Trail::configure` would return.
WHIPCORD_INLINE Error validate(const TrailSettings& settings);

/// Returns the error that `Trail::restore` would return.
WHIPCORD_INLINE Error validate(const TrailSettings& settings, const TrailState& state);

/// A ribbon along the path that a blade's hits use. `write_mesh` turns it into triangles.
class Trail : public Mechanic<Trail, TrailSettings, TrailState> {
public:
    /// Subtracts `offset` from every position.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Makes the next path start a new ribbon. The old ribbon fades where it is.
    void notify_teleport() { own_state().attack = 0; }

    /// Ages the ribbon by `dt` and adds the path of the blade's step of the same length. Call it each tick.
    WHIPCORD_INLINE TrailOutput step(const BladePath& path, float dt);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/trail/trail_inl.hpp"
#endif
