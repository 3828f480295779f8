// The sub-steps of a chain of particles.
//
// Each sub-step is an implicit Euler step, solved by a few rounds of Newton's method. With J for the links' directions,
// W for the particles' mobilities and a for a link's compliance, a round finds every link's pull at once from
//
//     (J W J' + a) change = stretch + J W residual - a pull,
//
// which is tridiagonal. A pull is a tension times the square of the sub-step. A link under much tension also stiffens
// the chain sideways. That is counted as extra mass in W alone, which slows the rounds and leaves their answer as it
// is.
#pragma once

#include "../fixed_vector.hpp"
#include "../scalar.hpp"
#include "../vector.hpp"
#include "particle_chain.hpp"

#include <glm/vec3.hpp>

#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

class ChainSolver {
public:
    static constexpr int rounds = 3;
    static constexpr float top_speed = 300.0f; // In m/s. It bounds what a teleport of a pin can do.

    ChainSolver(Span<const ChainParticle> particles, const ChainTick& tick)
        : particles_(particles), tick_(&tick), origin_(particles[0].position), count_(particles.size()) {
        const float time = minimum(tick.dt, longest_tick);
        sub_steps_ = maximum(static_cast<int>(std::ceil(time / longest_sub_step - 0.01f)), 1);
        h_ = time / static_cast<float>(sub_steps_);
    }

    /// Makes the chain a ribbon, which is wide along this unit direction and so resists bending towards it.
    void widen(const glm::vec3& across) { across_ = across; }

    /// Runs the tick from the particles as they are, against the planes that they hold. It may be run again.
    void run() {
        load();
        for (int step = 0; step < sub_steps_; ++step) {
            begin_sub_step();
            for (int round = 0; round < rounds; ++round) {
                solve_round();
            }
            end_sub_step();
        }
    }

    [[nodiscard]] bool pinned(std::size_t i) const {
        return (i == 0 && tick_->first) || (i + 1 == count_ && tick_->last);
    }

    [[nodiscard]] glm::vec3 position(std::size_t i) const {
        return pinned(i) ? pin(i) : limit_length(origin_ + nodes_[i].position, farthest);
    }

    [[nodiscard]] glm::vec3 velocity(std::size_t i) const { return nodes_[i].velocity; }
    [[nodiscard]] float tension(std::size_t i) const {
        return clamped(nodes_[i].pull / (h_ * h_), -max_magnitude, max_magnitude);
    }

    // The parts of `run`, for a caller that solves contacts of its own between the rounds.

    void load() {
        const float time = duration();
        float total = 0.0f;
        for (std::size_t i = 0; i < count_; ++i) {
            const ChainParticle& particle = particles_[i];
            const bool has_link = i + 1 < count_;
            Node& node = nodes_[i] = Node{};
            node.position = particle.position - origin_;
            node.velocity =
                limit_length(pinned(i) ? (pin(i) - particle.position) / time : particle.velocity, metres(top_speed));
            node.pull = has_link ? particle.tension * h_ * h_ : 0.0f;
            total += has_link ? particle.link : 0.0f;
        }
        // Pins that are further apart than the chain is long stretch all its links alike.
        const float span = tick_->first && tick_->last ? distance(*tick_->first, *tick_->last) : 0.0f;
        extra_link_ = maximum(span - total, 0.0f) / static_cast<float>(count_ - 1);
    }

    void begin_sub_step() {
        const float kept = 1.0f / (1.0f + tick_->drag * h_);
        for (std::size_t i = 0; i < count_; ++i) {
            Node& node = nodes_[i];
            node.move = node.velocity * h_;
            node.free_move = (node.velocity + tick_->gravity * h_) * (kept * h_);
            if (i + 1 < count_) {
                const float rest = particles_[i].link + extra_link_;
                const float now = link_at(i, glm::vec3(0.0f), glm::vec3(0.0f)).length;
                node.goal = maximum(rest, now - now * recovery_rate * h_);
            }
        }
        if (tick_->stiffness > 0.0f) {
            resist_kinks();
        }
        if (across_) {
            resist_sideways_bends(*across_);
        }
    }

    void solve_round() {
        measure_links();
        weigh_particles();
        solve_links();
        move_particles();
    }

    void end_sub_step() {
        for (std::size_t i = 0; i < count_; ++i) {
            Node& node = nodes_[i];
            if (!pinned(i)) {
                const glm::vec3& normal = particles_[i].normal;
                node.move -= normal * minimum(height_over_plane(i), 0.0f);
                // Being lifted out of a plane that it started behind gives a particle no speed.
                const float depth = -dot(node.position - (particles_[i].clear - origin_), normal);
                node.velocity = limit_length((node.move - normal * maximum(depth, 0.0f)) / h_, metres(top_speed));
            }
            node.position += node.move;
        }
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] int sub_steps() const { return sub_steps_; }
    [[nodiscard]] float sub_step() const { return h_; }
    [[nodiscard]] float duration() const { return h_ * static_cast<float>(sub_steps_); }
    [[nodiscard]] const glm::vec3& origin() const { return origin_; }
    [[nodiscard]] const glm::vec3& offset(std::size_t i) const { return nodes_[i].position; }
    [[nodiscard]] const glm::vec3& move(std::size_t i) const { return nodes_[i].move; }
    [[nodiscard]] float inverse_mass(std::size_t i) const { return pinned(i) ? 0.0f : 1.0f / particles_[i].mass; }

    /// Adds a force, times the square of the sub-step, to this sub-step. The next round answers it.
    void add_force(std::size_t i, const glm::vec3& push) { nodes_[i].free_move += push * inverse_mass(i); }

    /// Moves a particle between sub-steps, which gives it no speed.
    void shift(std::size_t i, const glm::vec3& offset) { nodes_[i].position += offset; }

    /// As `add_force`, but it also moves the particle at once.
    void add_push(std::size_t i, const glm::vec3& push) {
        add_force(i, push);
        nodes_[i].move = limit_length(nodes_[i].move + push * inverse_mass(i), metres(top_speed) * h_);
    }

private:
    static constexpr float longest_tick = 0.25f;
    static constexpr float longest_sub_step = 1.0f / 240.0f;
    static constexpr float farthest = 0.99f * max_magnitude;
    static constexpr float creep_speed = 1e-3f;     // In m/s. Friction is viscous below it.
    static constexpr float touching = 1e-4f;        // In m. A particle this close to its plane may rest on it.
    static constexpr float shortest_link = 1e-4f;   // In m. A shorter link is weighed as if it had this length.
    static constexpr float recovery_rate = 10.0f;   // In lengths a second: how fast a stretched link may shorten.
    static constexpr float taut_compliance = 1e-4f; // Over the inverse mass. It keeps a straight chain solvable.
    static constexpr float slack_compliance = 8.0f; // Likewise. A chain that is pushed folds without a jolt.

    /// A particle, measured from `origin_` to keep its precision, and the link to the next one.
    struct Node {
        glm::vec3 position;
        glm::vec3 velocity;
        glm::vec3 move;      // In this sub-step.
        glm::vec3 free_move; // What it would be with no link and no surface.
        glm::vec3 residual;
        glm::vec3 blocked; // The plane's normal while it presses on the plane, and otherwise zero.
        float mobility;
        glm::vec3 direction; // Of the link where it leaves this particle.
        glm::vec3 arrival;   // And where it reaches the next.
        float goal;          // The length that the link should have after this sub-step.
        float stretch;
        float pull;
        float upper; // These two are the tridiagonal solve's.
        float change;
    };

    struct Link {
        glm::vec3 leaving;
        glm::vec3 arriving;
        float length;
    };

    /// Link `i` once its two particles have made these moves.
    [[nodiscard]] Link link_at(std::size_t i, const glm::vec3& move, const glm::vec3& next_move) const {
        if (particles_[i].bent) {
            const glm::vec3 corner = particles_[i].corner - origin_;
            const glm::vec3 first = (corner - nodes_[i].position) - move;
            const glm::vec3 second = (nodes_[i + 1].position - corner) + next_move;
            return {normalise(first), normalise(second), length(first) + length(second)};
        }
        const glm::vec3 along = (nodes_[i + 1].position - nodes_[i].position) + (next_move - move);
        const glm::vec3 direction = normalise(along);
        return {direction, direction, dot(along, direction)};
    }

    [[nodiscard]] glm::vec3 pin(std::size_t i) const { return i == 0 ? *tick_->first : *tick_->last; }
    [[nodiscard]] float metres(float value) const { return from_si(tick_->space, value); }

    [[nodiscard]] float height_over_plane(std::size_t i) const {
        const ChainParticle& particle = particles_[i];
        return dot(nodes_[i].position - (particle.clear - origin_) + nodes_[i].move, particle.normal);
    }

    [[nodiscard]] glm::vec3 respond(std::size_t i, const glm::vec3& push) const {
        return project_on_plane(push, nodes_[i].blocked) * nodes_[i].mobility;
    }

    /// A damped spring on the second difference at each particle. It acts on kinks, and hardly at all on a smooth
    /// curve.
    void resist_kinks() {
        constexpr float spring = 100.0f; // In 1/s^2.
        constexpr float damper = 10.0f;  // In 1/s. The sharpest kink feels 16 times this, which a sub-step can follow.
        for (std::size_t i = 1; i + 1 < count_; ++i) {
            if (!particles_[i - 1].bent && !particles_[i].bent) {
                const glm::vec3 kink = nodes_[i - 1].position + nodes_[i + 1].position - 2.0f * nodes_[i].position;
                const glm::vec3 rate = nodes_[i - 1].velocity + nodes_[i + 1].velocity - 2.0f * nodes_[i].velocity;
                const glm::vec3 push = (kink * spring + rate * damper) * (tick_->stiffness * h_ * h_);
                nodes_[i - 1].free_move -= push;
                nodes_[i].free_move += 2.0f * push;
                nodes_[i + 1].free_move -= push;
            }
        }
    }

    /// A damped spring on the change in slope along one direction. It suits links of any lengths and masses.
    void resist_sideways_bends(const glm::vec3& across) {
        constexpr float spring = 500.0f; // In 1/s^2.
        constexpr float damper = 10.0f;  // In 1/s. As above, a sub-step can follow no more.
        for (std::size_t i = 1; i + 1 < count_; ++i) {
            const float back = maximum(particles_[i - 1].link, metres(shortest_link));
            const float front = maximum(particles_[i].link, metres(shortest_link));
            const float on_last = minimum(front / back, 1.0f);
            const float on_next = minimum(back / front, 1.0f);
            const auto lead = [&](const Node& other) {
                return dot((other.position - nodes_[i].position) * spring +
                               (other.velocity - nodes_[i].velocity) * damper,
                           across);
            };
            const float mass = minimum(particles_[i].mass, minimum(particles_[i - 1].mass, particles_[i + 1].mass));
            const glm::vec3 push =
                across * ((on_last * lead(nodes_[i - 1]) + on_next * lead(nodes_[i + 1])) * (mass * h_ * h_));
            add_force(i - 1, push * -on_last);
            add_force(i, push * (on_last + on_next));
            add_force(i + 1, push * -on_next);
        }
    }

    void measure_links() {
        for (std::size_t i = 0; i < count_; ++i) {
            if (!pinned(i)) {
                nodes_[i].move -= particles_[i].normal * minimum(height_over_plane(i), 0.0f);
            }
        }
        for (std::size_t i = 0; i + 1 < count_; ++i) {
            Node& node = nodes_[i];
            const Link link = link_at(i, node.move, nodes_[i + 1].move);
            node.direction = link.leaving;
            node.arrival = link.arriving;
            node.stretch = link.length - node.goal;
        }
    }

    void weigh_particles() {
        glm::vec3 pull_before(0.0f);
        float sideways_before = 0.0f;
        for (std::size_t i = 0; i < count_; ++i) {
            Node& node = nodes_[i];
            const ChainParticle& particle = particles_[i];
            const glm::vec3 pull = node.direction * node.pull;
            const float sideways = std::fabs(node.pull) / maximum(node.goal + node.stretch, metres(shortest_link));
            // Twice the sideways stiffness bounds it. Up to half the mass, the rounds are stable without it.
            float inertia = maximum(particle.mass, 0.5f * particle.mass + 2.0f * (sideways + sideways_before));
            node.residual = (node.free_move - node.move) * particle.mass + pull - pull_before;
            // A chain that lies exactly in one plane would otherwise stand up in arches.
            node.residual -= glm::vec3(0.012f, 0.007f, 0.017f) * minimum(node.pull, 0.0f);
            node.blocked = glm::vec3(0.0f);
            const float pressure = -dot(node.residual, particle.normal);
            if (pressure > 0.0f && height_over_plane(i) < metres(touching)) {
                node.blocked = normalise(particle.normal);
                const glm::vec3 slip = project_on_plane(node.move, node.blocked);
                // Only its own weight and impact count, or a particle that a link pulls over an edge would jam there.
                const float own = clamped(-dot(node.free_move, node.blocked) * particle.mass, 0.0f, pressure);
                const float grip = tick_->friction * own / maximum(length(slip), metres(creep_speed) * h_);
                node.residual -= slip * grip;
                inertia += grip;
            }
            node.mobility = pinned(i) ? 0.0f : 1.0f / inertia;
            pull_before = node.arrival * node.pull;
            sideways_before = sideways;
        }
    }

    /// Thomas's algorithm.
    void solve_links() {
        float lower = 0.0f;
        for (std::size_t i = 0; i + 1 < count_; ++i) {
            Node& node = nodes_[i];
            const Node& next = nodes_[i + 1];
            const float inverse_mass = 1.0f / minimum(particles_[i].mass, particles_[i + 1].mass);
            const bool taut = node.pull > 0.0f || node.stretch >= 0.0f;
            const float compliance = (taut ? taut_compliance : slack_compliance) * inverse_mass;
            const glm::vec3 here = respond(i, node.direction);
            const glm::vec3 there = respond(i + 1, node.arrival);
            float diagonal = dot(here, node.direction) + dot(there, node.arrival) + compliance;
            float wanted = node.stretch + dot(there, next.residual) - dot(here, node.residual) - compliance * node.pull;
            if (i > 0) {
                diagonal = maximum(diagonal - lower * nodes_[i - 1].upper, compliance);
                wanted -= lower * nodes_[i - 1].change;
            }
            lower = -dot(there, next.direction);
            node.upper = lower / diagonal;
            node.change = wanted / diagonal;
        }
        for (std::size_t i = count_ - 1; i-- > 0;) {
            Node& node = nodes_[i];
            const float mass = minimum(particles_[i].mass, particles_[i + 1].mass);
            const float hardest_push = minimum(node.stretch, 0.0f) * mass / slack_compliance;
            const float change = node.change - node.upper * nodes_[i + 1].change;
            node.change = clamped(node.pull + change, hardest_push, max_magnitude) - node.pull;
        }
    }

    void move_particles() {
        glm::vec3 before(0.0f);
        for (std::size_t i = 0; i < count_; ++i) {
            Node& node = nodes_[i];
            const glm::vec3 after = node.direction * node.change;
            node.move = limit_length(node.move + respond(i, node.residual + after - before), metres(top_speed) * h_);
            node.pull += node.change;
            before = node.arrival * node.change;
        }
    }

    Span<const ChainParticle> particles_;
    const ChainTick* tick_;
    glm::vec3 origin_;
    std::size_t count_;
    std::optional<glm::vec3> across_;
    int sub_steps_ = 1;
    float h_ = 0.0f;
    float extra_link_ = 0.0f;
    RawItems<Node, max_chain_particles> nodes_;
};

} // namespace whipcord::detail
