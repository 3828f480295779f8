// The size of the body.
#pragma once

#include "../core/error.hpp"
#include "../core/space.hpp"
#include "../core/unit.hpp"
#include "../core/validate.hpp"

#include <array>
#include <cstddef>

namespace whipcord {

/// The size of the body, standing in a T-pose. The defaults are a person 1.75 m tall.
///
/// Heights are from the floor, and each joint is at least 1 cm above the one that carries it.
struct VrProportions {
    float eye_height = 1.64f;       ///< The height of the eyes: 0.6 to 2.6 m.
    float head_height = 1.56f;      ///< The height of the joint that the head nods on: 0.2 to 2.6 m.
    float neck_height = 1.46f;      ///< The height of the base of the neck: 0.2 to 2.6 m.
    float shoulder_height = 1.41f;  ///< The height of the shoulder joints: 0.2 to 2.6 m.
    float chest_height = 1.3f;      ///< The height of the joint that turns the rib cage: 0.2 to 2.6 m.
    float pelvis_height = 1.0f;     ///< The height of the base of the spine: 0.2 to 2.6 m.
    float hip_height = 0.92f;       ///< The height of the hip joints: 0.2 to 2.6 m.
    float knee_height = 0.5f;       ///< The height of the knees: 0.1 to 1 m.
    float ankle_height = 0.08f;     ///< The height of the ankles: 0.01 to 0.3 m.
    float shoulder_width = 0.36f;   ///< The distance between the shoulder joints: 0.05 to 0.8 m.
    float hip_width = 0.18f;        ///< The distance between the hip joints: 0.05 to 0.8 m.
    float upper_arm_length = 0.29f; ///< The distance from the shoulder to the elbow: 0.05 to 0.8 m.
    float forearm_length = 0.25f;   ///< The distance from the elbow to the wrist: 0.05 to 0.8 m.
    float hand_length = 0.075f;     ///< The distance from the wrist to the middle of the fist: 0.01 to 0.3 m.
    float foot_length = 0.15f;      ///< The distance from under the ankle to where the toes bend: 0.01 to 0.3 m.
    float eyes_ahead = 0.09f;       ///< How far the eyes are ahead of the head joint: -0.2 to 0.2 m.
    float shoulders_ahead = 0.0f;   ///< How far the shoulder joints are ahead of the spine: -0.2 to 0.2 m.
    float hips_ahead = 0.0f;        ///< How far the hip joints are ahead of the spine: -0.2 to 0.2 m.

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

} // namespace detail
} // namespace whipcord
