// ik.foot_penetration and ik.foot_slide: every clip, played on every stage in eight directions at three rates.
#include "common/clip.hpp"
#include "common/grounded_figure.hpp"
#include "feet/course.hpp"
#include "figure.hpp"
#include "stage.hpp"

#include <array>
#include <cstddef>

#include <optional>
#include <string>
#include <vector>

namespace feet_figures {

using namespace whipcord;
using common::HumanPose;
using common::Side;

constexpr std::array rates{30, 60, 120};
constexpr int directions = 8;
const glm::vec3 up(0.0f, 1.0f, 0.0f);

/// One tick of a clip on its own flat floor.
struct Frame {
    HumanPose pose;
    std::array<bool, 2> stance{};
};

/// Stance is an ankle under 0.3 m/s and within 5 cm of its lowest in the clip.
std::vector<Frame> frames_of(const common::Motion& clip, float dt) {
    std::vector<Frame> frames;
    for (int tick = 0; static_cast<float>(tick) * dt <= clip.duration; ++tick) {
        frames.push_back({clip.at(static_cast<float>(tick) * dt)});
    }
    for (const Side side : common::sides) {
        const common::Joint ankle = common::ankle(side);
        float lowest = max_magnitude;
        for (const Frame& frame : frames) {
            lowest = minimum(lowest, frame.pose[ankle].position.y);
        }
        for (std::size_t i = 0; i < frames.size(); ++i) {
            const float speed = length(common::velocity_of(clip, ankle, static_cast<float>(i) * dt));
            const bool low = frames[i].pose[ankle].position.y < lowest + 0.05f;
            frames[i].stance[static_cast<std::size_t>(side)] = speed < 0.3f && low;
        }
    }
    return frames;
}

std::array<glm::vec3, 2> ends_of(const Pose& ankle) { return {common::heel_of(ankle), common::toe_of(ankle)}; }

/// How far heel or toe is straight under the ground, less how far the animation has it under its own floor.
float penetration(const World& world, const Pose& placed, const Pose& animated) {
    float worst = 0.0f;
    for (std::size_t end = 0; end < 2; ++end) {
        const glm::vec3 point = ends_of(placed)[end];
        const float depth = courses::ground_at(world, point).value_or(point).y - point.y;
        worst = maximum(worst, depth - maximum(-ends_of(animated)[end].y, 0.0f));
    }
    return worst;
}

/// Follows one foot through a stance, locked or not. A foot rolls, so its move in a tick is that of heel or toe,
/// whichever moves less, of those that the animation has within 1 cm of the lower of the two.
class SlideMeter {
public:
    float measure(const World& world, const LegOutput& leg, const Pose& animated, bool stance) {
        if (!stance) {
            *this = {};
            return 0.0f;
        }
        const auto frame_of = [&](const Collider& ground) {
            return world.body(ground.body, ground.part).value_or(BodyState{}).pose;
        };
        const std::array<glm::vec3, 2> flat = ends_of(animated);
        const std::array<glm::vec3, 2> placed = ends_of(leg.ankle);
        std::optional<glm::vec3> least;
        for (std::size_t end = 0; end < 2; ++end) {
            if (ground_ && flat[end].y < minimum(flat[0].y, flat[1].y) + 0.01f) {
                const glm::vec3 move = project_on_plane(placed[end] - to_world(frame_of(*ground_), last_[end]), up);
                least = !least || length(move) < length(*least) ? move : *least;
            }
            last_[end] = to_local(frame_of(leg.collider), placed[end]);
        }
        ground_ = leg.collider;
        drift_ += least.value_or(glm::vec3(0.0f));
        return length(drift_);
    }

private:
    std::optional<Collider> ground_;
    std::array<glm::vec3, 2> last_{}; ///< In that ground's frame.
    glm::vec3 drift_{0.0f};
};

struct Score {
    float penetration = 0.0f;
    float slide = 0.0f;
    double stance = 0.0;  ///< Seconds.
    double locked = 0.0;  ///< Of those.
    double hanging = 0.0; ///< Of those, with the foot above its place because the leg is too short.
};

/// The character's origin is on the ground straight below its pelvis, so it jumps at every edge as a capsule would.
void play(const std::vector<Frame>& frames, float dt, Stage stage, const Pose& start, Score& score) {
    Feet feet;
    std::array<SlideMeter, 2> meters;
    float time = 0.0f;
    for (const Frame& frame : frames) {
        const glm::vec3 place = to_world(start, project_on_plane(frame.pose[common::Joint::pelvis].position, up));
        const Pose carrier = stage.move ? stage.move(stage.world, time, dt, place) : Pose{};
        const glm::vec3 below = to_world(carrier, place);
        const glm::vec3 origin = courses::ground_at(stage.world, below).value_or(below);
        Pose floor = to_world(carrier, start);
        floor.position.y = origin.y;
        const common::GroundedFigure figure =
            common::ground_figure(feet, stage.world, common::to_world(floor, frame.pose), {origin}, dt);
        for (std::size_t i = 0; i < 2; ++i) {
            const LegOutput& leg = figure.output.legs[i];
            const Pose& animated = frame.pose[common::ankle(common::sides[i])];
            score.penetration = maximum(score.penetration, penetration(stage.world, leg.ankle, animated));
            score.slide = maximum(score.slide, meters[i].measure(stage.world, leg, animated, frame.stance[i]));
            const double stance = frame.stance[i] ? static_cast<double>(dt) : 0.0;
            const double locked = leg.phase == FootPhase::locked ? stance : 0.0;
            score.stance += stance;
            score.locked += locked;
            score.hanging += leg.reached ? 0.0 : locked;
        }
        time += dt;
    }
}

struct Worst {
    float value = 0.0f;
    std::string where;

    void offer(float candidate, const std::string& place) {
        if (where.empty() || candidate > value) {
            *this = {candidate, place};
        }
    }
};

struct Survey {
    Worst penetration;
    Worst slide;
    Worst unlocked; ///< The share of stance.
    double locked = 0.0;
    double hanging = 0.0;
};

Score score_of(const common::Motion& clip, const Stage& stage) {
    Score score;
    for (const int rate : rates) {
        const float dt = 1.0f / static_cast<float>(rate);
        const std::vector<Frame> frames = frames_of(clip, dt);
        for (int direction = 0; direction < directions; ++direction) {
            // Each direction starts at another place on a tread.
            const float share = static_cast<float>(direction) / directions;
            const Pose start{glm::vec3(share, 0.0f, share * courses::tread), rotation_about(up, 2.0f * pi * share)};
            play(frames, dt, stage, start, score);
        }
    }
    return score;
}

Survey survey(const common::ClipSet& clips, const std::vector<Stage>& stages) {
    Survey result;
    for (const common::Motion& clip : clips.clips) {
        for (const Stage& stage : stages) {
            const Score score = score_of(clip, stage);
            const std::string where = clip.name + " on the " + stage.name;
            result.penetration.offer(score.penetration, where);
            result.slide.offer(score.slide, where);
            result.unlocked.offer(static_cast<float>((score.stance - score.locked) / maximum(score.stance, 1e-9)),
                                  where);
            result.locked += score.locked;
            result.hanging += score.hanging;
        }
    }
    return result;
}

figures::Result foot_penetration() {
    const common::ClipSet clips = common::load_clips_from_environment();
    if (clips.clips.empty()) {
        return figures::skipped(clips.error);
    }
    const Worst worst = survey(clips, still_stages()).penetration;
    return figures::measured(static_cast<double>(worst.value), "worst: " + worst.where + "; " + clips.summary());
}

figures::Result foot_slide() {
    const common::ClipSet clips = common::load_clips_from_environment();
    if (clips.clips.empty()) {
        return figures::skipped(clips.error);
    }
    std::vector<Stage> stages = still_stages();
    stages.push_back(turntable());
    stages.push_back(swaying_bridge());
    const Survey result = survey(clips, stages);
    const double locked = 100.0 * (1.0 - static_cast<double>(result.unlocked.value));
    return figures::measured(
        static_cast<double>(result.slide.value),
        figures::format(
            "worst: %s; locked for %.0f%% of stance at least (%s), and out of reach for %.2f%% of all locked time; %s",
            result.slide.where.c_str(), locked, result.unlocked.where.c_str(),
            100.0 * result.hanging / maximum(result.locked, 1e-9), clips.summary().c_str()));
}

} // namespace feet_figures

int main(int argc, char** argv) {
    return figures::report(
        argc, argv,
        {{"ik.foot_penetration", feet_figures::foot_penetration}, {"ik.foot_slide", feet_figures::foot_slide}});
}
