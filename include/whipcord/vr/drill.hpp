// A drill: a motor that runs while it is held with its trigger pulled.
#pragma once

#include "../core/compiled.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/scalar.hpp"
#include "../core/validate.hpp"
#include "tool_event.hpp"

#include <cmath>
#include <cstdint>

namespace whipcord {

/// How `VrDrill` is tuned.
struct VrDrillSettings {
    Space space{};                ///< The host's axes and unit of length.
    float full_speed = 8.0f * pi; ///< Its speed with the trigger fully pulled, from 0.1 to 1000 rad/s.
    float spin_up_time = 0.2f;    ///< The time from rest to full speed, and back. From 0.001 to 10 s.
    float min_trigger = 0.1f;     ///< The lightest pull that starts it, from 0.001 to 1.

    /// Returns the default settings in the host's axes and units.
    static VrDrillSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrDrillSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"full_speed", units::radians_per_second, {0.1f, 1000.0f}}, self.full_speed);
        visit({"spin_up_time", units::seconds, {0.001f, 10.0f}}, self.spin_up_time);
        visit({"min_trigger", units::none, {0.001f, 1.0f}}, self.min_trigger);
    }
};

/// What `VrDrill` remembers between steps.
struct VrDrillState {
    bool running = false;   ///< Whether the motor is on.
    std::uint32_t runs = 0; ///< How many times it was started.
    float speed = 0.0f;     ///< Its speed in rad/s.
    float angle = 0.0f;     ///< The chuck's angle, from 0 to 2 pi.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"running"}, self.running);
        visit({"runs"}, self.runs);
        visit({"speed", units::radians_per_second, {0.0f, 1000.0f}}, self.speed);
        visit({"angle", units::radians, {0.0f, 2.0f * pi}}, self.angle);
    }
};

/// Returns the error that `configure` would return for these settings.
inline Error validate(const VrDrillSettings& settings) { return detail::validate_settings(settings); }

/// Returns the first fault in a state.
inline Error validate(const VrDrillState& state) { return detail::validate_fields(Space{}, state); }

/// What the game gives to `VrDrill::step`.
struct VrDrillInput {
    bool held = false;                    ///< Whether a hand holds it.
    float trigger = 0.0f;                 ///< How far the trigger is pulled, from 0 to 1.
    VrSocketId socket = VrSocketId::none; ///< The socket that its tip is on: `VrSnapOutput::seated`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"held"}, self.held);
        visit({"trigger", units::none, {0.0f, 1.0f}}, self.trigger);
        visit({"socket"}, self.socket);
    }
};

/// The turn that a tool gives a screw in one step. A screwdriver or a spanner can make one too.
struct VrBit {
    VrSocketId socket = VrSocketId::none; ///< The socket that the tool is on.
    float turn = 0.0f;                    ///< The turn in radians, which is not negative.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"socket"}, self.socket);
        visit({"turn", units::radians, {0.0f, max_magnitude}}, self.turn);
    }
};

/// What `VrDrill::step` returns.
struct VrDrillOutput {
    Error error;                          ///< Why the step was refused, if it was.
    VrBit bit{};                          ///< The turn for a screw. There is none unless the drill is held and running.
    float speed = 0.0f;                   ///< Its speed in rad/s, for sound and haptics.
    float angle = 0.0f;                   ///< The chuck's angle, from 0 to 2 pi.
    FixedVector<VrToolEvent, 1> events{}; ///< What happened.
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrDrillSettings& /*settings*/, const VrDrillState& state) { return validate(state); }

/// A motor that runs while it is held with its trigger pulled.
class VrDrill : public Mechanic<VrDrill, VrDrillSettings, VrDrillState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Advances the motor by `dt` seconds.
    [[nodiscard]] WHIPCORD_INLINE VrDrillOutput step(const VrDrillInput& input, float dt);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/drill_inl.hpp"
#endif
