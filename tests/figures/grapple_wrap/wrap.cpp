// 1000 seeded swings of 6 s at 30 Hz among boxes, pillars and meshes, each on the rigid rope and on the default one.
#include "figure.hpp"
#include "grapple/wrap_swing.hpp"

#include <algorithm>
#include <limits>

namespace {

using namespace wrap_swing;

constexpr int swings = 1000;

double infinite_unless(bool valid, double value) {
    if (!valid) {
        return std::numeric_limits<double>::infinity();
    }
    return value;
}

struct Tally {
    int crossings = 0;
    int faults = 0;
    int wrapped = 0;
    std::size_t most_bends = 0;
    double mean_queries = 0.0;
    std::uint32_t most_queries = 0;
    double energy_gain = 0.0;
    double overrun = 0.0;
    double mean_overrun = 0.0;
};

Tally swing_all(const WrappingGrappleSettings& settings) {
    Tally tally;
    for (std::uint64_t seed = 0; seed < swings; ++seed) {
        const Verdict verdict = Swing(Course(seed), settings).run(6.0f);
        tally.crossings += verdict.crossed() ? 1 : 0;
        tally.faults += verdict.failed ? 1 : 0;
        tally.wrapped += verdict.most_bends > 0 ? 1 : 0;
        tally.most_bends = std::max(tally.most_bends, verdict.most_bends);
        tally.mean_queries += static_cast<double>(verdict.queries) / verdict.steps / swings;
        tally.most_queries = std::max(tally.most_queries, verdict.most_queries);
        tally.energy_gain = std::max(tally.energy_gain, verdict.energy_gain);
        tally.overrun = std::max(tally.overrun, verdict.overrun);
        tally.mean_overrun += verdict.overrun / swings;
    }
    return tally;
}

const Tally& rigid() {
    static const Tally tally = swing_all(WrappingGrappleSettings::rigid());
    return tally;
}

const Tally& elastic() {
    static const Tally tally = swing_all(WrappingGrappleSettings::elastic());
    return tally;
}

figures::Result crossings() {
    const int wrapped = std::min(rigid().wrapped, elastic().wrapped);
    return figures::measured(
        infinite_unless(wrapped >= 900, rigid().crossings + elastic().crossings),
        figures::format("in %d swings on each of two ropes; %d and %d wrapped, with up to %zu bends", swings,
                        rigid().wrapped, elastic().wrapped, std::max(rigid().most_bends, elastic().most_bends)));
}

/// A rope that ran out of casts, or let go, would have a low mean for the wrong reason.
figures::Result casts() {
    const int faults = rigid().faults + elastic().faults;
    const std::uint32_t most = std::max(rigid().most_queries, elastic().most_queries);
    return figures::measured(infinite_unless(faults == 0, std::max(rigid().mean_queries, elastic().mean_queries)),
                             figures::format("overlaps included; rigid %.1f, elastic %.1f; at most %u in a step",
                                             rigid().mean_queries, elastic().mean_queries, most));
}

figures::Result energy_gain() {
    return figures::measured(
        100.0 * std::max(rigid().energy_gain, elastic().energy_gain),
        figures::format("rigid %.3f, elastic %.3f; a rigid swing's worst overrun is %.3f m on average, %.3f m at most",
                        100.0 * rigid().energy_gain, 100.0 * elastic().energy_gain, rigid().mean_overrun,
                        rigid().overrun));
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"grapple.wrap_crossings", crossings},
                            {"grapple.wrap_casts", casts},
                            {"grapple.wrap_energy_gain", energy_gain}});
}
