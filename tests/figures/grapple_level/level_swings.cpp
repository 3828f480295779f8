#include "level_swings.hpp"

#include "grapple/wrap_course.hpp"
#include "support/random.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

namespace level_swings {

using namespace whipcord;

namespace set_up {

std::vector<std::uint32_t> indices_of(const common::Level& level) {
    std::vector<std::uint32_t> indices;
    for (const common::Triangle& triangle : level.triangles) {
        indices.insert(indices.end(), triangle.begin(), triangle.end());
    }
    return indices;
}

void require(const Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

glm::vec3 point_on_a_floor(const Stage& stage, support::Random& random) {
    const double area = stage.floor_area.back() * static_cast<double>(random.between(0.0f, 0.99999f));
    const auto found = std::lower_bound(stage.floor_area.begin(), stage.floor_area.end(), area);
    const common::Triangle& face = stage.level.triangles[static_cast<std::size_t>(found - stage.floor_area.begin())];
    const std::vector<glm::vec3>& corners = stage.level.vertices;
    const glm::vec3 on_edge = mix(corners[face[1]], corners[face[2]], random.between(0.0f, 1.0f));
    return mix(corners[face[0]], on_edge, std::sqrt(random.between(0.0f, 1.0f)));
}

/// A player 1 to 8 m above a floor, at up to 12 m/s, who aims at something 4 to 30 m away that is not far below them.
GrappleInput first_shot(const Stage& stage, const WrappingGrapple& hook, support::Random& random) {
    for (int attempt = 0; attempt < 100000; ++attempt) {
        const glm::vec3 floor = point_on_a_floor(stage, random);
        const glm::vec3 start = floor + glm::vec3(0.0f, random.between(1.0f, 8.0f), 0.0f);
        const glm::vec3 heading = random.direction();
        const GrappleInput input{{start, heading * random.between(0.0f, 12.0f), hosts::gravity},
                                 {GrappleButton::pressed, start, random.direction()}};
        if (input.command.aim.y < -0.1f || stage.referee.is_within(start, 0.6) ||
            stage.referee.crosses(floor, start, 0.01)) {
            continue;
        }
        const GrapplePreview shot = hook.preview(stage.world, input);
        if (const float reach = distance(shot.point, start); shot.attaches() && reach > 4.0f && reach < 30.0f) {
            return input;
        }
    }
    throw std::runtime_error(stage.level.name + " has nowhere to swing");
}

} // namespace set_up

Stage::Stage(common::Level loaded) : level(std::move(loaded)), referee(level) {
    const std::vector<std::uint32_t> indices = set_up::indices_of(level);
    set_up::require(world.add(TriangleMesh{level.vertices, indices}).error);
    double area = 0.0;
    for (const common::Triangle& face : level.triangles) {
        const glm::vec3& corner = level.vertices[face[0]];
        const float upward = cross(level.vertices[face[1]] - corner, level.vertices[face[2]] - corner).y;
        area += static_cast<double>(maximum(upward, 0.0f));
        floor_area.push_back(area);
    }
}

std::unique_ptr<hosts::Engine> Stage::in_engine(std::string_view name) const {
    std::unique_ptr<hosts::Engine> engine = hosts::make_engine(name);
    if (engine) {
        hosts::BodyDescription body;
        body.mesh = {level.vertices, set_up::indices_of(level)};
        engine->add(body);
    }
    return engine;
}

const std::vector<Stage>& stages() {
    static const std::vector<Stage> all = [] {
        std::vector<Stage> loaded;
        for (const std::string& path : common::level_files()) {
            common::Loaded<common::Level> level = common::load_level(path);
            if (!level.value) {
                throw std::runtime_error(level.error);
            }
            loaded.emplace_back(std::move(*level.value));
        }
        return loaded;
    }();
    return all;
}

Swing::Swing(const Stage& stage, std::uint64_t seed, Frames frames)
    : play(static_cast<Play>(seed % 4)), stage_(&stage), seed_(seed), frames_(frames) {
    support::Random random(seed);
    set_up::require(
        hook.configure(seed / 4 % 2 == 0 ? WrappingGrappleSettings::rigid() : WrappingGrappleSettings::defaults()));
    input = set_up::first_shot(stage, hook, random);
    next_hitch_ = random.between(0.2f, 2.0f);
}

/// The player changes their mind once a second.
void Swing::direct() {
    GrappleCommand& command = input.command;
    command.button = GrappleButton::held;
    support::Random random(seed_ * 16 + 1000003 + static_cast<std::uint64_t>(time));
    if (play == Play::steering) {
        command.steer_right = random.between(-1.0f, 1.0f);
        command.steer_forward = random.between(-1.0f, 1.0f);
    } else if (play == Play::winching) {
        command.reel = random.chance(0.65f) ? 1.0f : -1.0f;
    } else if (play == Play::zipping) {
        command.zip = time > 2.0f;
    }
}

bool Swing::pull(const CollisionQuery& host) {
    if (time >= 6.0f) {
        return false;
    }
    const bool hitch = frames_ == Frames::hitches && time >= next_hitch_;
    next_hitch_ += hitch ? 2.0f : 0.0f;
    dt = hitch ? 0.25f : 1.0f / 60.0f;
    output = hook.step(host, input, dt);
    set_up::require(output.error);
    return on_rope(hook.phase());
}

void Swing::move() {
    GrapplePlayer& player = input.player;
    player.velocity += player.acceleration * dt + output.velocity_change;
    wrap_course::move_player(stage_->world, player.position, player.velocity, dt, player_radius);
    time += dt;
    direct();
}

std::vector<glm::vec3> Swing::rope() const {
    const WrappingGrapple::State& state = hook.state();
    std::vector<glm::vec3> points{state.hook, state.path.start.position};
    for (const RopeBend& bend : state.path.bends) {
        points.push_back(bend.position);
    }
    points.push_back(input.player.position);
    return points;
}

} // namespace level_swings
