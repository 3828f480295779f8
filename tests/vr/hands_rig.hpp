// A player and some props for the hands' tests. Scripts are in Y-up metres, whatever the host's frame.
#pragma once

#include "support/frames.hpp"

#include <whipcord/vr/hands.hpp>
#include <whipcord/world.hpp>

#include <array>

namespace vr_hands_test {

using namespace whipcord;

inline const glm::vec3 x_axis(1.0f, 0.0f, 0.0f);
inline const glm::vec3 y_axis(0.0f, 1.0f, 0.0f);
inline const glm::vec3 z_axis(0.0f, 0.0f, 1.0f);
inline const glm::vec3 left_home(-0.2f, 1.2f, -0.5f);
inline const glm::vec3 right_home(0.2f, 1.2f, -0.5f);

/// Props turn and fall but meet nothing. One that has not yet been driven floats where it was put.
struct Rig {
    explicit Rig(float rate = 90.0f, const support::Frame& host = {}) : frame(host), dt(1.0f / rate) {
        static_cast<void>(hands.configure(VrHandsSettings::defaults(frame.space)));
    }

    /// With the inertia of a ball of radius 0.16 m.
    BodyId add(const Shape& shape, const Pose& pose, float mass = 1.0f) {
        const BodyId body = world.add(frame.shape(shape), frame.pose(pose)).body;
        BodyState state = state_of(body);
        state.inverse_mass = 1.0f / mass;
        state.inverse_inertia = glm::mat3(1.0f / (mass * square(frame.length(0.1f))));
        static_cast<void>(world.set_state(body, state));
        return body;
    }

    BodyId add_wall(const glm::vec3& half_extents, const Pose& pose, const Collider& collider = {}) {
        return world.add(frame.shape(Shape::box(half_extents)), frame.pose(pose), collider).body;
    }

    void make_solid() { static_cast<void>(hands.configure(VrHandsSettings::solid_hands(frame.space))); }

    /// Where a hand is drawn.
    [[nodiscard]] glm::vec3 hand(VrSide side = VrSide::right) const {
        return frame.point_back(out.hands[side].attached.position);
    }

    /// Moves the right controller in a straight line.
    void reach(const glm::vec3& goal, float seconds = 0.3f) {
        const glm::vec3 start = grips.right.position;
        play(seconds, [&](float time) { grips.right.position = mix(start, goal, saturate(time / seconds)); });
        grips.right.position = goal;
        step();
    }

    BodyId add_ball(const glm::vec3& centre, float mass = 1.0f) { return add(Shape::sphere(0.04f), {centre}, mass); }

    [[nodiscard]] BodyState state_of(BodyId body) const { return world.body(body, {}).value_or(BodyState{}); }
    [[nodiscard]] glm::vec3 position(BodyId body) const { return frame.point_back(state_of(body).pose.position); }
    [[nodiscard]] glm::quat rotation(BodyId body) const { return frame.rotation_back(state_of(body).pose.rotation); }
    [[nodiscard]] glm::vec3 velocity(BodyId body) const { return frame.vector_back(state_of(body).velocity); }

    [[nodiscard]] VrHandsInput input() const {
        const auto in_play_space = [&](const Pose& pose) {
            return Pose{frame.vector(pose.position), frame.rotation(pose.rotation)};
        };
        VrHandsInput in;
        in.poses.play_space = {frame.point(play_space.position),
                               compose(frame.rotation(play_space.rotation), conjugate(frame.origin.rotation))};
        in.poses.head = {in_play_space(head)};
        for (const VrSide side : vr_sides) {
            in.poses.hands[side] = {in_play_space(grips[side]), tracking[side]};
            in.hands[side] = {squeeze[side], correction};
        }
        in.handles = handles;
        in.filter = filter;
        in.player = player;
        in.pose_time = pose_time;
        in.time_scale = time_scale;
        in.climb_layers = climb_layers;
        return in;
    }

    /// The host's side: take the drives, then step the physics.
    void simulate(const VrHandsOutput& output) {
        out = output;
        for (const VrHandsEvent& event : out.events) {
            ++counts[static_cast<std::size_t>(event.kind)];
        }
        for (const VrDrive& drive : out.drives) {
            BodyState state = state_of(drive.body);
            state.pose = drive.teleport ? to_world(*drive.teleport, state.pose) : state.pose;
            state.velocity = drive.velocity.linear;
            state.angular_velocity = drive.velocity.angular;
            static_cast<void>(world.set_state(drive.body, state));
            if (drive.body != pinned) {
                state.velocity -= frame.vector(y_axis * (9.81f * dt));
                state.pose.position += state.velocity * dt;
                state.pose.rotation =
                    normalise(compose(rotation_from_vector(state.angular_velocity * dt), state.pose.rotation));
            }
            state.centre_of_mass = state.pose.position;
            static_cast<void>(world.set_state(drive.body, state));
        }
    }

    void step() { simulate(hands.step(world, input(), dt)); }

    /// Calls `script(time)` before each step.
    template <class Script> void play(float seconds, Script script) {
        for (int tick = 1; (static_cast<float>(tick) - 0.5f) * dt < seconds; ++tick) {
            script(static_cast<float>(tick) * dt);
            step();
        }
    }

    void wait(float seconds) {
        play(seconds, [](float) {});
    }

    BodyId grab(VrSide side = VrSide::right) {
        squeeze[side] = 1.0f;
        step();
        return out.hands[side].held.body;
    }

    void release(VrSide side = VrSide::right) {
        squeeze[side] = 0.0f;
        step();
    }

    [[nodiscard]] int count(VrHandsEventKind kind) const { return counts[static_cast<std::size_t>(kind)]; }

    support::Frame frame;
    float dt;
    World world;
    VrHands hands;
    Pose play_space{};
    Pose head{{0.0f, 1.65f, 0.0f}};
    VrPair<Pose> grips{{left_home}, {right_home}};
    VrPair<VrTracking> tracking{};
    VrPair<float> squeeze{};
    Pose correction{};
    Filter filter{};
    double pose_time = 0.0;
    float time_scale = 1.0f;
    LayerMask climb_layers = 0;
    FixedVector<Capsule, max_vr_player_shapes> player{};
    FixedVector<VrHandle, 4> handles{};
    BodyId pinned = BodyId::none; ///< Takes its velocities but does not move.
    VrHandsOutput out{};
    std::array<int, 10> counts{};
};

inline constexpr std::array rates{20.0f, 72.0f, 240.0f};

} // namespace vr_hands_test
