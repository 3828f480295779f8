// Soft snap: eases a tool's tip onto a matching socket that it is brought near.
#pragma once

#include "../core/collider.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/pose.hpp"
#include "../core/span.hpp"
#include "../core/spring.hpp"
#include "../core/validate.hpp"
#include "tool_event.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// A place that a tool's tip fits, such as a keyhole or a screw's head.
struct VrSocket {
    VrSocketId id = VrSocketId::none; ///< Its id, which must not be none.
    Pose pose{};                      ///< Its pose in the world. A tip goes in along its -Z.
    Tag kind = 0;                     ///< Only a tip of the same kind fits.
};

/// How `VrSnap` is tuned.
struct VrSnapSettings {
    Space space{};                           ///< The host's axes and unit of length.
    float radius = 0.06f;                    ///< A tip is caught within this distance, from 0.001 to 1 m.
    float angle = degrees_to_radians(40.0f); ///< It must also be within this angle, from 0.01 to 1.5 rad.
    float hysteresis = 1.5f;                 ///< It stays caught up to this many times either, from 1 to 2.
    Spring spring{5.0f, 1.0f};               ///< The spring that eases it on and off.

    /// Returns the default settings in the host's axes and units.
    static VrSnapSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrSnapSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"radius", units::metres, {0.001f, 1.0f}}, self.radius);
        visit({"angle", units::radians, {0.01f, 1.5f}}, self.angle);
        visit({"hysteresis", units::none, {1.0f, 2.0f}}, self.hysteresis);
        visit({"spring"}, self.spring);
    }
};

/// What `VrSnap` remembers between steps. Offsets and turns are in the tip's frame.
struct VrSnapState {
    VrSocketId socket = VrSocketId::none;   ///< The socket that has caught the tip.
    std::uint32_t snaps = 0;                ///< How many times a tip was caught.
    SpringState<float> weight{};            ///< How far the tip has eased on, from 0 to 1.
    glm::vec3 offset{0.0f};                 ///< The move that would put the tip on the socket.
    glm::vec3 turn{0.0f};                   ///< The turn that would line it up.
    SpringState<glm::vec3> fading_offset{}; ///< What is left of the moves of earlier snaps.
    SpringState<glm::vec3> fading_turn{};   ///< What is left of their turns.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"socket"}, self.socket);
        visit({"snaps"}, self.snaps);
        visit({"weight"}, self.weight);
        visit({"offset", units::metres}, self.offset);
        visit({"turn", units::radians}, self.turn);
        visit({"fading_offset"}, self.fading_offset);
        visit({"fading_turn"}, self.fading_turn);
    }
};

/// Returns the error that `configure` would return for these settings.
inline Error validate(const VrSnapSettings& settings) { return detail::validate_settings(settings); }

/// Returns the first fault in a state.
inline Error validate(const VrSnapState& state) { return detail::validate_fields(Space{}, state); }

/// What the game gives to `VrSnap::step`.
struct VrSnapInput {
    Pose tool{};                    ///< The tool's pose with no snap, such as `VrHandOutput::target`.
    Pose tip{};                     ///< The tip's pose in the tool's frame. It points along its own -Z.
    Tag kind = 0;                   ///< The kind of socket that the tip fits.
    Span<const VrSocket> sockets{}; ///< The sockets, or none while the tool is not held. Not among the fields.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"tool"}, self.tool);
        visit({"tip"}, self.tip);
        visit({"kind"}, self.kind);
    }
};

/// What `VrSnap::step` returns.
struct VrSnapOutput {
    Error error;                          ///< Why the step was refused, if it was.
    Pose pose{};                          ///< The tool's eased pose.
    Pose correction{};                    ///< That pose in the input tool's frame, for `VrHandInput::correction`.
    VrSocketId caught = VrSocketId::none; ///< The socket that the tip is on, or on its way to.
    VrSocketId seated = VrSocketId::none; ///< That socket, once the tip is 95% of the way there.
    FixedVector<VrToolEvent, 2> events{}; ///< What happened.
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrSnapSettings& /*settings*/, const VrSnapState& state) { return validate(state); }

/// Eases a tool's tip onto a matching socket that it is brought near.
class VrSnap : public Mechanic<VrSnap, VrSnapSettings, VrSnapState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// Advances the snap by `dt` seconds. The tool keeps its own twist about the tip.
    [[nodiscard]] WHIPCORD_INLINE VrSnapOutput step(const VrSnapInput& input, float dt);

private:
    WHIPCORD_INLINE void choose_socket(const VrSnapInput& input, VrSnapOutput& out);

    WHIPCORD_INLINE void ease(const SpringStep& spring);
};

/// Draws each socket's radius and axis: in green for the one that has the tip, and in grey for the rest.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrSnap& snap, Span<const VrSocket> sockets);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/snap_inl.hpp"
#endif
