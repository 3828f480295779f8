#include "tour/still.hpp"

#include <stdexcept>

namespace tour {
namespace still_parts {

using namespace whipcord;
namespace palette = common::palette;

Colour colour_of(Material material) {
    switch (material) {
    case Material::rock: return {116, 130, 158};
    case Material::masonry: return {150, 156, 176};
    case Material::ring: return palette::amber;
    default: return palette::wood;
    }
}

void draw_character(common::Canvas& canvas, const Body& body, const Character& character) {
    draw(canvas, body.model, skin(body.model, character.joints, {character.root.position, character.root.rotation}));
    if (body.human && !body.sword.is_prop) {
        const auto piece = [&](const Capsule& capsule, Colour colour) {
            canvas.capsule(to_world(character.sword, capsule), colour);
        };
        piece({sword_edge.start, sword_edge.end, 0.014f}, {225, 240, 255});
        piece({{0.0f, -0.08f, -0.09f}, {0.0f, 0.08f, -0.09f}, 0.015f}, palette::coral);
        piece({{0.0f, 0.0f, 0.08f}, {0.0f, 0.0f, -0.09f}, 0.016f}, common::shaded(palette::wood, 0.6f));
    }
}

} // namespace still_parts

void draw_ground(common::Canvas& canvas, const Course& course) {
    for (const Solid& solid : course.solids) {
        canvas.solid(solid.shape, solid.pose, still_parts::colour_of(solid.material));
    }
    const hosts::BodyMesh& mesh = course.rocks;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        canvas.triangle(mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]],
                        mesh.vertices[mesh.indices[i + 2]], still_parts::colour_of(Material::rock));
    }
}

void draw_still(common::Canvas& canvas, const Game& game, const Snapshot& snapshot) {
    using namespace still_parts;
    Mechanics mechanics = game.mechanics();
    if (const Error error = restore(mechanics, snapshot)) {
        throw std::invalid_argument(error.message().c_str());
    }
    draw_ground(canvas, game.course());
    canvas.set_line_width(2.5f);
    if (game.course().has_bridge) {
        draw(canvas, mechanics.bridge);
    }
    for (const Target& target : game.course().targets) {
        canvas.solid(target.shape, {target.position_at(snapshot.time)},
                     target.speed > 0.0f ? palette::wood : palette::mint);
    }
    draw_character(canvas, *game.moves().body, snapshot.character);
    draw(canvas, mechanics.grapple, snapshot.character.hand());
    draw(canvas, mechanics.trail, {}, common::with_alpha(palette::sky, 170));
}

} // namespace tour
