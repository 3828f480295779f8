// Hangs the neck, chest and pelvis from the head: a formula for crouching, corrected by the fitted regression.
//
// A lean is a level vector that points the way a bone tips from upright, and is as long as the angle in radians.
#pragma once

#include "../../../core/pose.hpp"
#include "../../../core/rotation.hpp"
#include "../../../core/scalar.hpp"
#include "../../../core/vector.hpp"
#include "../../body_proportions.hpp"
#include "../../body_state.hpp"
#include "../../tracking.hpp"
#include "room.hpp"
#include "torso_heading.hpp"
#include "torso_regression.hpp"

#include <cstddef>

namespace whipcord::detail::vr {

/// Everything that the torso is estimated from.
struct TorsoCues {
    VrProportions size{}; ///< In metres.
    KnownJoints joints{};
    VrMotionState motion{};
    VrHeadingState heading{};
    float crouch = 0.0f;
};

/// In the heading's axes.
struct TorsoShape {
    glm::vec3 neck_lean{0.0f};  ///< Of the line from chest to head.
    glm::vec3 chest_lean{0.0f}; ///< Of the rib cage.
    glm::vec3 spine_lean{0.0f}; ///< Of the line from pelvis to chest.
    float chest_twist = 0.0f;
    float pelvis_twist = 0.0f;
    VrPair<glm::vec3> foot_offsets{glm::vec3(0.0f), glm::vec3(0.0f)}; ///< From the usual stance.
};

struct Torso {
    Pose pelvis{};
    Pose chest{};
    Pose neck{};
    Pose head{};
    glm::quat hips_heading = identity_rotation();
};

inline glm::quat tipped_by(const glm::vec3& lean) { return rotation_from_vector(cross(up(), lean)); }

/// The head's own orientation enters only through its tilt, so a glance changes nothing here.
inline TorsoFeatures torso_features(const TorsoCues& cues, VrSide side) {
    const auto seen = [&](const glm::vec3& v) { return as_right(side, unrotate(cues.heading.torso, v)); };
    const float per_height = 1.0f / cues.size.eye_height;
    const Pose& head = cues.joints.head;
    const auto hand_place = [&](VrSide which) {
        return seen(cues.joints.wrists[which].position - head.position) * per_height;
    };
    const auto fingers = [&](VrSide which) {
        return seen(rotate(cues.joints.wrists[which].rotation, rightward() * sign_of(which)));
    };
    const glm::vec3 velocity = seen(cues.motion.head.velocity) * per_height;
    const glm::vec3 sway = seen(cues.motion.head.velocity - cues.motion.slow_head.velocity) * per_height;
    const float nod = rotate(head.rotation, ahead()).y;
    TorsoFeatures features{1.0f,
                           cues.crouch,
                           cues.crouch / (cues.crouch + 0.1f),
                           nod,
                           nod * cues.crouch,
                           rotate(head.rotation, up()).y,
                           rotate(head.rotation, rightward()).y * sign_of(side),
                           yaw_between(cues.heading.torso, cues.heading.gaze) * sign_of(side),
                           cues.heading.turn_rate * sign_of(side),
                           sway.x,
                           sway.z};
    std::size_t next = 11;
    for (const glm::vec3& v :
         {velocity, hand_place(side), hand_place(opposite(side)), fingers(side), fingers(opposite(side))}) {
        features[next++] = v.x;
        features[next++] = v.y;
        features[next++] = v.z;
    }
    return features;
}

/// The formula alone: a crouch leans the back, quickly at first, and a nod takes the neck with it. Someone who looks
/// ahead is squatting; someone who looks down is bending over.
inline TorsoShape crouched_shape(const TorsoCues& cues) {

    const float bend = mix(1.5f, 3.0f, smooth_step(0.0f, 0.4f, cues.motion.looking_down.value));
    const glm::vec3 lean = ahead() * minimum(bend * cues.crouch / (cues.crouch + 0.35f), 0.5f * pi);
    const glm::vec3 crown =
        unrotate(heading_of_head(cues.joints.head.rotation), rotate(cues.joints.head.rotation, up()));
    TorsoShape shape;
    shape.neck_lean = lean + level(crown) * 0.17f;
    shape.chest_lean = lean;
    shape.spine_lean = lean;
    return shape;
}

/// Each correction is bounded, so that the formula rules wherever the regression is out of its depth.
inline TorsoShape estimate_shape(const BodyModel& model, const TorsoCues& cues) {
    const VrPair<TorsoOutputs> said{model.torso(torso_features(cues, VrSide::left)),
                                    model.torso(torso_features(cues, VrSide::right))};
    const auto sideways = [&](TorsoOutput output) { return 0.5f * (said.right[output] - said.left[output]); };
    const auto lean = [&](TorsoOutput x, TorsoOutput z) {
        return limit_length({sideways(x), 0.0f, 0.5f * (said.right[z] + said.left[z])}, 0.7f);
    };
    TorsoShape shape = crouched_shape(cues);
    shape.neck_lean += lean(neck_lean_x, neck_lean_z);
    shape.chest_lean += lean(chest_lean_x, chest_lean_z);
    shape.spine_lean += lean(spine_lean_x, spine_lean_z);
    shape.chest_twist = clamped(sideways(chest_twist), -0.9f, 0.9f);
    shape.pelvis_twist = clamped(sideways(pelvis_twist), -0.9f, 0.9f);
    for (const VrSide side : vr_sides) {
        // A foot never crosses to the other's side.
        const glm::vec3 offset(maximum(said[side][foot_offset_x], -0.02f), 0.0f, said[side][foot_offset_z]);
        shape.foot_offsets[side] = as_right(side, limit_length(offset, 0.2f)) * cues.size.eye_height;
    }
    return shape;
}

/// The angle from upright at which a bone of that length spans that height.
inline float lean_to_span(float height, float bone) {
    const float cosine = saturate(height / bone);
    return arctangent(safe_sqrt(1.0f - square(cosine)), cosine);
}

/// Leans a bone that hangs from `top` at least far enough to keep its lower end above `lowest`.
inline glm::vec3 kept_off_floor(const glm::vec3& lean, float top, float bone, float lowest) {
    const float least = lean_to_span(top - lowest, bone);
    return length(lean) < least ? normalise_or(lean, ahead()) * least : lean;
}

/// Bones keep their lengths: the body gets lower by leaning, which takes the pelvis back, and by bending its knees.
inline Torso hang_torso(const VrProportions& size, const Pose& head, const glm::quat& heading, TorsoShape shape) {
    const float neck = size.head_height - size.chest_height;
    const float spine = size.chest_height - size.pelvis_height;
    const float lowest = size.pelvis_height - size.hip_height + 0.12f * stature(size);
    const auto turned = [&](const glm::vec3& lean, float twist) {
        return compose(heading, compose(tipped_by(lean), turn_by(twist)));
    };
    Torso torso;
    torso.head = head;
    shape.neck_lean = kept_off_floor(shape.neck_lean, head.position.y, neck, lowest);
    const glm::quat neck_rotation = turned(shape.neck_lean, shape.chest_twist);
    const glm::vec3 neck_up = rotate(neck_rotation, up());
    torso.neck = {head.position - neck_up * (size.head_height - size.neck_height),
                  mix(neck_rotation, head.rotation, 0.3f)};
    torso.chest.position = head.position - neck_up * neck;

    // Leaning further than this would lift the pelvis above the reach of the legs.
    const float most = maximum(lean_to_span(torso.chest.position.y - size.pelvis_height, spine), 0.27f);
    const glm::vec3 lean = kept_off_floor(limit_length(shape.spine_lean, most), torso.chest.position.y, spine, lowest);
    torso.chest.rotation = turned(shape.chest_lean + (lean - shape.spine_lean), shape.chest_twist);
    torso.pelvis = {torso.chest.position - rotate(turned(lean, 0.0f), up()) * spine,
                    turned(lean * 0.6f, shape.pelvis_twist)};
    torso.hips_heading = compose(heading, turn_by(shape.pelvis_twist));
    return torso;
}

/// A seated back points from the seat to the head. The seat slides only when the back is too short to span that.
inline TorsoShape seated_shape(const TorsoCues& cues, float seated_eye_height, float chest_twist, glm::vec3& seat) {
    const VrProportions& size = cues.size;
    const glm::vec3 head = cues.joints.head.position;
    const float back = size.head_height - size.pelvis_height;
    const float rise = clamped(head.y - (seated_eye_height - size.eye_height + size.pelvis_height), 0.0f, back);
    const glm::vec3 out = limit_length(level(head) - seat, safe_sqrt(square(back) - square(rise)) + 0.2f * back);
    seat = level(head) - out;
    const glm::vec3 lean = unrotate(cues.heading.torso, normalise(out)) * arctangent(length(out), rise + 0.01f * back);
    return {lean, lean, lean, chest_twist};
}

} // namespace whipcord::detail::vr
