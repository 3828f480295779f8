#include "tour/picture.hpp"

#include "tour/actors.hpp"
#include "tour/scenery.hpp"
#include "tour/still.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace tour {
namespace {

using namespace whipcord;
using common::Panel;
namespace palette = common::palette;

constexpr std::size_t frame_count = 175;
constexpr float frames_per_second = 25.0f;

/// How one stage is shown.
struct Shot {
    Stage stage;
    const char* title;
    common::Area area;
    common::Camera camera; ///< Where it starts.
    glm::vec3 last_target; ///< It follows the character along the line from its first target to this one.
    void (*draw)(Panel&, const Scene&);
};

std::array<Shot, stages.size()> shots() {
    return {{
        {Stage::swing,
         "Grapple",
         {0, 0, 960, 330},
         {{7.0f, 6.6f, 0.0f}, -9.0f, 10.0f, 16.0f},
         {7.0f, 6.6f, 0.0f},
         draw_swing},
        {Stage::bridge,
         "Bridge",
         {0, 334, 380, 256},
         {{34.8f, 1.8f, 0.0f}, -30.0f, 18.0f, 5.2f},
         {42.4f, 1.8f, 0.0f},
         draw_bridge},
        {Stage::climb,
         "Foot IK",
         {384, 334, 266, 256},
         {{46.6f, 1.85f, 0.0f}, -14.0f, 12.0f, 3.0f},
         {55.4f, 3.8f, 0.0f},
         draw_climb},
        {Stage::targets,
         "Blade",
         {654, 334, 306, 256},
         {{57.9f, 4.05f, 0.5f}, 28.0f, 22.0f, 3.4f},
         {61.7f, 4.05f, 0.5f},
         draw_targets},
    }};
}

bool is_wrapped(const Moment& moment) {
    return on_rope(moment.snapshot.grapple.phase) && !moment.snapshot.grapple.path.bends.empty();
}

/// How much higher the ground is under the right foot than under the left. It counts in full while both are down.
float rise_between_feet(const Moment& moment) {
    const auto& legs = moment.feet.legs;
    if (legs.size() != 2) {
        return 0.0f;
    }
    const bool both_down = legs[0].phase != FootPhase::swinging && legs[1].phase != FootPhase::swinging;
    return (legs[1].point.y - legs[0].point.y) * (both_down ? 1.0f : 0.3f);
}

const char* caption_of(const Moment& moment) {
    switch (moment.task) {
    case Task::run_up: return "too far for a jump";
    case Task::first_rope: return is_wrapped(moment) ? "wraps round a pillar" : "hangs slack, then pulls";
    case Task::second_rope: return "changes anchor";
    case Task::land: return "lets go at full speed";
    case Task::walk_on: return "sags under each step";
    case Task::stand_in_gusts: return "carries its rider in gusts";
    case Task::sprint:
    case Task::jump:
    case Task::walk_off: return "takes a sprint and a jump";
    case Task::climb: return "on stairs and rocks";
    default: return moment.snapshot.character.animation.attacks < 2 ? "hits a 3 cm cane" : "hits a moving target once";
    }
}

/// How long the picture dwells on a moment: a cut is in slow motion, and waiting is hurried.
float dwell_on(const Moment& moment) {
    if (moment.stage == Stage::targets) {
        return moment.snapshot.trail.count > 0 ? 3.0f : 0.8f;
    }
    return moment.task == Task::land && moment.snapshot.character.on_ground ? 0.4f : 1.0f;
}

/// How well a moment would do as its stage's still.
float appeal_of(const Moment& moment, const Film& film) {
    const Character& character = moment.snapshot.character;
    switch (moment.stage) {
    case Stage::swing:
        return is_wrapped(moment) && moment.task == Task::first_rope ? 100.0f + character.position.x : 0.0f;
    case Stage::bridge: return moment.task == Task::jump ? -std::fabs(character.velocity.y - 1.5f) : -100.0f;
    case Stage::climb: return rise_between_feet(moment);
    case Stage::targets: break;
    }
    return film.wounds.empty() ? 0.0f
                               : -std::fabs(static_cast<float>(moment.snapshot.time - film.wounds[0].time) - 0.06f);
}

/// A stage's moments, spread over the picture's loop.
struct Reel {
    std::vector<const Moment*> frames;
    std::size_t still = 0;
};

Reel make_reel(const Film& film, Stage stage) {
    std::vector<const Moment*> moments;
    std::vector<float> shown_by;
    for (const Moment& moment : film.moments) {
        if (moment.stage == stage) {
            moments.push_back(&moment);
            shown_by.push_back((shown_by.empty() ? 0.0f : shown_by.back()) + dwell_on(moment));
        }
    }
    Reel reel;
    for (std::size_t frame = 0; frame < frame_count && !moments.empty(); ++frame) {
        const float due = shown_by.back() * static_cast<float>(frame) / frame_count;
        const auto index = std::lower_bound(shown_by.begin(), shown_by.end(), due) - shown_by.begin();
        reel.frames.push_back(moments[static_cast<std::size_t>(index)]);
        reel.still =
            appeal_of(*reel.frames[frame], film) > appeal_of(*reel.frames[reel.still], film) ? frame : reel.still;
    }
    return reel;
}

class Painter {
public:
    Painter(const Film& film, const Game& game) : film_(film), game_(game), mechanics_(game.mechanics()) {}

    void paint_scenery(Panel& panel, const Shot& shot, const Reel& reel) {
        const float aspect = static_cast<float>(shot.area.width) / static_cast<float>(shot.area.height);
        const Track track{shot.camera, shot.last_target, aspect};
        draw_horizon(panel, track);
        draw_course(panel, game_, track);
        if (shot.stage == Stage::swing) {
            draw_moon(panel, {24.0f, 11.4f, 0.0f});
            paint_afterimages(panel, reel);
        }
        panel.caption(14, 26, shot.title, palette::ink, 17.0f);
    }

    void paint_frame(Panel& panel, const Shot& shot, const Moment& moment) {
        const glm::vec3& first = shot.camera.target;
        const float travel = maximum(shot.last_target.x - first.x, 1e-3f);
        panel.look_at(
            mix(first, shot.last_target, saturate((moment.snapshot.character.position.x + 0.4f - first.x) / travel)));
        shot.draw(panel, scene_at(moment));
        panel.caption(14, 44, caption_of(moment), {170, 184, 210}, 13.0f);
    }

private:
    /// Evenly spaced through the air, but for a gap where the still has the character itself.
    void paint_afterimages(Panel& panel, const Reel& reel) {
        constexpr float spacing = 1.6f;
        float last = -max_magnitude;
        for (const Moment* moment : reel.frames) {
            const Character& character = moment->snapshot.character;
            const float x = character.position.x;
            const float from_still = std::fabs(x - reel.frames[reel.still]->snapshot.character.position.x);
            if (!character.on_ground && x > last + spacing && from_still > 0.6f * spacing) {
                draw_afterimage(panel, scene_at(*moment));
                last = x;
            }
        }
    }

    /// Valid until the next call.
    Scene scene_at(const Moment& moment) {
        if (const Error error = restore(mechanics_, moment.snapshot)) {
            throw std::invalid_argument(error.message().c_str());
        }
        return {film_, game_.course(), moment, mechanics_};
    }

    const Film& film_;
    const Game& game_;
    Mechanics mechanics_;
};

} // namespace

common::Picture make_picture(const Film& film, const Game& game) {
    common::Picture picture(960, 590, frames_per_second);
    Painter painter(film, game);
    const std::array<Shot, stages.size()> plan = shots();
    std::vector<Panel*> panels;
    std::vector<Reel> reels;
    for (const Shot& shot : plan) {
        panels.push_back(&picture.add_panel(shot.camera, shot.area));
        reels.push_back(make_reel(film, shot.stage));
        painter.paint_scenery(*panels.back(), shot, reels.back());
    }
    // The other reels start part-way through, so that all four reach their best moments in the same frame.
    const std::size_t still = reels[0].still;
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        picture.begin_frame();
        for (std::size_t i = 0; i < plan.size(); ++i) {
            if (!reels[i].frames.empty()) {
                const std::size_t shown = (frame + frame_count + reels[i].still - still) % frame_count;
                painter.paint_frame(*panels[i], plan[i], *reels[i].frames[shown]);
            }
        }
        if (frame == still) {
            picture.use_frame_as_still();
        }
    }
    return picture;
}

common::Canvas make_stills(const Film& film, const Game& game) {
    constexpr int width = 340;
    constexpr int height = 440;
    const std::array<common::View, stages.size()> views{{// From the character's centre.
                                                         {{1.4f, 0.9f, 6.0f}, {-0.5f, 0.5f, 0.0f}},
                                                         {{4.2f, 1.2f, 3.4f}, {0.0f, -0.2f, 0.0f}},
                                                         {{-1.3f, 0.9f, 3.9f}, {0.1f, -0.2f, 0.0f}},
                                                         {{3.9f, 1.4f, 4.8f}, {-0.1f, -0.1f, 0.2f}}}};
    common::Canvas canvas(4 * width + 12, height);
    for (const Shot& shot : shots()) {
        const Reel reel = make_reel(film, shot.stage);
        if (reel.frames.empty()) {
            continue;
        }
        const Moment& moment = *reel.frames[reel.still];
        const int index = static_cast<int>(shot.stage);
        const common::View& view = views[static_cast<std::size_t>(index)];
        const glm::vec3& centre = moment.snapshot.character.position;
        canvas.begin_view({centre + view.eye, centre + view.target}, {index * (width + 4), 0, width, height});
        draw_still(canvas, game, moment.snapshot);
        canvas.caption(14, height - 14, std::string(shot.title) + ": " + caption_of(moment));
    }
    return canvas;
}

} // namespace tour
