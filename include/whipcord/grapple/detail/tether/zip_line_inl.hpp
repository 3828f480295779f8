// The zip line's large functions. A ridden line is a rope from one end to the other, with the rider as its only bend.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/detail/closest.hpp"
#include "../../zip_line.hpp"
#include "tied_end.hpp"

#include <cmath>
#include <optional>
#include <utility>

namespace whipcord {
namespace detail {

/// One step of a zip line. It works on a copy of the state.
class ZipLineStep {
public:
    ZipLineStep(const ZipLineSettings& settings, const ZipLineState& state, const ZipLineInput& input, float dt)
        : settings_(&settings), input_(&input), state_(state), dt_(dt) {}

    [[nodiscard]] const ZipLineState& state() const { return state_; }
    [[nodiscard]] const ZipLineOutput& output() const { return output_; }

    void run(CheckedQuery& query) {
        const Space& space = settings_->space;
        const auto first = find_end(space, settings_->gravity, input_->ends.first, query, state_.first, dt_);
        const auto second = find_end(space, settings_->gravity, input_->ends.second, query, state_.second, dt_);
        if (!first || !second || is_out_of_reach(space, *first, *second, state_.rope)) {
            part(RopeEventKind::lost);
            return;
        }
        first_ = *first;
        second_ = *second;
        const float behind = distance(first_.position, input_->rider.position);
        const float path = behind + distance(input_->rider.position, second_.position);
        output_.fraction = behind / maximum(path, 1e-9f);
        if (state_.ride == ZipLineRide::let_off && !input_->hold) {
            state_.ride = ZipLineRide::off;
        }
        output_.in_reach = state_.ride == ZipLineRide::riding || (!is_arriving() && is_in_reach());
        if (state_.ride == ZipLineRide::off && input_->hold && output_.in_reach && state_.phase == TiePhase::tied) {
            catch_line(path);
        }
        if (state_.ride == ZipLineRide::riding) {
            ride(path);
        } else {
            hang_idle();
        }
        if (state_.phase == TiePhase::cutting) {
            part(RopeEventKind::cut);
        }
    }

private:
    [[nodiscard]] float span() const { return distance(first_.position, second_.position); }
    void report(RopeEventKind kind) { output_.events.push_back({kind, state_.ties, state_.rides}); }

    void part(RopeEventKind kind) {
        report(state_.phase == TiePhase::cutting ? RopeEventKind::cut : kind);
        state_.phase = TiePhase::untied;
        state_.ride = ZipLineRide::off;
        state_.rope.tension = state_.rope.load = 0.0f;
    }

    /// Whether the rider comes within `end_distance` of an end in this step, on the way towards it.
    [[nodiscard]] bool is_arriving() const {
        constexpr float least_speed = 0.05f; // In m/s. One who hangs still beside an end stays on.
        const auto arrives_at = [&](const TiedEnd& end, const TiedEnd& other) {
            const glm::vec3 outward = normalise(end.position - other.position);
            const float speed = dot(input_->rider.velocity - end.velocity, outward);
            const float ahead = dot(end.position - input_->rider.position, outward);
            const float aside = length(project_on_plane(end.position - input_->rider.position, outward));
            const float gap = std::sqrt(square(maximum(ahead - speed * dt_, 0.0f)) + square(aside));
            return speed > from_si(settings_->space, least_speed) &&
                   (gap < settings_->end_distance || ahead < speed * dt_);
        };
        return arrives_at(first_, second_) || arrives_at(second_, first_);
    }

    /// Whether the rider passes within reach in this step. The line hangs as a parabola of about its own length.
    [[nodiscard]] bool is_in_reach() const {
        constexpr int pieces = 16;
        const float slack = maximum(state_.rope.length - span(), 0.0f);
        const glm::vec3 up = settings_->space.up;
        const float width = length(project_on_plane(second_.position - first_.position, up));
        const float steepness = span() / maximum(width, 0.1f * state_.rope.length + 1e-9f);
        const float deepest = 0.5f * state_.rope.length;
        const float sag = minimum(std::sqrt(0.375f * slack * (span() + 0.5f * slack)) * steepness, deepest);
        const glm::vec3& start = input_->rider.position;
        const glm::vec3 line_velocity = mix(first_.velocity, second_.velocity, output_.fraction);
        const glm::vec3 end = storable(start + (input_->rider.velocity - line_velocity) * dt_);
        glm::vec3 from = first_.position;
        for (int piece = 1; piece <= pieces; ++piece) {
            const float f = static_cast<float>(piece) / pieces;
            const glm::vec3 to = mix(first_.position, second_.position, f) - up * (4.0f * sag * f * (1.0f - f));
            const ClosestPair pair = closest_to_segment(start, end, from, to);
            if (distance(pair.on_segment, pair.on_other) <= settings_->reach) {
                return true;
            }
            from = to;
        }
        return false;
    }

    void catch_line(float path) {
        state_.ride = ZipLineRide::riding;
        state_.rides += 1;
        state_.rider = {};
        state_.rider.memory.last_dt = state_.first.memory.last_dt;
        state_.rider.memory.velocity = input_->rider.velocity;
        state_.give = clamped(path - maximum(state_.rope.length, span()), 0.0f, max_magnitude);
        report(RopeEventKind::caught);
    }

    void hang_idle() {
        state_.rope = {state_.rope.length, 0.0f, storable(span() - state_.rope.length)};
        state_.give = 0.0f;
        for (const auto& [end, found] : {std::pair(&state_.first, &first_), std::pair(&state_.second, &second_)}) {
            end->memory = {BodyId::none, dt_, max_time_step}; // With that span, the next step learns nothing from it.
            end->position = storable(found->position + found->velocity * dt_);
        }

        output_.first.point = first_.position;
        output_.second.point = second_.position;
    }

    void ride(float path) {
        constexpr float give_time = 0.3f; // In which the line lifts a rider who caught it from below.
        const bool arrived = input_->hold && is_arriving();
        const float line_length = state_.rope.length;
        TiedScene scene(settings_->space, dt_);
        TiedRope& rope = scene.add_rope();
        rope.points.push_back(scene.point_at(first_, state_.first.memory));
        rope.points.push_back(scene.point_at(given_end(input_->rider), state_.rider.memory));
        rope.points.push_back(scene.point_at(second_, state_.second.memory));
        rope.strain = state_.rope;
        rope.strain.length = storable(line_length + state_.give);
        rope.strain.stretch = storable(path - rope.strain.length);
        rope.parted = !input_->hold || arrived || state_.phase == TiePhase::cutting;
        rope.stiffness = settings_->stiffness / maximum(line_length, from_si(settings_->space, 0.1f));
        rope.damping_ratio = settings_->damping_ratio;
        const float kept_give = state_.give * exponential(-dt_ / give_time);
        rope.winch_rate = (kept_give - state_.give) / dt_;
        rope.break_tension = settings_->break_tension;
        rope.trolley =
            TiedTrolley{settings_->friction, input_->brake * settings_->brake_force,
                        input_->motor * settings_->motor_speed, input_->motor != 0.0f ? settings_->motor_force : 0.0f};
        scene.step();

        const TiedRopeResult& result = rope.result;
        output_.first = scene.hand_over(rope.points[0], result.first_force, state_.first, output_.pushes);
        output_.second = scene.hand_over(rope.points[2], result.last_force, state_.second, output_.pushes);
        output_.velocity_change = scene.hand_over(rope.points[1], {}, state_.rider, output_.pushes).velocity_change;
        output_.tension = result.mean_tension;
        output_.speed = result.trolley_speed;
        state_.rope = result.strain;
        state_.rope.length = line_length;
        state_.give = kept_give > from_si(settings_->space, 1e-6f) ? kept_give : 0.0f;
        if (result.parted && !rope.parted) {
            part(RopeEventKind::broke);
        } else if (result.parted && state_.phase == TiePhase::tied) {
            report(arrived ? RopeEventKind::arrived : RopeEventKind::left);
            state_.ride = arrived ? ZipLineRide::let_off : ZipLineRide::off;
            state_.rope.stretch = storable(span() - line_length);
        }
    }

    const ZipLineSettings* settings_;
    const ZipLineInput* input_;
    ZipLineState state_;
    ZipLineOutput output_{};
    float dt_;
    TiedEnd first_{};
    TiedEnd second_{};
};

} // namespace detail

WHIPCORD_INLINE Error validate(const ZipLineSettings& settings) { return detail::validate_settings(settings); }

WHIPCORD_INLINE Error validate(const ZipLineSettings& settings, const ZipLineState& state) {
    const Error error = detail::validate_fields(settings.space, state);
    return error || state.phase != TiePhase::untied || state.ride == ZipLineRide::off
               ? error
               : Error(ErrorCode::contradiction, "ride", "must be off while the line is untied");
}

WHIPCORD_INLINE Error ZipLine::attach(const CollisionQuery& world, const RopeTie& first, const RopeTie& second,
                                      float length, const MovingEnds& ends) {
    const Space& space = settings().space;
    detail::CheckedQuery query(world);
    ZipLineState next{TiePhase::tied, ZipLineRide::off, state().ties + 1};
    Error error = detail::describe_fault(space, {"length", units::metres, {0.1f, 1e4f}}, length);
    error = error ? error : detail::validate_ends(space, ends);
    error = error ? error : detail::tie_end(space, "first", first, ends.first, query, next.first);
    error = error ? error : detail::tie_end(space, "second", second, ends.second, query, next.second);
    if (!error) {
        next.rope = {length, 0.0f, detail::storable(distance(next.first.position, next.second.position) - length)};
        detail::assign_large(own_state(), next);
    }
    return error;
}

WHIPCORD_INLINE ZipLineOutput ZipLine::step(const CollisionQuery& world, const ZipLineInput& input, float dt) {
    Error error = validate_step(input, dt);
    error = error ? error : detail::validate_ends(settings().space, input.ends);
    if (!error && input.hold && input.rider.inverse_mass < detail::least_movable) {
        error = {ErrorCode::contradiction, "rider.inverse_mass", "must be positive for a rider who holds on"};
    }
    if (error || is_pause(dt) || state().phase == TiePhase::untied) {
        return {error};
    }
    detail::CheckedQuery query(world);
    detail::ZipLineStep step(settings(), state(), input, dt);
    step.run(query);
    if (query.failed()) {
        return {query.error()};
    }
    detail::assign_large(own_state(), step.state());
    return step.output();
}

WHIPCORD_INLINE void ZipLine::notify_teleport() {
    ZipLineState& own = own_state();
    own.ride = riding() ? ZipLineRide::let_off : own.ride;
    own.first.memory = own.second.memory = {};
}

WHIPCORD_INLINE Error ZipLine::shift_origin(const glm::vec3& offset) {
    const Error error = detail::validate_offset(offset);
    if (!error) {
        detail::shift_end(own_state().first, offset);
        detail::shift_end(own_state().second, offset);
        detail::shift_end(own_state().rider, offset);
    }
    return error;
}

WHIPCORD_INLINE TautRope taut_rope(const ZipLine& line) {
    const ZipLineState& state = line.state();
    TautRope rope;
    if (state.phase != TiePhase::untied) {
        rope.points.push_back(state.first.position);
        if (line.riding()) {
            rope.points.push_back(state.rider.position);
        }
        rope.points.push_back(state.second.position);
        rope.slack = line.riding() ? 0.0f : detail::slack_of(line.settings().space, state.rope.stretch);
    }
    return rope;
}

} // namespace whipcord
