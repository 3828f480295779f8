// The blade's checks, and the two halves of its step.
#pragma once

#include "../blade.hpp"
#include "path/follow.hpp"
#include "sweep/event_order.hpp"
#include "sweep/target_sweep.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord {
namespace detail {

/// Whether the last pose is that of the tick before, so that the step may sweep from it.
inline bool can_sweep_to(const BladeSettings& settings, const BladeState& state, const BladeKnot& end,
                         std::uint32_t attack) {
    const bool seems_to_skip = settings.stepping == BladeStepping::detect && !state.has_idled && state.history.full();
    const bool may_skip_ticks = seems_to_skip || settings.stepping == BladeStepping::while_attacking;
    const bool next_attack = state.attack != 0 && attack != 0 && attack != state.attack;
    return !(may_skip_ticks && next_attack) && !state.history.empty() &&
           !is_jump(state.history[0], end, end.time, settings);
}

inline void trace_blade(BladeOutput& out, const BladeSettings& settings, const BladeInterval& window,
                        const BladeInput& input, Span<const BladeKnot> history, const BladeKnot& end,
                        const BladeSampler& sampler) {
    BladePath& path = out.path;
    path.capsules = settings.capsules;
    path.origin = end.pose.position;
    path.start_time = window.from;
    path.end_time = window.to;
    path.tolerance = settings.tolerance;
    path.attack = input.attack.id;
    path.wielder = input.filter.ignored_owner;
    if (sampler) {
        follow_sampler(out, settings, sampler);
    } else {
        const PathFit fit = follow_history(path, settings, input.placement, history, end);
        out.limits.path_coarse = fit == PathFit::coarse;
    }
}

/// Records one event, if it counts. The judge hears only of those that would.
inline bool count_event(const BladeSettings& settings, BladeState& state, BladeOutput& out, BladeEvent& event, float dt,
                        const BladeJudge& judge) {
    if (event.kind != BladeEventKind::hit) {
        state.stopped = !judge || judge(event);
        if (state.stopped) {
            out.stop = out.path.pose_at(event.time);
            out.path.end_time = event.time;
        }
        return state.stopped;
    }
    BladeVictims& victims = state.victims;
    const std::size_t index = index_of(victims, event.collider.owner);
    const bool known = index < victims.size();
    if (!known && settings.max_victims > 0 && victims.size() >= settings.max_victims) {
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

/// Cuts the candidates in `out` down to those that count, and moves the state on.
inline void record_step(const BladeSettings& settings, BladeState& state, BladeOutput& out, const BladeAdvance& advance,
                        const BladeJudge& judge) {
    state.has_idled = state.has_idled || advance.attack == 0;
    if (advance.attack != state.attack) {
        state.attack = advance.attack;
        state.stopped = false;
        state.victims.clear();
    }
    if (!advance.continues) {
        state.history.clear();
    }
    state.history.erase(1);
    state.history.insert(0, advance.end);
    ++state.revision;
    for (BladeVictim& victim : state.victims) {
        victim.since = minimum(victim.since + advance.end.time, max_time_step);
    }
    for (std::size_t i = 0; i < out.events.size();) {
        if (!state.stopped && count_event(settings, state, out, out.events[i], advance.end.time, judge)) {
            ++i;
        } else {
            out.events.erase(i);
        }
    }
}

inline BladeStamp stamp_of(const BladeState& state, std::uintptr_t lineage) {
    return {lineage, state.revision, state.attack, state.history.empty() ? Pose{} : state.history[0].pose};
}

inline bool is_same_stamp(const BladeStamp& a, const BladeStamp& b) {
    return a.lineage == b.lineage && a.revision == b.revision && a.attack == b.attack &&
           a.pose.position == b.pose.position && a.pose.rotation == b.pose.rotation;
}

} // namespace detail

WHIPCORD_INLINE Error validate(const BladeSettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    for (std::size_t i = 0; i < settings.capsules.size(); ++i) {
        const BladeCapsule& capsule = settings.capsules[i];
        constexpr float least_sine =
            0.1f; // Nearer to the axis, the direction across it is mostly the caller's rounding.
        if (capsule.edges != BladeEdges::none &&
            length(cross(normalise(capsule.tip - capsule.base), capsule.edge_direction)) < least_sine) {
            FieldPath name("capsules[");
            name.append_number(static_cast<double>(i)).append("].edge_direction");
            return {ErrorCode::degenerate, name.c_str(), "must point across a capsule that has a length"};
        }
    }
    return settings.capsules.empty() ? Error(ErrorCode::wrong_size, "capsules", "must hold at least one") : Error();
}

WHIPCORD_INLINE Error validate(const BladeSettings& settings, const BladeState& state) {
    if (const Error error = detail::validate_fields(settings.space, state)) {
        return error;
    }
    for (std::size_t i = 0; i < state.victims.size(); ++i) {
        if (detail::index_of(state.victims, state.victims[i].owner) != i) {
            return {ErrorCode::contradiction, "victims", "name an owner twice"};
        }
    }
    return {};
}

WHIPCORD_INLINE bool BladeSweep::add_clash(const BladePath& other) {
    const std::optional<BladeEvent> event = clash(found_.path, other);
    if (event) {
        detail::add_in_order(found_, *event);
    }
    return event.has_value();
}

WHIPCORD_INLINE Error Blade::shift_origin(const glm::vec3& offset) {
    if (const Error error = detail::validate_offset(offset)) {
        return error;
    }
    BladeHistory history = own_state().history;
    for (BladeKnot& knot : history) {
        knot.pose.position -= offset;
        if (!is_usable(knot.pose.position)) {
            return {ErrorCode::out_of_range, "offset", "takes the weapon too far from the origin"};
        }
    }
    own_state().history = history;
    ++own_state().revision;
    return {};
}

WHIPCORD_INLINE BladeOutput Blade::step(const BladeTargets& targets, const BladeInput& input, float dt,
                                        const BladeSampler& sampler) {
    BladeOutput out;
    const detail::BladeAdvance advance = search(out, targets, input, dt, sampler);
    if (!out.error) {
        detail::record_step(settings(), own_state(), out, advance, {});
    }
    return out;
}

WHIPCORD_INLINE BladeSweep Blade::sweep(const BladeTargets& targets, const BladeInput& input, float dt,
                                        const BladeSampler& sampler) const {
    BladeSweep result;
    result.advance_ = search(result.found_, targets, input, dt, sampler);
    result.stamp_ = detail::stamp_of(state(), lineage_);
    return result;
}

WHIPCORD_INLINE BladeOutput Blade::commit(const BladeSweep& sweep, const BladeJudge& judge) {
    const bool current = sweep.error() || detail::is_same_stamp(sweep.stamp_, detail::stamp_of(state(), lineage_));
    BladeOutput out = current ? sweep.found_ : BladeOutput{};
    if (!current) {
        out.error = {ErrorCode::contradiction, "sweep", "was made by another blade, or before this one last changed"};
    } else if (!out.error) {
        detail::record_step(settings(), own_state(), out, sweep.advance_, judge);
    }
    return out;
}

WHIPCORD_INLINE detail::BladeAdvance Blade::search(BladeOutput& out, const BladeTargets& targets,
                                                   const BladeInput& input, const float& dt,
                                                   const BladeSampler& sampler) const {
    if (const Error error = validate_step(input, dt)) {
        out.error = error;
        return {};
    }
    if (input.attack.closes < input.attack.opens) {
        out.error = {ErrorCode::contradiction, "attack.closes", "is before attack.opens"};
        return {};
    }
    const BladeState& now = state();
    const BladeKnot end = detail::end_knot(input, dt, settings(), now.history);
    if (!is_usable(end.pose.position)) {
        out.error = {ErrorCode::out_of_range, "base", "puts the weapon too far from the origin"};
        return {};
    }
    const bool continues = detail::can_sweep_to(settings(), now, end, input.attack.id);
    const bool same_attack = input.attack.id == now.attack;
    const std::optional<detail::BladeInterval> window = detail::open_part(input.attack, dt);
    if (window && !(same_attack && now.stopped)) {
        const Span<const BladeKnot> history(now.history.data(), continues ? now.history.size() : 0);
        detail::trace_blade(out, settings(), *window, input, history, end, sampler);
        if (!out.error) {
            detail::BladeTargetSweep(settings(), same_attack ? &now.victims : nullptr, input.filter, dt, out)
                .run(targets, input.wielder);
        }
    }
    if (out.error) {
        out.events.clear();
        out.path.knots.clear();
        out.limits = {};
    }
    return {end, continues, input.attack.id};
}

} // namespace whipcord
