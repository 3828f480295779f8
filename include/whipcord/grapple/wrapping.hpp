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

struct WrappingGrappleSettings : GrappleSettings {
    WrapSettings wrap{};

    /// Those of a grapple that does not wrap, with the default `wrap` in the same units.
    static WrappingGrappleSettings from(const GrappleSettings& grapple) {
        return {grapple, detail::scaled_to(grapple.space, WrappingGrappleSettings{}).wrap};
    }

    static WrappingGrappleSettings defaults(const Space& space = {}) { return from(GrappleSettings::defaults(space)); }
    static WrappingGrappleSettings elastic(const Space& space = {}) { return from(GrappleSettings::elastic(space)); }
    static WrappingGrappleSettings rigid(const Space& space = {}) { return from(GrappleSettings::rigid(space)); }
    static WrappingGrappleSettings bungee(const Space& space = {}) { return from(GrappleSettings::bungee(space)); }
    static WrappingGrappleSettings arcade(const Space& space = {}) { return from(GrappleSettings::arcade(space)); }

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        GrappleSettings::fields(self, visit);
        visit({"wrap"}, self.wrap);
    }
};

/// A rope that takes the shortest way round whatever it has been swung against.
struct WrappingPath {
    static constexpr bool bends = true;
    using Settings = WrappingGrappleSettings;
    using State = WrapState;

    static detail::RopeRoute follow(State& state, const Settings& settings, const detail::RopeEnds& ends,
                                    detail::CheckedQuery& query) {
        return detail::route_rope(state, settings.wrap, ends, query);
    }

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

    /// For a state whose fields are each in range.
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

/// Used exactly as `Grapple` is. Its bends are in `state().path.bends`.
using WrappingGrapple = BasicGrapple<WrappingPath>;

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/wrap/wrapping_inl.hpp"
#endif
