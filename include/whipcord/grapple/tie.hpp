// What tethers and zip lines have in common: how an end is tied, and what they tell the host.
#pragma once

#include "../core/collider.hpp"
#include "../core/event_key.hpp"
#include "../core/field.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"

#include <glm/vec3.hpp>

#include <cstdint>
#include <optional>

namespace whipcord {

/// Where one end of a rope is tied, at the moment of `attach`. From then on, the point moves with its body.
struct RopeTie {
    glm::vec3 point{0.0f};      ///< In the world.
    BodyId body = BodyId::none; ///< With none, the point is fixed in the world.
    PartId part{};              ///< The part of that body.
    glm::vec3 normal{0.0f};     ///< Of the surface at the point, or zero. It helps a wrapping rope to leave it.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"point", units::metres}, self.point);
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"normal", units::none, {-1.01f, 1.01f}}, self.normal);
    }
};

/// Something on a rope that the game moves itself, such as a character controller. All in the world.
struct MovingPoint {
    glm::vec3 position{0.0f};     ///< At the start of the step.
    glm::vec3 velocity{0.0f};     ///< At the start of the step, in m/s.
    glm::vec3 acceleration{0.0f}; ///< All that the game will add in this step, gravity included, in m/s^2.
    float inverse_mass = 0.0f;    ///< In 1/kg, from 0 to 1000. With 0, the rope cannot move it.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"velocity", units::metres_per_second, {-1e4f, 1e4f}}, self.velocity);
        visit({"acceleration", units::metres_per_second_squared, {-1e6f, 1e6f}}, self.acceleration);
        visit({"inverse_mass", units::none, {0.0f, 1e3f}}, self.inverse_mass);
    }
};

/// The ends of a rope that the game describes itself. For any other end, the rope asks `CollisionQuery::body`.
struct MovingEnds {
    std::optional<MovingPoint> first{};  ///< Takes the place of the first tie's point and body.
    std::optional<MovingPoint> second{}; ///< Takes the place of the second tie's point and body.
};

/// What a rope does to a dynamic body. The host applies both parts before it integrates.
struct RopePush {
    BodyId body = BodyId::none;      ///< The body to push.
    PartId part{};                   ///< The part that the rope is tied to, or lies on.
    glm::vec3 impulse{0.0f};         ///< At the centre of mass, in N s.
    glm::vec3 angular_impulse{0.0f}; ///< About the centre of mass, in world axes, in N m s.
};

/// What a rope does at one of its ends.
struct RopeEndPull {
    glm::vec3 point{0.0f};           ///< Where the end was at the start of the step.
    glm::vec3 force{0.0f};           ///< The mean pull on it, in N, whether it can be moved or not.
    glm::vec3 velocity_change{0.0f}; ///< For a `MovingPoint`: add it to the velocity before moving the point.
};

/// What can happen to a tether or a zip line.
enum class RopeEventKind : std::uint8_t {
    cut,     ///< The game called `cut`.
    broke,   ///< The load was too high, or a wrapping rope ran out of bends or casts.
    lost,    ///< The body at an end is gone, or was teleported out of reach.
    caught,  ///< The rider took hold of a zip line.
    left,    ///< The rider let go.
    arrived, ///< The rider reached an end of the line, and was let off.
};

/// Returns the enumerator's name.
inline const char* name_of(RopeEventKind kind) {
    return detail::enumerator_name(kind, {"cut", "broke", "lost", "caught", "left", "arrived"});
}

/// Something that happened to a tether or a zip line in one step.
struct RopeEvent {
    RopeEventKind kind{};   ///< What happened.
    std::uint32_t tie = 0;  ///< How often the rope has been attached.
    std::uint32_t ride = 0; ///< How often a zip line has been caught since then.

    /// Returns a key that stays the same when a rollback makes the event happen again.
    [[nodiscard]] EventKey key() const { return {static_cast<std::uint32_t>(kind), tie, 0, ride}; }
};

} // namespace whipcord
