#include "feet/sheet.hpp"

#include "common/canvas.hpp"

#include <cmath>
#include <cstdio>

namespace sheet {
namespace parts {

using namespace whipcord;

constexpr int columns = 8;
constexpr int cell = 220;       // Pixels.
constexpr float warm_up = 2.0f; // Loops of the clip before the first picture.
constexpr float dt = 1.0f / 60.0f;

int fail(int exit_code, const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return exit_code;
}

/// From the side, or from the front where the ground falls to one side.
void draw_cell(common::Canvas& canvas, const common::Area& area, const stroll::Gait& gait, const stroll::Walker& walker,
               const courses::Terrain& terrain) {
    float size = 0.0f;
    for (const glm::vec3& point : rest_skin(*gait.character).positions) {
        size = maximum(size, maximum(point.y, gait.rig.legs.size() > 2 ? 1.6f * point.z : 0.0f));
    }
    glm::vec3 middle = walker.where().position;
    middle.y = dot(terrain.gradient, middle) + 0.4f * minimum(size, height_of(*gait.character));
    const glm::vec3 towards = terrain.gradient.x != 0.0f ? glm::vec3(0.0f, 0.1f, -1.0f) : glm::vec3(1.0f, 0.04f, 0.0f);
    canvas.begin_view({middle + towards * ((gait.rig.legs.size() == 4 ? 9.5f : 7.5f) * size), middle, 10.0f}, area);
    for (courses::Block block : terrain.blocks) {
        // Only a strip is drawn, so that the near ground does not hide the feet.
        const float strip = (gait.rig.legs.size() > 4 ? 1.0f : 0.4f) * gait.leg;
        block.half_extents.x = minimum(block.half_extents.x, terrain.gradient.x != 0.0f ? max_magnitude : strip);
        if (block.pose.position.x < strip + gait.leg * std::fabs(terrain.gradient.x) &&
            distance(block.pose.position, middle) < 2.0f * size + length(block.half_extents)) {
            canvas.box(block.pose, block.half_extents, common::palette::stone);
        }
    }
    draw(canvas, *gait.character, skin(*gait.character, walker.pose, walker.where()));
}

Error draw_row(common::Canvas& canvas, int row, const stroll::Gait& gait, const stroll::Route& route,
               const courses::Terrain& terrain) {
    const World world = courses::world_of(terrain.blocks);
    stroll::Walker walker(gait, route);
    int plants = 0;
    for (int column = 0; column < columns; ++column) {
        while (walker.time < gait.clip->duration * (warm_up + static_cast<float>(column) / columns)) {
            walker.move(world, dt);
            const FeetOutput output = walker.place_feet(world, dt);
            if (output.error) {
                return output.error;
            }
            for (const FeetEvent& event : output.events) {
                plants += event.kind == FeetEventKind::planted ? 1 : 0;
            }
        }
        draw_cell(canvas, {column * cell, row * cell, cell, cell}, gait, walker, terrain);
        canvas.caption(6, 20, column == 0 ? terrain.name : "");
    }
    std::printf("%-14s  %d footsteps\n", terrain.name.c_str(), plants);
    return {};
}

} // namespace parts

void Request::add_to(common::Options& options) {
    options.text("--character", "FILE", character, "A skinned character (glTF, GLB or FBX) to draw as a PNG file");
    options.text("--animation", "NAME", animation, "Its clip to play, in place of its plainest walk");
    options.number("--speed-ratio", speed_ratio, 0.5f, 1.5f,
                   "Its speed over the clip's own. At 1 it slows down on a climb");
    options.number("--off-heading", off_heading_degrees, -90.0f, 90.0f, "Degrees by which it faces off its travel");
}

int run(const Request& request, const std::string& path) {
    if (request.character.empty()) {
        return parts::fail(2, "--animation needs --character");
    }
    const common::Loaded<common::Character> loaded = common::load_character(request.character);
    if (!loaded.value) {
        return parts::fail(2, loaded.error);
    }
    const common::Character& character = *loaded.value;
    const common::Clip* clip = request.animation.empty() ? pick_clip(character, common::ClipRole::walk)
                                                         : character.find_clip(request.animation);
    if (clip == nullptr) {
        const std::string wanted = request.animation.empty() ? "walk" : "clip named " + request.animation;
        return parts::fail(2, character.name + " has no " + wanted + ". Its clips are: " + character.clip_names());
    }
    const common::Loaded<stroll::Gait> found = stroll::gait_of(character, *clip);
    if (!found.value) {
        return parts::fail(2, found.error);
    }
    const stroll::Gait& gait = *found.value;
    const float speed = whipcord::length(gait.velocity) * request.speed_ratio;
    std::printf("%s plays %s at %.2f m/s, on %zu legs of %.2f m\n", character.name.c_str(), clip->name.c_str(),
                static_cast<double>(speed), gait.rig.legs.size(), static_cast<double>(gait.leg));

    const stroll::Route route{{},
                              0.0f,
                              request.speed_ratio,
                              whipcord::degrees_to_radians(request.off_heading_degrees),
                              0.5f * gait.leg,
                              request.speed_ratio == 1.0f};
    const std::vector<courses::Terrain> all =
        courses::terrains(gait.leg, speed * clip->duration * (parts::warm_up + 2));
    common::Canvas canvas(parts::columns * parts::cell, static_cast<int>(all.size()) * parts::cell);
    for (std::size_t row = 0; row < all.size(); ++row) {
        if (const whipcord::Error error = parts::draw_row(canvas, static_cast<int>(row), gait, route, all[row])) {
            return parts::fail(1, error.message().c_str());
        }
    }
    if (const std::string error = canvas.save(path); !error.empty()) {
        return parts::fail(1, error);
    }
    std::printf("wrote %s\n", path.c_str());
    return 0;
}

} // namespace sheet
