// Throws and strikes when poses are out of step with ticks, and holding on through a launch.
#include "hands_trials.hpp"
#include "support/test.hpp"

namespace hands_timing_test {

using namespace vr_hands_test;
using support::about;

TEST_CASE("throw: repeated poses and slow motion need nothing but dt") {
    for (const double speed : {4.0, 6.0, 8.0, 15.0}) {
        CAPTURE(speed);
        CHECK(throw_error({speed, 90.0, 45.0}) < 0.02);
        CHECK(throw_error({speed, 240.0, 90.0}) < 0.05);
        CHECK(throw_error({speed, 60.0, 45.0}) < 0.1);
        // The filter's 0.06 s is then 0.24 real seconds.
        CHECK(throw_error({speed, 90.0, 90.0, 0.25f, Clock::only_dt, 0.25}) < 0.02);
        CHECK(throw_error({speed, 240.0, 90.0, 0.25f, Clock::only_dt, 0.25}) < 0.05);
    }
}

TEST_CASE("throw: poses that come faster than ticks need nothing but dt") {
    for (const double ticks : {45.0, 50.0, 60.0, 72.0, 89.5}) {
        for (const double poses : {60.0, 72.0, 80.0, 90.0, 120.0, 144.0}) {
            for (int moment = 0; moment < 6 && poses > ticks; ++moment) {
                CAPTURE(ticks);
                CAPTURE(poses);
                CAPTURE(moment);
                const double steady_time = 0.1 + 0.017 * moment;
                CHECK(throw_error({8.0, ticks, poses, 1.0f, Clock::only_dt, steady_time, 0.05 + 0.16 * moment}) < 0.1);
            }
        }
    }
}

TEST_CASE("throw: an overarm swing with tracking noise is as fast without the poses' time as with it") {
    const auto thrown = [](double ticks, double poses, double phase, bool timed) {
        Rig rig(static_cast<float>(ticks));
        rig.add_ball(right_home, 0.1f);
        rig.squeeze.right = 1.0f;
        support::Random random(3);
        for (int tick = 0; rig.squeeze.right > 0.0f; ++tick) {
            const double sampled = (std::floor(tick / ticks * poses + phase) - phase) / poses;
            const auto swing = static_cast<float>(std::max(sampled - 0.1, 0.0) / 0.3); // It is fastest at 1: 8 m/s.
            const float angle = 2.0f * (swing - std::sin(pi * swing) / pi);
            const glm::vec3 arc(0.0f, std::sin(angle), 1.0f - std::cos(angle));
            rig.grips.right.position = right_home + 0.6f * arc + random.in_cube(0.001f);
            rig.squeeze.right = swing < 1.0f ? 1.0f : 0.0f;
            rig.pose_time = timed ? 1.0 + sampled : 0.0;
            rig.step();
        }
        REQUIRE(rig.out.drives.size() == 1);
        return rig.out.drives[0].velocity.linear;
    };
    for (const double phase : {0.1, 0.3, 0.5, 0.7, 0.9}) {
        for (const double poses : {60.0, 72.0, 90.0}) {
            CAPTURE(phase);
            CAPTURE(poses);
            CHECK(thrown(50.0, poses, phase, false) == about(thrown(50.0, poses, phase, true), 0.6f));
            CHECK(thrown(poses, poses, phase, false) == about(thrown(poses, poses, phase, true), 0.001f));
        }
    }
}

TEST_CASE("throw: with the poses' time and the time scale, any rates are exact") {
    for (const double ticks : {45.0, 50.0, 240.0}) {
        for (const double poses : {45.0, 72.0, 120.0}) {
            for (const float scale : {0.05f, 0.25f, 2.0f}) {
                CHECK(throw_error({15.0, ticks, poses, scale, Clock::pose_time_and_scale}) < 0.005);
            }
        }
    }
}

TEST_CASE("throw: a hitch changes nothing, whenever the hand opens after it") {
    enum class Engine : std::uint8_t { long_step, clamped_step, catches_up };
    for (const Engine engine : {Engine::long_step, Engine::clamped_step, Engine::catches_up}) {
        for (const Clock clock : {Clock::only_dt, Clock::pose_time_and_scale}) {
            for (const int missed : {3, 18}) {
                for (const int opens : {0, 1, 2, 4, 19}) {
                    CAPTURE(static_cast<int>(engine));
                    CAPTURE(static_cast<int>(clock));
                    CAPTURE(missed);
                    CAPTURE(opens);
                    const Throw shot{6.0, 90.0, 90.0, 1.0f, clock};
                    Rig rig;
                    rig.add_ball(right_home, 0.4f);
                    rig.squeeze.right = 1.0f;
                    int pose = 0;
                    for (int tick = -40; tick <= opens; ++tick) {
                        const bool repeats = engine == Engine::catches_up && tick > 0 && tick < missed;
                        pose += tick == 0 ? missed : static_cast<int>(!repeats);
                        rig.dt = static_cast<float>(tick == 0 && engine == Engine::long_step ? missed : 1) / 90.0f;
                        rig.squeeze.right = tick < opens ? 1.0f : 0.0f;
                        step_throw(rig, shot, 1.0 + pose / 90.0);
                    }
                    CHECK(error_of_throw(rig, shot) < 0.02);
                }
            }
        }
    }
}

TEST_CASE("throw: a glitch that goes out and back throws nothing") {
    for (int opens = 0; opens < 4; ++opens) {
        Rig rig;
        rig.pinned = rig.add_ball(right_home);
        rig.grab();
        for (int tick = 0; tick <= opens; ++tick) {
            rig.grips.right.position = right_home + x_axis * (tick == 0 ? 0.28f : 0.0f);
            rig.squeeze.right = tick < opens ? 1.0f : 0.0f;
            rig.step();
        }
        CHECK(length(rig.out.drives[0].velocity.linear) < 1e-3f);
    }
}

TEST_CASE("carry: a held object moves smoothly between poses") {
    const Throw shot{3.0, 180.0, 45.0};
    Rig rig(180.0f);
    const BodyId ball = rig.add_ball(right_home);
    rig.squeeze.right = 1.0f;
    for (int tick = 0; tick < 120; ++tick) {
        step_throw(rig, shot, 1.0 + std::floor(tick / 4.0) / 45.0);
        CHECK((tick < 80 || rig.velocity(ball) == about(x_axis * 3.0f, 0.05f)));
    }
}

TEST_CASE("strike: power is the same at any rate of poses, and in slow motion") {
    const auto power = [](float speed, float ticks, float poses, float scale) {
        Rig rig(ticks / scale);
        rig.time_scale = scale;
        rig.squeeze.right = 1.0f;
        float most = 0.0f;
        rig.play(scale, [&](float time) {
            const float sampled = std::floor(time / scale * poses + 0.01f) / poses;
            rig.grips.right.position = {0.0f, 1.37f, -0.15f - clamped(speed * (sampled - 0.1f), 0.0f, 0.4f)};
            most = maximum(most, rig.out.hands.right.power);
        });
        return most;
    };
    for (const float ticks : {90.0f, 240.0f}) {
        for (const float poses : {45.0f, 72.0f}) {
            for (const float scale : {1.0f, 0.25f}) {
                CHECK(power(1.0f, ticks, poses, scale) == about((0.4f - 0.12f) / 0.2f * 0.5f, 0.02f));
                CHECK(power(0.5f, ticks, poses, scale) == 0.0f);
                CHECK(power(8.0f, ticks, poses, scale) == 1.0f);
            }
        }
    }
}

/// Calls `test` with every pair of the rates of `vr.throw_error`, at several phases, with and without the poses' time.
template <class Test> void at_all_rates(double speed, Test test) {
    for (const double ticks : {45.0, 50.0, 60.0, 72.0, 90.0, 120.0, 144.0, 240.0}) {
        for (const double poses : {45.0, 60.0, 72.0, 80.0, 90.0, 120.0}) {
            for (int moment = 0; moment < 8; ++moment) {
                CAPTURE(speed);
                CAPTURE(ticks);
                CAPTURE(poses);
                CAPTURE(moment);
                const Clock clock = moment == 7 ? Clock::pose_time_and_scale : Clock::time_scale;
                test(Throw{speed, ticks, poses, moment % 2 == 0 ? 1.0f : 0.25f, clock, 0.1 + 0.013 * moment,
                           0.01 + 0.12 * moment});
            }
        }
    }
}

TEST_CASE("climb: a fling and the hands' velocities are right at any rates") {
    at_all_rates(4.0, [](const Throw& pull) {
        Rig rig(static_cast<float>(pull.tick_rate) / pull.time_scale);
        rig.climb_layers = all_layers;
        rig.add_wall({5.0f, 5.0f, 1.0f}, {z_axis * -1.55f});
        VrHandsSettings settings;
        settings.climb.max_fling_speed = 100.0f;
        REQUIRE_FALSE(rig.hands.configure(settings));
        rig.squeeze.right = 1.0f;
        for (int tick = 0; rig.squeeze.right > 0.0f; ++tick) {
            const double sampled = sampled_at(pull, tick);
            rig.squeeze.right = sampled < 0.3 + pull.steady_time ? 1.0f : 0.0f;
            rig.play_space.position += rig.out.climb.velocity * rig.dt;
            step_throw(rig, pull, 1.0 + sampled);
            CHECK(rig.out.hands.right.velocity.linear == about(glm::vec3(0.0f), 1e-3f)); // It is on a still wall.
        }
        REQUIRE(rig.out.climb.phase == VrClimbPhase::let_go);
        CHECK(rig.out.climb.velocity * pull.time_scale == about(x_axis * -4.0f, 0.4f));
        CHECK(rig.out.hands.left.velocity.linear * pull.time_scale == about(x_axis * -4.0f, 0.4f));
    });
}

TEST_CASE("strike: a blow has the power of its travel and speed at any rates") {
    for (const double speed : {0.5, 0.7, 1.0, 4.0}) {
        at_all_rates(speed, [](const Throw& blow) {
            constexpr double reach = 0.4;
            Rig rig(static_cast<float>(blow.tick_rate) / blow.time_scale);
            rig.time_scale = blow.time_scale;
            rig.squeeze.right = 1.0f;
            float most = 0.0f;
            for (int tick = 0; tick < blow.tick_rate * (0.75 + reach / blow.speed); ++tick) {
                const double sampled = sampled_at(blow, tick);
                const double travel = std::clamp(blow.speed * (sampled - 0.6), 0.0, reach);
                const auto tremor = static_cast<float>(0.0002 * std::sin(60.0 * sampled)); // No real hand is still.
                rig.grips.right.position = {tremor, 1.37f, -0.15f - static_cast<float>(travel)};
                rig.pose_time = blow.clock == Clock::pose_time_and_scale ? 1.0 + sampled : 0.0;
                rig.step();
                most = maximum(most, rig.out.hands.right.power);
            }
            const double power = blow.speed < 0.6 ? 0.0 : std::min((reach - 0.12) / 0.2 * blow.speed / 2.0, 1.0);
            // The move in which the hand stops may be too slow to count, and a speed that is not timed may be 10% out.
            CHECK(most == about(static_cast<float>(power), power > 0.0 && power < 1.0 ? 0.05f : 0.0f));
        });
    }
}

TEST_CASE("carry: what is held stays held when the play space is launched or stopped") {
    for (const float rate : rates) {
        for (const float speed : {5.0f, 20.0f, 100.0f}) {
            for (const float mass : {0.4f, 25.0f}) {
                CAPTURE(rate);
                CAPTURE(speed);
                CAPTURE(mass);
                Rig rig(rate);
                const BodyId load = rig.add_ball(right_home, mass);
                rig.grab();
                const glm::vec3 move = glm::vec3(0.6f, 0.8f, 0.0f) * (speed * rig.dt);
                rig.play(1.0f, [&](float) { rig.play_space.position += move; });
                CHECK(rig.position(load) == about(rig.play_space.position + move + right_home, 0.01f));
                rig.wait(1.0f);
                CHECK(rig.position(load) == about(rig.play_space.position + right_home, 0.01f));
                CHECK(rig.count(VrHandsEventKind::stuck) == 0);
            }
        }
    }
}

TEST_CASE("hands: a bad time or time scale is named") {
    Rig rig;
    rig.time_scale = -1.0f;
    CHECK(rig.hands.step(rig.world, rig.input(), rig.dt).error.field() == "time_scale");
    rig.time_scale = 0.0f;
    CHECK_FALSE(rig.hands.step(rig.world, rig.input(), 0.0f).error);
    rig.pose_time = -1.0;
    CHECK(rig.hands.step(rig.world, rig.input(), rig.dt).error.field() == "pose_time");
}

} // namespace hands_timing_test
