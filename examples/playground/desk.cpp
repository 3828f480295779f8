#include "playground/desk.hpp"

#include "playground/actors.hpp"
#include "playground/course_tabs.hpp"
#include "playground/scenery.hpp"

#include <algorithm>
#include <utility>

namespace playground {
namespace desk_parts {

constexpr float radians_per_pixel = 0.0025f;
constexpr float arrow_turn_rate = 1.8f; ///< rad/s

bool is_held(const Input& input, const char* key) { return input.held.count(key) > 0; }

bool was_pressed(const Input& input, const char* key) {
    return std::find(input.pressed.begin(), input.pressed.end(), key) != input.pressed.end();
}

float key_axis(const Input& input, const char* negative, const char* positive) {
    return (is_held(input, positive) ? 1.0f : 0.0f) - (is_held(input, negative) ? 1.0f : 0.0f);
}

} // namespace desk_parts

using namespace whipcord;

Desk::Desk(std::unique_ptr<hosts::Engine> engine, const Content& content) : session(std::move(engine), content) {
    for (std::size_t scene = 0; scene < session.scenes().size(); ++scene) {
        tabs_.push_back(tabs_of(session, scene));
    }
    show(0);
    follow_subject(1.0f);
}

void Desk::show(std::size_t scene, Driver driver) {
    session.start(scene, driver);
    camera.cut_to(session.scene().orbit);
    hook_held_ = false;
}

void Desk::toggle_autopilot() {
    if (session.now().autopilot) {
        session.take_over();
    } else {
        show(session.now().scene, Driver::autopilot);
    }
}

void Desk::act_on_key(const std::string& key) {
    for (const auto& [name, flag] : {std::pair{"KeyP", &session.clock.paused}, std::pair{"KeyT", &session.clock.slow},
                                     std::pair{"KeyG", &debug_drawing}, std::pair{"KeyH", &interface_shown}}) {
        *flag = *flag != (key == name);
    }
    if (key == "KeyN") {
        session.step();
    } else if (key == "KeyO") {
        toggle_autopilot();
    }
    for (std::size_t scene = 0; scene < session.scenes().size(); ++scene) {
        if (key == "Digit" + std::to_string(scene + 1)) {
            show(scene);
        }
    }
}

tour::Command Desk::read_command(const Input& input) {
    using namespace desk_parts;
    const Orbit& orbit = camera.orbit;
    const tour::Game& game = session.game();
    const float right = key_axis(input, "KeyA", "KeyD");
    const float ahead = key_axis(input, "KeyS", "KeyW");
    const bool shot = input.captured && was_pressed(input, "MouseLeft");
    if (input.captured) {
        hook_held_ = (hook_held_ || shot) && is_held(input, "MouseLeft");
    }

    tour::Command command;
    command.move = normalise(orbit.right() * right + orbit.ahead() * ahead);
    command.sprint = is_held(input, "ShiftLeft") || is_held(input, "ShiftRight");
    command.jump = was_pressed(input, "Space");
    command.attack = input.captured && was_pressed(input, "MouseRight");
    command.face = is_attacking(game.moves(), game.character().animation) ? orbit.ahead() : glm::vec3(0.0f);
    const GrappleButton unchanged = hook_held_ ? GrappleButton::held : GrappleButton::up;
    command.grapple = {shot ? GrappleButton::pressed : unchanged, view_.pivot,           view_.forward, right, ahead,
                       key_axis(input, "KeyQ", "KeyE"),           is_held(input, "KeyF")};
    return command;
}

void Desk::control(const Input& input) {
    using namespace desk_parts;
    seconds_ = clamped(input.seconds, 0.0f, longest_frame);
    session.record(read_command(input));
    for (const std::string& key : input.pressed) {
        act_on_key(key);
    }
    const glm::vec2 arrows(key_axis(input, "ArrowLeft", "ArrowRight"), key_axis(input, "ArrowDown", "ArrowUp"));
    camera.orbit.turn(glm::vec2(input.motion.x, -input.motion.y) * radians_per_pixel +
                      arrows * (arrow_turn_rate * seconds_));
    camera.orbit.zoom(input.wheel);
    if (is_held(input, "KeyR")) {
        session.rewind(seconds_);
    } else {
        session.advance(seconds_);
    }
}

void Desk::follow_subject(float aspect) {
    const tour::Game& game = session.game();
    Filter walls = game.filter();
    walls.layers = layer_of(tour::Material::rock) | layer_of(tour::Material::masonry) | layer_of(tour::Material::deck);
    const Subject subject{session.shown_centre(), length(game.character().velocity)};
    view_ = camera.follow(subject, game.engine().query(), walls, aspect, seconds_);

    const GrapplePreview preview = game.preview({{}, view_.pivot, view_.forward});
    reticle_ = {!session.is_watched() && !session.now().autopilot, preview.attaches(), preview.point_index};
    const glm::vec4 clip = view_.matrix * glm::vec4(preview.point, 1.0f);
    if (preview.attaches() && preview.point_index >= 0 && clip.w > 0.0f) {
        reticle_.mark = 0.5f + 0.5f * glm::vec2(clip.x, -clip.y) / clip.w;
    }
}

void Desk::draw(Renderer& renderer, const glm::ivec2& pixels) {
    follow_subject(static_cast<float>(pixels.x) / static_cast<float>(pixels.y));
    const tour::Game& game = session.game();
    if (bridge_revision_ == 0) {
        renderer.set_scenery(game.course().has_bridge ? make_scenery(game.course()) : make_level(game.course().rocks));
    }
    if (std::exchange(bridge_revision_, session.bridge_revision()) != session.bridge_revision()) {
        renderer.set_bridge(game.course().has_bridge ? make_geometry(game.mechanics().bridge) : BridgeGeometry{});
    }
    Frame frame = make_frame(session, view_);
    if (debug_drawing) {
        draw_debug(frame.overlay, session);
    }
    renderer.draw(frame, view_, pixels);
}

std::vector<Reading> Desk::readings() const {
    const Moment& now = session.now();
    const tour::Character& character = session.game().character();
    const tour::Mechanics& mechanics = session.game().mechanics();
    const char* const played = session.is_watched() ? nullptr : "Speed";
    std::vector<Reading> all;
    const auto put = [&](const char* name, auto value, const char* label = nullptr, const char* unit = "") {
        all.push_back({name, static_cast<float>(value), label, unit});
    };
    put("time", session.game().time());
    put("rate", session.clock.rate);
    put("paused", session.clock.paused);
    put("slow", session.clock.slow);
    put("yaw", camera.orbit.yaw);
    put("pitch", camera.orbit.pitch);
    put("x", character.position.x);
    put("y", character.position.y);
    put("z", character.position.z);
    put("speed", length(character.velocity), played, "m/s");
    put("on_ground", character.on_ground);
    put("catches", reticle_.catches);
    put("ring", reticle_.ring);
    put("hooked", on_rope(mechanics.grapple.phase()));
    put("tension", now.tension, session.exhibit() == nullptr ? "Tension" : nullptr, "N");
    put("lift", mechanics.bridge.state().displacement.vertical[0]);
    put("footsteps", now.footsteps);
    put("hits", character.hits[0] + character.hits[1]);
    put("refused", !session.refusal().empty());
    all.insert(all.end(), now.readings.begin(), now.readings.end());
    return all;
}

} // namespace playground
