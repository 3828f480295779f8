// Scripted play for the tether, the zip line and the drawn rope.
#pragma once

#include "support/scenario.hpp"

#include <whipcord/grapple/slack_rope.hpp>
#include <whipcord/grapple/tether.hpp>
#include <whipcord/grapple/zip_line.hpp>
#include <whipcord/world/world.hpp>

#include <array>
#include <cstdint>

namespace scenarios {
namespace rope_play {

using namespace whipcord;

inline constexpr float dt = 1.0f / 60.0f;
inline const glm::vec3 gravity(0.0f, -9.81f, 0.0f);

/// Moves a point as a game would. One that wild input has thrown far starts again from `home`.
inline void move(MovingPoint& point, const glm::vec3& velocity_change, const glm::vec3& home) {
    point.velocity = limit_length(point.velocity + gravity * dt + velocity_change, 30.0f);
    point.position += point.velocity * dt;
    if (distance(point.position, home) > 40.0f) {
        point.position = home;
        point.velocity = glm::vec3(0.0f);
    }
}

/// A dynamic crate of 30 kg, and a beam under it.
class Yard {
public:
    explicit Yard(const glm::vec3& home) : home_(home) {
        static_cast<void>(world.add(Shape::box({0.3f, 0.3f, 4.0f}), {{0.0f, -1.5f, 0.0f}}));
        crate = world.add(Shape::box(glm::vec3(0.2f)), {home}).body;
        state_ = {{home}, home, glm::vec3(0.0f), glm::vec3(0.0f), 1.0f / 30.0f, glm::mat3(1.25f)};
        static_cast<void>(world.set_state(crate, state_));
    }

    [[nodiscard]] RopeTie top_of_crate() const { return {to_world(state_.pose, glm::vec3(0.0f, 0.2f, 0.0f)), crate}; }

    void push(Span<const RopePush> pushes) {
        for (const RopePush& push : pushes) {
            state_.velocity += push.impulse * state_.inverse_mass;
            state_.angular_velocity =
                limit_length(state_.angular_velocity + spin_from(state_, push.angular_impulse), 20.0f);
        }
    }

    void step(support::Trial& trial) {
        MovingPoint centre{state_.centre_of_mass, state_.velocity};
        move(centre, glm::vec3(0.0f), home_);
        state_.pose = {centre.position,
                       normalise(compose(rotation_from_vector(state_.angular_velocity * dt), state_.pose.rotation))};
        state_.centre_of_mass = centre.position;
        state_.velocity = centre.velocity;
        state_.teleport_count += trial.sometimes(0.003f) ? 1U : 0U;
        trial.require(!world.set_state(crate, state_), "the crate's state was refused");
    }

    World world;
    BodyId crate = BodyId::none;

private:
    glm::vec3 home_;
    BodyState state_{};
};

/// Retuning may change the units or turn wrapping off, and then a script's `attach` is rightly refused.
inline void observe(support::Trial& trial, const Error& error) { trial.observe(error ? 1.0f : 0.0f); }

} // namespace rope_play

/// A crate on a wrapping tether with a winch, and a climber on an elastic one under the crate.
class TetherScenario {
public:
    static constexpr const char* name = "tether";
    static constexpr int ticks = 400;

    explicit TetherScenario(std::uint64_t seed) : random_(seed), yard_({3.0f, -3.0f, random_.between(-1.0f, 1.0f)}) {
        whipcord::TetherSettings upper;
        upper.wraps = true;
        whipcord::TetherSettings lower;
        lower.stiffness = 3000.0f;
        lower.break_tension = 2500.0f;
        static_cast<void>(tethers_[0].configure(upper));
        static_cast<void>(tethers_[1].configure(lower));
    }

    template <class Visitor> void mechanics(Visitor visit) {
        visit(tethers_[0]);
        visit(tethers_[1]);
    }

    void tick(support::Trial& trial) {
        using namespace rope_play;
        std::array<TetherInput, 2> inputs{};
        reel_ = random_.chance(0.02f) ? random_.between(-0.5f, 0.5f) : reel_;
        inputs[0].reel = reel_;
        inputs[1].ends.second = climber_;
        if (!tethers_[0].tied() && !tethers_[1].tied()) {
            rope_play::observe(trial, tethers_[0].attach(yard_.world, {{}, yard_.top_of_crate()}, inputs[0]));
            rope_play::observe(trial, tethers_[1].attach(yard_.world, {yard_.top_of_crate()}, inputs[1]));
        }
        if (++tick_ % 300 == 0) {
            tethers_[0].cut();
            tethers_[1].cut();
        }
        std::array<TetherOutput, 2> outputs{};
        static_cast<void>(trial.step(tethers_[tick_ % 2], [&] {
            inputs[0] = trial.spoil(inputs[0]);
            inputs[1].ends.second = trial.spoil(climber_);
            const CollisionQuery& host = trial.host(yard_.world);
            return step_tethers(host, tethers_, inputs, trial.time_step(dt), outputs);
        }));
        for (const TetherOutput& out : outputs) {
            trial.observe(out.tension, out.first.force, out.second.force, out.second.velocity_change);
            trial.require(out.tension >= 0.0f, "the tether pushed");
            yard_.push(out.pushes);
            for (const RopeEvent& event : out.events) {
                trial.observe(event.key().kind, event.key().action);
            }
        }
        move(climber_, outputs[1].second.velocity_change, {5.0f, -5.0f, 0.0f});
        yard_.step(trial);
    }

private:
    support::Random random_;
    rope_play::Yard yard_;
    std::array<whipcord::Tether, 2> tethers_{};
    whipcord::MovingPoint climber_{{5.0f, -5.0f, 0.0f}, glm::vec3(0.0f), rope_play::gravity, 1.0f / 80.0f};
    float reel_ = 0.0f;
    std::size_t tick_ = 0;
};

/// A rider who drops onto a line from a swaying end, uses the motor and the brake, and lets go.
class ZipLineScenario {
public:
    static constexpr const char* name = "zip_line";
    static constexpr int ticks = 600;

    explicit ZipLineScenario(std::uint64_t seed) : random_(seed) {}

    template <class Visitor> void mechanics(Visitor visit) { visit(line_); }

    void tick(support::Trial& trial) {
        using namespace rope_play;
        const SineCosine<float> sway = sine_cosine(static_cast<float>(++tick_) * dt);
        const MovingPoint end{{20.0f, -4.0f, sway.sine}, {0.0f, 0.0f, sway.cosine}};
        input_.ends.second = end;
        if (line_.state().phase == TiePhase::untied) {
            rope_play::observe(trial, line_.attach(world_, {}, {}, 20.6f, input_.ends));
        }
        if (tick_ == 550) {
            line_.cut();
        }
        if (random_.chance(0.02f)) {
            input_.motor = random_.between(-0.3f, 1.0f);
            input_.brake = random_.chance(0.3f) ? 1.0f : 0.0f;
        }
        input_.hold = tick_ % 300 < 280;
        const ZipLineOutput out = trial.step(line_, [&] {
            ZipLineInput input = trial.spoil(input_);
            input.ends.second = trial.spoil(end);
            const CollisionQuery& host = trial.host(world_);
            return line_.step(host, input, trial.time_step(dt));
        });
        trial.observe(out.velocity_change, out.tension, out.fraction, out.speed, out.first.force);
        for (const RopeEvent& event : out.events) {
            trial.observe(event.key().kind, event.key().action, event.key().repeat);
        }
        move(input_.rider, out.velocity_change, {3.0f, 0.0f, 0.0f});
    }

private:
    support::Random random_;
    whipcord::World world_;
    whipcord::ZipLine line_;
    whipcord::ZipLineInput input_{{{3.0f, 0.0f, 0.0f}, glm::vec3(0.0f), rope_play::gravity, 1.0f / 80.0f}};
    int tick_ = 0;
};

/// A rope that is waved over a beam, pulled tight, let out and cut.
class SlackRopeScenario {
public:
    static constexpr const char* name = "slack_rope";
    static constexpr int ticks = 300;

    explicit SlackRopeScenario(std::uint64_t seed) : phase_(support::Random(seed).between(0.0f, 6.0f)) {
        whipcord::SlackRopeSettings settings;
        settings.links = 12;
        static_cast<void>(rope_.configure(settings));
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(rope_); }

    void tick(support::Trial& trial) {
        using namespace rope_play;
        const SineCosine<float> wave = sine_cosine(phase_ + 2.0f * static_cast<float>(++tick_) * dt);
        SlackRopeInput input;
        input.rope.points.push_back({-4.0f, 0.0f, 0.0f});
        input.rope.points.push_back({3.0f + wave.sine, wave.cosine - 0.5f, wave.sine});
        input.rope.slack = maximum(1.0f + 1.5f * wave.sine, 0.0f);
        input.held = tick_ < 270 ? HeldEnds::both : HeldEnds::first;
        if (tick_ == 220) {
            rope_play::observe(trial, rope_.cut({1.0f, -1.0f, 0.0f}));
        }
        const SlackRopeOutput out = trial.step(rope_, [&] {
            const SlackRopeInput given = trial.spoil(input);
            const CollisionQuery& host = trial.host(yard_.world);
            return rope_.step(host, given, trial.time_step(dt));
        });
        trial.require(out.casts <= rope_.settings().max_casts, "the rope made too many casts");
    }

private:
    float phase_;
    rope_play::Yard yard_{{0.0f, 5.0f, 0.0f}};
    whipcord::SlackRope rope_;
    int tick_ = 0;
};

} // namespace scenarios
