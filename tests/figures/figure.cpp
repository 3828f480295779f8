#include "figure.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

namespace figures {
namespace {

/// Keeps the best time of each contender, whose name is its index.
class BestTimes final : public benchmark::BenchmarkReporter {
public:
    explicit BestTimes(std::size_t count) : seconds(count, std::numeric_limits<double>::infinity()) {}

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            double& best = seconds.at(std::stoul(run.run_name.function_name));
            best = std::min(best, run.real_accumulated_time / static_cast<double>(run.iterations));
        }
    }

    std::vector<double> seconds;
};

void run_back_to_back(benchmark::State& state, const Contender* contender) {
    for ([[maybe_unused]] auto iteration : state) {
        contender->run();
    }
}

void run_prepared(benchmark::State& state, const Contender* contender) {
    for ([[maybe_unused]] auto iteration : state) {
        contender->prepare();
        const auto start = std::chrono::steady_clock::now();
        contender->run();
        benchmark::ClobberMemory();
        state.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
}

void read_through(const std::vector<char>& memory) {
    constexpr std::size_t cache_line = 64;
    int sum = 0;
    for (std::size_t i = 0; i < memory.size(); i += cache_line) {
        sum += memory[i];
    }
    benchmark::DoNotOptimize(sum);
}

} // namespace

int report(int argc, char** argv, const std::vector<Figure>& figures) {
    for (const Figure& figure : figures) {
        const auto starts_it = [&](const char* prefix) { return figure.name.rfind(prefix, 0) == 0; };
        if (argc <= 1 || std::any_of(argv + 1, argv + argc, starts_it)) {
            const Result result = figure.measure();
            const std::string value = result.value ? format("%.4g", *result.value) : "skipped";
            std::printf("%s %s %s\n", figure.name.c_str(), value.c_str(), result.detail.c_str());
            std::fflush(stdout);
        }
    }
    return 0;
}

std::vector<double> race(const std::vector<Contender>& contenders) {
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        const std::string name = std::to_string(i);
        if (contenders[i].prepare) {
            benchmark::RegisterBenchmark(name.c_str(), run_prepared, &contenders[i])->UseManualTime()->Iterations(5);
        } else {
            benchmark::RegisterBenchmark(name.c_str(), run_back_to_back, &contenders[i])->UseRealTime()->MinTime(0.01);
        }
    }
    BestTimes best(contenders.size());
    for (int round = 0; round < 15; ++round) {
        benchmark::RunSpecifiedBenchmarks(&best, ".");
    }
    benchmark::ClearRegisteredBenchmarks();
    return best.seconds;
}

void evict_l2_cache() {
    static const std::vector<char> memory(std::size_t{8} << 20U, 1);
    read_through(memory);
}

void evict_all_caches() {
    static const std::vector<char> memory(std::size_t{128} << 20U, 1);
    read_through(memory);
}

} // namespace figures
