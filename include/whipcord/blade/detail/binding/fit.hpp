// Chooses a rig's hurtboxes, and fits each to the vertices that it stands for.
#pragma once

#include "../../../core/rig_joints.hpp"
#include "../../hurtbox_binding.hpp"
#include "skin_parts.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

namespace whipcord::detail {

/// One part of a body, before its size is known.
struct BodySegment {
    int joint = no_joint;
    int next = no_joint;     ///< The joint at its far end. A head, a hand or a foot has none.
    int previous = no_joint; ///< The joint before it, from which a part with no far end takes its size.
    Tag zone = 0;
};

inline void add_segments(std::vector<BodySegment>& segments, std::vector<int> chain, int before, int after, Tag zone) {
    chain.erase(std::remove(chain.begin(), chain.end(), no_joint), chain.end());
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const auto same = [&](const BodySegment& segment) { return segment.joint == chain[i]; };
        if (std::none_of(segments.begin(), segments.end(), same)) {
            segments.push_back(
                {chain[i], i + 1 < chain.size() ? chain[i + 1] : after, i > 0 ? chain[i - 1] : before, zone});
        }
    }
}

/// At most four joints of a chain, evenly spread, so that the longest rig still fits a binding.
inline std::vector<int> thinned(const JointChain& chain) {
    const std::size_t count = minimum<std::size_t>(chain.size(), 4);
    std::vector<int> joints(count);
    for (std::size_t i = 0; i < count; ++i) {
        joints[i] = chain[i * chain.size() / count];
    }
    return joints;
}

inline std::vector<BodySegment> segments_of(const RigJoints& rig) {
    std::vector<BodySegment> segments;
    std::vector<int> trunk = thinned(rig.spine);
    trunk.insert(trunk.begin(), rig.pelvis);
    std::vector<int> neck = thinned(rig.neck);
    neck.push_back(rig.head);
    add_segments(segments, trunk, no_joint, neck.front(), hurt_zones::trunk);
    add_segments(segments, neck, rig.pelvis, no_joint, hurt_zones::head);
    add_segments(segments, thinned(rig.tail), rig.pelvis, no_joint, hurt_zones::tail);
    for (const ArmJoints& arm : {rig.left_arm, rig.right_arm}) {
        add_segments(segments, {arm.shoulder, arm.elbow, arm.wrist}, no_joint, no_joint, hurt_zones::arm);
    }
    for (const LegJoints& leg : rig.legs) {
        add_segments(segments, {leg.hip, leg.knee, leg.hock, leg.ankle}, no_joint, no_joint, hurt_zones::leg);
    }
    return segments;
}

/// The direction in which points spread most, by power iteration from the farthest of them.
inline glm::vec3 longest_direction(const SkinPoints& points, const glm::vec3& middle) {
    const auto nearer = [&](const glm::vec3& a, const glm::vec3& b) {
        return distance(a, middle) < distance(b, middle);
    };
    const glm::vec3 farthest = *std::max_element(points.begin(), points.end(), nearer) - middle;
    glm::vec3 axis = normalise_or(farthest, {0.0f, 1.0f, 0.0f});
    for (int round = 0; round < 24 && length_squared(farthest) > min_length_squared; ++round) {
        glm::vec3 sum(0.0f);
        for (const glm::vec3& point : points) {
            const glm::vec3 offset = (point - middle) / length(farthest);
            sum += offset * dot(offset, axis);
        }
        axis = normalise_or(sum, axis);
    }
    return axis;
}

/// The value that a fraction of the points stay under.
template <class Measure> float quantile_of(const SkinPoints& points, float fraction, Measure measure) {
    std::vector<float> values(points.size());
    std::transform(points.begin(), points.end(), values.begin(), measure);
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(std::lround(fraction * static_cast<float>(values.size() - 1)))];
}

/// A capsule along `axis`. A few vertices are left outside, so that a horn or a buckle does not swell the whole part.
inline Capsule capsule_around(const SkinPoints& points, const glm::vec3& middle, const glm::vec3& axis) {
    const auto along = [&](const glm::vec3& point) { return dot(point - middle, axis); };
    const auto across = [&](const glm::vec3& point) { return length(project_on_plane(point - middle, axis)); };
    const float radius = quantile_of(points, 0.7f, across);
    const float low = quantile_of(points, 0.01f, along);
    const float high = quantile_of(points, 0.99f, along);
    const float cap = minimum(radius, 0.5f * (high - low));
    return {middle + axis * (low + cap), middle + axis * (high - cap), radius};
}

/// A limb's capsule lies along its bone and reaches both joints, so that a bent knee leaves no gap.
inline BoneHurtbox fitted_hurtbox(const SkeletonView& skeleton, const BodySegment& segment, const SkinPoints& points) {
    const JointFrame frame = joint_frame(skeleton, skeleton.rest, segment.joint);
    const glm::vec3 middle = middle_of(points);
    Capsule capsule = capsule_around(points, middle, longest_direction(points, middle));
    if (segment.next != no_joint && segment.zone != hurt_zones::trunk) {
        const glm::vec3 bone = joint_frame(skeleton, skeleton.rest, segment.next).position - frame.position;
        const glm::vec3 axis = normalise(bone);
        const glm::vec3 start = frame.position + project_on_plane(middle - frame.position, axis);
        capsule = {start, start + bone, capsule_around(points, middle, axis).radius};
    }
    return {segment.joint,
            segment.joint,
            capsule.radius,
            segment.zone,
            frame_to_local(frame, capsule.start),
            frame_to_local(frame, capsule.end)};
}

/// With no vertices to measure, the radii are a person's, as fractions of the lengths in the skeleton.
inline BoneHurtbox guessed_hurtbox(const SkeletonView& skeleton, const RigJoints& rig, const BodySegment& segment) {
    constexpr float limb_in_bones = 0.17f;
    constexpr float trunk_in_backs = 0.23f;
    constexpr float head_in_backs = 0.17f;
    constexpr float neck_in_backs = 0.09f;
    const auto place = [&](int joint) { return joint_frame(skeleton, skeleton.rest, joint).position; };
    const int top = rig.head != no_joint ? rig.head : (rig.spine.empty() ? segment.joint : rig.spine.back());
    const float back = distance(place(rig.pelvis), place(top));
    const int other = segment.next != no_joint ? segment.next : segment.previous;
    const glm::vec3 bone = other != no_joint ? place(segment.joint) - place(other) : glm::vec3(0.0f);
    float radius = limb_in_bones * length(bone);
    if (segment.zone == hurt_zones::trunk) {
        radius = trunk_in_backs * back;
    } else if (segment.zone == hurt_zones::head) {
        radius = (segment.next == no_joint ? head_in_backs : neck_in_backs) * back;
    }
    if (segment.next != no_joint) {
        return {segment.joint, segment.next, radius, segment.zone};
    }
    // A head or a hand lies beyond its joint, and a foot in front of it.
    const JointFrame frame = joint_frame(skeleton, skeleton.rest, segment.joint);
    const glm::vec3 outwards = segment.zone == hurt_zones::leg ? rig.forward : normalise(bone);
    const glm::vec3 centre = frame_to_local(frame, frame.position + outwards * radius);
    return {segment.joint, segment.joint, radius, segment.zone, centre, centre};
}

/// The skeleton, the rig and the skin must be valid. A limb that moves too few vertices to have a volume is left out.
inline std::vector<BoneHurtbox> hurtboxes_for(const SkeletonView& skeleton, const RigJoints& rig,
                                              const SkinView& skin) {
    const std::vector<BodySegment> segments = segments_of(rig);
    std::vector<int> joints(segments.size());
    std::transform(segments.begin(), segments.end(), joints.begin(), [](const BodySegment& one) { return one.joint; });
    const std::vector<SkinPoints> parts = skin_by_joint(skeleton, skin, joints);
    std::vector<BoneHurtbox> hurtboxes;
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const BodySegment& segment = segments[i];
        const bool measured = parts[i].size() >= 4;
        BoneHurtbox along_bone = guessed_hurtbox(skeleton, rig, segment);
        if (measured) {
            hurtboxes.push_back(fitted_hurtbox(skeleton, segment, parts[i]));
            along_bone.radius = minimum(along_bone.radius, hurtboxes.back().radius);
        }
        // The trunk's fitted capsules may lie across it, or be missing in a coarse mesh. No blade may slip between
        // them.
        const bool fills_gap = segment.next != no_joint &&
                               (segment.zone == hurt_zones::trunk || (segment.zone == hurt_zones::head && !measured));
        if (skin.positions.empty() || fills_gap) {
            hurtboxes.push_back(along_bone);
        }
    }
    return hurtboxes;
}

} // namespace whipcord::detail
