// A cover that opens once all its screws are out.
#pragma once

#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/scalar.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "screw.hpp"
#include "tool_event.hpp"

#include <cstdint>

namespace whipcord {

/// How `VrCover` is tuned.
struct VrCoverSettings {
    Space space{};             ///< The host's axes and unit of length.
    float opening_time = 0.6f; ///< The time that it takes to open, from 0.001 to 60 s.

    /// Returns the default settings in the host's axes and units.
    static VrCoverSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrCoverSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"opening_time", units::seconds, {0.001f, 60.0f}}, self.opening_time);
    }
};

/// What `VrCover` remembers between steps.
struct VrCoverState {
    bool open = false;     ///< Whether it has begun to open.
    float progress = 0.0f; ///< The fraction of `opening_time` that has gone by.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"open"}, self.open);
        visit({"progress", units::none, {0.0f, 1.0f}}, self.progress);
    }
};

/// Returns the error that `configure` would return for these settings.
inline Error validate(const VrCoverSettings& settings) { return detail::validate_settings(settings); }

/// Returns the first fault in a state.
inline Error validate(const VrCoverState& state) { return detail::validate_fields(Space{}, state); }

/// What `VrCover::step` returns.
struct VrCoverOutput {
    Error error;                          ///< Why the step was refused, if it was.
    std::uint32_t screws_left = 0;        ///< How many screws still hold it.
    float opening = 0.0f;                 ///< How far it is open, eased from 0 to 1, for a hinge or a slide.
    FixedVector<VrToolEvent, 1> events{}; ///< What happened.
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrCoverSettings& /*settings*/, const VrCoverState& state) { return validate(state); }

/// A cover that opens once all its screws are out.
class VrCover : public Mechanic<VrCover, VrCoverSettings, VrCoverState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Advances the cover by `dt` seconds. Once open, it stays open.
    [[nodiscard]] VrCoverOutput step(Span<const VrScrew> screws, float dt) {
        VrCoverOutput out{screws.empty() ? Error(ErrorCode::wrong_size, "screws", "must hold at least one")
                                         : detail::validate_time_step(dt)};
        if (out.error) {
            return out;
        }
        for (const VrScrew& screw : screws) {
            out.screws_left += screw.is_free() ? 0U : 1U;
        }
        VrCoverState& now = own_state();
        if (now.open) {
            now.progress = saturate(now.progress + dt / settings().opening_time);
        } else if (out.screws_left == 0 && !is_pause(dt)) {
            now.open = true;
            out.events.push_back({VrToolEventKind::cover_opened});
        }
        out.opening = smooth_step(0.0f, 1.0f, now.progress);
        return out;
    }
};

} // namespace whipcord
