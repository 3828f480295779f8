// One step of the hands: follow the devices, meet the walls, grab, let go, drive what is held, and climb.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../../core/detail/checked_query.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "climb.hpp"
#include "follow.hpp"
#include "glide.hpp"
#include "grab_choice.hpp"
#include "grab_clearance.hpp"
#include "grab_drive.hpp"
#include "motion.hpp"
#include "skipped_poses.hpp"
#include "solid_player.hpp"
#include "stroke.hpp"
#include "walls.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace whipcord::detail::vr {

class HandsStep {
public:
    HandsStep(const CollisionQuery& world, const VrHandsSettings& settings, VrHandsState& state,
              const VrHandsInput& input, float dt)
        : world_(world), settings_(settings), state_(state), input_(input), dt_(dt),
          time_scale_(maximum(input.time_scale, slowest_time)), real_dt_(minimum(dt / time_scale_, max_time_step)),
          drive_(in_game_time(settings.drive, time_scale_)), walls_(world_, settings, state, input),
          climb_(world_, walls_, settings, state, out_, dt) {}

    VrHandsOutput run() {
        const bool paused = is_pause(dt_);
        before_ = {grasp(VrSide::left), grasp(VrSide::right)};
        if (!paused) {
            follow_devices();
        }
        estimate_velocities();
        out_.head = describe_head(settings_, state_, input_.poses.head, contacts_.head);
        climb_.find_holds();
        for (const VrSide side : vr_sides) {
            find_held(side);
        }
        if (!paused) {
            work();
        }
        for (const VrSide side : vr_sides) {
            describe(side);
        }
        out_.casts = world_.casts();
        return world_.failed() ? VrHandsOutput{world_.error()} : out_;
    }

private:
    /// A time scale of 0 comes with a pause. Strength goes with the inverse square, and must stay finite.
    static constexpr float slowest_time = 1e-3f;

    /// What a step learns of one hand, in world space.
    struct Hand {
        std::optional<Pose> teleport{}; ///< Of what it holds.
        BodyState body{};               ///< Of what it holds, after that teleport.
        std::optional<VrVelocity> thrown{};
        BodyId let_go = BodyId::none;
    };

    /// How a controller moves within the play space, in the world's axes and the game's time.
    struct Motion {
        VrVelocity velocity{}; ///< Over its newest move, less any that a wall stops.
        float age = 0.0f;      ///< Of its pose.
        VrMove move{};         ///< In this step, in the play space's axes.
    };

    struct Grasp {
        bool holding = false; ///< An object or a climbing hold.
        std::uint32_t grabs = 0;
    };

    [[nodiscard]] Grasp grasp(VrSide side) const {
        return {held(side) != BodyId::none || climb_.holds(side), state_.hands[side].grabs};
    }

    void work() {
        for (const VrSide side : vr_sides) {
            climbing_[side].velocity = in_game(velocities_[side]).linear;
        }
        climb_.begin(climbing_, input_.climb_layers);
        // Grabs come first, so that an object passed within one step is not thrown.
        for (const VrSide side : vr_sides) {
            squeeze(side);
        }
        for (const VrSide side : vr_sides) {
            let_go_if_due(side);
        }
        climb_.finish();
        for (const VrSide side : vr_sides) {
            drive(side);
            build_power(side);
        }
        restore_collisions(world_, settings_, state_, input_, {hands_.left.let_go, hands_.right.let_go}, out_);
        for (const VrSide side : vr_sides) {
            glide(side);
        }
    }

    [[nodiscard]] BodyId held(VrSide side) const { return state_.hands[side].hold.collider.body; }
    [[nodiscard]] Pose controller(VrSide side) const {
        return to_world(state_.carrier.pose, state_.hands[side].track.pose);
    }

    /// The controller, or the place where a wall has stopped a solid hand.
    [[nodiscard]] Pose grip(VrSide side) const {
        const VrHandState& hand = state_.hands[side];
        const bool stopped = settings_.solid.enabled && hand.solid.placed;
        return to_world(state_.carrier.pose,
                        Pose{stopped ? hand.solid.position : hand.track.pose.position, hand.track.pose.rotation});
    }

    [[nodiscard]] Pose attached(VrSide side) const {
        return to_world(hands_[side].body.pose, state_.hands[side].hold.grip);
    }
    [[nodiscard]] Pose target(VrSide side) const {
        return to_world(grip(side), inverse_of(state_.hands[side].hold.grip));
    }

    /// Where the hand is drawn, once any glide has ended.
    [[nodiscard]] Pose place(VrSide side) const {
        return held(side) != BodyId::none ? attached(side) : climb_.attached(side).value_or(grip(side));
    }

    [[nodiscard]] Pose drawn(VrSide side) const {
        const VrGlideState& glide = state_.hands[side].glide;
        const auto turned = [&] { return compose(rotation_from_vector(glide.turn), glide.goal.rotation); };
        return glide.ball.placed ? to_world(state_.carrier.pose, Pose{glide.ball.position, turned()}) : place(side);
    }

    /// Throws, strikes, flings and the output all use these.
    void estimate_velocities() {
        const auto estimate = [&](const VrTrack& track) {
            constexpr float resting_speed = 0.2f; // m/s. The moves of a slower device are mostly noise.
            const float window = settings_.motion.history_time;
            const VrVelocity by_ticks = filtered_velocity(track.history, window);
            return input_.pose_time > 0.0 || length(by_ticks.linear) < from_si(settings_.space, resting_speed)
                       ? by_ticks
                       : filtered_velocity(with_skipped_poses(track.history), window);
        };
        velocities_ = {estimate(state_.hands.left.track), estimate(state_.hands.right.track)};
        chest_velocity_ = estimate(state_.chest).linear;
    }

    /// Takes a real velocity in the play space to the world's axes and the game's time.
    [[nodiscard]] VrVelocity in_game(const VrVelocity& real) const {
        return rotated(state_.carrier.pose.rotation, {real.linear / time_scale_, real.angular / time_scale_});
    }

    [[nodiscard]] VrVelocity carried_at(const glm::vec3& point) const {
        return throw_velocity(state_.carrier.steady, point - to_world(state_.carrier.pose, state_.chest.pose.position));
    }

    [[nodiscard]] VrVelocity hand_velocity(VrSide side) const {
        return sum(carried_at(grip(side).position), in_game(velocities_[side]));
    }

    void tell(VrHandsEventKind kind, VrSide side, const Collider& collider) {
        out_.events.push_back({kind, side, state_.hands[side].grabs, collider});
    }

    void follow_devices() {
        const VrPoses& poses = input_.poses;
        const VrCarrier was = state_.carrier;
        const PoseClock clock = pose_clock(state_.pose_time, input_.pose_time, real_dt_);
        state_.pose_time = input_.pose_time;
        const auto follow = [&](VrTrack& track, const VrDevice& device) {
            detail::assign_large(track, was.teleported ? VrTrack{track.pose} : track);
            return DeviceFollower(track, settings_, clock).follow(device);
        };
        const glm::vec3 chest_was = to_world(was.pose, state_.chest.pose.position);
        follow(state_.chest, chest_under(poses.head, settings_));
        const glm::vec3 chest = state_.chest.pose.position;
        const Pose expected = coasted(was, chest, dt_);
        carriage_ = carry(state_.carrier, normalised(poses.play_space), chest, settings_.motion, dt_);
        const Pose& play_space = state_.carrier.pose;
        launch_ = state_.carrier.steady.linear - was.steady.linear;
        for (const VrSide side : vr_sides) {
            VrTrack& track = state_.hands[side].track;
            const Pose before = track.pose;
            const FollowedDevice moved = follow(
                track, {to_world(poses.hands[side].pose, settings_.offsets.hands[side]), poses.hands[side].tracking});
            motions_[side] = {in_game(moved.velocity), moved.age * time_scale_,
                              move_between(before, track.pose, real_dt_)};
            climbing_[side] = {glm::vec3(0.0f), distance(before.position, track.pose.position),
                               rotate(play_space.rotation, moved.jump)};
            if (carriage_ == Carriage::jump && held(side) != BodyId::none) {
                const Pose after = to_world(play_space, was.teleported ? track.pose : before);
                hands_[side].teleport = normalised(to_world(after, inverse_of(to_world(expected, before))));
            }
        }
        if (held(VrSide::left) == held(VrSide::right)) {
            hands_.right.teleport = hands_.left.teleport;
        }
        if (carriage_ == Carriage::jump) {
            // A snap turn leaves the head where it was, and must not let it through a wall.
            const bool moved = distance(chest_was, to_world(play_space, chest)) > 2.0f * settings_.solid.head_radius;
            state_.head = moved || was.teleported ? VrSolidState{} : state_.head;
            state_.hands.left.solid = state_.hands.right.solid = {};
        }
        walls_.set_player(player_points(settings_, state_, poses.head));
        solid_step_ = {was.pose, play_space, dt_};
        contacts_ = meet_walls(world_, walls_, settings_, state_, solid_step_);
        for (const VrSide side : vr_sides) {
            motions_[side].velocity.linear =
                project_on_plane(motions_[side].velocity.linear, contacts_.hands[side].normal);
        }
    }

    void find_held(VrSide side) {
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
            hand.catching_for += real_dt_;
            const bool settled = held(side) != BodyId::none || climb_.holds(side) || try_grab(side) || try_climb(side);
            hand.phase = settled || hand.catching_for > settings_.grab.catching_time ? VrHandPhase::closed : hand.phase;
        }
    }

    VrHold choose(VrSide side, const Filter& filter, GrabKind kind) {
        const VrSolidState& solid = state_.hands[side].solid;
        if (!solid.placed) {
            return {};
        }
        const GrabReach reach{grip(side), to_world(state_.carrier.pose, solid.position)};
        const GrabChoice choice = choose_part(world_, walls_, settings_, filter, kind, reach);
        out_.crowded = out_.crowded || choice.crowded;
        return choice.hold;
    }

    bool try_climb(VrSide side) {
        Filter filter = input_.filter;
        filter.layers = input_.climb_layers;
        const VrHold hold = filter.layers != 0 ? choose(side, filter, GrabKind::climbing_hold) : VrHold{};
        return hold.collider.body != BodyId::none && !state_.ignores(hold.collider.body) && climb_.take(side, hold);
    }

    /// Whether there was anything to take.
    bool try_grab(VrSide side) {
        VrHold hold = choose(side, input_.filter, GrabKind::object);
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

    /// Whether an object that is far behind the hand is on its way after it, as in a hard throw, and not stuck.
    [[nodiscard]] bool is_trailing(VrSide side) const {
        const glm::vec3 hand = in_game(velocities_[side]).linear;
        const BodyState& body = hands_[side].body;
        const float speed = dot(body.velocity - carried_at(body.centre_of_mass).linear, normalise(hand));
        return speed > minimum(0.5f * length(hand), drive_.catch_up_speed);
    }

    void let_go_if_due(VrSide side) {
        VrHandState& hand = state_.hands[side];
        if (held(side) == BodyId::none) {
            return;
        }
        const bool behind = distance(attached(side).position, grip(side).position) > settings_.grab.stuck_distance;
        hand.hold.stuck_for = behind ? hand.hold.stuck_for + real_dt_ : 0.0f;
        const bool opened = hand.phase == VrHandPhase::open;
        if (!opened && hand.hold.stuck_for <= settings_.grab.stuck_time) {
            return;
        }
        tell(opened ? VrHandsEventKind::released : VrHandsEventKind::stuck, side, hand.hold.collider);
        const BodyState& body = hands_[side].body;
        hands_[side].thrown = opened && (!behind || is_trailing(side))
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
        const Motion& motion = motions_[side];
        const glm::quat rotation = compose(rotation_from_vector(motion.velocity.angular * motion.age), want.rotation);
        return {have.position, want.position + motion.velocity.linear * motion.age,
                compose(rotation, conjugate(have.rotation)), motion.velocity};
    }

    /// The left hand speaks for a body that both hold, or both let go.
    void drive(VrSide side) {
        const VrSide other = opposite(side);
        const Hand& hand = hands_[side];
        const bool shared = held(side) == held(other);
        if (held(side) != BodyId::none && (!shared || side == VrSide::left)) {
            const GripPull pull = shared ? joined(pull_of(side), pull_of(other), settings_.space) : pull_of(side);
            const VrVelocity velocity =
                drive_velocity(drive_, settings_.space, hand.body, pull, carried_at(pull.point), launch_, dt_);
            out_.drives.push_back({held(side), velocity, hand.teleport});
        }
        const std::optional<VrVelocity>& second = hands_[other].thrown;
        const bool together = second && hands_[other].let_go == hand.let_go;
        if (hand.thrown && hand.let_go != held(other) && (!together || side == VrSide::left)) {
            const VrVelocity wanted = together ? halfway(*hand.thrown, *second) : *hand.thrown;
            const float time = settings_.motion.history_time * time_scale_;
            const BodyState body = launched(hand.body, launch_, wanted.linear);
            out_.drives.push_back(
                {hand.let_go, within_strength(drive_, body, together ? 2.0f : 1.0f, wanted, time), hand.teleport});
        }
    }

    void build_power(VrSide side) {
        VrHandState& hand = state_.hands[side];
        const float speed = outward_speed(hand.track.pose.position - state_.chest.pose.position,
                                          velocities_[side].linear, chest_velocity_);
        const bool striking = hand.phase != VrHandPhase::open && !climb_.holds(side);
        hand.stroke = advanced(hand.stroke, settings_.strike, striking ? speed : 0.0f, real_dt_);
    }

    void glide(VrSide side) {
        VrHandState& hand = state_.hands[side];
        if (carriage_ == Carriage::jump) {
            hand.glide = {};
            return;
        }
        const bool displaced = before_[side].holding || contacts_.hands[side].freed;
        const bool took = hand.grabs != before_[side].grabs;
        const bool jumped = grasp(side).holding ? took && (displaced || hand.hold.on_handle) : displaced;
        const GlideCues cues{normalised(to_local(state_.carrier.pose, place(side))), motions_[side].move, jumped};
        HandGlide(world_, walls_, settings_, solid_step_, hand.glide).advance(cues, real_dt_);
    }

    void describe(VrSide side) {
        const VrHandState& hand = state_.hands[side];
        VrHandOutput& out = out_.hands[side];
        out = {controller(side), hand_velocity(side), hand.hold.collider, target(side), drawn(side), hand.stroke.power};
        out.climbing_on = state_.climb.grips[side].collider;
        if (settings_.solid.enabled && hand.solid.touched.body != BodyId::none) {
            out.contact = {hand.solid.touched, contacts_.hands[side].normal,
                           distance(grip(side).position, out.grip.position)};
        }
    }

    CheckedQuery world_;
    const VrHandsSettings& settings_;
    VrHandsState& state_;
    const VrHandsInput& input_;
    float dt_;
    float time_scale_;
    float real_dt_;
    VrDriveSettings drive_; ///< In the game's time.
    VrHandsOutput out_{};
    HandWalls walls_;
    ClimbStep climb_;
    glm::vec3 launch_{0.0f}; ///< How the play space's velocity has changed in this step.
    Carriage carriage_ = Carriage::smooth;
    SolidStep solid_step_{};
    WallContacts contacts_{};
    VrPair<VrVelocity> velocities_{}; ///< Filtered, in the play space and in real time.
    glm::vec3 chest_velocity_{0.0f};  ///< The same for the chest.
    VrPair<Grasp> before_{};          ///< As the step began.
    VrPair<Hand> hands_{};
    VrPair<Motion> motions_{};
    VrPair<ClimbingHand> climbing_{};
};

} // namespace whipcord::detail::vr
