// The tether's large functions.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../tether.hpp"
#include "../../wrapping.hpp"
#include "../wrap/route_rope.hpp"
#include "tied_end.hpp"

#include <cstddef>
#include <optional>

namespace whipcord {
namespace detail {

static_assert(max_joined_tethers <= max_tied_ropes && 2 + max_tether_pulleys <= max_bodies_on_rope);

/// One tether during a step. It works on a copy of the state.
class TetherStep {
public:
    TetherStep(const TetherSettings& settings, const TetherState& state, const TetherInput& input, CheckedQuery& query)
        : settings_(&settings), input_(&input), query_(&query), state_(state) {}

    [[nodiscard]] TetherState& state() { return state_; }
    [[nodiscard]] const TetherOutput& output() const { return output_; }

    /// Finds both ends. False if the rope has lost one.
    bool find_ends(float dt) {
        const Space& space = settings_->space;
        const auto first = find_end(space, settings_->gravity, input_->ends.first, *query_, state_.first, dt);
        const auto second = find_end(space, settings_->gravity, input_->ends.second, *query_, state_.second, dt);
        if (!first || !second || is_out_of_reach(space, *first, *second, state_.rope)) {
            return false;
        }
        first_ = *first;
        second_ = *second;
        if (first_.teleported || second_.teleported || (!settings_->wraps && state_.path.laid)) {
            state_.path = {};
        }
        return true;
    }

    /// Moves the bends to suit the ends.
    Error route(float dt) {
        if (!settings_->wraps) {
            return {};
        }
        RopeEnds ends{settings_->space, input_->filter};
        for (const TiedEnd* end : {&first_, &second_}) {
            if ((end->movable() || end->given) && end->id != BodyId::none && !ignore(ends.filter, end->id)) {
                return {ErrorCode::wrong_size, "filter.ignored_bodies", "must leave room for the bodies at the ends"};
            }
        }
        const bool on_surface = !first_.movable() && !first_.given;
        ends.anchor = first_.position;
        ends.anchor_velocity = first_.velocity;
        ends.anchor_normal = on_surface ? first_.normal : glm::vec3(0.0f);
        ends.anchor_body = on_surface ? first_.id : BodyId::none;
        ends.body =
            storable(second_.position + second_.normal * (second_.movable() ? 0.0f : settings_->wrap.clearance()));
        ends.dt = dt;
        WrapSettings wrap = settings_->wrap;
        wrap.overflow = WrapOverflow::break_rope; // The router then leaves the ends where they are tied.
        const std::uint32_t casts_before = query_->casts();
        output_.fault = route_rope(state_.path, wrap, ends, *query_).fault;
        output_.casts = query_->casts() - casts_before;
        return {};
    }

    [[nodiscard]] float path_length() const {
        float total = 0.0f;
        glm::vec3 from = first_.position;
        for (const RopeBend& bend : state_.path.bends) {
            total += distance(from, bend.position);
            from = bend.position;
        }
        return storable(total + distance(from, second_.position));
    }

    /// Adds the rope to the scene, if it is up.
    Error enter(TiedScene& scene, float dt) {
        if (state_.phase == TiePhase::untied) {
            return {};
        }
        if (!find_ends(dt)) {
            part(state_.phase == TiePhase::cutting ? RopeEventKind::cut : RopeEventKind::lost);
            return {};
        }
        if (const Error error = route(dt)) {
            return error;
        }
        rope_ = &scene.add_rope();
        rope_->points.push_back(scene.point_at(first_, state_.first.memory));
        add_bends(scene);
        rope_->points.push_back(scene.point_at(second_, state_.second.memory));
        rope_->strain = state_.rope;
        rope_->strain.stretch = storable(path_length() - state_.path.give - state_.rope.length);
        rope_->parted = state_.phase == TiePhase::cutting ||
                        (output_.fault != RopeFault::none && settings_->wrap.overflow == WrapOverflow::break_rope);
        rope_->stiffness = settings_->stiffness;
        rope_->damping_ratio = settings_->damping_ratio;
        rope_->winch_rate = -input_->reel * settings_->winch_speed;
        rope_->winch_force = settings_->winch_force;
        rope_->min_length = settings_->min_length;
        rope_->max_length = settings_->max_length;
        rope_->break_tension = settings_->break_tension;
        return {};
    }

    /// Takes the results from a scene that has been stepped.
    void finish_step(TiedScene& scene) {
        if (rope_ == nullptr) {
            return;
        }
        const TiedRopeResult& result = rope_->result;
        output_.first = scene.hand_over(rope_->points[0], result.first_force, state_.first, output_.pushes);
        output_.second = scene.hand_over(rope_->points.back(), result.last_force, state_.second, output_.pushes);
        for (std::size_t i = 0; i < pulley_points_.size(); ++i) {
            scene.hand_over(rope_->points[pulley_points_[i]], state_.pulleys[i], output_.pushes);
        }
        output_.tension = result.mean_tension;
        if (result.stalled) {
            output_.winch = WinchStatus::stalled;
        } else if (result.strain.length != state_.rope.length) {
            output_.winch =
                result.strain.length < state_.rope.length ? WinchStatus::reeling_in : WinchStatus::reeling_out;
        }
        state_.rope = result.strain;
        if (result.parted) {
            part(state_.phase == TiePhase::cutting ? RopeEventKind::cut : RopeEventKind::broke);
        }
    }

private:
    static bool ignore(Filter& filter, BodyId body) {
        for (const BodyId ignored : filter.ignored_bodies) {
            if (ignored == body) {
                return true;
            }
        }
        return filter.ignored_bodies.push_back(body);
    }

    void part(RopeEventKind kind) {
        output_.events.push_back({kind, state_.ties});
        state_.phase = TiePhase::untied;
        state_.rope.tension = state_.rope.load = 0.0f;
    }

    template <class List> static std::size_t index_of(const List& pulleys, BodyId body) {
        std::size_t index = 0;
        while (index < pulleys.size() && pulleys[index].body != body) {
            ++index;
        }
        return index;
    }

    void add_bends(TiedScene& scene) {
        const auto known = state_.pulleys;
        state_.pulleys.clear();
        TiedEnd under;
        under.gravity = settings_->space.up * -settings_->gravity;
        for (const RopeBend& bend : state_.path.bends) {
            if (bend.body != under.id || bend.part != under.part) {
                under.id = bend.body;
                under.part = bend.part;
                under.body =
                    bend.body == BodyId::none ? BodyState{} : query_->body(bend.body, bend.part).value_or(BodyState{});
            }
            under.position = bend.position;
            under.velocity =
                bounded(velocity_at(under.body, bend.position), from_si(settings_->space, TiedBody::top_speed));
            TiedPoint point{under.position, under.velocity};
            if (const std::size_t seen = index_of(state_.pulleys, bend.body); seen < state_.pulleys.size()) {
                point.body = rope_->points[pulley_points_[seen]].body;
            } else if (under.movable() && bend.support != BendSupport::loose && !state_.pulleys.full()) {
                const std::size_t old = index_of(known, bend.body);
                state_.pulleys.push_back(old < known.size() ? known[old] : RopeBodyState{bend.body});
                pulley_points_.push_back(rope_->points.size());
                point = scene.point_at(under, state_.pulleys.back());
            }
            rope_->points.push_back(point);
        }
    }

    const TetherSettings* settings_;
    const TetherInput* input_;
    CheckedQuery* query_;
    TetherState state_;
    TetherOutput output_{};
    TiedEnd first_{};
    TiedEnd second_{};
    TiedRope* rope_ = nullptr;
    FixedVector<std::size_t, max_tether_pulleys> pulley_points_{};
};

inline Error validate_tether_input(const Space& space, const TetherInput& input) {
    const Error error = validate_fields(space, input);
    return error ? error : validate_ends(space, input.ends);
}

inline Error validate_tether_ties(const TetherSettings& settings, const TetherTies& ties) {
    if (ties.via.size() > (settings.wraps ? settings.wrap.max_bends : 0)) {
        return {ErrorCode::wrong_size, "via", "needs a tether that wraps, with a bend for each point"};
    }
    Error error =
        ties.length ? describe_fault(settings.space, {"length", units::metres, {0.01f, 1e4f}}, *ties.length) : Error();
    for (const glm::vec3& point : ties.via) {
        error = error ? error : describe_fault(settings.space, {"via"}, point);
    }
    return error;
}

inline Error validate_tether_steps(Span<Tether> tethers, Span<const TetherInput> inputs, const float& dt) {
    if (tethers.size() > max_joined_tethers || inputs.size() != tethers.size()) {
        return {ErrorCode::wrong_size, "tethers", "must be at most max_joined_tethers, with one input for each"};
    }
    Error error = validate_time_step(dt);
    for (std::size_t i = 0; i < tethers.size() && !error; ++i) {
        const Space& space = tethers[i].settings().space;
        error = space.units_per_metre == tethers[0].settings().space.units_per_metre
                    ? validate_tether_input(space, inputs[i])
                    : Error(ErrorCode::contradiction, "space", "must be the same for tethers that step together");
    }
    return error;
}

} // namespace detail

WHIPCORD_INLINE Error validate(const TetherSettings& settings) {
    const Error error = detail::validate_settings(settings);
    return error || settings.min_length <= settings.max_length
               ? error
               : Error(ErrorCode::contradiction, "max_length", "must be at least min_length");
}

WHIPCORD_INLINE Error validate(const TetherSettings& settings, const TetherState& state) {
    const Error error = detail::validate_fields(settings.space, state);
    return error ? error : WrappingPath::validate(state.path);
}

WHIPCORD_INLINE Error Tether::attach(const CollisionQuery& world, const TetherTies& ties, const TetherInput& input) {
    constexpr int most_tightenings = 64;
    constexpr float tightening_time = 1.0f / 30.0f;
    const Space& space = settings().space;
    detail::CheckedQuery query(world);
    detail::TetherStep step(settings(), {TiePhase::tied, state().ties + 1}, input, query);
    TetherState& next = step.state();
    Error error = detail::validate_tether_input(space, input);
    error = error ? error : detail::validate_tether_ties(settings(), ties);
    error = error ? error : detail::tie_end(space, "first", ties.first, input.ends.first, query, next.first);
    error = error ? error : detail::tie_end(space, "second", ties.second, input.ends.second, query, next.second);
    if (error || !step.find_ends(tightening_time)) {
        return error ? error : query.failed() ? query.error() : Error(ErrorCode::not_found, "ties", "name no body");
    }
    if (!ties.via.empty()) {
        next.path.laid = true;
        next.path.start.position = next.first.position;
        next.path.end = next.second.position;
        for (const glm::vec3& point : ties.via) {
            next.path.bends.push_back({point});
        }
    }
    float last_length = -1.0f;
    for (int round = 0; round < most_tightenings && !error && step.path_length() != last_length; ++round) {
        last_length = step.path_length();
        error = step.route(tightening_time);
    }
    if (error || query.failed()) {
        return error ? error : query.error();
    }
    next.path.give = 0.0f;
    next.rope.length = ties.length.value_or(step.path_length());
    next.rope.stretch = step.path_length() - next.rope.length;
    detail::assign_large(own_state(), next);
    return {};
}

WHIPCORD_INLINE Error step_tethers(const CollisionQuery& world, Span<Tether> tethers, Span<const TetherInput> inputs,
                                   float dt, Span<TetherOutput> outputs) {
    const auto give_all = [&](const Error& error) {
        for (TetherOutput& output : outputs) {
            output = {error};
        }
        return error;
    };
    if (outputs.size() != tethers.size()) {
        return give_all({ErrorCode::wrong_size, "outputs", "must have one item for each tether"});
    }
    if (const Error error = detail::validate_tether_steps(tethers, inputs, dt);
        error || is_pause(dt) || tethers.empty()) {
        return give_all(error);
    }
    detail::CheckedQuery query(world);
    detail::TiedScene scene(tethers[0].settings().space, dt);
    detail::RawItems<detail::TetherStep, max_joined_tethers> steps;
    for (std::size_t i = 0; i < tethers.size(); ++i) {
        new (&steps[i]) detail::TetherStep(tethers[i].settings(), tethers[i].state(), inputs[i], query);
        if (const Error error = steps[i].enter(scene, dt); error || query.failed()) {
            return give_all(error ? error : query.error());
        }
    }
    scene.step();
    for (std::size_t i = 0; i < tethers.size(); ++i) {
        steps[i].finish_step(scene);
        detail::assign_large(tethers[i].own_state(), steps[i].state());
        outputs[i] = steps[i].output();
    }
    return {};
}

WHIPCORD_INLINE TetherOutput Tether::step(const CollisionQuery& world, const TetherInput& input, float dt) {
    TetherOutput output;
    output.error = step_tethers(world, {this, 1}, {&input, 1}, dt, {&output, 1});
    return output;
}

WHIPCORD_INLINE void Tether::notify_teleport() {
    TetherState& own = own_state();
    own.first.memory = own.second.memory = {};
    own.path = {};
    own.pulleys.clear();
}

WHIPCORD_INLINE Error Tether::shift_origin(const glm::vec3& offset) {
    const Error error = detail::validate_offset(offset);
    if (!error) {
        detail::shift_end(own_state().first, offset);
        detail::shift_end(own_state().second, offset);
        WrappingPath::shift_origin(own_state().path, offset);
    }
    return error;
}

WHIPCORD_INLINE TautRope taut_rope(const Tether& tether) {
    const TetherState& state = tether.state();
    TautRope rope;
    if (state.phase != TiePhase::untied) {
        detail::assign_large(
            rope, detail::taut_rope_over(state.first.position, state.first.seen, state.path, state.second.position));
        rope.slack = detail::slack_of(tether.settings().space, state.rope.stretch);
    }
    return rope;
}

} // namespace whipcord
