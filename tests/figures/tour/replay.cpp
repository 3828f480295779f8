#include "tour/replay.hpp"

#include "figure.hpp"
#include "support/all_scenarios.hpp"
#include "support/replay.hpp"

#include <string>

namespace {

using common::FrameTimes;

figures::Result replay_mismatches() {
    replay::Count total;
    std::string hosts_run;
    for (const std::string_view host : hosts::engine_names()) {
        for (const FrameTimes& times :
             {FrameTimes(1.0f / 20.0f), FrameTimes(1.0f / 60.0f), FrameTimes(1.0f / 240.0f), FrameTimes::uneven(1)}) {
            const replay::Count count = replay::count_mismatches(host, times, 1, 8);
            total.ticks += count.ticks;
            total.mismatches += count.mismatches;
        }
        hosts_run += (hosts_run.empty() ? "" : ", ") + std::string(host);
    }
    int scenario_ticks = 0;
    support::for_each_scenario([&](auto kind) {
        using Scenario = typename decltype(kind)::Type;
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            total.mismatches += static_cast<std::size_t>(support::replay_mismatches_with_bad_input<Scenario>(seed));
            scenario_ticks += Scenario::ticks;
        }
    });
    return figures::measured(static_cast<double>(total.mismatches),
                             figures::format("of %zu ticks of the tour on %s, and %d of the scenarios with bad input",
                                             total.ticks, hosts_run.c_str(), scenario_ticks));
}

} // namespace

int main(int argc, char** argv) { return figures::report(argc, argv, {{"all.replay_mismatches", replay_mismatches}}); }
