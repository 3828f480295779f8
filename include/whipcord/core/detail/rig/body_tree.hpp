// The rest pose as a tree of the joints that belong to the body, with each foot at the end of its leg.
#pragma once

#include "../../skeleton.hpp"
#include "names.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace whipcord::detail {

struct SurveyedJoint {
    glm::vec3 position{0.0f};
    glm::vec3 onward{0.0f}; ///< Where its bone points, if it lies along the same axis as its parent's.
    JointName name;
    int parent = no_joint;     ///< For a loose foot, this is its shin.
    std::vector<int> children; ///< Those in the body, with the longest branch first.
    bool in_body = true;
    bool loose = false;       ///< Whether it is a foot that hangs from outside its leg.
    bool shares_name = false; ///< With a joint in another place.
    float reach = 0.0f;       ///< The length of the longest path from here to a leaf.
    int side = 0;             ///< +1 or -1 off the centre line.
};

using JointPath = std::vector<int>;

class BodyTree {
public:
    explicit BodyTree(const SkeletonView& skeleton) : joints_(skeleton.parents.size()) {
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            const JointFrame frame = joint_frame(skeleton, skeleton.rest, static_cast<int>(i));
            joints_[i].position = frame.position;
            joints_[i].onward = normalise(rotate(frame.rotation, skeleton.rest[i].position * frame.mirror));
            joints_[i].name = skeleton.names.empty() ? JointName() : JointName(skeleton.names[i]);
            joints_[i].parent = skeleton.parents[i];
        }
        sort_parents_first();
        leave_out_extras();
        attach_loose_feet();
        sort_parents_first();
        measure_branches();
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

protected:
    SurveyedJoint& edit(int joint) { return joints_[static_cast<std::size_t>(joint)]; }
    [[nodiscard]] const std::vector<SurveyedJoint>& joints() const { return joints_; }

private:
    [[nodiscard]] bool hangs_from(int joint, int ancestor) const {
        while (joint != no_joint && joint != ancestor) {
            joint = (*this)[joint].parent;
        }
        return joint != no_joint;
    }

    template <class Test> [[nodiscard]] bool any_below(int top, Test test) const {
        return std::any_of(order_.begin(), order_.end(),
                           [&](int at) { return at != top && test(at) && hangs_from(at, top); });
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
                                  (has(at.parent, JointWord::extra) || has(joint, JointWord::marker)) &&
                                  (*this)[at.parent].parent != no_joint;
            at.in_body = !has(joint, JointWord::extra) && !has(joint, JointWord::twist) && !on_extra &&
                         (!marks_deformers || has(joint, JointWord::deform));
        }
        for (auto joint = order_.rbegin(); joint != order_.rend(); ++joint) {
            if ((*this)[*joint].in_body && (*this)[*joint].parent != no_joint) {
                edit((*this)[*joint].parent).in_body = true;
            }
        }
    }

    /// Some rigs hang each foot from the root, and the clips keep it at the end of the shin. It is often the control
    /// that the animator moved, and may be named as one. Its place finds its shin, or else its name does.
    void attach_loose_feet() {
        JointPath feet;
        for (const int joint : order_) {
            const int side = (*this)[joint].name.side();
            bool loose = side != 0 && has(joint, JointWord::leg);
            for (int at = (*this)[joint].parent; loose && at != no_joint; at = (*this)[at].parent) {
                loose = (*this)[at].name.side() != side || has(at, JointWord::twist);
            }
            if (loose && !any_below(joint, [&](int at) { return is_a(at, JointWord::knee, side); })) {
                feet.push_back(joint);
            }
        }
        for (const int foot : feet) {
            attach(foot, shin_that_ends_at(foot));
        }
        for (const int foot : feet) {
            attach(foot, (*this)[foot].loose ? no_joint : nearest_footless_knee(foot));
        }
    }

    [[nodiscard]] bool is_a(int joint, JointWord word, int side) const {
        return (*this)[joint].in_body && has(joint, word) && (*this)[joint].name.side() == side;
    }

    [[nodiscard]] bool is_plain(int joint) const {
        return !has(joint, JointWord::extra) && !has(joint, JointWord::marker) && !has(joint, JointWord::twist);
    }

    /// The last bone of a leg that points at `foot`, or that has a leaf there.
    [[nodiscard]] int shin_that_ends_at(int foot) const {
        constexpr float same_place = 0.05f;    // Of the shin's length.
        constexpr Range shin_size{0.3f, 3.0f}; // Of the bone above it.
        const int side = (*this)[foot].name.side();
        const bool named = is_a(foot, JointWord::foot, side);
        // A control with no toes may have neither skin nor keys, so it is taken only if nothing else is there.
        const bool has_toes = any_below(foot, [&](int at) { return is_plain(at); });
        for (const int shin : order_) {
            const int thigh = (*this)[shin].parent;
            if (!is_a(shin, JointWord::leg, side) || !is_plain(shin) || has(shin, JointWord::foot) ||
                thigh == no_joint || !is_a(thigh, JointWord::leg, side) || has(thigh, JointWord::foot) ||
                hangs_from(shin, foot)) {
                continue;
            }
            const glm::vec3 bone = offset(shin, foot);
            const auto is_there = [&](int at) { return length(offset(at, foot)) < same_place * length(bone); };
            const auto is_better = [&](int at) {
                const bool gives_way = is_there(at) && (named || (has_toes && has(at, JointWord::marker)));
                return (*this)[at].in_body && ((*this)[at].loose || !gives_way);
            };
            const bool points = distance(normalise(bone), (*this)[shin].onward) < same_place &&
                                length(bone) > shin_size.low * length(offset(thigh, shin)) &&
                                length(bone) < shin_size.high * length(offset(thigh, shin));
            if ((points || any_below(shin, is_there)) && !any_below(shin, is_better)) {
                return shin;
            }
        }
        return no_joint;
    }

    [[nodiscard]] int nearest_footless_knee(int foot) const {
        const int side = (*this)[foot].name.side();
        int knee = no_joint;
        for (const int at : order_) {
            const bool nearer =
                knee == no_joint || (length(offset(at, foot)) < length(offset(knee, foot)) && !hangs_from(at, knee));
            knee = is_a(at, JointWord::knee, side) && nearer && !hangs_from(at, foot) ? at : knee;
        }
        const auto is_foot = [&](int at) { return is_a(at, JointWord::foot, side) || (*this)[at].loose; };
        return is_a(foot, JointWord::foot, side) && knee != no_joint && !any_below(knee, is_foot) ? knee : no_joint;
    }

    void attach(int foot, int shin) {
        if (shin == no_joint) {
            return;
        }
        for (const int at : order_) {
            const bool of_foot = at == foot || (hangs_from(at, foot) && is_plain(at));
            edit(at).in_body = of_foot || ((*this)[at].in_body && (at == shin || !hangs_from(at, shin)));
        }
        edit(foot).parent = shin;
        edit(foot).loose = true;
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

    std::vector<SurveyedJoint> joints_;
    JointPath order_;
};

} // namespace whipcord::detail
