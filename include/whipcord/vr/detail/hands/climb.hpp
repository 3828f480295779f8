// One step of a climb. The hand that took its hold last is kept on it by moving the play space. Averaging both hands
// would jerk the view at each handover, so the other hand only keeps track of where it would take over.
#pragma once

#include "../../climb.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "hand_motion.hpp"
#include "ledge.hpp"
#include "walls.hpp"

#include <optional>

namespace whipcord::detail::vr {

class ClimbStep {
public:
    ClimbStep(CheckedQuery& world, HandWalls& walls, const HandMotion& motion, const VrHandsSettings& settings,
              VrHandsState& state, VrHandsOutput& out, float dt)
        : world_(world), walls_(walls), motion_(motion), settings_(settings), state_(state), climb_(state.climb),
          out_(out), dt_(dt) {}

    [[nodiscard]] bool holds(VrSide side) const { return climb_.grips[side].collider.body != BodyId::none; }

    /// Where the hand is on its hold.
    [[nodiscard]] std::optional<Pose> attached(VrSide side) const {
        const std::optional<BodyState>& hold = holds_[side];
        return holds(side) && hold ? std::optional(to_world(hold->pose, climb_.grips[side].grip)) : std::nullopt;
    }

    /// Changes no state, so a pause calls this alone.
    void find_holds() {
        for (const VrSide side : vr_sides) {
            if (holds(side)) {
                holds_[side] = world_.body(climb_.grips[side].collider.body, climb_.grips[side].collider.part);
                out_.climb.phase = VrClimbPhase::holding;
            }
        }
        out_.climb.phase = climb_.ledge.body != BodyId::none ? VrClimbPhase::onto_ledge : out_.climb.phase;
    }

    /// Drops the holds that cannot be kept, and finds how far the leading hand has pulled.
    void begin(LayerMask climb_layers) {
        for (const VrSide side : vr_sides) {
            if (holds(side) && !keeps_hold(side, climb_layers)) {
                drop_hold(side, VrHandsEventKind::slipped);
            }
        }
        if (const VrSide side = climb_.leader; holds(side)) {
            // No more than this step explains. The rest is a move that the host's walls have refused.
            const float explained = length(motion_.move(side).move.shift) + length(hold_velocity(side)) * dt_;
            pull_ = limit_length(anchor(side) - controller(side), explained + settings_.grab.reach);
            constexpr float tolerance = 0.01f; // Metres, for a hold that speeds up.
            followed_ = length(pull_) <= explained + from_si(settings_.space, tolerance);
        }
    }

    /// After `begin`, how the leading hand carries the player, unless the host has held the player back.
    [[nodiscard]] std::optional<Carrying> carrying() const {
        const VrSide side = climb_.leader;
        return followed_
                   ? std::optional(Carrying{controller(side), hold_velocity(side) - motion_.own_velocity(side).linear})
                   : std::nullopt;
    }

    /// Returns false if the hold has gone.
    bool take(VrSide side, const VrHold& hold) {
        holds_[side] = world_.body(hold.collider.body, hold.collider.part);
        if (!holds_[side]) {
            return false;
        }
        const glm::vec3 inward =
            normalise(project_on_plane(controller(side) - walls_.player().eyes, settings_.space.up));
        climb_.grips[side] = {hold.collider, hold.grip, {}, unrotate(holds_[side]->pose.rotation, inward)};
        set_anchor(side, controller(side) + pull_);
        climb_.leader = side;
        climb_.ledge = {};
        ++state_.hands[side].grabs;
        tell(VrHandsEventKind::took_hold, side);
        return true;
    }

    /// Lets open hands go, and says how the play space moves.
    void finish() {
        const VrSide led = climb_.leader;
        if (holds(opposite(led))) {
            set_anchor(opposite(led), controller(opposite(led)) + pull_);
        }
        const std::optional<Pose> last_grip = attached(led);
        const glm::vec3 inward = last_grip ? rotate(holds_[led]->pose.rotation, climb_.grips[led].inward) : pull_;
        for (const VrSide side : vr_sides) {
            if (holds(side) && state_.hands[side].phase == VrHandPhase::open) {
                drop_hold(side, VrHandsEventKind::left_hold);
            }
        }
        if (const VrSide side = climb_.leader; holds(side)) {
            out_.climb = moved_with(*holds_[side], anchor(side), anchor(side) - controller(side), dt_);
            out_.climb.turn = turned_with(*holds_[side], controller(side), settings_.space.up, dt_);
            return;
        }
        if (out_.climb.phase == VrClimbPhase::holding) {
            const glm::vec3 fling = last_grip ? fling_of(led) : glm::vec3(0.0f);
            out_.climb = {VrClimbPhase::let_go, hold_velocity(led) + fling};
            if (last_grip && length(fling) < settings_.climb.ledge_speed) {
                choose_ledge(walls_, settings_, state_, last_grip->position, inward);
            }
        }
        if (climb_.ledge.body != BodyId::none) {
            out_.climb = go_onto_ledge(world_, settings_, state_, dt_);
        }
    }

private:
    [[nodiscard]] const glm::vec3& controller(VrSide side) const { return walls_.player().grips[side]; }
    [[nodiscard]] glm::vec3 anchor(VrSide side) const {
        return to_world(holds_[side]->pose, climb_.grips[side].anchor);
    }

    [[nodiscard]] glm::vec3 hold_velocity(VrSide side) const {
        return holds_[side] && !teleported_[side] ? velocity_at(*holds_[side], controller(side)) : glm::vec3(0.0f);
    }

    [[nodiscard]] glm::vec3 fling_of(VrSide side) const {
        return limit_length(motion_.own_velocity(side).linear * -settings_.climb.fling_scale,
                            settings_.climb.max_fling_speed);
    }

    void set_anchor(VrSide side, const glm::vec3& point) {
        const glm::vec3 local = to_local(holds_[side]->pose, point);
        climb_.grips[side].anchor = is_usable(local) ? local : climb_.grips[side].grip.position;
    }

    bool keeps_hold(VrSide side, LayerMask climb_layers) {
        if (!holds_[side] || (climb_.grips[side].collider.layers & climb_layers) == 0) {
            return false;
        }
        if (const glm::vec3& jump = motion_.move(side).jump; jump != glm::vec3(0.0f)) {
            set_anchor(side, anchor(side) + jump); // The view must not jump with a glitch.
        }
        const glm::vec3 wanted = side == climb_.leader ? anchor(side) : attached(side)->position;
        const float gap = distance(wanted, controller(side));
        // A fast hold may be one step ahead of the player. One that is further ahead was put there.
        const float ahead = minimum(length(hold_velocity(side)), length(state_.carrier.steady.linear)) * dt_;
        teleported_[side] = gap > settings_.climb.slip_distance + ahead &&
                            length(hold_velocity(side)) * dt_ > settings_.climb.slip_distance + ahead;
        return gap <= settings_.climb.slip_distance + ahead;
    }

    void tell(VrHandsEventKind kind, VrSide side) {
        out_.events.push_back({kind, side, state_.hands[side].grabs, climb_.grips[side].collider});
    }

    void drop_hold(VrSide side, VrHandsEventKind kind) {
        tell(kind, side);
        climb_.grips[side] = {};
        climb_.leader = holds(opposite(side)) ? opposite(side) : side;
    }

    CheckedQuery& world_;
    HandWalls& walls_;
    const HandMotion& motion_;
    const VrHandsSettings& settings_;
    VrHandsState& state_;
    VrClimbState& climb_;
    VrHandsOutput& out_;
    float dt_;
    VrPair<std::optional<BodyState>> holds_{};
    VrPair<bool> teleported_{}; ///< Whether a hold's velocity is only that of a jump.
    glm::vec3 pull_{0.0f};      ///< How far this step moves the play space, before any handover.
    bool followed_ = false;     ///< Whether a hand leads, and the host has made the moves that it asked for.
};

} // namespace whipcord::detail::vr
