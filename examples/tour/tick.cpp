// One tick of the game. This is the order in which any game should call the mechanics.
#include "tour/game.hpp"

namespace tour {
namespace {

using namespace whipcord;

glm::vec3 without_height(const glm::vec3& v) { return {v.x, 0.0f, v.z}; }

/// Two waves of unlike periods, so that no two gusts are the same.
BridgeWind wind_at(double time, float speed) {
    const auto wave = [&](double frequency) { return static_cast<float>(sine_cosine(frequency * time).sine); };
    return {{0.0f, 0.0f, 1.0f}, speed, speed * (0.6f * wave(3.7) + 0.3f * wave(1.3))};
}

/// Towards the nearest bend or the hook, or zero with no rope out.
glm::vec3 rope_direction(const WrappingGrapple& grapple, const glm::vec3& from) {
    const auto& state = grapple.state();
    if (!on_rope(state.phase) && state.phase != GrapplePhase::flying) {
        return glm::vec3(0.0f);
    }
    return normalise((state.path.bends.empty() ? state.hook : state.path.bends.back().position) - from);
}

} // namespace

const Tick& Game::tick(const Command& command, float dt, const Outside& outside) {
    if (command.attack && !is_attacking(moves_, character_.animation)) {
        ++character_.animation.attacks;
        character_.animation.attack_time = 0.0f;
    }
    const Character before = character_;

    if (deck_) {
        step_bridge(command, dt);
    }
    move_targets(dt);
    const Activity activity = move_character(command, outside, dt);
    character_.animation = advanced(moves_, before.animation, activity, dt);
    step_feet(dt);
    if (moves_.body->human) {
        step_blade(before, activity, outside.sword_layers, dt);
    }

    time_ += static_cast<double>(dt);
    const Error trail_error = mechanics_.trail.step(tick_.blade.path, dt).error;
    tick_.error = {};
    for (const Error& error :
         {tick_.bridge.error, tick_.grapple.error, tick_.feet.error, tick_.blade.error, trail_error}) {
        tick_.error = tick_.error ? tick_.error : error;
    }
    return tick_;
}

void Game::step_bridge(const Command& command, float dt) {
    Bridge& bridge = mechanics_.bridge;
    const glm::vec3 soles = character_.soles();
    const BridgePlace place = bridge.locate(soles);
    tick_.wind = place.along > 0.0f && place.along < 1.0f ? wind_at(time_, rules_.wind_speed) : BridgeWind{};

    const float weight = character_.on_ground ? hosts::player_mass : 0.0f;
    const std::array loads{BridgeLoad{soles, weight, &character_.rider, character_.footfall}};
    const std::array impulses{BridgeImpulse{soles, {0.0f, -character_.stamp, 0.0f}}};
    const bool stamped = character_.stamp > 0.0f && place.along > 0.0f && place.along < 1.0f;
    character_.stamp = 0.0f;
    tick_.bridge =
        rules_.on.bridge ? bridge.step({loads, tick_.wind, {impulses.data(), stamped ? 1U : 0U}}, dt) : BridgeOutput{};

    // Whatever may touch the deck: the character with its feet and sword, the rope, and a shot.
    const glm::vec3& centre = character_.position;
    const GrappleCommand& shot = command.grapple;
    const float range = shot.button == GrappleButton::pressed ? mechanics_.grapple.settings().range : 0.0f;
    const bool roped = mechanics_.grapple.phase() != GrapplePhase::free;
    const float stride = 2.0f + 0.5f * length(character_.velocity); // The feet look ahead to where they will land.
    const std::array volumes{Capsule{soles, soles + character_.velocity * dt, stride},
                             Capsule{centre, roped ? mechanics_.grapple.state().hook : centre, 0.5f},
                             Capsule{centre, centre + normalise(shot.aim) * range, 1.0f}};
    deck_->follow(bridge, {volumes.data(), rules_.on.deck && rules_.on.bridge ? volumes.size() : 0}, dt);
}

void Game::move_targets(float dt) {
    for (std::size_t i = 0; i < target_count; ++i) {
        const Target& target = course_.targets[i];
        engine_->teleport(targets_[i], {target.position_at(time_)});
        engine_->move_kinematic(targets_[i], {target.position_at(time_ + static_cast<double>(dt))}, dt);
    }
}

/// Legs, rope and ground each have their say on the velocity. Then the engine moves the body, so walls win.
Activity Game::move_character(const Command& command, const Outside& outside, float dt) {
    const CollisionQuery& world = engine_->query();
    Character& character = character_;
    const std::optional<Support> support =
        character.on_ground ? support_under(world, character.position, step_height, ground_filter()) : std::nullopt;
    const glm::vec3 carried = support ? support->velocity : glm::vec3(0.0f);
    const float speed = command.sprint ? moves_.sprint.speed : moves_.walk.speed;
    const glm::vec3 wish = limit_length(without_height(command.move), 1.0f) * speed;
    if (support) {
        character.velocity = hosts::run(character.velocity, wish, carried, dt);
        character.velocity.y = carried.y + (command.jump ? rules_.jump_speed : 0.0f);
        character.stamp = command.jump ? hosts::player_mass * rules_.jump_speed * 0.5f : 0.0f;
    } else if (!on_rope(mechanics_.grapple.phase()) && !outside.holds_on) {
        character.velocity = hosts::run(character.velocity, wish, std::nullopt, dt);
    }

    const CollisionQuery& rope_world = outside.rope_world != nullptr ? *outside.rope_world : world;
    tick_.grapple = mechanics_.grapple.step(rope_world, grapple_input(command.grapple), dt);
    const auto& reaction = tick_.grapple.reaction;
    const auto anchor = reaction.body != BodyId::none ? world.body(reaction.body, reaction.part) : std::nullopt;
    if (anchor && anchor->inverse_mass > 0.0f) {
        engine_->add_impulse(reaction.body, reaction.impulse, reaction.point);
    }
    const glm::vec3 pull = tick_.grapple.velocity_change + outside.velocity_change;
    character.velocity += pull;

    const bool lifted = pull.y > -hosts::gravity.y * dt;
    character.on_ground = support && !command.jump && !lifted;
    meet_ground(dt);
    engine_->set_velocity(body_, character.velocity);
    engine_->step(dt);
    character.position = engine_->pose(body_).position;
    character.velocity = engine_->velocity(body_);

    const glm::vec3 reach =
        outside.holds_on ? glm::vec3(0.0f, 1.0f, 0.0f) : rope_direction(mechanics_.grapple, character.position);
    return {without_height(character.velocity - carried), without_height(command.face), reach, character.on_ground};
}

/// Sets the vertical velocity that ends the tick on the ground, if the character stands on it or is about to.
void Game::meet_ground(float dt) {
    Character& character = character_;
    const float falling = character.velocity.y + hosts::gravity.y * dt;
    const glm::vec3 ahead = character.position + without_height(character.velocity) * dt;
    const float depth = step_height + maximum(-falling * dt, 0.0f);
    std::optional<Support> support = support_under(engine_->query(), ahead, depth, ground_filter());
    if (!support && character.on_ground) { // It may be walking into a wall.
        support = support_under(engine_->query(), character.position, depth, ground_filter());
    }
    if (!support) {
        character.on_ground = false;
        return;
    }
    const float closing = support->velocity.y - falling;
    const float rise = (support->height - character.soles().y) / dt; // Beyond the ground's own.
    const float brisk = 0.8f + 0.5f * length(without_height(character.velocity));
    if (character.on_ground) {
        character.velocity.y = support->velocity.y + clamped(rise, -brisk, brisk) - hosts::gravity.y * dt;
    } else if (closing > 0.0f && rise + closing >= 0.0f) {
        character.on_ground = true;
        character.stamp = hosts::player_mass * closing * 0.5f; // The knees take the rest.
        character.velocity.y = support->velocity.y + minimum(rise, brisk) - hosts::gravity.y * dt;
    }
}

void Game::step_feet(float dt) {
    animate();
    const FeetBinding& binding = moves_.body->feet.binding;
    const FeetCharacter footing{character_.root, ground_filter(), character_.on_ground, rules_.on.feet ? 1.0f : 0.0f};
    tick_.feet_input = feet_input(binding, footing, character_.joints).input;
    tick_.feet = whipcord::step_feet(mechanics_.feet, engine_->query(), binding, footing, character_.joints, dt);
    read_pose();
    character_.footfall = Footfall::none;
    for (const FeetEvent& event : tick_.feet.events) {
        if (event.kind == FeetEventKind::planted) {
            character_.footfall = event.foot % 2 == 0 ? Footfall::left : Footfall::right;
        }
    }
}

void Game::step_blade(const Character& before, const Activity& activity, LayerMask layers, float dt) {
    const Animation& animation = before.animation;
    BladeInput input;
    input.pose = character_.sword;
    input.filter = {layer_of(Material::target) | course_.stops_blades | layers, filter().ignored_owner};
    input.wielder = {character_.position, course_.stops_blades};
    if (rules_.on.blade && is_attacking(moves_, animation)) {
        input.attack = {animation.attacks, moves_.cut.opens - animation.attack_time,
                        moves_.cut.closes - animation.attack_time};
    }
    // Inside the tick the pelvis moves evenly, as the feet left it at either end, and the animation does the rest.
    const Body& body = *moves_.body;
    const glm::vec3 first_pelvis = pelvis_of(body, before.joints, before.root);
    const glm::vec3 last_pelvis = pelvis_of(body, character_.joints, character_.root);
    const auto sword_at = [&](float time) {
        const Animation then = advanced(moves_, animation, activity, time);
        const LocalPose pose = pose_of(moves_, then);
        const JointTransform facing{glm::vec3(0.0f), facing_of(then)};
        const Pose sword = sword_in(body, pose, facing);
        return Pose{sword.position - pelvis_of(body, pose, facing) + mix(first_pelvis, last_pelvis, time / dt),
                    sword.rotation};
    };
    tick_.blade = mechanics_.blade.step(engine_->query(), input, dt, sword_at);
    for (const BladeEvent& event : tick_.blade.events) {
        for (std::size_t i = 0; i < target_count; ++i) {
            character_.hits[i] += event.collider.body == targets_[i] ? 1U : 0U;
        }
    }
}

} // namespace tour
