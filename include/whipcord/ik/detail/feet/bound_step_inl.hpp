// One tick of a binding: from a local pose to `FeetInput`, and from `FeetOutput` back to the local pose.
#pragma once

#include "../../../core/rotation.hpp"
#include "../../../core/validate.hpp"
#include "../../feet_binding.hpp"

#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord {
namespace detail {

/// The frames of a binding's joints, from one pass down the skeleton. They are in the world's axes, but relative to
/// the root's position, so that they keep their digits far from the world's origin.
class BoundPose {
public:
    /// Checks and reads the pose. After an error nothing else may be called.
    Error read(const FeetBinding& binding, const JointTransform& root, Span<const JointTransform> pose) {
        if (binding.legs.size() < min_legs || binding.legs.size() > max_legs) {
            return {ErrorCode::wrong_size, "binding", "must come from a bind_feet that gave no error"};
        }
        if (pose.size() != binding.joint_count || pose.data() == nullptr) {
            return {ErrorCode::wrong_size, "pose", "must hold one transform for each joint"};
        }
        if (!is_valid(root) || !add(no_joint, {}, {glm::vec3(0.0f), root.rotation, root.scale})) {
            return fault_in(FieldPath("root"), root);
        }
        for (const BoundJoint& bound : binding.joints) {
            const auto joint = static_cast<std::size_t>(bound.joint);
            const Entry* parent = find(bound.parent);
            if (joint >= pose.size() || parent == nullptr) {
                return {ErrorCode::not_found, "binding.joints", "must be joints of the pose, with parents first"};
            }
            if (!is_valid(pose[joint]) || !add(bound.joint, parent->frame, pose[joint])) {
                return fault_in(FieldPath("pose[").append_number(bound.joint).append("]"), pose[joint]);
            }
            entries_.back().parent = parent;
        }
        return has_joints_of(binding) ? Error()
                                      : Error(ErrorCode::not_found, "binding", "uses a joint that it does not list");
    }

    [[nodiscard]] const JointFrame& frame(int joint) const { return find(joint)->frame; }

    /// Gives a joint a correction of its own. The others take their parent's.
    void correct(int joint, const glm::quat& correction) {
        if (joint != no_joint) {
            Entry& entry = entries_[static_cast<std::size_t>(find(joint) - entries_.data())];
            entry.correction = correction;
            entry.corrected = true;
        }
    }

    /// Writes the corrections into the local rotations.
    WHIPCORD_FLATTEN void turn_joints(Span<JointTransform> pose) {
        for (std::size_t i = 1; i < entries_.size(); ++i) {
            Entry& entry = entries_[i];
            const Entry& parent = *entry.parent;
            if (!entry.corrected) {
                entry.correction = parent.correction;
                continue;
            }
            const glm::quat own = compose(conjugate(parent.correction), entry.correction);
            const glm::quat turn(own.w, unrotate(parent.frame.rotation, vector_part(own)));
            glm::quat& local = pose[static_cast<std::size_t>(entry.joint)].rotation;
            local = compose(in_mirror(turn, parent.frame.mirror), local);
        }
    }

    /// Moves a joint, by `move` in the world before its parent's own correction.
    void move_joint(int joint, const glm::vec3& move, Span<JointTransform> pose) const {
        JointFrame parent = find(joint)->parent->frame;
        parent.position = glm::vec3(0.0f);
        pose[static_cast<std::size_t>(joint)].position += frame_to_local(parent, move);
    }

    [[nodiscard]] bool hangs_from(int joint, int ancestor) const {
        const Entry* entry = find(joint);
        while (entry != nullptr && entry->joint != ancestor) {
            entry = entry->parent;
        }
        return entry != nullptr;
    }

private:
    struct Entry {
        int joint = no_joint;
        JointFrame frame{};
        const Entry* parent = nullptr;
        glm::quat correction = identity_rotation();
        bool corrected = false;
    };

    static bool is_valid(const JointTransform& local) {
        return is_usable(local.position) && is_unit(local.rotation) && is_usable(local.scale);
    }

    static Error fault_in(FieldPath path, const JointTransform& local) {
        const Error error = validate_fields(Space{}, local);
        if (!error) {
            return {ErrorCode::out_of_range, path.c_str(), "is too small, too large or too far away in the world"};
        }
        const char* reason = error.code() == ErrorCode::not_unit ? "must have length 1" : "is NaN, infinite or huge";
        return {error.code(), path.append(".").append(error.field().c_str()).c_str(), reason};
    }

    /// The rotation `q` as it is seen in a mirror: M q M, where M is the diagonal matrix of `mirror`.
    static glm::quat in_mirror(const glm::quat& q, const glm::vec3& mirror) {
        return {q.w, vector_part(q) * mirror * (mirror.x * mirror.y * mirror.z)};
    }

    /// Returns false if the joint's whole scale or its distance is out of range.
    bool add(int joint, const JointFrame& parent, const JointTransform& local) {
        constexpr Range squared_scale{1e-12f, 1e12f}; // As for any skeleton.
        const auto carried = [&](const glm::vec3& v) {
            return parent.axes[0] * v.x + parent.axes[1] * v.y + parent.axes[2] * v.z;
        };
        const glm::quat q = normalise(local.rotation);
        const glm::vec3 twice = vector_part(q) * 2.0f;
        JointFrame frame;
        frame.position = parent.position + carried(local.position);
        frame.rotation = compose(parent.rotation, in_mirror(q, parent.mirror));
        frame.axes = {carried({1.0f - twice.y * q.y - twice.z * q.z, twice.x * q.y + twice.z * q.w,
                               twice.x * q.z - twice.y * q.w}),
                      carried({twice.x * q.y - twice.z * q.w, 1.0f - twice.x * q.x - twice.z * q.z,
                               twice.y * q.z + twice.x * q.w}),
                      carried({twice.x * q.z + twice.y * q.w, twice.y * q.z - twice.x * q.w,
                               1.0f - twice.x * q.x - twice.y * q.y})};
        bool in_range = is_usable(frame.position);
        for (glm::length_t i = 0; i < 3; ++i) {
            glm::vec3& axis = frame.axes[static_cast<std::size_t>(i)];
            axis *= local.scale[i];
            frame.mirror[i] = local.scale[i] < 0.0f ? -parent.mirror[i] : parent.mirror[i];
            in_range = in_range && within(length_squared(axis), squared_scale);
        }
        hints_[static_cast<std::size_t>(joint) % hints_.size()] = static_cast<std::uint8_t>(entries_.size());
        return in_range && entries_.push_back({joint, frame});
    }

    [[nodiscard]] const Entry* find(int joint) const {
        if (const std::size_t hint = hints_[static_cast<std::size_t>(joint) % hints_.size()];
            hint < entries_.size() && entries_[hint].joint == joint) {
            return &entries_[hint];
        }
        for (std::size_t i = entries_.size(); i-- > 0;) {
            if (entries_[i].joint == joint) {
                return &entries_[i];
            }
        }
        return nullptr;
    }

    [[nodiscard]] bool has_joints_of(const FeetBinding& binding) const {
        const auto has = [&](int joint) { return joint != no_joint && find(joint) != nullptr; };
        bool all = has(binding.pelvis);
        for (const BoundLeg& leg : binding.legs) {
            const LegJoints& joints = leg.joints;
            all = all && has(joints.hip) && has(joints.knee) && has(joints.ankle) && has(leg.sole_joint) &&
                  find(joints.toe) != nullptr && find(joints.hock) != nullptr &&
                  (leg.shoe.empty() || has(leg.toes_joint));
        }
        for (const BoundBelly& belly : binding.belly) {
            all = all && has(belly.joint);
        }
        for (const int joint : binding.spine) {
            all = all && has(joint);
        }
        for (const BoundArm& arm : binding.arms) {
            all = all && has(arm.shoulder) && has(arm.hand.joint);
        }
        return all && find(binding.head) != nullptr;
    }

    LazyVector<Entry, max_feet_joints + 1> entries_;
    std::array<std::uint8_t, max_feet_joints> hints_{}; ///< Where each joint is likely to be among the entries.
};

/// Skins the points of a shoe, in the ankle's own frame.
inline void pose_shoe(const BoundLeg& bound, const BoundPose& frames, FixedVector<ShoePoint, max_shoe_points>& shoe) {
    const JointFrame& ankle = frames.frame(bound.joints.ankle);
    const JointFrame& toes = frames.frame(bound.toes_joint);
    const JointFrame& shin = frames.frame(bound.joints.hock != no_joint ? bound.joints.hock : bound.joints.knee);
    const glm::vec3 x = rotate(ankle.rotation, {1.0f, 0.0f, 0.0f});
    const glm::vec3 y = rotate(ankle.rotation, {0.0f, 1.0f, 0.0f});
    const glm::vec3 z = cross(x, y);
    for (const BoundShoePoint& point : bound.shoe) {
        glm::vec3 arm(0.0f);
        const auto follow = [&](const JointFrame& frame, const glm::vec3& at, float weight) {
            if (weight != 0.0f) {
                arm += (frame.position - ankle.position + frame.axes[0] * at.x + frame.axes[1] * at.y +
                        frame.axes[2] * at.z) *
                       weight;
            }
        };
        follow(ankle, point.on_ankle, 1.0f - point.toes_weight - point.shin_weight);
        follow(toes, point.on_toes, point.toes_weight);
        follow(shin, point.on_shin, point.shin_weight);
        shoe.push_back({});
        shoe.back().position = {dot(arm, x), dot(arm, y), dot(arm, z)};
        shoe.back().shin_weight = point.shin_weight;
    }
}

WHIPCORD_FLATTEN inline void read_leg(const BoundLeg& bound, const BoundPose& frames, const glm::vec3& origin,
                                      float scale, LegInput& leg) {
    const JointFrame& hip = frames.frame(bound.joints.hip);
    const JointFrame& ankle = frames.frame(bound.joints.ankle);
    const JointFrame& carrier = frames.frame(bound.sole_joint);
    const glm::vec3 toe = frame_to_world(carrier, bound.toe);
    leg.hip = origin + hip.position;
    leg.knee = origin + frames.frame(bound.joints.knee).position;
    leg.ankle = {origin + ankle.position, ankle.rotation};
    leg.sole = Sole::from_rest_pose(ankle.pose(), frame_to_world(carrier, bound.heel), toe);
    leg.sole.width = bound.width * scale;
    leg.shin_radius = bound.shin_radius * scale;
    leg.bend_hint = normalise(frame_to_world(hip, bound.bend_hint) - hip.position);
    if (bound.joints.hock != no_joint) {
        leg.bones = LegBones::three;
        leg.hock = origin + frames.frame(bound.joints.hock).position;
    }
    if (bound.joints.toe != no_joint) {
        const glm::vec3 tip = frame_to_world(frames.frame(bound.joints.toe), bound.tip);
        leg.toes = FootToes::jointed;
        leg.tip = origin + tip;
        leg.sole.tip_length = distance(toe, tip);
        const glm::vec3 along = normalise(toe - frame_to_world(carrier, bound.heel));
        const glm::vec3 upright = normalise(project_on_plane(ankle.position - toe, along));
        leg.sole.toe_height = maximum(dot(frames.frame(bound.joints.toe).position - toe, upright), 0.0f);
    }
    if (!bound.shoe.empty()) {
        pose_shoe(bound, frames, leg.shoe);
    }
}

inline bool has_usable_measures(const FeetBinding& binding) {
    bool usable = true;
    for (const BoundLeg& leg : binding.legs) {
        usable = usable && is_usable(leg.heel) && is_usable(leg.toe) && is_usable(leg.tip) && is_usable(leg.width) &&
                 is_usable(leg.shin_radius) && is_usable(leg.bend_hint);
    }
    for (const BoundBelly& belly : binding.belly) {
        usable = usable && is_usable(belly.centre) && is_usable(belly.radius);
    }
    for (const BoundArm& arm : binding.arms) {
        usable = usable && is_usable(arm.hand.centre) && is_usable(arm.hand.radius) && is_usable(arm.bend_hint);
    }
    return usable;
}

inline Error read_bound_feet(const FeetBinding& binding, const FeetCharacter& character,
                             Span<const JointTransform> pose, BoundPose& frames, FeetInput& input) {
    if (!has_usable_measures(binding)) {
        return {ErrorCode::not_finite, "binding", "holds a number that is NaN, infinite or huge"};
    }
    if (const Error error = frames.read(binding, character.root, pose)) {
        return error;
    }
    const float scale = largest_size(character.root.scale);
    input.origin = character.root.position;
    input.on_ground = character.on_ground;
    input.weight = character.weight;
    input.filter = character.filter;
    input.animation_velocity = character.animation_velocity;
    for (std::size_t i = 0; i < binding.legs.size(); ++i) {
        ++input.legs.raw_size(); // The input is new, so this adds a default leg without copying one.
        read_leg(binding.legs[i], frames, input.origin, scale, input.legs.back());
        input.legs.back().contact = character.contacts[i];
    }
    const auto sphere_of = [&](const BoundBelly& part) {
        return BellySphere{input.origin + frame_to_world(frames.frame(part.joint), part.centre), part.radius * scale};
    };
    for (const BoundBelly& belly : binding.belly) {
        input.belly.push_back(sphere_of(belly));
    }
    for (const BoundArm& arm : binding.arms) {
        input.hands.push_back(sphere_of(arm.hand));
    }
    return {};
}

/// Moves a hand by `lift`. `chest` is the correction of the joint that carries the arm.
inline void bend_arm(const BoundArm& arm, const glm::vec3& lift, const glm::quat& chest, BoundPose& frames) {
    if (length_squared(lift) <= 0.0f) {
        return;
    }
    const JointFrame& shoulder = frames.frame(arm.shoulder);
    const JointFrame& elbow = frames.frame(arm.hand.joint);
    TwoBoneInput limb{shoulder.position, elbow.position, frame_to_world(elbow, arm.hand.centre)};
    limb.target = limb.end + unrotate(chest, lift);
    limb.bend_hint = frame_to_world(shoulder, arm.bend_hint) - shoulder.position;
    const TwoBoneOutput solved = solve_two_bone(limb);
    frames.correct(arm.shoulder, compose(chest, solved.root_correction));
    frames.correct(arm.hand.joint, compose(chest, solved.middle_correction));
}

inline void write_bound_feet(const FeetBinding& binding, const FeetOutput& output, const glm::vec3& origin,
                             BoundPose& frames, Span<JointTransform> pose) {
    PelvisCorrection pelvis = output.pelvis;
    pelvis.pivot -= origin;
    const glm::vec3 hips = frames.frame(binding.pelvis).position;
    frames.move_joint(binding.pelvis, corrected(pelvis, hips) - hips, pose);
    frames.correct(binding.pelvis, pelvis.rotation);
    const glm::quat lean = compose(pelvis.rotation, conjugate(pelvis.turn));
    for (std::size_t i = 0; i < binding.spine.size() && i < max_chain_joints && pelvis.turn.w < 1.0f; ++i) {
        const float fraction = static_cast<float>(i + 1) / static_cast<float>(binding.spine.size());
        frames.correct(binding.spine[i], mix(pelvis.rotation, lean, fraction));
    }
    frames.correct(binding.head, identity_rotation());
    for (std::size_t i = 0; i < output.hand_lifts.size(); ++i) {
        bend_arm(binding.arms[i], output.hand_lifts[i], binding.spine.empty() ? pelvis.rotation : lean, frames);
    }
    for (std::size_t i = 0; i < binding.legs.size(); ++i) {
        const LegJoints& joints = binding.legs[i].joints;
        const LegOutput& leg = output.legs[i];
        frames.correct(joints.hip, leg.hip_correction);
        frames.correct(joints.knee, leg.knee_correction);
        frames.correct(joints.hock, leg.hock_correction);
        frames.correct(joints.ankle, leg.ankle_correction);
        frames.correct(joints.toe, leg.toe_correction);
        if (!frames.hangs_from(joints.ankle, joints.knee)) {
            const PelvisCorrection parent =
                frames.hangs_from(joints.ankle, binding.pelvis) ? pelvis : PelvisCorrection{};
            const glm::vec3 carried = corrected(parent, frames.frame(joints.ankle).position);
            frames.move_joint(joints.ankle, unrotate(parent.rotation, leg.ankle.position - origin - carried), pose);
        }
    }
    frames.turn_joints(pose);
}

} // namespace detail

WHIPCORD_INLINE FeetOutput step_feet(Feet& feet, const CollisionQuery& world, const FeetBinding& binding,
                                     const FeetCharacter& character, Span<JointTransform> pose, float dt) {
    detail::BoundPose frames;
    FeetInput input;
    const Error error = detail::read_bound_feet(binding, character, {pose.data(), pose.size()}, frames, input);
    FeetOutput output = error ? FeetOutput{error} : feet.step(world, input, dt);
    if (!output.error && input.weight > 0.0f) {
        detail::write_bound_feet(binding, output, input.origin, frames, pose);
    }
    return output;
}

WHIPCORD_INLINE BoundFeetInput feet_input(const FeetBinding& binding, const FeetCharacter& character,
                                          Span<const JointTransform> pose) {
    detail::BoundPose frames;
    BoundFeetInput result;
    result.error = detail::read_bound_feet(binding, character, pose, frames, result.input);
    return result;
}

} // namespace whipcord
