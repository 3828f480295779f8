// The part of `VrHands` that keeps the hands and the head out of walls.
#pragma once

#include "../core/collider.hpp"
#include "../core/field.hpp"
#include "../core/unit.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// The most casts that one step of `VrHands` makes. A hand that would need more stays where it is for that step.
inline constexpr std::uint32_t max_vr_hands_casts = 128;

/// Says what a wall is, and whether walls stop the hands. Nothing is grabbed through a wall in either case.
struct VrSolidSettings {
    bool enabled = false;        ///< Whether the hands stop at walls, and the head is tested for `VrHeadOutput`.
    float min_wall_mass = 10.0f; ///< A dynamic body this heavy is a wall, as fixed bodies are. 0.001 to 1e6 kg.
    float hand_radius = 0.04f;   ///< The radius of a solid hand, from 0.01 to 0.5 m. Keep it below `grab.reach`.
    float snag_distance = 0.25f; ///< A hand this far from its controller looks for a way back. 0.01 to 10 m.
    float head_radius = 0.12f;   ///< The radius of the head around the eyes, from 0.01 to 0.5 m.
    float fade_depth = 0.08f;    ///< How far the head goes into a wall for a full fade, from 0.001 to 1 m.
    float head_release = 1.0f;   ///< A head this far past a wall is let through, and the fade ends. 0.1 to 1000 m.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"enabled"}, self.enabled);
        visit({"min_wall_mass", units::kilograms, {0.001f, 1e6f}}, self.min_wall_mass);
        visit({"hand_radius", units::metres, {0.01f, 0.5f}}, self.hand_radius);
        visit({"snag_distance", units::metres, {0.01f, 10.0f}}, self.snag_distance);
        visit({"head_radius", units::metres, {0.01f, 0.5f}}, self.head_radius);
        visit({"fade_depth", units::metres, {0.001f, 1.0f}}, self.fade_depth);
        visit({"head_release", units::metres, {0.1f, 1000.0f}}, self.head_release);
    }
};

/// The nearest that a hand or the head has come to its device without passing a wall.
struct VrSolidState {
    bool placed = false;      ///< Whether the rest is known.
    glm::vec3 position{0.0f}; ///< Where it is, in the play space.
    Collider touched{};       ///< The wall that holds it back. Its body is none if there is none.
    glm::vec3 on_wall{0.0f};  ///< The same position in the frame of that wall.
    bool buried = false;      ///< Whether the head is not placed because it has appeared inside a wall.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"placed"}, self.placed);
        visit({"position", units::metres}, self.position);
        visit({"touched"}, self.touched);
        visit({"on_wall", units::metres}, self.on_wall);
        visit({"buried"}, self.buried);
    }
};

/// A wall that holds back a solid hand or the head.
struct VrWallContact {
    Collider collider{};    ///< The wall. Its body is none if there is no contact.
    glm::vec3 normal{0.0f}; ///< The wall's normal in the world. It is zero with no contact, and in a pause.
    float depth = 0.0f;     ///< How far the device is beyond the place where it was stopped. Use it for haptics.
};

/// How the head meets the walls. It is all zero unless `VrSolidSettings::enabled` is set.
struct VrHeadOutput {
    float fade = 0.0f;        ///< How much to darken the view, from 0 (clear) to 1 (black).
    glm::vec3 push_out{0.0f}; ///< The move of the play space that would bring the head back out of the wall.
    VrWallContact contact{};  ///< The wall.
};

} // namespace whipcord
