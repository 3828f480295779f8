// Where a bridge is, how it is built and how it is tuned.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/space.hpp"
#include "../core/validate.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace whipcord {

inline constexpr std::size_t max_vertical_modes = 8;  ///< The most vertical modes that a bridge can have.
inline constexpr std::size_t max_lateral_modes = 4;   ///< The most lateral modes that a bridge can have.
inline constexpr std::size_t max_bridge_planks = 256; ///< The most planks that a bridge can have.

/// A mode of vibration: one shape in which the whole deck moves, as a damped spring.
///
/// A weight W, at the point that moves most, deflects it by W / (mass (2 pi frequency)^2). That is 0.1 m for 80 kg with
/// these defaults. Past 60% of its travel the mode stiffens, so that no steady load takes it beyond 85%.
struct BridgeMode {
    float frequency = 1.0f;     ///< The undamped frequency, from 0.01 to 100 Hz.
    float damping_ratio = 0.1f; ///< How fast a swing dies, from 0 to 10. At 1 there is no swing.
    float mass = 200.0f;        ///< The modal mass, from 0.1 to 1e7 kg. It is half the mass of a uniform deck.
    float travel = 0.35f;       ///< The furthest that it can move, from 0 to 50 m. For roll, measured at the edge.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"frequency", units::hertz, {0.01f, 100.0f}}, self.frequency);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"mass", units::kilograms, {0.1f, 1e7f}}, self.mass);
        visit({"travel", units::metres, {0.0f, 50.0f}}, self.travel);
    }
};

/// How a rider treads from `min_speed` up to that of the next gait.
struct BridgeGait {
    float min_speed = 0.5f; ///< The lowest speed of this gait, from 0.01 to 100 m/s.
    float stride = 0.75f;   ///< The distance between footsteps for a rider that reports none, from 0.05 to 10 m.
    float kick = 0.25f;     ///< A footstep's downward impulse for each kilogram of the rider, from 0 to 10 m/s.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"min_speed", units::metres_per_second, {0.01f, 100.0f}}, self.min_speed);
        visit({"stride", units::metres, {0.05f, 10.0f}}, self.stride);
        visit({"kick", units::metres_per_second, {0.0f, 10.0f}}, self.kick);
    }
};

/// How riders' footsteps shake the deck.
struct BridgeFootstepSettings {
    BridgeGait walk{0.5f, 0.75f, 0.25f}; ///< The slowest gait. A rider that is slower than this takes no footsteps.
    BridgeGait run{2.5f, 1.2f, 0.45f};   ///< The middle gait.
    BridgeGait sprint{5.0f, 1.7f, 0.7f}; ///< The fastest gait.
    float min_interval = 0.12f;          ///< The shortest time between a rider's footsteps, from 0 to 10 s.
    float foot_offset = 0.12f;           ///< The distance from the rider's middle to either foot, from 0 to 2 m.
    float side_kick = 0.15f;             ///< The outward impulse as a fraction of the downward one, from 0 to 1.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"walk"}, self.walk);
        visit({"run"}, self.run);
        visit({"sprint"}, self.sprint);
        visit({"min_interval", units::seconds, {0.0f, 10.0f}}, self.min_interval);
        visit({"foot_offset", units::metres, {0.0f, 2.0f}}, self.foot_offset);
        visit({"side_kick", units::none, {0.0f, 1.0f}}, self.side_kick);
    }
};

/// How the wind pushes the deck.
struct BridgeWindSettings {
    float drag = 40.0f;      ///< The force on the whole bridge for each m/s of crosswind, from 0 to 1e6 N s/m.
    float gust_gain = 1.5f;  ///< The factor on a gust's speed before it is added to the wind's, from 0 to 10.
    float roll = 1.0f;       ///< The force that presses the downwind edge down, from 0 to 10 times the push.
    float turbulence = 0.3f; ///< The largest random force on any mode, from 0 to 10 times the push.
    std::uint64_t seed = 0;  ///< Chooses the turbulence. Give neighbouring bridges different seeds.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"drag", units::newton_seconds_per_metre, {0.0f, 1e6f}}, self.drag);
        visit({"gust_gain", units::none, {0.0f, 10.0f}}, self.gust_gain);
        visit({"roll", units::none, {0.0f, 10.0f}}, self.roll);
        visit({"turbulence", units::none, {0.0f, 10.0f}}, self.turbulence);
        visit({"seed"}, self.seed);
    }
};

/// When a bridge breaks by itself, and how its pieces fall. The game can break it at any time through `BridgeInput`.
struct BridgeBreakSettings {
    float plank_strength = 0.0f; ///< The downward force that breaks a plank, from 0 to 1e9 N. At 0 none does.
    float rope_strength = 0.0f;  ///< The `BridgeOutput::tension` that snaps the ropes, from 0 to 1e9 N. At 0 none does.
    float weak_point = 0.5f;     ///< Where they snap, as a fraction of the span from 0 to 1.
    float drag = 0.3f;           ///< The rate at which the air slows a falling piece, from 0 to 100 in 1/s.
    float friction = 0.5f;       ///< The coefficient of friction between a piece and the world, from 0 to 10.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"plank_strength", units::newtons, {0.0f, max_magnitude}}, self.plank_strength);
        visit({"rope_strength", units::newtons, {0.0f, max_magnitude}}, self.rope_strength);
        visit({"weak_point", units::none, {0.0f, 1.0f}}, self.weak_point);
        visit({"drag", units::per_second, {0.0f, 100.0f}}, self.drag);
        visit({"friction", units::none, {0.0f, 10.0f}}, self.friction);
    }
};

/// Whether collider boxes turn as the deck rolls. They rise and fall with it either way.
enum class ColliderRoll : std::uint8_t {
    level,  ///< They do not turn. This is the default, because a tilting plank shoves a wide capsule sideways.
    tilted, ///< They turn as the mesh does, which suits feet, balls and crates.
};

/// Returns the enumerator's name.
inline const char* name_of(ColliderRoll roll) { return detail::enumerator_name(roll, {"level", "tilted"}); }

namespace detail {

template <std::size_t Capacity>
FixedVector<BridgeMode, Capacity> bridge_modes(std::initializer_list<BridgeMode> modes) {
    FixedVector<BridgeMode, Capacity> list;
    for (const BridgeMode& mode : modes) {
        list.push_back(mode);
    }
    return list;
}

} // namespace detail

/// Where a bridge is, how it is built and how it moves. The defaults are a bridge of 20 m with 26 planks and four
/// modes.
struct BridgeSettings {
    Space space{};         ///< The host's axes and unit of length.
    glm::vec3 start{0.0f}; ///< The middle of the deck's top where it begins. Left and right are as seen from here.
    /// The same at the other end. It is 0.5 m to 2 km away horizontally, and at most twice that higher or lower.
    glm::vec3 end{20.0f, 0.0f, 0.0f};
    float sag = 1.0f;               ///< How far the middle rests below the line between the ends, from 0 to 200 m.
    float width = 1.5f;             ///< The deck's width, from 0.1 to 50 m.
    std::uint32_t plank_count = 26; ///< The number of planks, from 1 to 256. Each is a box with two rail boxes.
    float plank_thickness = 0.06f;  ///< The thickness of a plank, from 0.005 to 2 m.
    float rail_height = 1.0f;       ///< The height of a rail's top above the deck, from 0.1 to 10 m.
    float rail_thickness = 0.06f;   ///< The thickness of a rail, from 0.005 to 2 m.
    float rail_sway = 0.3f;         ///< How much further a rail's top sways, from 0 to 4 times the deck's sway.
    ColliderRoll collider_roll = ColliderRoll::level; ///< Whether the boxes turn as the deck rolls.

    /// The modes that move the deck up and down. Entry n - 1 has the shape sin(n pi s), with s from 0 to 1.
    FixedVector<BridgeMode, max_vertical_modes> vertical =
        detail::bridge_modes<max_vertical_modes>({{1.0f, 0.12f, 200.0f, 0.35f}, {2.0f, 0.12f, 200.0f, 0.15f}});
    /// The modes that move it from side to side, with the same shapes.
    FixedVector<BridgeMode, max_lateral_modes> lateral =
        detail::bridge_modes<max_lateral_modes>({{0.5f, 0.12f, 200.0f, 0.4f}});
    BridgeMode roll{2.2f, 0.15f, 120.0f, 0.1f}; ///< The mode that tilts it, with the first shape.

    float gravity = 9.81f;              ///< The acceleration of gravity, from 0 to 1000 m/s^2.
    float load_height = 0.25f;          ///< How far above or below the deck a load still counts, from 0.01 to 10 m.
    BridgeFootstepSettings footsteps{}; ///< How footsteps shake it.
    BridgeWindSettings wind{};          ///< How the wind pushes it.
    float sleep_amplitude = 1e-4f; ///< The swing below which a bridge with no force on it sleeps, from 0 to 0.01 m.
    float mesh_distance = 80.0f;   ///< The viewer's distance beyond which the mesh is skipped, from 0 to 1e5 m.

    /// The fraction of each load's mass that swings with the deck and so slows it, from 0 to 1.
    float load_inertia = 0.0f;
    /// How much the bridge's own weight stretches its ropes, as a fraction of their length from 1e-5 to 0.1. With more,
    /// the sag and the tension change less when the ends move.
    float rope_stretch = 0.002f;
    BridgeBreakSettings breaking{}; ///< When it breaks by itself, and how it falls.

    /// Returns the default bridge in the host's units, from the origin along the horizontal direction nearest to X.
    static BridgeSettings defaults(const Space& space = {}) {
        BridgeSettings settings = detail::scaled_to(space, BridgeSettings{});
        const glm::vec3 axis = std::fabs(space.up.x) < 0.9f ? glm::vec3(1.0f, 0.0f, 0.0f) : glm::vec3(0.0f, 1.0f, 0.0f);
        settings.end = normalise(project_on_plane(axis, space.up)) * length(settings.end);
        return settings;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"start", units::metres}, self.start);
        visit({"end", units::metres}, self.end);
        visit({"sag", units::metres, {0.0f, 200.0f}}, self.sag);
        visit({"width", units::metres, {0.1f, 50.0f}}, self.width);
        visit({"plank_count", units::none, {1.0f, static_cast<float>(max_bridge_planks)}}, self.plank_count);
        visit({"plank_thickness", units::metres, {0.005f, 2.0f}}, self.plank_thickness);
        visit({"rail_height", units::metres, {0.1f, 10.0f}}, self.rail_height);
        visit({"rail_thickness", units::metres, {0.005f, 2.0f}}, self.rail_thickness);
        visit({"rail_sway", units::none, {0.0f, 4.0f}}, self.rail_sway);
        visit({"collider_roll"}, self.collider_roll);
        visit({"vertical"}, self.vertical);
        visit({"lateral"}, self.lateral);
        visit({"roll"}, self.roll);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 1000.0f}}, self.gravity);
        visit({"load_height", units::metres, {0.01f, 10.0f}}, self.load_height);
        visit({"footsteps"}, self.footsteps);
        visit({"wind"}, self.wind);
        visit({"sleep_amplitude", units::metres, {0.0f, 0.01f}}, self.sleep_amplitude);
        visit({"mesh_distance", units::metres, {0.0f, 1e5f}}, self.mesh_distance);
        visit({"load_inertia", units::none, {0.0f, 1.0f}}, self.load_inertia);
        visit({"rope_stretch", units::none, {1e-5f, 0.1f}}, self.rope_stretch);
        visit({"breaking"}, self.breaking);
    }
};

/// What `derive_modes` needs besides the span and the sag.
struct BridgeRopes {
    float mass = 400.0f;              ///< The mass of the whole bridge, from 1 to 1e7 kg.
    float damping_ratio = 0.12f;      ///< The damping ratio of every mode, from 0 to 10.
    std::uint32_t vertical_modes = 2; ///< The number of vertical modes, from 0 to 8.
    std::uint32_t lateral_modes = 1;  ///< The number of lateral modes, from 0 to 4.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"mass", units::kilograms, {1.0f, 1e7f}}, self.mass);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"vertical_modes", units::none, {0.0f, static_cast<float>(max_vertical_modes)}}, self.vertical_modes);
        visit({"lateral_modes", units::none, {0.0f, static_cast<float>(max_lateral_modes)}}, self.lateral_modes);
    }
};

/// Returns the error that `Bridge::configure` would return for these settings.
WHIPCORD_INLINE Error validate(const BridgeSettings& settings);

/// Replaces every mode with that of a uniform deck on two taut ropes, from the span, sag and gravity in `settings`.
///
/// The ropes pull with T = mass g span / (8 sag), so mode n has f = n sqrt(T / (mass span)) / 2 = n sqrt(g / (32 sag)).
/// Roll has the same stiffness at the edge and a third of the mass.
WHIPCORD_INLINE Error derive_modes(BridgeSettings& settings, const BridgeRopes& ropes);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/settings_inl.hpp"
#endif
