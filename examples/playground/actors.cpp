#include "playground/actors.hpp"

#include "playground/bodies.hpp"
#include "playground/scenery.hpp"

#include <array>
#include <cmath>

namespace playground {
namespace {

using namespace whipcord;

void add_halo(Frame& frame, const View& view, const Ball& ball, const glm::vec4& colour) {
    const glm::vec3 right = normalise(cross(view.forward, upwards));
    const glm::vec3 up = cross(right, view.forward);
    for (const glm::vec2& uv : std::array<glm::vec2, 6>{{{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}}) {
        const glm::vec3 corner = ball.centre + (right * uv.x + up * uv.y) * ball.radius;
        frame.glows.push_back({corner, uv, colour, static_cast<float>(GlowStyle::halo)});
    }
}

void add_sword(Frame& frame, const Pose& sword, const Session& session) {
    const Blade& blade = session.game().mechanics().blade;
    const auto along = [&](float x, float z) { return to_world(sword, glm::vec3(x, 0.0f, z)); };
    frame.solids.limb({along(0.0f, 0.09f), 0.02f}, {along(0.0f, -0.08f), 0.016f}, adventurer.leather);
    frame.solids.limb({along(-0.09f, -0.08f), 0.014f}, {along(0.09f, -0.08f), 0.014f}, brass);
    for (const BladeCapsule& edge : blade.settings().capsules) {
        frame.solids.limb({to_world(sword, edge.base), 1.1f * edge.radius},
                          {to_world(sword, edge.tip), 0.5f * edge.radius}, steel);
    }
}

void add_trail(Frame& frame, const Pose& sword, const Session& session) {
    const tour::Mechanics& mechanics = session.game().mechanics();
    const auto& edges = mechanics.blade.settings().capsules;
    TrailView view{session.fraction()};
    if (const std::uint32_t index = mechanics.trail.settings().capsule; index < edges.size()) {
        view.drawn = to_world(sword, Capsule{edges[index].base, edges[index].tip});
    }
    std::array<GlowVertex, max_trail_vertices> vertices{};
    std::array<std::uint16_t, max_trail_indices> indices{};
    const auto attribute = [&](float& first) {
        return StridedSpan<float>(&first, vertices.size(), sizeof(GlowVertex));
    };
    GlowVertex& first = vertices[0];
    const TrailMeshTarget buffers{attribute(first.position.x), attribute(first.uv.x), attribute(first.colour.w),
                                  attribute(first.colour.x), indices};
    const TrailMeshOutput mesh = write_mesh(mechanics.trail, buffers, view);
    for (std::size_t i = 0; i < mesh.indices && !mesh.error; ++i) {
        frame.glows.push_back(vertices[indices[i]]);
        frame.glows.back().style = static_cast<float>(GlowStyle::trail);
    }
}

void add_grapple(Frame& frame, const View& view, const glm::vec3& hand, Session& session) {
    session.drape_rope(hand);
    const Span<const glm::vec3> points = session.drawn_rope().points();
    if (!points.empty()) {
        // It thickens with distance, so that it is never under a pixel or two.
        add_rope(frame.solids, points, 0.012f + 0.001f * distance(points[0], view.eye), {0xffe23c});
        frame.solids.ball({points[0], 0.09f}, steel);
    }
}

void add_sparks(Frame& frame, const View& view, const BladeEvent& event, float age) {
    constexpr float lifetime = 0.6f;
    if (age < 0.0f || age > lifetime) {
        return;
    }
    const float fade = 1.0f - age / lifetime;
    add_halo(frame, view, {event.point - view.forward * 0.3f, 0.55f}, {1.0f, 0.8f, 0.45f, square(square(fade))});
    for (std::uint32_t i = 0; i < 36; ++i) {
        const glm::vec3 velocity =
            (event.cut_direction + upwards * 0.5f + scatter_vector(event.attack * 64 + i)) * 2.6f;
        const glm::vec3 place = event.point + velocity * age + hosts::gravity * (0.5f * age * age);
        for (const float lag : {0.0f, 0.004f, 0.008f, 0.012f, 0.016f}) {
            add_halo(frame, view, {place - velocity * minimum(lag, age), 0.022f}, {1.0f, 0.5f, 0.1f, 2.5f * fade});
        }
    }
}

void add_targets(Frame& frame, const View& view, const Session& session) {
    for (std::size_t i = 0; i < tour::target_count; ++i) {
        const tour::Target& target = session.game().course().targets[i];
        const Impact& impact = session.now().impacts[i];
        const auto age = static_cast<float>(session.shown_time() - impact.time);
        const glm::vec3 centre = target.position_at(session.shown_time());
        const float radius = target.shape.radius;
        const bool struck = age >= 0.0f && age < 0.12f;
        frame.solids.shape(target.shape, {centre}, struck ? Paint{0xffe0a0, Surface::lamp} : Paint{0xd9b45a});
        for (const float height : {-0.45f, 0.0f, 0.45f}) {
            const glm::vec3 band = centre + upwards * height;
            frame.solids.tube({band - upwards * 0.06f, band + upwards * 0.06f, radius + 0.004f}, {0x27407a});
        }
        const glm::vec3 foot = centre - upwards * 1.05f;
        frame.solids.limb({foot, 0.014f}, {centre, 0.014f}, steel);
        frame.solids.cone({foot, 0.2f}, foot + upwards * 0.14f, brass);
        add_sparks(frame, view, impact.event, age);
    }
}

void add_player(Frame& frame, const View& view, Session& session) {
    const tour::Body& body = *session.game().moves().body;
    const tour::Character& before = session.before().game.character;
    const tour::Character& now = session.now().game.character;
    const float fraction = session.fraction();
    tour::LocalPose joints = before.joints;
    common::blend(joints, now.joints, fraction);
    const JointTransform root{mix(before.root.position, now.root.position, fraction),
                              mix(before.root.rotation, now.root.rotation, fraction)};
    add_character(frame.solids, body, joints, root, adventurer);
    if (!body.human) {
        add_grapple(frame, view, tour::pelvis_of(body, joints, root), session);
        return;
    }
    const Pose sword = tour::sword_in(body, joints, root);
    if (!body.sword.is_prop) {
        add_sword(frame, sword, session);
    }
    add_trail(frame, sword, session);
    add_grapple(frame, view, grip_of(body.human->read(body.skeleton, joints, root), common::Side::left).position,
                session);
}

} // namespace

Frame make_frame(Session& session, const View& view) {
    const tour::Game& game = session.game();
    const Bridge& bridge = game.mechanics().bridge;
    Frame frame;
    frame.time = static_cast<float>(session.shown_time());
    frame.bridge = shader_uniforms(bridge, {bridge.settings().start}, session.fraction());
    for (const tour::Solid& ramp : game.ramps()) {
        frame.solids.shape(ramp.shape, ramp.pose, paint_of(ramp.material));
    }
    for (const GrapplePoint& ring : game.course().rings) {
        add_halo(frame, view, {ring.position - view.forward * 0.5f, 1.5f}, {1.0f, 0.65f, 0.2f, 1.0f});
    }
    add_targets(frame, view, session);
    if (const Exhibit* exhibit = session.exhibit()) {
        exhibit->draw(frame, session.before().exhibit, session.fraction());
    }
    if (!session.is_watched()) {
        add_player(frame, view, session);
    }
    return frame;
}

void draw_debug(DebugDraw& sink, const Session& session) {
    if (const Exhibit* exhibit = session.exhibit()) {
        exhibit->draw_debug(sink);
    }
    if (session.is_watched()) {
        return;
    }
    const tour::Mechanics& mechanics = session.game().mechanics();
    const tour::Tick& tick = session.game().last_tick();
    const tour::Character& character = session.game().character();
    draw(sink, tour::riding_body(OwnerId::none).parts[0].shape, {character.position}, {255, 0, 255});
    draw(sink, mechanics.grapple);
    if (session.game().course().has_bridge) {
        draw_colliders(sink, mechanics.bridge, {90, 255, 160, 150});
    }
    draw(sink, tick.feet_input, tick.feet);
    draw(sink, mechanics.blade);
    draw(sink, tick.blade.path);
    for (const BladeEvent& event : tick.blade.events) {
        draw(sink, event);
    }
}

} // namespace playground
