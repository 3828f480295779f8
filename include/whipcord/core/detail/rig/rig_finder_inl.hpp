// Defines the functions of core/rig_finder.hpp: the user's choices, the checks, and the list of candidates.
#pragma once

#include "../../rig_finder.hpp"
#include "../../validate.hpp"
#include "body.hpp"
#include "survey.hpp"

#include <algorithm>
#include <vector>

namespace whipcord {
namespace detail {

/// One place for a joint in RigJoints.
struct JointRole {
    FieldPath path;
    JointWord word = JointWord::spine; ///< What the name of such a joint tends to hold.
    int side = 0;
    int above = no_joint;  ///< The joint from which it must descend, if there is one.
    bool required = false; ///< Whether the part that it belongs to is broken without it.
};

/// Calls `visit(role, joint)` for each place in `rig`, from the body outwards.
template <class Rig, class Visitor> void visit_roles(Rig& rig, Visitor visit) {
    const auto path = [](const char* list, std::size_t index, const char* member) {
        return FieldPath(list).append("[").append_number(static_cast<double>(index)).append("]").append(member);
    };
    for (std::size_t i = 0; i < rig.legs.size(); ++i) {
        auto& leg = rig.legs[i];
        const int side = leg.side == BodySide::left ? 1 : -1;
        visit(JointRole{path("legs", i, ".hip"), JointWord::thigh, side, rig.pelvis, true}, leg.hip);
        visit(JointRole{path("legs", i, ".knee"), JointWord::knee, side, leg.hip, true}, leg.knee);
        visit(JointRole{path("legs", i, ".hock"), JointWord::leg, side, leg.knee, false}, leg.hock);
        visit(JointRole{path("legs", i, ".ankle"), JointWord::foot, side, no_joint, true}, leg.ankle);
        visit(JointRole{path("legs", i, ".toe"), JointWord::toe, side, leg.ankle, false}, leg.toe);
    }
    visit(JointRole{FieldPath("pelvis"), JointWord::pelvis, 0, no_joint, !rig.legs.empty()}, rig.pelvis);
    for (const int side : {1, -1}) {
        auto& arm = side > 0 ? rig.left_arm : rig.right_arm;
        const auto part = [&](const char* name) {
            return FieldPath(side > 0 ? "left_arm." : "right_arm.").append(name);
        };
        visit(JointRole{part("collarbone"), JointWord::girdle, side}, arm.collarbone);
        visit(JointRole{part("shoulder"), JointWord::arm, side, arm.collarbone}, arm.shoulder);
        visit(JointRole{part("elbow"), JointWord::elbow, side, arm.shoulder}, arm.elbow);
        visit(JointRole{part("wrist"), JointWord::hand, side, arm.elbow}, arm.wrist);
    }
    const auto visit_chain = [&](auto& chain, const char* name, JointWord word) {
        for (std::size_t i = 0; i < chain.size(); ++i) {
            visit(JointRole{path(name, i, ""), word, 0, i > 0 ? chain[i - 1] : no_joint, true}, chain[i]);
        }
    };
    visit_chain(rig.spine, "spine", JointWord::spine);
    visit_chain(rig.neck, "neck", JointWord::neck);
    visit_chain(rig.tail, "tail", JointWord::tail);
    visit(JointRole{FieldPath("head"), JointWord::head, 0, rig.neck.empty() ? no_joint : rig.neck.back()}, rig.head);
}

/// Gives every list its full length, so that each role that could exist has a place.
inline void open_all_places(RigJoints& rig) {
    while (!rig.legs.full()) {
        LegJoints leg;
        leg.side = rig.legs.size() % 2 == 0 ? BodySide::left : BodySide::right;
        rig.legs.push_back(leg);
    }
    for (JointChain* chain : {&rig.spine, &rig.neck, &rig.tail}) {
        while (!chain->full()) {
            chain->push_back(no_joint);
        }
    }
}

inline void close_empty_places(RigJoints& rig) {
    const auto is_empty = [&](std::size_t i) {
        return rig.legs[i].hip == no_joint && rig.legs[i].knee == no_joint && rig.legs[i].ankle == no_joint;
    };
    for (std::size_t pair = max_rig_legs; pair > 0; pair -= 2) {
        if (is_empty(pair - 1) && is_empty(pair - 2)) {
            rig.legs.erase(pair - 1);
            rig.legs.erase(pair - 2);
        }
    }
    for (JointChain* chain : {&rig.spine, &rig.neck, &rig.tail}) {
        for (std::size_t i = chain->size(); i-- > 0;) {
            if ((*chain)[i] == no_joint) {
                chain->erase(i);
            }
        }
    }
}

/// Every role, in short, for the message about one that does not exist.
inline constexpr const char* role_list =
    "; the roles are pelvis, head, spine[i], neck[i], tail[i], legs[i].hip (or .knee, .hock, .ankle, .toe), "
    "left_arm.collarbone (or .shoulder, .elbow, .wrist) and the same for right_arm";

inline bool is_chosen(Span<const JointChoice> choices, const FieldPath& role) {
    return std::any_of(choices.begin(), choices.end(),
                       [&](const JointChoice& choice) { return choice.role != nullptr && role == choice.role; });
}

/// Writes the user's choices into `rig`. A joint that was found and no longer fits with them is taken out.
inline Error apply_choices(const SkeletonView& skeleton, Span<const JointChoice> choices, RigJoints& rig) {
    Error error;
    open_all_places(rig);
    for (const JointChoice& choice : choices) {
        const char* wanted = choice.role != nullptr ? choice.role : "";
        const int chosen = choice.name != nullptr ? find_joint(skeleton, choice.name) : choice.index;
        const bool exists = chosen == no_joint ? choice.name == nullptr : descends_from(skeleton, chosen, chosen);
        bool is_role = false;
        visit_roles(rig, [&](const JointRole& role, int& joint) {
            is_role = is_role || role.path == wanted;
            joint = role.path == wanted && exists ? chosen : joint;
        });
        if (!error && (!is_role || !exists)) {
            error = {ErrorCode::not_found, wanted,
                     is_role ? "was given a joint that the skeleton does not have" : "is not a role"};
        }
    }
    visit_roles(rig, [&](const JointRole& role, int& joint) {
        const bool chosen = is_chosen(choices, role.path);
        if (!chosen && role.above != no_joint && (joint == role.above || !descends_from(skeleton, joint, role.above))) {
            joint = no_joint;
        }
    });
    close_empty_places(rig);
    return error;
}

inline Error missing_joint(const char* role) { return {ErrorCode::not_found, role, "was not found"}; }

inline Error first_missing(const RigJoints& rig, RigNeeds needs) {
    const bool humanoid = needs == RigNeeds::humanoid;
    if ((needs == RigNeeds::legs || humanoid) && rig.legs.empty()) {
        return missing_joint("legs[0].hip");
    }
    if (humanoid && rig.legs.size() > 2) {
        return {ErrorCode::contradiction, "legs[2].hip", "was found, but a humanoid has only two legs"};
    }
    Error error;
    visit_roles(rig, [&](const JointRole& role, int joint) {
        const bool of_arm =
            role.word == JointWord::arm || role.word == JointWord::elbow || role.word == JointWord::hand;
        const bool needed = role.required || (of_arm && (humanoid || needs == RigNeeds::arms)) ||
                            (role.word == JointWord::head && (humanoid || needs == RigNeeds::head));
        error = !error && needed && joint == no_joint ? missing_joint(role.path.c_str()) : error;
    });
    return !error && humanoid && rig.spine.empty() ? missing_joint("spine[0]") : error;
}

/// Finds a pair of limbs whose names say the opposite of the other limbs' names. A chosen joint is believed.
inline Error first_crossed_pair(const RigSurvey& survey, const RigJoints& rig, Span<const JointChoice> choices) {
    constexpr float crossed_cosine = -0.5f; // From the right joint to the left one is within 60 degrees of rightwards.
    Error error;
    const auto compare = [&](const FieldPath& role, int left, int right) {
        if (!error && left != no_joint && right != no_joint && !is_chosen(choices, role) &&
            dot(normalise(survey.offset(right, left)), rig.left) < crossed_cosine) {
            error = {ErrorCode::contradiction, role.c_str(), "is named as left, but other names put it on the right"};
        }
    };
    for (std::size_t i = 0; i + 1 < rig.legs.size(); i += 2) {
        compare(FieldPath("legs[").append_number(static_cast<double>(i)).append("].hip"), rig.legs[i].hip,
                rig.legs[i + 1].hip);
    }
    compare(FieldPath("left_arm.shoulder"), rig.left_arm.shoulder, rig.right_arm.shoulder);
    return error;
}

/// Takes out the limbs that lack a joint, when the caller has no need of them.
inline void drop_broken_limbs(RigJoints& rig, RigNeeds needs) {
    for (ArmJoints* arm : {&rig.left_arm, &rig.right_arm}) {
        if (needs != RigNeeds::arms && needs != RigNeeds::humanoid &&
            (arm->shoulder == no_joint || arm->elbow == no_joint || arm->wrist == no_joint)) {
            *arm = {};
        }
    }
    const bool broken = std::any_of(rig.legs.begin(), rig.legs.end(), [](const LegJoints& leg) {
        return leg.hip == no_joint || leg.knee == no_joint || leg.ankle == no_joint;
    });
    if ((broken || rig.pelvis == no_joint) && needs != RigNeeds::legs && needs != RigNeeds::humanoid) {
        rig.legs.clear();
    }
}

/// Ranks the joints by how well their name, side and place suit the role that the error names.
inline JointChain candidates_for(const SkeletonView& skeleton, const RigSurvey& survey, RigJoints rig,
                                 const Error& error) {
    constexpr std::size_t listed = 8;
    JointRole wanted;
    JointPath used;
    open_all_places(rig);
    visit_roles(rig, [&](const JointRole& role, int joint) {
        wanted = role.path == error.field().c_str() ? role : wanted;
        used.push_back(role.path == error.field().c_str() ? no_joint : joint);
    });
    std::vector<std::pair<int, int>> ranked;
    for (const int joint : survey.order()) {
        const int score = (survey.has(joint, wanted.word) ? 4 : 0) +
                          (survey[joint].name.side() == wanted.side ? 3 : 0) +
                          (descends_from(skeleton, joint, wanted.above) ? 4 : 0) + (survey[joint].in_body ? 1 : 0) +
                          (std::find(used.begin(), used.end(), joint) == used.end() ? 5 : 0);
        ranked.emplace_back(-score, joint);
    }
    std::sort(ranked.begin(), ranked.end());
    JointChain candidates;
    for (std::size_t i = 0; i < minimum(listed, ranked.size()) && !wanted.path.empty(); ++i) {
        candidates.push_back(ranked[i].second);
    }
    return candidates;
}

inline Error validate_rig_options(const RigOptions& options) {
    for (const glm::vec3* axis : {&options.up, &options.forward}) {
        if (!is_usable(*axis) || (length_squared(*axis) > 0.0f && !is_unit(*axis))) {
            return {ErrorCode::not_unit, axis == &options.up ? "up" : "forward", "must be zero or have length 1"};
        }
    }
    if (std::fabs(dot(options.up, options.forward)) > 0.5f) {
        return {ErrorCode::contradiction, "forward", "must be at right angles to up"};
    }
    if (options.needs > RigNeeds::humanoid) {
        return {ErrorCode::out_of_range, "needs", "is none of its enumerators"};
    }
    return describe_fault(Space{}, {"handedness"}, options.handedness);
}

/// Where the legs are all the user's choice, they say which way is up and which is left.
inline void take_axes_from_legs(const RigSurvey& survey, const RigOptions& options, RigJoints& rig) {
    glm::vec3 up(0.0f);
    glm::vec3 left(0.0f);
    for (const LegJoints& leg : rig.legs) {
        up += survey.offset(leg.ankle, leg.hip);
        left += survey.offset(rig.legs[0].hip, leg.hip) * (leg.side == BodySide::left ? 1.0f : -1.0f);
    }
    rig.up = length_squared(options.up) > 0.0f ? rig.up : snapped_to_axis(normalise_or(up, rig.up));
    if (length_squared(options.forward) <= 0.0f) {
        const float hand = options.handedness == Handedness::right ? 1.0f : -1.0f;
        rig.forward = cross(snapped_to_axis(normalise(left)), rig.up) * hand;
    }
    rig.forward = normalise_or(project_on_plane(rig.forward, rig.up), any_perpendicular(rig.up));
    rig.left = cross(rig.up, rig.forward) * (dot(cross(rig.up, rig.forward), left) < 0.0f ? -1.0f : 1.0f);
}

} // namespace detail

WHIPCORD_INLINE Error validate(const SkeletonView& skeleton, const RigJoints& rig) {
    if (rig.legs.size() > max_rig_legs ||
        maximum(rig.spine.size(), maximum(rig.neck.size(), rig.tail.size())) > max_chain_joints) {
        return {ErrorCode::wrong_size, "rig", "has a list that is longer than its capacity"};
    }
    Error error = detail::describe_fault(Space{}, {"up", units::none, {}, FieldRule::unit_length}, rig.up);
    error = error ? error
                  : detail::describe_fault(Space{}, {"forward", units::none, {}, FieldRule::unit_length}, rig.forward);
    error =
        error ? error : detail::describe_fault(Space{}, {"left", units::none, {}, FieldRule::unit_length}, rig.left);
    detail::visit_roles(rig, [&](const detail::JointRole& role, int joint) {
        if (error || (joint == no_joint && !role.required)) {
            return;
        }
        if (!descends_from(skeleton, joint, joint)) {
            error = {ErrorCode::not_found, role.path.c_str(), "must be the index of a joint in this skeleton"};
        } else if (role.above != no_joint && (joint == role.above || !descends_from(skeleton, joint, role.above))) {
            error = {ErrorCode::contradiction, role.path.c_str(), "must descend from the joint before it"};
        }
    });
    return error;
}

WHIPCORD_INLINE FoundRig find_rig(const SkeletonView& skeleton, const RigOptions& options) {
    FoundRig found;
    found.error = validate(skeleton);
    found.error = found.error ? found.error : detail::validate_rig_options(options);
    if (found.error) {
        found.message.append(found.error.message().c_str());
        return found;
    }
    detail::RigSurvey survey(skeleton);
    RigJoints& rig = found.joints;
    rig = detail::find_limbs(skeleton, survey, options, detail::SideSource::names);
    if (rig.legs.empty() && rig.left_arm.elbow == no_joint && rig.right_arm.elbow == no_joint) {
        rig = detail::find_limbs(skeleton, survey, options, detail::SideSource::shape);
    }
    const bool found_legs = !rig.legs.empty();
    // The choices go in before the trunk, which follows from the limbs, and again after it, to overrule it.
    found.error = detail::apply_choices(skeleton, options.choices, rig);
    if (!found.error) {
        detail::find_trunk(skeleton, survey, rig);
        found.error = detail::apply_choices(skeleton, options.choices, rig);
        detail::drop_broken_limbs(rig, options.needs);
    }
    found.error = found.error ? found.error : detail::first_missing(rig, options.needs);
    found.error = found.error ? found.error : validate(skeleton, rig);
    if (!found.error && found_legs) {
        found.error = detail::first_crossed_pair(survey, rig, options.choices);
    }
    if (!found.error) {
        if (!found_legs && !rig.legs.empty()) {
            detail::take_axes_from_legs(survey, options, rig);
        }
        return found;
    }
    found.candidates = detail::candidates_for(skeleton, survey, rig, found.error);
    found.message.append(found.error.message().c_str());
    if (found.candidates.empty() && found.error.code() == ErrorCode::not_found) { // Each real role has candidates.
        found.message.append(detail::role_list);
    }
    for (std::size_t i = 0; i < found.candidates.size(); ++i) {
        found.message.append(i == 0 ? "; candidates: " : ", ");
        if (skeleton.names.empty()) {
            found.message.append_number(found.candidates[i]);
        } else {
            found.message.append(skeleton.names[static_cast<std::size_t>(found.candidates[i])]);
        }
    }
    return found;
}

} // namespace whipcord
