// The playground in a window.
#include "common/clip.hpp"
#include "common/requests.hpp"
#include "playground/desktop/hud.hpp"
#include "playground/desktop/panel.hpp"
#include "playground/desktop/trace.hpp"
#include "tour/setup.hpp"
#include "vr_body/routine.hpp"

#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace playground {
namespace program {

struct Request {
    common::CharacterRequest character;
    common::LevelRequest level;
    std::string host = "builtin";
    std::string clip;
    std::string scene = course_scenes()[0].name;
    std::string quality = "high";
    int rate = 60;
    glm::ivec2 size{1280, 720};
    bool trace = false;
};

template <class Value> Value value_of(common::Loaded<Value> loaded) {
    if (!loaded.value) {
        throw std::invalid_argument(loaded.error);
    }
    return std::move(*loaded.value);
}

/// Throws std::invalid_argument for a file that cannot be used.
Content load_content(const Request& request) {
    Content content{value_of(tour::load_moves(request.character)), scripted_routine()};
    if (!request.clip.empty()) {
        common::LoadedClip clip = common::load_clip(request.clip);
        content.performer = value_of<common::Motion>({std::move(clip.motion), clip.error});
        if (content.moves.body->human) {
            content.moves = tour::moves_from(content.performer, content.moves).value_or(content.moves);
        }
    }
    if (!request.level.file.empty()) {
        if (request.scene != Request().scene) {
            throw std::invalid_argument("--scene cannot go with --level, which takes the place of every scene");
        }
        content.level = value_of(request.level.load());
    }
    if (!request.character.file.empty()) {
        std::fprintf(stderr, "%s\n", content.moves.description().c_str());
    }
    return content;
}

void run(const Request& request) {
    std::unique_ptr<hosts::Engine> engine = hosts::make_engine(request.host);
    if (!engine) {
        tour::Setup setup;
        setup.host = request.host;
        throw std::invalid_argument(setup.no_such_host());
    }
    Desk desk(std::move(engine), load_content(request));
    desk.session.clock.rate = request.rate;
    for (std::size_t scene = 0; scene < desk.session.scenes().size(); ++scene) {
        if (request.scene == desk.session.scenes()[scene].name) {
            desk.show(scene);
        }
    }
    const Quality quality = request.quality == "high" ? Quality::high : Quality::low;
    Window window(request.size, quality);
    Renderer renderer(quality);
    Panel panel(desk, request.host);

    for (Uptime uptime; window.open();) {
        Input input = window.begin_frame();
        uptime = {uptime.frames + 1,
                  uptime.seconds + static_cast<double>(whipcord::minimum(input.seconds, Desk::longest_frame))};
        if (desk.interface_shown && panel.rewinding()) {
            input.held.insert("KeyR");
        }
        desk.control(input);
        if (desk.interface_shown) {
            panel.draw();
            draw_hud(desk, window);
        }
        desk.draw(renderer, window.pixels());
        if (desk.reticle().shown) {
            draw_reticle(desk.reticle());
        }
        window.end_frame();
        if (request.trace) {
            print_trace(uptime, desk, window, panel);
        }
    }
}

} // namespace program
} // namespace playground

int main(int argc, char** argv) {
    playground::program::Request request;
    std::vector<std::string> scene_names;
    for (const playground::Scene& scene : playground::course_scenes()) {
        scene_names.emplace_back(scene.name);
    }
    common::Options options("playground", "Opens a window in which to play and tune each mechanic.");
    options.choice("--host", request.host, {"builtin", "bullet", "jolt", "physx"}, "The physics engine");
    request.character.add_to(options);
    request.level.add_to(options);
    options.text("--clip", "FILE", request.clip, "Motion capture, for the VR body and the character's stride or cut");
    options.choice("--scene", request.scene, scene_names, "Where to start");
    options.number("--hz", request.rate, 20, 240, "Ticks a second");
    options.number("--width", request.size.x, 800, 7680, "Of the window");
    options.number("--height", request.size.y, 500, 4320, "Of the window");
    options.choice("--quality", request.quality, {"low", "high"}, "Low has coarser shadows and no antialiasing");
    options.flag("--trace", request.trace, "Print the state after each frame, for scripts");
    if (const auto exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    try {
        playground::program::run(request);
        return 0;
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr, "playground: %s\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "playground: %s\n", error.what());
        return 1;
    }
}
