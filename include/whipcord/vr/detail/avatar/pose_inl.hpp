// Poses an avatar. It is solved on its own bones, in the frame of the floor under the player's head and in the model's
// units: the back hangs from the headset, and the limbs reach from it to the controllers and the body's feet.
#pragma once

#include "../../../core/validate.hpp"
#include "../../avatar.hpp"
#include "../body/limbs.hpp"
#include "../body/room.hpp"

#include <cmath>
#include <initializer_list>

namespace whipcord {
namespace detail::vr {

/// A joint's position, and its turn from the T-pose.
struct PosedJoint {
    const AvatarJoint* joint = nullptr;
    Pose pose{};
};

class AvatarSolver {
public:
    /// `scale` is the world's units in one of the model's.
    AvatarSolver(const AvatarShape& shape, const VrBodySettings& settings, const VrBodyOutput& body, float scale)
        : shape_(shape), body_(body), scale_(scale), player_(scaled_by(settings.proportions, 1.0f / scale)),
          mirrored_(settings.space.handedness == Handedness::left) {
        hang_back();
        keep_hips_off_floor();
        const PosedJoint pelvis = joints_[0];
        const PosedJoint chest = joints_[shape.chest];
        for (const VrSide side : vr_sides) {
            pose_arm(side, chest);
            pose_leg(side, pelvis);
        }
    }

    /// Parents come before their children.
    [[nodiscard]] const auto& joints() const { return joints_; }
    [[nodiscard]] VrPair<bool> reached() const { return reached_; }

private:
    [[nodiscard]] Pose seen(const Pose& in_world) const {
        const Pose pose = to_local(body_.floor, in_world);
        return {pose.position / scale_, normalise(pose.rotation)};
    }

    [[nodiscard]] VrSide players(VrSide side) const { return mirrored_ ? opposite(side) : side; }

    static glm::vec3 carried(const PosedJoint& parent, const glm::vec3& in_t_pose) {
        return to_world(parent.pose, in_t_pose - parent.joint->t_pose.position);
    }

    void add(const AvatarJoint& joint, const Pose& pose) {
        if (joint.index != no_joint) {
            joints_.push_back({&joint, pose});
        }
    }

    /// The spine shares the bend between the lower back and the chest, and the neck that between the chest and the
    /// head.
    void hang_back() {
        const Pose head = seen(body_.skeleton.head);
        const Pose neck = seen(body_.skeleton.neck);
        const glm::quat chest = seen(body_.skeleton.chest).rotation;
        const glm::quat lower_back = seen({body_.floor.position, body_.lower_back}).rotation;
        const auto fraction = [](std::size_t part, std::size_t whole) {
            return static_cast<float>(part) / static_cast<float>(whole);
        };
        const std::size_t last = shape_.back.size() - 1;
        add(shape_.back[0], {glm::vec3(0.0f), seen(body_.skeleton.pelvis).rotation});
        for (std::size_t i = 1; i <= last; ++i) {
            const glm::quat turn = i <= shape_.chest
                                       ? mix(lower_back, chest, fraction(i, shape_.chest))
                                       : mix(chest, head.rotation, fraction(i - shape_.chest, last - shape_.chest));
            add(shape_.back[i], {carried(joints_[i - 1], shape_.back[i].t_pose.position), turn});
        }
        const glm::vec3 device = shape_.has_eyes ? seen(body_.view).position : head.position;
        const glm::vec3 shift = device - carried(joints_[last], shape_.on_device);

        // Where the body's neck gives, the avatar's whole back does, so that it does not show.
        const glm::vec3 give = head.position - to_world(neck, up() * (player_.head_height - player_.neck_height));
        for (std::size_t i = 0; i <= last; ++i) {
            joints_[i].pose.position += shift - give * fraction(last - i, last);
        }
    }

    /// A back that is longer than the player's leans further, and does not sit through the floor.
    void keep_hips_off_floor() {
        constexpr float least_height = 0.75f; // Of the player's hips, once the legs' lengths are allowed for.
        const auto hips_of = [](const glm::vec3& left, const glm::vec3& right) { return mix(left, right, 0.5f); };
        const VrPair<VrLeg>& legs = body_.skeleton.legs;
        const glm::vec3 true_hips = hips_of(seen(legs.left.hip).position, seen(legs.right.hip).position);
        const float lowest = least_height * true_hips.y * minimum(leg_ratio(VrSide::left), 1.0f);
        const glm::vec3 pivot = joints_[joints_.size() - 1].pose.position;
        const glm::vec3 down = carried(joints_[0], hips_of(shape_.sides.left.hip.t_pose.position,
                                                           shape_.sides.right.hip.t_pose.position)) -
                               pivot;
        if (pivot.y + down.y >= lowest) {
            return;
        }
        // An upright back has no lean of its own to add to, so it is biased to lean forwards.
        constexpr float bias = 0.15f;
        const float drop = minimum(lowest - pivot.y, 0.0f);
        const glm::vec3 away = normalise_or(level(down) - ahead() * (bias * length(down)), -ahead());
        const glm::vec3 wanted = away * horizontal_span(length(down), drop) + up() * drop;
        const float depth = saturate((lowest - pivot.y - down.y) / (bias * bias * maximum(length(down), lowest)));
        const glm::quat lean =
            rotation_between(normalise_or(down, -up()), normalise_or(mix(down, wanted, depth), -up()));
        for (std::size_t i = 0; i + 1 < joints_.size(); ++i) {
            Pose& pose = joints_[i].pose;
            pose = {pivot + rotate(lean, pose.position - pivot), compose(lean, pose.rotation)};
        }
    }

    [[nodiscard]] float leg_ratio(VrSide side) const {
        return leg_length(shape_.sides[side].size) / leg_length(player_);
    }

    /// A collarbone follows a long reach up, forwards and back. It does not follow one down.
    static PosedJoint shrugged(const AvatarSide& limbs, const PosedJoint& chest, const glm::vec3& wrist) {
        constexpr float most = 0.45f;         // The tangent of 24 degrees.
        constexpr Range reaching{0.5f, 1.1f}; // Of the arm's length.
        const glm::vec3 bone = normalise_or(limbs.shoulder.t_pose.position - limbs.collarbone.t_pose.position, up());
        const glm::vec3 reach = unrotate(chest.pose.rotation, wrist - carried(chest, limbs.shoulder.t_pose.position)) /
                                arm_length(limbs.size);
        const glm::vec3 pull =
            limit_length({0.0f, maximum(reach.y, 0.0f), reach.z}, 1.0f) * most * ramp(reaching, length(reach));
        return {&limbs.collarbone,
                {carried(chest, limbs.collarbone.t_pose.position),
                 compose(chest.pose.rotation, rotation_between(bone, normalise(bone + pull)))}};
    }

    void pose_arm(VrSide side, const PosedJoint& chest) {
        constexpr float forearm_twist =
            0.4f; // The fraction of the wrist's roll. All of it would wring the wrist's skin.
        constexpr float folded_weight = 0.3f; // The upper arm shows the elbow's side once the arm is folded shut.
        const AvatarSide& limbs = shape_.sides[side];
        const Pose wrist = wrist_joint(player_, side, seen(body_.grips[players(side)]));
        const PosedJoint carrier = limbs.collarbone.index == no_joint ? chest : shrugged(limbs, chest, wrist.position);
        add(limbs.collarbone, carrier.pose);
        const glm::vec3 shoulder = carried(carrier, limbs.shoulder.t_pose.position);

        const float needed = distance(shoulder, wrist.position) / arm_length(limbs.size);
        const float stretch = clamped(needed, 1.0f, 1.0f + shape_.max_arm_stretch);
        const VrArm& true_arm = body_.skeleton.arms[players(side)];
        const glm::vec3 along = rightward() * sign_of(side);
        const glm::vec3 pole = rotate(seen(true_arm.shoulder).rotation, along * folded_weight - ahead()) -
                               rotate(seen(true_arm.elbow).rotation, ahead());
        VrArm arm = solve_arm(scaled_by(limbs.size, stretch), side, shoulder, wrist, pole);
        reached_[players(side)] = needed <= stretch;
        // Bones of unequal length cannot fold onto a hand at the shoulder, so there the forearm gives.
        arm.wrist.position = needed <= stretch ? wrist.position : arm.wrist.position;

        // The sine has no seam at a half turn, where the roll itself would make the forearm flip.
        const float roll = unrotate(arm.elbow.rotation, rotate(wrist.rotation, up())).z;
        arm.elbow.rotation = compose(arm.elbow.rotation, pitched_by(forearm_twist * 0.5f * pi * roll));
        add(limbs.shoulder, arm.shoulder);
        add(limbs.elbow, arm.elbow);
        add(limbs.wrist, arm.wrist);
    }

    /// The ball of the foot goes to the player's, so that a planted foot of any size stays planted as its heel rises.
    void pose_leg(VrSide side, const PosedJoint& pelvis) {
        constexpr float longest_stride = 0.75f; // Of the avatar's leg, from under the hip. Short legs need this.
        const AvatarSide& limbs = shape_.sides[side];
        const VrLeg& true_leg = body_.skeleton.legs[players(side)];
        const glm::vec3 hip = carried(pelvis, limbs.hip.t_pose.position);
        const glm::vec3 wider(limbs.hip.t_pose.position.x - sign_of(side) * 0.5f * player_.hip_width, 0.0f, 0.0f);
        Pose ankle = seen(true_leg.ankle);
        ankle.position = to_world(ankle, ball_of_foot(player_) - ball_of_foot(limbs.size) + wider);

        // Off its feet, a leg keeps the player's shape and not the player's place.
        const glm::vec3 standing = limit_length(level(ankle.position - hip), longest_stride * leg_length(limbs.size));
        const glm::vec3 resting = level(seen(true_leg.ankle).position - seen(true_leg.hip).position) * leg_ratio(side);
        const float lowest = minimum(seen(true_leg.ankle).position.y, limbs.size.ankle_height);
        ankle.position = level(hip) + mix(standing, resting, body_.off_feet) + up() * maximum(ankle.position.y, lowest);
        ankle = with_heel_raised(limbs.size, hip, ankle, 1.0f - body_.off_feet);

        const VrLeg leg = solve_leg(limbs.size, side, hip, {ankle, rotate(seen(true_leg.hip).rotation, rightward())});
        add(limbs.hip, leg.hip);
        add(limbs.knee, leg.knee);
        add(limbs.ankle, leg.ankle);
        add(limbs.toe, toes_of(limbs, leg.ankle));
    }

    /// Toes stay flat on the floor under a raised heel, and straighten as the foot leaves it.
    [[nodiscard]] Pose toes_of(const AvatarSide& limbs, const Pose& ankle) const {
        constexpr float max_bend = 1.1f;    // Radians.
        constexpr Range lifted{0.1f, 0.5f}; // The height of the ball of the foot, in feet.
        const glm::vec3 back = rotate(ankle.rotation, -ahead());
        const float pitch = arctangent(maximum(back.y, 0.0f), rotate(ankle.rotation, up()).y);
        const float on_floor =
            (1.0f - body_.airborne) *
            (1.0f - ramp(lifted, to_world(ankle, ball_of_foot(limbs.size)).y / limbs.size.foot_length));
        const float bend = minimum(minimum(pitch, max_bend), maximum(2.0f * max_bend - pitch, 0.0f));
        return to_world(ankle,
                        Pose{limbs.toe.t_pose.position - limbs.ankle.t_pose.position, pitched_by(bend * on_floor)});
    }

    const AvatarShape& shape_;
    const VrBodyOutput& body_;
    float scale_;
    VrProportions player_; ///< In the model's units.
    bool mirrored_;
    FixedVector<PosedJoint, max_back_joints + 16> joints_; ///< The back, and eight for each side.
    VrPair<bool> reached_{};
};

inline Error validate_body(const VrBodyOutput& body) {
    if (body.error) {
        return {body.error.code(), "body", "is the output of a step that was refused"};
    }
    const bool usable = !validate_fields(Space{}, body.skeleton) && is_usable(body.view) &&
                        within(body.airborne, {0.0f, 1.0f}) && is_usable(body.floor) && is_usable(body.grips.left) &&
                        is_usable(body.grips.right) && is_unit(body.lower_back) && is_usable(body.off_feet) &&
                        within(body.off_feet, {0.0f, 1.0f});
    return usable ? Error() : Error(ErrorCode::out_of_range, "body", "must be the output of a step");
}

/// For a root whose numbers are usable. `fitting` is the scale that makes the avatar as tall as the player.
inline Error validate_avatar_scale(const glm::vec3& scale, float fitting) {
    constexpr float uneven = 1e-3f;           // The fraction by which a decomposed matrix's scales may differ.
    constexpr Range of_fitting{0.05f, 20.0f}; // Beyond this the model and the world have different units.
    if (scale.x < 0.0f || maximum(std::fabs(scale.y - scale.x), std::fabs(scale.z - scale.x)) > uneven * scale.x) {
        return {ErrorCode::contradiction, "root.scale", "must be one positive number on every axis"};
    }
    const Range range{of_fitting.low * fitting, of_fitting.high * fitting};
    return within(scale.x, range) ? Error() : Error("root.scale", range);
}

} // namespace detail::vr

WHIPCORD_INLINE float VrAvatarBinding::scale_for(const VrBodySettings& settings) const {
    const float height = shape_.has_eyes ? settings.proportions.eye_height : settings.proportions.head_height;
    return shape_.joint_count > 0 && is_usable(height) ? height / shape_.on_device.y : 1.0f;
}

WHIPCORD_INLINE VrAvatarOutput VrAvatarBinding::pose(const SkeletonView& skeleton, Span<JointTransform> local,
                                                     const JointTransform& root, const VrBodySettings& settings,
                                                     const VrBodyOutput& body) const {
    if (shape_.joint_count == 0 || skeleton.parents.size() != shape_.joint_count) {
        return {{ErrorCode::wrong_size, "skeleton", "must be the one that was given to bind_avatar"}};
    }
    Error error = validate(settings);
    error = error ? error : detail::vr::validate_body(body);
    error = error ? error : validate_joint(skeleton, local, shape_.back[0].index, root);
    error = error ? error : detail::vr::validate_avatar_scale(root.scale, scale_for(settings));
    if (error) {
        return {error};
    }
    const float scale = root.scale.x;
    const detail::vr::AvatarSolver solver(shape_, settings, body, scale);
    const Pose floor = to_local(Pose{root.position, normalise(root.rotation)}, body.floor);
    const auto in_model = [&](const Pose& pose) {
        return to_world(Pose{floor.position / scale, floor.rotation}, pose);
    };
    for (const detail::vr::PosedJoint& posed : solver.joints()) {
        error = error ? error : validate_joint(skeleton, local, posed.joint->index, root);
        if (!error && !is_usable(in_model(posed.pose).position)) {
            error = {ErrorCode::out_of_range, "root.position", "is too far from the body"};
        }
    }
    if (error) {
        return {error};
    }
    for (const detail::vr::PosedJoint& posed : solver.joints()) {
        const Pose pose = in_model(posed.pose);
        set_joint_position(skeleton, local, posed.joint->index, pose.position);
        set_joint_rotation(skeleton, local, posed.joint->index, compose(pose.rotation, posed.joint->t_pose.rotation));
    }
    return {{}, solver.reached()};
}

} // namespace whipcord
