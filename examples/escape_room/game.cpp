#include "escape_room/game.hpp"

#include <stdexcept>
#include <utility>

namespace escape {

using namespace whipcord;

namespace {

void insist(const Error& error) {
    if (error) {
        throw std::runtime_error(error.message().c_str());
    }
}

template <class Output> Output accepted(const Output& output) {
    insist(output.error);
    return output;
}

hosts::BodyDescription solid(const Box& box, hosts::Motion motion = hosts::Motion::fixed) {
    return {{{Shape::box(box.half_extents)}}, {box.centre}, motion};
}

/// A socket's kind is the tool that fits it.
constexpr Tag kind_of(Prop tool) { return static_cast<Tag>(tool); }

void build(hosts::Engine& engine, const Room& room) {
    for (const Fixture& fixture : room.fixtures) {
        hosts::BodyDescription description = solid(fixture.box);
        description.layer = fixture.finish == Finish::floor ? 0 : 31; // Feet look for layer 0 alone.
        engine.add(description);
    }
}

void fly(Debris& piece, float dt) {
    constexpr float back_wall = -1.4f;
    if (piece.pose.position.y > 0.04f) {
        piece.velocity.linear += hosts::gravity * dt;
        piece.pose.position += piece.velocity.linear * dt;
        piece.pose.position.y = maximum(piece.pose.position.y, 0.04f);
        piece.pose.rotation =
            normalise(compose(rotation_from_vector(piece.velocity.angular * dt), piece.pose.rotation));
        piece.velocity.linear.z *= piece.pose.position.z < back_wall && piece.velocity.linear.z < 0.0f ? -0.7f : 1.0f;
    }
}

} // namespace

Game::Game(std::unique_ptr<hosts::Engine> engine) : scene_{std::move(engine)} {
    build(*scene_.engine, scene_.room);
    for (const Prop prop : all_props) {
        scene_.props[static_cast<std::size_t>(prop)] = scene_.engine->add(description_of(prop));
    }
    plaster_ = scene_.engine->add(solid(layout::plaster));
    std::size_t next = 0;
    for (const Box& box : {layout::locker_door, layout::secret_wall, layout::door}) {
        sliding_bodies_[next++] = scene_.engine->add(solid(box, hosts::Motion::kinematic));
    }
    for (std::size_t i = 0; i < scene_.screws.size(); ++i) {
        insist(scene_.screws[i].configure({{}, static_cast<VrSocketId>(i)}));
    }
    clue_ = {scene_.prop(Prop::tablet), &layout::quiz};
}

void Game::tick(const Frame& frame, float dt) {
    use_portal(dt);
    VrPoses poses = frame.poses;
    poses.play_space = play_space_;
    scene_.body = accepted(body_.step(scene_.engine->query(), {poses, glm::vec3(0.0f), Filter{1}}, dt));
    move_hands(frame, poses, dt);
    move_scenery(dt);
    scene_.engine->step(dt);

    corrections_ = {};
    use_key(dt);
    use_hammer();
    use_drill(frame, dt);
    type_and_read(dt);
}

void Game::move_hands(const Frame& frame, const VrPoses& poses, float dt) {
    const std::array handles{VrHandle{scene_.prop(Prop::key), {{0.0f, 0.0f, 0.0f}, layout::upright_grip}},
                             VrHandle{scene_.prop(Prop::hammer), {{0.0f, -0.1f, 0.0f}, layout::upright_grip}},
                             VrHandle{scene_.prop(Prop::drill), {{0.0f, 0.0f, 0.0f}, layout::upright_grip}}};
    VrHandsInput input{poses};
    input.handles = handles;
    for (const VrSide side : vr_sides) {
        input.hands[side] = {frame.squeeze[side], corrections_[side]};
    }

    hosts::Engine& engine = *scene_.engine;
    scene_.hands = accepted(hands_.step(engine.query(), input, dt));
    for (const VrDrive& drive : scene_.hands.drives) {
        if (drive.teleport) {
            engine.teleport(drive.body, to_world(*drive.teleport, engine.pose(drive.body)));
        }
        engine.set_velocity(drive.body, drive.velocity.linear);
        engine.set_angular_velocity(drive.body, drive.velocity.angular);
    }
}

std::optional<VrSide> Game::holder(Prop prop) const {
    for (const VrSide side : {VrSide::right, VrSide::left}) {
        if (scene_.prop(prop) != BodyId::none && scene_.hands.hands[side].held.body == scene_.prop(prop)) {
            return side;
        }
    }
    return std::nullopt;
}

/// Eases a held tool's tip onto a socket, and returns the one that it is seated on.
VrSocketId Game::guide(VrSnap& snap, Prop prop, const Pose& tip, Span<const VrSocket> sockets, float dt) {
    const std::optional<VrSide> side = holder(prop);
    const VrSnapInput input =
        side ? VrSnapInput{scene_.hands.hands[*side].target, tip, kind_of(prop), sockets} : VrSnapInput{};
    const VrSnapOutput out = accepted(snap.step(input, dt));
    if (side) {
        corrections_[*side] = out.correction;
    }
    return out.seated;
}

void Game::use_key(float dt) {
    if (holder(Prop::key) && !scene_.evidence.crouch_at_key) {
        scene_.evidence.crouch_at_key = scene_.body.crouch;
    }
    const std::array lock{VrSocket{VrSocketId{0}, layout::lock, kind_of(Prop::key)}};
    if (guide(key_snap_, Prop::key, layout::key_tip, lock, dt) != VrSocketId::none) {
        scene_.engine->remove(scene_.prop(Prop::key)); // The hand finds out for itself that it is gone.
        scene_.props[static_cast<std::size_t>(Prop::key)] = BodyId::none;
        scene_.locker.open();
    }
}

void Game::use_hammer() {
    const glm::vec3 head = to_world(scene_.engine->pose(scene_.prop(Prop::hammer)), layout::hammer_head);
    const Capsule sweep{std::exchange(hammer_head_, head), head, 0.11f};
    const std::optional<VrSide> side = holder(Prop::hammer);
    if (!side) {
        return;
    }
    const VrBreakableInput blow{plaster_, sweep, scene_.hands.hands[*side].power};
    const VrBreakableOutput out = accepted(scene_.plaster.step(scene_.engine->query(), blow));
    for (const VrBreakableEvent& event : out.events) {
        if (event.kind == VrBreakableEventKind::broke) {
            break_plaster(event.impact);
        } else {
            ++scene_.evidence.weak_blows;
        }
    }
}

void Game::break_plaster(const VrImpact& impact) {
    scene_.engine->remove(plaster_);
    scene_.evidence.breaking_power = impact.power;
    std::vector<glm::vec3> centres;
    for (int row = 0; row < debris_across; ++row) {
        for (int column = 0; column < debris_across; ++column) {
            const glm::vec3 cell(2 * column + 1 - debris_across, 2 * row + 1 - debris_across, 0);
            centres.push_back(layout::plaster.centre + layout::plaster.half_extents * cell / float{debris_across});
        }
    }
    constexpr std::uint64_t seed = 1;
    std::vector<VrVelocity> velocities(centres.size());
    insist(shatter(impact, seed, centres, velocities));
    for (std::size_t i = 0; i < centres.size(); ++i) {
        scene_.debris.push_back({{centres[i]}, velocities[i]});
    }
}

void Game::use_drill(const Frame& frame, float dt) {
    FixedVector<VrSocket, layout::screws.size()> heads;
    for (std::size_t i = 0; i < scene_.screws.size(); ++i) {
        const VrScrew& screw = scene_.screws[i];
        if (!screw.is_free()) {
            heads.push_back({screw.settings().socket, screw.pose(layout::screws[i]), kind_of(Prop::drill)});
        }
    }
    const std::optional<VrSide> side = holder(Prop::drill);
    const VrSocketId seated = guide(drill_snap_, Prop::drill, layout::drill_tip, heads, dt);
    const VrDrillOutput drill =
        accepted(drill_.step({side.has_value(), side ? frame.trigger[*side] : 0.0f, seated}, dt));
    for (std::size_t i = 0; i < scene_.screws.size(); ++i) {
        if (accepted(scene_.screws[i].step(drill.bit)).turning) {
            const Pose tip = to_world(scene_.engine->pose(scene_.prop(Prop::drill)), layout::drill_tip);
            const float gap = distance(tip.position, scene_.screws[i].pose(layout::screws[i]).position);
            scene_.evidence.worst_bit_gap = maximum(scene_.evidence.worst_bit_gap, gap);
        }
    }
    scene_.cover_opening = accepted(cover_.step(scene_.screws, dt)).opening;
}

void Game::type_and_read(float dt) {
    // The keypads take the right index finger. They are alike, and only here is one tied to a wall and one to a door.
    const glm::vec3 fingertip = to_world(scene_.hands.hands.right.grip, layout::fingertip);
    if (scene_.cover_opening >= 1.0f && scene_.wall_keypad.touch(fingertip)) {
        scene_.secret_wall.open();
    }
    if (scene_.door_keypad.touch(fingertip)) {
        scene_.door.open();
    }
    scene_.clue_text = clue_.text(holder(Prop::tablet).has_value(), scene_.engine->pose(clue_.body), scene_.body.view);
    scene_.evidence.reading_time += scene_.clue_text.empty() ? 0.0f : dt;
}

void Game::use_portal(float dt) {
    const glm::vec3 head = scene_.body.view.position - layout::portal.centre;
    const glm::vec3& half = layout::portal.half_extents;
    if (scene_.door.is_open() && std::fabs(head.x) < half.x && std::fabs(head.z) < half.z) {
        scene_.portal.enter();
    }
    if (const std::optional<Room> next = scene_.portal.update(dt)) {
        scene_.room = *next;
        build(*scene_.engine, *next);
        play_space_ = rig_at(next->arrival, to_local(play_space_, scene_.body.view.position));
        scene_.evidence.darkness_at_move = scene_.portal.darkness();
    } else if (scene_.portal.phase() == PortalPhase::fading_in) {
        for (const VrDrive& drive : scene_.hands.drives) {
            const float speed = length(scene_.engine->velocity(drive.body));
            scene_.evidence.fastest_after_move = maximum(scene_.evidence.fastest_after_move, speed);
        }
    }
}

void Game::move_scenery(float dt) {
    std::size_t next = 0;
    for (Slider* slider : {&scene_.locker, &scene_.secret_wall, &scene_.door}) {
        slider->update(dt);
        scene_.engine->move_kinematic(sliding_bodies_[next++], slider->pose(), dt);
    }
    for (Debris& piece : scene_.debris) {
        fly(piece, dt);
    }
}

} // namespace escape
