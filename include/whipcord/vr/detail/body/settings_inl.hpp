// Checks the settings of the VR body.
#pragma once

#include "../../body_settings.hpp"

#include <array>

namespace whipcord {
namespace detail {

/// Each joint must be a centimetre or more above the one that carries it.
inline Error validate_joint_order(const Space& space, const VrProportions& size) {
    constexpr float shortest_bone = 0.01f; // Metres. A shorter one has no clear direction.
    struct Rule {
        float gap;
        const char* field;
        const char* reason;
    };
    const std::array<Rule, 8> rules{{
        {size.eye_height - size.head_height, "proportions.eye_height", "must be above head_height"},
        {size.head_height - size.neck_height, "proportions.head_height", "must be above neck_height"},
        {size.neck_height - size.chest_height, "proportions.neck_height", "must be above chest_height"},
        {size.shoulder_height - size.pelvis_height, "proportions.shoulder_height", "must be above pelvis_height"},
        {size.chest_height - size.pelvis_height, "proportions.chest_height", "must be above pelvis_height"},
        {size.chest_height - size.hip_height, "proportions.chest_height", "must be above hip_height"},
        {size.hip_height - size.knee_height, "proportions.hip_height", "must be above knee_height"},
        {size.knee_height - size.ankle_height, "proportions.knee_height", "must be above ankle_height"},
    }};
    for (const Rule& rule : rules) {
        if (rule.gap < from_si(space, shortest_bone)) {
            return {ErrorCode::contradiction, rule.field, rule.reason};
        }
    }
    return {};
}

} // namespace detail

WHIPCORD_INLINE Error validate(const VrBodySettings& settings) {
    if (const Error error = detail::validate_settings(settings)) {
        return error;
    }
    const float longest = from_si(settings.space, 1.0f);
    for (const Pose& offset : {settings.offsets.head, settings.offsets.hands.left, settings.offsets.hands.right}) {
        if (length(offset.position) > longest) {
            return {ErrorCode::out_of_range, "offsets", "must each be shorter than a metre"};
        }
    }
    const VrTrackerOffsets& worn = settings.tracker_offsets;
    for (const Pose& offset : {worn.hips, worn.feet.left, worn.feet.right}) {
        if (length(offset.position) > longest) {
            return {ErrorCode::out_of_range, "tracker_offsets", "must each be shorter than a metre"};
        }
    }
    const VrProportions& size = settings.proportions;
    if (settings.posture == VrPosture::seated && settings.seated_eye_height < size.eye_height - size.hip_height) {
        return {ErrorCode::contradiction, "seated_eye_height", "puts the hips under the floor"};
    }
    return detail::validate_joint_order(settings.space, size);
}

} // namespace whipcord
