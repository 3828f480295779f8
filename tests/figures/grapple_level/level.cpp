// Seeded swings on real levels, on the ready-made world and in Jolt, with Bullet printed beside them.
#include "figure.hpp"
#include "level_swings.hpp"
#include "level_verdict.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace level_figures {

using namespace level_swings;

/// Bullet's casts are slow, and it has no target, so it takes the first swings of each level only.
constexpr std::uint64_t swings_in_bullet = 40;

/// Faults are mended on lower seeds, so that the figures come from swings that the rope was not fitted to.
constexpr std::uint64_t first_seed = 100000;

struct Tally {
    double swings = 0.0;
    double wrapped = 0.0;
    double crossings = 0.0;
    double in_air = 0.0; ///< As a fraction of the swings.
    double overrun = 0.0;
};

Tally swing_all(const std::string& host, Frames frames) {
    Tally tally;
    for (const Stage& stage : stages()) {
        const std::unique_ptr<hosts::Engine> engine = host == "world" ? nullptr : stage.in_engine(host);
        if (host != "world" && !engine) {
            return tally;
        }
        for (std::uint64_t seed = 0; seed < (host == "bullet" ? swings_in_bullet : swings_per_level); ++seed) {
            Swing swing(stage, first_seed + seed, frames);
            if (frames == Frames::hitches && swing.hook.settings().model != whipcord::RopeModel::rigid) {
                continue;
            }
            const Verdict verdict =
                watch(swing, engine ? engine->query() : stage.world, stage.referee, [](const Verdict&) {});
            tally.swings += 1.0;
            tally.wrapped += verdict.wrapped ? 1.0 : 0.0;
            tally.crossings += verdict.crossed ? 1.0 : 0.0;
            tally.in_air += verdict.time_in_air > 0.25f ? 1.0 : 0.0;
            tally.overrun = std::max(tally.overrun, verdict.overrun);
        }
    }
    tally.in_air /= tally.swings;
    return tally;
}

const Tally& tally_of(const std::string& host, Frames frames) {
    static std::map<std::pair<std::string, Frames>, Tally> tallies;
    const std::pair key(host, frames);
    return tallies.count(key) > 0 ? tallies[key] : tallies[key] = swing_all(host, frames);
}

figures::Result worst(double Tally::*value, Frames frames) {
    if (stages().empty()) {
        return figures::skipped("WHIPCORD_LEVELS names no folder with levels in it");
    }
    if (tally_of("jolt", frames).swings == 0.0) {
        return figures::skipped("Jolt was not found");
    }
    std::string detail = figures::format("%zu levels", stages().size());
    for (const char* host : {"world", "jolt", "bullet"}) {
        if (const Tally& tally = tally_of(host, frames); tally.swings > 0.0) {
            detail += figures::format("; %s %.2g in %.0f swings, of which %.0f wrapped", host, tally.*value,
                                      tally.swings, tally.wrapped);
        }
    }
    return figures::measured(std::max(tally_of("world", frames).*value, tally_of("jolt", frames).*value), detail);
}

} // namespace level_figures

int main(int argc, char** argv) {
    using namespace level_figures;
    return figures::report(argc, argv,
                           {{"grapple.level_crossings", [] { return worst(&Tally::crossings, Frames::even); }},
                            {"grapple.level_bends_in_air", [] { return worst(&Tally::in_air, Frames::even); }},
                            {"grapple.level_overrun", [] { return worst(&Tally::overrun, Frames::even); }},
                            {"grapple.level_hitch_overrun", [] { return worst(&Tally::overrun, Frames::hitches); }}});
}
