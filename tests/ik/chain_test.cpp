// The chain solver: what it reaches, its limits, and how steadily it moves.
#include "aim_scenario.hpp"
#include "chain_cases.hpp"

#include <support/proofs.hpp>
#include <support/test.hpp>

namespace chain_test {

using namespace whipcord;
using support::about;

IkChainInput straight(std::size_t bones, const JointLimit& limit, const glm::vec3& target) {
    IkChainInput input;
    for (std::size_t i = 0; i < bones; ++i) {
        input.bones.push_back(
            {{0.0f, 1.0f / static_cast<float>(bones), 0.0f}, identity_rotation(), identity_rotation(), limit});
    }
    input.target = target;
    return input;
}

TEST_CASE("chain: it reaches targets that a pose within the limits reaches, and never breaks a limit") {
    support::Random random(1);
    std::size_t reached = 0;
    for (std::size_t i = 0; i < 320; ++i) {
        IkChainInput input = chain_cases::any_chain(random, 1 + i % 16);
        const IkChainOutput out = solve_chain(input);
        const glm::vec3 tip(chain_cases::tip_of(input, out.rotations));
        REQUIRE(chain_cases::limit_excess(input, out) < 1e-5);
        REQUIRE(out.ends.back() == about(tip, 1e-5f));
        reached += distance(tip, input.target) < 0.001f ? 1U : 0U;

        input.bones[0].rotation = random.rotation();
        input.target = random.in_cube(5.0f);
        REQUIRE(chain_cases::limit_excess(input, solve_chain(input, {1.0f, 1e-4f, 8, 1})) < 1e-5);
    }
    CHECK(reached >= 317);
}

TEST_CASE("chain: two hinges give the triangle's angle, even from straight with the target on their line") {
    IkChainInput input = straight(2, JointLimit::hinge({0.0f, 0.0f, 1.0f}, -pi, pi), {0.0f, 0.5f, 0.0f});
    input.bones[1].limit.min_twist = 0.0f;
    const IkChainOutput out = solve_chain(input);
    CHECK(out.reached);
    CHECK(out.rotations[1] == about(rotation_about({0.0f, 0.0f, 1.0f}, 2.0f * pi / 3.0f), 1e-3f));
}

TEST_CASE("chain: out of reach it points at the target, and fed back it keeps still") {
    for (const std::size_t bones : {1U, 3U, 16U}) {
        IkChainInput input = straight(bones, {}, {3.0f, 4.0f, 0.0f});
        IkChainOutput out = solve_chain(input);
        CHECK_FALSE(out.reached);
        CHECK(out.ends.back() == about(glm::vec3(0.6f, 0.8f, 0.0f), 0.02f));
        for (std::size_t i = 0; i < bones; ++i) {
            input.bones[i].rotation = out.rotations[i];
        }
        CHECK(solve_chain(input).ends.back() == about(out.ends.back(), 0.02f));
    }
}

/// The most that a joint moves in one step, as the target circles in and out of reach of the same animated pose.
float largest_move(int steps) {
    IkChainInput input = straight(8, JointLimit::cone(0.7f, 0.2f), {});
    IkChainOutput before;
    float largest = 0.0f;
    for (int step = 0; step <= steps; ++step) {
        const float angle = 2.0f * pi * static_cast<float>(step) / static_cast<float>(steps);
        input.target = {0.4f * std::cos(angle), 0.7f + 0.4f * std::sin(2.0f * angle), 0.4f * std::sin(angle)};
        const IkChainOutput out = solve_chain(input);
        for (std::size_t i = 0; i < before.ends.size(); ++i) {
            largest = maximum(largest, distance(out.ends[i], before.ends[i]));
        }
        before = out;
    }
    return largest;
}

TEST_CASE("chain: it follows a moving target with no jump") {
    // A chain of length 1 that goes slack by d bows out by sqrt(3 d / 8), and the target moves by 5.6 / steps at most.
    for (const int steps : {500, 4000}) {
        CHECK(largest_move(steps) < std::sqrt(3.0f / 8.0f * 5.6f / static_cast<float>(steps)));
    }
}

TEST_CASE("chain: a weight of 0 gives the animation, and bad input is named") {
    IkChainInput input = straight(3, {}, {0.5f, 0.0f, 0.0f});
    CHECK(solve_chain(input, {0.0f}).rotations[1] == identity_rotation());
    CHECK(solve_chain(input, {2.0f}).error.field() == "weight");
    input.bones[2].limit = JointLimit::hinge({2.0f, 0.0f, 0.0f}, 0.0f, 1.0f);
    CHECK(solve_chain(input).error.field() == "bones[2].limit.axis");
    input.bones[1].limit = JointLimit::hinge({1.0f, 0.0f, 0.0f}, 1.0f, 0.0f);
    CHECK(solve_chain(input).error.field() == "bones[1].limit.min_twist");
    CHECK(solve_chain({}).error.field() == "bones");
}

TEST_CASE("chain: keeps the promises of every mechanic") { support::prove<scenarios::IkChainScenario>(3000); }

} // namespace chain_test
