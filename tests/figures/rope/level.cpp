// The drawn rope in the seeded swings on real levels.
#include "figure.hpp"
#include "grapple_level/level_swings.hpp"

#include <stdexcept>

namespace rope_level {

using namespace whipcord;

struct Tally {
    double swings = 0.0;
    double crossed = 0.0;
    double frames = 0.0;
    double slack_frames = 0.0;
    double casts = 0.0;
};

/// The rope is drawn after the player has moved, as a game draws it.
void judge(const level_swings::Stage& stage, std::uint64_t seed, Tally& tally) {
    SlackRope rope;
    bool crossed = false;
    for (level_swings::Swing swing(stage, seed); swing.pull(stage.world);) {
        swing.move();
        const SlackRopeInput input{taut_rope(swing.hook, swing.input.player.position)};
        const SlackRopeOutput out = rope.step(stage.world, input, swing.dt);
        if (out.error) {
            throw std::runtime_error(out.error.message().c_str());
        }
        const Span<const glm::vec3> points = rope.points();
        for (std::size_t i = 1; i < points.size() && !crossed; ++i) {
            crossed = stage.referee.crosses(points[i - 1], points[i], 0.02);
        }
        tally.frames += 1.0;
        tally.slack_frames += points.size() > rope.settings().links ? 1.0 : 0.0;
        tally.casts += out.casts;
    }
    tally.swings += 1.0;
    tally.crossed += crossed ? 1.0 : 0.0;
}

figures::Result crossings() {
    if (level_swings::stages().empty()) {
        return figures::skipped("WHIPCORD_LEVELS names no folder of levels");
    }
    Tally tally;
    for (const level_swings::Stage& stage : level_swings::stages()) {
        for (std::uint64_t seed = 0; seed < level_swings::swings_per_level; ++seed) {
            judge(stage, seed, tally);
        }
    }
    return figures::measured(tally.crossed / tally.swings,
                             figures::format("%.0f of %.0f swings; slack in %.0f%% of frames; %.1f casts a frame",
                                             tally.crossed, tally.swings, 100.0 * tally.slack_frames / tally.frames,
                                             tally.casts / tally.frames));
}

} // namespace rope_level

int main(int argc, char** argv) {
    return figures::report(argc, argv, {{"rope.slack_crossings", rope_level::crossings}});
}
