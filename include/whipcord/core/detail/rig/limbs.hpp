// Tells legs from arms, finds which way is up, and picks the joints of each limb from the path along it.
#pragma once

#include "../../rig_joints.hpp"
#include "survey.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace whipcord::detail {

/// A bone shorter than this fraction of its limb is a link or a pivot, and not one of the limb's main bones.
inline constexpr float main_bone_fraction = 0.1f;

/// An ankle is below this fraction of its leg's height. A dog's hock is at about 0.31, and a toy's ankle at 0.25.
inline constexpr float ankle_height_fraction = 0.28f;

inline JointPath::const_iterator first_named(const RigSurvey& survey, const JointPath& path, JointWord word) {
    return std::find_if(path.begin(), path.end(),
                        [&](int joint) { return survey.has(joint, word) && !survey.has(joint, JointWord::twist); });
}

inline bool any_named(const RigSurvey& survey, const JointPath& path, JointWord word) {
    return first_named(survey, path, word) != path.end();
}

inline Range heights_of(const RigSurvey& survey, const JointPath& path, const glm::vec3& up) {
    Range heights{max_magnitude, -max_magnitude};
    for (const int joint : path) {
        const float height = dot(survey[joint].position, up);
        heights = {minimum(heights.low, height), maximum(heights.high, height)};
    }
    return heights;
}

inline bool is_named_leg(const RigSurvey& survey, const JointPath& limb) {
    return any_named(survey, limb, JointWord::leg) && !survey.has(limb[0], JointWord::foot);
}

/// The limbs that would stand on the floor if `up` were up.
inline std::vector<JointPath> standing_limbs(const RigSurvey& survey, const std::vector<JointPath>& limbs,
                                             const glm::vec3& up) {
    constexpr float floor_fraction = 0.2f;  // Of its height. A paw's last joint may be this far above the floor.
    constexpr float length_fraction = 0.4f; // Of the longest limb. Shorter ones are jaws, or controls.
    float floor = max_magnitude;
    float longest = 0.0f;
    bool only_arms = true;
    for (const JointPath& limb : limbs) {
        floor = minimum(floor, heights_of(survey, limb, up).low);
        longest = maximum(longest, survey[limb[0]].reach);
        only_arms = only_arms && any_named(survey, limb, JointWord::arm);
    }
    std::vector<JointPath> on_floor;
    for (const JointPath& limb : limbs) {
        const Range heights = heights_of(survey, limb, up);
        const float height = heights.high - floor;
        if (!only_arms && heights.low - floor < floor_fraction * height &&
            height > floor_fraction * survey[limb[0]].reach && dot(survey.offset(limb.back(), limb[0]), up) > 0.0f &&
            survey[limb[0]].reach > length_fraction * longest) {
            on_floor.push_back(limb);
        }
    }
    std::vector<JointPath> legs;
    for (const JointPath& limb : on_floor) {
        const auto is_below = [&](const JointPath& other) { // An ape's arms reach the floor, and are still arms.
            const glm::vec3 apart = survey.offset(other[0], limb[0]);
            return dot(apart, up) >
                   maximum(length(project_on_plane(apart, up)), floor_fraction * survey[limb[0]].reach);
        };
        if (is_named_leg(survey, limb) || std::none_of(on_floor.begin(), on_floor.end(), is_below)) {
            legs.push_back(limb);
        }
    }
    return legs;
}

/// The limbs that stand on the floor, and those that are named as legs. But if two stand, what is too short to
/// reach their floor is an arm, as the "front leg" of a dinosaur is.
inline std::vector<JointPath> legs_among(const RigSurvey& survey, const std::vector<JointPath>& limbs,
                                         const glm::vec3& up) {
    std::vector<JointPath> legs = standing_limbs(survey, limbs, up);
    float floor = max_magnitude;
    for (const JointPath& leg : legs) {
        floor = minimum(floor, heights_of(survey, leg, up).low);
    }
    const bool biped = legs.size() == 2;
    for (const JointPath& limb : limbs) {
        const bool is_arm = biped && dot(survey[limb[0]].position, up) - floor > survey[limb[0]].reach;
        if (is_named_leg(survey, limb) && !is_arm && std::find(legs.begin(), legs.end(), limb) == legs.end()) {
            legs.push_back(limb);
        }
    }
    return legs;
}

inline std::size_t find_ankle(const RigSurvey& survey, const JointPath& path, const glm::vec3& up, bool biped) {
    constexpr float named_height_fraction = 0.4f; // A joint that is named as the foot is believed up to this height.
    const Range heights = heights_of(survey, path, up);
    const auto below = [&](std::size_t i, float fraction) {
        return dot(survey[path[i]].position, up) <= mix(heights.low, heights.high, fraction);
    };
    const auto is_foot = [&](std::size_t i) {
        return survey.has(path[i], JointWord::foot) && !survey.has(path[i], JointWord::twist);
    };
    for (std::size_t i = 2; i < path.size(); ++i) {
        const bool named = is_foot(i) && (below(i, named_height_fraction) || i + 1 == path.size() || !is_foot(i + 1));
        if (survey[path[i]].loose || (biped && named)) {
            return i;
        }
    }
    std::size_t ankle = path.size() - 1;
    while (ankle > 2 && below(ankle - 1, ankle_height_fraction)) {
        --ankle;
    }
    while (ankle + 1 < path.size() && survey.has(path[ankle], JointWord::twist)) {
        ++ankle;
    }
    return ankle;
}

/// The direction along which the most leg stands on the floor. A model is nearly always built along an axis, and
/// usually with its floor at zero.
inline glm::vec3 find_up(const RigSurvey& survey, const std::vector<JointPath>& limbs, const glm::vec3& across) {
    constexpr float across_cosine = 0.5f;    // Up is not within 60 degrees of left or right.
    constexpr float off_axis_cosine = 0.85f; // Two legs that slant by more than 32 degrees are believed.
    constexpr float at_zero = 0.1f;          // Of a leg's length.
    constexpr float for_zero = 1.5f;
    glm::vec3 best(0.0f, 1.0f, 0.0f);
    float best_score = 0.0f;
    const auto consider = [&](const glm::vec3& up) {
        float score = 0.0f;
        for (const JointPath& leg : standing_limbs(survey, limbs, up)) {
            // A spider's legs rise and then fall, so what counts is the fall from the highest joint.
            const float end = dot(survey[leg.back()].position, up);
            const float fall = heights_of(survey, leg, up).high - end;
            score += fall * (is_named_leg(survey, leg) ? 2.0f : 1.0f) *
                     (std::fabs(end) < at_zero * survey[leg[0]].reach ? for_zero : 1.0f);
        }
        if (std::fabs(dot(up, across)) < across_cosine && score > best_score) {
            best = up;
            best_score = score;
        }
    };
    for (const glm::vec3& axis : JointFrame().axes) {
        consider(axis);
        consider(glm::vec3(0.0f) - axis);
    }
    const std::vector<JointPath> legs = legs_among(survey, limbs, best);
    glm::vec3 rise(0.0f);
    for (const JointPath& leg : legs) {
        rise += survey.offset(leg[find_ankle(survey, leg, best, true)], leg[0]);
    }
    rise = normalise_or(project_on_plane(rise, across), best);
    return legs.size() == 2 && dot(rise, best) < off_axis_cosine ? rise : best;
}

/// The path without twist bones, further segments of a bone, and joints that sit on the next one.
inline JointPath bending_joints(const RigSurvey& survey, const JointPath& path) {
    constexpr float same_place = 1e-3f; // As a fraction of the limb's length.
    JointPath joints;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
        const int joint = path[i];
        const bool segment = !joints.empty() && survey.has(joint, JointWord::deform) &&
                             survey[joint].name.same_stem(survey[joints.back()].name);
        const bool has_bone = length(survey.offset(joint, path[i + 1])) > same_place * survey[path[0]].reach;
        const bool pivots = survey.has(path[i + 1], JointWord::twist); // Its bone goes on through the twist bone.
        if (!survey.has(joint, JointWord::twist) && !segment && (has_bone || pivots)) {
            joints.push_back(joint);
        }
    }
    joints.push_back(path.back());
    return joints;
}

/// Takes out what is not a main bone until three or four joints are left, from hip to ankle.
inline void keep_main_bones(const RigSurvey& survey, JointPath& joints, const glm::vec3& across) {
    constexpr float straight_angle = 0.03f; // Radians. A joint that bends less at rest only divides a bone.
    constexpr float sideways_cosine = 0.4f; // A short first bone that points this much sideways is part of the pelvis.
    const auto bone = [&](std::size_t i) { return survey.offset(joints[i], joints[i + 1]); };
    const auto drop = [&](std::size_t i) { joints.erase(joints.begin() + static_cast<std::ptrdiff_t>(i)); };
    const float total = survey[joints[0]].reach - survey[joints.back()].reach;
    while (joints.size() > 3 && !survey.has(joints[0], JointWord::thigh)) {
        const float outwards = std::fabs(dot(normalise(bone(0)), across));
        const bool sideways = outwards > sideways_cosine && 2.0f * length(bone(0)) < length(bone(1));
        // An animal's true thigh may be named only "leg", above an "upper leg" and a "lower leg".
        const bool true_thigh = survey.has(joints[0], JointWord::leg) && !survey.has(joints[0], JointWord::arm) &&
                                outwards < sideways_cosine;
        if (!sideways && !survey.has(joints[0], JointWord::girdle) &&
            (true_thigh || !any_named(survey, joints, JointWord::thigh)) &&
            length(bone(0)) > main_bone_fraction * total) {
            break;
        }
        drop(0);
    }
    while (joints.size() > 3) {
        // Of the joints that could go, the one furthest from the middle of the leg goes first.
        std::size_t spare = 0;
        float furthest = -1.0f;
        for (std::size_t i = 1; i + 1 < joints.size(); ++i) {
            const float off_centre = std::fabs(length(survey.offset(joints[0], joints[i])) -
                                               length(survey.offset(joints[i], joints.back())));
            const bool minor =
                angle_between(bone(i - 1), bone(i)) < straight_angle || length(bone(i)) < main_bone_fraction * total;
            if (minor && !survey.has(joints[i], JointWord::knee) && off_centre > furthest) {
                spare = i;
                furthest = off_centre;
            }
        }
        if (spare == 0 && joints.size() == 4) {
            break;
        }
        drop(spare);
    }
}

/// The first joint beyond the ankle that is no higher than it, or better one that is named as a toe.
inline int find_toe(const RigSurvey& survey, int ankle, const glm::vec3& up) {
    int toe = no_joint;
    for (const int child : survey[ankle].children) {
        const JointPath path = survey.longest_path(child);
        if (const auto named = first_named(survey, path, JointWord::toe); named != path.end()) {
            return *named;
        }
        const glm::vec3 bone = survey.offset(ankle, child);
        if (toe == no_joint && dot(bone, up) < 0.0f && !survey.has(child, JointWord::marker)) {
            toe = child;
        }
    }
    return toe;
}

inline LegJoints leg_along(const RigSurvey& survey, JointPath path, const RigJoints& axes, bool biped) {
    path.resize(find_ankle(survey, path, axes.up, biped) + 1);
    JointPath joints = bending_joints(survey, path);
    LegJoints leg;
    leg.hip = joints.front();
    if (joints.size() >= 3) {
        keep_main_bones(survey, joints, axes.left);
        leg = {joints[0], joints[1], joints.back(), find_toe(survey, joints.back(), axes.up),
               joints.size() == 4 ? joints[2] : no_joint};
    }
    return leg;
}

/// The elbow is the joint with that name, or else the one between the two longest bones that are alike.
inline ArmJoints arm_along(const RigSurvey& survey, const JointPath& path) {
    const JointPath joints = bending_joints(survey, path);
    const JointWord word = any_named(survey, joints, JointWord::elbow) ? JointWord::elbow : JointWord::knee;
    auto elbow = static_cast<std::size_t>(first_named(survey, joints, word) - joints.begin());
    if (elbow == 0 || elbow == joints.size()) {
        constexpr float collarbone_handicap = 0.5f; // A long arm's first bone is its collarbone, however long.
        float best = 0.0f;
        elbow = 0;
        for (std::size_t i = 1; i + 1 < joints.size(); ++i) {
            const float score = length(survey.offset(joints[i - 1], joints[i])) *
                                length(survey.offset(joints[i], joints[i + 1])) * (i == 1 ? collarbone_handicap : 1.0f);
            elbow = score > best ? i : elbow;
            best = maximum(best, score);
        }
    }
    if (elbow == 0) {
        return {};
    }
    const JointPath beyond(std::find(path.begin(), path.end(), joints[elbow]) + 1, path.end());
    const auto hand = first_named(survey, beyond, JointWord::hand);
    int next = elbow + 1 < joints.size() ? joints[elbow + 1] : no_joint;
    for (auto joint = beyond.rbegin(); joint != beyond.rend() && next != no_joint; ++joint) {
        // The hand is the first of the joints that share its place.
        next = length_squared(survey.offset(*joint, next)) <= 0.0f && !survey.has(*joint, JointWord::twist) ? *joint
                                                                                                            : next;
    }
    return {elbow >= 2 ? joints[0] : no_joint, joints[elbow - 1], joints[elbow], hand != beyond.end() ? *hand : next};
}

} // namespace whipcord::detail
