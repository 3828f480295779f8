// Binds hurtboxes to a skeleton.
#pragma once

#include "../../../core/rig_finder.hpp"
#include "../../hurtbox_binding.hpp"
#include "capsules.hpp"
#include "fit.hpp"

#include <cstddef>
#include <vector>

namespace whipcord {
namespace detail {

inline Error validate_bone_hurtbox(const SkeletonView& skeleton, const BoneHurtbox& hurtbox, std::size_t index) {
    FieldPath name("hurtboxes[");
    name.append_number(static_cast<double>(index)).append("]");
    const auto exists = [&](int joint) {
        return joint >= 0 && static_cast<std::size_t>(joint) < skeleton.parents.size();
    };
    if (!exists(hurtbox.start_joint) || !exists(hurtbox.end_joint)) {
        name.append(exists(hurtbox.start_joint) ? ".end_joint" : ".start_joint");
        return {ErrorCode::not_found, name.c_str(), "must be the index of a joint in this skeleton"};
    }
    return validate_fields(Space{}, BladeNamed<BoneHurtbox>{name.c_str(), hurtbox});
}

} // namespace detail

WHIPCORD_INLINE PosedHurtboxes HurtboxBinding::pose(Span<const JointTransform> pose, const JointTransform& root) const {
    detail::JointKey key;
    PosedHurtboxes posed{detail::take_key(bound_.joints, pose, root, key), {}};
    if (!posed.error) {
        detail::for_each_capsule(bound_, key.data(),
                                 [&](std::size_t, const Capsule& one) { posed.capsules.push_back(one); });
    }
    return posed;
}

WHIPCORD_INLINE BoundHurtboxes bind_hurtboxes(const SkeletonView& skeleton, Span<const BoneHurtbox> hurtboxes) {
    Error error = validate(skeleton);
    if (!error && (hurtboxes.empty() || hurtboxes.size() > max_bone_hurtboxes || hurtboxes.data() == nullptr)) {
        error = {ErrorCode::wrong_size, "hurtboxes", "must hold from 1 to 64"};
    }
    for (std::size_t i = 0; i < hurtboxes.size() && !error; ++i) {
        error = detail::validate_bone_hurtbox(skeleton, hurtboxes[i], i);
    }
    if (error) {
        return {error, {}};
    }
    int hub = hurtboxes[0].start_joint;
    for (const BoneHurtbox& hurtbox : hurtboxes) {
        hub = common_ancestor(skeleton, common_ancestor(skeleton, hub, hurtbox.start_joint), hurtbox.end_joint);
    }
    HurtboxBinding binding;
    detail::BoundCapsules& bound = binding.bound_;
    bound.joints.trunk = detail::bind_joint(bound.joints, skeleton, hub).value_or(0) + std::size_t{1};
    for (const BoneHurtbox& hurtbox : hurtboxes) {
        const auto start = detail::bind_joint(bound.joints, skeleton, hurtbox.start_joint);
        const auto end = detail::bind_joint(bound.joints, skeleton, hurtbox.end_joint);
        if (!start || !end) {
            return {{ErrorCode::wrong_size, "hurtboxes", "hang from more than 127 joints"}, {}};
        }
        bound.joints.list[*start].extent = maximum(bound.joints.list[*start].extent, length(hurtbox.start_offset));
        bound.joints.list[*end].extent = maximum(bound.joints.list[*end].extent, length(hurtbox.end_offset));
        bound.ends[bound.hurtboxes.size()] = {*start, *end};
        const int home = common_ancestor(skeleton, hurtbox.start_joint, hurtbox.end_joint);
        bound.homes[bound.hurtboxes.size()] = detail::bind_joint(bound.joints, skeleton, home).value_or(0);
        bound.hurtboxes.push_back(hurtbox);
        bound.largest_radius = maximum(bound.largest_radius, hurtbox.radius);
        bound.own_layers |= hurtbox.layers;
    }
    return {{}, binding};
}

WHIPCORD_INLINE BoundHurtboxes bind_hurtboxes(const SkeletonView& skeleton, const RigJoints& rig,
                                              const SkinView& skin) {
    Error error = validate(skeleton);
    error = error ? error : validate(skeleton, rig);
    error = error ? error : validate(skeleton, skin);
    if (error) {
        return {error, {}};
    }
    const std::vector<BoneHurtbox> hurtboxes = detail::hurtboxes_for(skeleton, rig, skin);
    if (hurtboxes.empty()) {
        return {{ErrorCode::not_found, "rig", "has no joints, or none that move the skin"}, {}};
    }
    return bind_hurtboxes(skeleton, hurtboxes);
}

} // namespace whipcord
