#include "body_score.hpp"

#include "common/headset.hpp"

#include <whipcord/vr/detail/body/step.hpp>
#include <whipcord/vr/learned_body.hpp>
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

VrBodySettings rig_settings(const common::Motion& clip) {
    VrBodySettings settings;
    settings.proportions = common::proportions_of(clip.rest);
    insist(validate(settings), clip);
    return settings;
}

template <class Body> Body sized(const common::Motion& clip, Sizing sizing) {
    Body body;
    insist(sizing == Sizing::t_pose ? body.calibrate(common::tracked_poses(clip.rest))
                                    : body.configure(rig_settings(clip)),
           clip);
    return body;
}

template <class Body> Estimator stepping(Body body) {
    return [body](const common::HumanPose& truth, float dt) mutable {
        return body.step(level_floor(), {common::tracked_poses(truth)}, dt);
    };
}

/// On the back of a belt, and on the top of each shoe.
VrTrackers worn_trackers(const common::HumanPose& pose) {
    const auto worn = [&](Joint joint, const glm::vec3& offset, const glm::vec3& turn) {
        return VrDevice{to_world(pose[joint], Pose{offset, rotation_from_vector(turn)})};
    };
    return {worn(Joint::pelvis, {0.02f, -0.03f, 0.12f}, {1.4f, 0.3f, -0.2f}),
            {worn(Joint::left_ankle, {0.0f, 0.01f, -0.08f}, {-0.5f, 2.0f, 0.1f}),
             worn(Joint::right_ankle, {0.0f, 0.01f, -0.07f}, {-0.4f, -1.0f, 0.3f})}};
}

double ankle_speed(const common::HumanPose& before, const common::HumanPose& now, common::Side side, float dt) {
    const glm::vec3 moved = now[common::ankle(side)].position - before[common::ankle(side)].position;
    return static_cast<double>(length(project_on_plane(moved, {0.0f, 1.0f, 0.0f})) / dt);
}

double slower_foot_speed(const common::HumanPose& before, const common::HumanPose& now, float dt) {
    return std::min(ankle_speed(before, now, common::Side::left, dt),
                    ankle_speed(before, now, common::Side::right, dt));
}

} // namespace

Estimator plain_body(const common::Motion& clip, Sizing sizing) { return stepping(sized<VrBody>(clip, sizing)); }
Estimator learned_body(const common::Motion& clip, Sizing sizing) {
    return stepping(sized<VrLearnedBody>(clip, sizing));
}

Estimator tracked_body(const common::Motion& clip, Sizing sizing) {
    auto body = sized<VrBody>(clip, sizing);
    insist(body.calibrate_trackers(common::tracked_poses(clip.rest), worn_trackers(clip.rest)), clip);
    return [body](const common::HumanPose& truth, float dt) mutable {
        return body.step(level_floor(), {common::tracked_poses(truth), glm::vec3(0.0f), {}, worn_trackers(truth)}, dt);
    };
}

Estimator with_model(const detail::vr::BodyModel& model, const common::Motion& clip) {
    return [model, settings = rig_settings(clip), state = VrBodyState{}](const common::HumanPose& truth,
                                                                         float dt) mutable {
        return detail::vr::BodyStep(model, settings, state, {common::tracked_poses(truth)}, dt).run(level_floor());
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

Score score(const common::Motion& clip, const Estimator& estimate, float dt) {
    const int ticks = std::max(static_cast<int>(clip.duration / dt), 1) + 1;
    Score result;
    int stances = 0;
    common::HumanPose last_truth;
    common::HumanPose last_guess;
    for (int i = 0; i < ticks; ++i) {
        const float time = static_cast<float>(i) * dt;
        const common::HumanPose truth = clip.at(time);
        const VrBodyOutput output = estimate(truth, dt);
        insist(output.error, clip);
        const common::HumanPose guess = common::human_pose_of(output.skeleton);
        for (const Joint joint : common::all_joints()) {
            result.joints[joint] += static_cast<double>(distance(guess[joint].position, truth[joint].position)) / ticks;
        }
        if (i > 0) {
            result.skate += slower_foot_speed(last_guess, guess, dt) / (ticks - 1);
            result.true_skate += slower_foot_speed(last_truth, truth, dt) / (ticks - 1);
            for (const common::Side side : common::sides) {
                if (common::in_stance(clip, side, time)) {
                    result.slide += ankle_speed(last_guess, guess, side, dt);
                    ++stances;
                }
            }
        }
        last_truth = truth;
        last_guess = guess;
    }
    result.slide /= std::max(stances, 1);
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
        result.slide += each.slide / count;
        result.true_skate += each.true_skate / count;
    }
    return result;
}

} // namespace vr_figures
