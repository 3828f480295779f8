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

/// The state of the grapple's button in one tick.
enum class GrappleButton : std::uint8_t {
    up,      ///< The button is up, which lets go.
    pressed, ///< It went down since the last tick, which shoots. On a rope, a hit changes to the new anchor.
    held,    ///< It is still down, which keeps hold.
};

/// Returns the enumerator's name.
inline const char* name_of(GrappleButton button) { return detail::enumerator_name(button, {"up", "pressed", "held"}); }

/// What the player wants in one tick. It is all that a client need send.
struct GrappleCommand {
    GrappleButton button = GrappleButton::up; ///< Shoots, keeps hold or lets go.
    glm::vec3 eye{0.0f};                      ///< Where a shot starts.
    glm::vec3 aim{0.0f};                      ///< Where the camera looks, at any length. Needed to shoot and to steer.
    float steer_right = 0.0f;                 ///< The stick to the right of the camera, -1 to 1.
    float steer_forward = 0.0f;               ///< The stick ahead of the camera, -1 to 1.
    float reel = 0.0f;                        ///< The winch, from 1 for full speed in to -1 for full speed out.
    bool zip = false;                         ///< Pulls the player to the anchor for as long as it is set.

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
    glm::vec3 position{0.0f};     ///< The position of the centre of mass.
    glm::vec3 velocity{0.0f};     ///< The velocity as collisions left it.
    glm::vec3 acceleration{0.0f}; ///< All that the host will add in this step: gravity, drag, thrust.
    float mass = 80.0f;           ///< The mass, 0.001 to 1e6 kg.
    Filter filter{};              ///< What is solid to the rope. It must leave out the player's own colliders.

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
    glm::vec3 position{0.0f};   ///< Its position in the world now.
    BodyId body = BodyId::none; ///< What it moves with. None is fixed in the world.
    PartId part{};              ///< The part of that body.
    float radius = 0.0f;        ///< A surface this near the point takes the hook and does not hide it, 0 to 100 m.
    float priority = 0.0f;      ///< A bonus for aim assist. 1 is worth the angle from the cone's middle to its edge.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"position", units::metres}, self.position);
        visit({"body"}, self.body);
        visit({"part"}, self.part);
        visit({"radius", units::metres, {0.0f, 100.0f}}, self.radius);
        visit({"priority"}, self.priority);
    }
};

/// All that one step of a grapple reads.
struct GrappleInput {
    GrapplePlayer player{};            ///< The body on the rope.
    GrappleCommand command{};          ///< What the player wants.
    Span<const GrapplePoint> points{}; ///< The points for aim assist. Only a shot reads them.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"player"}, self.player);
        visit({"command"}, self.command);
    }
};

/// All that one step of two hooks on one player reads.
struct GrapplePairInput {
    GrapplePlayer player{};            ///< The body on the ropes.
    GrappleCommand first{};            ///< What the player wants of the first hook.
    GrappleCommand second{};           ///< What the player wants of the second hook.
    Span<const GrapplePoint> points{}; ///< The points for aim assist. Only a shot reads them.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"player"}, self.player);
        visit({"first"}, self.first);
        visit({"second"}, self.second);
    }
};

} // namespace whipcord
