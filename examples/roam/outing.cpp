#include "roam/outing.hpp"

#include <algorithm>
#include <cmath>

namespace roam {
namespace outing_parts {

const glm::vec3 skyward(0.0f, 1.0f, 0.0f);
constexpr float flattest_wall = 0.75f; // The upward part of a normal, below which a surface is not a floor.
constexpr float longest_look = 4.0f;

glm::vec3 turned(const glm::vec3& heading, float angle) {
    return whipcord::rotate(whipcord::rotation_about(skyward, angle), heading);
}

glm::vec3 facing(const tour::Game& game) {
    return whipcord::rotate(facing_of(game.character().animation), {0.0f, 0.0f, -1.0f});
}

} // namespace outing_parts

using namespace outing_parts;
using namespace whipcord;
using tour::Command;

Outing::Outing(tour::Game& game, const Referee& referee, const common::FrameTimes& times, std::uint32_t seed,
               Watcher watcher)
    : game_(game), referee_(referee), times_(times), random_(seed), watcher_(std::move(watcher)) {
    const std::vector<glm::vec3>& at = referee.level().vertices;
    double total = 0.0;
    for (const auto& [a, b, c] : referee.level().triangles) {
        const glm::vec3 normal = cross(at[b] - at[a], at[c] - at[a]);
        total += normal.y > flattest_wall * length(normal) ? static_cast<double>(normal.y) : 0.0;
        floor_areas_.push_back(total);
    }
    for (const glm::vec3& point : rest_skin(game.moves().body->model).positions) {
        nose_ = maximum(nose_, minimum(-point.z, 2.0f));
    }
}

// The standard fixes a generator's numbers on every platform, but not a distribution's.
float Outing::fraction() { return static_cast<float>(random_() >> 8U) / 16777216.0f; }

glm::vec3 Outing::any_heading() { return turned({1.0f, 0.0f, 0.0f}, 2.0f * pi * fraction()); }

bool Outing::is_clear(const glm::vec3& from, const glm::vec3& to, float radius) const {
    return !game_.engine().query().cast({from, to, radius}, game_.filter());
}

Outing::Stretch Outing::stretch_from(glm::vec3 soles, const glm::vec3& heading, float limit) const {
    constexpr float pace = 0.25f;
    constexpr float radius = hosts::player_radius + 0.05f;
    const glm::vec3 step = skyward * (0.9f * tour::step_height);
    Stretch stretch;
    while (stretch.length < limit) {
        const glm::vec3 above = soles + heading * pace + step;
        const std::optional<Crossing> floor = referee_.first_crossing(above, above - 2.0f * step);
        if (!floor || floor->front.y < flattest_wall) {
            break;
        }
        const glm::vec3 next = above - skyward * floor->distance;
        if (!is_clear(soles + skyward * 0.8f, next + skyward * 0.8f, radius) ||
            !is_clear(soles + skyward * 1.5f, next + skyward * 1.5f, radius)) {
            break;
        }
        stretch = {stretch.length + pace, stretch.climb + std::fabs(next.y - soles.y)};
        soles = next;
    }
    return stretch;
}

/// A point on a floor, if there is room to stand and walk there.
std::optional<glm::vec3> Outing::any_floor() {
    const common::Level& level = referee_.level();
    const double area = floor_areas_.back() * static_cast<double>(fraction());
    const auto index = std::upper_bound(floor_areas_.begin(), floor_areas_.end() - 1, area) - floor_areas_.begin();
    const auto [a, b, c] = level.triangles[static_cast<std::size_t>(index)];
    const glm::vec3 on_edge = mix(level.vertices[a], level.vertices[b], fraction());
    const glm::vec3 point = mix(level.vertices[c], on_edge, std::sqrt(fraction()));
    // Under the back of a face, the point is inside something.
    const std::optional<Crossing> roof = referee_.first_crossing(point + skyward * 0.01f, point + skyward * 100.0f);
    if (roof && (roof->distance < 2.0f || roof->front.y > 0.0f)) {
        return std::nullopt;
    }
    int open = 0;
    for (int i = 0; i < 8; ++i) {
        open += stretch_from(point, turned({1.0f, 0.0f, 0.0f}, pi * static_cast<float>(i) / 4.0f), 1.0f).length >= 1.0f
                    ? 1
                    : 0;
    }
    return open >= 5 ? std::optional(point) : std::nullopt;
}

/// Of a few floors, the one with the most slopes near it and the most above it, so that roofs are seldom taken.
std::optional<glm::vec3> Outing::find_place() {
    std::optional<glm::vec3> best;
    float most = -1.0f;
    for (int tries = 0, found = 0; tries < 400 && found < 4; ++tries) {
        if (const std::optional<glm::vec3> floor = any_floor()) {
            ++found;
            float interest = 0.0f;
            for (int i = 0; i < 12; ++i) {
                const glm::vec3 eye = *floor + skyward * 1.5f;
                const glm::vec3 heading = any_heading();
                interest += is_clear(eye, eye + heading * 10.0f + skyward * static_cast<float>(i), 0.0f) ? 0.0f : 1.0f;
                interest += 2.0f * minimum(stretch_from(*floor, heading, longest_look).climb, 0.5f);
            }
            best = interest > most ? floor : best;
            most = maximum(most, interest);
        }
    }
    return best;
}

/// It likes a long way, stairs and slopes, and not turning far.
glm::vec3 Outing::best_heading(const glm::vec3& present) {
    glm::vec3 best = present;
    float best_score = -max_magnitude;
    for (int i = 0; i < 16; ++i) {
        const glm::vec3 heading = any_heading();
        const Stretch stretch = stretch_from(game_.character().soles(), heading, longest_look + nose_);
        const float score = stretch.length + 3.0f * stretch.climb + 0.5f * dot(heading, present);
        best = score > best_score ? heading : best;
        best_score = maximum(score, best_score);
    }
    return best;
}

/// A high anchor, and best of all one that something will hide, so that the rope has to wrap.
std::optional<Outing::Swing> Outing::find_swing() {
    const glm::vec3 centre = game_.character().position;
    std::optional<Swing> best;
    float best_score = 0.0f;
    for (int i = 0; i < 300; ++i) {
        const glm::vec3 heading = any_heading();
        const glm::vec3 aim = heading + skyward * (0.2f + 2.0f * square(fraction()));
        const glm::vec3 run = turned(heading, 4.0f * fraction() - 2.0f);
        const GrapplePreview shot = game_.preview({GrappleButton::pressed, centre, aim});
        const float height = shot.point.y - centre.y;
        if (!shot.attaches() || height < 1.0f || !is_clear(centre, centre + run * 4.0f, hosts::player_radius)) {
            continue;
        }
        const glm::vec3 later = centre + run * 4.0f;
        const bool wraps = !is_clear(later, mix(later, shot.point, 0.9f), 0.0f);
        const float score = minimum(height, 8.0f) + (wraps ? 6.0f : 0.0f);
        best = score > best_score ? Swing{aim, run} : best;
        best_score = maximum(score, best_score);
    }
    return best;
}

void Outing::play(Errand errand, float seconds, const std::function<std::optional<Command>(float)>& command) {
    for (const double end = game_.time() + static_cast<double>(seconds); game_.time() < end && !game_.fallen();) {
        const float dt = times_.next();
        const std::optional<Command> wanted = command(dt);
        if (!wanted) {
            return;
        }
        game_.tick(*wanted, dt);
        watcher_(errand, dt);
    }
}

void Outing::wander() {
    constexpr float think_time = 0.2f;
    const float turn_rate = game_.moves().body->human ? 3.0f : 1.5f;
    const float margin = nose_ + 0.5f + think_time * game_.moves().walk.speed;
    glm::vec3 wanted = best_heading(facing(game_));
    float since_thought = think_time;
    bool blocked = false;
    play(Errand::walk, 7.0f, [&](float dt) {
        const glm::vec3 soles = game_.character().soles();
        since_thought += dt;
        if (since_thought >= think_time) {
            since_thought = 0.0f;
            blocked = stretch_from(soles, facing(game_), margin).length < margin;
            wanted = stretch_from(soles, wanted, margin + 0.5f).length < margin + 0.5f ? best_heading(wanted) : wanted;
        }
        const float turn = signed_angle(facing(game_), wanted, skyward);
        Command command;
        command.face = turned(facing(game_), clamped(turn, -turn_rate * dt, turn_rate * dt));
        command.move = blocked ? glm::vec3(0.0f) : command.face;
        return command;
    });
}

/// It stands where the sword may or may not reach the nearest wall that it can walk to, and cuts twice.
void Outing::cut() {
    const tour::Strike& strike = game_.moves().cut.strike;
    const glm::vec3 reach = project_on_plane(strike.point, skyward);
    glm::vec3 way = facing(game_);
    glm::vec3 stance = game_.character().soles();
    float nearest = 8.0f;
    const float gap = length(reach) * (0.7f + 0.7f * fraction());
    for (int i = 0; i < 32; ++i) {
        const glm::vec3 heading = any_heading();
        const glm::vec3 soles = game_.character().soles();
        const glm::vec3 from = soles + skyward * strike.point.y;
        const std::optional<Crossing> wall = referee_.first_crossing(from, from + heading * nearest);
        if (wall && stretch_from(soles, heading, wall->distance - gap).length >= wall->distance - gap) {
            nearest = wall->distance;
            way = heading;
            stance = soles + heading * maximum(nearest - gap, 0.0f);
        }
    }
    play(Errand::walk, 10.0f, [&](float) -> std::optional<Command> {
        const glm::vec3 left = project_on_plane(stance - game_.character().position, skyward);
        return length(left) < 0.1f ? std::nullopt : std::optional(Command{normalise(left)});
    });
    Command command;
    command.face = turned(way, signed_angle(normalise(reach), {0.0f, 0.0f, -1.0f}, skyward));
    play(Errand::cut, 0.5f, [&](float) { return command; });
    const std::uint32_t last = game_.character().animation.attacks + 2;
    play(Errand::cut, 10.0f, [&](float) -> std::optional<Command> {
        const tour::Animation& animation = game_.character().animation;
        command.attack = animation.attacks < last;
        return command.attack || is_attacking(game_.moves(), animation) ? std::optional(command) : std::nullopt;
    });
}

/// It shoots, runs with the rope, reels itself off the ground, pumps the swing, lets go and comes down.
void Outing::swing() {
    const std::optional<Swing> plan = find_swing();
    if (!plan) {
        return;
    }
    float time = 0.0f;
    play(Errand::swing, 5.0f, [&](float dt) {
        const tour::Character& character = game_.character();
        const bool running = time < 1.2f;
        const glm::vec3 along =
            running ? plan->run : normalise_or(project_on_plane(character.velocity, skyward), plan->run);
        Command command{time > 0.3f && running ? plan->run : glm::vec3(0.0f)};
        command.sprint = true;
        command.grapple = {time == 0.0f ? GrappleButton::pressed : GrappleButton::held, character.position,
                           time == 0.0f ? plan->aim : along};
        command.grapple.steer_forward = length(character.velocity) < 5.0f ? 1.0f : 0.0f;
        command.grapple.reel = !running && (character.on_ground || time < 1.6f) ? 1.0f : 0.0f;
        time += dt;
        return command;
    });
    play(Errand::swing, 4.0f,
         [&](float) { return game_.character().on_ground ? std::nullopt : std::optional(Command{}); });
}

bool Outing::visit_a_place() {
    const std::optional<glm::vec3> place = floor_areas_.back() > 0.0 ? find_place() : std::nullopt;
    if (!place) {
        return false;
    }
    game_.place(*place);
    play(Errand::arrive, 1e-3f, [](float) { return Command{}; });
    wander();
    if (game_.moves().body->human && !game_.fallen()) {
        cut();
        swing();
    }
    return true;
}

} // namespace roam
