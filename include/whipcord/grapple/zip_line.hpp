// A line between two points that a rider catches, slides along and leaves.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/space.hpp"
#include "taut_rope.hpp"
#include "tie.hpp"
#include "tie_state.hpp"

#include <glm/vec3.hpp>

#include <cstdint>

namespace whipcord {

/// What a designer tunes in a zip line.
struct ZipLineSettings {
    Space space{};               ///< The host's axes and unit of length.
    float stiffness = 2e6f;      ///< The tension that would double the line's length, from 1000 to 1e9 N.
    float damping_ratio = 0.5f;  ///< Of the rider's bounce on the line, from 0 to 10.
    float friction = 0.02f;      ///< The drag on the trolley over its load, from 0 to 2.
    float motor_speed = 8.0f;    ///< The motor pushes until the rider has this speed, from 0 to 100 m/s.
    float motor_force = 600.0f;  ///< The most that the motor pushes, in N. 80 kg climb 30 degrees with 392 N.
    float brake_force = 1200.0f; ///< The most that the brake holds, in N.
    float reach = 1.0f;          ///< How far from the line a rider can catch it, from 0 to 100 m.
    float end_distance = 1.0f;   ///< A rider who comes this close to an end is let off, from 0.05 to 100 m.
    float break_tension = 0.0f;  ///< The load that breaks the line, in N. With 0, it never breaks.
    float gravity = 9.81f;       ///< The host's, for dynamic bodies at the ends, from 0 to 1000 m/s^2.

    /// Returns the default settings in the host's units.
    static ZipLineSettings defaults(const Space& space = {}) { return detail::scaled_to(space, ZipLineSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"stiffness", units::newtons, {1e3f, max_magnitude}}, self.stiffness);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"friction", units::none, {0.0f, 2.0f}}, self.friction);
        visit({"motor_speed", units::metres_per_second, {0.0f, 100.0f}}, self.motor_speed);
        visit({"motor_force", units::newtons, {0.0f, max_magnitude}}, self.motor_force);
        visit({"brake_force", units::newtons, {0.0f, max_magnitude}}, self.brake_force);
        visit({"reach", units::metres, {0.0f, 100.0f}}, self.reach);
        visit({"end_distance", units::metres, {0.05f, 100.0f}}, self.end_distance);
        visit({"break_tension", units::newtons, {0.0f, max_magnitude}}, self.break_tension);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 1000.0f}}, self.gravity);
    }
};

/// Whether the rider is on a zip line.
enum class ZipLineRide : std::uint8_t {
    off,     ///< The rider catches the line by holding on within reach.
    riding,  ///< The rider hangs from the line.
    let_off, ///< The ride has ended. The rider must let go before catching the line again.
};

/// Returns the enumerator's name.
inline const char* name_of(ZipLineRide ride) { return detail::enumerator_name(ride, {"off", "riding", "let_off"}); }

/// All that changes in a zip line from step to step.
struct ZipLineState {
    TiePhase phase = TiePhase::untied;   ///< Whether the line is up.
    ZipLineRide ride = ZipLineRide::off; ///< Whether the rider is on it.
    std::uint32_t ties = 0;              ///< How often it has been attached.
    std::uint32_t rides = 0;             ///< How often it has been caught since then.
    RopeEndState first{};                ///< One end.
    RopeEndState second{};               ///< The other end.
    RopeEndState rider{};                ///< The trolley, while it is ridden.
    RopeStrain rope{};                   ///< The line's length and load.
    float give = 0.0f;                   ///< Length lent to a rider who caught the line from below, in m. It fades.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"phase"}, self.phase);
        visit({"ride"}, self.ride);
        visit({"ties"}, self.ties);
        visit({"rides"}, self.rides);
        visit({"first"}, self.first);
        visit({"second"}, self.second);
        visit({"rider"}, self.rider);
        visit({"rope"}, self.rope);
        visit({"give", units::metres, {0.0f, max_magnitude}}, self.give);
    }
};

/// What a zip line is told in each step.
struct ZipLineInput {
    MovingPoint rider{}; ///< Its position is where the trolley is, such as the rider's raised hands.
    bool hold = false;   ///< True to catch the line and to stay on it. The rider's inverse mass must then be positive.
    float motor = 0.0f;  ///< From -1, towards the first end, to 1, towards the second: a fraction of `motor_speed`.
    float brake = 0.0f;  ///< From 0 to 1: a fraction of `brake_force`.
    MovingEnds ends{};   ///< The ends that the game moves itself.

    /// Lists the fields for `visit_fields`, but for the optional ends.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"rider"}, self.rider);
        visit({"hold"}, self.hold);
        visit({"motor", units::none, {-1.0f, 1.0f}}, self.motor);
        visit({"brake", units::none, {0.0f, 1.0f}}, self.brake);
    }
};

/// What a zip line tells the host after a step.
struct ZipLineOutput {
    Error error;                        ///< If there is one, nothing has changed and the rest is empty.
    glm::vec3 velocity_change{0.0f};    ///< Add it to the rider's velocity before the host integrates, in every step.
    float tension = 0.0f;               ///< The mean over the step, in N. It is 0 with no rider.
    float fraction = 0.0f;              ///< How far along the line the rider is: 0 at the first end, 1 at the second.
    float speed = 0.0f;                 ///< The rider's, along the line towards the second end, in m/s.
    bool in_reach = false;              ///< Whether the rider is on the line, or could catch it now.
    RopeEndPull first{};                ///< The pull on the first end.
    RopeEndPull second{};               ///< The pull on the second end.
    FixedVector<RopePush, 2> pushes{};  ///< For dynamic bodies at the ends. Apply each before the host integrates.
    FixedVector<RopeEvent, 2> events{}; ///< In order.
};

/// Returns the error that `ZipLine::configure` would return.
WHIPCORD_INLINE Error validate(const ZipLineSettings& settings);

/// Returns the error that `ZipLine::restore` would return.
WHIPCORD_INLINE Error validate(const ZipLineSettings& settings, const ZipLineState& state);

/// A light line with a trolley for one rider. The line dips under the rider, and pulls on its ends. It makes no casts.
class ZipLine : public Mechanic<ZipLine, ZipLineSettings, ZipLineState> {
public:
    /// Puts up a line of `length`, from 0.1 to 10,000 m, in place of any that was there. The longer it is, the deeper
    /// it dips: 41 m across 40 m dip 4.5 m. `ends` are the ends that the game moves itself, as in a step.
    WHIPCORD_INLINE Error attach(const CollisionQuery& world, const RopeTie& first, const RopeTie& second, float length,
                                 const MovingEnds& ends = {});

    /// Advances by `dt` seconds. Call it just before the host's own step of the same length.
    WHIPCORD_INLINE ZipLineOutput step(const CollisionQuery& world, const ZipLineInput& input, float dt);

    /// Parts the line. In the next step the rider flies on, and the event `cut` is reported.
    void cut() { own_state().phase = tied() ? TiePhase::cutting : state().phase; }

    /// Tells whether the line is up.
    [[nodiscard]] bool tied() const { return state().phase == TiePhase::tied; }

    /// Tells whether the rider hangs from the line.
    [[nodiscard]] bool riding() const { return state().ride == ZipLineRide::riding; }

    /// Takes the rider off the line, with no event, and says that the next jump of an end is no motion.
    WHIPCORD_INLINE void notify_teleport();

    /// Subtracts `offset` from every stored position, for a floating origin.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);
};

/// Returns the line's path as the last step left it: both ends, with the rider between them. It is empty if untied.
WHIPCORD_INLINE TautRope taut_rope(const ZipLine& line);

/// Draws the line's path.
inline void draw(DebugDraw& sink, const ZipLine& line) { draw(sink, taut_rope(line)); }

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tether/zip_line_inl.hpp"
#endif
