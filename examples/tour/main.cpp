// Plays the course with no window, says what each stage measured, and writes a picture of it.
#include "common/options.hpp"
#include "tour/picture.hpp"
#include "tour/play.hpp"
#include "tour/setup.hpp"

#include <cstdio>
#include <string>
#include <vector>

namespace {

constexpr int stage_failed = 1;
constexpr int bad_request = 2;

struct Request {
    tour::Setup setup;
    std::string clip;
    std::string without = "nothing";
    std::string out;
};

int refuse(const std::string& reason) {
    std::fprintf(stderr, "tour: %s\n", reason.c_str());
    return bad_request;
}

tour::Rules rules_without(const std::string& mechanic) {
    tour::Rules rules;
    rules.on = {mechanic != "grapple", mechanic != "wrapping", mechanic != "bridge",
                mechanic != "deck",    mechanic != "feet",     mechanic != "blade"};
    return rules;
}

bool report(const tour::Verdicts& verdicts) {
    bool passed = true;
    for (const tour::Verdict& verdict : verdicts) {
        std::printf("%-8s%s  %s\n", name_of(verdict.stage), verdict.passed() ? "pass" : "FAIL",
                    verdict.measured.c_str());
        for (const std::string& fault : verdict.faults) {
            std::printf("%14s%s\n", "", fault.c_str());
        }
        passed = passed && verdict.passed();
    }
    return passed;
}

int run(const Request& request) {
    const tour::Setup& setup = request.setup;
    std::unique_ptr<hosts::Engine> engine = hosts::make_engine(setup.host);
    if (!engine) {
        return refuse(setup.no_such_host());
    }
    const common::Loaded<tour::Moves> moves = tour::load_moves(setup.character, request.clip);
    if (!moves.value) {
        return refuse(moves.error);
    }
    if (!moves.value->body->human) {
        return refuse(common::about_file(setup.character.file,
                                         "it is not a humanoid, and the tour needs two legs, "
                                         "two arms and a head: `examples/run roam` walks an animal"));
    }

    std::printf("The tour %s, with %s\n", setup.description().c_str(), moves.value->description().c_str());
    tour::Game game(std::move(engine), *moves.value, rules_without(request.without));
    tour::Film film;
    const bool passed =
        report(play(game, setup.frame_times(),
                    [&](const auto& now, const auto& autopilot, const auto&, float) { film.record(now, autopilot); }));

    const char* usual = setup.character.file.empty() ? TOUR_FOLDER "/tour.svg" : TOUR_FOLDER "/tour.png";
    const std::string out = request.out.empty() ? usual : request.out;
    const bool stills = common::lower_case_extension(out) == ".png";
    const std::string error = stills ? make_stills(film, game).save(out) : make_picture(film, game).save(out);
    if (!error.empty()) {
        return refuse(error);
    }
    std::printf(stills ? "Open %s to see it.\n" : "Open %s in a browser to watch it.\n", out.c_str());
    return passed ? 0 : stage_failed;
}

} // namespace

int main(int argc, char** argv) {
    Request request;
    common::Options options("tour", "Swings over a chasm, crosses a bridge, climbs a hill and cuts down two targets.");
    request.setup.add_to(options);
    options.text("--clip", "FILE", request.clip, "Motion capture, for the legs or the sword arm");
    options.choice("--without", request.without, {"nothing", "grapple", "wrapping", "bridge", "deck", "feet", "blade"},
                   "What to turn off, to see its stage fail");
    options.text("--out", "FILE", request.out, "The picture: an animated .svg, or a .png of the skinned character");
    if (const std::optional<int> exit_code = options.parse(argc, argv)) {
        return *exit_code;
    }
    return run(request);
}
