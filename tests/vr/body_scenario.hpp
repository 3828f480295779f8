// A player walks over rough ground, turns, crouches, waves, loses a hand, and is moved by a joystick and a vehicle.
// Then they strafe, wear trackers for a while, and lie down.
#pragma once

#include "body_player.hpp"
#include "support/scenario.hpp"

#include <whipcord/vr/learned_body.hpp>

#include <cstdint>
#include <type_traits>

namespace scenarios {

template <class Body> class BasicVrBodyScenario {
public:
    static constexpr const char* name = std::is_same_v<Body, whipcord::VrBody> ? "vr_body" : "vr_learned_body";
    static constexpr int ticks = 840;

    explicit BasicVrBodyScenario(std::uint64_t seed) : random_(seed), pace_(random_.between(0.6f, 2.5f)) {
        world_.add(whipcord::Shape::box({1.0f, 0.08f, 0.5f}), {{0.0f, 0.04f, -2.0f}, vr_body_test::pitched(8.0f)});
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(body_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        if (trial.sometimes(0.002f)) {
            player_.position = project_on_plane(random_.in_cube(5.0f), {0.0f, 1.0f, 0.0f});
            if (random_.chance(0.5f)) {
                body_.notify_teleport();
            }
        }
        const VrBodyInput input = next_input();
        const VrBodyOutput out =
            trial.step(body_, [&] { return body_.step(trial.host(world_), trial.spoil(input), trial.time_step(dt)); });
        trial.observe(out.skeleton, out.view, out.grips, out.forward, out.crouch, out.floor, out.lower_back,
                      out.off_feet);
        trial.require(out.casts <= max_vr_body_casts, "too many casts");
        trial.require(out.crouch >= 0.0f && out.crouch <= 1.0f, "crouch is outside 0 to 1");
        trial.require(is_unit(out.skeleton.chest.rotation) && is_unit(out.skeleton.legs.left.knee.rotation),
                      "a joint's rotation is not a unit");
    }

private:
    static constexpr float dt = 1.0f / 60.0f;

    whipcord::VrBodyInput next_input() {
        using namespace whipcord;
        using vr_body_test::pitched;
        using vr_body_test::yawed;
        time_ += dt;
        const auto during = [&](float start, float end) {
            return smooth_step(start, start + 0.5f, time_) - smooth_step(end - 0.5f, end, time_);
        };
        const float swing = 0.2f * sine(6.0f * time_);
        player_.yaw = 200.0f * smooth_step(3.0f, 5.0f, time_);
        player_.position += rotate(yawed(player_.yaw), {0.0f, 0.0f, -pace_ * during(0.0f, 4.0f) * dt});
        player_.head_height = 1.53f - 0.7f * during(5.0f, 7.0f) - 1.3f * smooth_step(11.5f, 13.5f, time_);
        player_.head = compose(yawed(50.0f * sine(2.0f * time_)), pitched(-70.0f * during(5.5f, 6.5f)));
        player_.hands.left = {{-0.25f, -0.6f, swing}, pitched(40.0f)};
        player_.hands.right = {{0.25f, -0.6f + 0.9f * during(4.0f, 6.0f), -swing}, pitched(100.0f * time_)};
        for (const VrSide side : vr_sides) {
            float& drop = player_.hands[side].position.y;
            drop = maximum(drop, 0.05f - player_.head_height);
        }

        const glm::vec3 joystick(pace_ * during(9.0f, 10.5f), 0.0f, pace_ * during(7.0f, 9.0f));
        player_.play_space.position += joystick * dt;
        player_.play_space.rotation = pitched(15.0f * during(8.5f, 10.0f));
        VrBodyInput input{player_.poses(), joystick};
        input.poses.hands.left.tracking = time_ > 2.0f && time_ < 3.5f ? VrTracking::lost : VrTracking::tracked;
        input.poses.head.tracking = time_ > 6.0f && time_ < 6.7f ? VrTracking::lost : VrTracking::tracked;
        input.support = time_ > 3.6f && time_ < 4.4f ? VrSupport::air : VrSupport::ground;
        if (time_ > 10.5f && time_ < 11.5f) {
            const Pose floor{player_.position, yawed(player_.yaw)};
            const auto worn = [&](float x, float y, float z) { return VrDevice{to_world(floor, Pose{{x, y, z}})}; };
            input.trackers = {worn(0.3f * swing, 0.96f, 0.0f),
                              {worn(-0.1f, 0.08f, 0.0f), worn(0.1f, 0.25f + swing, swing)}};
        }
        return input;
    }

    support::Random random_;
    float pace_;
    float time_ = 0.0f;
    whipcord::World world_ = vr_body_test::level_floor();
    vr_body_test::Player player_;
    Body body_;
};

using VrBodyScenario = BasicVrBodyScenario<whipcord::VrBody>;
using VrLearnedBodyScenario = BasicVrBodyScenario<whipcord::VrLearnedBody>;

} // namespace scenarios
