#include "body_fit.hpp"

#include "body_score.hpp"
#include "common/headset.hpp"
#include "common/scripted.hpp"

#include <whipcord/vr/detail/body/step.hpp>
#include <whipcord/world.hpp>

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace vr_figures {
namespace {

using namespace whipcord;
using namespace whipcord::detail::vr;
using common::Joint;

// Penalties on the weights of features scaled to unit variance, chosen by the error on clips left out.
constexpr double torso_ridge = 0.066;
constexpr double stance_ridge = 0.46;
constexpr double elbow_ridge = 0.01;

constexpr float idle_seconds = 5.0f;

template <std::size_t Features, std::size_t Outputs> struct Row {
    std::array<float, Features> features;
    std::array<float, Outputs> targets;
    double weight;
};

using TorsoRow = Row<torso_feature_count, torso_output_count>;
using ElbowRow = Row<elbow_feature_count, 3>;

struct Rows {
    std::vector<TorsoRow> torso;
    std::vector<TorsoRow> stance; ///< The ticks on which the figure stays in one place.
    std::vector<ElbowRow> elbow;
};

/// Feature 0 is the constant, which is not penalised.
template <std::size_t Features, std::size_t Outputs>
Regression<Features, Outputs> ridge_regression(const std::vector<Row<Features, Outputs>>& rows, double ridge) {
    Regression<Features, Outputs> fitted{};
    if (rows.empty()) {
        return fitted;
    }
    Eigen::MatrixXd normal = Eigen::MatrixXd::Zero(Features, Features);
    Eigen::MatrixXd right = Eigen::MatrixXd::Zero(Features, Outputs);
    fitted.seen.fill({max_magnitude, -max_magnitude});
    for (const Row<Features, Outputs>& row : rows) {
        const Eigen::VectorXd x = Eigen::VectorXf::Map(row.features.data(), Features).template cast<double>();
        const Eigen::VectorXd y = Eigen::VectorXf::Map(row.targets.data(), Outputs).template cast<double>();
        normal.noalias() += row.weight * x * x.transpose();
        right.noalias() += row.weight * x * y.transpose();
        for (std::size_t i = 0; i < Features; ++i) {
            fitted.seen[i] = {std::min(fitted.seen[i].low, row.features[i]),
                              std::max(fitted.seen[i].high, row.features[i])};
        }
    }
    for (Eigen::Index i = 1; i < normal.rows(); ++i) {
        normal(i, i) += ridge * (normal(i, i) - normal(0, i) * normal(0, i) / normal(0, 0)) + 1e-6 * normal(0, 0);
    }
    const Eigen::MatrixXf weights = normal.llt().solve(right).cast<float>();
    for (std::size_t output = 0; output < Outputs; ++output) {
        std::copy_n(weights.data() + output * Features, Features, fitted.weights[output].begin());
    }
    return fitted;
}

glm::vec3 lean_of(const glm::vec3& direction) { return normalise(level(direction)) * angle_between(up(), direction); }

/// The rotation of a rigid bone from the chest to the hips that puts them where they truly are.
glm::quat lower_back_of(const VrProportions& size, const common::HumanPose& truth) {
    const glm::vec3 left = truth[Joint::left_hip].position;
    const glm::vec3 right = truth[Joint::right_hip].position;
    const glm::vec3 y = normalise(truth[Joint::chest].position - mix(left, right, 0.5f));
    const glm::vec3 x = normalise_or(project_on_plane(right - left, y), any_perpendicular(y));
    return compose(rotation_from_axes(x, y, cross(x, y)),
                   pitched_by(-arctangent(size.hips_ahead, size.chest_height - size.hip_height)));
}

/// The rotation of a rigid bone from the chest to the head, with the shoulders' twist.
glm::quat upper_back_of(const common::HumanPose& truth) {
    const glm::vec3 across = truth[Joint::right_shoulder].position - truth[Joint::left_shoulder].position;
    const glm::vec3 y = normalise(truth[Joint::head].position - truth[Joint::chest].position);
    const glm::vec3 x = normalise_or(project_on_plane(across, y), any_perpendicular(y));
    return rotation_from_axes(x, y, cross(x, y));
}

/// What the regression should add to the formulas to give the true pose.
TorsoOutputs torso_targets(const TorsoCues& cues, const common::HumanPose& world_truth, common::Side which) {
    const common::HumanPose truth = common::to_local(Pose{glm::vec3(0.0f), cues.heading.torso}, world_truth);
    const VrSide side = common::vr_side(which);
    const auto from_to = [&](Joint from, Joint to) { return truth[to].position - truth[from].position; };
    const auto twist = [&](const glm::vec3& lean, const glm::vec3& across) {
        return signed_angle(rightward(), unrotate(tipped_by(lean), across), up());
    };
    const glm::vec3 spine = lean_of(rotate(lower_back_of(cues.size, truth), up()));
    const glm::vec3 chest = lean_of(from_to(Joint::chest, Joint::head));
    const float hips = twist(spine, from_to(Joint::left_hip, Joint::right_hip));
    const Torso torso{truth[Joint::pelvis], {}, {}, truth[Joint::head], turn_by(hips)};
    const glm::vec3 home = usual_stance(cues.size, torso)[side].position;

    const TorsoShape formula = crouched_shape(cues);
    const glm::vec3 chest_more = as_right(side, chest - formula.chest_lean);
    const glm::vec3 spine_more = as_right(side, spine - formula.spine_lean);
    const glm::vec3 foot = as_right(side, truth[common::ankle(which)].position - home) / cues.size.eye_height;
    return {chest_more.x,
            chest_more.z,
            spine_more.x,
            spine_more.z,
            sign_of(side) * twist(chest, from_to(Joint::left_shoulder, Joint::right_shoulder)),
            sign_of(side) * hips,
            foot.x,
            foot.z};
}

ElbowRow elbow_row(const TorsoCues& cues, const common::HumanPose& truth, common::Side which, double weight) {
    const VrSide side = common::vr_side(which);
    const glm::quat chest = upper_back_of(truth);
    const Pose& wrist = cues.joints.wrists[side];
    const glm::vec3 forearm =
        as_right(side, unrotate(chest, normalise(truth[common::elbow(which)].position - wrist.position)));
    return {elbow_features(cues.size, side, chest, truth[common::shoulder(which)].position, wrist),
            {forearm.x, forearm.y, forearm.z},
            weight};
}

/// The cues do not depend on the coefficients, so the body as it stands can supply them.
Rows rows_of(const common::Motion& clip) {
    VrBodySettings settings;
    settings.proportions = common::proportions_of(clip.rest);
    VrBody body;
    Rows rows;
    if (body.configure(settings)) {
        return rows;
    }
    const World nothing;
    const int ticks = static_cast<int>(clip.duration / tick) + 1;
    const double weight = 1.0 / std::sqrt(ticks); // Between counting every tick alike and every clip alike.
    for (int i = 0; i < ticks; ++i) {
        const float time = static_cast<float>(i) * tick;
        const common::HumanPose truth = clip.at(time);
        if (body.step(nothing, {common::tracked_poses(truth)}, tick).error) {
            continue;
        }
        const TorsoCues cues = torso_cues(settings, body.state());
        const bool in_place = length(common::velocity_of(clip, Joint::pelvis, time)) < 0.6f;
        for (const common::Side side : common::sides) {
            rows.torso.push_back(
                {torso_features(cues, common::vr_side(side)), torso_targets(cues, truth, side), weight});
            rows.elbow.push_back(elbow_row(cues, truth, side, weight));
            if (in_place) {
                rows.stance.push_back(rows.torso.back());
            }
        }
    }
    return rows;
}

BodyModel fit_without(const std::vector<Rows>& clips, std::size_t left_out) {
    // The clips have nobody standing idle at full height, which is how a player first sees the body.
    Rows all = rows_of(common::walk(0.0f, idle_seconds));
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (i != left_out) {
            all.torso.insert(all.torso.end(), clips[i].torso.begin(), clips[i].torso.end());
            all.stance.insert(all.stance.end(), clips[i].stance.begin(), clips[i].stance.end());
            all.elbow.insert(all.elbow.end(), clips[i].elbow.begin(), clips[i].elbow.end());
        }
    }
    BodyModel model{ridge_regression(all.torso, torso_ridge), ridge_regression(all.elbow, elbow_ridge)};
    const auto stance = ridge_regression(all.stance, stance_ridge);
    for (const TorsoOutput output : {foot_offset_x, foot_offset_z}) {
        model.torso.weights[output] = stance.weights[output];
    }
    return model;
}

std::vector<Rows> rows_of_each(const std::vector<common::Motion>& clips) {
    std::vector<Rows> rows(clips.size());
    std::transform(clips.begin(), clips.end(), rows.begin(), rows_of);
    return rows;
}

} // namespace

BodyModel fit_model(const std::vector<common::Motion>& clips) { return fit_without(rows_of_each(clips), clips.size()); }

std::vector<BodyModel> fit_without_each(const std::vector<common::Motion>& clips) {
    const std::vector<Rows> rows = rows_of_each(clips);
    std::vector<BodyModel> models(clips.size());
    for (std::size_t i = 0; i < clips.size(); ++i) {
        models[i] = fit_without(rows, i);
    }
    return models;
}

} // namespace vr_figures
