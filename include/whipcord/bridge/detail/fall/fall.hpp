// One step of the pieces of a cut bridge. Each is a chain, and the first and the last hang from the ends.
#pragma once

#include "../../../core/detail/particle_chain.hpp"
#include "../deck/form.hpp"
#include "../modes/forces.hpp"
#include "../step/breaking.hpp"
#include "../step/lists.hpp"
#include "piece.hpp"
#include "waking.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace whipcord::detail {

/// A joint's part of the bridge's own mass: half of the link on each side of it.
inline float bridge_joint_mass(const BridgeSettings& settings, const BridgeDamage& damage, std::size_t joint) {
    const std::uint32_t before = damage.joints[joint > 0 ? joint - 1 : joint].planks_before;
    const std::uint32_t after = damage.joints[minimum(joint + 1, damage.joints.size() - 1)].planks_before;
    return 0.5f * bridge_mass(settings) * bridge_knot_along(settings, maximum(after - before, 1U));
}

class BridgeFall {
public:
    BridgeFall(const BridgeSettings& settings, const BridgeFrame& rest, BridgeState& state, BridgeEventList& events)
        : settings_(settings), rest_(rest), state_(state), events_(events),
          scale_(1e6f / settings.space.units_per_metre) {}

    /// Shares the input among the joints. Returns whether anything acts on them.
    bool gather(const BridgeInput& input, float dt, BridgeOutput& output) {
        const BridgeForm form(settings_, rest_, state_, 1.0f);
        for (const BridgeLoad& load : input.loads) {
            if (is_on_bridge_deck(settings_, state_.damage, form.locate(load.position))) {
                const BridgeLinkPoint on = form.nearest_link(load.position);
                loads_[on.joint].mass.add(1e6f * load.mass * (1.0f - on.fraction));
                loads_[on.joint + 1].mass.add(1e6f * load.mass * on.fraction);
                ++output.loads_on_deck;
            }
        }
        for (const BridgeImpulse& blow : input.impulses) {
            push(form.nearest_link(blow.point), blow.impulse);
        }
        // A force is given as one impulse, so the part of a long step that the chain skips must not count.
        const float time = minimum(dt, longest_step);
        for (const BridgeForce& pull : input.forces) {
            push(form.nearest_link(pull.point), pull.force * time);
        }
        for (const BridgePull& pull : input.pulls) {
            push(form.nearest_link(pull.point), pull.impulse);
        }
        const float speed = input.wind.speed + settings_.wind.gust_gain * maximum(input.wind.gust, 0.0f);
        wind_ = normalise(input.wind.direction) * (time * speed * settings_.wind.drag / bridge_mass(settings_));
        return pushed_ || wind_ != glm::vec3(0.0f) || (dt > 0.0f && output.loads_on_deck > 0);
    }

    /// `query` may be null.
    void step(CheckedQuery* query, const BridgeInput& input, float dt) {
        auto& joints = state_.damage.joints;
        const float fastest = from_si(settings_.space, bridge_max_speed);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const JointLoad& load = loads_[i];
            const float own = bridge_joint_mass(settings_, state_.damage, i);
            ChainParticle& particle = joints[i].particle;
            particle.mass = clamped(own + 1e-6f * load.mass.millionths(), 1e-6f, 1e6f);
            const glm::vec3 impulse = load.impulse.millionths() / scale_;
            const glm::vec3 change = (impulse + wind_ * own) / particle.mass;
            for (glm::length_t axis = 0; axis < 3; ++axis) {
                particle.velocity[axis] = clamped(particle.velocity[axis] + change[axis], -fastest, fastest);
            }
        }
        std::size_t first = 0;
        for (std::size_t last = 0; last < joints.size() && dt > 0.0f; ++last) {
            if (!is_bridge_link(state_.damage, last)) {
                step_piece(first, last + 1 - first, query, input, dt);
                first = last + 1;
            }
        }
    }

    /// Whether the world keeps pieces that lie still from sleeping.
    [[nodiscard]] bool is_disturbed(CheckedQuery& query, const Filter& filter, float dt) const {
        const BridgeContactRules rules = contact_rules(0.0f);
        const BridgeWaking waking(state_, rules, query, filter, minimum(dt, longest_step));
        std::size_t first = 0;
        for (std::size_t last = 0; last < state_.damage.joints.size(); ++last) {
            if (!is_bridge_link(state_.damage, last)) {
                if (last > first && waking.disturbs(first, last)) {
                    return true;
                }
                first = last + 1;
            }
        }
        return false;
    }

    /// Returns whether the pieces have kept their places for long enough to sleep. Their speeds would not tell, because
    /// a plank that rests on an edge can tremble by a fraction of a millimetre for ever.
    bool settle(float dt) {
        constexpr float still_distance = 0.01f; // In m.
        constexpr float still_time = 2.0f;      // In s. A long piece is slow for about this long at the top of a swing.
        BridgeDamage& damage = state_.damage;
        const bool still = std::all_of(damage.joints.begin(), damage.joints.end(), [&](const BridgeJoint& joint) {
            return distance(joint.resting, joint.particle.position) <= from_si(settings_.space, still_distance);
        });
        for (BridgeJoint& joint : damage.joints) {
            joint.resting = still ? joint.resting : joint.particle.position;
        }
        damage.still_time = still ? minimum(damage.still_time + minimum(dt, longest_step), still_time) : 0.0f;
        return damage.still_time >= still_time;
    }

    /// Undoes the step, which leaves the boxes with no velocity.
    void stop() {
        for (BridgeJoint& joint : state_.damage.joints) {
            joint.particle.position = joint.previous;
            joint.particle.velocity = glm::vec3(0.0f);
        }
    }

    [[nodiscard]] float tension() const {
        const auto& joints = state_.damage.joints;
        const auto of = [&](std::size_t joint) {
            return is_bridge_link(state_.damage, joint) ? joints[joint].particle.tension : 0.0f;
        };
        return maximum(maximum(of(0), of(joints.size() - 2)), 0.0f);
    }

private:
    static constexpr float longest_step = 0.25f; // In s. A chain moves through no more than this of one step.

    struct JointLoad {
        BridgeTally mass;
        BridgeVectorTally impulse;
    };

    void push(const BridgeLinkPoint& on, const glm::vec3& impulse) {
        for (std::size_t side = 0; side < 2; ++side) {
            const glm::vec3 part = impulse * (scale_ * (side == 0 ? 1.0f - on.fraction : on.fraction));
            pushed_ = loads_[on.joint + side].impulse.add(part) || pushed_;
        }
    }

    void step_piece(std::size_t first, std::size_t count, CheckedQuery* query, const BridgeInput& input, float dt) {
        auto& joints = state_.damage.joints;
        ChainTick tick{settings_.space, dt, rest_.axes.up * -settings_.gravity};
        const glm::vec3 start = usable_bridge_point(settings_.start + state_.ends.offsets.start);
        const glm::vec3 end = usable_bridge_point(settings_.end + state_.ends.offsets.end);
        if (first == 0) {
            tick.first = start;
        }
        if (first + count == joints.size()) {
            tick.last = end;
        }
        if (count == 1) { // The ropes were cut at this end, and nothing hangs from it.
            joints[first].particle = chain_particle(first == 0 ? start : end, glm::vec3(0.0f), 1.0f, 0.0f);
            joints[first].contacts = {};
            return;
        }
        tick.drag = settings_.breaking.drag;
        const Span<BridgeJoint> piece(&joints[first], count);
        LazyVector<ChainParticle, max_bridge_joints> particles;
        for (BridgeJoint& joint : piece) {
            joint.particle.normal = glm::vec3(0.0f); // The solver's own planes are not used.
            particles.push_back(joint.particle);
        }
        ChainSolver solver({particles.data(), count}, tick);
        solver.widen(normalise(state_.damage.right));
        if (query != nullptr) {
            run_against(*query, input, dt, solver, piece);
        } else {
            solver.run();
        }
        for (std::size_t i = 0; i < count; ++i) {
            ChainParticle& particle = piece[i].particle;
            particle.position = particle.clear = solver.position(i);
            particle.velocity = solver.velocity(i);
            particle.tension = solver.tension(i);
            if (query == nullptr) {
                piece[i].contacts = {};
            }
            particle.normal = piece[i].contacts.empty() ? glm::vec3(0.0f) : piece[i].contacts[0].normal;
        }
    }

    [[nodiscard]] BridgeContactRules contact_rules(float sub_step) const {
        // The joints are on the deck's top, so its underside touches at this distance.
        const float radius = settings_.plank_thickness;
        return {rest_.axes.up,
                normalise(state_.damage.right),
                radius,
                maximum(rest_.half_width - radius, 0.0f),
                settings_.breaking.friction,
                settings_.space.units_per_metre,
                sub_step};
    }

    void run_against(CheckedQuery& query, const BridgeInput& input, float dt, ChainSolver& solver,
                     Span<BridgeJoint> piece) {
        const BridgeContactRules rules = contact_rules(solver.sub_step());
        const float speed_up = dt / solver.duration();
        const BridgeWorldView view{&query,          &input.filter,
                                   solver.origin(), maximum(dt - input.look_ahead, 0.0f) / speed_up,
                                   speed_up,        ChainSolver::top_speed * rules.metre};
        BridgePiece collider(solver, piece, rules, view);
        collider.run();
        report_impact(solver, collider, piece);
    }

    /// One event covers all the joints of a piece that met a surface in this step. Its point is the fastest one's.
    void report_impact(const ChainSolver& solver, const BridgePiece& collider, Span<BridgeJoint> piece) {
        constexpr float softest = 1.0f; // In m/s. Anything slower is a touch.
        BridgeEvent event{BridgeEventKind::struck};
        float fastest = 0.0f;
        for (std::size_t i = 0; i < piece.size(); ++i) {
            if (const float speed = collider.impact_speed(i); speed > from_si(settings_.space, softest)) {
                event.impulse += piece[i].particle.mass * speed;
                event.point = speed > fastest ? solver.position(i) : event.point;
                fastest = maximum(fastest, speed);
            }
        }
        if (fastest > 0.0f) {
            event.action = ++state_.damage.impacts;
            events_.add(event);
        }
    }

    const BridgeSettings& settings_;
    const BridgeFrame& rest_;
    BridgeState& state_;
    BridgeEventList& events_;
    float scale_; ///< From the host's impulses to a tally's.
    std::array<JointLoad, max_bridge_joints> loads_{};
    glm::vec3 wind_{0.0f}; ///< The velocity that it gives a joint with no load.
    bool pushed_ = false;
};

} // namespace whipcord::detail
