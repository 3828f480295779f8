// What every figure program shares: the report, and timing by Google Benchmark.
//
//     int main(int argc, char** argv) { return figures::report(argc, argv, {{"ik.reach_error", reach_error}}); }
#pragma once

#include <benchmark/benchmark.h>

#include <cstdio>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace figures {

struct Result {
    std::optional<double> value; ///< Nothing when it could not be measured.
    std::string detail;          ///< Or the reason for that.
};

inline Result measured(double value, std::string detail = {}) { return {value, std::move(detail)}; }
inline Result skipped(std::string reason) { return {std::nullopt, std::move(reason)}; }

struct Figure {
    std::string name;
    std::function<Result()> measure;
};

/// Measures and prints each figure whose name starts with one of the program's arguments, or all if it has none.
int report(int argc, char** argv, const std::vector<Figure>& figures);

/// One side of a race. Have `run` do a microsecond's work or more, and pass results to benchmark::DoNotOptimize.
struct Contender {
    std::function<void()> run;
    std::function<void()> prepare{}; ///< If there is one, it goes before every `run` and is not timed.
};

/// The seconds that one `run` of each contender takes: the best of 15 rounds, with the contenders taking turns so that
/// a busy moment favours none. It takes about half a second for each.
std::vector<double> race(const std::vector<Contender>& contenders);

/// A `prepare` that reads enough memory to push everything else out of the first and second level caches.
void evict_l2_cache();

/// The same for every level. It takes some tens of milliseconds.
void evict_all_caches();

/// printf into a string.
template <class... Values> std::string format(const char* pattern, Values... values) {
    std::string text(static_cast<std::size_t>(std::snprintf(nullptr, 0, pattern, values...)), '\0');
    std::snprintf(text.data(), text.size() + 1, pattern, values...);
    return text;
}

} // namespace figures
