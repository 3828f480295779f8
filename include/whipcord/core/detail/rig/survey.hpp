// The rest pose as a tree of the joints that belong to the body, and the limbs that branch from its centre line.
#pragma once

#include "../../skeleton.hpp"
#include "names.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

namespace whipcord::detail {

struct SurveyedJoint {
    glm::vec3 position{0.0f};
    JointName name;
    int parent = no_joint;     ///< For a foot that hangs from the root, this is its knee.
    std::vector<int> children; ///< Those in the body, with the longest branch first.
    bool in_body = true;
    bool shares_name = false; ///< With a joint in another place.
    float reach = 0.0f;       ///< The length of the longest path from here to a leaf.
    int side = 0;             ///< +1 or -1 off the centre line.
};

using JointPath = std::vector<int>;

/// The coordinate axis within about 18 degrees of a unit direction, or else that direction.
inline glm::vec3 snapped_to_axis(const glm::vec3& direction) {
    constexpr float snap_cosine = 0.95f;
    for (glm::length_t i = 0; i < 3; ++i) {
        if (std::fabs(direction[i]) > snap_cosine) {
            glm::vec3 axis(0.0f);
            axis[i] = direction[i] < 0.0f ? -1.0f : 1.0f;
            return axis;
        }
    }
    return direction;
}

class RigSurvey {
public:
    explicit RigSurvey(const SkeletonView& skeleton) : joints_(skeleton.parents.size()) {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            joints_[i].position = joint_frame(skeleton, skeleton.rest, static_cast<int>(i)).position;
            joints_[i].name = skeleton.names.empty() ? JointName() : JointName(skeleton.names[i]);
            joints_[i].parent = skeleton.parents[i];
        }
        sort_parents_first();
        leave_out_extras();
        attach_loose_feet();
        sort_parents_first();
        measure_branches();
        doubt_shared_names(skeleton);
        correct_named_sides();
    }

    [[nodiscard]] const SurveyedJoint& operator[](int joint) const { return joints_[static_cast<std::size_t>(joint)]; }
    [[nodiscard]] bool has(int joint, JointWord word) const { return (*this)[joint].name.has(word); }
    [[nodiscard]] glm::vec3 offset(int from, int to) const { return (*this)[to].position - (*this)[from].position; }

    /// Every joint, with parents before their children.
    [[nodiscard]] const JointPath& order() const { return order_; }

    /// The joints from `joint` to the end of its longest branch.
    [[nodiscard]] JointPath longest_path(int joint) const {
        JointPath path{joint};
        while (!(*this)[path.back()].children.empty()) {
            path.push_back((*this)[path.back()].children.front());
        }
        return path;
    }

    /// Takes each joint's side from its name or its parent. Returns the direction of the left, or zero.
    glm::vec3 sides_from_names() {
        // A joint that carries a long branch of the other side is on the centre line, whatever its name says.
        constexpr float long_branch = 0.25f; // As a fraction of that joint's own reach.
        std::vector<bool> central(joints_.size());
        for (const SurveyedJoint& branch : joints_) {
            for (int at = branch.parent; at != no_joint && branch.in_body; at = (*this)[at].parent) {
                if ((*this)[at].name.side() * branch.name.side() < 0 &&
                    branch.reach > long_branch * (*this)[at].reach) {
                    central[static_cast<std::size_t>(at)] = true;
                }
            }
        }
        for (const int joint : order_) {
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
                    left = offset(second.back(), first.back());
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
        for (const SurveyedJoint& at : joints_) {
            for (const int first : at.children) {
                for (const int second : at.children) {
                    if (first < second && mirror_score(first, second) > best) {
                        best = mirror_score(first, second);
                        const int end = longest_path(second).back();
                        const glm::vec3 across = offset(end, longest_path(first).back());
                        normal = snapped_to_axis(normalise(across));
                        centre = (*this)[end].position + across * 0.5f;
                        margin = centre_width * (*this)[first].reach;
                    }
                }
            }
        }
        std::vector<Range> spans(joints_.size());
        for (auto joint = order_.rbegin(); joint != order_.rend(); ++joint) {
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
        for (const int joint : order_) {
            const SurveyedJoint& at = (*this)[joint];
            if (at.in_body && at.side != 0 && (at.parent == no_joint || (*this)[at.parent].side != at.side)) {
                add_limbs(joint, found);
            }
        }
        return found;
    }

private:
    SurveyedJoint& edit(int joint) { return joints_[static_cast<std::size_t>(joint)]; }

    [[nodiscard]] bool hangs_from(int joint, int ancestor) const {
        while (joint != no_joint && joint != ancestor) {
            joint = (*this)[joint].parent;
        }
        return joint != no_joint;
    }

    void sort_parents_first() {
        std::vector<std::pair<int, int>> by_depth;
        for (int joint = 0; joint < static_cast<int>(joints_.size()); ++joint) {
            int depth = 0;
            for (int at = joint; at != no_joint; at = (*this)[at].parent) {
                ++depth;
            }
            by_depth.emplace_back(depth, joint);
        }
        std::sort(by_depth.begin(), by_depth.end());
        order_.clear();
        for (const auto& entry : by_depth) {
            order_.push_back(entry.second);
        }
    }

    /// Leaves out controls, props and twist bones, unless a part of the body hangs from them.
    void leave_out_extras() {
        const bool marks_deformers = std::any_of(order_.begin(), order_.end(), [&](int joint) {
            return has(joint, JointWord::deform) && has(joint, JointWord::leg);
        });
        for (const int joint : order_) {
            SurveyedJoint& at = edit(joint);
            const bool named = has(joint, JointWord::leg) || has(joint, JointWord::arm) ||
                               has(joint, JointWord::spine) || has(joint, JointWord::pelvis);
            const bool on_extra = at.parent != no_joint && !(*this)[at.parent].in_body && !named &&
                                  has(at.parent, JointWord::extra) && (*this)[at.parent].parent != no_joint;
            at.in_body = !has(joint, JointWord::extra) && !has(joint, JointWord::twist) && !on_extra &&
                         (!marks_deformers || has(joint, JointWord::deform));
        }
        for (auto joint = order_.rbegin(); joint != order_.rend(); ++joint) {
            if ((*this)[*joint].in_body && (*this)[*joint].parent != no_joint) {
                edit((*this)[*joint].parent).in_body = true;
            }
        }
    }

    /// Some rigs hang each foot from the root, and the clips keep it at the end of the shin.
    void attach_loose_feet() {
        const auto is_a = [&](int joint, JointWord word, int side) {
            return (*this)[joint].in_body && has(joint, word) && (*this)[joint].name.side() == side;
        };
        for (const int foot : order_) {
            const int side = (*this)[foot].name.side();
            bool loose = side != 0 && is_a(foot, JointWord::foot, side);
            for (int at = (*this)[foot].parent; loose && at != no_joint; at = (*this)[at].parent) {
                loose = (*this)[at].name.side() != side || has(at, JointWord::twist);
            }
            int knee = no_joint;
            for (std::size_t i = 0; loose && i < order_.size(); ++i) {
                const int at = order_[i];
                const bool nearer = knee == no_joint ||
                                    (length(offset(at, foot)) < length(offset(knee, foot)) && !hangs_from(at, knee));
                knee = is_a(at, JointWord::knee, side) && nearer && !hangs_from(at, foot) ? at : knee;
            }
            const auto is_own_foot = [&](int at) { return is_a(at, JointWord::foot, side) && hangs_from(at, knee); };
            if (knee != no_joint && std::none_of(order_.begin(), order_.end(), is_own_foot)) {
                for (const int at : order_) {
                    edit(at).in_body = (*this)[at].in_body && (at == knee || !hangs_from(at, knee));
                }
                edit(foot).parent = knee;
            }
        }
    }

    void measure_branches() {
        for (auto joint = order_.rbegin(); joint != order_.rend(); ++joint) {
            const SurveyedJoint& at = (*this)[*joint];
            if (at.in_body && at.parent != no_joint) {
                SurveyedJoint& parent = edit(at.parent);
                const float reach = at.reach + distance(parent.position, at.position);
                parent.children.insert(reach >= parent.reach ? parent.children.begin() : parent.children.end(), *joint);
                parent.reach = maximum(parent.reach, reach);
            }
        }
    }

    /// If joints in different places share a name, one of them is not the part that it says, so the shape decides.
    void doubt_shared_names(const SkeletonView& skeleton) {
        std::vector<std::pair<std::string_view, int>> names;
        for (std::size_t i = 0; i < skeleton.names.size(); ++i) {
            if (joints_[i].in_body) {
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
        std::vector<bool> judged(joints_.size());
        std::size_t same = 0;
        std::size_t opposite = 0;
        for (const int joint : order_) {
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
        for (const int joint : order_) {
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

    std::vector<SurveyedJoint> joints_;
    JointPath order_;
};

} // namespace whipcord::detail
