// A rope for drawing only. It has weight, drapes over the world and lies on the floor. Nothing here feeds the game.
#pragma once

#include "../core/chain_particle.hpp"
#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/debug_draw.hpp"
#include "../core/error.hpp"
#include "../core/fixed_vector.hpp"
#include "../core/mechanic.hpp"
#include "../core/space.hpp"
#include "../core/span.hpp"
#include "taut_rope.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>

namespace whipcord {

/// The most points that a `SlackRope` gives: each particle, a corner in each link, and each bend of the path.
inline constexpr std::size_t max_slack_points = 2 * max_chain_particles + max_rope_bends + 8;

/// How a drawn rope looks and moves.
struct SlackRopeSettings {
    Space space{};                 ///< The host's axes and unit of length.
    std::uint32_t links = 32;      ///< From 2 to 127. More links make a smoother rope, and each costs about two casts.
    float radius = 0.02f;          ///< How far above a surface the rope lies, from 0.002 to 0.5 m.
    float gravity = 9.81f;         ///< From 0 to 1000 m/s^2.
    float drag = 0.5f;             ///< How fast the air calms the rope, from 0 to 100 1/s.
    float friction = 0.8f;         ///< Against the ground, from 0 to 10.
    float stiffness = 0.2f;        ///< How much it resists kinks, from 0, which is a chain, to 1, which is a hose.
    std::uint32_t max_casts = 512; ///< In one step, up to 4096. With fewer than 4 for each link, it makes no casts.

    /// Returns the default settings in the host's units.
    static SlackRopeSettings defaults(const Space& space = {}) { return detail::scaled_to(space, SlackRopeSettings{}); }

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"space"}, self.space);
        visit({"links", units::none, {2.0f, static_cast<float>(max_chain_particles - 2)}}, self.links);
        visit({"radius", units::metres, {0.002f, 0.5f}}, self.radius);
        visit({"gravity", units::metres_per_second_squared, {0.0f, 1000.0f}}, self.gravity);
        visit({"drag", units::per_second, {0.0f, 100.0f}}, self.drag);
        visit({"friction", units::none, {0.0f, 10.0f}}, self.friction);
        visit({"stiffness", units::none, {0.0f, 1.0f}}, self.stiffness);
        visit({"max_casts", units::none, {0.0f, 4096.0f}}, self.max_casts);
    }
};

/// All that changes in a drawn rope from step to step.
struct SlackRopeState {
    FixedVector<ChainParticle, max_chain_particles> particles{}; ///< Empty when there is no rope.
    FixedVector<glm::vec3, max_slack_points> points{};           ///< What to draw.
    std::uint32_t cut_particle = 0; ///< The first particle beyond the cut, or 0 if the rope is whole.
    std::uint32_t cut_point = 0;    ///< The first point beyond the cut, or 0 if the rope is whole.
    float slack = 0.0f;             ///< What is drawn, in m. It lags a few frames behind a slack that goes suddenly.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"particles"}, self.particles);
        visit({"points", units::metres}, self.points);
        visit({"cut_particle"}, self.cut_particle);
        visit({"cut_point"}, self.cut_point);
        visit({"slack", units::metres, {0.0f, max_magnitude}}, self.slack);
    }
};

/// Which ends of a drawn rope stay on the ends of its path. Any other end falls.
enum class HeldEnds : std::uint8_t {
    both,    ///< The usual case.
    first,   ///< Such as a rope that hangs from a hook.
    last,    ///< Such as a rope that trails from the hand.
    neither, ///< A dropped rope.
};

/// Returns the enumerator's name.
inline const char* name_of(HeldEnds held) {
    return detail::enumerator_name(held, {"both", "first", "last", "neither"});
}

/// What a drawn rope is told in each step.
struct SlackRopeInput {
    TautRope
        rope{}; ///< What to follow. With no points, a whole rope vanishes, and a cut one keeps its held ends still.
    Filter filter{}; ///< What it lies on. Leave out the player, and any body that holds an end inside its shape.
    HeldEnds held = HeldEnds::both; ///< Which ends follow the path.

    /// Lists the fields for `visit_fields`.
    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        visit({"rope"}, self.rope);
        visit({"filter"}, self.filter);
        visit({"held"}, self.held);
    }
};

/// What a drawn rope tells the host after a step.
struct SlackRopeOutput {
    Error error;             ///< If there is one, nothing has changed.
    std::uint32_t casts = 0; ///< At most `max_casts`. A taut rope in the open makes two or three.
};

/// Returns the error that `SlackRope::configure` would return.
WHIPCORD_INLINE Error validate(const SlackRopeSettings& settings);

/// Returns the error that `SlackRope::restore` would return.
WHIPCORD_INLINE Error validate(const SlackRopeSettings& settings, const SlackRopeState& state);

/// Hangs a chain of particles along the path of a grapple, a tether or a zip line.
class SlackRope : public Mechanic<SlackRope, SlackRopeSettings, SlackRopeState> {
public:
    /// Advances by `dt` seconds. Call it once a frame, with the ends where they are drawn.
    WHIPCORD_INLINE SlackRopeOutput step(const CollisionQuery& world, const SlackRopeInput& input, float dt);

    /// Returns the line to draw, from the first end to the last end or to the cut. It is valid until the next change.
    [[nodiscard]] Span<const glm::vec3> points() const {
        return {state().points.data(), is_cut() ? state().cut_point : state().points.size()};
    }

    /// Returns the line from the cut to the last end. It is empty while the rope is whole.
    [[nodiscard]] Span<const glm::vec3> points_beyond_cut() const {
        return {points().end(), state().points.size() - points().size()};
    }

    /// Parts a whole rope at the particle nearest to `point`. Both pieces keep their length and their motion.
    WHIPCORD_INLINE Error cut(const glm::vec3& point);

    /// Tells whether the rope is in two pieces.
    [[nodiscard]] bool is_cut() const { return state().cut_particle != 0; }

    /// Removes the rope, whole or cut. The next step lays a new one along its path.
    void clear() { own_state() = {}; }

    /// Says that the next jump of an end is no motion. It is the same as `clear`.
    void notify_teleport() { clear(); }

    /// Subtracts `offset` from every stored position, for a floating origin.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);
};

/// Draws the rope, or both its pieces, as lines.
inline void draw(DebugDraw& sink, const SlackRope& rope) {
    detail::draw_rope(sink, rope.points());
    detail::draw_rope(sink, rope.points_beyond_cut());
}

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/slack/slack_rope_inl.hpp"
#endif
