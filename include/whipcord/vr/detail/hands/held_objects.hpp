// The objects in the hands over one step: taking them, driving them, and letting them go.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "grab_choice.hpp"
#include "grab_clearance.hpp"
#include "grab_drive.hpp"
#include "hand_motion.hpp"
#include "motion.hpp"

#include <optional>

namespace whipcord::detail::vr {

class HeldObjects {
public:
    HeldObjects(CheckedQuery& world, const HandMotion& motion, const VrHandsSettings& settings, VrHandsState& state,
                const VrHandsInput& input, VrHandsOutput& out, float dt)
        : world_(world), motion_(motion), settings_(settings), state_(state), input_(input), out_(out), dt_(dt),
          drive_(in_game_time(settings.drive, motion.time_scale())) {}

    [[nodiscard]] bool holds(VrSide side) const { return held(side) != BodyId::none; }

    [[nodiscard]] Pose attached(VrSide side) const {
        return to_world(hands_[side].body.pose, state_.hands[side].hold.grip);
    }
    [[nodiscard]] Pose target(VrSide side) const {
        return to_world(motion_.grip(side), inverse_of(state_.hands[side].hold.grip));
    }

    /// Asks the host for what the hand holds. A pause calls this alone.
    void find(VrSide side, const std::optional<Pose>& teleport) {
        VrHold& hold = state_.hands[side].hold;
        if (held(side) == BodyId::none) {
            return;
        }
        const std::optional<BodyState> found = world_.body(hold.collider.body, hold.collider.part);
        if (!found) {
            hold = is_pause(dt_) ? hold : VrHold{};
            hands_[side] = {};
            hands_[side].body.pose = target(side);
            return;
        }
        BodyState& body = hands_[side].body = *found;
        hands_[side].teleport = teleport;
        if (teleport) {
            const glm::quat& turn = teleport->rotation;
            body.pose = to_world(*teleport, body.pose);
            body.centre_of_mass = to_world(*teleport, body.centre_of_mass);
            const VrVelocity carried = motion_.carried_at(body.centre_of_mass);
            body.velocity = carried.linear + rotate(turn, body.velocity - carried.linear);
            body.angular_velocity = carried.angular + rotate(turn, body.angular_velocity - carried.angular);
        }
    }

    /// Returns whether there was anything to take.
    bool take(VrSide side, VrHold hold) {
        const VrSide other = opposite(side);
        // An object that jumps with the other hand is not where the host still shows it.
        if (hold.collider.body == BodyId::none || (hold.collider.body == held(other) && hands_[other].teleport)) {
            return false;
        }
        VrHandState& hand = state_.hands[side];
        ++hand.grabs;
        const VrIgnoredBody ignored{hold.collider, side, hand.grabs};
        if (!state_.ignores(hold.collider.body)) {
            if (!state_.ignored.push_back(ignored)) {
                tell(VrHandsEventKind::refused, side, hold.collider);
                return true;
            }
            tell(VrHandsEventKind::collisions_off, side, hold.collider);
        }
        for (VrIgnoredBody& entry : state_.ignored) {
            entry = entry.collider.body == hold.collider.body ? ignored : entry;
        }
        snap_to_handle(world_, hold, input_.handles, side, motion_.grip(side), state_.hands[other].hold,
                       settings_.grab.handle_reach);
        hand.hold = hold;
        tell(VrHandsEventKind::grabbed, side, hold.collider);
        find(side, std::nullopt);
        return true;
    }

    void let_go_if_due(VrSide side) {
        VrHandState& hand = state_.hands[side];
        if (held(side) == BodyId::none) {
            return;
        }
        const bool behind =
            distance(attached(side).position, motion_.grip(side).position) > settings_.grab.stuck_distance;
        hand.hold.stuck_for = behind ? hand.hold.stuck_for + motion_.real_dt() : 0.0f;
        const bool opened = hand.phase == VrHandPhase::open;
        if (!opened && hand.hold.stuck_for <= settings_.grab.stuck_time) {
            return;
        }
        tell(opened ? VrHandsEventKind::released : VrHandsEventKind::stuck, side, hand.hold.collider);
        const BodyState& body = hands_[side].body;
        hands_[side].thrown =
            opened && (!behind || is_trailing(side))
                ? throw_velocity(motion_.velocity(side), body.centre_of_mass - attached(side).position)
                : motion_.carried_at(body.centre_of_mass);
        hands_[side].let_go = held(side);

        // The hand that is left takes the object as it now lies, rather than twist it back to how it was first held.
        const VrSide other = opposite(side);
        VrHold& remaining = state_.hands[other].hold;
        if (held(other) == held(side)) {
            const glm::quat lie = normalise(to_local(hands_[other].body.pose, motion_.grip(other)).rotation);
            remaining.grip.rotation = remaining.on_handle ? remaining.grip.rotation : lie;
            remaining.stuck_for = 0.0f; // Hands pulled apart lose one grip, not both.
        }
        hand.hold = {};
    }

    /// The left hand speaks for a body that both hold, or both let go.
    void drive(VrSide side) {
        const VrSide other = opposite(side);
        const Hand& hand = hands_[side];
        const bool shared = held(side) == held(other);
        if (held(side) != BodyId::none && (!shared || side == VrSide::left)) {
            const GripPull pull = shared ? joined(pull_of(side), pull_of(other), settings_.space) : pull_of(side);
            const VrVelocity velocity = drive_velocity(drive_, settings_.space, hand.body, pull,
                                                       motion_.carried_at(pull.point), motion_.launch(), dt_);
            out_.drives.push_back({held(side), velocity, hand.teleport});
        }
        const std::optional<VrVelocity>& second = hands_[other].thrown;
        const bool together = second && hands_[other].let_go == hand.let_go;
        if (hand.thrown && hand.let_go != held(other) && (!together || side == VrSide::left)) {
            const VrVelocity wanted = together ? halfway(*hand.thrown, *second) : *hand.thrown;
            const float time = settings_.motion.history_time * motion_.time_scale();
            const BodyState body = launched(hand.body, motion_.launch(), wanted.linear);
            out_.drives.push_back(
                {hand.let_go, within_strength(drive_, body, together ? 2.0f : 1.0f, wanted, time), hand.teleport});
        }
    }

    /// Lets what has come clear of the player collide with it again.
    void restore_collisions() {
        vr::restore_collisions(world_, settings_, state_, input_, {hands_.left.let_go, hands_.right.let_go}, out_);
    }

private:
    /// What a step learns of one hand, in world space.
    struct Hand {
        std::optional<Pose> teleport{}; ///< Of what it holds.
        BodyState body{};               ///< Of what it holds, after that teleport.
        std::optional<VrVelocity> thrown{};
        BodyId let_go = BodyId::none;
    };

    [[nodiscard]] BodyId held(VrSide side) const { return motion_.held(side); }

    void tell(VrHandsEventKind kind, VrSide side, const Collider& collider) {
        out_.events.push_back({kind, side, state_.hands[side].grabs, collider});
    }

    /// Whether an object that is far behind the hand is on its way after it, as in a hard throw, and not stuck.
    [[nodiscard]] bool is_trailing(VrSide side) const {
        const glm::vec3 hand = motion_.own_velocity(side).linear;
        const BodyState& body = hands_[side].body;
        const float speed = dot(body.velocity - motion_.carried_at(body.centre_of_mass).linear, normalise(hand));
        return speed > minimum(0.5f * length(hand), drive_.catch_up_speed);
    }

    [[nodiscard]] GripPull pull_of(VrSide side) const {
        const Pose have = attached(side);
        const Pose want = to_world(to_world(target(side), input_.hands[side].correction), state_.hands[side].hold.grip);
        const ControllerMove& move = motion_.move(side);
        const glm::quat rotation = compose(rotation_from_vector(move.velocity.angular * move.age), want.rotation);
        return {have.position, want.position + move.velocity.linear * move.age,
                compose(rotation, conjugate(have.rotation)), move.velocity};
    }

    CheckedQuery& world_;
    const HandMotion& motion_;
    const VrHandsSettings& settings_;
    VrHandsState& state_;
    const VrHandsInput& input_;
    VrHandsOutput& out_;
    float dt_;
    VrDriveSettings drive_; ///< In the game's time.
    VrPair<Hand> hands_{};
};

} // namespace whipcord::detail::vr
