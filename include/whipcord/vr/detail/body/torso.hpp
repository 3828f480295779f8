// Hangs the neck, chest and pelvis from the head: a formula for crouching, corrected by the fitted regression.
//
// A lean is a horizontal vector that points the way a bone tips from upright, and is as long as the angle in radians.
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
    glm::vec3 chest_lean{0.0f}; ///< Of the line from chest to head.
    glm::vec3 spine_lean{0.0f}; ///< Of the line from pelvis to chest.
    float chest_twist = 0.0f;
    float pelvis_twist = 0.0f;
    VrPair<glm::vec3> foot_offsets{glm::vec3(0.0f), glm::vec3(0.0f)}; ///< From the usual stance.
};

/// The rotations of the torso's bones. With the head, they give every joint's position.
struct TorsoTurns {
    glm::quat pelvis = identity_rotation();
    glm::quat chest = identity_rotation();
    glm::quat neck = identity_rotation();
    glm::quat hips_heading = identity_rotation();
};

struct Torso {
    Pose pelvis{};
    Pose chest{};
    Pose neck{};
    Pose head{};
    glm::quat hips_heading = identity_rotation();
    glm::quat lower_back = identity_rotation();
};

inline TorsoTurns mix(const TorsoTurns& from, const TorsoTurns& to, float fraction) {
    return {mix(from.pelvis, to.pelvis, fraction), mix(from.chest, to.chest, fraction),
            mix(from.neck, to.neck, fraction), mix(from.hips_heading, to.hips_heading, fraction)};
}

/// Metres from the floor to the hip joints of someone who sits on it.
inline constexpr float sitting_hips = 0.1f;

/// The height of the pelvis of someone who sits on the floor.
inline float lowest_pelvis(const VrProportions& size) {
    return size.pelvis_height - size.hip_height + sitting_hips * stature(size);
}

inline glm::quat tipped_by(const glm::vec3& lean) { return rotation_from_vector(cross(up(), lean)); }

/// The head's own orientation enters only through its tilt, so a glance changes nothing here.
inline TorsoFeatures torso_features(const TorsoCues& cues, VrSide side) {
    constexpr float first_dip = 0.1f; // The crouch of a bent knee, over which the posture changes most.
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
                           cues.crouch / (cues.crouch + first_dip),
                           nod,
                           nod * cues.crouch,
                           rotate(head.rotation, up()).y,
                           rotate(head.rotation, rightward()).y * sign_of(side),
                           yaw_between(cues.heading.torso, cues.heading.gaze) * sign_of(side),
                           cues.heading.turn_rate * sign_of(side),
                           sway.x,
                           sway.z};
    constexpr std::size_t vector_count = 5;
    std::size_t next = torso_feature_count - 3 * vector_count;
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
    // The lean in radians is bend * crouch / (crouch + half_way_crouch), matched to motion capture.
    constexpr float squat_bend = 1.5f;
    constexpr float stoop_bend = 3.0f;
    constexpr float half_way_crouch = 0.35f;
    constexpr Range stooping{0.0f, 0.4f}; // Of `looking_down`.
    constexpr float nod_fraction = 0.17f; // Of the head's tilt, which the upper back takes.
    const float bend = mix(squat_bend, stoop_bend, ramp(stooping, cues.motion.looking_down.value));
    const glm::vec3 lean = ahead() * minimum(bend * cues.crouch / (cues.crouch + half_way_crouch), 0.5f * pi);
    const glm::vec3 crown =
        unrotate(heading_of_head(cues.joints.head.rotation), rotate(cues.joints.head.rotation, up()));
    return {lean + level(crown) * nod_fraction, lean};
}

/// Each correction is bounded, so that the formula rules wherever the regression is out of its depth.
inline TorsoShape estimate_shape(const BodyModel& model, const TorsoCues& cues) {
    constexpr float max_lean = 0.7f;    // Radians.
    constexpr float max_twist = 0.9f;   // Radians, which is about all that a spine has.
    constexpr float max_offset = 0.2f;  // Eye heights: a wide stance.
    constexpr float max_inward = 0.02f; // Eye heights, so that a foot never crosses to the other's side.
    const VrPair<TorsoOutputs> said{model.torso(torso_features(cues, VrSide::left)),
                                    model.torso(torso_features(cues, VrSide::right))};
    const auto sideways = [&](TorsoOutput output) { return 0.5f * (said.right[output] - said.left[output]); };
    const auto lean = [&](TorsoOutput x, TorsoOutput z) {
        return limit_length({sideways(x), 0.0f, 0.5f * (said.right[z] + said.left[z])}, max_lean);
    };
    TorsoShape shape = crouched_shape(cues);
    shape.chest_lean += lean(chest_lean_x, chest_lean_z);
    shape.spine_lean += lean(spine_lean_x, spine_lean_z);
    shape.chest_twist = clamped(sideways(chest_twist), -max_twist, max_twist);
    shape.pelvis_twist = clamped(sideways(pelvis_twist), -max_twist, max_twist);
    for (const VrSide side : vr_sides) {
        const glm::vec3 offset(maximum(said[side][foot_offset_x], -max_inward), 0.0f, said[side][foot_offset_z]);
        shape.foot_offsets[side] = as_right(side, limit_length(offset, max_offset)) * cues.size.eye_height;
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

/// The body gets lower by leaning, which takes the pelvis back, and by bending its knees.
inline TorsoTurns turns_for(const VrProportions& size, const Pose& head, const glm::quat& heading,
                            const TorsoShape& shape) {
    constexpr float free_lean = 0.27f; // Radians. This much lifts the pelvis by only a centimetre.
    const float upper = size.head_height - size.chest_height;
    const float lower = size.chest_height - size.pelvis_height;
    const auto turned = [&](const glm::vec3& lean, float twist) {
        return compose(heading, compose(tipped_by(lean), turn_by(twist)));
    };
    const glm::quat chest =
        turned(kept_off_floor(shape.chest_lean, head.position.y, upper, lowest_pelvis(size)), shape.chest_twist);
    const float chest_height = head.position.y - rotate(chest, up()).y * upper;

    // Leaning further than this would lift the pelvis above the reach of the legs.
    const float most = maximum(lean_to_span(chest_height - size.pelvis_height, lower), free_lean);
    const glm::vec3 lean =
        kept_off_floor(limit_length(shape.spine_lean, most), chest_height, lower, lowest_pelvis(size));
    return {turned(lean, shape.pelvis_twist), chest, chest, compose(heading, turn_by(shape.pelvis_twist))};
}

/// Every bone keeps its length, and lies along its own rotation's Y axis.
inline Torso hang_torso(const VrProportions& size, const Pose& head, const TorsoTurns& turns) {
    constexpr float neck_twist = 0.3f; // The fraction of the head's turn that the base of the neck takes.
    const auto hung = [](const Pose& from, const glm::quat& rotation, float bone) {
        return Pose{from.position - rotate(rotation, up()) * bone, rotation};
    };
    const glm::vec3 ears = unrotate(turns.neck, rotate(head.rotation, rightward()));
    const Pose neck =
        hung(head, compose(turns.neck, turn_by(-neck_twist * ears.z)), size.head_height - size.neck_height);
    const Pose chest = hung(neck, turns.chest, size.neck_height - size.chest_height);
    const Pose pelvis = hung(chest, turns.pelvis, size.chest_height - size.pelvis_height);
    return {pelvis, chest, neck, head, turns.hips_heading, turns.pelvis};
}

/// How much the neck may lengthen or shorten. It takes up the error of a calibration.
inline float neck_slack(const VrProportions& size) {
    constexpr float fraction = 0.05f; // Of a leg: 4 cm, which is also how far a walker's head dips in a stride.
    return fraction * leg_length(size);
}

/// The neck gives a little before the heels leave the floor, since no calibration is exact. It gives more to a
/// joystick, whose walker's head does not dip with each stride as a real one's does. `walking` is from 0 to 1.
inline Torso with_neck_stretched(const VrProportions& size, Torso torso, float walking) {
    constexpr Range jumping{0.6f, 3.0f}; // The pelvis's rise in slacks, over which the neck lets go again.
    const float slack = neck_slack(size);
    const float rise = torso.pelvis.position.y - size.pelvis_height;
    const float dip = clamped(rise + walking * slack, 0.0f, slack) * (1.0f - ramp(jumping, rise / slack));
    for (Pose* joint : {&torso.pelvis, &torso.chest, &torso.neck}) {
        joint->position.y -= dip;
    }
    return torso;
}

/// Bends a torso to join its head to a tracked pelvis. One that is too far or too near is moved along the back.
inline Torso with_pelvis_at(const VrProportions& size, const Torso& estimate, const Pose& pelvis) {
    constexpr float pelvis_weight = 0.35f; // The fraction of the pelvis's own tilt that the lower back follows.
    const glm::vec3 head = estimate.head.position;
    const auto aim = [](const glm::vec3& from, const glm::vec3& to) {
        return rotation_between(normalise_or(from, up()), normalise_or(to, up()));
    };
    const glm::quat whole = aim(head - estimate.pelvis.position, head - pelvis.position);
    Torso torso = estimate;
    torso.lower_back = mix(compose(whole, estimate.lower_back), pelvis.rotation, pelvis_weight);
    const glm::vec3 chest = pelvis.position + rotate(torso.lower_back, up()) * (size.chest_height - size.pelvis_height);
    const glm::quat upper = compose(aim(rotate(whole, head - estimate.chest.position), head - chest), whole);

    const float rigid = size.head_height - size.chest_height;
    const float estimated = distance(head, estimate.chest.position);
    const float gap = distance(head, chest);
    const float spanned = clamped(gap, estimated - neck_slack(size), maximum(rigid + neck_slack(size), estimated));
    const glm::vec3 shift = normalise_or(head - chest, up()) * (gap - spanned);
    torso.pelvis = {pelvis.position + shift, pelvis.rotation};
    torso.chest = {chest + shift, compose(upper, estimate.chest.rotation)};
    torso.neck = {torso.chest.position + rotate(upper, estimate.neck.position - estimate.chest.position),
                  compose(upper, estimate.neck.rotation)};
    const float turn = yaw_between(heading_of_head(estimate.pelvis.rotation), heading_of_head(pelvis.rotation));
    torso.hips_heading = compose(turn_by(turn), estimate.hips_heading);
    return torso;
}

/// A seated back points from the seat to the head. The seat slides only when the back is too short to span that.
inline TorsoShape seated_shape(const TorsoCues& cues, float seated_eye_height, float chest_twist, glm::vec3& seat) {
    constexpr float sway = 0.2f;        // Backs that an upright head moves without sliding the seat.
    constexpr float least_rise = 0.01f; // Backs. It keeps the lean defined when the head is on the seat.
    const VrProportions& size = cues.size;
    const glm::vec3 head = cues.joints.head.position;
    const float back = back_length(size);
    const float rise = clamped(head.y - (seated_eye_height - size.eye_height + size.pelvis_height), 0.0f, back);
    const glm::vec3 out = limit_length(level(head) - seat, horizontal_span(back, rise) + sway * back);
    seat = level(head) - out;
    const glm::vec3 lean =
        unrotate(cues.heading.torso, normalise(out)) * arctangent(length(out), rise + least_rise * back);
    return {lean, lean, chest_twist};
}

} // namespace whipcord::detail::vr
