// The grappling hook.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/mechanic.hpp"
#include "aim.hpp"
#include "detail/hook/calls.hpp"
#include "input.hpp"
#include "output.hpp"
#include "path.hpp"
#include "settings.hpp"
#include "state.hpp"
#include "swing.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// Returns the error that `restore` would return for this state.
WHIPCORD_INLINE Error validate(const GrappleSettings& settings, const GrappleState& state);

template <class Path> class BasicGrapple;

/// Steps two hooks on one player, in place of a `step` of each. An error leaves both as they were.
template <class Path>
GrapplePairOutput step_pair(BasicGrapple<Path>& first, BasicGrapple<Path>& second, const CollisionQuery& world,
                            const GrapplePairInput& input, float dt);

/// A grappling hook. It is a value, so a copy is a snapshot. Use it as `Grapple` or as `WrappingGrapple`.
///
/// `Path` says how the rope runs from the anchor to the player. If `configure` makes a stretched rope stiffer, the
/// rope pays out a little, so that the player is not launched.
template <class Path>
class BasicGrapple
    : public Mechanic<BasicGrapple<Path>, typename Path::Settings, typename detail::GrappleStateOf<Path>::Type> {
public:
    using Settings = typename Path::Settings;                  ///< What a designer tunes.
    using State = typename detail::GrappleStateOf<Path>::Type; ///< What changes from step to step.

    /// Returns what the hook is doing.
    [[nodiscard]] GrapplePhase phase() const { return this->state().phase; }

    /// Subtracts `offset` from every position, for a game that moves its origin.
    Error shift_origin(const glm::vec3& offset) {
        if (const Error error = detail::validate_offset(offset)) {
            return error;
        }
        State next = this->state();
        next.hook -= offset;
        next.position -= offset;
        next.anchor.track.position -= offset;
        if (next.anchor.body == BodyId::none) {
            next.anchor.point -= offset;
        }
        if constexpr (Path::bends) {
            Path::shift_origin(next.path, offset);
        }
        return this->restore(next);
    }

    /// Says that the player has been moved in one jump. The next step lets out rope to reach them, or lets go if they
    /// are out of range or the rope wraps.
    void notify_teleport() {
        this->own_state().teleported = true;
        this->own_state().owed_velocity = glm::vec3(0.0f);
    }

    /// Cuts the rope, whether it is taut, slack or still flying out. The next step pulls no more, gives no boost, and
    /// reports the event `cut`. With no rope out, it does nothing.
    void cut() { this->own_state().cutting = on_rope(phase()) || phase() == GrapplePhase::flying; }

    /// Ties a rope of `length` to `point` with no shot and no event, for a script or a level that starts in mid-swing.
    /// The next command's button must be `held`.
    Error attach(const CollisionQuery& world, const GrapplePoint& point, float length) {
        const Error error = detail::attach_hook({this->settings(), this->own_state()}, world, point, length);
        if constexpr (Path::bends) {
            if (!error) {
                this->own_state().path = {};
            }
        }
        return error;
    }

    /// Returns what a shot would do now, whatever the button. Use it for the reticle.
    [[nodiscard]] GrapplePreview preview(const CollisionQuery& world, const GrappleInput& input) const {
        return detail::preview_shot(this->settings(), world, input);
    }

    /// Advances by `dt` seconds. Call it before the host integrates `v += acceleration * dt + velocity_change` and
    /// `x += v * dt`. Steps may differ in length.
    GrappleOutput step(const CollisionQuery& world, const GrappleInput& input, float dt) {
        if constexpr (Path::bends) {
            detail::PathCopy<Path> path(this->settings(), this->state());
            GrappleOutput output =
                detail::step_hook({this->settings(), this->own_state(), path.get()}, world, input, dt);
            if (!output.error) {
                path.keep(this->own_state());
            }
            return output;
        } else {
            return detail::step_straight_hook(this->settings(), this->own_state(), world, input, dt);
        }
    }

private:
    friend class Mechanic<BasicGrapple, Settings, State>;
    friend GrapplePairOutput step_pair<>(BasicGrapple&, BasicGrapple&, const CollisionQuery&, const GrapplePairInput&,
                                         float);

    void on_configure(const Settings& previous) {
        detail::ease_retuned_rope(this->own_state().rope, previous, this->settings());
    }
};

/// A grappling hook with a straight rope, which passes through everything between its ends.
using Grapple = BasicGrapple<StraightPath>;

template <class Path>
GrapplePairOutput step_pair(BasicGrapple<Path>& first, BasicGrapple<Path>& second, const CollisionQuery& world,
                            const GrapplePairInput& input, float dt) {
    detail::PathCopy<Path> first_path(first.settings(), first.state());
    detail::PathCopy<Path> second_path(second.settings(), second.state());
    GrapplePairOutput output =
        detail::step_hooks({first.settings(), first.own_state(), first_path.get()},
                           {second.settings(), second.own_state(), second_path.get()}, world, input, dt);
    if (!output.error) {
        first_path.keep(first.own_state());
        second_path.keep(second.own_state());
    }
    return output;
}

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/hook/grapple_inl.hpp"
#endif
