// Makes the binding and the settings of `Feet` for a creature, from its rest pose and its skinned vertices.
#pragma once

#include "../../../core/rig_finder.hpp"
#include "../../../core/validate.hpp"
#include "../../feet_binding.hpp"
#include "bind_body.hpp"
#include "bind_legs.hpp"

#include <cmath>
#include <cstddef>
#include <cstring>
#include <optional>
#include <type_traits>

namespace whipcord {
namespace detail {

/// Lists a joint after its ancestors, unless it is there. Returns false if there is no room.
inline bool list_joint(const SkeletonView& skeleton, int joint, FeetBinding& binding) {
    const auto listed = [&](int at) {
        bool found = at == no_joint;
        for (const BoundJoint& bound : binding.joints) {
            found = found || bound.joint == at;
        }
        return found;
    };
    const std::size_t place = binding.joints.size();
    for (; !listed(joint); joint = skeleton.parents[static_cast<std::size_t>(joint)]) {
        if (!binding.joints.insert(place, {joint, skeleton.parents[static_cast<std::size_t>(joint)]})) {
            return false;
        }
    }
    return true;
}

inline bool list_joints(const SkeletonView& skeleton, FeetBinding& binding) {
    bool room = list_joint(skeleton, binding.pelvis, binding);
    for (const BoundLeg& leg : binding.legs) {
        for (const int joint : {leg.joints.hip, leg.joints.knee, leg.joints.hock, leg.joints.ankle, leg.joints.toe,
                                leg.sole_joint, leg.toes_joint}) {
            room = room && list_joint(skeleton, joint, binding);
        }
    }
    for (const int joint : binding.spine) {
        room = room && list_joint(skeleton, joint, binding);
    }
    for (const BoundBelly& belly : binding.belly) {
        room = room && list_joint(skeleton, belly.joint, binding);
    }
    for (const BoundArm& arm : binding.arms) {
        room = room && list_joint(skeleton, arm.hand.joint, binding);
    }
    return room && list_joint(skeleton, binding.head, binding);
}

/// The defaults for a creature `size` times as large as a person. Under one gravity, times go with the root of size.
inline FeetSettings feet_settings_for(const Space& space, float size) {
    const FeetSettings person = FeetSettings::defaults(space);
    FeetSettings settings = person;
    const float time = std::sqrt(size);
    visit_fields(settings, [&](const Field& field, auto& value) {
        if constexpr (std::is_same_v<decltype(value), float&>) {
            const auto is = [&](const Unit& unit) { return std::strcmp(field.unit.symbol, unit.symbol) == 0; };
            value *= is(units::metres) ? size : 1.0f;
            value *= is(units::metres_per_second) || is(units::seconds) ? time : 1.0f;
            value /= is(units::hertz) ? time : 1.0f;
            const Range range = range_in(space, field);
            value = clamped(value, range.low, range.high);
        }
    });
    // A small creature in a game is as fast as a large one.
    settings.teleport_distance = maximum(settings.teleport_distance, person.teleport_distance);
    return settings;
}

} // namespace detail

WHIPCORD_INLINE BoundFeet bind_feet(const SkeletonView& skeleton, const RigJoints& rig, const SkinView& skin,
                                    const FeetBindingOptions& options) {
    constexpr float person_leg = 0.85f;    // Metres from hip to ankle, for which the default settings are made.
    constexpr float wide_hips = 0.5f;      // Of a leg.
    constexpr float rise_for_cape = 1.25f; // A hem that trails over stairs lifts the body further than a step does.
    Error error = detail::validate_settings(options);
    error = error ? error : validate(skeleton);
    error = error ? error : validate(skeleton, skin);
    error = error ? error : validate(skeleton, rig);
    if (!error && (rig.legs.size() < min_legs || rig.pelvis == no_joint)) {
        error = {ErrorCode::wrong_size, "rig", "must have a pelvis and from 2 to 8 legs"};
    }
    if (error) {
        return {error, {}, {}};
    }
    const detail::LegMeasurer measurer(skeleton, rig, skin);
    const detail::BodyMeasurer body(measurer);
    FeetBinding binding;
    binding.joint_count = skeleton.parents.size();
    binding.pelvis = rig.pelvis;
    float leg_length = 0.0f;
    for (const LegJoints& leg : rig.legs) {
        if (measurer.leg_length(leg) <= 0.0f) {
            return {{ErrorCode::degenerate, "rig.legs", "must have some length in the rest pose"}, {}, {}};
        }
        binding.legs.push_back(measurer.measure_leg(leg));
        leg_length += measurer.leg_length(leg) / static_cast<float>(rig.legs.size());
    }
    binding.belly = body.measure_hem(measurer.floor(), leg_length);
    const bool leans = rig.legs.size() == 2 && (!binding.belly.empty() || body.hip_width() > wide_hips * leg_length);
    if (rig.legs.size() == 2) {
        binding.spine = rig.spine;
        binding.head = leans ? rig.head : no_joint;
        for (const ArmJoints& arm : {rig.left_arm, rig.right_arm}) {
            if (const std::optional<BoundArm> bound = body.measure_arm(arm, measurer.floor(), leg_length)) {
                binding.arms.push_back(*bound);
            }
        }
    } else {
        for (const BoundBelly& sphere : body.measure_belly()) {
            binding.belly.push_back(sphere);
        }
    }
    if (!detail::list_joints(skeleton, binding)) {
        return {{ErrorCode::wrong_size, "rig", "must have at most 128 joints in and above its legs and spine"}, {}, {}};
    }
    const float size = leg_length * options.scale / from_si(options.space, person_leg);
    FeetSettings settings = detail::feet_settings_for(options.space, size);
    settings.pelvis.roll_weight = body.width_over_height();
    settings.pelvis.max_lean = leans ? settings.pelvis.max_tilt : 0.0f;
    settings.pelvis.max_rise *= leans ? rise_for_cape : 1.0f;
    return {{}, binding, settings};
}

} // namespace whipcord
