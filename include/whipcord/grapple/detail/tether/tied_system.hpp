// Steps a few ropes and the bodies that they share.
//
// Each sub-step is the SHAKE method: a rope pulls along its directions at the start of the sub-step, just enough for
// its path to have the right length at the end. That keeps a swing's energy. With g for the gradient of a path's length
// and W for the bodies' inverse masses, a change of tension t changes the paths' rates by -span (g W g') t.
#pragma once

#include "../../../core/fixed_vector.hpp"
#include "../../../core/space.hpp"
#include "../../../core/vector.hpp"
#include "../../state.hpp"
#include "tension_equations.hpp"
#include "tied_body.hpp"
#include "tied_rope.hpp"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <optional>

namespace whipcord::detail {

inline constexpr std::size_t max_bodies_on_rope = 6;

class TiedSystem {
public:
    LazyVector<TiedBody, max_tied_ropes * max_bodies_on_rope> bodies;
    LazyVector<TiedRope, max_tied_ropes> ropes;

    /// Fills in each rope's result, and leaves each body ready for `finish`. `last_dt` is 0 in a rope's first step.
    void step(const Space& space, float last_dt, float dt) {
        metre_ = space.units_per_metre;
        h_ = dt / static_cast<float>(sub_steps_in(dt));
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            rewind(ropes[i]);
            prepare(ropes[i], work_[i]);
            load_bodies(work_[i], ropes[i].strain.tension, 1.0f);
            brief_bodies(ropes[i], work_[i], dt);
        }
        for (TiedBody& body : bodies) {
            body.brace(h_, dt);
        }
        run(last_dt, dt);
        for (int runs = 1; runs < most_runs && revise_bodies(dt); ++runs) {
            run(last_dt, dt);
        }
    }

private:
    static constexpr float longest_sub_step = 1.0f / 240.0f;
    static constexpr int most_sub_steps = 128;
    static constexpr int most_rounds = 8;
    static constexpr int most_runs = 4;

    /// How a rope's path lengthens as one body moves and turns.
    struct Gradient {
        std::size_t body = 0;
        Spatial direction{};
        Rocking rocking{};
    };

    /// One rope in one sub-step.
    struct Work {
        FixedVector<Gradient, max_bodies_on_rope> gradients{};
        float tension = 0.0f;     // As applied so far.
        float rate_before = 0.0f; // Of the stretch, in the last sub-step.
        float wanted_rate = 0.0f; // Of the length. It is negative while the winch's force is the limit.
        float length_rate = 0.0f;
        float path_rate = 0.0f;
        std::optional<StretchLaw> law{};
    };

    static int sub_steps_in(float dt) {
        return clamped(static_cast<int>(std::ceil(dt / longest_sub_step - 0.01f)), 1, most_sub_steps);
    }

    /// Lets each body change its mind about the step that was just tried. Returns whether any did.
    bool revise_bodies(float dt) {
        bool revised = false;
        for (TiedBody& body : bodies) {
            revised = body.revise(h_, dt) || revised;
        }
        return revised;
    }

    void rewind(TiedRope& rope) const {
        rope.result = {rope.strain, rope.parted};
        for (TiedPoint& point : rope.points) {
            point.moved = glm::vec3(0.0f);
            point.arm = point.body ? bounded(point.position - bodies[*point.body].state().centre_of_mass, 1e3f * metre_)
                                   : glm::vec3(0.0f);
        }
    }

    void load_bodies(const Work& work, float tension, float weight) {
        for (const Gradient& gradient : work.gradients) {
            bodies[gradient.body].add_load(tension, gradient.rocking, weight);
        }
    }

    /// Tells a rope's bodies what sets its tension. A smaller share of the pull spares a body only while a load does:
    /// with nothing else to move, the rope would just pull harder, and a winch would stall on what it can lift. Between
    /// two things that cannot move, nothing sets it but a winch.
    void brief_bodies(const TiedRope& rope, const Work& work, float dt) {
        constexpr float winch_margin = 1.25f; // A stalled winch holds a little more than it can reel in.
        const bool winching = rope.winch_rate < 0.0f && rope.strain.tension <= winch_margin * rope.winch_force;
        for (const Gradient& gradient : work.gradients) {
            if (work.gradients.size() == 1 || is_stalled(rope, rope.strain)) {
                bodies[gradient.body].take_whole_pull();
            }
            if (!winching) {
                bodies[gradient.body].relax(dt);
            }
        }
    }

    void run(float last_dt, float dt) {
        const int count = sub_steps_in(dt);
        const float last_h = last_dt / static_cast<float>(sub_steps_in(last_dt));
        for (TiedBody& body : bodies) {
            body.begin(last_h);
        }
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            rewind(ropes[i]);
            work_[i].rate_before = path_rate(ropes[i], -last_h) - ropes[i].strain.length_rate;
        }
        for (int index = 0; index < count; ++index) {
            last_h_ = index == 0 ? last_h : h_;
            span_ = 0.5f * (last_h_ + h_);
            sub_step(span_ / (dt + 0.5f * (last_h - h_)));
            for (TiedBody& body : bodies) {
                body.drift(1.0f / static_cast<float>(count));
            }
        }
    }

    /// `weight` is this sub-step's part of the step's means.
    void sub_step(float weight) {
        for (TiedBody& body : bodies) {
            body.kick(span_);
        }
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            prepare(ropes[i], work_[i]);
        }
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            for (std::size_t j = 0; j <= i; ++j) {
                coupling_[i][j] = coupling_[j][i] = coupling(work_[i], work_[j]);
            }
        }
        for (int round = 0; round < most_rounds && improve_tensions(); ++round) {
        }
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            if (ropes[i].trolley && !ropes[i].result.parted) {
                drive_trolley(ropes[i], work_[i].tension, weight);
            }
            advance(ropes[i], work_[i], weight);
        }
    }

    [[nodiscard]] static glm::vec3 span_to(const TiedRope& rope, std::size_t i) {
        const TiedPoint& from = rope.points[i - 1];
        const TiedPoint& to = rope.points[i];
        return storable((to.position - from.position) + (to.moved - from.moved));
    }

    /// The mean velocity of a body's point about its centre, over the next `h` seconds.
    [[nodiscard]] glm::vec3 swing_of(const TiedPoint& point, float h) const {
        const glm::vec3& spin = bodies[*point.body].spin();
        const glm::vec3 tangent = cross(spin, point.arm);
        return storable(tangent + cross(spin, tangent) * (0.5f * h));
    }

    [[nodiscard]] glm::vec3 velocity_of(const TiedPoint& point, float h) const {
        return point.body ? bodies[*point.body].velocity() + swing_of(point, h) : point.velocity;
    }

    /// The mean rate at which the path lengthens over the next `h` seconds, in a form that keeps its digits.
    [[nodiscard]] float path_rate(const TiedRope& rope, float h) const {
        float rate = 0.0f;
        glm::vec3 before = velocity_of(rope.points[0], h);
        for (std::size_t i = 1; i < rope.points.size(); ++i) {
            const glm::vec3 velocity = velocity_of(rope.points[i], h);
            if (velocity != before) {
                const glm::vec3 now = span_to(rope, i);
                const glm::vec3 next = now + (velocity - before) * h;
                rate += dot(now + next, velocity - before) / maximum(length(now) + length(next), 1e-9f);
            }
            before = velocity;
        }
        return storable(rate);
    }

    void prepare(const TiedRope& rope, Work& work) const {
        work.gradients.clear();
        glm::vec3 arriving(0.0f);
        for (std::size_t i = 0; i < rope.points.size(); ++i) {
            const TiedPoint& point = rope.points[i];
            const glm::vec3 leaving = i + 1 < rope.points.size() ? normalise(span_to(rope, i + 1)) : glm::vec3(0.0f);
            if (point.body) {
                std::size_t slot = 0;
                while (slot < work.gradients.size() && work.gradients[slot].body != *point.body) {
                    ++slot;
                }
                if (slot < work.gradients.size() || work.gradients.push_back({*point.body})) {
                    Gradient& gradient = work.gradients[slot];
                    const glm::vec3 outward = arriving - leaving;
                    gradient.direction = gradient.direction + Spatial{outward, cross(point.arm, outward)};
                    const Rocking more = bodies[*point.body].rocking_from(point.arm, -outward);
                    gradient.rocking = {storable(gradient.rocking.free + more.free),
                                        storable(gradient.rocking.held + more.held)};
                }
            }
            arriving = leaving;
        }
        const float length = rope.result.strain.length;
        work.wanted_rate = clamped(rope.winch_rate, minimum(rope.min_length - length, 0.0f) / h_,
                                   maximum(rope.max_length - length, 0.0f) / h_);
        work.length_rate = work.wanted_rate;
        work.tension = 0.0f;
    }

    /// g W g' for two ropes: an inverse mass.
    [[nodiscard]] double coupling(const Work& a, const Work& b) const {
        double sum = 0.0;
        for (const Gradient& first : a.gradients) {
            for (const Gradient& second : b.gradients) {
                if (first.body == second.body) {
                    sum +=
                        static_cast<double>(power_of(first.direction, bodies[first.body].answer_to(second.direction)));
                }
            }
        }
        return sum;
    }

    [[nodiscard]] std::optional<StretchLaw> law_of(std::size_t i) const {
        // A rope that can move nothing acts as if it held this inverse mass, so that it still loads and breaks.
        constexpr double least_inverse_mass = 1e-7;
        const TiedRope& rope = ropes[i];
        const RopeStrain& strain = rope.result.strain;
        const Work& work = work_[i];
        if (rope.result.parted) {
            return std::nullopt;
        }
        if (rope.stiffness <= 0.0f) {
            const double softness = maximum(least_inverse_mass - coupling_[i][i], 0.0) * static_cast<double>(span_);
            return StretchLaw{rigid_law(strain, h_, metre_).rate, softness};
        }
        const auto wide = [](float value) { return static_cast<double>(value); };
        const double mass = 1.0 / maximum(coupling_[i][i], least_inverse_mass);
        const double damping =
            coupling_[i][i] > 0.0 ? 2.0 * wide(rope.damping_ratio) * std::sqrt(wide(rope.stiffness) * mass) : 0.0;
        const double rate = wide(work.path_rate - work.length_rate);
        return elastic_law({wide(rope.stiffness), damping,
                            wide(strain.stretch) - wide(0.5f * last_h_ * work.rate_before),
                            wide(strain.stretch) + 0.5 * wide(h_) * rate, wide(work.rate_before), rate, wide(h_)});
    }

    /// One round of Newton's method. Returns whether another is needed.
    bool improve_tensions() {
        constexpr double cushion = 1e-6; // Of the diagonal. Ropes that lie side by side then share their load.
        constexpr float close_enough = 1e-4f;
        equations_.size = ropes.size();
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            Work& work = work_[i];
            work.path_rate = path_rate(ropes[i], h_);
            work.law = law_of(i);
            const StretchLaw law = work.law.value_or(StretchLaw{0.0, 1.0});
            equations_.wanted[i] = static_cast<double>(work.path_rate - work.wanted_rate) - law.rate;
            for (std::size_t j = 0; j < ropes.size(); ++j) {
                const double entry = coupling_[i][j] * static_cast<double>(span_) * (i == j ? 1.0 + cushion : 1.0);
                equations_.matrix[i][j] = entry;
                equations_.wanted[i] += entry * static_cast<double>(work_[j].tension);
            }
            equations_.matrix[i][i] = maximum(equations_.matrix[i][i] + law.softness, 1e-18);
            const float limit = work.wanted_rate < 0.0f ? ropes[i].winch_force : max_magnitude;
            equations_.limit[i] = work.law ? static_cast<double>(limit) : 0.0;
            equations_.tension[i] = static_cast<double>(work.tension);
        }
        equations_.solve();
        bool changed = false;
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            Work& work = work_[i];
            const auto tension = static_cast<float>(equations_.tension[i]);
            const float impulse = (tension - work.tension) * span_;
            for (const Gradient& gradient : work.gradients) {
                bodies[gradient.body].push(gradient.direction * -impulse);
            }
            changed = changed || std::fabs(tension - work.tension) > close_enough * tension;
            work.tension = tension;
        }
        for (std::size_t i = 0; i < ropes.size(); ++i) {
            changed = settle_winch(ropes[i], work_[i]) || changed;
        }
        return changed;
    }

    /// A winch at the limit of its force takes in what rope it gets. Returns true if another round is needed.
    bool settle_winch(TiedRope& rope, Work& work) const {
        work.length_rate = work.wanted_rate;
        if (work.wanted_rate >= 0.0f || !work.law || work.tension < rope.winch_force) {
            return false;
        }
        const double allowed = work.law->rate + work.law->softness * static_cast<double>(work.tension);
        const double spare = static_cast<double>(path_rate(rope, h_)) - allowed;
        if (RopeStrain& strain = rope.result.strain; spare > 0.0 && rope.stiffness <= 0.0f && strain.stretch > 0.0f) {
            // It has taken in rope for a move that the world did not allow, and has no force left to make that good.
            strain.length = storable(strain.length + strain.stretch);
            strain.stretch = 0.0f;
            return true;
        }
        work.length_rate = static_cast<float>(clamped(spare, static_cast<double>(work.wanted_rate), 0.0));
        work.wanted_rate = spare > 0.0 ? 0.0f : work.wanted_rate;
        return spare > 0.0;
    }

    void drive_trolley(TiedRope& rope, float tension, float weight) {
        const TiedTrolley& trolley = *rope.trolley;
        const glm::vec3 behind = span_to(rope, 1);
        const glm::vec3 ahead = span_to(rope, 2);
        const glm::vec3 along = normalise(normalise(behind) + normalise(ahead));
        const float fraction = length(behind) / maximum(length(behind) + length(ahead), 1e-9f);
        const glm::vec3 line = mix(velocity_of(rope.points[0], h_), velocity_of(rope.points[2], h_), fraction);
        TiedBody& rider = bodies[rope.points[1].body.value_or(0)];
        const float speed = dot(rider.velocity() - line, along);
        const float inverse_mass = maximum(dot(rider.answer_to({along}).linear, along), 1.0f / max_magnitude);
        const float gain = inverse_mass * span_; // Speed for each unit of force.
        const float load = tension * distance(normalise(behind), normalise(ahead));
        const float resistance = (trolley.friction * load + trolley.brake_force) * gain;
        // The motor only ever pushes the way that it is told to go.
        const float way = trolley.motor_speed < 0.0f ? -1.0f : 1.0f;
        const float drive = clamped(way * (trolley.motor_speed - speed) + resistance, 0.0f, trolley.motor_force * gain);
        rope.result.trolley_speed = storable(move_towards(speed + way * drive, 0.0f, resistance));
        const glm::vec3 impulse = along * storable((rope.result.trolley_speed - speed) / inverse_mass);
        rider.push({impulse});
        const bool pulls_last = dot(impulse, along) > 0.0f;
        glm::vec3& force = pulls_last ? rope.result.last_force : rope.result.first_force;
        force = storable(force - impulse * (weight / span_));
        if (const TiedPoint& end = rope.points[pulls_last ? 2 : 0]; end.body) {
            bodies[*end.body].push(Spatial{impulse, cross(end.arm, impulse)} * -1.0f);
        }
    }

    void advance(TiedRope& rope, Work& work, float weight) {
        constexpr float load_time = 0.05f; // A snatch on a rigid rope then loads it alike at any step.
        TiedRopeResult& result = rope.result;
        RopeStrain& strain = result.strain;
        result.mean_tension = storable(result.mean_tension + work.tension * weight);
        result.first_force += normalise(span_to(rope, 1)) * (work.tension * weight);
        result.last_force -= normalise(span_to(rope, rope.points.size() - 1)) * (work.tension * weight);
        work.rate_before = path_rate(rope, h_) - work.length_rate;
        strain.length = clamped(strain.length + work.length_rate * h_, 0.0f, max_magnitude);
        strain.length_rate = storable(work.length_rate);
        strain.stretch = storable(strain.stretch + work.rate_before * h_);
        strain.tension = work.tension;
        result.stalled = is_stalled(rope, strain);
        strain.load = clamped(mix(strain.load, work.tension, span_ / (load_time + span_)), 0.0f, max_magnitude);
        result.parted = result.parted || (rope.break_tension > 0.0f && strain.load > rope.break_tension);
        load_bodies(work, work.tension, weight);
        for (TiedPoint& point : rope.points) {
            point.moved = storable(point.moved + velocity_of(point, h_) * h_);
            if (point.body) {
                point.arm = bounded(point.arm + swing_of(point, h_) * h_, length(point.arm));
            }
        }
    }

    std::array<Work, max_tied_ropes> work_{};
    std::array<TensionEquations::Row, max_tied_ropes> coupling_{};
    TensionEquations equations_{};
    float metre_ = 1.0f;
    float h_ = 0.0f;
    float last_h_ = 0.0f;
    float span_ = 0.0f;
};

} // namespace whipcord::detail
