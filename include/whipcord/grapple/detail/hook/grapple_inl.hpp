// The definitions behind `BasicGrapple`.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../basic_grapple.hpp"
#include "../swing/swing_hooks.hpp"
#include "../swing/winch.hpp"
#include "hook_step.hpp"
#include "shot.hpp"

#include <array>
#include <optional>

namespace whipcord {

WHIPCORD_INLINE Error validate(const GrappleSettings& settings, const GrappleState& state) {
    return detail::validate_fields(settings.space, state);
}

namespace detail {

template <class Input> WHIPCORD_COLD Error fault_in_step(const Space& space, const Input& input, float dt) {
    const Error error = validate_fields(space, input);
    return error ? error : validate_time_step(dt);
}

/// False for a pause, and for bad input, which is then named in `error`.
template <class Input> bool starts_step(const Space& space, const Input& input, const float& dt, Error& error) {
    if (all_fields_valid(space, input) && is_usable(dt) && !is_pause(dt) && dt <= max_time_step) {
        return true;
    }
    error = fault_in_step(space, input, dt);
    return false;
}

/// Puts a state back as it was, unless the step that changes it succeeds. That takes one copy fewer than to step a
/// copy.
class StateBackup {
public:
    explicit StateBackup(GrappleState& state) : state_(&state), before_(state) {}
    StateBackup(const StateBackup&) = delete;
    StateBackup& operator=(const StateBackup&) = delete;

    ~StateBackup() {
        if (state_ != nullptr) {
            assign_large(*state_, before_);
        }
    }

    void discard() { state_ = nullptr; }

private:
    GrappleState* state_;
    GrappleState before_;
};

template <bool MayBend>
GrappleOutput step_one_hook(const Hook& hook, const CollisionQuery& world, const GrappleInput& input, float dt) {
    GrappleOutput output;
    if (!starts_step(hook.settings.space, input, dt, output.error)) {
        return output;
    }
    StateBackup backup(hook.state);
    CheckedQuery query(world);
    std::array<SwingRope, 1> ropes;
    HookStep<MayBend> step(hook.settings, hook.state, input, query, output, ropes[0]);
    step.begin(hook.path, dt);
    if (output.error || query.failed()) {
        output = {query.failed() ? query.error() : output.error};
        return output;
    }
    output.velocity_change = swing_hooks(std::array{&step}, ropes, input.player, dt);
    backup.discard();
    return output;
}

WHIPCORD_FLATTEN WHIPCORD_INLINE GrappleOutput step_straight_hook(const GrappleSettings& settings, GrappleState& state,
                                                                  const CollisionQuery& world,
                                                                  const GrappleInput& input, float dt) {
    return step_one_hook<false>({settings, state}, world, input, dt);
}

WHIPCORD_INLINE GrappleOutput step_hook(const Hook& hook, const CollisionQuery& world, const GrappleInput& input,
                                        float dt) {
    return step_one_hook<true>(hook, world, input, dt);
}

WHIPCORD_INLINE GrapplePairOutput step_hooks(const Hook& first, const Hook& second, const CollisionQuery& world,
                                             const GrapplePairInput& input, float dt) {
    const Space& space = first.settings.space;
    const Space& other = second.settings.space;
    if (&first.state == &second.state) {
        return {{ErrorCode::contradiction, "second", "must not be the same grapple as first"}};
    }
    if (space.up != other.up || space.handedness != other.handedness ||
        space.units_per_metre != other.units_per_metre) {
        return {{ErrorCode::contradiction, "second.space", "must be that of first"}};
    }
    GrapplePairOutput output;
    if (!starts_step(space, input, dt, output.error)) {
        return output;
    }
    const GrappleInput first_input{input.player, input.first, input.points};
    const GrappleInput second_input{input.player, input.second, input.points};
    StateBackup first_backup(first.state);
    StateBackup second_backup(second.state);
    CheckedQuery first_query(world);
    CheckedQuery second_query(world);
    std::array<SwingRope, 2> ropes;
    HookStep<true> first_step(first.settings, first.state, first_input, first_query, output.first, ropes[0]);
    HookStep<true> second_step(second.settings, second.state, second_input, second_query, output.second, ropes[1]);
    first_step.begin(first.path, dt);
    second_step.begin(second.path, dt);
    for (const Error& error : {first_query.error(), second_query.error(), output.first.error, output.second.error}) {
        if (error) {
            return {error};
        }
    }
    output.velocity_change = swing_hooks(std::array{&first_step, &second_step}, ropes, input.player, dt);
    first_backup.discard();
    second_backup.discard();
    return output;
}

WHIPCORD_INLINE Error attach_hook(const Hook& hook, const CollisionQuery& world, const GrapplePoint& point,
                                  float length) {
    const Space& space = hook.settings.space;
    Error error = validate_fields(space, point);
    const Range lengths{from_si(space, 0.1f), hook.settings.range};
    error = error ? error : describe_fault(Space{}, {"length", units::none, lengths}, length);
    if (error) {
        return error;
    }
    CheckedQuery query(world);
    const std::optional<BodyState> body = anchor_body(query, point.body, point.part);
    if (!body) {
        return query.failed() ? query.error() : Error(ErrorCode::not_found, "body", "is not in the world");
    }
    GrappleState next{};
    next.phase = GrapplePhase::attached;
    next.shots = hook.state.shots + 1;
    next.age = max_time_step;
    next.anchor = anchor_on(*body, {point.body, point.part}, point.position, glm::vec3(0.0f));
    next.rope.length = length;
    next.hook = point.position;
    next.position = point.position;
    detail::assign_large(hook.state, next);
    return {};
}

WHIPCORD_INLINE GrapplePreview preview_shot(const GrappleSettings& settings, const CollisionQuery& world,
                                            const GrappleInput& input) {
    if (const Error error = validate_fields(settings.space, input)) {
        return {error};
    }
    CheckedQuery query(world);
    GrapplePreview shot = GrappleAim(settings, input.player, query).shoot(input.command, input.points);
    shot.casts = query.casts();
    return query.failed() ? GrapplePreview{query.error()} : shot;
}

WHIPCORD_INLINE void ease_retuned_rope(RopeState& rope, const GrappleSettings& before, const GrappleSettings& after) {
    constexpr float mass = 80.0f; // It cancels, unless the model changes.
    const float was = rope_stiffness_per_mass(before, mass);
    const float now = rope_stiffness_per_mass(after, mass);
    if (now > was && rope.stretch > 0.0f) {
        const float kept = std::sqrt(was / now);
        rope.length = storable(rope.length + rope.stretch * (1.0f - kept));
        rope.stretch *= kept;
        rope.previous_stretch *= kept;
    }
}

} // namespace detail
} // namespace whipcord
