// All that changes in a grapple from tick to tick.
#pragma once

#include "../core/collider.hpp"
#include "../core/field.hpp"
#include "../core/scalar.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "../core/vector.hpp"
#include "anchor_state.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstdint>

namespace whipcord {

/// What a hook is doing.
enum class GrapplePhase : std::uint8_t {
    free,       ///< The hook is in the hand.
    aiming,     ///< The button is down, and the shot waits for `aim_time`.
    flying,     ///< The hook is on its way to the anchor.
    attached,   ///< The hook holds, and the player moves slowly across the rope.
    swinging,   ///< The hook holds, and the player moves across the rope faster than `swing_speed`.
    retracting, ///< The hook has let go, and is on its way back.
};

/// Returns the enumerator's name.
inline const char* name_of(GrapplePhase phase) {
    return detail::enumerator_name(phase, {"free", "aiming", "flying", "attached", "swinging", "retracting"});
}

/// Tells whether the rope can pull in this phase.
inline bool on_rope(GrapplePhase phase) { return phase == GrapplePhase::attached || phase == GrapplePhase::swinging; }

/// The rope and its winch. The stretch is the path length from the anchor to the player, less the rope's length, so
/// it is negative when the rope is slack.
struct RopeState {
    float length = 0.0f;           ///< The rope's length with no load.
    float stretch = 0.0f;          ///< The stretch that is expected at the end of the last step.
    float previous_stretch = 0.0f; ///< The stretch one sub-step before that.
    float length_rate = 0.0f;      ///< How fast the winch let out rope in the last sub-step. Negative is reeling in.
    float winch_power = 1.0f;      ///< The fraction of its speed that the winch has. It falls to 0 on a stall.
    float blocked_time = 0.0f;     ///< How long something has kept the player from following the rope.
    float loaded_time = 0.0f;      ///< How long the rope has pulled since it attached.
    bool winding = false;          ///< Whether a long shot is being reeled in to the rest length.
    float intake = 0.0f;           ///< What the winch has yet to take in, as far as the player really came closer.
    float tension = 0.0f;          ///< The highest tension in the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"length", units::metres, {0.0f, max_magnitude}}, self.length);
        visit({"stretch", units::metres}, self.stretch);
        visit({"previous_stretch", units::metres}, self.previous_stretch);
        visit({"length_rate", units::metres_per_second}, self.length_rate);
        visit({"winch_power", units::none, {0.0f, 1.0f}}, self.winch_power);
        visit({"blocked_time", units::seconds, {0.0f, max_time_step}}, self.blocked_time);
        visit({"loaded_time", units::seconds, {0.0f, max_time_step}}, self.loaded_time);
        visit({"winding"}, self.winding);
        visit({"intake", units::metres, {0.0f, max_magnitude}}, self.intake);
        visit({"tension", units::newtons, {0.0f, max_magnitude}}, self.tension);
    }
};

/// All that changes in a grapple from step to step.
struct GrappleState {
    GrapplePhase phase = GrapplePhase::free; ///< What the hook is doing.
    std::uint32_t shots = 0;                 ///< The number of presses so far. It is the `action` of an event's key.
    std::uint32_t swings = 0;                ///< The number of swings that have ended since the last press.
    float age = 0.0f;                        ///< The time since the press while aiming, and since the shot after that.
    GrappleAnchor anchor{};                  ///< Where the hook holds, or is flying to.
    RopeState rope{};                        ///< The rope and its winch.
    glm::vec3 hook{0.0f};                    ///< The hook in the world, at the end of the last step.
    glm::vec3 position{0.0f};      ///< Where the player should be after the last step, if nothing was in the way.
    glm::vec3 velocity{0.0f};      ///< The velocity that the player should then have.
    glm::vec3 owed_velocity{0.0f}; ///< The velocity that a long step held back, so as not to miss its end point.
    float last_dt = 0.0f;          ///< The length of the last step, or 0 when nothing is expected of the player.
    bool teleported = false;       ///< Whether the player or the anchor has jumped since the last step.
    float last_sub_step = 0.0f;    ///< The length of the last sub-step on the rope, or 0 if there was none.
    float last_force_time = 0.0f;  ///< The time for which forces acted in the last step. Even steps make it `last_dt`.
    glm::vec3 last_acceleration{0.0f}; ///< The acceleration that the host added in the last step.
    bool cutting = false;              ///< Whether `cut` has been called since the last step.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"phase"}, self.phase);
        visit({"shots"}, self.shots);
        visit({"swings"}, self.swings);
        visit({"age", units::seconds, {0.0f, max_time_step}}, self.age);
        visit({"anchor"}, self.anchor);
        visit({"rope"}, self.rope);
        visit({"hook", units::metres}, self.hook);
        visit({"position", units::metres}, self.position);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"owed_velocity", units::metres_per_second}, self.owed_velocity);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
        visit({"teleported"}, self.teleported);
        visit({"last_sub_step", units::seconds, {0.0f, max_time_step}}, self.last_sub_step);
        visit({"last_force_time", units::seconds, {0.0f, max_time_step}}, self.last_force_time);
        visit({"last_acceleration", units::metres_per_second_squared}, self.last_acceleration);
        visit({"cutting"}, self.cutting);
    }
};

/// The state of a grapple whose rope bends round the world.
template <class PathState> struct BendingGrappleState : GrappleState {
    PathState path{}; ///< The route that the rope takes.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        GrappleState::fields(self, visit);
        visit({"path"}, self.path);
    }
};

namespace detail {

/// In m/s^2. The host's own gravity may differ: this only sets the scale of what counts as a small push.
inline constexpr float nominal_gravity = 9.81f;

template <class Path, bool Bends = Path::bends> struct GrappleStateOf { using Type = GrappleState; };

template <class Path> struct GrappleStateOf<Path, true> { using Type = BendingGrappleState<typename Path::State>; };

/// Legal but wild input must not leave a state that `restore` would refuse.
inline float storable(float value) { return is_usable(value) ? value : clamped(value, -max_magnitude, max_magnitude); }
inline glm::vec3 storable(const glm::vec3& v) {
    const bool usable = is_usable(std::fabs(v.x) + std::fabs(v.y) + std::fabs(v.z));
    return usable ? v : glm::vec3(storable(v.x), storable(v.y), storable(v.z));
}

/// What two samples in a row agree on: the smaller, or nothing if they oppose. One wild sample has no effect.
inline float agreed(float a, float b) { return a * b <= 0.0f ? 0.0f : (a * a < b * b ? a : b); }
inline glm::vec3 agreed(const glm::vec3& a, const glm::vec3& b) {
    return dot(a, b) <= 0.0f ? glm::vec3(0.0f) : (length_squared(a) < length_squared(b) ? a : b);
}

inline float aged(float time, float dt) { return minimum(time + dt, max_time_step); }

} // namespace detail
} // namespace whipcord
