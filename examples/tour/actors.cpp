#include "tour/actors.hpp"

#include "common/skeleton.hpp"

#include <cmath>

namespace tour {
namespace {

using namespace whipcord;
using common::Panel;
using common::with_alpha;
namespace palette = common::palette;

const glm::vec3 overhead(0.0f, 1.0f, 0.0f);

/// Passes on what a mechanic draws, with its lines in one colour.
class Tint final : public DebugDraw {
public:
    Tint(Panel& panel, Colour colour) : panel_(panel), colour_(colour) {}
    void line(const glm::vec3& from, const glm::vec3& to, Colour /*colour*/) override {
        panel_.line(from, to, colour_);
    }
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour colour) override {
        panel_.triangle(a, b, c, colour);
    }

private:
    Panel& panel_;
    Colour colour_;
};

/// Sorts what a bridge draws into its far rail, its deck and its near rail, with every other hanger left out.
class SpanPainter final : public DebugDraw {
public:
    SpanPainter(Panel& panel, const Bridge& bridge) : panel_(panel), bridge_(bridge) {}
    void line(const glm::vec3& from, const glm::vec3& to, Colour /*colour*/) override {
        const BridgePlace place = bridge_.locate(from);
        const auto knot = std::lround(place.along * static_cast<float>(bridge_.settings().plank_count));
        if (knot % 2 == 1 && bridge_.locate(to).height > place.height + 0.1f) {
            return;
        }
        const bool in_front = place.across > 0.0f;
        panel_.set_layer(in_front ? 1 : -2);
        panel_.line(from, to, in_front ? Colour{214, 180, 128} : Colour{140, 116, 92});
    }
    void triangle(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, Colour /*colour*/) override {
        panel_.set_layer(-1);
        panel_.triangle(a, b, c, with_alpha(palette::wood, 254)); // Unlit, so that the deck is one path in the file.
    }

private:
    Panel& panel_;
    const Bridge& bridge_;
};

void draw_figure(Panel& panel, const Scene& scene) {
    panel.set_layer(0);
    draw_mannequin(panel, scene.moment.snapshot.character.pose, {226, 238, 255});
}

void draw_disc(Panel& panel, const glm::vec3& centre, float radius, Colour colour) {
    panel.capsule({centre, centre, radius}, colour);
}

const Wound* wound_on(const Scene& scene, std::size_t target) {
    for (const Wound& wound : scene.film.wounds) {
        if (wound.target == target && wound.time <= scene.moment.snapshot.time) {
            return &wound;
        }
    }
    return nullptr;
}

/// A cane whose top, once cut, tumbles to the ground.
void draw_cane(Panel& panel, const Capsule& cane, const Wound* wound, float age) {
    if (wound == nullptr) {
        panel.capsule(cane, palette::mint);
        return;
    }
    const glm::vec3 cut(cane.start.x, wound->event.point.y, cane.start.z);
    const float drop = mix(cut.y, cane.end.y, 0.5f) - cane.start.y;
    const float share = saturate(age / std::sqrt(2.0f * drop / -hosts::gravity.y));
    const glm::vec3 away = normalise_or(project_on_plane(wound->event.cut_direction, overhead), {1.0f, 0.0f, 0.0f});
    const glm::vec3 middle = mix(cut, cane.end, 0.5f) + away * (0.9f * share) - overhead * (drop * square(share));
    const glm::vec3 half = rotate(rotation_about(cross(away, overhead), 0.5f * pi * share), (cane.end - cut) * 0.5f);
    panel.capsule({cane.start, cut, cane.radius}, palette::mint);
    panel.capsule({middle - half, middle + half, cane.radius}, palette::mint);
}

/// A head, a trunk with a bull's eye, and a post. It is nearer the camera than the character.
void draw_dummy(Panel& panel, const Capsule& body, const glm::vec3& foot, Colour colour) {
    const auto at = [&](float share) { return mix(body.start, body.end, share); };
    panel.set_layer(1);
    panel.capsule({foot, body.end, 0.04f}, common::shaded(palette::wood, 0.6f));
    panel.set_layer(2);
    panel.capsule({at(0.35f), at(0.78f), body.radius}, colour);
    draw_disc(panel, at(1.02f), 0.8f * body.radius, colour);
    draw_disc(panel, at(0.68f), 0.7f * body.radius, palette::ink);
    panel.set_layer(3);
    draw_disc(panel, at(0.68f), 0.4f * body.radius, common::shaded(palette::coral, 0.8f));
}

void draw_target(Panel& panel, const Scene& scene, std::size_t index) {
    const Target& target = scene.course.targets[index];
    const double now = scene.moment.snapshot.time;
    const glm::vec3 centre = target.position_at(now);
    const Capsule body{centre - target.shape.half_extents, centre + target.shape.half_extents, target.shape.radius};
    const Wound* wound = wound_on(scene, index);
    const float age = wound != nullptr ? static_cast<float>(now - wound->time) : 0.0f;
    panel.set_layer(0);
    if (target.speed > 0.0f) {
        const glm::vec3 floor(0.0f, scene.course.start_of(Stage::targets).y - centre.y, 0.0f);
        panel.set_layer(-2);
        panel.capsule({target.from + floor, target.to + floor, 0.03f}, {24, 48, 56});
        draw_dummy(panel, body, centre + floor, wound != nullptr ? palette::coral : palette::wood);
    } else {
        draw_cane(panel, body, wound, age);
    }
    if (wound != nullptr && age < 0.35f) {
        panel.set_layer(5);
        draw_disc(panel, wound->event.point, 0.08f + 0.5f * age, with_alpha(palette::amber, age < 0.2f ? 110 : 40));
        panel.set_layer(6);
        panel.set_line_width(2.0f);
        Tint spark(panel, palette::amber);
        draw(spark, wound->event);
        panel.label(wound->event.point + glm::vec3(-0.42f, -0.62f + 0.3f * age, 0.0f), "hit", palette::amber, 14.0f);
    }
}

/// Streaks that blow across the bridge, as long as the wind is strong.
void draw_wind(Panel& panel, const Moment& moment) {
    const BridgeWind& wind = moment.wind;
    const glm::vec3 streak = wind.direction * (0.12f * (wind.speed + wind.gust));
    panel.set_layer(3);
    panel.set_line_width(1.3f);
    for (int i = 0; i < 7 && wind.speed > 0.0f && moment.task == Task::stand_in_gusts; ++i) {
        const auto lane = static_cast<float>(i);
        const auto blown = static_cast<float>(std::fmod(1.1 * moment.snapshot.time + 0.37 * i, 1.0));
        const glm::vec3 head = moment.snapshot.character.position + wind.direction * (6.0f * blown - 2.5f) +
                               glm::vec3(0.7f * lane - 2.1f, 0.1f + 0.6f * sine(2.4f * lane), 0.0f);
        panel.line(head - streak, head, with_alpha(palette::sky, 150));
    }
}

void draw_sword(Panel& panel, const Pose& sword) {
    const auto part = [&](const Capsule& capsule, Colour colour) { panel.capsule(to_world(sword, capsule), colour); };
    part({sword_edge.start, sword_edge.end, 0.017f}, {205, 232, 255});
    part({{0.0f, -0.08f, -0.09f}, {0.0f, 0.08f, -0.09f}, 0.017f}, palette::amber);
}

} // namespace

void draw_span(Panel& panel, const Bridge& bridge, float rope_pixels) {
    SpanPainter painter(panel, bridge);
    panel.set_line_width(rope_pixels);
    draw(painter, bridge);
    for (const float along : {0.0f, 1.0f}) {
        for (const float side : {-0.5f, 0.5f}) {
            const auto at = [&](float height) {
                return bridge.sample({along, side * bridge.settings().width, height}).position;
            };
            panel.set_layer(side < 0.0f ? -1 : 2);
            panel.capsule({at(-0.15f), at(bridge.settings().rail_height + 0.12f), 0.055f},
                          common::shaded(palette::wood, 0.85f));
        }
    }
}

void draw_afterimage(Panel& panel, const Scene& scene) {
    const Character& character = scene.moment.snapshot.character;
    panel.set_line_width(1.6f);
    draw_skeleton(panel, character.pose, with_alpha(palette::sky, 110));
    if (on_rope(scene.mechanics.grapple.phase())) {
        Tint faint(panel, with_alpha(palette::amber, 48));
        panel.set_line_width(1.0f);
        draw(faint, scene.mechanics.grapple, character.hand());
    }
}

void draw_swing(Panel& panel, const Scene& scene) {
    const WrappingGrapple& grapple = scene.mechanics.grapple;
    Tint rope(panel, palette::amber);
    panel.set_layer(-1);
    panel.set_line_width(2.0f);
    draw(rope, grapple, scene.moment.snapshot.character.hand());
    panel.set_layer(1);
    if (on_rope(grapple.phase()) && !grapple.state().path.bends.empty()) {
        draw_disc(panel, grapple.state().path.bends.back().position, 0.17f, palette::coral);
    }
    draw_figure(panel, scene);
}

void draw_bridge(Panel& panel, const Scene& scene) {
    draw_span(panel, scene.mechanics.bridge, 1.4f);
    draw_wind(panel, scene.moment);
    draw_figure(panel, scene);
}

void draw_climb(Panel& panel, const Scene& scene) {
    draw_figure(panel, scene);
    panel.set_layer(1);
    panel.set_line_width(1.5f);
    draw(panel, scene.moment.feet_input, scene.moment.feet);
}

void draw_targets(Panel& panel, const Scene& scene) {
    for (std::size_t i = 0; i < target_count; ++i) {
        draw_target(panel, scene, i);
    }
    draw_figure(panel, scene);
    draw_sword(panel, scene.moment.snapshot.character.sword);
    panel.set_layer(4);
    draw(panel, scene.mechanics.trail, {}, with_alpha(palette::sky, 215));
}

} // namespace tour
