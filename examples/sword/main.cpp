// Plays one sword swing at 20 and at 240 Hz, and draws both in slow motion with their trails and hits.
// With --character, that character attacks a copy of itself: see duel.cpp.
#include "common/clip.hpp"
#include "common/options.hpp"
#include "common/picture.hpp"
#include "common/scripted.hpp"
#include "common/skeleton.hpp"
#include "duel.hpp"
#include "yard.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

namespace {

using namespace sword;
namespace palette = common::palette;

/// Looks at the plane of the cut from above, as squarely as still shows the swordsman.
common::Camera camera_for(const Yard& yard) {
    const glm::vec3 hips = yard.body_at(0.5f * yard.duration)[common::Joint::pelvis].position;
    const glm::vec3 middle = yard.tip_at(0.5f * yard.duration);
    glm::vec3 normal = normalise(cross(yard.tip_at(0.0f) - hips, middle - hips) +
                                 cross(middle - hips, yard.tip_at(yard.duration) - hips));
    normal = normal.y < 0.0f ? -normal : normal;
    return {mix(hips, middle, 0.4f), radians_to_degrees(std::atan2(normal.x, normal.z)),
            clamped(radians_to_degrees(std::asin(saturate(normal.y))), 15.0f, 42.0f), 3.6f};
}

void draw_moment(common::Panel& panel, const Yard& yard, const Take& take, float time) {
    const float held = minimum(time, take.end);
    panel.set_layer(0);
    common::draw_mannequin(panel, yard.body_at(held), palette::muted);
    for (const Prop& prop : yard.props) {
        panel.solid(prop.shape, prop.at(held), prop.collider.layers == walls ? palette::stone : palette::wood);
    }

    panel.set_layer(1);
    const auto tick = static_cast<std::size_t>(time * take.hz);
    const float share = saturate(time * take.hz - static_cast<float>(tick));
    const Capsule drawn = to_world(yard.sword_at(held), edge);
    draw(panel, take.trails.at(tick), {share, drawn}, common::with_alpha(palette::sky, 190));

    panel.set_layer(2);
    for (int past = 0; static_cast<float>(past) <= held * take.hz; ++past) {
        const glm::vec3 tip = yard.tip_at(static_cast<float>(past) / take.hz);
        panel.capsule({tip, tip, 0.012f}, palette::ink);
    }
    panel.capsule({yard.sword_at(held).position, drawn.end, 0.015f}, palette::ink);

    panel.set_layer(3);
    int line = 0;
    for (const BladeEvent& event : take.events) {
        if (event.time <= time) {
            const Colour colour = event.kind == BladeEventKind::hit ? palette::coral : palette::amber;
            panel.capsule({event.point, event.point, 0.035f}, colour);
            panel.line(event.point, event.point + event.normal * 0.2f, colour);
            panel.caption(14, 46 + 18 * line++, yard.prop_of(event).name + (" at " + milliseconds(event.time)), colour,
                          13.0f);
        }
    }
}

std::string save_picture(const Yard& yard, const Takes& takes, float seconds, const std::string& path) {
    constexpr int frames = 48;
    constexpr int side = 440;
    common::Picture picture(2 * side, side, 12.0f);
    std::array<common::Panel*, 2> panels{};
    for (std::size_t i = 0; i < takes.size(); ++i) {
        panels[i] = &picture.add_panel(camera_for(yard), {static_cast<int>(i) * side, 0, side, side});
        panels[i]->grid(common::root_of(yard.body_at(0.0f)).position, 1.5f, 1.5f, 0.5f,
                        common::shaded(palette::stone, 0.7f));
        panels[i]->caption(14, 24, std::to_string(std::lround(takes[i].hz)) + " Hz, a dot for each tick");
    }
    bool has_still = false;
    for (int frame = 0; frame < frames; ++frame) {
        const float time = seconds * static_cast<float>(frame) / frames;
        picture.begin_frame();
        for (std::size_t i = 0; i < takes.size(); ++i) {
            draw_moment(*panels[i], yard, takes[i], time);
        }
        if (!has_still && time > maximum(takes[0].end, takes[1].end)) {
            picture.use_frame_as_still();
            has_still = true;
        }
    }
    return picture.save(path);
}

bool play_yard(const std::string& clip, const std::string& out) {
    Yard yard{common::sword_swing(), common::cut_start, common::cut_end - common::cut_start};
    if (!clip.empty()) {
        const common::LoadedClip loaded = common::load_clip(clip);
        if (!loaded.motion) {
            throw std::runtime_error(loaded.error);
        }
        yard = fastest_stretch(*loaded.motion);
    }
    yard.furnish();
    const float seconds = 1.8f * yard.duration;
    const Takes takes{play(yard, 20.0f, seconds), play(yard, 240.0f, seconds)};
    const bool agree = report(takes, [&](const BladeEvent& event) { return yard.prop_of(event).name; });
    if (const std::string error = save_picture(yard, takes, seconds, out); !error.empty()) {
        throw std::runtime_error(error);
    }
    return agree;
}

} // namespace

int main(int argc, char** argv) {
    std::string clip;
    std::string out;
    common::CharacterRequest character;
    common::Options options("sword", "Plays a sword swing against moving dummies and a wall, at 20 and at 240 Hz.");
    options.text("--clip", "FILE", clip, "Motion capture to take the fastest swing from, instead of the scripted one");
    options.text("--out", "FILE", out, "The picture to write: an animated SVG, or with --character a PNG");
    character.add_to(options);
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    try {
        const bool duels = !character.file.empty() || !character.animation.empty();
        if (duels && !clip.empty()) {
            throw std::runtime_error("--clip is for the built-in figure. Use --animation to pick a character's attack");
        }
        out = out.empty() ? std::string(SWORD_DEFAULT_PICTURE) + (duels ? ".png" : ".svg") : out;
        const bool agree = duels ? play_duel(character, out) : play_yard(clip, out);
        std::printf("Wrote %s\n", out.c_str());
        return agree ? 0 : 1;
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "sword: %s\n", error.what());
        return 2;
    }
}
