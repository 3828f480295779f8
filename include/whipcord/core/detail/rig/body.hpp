// Puts a creature together from its limbs: which way it faces, the order of its legs, and its trunk.
#pragma once

#include "../../rig_finder.hpp"
#include "limbs.hpp"
#include "survey.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace whipcord::detail {

/// The joint nearest to the root that has this word, is on the centre line and hangs from `ancestor`, if one is given.
inline int central_joint(const SkeletonView& skeleton, const RigSurvey& survey, JointWord word, int ancestor) {
    for (const int joint : survey.order()) {
        const SurveyedJoint& at = survey[joint];
        if (at.in_body && at.name.has(word) && at.name.side() == 0 && !at.name.has(JointWord::twist) &&
            (ancestor == no_joint || descends_from(skeleton, joint, ancestor))) {
            return joint;
        }
    }
    return no_joint;
}

inline int ancestor_of_hips(const SkeletonView& skeleton, Span<const LegJoints> legs) {
    int ancestor = legs.empty() ? no_joint : legs[0].hip;
    for (const LegJoints& leg : legs) {
        ancestor = leg.hip == no_joint ? ancestor : common_ancestor(skeleton, ancestor, leg.hip);
    }
    return ancestor;
}

/// Positive if the creature faces along `ahead`, negative if it faces the other way, and zero if nothing tells.
inline float facing(const SkeletonView& skeleton, const RigSurvey& survey, const std::vector<LegJoints>& legs,
                    const glm::vec3& ahead) {
    constexpr float clear_fraction = 0.02f; // Of a leg's length. A smaller offset may be chance.
    const int pelvis = ancestor_of_hips(skeleton, legs);
    const int head = central_joint(skeleton, survey, JointWord::head, pelvis);
    const int nose = head == no_joint ? no_joint : survey.longest_path(head).back();
    float toes = 0.0f;
    float body = 0.0f; // A skeleton's root is at its hind legs.
    float size = 0.0f;
    for (const LegJoints& leg : legs) {
        if (leg.ankle != no_joint) {
            toes += dot(survey.offset(leg.ankle, survey.longest_path(leg.ankle).back()), ahead);
            body += pelvis == no_joint ? 0.0f : dot(survey.offset(pelvis, nose == no_joint ? leg.hip : nose), ahead);
            size += survey[leg.hip].reach;
        }
    }
    const float evidence = legs.size() > 2 ? body : toes;
    return std::fabs(evidence) > clear_fraction * size ? evidence : 0.0f;
}

/// Lists the legs in pairs from the front. A leg that lacks its partner leaves a gap, which is reported later.
inline void add_legs(const RigSurvey& survey, std::vector<LegJoints> legs, RigJoints& rig) {
    const auto ahead = [&](const LegJoints& leg) {
        return dot(survey[leg.ankle == no_joint ? leg.hip : leg.ankle].position, rig.forward);
    };
    std::stable_sort(legs.begin(), legs.end(), [&](const auto& a, const auto& b) { return ahead(a) > ahead(b); });
    std::array<std::size_t, 2> next{0, 1};
    for (const LegJoints& leg : legs) {
        std::size_t& place = next[static_cast<std::size_t>(leg.side)];
        while (rig.legs.size() <= (place | 1U) && !rig.legs.full()) {
            LegJoints gap;
            gap.side = rig.legs.size() % 2 == 0 ? BodySide::left : BodySide::right;
            rig.legs.push_back(gap);
        }
        if (place < rig.legs.size()) {
            rig.legs[place] = leg;
        }
        place += 2;
    }
}

/// The arm is the longest limb on its side that is named as one. On a biped, one with no name will do.
inline ArmJoints find_arm(const RigSurvey& survey, const std::vector<JointPath>& limbs,
                          const std::vector<JointPath>& legs, const glm::vec3& up, int side) {
    constexpr float leg_fraction = 0.3f; // An arm with no name is at least this fraction of a leg's length.
    const JointPath* best = nullptr;
    const auto rank = [&](const JointPath& limb) {
        return std::make_pair(any_named(survey, limb, JointWord::arm), survey[limb[0]].reach);
    };
    for (const JointPath& limb : limbs) {
        const bool suits =
            rank(limb).first || (legs.size() == 2 && dot(survey.offset(legs[0][0], limb[0]), up) > 0.0f &&
                                 rank(limb).second > leg_fraction * survey[legs[0][0]].reach);
        if (suits && survey[limb[0]].side == side && std::find(legs.begin(), legs.end(), limb) == legs.end() &&
            (best == nullptr || rank(limb) > rank(*best))) {
            best = &limb;
        }
    }
    return best != nullptr ? arm_along(survey, *best) : ArmJoints();
}

enum class SideSource : std::uint8_t { names, shape };

/// Finds the axes, the legs and the arms.
inline RigJoints find_limbs(const SkeletonView& skeleton, RigSurvey& survey, const RigOptions& options,
                            SideSource source) {
    RigJoints rig;
    const glm::vec3 across = source == SideSource::names ? survey.sides_from_names() : survey.sides_from_shape();
    const std::vector<JointPath> limbs = survey.limbs();
    rig.up = length_squared(options.up) > 0.0f ? normalise(options.up) : find_up(survey, limbs, across);
    const auto horizontal = [&](const glm::vec3& v) {
        return normalise_or(project_on_plane(v, rig.up), any_perpendicular(rig.up));
    };
    const glm::vec3 positive_side = horizontal(snapped_to_axis(horizontal(across)));
    rig.left = positive_side;

    const std::vector<JointPath> paths = legs_among(survey, limbs, rig.up);
    std::vector<LegJoints> legs;
    legs.reserve(paths.size());
    for (const JointPath& path : paths) {
        legs.push_back(leg_along(survey, path, rig, paths.size() <= 2));
    }
    const float hand = options.handedness == Handedness::right ? 1.0f : -1.0f;
    rig.forward = cross(positive_side, rig.up) * hand;
    if (length_squared(options.forward) > 0.0f) {
        rig.forward = horizontal(options.forward);
    } else if (facing(skeleton, survey, legs, rig.forward) < 0.0f) {
        rig.forward = glm::vec3(0.0f) - rig.forward;
    }
    // Names say which side is the left even in a mirrored model.
    rig.left = cross(rig.up, rig.forward) * hand;
    const bool agrees = dot(rig.left, positive_side) >= 0.0f;
    const bool named = source == SideSource::names && length_squared(across) > 0.0f;
    rig.left = named && !agrees ? glm::vec3(0.0f) - rig.left : rig.left;
    const int left_side = source == SideSource::names || agrees ? 1 : -1;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        legs[i].side = survey[paths[i][0]].side == left_side ? BodySide::left : BodySide::right;
    }
    add_legs(survey, legs, rig);
    rig.left_arm = find_arm(survey, limbs, paths, rig.up, left_side);
    rig.right_arm = find_arm(survey, limbs, paths, rig.up, -left_side);
    return rig;
}

/// The longest branch on the centre line that leaves `joint` on the side of `towards` and carries no leg.
inline JointPath central_branch(const SkeletonView& skeleton, const RigSurvey& survey, const RigJoints& rig, int joint,
                                const glm::vec3& towards) {
    JointPath best;
    float furthest = 0.0f;
    for (const int child : survey[joint].children) {
        JointPath path = survey.longest_path(child);
        path.erase(std::find_if(path.begin(), path.end(), [&](int at) { return survey[at].side != 0; }), path.end());
        const bool has_leg = std::any_of(rig.legs.begin(), rig.legs.end(),
                                         [&](const LegJoints& leg) { return descends_from(skeleton, leg.hip, child); });
        if (!path.empty() && !has_leg && dot(survey.offset(joint, path.back()), towards) > furthest) {
            furthest = dot(survey.offset(joint, path.back()), towards);
            best = path;
        }
    }
    return best;
}

/// With no name to go by, the head is where the neck forks into eyes and jaw, or else the neck's last real joint.
inline int head_along(const RigSurvey& survey, const JointPath& path) {
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (survey[path[i]].children.size() > 1) {
            return path[i];
        }
    }
    const std::size_t count = path.size();
    const auto bone = [&](std::size_t end) { return length(survey.offset(path[end - 1], path[end])); };
    const bool ends_in_skull = count >= 3 && bone(count - 1) > bone(count - 2);
    if (count >= 2 && (ends_in_skull || survey.has(path.back(), JointWord::marker))) {
        return path[count - 2];
    }
    return path.empty() ? no_joint : path.back();
}

/// The joints below `top` down to `bottom`. If there are too many, they are taken at even steps.
inline JointChain chain_between(const SkeletonView& skeleton, const RigSurvey& survey, int top, int bottom) {
    JointPath path;
    for (int at = bottom; at != top && descends_from(skeleton, at, top); at = skeleton.parents[std::size_t(at)]) {
        if (!survey.has(at, JointWord::twist) || survey.has(at, JointWord::neck)) {
            path.push_back(at);
        }
    }
    JointChain chain;
    const std::size_t count = minimum(path.size(), max_chain_joints);
    for (std::size_t i = 0; i < count; ++i) {
        chain.insert(0, path[count > 1 ? i * (path.size() - 1) / (count - 1) : 0]);
    }
    return chain;
}

/// Finds the pelvis, spine, neck, head and tail that go with the limbs. A pelvis or a head that is set stays.
inline void find_trunk(const SkeletonView& skeleton, const RigSurvey& survey, RigJoints& rig) {
    const auto parent = [&](int joint) { return joint == no_joint ? no_joint : survey[joint].parent; };
    int chest = common_ancestor(skeleton, rig.left_arm.shoulder, rig.right_arm.shoulder);
    if (chest == no_joint && rig.legs.size() > 2) {
        chest = common_ancestor(skeleton, rig.legs[0].hip, rig.legs[1].hip);
    }
    if (rig.pelvis == no_joint) {
        rig.pelvis = ancestor_of_hips(skeleton, rig.legs);
        rig.pelvis = chest == no_joint ? rig.pelvis : common_ancestor(skeleton, rig.pelvis, chest);
        for (int at = rig.pelvis; at != no_joint; at = parent(at)) {
            if (survey.has(at, JointWord::pelvis) && !survey.has(at, JointWord::twist)) {
                rig.pelvis = at;
                break;
            }
        }
    }
    if (rig.head == no_joint) {
        rig.head = central_joint(skeleton, survey, JointWord::head, rig.pelvis);
    }
    if (const int base = chest != no_joint ? chest : rig.pelvis; rig.head == no_joint && base != no_joint) {
        const glm::vec3 towards = rig.legs.size() > 2 ? rig.up + rig.forward : rig.up;
        rig.head = head_along(survey, central_branch(skeleton, survey, rig, base, towards));
    }
    chest = chest == no_joint ? parent(rig.head) : chest;
    while (chest != no_joint && chest != rig.pelvis &&
           (survey.has(chest, JointWord::neck) || survey.has(chest, JointWord::twist))) {
        chest = parent(chest);
    }
    rig.spine = chain_between(skeleton, survey, rig.pelvis, chest);
    rig.neck = chain_between(skeleton, survey, chest, parent(rig.head));
    const int tail = central_joint(skeleton, survey, JointWord::tail, rig.pelvis);
    if (tail != no_joint && (chest == rig.pelvis || !descends_from(skeleton, tail, chest))) { // Not a ponytail.
        rig.tail = chain_between(skeleton, survey, parent(tail), survey.longest_path(tail).back());
    } else if (rig.legs.size() > 2 && rig.pelvis != no_joint) {
        const JointPath path = central_branch(skeleton, survey, rig, rig.pelvis, -rig.forward);
        rig.tail = chain_between(skeleton, survey, rig.pelvis, path.empty() ? no_joint : path.back());
    }
}

} // namespace whipcord::detail
