// Long trials of the hands, which the tests run briefly and the figures in full. Their referees use only glm.
#pragma once

#include "hands_rig.hpp"
#include "support/hosts.hpp"
#include "support/random.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace vr_hands_test {

/// What the host tells the hands about time.
enum class Clock : std::uint8_t { only_dt, time_scale, pose_time_and_scale };

/// Rates are per real second. The hand gains its speed evenly in 0.2 s, and keeps it until it opens.
struct Throw {
    double speed = 6.0;
    double tick_rate = 90.0;
    double pose_rate = 90.0;
    float time_scale = 1.0f;
    Clock clock = Clock::only_dt;
    double steady_time = 0.15;
    double pose_phase = 0.01; ///< As a fraction of the time between poses.
};

inline double throw_travel(const Throw& shot, double time) {
    const double since = std::max(time - 1.1, 0.0);
    return shot.speed * (since < 0.2 ? 2.5 * since * since : since - 0.1);
}

/// When the pose that a tick sees was measured, in real seconds from the first tick.
inline double sampled_at(const Throw& shot, int tick) {
    return (std::floor(tick / shot.tick_rate * shot.pose_rate + shot.pose_phase) - shot.pose_phase) / shot.pose_rate;
}

/// Puts the hand where it was at `pose_time`, which starts at 1 s, and steps.
inline void step_throw(Rig& rig, const Throw& shot, double pose_time) {
    rig.grips.right.position = right_home + x_axis * static_cast<float>(throw_travel(shot, pose_time));
    rig.time_scale = shot.clock == Clock::only_dt ? 1.0f : shot.time_scale;
    rig.pose_time = shot.clock == Clock::pose_time_and_scale ? pose_time : 0.0;
    rig.step();
}

/// The relative error of the last step's throw, as the player sees it in real time.
inline double error_of_throw(const Rig& rig, const Throw& shot) {
    if (rig.count(VrHandsEventKind::released) != 1 || rig.out.drives.size() != 1) {
        return 1.0;
    }
    const glm::dvec3 seen(rig.out.drives[0].velocity.linear * shot.time_scale);
    return glm::length(seen - glm::dvec3(shot.speed, 0.0, 0.0)) / shot.speed;
}

inline double throw_error(const Throw& shot) {
    Rig rig(static_cast<float>(shot.tick_rate) / shot.time_scale);
    rig.add_ball(right_home, 0.4f);
    rig.squeeze.right = 1.0f;
    for (int tick = 0; rig.squeeze.right > 0.0f; ++tick) {
        const double sampled = sampled_at(shot, tick);
        rig.squeeze.right = sampled < 0.3 + shot.steady_time ? 1.0f : 0.0f;
        step_throw(rig, shot, 1.0 + sampled);
    }
    return error_of_throw(rig, shot);
}

inline glm::dvec3 seen_from(const Pose& frame, const glm::vec3& point) {
    return glm::inverse(glm::dquat(frame.rotation)) * (glm::dvec3(point) - glm::dvec3(frame.position));
}

struct Crossings {
    int hands = 0;       ///< Steps that a solid hand ended on the far side.
    int far_grabs = 0;   ///< Grabs of the plate behind the wall.
    int near_grabs = 0;  ///< Grabs of the ball before it.
    int controllers = 0; ///< Steps that a controller ended on the far side.
};

/// A player flails and snatches at a wall 1 cm thick, which has a light plate just behind it. The seed chooses a box or
/// a mesh; a wall that stands, sways or drives along; even or uneven steps; and what a cast from inside a shape finds.
class Flailing {
public:
    Flailing(std::uint64_t seed, const VrHandsSettings& settings) : seed_(seed), random_(seed) {
        static_cast<void>(rig_.hands.configure(settings));
        const std::array<glm::vec3, 8> corners{{{-30, -30, 0.005f},
                                                {30, -30, 0.005f},
                                                {30, 30, 0.005f},
                                                {-30, 30, 0.005f},
                                                {-30, -30, -0.005f},
                                                {30, -30, -0.005f},
                                                {30, 30, -0.005f},
                                                {-30, 30, -0.005f}}};
        const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 2, 3, 4, 6, 5, 4, 7, 6};
        wall_ = seed % 2 == 0 ? rig_.world.add(Shape::box({30.0f, 30.0f, 0.005f})).body
                              : rig_.world.add(TriangleMesh{corners, indices}).body;
        shelf_ = rig_.world.add(Shape::box({0.3f, 0.02f, 0.2f})).body;
        plate_ = rig_.add(Shape::box({3.0f, 3.0f, 0.005f}), {});
        ball_ = rig_.add(Shape::sphere(0.1f), {});
        place_bodies(0.0f);
    }

    void step(LayerMask wall_layers, Crossings& count) {
        rig_.dt = seed_ / 2 % 2 == 0 ? 1.0f / 90.0f : random_.between(0.005f, 0.05f);
        time_ += rig_.dt;
        place_bodies(rig_.dt);
        move_player();
        VrHandsInput input = rig_.input();
        input.wall_layers = wall_layers;
        const support::StartInsideHost host(rig_.world, seed_ / 4 % 2 == 0 ? support::StartInside::misses
                                                                           : support::StartInside::hits_at_once);
        const VrHandsOutput out = rig_.hands.step(host, input, rig_.dt);
        for (const VrSide side : vr_sides) {
            const VrHandOutput& hand = out.hands[side];
            const bool solid = rig_.hands.settings().solid.enabled && hand.held.body == BodyId::none;
            count.hands += out.error || (solid && seen_from(wall_pose_, hand.attached.position).z < 0.0) ? 1 : 0;
            count.controllers += seen_from(wall_pose_, hand.grip.position).z < 0.0 ? 1 : 0;
        }
        for (const VrHandsEvent& event : out.events) {
            if (event.kind == VrHandsEventKind::grabbed) {
                ++(event.collider.body == plate_ ? count.far_grabs : count.near_grabs);
            }
        }
    }

private:
    void place_bodies(float dt) {
        const std::uint64_t kind = seed_ / 8 % 3;
        const float sway = kind == 1 ? sine(9.0f * time_) : 0.0f;
        drive_ = kind == 2 ? 20.0f * sine(0.5f * time_) : 0.0f;
        wall_pose_ = {z_axis * (drive_ - 0.7f + 0.25f * sway), rotation_about(y_axis, 0.2f * sway)};
        static_cast<void>(rig_.world.move(wall_, wall_pose_, dt));
        static_cast<void>(
            rig_.world.move(shelf_, to_world(wall_pose_, Pose{{0.4f, 1.0f, 0.1f}, rotation_about(x_axis, -0.6f)}), dt));
        for (const BodyId loose : {plate_, ball_}) {
            BodyState state = rig_.state_of(loose);
            state.pose = to_world(
                wall_pose_, Pose{loose == plate_ ? glm::vec3(0.0f, 1.0f, -0.011f) : glm::vec3(-0.3f, 1.2f, 0.11f)});
            state.centre_of_mass = state.pose.position;
            static_cast<void>(rig_.world.set_state(loose, state));
        }
    }

    void move_player() {
        rig_.play_space.position = {0.3f * sine(2.0f * time_), 0.0f, drive_ + 0.1f * sine(5.0f * time_)};
        if (random_.chance(0.005f)) {
            rig_.play_space.rotation = rotation_about(y_axis, random_.between(-0.8f, 0.8f));
        }
        for (const VrSide side : vr_sides) {
            glm::vec3& hand = rig_.grips[side].position;
            if (hand == goals_[side] || time_ == rig_.dt) {
                goals_[side] = glm::vec3(0.0f, 1.2f, -0.6f) + random_.in_cube(0.7f);
                speeds_[side] = random_.between(1.0f, 10.0f);
            }
            const float travel = speeds_[side] * rig_.dt;
            hand =
                distance(hand, goals_[side]) <= travel ? goals_[side] : hand + normalise(goals_[side] - hand) * travel;
            rig_.squeeze[side] = random_.chance(0.5f) ? 1.0f : 0.0f;
        }
    }

    std::uint64_t seed_;
    support::Random random_;
    Rig rig_;
    BodyId wall_{};
    BodyId shelf_{};
    BodyId plate_{};
    BodyId ball_{};
    Pose wall_pose_{};
    VrPair<glm::vec3> goals_{};
    VrPair<float> speeds_{};
    float time_ = 0.0f;
    float drive_ = 0.0f;
};

/// Plays each of the 24 kinds of `Flailing` for `steps`.
inline Crossings count_crossings(const VrHandsSettings& settings, int steps, LayerMask wall_layers = all_layers) {
    Crossings count;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Flailing flailing(seed, settings);
        for (int step = 0; step < steps; ++step) {
            flailing.step(wall_layers, count);
        }
    }
    return count;
}

enum class Cliff : std::uint8_t { still, moving };

struct Climbed {
    double drift = 0.0;  ///< The worst, in metres.
    double height = 0.0; ///< That the player gained on the wall.
    int holds = 0;
};

/// Hand over hand, with both hands on the wall for a while at each handover, and moving differently. On the wall, the
/// hand that leads into a step must stay where it was: if it does not, its grip has strayed or the view has jumped.
inline Climbed climb_wall(Cliff cliff, float rate, int handovers) {
    Rig rig(rate);
    static_cast<void>(rig.hands.configure(VrHandsSettings::solid_hands()));
    rig.climb_layers = all_layers;
    const auto wall_at = [&](float time) {
        const float t = cliff == Cliff::moving ? time : 0.0f;
        return Pose{{2.0f * sine(0.5f * t), 0.3f * sine(1.3f * t), 0.5f * t},
                    rotation_about(y_axis, 0.15f * sine(0.7f * t))};
    };
    const BodyId wall =
        rig.world.add(Shape::box({5.0f, 200.0f, 0.45f}), to_world(wall_at(0.0f), Pose{z_axis * -1.0f})).body;
    support::Random random(7);
    Climbed result;
    VrPair<glm::dvec3> drawn{};
    glm::dvec3 led(0.0);
    VrSide leader = VrSide::left;
    for (int tick = 0; result.holds <= handovers && static_cast<float>(tick) < rate * static_cast<float>(handovers + 2);
         ++tick) {
        const float time = static_cast<float>(tick) * rig.dt;
        static_cast<void>(rig.world.move(wall, to_world(wall_at(time - rig.dt), Pose{z_axis * -1.0f}), 0.0f));
        static_cast<void>(rig.world.move(wall, to_world(wall_at(time), Pose{z_axis * -1.0f}), rig.dt));
        for (const VrSide side : vr_sides) {
            // Each hand pulls down for half of a second, and holds on a little longer than that.
            const float cycle = time + (side == VrSide::left ? 0.0f : 0.5f);
            const float phase = cycle - std::floor(cycle);
            const glm::vec3 home = side == VrSide::left ? left_home : right_home;
            const glm::vec3 facing = rotate(wall_at(time).rotation, home); // The player turns with the wall.
            rig.grips[side].position =
                facing + y_axis * (0.2f + 0.25f * cosine(2.0f * pi * phase)) + random.in_cube(0.0003f);
            rig.squeeze[side] = phase < 0.6f && cycle >= (side == VrSide::left ? 0.0f : 1.0f) ? 1.0f : 0.0f;
        }
        rig.step();
        rig.play_space.position += rig.out.climb.velocity * rig.dt;
        const auto on_wall = [&](VrSide side) {
            return seen_from(wall_at(time + rig.dt), rig.play_space.position + rig.grips[side].position);
        };
        result.drift = std::max(result.drift, result.holds > 0 ? glm::distance(on_wall(leader), led) : 0.0);
        for (const VrHandsEvent& event : rig.out.events) {
            if (event.kind == VrHandsEventKind::took_hold) {
                ++result.holds;
                leader = event.side;
                led = on_wall(leader);
                drawn[leader] = seen_from(wall_at(time), rig.out.hands[leader].attached.position);
            }
        }
        for (const VrSide side : vr_sides) {
            if (rig.out.hands[side].climbing_on.body == wall) {
                result.drift = std::max(
                    result.drift,
                    glm::distance(seen_from(wall_at(time), rig.out.hands[side].attached.position), drawn[side]));
            }
        }
        result.height = seen_from(wall_at(time + rig.dt), rig.play_space.position).y;
    }
    return result;
}

} // namespace vr_hands_test
