// How well aim meets its target, and how often a chain with limits reaches one.
#include <figure.hpp>
#include <ik/chain_cases.hpp>

namespace aim_figures {

using namespace whipcord;

figures::Result aim_error() {
    support::Random random(1);
    double worst = 0.0;
    for (std::size_t i = 0; i < 1000000; ++i) {
        const AimInput input = chain_cases::any_aim(random, 1 + i % 5);
        const AimOutput output = solve_aim(input);
        const double error = output.error ? HUGE_VAL : chain_cases::aim_error(input, output);
        worst = is_finite(error) ? std::max(worst, error) : HUGE_VAL;
    }
    return figures::measured(worst, "radians, worst of a million");
}

figures::Result chain_reached() {
    constexpr std::size_t count = 50000;
    support::Random random(2);
    std::size_t reached = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const IkChainInput input = chain_cases::any_chain(random, 3 + i % 10);
        const IkChainOutput output = solve_chain(input);
        const bool good =
            !output.error && chain_cases::limit_excess(input, output) < 1e-5 &&
            glm::distance(chain_cases::tip_of(input, output.rotations), glm::dvec3(input.target)) <= 0.001;
        reached += good ? 1U : 0U;
    }
    return figures::measured(static_cast<double>(reached) / count, figures::format("%zu of %zu", reached, count));
}

} // namespace aim_figures

int main(int argc, char** argv) {
    return figures::report(
        argc, argv, {{"ik.aim_error", aim_figures::aim_error}, {"ik.chain_reached", aim_figures::chain_reached}});
}
