#include "tour/replay.hpp"

#include "figure.hpp"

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
    return figures::measured(static_cast<double>(total.mismatches),
                             figures::format("of %zu replayed ticks at 20, 60 and 240 Hz and in uneven steps on %s",
                                             total.ticks, hosts_run.c_str()));
}

} // namespace

int main(int argc, char** argv) { return figures::report(argc, argv, {{"all.replay_mismatches", replay_mismatches}}); }
