#include "body_score.hpp"

#include "common/headset.hpp"

#include <whipcord/vr/detail/body/step.hpp>
#include <whipcord/world.hpp>

#include <algorithm>
#include <stdexcept>

namespace vr_figures {
namespace {

using namespace whipcord;
using common::Joint;

void insist(const Error& error, const common::Motion& clip) {
    if (error) {
        throw std::runtime_error(clip.name + ": " + error.message().c_str());
    }
}

const World& level_floor() {
    static const World world = [] {
        World made;
        made.add(Shape::box({100.0f, 1.0f, 100.0f}), {{0.0f, -1.0f, 0.0f}});
        return made;
    }();
    return world;
}

Estimator stepping(VrBody body) {
    return [body](const VrPoses& poses) mutable { return body.step(level_floor(), {poses}, tick); };
}

VrBodySettings rig_settings(const common::Motion& clip) {
    VrBodySettings settings;
    settings.proportions = common::proportions_of(clip.rest);
    insist(validate(settings), clip);
    return settings;
}

double slower_foot_speed(const common::HumanPose& before, const common::HumanPose& now) {
    const auto speed = [&](Joint ankle) {
        return length(project_on_plane(now[ankle].position - before[ankle].position, {0.0f, 1.0f, 0.0f})) / tick;
    };
    return static_cast<double>(std::min(speed(Joint::left_ankle), speed(Joint::right_ankle)));
}

} // namespace

Estimator with_rig_lengths(const common::Motion& clip) {
    VrBody body;
    insist(body.configure(rig_settings(clip)), clip);
    return stepping(body);
}

Estimator with_t_pose(const common::Motion& clip) {
    VrBody body;
    insist(body.calibrate(common::tracked_poses(clip.rest)), clip);
    return stepping(body);
}

Estimator with_model(const detail::vr::BodyModel& model, const common::Motion& clip) {
    return [model, settings = rig_settings(clip), state = VrBodyState{}](const VrPoses& poses) mutable {
        return detail::vr::BodyStep(model, settings, state, {poses}, tick).run(level_floor());
    };
}

double Score::body() const {
    double sum = 0.0;
    for (const Joint joint : common::all_joints()) {
        sum += joint == Joint::spine || joint == Joint::neck ? 0.0 : joints[joint];
    }
    return sum / 15.0;
}

double Score::elbows() const { return (joints[Joint::left_elbow] + joints[Joint::right_elbow]) / 2.0; }

Score score(const common::Motion& clip, const Estimator& estimate) {
    const int ticks = std::max(static_cast<int>(clip.duration / tick), 1) + 1;
    Score result;
    common::HumanPose last_truth;
    common::HumanPose last_guess;
    for (int i = 0; i < ticks; ++i) {
        const common::HumanPose truth = clip.at(static_cast<float>(i) * tick);
        const VrBodyOutput output = estimate(common::tracked_poses(truth));
        insist(output.error, clip);
        const common::HumanPose guess = common::human_pose_of(output.skeleton);
        for (const Joint joint : common::all_joints()) {
            result.joints[joint] += static_cast<double>(distance(guess[joint].position, truth[joint].position)) / ticks;
        }
        if (i > 0) {
            result.skate += slower_foot_speed(last_guess, guess) / (ticks - 1);
            result.true_skate += slower_foot_speed(last_truth, truth) / (ticks - 1);
        }
        last_truth = truth;
        last_guess = guess;
    }
    return result;
}

Score mean(const std::vector<Score>& scores) {
    const auto count = static_cast<double>(scores.size());
    Score result;
    for (const Score& each : scores) {
        for (const Joint joint : common::all_joints()) {
            result.joints[joint] += each.joints[joint] / count;
        }
        result.skate += each.skate / count;
        result.true_skate += each.true_skate / count;
    }
    return result;
}

} // namespace vr_figures
