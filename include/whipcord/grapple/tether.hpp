// A rope between any two bodies or points, with a winch. It may bend round the world, so that pulleys work.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "output.hpp"
#include "taut_rope.hpp"
#include "tie.hpp"
#include "tie_state.hpp"
#include "wrap_types.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// The most tethers that `step_tethers` solves together.
inline constexpr std::size_t max_joined_tethers = 8;

/// The most dynamic bodies under its bends that one tether pushes. It treats any others as kinematic.
inline constexpr std::size_t max_tether_pulleys = 4;

/// What a designer tunes in a tether. The default is a rigid, straight rope that never breaks.
struct TetherSettings {
    Space space{};               ///< The host's axes and unit of length.
    float stiffness = 0.0f;      ///< In N/m, up to 1e8, where 0 is rigid. 80 kg stretch 800 N/m by 0.98 m.
    float damping_ratio = 0.2f;  ///< Of an elastic tether, from 0 to 10. With 1, a load does not bounce.
    float winch_speed = 2.0f;    ///< The winch's top speed, from 0 to 100 m/s.
    float winch_force = 5000.0f; ///< The most tension that the winch reels in against, in N. Above that, it holds.
    float min_length = 0.25f;    ///< The winch reels in no further than this, from 0.01 to 10,000 m.
    float max_length = 100.0f;   ///< The winch pays out no further than this, from `min_length` to 10,000 m.
    float break_tension = 0.0f;  ///< The load that breaks the tether, in N. With 0, it never breaks.
    float gravity = 9.81f;       ///< The host's, from 0 to 1000 m/s^2. The tether corrects a wrong value as it runs.
    bool wraps = false;          ///< Whether the rope bends round the world. A straight one makes no casts.
    WrapSettings wrap{};         ///< How it bends. With `pin_oldest_bend`, it reports an overflow and goes on.

    /// Returns the default settings in the host's units.
    static TetherSettings defaults(const Space& space = {}) { return detail::scaled_to(space, TetherSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"stiffness", units::newtons_per_metre, {0.0f, 1e8f}}, self.stiffness);
        visit({"damping_ratio", units::none, {0.0f, 10.0f}}, self.damping_ratio);
        visit({"winch_speed", units::metres_per_second, {0.0f, 100.0f}}, self.winch_speed);
        visit({"winch_force", units::newtons, {0.0f, max_magnitude}}, self.winch_force);
        visit({"min_length", units::metres, {0.01f, 1e4f}}, self.min_length);
        visit({"max_length", units::metres, {0.01f, 1e4f}}, self.max_length);
        visit({"break_tension", units::newtons, {0.0f, max_magnitude}}, self.break_tension);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 1000.0f}}, self.gravity);
        visit({"wraps"}, self.wraps);
        visit({"wrap"}, self.wrap);
    }
};

/// All that changes in a tether from step to step.
struct TetherState {
    TiePhase phase = TiePhase::untied;                        ///< Whether it is up.
    std::uint32_t ties = 0;                                   ///< How often it has been attached.
    RopeEndState first{};                                     ///< The end that the path starts from.
    RopeEndState second{};                                    ///< The other end.
    RopeStrain rope{};                                        ///< Its length and load.
    WrapState path{};                                         ///< Its bends, from the first end to the second.
    FixedVector<RopeBodyState, max_tether_pulleys> pulleys{}; ///< The dynamic bodies under those bends.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"phase"}, self.phase);
        visit({"ties"}, self.ties);
        visit({"first"}, self.first);
        visit({"second"}, self.second);
        visit({"rope"}, self.rope);
        visit({"path"}, self.path);
        visit({"pulleys"}, self.pulleys);
    }
};

/// What a tether is told in each step.
struct TetherInput {
    float reel = 0.0f; ///< From -1, which pays out at full speed, to 1, which reels in at full speed.
    Filter filter{};   ///< What it wraps round. It adds each end that it can move to `ignored_bodies`, so leave room.
    MovingEnds ends{}; ///< The ends that the game moves itself.

    /// Lists the fields for `visit_fields`, but for the optional ends.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"reel", units::none, {-1.0f, 1.0f}}, self.reel);
        visit({"filter"}, self.filter);
    }
};

/// How a tether is put up.
struct TetherTies {
    RopeTie first{};               ///< One end.
    RopeTie second{};              ///< The other end.
    std::optional<float> length{}; ///< From 0.01 to 10,000 m. With none, the rope is just taut.
    Span<const glm::vec3> via{};   ///< Points in free space that a wrapping rope is led through, and then pulled tight.
};

/// What a tether tells the host after a step.
struct TetherOutput {
    Error error;          ///< If there is one, nothing has changed and the rest is empty.
    float tension = 0.0f; ///< The mean over the step, in N.
    RopeEndPull first{};  ///< The pull on the first end.
    RopeEndPull second{}; ///< The pull on the second end.
    FixedVector<RopePush, 2 + max_tether_pulleys> pushes{}; ///< Apply each before the host integrates.
    WinchStatus winch = WinchStatus::idle;                  ///< `stalled` means that the load is too much for it.
    RopeFault fault = RopeFault::none;                      ///< What a wrapping rope ran out of.
    FixedVector<RopeEvent, 1> events{};                     ///< Why the tether parted, if it did.
    std::uint32_t casts = 0;                                ///< At most `wrap.max_casts`.
};

/// Returns the error that `Tether::configure` would return.
WHIPCORD_INLINE Error validate(const TetherSettings& settings);

/// Returns the error that `Tether::restore` would return.
WHIPCORD_INLINE Error validate(const TetherSettings& settings, const TetherState& state);

class Tether;

/// Steps up to `max_joined_tethers` tethers together, so that those that share a body stay tight. Each has one input
/// and one output. A shared body gets one push for all of them, in the output of the first. If any is refused, none
/// changes.
WHIPCORD_INLINE Error step_tethers(const CollisionQuery& world, Span<Tether> tethers, Span<const TetherInput> inputs,
                                   float dt, Span<TetherOutput> outputs);

/// A rope between two bodies or points. It pulls, and never pushes.
class Tether : public Mechanic<Tether, TetherSettings, TetherState> {
public:
    /// Ties the rope, in place of any that was there. `input` gives the filter and the moving ends, as in a step.
    WHIPCORD_INLINE Error attach(const CollisionQuery& world, const TetherTies& ties, const TetherInput& input = {});

    /// Advances by `dt` seconds. Call it just before the host's own step of the same length.
    WHIPCORD_INLINE TetherOutput step(const CollisionQuery& world, const TetherInput& input, float dt);

    /// Parts the rope. The next step pulls no more, and reports the event `cut`.
    void cut() { own_state().phase = tied() ? TiePhase::cutting : state().phase; }

    /// Tells whether the rope is up and can pull.
    [[nodiscard]] bool tied() const { return state().phase == TiePhase::tied; }

    /// Says that the next jump of an end is no motion. A rope that wraps is laid straight again.
    WHIPCORD_INLINE void notify_teleport();

    /// Subtracts `offset` from every stored position, for a floating origin.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

private:
    friend Error step_tethers(const CollisionQuery& world, Span<Tether> tethers, Span<const TetherInput> inputs,
                              float dt, Span<TetherOutput> outputs);
};

/// Returns the tether's path as the last step left it, or no points if it is not tied.
WHIPCORD_INLINE TautRope taut_rope(const Tether& tether);

/// Draws the tether's path.
inline void draw(DebugDraw& sink, const Tether& tether) { draw(sink, taut_rope(tether)); }

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/tether/tether_inl.hpp"
#endif
