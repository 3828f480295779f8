// The VR bodies against motion capture: only the devices go in, one tick at a time.
#include "body_fit.hpp"
#include "body_score.hpp"
#include "figure.hpp"

#include "common/clip.hpp"
#include "common/headset.hpp"

#include <whipcord/vr/detail/learned/weights.hpp>
#include <whipcord/vr/learned_body.hpp>
#include <whipcord/world.hpp>

#include <exception>
#include <optional>
#include <string>

namespace vr_body_figures {

using namespace vr_figures;
using Clips = std::vector<common::Motion>;

/// Those of WHIPCORD_CLIPS that the body takes.
const common::ClipSet& clip_set() {
    static const common::ClipSet set = [] {
        common::ClipSet all = common::load_clips_from_environment();
        Clips accepted;
        for (const common::Motion& clip : all.clips) {
            try {
                score(clip, plain_body(clip, Sizing::rig_lengths));
                accepted.push_back(clip);
            } catch (const std::exception& refusal) {
                all.left_out.emplace_back(refusal.what());
            }
        }
        all.clips = accepted;
        return all;
    }();
    return set;
}

/// A CMU clip's name starts with its subject and an underscore.
Clips of_unseen_subjects() {
    const std::string trained = whipcord::detail::vr::trained_subjects;
    Clips unseen;
    for (const common::Motion& clip : clip_set().clips) {
        if (trained.find(" " + clip.name.substr(0, clip.name.find('_')) + " ") == std::string::npos) {
            unseen.push_back(clip);
        }
    }
    return unseen;
}

Score score_all(const Clips& clips, Estimator (*body)(const common::Motion&, Sizing), Sizing sizing, float dt = tick) {
    std::vector<Score> scores;
    for (const common::Motion& clip : clips) {
        scores.push_back(score(clip, body(clip, sizing), dt));
    }
    return mean(scores);
}

/// Each clip is scored by a regression that was fitted to the others.
std::optional<Score> left_out_score([[maybe_unused]] const Clips& clips) {
#ifdef WHIPCORD_HAS_EIGEN
    if (clips.size() > 1) {
        const auto models = fit_without_each(clips);
        std::vector<Score> scores(clips.size());
        for (std::size_t i = 0; i < clips.size(); ++i) {
            scores[i] = score(clips[i], with_model(models[i], clips[i]));
        }
        return mean(scores);
    }
#endif
    return std::nullopt;
}

/// Skips a figure that has no clips, or whose calibration a clip's rig does not pass.
template <class Measure> figures::Result on(const Clips& clips, Measure measure) try {
    if (clips.empty()) {
        return figures::skipped(clip_set().error.empty() ? "no clip suits it, of " + clip_set().summary()
                                                         : clip_set().error);
    }
    return measure(clips);
} catch (const std::exception& refusal) {
    return figures::skipped(refusal.what());
}

template <class Value> figures::Result plain_figure(Value value) {
    return on(clip_set().clips, [&](const Clips& clips) {
        static const std::optional<Score> left_out = left_out_score(clips);
        if (!left_out) {
            return figures::skipped("leaving a clip out of the fit needs Eigen, and two clips or more");
        }
        const Score shipped = score_all(clips, plain_body, Sizing::rig_lengths);
        return figures::measured(value(*left_out), figures::format("%.4f as it ships; people skate at %.2f m/s; ",
                                                                   value(shipped), shipped.true_skate) +
                                                       clip_set().summary());
    });
}

/// Microseconds for one step of each body.
std::string step_times(const common::Motion& clip) {
    std::vector<whipcord::VrBodyInput> inputs(120);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        inputs[i] = {common::tracked_poses(clip.at(static_cast<float>(i) * tick))};
    }
    const whipcord::World nothing;
    const auto playing = [&](auto body) {
        return figures::Contender{[&, body] {
            auto fresh = body;
            for (const whipcord::VrBodyInput& input : inputs) {
                benchmark::DoNotOptimize(fresh.step(nothing, input, tick).crouch);
            }
        }};
    };
    const std::vector<double> seconds =
        figures::race({playing(whipcord::VrLearnedBody()), playing(whipcord::VrBody())});
    const double each = 1e6 / static_cast<double>(inputs.size());
    return figures::format("%.1f us a step, and VrBody %.1f", seconds[0] * each, seconds[1] * each);
}

figures::Result learned_body_error() {
    return on(of_unseen_subjects(), [](const Clips& clips) {
        const auto at = [&](float hz) { return score_all(clips, learned_body, Sizing::rig_lengths, 1.0f / hz).body(); };
        return figures::measured(at(60.0f), figures::format("%.4f at 45 Hz and %.4f at 144; %zu clips; ", at(45.0f),
                                                            at(144.0f), clips.size()) +
                                                step_times(clips[0]));
    });
}

figures::Result learned_t_pose_error() {
    return on(of_unseen_subjects(), [](const Clips& clips) {
        return figures::measured(score_all(clips, learned_body, Sizing::t_pose).body(),
                                 figures::format("VrBody %.4f", score_all(clips, plain_body, Sizing::t_pose).body()));
    });
}

figures::Result learned_foot_slide() {
    return on(of_unseen_subjects(), [](const Clips& clips) {
        return figures::measured(
            score_all(clips, learned_body, Sizing::rig_lengths).slide,
            figures::format("VrBody %.2f", score_all(clips, plain_body, Sizing::rig_lengths).slide));
    });
}

figures::Result tracker_body_error() {
    return on(clip_set().clips, [](const Clips& clips) {
        return figures::measured(score_all(clips, tracked_body, Sizing::rig_lengths).body(), clip_set().summary());
    });
}

} // namespace vr_body_figures

int main(int argc, char** argv) {
    using namespace vr_body_figures;
    return figures::report(
        argc, argv,
        {{"vr.body_error", [] { return plain_figure([](const Score& each) { return each.body(); }); }},
         {"vr.elbow_error", [] { return plain_figure([](const Score& each) { return each.elbows(); }); }},
         {"vr.foot_skate", [] { return plain_figure([](const Score& each) { return each.skate; }); }},
         {"vr.learned_body_error", learned_body_error},
         {"vr.learned_t_pose_error", learned_t_pose_error},
         {"vr.learned_foot_slide", learned_foot_slide},
         {"vr.tracker_body_error", tracker_body_error}});
}
