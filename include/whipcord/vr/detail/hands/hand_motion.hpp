// Where the hands are in a step and how they move: the devices, the play space that carries them, and their velocities.
#pragma once

#include "../../../core/detail/assign_large.hpp"
#include "../../hands_settings.hpp"
#include "../../hands_state.hpp"
#include "../../hands_types.hpp"
#include "follow.hpp"
#include "motion.hpp"
#include "skipped_poses.hpp"

#include <optional>

namespace whipcord::detail::vr {

/// What a controller has done within the play space in this step.
struct ControllerMove {
    VrVelocity velocity{};          ///< Over its newest move, in the world's axes and the game's time.
    float age = 0.0f;               ///< Of its pose, in the game's time.
    VrMove move{};                  ///< In the play space's axes.
    glm::vec3 jump{0.0f};           ///< The part of that which was a fault of tracking, in the world's axes.
    std::optional<Pose> teleport{}; ///< Of what it holds, if the play space has jumped.
};

/// A device's motion in the play space, in real time.
struct DeviceMotion {
    VrVelocity velocity{};  ///< Filtered.
    glm::vec3 travel{0.0f}; ///< In this step, without faults of tracking.
};

/// How the play space moves, by one of its points in the world.
struct Carrying {
    glm::vec3 point{0.0f};
    glm::vec3 velocity{0.0f};
};

/// Lives for one step.
class HandMotion {
public:
    HandMotion(const VrHandsSettings& settings, VrHandsState& state, const VrHandsInput& input, float dt)
        : settings_(settings), state_(state), input_(input), dt_(dt),
          time_scale_(maximum(input.time_scale, slowest_time)), real_dt_(minimum(dt / time_scale_, max_time_step)) {}

    void follow_devices() {
        const VrPoses& poses = input_.poses;
        const VrCarrier was = state_.carrier;
        const PoseClock clock = pose_clock(state_.pose_time, input_.pose_time, real_dt_);
        state_.pose_time = input_.pose_time;
        const auto follow = [&](VrTrack& track, const VrDevice& device, DeviceMotion& motion) {
            detail::assign_large(track, was.teleported ? VrTrack{track.pose} : track);
            DeviceFollower follower(track, settings_, clock);
            const FollowedDevice moved = follower.follow(device);
            motion.travel = follower.travel();
            return moved;
        };
        const glm::vec3 chest_was = to_world(was.pose, state_.chest.pose.position);
        follow(state_.chest, chest_under(poses.head, settings_), chest_);
        const glm::vec3 chest = state_.chest.pose.position;
        const Pose expected = coasted(was, chest, dt_);
        carriage_ = carry(state_.carrier, normalised(poses.play_space), chest, settings_.motion, dt_);
        const Pose& play_space = state_.carrier.pose;
        launch_ = state_.carrier.steady.linear - was.steady.linear;
        for (const VrSide side : vr_sides) {
            VrTrack& track = state_.hands[side].track;
            const Pose before = track.pose;
            const FollowedDevice moved = follow(
                track, {to_world(poses.hands[side].pose, settings_.offsets.hands[side]), poses.hands[side].tracking},
                hands_[side]);
            moves_[side] = {in_game(moved.velocity), moved.age * time_scale_,
                            move_between(before, track.pose, real_dt_), rotate(play_space.rotation, moved.jump)};
            if (has_jumped() && held(side) != BodyId::none) {
                const Pose after = to_world(play_space, was.teleported ? track.pose : before);
                moves_[side].teleport = normalised(to_world(after, inverse_of(to_world(expected, before))));
            }
        }
        if (held(VrSide::left) == held(VrSide::right)) {
            moves_.right.teleport = moves_.left.teleport;
        }
        if (has_jumped()) {
            // A snap turn leaves the head where it was, and must not let it through a wall.
            const bool moved = distance(chest_was, to_world(play_space, chest)) > 2.0f * settings_.solid.head_radius;
            state_.head = moved || was.teleported ? VrSolidState{} : state_.head;
            state_.hands.left.solid = state_.hands.right.solid = {};
        }
    }

    /// Takes from the hand's newest velocity what a wall with that normal stops.
    void stop_at_wall(VrSide side, const glm::vec3& normal) {
        moves_[side].velocity.linear = project_on_plane(moves_[side].velocity.linear, normal);
    }

    /// Throws, strikes, flings and the output all use these.
    void estimate_velocities() {
        for (const VrSide side : vr_sides) {
            hands_[side].velocity = velocity_of(state_.hands[side].track);
        }
        chest_.velocity = velocity_of(state_.chest);
    }

    [[nodiscard]] float time_scale() const { return time_scale_; }
    [[nodiscard]] float real_dt() const { return real_dt_; }

    /// Whether the play space has made a teleport or a snap turn.
    [[nodiscard]] bool has_jumped() const { return carriage_ == Carriage::jump; }

    /// How the play space's velocity has changed in this step.
    [[nodiscard]] const glm::vec3& launch() const { return launch_; }

    [[nodiscard]] const ControllerMove& move(VrSide side) const { return moves_[side]; }
    [[nodiscard]] const DeviceMotion& of_hand(VrSide side) const { return hands_[side]; }
    [[nodiscard]] const DeviceMotion& of_chest() const { return chest_; }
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

    [[nodiscard]] VrVelocity carried_at(const glm::vec3& point) const {
        return throw_velocity(state_.carrier.steady, point - to_world(state_.carrier.pose, state_.chest.pose.position));
    }

    /// The hand's filtered velocity within the play space, in the world's axes and the game's time.
    [[nodiscard]] VrVelocity own_velocity(VrSide side) const { return in_game(hands_[side].velocity); }

    /// A climb moves the play space as unevenly as the poses come, so it says how that moves once they are filtered.
    void set_climb(const std::optional<Carrying>& climb) { climb_ = climb; }

    /// The hand's filtered velocity in the world.
    [[nodiscard]] VrVelocity velocity(VrSide side) const {
        const glm::vec3 point = grip(side).position;
        return sum(climb_ ? throw_velocity({climb_->velocity, state_.carrier.steady.angular}, point - climb_->point)
                          : carried_at(point),
                   own_velocity(side));
    }

private:
    /// A time scale of 0 comes with a pause. Strength goes with the inverse square, and must stay finite.
    static constexpr float slowest_time = 1e-3f;

    [[nodiscard]] VrVelocity velocity_of(const VrTrack& track) const {
        constexpr float resting_speed = 0.2f; // m/s. The moves of a slower device are mostly noise.
        const float window = settings_.motion.history_time;
        const VrVelocity by_ticks = filtered_velocity(track.history, window);
        const bool timed = input_.pose_time > 0.0 || length(by_ticks.linear) < from_si(settings_.space, resting_speed);
        return timed ? by_ticks : filtered_velocity(with_skipped_poses(track.history), window);
    }

    /// Takes a real velocity in the play space to the world's axes and the game's time.
    [[nodiscard]] VrVelocity in_game(const VrVelocity& real) const {
        return rotated(state_.carrier.pose.rotation, {real.linear / time_scale_, real.angular / time_scale_});
    }

    const VrHandsSettings& settings_;
    VrHandsState& state_;
    const VrHandsInput& input_;
    float dt_;
    float time_scale_;
    float real_dt_;
    glm::vec3 launch_{0.0f};
    Carriage carriage_ = Carriage::smooth;
    VrPair<ControllerMove> moves_{};
    VrPair<DeviceMotion> hands_{};
    DeviceMotion chest_{};
    std::optional<Carrying> climb_{};
};

} // namespace whipcord::detail::vr
