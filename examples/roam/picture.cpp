#include "roam/picture.hpp"

#include "tour/still.hpp"

#include <cmath>

namespace roam {
namespace picture_parts {

using namespace whipcord;

constexpr int panel_width = 480;
constexpr int panel_height = 400;
constexpr int gap = 4;

common::Area panel_at(int index) {
    return {index % 2 * (panel_width + gap), index / 2 * (panel_height + gap), panel_width, panel_height};
}

/// Looks at `subjects` from where the level hides the least of them, and as near to `liked` as it can.
common::View view_of(const Referee& referee, const std::vector<glm::vec3>& subjects, const glm::vec3& liked,
                     float range) {
    const glm::vec3 target = mix(subjects.front(), subjects.back(), 0.5f);
    common::View best{target, target, 45.0f};
    float best_score = -max_magnitude;
    for (int i = 0; i < 72; ++i) {
        const glm::quat turn = rotation_about({0.0f, 1.0f, 0.0f}, pi * static_cast<float>(i) / 12.0f);
        const float rise = i < 24 ? 0.22f : (i < 48 ? 0.55f : 0.05f);
        const glm::vec3 away = normalise(rotate(turn, {1.0f, rise, 0.0f}));
        const std::optional<Crossing> wall = referee.first_crossing(target, target + away * (range + 0.3f));
        const float room = wall ? wall->distance - 0.3f : range;
        float score = 4.0f * room / range + dot(away, liked) - std::fabs(rise - 0.22f);
        for (const glm::vec3& subject : subjects) {
            score -= referee.first_crossing(target + away * room, subject) ? 1.0f : 0.0f;
        }
        best.eye = score > best_score ? target + away * room : best.eye;
        best_score = maximum(score, best_score);
    }
    return best;
}

void draw_paths(common::Canvas& canvas, const Album& album, const tour::Game& game, const common::Level& level) {
    const glm::vec3 middle = mix(level.low, level.high, 0.5f);
    const common::View view{middle + glm::vec3(0.3f, 1.25f, 0.75f) * distance(level.low, level.high), middle};
    canvas.begin_view(view, panel_at(0));
    draw_ground(canvas, game.course());
    canvas.set_line_width(2.0f);
    const auto in_front = [&](const glm::vec3& point) { return mix(view.eye, point, 0.2f); }; // Of any roof.
    for (const std::vector<glm::vec3>& path : album.paths) {
        for (std::size_t i = 1; i < path.size(); ++i) {
            canvas.line(in_front(path[i - 1]), in_front(path[i]), common::palette::amber);
        }
    }
    canvas.caption(14, 28, level.name);
}

} // namespace picture_parts

common::Canvas make_picture(const Album& album, const tour::Game& game, const Referee& referee) {
    using namespace picture_parts;
    const tour::Body& body = *game.moves().body;
    common::Canvas canvas(2 * panel_width + gap, body.human ? 2 * panel_height + gap : panel_height);
    draw_paths(canvas, album, game, referee.level());
    const float height = height_of(body.model);
    float reach = 0.0f;
    for (const glm::vec3& point : rest_skin(body.model).positions) {
        reach = maximum(reach, length(project_on_plane(point, {0.0f, 1.0f, 0.0f})));
    }
    const auto show = [&](int index, const Highlight& highlight, const char* title) {
        if (!highlight.snapshot) {
            return;
        }
        const tour::Snapshot& moment = *highlight.snapshot;
        const glm::vec3 soles = moment.character.soles();
        std::vector<glm::vec3> subjects{soles + glm::vec3(0.0f, 0.15f, 0.0f),
                                        soles + glm::vec3(0.0f, 0.8f * height, 0.0f)};
        if (on_rope(moment.grapple.phase)) {
            const auto& bends = moment.grapple.path.bends;
            const glm::vec3 pivot = bends.empty() ? moment.grapple.hook : bends.back().position;
            subjects.push_back(subjects[1] + limit_length(0.95f * (pivot - subjects[1]), 4.0f));
        }
        for (std::size_t i = 0; i < common::joint_count && body.human; ++i) {
            subjects.insert(subjects.begin() + 1, moment.character.pose.values[i].position);
        }
        const float range = 1.6f * maximum(distance(subjects.front(), subjects.back()), reach) + 1.7f;
        const glm::vec3 liked = rotate(moment.character.root.rotation, {0.9f, 0.0f, -0.4f});
        canvas.begin_view(view_of(referee, subjects, liked, range), panel_at(index));
        draw_still(canvas, game, moment);
        canvas.caption(14, 28, title);
    };
    show(1, album.walk, "Walk");
    show(2, album.cut, "Cut");
    show(3, album.swing, "Swing");
    return canvas;
}

} // namespace roam
