// A player who shoots, steers, reels and lets go among a pillar, a beam and a box that moves.
#pragma once

#include "support/random.hpp"
#include "support/scenario.hpp"

#include <whipcord/grapple.hpp>
#include <whipcord/world.hpp>

#include <cstdint>

namespace scenarios {

class WrappingScenario {
public:
    static constexpr const char* name = "wrapping";
    static constexpr int ticks = 480;

    explicit WrappingScenario(std::uint64_t seed) : random_(seed) {
        using namespace whipcord;
        (void)world_.add(Shape::box({3.0f, 0.5f, 3.0f}), {{0.0f, 0.5f, 0.0f}});
        pillar_ = world_.add(Shape::capsule(9.0f, 0.3f), {{1.5f, -9.0f, 1.0f}}).body;
        (void)world_.add(Shape::capsule(6.0f, 0.1f), {{0.0f, -6.0f, 0.0f}, rotation_about({1.0f, 0.0f, 0.0f}, 1.4f)});
        box_ = world_.add(Shape::box({0.4f, 0.4f, 3.0f}), box_pose()).body;
        WrappingGrappleSettings settings =
            seed % 2 == 0 ? WrappingGrappleSettings::elastic() : WrappingGrappleSettings::rigid();
        settings.wrap.max_bends = seed % 3 == 1 ? 4U : 64U;
        settings.wrap.push_bodies = seed % 4 < 2;
        (void)hook_.configure(settings);
        BodyState light{box_pose(), box_pose().position}; // The box claims to be light, and moves on whatever pulls it.
        light.inverse_mass = seed % 5 == 4 ? 0.0f : 0.05f;
        (void)world_.set_state(box_, light);
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(hook_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        direct();
        ++tick_;
        (void)world_.move(box_, box_pose(), trial.sometimes(0.002f) ? 0.0f : dt);
        if (trial.sometimes(0.001f)) {
            (void)world_.remove(pillar_);
        }
        if (trial.sometimes(0.002f)) {
            input_.player.position += random_.in_cube(8.0f);
        }
        const GrappleOutput output = trial.step(hook_, [&] {
            const CollisionQuery& host = trial.host(world_);
            const GrappleInput input = trial.spoil(input_);
            return hook_.step(host, input, trial.time_step(dt));
        });
        trial.observe(output.velocity_change, output.tension, output.fault, output.casts);
        for (const GrappleReaction& push : rope_pushes(hook_, output)) {
            trial.observe(push.impulse);
        }
        trial.require(output.tension >= 0.0f, "the rope pushed");
        trial.require(output.casts <= hook_.settings().wrap.max_casts + 2, "the casts were over their budget");

        GrapplePlayer& player = input_.player;
        player.velocity = limit_length(player.velocity + player.acceleration * dt + output.velocity_change, 40.0f);
        player.position += player.velocity * dt;
    }

private:
    static constexpr float dt = 1.0f / 60.0f;

    [[nodiscard]] whipcord::Pose box_pose() const {
        const float time = dt * static_cast<float>(tick_);
        return {{-1.5f + whipcord::sine_cosine(time).sine, -4.0f, 0.0f},
                whipcord::rotation_about({0.0f, 0.0f, 1.0f}, time)};
    }

    /// Two swings of 4 s each, from the same ledge.
    void direct() {
        using whipcord::GrappleButton;
        const int beat = tick_ % 240;
        whipcord::GrappleCommand& command = input_.command;
        if (beat == 0) {
            input_.player = {
                glm::vec3(-9.0f, -3.0f, 0.0f) + random_.in_cube(1.0f), random_.in_cube(2.0f), {0.0f, -9.81f, 0.0f}};
            command = {GrappleButton::pressed, input_.player.position, -input_.player.position};
            hook_.notify_teleport();
            return;
        }
        command.button = beat < 230 ? GrappleButton::held : GrappleButton::up;
        if (beat % 60 == 0) {
            command.steer_right = random_.between(-0.3f, 0.3f);
            command.reel = random_.between(-0.2f, 0.2f);
        }
    }

    support::Random random_;
    whipcord::World world_;
    whipcord::BodyId pillar_{};
    whipcord::BodyId box_{};
    whipcord::WrappingGrapple hook_;
    whipcord::GrappleInput input_;
    int tick_ = 0;
};

} // namespace scenarios
