// A person walks up stairs, a slope and rubble, with IK off and on.
#include "common/clip.hpp"
#include "common/grounded_figure.hpp"
#include "common/options.hpp"
#include "common/scripted.hpp"
#include "common/skeleton.hpp"
#include "feet/comparison.hpp"
#include "feet/sheet.hpp"

#include <cstdio>
#include <string>

int main(int argc, char** argv) {
    std::string clip;
    std::string out;
    sheet::Request rigged;
    bool down = false;
    float seconds = 5.0f;
    common::Options options("feet", "Walks a figure over stairs, a slope and rubble, with IK off and on.");
    options.text("--clip", "FILE", clip, "Motion capture to play in place of the procedural walk");
    options.flag("--down", down, "Go downhill");
    options.number("--seconds", seconds, 0.1f, 8.0f, "How much of the motion to play");
    rigged.add_to(options);
    options.text("--out", "FILE", out, "The animated SVG to write, or the PNG with --character");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    if (!rigged.character.empty() || !rigged.animation.empty()) {
        return sheet::run(rigged, out.empty() ? OUTPUT_FOLDER "/feet.png" : out);
    }
    out = out.empty() ? OUTPUT_FOLDER "/feet.svg" : out;
    const common::LoadedClip loaded =
        clip.empty() ? common::LoadedClip{common::walk(1.0f), {}} : common::load_clip(clip);
    if (!loaded.motion) {
        std::fprintf(stderr, "%s\n", loaded.error.c_str());
        return 1;
    }
    const common::Motion& motion = *loaded.motion;
    const glm::quat facing = whipcord::rotation_about({0.0f, 1.0f, 0.0f}, down ? whipcord::pi : 0.0f);

    const auto play = [&](comparison::Lane& lane, float time, bool shown) {
        // This stands in for the character controller: the origin is the ground straight below the pelvis.
        const common::HumanPose flat = common::to_world({{}, facing}, motion.at(time));
        const glm::vec3 below = common::root_of(flat).position;
        const glm::vec3 origin = courses::ground_at(lane.world, below).value_or(below);
        const common::HumanPose animated = common::to_world({origin - below}, flat);

        const common::Footing footing{origin, true, {}, lane.weight};
        const common::GroundedFigure figure = ground_figure(lane.feet, lane.world, animated, footing, comparison::dt);
        watch(lane, figure.input, figure.output, shown);
        if (shown) {
            draw_mannequin(*lane.panel, figure.pose,
                           lane.weight > 0.0f ? common::palette::mint : common::palette::coral);
        }
        return figure.output.error;
    };
    return comparison::run(play, whipcord::minimum(motion.duration, seconds), 2.4f, out);
}
