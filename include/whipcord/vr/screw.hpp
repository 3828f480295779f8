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

struct VrScrewSettings {
    Space space{};
    VrSocketId socket{};  ///< In its head. Give each screw its own.
    float turns = 4.0f;   ///< Until it is free.
    float length = 0.02f; ///< That it backs out in those turns.

    static VrScrewSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrScrewSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"socket"}, self.socket);
        visit({"turns", units::none, {0.01f, 1000.0f}}, self.turns);
        visit({"length", units::metres, {0.0f, 1.0f}}, self.length);
    }
};

struct VrScrewState {
    float progress = 0.0f; ///< From 0, tight, to 1, free.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"progress", units::none, {0.0f, 1.0f}}, self.progress);
    }
};

inline Error validate(const VrScrewSettings& settings) {
    const Error error = detail::validate_settings(settings);
    const bool unnamed = !error && settings.socket == VrSocketId::none;
    return unnamed ? Error(ErrorCode::not_found, "socket", "must not be none") : error;
}

inline Error validate(const VrScrewState& state) { return detail::validate_fields(Space{}, state); }

struct VrScrewOutput {
    Error error;
    bool turning = false;
    FixedVector<VrToolEvent, 1> events{};
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrScrewSettings& /*settings*/, const VrScrewState& state) { return validate(state); }

class VrScrew : public Mechanic<VrScrew, VrScrewSettings, VrScrewState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// It takes no time step, because the bit's turn already holds one.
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

    [[nodiscard]] bool is_free() const { return state().progress >= 1.0f; }

    /// Where its head is now, from where it is when tight. It comes out along +Z, anticlockwise to one who faces it.
    [[nodiscard]] Pose pose(const Pose& tight) const {
        const glm::vec3 out(0.0f, 0.0f, 1.0f);
        const float angle = 2.0f * pi * settings().turns * state().progress * handedness_sign(settings().space);
        return to_world(tight, Pose{out * (settings().length * state().progress), rotation_about(out, angle)});
    }
};

} // namespace whipcord
