// How far a swing is from the exact one, and how well it keeps its energy. Even steps are those of 30 Hz.
#include "figure.hpp"
#include "grapple/swings.hpp"
#include "grapple/uneven_steps.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace {

using namespace grapple_rig;

struct NamedSwing {
    const char* name;
    Swing swing;
};

template <class Measure> figures::Result worst_of(const std::vector<NamedSwing>& swings, Measure measure) {
    double worst = 0.0;
    std::string detail = "at 30 / 60 / 240 Hz";
    for (const NamedSwing& named : swings) {
        const double slowest = measure(named.swing, 30.0f);
        worst = std::max(worst, slowest);
        detail += figures::format(", %s %.2g / %.2g / %.2g", named.name, slowest, measure(named.swing, 60.0f),
                                  measure(named.swing, 240.0f));
    }
    return figures::measured(worst, detail);
}

double drift(const Swing& swing, float hz) { return swing_for_a_minute(swing, hz).drift; }
double stretch(const Swing& swing, float hz) { return swing_for_a_minute(swing, hz).stretch; }

/// Ten seeds of random steps, steps in turn, and slow motion, each for a minute.
std::vector<UnevenSwing> uneven_swings(const GrappleSettings& settings) {
    std::vector<UnevenSwing> swings{swing_unevenly(settings, alternating_steps(), 60.0f),
                                    swing_unevenly(settings, slow_motion(), 60.0f)};
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        swings.push_back(swing_unevenly(settings, random_steps(seed), 60.0f));
    }
    return swings;
}

figures::Result uneven_apex_error() {
    const std::vector<UnevenSwing> swings = uneven_swings(GrappleSettings::rigid());
    double random = 0.0;
    for (std::size_t i = 2; i < swings.size(); ++i) {
        random = std::max(random, swings[i].apex_error);
    }
    return figures::measured(std::max({swings[0].apex_error, swings[1].apex_error, random}),
                             figures::format("in turn %.2g, slow motion %.2g, random %.2g", swings[0].apex_error,
                                             swings[1].apex_error, random));
}

double tension_ratio(const GrappleSettings& settings) {
    double peak = 0.0;
    for (const UnevenSwing& swing : uneven_swings(settings)) {
        peak = std::max(peak, swing.peak_tension);
    }
    for (int first = 0; first < 420; ++first) { // Every tick of a whole period.
        peak = std::max(peak, swing_unevenly(settings, hit_stop(first), 8.0f).peak_tension);
    }
    return peak / true_peak_tension(settings);
}

figures::Result uneven_tension() {
    const double rigid = tension_ratio(GrappleSettings::rigid());
    const double elastic = tension_ratio(GrappleSettings::elastic());
    return figures::measured(std::max(rigid, elastic), figures::format("rigid %.3f, elastic %.3f", rigid, elastic));
}

} // namespace

int main(int argc, char** argv) {
    const GrappleSettings elastic;
    const GrappleSettings rigid = GrappleSettings::rigid();
    const auto figure = [](const char* name, auto measure, const std::vector<NamedSwing>& swings) {
        return figures::Figure{name, [=] { return worst_of(swings, measure); }};
    };
    return figures::report(
        argc, argv,
        {figure("grapple.swing_error", path_error, {{"elastic", pendulum(elastic)}}),
         figure("grapple.bungee_error", path_error, {{"elastic", bungee_drop()}}),
         figure("grapple.reel_error", path_error, {{"in", reeling(1.0f)}, {"out", reeling(-1.0f)}}),
         figure("grapple.moving_anchor_error", path_error,
                {{"elastic", under_circling_anchor(elastic)}, {"rigid", under_circling_anchor(rigid)}}),
         figure("grapple.two_rope_error", path_error,
                {{"elastic", on_two_ropes(elastic)}, {"rigid", on_two_ropes(rigid)}}),
         figure("grapple.energy_drift", drift, {{"pendulum", pendulum(rigid)}}),
         figure("grapple.loop_energy_drift", drift, {{"loop", loop()}}),
         figure("grapple.rigid_stretch", stretch, {{"pendulum", pendulum(rigid)}, {"loop", loop()}}),
         {"grapple.uneven_apex_error", uneven_apex_error},
         {"grapple.uneven_tension", uneven_tension}});
}
