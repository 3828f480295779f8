// A player with solid hands climbs the side of a moving ship, leans into it, and gets onto its deck.
#pragma once

#include "hands_rig.hpp"
#include "support/scenario.hpp"

#include <cstdint>

namespace scenarios {

class VrClimbScenario {
public:
    static constexpr const char* name = "vr_climb";
    static constexpr int ticks = 300;

    explicit VrClimbScenario(std::uint64_t seed) : random_(seed), rig_(60.0f) {
        rig_.make_solid();
        rig_.climb_layers = whipcord::all_layers;
        ship_ = rig_.add_wall({5.0f, 1.3f, 1.0f}, ship_pose());
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(rig_.hands); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        script(trial);
        const VrHandsOutput out = trial.step(rig_.hands, [&] {
            const CollisionQuery& host = trial.host(rig_.world);
            const VrHandsInput input = trial.spoil(rig_.input());
            return rig_.hands.step(host, input, trial.time_step(rig_.dt));
        });
        rig_.simulate(out);
        trial.observe(out.climb.phase, out.climb.velocity, out.climb.shift, out.head.fade, out.head.push_out);
        for (const VrSide side : vr_sides) {
            trial.observe(out.hands[side].attached, out.hands[side].contact.normal, out.hands[side].contact.depth);
        }
        trial.require(out.casts <= max_vr_hands_casts, "too many casts");
        rig_.play_space.position += limit_length(out.climb.velocity, 20.0f) * rig_.dt;
        faded_ = faded_ || out.head.fade > 0.0f;
    }

    [[nodiscard]] bool completed() const {
        return faded_ && rig_.count(whipcord::VrHandsEventKind::took_hold) == 3 && rig_.play_space.position.y > 2.6f;
    }

private:
    [[nodiscard]] whipcord::Pose ship_pose() const { return {{0.5f * time_, 1.3f, -1.55f}}; }

    void script(support::Trial& trial) {
        using namespace vr_hands_test;
        time_ += rig_.dt;
        static_cast<void>(rig_.world.move(ship_, ship_pose(), rig_.dt));
        const auto eased = [&](float start, float end) { return smooth_step(start, end, time_); };
        const auto during = [&](float start, float end) { return time_ > start && time_ < end ? 1.0f : 0.0f; };
        rig_.head.position.z = -0.47f * (eased(0.0f, 0.3f) - eased(0.3f, 0.6f));
        const float left = 0.6f - 0.5f * eased(0.7f, 1.2f) + 0.4f * eased(1.4f, 1.8f) - 0.6f * eased(2.0f, 2.8f);
        const float right = 0.6f - 0.4f * eased(1.3f, 1.8f);
        rig_.grips.left.position = left_home + glm::vec3(0.0f, left, -0.04f) + random_.in_cube(0.001f);
        rig_.grips.right.position = right_home + glm::vec3(0.0f, right, -0.04f) + random_.in_cube(0.001f);
        rig_.squeeze = {during(0.6f, 1.35f) + during(1.85f, 3.0f), during(1.25f, 1.95f)};
        rig_.pose_time = time_ > 2.0f ? static_cast<double>(time_) : 0.0;
        if (trial.sometimes(0.002f)) {
            rig_.play_space.position = random_.in_cube(3.0f);
        }
        if (trial.sometimes(0.001f)) {
            static_cast<void>(rig_.world.remove(ship_));
        }
    }

    support::Random random_;
    vr_hands_test::Rig rig_;
    whipcord::BodyId ship_{};
    float time_ = 0.0f;
    bool faded_ = false;
};

} // namespace scenarios
