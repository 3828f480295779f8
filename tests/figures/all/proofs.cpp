// The long runs of every mechanic's scenario.
#include "figure.hpp"
#include "support/all_scenarios.hpp"
#include "support/allocations.hpp"

#include <cstdint>
#include <future>
#include <map>
#include <string>
#include <vector>

namespace {

figures::Result step_allocations() {
    constexpr int seeds = 10;
    std::size_t allocations = 0;
    int steps = 0;
    support::for_each_scenario([&](auto kind) {
        using Scenario = typename decltype(kind)::Type;
        for (const support::Play play : {support::Play::plain, support::Play::soak}) {
            for (std::uint64_t seed = 0; seed < seeds; ++seed) {
                allocations += support::allocations_in_run<Scenario>(play, seed);
                steps += Scenario::ticks;
            }
        }
    });
    return figures::measured(static_cast<double>(allocations),
                             figures::format("in %d ticks, with good input and with bad", steps));
}

figures::Result soak_faults() {
    constexpr std::uint64_t steps = 10'000'000;
    std::vector<std::future<support::SoakResult>> soaks;
    std::map<std::string, std::uint64_t> scenarios_in;
    support::for_each_scenario([&](auto kind) { ++scenarios_in[kind.module]; });
    support::for_each_scenario([&](auto kind) {
        const std::uint64_t own = steps / scenarios_in[kind.module];
        soaks.push_back(std::async(std::launch::async, support::soak<typename decltype(kind)::Type>, own, 0U));
    });
    double faults = 0.0;
    double refusals = 0.0;
    std::string first_faults;
    for (std::future<support::SoakResult>& soak : soaks) {
        const support::SoakResult result = soak.get();
        faults += static_cast<double>(result.faults);
        refusals += static_cast<double>(result.refusals);
        first_faults += result.faults > 0 ? std::string("; ") + result.first_fault.c_str() : "";
    }
    return figures::measured(faults, figures::format("in 10 million steps of each of %zu modules; %.0f calls refused%s",
                                                     scenarios_in.size(), refusals, first_faults.c_str()));
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(argc, argv, {{"all.step_allocations", step_allocations}, {"all.soak_faults", soak_faults}});
}
