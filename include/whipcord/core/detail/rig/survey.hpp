// The two sides of a body, and the limbs that branch from its centre line.
#pragma once

#include "../../skeleton.hpp"
#include "body_tree.hpp"
#include "names.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace whipcord::detail {

/// Whether a unit direction is within about 18 degrees of a coordinate axis.
inline bool is_near_an_axis(const glm::vec3& direction) { return largest_size(direction) > 0.95f; }

/// That axis, or else the direction.
inline glm::vec3 snapped_to_axis(const glm::vec3& direction) {
    return is_near_an_axis(direction) ? glm::vec3(glm::ivec3(direction * 2.0f)) : direction;
}

class RigSurvey : public BodyTree {
public:
    explicit RigSurvey(const SkeletonView& skeleton) : BodyTree(skeleton) {
        doubt_shared_names(skeleton);
        correct_named_sides();
    }

    /// Takes each joint's side from its name or its parent. Returns the direction of the left, or zero.
    glm::vec3 sides_from_names() {
        // A joint that carries a long branch of the other side is on the centre line, whatever its name says.
        constexpr float long_branch = 0.25f; // As a fraction of that joint's own reach.
        std::vector<bool> central(joints().size());
        for (const SurveyedJoint& branch : joints()) {
            for (int at = branch.parent; at != no_joint && branch.in_body; at = (*this)[at].parent) {
                if ((*this)[at].name.side() * branch.name.side() < 0 &&
                    branch.reach > long_branch * (*this)[at].reach) {
                    central[static_cast<std::size_t>(at)] = true;
                }
            }
        }
        for (const int joint : order()) {
            SurveyedJoint& at = edit(joint);
            const int own = central[static_cast<std::size_t>(joint)] ? 0 : at.name.side();
            at.side = own != 0 || at.parent == no_joint ? own : (*this)[at.parent].side;
        }
        glm::vec3 left(0.0f);
        // The two limbs that are most alike are mirror images.
        float best = 0.0f;
        const std::vector<JointPath> paths = limbs();
        for (const JointPath& first : paths) {
            for (const JointPath& second : paths) {
                const bool opposite = (*this)[first[0]].side > 0 && (*this)[second[0]].side < 0;
                if (opposite && mirror_score(first[0], second[0]) > best) {
                    best = mirror_score(first[0], second[0]);
                    const JointPair pair = first_apart(first, second);
                    left = offset(pair.second, pair.first);
                }
            }
        }
        return normalise(left);
    }

    /// Takes the plane of symmetry from the two branches that are most alike. Returns its normal, or zero.
    glm::vec3 sides_from_shape() {
        constexpr float centre_width = 0.05f; // As a fraction of a limb's length: rigs are not exactly symmetric.
        float best = 0.0f;
        float margin = 0.0f;
        glm::vec3 normal(0.0f);
        glm::vec3 centre(0.0f);
        for (const SurveyedJoint& at : joints()) {
            for (const int first : at.children) {
                for (const int second : at.children) {
                    if (first < second && mirror_score(first, second) > best) {
                        best = mirror_score(first, second);
                        const JointPair pair = first_apart(longest_path(first), longest_path(second));
                        const glm::vec3 across = offset(pair.second, pair.first);
                        normal = snapped_to_axis(normalise(across));
                        centre = (*this)[pair.second].position + across * 0.5f;
                        margin = centre_width * (*this)[first].reach;
                    }
                }
            }
        }
        std::vector<Range> spans(joints().size());
        for (auto joint = order().rbegin(); joint != order().rend(); ++joint) {
            const float across = dot((*this)[*joint].position - centre, normal);
            Range span{across, across};
            for (const int child : (*this)[*joint].children) {
                const Range& below = spans[static_cast<std::size_t>(child)];
                span = {minimum(span.low, below.low), maximum(span.high, below.high)};
            }
            spans[static_cast<std::size_t>(*joint)] = span;
            const bool one_sided =
                maximum(span.high, -span.low) > margin && minimum(span.high, -span.low) < 0.5f * margin;
            edit(*joint).side = one_sided ? (span.high > -span.low ? 1 : -1) : 0;
        }
        return normal;
    }

    /// Each path from the centre line to the end of a limb that has at least two bones.
    [[nodiscard]] std::vector<JointPath> limbs() const {
        std::vector<JointPath> found;
        for (const int joint : order()) {
            const SurveyedJoint& at = (*this)[joint];
            if (at.in_body && at.side != 0 && (at.parent == no_joint || (*this)[at.parent].side != at.side)) {
                add_limbs(joint, found);
            }
        }
        return found;
    }

private:
    struct JointPair {
        int first = no_joint;
        int second = no_joint;
    };

    /// The joints of two mirrored limbs that show the way across the body. A rest pose may be in the middle of a
    /// stride, so they are the first that are well apart, along an axis if any are.
    [[nodiscard]] JointPair first_apart(const JointPath& first, const JointPath& second) const {
        constexpr float apart = 0.12f; // Of a limb's length.
        std::optional<JointPair> found;
        for (std::size_t i = 0; i < minimum(first.size(), second.size()); ++i) {
            const glm::vec3 across = offset(first[i], second[i]);
            if (length(across) > apart * (*this)[first[0]].reach) {
                if (is_near_an_axis(normalise(across))) {
                    return {first[i], second[i]};
                }
                found = found.value_or(JointPair{first[i], second[i]});
            }
        }
        return found.value_or(JointPair{first.back(), second.back()});
    }

    /// If joints in different places share a name, one of them is not the part that it says, so the shape decides.
    void doubt_shared_names(const SkeletonView& skeleton) {
        std::vector<std::pair<std::string_view, int>> names;
        for (std::size_t i = 0; i < skeleton.names.size(); ++i) {
            if (joints()[i].in_body) {
                names.emplace_back(skeleton.names[i], static_cast<int>(i));
            }
        }
        std::sort(names.begin(), names.end());
        for (std::size_t i = 1; i < names.size(); ++i) {
            const int first = names[i - 1].second;
            const int second = names[i].second;
            if (names[i - 1].first == names[i].first && length_squared(offset(first, second)) > 0.0f) {
                for (const int joint : {first, second}) {
                    edit(joint).name.forget_part();
                    edit(joint).shares_name = true;
                }
            }
        }
    }

    /// Where most names agree with the shape about the sides, the few that do not are wrong. Only a branch that is
    /// wholly on one side from where it leaves the trunk is judged, since a posed hand may cross the centre line.
    void correct_named_sides() {
        constexpr std::size_t clear_majority = 2; // More than this many names must agree for each one that does not.
        sides_from_shape();
        std::vector<bool> judged(joints().size());
        std::size_t same = 0;
        std::size_t opposite = 0;
        for (const int joint : order()) {
            const SurveyedJoint& at = (*this)[joint];
            if (at.in_body && at.side != 0 && at.parent != no_joint) {
                const SurveyedJoint& parent = (*this)[at.parent];
                const bool leaves_trunk = parent.side == 0 && parent.name.side() == 0;
                if (leaves_trunk || (parent.side == at.side && judged[static_cast<std::size_t>(at.parent)])) {
                    judged[static_cast<std::size_t>(joint)] = true;
                    same += at.name.side() == at.side ? 1U : 0U;
                    opposite += at.name.side() == -at.side ? 1U : 0U;
                }
            }
        }
        if (maximum(same, opposite) <= clear_majority * minimum(same, opposite)) {
            return;
        }
        for (const int joint : order()) {
            SurveyedJoint& at = edit(joint);
            if (judged[static_cast<std::size_t>(joint)] && (at.name.side() != 0 || at.shares_name)) {
                at.name.set_side(same > opposite ? at.side : -at.side);
            }
        }
    }

    /// How much two branches look like a left and a right limb: large for long ones whose bones match.
    [[nodiscard]] float mirror_score(int first, int second) const {
        constexpr float tolerance = 0.01f; // Bones that differ by less than this fraction count as equal.
        const float reach = minimum((*this)[first].reach, (*this)[second].reach);
        float mismatch = 0.0f;
        int bones = 0;
        for (; !(*this)[first].children.empty() && !(*this)[second].children.empty(); ++bones) {
            mismatch += std::fabs((*this)[first].reach - (*this)[second].reach);
            first = (*this)[first].children.front();
            second = (*this)[second].children.front();
        }
        if (bones < 2 || reach <= 0.0f) {
            return 0.0f;
        }
        mismatch += (*this)[first].reach + (*this)[second].reach;
        return reach / square(tolerance + mismatch / reach);
    }

    /// A branch that forks near its base holds several limbs, as on a spider. A fork further out is a hand.
    void add_limbs(int base, std::vector<JointPath>& found) const {
        constexpr float own_limb = 0.6f; // The fraction of the branch's length that such a fork must have.
        for (JointPath bases{base}; !bases.empty();) {
            const JointPath path = longest_path(bases.back());
            bases.pop_back();
            for (const int joint : path) {
                const std::vector<int>& forks = (*this)[joint].children;
                for (std::size_t i = 1; i < forks.size(); ++i) {
                    if ((*this)[forks[i]].reach > own_limb * (*this)[base].reach) {
                        bases.push_back(forks[i]);
                    }
                }
            }
            if (path.size() >= 3) {
                found.push_back(path);
            }
        }
    }
};

} // namespace whipcord::detail
