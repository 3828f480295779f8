// vr.throw_error, vr.hand_crossings and vr.climb_drift.
#include "figure.hpp"
#include "vr/hands_trials.hpp"

namespace hands_figures {

using namespace vr_hands_test;

/// The worst over speeds, time scales, and the moments at which poses come and the hand opens.
double worst_throw(double tick_rate, double pose_rate, Clock clock) {
    double worst = 0.0;
    for (const double speed : {4.0, 8.0, 15.0}) {
        for (const float scale : {1.0f, 0.5f, 0.25f}) {
            for (int moment = 0; moment < 8; ++moment) {
                const Throw shot{speed, tick_rate, pose_rate, scale, clock, 0.1 + 0.013 * moment, 0.01 + 0.12 * moment};
                worst = std::max(worst, throw_error(shot));
            }
        }
    }
    return worst;
}

figures::Result throws() {
    double stamped = 0.0;
    double repeated = 0.0;
    double skipped = 0.0;
    for (const double ticks : {45.0, 50.0, 60.0, 72.0, 90.0, 120.0, 144.0, 240.0}) {
        for (const double poses : {45.0, 60.0, 72.0, 80.0, 90.0, 120.0}) {
            stamped = std::max(stamped, worst_throw(ticks, poses, Clock::pose_time_and_scale));
            double& unstamped = poses <= ticks ? repeated : skipped;
            unstamped = std::max(unstamped, worst_throw(ticks, poses, Clock::time_scale));
        }
    }
    return figures::measured(
        stamped,
        figures::format("without pose_time: %.2g, or %.2g if poses come faster than ticks", repeated, skipped));
}

figures::Result crossings() {
    constexpr int steps = 1000000 / 24 + 1;
    const Crossings solid = count_crossings(VrHandsSettings::solid_hands(), steps);
    const Crossings plain = count_crossings({}, steps / 4);
    const Crossings unguarded = count_crossings({}, steps / 100, 0);
    return figures::measured(solid.hands + solid.far_grabs + plain.hands + plain.far_grabs,
                             figures::format("controllers were past the wall %d times, and %d grabs before it worked; "
                                             "with no walls, 1%% of the steps grab through it %d times",
                                             solid.controllers, solid.near_grabs, unguarded.far_grabs));
}

figures::Result climbs() {
    double drift = 0.0;
    for (const Cliff cliff : {Cliff::still, Cliff::moving}) {
        for (const float rate : {45.0f, 90.0f, 240.0f}) {
            const Climbed climbed = climb_wall(cliff, rate, 100);
            drift = std::max(drift, climbed.holds > 100 ? climbed.drift : 1.0);
        }
    }
    return figures::measured(drift);
}

} // namespace hands_figures

int main(int argc, char** argv) {
    using namespace hands_figures;
    return figures::report(argc, argv,
                           {{"vr.throw_error", throws}, {"vr.hand_crossings", crossings}, {"vr.climb_drift", climbs}});
}
