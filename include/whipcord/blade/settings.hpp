// A weapon's shape, and the rules that decide which of its touches count.
#pragma once

#include "../core/collider.hpp"
#include "../core/error.hpp"
#include "../core/field.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/space.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

inline constexpr std::size_t max_blade_capsules = 4; ///< The largest number of capsules in a weapon.
inline constexpr std::size_t max_blade_victims = 32; ///< The number of owners that one attack remembers.

/// Which sides of a capsule are sharp.
enum class BladeEdges : std::uint8_t {
    none, ///< It is a club or a fist. Every strike is `blunt`.
    one,  ///< The side that `edge_direction` points to is sharp, as on a sabre or an axe.
    two,  ///< That side and the opposite one are sharp.
};

/// Returns the enumerator's name.
inline const char* name_of(BladeEdges edges) { return detail::enumerator_name(edges, {"none", "one", "two"}); }

/// One part of a weapon, between two sockets in the weapon's own frame. A fist has both in one place.
struct BladeCapsule {
    glm::vec3 base{0.0f};                ///< The end nearer to the hand. Each part is from -100 to 100 m.
    glm::vec3 tip{0.0f, 1.0f, 0.0f};     ///< The other end. Each part is from -100 to 100 m.
    float radius = 0.02f;                ///< Half the thickness, from 0 to 10 m.
    Tag tag = 0;                         ///< The game's name for this part, such as the pommel. Its events carry it.
    BladeEdges edges = BladeEdges::none; ///< Which sides are sharp.
    glm::vec3 edge_direction{1.0f, 0.0f, 0.0f}; ///< A unit vector across the capsule, towards its edge.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"base", units::metres, {-100.0f, 100.0f}}, self.base);
        visit({"tip", units::metres, {-100.0f, 100.0f}}, self.tip);
        visit({"radius", units::metres, {0.0f, 10.0f}}, self.radius);
        visit({"tag"}, self.tag);
        visit({"edges"}, self.edges);
        visit({"edge_direction", units::none, {}, FieldRule::unit_length}, self.edge_direction);
    }
};

/// The parts of a weapon.
using BladeCapsules = FixedVector<BladeCapsule, max_blade_capsules>;

/// The path between ticks of a blade that has no sampler.
enum class BladeSmoothing : std::uint8_t {
    screw,        ///< A screw motion from one tick to the next. From a base and a tip, it is the least turn.
    catmull_rom,  ///< A spline through the last three bases and tips. A weapon that is given a pose uses `screw`.
    screw_spline, ///< A screw motion that bends as the last three ticks do. It suits animated swings best.
};

/// Returns the enumerator's name.
inline const char* name_of(BladeSmoothing smoothing) {
    return detail::enumerator_name(smoothing, {"screw", "catmull_rom", "screw_spline"});
}

/// When the game steps a blade. It decides whether the first step of a combo's next attack sweeps from the last pose.
enum class BladeStepping : std::uint8_t {
    /// Every tick, unless one attack runs for several steps and another follows, and the attack's id has never been 0.
    /// The game is then taken to step the blade only while it attacks, so that any time may have passed between them.
    detect,
    every_tick,      ///< Every tick, whatever the ids.
    while_attacking, ///< Only while it attacks. An attack that follows another directly never sweeps from its pose.
};

/// Returns the enumerator's name.
inline const char* name_of(BladeStepping stepping) {
    return detail::enumerator_name(stepping, {"detect", "every_tick", "while_attacking"});
}

namespace detail {

inline BladeCapsules only_capsule(const BladeCapsule& capsule) {
    BladeCapsules capsules;
    capsules.push_back(capsule);
    return capsules;
}

} // namespace detail

/// A weapon's shape and rules. The default is a sword 1 m long and 2 cm in radius, along its own +Y, that nothing
/// blocks.
struct BladeSettings {
    Space space{};                                     ///< The host's axes and unit of length.
    BladeCapsules capsules = detail::only_capsule({}); ///< The weapon's shape: 1 to 4 capsules.

    LayerMask blocking_layers = 0; ///< Walls and shields: whatever is on one of these stops the blade.
    float repeat_interval = 0.0f;  ///< The wait to hit one owner again, up to 3600 s. 0 is never.
    std::uint32_t max_victims = 0; ///< How many owners one attack may hit, up to 32. 0 also means 32.
    float min_speed = 0.0f;        ///< The least relative speed of a hit, 0 to 1000 m/s. Any touch blocks.

    float max_target_speed = 10.0f; ///< The top speed of any part of a host's body, 0 to 1000 m/s.
    float teleport_speed = 200.0f;  ///< A faster weapon has jumped and sweeps nothing, 1 to 100,000 m/s.
    BladeSmoothing smoothing = BladeSmoothing::screw; ///< The path between ticks when there is no sampler.

    float tolerance = 0.002f;      ///< How far the path may stray from the motion, 0.0001 to 0.1 m.
    float mesh_tolerance = 0.04f;  ///< How early the blade may touch a mesh or a hull, 0.001 to 1 m.
    std::uint32_t max_casts = 256; ///< The casts for those in one step, up to 4096. 0 leaves them out.

    BladeStepping stepping = BladeStepping::detect; ///< When the game steps the blade.

    /// Returns the default settings in the host's units.
    static BladeSettings defaults(const Space& space = {}) { return detail::scaled_to(space, BladeSettings{}); }

    /// Returns the default sword with two edges and the best path without a sampler, for a game that steps every tick.
    static BladeSettings sword(const Space& space = {}) {
        BladeSettings settings;
        settings.capsules[0].edges = BladeEdges::two;
        settings.smoothing = BladeSmoothing::screw_spline;
        settings.stepping = BladeStepping::every_tick;
        return detail::scaled_to(space, settings);
    }

    /// Returns the settings of a sphere of radius 6 cm at the weapon's origin.
    static BladeSettings fist(const Space& space = {}) {
        BladeSettings settings;
        settings.capsules[0] = {glm::vec3(0.0f), glm::vec3(0.0f), 0.06f};
        return detail::scaled_to(space, settings);
    }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"capsules"}, self.capsules);
        visit({"blocking_layers"}, self.blocking_layers);
        visit({"repeat_interval", units::seconds, {0.0f, max_time_step}}, self.repeat_interval);
        visit({"max_victims", units::none, {0.0f, static_cast<float>(max_blade_victims)}}, self.max_victims);
        visit({"min_speed", units::metres_per_second, {0.0f, 1000.0f}}, self.min_speed);
        visit({"max_target_speed", units::metres_per_second, {0.0f, 1000.0f}}, self.max_target_speed);
        visit({"teleport_speed", units::metres_per_second, {1.0f, 1e5f}}, self.teleport_speed);
        visit({"smoothing"}, self.smoothing);
        visit({"tolerance", units::metres, {1e-4f, 0.1f}}, self.tolerance);
        visit({"mesh_tolerance", units::metres, {1e-3f, 1.0f}}, self.mesh_tolerance);
        visit({"max_casts", units::none, {0.0f, 4096.0f}}, self.max_casts);
        visit({"stepping"}, self.stepping);
    }
};

} // namespace whipcord
