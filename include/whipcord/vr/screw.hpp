// A screw that backs out while a bit turns on it.
#pragma once

#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/pose.hpp"
#include "../core/validate.hpp"
#include "drill.hpp"
#include "tool_event.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// How a `VrScrew` is made.
struct VrScrewSettings {
    Space space{};        ///< The host's axes and unit of length.
    VrSocketId socket{};  ///< The socket in its head. Give each screw its own.
    float turns = 4.0f;   ///< The turns until it is free, from 0.01 to 1000.
    float length = 0.02f; ///< How far it backs out in those turns, from 0 to 1 m.

    /// Returns the default settings in the host's axes and units.
    static VrScrewSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrScrewSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"socket"}, self.socket);
        visit({"turns", units::none, {0.01f, 1000.0f}}, self.turns);
        visit({"length", units::metres, {0.0f, 1.0f}}, self.length);
    }
};

/// What a `VrScrew` remembers between steps.
struct VrScrewState {
    float progress = 0.0f; ///< How far it is undone, from 0 (tight) to 1 (free).

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"progress", units::none, {0.0f, 1.0f}}, self.progress);
    }
};

/// Returns the error that `configure` would return for these settings.
inline Error validate(const VrScrewSettings& settings) {
    const Error error = detail::validate_settings(settings);
    const bool unnamed = !error && settings.socket == VrSocketId::none;
    return unnamed ? Error(ErrorCode::not_found, "socket", "must not be none") : error;
}

/// Returns the first fault in a state.
inline Error validate(const VrScrewState& state) { return detail::validate_fields(Space{}, state); }

/// What `VrScrew::step` returns.
struct VrScrewOutput {
    Error error;                          ///< Why the step was refused, if it was.
    bool turning = false;                 ///< Whether the bit turned it in this step.
    FixedVector<VrToolEvent, 1> events{}; ///< What happened.
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrScrewSettings& /*settings*/, const VrScrewState& state) { return validate(state); }

/// A screw that backs out while a bit turns on it.
class VrScrew : public Mechanic<VrScrew, VrScrewSettings, VrScrewState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Turns the screw if the bit is on its socket. It takes no time step, because the bit's turn already holds one.
    [[nodiscard]] VrScrewOutput step(const VrBit& bit) {
        VrScrewOutput out{validate_step(bit, 0.0f)};
        out.turning = !out.error && !is_free() && bit.socket == settings().socket && bit.turn > 0.0f;
        if (out.turning) {
            own_state().progress = saturate(state().progress + bit.turn / (2.0f * pi * settings().turns));
            if (is_free()) {
                out.events.push_back({VrToolEventKind::screw_freed, settings().socket});
            }
        }
        return out;
    }

    /// Tells whether it has come out.
    [[nodiscard]] bool is_free() const { return state().progress >= 1.0f; }

    /// Returns its head's pose, given that pose when it is tight. It comes out along +Z, turning anticlockwise.
    [[nodiscard]] Pose pose(const Pose& tight) const {
        const glm::vec3 out(0.0f, 0.0f, 1.0f);
        const float angle = 2.0f * pi * settings().turns * state().progress * handedness_sign(settings().space);
        return to_world(tight, Pose{out * (settings().length * state().progress), rotation_about(out, angle)});
    }
};

} // namespace whipcord
