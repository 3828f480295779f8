// What the host tells a grapple on each tick.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace whipcord {

namespace detail {

/// In m/s and m/s^2, for each component: far beyond any game, and small enough that no step overflows.
inline constexpr float max_grapple_motion = 1e5f;
inline constexpr Range grapple_masses{1e-3f, 1e6f};

} // namespace detail

enum class GrappleButton : std::uint8_t {
    up,      ///< Lets go.
    pressed, ///< Went down since the last tick: shoots. On a rope, it changes to the new anchor if there is one.
    held,    ///< Keeps hold.
};

inline const char* name_of(GrappleButton button) { return detail::enumerator_name(button, {"up", "pressed", "held"}); }

/// What the player wants in one tick. It is all that a client need send.
struct GrappleCommand {
    GrappleButton button = GrappleButton::up;
    glm::vec3 eye{0.0f};        ///< Where a shot starts.
    glm::vec3 aim{0.0f};        ///< Where the camera looks, at any length. Needed to shoot and to steer.
    float steer_right = 0.0f;   ///< The stick, -1 to 1.
    float steer_forward = 0.0f; ///< The stick, -1 to 1.
    float reel = 0.0f;          ///< 1 reels in at full speed, -1 out.
    bool zip = false;           ///< Pulls the player to the anchor for as long as it is set.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"button"}, self.button);
        visit({"eye", units::metres}, self.eye);
        visit({"aim"}, self.aim);
        visit({"steer_right", units::none, {-1.0f, 1.0f}}, self.steer_right);
        visit({"steer_forward", units::none, {-1.0f, 1.0f}}, self.steer_forward);
        visit({"reel", units::none, {-1.0f, 1.0f}}, self.reel);
        visit({"zip"}, self.zip);
    }
};

/// The body on the rope, before the host integrates it.
struct GrapplePlayer {
    glm::vec3 position{0.0f};     ///< Of the centre of mass.
    glm::vec3 velocity{0.0f};     ///< As collisions left it.
    glm::vec3 acceleration{0.0f}; ///< All that the host will add in this step: gravity, drag, thrust.
    float mass = 80.0f;
    Filter filter{}; ///< What is solid to the rope. It must leave out the player's own colliders.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        constexpr Range motion{-detail::max_grapple_motion, detail::max_grapple_motion};
        visit({"position", units::metres}, self.position);
        visit({"velocity", units::metres_per_second, motion}, self.velocity);
        visit({"acceleration", units::metres_per_second_squared, motion}, self.acceleration);
        visit({"mass", units::kilograms, detail::grapple_masses}, self.mass);
        visit({"filter"}, self.filter);
    }
};

/// A place that the level offers to aim assist, or that a script ties the rope to. It needs no collider.
struct GrapplePoint {
    glm::vec3 position{0.0f};   ///< In the world, now.
    BodyId body = BodyId::none; ///< What it moves with. None is fixed in the world.
    PartId part{};
    float radius = 0.0f;   ///< A surface this near the point is its own, and takes the hook instead of hiding it.
    float priority = 0.0f; ///< 1 outweighs the whole angle from the middle of the cone to its edge.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"radius", units::metres, {0.0f, 100.0f}}, self.radius);
        visit({"priority"}, self.priority);
    }
};

struct GrappleInput {
    GrapplePlayer player{};
    GrappleCommand command{};
    Span<const GrapplePoint> points{}; ///< For aim assist. Read only on the tick of a shot.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"player"}, self.player);
        visit({"command"}, self.command);
    }
};

/// For two hooks on one body.
struct GrapplePairInput {
    GrapplePlayer player{};
    GrappleCommand first{};
    GrappleCommand second{};
    Span<const GrapplePoint> points{};

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"player"}, self.player);
        visit({"first"}, self.first);
        visit({"second"}, self.second);
    }
};

} // namespace whipcord
