// Where a grapple's hook holds, and what the grapple has learnt about the body there.
#pragma once

#include "../core/collider.hpp"
#include "../core/field.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// How the anchor has been seen to move. It stands in for a velocity that the host does not report.
struct AnchorTrack {
    glm::vec3 position{0.0f};  ///< The anchor in the world, at the start of the last step.
    glm::vec3 last_move{0.0f}; ///< Its velocity over one step, from its last two positions.
    glm::vec3 velocity{0.0f};  ///< The velocity on which its last two moves agree.
    float still_time = 0.0f;   ///< How long it has not moved at all.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"last_move", units::metres_per_second}, self.last_move);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"still_time", units::seconds, {0.0f, max_time_step}}, self.still_time);
    }
};

/// How a dynamic anchor has answered the rope's pull. Each acceleration is along the rope, towards the player.
struct AnchorResponse {
    glm::vec3 velocity{0.0f};      ///< The velocity of the point that the player swings from, before the last pull.
    float expected = 0.0f;         ///< The acceleration that the last pull would give a free body.
    float earlier_expected = 0.0f; ///< The same for the pull before it.
    float earlier_observed = 0.0f; ///< The acceleration that followed that earlier pull.
    float tested = 0.0f;           ///< The size of the recent changes in `expected`, as a root of summed squares.
    float resisted = 0.0f;         ///< The part of `tested` that the anchor did not follow.
    bool recorded = false;         ///< Whether the last step pulled on something that can move.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        constexpr Unit acceleration = units::metres_per_second_squared;
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"expected", acceleration}, self.expected);
        visit({"earlier_expected", acceleration}, self.earlier_expected);
        visit({"earlier_observed", acceleration}, self.earlier_observed);
        visit({"tested", acceleration, {0.0f, max_magnitude}}, self.tested);
        visit({"resisted", acceleration, {0.0f, max_magnitude}}, self.resisted);
        visit({"recorded"}, self.recorded);
    }
};

/// Where the hook holds, in its body's frame. With no body, that frame is the world.
struct GrappleAnchor {
    BodyId body = BodyId::none;       ///< The body that carries the hook.
    PartId part{};                    ///< The part of that body.
    glm::vec3 point{0.0f};            ///< The hook's position in that part's frame.
    glm::vec3 normal{0.0f};           ///< The surface's normal in that frame, or zero where there is no surface.
    std::uint32_t teleport_count = 0; ///< The body's count of teleports when it was last seen.
    AnchorTrack track{};              ///< How the anchor has moved.
    AnchorResponse response{};        ///< How the anchor has answered the rope's pull.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"point", units::metres}, self.point);
        visit({"normal", units::none, {-2.0f, 2.0f}}, self.normal);
        visit({"teleport_count"}, self.teleport_count);
        visit({"track"}, self.track);
        visit({"response"}, self.response);
    }
};

} // namespace whipcord
