// How often the blade is wrong, by the reference's judgement, and how closely its trail follows it.
#include "blade/random_swings.hpp"
#include "blade/trail_gap.hpp"
#include "clip_swings.hpp"
#include "common/clip.hpp"
#include "figure.hpp"

#include <algorithm>

namespace {

using namespace blade_figures;

double number(std::uint64_t count) { return static_cast<double>(count); }

figures::Result errors_with_poses() {
    double worst_gap = 0.0;
    const Score score = score_with_poses(
        1000000, [&](const Swing& swing, const Target& target, const Judgement&, const whipcord::BladeEvent& event) {
            const double gap = gap_at(swing, target, static_cast<double>(event.time));
            worst_gap = std::max(worst_gap, event.time > 0.0f ? std::fabs(gap) : gap);
        });
    return figures::measured(number(score.errors()),
                             figures::format("%.0f missed of %.0f hits, %.0f false of %.0f misses; at a reported time "
                                             "the true gap is within %.1f mm",
                                             number(score.missed), number(score.hits), number(score.false_hits),
                                             number(score.clear), 1000.0 * worst_gap));
}

figures::Result accuracy_vs_spheres() {
    const common::ClipSet set = common::load_clips_from_environment();
    const ClipCases cases(set.clips, 1.0 / 30.0, 500);
    const Score spheres = cases.score_casts(1, 0.02);
    if (spheres.hits == 0) {
        return figures::skipped(set.clips.empty() ? set.error : "the clips are too short");
    }
    const auto errors = [&](Given given) { return number(cases.score_blade(1, given).errors()); };
    const double smoothed = errors(Given::two_poses_smoothed);
    const double screw = errors(Given::two_poses);
    return figures::measured(
        number(spheres.errors()) / std::max(smoothed, 1.0),
        figures::format("errors beside %.0f true hits: spheres %.0f, screw_spline %.0f, screw %.0f "
                        "(a ratio of %.2f), base and tip only %.0f, a sampler %.0f; %s",
                        number(spheres.hits), number(spheres.errors()), smoothed, screw,
                        number(spheres.errors()) / std::max(screw, 1.0), errors(Given::base_and_tip),
                        errors(Given::poses_inside), set.summary().c_str()));
}

figures::Result worst_trail_gap() {
    support::Random random(7);
    double worst = 0.0;
    for (int swing = 0; swing < 200; ++swing) {
        const Swing motion = random_swing(random);
        for (const int hz : {20, 30, 60, 120, 240}) {
            worst = std::max(worst, trail_gap(motion, hz));
        }
    }
    return figures::measured(worst, "worst of 200 swings, each at 20, 30, 60, 120 and 240 Hz");
}

} // namespace

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"blade.errors_with_poses", errors_with_poses},
                            {"blade.accuracy_vs_spheres", accuracy_vs_spheres},
                            {"blade.trail_gap", worst_trail_gap}});
}
