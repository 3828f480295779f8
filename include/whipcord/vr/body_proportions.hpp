// The size of the body.
#pragma once

#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <array>
#include <cstddef>

namespace whipcord {

/// Measured standing in a T-pose, with heights from the floor. The defaults are a person 1.75 m tall. For the closest
/// fit to an avatar, scale its rig to the player's eye height and copy these from its joints.
struct VrProportions {
    float eye_height = 1.64f;
    float head_height = 1.56f; ///< Of the joint that the head nods on.
    float neck_height = 1.46f;
    float shoulder_height = 1.41f;
    float chest_height = 1.3f;
    float pelvis_height = 1.0f;
    float hip_height = 0.92f;
    float knee_height = 0.5f;
    float ankle_height = 0.08f;
    float shoulder_width = 0.36f; ///< Between the joints.
    float hip_width = 0.18f;      ///< Between the joints.
    float upper_arm_length = 0.29f;
    float forearm_length = 0.25f;
    float hand_length = 0.075f;   ///< From the wrist to the middle of the fist.
    float foot_length = 0.15f;    ///< From under the ankle to where the toes bend.
    float eyes_ahead = 0.09f;     ///< Of the head joint.
    float shoulders_ahead = 0.0f; ///< Of the spine.
    float hips_ahead = 0.0f;      ///< Of the spine.

    template <class Self, class Visitor> static void fields(Self& self, Visitor& visit) {
        constexpr Range height{0.2f, 2.6f};
        constexpr Range bone{0.05f, 0.8f};
        constexpr Range extremity{0.01f, 0.3f};
        constexpr Range offset{-0.2f, 0.2f};
        visit({"eye_height", units::metres, {0.6f, 2.6f}}, self.eye_height);
        visit({"head_height", units::metres, height}, self.head_height);
        visit({"neck_height", units::metres, height}, self.neck_height);
        visit({"shoulder_height", units::metres, height}, self.shoulder_height);
        visit({"chest_height", units::metres, height}, self.chest_height);
        visit({"pelvis_height", units::metres, height}, self.pelvis_height);
        visit({"hip_height", units::metres, height}, self.hip_height);
        visit({"knee_height", units::metres, {0.1f, 1.0f}}, self.knee_height);
        visit({"ankle_height", units::metres, extremity}, self.ankle_height);
        visit({"shoulder_width", units::metres, bone}, self.shoulder_width);
        visit({"hip_width", units::metres, bone}, self.hip_width);
        visit({"upper_arm_length", units::metres, bone}, self.upper_arm_length);
        visit({"forearm_length", units::metres, bone}, self.forearm_length);
        visit({"hand_length", units::metres, extremity}, self.hand_length);
        visit({"foot_length", units::metres, extremity}, self.foot_length);
        visit({"eyes_ahead", units::metres, offset}, self.eyes_ahead);
        visit({"shoulders_ahead", units::metres, offset}, self.shoulders_ahead);
        visit({"hips_ahead", units::metres, offset}, self.hips_ahead);
    }
};

namespace detail {

inline VrProportions scaled_by(VrProportions proportions, float factor) {
    visit_fields(proportions, [factor](const Field&, float& value) { value *= factor; });
    return proportions;
}

/// Each joint must be a centimetre or more above the one that carries it.
inline Error validate_joint_order(const Space& space, const VrProportions& size) {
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
        if (rule.gap < from_si(space, 0.01f)) {
            return {ErrorCode::contradiction, rule.field, rule.reason};
        }
    }
    return {};
}

} // namespace detail
} // namespace whipcord
