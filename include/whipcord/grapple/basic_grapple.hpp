// The grappling hook.
#pragma once

#include "../core/collision_query.hpp"
#include "../core/detail/checked_query.hpp"
#include "../core/error.hpp"
#include "../core/validate.hpp"
#include "aim.hpp"
#include "detail/hook/hook_step.hpp"
#include "detail/swing/swing_hooks.hpp"
#include "detail/swing/winch.hpp"
#include "input.hpp"
#include "output.hpp"
#include "path.hpp"
#include "settings.hpp"
#include "state.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord {

template <class Path> class BasicGrapple;

template <class Path>
GrapplePairOutput step_pair(BasicGrapple<Path>& first, BasicGrapple<Path>& second, const CollisionQuery& world,
                            const GrapplePairInput& input, float dt);

/// A value: a copy is a snapshot. `Path` says how the rope runs from the anchor to the player (see path.hpp).
template <class Path> class BasicGrapple {
public:
    using Settings = typename Path::Settings;
    using State = typename detail::GrappleStateOf<Path>::Type;

    /// Takes effect on the next step, and keeps the state. A stretched rope that is made stiffer pays out a little.
    Error configure(const Settings& settings) {
        Error error = detail::validate_settings(settings);
        error = error ? error : detail::grapple_contradiction(settings);
        if (!error) {
            detail::ease_retuned_rope(state_.rope, settings_, settings);
            settings_ = settings;
        }
        return error;
    }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] GrapplePhase phase() const { return state_.phase; }

    Error restore(const State& state) {
        Error error = detail::validate_fields(settings_.space, state);
        if constexpr (Path::bends) {
            error = error ? error : Path::validate(state.path);
        }
        if (!error) {
            state_ = state;
        }
        return error;
    }

    /// Subtracts `offset` from every position.
    Error shift_origin(const glm::vec3& offset) {
        if (const Error error = detail::validate_offset(offset)) {
            return error;
        }
        State next = state_;
        next.hook -= offset;
        next.position -= offset;
        if (next.anchor.body == BodyId::none) {
            next.anchor.point -= offset;
        }
        if constexpr (Path::bends) {
            Path::shift_origin(next.path, offset);
        }
        return restore(next);
    }

    /// The player has been moved in one jump. The next step lets out rope to reach them, or lets go if they are out
    /// of range or the rope wraps.
    void notify_teleport() {
        state_.teleported = true;
        state_.owed_velocity = glm::vec3(0.0f);
    }

    /// Ties a rope of `length` to `point` with no shot and no event, for a script or a level that starts in mid-swing.
    /// The next command's button must be `held`.
    Error attach(const CollisionQuery& world, const GrapplePoint& point, float length) {
        const Space& space = settings_.space;
        Error error = detail::validate_fields(space, point);
        const Range lengths{from_si(space, 0.1f), settings_.range};
        error = error ? error : detail::describe_fault(Space{}, {"length", units::none, lengths}, length);
        if (error) {
            return error;
        }
        detail::CheckedQuery query(world);
        const std::optional<BodyState> body = detail::anchor_body(query, point.body, point.part);
        if (!body) {
            return query.failed() ? query.error() : Error(ErrorCode::not_found, "body", "is not in the world");
        }
        State next{};
        next.phase = GrapplePhase::attached;
        next.shots = state_.shots + 1;
        next.age = max_time_step;
        next.anchor = detail::anchor_on(*body, {point.body, point.part}, point.position, glm::vec3(0.0f));
        next.rope.length = length;
        next.hook = point.position;
        next.position = point.position;
        state_ = next;
        return {};
    }

    /// What a shot would do now, whatever the button. For the reticle.
    [[nodiscard]] GrapplePreview preview(const CollisionQuery& world, const GrappleInput& input) const {
        if (const Error error = detail::validate_fields(settings_.space, input)) {
            return {error};
        }
        detail::CheckedQuery query(world);
        GrapplePreview shot = detail::GrappleAim(settings_, input.player, query).shoot(input.command, input.points);
        shot.casts = query.casts();
        return query.failed() ? GrapplePreview{query.error()} : shot;
    }

    /// One tick, before the host integrates `v += acceleration * dt + velocity_change; x += v * dt`.
    GrappleOutput step(const CollisionQuery& world, const GrappleInput& input, float dt) {
        const bool sound = detail::plainly_sound(settings_.space, input.player) && detail::plainly_sound(input.command);
        GrappleOutput output{sound ? detail::validate_time_step(dt) : detail::validate_fields(settings_.space, input)};
        if (output.error || dt < min_time_step) {
            return output;
        }
        State next = state_;
        detail::CheckedQuery query(world);
        detail::HookStep hook(settings_, next, input, query, output);
        hook.begin<Path>(settings_, next, dt);
        if (output.error || query.failed()) {
            output = {query.failed() ? query.error() : output.error};
            return output;
        }
        output.velocity_change = detail::swing_hooks<1>({&hook}, input.player, dt);
        state_ = next;
        return output;
    }

private:
    friend GrapplePairOutput step_pair<>(BasicGrapple&, BasicGrapple&, const CollisionQuery&, const GrapplePairInput&,
                                         float);

    Settings settings_{};
    State state_{};
};

using Grapple = BasicGrapple<StraightPath>;

/// One tick of two hooks on one body, in place of a `step` of each. An error leaves both as they were.
template <class Path>
GrapplePairOutput step_pair(BasicGrapple<Path>& first, BasicGrapple<Path>& second, const CollisionQuery& world,
                            const GrapplePairInput& input, float dt) {
    const Space& space = first.settings_.space;
    const Space& other = second.settings_.space;
    if (&first == &second) {
        return {{ErrorCode::contradiction, "second", "must not be the same grapple as first"}};
    }
    if (space.up != other.up || space.handedness != other.handedness ||
        space.units_per_metre != other.units_per_metre) {
        return {{ErrorCode::contradiction, "second.space", "must be that of first"}};
    }
    const bool sound = detail::plainly_sound(space, input.player) && detail::plainly_sound(input.first) &&
                       detail::plainly_sound(input.second);
    GrapplePairOutput output{sound ? detail::validate_time_step(dt) : detail::validate_fields(space, input)};
    if (output.error || dt < min_time_step) {
        return output;
    }
    const GrappleInput first_input{input.player, input.first, input.points};
    const GrappleInput second_input{input.player, input.second, input.points};
    auto first_next = first.state_;
    auto second_next = second.state_;
    detail::CheckedQuery first_query(world);
    detail::CheckedQuery second_query(world);
    detail::HookStep first_hook(first.settings_, first_next, first_input, first_query, output.first);
    detail::HookStep second_hook(second.settings_, second_next, second_input, second_query, output.second);
    first_hook.begin<Path>(first.settings_, first_next, dt);
    second_hook.begin<Path>(second.settings_, second_next, dt);
    for (const Error& error : {first_query.error(), second_query.error(), output.first.error, output.second.error}) {
        if (error) {
            return {error};
        }
    }
    output.velocity_change = detail::swing_hooks<2>({&first_hook, &second_hook}, input.player, dt);
    first.state_ = first_next;
    second.state_ = second_next;
    return output;
}

} // namespace whipcord
