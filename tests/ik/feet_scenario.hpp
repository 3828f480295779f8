// A person walks up stairs and jumps, and a creature stands on a plank that sways, turns and is taken away.
#pragma once

#include "feet_rig.hpp"

#include <support/scenario.hpp>

#include <whipcord/ik/feet.hpp>
#include <whipcord/ik/foot_placement.hpp>

#include <cstdint>

namespace scenarios {

class FeetScenario {
public:
    static constexpr const char* name = "feet";
    static constexpr int ticks = 300;

    explicit FeetScenario(std::uint64_t seed) : phase_(support::Random(seed).between(0.0f, 1.0f)) {
        ground_.plane({}, feet_rig::incline(4.0f));
        ground_.block({-2.0f, -1.0f, -9.0f}, {2.0f, 0.25f, -1.0f});
        ground_.block({-2.0f, -1.0f, -9.0f}, {2.0f, 0.42f, -1.3f});
        ground_.box({{0.0f, 0.4f, -2.2f}, feet_rig::incline(25.0f)}, {2.0f, 0.1f, 0.2f});
        plank_ = ground_.box({{5.0f, 0.0f, 0.0f}}, {1.0f, 0.1f, 1.0f});
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(feet_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        const float time = phase_ + feet_rig::seconds(tick_++);
        FeetInput input = tick_ <= 220 ? ground_.walker_at(time) : ride_plank(time);
        input.on_ground = tick_ < 180 || tick_ > 195;
        input.animation_velocity = glm::vec3(0.3f, 0.0f, -0.7f) * (tick_ > 120 ? 1.0f : 0.0f);
        input.hands.push_back({input.origin + glm::vec3(0.3f, 0.15f, -0.4f), 0.1f});
        for (const float side : {-0.04f, 0.04f}) {
            input.legs[1].shoe.push_back({feet_rig::sole.heel + feet_rig::right * side, 0.2f});
            input.legs[1].shoe.push_back({feet_rig::sole.toe + feet_rig::right * side});
        }
        if (trial.sometimes(0.003f)) {
            feet_.notify_teleport();
        }
        const FeetOutput output = trial.step(feet_, [&] {
            const CollisionQuery& host = trial.host(ground_.world);
            const FeetInput given = trial.spoil(input);
            return feet_.step(host, given, trial.time_step(feet_rig::tick));
        });
        trial.observe(output.pelvis.offset, output.pelvis.rotation, output.pelvis.pivot, output.casts,
                      output.stride_scale);
        for (const glm::vec3& lift : output.hand_lifts) {
            trial.observe(lift);
        }
        trial.require(output.casts <= output.legs.size() * max_casts_per_foot(feet_.settings().probes),
                      "too many casts");
        for (const LegOutput& leg : output.legs) {
            trial.observe(leg.knee, leg.ankle, leg.hip_correction, leg.knee_correction, leg.point, leg.normal);
            trial.require(is_unit(leg.knee_correction) && is_unit(leg.ankle_correction), "a correction is not unit");
        }
        for (const FeetEvent& event : output.events) {
            trial.observe(event.kind, event.foot, event.step, event.point, event.speed);
        }
        const FootPlacementOutput placed = trial.step([&] {
            const CollisionQuery& host = trial.host(ground_.world);
            return place_foot(host, trial.spoil(FootPlacementInput{input.legs[0].ankle}));
        });
        trial.observe(placed.ankle, placed.correction, placed.point);
    }

private:
    whipcord::FeetInput ride_plank(float time) {
        using namespace whipcord;
        const float wave = sine(4.0f * time);
        const Pose pose{{5.0f + 0.1f * wave, 0.0f, 0.0f}, rotation_from_vector({0.1f * wave, 0.2f * wave, 0.0f})};
        static_cast<void>(tick_ == 280 ? ground_.world.remove(plank_)
                                       : ground_.world.move(plank_, pose, feet_rig::tick));
        FeetInput input = feet_rig::creature({5.0f, 0.1f, 0.0f}, 2);
        input.belly.push_back({{5.0f, 0.4f, 0.0f}, 0.25f});
        LegInput& leg = input.legs[3];
        leg.bones = LegBones::three;
        leg.hock = mix(leg.knee, leg.ankle.position, 0.6f) + glm::vec3(0.0f, 0.0f, 0.1f);
        return input;
    }

    feet_rig::Ground ground_;
    whipcord::Feet feet_;
    whipcord::BodyId plank_ = whipcord::BodyId::none;
    float phase_;
    int tick_ = 0;
};

} // namespace scenarios
