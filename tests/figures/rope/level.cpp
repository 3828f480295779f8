// The drawn rope in the seeded swings on real levels.
#include "figure.hpp"
#include "grapple_level/level_swings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

namespace rope_level {

using namespace whipcord;

struct Tally {
    double swings = 0.0;
    double crossed = 0.0;
    double frames = 0.0;
    double slack_frames = 0.0;
    double casts = 0.0;
    double pops = 0.0;
};

using Line = std::vector<glm::vec3>;

/// The furthest that a point of `from` is from the line `to`.
float furthest_from(const Line& from, const Line& to) {
    float furthest = 0.0f;
    for (const glm::vec3& point : from) {
        float nearest = std::numeric_limits<float>::max();
        for (std::size_t i = 1; i < to.size(); ++i) {
            const glm::vec3 along = to[i] - to[i - 1];
            const float share = dot(point - to[i - 1], along) / std::max(length_squared(along), 1e-12f);
            nearest = std::min(nearest, length_squared(to[i - 1] + along * saturate(share) - point));
        }
        furthest = std::max(furthest, nearest);
    }
    return std::sqrt(furthest);
}

/// Follows a line from frame to frame.
class Motion {
public:
    /// Returns the Hausdorff distance from the last line.
    float move_to(Span<const glm::vec3> points) {
        const Line line(points.begin(), points.end());
        const float moved = last_.empty() ? 0.0f : std::max(furthest_from(line, last_), furthest_from(last_, line));
        last_ = line;
        return moved;
    }

private:
    Line last_;
};

/// The rope is drawn after the player has moved, as a game draws it.
void judge(const level_swings::Stage& stage, std::uint64_t seed, Tally& tally) {
    constexpr float pop = 1.0f; // In m.
    SlackRope rope;
    Motion drawn;
    Motion path;
    float last_move = 0.0f;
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
        const float move = std::max(drawn.move_to(points) - path.move_to(input.rope.points), 0.0f);
        tally.pops += move > last_move + pop ? 1.0 : 0.0;
        last_move = move;
        tally.frames += 1.0;
        tally.slack_frames += points.size() > rope.settings().links ? 1.0 : 0.0;
        tally.casts += out.casts;
    }
    tally.swings += 1.0;
    tally.crossed += crossed ? 1.0 : 0.0;
}

const Tally& all_swings() {
    static const Tally all = [] {
        Tally tally;
        for (const level_swings::Stage& stage : level_swings::stages()) {
            for (std::uint64_t seed = 0; seed < level_swings::swings_per_level; ++seed) {
                judge(stage, seed, tally);
            }
        }
        return tally;
    }();
    return all;
}

figures::Result pops() {
    if (level_swings::stages().empty()) {
        return figures::skipped("WHIPCORD_LEVELS names no folder of levels");
    }
    const Tally& tally = all_swings();
    return figures::measured(tally.pops / tally.slack_frames,
                             figures::format("%.0f in %.0f slack frames", tally.pops, tally.slack_frames));
}

figures::Result crossings() {
    if (level_swings::stages().empty()) {
        return figures::skipped("WHIPCORD_LEVELS names no folder of levels");
    }
    const Tally& tally = all_swings();
    return figures::measured(tally.crossed / tally.swings,
                             figures::format("%.0f of %.0f swings; slack in %.0f%% of frames; %.1f casts a frame",
                                             tally.crossed, tally.swings, 100.0 * tally.slack_frames / tally.frames,
                                             tally.casts / tally.frames));
}

} // namespace rope_level

int main(int argc, char** argv) {
    return figures::report(argc, argv,
                           {{"rope.slack_crossings", rope_level::crossings}, {"rope.slack_pops", rope_level::pops}});
}
