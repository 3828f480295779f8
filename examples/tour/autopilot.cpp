#include "tour/autopilot.hpp"

#include <cmath>

namespace tour {
namespace {

using namespace whipcord;

const glm::vec3 onwards(1.0f, 0.0f, 0.0f);

Task first_task(Stage stage) {
    constexpr std::array tasks{Task::run_up, Task::walk_on, Task::climb, Task::take_aim};
    return tasks[static_cast<std::size_t>(stage)];
}

/// Down the middle of the way.
Command go_onwards(const Character& character) {
    Command command;
    command.move = normalise({1.5f, 0.0f, -character.position.z});
    return command;
}

/// Keeps hold, and steers back to the middle of the way as a critically damped spring would.
GrappleCommand hold_rope(const Game& game) {
    constexpr float pace = 4.0f;
    const Character& character = game.character();
    const float wanted = -pace * (pace * character.position.z + 2.0f * character.velocity.z);
    const float strength = maximum(game.mechanics().grapple.settings().steer_acceleration, 1.0f);
    return {GrappleButton::held, character.position, onwards, clamped(wanted / strength, -1.0f, 1.0f)};
}

GrappleCommand shoot_at(const Game& game, const GrapplePoint& ring) {
    const glm::vec3 eye = eyes_of(game.character().pose).position;
    return {GrappleButton::pressed, eye, ring.position - eye};
}

/// How far along the course the character would come down to `level`, if it let go now.
float landing_place(const Character& character, float level) {
    const float gravity = -hosts::gravity.y;
    const glm::vec3& velocity = character.velocity;
    const float discriminant = square(velocity.y) + 2.0f * gravity * (character.soles().y - level);
    return character.position.x +
           (discriminant > 0.0f ? velocity.x * (velocity.y + std::sqrt(discriminant)) / gravity : 0);
}

/// Leans into the swing while it has too little energy to throw the character `range` beyond its anchor, at `level`.
float pump(const Character& character, float range, float level) {
    const float head = character.soles().y - level + length_squared(character.velocity) / (-2.0f * hosts::gravity.y);
    return clamped(0.25f * (0.36f * range - head), 0.0f, 0.4f);
}

/// Where to stand and face so that a strike meets a target on the right of the way.
struct Stance {
    glm::vec3 soles;
    glm::vec3 face;
};

Stance stance_for(const Strike& strike, const glm::vec3& target) {
    const glm::vec3 reach(strike.point.x, 0.0f, strike.point.z);
    const glm::vec3 up(0.0f, 1.0f, 0.0f);
    const glm::vec3 right(0.0f, 0.0f, 1.0f);
    const glm::quat facing = rotation_about(up, signed_angle(normalise(reach), right, up));
    return {target - right * length(reach), rotate(facing, {0.0f, 0.0f, -1.0f})};
}

} // namespace

Autopilot::Autopilot(const Moves& moves, Stage stage) : strike_(moves.cut.strike), task_(first_task(stage)) {}

Stage Autopilot::stage() const {
    if (task_ < Task::climb) {
        return task_ < Task::walk_on ? Stage::swing : Stage::bridge;
    }
    return task_ == Task::climb ? Stage::climb : Stage::targets;
}

Command Autopilot::command(const Game& game, float dt) {
    task_time_ += dt;
    switch (stage()) {
    case Stage::swing: return cross_chasm(game, dt);
    case Stage::bridge: return cross_bridge(game);
    case Stage::targets: return fight(game, dt);
    case Stage::climb: break;
    }
    go_on_if(game.character().position.x >= game.course().start_of(Stage::targets).x, Task::take_aim);
    return go_onwards(game.character());
}

void Autopilot::go_on_if(bool done, Task next) {
    if (done) {
        task_ = next;
        task_time_ = 0.0f;
    }
}

Command Autopilot::cross_chasm(const Game& game, float dt) {
    const Course& course = game.course();
    const Character& character = game.character();
    const glm::vec3 mark = course.ledge + onwards * 2.0f;
    Command command = go_onwards(character);
    if (task_ == Task::run_up) {
        command.sprint = true;
        command.jump = character.on_ground && character.position.x + character.velocity.x * dt > course.brink.x - 0.2f;
        const bool leaping = !character.on_ground && character.velocity.y < 2.0f;
        command.grapple = leaping ? shoot_at(game, course.rings[0]) : GrappleCommand{};
        go_on_if(leaping, Task::first_rope);
    } else if (task_ == Task::first_rope) {
        // Near the top of the swing, where changing ropes loses the least speed.
        const GrappleCommand shot = shoot_at(game, course.rings[1]);
        const bool slowing = character.position.x > course.rings[0].position.x && character.velocity.x < 4.5f;
        const bool change = slowing && game.preview(shot).attaches();
        command.grapple = change ? shot : hold_rope(game);
        go_on_if(change, Task::second_rope);
    } else if (task_ == Task::second_rope) {
        command.grapple = hold_rope(game);
        command.grapple.steer_forward = pump(character, mark.x - course.rings[1].position.x, mark.y);
        go_on_if(landing_place(character, mark.y) > mark.x, Task::land);
        command.grapple.button = task_ == Task::land ? GrappleButton::up : GrappleButton::held;
    } else {
        go_on_if(character.on_ground && character.position.x >= course.start_of(Stage::bridge).x, Task::walk_on);
    }
    return command;
}

Command Autopilot::cross_bridge(const Game& game) {
    const Character& character = game.character();
    const BridgePlace place = game.mechanics().bridge.locate(character.soles());
    Command command;
    command.move = normalise({1.5f, 0.0f, -place.across});
    command.sprint = task_ == Task::sprint || task_ == Task::jump;
    if (task_ == Task::walk_on) {
        go_on_if(place.along > 0.28f, Task::stand_in_gusts);
    } else if (task_ == Task::stand_in_gusts) {
        command.move = glm::vec3(0.0f);
        go_on_if(task_time_ > 2.5f, Task::sprint);
    } else if (task_ == Task::sprint) {
        command.jump = place.along > 0.45f;
        go_on_if(command.jump, Task::jump);
    } else if (task_ == Task::jump) {
        go_on_if(character.on_ground, Task::walk_off);
    } else {
        go_on_if(character.position.x >= game.course().start_of(Stage::climb).x, Task::climb);
    }
    return command;
}

Command Autopilot::fight(const Game& game, float dt) {
    const Character& character = game.character();
    Command command;
    if (task_ == Task::cut && !is_attacking(game.moves(), character.animation)) {
        ++target_;
        go_on_if(true, target_ < target_count ? Task::take_aim : Task::rest);
    }
    if (task_ != Task::take_aim) {
        return command;
    }
    const Target& target = game.course().targets[target_];
    const glm::vec3 meeting = mix(target.from, target.to, 0.5f);
    const Stance stance = stance_for(strike_, meeting);
    const glm::vec3 way = project_on_plane(stance.soles - character.position, {0.0f, 1.0f, 0.0f});
    command.move = limit_length(way * (6.0f / game.moves().walk.speed), 1.0f);
    command.face = length(way) < 0.5f ? stance.face : glm::vec3(0.0f);

    // It attacks on the tick that best brings the target, at its present velocity, to the meeting place on time.
    const BodyId body = game.target_body(target_);
    const glm::vec3 velocity = game.engine().velocity(body);
    const glm::vec3 expected = game.engine().pose(body).position + velocity * strike_.time;
    const bool due = distance(expected, meeting) <= 0.5f * length(velocity) * dt + 0.02f;
    const glm::vec3 facing = rotate(facing_of(character.animation), {0.0f, 0.0f, -1.0f});
    command.attack = due && length(way) < 0.03f && angle_between(facing, stance.face) < 0.02f;
    go_on_if(command.attack, Task::cut);
    return command;
}

} // namespace tour
