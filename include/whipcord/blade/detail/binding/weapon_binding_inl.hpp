// Finds a grip in a rest pose, and follows it through a pose or a clip.
#pragma once

#include "../../../core/mechanic.hpp"
#include "../../../core/rig_finder.hpp"
#include "../../weapon_binding.hpp"
#include "clip_keys.hpp"
#include "keys.hpp"
#include "skin_parts.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace whipcord {
namespace detail {

/// Returns a joint on the hand whose name says that it is there to hold things, or `no_joint`.
inline int find_weapon_socket(const SkeletonView& skeleton, int wrist) {
    for (int joint = 0; joint < static_cast<int>(skeleton.names.size()); ++joint) {
        std::string name = skeleton.names[static_cast<std::size_t>(joint)];
        for (char& letter : name) {
            letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
        const std::array words{"weapon", "socket", "slot", "grip", "prop", "item", "sword"};
        if (joint != wrist && descends_from(skeleton, joint, wrist) && std::any_of(words.begin(), words.end(), has)) {
            return joint;
        }
    }
    return no_joint;
}

} // namespace detail

WHIPCORD_INLINE Pose WeaponBinding::pose_in(const JointTransform* key) const {
    detail::JointMatrices matrices;
    detail::pose_joints(joints_, key, joints_.list.size(), key[0].position, matrices);
    const detail::JointMatrix& hand = matrices.back();
    const glm::vec3 y = normalise_or(hand.direction(y_axis_), {0.0f, 1.0f, 0.0f});
    const glm::vec3 z = normalise_or(cross(normalise(hand.direction(x_axis_)), y), any_perpendicular(y));
    return {key[0].position + hand.point(origin_), rotation_from_axes(cross(y, z), y, z)};
}

WHIPCORD_INLINE WeaponPose WeaponBinding::pose(Span<const JointTransform> pose, const JointTransform& root) const {
    detail::JointKey key;
    const Error error = detail::take_key(joints_, pose, root, key);
    return {error, error ? Pose{} : pose_in(key.data())};
}

WHIPCORD_INLINE BoundWeapon bind_weapon(const SkeletonView& skeleton, int joint, const Pose& grip) {
    Error error = validate(skeleton);
    error = error ? error : validate_joint(skeleton, skeleton.rest, joint);
    error = error ? error : detail::validate_fields(Space{}, detail::BladeNamed<Pose>{"grip", grip});
    if (error) {
        return {error, {}};
    }
    WeaponBinding binding;
    if (!detail::bind_joint(binding.joints_, skeleton, joint)) {
        return {{ErrorCode::wrong_size, "joint", "has more than 126 ancestors"}, {}};
    }
    JointFrame frame = joint_frame(skeleton, skeleton.rest, joint);
    frame.position = glm::vec3(0.0f);
    const Pose held = to_world(frame.pose(), Pose{grip.position, normalise(grip.rotation)});
    binding.origin_ = frame_to_local(frame, held.position);
    binding.x_axis_ = normalise(frame_to_local(frame, rotate(held.rotation, {1.0f, 0.0f, 0.0f})));
    binding.y_axis_ = normalise(frame_to_local(frame, rotate(held.rotation, {0.0f, 1.0f, 0.0f})));
    binding.joints_.list.back().extent = length(binding.origin_);
    return {{}, binding};
}

WHIPCORD_INLINE BoundWeapon bind_weapon(const SkeletonView& skeleton, const RigJoints& rig, BodySide hand,
                                        const SkinView& skin) {
    Error error = validate(skeleton);
    error = error ? error : validate(skeleton, rig);
    error = error ? error : validate(skeleton, skin);
    error = error ? error : detail::describe_fault(Space{}, {"hand"}, hand);
    const ArmJoints& arm = hand == BodySide::left ? rig.left_arm : rig.right_arm;
    if (!error && (arm.wrist == no_joint || arm.elbow == no_joint)) {
        error = {ErrorCode::not_found, hand == BodySide::left ? "left_arm.wrist" : "right_arm.wrist",
                 "is needed to hold a weapon"};
    }
    if (error) {
        return {error, {}};
    }
    const Pose wrist = joint_frame(skeleton, skeleton.rest, arm.wrist).pose();
    const glm::vec3 forearm = wrist.position - joint_frame(skeleton, skeleton.rest, arm.elbow).position;
    const detail::SkinPoints points = detail::skin_by_joint(skeleton, skin, std::array{arm.wrist})[0];
    constexpr float palm_in_forearms = 0.33f; // From a person's wrist to the middle of the fist.
    const glm::vec3 palm = points.empty() ? wrist.position + forearm * palm_in_forearms : detail::middle_of(points);
    const glm::vec3 knuckles = normalise_or(forearm, -rig.up);
    // An arm that rests pointing forward has its thumb up.
    const bool points_forward = square(dot(knuckles, rig.forward)) > 0.75f;
    const glm::vec3 thumb =
        normalise_or(project_on_plane(points_forward ? rig.up : rig.forward, knuckles), any_perpendicular(knuckles));
    const glm::quat rotation = rotation_from_axes(knuckles, thumb, cross(knuckles, thumb));
    // Animators turn a socket in the hand, so a weapon must follow it. Rigs disagree on its axes, so those are not
    // used.
    const int socket = detail::find_weapon_socket(skeleton, arm.wrist);
    const int holder = socket != no_joint ? socket : arm.wrist;
    const Pose frame = joint_frame(skeleton, skeleton.rest, holder).pose();
    return bind_weapon(skeleton, holder, to_local(frame, Pose{socket != no_joint ? frame.position : palm, rotation}));
}

WHIPCORD_INLINE WeaponSwing::WeaponSwing(const WeaponBinding& weapon, const ClipPlayback& playback, float dt)
    : weapon_(&weapon), playback_(playback), dt_(dt), error_(detail::validate_time_step(dt_)) {
    error_ = error_ ? error_ : detail::ClipKeys::validate(weapon.joints_, playback);
}

WHIPCORD_INLINE Pose WeaponSwing::operator()(float seconds) const {
    if (error_) {
        return {glm::vec3(0.0f), glm::quat(0.0f, glm::vec3(0.0f))}; // No blade accepts this rotation.
    }
    const float fraction = is_pause(dt_) || !is_finite(seconds) ? 1.0f : clamped(seconds, 0.0f, dt_) / dt_;
    detail::JointKey key;
    detail::ClipKeys(weapon_->joints_, playback_).read(fraction, fraction, key);
    return weapon_->pose_in(key.data());
}

WHIPCORD_INLINE BladeInput WeaponSwing::input(const BladeAttack& attack) const {
    BladeInput input{(*this)(dt_), attack};
    if (error_ || !is_usable(attack.opens) || !is_usable(attack.closes) || attack.closes < attack.opens) {
        return input; // The blade will name the fault.
    }
    // A clip that stands still counts as one that creeps forwards, so that the window is open or shut as it stands.
    const float played = playback_.to - playback_.from;
    const float rate = dt_ / (std::fabs(played) > detail::blade_instant ? played : detail::blade_instant);
    const auto in_step = [&](float time) {
        return clamped((time - playback_.from) * rate, -max_magnitude, max_magnitude);
    };
    input.attack.opens = minimum(in_step(attack.opens), in_step(attack.closes));
    input.attack.closes = maximum(in_step(attack.opens), in_step(attack.closes));
    return input;
}

} // namespace whipcord
