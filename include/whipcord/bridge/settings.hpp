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

inline constexpr std::size_t max_vertical_modes = 8;
inline constexpr std::size_t max_lateral_modes = 4;
inline constexpr std::size_t max_bridge_planks = 256;

/// One way in which the whole deck moves. A weight W where it moves most deflects it by W / (mass (2 pi frequency)^2).
struct BridgeMode {
    float frequency = 1.0f; ///< Undamped.
    float damping_ratio = 0.1f;
    float mass = 200.0f;  ///< Modal: half the mass of a uniform deck.
    float travel = 0.35f; ///< It stops dead this far from rest. For roll, this is the lift of the deck's edge.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"frequency", units::hertz, {0.01f, 100.0f}}, self.frequency);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"mass", units::kilograms, {0.1f, 1e7f}}, self.mass);
        visit({"travel", units::metres, {0.0f, 50.0f}}, self.travel);
    }
};

/// How a rider treads from `min_speed` up to that of the next gait.
struct BridgeGait {
    float min_speed = 0.5f;
    float stride = 0.75f; ///< From one footstep to the next, for a rider that reports none.
    float kick = 0.25f;   ///< A footstep's downward impulse, for each kilogram of the rider.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"min_speed", units::metres_per_second, {0.01f, 100.0f}}, self.min_speed);
        visit({"stride", units::metres, {0.05f, 10.0f}}, self.stride);
        visit({"kick", units::metres_per_second, {0.0f, 10.0f}}, self.kick);
    }
};

struct BridgeFootstepSettings {
    BridgeGait walk{0.5f, 0.75f, 0.25f}; ///< Slower than this there are no footsteps.
    BridgeGait run{2.5f, 1.2f, 0.45f};
    BridgeGait sprint{5.0f, 1.7f, 0.7f};
    float min_interval = 0.12f; ///< A footstep sooner than this after the last is ignored.
    float foot_offset = 0.12f;  ///< From the rider's middle to either foot.
    float side_kick = 0.15f;    ///< The outward impulse, as a share of the downward one.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"walk"}, self.walk);
        visit({"run"}, self.run);
        visit({"sprint"}, self.sprint);
        visit({"min_interval", units::seconds, {0.0f, 10.0f}}, self.min_interval);
        visit({"foot_offset", units::metres, {0.0f, 2.0f}}, self.foot_offset);
        visit({"side_kick", units::none, {0.0f, 1.0f}}, self.side_kick);
    }
};

struct BridgeWindSettings {
    float drag = 40.0f;      ///< The force on the whole bridge for each unit of crosswind speed.
    float gust_gain = 1.5f;  ///< What a gust counts for beside the steady wind.
    float roll = 1.0f;       ///< The force that presses the downwind edge down, as a share of the push.
    float turbulence = 0.3f; ///< The largest random force on any mode, as a share of the push.
    std::uint64_t seed = 0;  ///< Give neighbouring bridges different ones.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"drag", units::newton_seconds_per_metre, {0.0f, 1e6f}}, self.drag);
        visit({"gust_gain", units::none, {0.0f, 10.0f}}, self.gust_gain);
        visit({"roll", units::none, {0.0f, 10.0f}}, self.roll);
        visit({"turbulence", units::none, {0.0f, 10.0f}}, self.turbulence);
        visit({"seed"}, self.seed);
    }
};

/// Whether collider boxes turn as the deck rolls. They rise and fall with it either way.
enum class ColliderRoll : std::uint8_t {
    level,  ///< A tilting plank shoves a wide capsule sideways, so this is the default.
    tilted, ///< Matches the mesh, for feet, balls and crates.
};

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

/// The defaults are the reference bridge: 20 m, 26 planks, four modes.
struct BridgeSettings {
    Space space{};
    glm::vec3 start{0.0f};            ///< The middle of the deck's top where it begins. Left and right face the end.
    glm::vec3 end{20.0f, 0.0f, 0.0f}; ///< From 0.5 m to 2 km away on the level, and at most twice that higher or lower.
    float sag = 1.0f;                 ///< Of the middle at rest, below the line between the ends.
    float width = 1.5f;
    std::uint32_t plank_count = 26; ///< Collider boxes along the deck. Each has a rail box on either side.
    float plank_thickness = 0.06f;
    float rail_height = 1.0f;
    float rail_thickness = 0.06f;
    float rail_sway = 0.3f; ///< How much further than the deck the top of a rail sways, as a share.
    ColliderRoll collider_roll = ColliderRoll::level;

    /// Entry n - 1 has the shape sin(n pi s), with s from 0 to 1 along the span.
    FixedVector<BridgeMode, max_vertical_modes> vertical =
        detail::bridge_modes<max_vertical_modes>({{1.0f, 0.12f, 200.0f, 0.35f}, {2.0f, 0.12f, 200.0f, 0.15f}});
    FixedVector<BridgeMode, max_lateral_modes> lateral =
        detail::bridge_modes<max_lateral_modes>({{0.5f, 0.12f, 200.0f, 0.4f}});
    BridgeMode roll{2.2f, 0.15f, 120.0f, 0.1f};

    float gravity = 9.81f;
    float load_height = 0.25f; ///< A load counts while it is within this of the deck's top, above or below.
    BridgeFootstepSettings footsteps{};
    BridgeWindSettings wind{};
    float sleep_amplitude = 1e-4f; ///< With no force on it, a bridge whose modes all swing less than this sleeps.
    float mesh_distance = 80.0f;   ///< Further than this from the viewer, the mesh is skipped.

    /// The reference bridge in the host's units, from the origin along the level direction nearest to X.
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
    }
};

/// What `derive_modes` needs besides the span and the sag.
struct BridgeRopes {
    float mass = 400.0f; ///< Of the whole bridge.
    float damping_ratio = 0.12f;
    std::uint32_t vertical_modes = 2;
    std::uint32_t lateral_modes = 1;

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"mass", units::kilograms, {1.0f, 1e7f}}, self.mass);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"vertical_modes", units::none, {0.0f, static_cast<float>(max_vertical_modes)}}, self.vertical_modes);
        visit({"lateral_modes", units::none, {0.0f, static_cast<float>(max_lateral_modes)}}, self.lateral_modes);
    }
};

namespace detail {

inline float bridge_span(const BridgeSettings& settings) {
    return length(project_on_plane(settings.end - settings.start, normalise(settings.space.up)));
}

} // namespace detail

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
