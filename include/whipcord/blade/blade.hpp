// A melee weapon: it is swept along its whole path in each step, and remembers whom its attack has hit.
#pragma once

#include "../core/compiled.hpp"
#include "../core/error.hpp"
#include "../core/function_ref.hpp"
#include "../core/mechanic.hpp"
#include "../core/scalar.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "callback.hpp"
#include "clash.hpp"
#include "input.hpp"
#include "output.hpp"
#include "path.hpp"
#include "settings.hpp"
#include "state.hpp"
#include "target_sweep.hpp"
#include "targets.hpp"

#include <glm/vec3.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {

/// Decides whether a touch counts. It is asked in time order, and returns false for a dodge or a friend.
using BladeJudge = BladeCallback<bool(const BladeEvent&)>;

namespace detail {

/// What a step will change, besides its victims.
struct BladeAdvance {
    BladeKnot end;          ///< Its time is the length of the step.
    bool continues = false; ///< From the pose in the state, which stays in the history.
    std::uint32_t attack = 0;
};

/// The blade and the state that a sweep was made from.
struct BladeStamp {
    std::uintptr_t lineage = 0;
    std::uint32_t revision = 0;
    std::uint32_t attack = 0;
    Pose pose;
};

} // namespace detail

/// A step that has been worked out but has not happened yet.
class BladeSweep {
public:
    /// Returns why the sweep was refused, if it was.
    [[nodiscard]] const Error& error() const { return found_.error; }

    /// Returns where the weapon goes if nothing stops it.
    [[nodiscard]] const BladePath& path() const { return found_.path; }

    /// Returns every touch that could count, in time order. Those after a block are here, as a judge may reject it.
    [[nodiscard]] const BladeEvents& candidates() const { return found_.events; }

    /// Adds the first clash with another blade's path, if there is one, and tells whether there is.
    WHIPCORD_INLINE bool add_clash(const BladePath& other);

private:
    friend class Blade;
    BladeSweep() = default;

    BladeOutput found_;
    detail::BladeAdvance advance_;
    detail::BladeStamp stamp_;
};

/// Returns the error that `Blade::configure` would return.
WHIPCORD_INLINE Error validate(const BladeSettings& settings);

/// Returns the error that `Blade::restore` would return.
WHIPCORD_INLINE Error validate(const BladeSettings& settings, const BladeState& state);

/// A melee weapon. Each step sweeps it along its whole path, and it remembers whom its attack has hit.
class Blade : public Mechanic<Blade, BladeSettings, BladeState> {
public:
    /// Subtracts `offset` from every position.
    WHIPCORD_INLINE Error shift_origin(const glm::vec3& offset);

    /// Stops the next step from sweeping from the last pose. The attack goes on, and remembers whom it has hit.
    void notify_teleport() {
        own_state().history.clear();
        ++own_state().revision;
    }

    /// Sweeps the weapon and commits every touch. Call it each tick, attacking or not, with the world as the tick ends.
    /// With a `sampler` the path follows the animation inside the tick.
    WHIPCORD_INLINE BladeOutput step(const BladeTargets& targets, const BladeInput& input, float dt,
                                     const BladeSampler& sampler = {});

    /// Does the first half of a step: it finds the touches, and changes nothing.
    [[nodiscard]] WHIPCORD_INLINE BladeSweep sweep(const BladeTargets& targets, const BladeInput& input, float dt,
                                                   const BladeSampler& sampler = {}) const;

    /// Does the second half. Only the touches that `judge` accepts count or block; with no judge, all do.
    /// It refuses a sweep that was not made by this blade or a copy of it, in the state that it has now.
    WHIPCORD_INLINE BladeOutput commit(const BladeSweep& sweep, const BladeJudge& judge = {});

    /// Steps with a temporary sampler that a `BladeSampler` cannot hold, such as a `std::function`.
    template <class Sampler, class = BladeSampler::IfOnlyBorrowed<Sampler>>
    BladeOutput step(const BladeTargets& targets, const BladeInput& input, float dt, Sampler&& sampler) {
        return step(targets, input, dt, BladeSampler(sampler));
    }

    /// Sweeps with a temporary sampler that a `BladeSampler` cannot hold.
    template <class Sampler, class = BladeSampler::IfOnlyBorrowed<Sampler>>
    [[nodiscard]] BladeSweep sweep(const BladeTargets& targets, const BladeInput& input, float dt,
                                   Sampler&& sampler) const {
        return sweep(targets, input, dt, BladeSampler(sampler));
    }

    /// Commits with a temporary judge that a `BladeJudge` cannot hold.
    template <class Judge, class = BladeJudge::IfOnlyBorrowed<Judge>>
    BladeOutput commit(const BladeSweep& sweep, Judge&& judge) {
        return commit(sweep, BladeJudge(judge));
    }

private:
    WHIPCORD_INLINE detail::BladeAdvance search(BladeOutput& out, const BladeTargets& targets, const BladeInput& input,
                                                const float& dt, const BladeSampler& sampler) const;

    /// Where the blade was first made. Copies keep it, so it tells two blades apart even when their states are equal.
    /// It only ever refuses a sweep, and has no effect on a result.
    std::uintptr_t lineage_ = reinterpret_cast<std::uintptr_t>(this);
};

} // namespace whipcord

#ifndef WHIPCORD_COMPILED
#include "detail/blade_inl.hpp"
#endif
