// One step of one piece of a cut bridge against the world. Each sub-step is solved, searched for new contacts, and
// solved again if it has any.
#pragma once

#include "link_watch.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

namespace whipcord::detail {

class BridgePiece {
public:
    /// `solver` holds the particles of `joints`.
    BridgePiece(ChainSolver& solver, Span<BridgeJoint> joints, const BridgeContactRules& rules,
                const BridgeWorldView& view)
        : solver_(solver), joints_(joints), rules_(rules), view_(view) {}

    /// Runs the solver through its tick, and leaves each joint's contacts in it.
    void run() {
        constexpr int passes = 2;
        solver_.load();
        look_around();
        for (int step = 0; step < solver_.sub_steps(); ++step) {
            time_ = rules_.sub_step * static_cast<float>(step);
            solver_.begin_sub_step();
            for (std::size_t i = 0; i < joints_.size(); ++i) {
                watches_[i].begin_sub_step(link(i));
            }
            bool found = true;
            for (int pass = 0; pass < passes && found; ++pass) {
                solve();
                // A link that has moved less than half of the skin is still clear, but the next step starts afresh.
                const bool last = step + 1 == solver_.sub_steps() && pass == 0;
                found = search(last ? 0.0f : 0.5f * rules_.skin());
            }
            solver_.end_sub_step();
        }
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            watches_[i].keep_contacts(joints_[i]);
        }
    }

    /// The speed at which a joint's link met a surface in this step, if it touched nothing before.
    [[nodiscard]] float impact_speed(std::size_t joint) const { return watches_[joint].impact_speed(); }

private:
    [[nodiscard]] BridgeLink link(std::size_t i) const { return {solver_, i, rules_.right, time_}; }

    void look_around() {
        const float duration = solver_.duration();
        float fastest = 0.0f;
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            fastest = maximum(fastest, length(solver_.velocity(i)));
        }
        const float reach = rules_.reach(fastest, duration);
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            const BridgeLinkPose pose = link(i).before();
            const Capsule volume{pose.at({0.0f}).point, pose.at({1.0f}).point, reach};
            watches_.push_back({rules_, {view_, volume, rules_.skin() / duration}, link(i), joints_[i]});
        }
    }

    /// Contacts learn of the whole chain's mass only through the rounds, so they get twice as many.
    void solve() {
        const bool touching =
            std::any_of(watches_.begin(), watches_.end(), [](const BridgeLinkWatch& watch) { return watch.touches(); });
        for (int round = 0; round < (touching ? 2 : 1) * ChainSolver::rounds; ++round) {
            solver_.solve_round();
            for (std::size_t i = 0; i < joints_.size(); ++i) {
                watches_[i].solve(link(i));
            }
        }
    }

    /// Looks for new contacts of the links that have moved further than `allowed`. Returns whether it found any.
    bool search(float allowed) {
        std::array<bool, max_bridge_joints> due{};
        bool found = false;
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            due[i] = watches_[i].unchecked_move(link(i)) > allowed;
            if (due[i]) {
                watches_[i].aim_lines(link(i));
            }
            if (due[i] && !watches_[i].is_buried()) {
                found = watches_[i].find_faces_at_start(link(i)) || found;
            }
            if (due[i] && link(i).has_length() && !watches_[i + 1].is_buried()) {
                found = watches_[i].find_faces_at_end(link(i)) || found;
            }
        }
        for (std::size_t i = 0; i < joints_.size(); ++i) {
            if (due[i] && link(i).has_length() && !watches_[i].is_buried() && !watches_[i + 1].is_buried()) {
                found = watches_[i].find_edges(link(i)) || found;
            }
            if (due[i]) {
                watches_[i].end_search(link(i));
            }
        }
        return found;
    }

    ChainSolver& solver_;
    Span<BridgeJoint> joints_;
    const BridgeContactRules& rules_;
    const BridgeWorldView& view_;
    float time_ = 0.0f; ///< At the start of the sub-step.
    LazyVector<BridgeLinkWatch, max_bridge_joints> watches_;
};

} // namespace whipcord::detail
