// Defines the functions of ik/limb_binding.hpp.
#pragma once

#include "../../../core/validate.hpp"
#include "../../end_rotation.hpp"
#include "../../limb_binding.hpp"
#include "../../two_bone.hpp"
#include "joints.hpp"

#include <array>

namespace whipcord {
namespace detail {

inline Error validate_limb(const LimbBinding& limb, const SkeletonView& skeleton, Span<const JointTransform> pose,
                           const JointTransform& model) {
    const std::array<const char*, 4> names{"root", "middle", "end", "twist"};
    const std::array<int, 4> joints{limb.root, limb.middle, limb.end, limb.twist};
    for (std::size_t i = 0; i < (limb.twist == no_joint ? 3U : 4U); ++i) {
        if (!descends_from(skeleton, joints[i], joints[i])) {
            return {ErrorCode::not_found, names[i], "must be the index of a joint in this skeleton"};
        }
        if (const Error error = validate_joint(skeleton, pose, joints[i], model)) {
            return error;
        }
    }
    if (limb.middle == limb.root || !descends_from(skeleton, limb.middle, limb.root)) {
        return {ErrorCode::contradiction, "middle", "must descend from the root"};
    }
    if (descends_from(skeleton, limb.middle, limb.end)) {
        return {ErrorCode::contradiction, "end", "must not be the middle joint or one of its ancestors"};
    }
    if (limb.twist != no_joint && (limb.twist == limb.middle || descends_from(skeleton, limb.twist, limb.end) ||
                                   !descends_from(skeleton, limb.twist, limb.middle))) {
        return {ErrorCode::contradiction, "twist", "must descend from the middle joint, and not from the end"};
    }
    return describe_fault(Space{}, {"bend_hint"}, limb.bend_hint);
}

/// Writes solved limbs into a pose.
class LimbPoser {
public:
    LimbPoser(const LimbBinding& limb, const SkeletonView& skeleton, Span<JointTransform> pose,
              const JointTransform& model)
        : limb_(limb), skeleton_(skeleton), pose_(pose), model_(model),
          loose_(!descends_from(skeleton, limb.end, limb.middle)) {}

    [[nodiscard]] JointFrame frame(int joint) const { return joint_frame(skeleton_, pose_, joint, model_); }

    [[nodiscard]] TwoBoneInput read(const glm::vec3& target, const Pole& pole) const {
        const JointFrame root = frame(limb_.root);
        return {root.position, frame(limb_.middle).position,           frame(limb_.end).position, target,
                pole,          direction_out_of(root, limb_.bend_hint)};
    }

    void write(const TwoBoneOutput& solved) const {
        const JointFrame end = frame(limb_.end);
        const glm::vec3 on_lower_bone = frame_to_local(frame(limb_.middle), end.position) * solved.stretch;
        for (int joint = loose_ ? limb_.middle : limb_.end; joint != limb_.root && solved.stretch != 1.0f;) {
            pose_[static_cast<std::size_t>(joint)].position *= solved.stretch;
            joint = skeleton_.parents[static_cast<std::size_t>(joint)];
        }
        turn_joint(skeleton_, pose_, limb_.root, solved.root_correction, model_);
        turn_joint(skeleton_, pose_, limb_.middle, compose(solved.middle_correction, conjugate(solved.root_correction)),
                   model_);
        if (loose_) {
            set_joint_position(skeleton_, pose_, limb_.end, frame_to_world(frame(limb_.middle), on_lower_bone), model_);
            set_joint_rotation(skeleton_, pose_, limb_.end, compose(solved.middle_correction, end.rotation), model_);
        }
    }

    /// Under non-uniform scale a bone's length changes as it turns. In the space of the root's parent it does not.
    void close_gap(const glm::vec3& wanted) const {
        constexpr int rounds = 4;
        constexpr float close_enough = 1e-4f; // As a fraction of the limb's length.
        for (int round = 0; round < rounds; ++round) {
            const TwoBoneInput now = read(wanted, {});
            if (distance(now.end, wanted) <=
                close_enough * (distance(now.root, now.middle) + distance(now.middle, now.end))) {
                return;
            }
            const JointFrame parent = frame(skeleton_.parents[static_cast<std::size_t>(limb_.root)]);
            const auto inside = [&](const glm::vec3& point) { return frame_to_local(parent, point) * parent.mirror; };
            TwoBoneOutput solved =
                solve_two_bone({inside(now.root), inside(now.middle), inside(now.end), inside(wanted)});
            for (glm::quat* turn : {&solved.root_correction, &solved.middle_correction}) {
                *turn = {turn->w, rotate(parent.rotation, vector_part(*turn))};
            }
            write(solved);
        }
    }

    void turn_end(const TwoBoneOutput& solved, const EndRotationInput& input) const {
        const EndRotationOutput end = solve_end_rotation(solved, input);
        if (limb_.twist != no_joint) {
            const float bone = distance(solved.middle, solved.end);
            const float along = bone > 0.0f ? distance(solved.middle, frame(limb_.twist).position) / bone : 0.0f;
            const glm::quat twist = twist_bone_correction(solved, end, along);
            turn_joint(skeleton_, pose_, limb_.twist, compose(twist, conjugate(solved.middle_correction)), model_);
            close_gap(solved.end);
        }
        set_joint_rotation(skeleton_, pose_, limb_.end, compose(end.correction, input.animated), model_);
    }

private:
    const LimbBinding& limb_;
    const SkeletonView& skeleton_;
    Span<JointTransform> pose_;
    const JointTransform& model_;
    bool loose_;
};

} // namespace detail

WHIPCORD_INLINE LimbBinding bind_limb(const SkeletonView& skeleton, int root, int middle, int end,
                                      const glm::vec3& bend) {
    constexpr float clear_bend = 0.1f;   // Radians. A rest pose that bends less may bend the wrong way.
    constexpr float on_the_bone = 0.02f; // As a fraction of the bone's length.
    LimbBinding limb{validate(skeleton), root, middle, end};
    limb.error = limb.error ? limb.error : detail::describe_fault(Space{}, {"bend"}, bend);
    limb.error = limb.error ? limb.error : detail::validate_limb(limb, skeleton, skeleton.rest, {});
    if (limb.error) {
        return limb;
    }
    const auto at = [&](int joint) { return joint_frame(skeleton, skeleton.rest, joint).position; };
    const glm::vec3 upper = at(middle) - at(root);
    const glm::vec3 lower = at(end) - at(middle);
    const bool shows_bend = angle_between(upper, lower) > clear_bend || length_squared(bend) <= 0.0f;
    const glm::vec3 facing = shows_bend ? -project_on_plane(lower, normalise(upper)) : bend;
    if (length(facing) > on_the_bone * length(lower) || !shows_bend) {
        limb.bend_hint = detail::direction_into(joint_frame(skeleton, skeleton.rest, root), facing);
    }
    const int above_end = skeleton.parents[static_cast<std::size_t>(end)];
    if (above_end != middle && descends_from(skeleton, above_end, middle) &&
        length(project_on_plane(at(above_end) - at(middle), normalise(lower))) < on_the_bone * length(lower)) {
        limb.twist = above_end;
    }
    return limb;
}

WHIPCORD_INLINE LimbBinding bind_arm(const SkeletonView& skeleton, const RigJoints& rig, BodySide side) {
    const ArmJoints& arm = side == BodySide::left ? rig.left_arm : rig.right_arm;
    if (arm.shoulder == no_joint) {
        return {{ErrorCode::not_found, side == BodySide::left ? "left_arm" : "right_arm", "is not in this rig"}};
    }
    return bind_limb(skeleton, arm.shoulder, arm.elbow, arm.wrist, -rig.forward);
}

WHIPCORD_INLINE LimbBinding bind_leg(const SkeletonView& skeleton, const RigJoints& rig, std::size_t leg) {
    if (leg >= minimum(rig.legs.size(), max_rig_legs)) {
        return {{ErrorCode::not_found, "leg", "must be the index of a leg in this rig"}};
    }
    const LegJoints& joints = rig.legs[leg];
    const bool foreleg = rig.legs.size() > 2 && leg < 2; // Its middle joint is an elbow, which points back.
    LimbBinding limb = bind_limb(skeleton, joints.hip, joints.knee, joints.ankle, foreleg ? -rig.forward : rig.forward);
    limb.twist = limb.twist == joints.hock ? no_joint : limb.twist;
    return limb;
}

WHIPCORD_INLINE TwoBoneOutput pose_limb(const LimbBinding& limb, const SkeletonView& skeleton,
                                        Span<JointTransform> pose, const LimbGoal& goal,
                                        const TwoBoneSettings& settings, const JointTransform& model) {
    Error error = limb.error ? limb.error : detail::validate_limb(limb, skeleton, pose, model);
    error = error ? error : detail::validate_fields(Space{}, goal);
    if (error) {
        return {error};
    }
    const detail::LimbPoser poser(limb, skeleton, pose, model);
    const TwoBoneOutput solved = solve_two_bone(poser.read(goal.target, goal.pole), settings);
    if (solved.error || settings.weight <= 0.0f) {
        return solved;
    }
    const glm::quat animated = poser.frame(limb.end).rotation;
    poser.write(solved);
    poser.close_gap(solved.end);
    if (goal.rotation_weight > 0.0f) {
        poser.turn_end(solved, {animated, goal.rotation, goal.rotation_weight * settings.weight});
    }
    return solved;
}

} // namespace whipcord
