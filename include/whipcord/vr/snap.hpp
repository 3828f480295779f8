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

struct VrSocket {
    VrSocketId id = VrSocketId::none;
    Pose pose{};  ///< In the world. A tip goes in along its -Z.
    Tag kind = 0; ///< Only a tip of the same kind fits.
};

struct VrSnapSettings {
    Space space{};
    float radius = 0.06f;                    ///< A tip this near a socket,
    float angle = degrees_to_radians(40.0f); ///< and this well lined up, is caught.
    float hysteresis = 1.5f;                 ///< It stays caught up to this many times either.
    Spring spring{5.0f, 1.0f};               ///< Eases it on and off.

    static VrSnapSettings defaults(const Space& space = {}) { return detail::scaled_to(space, VrSnapSettings{}); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"radius", units::metres, {0.001f, 1.0f}}, self.radius);
        visit({"angle", units::radians, {0.01f, 1.5f}}, self.angle);
        visit({"hysteresis", units::none, {1.0f, 2.0f}}, self.hysteresis);
        visit({"spring"}, self.spring);
    }
};

/// Offsets and turns are in the tip's frame.
struct VrSnapState {
    VrSocketId socket = VrSocketId::none;
    std::uint32_t snaps = 0;
    SpringState<float> weight{};
    glm::vec3 offset{0.0f};                 ///< That would put the tip on the socket,
    glm::vec3 turn{0.0f};                   ///< and line it up.
    SpringState<glm::vec3> fading_offset{}; ///< What is left of earlier snaps.
    SpringState<glm::vec3> fading_turn{};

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

inline Error validate(const VrSnapSettings& settings) { return detail::validate_settings(settings); }
inline Error validate(const VrSnapState& state) { return detail::validate_fields(Space{}, state); }

struct VrSnapInput {
    Pose tool{};                    ///< Where the hand would have it with no snap: `VrHandOutput::target`.
    Pose tip{};                     ///< In the tool's frame, pointing along its own -Z.
    Tag kind = 0;                   ///< Of the tip.
    Span<const VrSocket> sockets{}; ///< Give none while the tool is not held. Not among the fields.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"tool"}, self.tool);
        visit({"tip"}, self.tip);
        visit({"kind"}, self.kind);
    }
};

struct VrSnapOutput {
    Error error;
    Pose pose{};                          ///< Of the tool, eased.
    Pose correction{};                    ///< The same in the input tool's frame, for `VrHandInput::correction`.
    VrSocketId caught = VrSocketId::none; ///< The socket that the tip is on, or on its way to.
    VrSocketId seated = VrSocketId::none; ///< The same, once it is 95% of the way there.
    FixedVector<VrToolEvent, 2> events{};
};

/// Returns the error that `restore` would return for this state.
inline Error validate(const VrSnapSettings& /*settings*/, const VrSnapState& state) { return validate(state); }

class VrSnap : public Mechanic<VrSnap, VrSnapSettings, VrSnapState> {
public:
    /// Checks the offset. Nothing here is kept in world space, so nothing moves.
    Error shift_origin(const glm::vec3& offset) const { return detail::validate_offset(offset); }

    /// The tool keeps its own twist about the tip.
    [[nodiscard]] WHIPCORD_INLINE VrSnapOutput step(const VrSnapInput& input, float dt);

private:
    WHIPCORD_INLINE void choose_socket(const VrSnapInput& input, VrSnapOutput& out);

    WHIPCORD_INLINE void ease(const SpringStep& spring);
};

/// Each socket's catching radius and way in: green for the one that has the tip, and grey for the rest.
WHIPCORD_INLINE void draw(DebugDraw& sink, const VrSnap& snap, Span<const VrSocket> sockets);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tools/snap_inl.hpp"
#endif
