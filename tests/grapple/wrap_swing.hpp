// Swings a player through a course and has the referee watch every step.
#pragma once

#include "support/hosts.hpp"
#include "wrap_course.hpp"
#include "wrap_referee.hpp"

#include <whipcord/grapple.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <utility>

namespace wrap_swing {

using namespace whipcord;
using wrap_course::Course;
using wrap_referee::Point;
using wrap_referee::Rope;

inline constexpr float gravity = 9.81f;

/// As the last step saw it, before the world or the player has moved on.
inline Rope rope_of(const CollisionQuery& world, const WrappingGrapple& hook, const glm::vec3& player) {
    const GrappleAnchor& anchor = hook.state().anchor;
    Rope rope{Point(to_world(world.body(anchor.body, anchor.part).value_or(BodyState{}).pose, anchor.point))};
    for (const RopeBend& bend : hook.state().path.bends) {
        rope.emplace_back(bend.position);
    }
    rope.emplace_back(player);
    return rope;
}

struct Verdict {
    bool entered = false; ///< A span was over 1 cm inside a solid.
    bool passed_through = false;
    bool failed = false; ///< An error, a fault, or a rope that let go.
    std::size_t most_bends = 0;
    std::uint32_t steps = 0;
    std::uint32_t queries = 0; ///< Casts and overlaps, as the host counted them.
    std::uint32_t most_queries = 0;
    double energy_gain = 0.0; ///< The most above the start, as a share of the energy at the start.
    double energy_kept = 0.0; ///< At the end, likewise.
    double overrun = 0.0;     ///< The most by which the way to the player was longer than the rope.

    [[nodiscard]] bool crossed() const { return entered || passed_through || failed; }
};

/// Kinetic, gravitational and elastic energy for each kilogram, above that of hanging still on a straight rope.
/// The velocity of a step belongs to its middle, so the height and the stretch are taken there too.
inline double swing_energy(const GrappleSettings& settings, double rope_length, const Rope& before, const Rope& after,
                           const glm::vec3& velocity) {
    const auto g = static_cast<double>(gravity);
    const double height = 0.5 * (before.back().y + after.back().y) + rope_length;
    double energy = 0.5 * glm::dot(Point(velocity), Point(velocity)) + g * height;
    if (settings.model == RopeModel::stiffness) {
        const auto stiffness = static_cast<double>(settings.stiffness / GrapplePlayer{}.mass);
        const double way = 0.5 * (wrap_referee::length_of(before) + wrap_referee::length_of(after));
        energy += 0.5 * stiffness * std::pow(std::max(way - rope_length, 0.0), 2) + 0.5 * g * g / stiffness;
    }
    return energy;
}

/// A player on a wrapping rope in a course, with the referee watching every step.
struct Swing {
    /// `other_host` answers the rope's queries in place of the course's own world.
    Swing(Course where, const WrappingGrappleSettings& settings, float hz = 30.0f,
          const CollisionQuery* other_host = nullptr)
        : course(std::move(where)), host(other_host), dt(1.0f / hz) {
        if (const Error error = hook.configure(settings)) {
            throw std::invalid_argument(error.message().c_str());
        }
        input.player = {course.start, course.velocity, {0.0f, -gravity, 0.0f}};
        input.command = {GrappleButton::held, course.start, {0.0f, 0.0f, -1.0f}};
        tie(glm::vec3(0.0f), length(course.start));
    }

    void tie(const glm::vec3& anchor, float length, BodyId body = BodyId::none) {
        verdict.failed = static_cast<bool>(hook.attach(course.world, {anchor, body}, length));
        rope = {Point(anchor), Point(input.player.position)};
        start_energy = swing_energy(hook.settings(), static_cast<double>(length), rope, rope, input.player.velocity);
    }

    /// Steps the grapple, and leaves the player and the course where they are.
    GrappleOutput pull() {
        const support::CountingHost counted(host != nullptr ? *host : course.world);
        const GrappleOutput output = hook.step(counted, input, dt);
        verdict.failed = verdict.failed || output.error || output.fault != RopeFault::none || !on_rope(hook.phase());
        verdict.steps += 1;
        verdict.queries += counted.casts + counted.overlaps;
        verdict.most_queries = std::max(verdict.most_queries, counted.casts + counted.overlaps);
        verdict.most_bends = std::max(verdict.most_bends, bends());
        if (on_rope(hook.phase())) {
            judge(rope_of(host != nullptr ? *host : course.world, hook, input.player.position));
        }
        time += dt;
        course.advance(time, dt);
        return output;
    }

    GrappleOutput step() {
        const GrappleOutput output = pull();
        GrapplePlayer& player = input.player;
        player.velocity += player.acceleration * dt + output.velocity_change;
        wrap_course::move_player(course.world, player.position, player.velocity, dt, player_radius);
        return output;
    }

    const Verdict& run(float seconds) {
        for (long left = std::lround(seconds / dt); left > 0; --left) {
            step();
        }
        return verdict;
    }

    /// Takes the player in a straight line, whatever the rope does to them.
    void lead_to(const glm::vec3& target, float speed) {
        if (!path().laid) {
            pull();
        }
        for (glm::vec3& position = input.player.position; position != target; pull()) {
            const bool arrives = distance(position, target) <= speed * dt;
            position = arrives ? target : position + limit_length(target - position, speed * dt);
        }
    }

    /// Keeps the player where they are.
    void hold(float seconds) {
        for (long left = std::lround(seconds / dt); left > 0; --left) {
            pull();
        }
    }

    [[nodiscard]] const WrapState& path() const { return hook.state().path; }
    [[nodiscard]] std::size_t bends() const { return hook.state().path.bends.size(); }
    [[nodiscard]] double way() const { return wrap_referee::length_of(rope); }

    Course course;
    const CollisionQuery* host;
    WrappingGrapple hook;
    GrappleInput input;
    float dt;
    float player_radius = wrap_course::player_radius;
    float time = 0.0f;
    Rope rope; ///< At the last step.
    double start_energy = 0.0;
    Verdict verdict;

private:
    void judge(const Rope& now) {
        for (const wrap_course::Obstacle& obstacle : course.obstacles) {
            const Rope before = obstacle.seen_from_start(rope, std::max(time - dt, 0.0f));
            const Rope after = obstacle.seen_from_start(now, time);
            verdict.entered = verdict.entered || wrap_referee::enters(after, obstacle.solids);
            verdict.passed_through =
                verdict.passed_through || wrap_referee::passes_through(before, after, obstacle.solids);
        }
        const auto rope_length = static_cast<double>(hook.state().rope.length);
        verdict.overrun = std::max(verdict.overrun, wrap_referee::length_of(now) - rope_length);
        verdict.energy_kept =
            swing_energy(hook.settings(), rope_length, rope, now, input.player.velocity) / std::max(start_energy, 1e-9);
        verdict.energy_gain = std::max(verdict.energy_gain, verdict.energy_kept - 1.0);
        rope = now;
    }
};

/// A long slack rope from `anchor` to `player`, for a test that leads the player by hand.
inline Swing slack_rope(std::initializer_list<wrap_course::Obstacle> obstacles, const glm::vec3& anchor,
                        const glm::vec3& player, const WrappingGrappleSettings& settings = {}, float hz = 60.0f) {
    Course course;
    course.start = player;
    for (const wrap_course::Obstacle& obstacle : obstacles) {
        course.add(obstacle);
    }
    Swing swing(course, settings, hz);
    swing.tie(anchor, settings.range);
    return swing;
}

/// A pillar that lies along Z.
inline wrap_course::Obstacle beam(const glm::vec3& centre, float radius) {
    return wrap_course::pillar({centre, rotation_about({1.0f, 0.0f, 0.0f}, 0.5f * pi)}, 8.0f, radius);
}

/// On a level circle about the Y axis, which starts at -X and goes on through +Z.
inline glm::vec3 round_y(float radius, float degrees, float height = 0.0f) {
    const SineCosine<float> turn = sine_cosine(degrees_to_radians(degrees));
    return {-radius * turn.cosine, height, radius * turn.sine};
}

inline void lead_round(Swing& swing, float radius, int from_degrees, int to_degrees) {
    for (int degrees = from_degrees; degrees != to_degrees;) {
        degrees += to_degrees > from_degrees ? 10 : -10;
        swing.lead_to(round_y(radius, static_cast<float>(degrees)), 10.0f);
    }
}

} // namespace wrap_swing
