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

struct VrDrillSettings {
    Space space{};
    float full_speed = 8.0f * pi; ///< With the trigger right in.
    float spin_up_time = 0.2f;    ///< From rest to full speed, and back.
    float min_trigger = 0.1f;     ///< A lighter touch does not start it.

    static VrDrillSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrDrillSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"full_speed", units::radians_per_second, {0.1f, 1000.0f}}, self.full_speed);
        visit({"spin_up_time", units::seconds, {0.001f, 10.0f}}, self.spin_up_time);
        visit({"min_trigger", units::none, {0.001f, 1.0f}}, self.min_trigger);
    }
};

struct VrDrillState {
    bool running = false;
    std::uint32_t runs = 0;
    float speed = 0.0f;
    float angle = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"running"}, self.running);
        visit({"runs"}, self.runs);
        visit({"speed", units::radians_per_second, {0.0f, 1000.0f}}, self.speed);
        visit({"angle", units::radians, {0.0f, 2.0f * pi}}, self.angle);
    }
};

inline Error validate(const VrDrillSettings& settings) { return detail::validate_settings(settings); }
inline Error validate(const VrDrillState& state) { return detail::validate_fields(Space{}, state); }

struct VrDrillInput {
    bool held = false;
    float trigger = 0.0f;                 ///< From 0 to 1.
    VrSocketId socket = VrSocketId::none; ///< That its tip is on: `VrSnapOutput::seated`.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"held"}, self.held);
        visit({"trigger", units::none, {0.0f, 1.0f}}, self.trigger);
        visit({"socket"}, self.socket);
    }
};

/// The work of one step, for a screw. A hand screwdriver or a spanner can make one too.
struct VrBit {
    VrSocketId socket = VrSocketId::none;
    float turn = 0.0f;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"socket"}, self.socket);
        visit({"turn", units::radians, {0.0f, max_magnitude}}, self.turn);
    }
};

struct VrDrillOutput {
    Error error;
    VrBit bit{};        ///< No turn unless the drill is held and running: coasting drives nothing.
    float speed = 0.0f; ///< rad/s, for sound and haptics.
    float angle = 0.0f; ///< Of the chuck, from 0 to 2 pi.
    FixedVector<VrToolEvent, 1> events{};
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrDrillSettings& /*settings*/, const VrDrillState& state) { return validate(state); }

class VrDrill : public Mechanic<VrDrill, VrDrillSettings, VrDrillState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    [[nodiscard]] WHIPCORD_INLINE VrDrillOutput step(const VrDrillInput& input, float dt);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/drill_inl.hpp"
#endif
