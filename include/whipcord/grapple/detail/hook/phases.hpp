// The grapple's state machine: from a press to a hook that holds, and from letting go to a rope that is home.
#pragma once

#include "../../../core/collision_query.hpp"
#include "../../../core/compiled.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../../core/pose.hpp"
#include "../../../core/vector.hpp"
#include "../../input.hpp"
#include "../../output.hpp"
#include "../../path.hpp"
#include "../../settings.hpp"
#include "../../state.hpp"
#include "anchor_motion.hpp"
#include "shot.hpp"

#include <glm/vec3.hpp>

#include <optional>

namespace whipcord::detail {

inline bool hook_is_out(GrapplePhase phase) { return phase == GrapplePhase::flying || on_rope(phase); }

/// The body that an anchor is on. The world itself is one that stands at the origin.
inline std::optional<BodyState> anchor_body(CheckedQuery& query, BodyId body, PartId part) {
    if (body == BodyId::none) {
        return BodyState{};
    }
    return query.body(body, part);
}

inline GrappleAnchor anchor_on(const BodyState& body, const Collider& collider, const glm::vec3& point,
                               const glm::vec3& normal) {
    return {collider.body,
            collider.part,
            storable(to_local(body.pose, point)),
            unrotate(body.pose.rotation, normal),
            body.teleport_count,
            {storable(point)}};
}

/// Lives for one step.
class GrapplePhases {
public:
    GrapplePhases(const GrappleSettings& settings, GrappleState& state, const GrappleInput& input, CheckedQuery& query,
                  GrappleOutput& output)
        : settings_(settings), state_(state), input_(input), query_(query), output_(output),
          body_(hook_is_out(state.phase) ? anchor_body(query, state.anchor.body, state.anchor.part) : std::nullopt) {}

    /// Everything before the rope pulls. If the hook then holds, `state.hook` and `body()` are those of this moment.
    void advance(float dt) {
        state_.age = aged(state_.age, dt);
        const bool cut = state_.cutting && hook_is_out(state_.phase);
        state_.cutting = false;
        if (cut) {
            let_go(GrappleEventKind::cut, GrappleReason::cut);
        }
        if (input_.command.button == GrappleButton::pressed) {
            press();
        }
        if (cut) {
            return; // A new shot waits for the next step, or its events would not fit.
        }
        const bool waiting = state_.phase == GrapplePhase::aiming || state_.phase == GrapplePhase::flying;
        if (waiting && input_.command.button == GrappleButton::up) {
            change(GrappleEventKind::cancelled, GrappleReason::button_up, GrapplePhase::free);
        }
        if (state_.phase == GrapplePhase::aiming && state_.age >= settings_.aim_time) {
            fire(aim());
        }
        if (state_.phase == GrapplePhase::flying) {
            fly(dt);
        } else if (state_.phase == GrapplePhase::retracting) {
            retract(dt);
        } else if (on_rope(state_.phase) && !fresh_) {
            follow_anchor(dt);
        }
    }

    WHIPCORD_COLD void let_go(GrappleEventKind kind, GrappleReason reason) {
        change(kind, reason, GrapplePhase::retracting);
        state_.rope = {storable(distance(state_.hook, input_.player.position))};
    }

    /// Makes a bend the anchor. False if its body is gone, and the rope with it.
    WHIPCORD_COLD bool pin(const RopePin& pin) {
        body_ = anchor_body(query_, pin.body, pin.part);
        if (!body_) {
            let_go(GrappleEventKind::lost, GrappleReason::anchor_gone);
            return false;
        }
        state_.anchor = anchor_on(body(), {pin.body, pin.part}, pin.point, pin.normal);
        state_.hook = storable(pin.point);
        state_.rope.length = maximum(state_.rope.length - pin.length, 0.0f);
        return true;
    }

    /// Both are the player's, from the pivot. `outward` has length 1.
    void follow_speed(const glm::vec3& velocity, const glm::vec3& outward) {
        const float across_squared = length_squared(cross(outward, velocity));
        const auto faster_than = [&](float speed) { return across_squared > square(speed); };
        const float ends_at = settings_.swing_speed - settings_.swing_hysteresis;
        if (state_.phase == GrapplePhase::attached && faster_than(settings_.swing_speed)) {
            change(GrappleEventKind::swing_started, GrappleReason::speed, GrapplePhase::swinging);
        } else if (state_.phase == GrapplePhase::swinging && !faster_than(ends_at)) {
            change(GrappleEventKind::swing_ended, GrappleReason::speed, GrapplePhase::attached);
            ++state_.swings;
        }
    }

    [[nodiscard]] const BodyState& body() const { return *body_; }
    [[nodiscard]] bool fresh() const { return fresh_; } ///< The hook took hold in this step.

private:
    void report(GrappleEventKind kind, GrappleReason reason, GrapplePhase to, const glm::vec3& position, BodyId body) {
        const bool repeats = kind == GrappleEventKind::swing_started || kind == GrappleEventKind::swing_ended;
        const std::uint32_t repeat = repeats ? state_.swings : 0;
        output_.events.push_back({kind, reason, state_.phase, to, position, body, state_.shots, repeat});
        state_.phase = to;
    }

    WHIPCORD_COLD void change(GrappleEventKind kind, GrappleReason reason, GrapplePhase to) {
        report(kind, reason, to, state_.hook, state_.anchor.body);
    }

    void miss(const GrapplePreview& shot) {
        const GrapplePhase to = on_rope(state_.phase) ? state_.phase : GrapplePhase::free;
        report(GrappleEventKind::missed, shot.reason, to, shot.point, shot.collider.body);
    }

    WHIPCORD_COLD GrapplePreview aim() {
        GrapplePreview shot = GrappleAim(settings_, input_.player, query_).shoot(input_.command, input_.points);
        output_.error = shot.error;
        if (shot.attaches()) {
            const std::optional<BodyState> target = anchor_body(query_, shot.collider.body, shot.collider.part);
            body_ = target ? target : body_;
            shot.reason = target ? shot.reason : GrappleReason::anchor_gone;
        }
        return shot;
    }

    void start_aiming(GrappleReason reason) {
        state_.age = 0.0f;
        state_.anchor = {};
        state_.rope = {};
        state_.hook = input_.player.position;
        change(GrappleEventKind::aimed, reason, GrapplePhase::aiming);
    }

    /// On a rope the shot is taken at once, so that the old rope is given up only for a new one.
    WHIPCORD_COLD void press() {
        ++state_.shots;
        state_.swings = 0;
        if (!on_rope(state_.phase)) {
            start_aiming(GrappleReason::pressed);
            return;
        }
        const GrapplePreview shot = aim();
        if (shot.attaches()) {
            start_aiming(GrappleReason::switched);
        }
        fire(shot);
    }

    WHIPCORD_COLD void fire(const GrapplePreview& shot) {
        if (!shot.attaches()) {
            miss(shot);
            return;
        }
        state_.age = 0.0f;
        state_.anchor = anchor_on(body(), shot.collider, shot.point, shot.normal);
        if (settings_.hook_speed > 0.0f) {
            state_.hook = input_.player.position;
            change(GrappleEventKind::fired, GrappleReason::hit, GrapplePhase::flying);
        } else {
            take_hold(shot.point);
        }
    }

    void take_hold(const glm::vec3& anchor) {
        fresh_ = true;
        state_.hook = anchor;
        state_.anchor.track = {storable(anchor)};
        state_.anchor.teleport_count = body().teleport_count;
        state_.rope = {storable(distance(anchor, input_.player.position))};
        state_.rope.winding = settings_.long_shot == LongShot::winch;
        change(GrappleEventKind::attached, GrappleReason::hit, GrapplePhase::attached);
    }

    /// The hook homes in on its anchor. The world has moved on by the time that it lands, so it looks again.
    WHIPCORD_COLD void fly(float dt) {
        const GrappleAnchor& anchor = state_.anchor;
        GrapplePreview shot{{}, GrappleReason::anchor_gone, state_.hook, glm::vec3(0.0f), {anchor.body, anchor.part}};
        if (!body_) {
            miss(shot);
            return;
        }
        shot.point = storable(to_world(body().pose, anchor.point));
        shot.normal = rotate(body().pose.rotation, anchor.normal);
        const glm::vec3& player = input_.player.position;
        const float reach = settings_.range + settings_.aim_radius + distance(input_.command.eye, player);
        shot.reason = distance(shot.point, player) > reach ? GrappleReason::out_of_range : GrappleReason::hit;
        const glm::vec3 way = shot.point - state_.hook;
        if (shot.attaches() && settings_.hook_speed > 0.0f && length(way) > settings_.hook_speed * dt) {
            state_.hook = storable(state_.hook + limit_length(way, settings_.hook_speed * dt));
            return;
        }
        shot = shot.attaches() ? GrappleAim(settings_, input_.player, query_).if_in_sight(shot) : shot;
        if (shot.attaches()) {
            take_hold(shot.point);
        } else {
            miss(shot);
        }
    }

    void follow_anchor(float dt) {
        if (!body_) {
            let_go(GrappleEventKind::lost, GrappleReason::anchor_gone);
            return;
        }
        if (state_.anchor.body == BodyId::none) {
            state_.hook = state_.anchor.point;
            return;
        }
        state_.hook = storable(to_world(body().pose, state_.anchor.point));
        state_.teleported = state_.teleported || state_.anchor.teleport_count != body().teleport_count;
        state_.anchor.teleport_count = body().teleport_count;
        if (state_.teleported || state_.last_dt < min_time_step) {
            state_.anchor.track = {state_.hook};
            state_.anchor.response = {};
        } else {
            track_anchor(state_.anchor.track, settings_.space, state_.hook, state_.last_dt, dt);
        }
    }

    /// The rope shortens whatever the player does, so it always comes home.
    void retract(float dt) {
        const glm::vec3& player = input_.player.position;
        float& left = state_.rope.length;
        left = maximum(minimum(left, settings_.range) - settings_.retract_speed * dt, 0.0f);
        state_.hook = storable(player + limit_length(state_.hook - player, left));
        if (left <= 0.0f) {
            change(GrappleEventKind::retracted, GrappleReason::rope_home, GrapplePhase::free);
        }
    }

    const GrappleSettings& settings_;
    GrappleState& state_;
    const GrappleInput& input_;
    CheckedQuery& query_;
    GrappleOutput& output_;
    std::optional<BodyState> body_; ///< The anchor's.
    bool fresh_ = false;
};

} // namespace whipcord::detail
