// A grapple whose rope bends round the world.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/function_ref.hpp"
#include "../core/space.hpp"
#include "../core/validate.hpp"
#include "basic_grapple.hpp"
#include "detail/wrap/route_rope.hpp"
#include "path.hpp"
#include "settings.hpp"
#include "wrap_types.hpp"

#include <glm/vec3.hpp>

namespace whipcord {

/// The settings of a grapple whose rope bends round the world.
struct WrappingGrappleSettings : GrappleSettings {
    WrapSettings wrap{}; ///< How the rope bends.

    /// Returns the settings of a grapple that does not wrap, with the default `wrap` in the same units.
    static WrappingGrappleSettings from(const GrappleSettings& grapple) {
        return {grapple, detail::scaled_to(grapple.space, WrappingGrappleSettings{}).wrap};
    }

    /// Returns `GrappleSettings::defaults`, with the default `wrap`.
    static WrappingGrappleSettings defaults(const Space& space = {}) { return from(GrappleSettings::defaults(space)); }
    /// Returns `GrappleSettings::elastic`, with the default `wrap`.
    static WrappingGrappleSettings elastic(const Space& space = {}) { return from(GrappleSettings::elastic(space)); }
    /// Returns `GrappleSettings::rigid`, with the default `wrap`.
    static WrappingGrappleSettings rigid(const Space& space = {}) { return from(GrappleSettings::rigid(space)); }
    /// Returns `GrappleSettings::bungee`, with the default `wrap`.
    static WrappingGrappleSettings bungee(const Space& space = {}) { return from(GrappleSettings::bungee(space)); }
    /// Returns `GrappleSettings::arcade`, with the default `wrap`.
    static WrappingGrappleSettings arcade(const Space& space = {}) { return from(GrappleSettings::arcade(space)); }

    /// Returns `GrappleSettings::recommended`, with a rope that pushes bodies. The host must apply `rope_pushes`.
    static WrappingGrappleSettings recommended(const Space& space = {}) {
        WrappingGrappleSettings settings = from(GrappleSettings::recommended(space));
        settings.wrap.push_bodies = true;
        return settings;
    }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        GrappleSettings::fields(self, visit);
        visit({"wrap"}, self.wrap);
    }
};

/// A rope that takes the shortest way round whatever it has been swung against.
struct WrappingPath {
    static constexpr bool bends = true;       ///< The rope has bends.
    using Settings = WrappingGrappleSettings; ///< The settings of a grapple with this path.
    using State = WrapState;                  ///< What the path stores.

    /// Moves the bends through one step. The grapple calls it.
    static detail::RopeRoute follow(State& state, const Settings& settings, const detail::RopeEnds& ends,
                                    detail::CheckedQuery& query) {
        return detail::route_rope(state, settings.wrap, ends, query);
    }

    /// Subtracts `offset` from every position.
    static void shift_origin(State& state, const glm::vec3& offset) {
        const auto shift = [&](RopeBend& bend) {
            bend.position -= offset;
            bend.body_pose.position -= offset;
        };
        shift(state.start);
        for (RopeBend& bend : state.bends) {
            shift(bend);
        }
        state.end -= offset;
    }

    /// Returns the first contradiction in a state whose fields are each in range.
    static Error validate(const State& state) {
        if (!state.laid && !state.bends.empty()) {
            return {ErrorCode::contradiction, "path.bends", "must be empty until the rope is laid"};
        }
        for (const RopeBend& bend : state.bends) {
            if (bend.support != BendSupport::loose && !is_unit(bend.normal)) {
                return {ErrorCode::not_unit, "path.bends", "hold a bend on a surface whose normal is not of length 1"};
            }
        }
        return {};
    }

    /// Calls `visit` with the position of each bend, from the anchor to the player.
    static void corners(const State& state, FunctionRef<void(const glm::vec3&)> visit) {
        for (const RopeBend& bend : state.bends) {
            visit(bend.position);
        }
    }
};

/// Returns the error that `configure` would return for these settings.
WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings);

/// Returns the error that `restore` would return for this state.
WHIPCORD_INLINE Error validate(const WrappingGrappleSettings& settings, const BendingGrappleState<WrapState>& state);

/// A grappling hook whose rope bends round the world. It is used as `Grapple` is, and its
/// bends are in `state().path.bends`.
using WrappingGrapple = BasicGrapple<WrappingPath>;

/// One impulse for each bend of a rope, from the anchor to the player.
using RopePushes = FixedVector<GrappleReaction, max_rope_bends>;

/// Returns the rope's push on the body under each bend, in the step that gave `output`. Static and kinematic bodies
/// are listed too. With `wrap.push_bodies` set, apply each push in the same step as the player's velocity change.
WHIPCORD_INLINE RopePushes rope_pushes(const WrappingGrapple& grapple, const GrappleOutput& output);

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/wrap/wrapping_inl.hpp"
#endif
