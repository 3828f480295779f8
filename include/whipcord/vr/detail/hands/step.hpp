// One step of the hands: follow the devices, grab, let go, drive what is held, and see what has come clear.
#pragma once

#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "../../strike.hpp"
#include "grab_choice.hpp"
#include "grab_clearance.hpp"
#include "grab_drive.hpp"
#include "motion.hpp"

#include <cstddef>
#include <optional>

namespace whipcord::detail::vr {

class HandsStep {
public:
    HandsStep(const CollisionQuery& world, const VrHandsSettings& settings, VrHandsState& state,
              const VrHandsInput& input, float dt)
        : world_(world), settings_(settings), state_(state), input_(input), dt_(dt) {}

    VrHandsOutput run() {
        const bool paused = dt_ < min_time_step;
        if (!paused) {
            follow_devices();
        }
        for (const VrSide side : vr_sides) {
            find_held(side);
        }
        if (!paused) {
            work();
        }
        for (const VrSide side : vr_sides) {
            describe(side);
        }
        return world_.failed() ? VrHandsOutput{world_.error()} : out_;
    }

private:
    /// What a step learns of one hand, in world space.
    struct Hand {
        VrVelocity step_velocity{};     ///< Within the play space.
        std::optional<Pose> teleport{}; ///< Of what it holds.
        BodyState body{};               ///< Of what it holds, after that teleport.
        std::optional<VrVelocity> thrown{};
        BodyId let_go = BodyId::none;
    };

    void work() {
        // Grabs come first, so that an object passed within one step is not thrown.
        for (const VrSide side : vr_sides) {
            squeeze(side);
        }
        for (const VrSide side : vr_sides) {
            let_go_if_due(side);
        }
        for (const VrSide side : vr_sides) {
            drive(side);
            build_power(side);
        }
        restore_collisions(world_, settings_, state_, input_, {hands_.left.let_go, hands_.right.let_go}, out_);
    }

    [[nodiscard]] BodyId held(VrSide side) const { return state_.hands[side].hold.collider.body; }
    [[nodiscard]] Pose grip(VrSide side) const { return to_world(state_.carrier.pose, state_.hands[side].track.pose); }
    [[nodiscard]] Pose attached(VrSide side) const {
        return to_world(hands_[side].body.pose, state_.hands[side].hold.grip);
    }
    [[nodiscard]] Pose target(VrSide side) const {
        return to_world(grip(side), inverse_of(state_.hands[side].hold.grip));
    }

    [[nodiscard]] VrVelocity filtered(const VrTrack& track) const {
        return filtered_velocity(track.history, settings_.motion.history_time);
    }

    [[nodiscard]] VrVelocity carried_at(const glm::vec3& point) const {
        return throw_velocity(state_.carrier.steady, point - to_world(state_.carrier.pose, state_.chest.pose.position));
    }

    [[nodiscard]] VrVelocity hand_velocity(VrSide side) const {
        return sum(carried_at(grip(side).position),
                   rotated(state_.carrier.pose.rotation, filtered(state_.hands[side].track)));
    }

    void tell(VrHandsEventKind kind, VrSide side, const Collider& collider) {
        out_.events.push_back({kind, side, state_.hands[side].grabs, collider});
    }

    void follow_devices() {
        const VrPoses& poses = input_.poses;
        const bool notified = state_.carrier.teleported;
        const auto follow_device = [&](VrTrack& track, const VrDevice& device) {
            if (notified) {
                track = {track.pose};
            }
            return follow(track, device, settings_.motion, dt_);
        };
        follow_device(state_.chest, chest_under(poses.head, settings_));
        const glm::vec3 chest = state_.chest.pose.position;
        const Pose expected = coasted(state_.carrier, chest, dt_);
        const Carriage carriage = carry(state_.carrier, normalised(poses.play_space), chest, settings_.motion, dt_);
        for (const VrSide side : vr_sides) {
            VrTrack& track = state_.hands[side].track;
            const Pose before = track.pose;
            const VrDevice device{to_world(poses.hands[side].pose, settings_.offsets.hands[side]),
                                  poses.hands[side].tracking};
            hands_[side].step_velocity = rotated(state_.carrier.pose.rotation, follow_device(track, device));
            if (carriage == Carriage::jump && held(side) != BodyId::none) {
                const Pose after = to_world(state_.carrier.pose, notified ? track.pose : before);
                hands_[side].teleport = normalised(to_world(after, inverse_of(to_world(expected, before))));
            }
        }
        if (held(VrSide::left) == held(VrSide::right)) {
            hands_.right.teleport = hands_.left.teleport;
        }
    }

    void find_held(VrSide side) {
        VrHold& hold = state_.hands[side].hold;
        if (held(side) == BodyId::none) {
            return;
        }
        const std::optional<BodyState> found = world_.body(hold.collider.body, hold.collider.part);
        if (!found) {
            hold = dt_ < min_time_step ? hold : VrHold{};
            hands_[side] = {hands_[side].step_velocity};
            hands_[side].body.pose = target(side);
            return;
        }
        BodyState& body = hands_[side].body = *found;
        if (const std::optional<Pose>& teleport = hands_[side].teleport) {
            const glm::quat& turn = teleport->rotation;
            body.pose = to_world(*teleport, body.pose);
            body.centre_of_mass = to_world(*teleport, body.centre_of_mass);
            const VrVelocity carried = carried_at(body.centre_of_mass);
            body.velocity = carried.linear + rotate(turn, body.velocity - carried.linear);
            body.angular_velocity = carried.angular + rotate(turn, body.angular_velocity - carried.angular);
        }
    }

    void squeeze(VrSide side) {
        VrHandState& hand = state_.hands[side];
        const float amount = input_.hands[side].squeeze;
        if (hand.track.tracking == VrTracking::lost && hand.phase == VrHandPhase::open) {
            return; // It may be anywhere, so it takes nothing. It can still let go.
        }
        if (amount < settings_.grab.open_squeeze) {
            hand.phase = VrHandPhase::open;
        } else if (hand.phase == VrHandPhase::open && amount >= settings_.grab.close_squeeze) {
            hand.phase = VrHandPhase::catching;
            hand.catching_for = 0.0f;
        }
        if (hand.phase == VrHandPhase::catching) {
            hand.catching_for += dt_;
            const bool settled = held(side) != BodyId::none || try_grab(side);
            hand.phase = settled || hand.catching_for > settings_.grab.catching_time ? VrHandPhase::closed : hand.phase;
        }
    }

    /// Whether there was anything to take.
    bool try_grab(VrSide side) {
        GrabChoice choice = choose_object(world_, settings_, input_.filter, grip(side));
        VrHold& hold = choice.hold;
        out_.crowded = out_.crowded || choice.crowded;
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
        snap_to_handle(world_, hold, input_.handles, side, grip(side), state_.hands[other].hold,
                       settings_.grab.handle_reach);
        hand.hold = hold;
        tell(VrHandsEventKind::grabbed, side, hold.collider);
        find_held(side);
        return true;
    }

    void let_go_if_due(VrSide side) {
        VrHandState& hand = state_.hands[side];
        if (held(side) == BodyId::none) {
            return;
        }
        const bool behind = distance(attached(side).position, grip(side).position) > settings_.grab.stuck_distance;
        hand.hold.stuck_for = behind ? hand.hold.stuck_for + dt_ : 0.0f;
        const bool opened = hand.phase == VrHandPhase::open;
        if (!opened && hand.hold.stuck_for <= settings_.grab.stuck_time) {
            return;
        }
        tell(opened ? VrHandsEventKind::released : VrHandsEventKind::stuck, side, hand.hold.collider);
        const BodyState& body = hands_[side].body;
        hands_[side].thrown = opened && !behind
                                  ? throw_velocity(hand_velocity(side), body.centre_of_mass - attached(side).position)
                                  : carried_at(body.centre_of_mass);
        hands_[side].let_go = held(side);

        // The hand that is left takes the object as it now lies, rather than twist it back to how it was first held.
        const VrSide other = opposite(side);
        VrHold& remaining = state_.hands[other].hold;
        if (held(other) == held(side)) {
            const glm::quat lie = normalise(to_local(hands_[other].body.pose, grip(other)).rotation);
            remaining.grip.rotation = remaining.on_handle ? remaining.grip.rotation : lie;
            remaining.stuck_for = 0.0f; // Hands pulled apart lose one grip, not both.
        }
        hand.hold = {};
    }

    [[nodiscard]] GripPull pull_of(VrSide side) const {
        const Pose have = attached(side);
        const Pose want = to_world(to_world(target(side), input_.hands[side].correction), state_.hands[side].hold.grip);
        return {have.position, want.position, compose(want.rotation, conjugate(have.rotation)),
                hands_[side].step_velocity};
    }

    /// The left hand speaks for a body that both hold, or both let go.
    void drive(VrSide side) {
        const VrSide other = opposite(side);
        const Hand& hand = hands_[side];
        const bool shared = held(side) == held(other);
        if (held(side) != BodyId::none && (!shared || side == VrSide::left)) {
            const GripPull pull = shared ? joined(pull_of(side), pull_of(other), settings_.space) : pull_of(side);
            const VrVelocity velocity = drive_velocity(settings_, hand.body, pull, carried_at(pull.point), dt_);
            out_.drives.push_back({held(side), velocity, hand.teleport});
        }
        const std::optional<VrVelocity>& second = hands_[other].thrown;
        const bool together = second && hands_[other].let_go == hand.let_go;
        if (hand.thrown && hand.let_go != held(other) && (!together || side == VrSide::left)) {
            const VrVelocity wanted = together ? halfway(*hand.thrown, *second) : *hand.thrown;
            const float time = settings_.motion.history_time;
            out_.drives.push_back({hand.let_go,
                                   within_strength(settings_.drive, hand.body, together ? 2.0f : 1.0f, wanted, time),
                                   hand.teleport});
        }
    }

    void build_power(VrSide side) {
        VrHandState& hand = state_.hands[side];
        const float speed = outward_speed(hand.track.pose.position - state_.chest.pose.position,
                                          filtered(hand.track).linear, filtered(state_.chest).linear);
        hand.stroke = advanced(hand.stroke, settings_.strike, hand.phase == VrHandPhase::open ? 0.0f : speed, dt_);
    }

    void describe(VrSide side) {
        const VrHandState& hand = state_.hands[side];
        out_.hands[side] = {grip(side),
                            hand_velocity(side),
                            hand.hold.collider,
                            target(side),
                            held(side) != BodyId::none ? attached(side) : grip(side),
                            hand.stroke.power};
    }

    CheckedQuery world_;
    const VrHandsSettings& settings_;
    VrHandsState& state_;
    const VrHandsInput& input_;
    float dt_;
    VrPair<Hand> hands_{};
    VrHandsOutput out_{};
};

} // namespace whipcord::detail::vr
