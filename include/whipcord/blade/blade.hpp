// A melee weapon: it is swept along its whole path in each step, and remembers whom its attack has hit.
#pragma once

#include "../core/error.hpp"
#include "../core/function_ref.hpp"
#include "../core/scalar.hpp"
#include "../core/span.hpp"
#include "../core/validate.hpp"
#include "clash.hpp"
#include "detail/path/follow.hpp"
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

/// The game's say on each touch, asked in time order: false for a dodge or a friend.
using BladeJudge = FunctionRef<bool(const BladeEvent&)>;

namespace detail {

/// What a step will change, besides its victims.
struct BladeAdvance {
    BladeKnot end;          ///< Its time is the length of the step.
    bool continues = false; ///< From the pose in the state, which stays in the history.
    std::uint32_t attack = 0;
    std::uint32_t revision = 0;
};

} // namespace detail

/// A step that has been worked out but has not happened yet.
class BladeSweep {
public:
    [[nodiscard]] const Error& error() const { return found_.error; }
    [[nodiscard]] const BladePath& path() const { return found_.path; }

    /// Every touch that could count, in time order. Those behind a wall are here too, as the game may reject the wall.
    [[nodiscard]] const BladeEvents& candidates() const { return found_.events; }

    /// Adds the first clash with another blade's path, if there is one, and says whether there is.
    bool add_clash(const BladePath& other) {
        const std::optional<BladeEvent> event = clash(found_.path, other);
        if (event) {
            detail::add_in_order(found_, *event);
        }
        return event.has_value();
    }

private:
    friend class Blade;
    BladeSweep() = default;

    BladeOutput found_;
    detail::BladeAdvance advance_;
};

class Blade {
public:
    Error configure(const BladeSettings& settings) {
        if (const Error error = detail::validate_settings(settings)) {
            return error;
        }
        if (settings.capsules.empty()) {
            return {ErrorCode::wrong_size, "capsules", "must hold at least one"};
        }
        settings_ = settings;
        return {};
    }

    [[nodiscard]] const BladeSettings& settings() const { return settings_; }
    [[nodiscard]] const BladeState& state() const { return state_; }

    Error restore(const BladeState& state) {
        if (const Error error = detail::validate_fields(settings_.space, state)) {
            return error;
        }
        for (std::size_t i = 0; i < state.victims.size(); ++i) {
            if (detail::index_of(state.victims, state.victims[i].owner) != i) {
                return {ErrorCode::contradiction, "victims", "name an owner twice"};
            }
        }
        state_ = state;
        missed_a_step_ = false;
        return {};
    }

    /// Subtracts `offset` from every position.
    Error shift_origin(const glm::vec3& offset) {
        if (const Error error = detail::validate_offset(offset)) {
            return error;
        }
        BladeHistory history = state_.history;
        for (BladeKnot& knot : history) {
            knot.pose.position -= offset;
            if (!is_usable(knot.pose.position)) {
                return {ErrorCode::out_of_range, "offset", "takes the weapon too far from the origin"};
            }
        }
        state_.history = history;
        ++state_.revision;
        return {};
    }

    /// The next step does not sweep from where the weapon was. The attack goes on, and remembers whom it has hit.
    void notify_teleport() {
        state_.history.clear();
        ++state_.revision;
    }

    /// Sweeps and commits every touch. Call it each tick, attacking or not, with the world as the tick ends.
    BladeOutput step(const BladeTargets& targets, const BladeInput& input, float dt, BladeSampler sampler = {}) {
        BladeOutput out;
        detail::BladeAdvance advance;
        search(out, advance, targets, input, dt, sampler);
        record(out, advance, {});
        return out;
    }

    /// The first half of a step. It changes nothing.
    [[nodiscard]] BladeSweep sweep(const BladeTargets& targets, const BladeInput& input, float dt,
                                   BladeSampler sampler = {}) const {
        BladeSweep result;
        search(result.found_, result.advance_, targets, input, dt, sampler);
        return result;
    }

    /// The second half. Only the touches that `judge` accepts count or block; with no judge, all do.
    BladeOutput commit(const BladeSweep& sweep, BladeJudge judge = {}) {
        const bool current = sweep.error() || sweep.advance_.revision == state_.revision;
        BladeOutput out = current ? sweep.found_ : BladeOutput{};
        if (current) {
            record(out, sweep.advance_, judge);
        } else {
            out.error = {ErrorCode::contradiction, "sweep", "was made before the blade last changed"};
        }
        return out;
    }

private:
    void search(BladeOutput& out, detail::BladeAdvance& advance, const BladeTargets& targets, const BladeInput& input,
                float dt, BladeSampler sampler) const {
        if (!detail::is_sound(input, dt)) {
            out.error = detail::blade_input_fault(input, dt);
            return;
        }
        const BladeKnot end = detail::end_knot(input, dt, settings_, state_.history);
        if (!is_usable(end.pose.position)) {
            out.error = {ErrorCode::out_of_range, "base", "puts the weapon too far from the origin"};
            return;
        }
        advance.attack = input.attack.id;
        advance.revision = state_.revision;
        advance.continues = can_sweep_to(end, input.attack.id);
        const bool same_attack = input.attack.id == state_.attack;
        const std::optional<detail::BladeInterval> window = detail::open_part(input.attack, dt);
        if (window && !(same_attack && state_.stopped)) {
            const Span<const BladeKnot> history(state_.history.data(), advance.continues ? state_.history.size() : 0);
            trace(out, *window, input, history, end, sampler);
            if (!out.error) {
                detail::BladeTargetSweep(settings_, same_attack ? &state_.victims : nullptr, input.filter, dt, out)
                    .run(targets);
            }
        }
        if (out.error) {
            out.events.clear();
            out.path.knots.clear();
            out.limits = {};
        }
        advance.end = end;
    }

    /// Whether the last pose is that of the tick before. A game may step a blade only while it attacks, so when one
    /// attack follows straight on another, any time may have passed.
    [[nodiscard]] bool can_sweep_to(const BladeKnot& end, std::uint32_t attack) const {
        const bool follows_on = state_.attack != 0 && attack != 0 && attack != state_.attack;
        return !missed_a_step_ && !follows_on && !state_.history.empty() &&
               !detail::is_jump(state_.history[0], end, end.time, settings_);
    }

    void trace(BladeOutput& out, const detail::BladeInterval& window, const BladeInput& input,
               Span<const BladeKnot> history, const BladeKnot& end, BladeSampler sampler) const {
        BladePath& path = out.path;
        path.capsules = settings_.capsules;
        path.origin = end.pose.position;
        path.start_time = window.from;
        path.end_time = window.to;
        path.tolerance = settings_.tolerance;
        path.attack = input.attack.id;
        path.wielder = input.filter.ignored_owner;
        if (sampler) {
            detail::follow_sampler(out, settings_, sampler);
        } else {
            const detail::PathFit fit = detail::follow_history(path, settings_, input.placement, history, end);
            out.limits.path_coarse = fit == detail::PathFit::coarse;
        }
    }

    /// Cuts the candidates in `out` down to those that count, and moves the state on.
    void record(BladeOutput& out, const detail::BladeAdvance& advance, BladeJudge judge) {
        missed_a_step_ = static_cast<bool>(out.error);
        if (out.error) {
            return;
        }
        if (advance.attack != state_.attack) {
            state_.attack = advance.attack;
            state_.stopped = false;
            state_.victims.clear();
        }
        if (!advance.continues) {
            state_.history.clear();
        }
        state_.history.erase(1);
        state_.history.insert(0, advance.end);
        ++state_.revision;
        for (BladeVictim& victim : state_.victims) {
            victim.since = minimum(victim.since + advance.end.time, max_time_step);
        }
        for (std::size_t i = 0; i < out.events.size();) {
            if (!state_.stopped && count(out, out.events[i], advance.end.time, judge)) {
                ++i;
            } else {
                out.events.erase(i);
            }
        }
    }

    /// Records one event, if it counts. The judge hears only of those that would.
    bool count(BladeOutput& out, BladeEvent& event, float dt, BladeJudge judge) {
        if (event.kind != BladeEventKind::hit) {
            state_.stopped = !judge || judge(event);
            if (state_.stopped) {
                out.stop = out.path.pose_at(event.time);
                out.path.end_time = event.time;
            }
            return state_.stopped;
        }
        BladeVictims& victims = state_.victims;
        const std::size_t index = detail::index_of(victims, event.collider.owner);
        const bool known = index < victims.size();
        if (!known && settings_.max_victims > 0 && victims.size() >= settings_.max_victims) {
            return false;
        }
        if (!known && victims.full()) {
            out.limits.victims_full = true;
            return false;
        }
        event.repeat = known ? victims[index].hits : 0;
        if (judge && !judge(event)) {
            return false;
        }
        if (!known) {
            victims.push_back({});
        }
        victims[index] = {event.collider.owner, event.repeat + 1, dt - event.time};
        return true;
    }

    BladeSettings settings_;
    BladeState state_;
    bool missed_a_step_ = false; ///< The last step was refused, so the pose in the state is older than a tick.
};

} // namespace whipcord
