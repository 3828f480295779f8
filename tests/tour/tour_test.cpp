#include "common/clip.hpp"
#include "common/scripted.hpp"
#include "support/random.hpp"
#include "support/test.hpp"
#include "tour/play.hpp"
#include "tour/replay.hpp"

#include <cstdlib>
#include <string>

namespace tour_test {

using namespace tour;
using support::about;
using whipcord::GrappleButton;

constexpr float slow_tick = 1.0f / 20.0f;

/// Each fault on a line of its own, after its stage.
std::string faults_of(Game& game, const common::FrameTimes& times = slow_tick) {
    std::string text;
    for (const Verdict& verdict : play(game, times)) {
        for (const std::string& fault : verdict.faults) {
            text += std::string(name_of(verdict.stage)) + ": " + fault + "\n";
        }
    }
    return text;
}

std::string faults_with(const Moves& moves, const Rules& rules = {}) {
    Game game(hosts::make_engine("builtin"), moves, rules);
    return faults_of(game);
}

std::string faults_without(bool Switches::*mechanic) {
    Rules rules;
    rules.on.*mechanic = false;
    return faults_with(scripted_moves(), rules);
}

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

TEST_CASE("the tour passes on every host, at slow, odd and fast rates") {
    const support::NoTraps engines_make_infinities;
    for (const std::string_view host : hosts::engine_names()) {
        for (const float hz : {20.0f, 33.3f, 101.0f}) {
            INFO(std::string(host), " at ", hz);
            Game game(hosts::make_engine(host));
            CHECK(faults_of(game, 1.0f / hz) == "");
        }
    }
}

TEST_CASE("the tour passes on every host in uneven steps") {
    const support::NoTraps engines_make_infinities;
    std::uint32_t seed = 0;
    for (const std::string_view host : hosts::engine_names()) {
        INFO(std::string(host));
        Game game(hosts::make_engine(host));
        CHECK(faults_of(game, common::FrameTimes::uneven(++seed)) == "");
    }
}

TEST_CASE("turning a mechanic off fails its stage") {
    CHECK(faults_without(&Switches::grapple) == "swing: the character fell\n"
                                                "swing: it did not land on the ledge\n"
                                                "swing: the rope did not wrap round the pillar\n"
                                                "swing: it did not change anchor in the air\n");
    CHECK(faults_without(&Switches::wrapping) == "swing: the rope did not wrap round the pillar\n");
    CHECK(has(faults_without(&Switches::bridge), "bridge: the deck did not sway"));
    CHECK(faults_without(&Switches::deck) == "bridge: the rider was 2 cm or more from the deck\n"
                                             "bridge: the deck did not carry the standing rider\n");
    CHECK(has(faults_without(&Switches::feet), "climb: a foot sank 1 cm or more"));
    CHECK(faults_without(&Switches::blade) == "targets: the thin one was not hit exactly once\n"
                                              "targets: the moving one was not hit exactly once\n");
}

TEST_CASE("the judges notice what a badly set up mechanic does") {
    Game game(hosts::make_engine("builtin"));
    whipcord::BridgeSettings bridge = game.course().bridge;
    const char* expected = "";
    SUBCASE("a gap too wide for a ramp") {
        bridge.start.x += 1.6f;
        expected = "bridge: the rider bounced";
    }
    SUBCASE("a deck too narrow to walk on to") {
        bridge.width = 0.4f;
        expected = "bridge: the rider snagged at an end";
    }
    SUBCASE("a bridge that rings for ever") {
        bridge.lateral[0].damping_ratio = 0.0f;
        expected = "bridge: the bridge did not go back to sleep";
    }
    SUBCASE("a blade that forgets whom it has hit") {
        whipcord::BladeSettings blade = game.mechanics().blade.settings();
        blade.repeat_interval = 0.005f;
        REQUIRE_FALSE(game.mechanics().blade.configure(blade));
        expected = "targets: the moving one was not hit exactly once";
    }
    REQUIRE_FALSE(game.configure(bridge));
    const std::string faults = faults_of(game);
    INFO(faults);
    CHECK(has(faults, expected));
}

TEST_CASE("a clip that strides drives the legs, at its own speed") {
    for (const float speed : {0.9f, 3.5f}) {
        const Moves moves = moves_from(common::walk(speed, 3.0f)).value_or(Moves{});
        REQUIRE(has(moves.sources.walk, "clip"));
        CHECK(moves.walk.speed == about(speed, 0.03f));
        CHECK(faults_with(moves) == "");
    }
}

TEST_CASE("a clip that stands drives the sword arm, wherever its blade goes") {
    common::Motion clip = common::sword_swing();
    clip.at = [swing = clip.at](float time) {
        common::HumanPose pose = swing(time);
        turn(pose, common::Joint::spine, whipcord::rotation_about({0.0f, 1.0f, 0.0f}, -2.0f));
        return common::to_world(Pose{{3.0f, 0.0f, 1.0f}}, pose);
    };
    const Moves moves = moves_from(clip).value_or(Moves{});
    REQUIRE(has(moves.sources.attack, "clip"));
    CHECK(moves.cut.strike.point.x > 0.5f);
    CHECK(faults_with(moves) == "");
}

TEST_CASE("a clip in which nothing moves drives nothing") { CHECK_FALSE(moves_from(common::walk(0.0f, 1.0f))); }

TEST_CASE("the tour passes with each clip in WHIPCORD_CLIPS" *
          doctest::skip(std::getenv("WHIPCORD_CLIPS") == nullptr)) {
    const support::NoTraps importers_make_infinities;
    const common::ClipSet set = common::load_clips_from_environment();
    MESSAGE(set.summary());
    for (const common::Motion& clip : set.clips) {
        INFO(clip.name);
        const std::optional<Moves> moves = moves_from(clip);
        CHECK((moves ? faults_with(*moves) : "it drives nothing") == "");
    }
}

TEST_CASE("a rewound tour replays to the same bits on every host") {
    const support::NoTraps engines_make_infinities;
    for (const std::string_view host : hosts::engine_names()) {
        INFO(std::string(host));
        const replay::Count count = replay::count_mismatches(host, slow_tick, 11, 4);
        CHECK(count.ticks > 500);
        CHECK(count.mismatches == 0);
    }
}

TEST_CASE("a replay tells apart events that differ only in their keys") {
    Tick tick;
    tick.feet.events.push_back({});
    tick.grapple.events.push_back({});
    tick.bridge.events.push_back({});
    const std::uint64_t first = replay::fingerprint({}, tick);
    SUBCASE("another foot") { tick.feet.events[0].foot = 1; }
    SUBCASE("another shot") { tick.grapple.events[0].shot = 1; }
    SUBCASE("a repeat") { tick.grapple.events[0].repeat = 1; }
    SUBCASE("another rider") { tick.bridge.events[0].rider = 1; }
    CHECK(replay::fingerprint({}, tick) != first);
}

Command random_command(const Game& game, support::Random& random) {
    Command command;
    command.move = random.direction();
    command.sprint = random.chance(0.5f);
    command.jump = random.chance(0.2f);
    command.attack = random.chance(0.3f);
    command.grapple = {random.chance(0.5f) ? GrappleButton::pressed : GrappleButton::up, game.character().position,
                       random.direction()};
    command.grapple.reel = random.chance(0.3f) ? 1.0f : 0.0f;
    return command;
}

TEST_CASE("a player who presses anything has no step refused, and never stands inside the course") {
    const support::NoTraps engines_make_infinities;
    support::Random random(1);
    for (const std::string_view host : hosts::engine_names()) {
        INFO(std::string(host));
        Game game(hosts::make_engine(host));
        for (std::size_t burst = 0; burst < 48; ++burst) {
            if (burst % 6 == 0 || game.fallen()) {
                game.place(game.course().starts[burst / 6 % stages.size()]);
            }
            Command command = random_command(game, random);
            for (int tick = 0; tick < 12; ++tick) {
                REQUIRE_FALSE(game.tick(command, slow_tick).error);
                command.jump = false;
                command.grapple.button =
                    command.grapple.button == GrappleButton::up ? GrappleButton::up : GrappleButton::held;
            }
            CHECK(game.course().clearance(game.character().position) > 0.0f);
        }
    }
}

TEST_CASE("a corrupt snapshot is refused and changes nothing") {
    Game game(hosts::make_engine("builtin"));
    Snapshot corrupt = game.snapshot();
    corrupt.trail.count = 100000;
    Command shot;
    shot.grapple = {GrappleButton::pressed, game.character().position,
                    game.course().rings[0].position - game.character().position};
    game.tick(shot, slow_tick);
    const std::uint64_t before = replay::fingerprint(game);
    CHECK(game.restore(corrupt));
    CHECK(replay::fingerprint(game) == before);
}

} // namespace tour_test
