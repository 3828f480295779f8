// Two riders cross a bridge in gusts, past a crate, a blast and a grapple's pull.
#pragma once

#include "support/random.hpp"
#include "support/scenario.hpp"

#include <whipcord/bridge/bridge.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace scenarios {

class BridgeScenario {
public:
    static constexpr const char* name = "bridge";
    static constexpr int ticks = 600;

    explicit BridgeScenario(std::uint64_t seed) : random_(seed) {
        whipcord::BridgeSettings settings;
        settings.start = random_.in_cube(3.0f);
        settings.end = glm::vec3(12.0f, 0.0f, 16.0f) + random_.in_cube(3.0f);
        settings.wind.seed = seed;
        if (seed % 2 == 0) {
            settings.collider_roll = whipcord::ColliderRoll::tilted;
            static_cast<void>(derive_modes(settings, {500.0f, 0.1f, 8, 4}));
        }
        static_cast<void>(bridge_.configure(settings));
        riders_[1].id = 1;
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(bridge_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        const float time = static_cast<float>(tick_++) / 60.0f;
        if (trial.sometimes(0.002f)) {
            trial.require(!bridge_.shift_origin(random_.in_cube(100.0f)), "a shift of origin was refused");
            riders_[0].notify_teleport();
        }
        const std::array places{BridgePlace{0.08f * time, 0.3f}, BridgePlace{1.1f - 0.3f * time, -0.4f}};
        const Footfall report = tick_ % 20 == 0 ? Footfall::next : Footfall::none;
        const std::array loads{trial.spoil(BridgeLoad{point(places[0]), 80.0f, &riders_[0]}),
                               trial.spoil(BridgeLoad{point(places[1]), 60.0f, &riders_[1], report}),
                               BridgeLoad{point({0.7f, 0.5f}), 30.0f}};
        const std::array blast{trial.spoil(BridgeImpulse{point({0.4f, 0.7f, 1.0f}), random_.in_cube(2000.0f)})};
        const float weight = time > 5.0f && tick_ % 2 == 0 ? 400.0f : 700.0f; // It chatters, as a rope's pull would.
        const std::array pull{trial.spoil(BridgeForce{point({0.6f, -0.7f}), {200.0f, -weight, 0.0f}})};
        BridgeInput input{loads, trial.spoil(BridgeWind{{1.0f, 0.0f, -0.5f}, 6.0f, 8.0f * sine(time)})};
        input.impulses = {blast.data(), tick_ % 170 == 0 ? 1U : 0U};
        input.forces = {pull.data(), time > 4.0f && time < 6.0f ? 1U : 0U};
        input = time < 9.0f ? input : BridgeInput{};

        riders_[0].carry = glm::vec3(0.0f); // It is the one thing that a refusal changes.
        const std::uint64_t remembered = support::hash_of(riders_[0]);
        const BridgeOutput out =
            trial.step(bridge_, [&] { return bridge_.step(input, trial.time_step(1.0f / 60.0f)); });
        trial.require(!out.error || support::hash_of(riders_[0]) == remembered, "a refused step changed a rider");
        for (const BridgeEvent& event : out.events) {
            trial.observe(event.kind, event.action, event.point, event.impulse);
        }
        const BridgeCollider box = bridge_.collider(random_.index(bridge_.collider_count()));
        const BridgeSample deck = bridge_.sample(places[0], 0.5f);
        trial.observe(riders_[0], riders_[1], box.pose, box.velocity, box.angular_velocity, deck.velocity, deck.normal);
        trial.require(is_unit(box.pose.rotation), "a box's rotation is not of length 1");
        trial.require(std::fabs(bridge_.state().displacement.roll) <= bridge_.settings().roll.travel,
                      "a mode passed its travel");
    }

private:
    [[nodiscard]] glm::vec3 point(const whipcord::BridgePlace& place) const {
        return whipcord::limit_length(bridge_.sample(place).position, 0.9f * whipcord::max_magnitude);
    }

    support::Random random_;
    whipcord::Bridge bridge_;
    std::array<whipcord::Rider, 2> riders_{};
    int tick_ = 0;
};

} // namespace scenarios
