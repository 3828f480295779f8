// Lets a character roam a level with no window, says what it measured, and writes a picture of it.
#include "roam/courtyard.hpp"
#include "roam/picture.hpp"
#include "tour/setup.hpp"

#include <cstdio>
#include <string>

namespace roam_main {

constexpr int failed = 1;
constexpr int bad_request = 2;

struct Request {
    tour::Setup setup;
    common::LevelRequest level;
    int places = 6;
    std::string out = ROAM_DEFAULT_PICTURE;
};

int refuse(const std::string& reason) {
    std::fprintf(stderr, "roam: %s\n", reason.c_str());
    return bad_request;
}

common::Loaded<common::Level> load_level(const common::LevelRequest& request) {
    constexpr float furthest = 10000.0f; // Metres. A float there is good to a millimetre.
    common::Loaded<common::Level> level =
        request.file.empty() ? common::Loaded<common::Level>{roam::courtyard(), {}} : request.load();
    if (level.value && std::max(whipcord::length(level.value->low), whipcord::length(level.value->high)) > furthest) {
        return {std::nullopt,
                common::about_file(request.file, "it reaches over 10 km from the origin: check --level-scale")};
    }
    return level;
}

int run(const Request& request) {
    const tour::Setup& setup = request.setup;
    std::unique_ptr<hosts::Engine> engine = hosts::make_engine(setup.host);
    if (!engine) {
        return refuse(setup.no_such_host());
    }
    const common::Loaded<tour::Moves> moves = tour::load_moves(setup.character);
    const common::Loaded<common::Level> level =
        moves.value ? load_level(request.level) : common::Loaded<common::Level>{};
    if (!moves.value || !level.value) {
        return refuse(moves.error + level.error);
    }
    const glm::vec3 size = level.value->high - level.value->low;
    std::printf("Roaming %s (%zu triangles, %.0f by %.0f m and %.0f m high) %s, with %s\n", level.value->name.c_str(),
                level.value->triangles.size(), static_cast<double>(size.x), static_cast<double>(size.z),
                static_cast<double>(size.y), setup.description().c_str(), moves.value->description().c_str());

    tour::Game game(std::move(engine), *moves.value, {}, tour::course_of(*level.value));
    const roam::Referee referee(*level.value);
    roam::Tally tally(game, referee);
    roam::Outing outing(game, referee, setup.frame_times(), static_cast<std::uint32_t>(setup.seed),
                        [&](roam::Errand errand, float dt) { tally.watch(errand, dt); });
    for (int place = 0; place < request.places; ++place) {
        if (!outing.visit_a_place() && place == 0) {
            return refuse(common::about_file(request.level.file, "it has no floor with room to stand and walk: check "
                                                                 "--level-scale and --level-up"));
        }
    }
    std::fputs(tally.measured().c_str(), stdout);
    for (const std::string& fault : tally.faults()) {
        std::printf("FAIL    %s\n", fault.c_str());
    }
    if (const std::string error = make_picture(tally.album(), game, referee).save(request.out); !error.empty()) {
        return refuse(error);
    }
    std::printf("Open %s to see it.\n", request.out.c_str());
    return tally.faults().empty() ? 0 : failed;
}

} // namespace roam_main

int main(int argc, char** argv) {
    roam_main::Request request;
    common::Options options("roam", "Walks a level's floors, cuts near its walls and swings on a wrapping rope.");
    request.level.add_to(options);
    request.setup.add_to(options);
    options.number("--places", request.places, 1, 1000, "How many places to start from");
    options.text("--out", "FILE", request.out, "Where to write the PNG");
    if (const std::optional<int> exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    return roam_main::run(request);
}
