#include "roam/courtyard.hpp"
#include "roam/tally.hpp"
#include "support/test.hpp"

#include <functional>

namespace roam_test {

using doctest::Contains;
using support::about;

struct Result {
    doctest::String measured;
    std::vector<std::string> faults;
};

/// Visits two places in the courtyard, after `spoil` has changed the game.
Result roam_with(std::string_view host, std::uint32_t seed, const std::function<void(tour::Game&)>& spoil = {}) {
    const common::Level level = roam::courtyard();
    tour::Game game(hosts::make_engine(host), tour::scripted_moves(), {}, tour::course_of(level));
    if (spoil) {
        spoil(game);
    }
    const roam::Referee referee(level);
    roam::Tally tally(game, referee);
    roam::Outing outing(game, referee, 1.0f / 30.0f, seed,
                        [&](roam::Errand errand, float dt) { tally.watch(errand, dt); });
    CHECK(outing.visit_a_place());
    CHECK(outing.visit_a_place());
    return {tally.measured().c_str(), tally.faults()};
}

TEST_CASE("the referee finds the first face on a segment, from either side") {
    const common::Level level = roam::courtyard();
    const roam::Referee referee(level);
    const auto crossing = [&](const glm::vec3& from, const glm::vec3& to) {
        return referee.first_crossing(from, to).value_or(roam::Crossing{-1.0f});
    };
    CHECK(crossing({0.1f, 5.0f, 0.2f}, {0.1f, -5.0f, 0.2f}).distance == about(4.4f, 1e-5f));
    CHECK(crossing({-9.0f, 1.0f, 5.1f}, {9.0f, 1.0f, 5.1f}).front == about(glm::vec3(-1.0f, 0.0f, 0.0f), 1e-6f));
    CHECK(crossing({5.0f, 1.0f, 5.1f}, {-9.0f, 1.0f, 5.1f}).distance == about(0.4f, 1e-5f));
    CHECK(crossing({0.1f, 5.0f, 0.2f}, {0.1f, 0.61f, 0.2f}).distance == -1.0f);
}

TEST_CASE("roaming passes on every host, and a seed decides it") {
    const support::NoTraps engines_make_infinities;
    for (const std::string_view host : hosts::engine_names()) {
        const Result result = roam_with(host, 1);
        INFO(std::string(host), ": ", result.measured);
        CHECK(result.faults.empty());
        CHECK(result.measured == Contains("4 cuts"));
        CHECK(result.measured == Contains("2 ropes"));
    }
    CHECK(roam_with("builtin", 2).measured == roam_with("builtin", 2).measured);
    CHECK(roam_with("builtin", 2).measured != roam_with("builtin", 3).measured);
}

TEST_CASE("roam notices a sword that passes through walls, and feet that sink") {
    const Result result = roam_with("builtin", 1, [](tour::Game& game) {
        game.rules().on.blade = false;
        game.rules().on.feet = false;
    });
    CHECK(result.faults == std::vector<std::string>{"the sword entered a wall and was not stopped"});
    CHECK(result.measured != Contains("deep for 0.0%"));
}

} // namespace roam_test
