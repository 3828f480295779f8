// Ten seconds with two hooks: shots, switches, reeling and zips, among fixed, moving and dynamic anchors.
#pragma once

#include "support/scenario.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace scenarios {

class GrappleScenario {
public:
    static constexpr const char* name = "grapple";
    static constexpr int ticks = 600;

    explicit GrappleScenario(std::uint64_t seed) : random_(seed) {
        using whipcord::GrappleSettings;
        const std::array presets{GrappleSettings::elastic(), GrappleSettings::rigid(), GrappleSettings::bungee(),
                                 GrappleSettings::arcade(), GrappleSettings::recommended()};
        for (whipcord::Grapple& hook : hooks_) {
            GrappleSettings settings = presets[random_.index(presets.size())];
            settings.hook_speed = random_.chance(0.4f) ? 90.0f : 0.0f;
            settings.break_tension = random_.chance(0.2f) ? 9000.0f : 0.0f;
            sound_ = !hook.configure(settings) && sound_;
        }
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            targets_[i] = random_.in_cube(10.0f) + glm::vec3(0.0f, 16.0f, 0.0f);
            bodies_[i] = world_.add(whipcord::Shape::box(glm::vec3(1.0f)), {targets_[i]}).body;
        }
        while (!spares_.full()) { // Adding a body allocates, so those that a soak brings in wait far away.
            spares_.push_back(world_.add(whipcord::Shape::sphere(1.0f), {glm::vec3(-1e4f)}).body);
        }
        points_[0].position = {2.0f, 12.0f, 2.0f};
        points_[1].position = {-8.0f, 14.0f, 0.0f};
        player_.acceleration = {0.0f, -9.81f, 0.0f};
    }

    template <class Visitor> void mechanics(Visitor visit) {
        visit(hooks_[0]);
        visit(hooks_[1]);
    }

    void tick(support::Trial& trial) {
        trial.require(sound_, "the settings were refused");
        disturb(trial);
        move_anchors(trial);
        const whipcord::GrappleState previous = hooks_[0].state();
        play(commands_[0]);
        play(commands_[1]);
        const bool two_handed = tick_ % 200 >= 100;
        const glm::vec3 change = two_handed ? step_both(trial) : step_one(trial);
        player_.velocity += player_.acceleration * dt + change;
        player_.position += player_.velocity * dt;
        keep_player_sane();
        if (++tick_ % 50 == 0) {
            present(trial, previous);
        }
    }

private:
    static constexpr float dt = 1.0f / 60.0f;

    void play(whipcord::GrappleCommand& command) {
        using whipcord::GrappleButton;
        command.button = command.button == GrappleButton::up ? GrappleButton::up : GrappleButton::held;
        command.eye = player_.position + glm::vec3(0.0f, 0.6f, 0.0f);
        if (tick_ == 0 || random_.chance(command.button == GrappleButton::up ? 0.1f : 0.02f)) {
            const std::size_t target = random_.index(targets_.size() + 1);
            command.aim = (target < targets_.size() ? targets_[target] : points_[0].position) - command.eye;
            command.button = random_.chance(0.7f) ? GrappleButton::pressed : GrappleButton::up;
            command.steer_right = random_.between(-0.5f, 0.5f);
            command.steer_forward = random_.between(-0.5f, 0.5f);
            command.reel = static_cast<float>(random_.index(3)) - 1.0f;
            command.zip = random_.chance(0.15f);
        }
    }

    void disturb(support::Trial& trial) {
        if (trial.sometimes(0.002f)) {
            player_.position = random_.in_cube(40.0f);
            mechanics([](whipcord::Grapple& hook) { hook.notify_teleport(); });
        }
        if (trial.sometimes(0.002f)) {
            hooks_[0].cut();
        }
        if (trial.sometimes(0.001f) && !spares_.empty()) {
            trial.require(!world_.remove(bodies_[2]), "the body was not there");
            bodies_[2] = spares_.back();
            spares_.erase(spares_.size() - 1);
            trial.require(!world_.move(bodies_[2], {targets_[2]}, 0.0f), "the spare body was not there");
        }
    }

    /// The first body circles. The second claims to be light, and is jammed.
    void move_anchors(support::Trial& trial) {
        const auto turn = whipcord::sine_cosine(static_cast<float>(tick_) * dt);
        targets_[0] += glm::vec3(turn.cosine, 0.0f, turn.sine) * (4.0f * dt);
        const glm::quat rotation = whipcord::rotation_about({0.0f, 1.0f, 0.0f}, 0.3f * turn.sine);
        trial.require(!world_.move(bodies_[0], {targets_[0], rotation}, dt), "the anchor could not be moved");
        if (tick_ == 0) {
            whipcord::BodyState crate{{targets_[1]}, targets_[1]};
            crate.inverse_mass = 0.02f;
            crate.inverse_inertia = glm::mat3(0.03f);
            trial.require(!world_.set_state(bodies_[1], crate), "the crate was refused");
        }
    }

    static void observe(support::Trial& trial, const whipcord::GrappleOutput& output) {
        trial.observe(output.velocity_change, output.tension, output.reaction.point, output.reaction.impulse);
        trial.require(output.tension >= 0.0f, "the rope pushed");
        trial.require(output.casts <= whipcord::max_assist_tries + 4, "too many casts");
        for (std::size_t i = 0; i < output.events.size(); ++i) {
            trial.observe(output.events[i].kind, output.events[i].point);
            trial.require(i == 0 || output.events[i].from == output.events[i - 1].to, "an event is missing");
        }
    }

    glm::vec3 step_one(support::Trial& trial) {
        const whipcord::GrapplePhase before = hooks_[0].phase();
        const whipcord::GrappleOutput output = trial.step(hooks_[0], [&] {
            const whipcord::CollisionQuery& host = trial.host(world_);
            const whipcord::GrappleInput input = trial.spoil(whipcord::GrappleInput{player_, commands_[0], points_});
            return hooks_[0].step(host, input, trial.time_step(dt));
        });
        observe(trial, output);
        const whipcord::GrapplePhase told = output.events.empty() ? before : output.events.back().to;
        trial.require(told == hooks_[0].phase(), "the phase changed with no event");
        return output.velocity_change;
    }

    glm::vec3 step_both(support::Trial& trial) {
        const whipcord::GrapplePairOutput output = trial.step(hooks_[static_cast<std::size_t>(tick_ % 2)], [&] {
            const whipcord::CollisionQuery& host = trial.host(world_);
            const auto input = trial.spoil(whipcord::GrapplePairInput{player_, commands_[0], commands_[1], points_});
            return step_pair(hooks_[0], hooks_[1], host, input, trial.time_step(dt));
        });
        trial.observe(output.velocity_change);
        observe(trial, output.first);
        observe(trial, output.second);
        return output.velocity_change;
    }

    /// A floor, and a limit on what wild input may have done.
    void keep_player_sane() {
        if (!whipcord::is_usable(player_.velocity) || whipcord::length(player_.velocity) > 200.0f) {
            player_.position = random_.in_cube(5.0f);
            player_.velocity = glm::vec3(0.0f);
        }
        if (player_.position.y < -8.0f) {
            player_.position.y = -8.0f;
            player_.velocity = {0.9f * player_.velocity.x, 0.0f, 0.9f * player_.velocity.z};
        }
    }

    /// The curve uses the C library's maths, so it stays out of the hash.
    void present(support::Trial& trial, const whipcord::GrappleState& previous) {
        std::array<glm::vec3, 6> points{};
        trial.require(!rope_points(hooks_[0], previous, 0.5f, player_.position, points).error, "no curve");
        for (const glm::vec3& point : points) {
            trial.require(whipcord::is_finite(point), "the curve is not finite");
        }
        const whipcord::GrappleInput input{player_, commands_[0], points_};
        trial.observe(predict_swing(hooks_[0], world_, input, dt, points).velocity);
        const glm::vec3 target = hooks_[0].preview(world_, input).point;
        trial.observe(target, find_ledge(world_, player_, target, dt).velocity);
        trial.observe(whipcord::find_rope_crossing(points, {target, player_.position}, {previous.hook, target}).point);
    }

    support::Random random_;
    whipcord::World world_;
    std::array<whipcord::Grapple, 2> hooks_{};
    std::array<whipcord::GrappleCommand, 2> commands_{};
    std::array<whipcord::BodyId, 4> bodies_{};
    whipcord::FixedVector<whipcord::BodyId, 4> spares_;
    std::array<glm::vec3, 4> targets_{};
    std::array<whipcord::GrapplePoint, 2> points_{};
    whipcord::GrapplePlayer player_{};
    int tick_ = 0;
    bool sound_ = true;
};

} // namespace scenarios
