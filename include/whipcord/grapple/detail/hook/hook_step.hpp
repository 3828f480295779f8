// One hook during one step: it joins the state machine, the rope's path and the swing.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/error.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "../swing/rope.hpp"
#include "../swing/sub_steps.hpp"
#include "../swing/winch.hpp"
#include "anchor_motion.hpp"
#include "calls.hpp"
#include "look_ahead.hpp"
#include "phases.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

/// Unless `MayBend`, all that a bending rope needs is compiled out.
template <bool MayBend> class HookStep {
public:
    /// The caller puts `state` back if `output` or `query` has an error. `rope` starts empty.
    HookStep(const GrappleSettings& settings, GrappleState& state, const GrappleInput& input, CheckedQuery& query,
             GrappleOutput& output, SwingRope& rope)
        : phases_(settings, state, input, query, output), settings_(settings), state_(state), input_(input),
          query_(query), output_(output), rope_(rope) {}

    /// Moves the phase on, and finds the route that the rope takes. `path` is null for a straight rope.
    void begin(BendingPath* path, float dt) {
        phases_.advance(dt);
        if (MayBend && path != nullptr) {
            bend(*path, dt);
        } else if (on_rope(state_.phase)) {
            anchor_velocity_ = anchor_velocity();
            take({state_.hook, anchor_velocity_}, dt);
        }
    }

    [[nodiscard]] const GrappleState& state() const { return state_; }

    /// `velocity` with the boost that letting go has earned, if any.
    [[nodiscard]] glm::vec3 boosted(const glm::vec3& velocity) const {
        if (!earned_boost_) {
            return velocity;
        }
        const glm::vec3 relative = velocity - rope_.pivot_velocity;
        const glm::vec3 outward = normalise(rope_.offset);
        const glm::vec3 boost = project_on_plane(relative, outward) * (settings_.release_boost - 1.0f);
        return velocity + (assisted(relative, boost, outward, settings_.max_assisted_speed) - relative);
    }

    [[nodiscard]] bool earned_boost() const { return earned_boost_; }

    /// Whether the swing as solved is too much for the rope, which then breaks without having pulled.
    bool breaks(const SwingStep& step) {
        if (rope_.settings == nullptr || settings_.break_tension <= 0.0f ||
            breaking_load(start_, rope_, input_.player.velocity, step.first(step.dt)) <= settings_.break_tension) {
            return false;
        }
        let_go(GrappleEventKind::broke, GrappleReason::tension);
        return true;
    }

    /// Works out the rope's impulse on the anchor.
    void load_anchor(const SwingResult& result, float dt) {
        if (rope_.settings == nullptr) {
            return;
        }
        const bool bent = bends() && length_squared(route_->anchor_pull) > 0.0f;
        const glm::vec3 impulse = bent ? route_->anchor_pull * length(rope_.impulse) : rope_.impulse;
        GrappleReaction& load = output_.anchor_load;
        load.body = state_.anchor.body;
        load.part = state_.anchor.part;
        load.point = state_.hook;
        load.impulse = impulse;
        if (mass_ratio_ <= 0.0f) {
            return;
        }
        const float along = bent ? length(impulse) : dot(impulse, normalise(start_.offset));
        state_.anchor.response.expected = storable(storable(along / rope_.mass) * mass_ratio_ / result.force_time);
        if (anchor_is_dynamic()) {
            output_.reaction = output_.anchor_load;
            output_.reaction.impulse +=
                steadying_impulse(phases_.body(), state_.hook, storable(impulse), rope_.held_fraction, dt);
        }
    }

    /// Changes the swing's result where a wall or a new bend would leave the player beyond the end of a wrapping rope.
    void look_ahead(const SwingStep& step, SwingResult& result) {
        constexpr float least_share = 0.9f; // A lighter anchor comes along with the player instead.
        if (bends() && rope_.holds() && rope_.player_share > least_share) {
            RopeEnds before = ends(step.dt);
            before.length = start_.length;
            LookAhead(*path_, *route_, before, query_).correct(state_, rope_, input_.player, step, result);
        }
    }

    void finish(const SwingStep& step, const SwingResult& result) {
        const GrapplePlayer& player = input_.player;
        const float dt = step.dt;
        const glm::vec3 velocity = step.coasting() + result.velocity_change;
        if (rope_.settings != nullptr) {
            keep_pull();
            if (state_.anchor.body != BodyId::none) {
                state_.hook = storable(state_.hook + anchor_velocity_ * dt);
            }
            if (rope_.arrived) {
                let_go(GrappleEventKind::released, GrappleReason::arrived);
            } else {
                phases_.follow_speed(velocity - rope_.pivot_velocity, rope_.outward());
            }
        }
        state_.position = storable(player.position + velocity * dt);
        state_.velocity = storable(velocity);
        state_.owed_velocity = step.is_split() ? storable(result.owed_velocity) : glm::vec3(0.0f);
        state_.last_dt = dt;
        state_.teleported = false;
        state_.last_sub_step = rope_.holds() ? result.last_sub_step : 0.0f;
        state_.last_force_time = minimum(result.force_time, max_time_step);
        state_.last_acceleration = player.acceleration;
        output_.casts = query_.casts();
    }

private:
    static constexpr float on_anchor = 1e-4f;      ///< m
    static constexpr float undeclared_jump = 2.0f; ///< m of stretch that nothing foretold: a teleport.
    static constexpr float max_mass_ratio = 1e4f;  ///< Of the player to the anchor.

    [[nodiscard]] bool bends() const { return MayBend && route_; }

    void bend(BendingPath& path, float dt) {
        if (!on_rope(state_.phase) || phases_.fresh() || state_.teleported) {
            path.straighten();
        }
        if (on_rope(state_.phase) && state_.teleported && !phases_.fresh()) {
            // Nothing says which way round the world the rope would lie now.
            lose_to_teleport(distance(state_.hook, input_.player.position) - state_.rope.length);
        }
        if (on_rope(state_.phase)) {
            anchor_velocity_ = anchor_velocity();
            path_ = &path;
            route_ = path.follow(ends(dt), query_);
            if (!route_->pin || phases_.pin(*route_->pin)) {
                anchor_velocity_ = anchor_velocity();
                take(*route_, dt);
            }
        }
    }

    [[nodiscard]] glm::vec3 anchor_velocity() const {
        return state_.anchor.body == BodyId::none
                   ? glm::vec3(0.0f)
                   : velocity_of_anchor(settings_.space, phases_.body(), state_.anchor.track);
    }

    [[nodiscard]] bool anchor_is_dynamic() const {
        const glm::mat3& inertia = phases_.body().inverse_inertia;
        return state_.anchor.body != BodyId::none &&
               (phases_.body().inverse_mass > 0.0f || inertia[0].x + inertia[1].y + inertia[2].z > 0.0f);
    }

    /// Shares the pull between the player and whatever else the rope can move: the anchor, and bodies under bends.
    void weigh_bodies(const RopeRoute& route, float dt) {
        AnchorResponse& response = state_.anchor.response;
        if (!anchor_is_dynamic() && route.bend_inverse_mass <= 0.0f) {
            response = {};
            return;
        }
        const GrapplePlayer& player = input_.player;
        const glm::vec3 outward = normalise(rope_.offset);
        const glm::vec3 pull = length_squared(route.anchor_pull) > 0.0f ? route.anchor_pull : outward;
        const float inverse_mass = inverse_mass_at(phases_.body(), state_.hook, pull) + route.bend_inverse_mass;
        mass_ratio_ = minimum(inverse_mass, max_mass_ratio / player.mass) * player.mass;
        AnchorForecast forecast;
        if (const float elapsed = state_.last_force_time; response.recorded && elapsed >= min_time_step) {
            const float reeling = maximum(input_.command.reel, state_.rope.winding ? 1.0f : 0.0f);
            const float parting =
                dot(player.velocity - rope_.pivot_velocity, outward) + reeling * settings_.reel_in_speed;
            const float jolt = maximum(parting, 0.0f) / minimum(dt, max_rope_sub_step) +
                               (input_.command.zip ? settings_.zip_acceleration : 0.0f);
            const float observed = storable(dot(rope_.pivot_velocity - response.velocity, outward) / elapsed);
            forecast = forecast_anchor(response, settings_.space, {observed, storable(jolt), mass_ratio_}, elapsed);
        }
        response.velocity = storable(rope_.pivot_velocity);
        response.recorded = true;
        const float strongest = from_si(settings_.space, max_grapple_motion);
        rope_.player_share = 1.0f / (1.0f + forecast.mobility * mass_ratio_);
        rope_.pivot_acceleration = clamped(forecast.outside, -strongest, strongest);
        rope_.held_fraction = 1.0f - forecast.mobility;
    }

    void keep_pull() {
        state_.rope.tension = storable(rope_.tension);
        if (bends() && route_->ledger != nullptr && rope_.ledger) {
            *route_->ledger = *rope_.ledger;
        }
        output_.tension = rope_.tension;
        output_.winch = rope_.winch;
    }

    [[nodiscard]] RopeEnds ends(float dt) const {
        Filter solids = input_.player.filter;
        solids.sensors = Sensors::skip;
        const glm::vec3 normal = rotate(phases_.body().pose.rotation, state_.anchor.normal);
        return {settings_.space,
                solids,
                state_.hook,
                anchor_velocity_,
                normal,
                state_.anchor.body,
                input_.player.position,
                maximum(dt, state_.last_dt),
                input_.player.mass,
                state_.rope.length,
                state_.rope.tension};
    }

    void let_go(GrappleEventKind kind, GrappleReason reason) {
        phases_.let_go(kind, reason);
        rope_.settings = nullptr;
    }

    [[nodiscard]] bool overstretched(float stretch) const {
        return settings_.break_stretch > 0.0f && stretch > settings_.break_stretch;
    }

    void lose_to_teleport(float stretch) {
        const bool broke = overstretched(stretch);
        let_go(broke ? GrappleEventKind::broke : GrappleEventKind::lost,
               broke ? GrappleReason::stretch : GrappleReason::teleported);
    }

    /// The stick's directions are level, and turn with the camera.
    glm::vec3 steering() {
        const GrappleCommand& command = input_.command;
        if (length_squared(command.aim) <= min_length_squared) {
            output_.error = zero_aim();
        }
        const Space& space = settings_.space;
        const glm::vec3 right = right_of(space, normalise(command.aim));
        const glm::vec3 forward = cross(space.up, right) * handedness_sign(space);
        return limit_length(right * command.steer_right + forward * command.steer_forward, 1.0f) *
               settings_.steer_acceleration;
    }

    /// The speed that would carry the player to `max_steer_angle`, if that is less than `max_assisted_speed`.
    [[nodiscard]] float steer_speed() const {
        const glm::vec3& up = settings_.space.up;
        const float gravity = -dot(input_.player.acceleration, up);
        if (settings_.max_steer_angle <= 0.0f || gravity <= 0.0f) {
            return settings_.max_assisted_speed;
        }
        const float climb =
            -length(rope_.offset) * sine_cosine(settings_.max_steer_angle).cosine - dot(rope_.offset, up);
        return minimum(settings_.max_assisted_speed, safe_sqrt(2.0f * gravity * climb));
    }

    void take(const RopeRoute& route, float dt) {
        const GrapplePlayer& player = input_.player;
        output_.fault = route.fault;
        rope_.move_to(player.position - route.pivot);
        rope_.pivot_velocity = route.pivot_velocity;
        rope_.wrapped_length = route.wrapped_length;
        const float way = rope_.distance + route.wrapped_length;
        if (input_.command.button == GrappleButton::up) {
            earned_boost_ = state_.rope.loaded_time >= settings_.boost_charge_time && !state_.teleported;
            let_go(GrappleEventKind::released, GrappleReason::button_up);
        } else if (route.broken) {
            const bool casts = route.fault == RopeFault::out_of_casts;
            let_go(GrappleEventKind::broke, casts ? GrappleReason::out_of_casts : GrappleReason::out_of_bends);
        } else if (way < from_si(settings_.space, on_anchor)) {
            output_.error = {ErrorCode::degenerate, "player.position",
                             "is on the anchor, so the rope has no direction"};
        } else {
            fit_length(way, dt);
        }
        if (!on_rope(state_.phase) || output_.error) {
            return;
        }
        if (route.ledger != nullptr) {
            rope_.ledger = *route.ledger;
        }
        weigh_bodies(route, dt);
        rope_.settings = &settings_;
        rope_.state = &state_.rope;
        start_ = {rope_.offset, rope_.pivot_velocity, state_.rope.length};
        rope_.mass = player.mass;
        if (input_.command.steer_right != 0.0f || input_.command.steer_forward != 0.0f) {
            rope_.steering = steering();
            rope_.steer_speed = steer_speed();
            rope_.steers = length_squared(rope_.steering) > 0.0f;
        }
        rope_.reel = input_.command.reel;
        rope_.zip = input_.command.zip;
        rope_.fresh = phases_.fresh();
    }

    /// Whatever stretch the swing did not make is let out of the winch, or breaks the rope: it never becomes a launch.
    void fit_length(float way, float dt) {
        RopeState& rope = state_.rope;
        if (phases_.fresh()) {
            rope.length = storable(way);
            return;
        }
        rope.length -= clamped(rope.length - way, 0.0f, minimum(rope.intake, rope.length));
        rope.intake = 0.0f;
        const float stretch = way - rope.length;
        if (state_.last_dt <= 0.0f) {
            rope.previous_stretch = storable(stretch); // Just tied, so it has no past.
        }
        const float unforeseen = state_.last_dt > 0.0f ? stretch - maximum(rope.stretch, 0.0f) : 0.0f;
        const bool jumped = state_.teleported || unforeseen > from_si(settings_.space, undeclared_jump);
        if (overstretched(stretch) || (jumped && way > maximum(settings_.range, rope.length))) {
            lose_to_teleport(stretch);
        } else if (jumped) {
            rope.length = storable(maximum(rope.length, way));
            rope.previous_stretch = storable(way - rope.length);
        } else {
            guard_winch(stretch, dt);
        }
    }

    void guard_winch(float stretch, float dt) {
        const GrapplePlayer& player = input_.player;
        const bool blocked = stretch > -from_si(settings_.space, on_anchor) &&
                             player_blocked(settings_.space, state_, player, rope_.offset);
        if (settings_.model == RopeModel::rigid && state_.rope.length_rate < 0.0f &&
            pace_winch(state_, settings_, input_, normalise(rope_.offset), rope_.pivot_velocity, stretch, blocked)) {
            return;
        }
        if (!blocked) {
            state_.rope.blocked_time = 0.0f;
        } else if (stall_winch(state_.rope, settings_, player.mass, stretch, dt) > 0.0f &&
                   state_.rope.length > settings_.range) {
            let_go(GrappleEventKind::lost, GrappleReason::out_of_range);
        }
    }

    GrapplePhases phases_;
    const GrappleSettings& settings_;
    GrappleState& state_;
    const GrappleInput& input_;
    CheckedQuery& query_;
    GrappleOutput& output_;
    SwingRope& rope_;
    RopeStart start_;
    glm::vec3 anchor_velocity_{0.0f};
    BendingPath* path_ = nullptr;
    std::optional<RopeRoute> route_; ///< Only for a rope that bends.
    float mass_ratio_ = 0.0f;        ///< Of the player to all else that the rope moves, were those free.
    bool earned_boost_ = false;
};

} // namespace whipcord::detail
