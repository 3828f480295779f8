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
#include "calls.hpp"
#include "phases.hpp"

#include <glm/vec3.hpp>

namespace whipcord::detail {

class HookStep {
public:
    /// `state` is a copy, which the caller keeps only if neither `output` nor `query` has an error.
    HookStep(const GrappleSettings& settings, GrappleState& state, const GrappleInput& input, CheckedQuery& query,
             GrappleOutput& output)
        : phases_(settings, state, input, query, output), settings_(settings), state_(state), input_(input),
          query_(query), output_(output) {}

    /// Moves the phase on, and finds the route that the rope takes. `path` is null for a straight rope.
    void begin(BendingPath* path, float dt) {
        phases_.advance(dt);
        if (path == nullptr) {
            if (on_rope(state_.phase)) {
                take({state_.hook, anchor_velocity()}, dt);
            }
            return;
        }
        if (!on_rope(state_.phase) || phases_.fresh() || state_.teleported) {
            path->straighten();
        }
        if (on_rope(state_.phase) && state_.teleported && !phases_.fresh()) {
            // Nothing says which way round the world the rope would lie now.
            lose_to_teleport(distance(state_.hook, input_.player.position) - state_.rope.length);
        }
        if (on_rope(state_.phase)) {
            const RopeRoute route = path->follow(ends(dt), query_);
            if (!route.pin || phases_.pin(*route.pin)) {
                take(route, dt);
            }
        }
    }

    /// As it is before the swing. It has no settings if it does not hold.
    [[nodiscard]] const SwingRope& rope() const { return rope_; }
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
    bool breaks_under(const SwingRope& solved, float dt) {
        if (!rope_.holds() || settings_.break_tension <= 0.0f ||
            breaking_load(rope_, solved, input_.player.velocity, dt) <= settings_.break_tension) {
            return false;
        }
        let_go(GrappleEventKind::broke, GrappleReason::tension);
        return true;
    }

    /// `velocity` is what the host will move the player with.
    void finish(const SwingRope& solved, const glm::vec3& velocity, const glm::vec3& owed, float dt) {
        if (rope_.holds()) {
            state_.rope = solved.state;
            if (ledger_ != nullptr && solved.ledger) {
                *ledger_ = *solved.ledger;
            }
            output_.tension = solved.tension;
            output_.winch = solved.winch;
            if (rope_.player_share < 1.0f) {
                const bool bent = length_squared(anchor_pull_) > 0.0f;
                const glm::vec3 impulse = bent ? anchor_pull_ * length(solved.impulse) : solved.impulse;
                output_.reaction = {state_.anchor.body, state_.anchor.part, state_.hook, impulse};
            }
            state_.hook = storable(state_.hook + anchor_velocity() * dt);
            if (solved.arrived) {
                let_go(GrappleEventKind::released, GrappleReason::arrived);
            } else {
                phases_.follow_speed(velocity - solved.pivot_velocity, solved.offset);
            }
        }
        state_.position = storable(input_.player.position + velocity * dt);
        state_.velocity = storable(velocity);
        state_.owed_velocity = storable(owed);
        state_.last_dt = dt;
        state_.teleported = false;
        output_.casts = query_.casts();
    }

private:
    static constexpr float on_anchor = 1e-4f;      ///< m
    static constexpr float undeclared_jump = 2.0f; ///< m of stretch that nothing foretold: a teleport.
    static constexpr float max_mass_ratio = 1e4f;  ///< Of the player to the anchor.

    [[nodiscard]] glm::vec3 anchor_velocity() const {
        const float limit = from_si(settings_.space, max_grapple_motion);
        const glm::vec3 velocity = velocity_at(phases_.body(), state_.hook);
        return limit_length(storable(velocity), limit);
    }

    [[nodiscard]] float player_share() const {
        const BodyState& body = phases_.body();
        const glm::mat3& inertia = body.inverse_inertia;
        if (body.inverse_mass <= 0.0f && inertia[0].x + inertia[1].y + inertia[2].z <= 0.0f) {
            return 1.0f;
        }
        const glm::vec3 pull = length_squared(anchor_pull_) > 0.0f ? anchor_pull_ : normalise(rope_.offset);
        const float mass = input_.player.mass;
        return 1.0f / (1.0f + minimum(inverse_mass_at(body, state_.hook, pull), max_mass_ratio / mass) * mass);
    }

    [[nodiscard]] RopeEnds ends(float dt) const {
        Filter solids = input_.player.filter;
        solids.sensors = Sensors::skip;
        const glm::vec3 normal = rotate(phases_.body().pose.rotation, state_.anchor.normal);
        return {settings_.space,        solids, state_.hook, anchor_velocity(), normal, state_.anchor.body,
                input_.player.position, dt};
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
        if (command.steer_right == 0.0f && command.steer_forward == 0.0f) {
            return glm::vec3(0.0f);
        }
        if (length_squared(command.aim) <= min_length_squared) {
            output_.error = zero_aim();
        }
        const Space& space = settings_.space;
        const glm::vec3 right = right_of(space, normalise(command.aim));
        const glm::vec3 forward = cross(space.up, right) * handedness_sign(space);
        return limit_length(right * command.steer_right + forward * command.steer_forward, 1.0f) *
               settings_.steer_acceleration;
    }

    void take(const RopeRoute& route, float dt) {
        const GrapplePlayer& player = input_.player;
        output_.fault = route.fault;
        rope_.offset = player.position - route.pivot;
        rope_.pivot_velocity = route.pivot_velocity;
        rope_.wrapped_length = route.wrapped_length;
        const float way = length(rope_.offset) + route.wrapped_length;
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
        anchor_pull_ = route.anchor_pull;
        ledger_ = route.ledger;
        if (ledger_ != nullptr) {
            rope_.ledger = *ledger_;
        }
        rope_.player_share = player_share();
        rope_.settings = &settings_;
        rope_.state = state_.rope;
        rope_.mass = player.mass;
        rope_.steering = steering();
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
    SwingRope rope_{};
    glm::vec3 anchor_pull_{0.0f};
    RopeLedger* ledger_ = nullptr;
    bool earned_boost_ = false;
};

} // namespace whipcord::detail
