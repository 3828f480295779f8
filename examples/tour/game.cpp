// Setting a game up, and saving and restoring it. Its tick is in tick.cpp.
#include "tour/game.hpp"

#include <stdexcept>
#include <utility>

namespace tour {
namespace {

using namespace whipcord;

constexpr OwnerId player{1};

void require(const Error& error) {
    if (error) {
        throw std::invalid_argument(error.message().c_str());
    }
}

void tune(Mechanics& mechanics, const Body& body, const Course& course) {
    WrappingGrappleSettings grapple = WrappingGrappleSettings::rigid();
    grapple.hook_speed = 70.0f;
    require(mechanics.grapple.configure(grapple));

    require(mechanics.feet.configure(body.feet.settings));

    BladeSettings blade;
    blade.capsules[0] = {body.sword.edge.start, body.sword.edge.end, body.sword.edge.radius};
    blade.blocking_layers = course.stops_blades;
    require(mechanics.blade.configure(blade));

    TrailSettings trail;
    trail.lifetime = 0.3f;
    trail.tolerance = 0.005f;
    require(mechanics.trail.configure(trail));
}

} // namespace

Error restore(Mechanics& mechanics, const Snapshot& snapshot) {
    Mechanics next = mechanics;
    for (const Error& error :
         {next.grapple.restore(snapshot.grapple), next.bridge.restore(snapshot.bridge),
          next.feet.restore(snapshot.feet), next.blade.restore(snapshot.blade), next.trail.restore(snapshot.trail)}) {
        if (error) {
            return error;
        }
    }
    mechanics = next;
    return {};
}

Game::Game(std::unique_ptr<hosts::Engine> engine, Moves moves, const Rules& rules, Course course)
    : engine_(std::move(engine)), course_(std::move(course)), moves_(std::move(moves)), rules_(rules) {
    for (const Solid& solid : course_.solids) {
        solids_.push_back(add_solid(*engine_, solid));
    }
    hosts::BodyDescription rocks;
    rocks.mesh = course_.rocks;
    engine_->add(rocks);
    for (std::size_t i = 0; i < target_count; ++i) {
        const Target& target = course_.targets[i];
        targets_[i] = add_solid(*engine_, {target.shape, {target.from}, Material::target}, hosts::Motion::kinematic);
    }
    body_ = engine_->add(riding_body(player));
    tune(mechanics_, *moves_.body, course_);
    require(configure(course_.bridge));
    place(course_.start_of(Stage::swing));
}

void Game::place(const glm::vec3& soles) {
    character_.position = soles + glm::vec3(0.0f, ride_height, 0.0f);
    character_.velocity = glm::vec3(0.0f);
    character_.on_ground = true;
    Animation standing;
    standing.attacks = character_.animation.attacks;
    character_.animation = standing;
    animate();
    read_pose();
    character_.rider.notify_teleport();
    require(mechanics_.grapple.restore({}));
    mechanics_.feet.notify_teleport();
    mechanics_.blade.notify_teleport();
    mechanics_.trail.notify_teleport();
    push_body();
}

Snapshot Game::snapshot() const {
    return {time_,
            character_,
            mechanics_.grapple.state(),
            mechanics_.bridge.state(),
            mechanics_.feet.state(),
            mechanics_.blade.state(),
            mechanics_.trail.state()};
}

// The deck and the targets need nothing: each tick starts by putting them where they belong.
Error Game::restore(const Snapshot& snapshot) {
    if (snapshot.character.joints.size() != character_.joints.size()) {
        return {ErrorCode::contradiction, "joints", "must be those of this game's character"};
    }
    if (const Error error = tour::restore(mechanics_, snapshot)) {
        return error;
    }
    time_ = snapshot.time;
    character_ = snapshot.character;
    tick_ = {};
    push_body();
    return {};
}

Error Game::configure(const BridgeSettings& settings) {
    if (const Error error = mechanics_.bridge.configure(settings)) {
        return error;
    }
    deck_.reset();
    if (course_.has_bridge) {
        deck_ = std::make_unique<Deck>(*engine_, mechanics_.bridge, ground_filter());
    }
    return {};
}

GrapplePreview Game::preview(const GrappleCommand& command) const {
    return mechanics_.grapple.preview(engine_->query(), grapple_input(command));
}

const std::vector<Solid>& Game::ramps() const {
    static const std::vector<Solid> none;
    return deck_ ? deck_->ramps() : none;
}

Filter Game::filter() const { return {all_layers, player}; }

Filter Game::ground_filter() const { return {~layer_of(Material::target), player}; }

GrappleInput Game::grapple_input(const GrappleCommand& command) const {
    const Filter solid{rules_.on.wrapping ? all_layers : ~layer_of(Material::masonry), player};
    return {{character_.position, character_.velocity, hosts::gravity, hosts::player_mass, solid},
            rules_.on.grapple ? command : GrappleCommand{},
            course_.rings};
}

void Game::animate() {
    character_.root = {character_.soles(), facing_of(character_.animation)};
    character_.joints = pose_of(moves_, character_.animation);
}

void Game::read_pose() {
    const Body& body = *moves_.body;
    const JointTransform& root = character_.root;
    character_.sword = body.human ? sword_in(body, character_.joints, root) : Pose{root.position};
    character_.pose = body.human ? body.human->read(body.skeleton, character_.joints, root)
                                 : common::to_world(Pose{root.position, root.rotation}, common::t_pose());
}

void Game::push_body() {
    engine_->teleport(body_, {character_.position});
    engine_->set_velocity(body_, character_.velocity);
}

} // namespace tour
