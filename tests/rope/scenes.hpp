// Scenes with a closed form, shared by the tests and the figures.
#pragma once

#include "hosts/ropes.hpp"

#include <whipcord/grapple/slack_rope.hpp>
#include <whipcord/grapple/tether.hpp>
#include <whipcord/grapple/zip_line.hpp>
#include <whipcord/world/world.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <vector>

namespace rope_scenes {

using namespace whipcord;

inline constexpr float g = 9.81f;

/// Gives the length of each step.
using Clock = std::function<float()>;

inline Clock steady(int rate) {
    return [rate] { return 1.0f / static_cast<float>(rate); };
}

inline void must(const Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

inline float relative_error(float value, float truth) { return std::fabs(value / truth - 1.0f); }

inline BodyId add_weight(hosts::Engine& engine, const glm::vec3& position, float mass, float half = 0.2f) {
    return engine.add({{{Shape::box(glm::vec3(half))}}, {position}, hosts::Motion::dynamic, mass});
}

inline Tether tether_between(const CollisionQuery& world, const TetherTies& ties, const TetherSettings& settings = {},
                             const TetherInput& input = {}) {
    Tether tether;
    must(tether.configure(settings));
    must(tether.attach(world, ties, input));
    return tether;
}

inline TetherOutput tick(hosts::Engine& engine, Tether& tether, float dt, const TetherInput& input = {}) {
    const TetherOutput out = tether.step(engine.query(), input, dt);
    must(out.error);
    hosts::apply(engine, out.pushes);
    engine.step(dt);
    return out;
}

/// A point mass that the test moves as a game would.
inline MovingPoint falling(const glm::vec3& position, float mass = 80.0f) {
    return {position, glm::vec3(0.0f), {0.0f, -g, 0.0f}, 1.0f / mass};
}

inline void move(MovingPoint& point, const glm::vec3& velocity_change, float dt) {
    point.velocity += point.acceleration * dt + velocity_change;
    point.position += point.velocity * dt;
}

/// 80 and 40 kg over a beam, for 1.5 s. Returns the worst relative error in the acceleration and in any step's tension.
inline float atwood_error(hosts::Engine& engine, int rate) {
    engine.add({{{Shape::box({0.5f, 0.2f, 2.0f})}}, {{0.0f, 10.0f, 0.0f}}});
    const glm::vec3 left(-0.54f, 4.0f, 0.0f);
    const glm::vec3 right(0.54f, 2.0f, 0.0f);
    const BodyId heavy = add_weight(engine, left, 80.0f);
    const BodyId light = add_weight(engine, right, 40.0f);
    TetherSettings settings;
    settings.wraps = true;
    const std::array<glm::vec3, 2> via{{{-0.7f, 10.5f, 0.0f}, {0.7f, 10.5f, 0.0f}}};
    Tether tether = tether_between(engine.query(), {{left, heavy}, {right, light}, {}, via}, settings);
    float worst = 0.0f;
    float early_speed = 0.0f;
    for (int step = 0; step < 3 * rate / 2; ++step) {
        const float tension = tick(engine, tether, 1.0f / static_cast<float>(rate)).tension;
        worst = maximum(worst, relative_error(tension, 2.0f * 80.0f * 40.0f * g / 120.0f));
        early_speed = step + 1 == rate / 2 ? engine.velocity(light).y : early_speed;
    }
    return maximum(worst, relative_error(engine.velocity(light).y - early_speed, g / 3.0f));
}

/// 200 kg under 20 kg under a fixed point, on two rigid 3 m tethers, from rest at 60 degrees. Returns the worst
/// stretch.
inline float chain_stretch(hosts::Engine& engine, const Clock& clock) {
    const glm::vec3 link(3.0f * std::sqrt(0.75f), -1.5f, 0.0f);
    const BodyId middle = add_weight(engine, link, 20.0f);
    const BodyId load = add_weight(engine, link * 2.0f, 200.0f);
    std::array tethers{tether_between(engine.query(), {{}, {link, middle}}),
                       tether_between(engine.query(), {{link, middle}, {link * 2.0f, load}})};
    const std::array<TetherInput, 2> inputs{};
    std::array<TetherOutput, 2> outputs{};
    float worst = 0.0f;
    for (float time = 0.0f; time < 10.0f;) {
        const float dt = clock();
        must(step_tethers(engine.query(), tethers, inputs, dt, outputs));
        hosts::apply(engine, outputs[0].pushes);
        hosts::apply(engine, outputs[1].pushes);
        engine.step(dt);
        time += dt;
        const glm::vec3 at = engine.pose(middle).position;
        worst = maximum(worst, maximum(length(at), distance(at, engine.pose(load).position)) - 3.0f);
    }
    return worst;
}

/// 41 m of line across 40 m is an ellipse with half-axes of 20.5 and 4.5 m.
inline glm::vec3 on_zip_line(float x) { return {x, -4.5f * std::sqrt(1.0f - square(x / 20.5f)), 0.0f}; }

inline ZipLine zip_line(const ZipLineSettings& settings) {
    ZipLine line;
    must(line.configure(settings));
    must(line.attach(World(), {{-20.0f, 0.0f, 0.0f}}, {{20.0f, 0.0f, 0.0f}}, 41.0f));
    return line;
}

inline ZipLineSettings ideal_zip_line() {
    ZipLineSettings settings;
    settings.friction = 0.0f;
    settings.stiffness = 1e9f;
    settings.reach = 2.0f; // The riders start where the line will be, which is below where it hangs.
    return settings;
}

/// From rest 15 m off the middle, for 20 s. Returns the worse relative error of the dip and the top speed.
inline float zip_line_error(const Clock& clock, const ZipLineSettings& settings = ideal_zip_line()) {
    const World world;
    ZipLine line = zip_line(settings);
    ZipLineInput input{falling(on_zip_line(-15.0f)), true};
    float dip = 0.0f;
    float top_speed = 0.0f;
    for (float time = 0.0f; time < 20.0f;) {
        const float dt = clock();
        const ZipLineOutput out = line.step(world, input, dt);
        must(out.error);
        move(input.rider, out.velocity_change, dt);
        time += dt;
        dip = maximum(dip, -input.rider.position.y);
        top_speed = maximum(top_speed, length(input.rider.velocity));
    }
    return maximum(relative_error(dip, 4.5f), relative_error(top_speed, 5.302f));
}

inline TautRope path_through(const std::vector<glm::vec3>& points, float slack) {
    TautRope rope;
    for (const glm::vec3& point : points) {
        rope.points.push_back(point);
    }
    rope.slack = slack;
    return rope;
}

inline void play(SlackRope& rope, const CollisionQuery& world, const SlackRopeInput& input, float seconds,
                 int rate = 60) {
    for (int step = 0; step < static_cast<int>(seconds * static_cast<float>(rate)); ++step) {
        must(rope.step(world, input, 1.0f / static_cast<float>(rate)).error);
    }
}

/// 11 m of rope across 10 m sag 2.003 m.
inline float sag_error(int rate) {
    SlackRope rope;
    play(rope, World(), {path_through({{0.0f, 0.0f, 0.0f}, {10.0f, 0.0f, 0.0f}}, 1.0f)}, 30.0f, rate);
    return relative_error(-rope.points()[rope.points().size() / 2].y, 2.003f);
}

/// A hanging chain of 10 m swings in 5.276 s. It starts straight at 3 degrees, and its centre of mass is timed.
inline float period_error(int rate) {
    SlackRopeSettings settings;
    settings.drag = 0.0f;
    SlackRope rope;
    must(rope.configure(settings));
    const SlackRopeInput input{
        path_through({{0.0f, 0.0f, 0.0f}, {0.5234f, -9.9863f, 0.0f}}, 0.0f), {}, HeldEnds::first};
    const World world;
    std::vector<float> crossings;
    float before = 1.0f;
    for (int step = 0; step < 45 * rate; ++step) {
        must(rope.step(world, input, 1.0f / static_cast<float>(rate)).error);
        float x = 0.0f;
        for (const glm::vec3& point : rope.points()) {
            x += point.x;
        }
        if (before > 0.0f && x <= 0.0f) {
            crossings.push_back((static_cast<float>(step) + before / (before - x)) / static_cast<float>(rate));
        }
        before = x;
    }
    return relative_error((crossings.at(7) - crossings.at(0)) / 7.0f, 5.276f);
}

} // namespace rope_scenes
