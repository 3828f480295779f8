// The state that tethers and zip lines have in common.
#pragma once

#include "../core/collider.hpp"
#include "../core/field.hpp"
#include "../core/scalar.hpp"
#include "../core/text.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"
#include "anchor_state.hpp"
#include "tie.hpp"

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// Whether a tether or a zip line is up.
enum class TiePhase : std::uint8_t {
    untied,  ///< It has not been attached, or it has parted.
    tied,    ///< It can pull.
    cutting, ///< It has been cut. The next step reports that, and leaves it untied.
};

/// Returns the enumerator's name.
inline const char* name_of(TiePhase phase) { return detail::enumerator_name(phase, {"untied", "tied", "cutting"}); }

/// What a rope remembers of a body that it pulls. From this it learns what else acts on the body, such as the ground.
struct RopeBodyState {
    BodyId body = BodyId::none;       ///< The body that this describes.
    float last_dt = 0.0f;             ///< The length of the last step, or 0 if nothing is known yet.
    float last_span = 0.0f;           ///< The mean length of the last two steps.
    float response = 1.0f;            ///< The fraction of a change in the pull against `outside` that moves the body.
    float proven = 0.0f;              ///< The most pull that the world has lately held it against, in m/s^2.
    glm::vec3 velocity{0.0f};         ///< What it should be now, if nothing unforeseen has happened.
    glm::vec3 spin{0.0f};             ///< The same for the angular velocity, in rad/s.
    glm::vec3 outside{0.0f};          ///< The acceleration from everything else, in m/s^2.
    glm::vec3 outside_spin{0.0f};     ///< The same for the angular acceleration, in rad/s^2.
    glm::vec3 pulled{0.0f};           ///< The acceleration that the ropes gave in the last step, in m/s^2.
    glm::vec3 pulled_spin{0.0f};      ///< The same for the angular acceleration, in rad/s^2.
    glm::vec3 pull_change{0.0f};      ///< How much the last step changed `pulled`, in m/s^2.
    glm::vec3 owed{0.0f};             ///< Impulse that came too late in the last step to be handed over, in N s.
    glm::vec3 owed_spin{0.0f};        ///< The same for angular impulse, in N m s.
    glm::vec3 pull_change_spin{0.0f}; ///< How much the last step changed `pulled_spin`, in rad/s^2.
    glm::vec3 last_velocity{0.0f};    ///< The body's velocity at the start of the last step.
    glm::vec3 last_spin{0.0f};        ///< Its angular velocity then, in rad/s.
    glm::quat last_rotation{1.0f, glm::vec3(0.0f)}; ///< Its rotation then.
    float side_response = 1.0f;                     ///< The same as `response`, for a change in any other direction.
    float side_tested = 0.0f;                       ///< The same as `tested`, for `side_response`.
    float tested = 0.0f;       ///< The size of the changes that `response` is measured from, in m/s^2.
    float pivot = 0.0f;        ///< The distance along `outside` to the point that it turns about, in m.
    float pivot_tested = 0.0f; ///< The size of the turns that `pivot` is measured from, in rad/s.
    float swaying = 0.0f;      ///< The square of the frequency at which it has lately swayed there.
    float surprise = 0.0f;     ///< Its last acceleration along `outside` that no pull explains, in m/s^2.
    float jitter = 0.0f;       ///< Speed along `outside` that it gained in a hit-stop, and is ignored.
    float share = 1.0f;        ///< The fraction of the pull that it gets. This falls while it rattles.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"body"}, self.body);
        visit({"last_dt", units::seconds, {0.0f, max_time_step}}, self.last_dt);
        visit({"last_span", units::seconds, {0.0f, max_time_step}}, self.last_span);
        visit({"response", units::none, {1e-3f, 1.0f}}, self.response);
        visit({"proven", units::metres_per_second_squared, {0.0f, max_magnitude}}, self.proven);
        visit({"velocity", units::metres_per_second}, self.velocity);
        visit({"spin", units::radians_per_second}, self.spin);
        visit({"outside", units::metres_per_second_squared}, self.outside);
        visit({"outside_spin", {"rad/s^2", 0}}, self.outside_spin);
        visit({"pulled", units::metres_per_second_squared}, self.pulled);
        visit({"pulled_spin", {"rad/s^2", 0}}, self.pulled_spin);
        visit({"pull_change", units::metres_per_second_squared}, self.pull_change);
        visit({"owed", units::newton_seconds}, self.owed);
        visit({"owed_spin", {"N m s", 2}}, self.owed_spin);
        visit({"pull_change_spin", {"rad/s^2", 0}}, self.pull_change_spin);
        visit({"last_velocity", units::metres_per_second}, self.last_velocity);
        visit({"last_spin", units::radians_per_second}, self.last_spin);
        visit({"last_rotation"}, self.last_rotation);
        visit({"side_response", units::none, {1e-3f, 1.0f}}, self.side_response);
        visit({"side_tested", units::metres_per_second_squared, {0.0f, max_magnitude}}, self.side_tested);
        visit({"tested", units::metres_per_second_squared, {0.0f, max_magnitude}}, self.tested);
        visit({"pivot", units::metres}, self.pivot);
        visit({"pivot_tested", units::radians_per_second, {0.0f, max_magnitude}}, self.pivot_tested);
        visit({"swaying", {"1/s^2", 0}, {0.0f, max_magnitude}}, self.swaying);
        visit({"surprise", units::metres_per_second_squared}, self.surprise);
        visit({"jitter", units::metres_per_second}, self.jitter);
        visit({"share", units::none, {1e-3f, 1.0f}}, self.share);
    }
};

/// One end of a rope that has been tied.
struct RopeEndState {
    RopeTie tie{};                    ///< Its point and normal are in the body's own frame.
    std::uint32_t teleport_count = 0; ///< The body's, when last seen.
    glm::vec3 seen{0.0f};             ///< Where the end was at the start of the last step, in the world.
    glm::vec3 position{0.0f};         ///< Where it should be after that step.
    RopeBodyState memory{};           ///< What the rope has learned of the body.
    AnchorTrack track{};              ///< How a body that the ropes cannot move has been seen to move.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"tie"}, self.tie);
        visit({"teleport_count"}, self.teleport_count);
        visit({"seen", units::metres}, self.seen);
        visit({"position", units::metres}, self.position);
        visit({"memory"}, self.memory);
        visit({"track"}, self.track);
    }
};

/// The length of a rope and the load on it, at the end of the last step.
struct RopeStrain {
    float length = 0.0f;      ///< With no load, in m.
    float length_rate = 0.0f; ///< How fast the winch changes that, in m/s.
    float stretch = 0.0f;     ///< The path length less `length`, in m. It is negative when the rope is slack.
    float tension = 0.0f;     ///< In N.
    float load = 0.0f;        ///< The tension, smoothed over about 50 ms. This is what breaks a rope.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"length", units::metres, {0.0f, max_magnitude}}, self.length);
        visit({"length_rate", units::metres_per_second}, self.length_rate);
        visit({"stretch", units::metres}, self.stretch);
        visit({"tension", units::newtons, {0.0f, max_magnitude}}, self.tension);
        visit({"load", units::newtons, {0.0f, max_magnitude}}, self.load);
    }
};

} // namespace whipcord
