// A thousand characters on several threads: half swing, and half walk uphill and cut at posts. A mechanic shares
// nothing, so the threads need no lock, and the result has the same bits as on one thread.
#include "common/grounded_figure.hpp"
#include "common/scripted.hpp"
#include "hosts/engine.hpp"

#include <whipcord/blade.hpp>
#include <whipcord/grapple.hpp>

#include <chrono>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr std::size_t character_count = 1000;
constexpr std::size_t lanes = 25; ///< Each has a post. Characters pass through one another.
constexpr int ticks = 30;
constexpr float dt = 1.0f / 30.0f;
constexpr float walking_speed = 1.4f;
constexpr float slope = 0.1f;

/// What one character did. Each thread writes only to its own characters, and the game reads them after the join.
struct Result {
    glm::vec3 position{0.0f}; ///< Of a swinger, or of a walker's left ankle.
    int footsteps = 0;
    int hits = 0;
    int errors = 0;
};

struct Character {
    glm::vec3 start{0.0f};
    whipcord::GrapplePlayer body;
    whipcord::Grapple hook;
    whipcord::Feet feet;
    whipcord::Blade sword;
    Result result;
};

/// The pose that every walker has in a tick.
struct Animation {
    common::HumanPose pose;
    float time = 0.0f;
};

void swing(Character& character, const whipcord::CollisionQuery& world, whipcord::GrappleButton button) {
    whipcord::GrapplePlayer& body = character.body;
    const whipcord::GrappleOutput out =
        character.hook.step(world, {body, {button, body.position, {0.0f, 1.0f, -1.0f}}}, dt);
    body.velocity += body.acceleration * dt + out.velocity_change;
    body.position += body.velocity * dt;
    character.result.position = body.position;
    character.result.errors += out.error || !on_rope(character.hook.phase()) ? 1 : 0;
}

void walk(Character& character, const whipcord::CollisionQuery& world, const Animation& animation) {
    glm::vec3 origin = character.start - glm::vec3(0.0f, 0.0f, walking_speed * animation.time);
    origin.y = -slope * origin.z;
    const common::HumanPose pose =
        common::to_world(whipcord::Pose{{origin.x, origin.y, character.start.z}}, animation.pose);
    const common::GroundedFigure figure = common::ground_figure(character.feet, world, pose, {origin}, dt);
    const whipcord::Pose held_out{origin + glm::vec3(0.3f, 1.2f, 0.0f),
                                  whipcord::rotation_about({0.0f, 0.0f, -1.0f}, 0.5f * whipcord::pi)};
    const whipcord::BladeOutput cut = character.sword.step(world, {held_out, {1}}, dt);

    Result& result = character.result;
    result.position = figure.output.legs[0].ankle.position;
    for (const whipcord::FeetEvent& event : figure.output.events) {
        result.footsteps += event.kind == whipcord::FeetEventKind::planted ? 1 : 0;
    }
    result.hits += static_cast<int>(cut.events.size());
    result.errors += figure.output.error || cut.error ? 1 : 0;
}

/// Stands in for the engine's job system.
template <class Job> void parallel_for(std::size_t count, std::size_t thread_count, Job job) {
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::size_t t = 0; t < thread_count; ++t) {
        threads.emplace_back([=] {
            for (std::size_t i = count * t / thread_count; i < count * (t + 1) / thread_count; ++i) {
                job(i);
            }
        });
    }
    for (std::thread& thread : threads) {
        thread.join();
    }
}

std::vector<Character> play(hosts::Engine& engine, std::size_t thread_count) {
    std::vector<Character> crowd(character_count);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        crowd[i].start = {3.0f * static_cast<float>(i % lanes), 0.0f, -0.0005f * static_cast<float>(i)};
        crowd[i].body = {crowd[i].start + glm::vec3(0.0f, 15.0f, 0.0f), glm::vec3(0.0f), hosts::gravity};
    }
    const common::Motion motion = common::walk(walking_speed);
    const auto started = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; ++tick) {
        const float time = static_cast<float>(tick) * dt;
        const Animation animation{motion.at(time), time};
        const whipcord::GrappleButton button =
            tick == 0 ? whipcord::GrappleButton::pressed : whipcord::GrappleButton::held;
        parallel_for(crowd.size(), thread_count, [&](std::size_t i) {
            i % 2 == 0 ? swing(crowd[i], engine.query(), button) : walk(crowd[i], engine.query(), animation);
        });
        engine.step(dt); // The world holds still while anyone queries it.
    }
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - started;
    std::printf("  on %zu thread%s: %.2f ms a tick\n", thread_count, thread_count > 1 ? "s" : "",
                taken.count() / ticks);
    return crowd;
}

bool plays_the_same_on_threads(hosts::Engine& engine) {
    hosts::BodyDescription hill;
    hill.mesh = {{{-5, -0.5f, 5}, {80, -0.5f, 5}, {80, 2, -20}, {-5, 2, -20}}, {0, 1, 2, 0, 2, 3}};
    engine.add(hill);
    engine.add({{{whipcord::Shape::box({45.0f, 0.5f, 20.0f})}}, {{37.0f, 25.0f, 0.0f}}}); // A roof to swing from.
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        engine.add(
            {{{whipcord::Shape::capsule(0.8f, 0.05f)}}, {{3.0f * static_cast<float>(lane) + 0.9f, 1.0f, -1.0f}}});
    }
    const std::vector<Character> alone = play(engine, 1);
    const std::vector<Character> shared = play(engine, 4);
    bool sound = true;
    for (std::size_t i = 0; i < character_count; ++i) {
        const Result& a = alone[i].result;
        const Result& b = shared[i].result;
        const bool same = a.position == b.position && a.footsteps == b.footsteps && a.hits == b.hits;
        const bool acted = i % 2 == 0 ? b.position.z < shared[i].start.z - 1.0f : b.hits == 1 && b.footsteps > 0;
        sound = sound && same && acted && a.errors + b.errors == 0;
    }
    return sound;
}

} // namespace

int main() {
    bool sound = true;
    for (const std::string_view name : hosts::engine_names()) {
        if (name != "bullet") { // Bullet's queries share one stack, so they must stay on one thread.
            std::printf("%zu characters in %s\n", character_count, std::string(name).c_str());
            const bool same = plays_the_same_on_threads(*hosts::make_engine(name));
            std::puts(same ? "  the same bits both times" : "  something went wrong");
            sound = sound && same;
        }
    }
    return sound ? 0 : 1;
}
