// Prints what tests/portability/recorded_run.cpp does, but with no threads, which a plain web build does not have.
#include "support/all_scenarios.hpp"

#include <cinttypes>
#include <cstdio>

int main() {
    support::for_each_scenario([](auto kind) {
        using Scenario = typename decltype(kind)::Type;
        std::printf("%s %016" PRIx64 "\n", Scenario::name, support::recorded_run<Scenario>(1U));
    });
}
