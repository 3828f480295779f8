// A crowd and a crate on a bridge between a cliff and a ship. It loses planks, is cut twice, and falls.
#pragma once

#include "support/random.hpp"
#include "support/scenario.hpp"

#include <whipcord/bridge.hpp>
#include <whipcord/world.hpp>

#include <array>
#include <cstdint>

namespace scenarios {

class BridgeSetPieceScenario {
public:
    static constexpr const char* name = "bridge_set_piece";
    static constexpr int ticks = 240;

    explicit BridgeSetPieceScenario(std::uint64_t seed) : random_(seed) {
        using namespace whipcord;
        BridgeSettings settings;
        settings.end = {8.0f, 0.0f, 0.0f};
        settings.plank_count = seed % 3 == 0 ? 70 : 10;
        settings.load_inertia = 1.0f;
        settings.breaking = {2500.0f, 2e5f};
        if (seed % 2 == 0) {
            settings.collider_roll = ColliderRoll::tilted;
            static_cast<void>(derive_modes(settings, {500.0f, 0.1f, 8, 4}));
        }
        static_cast<void>(bridge_.configure(settings));
        static_cast<void>(world_.add(Shape::box({2.0f, 10.0f, 9.0f}), {{-2.1f, -10.1f, 0.0f}}));
        ship_ = world_.add(Shape::box(glm::vec3(1.0f)), {{9.1f, -1.1f, 0.0f}}).body;
        const glm::vec3 crate(4.0f, -0.8f, 0.2f);
        static_cast<void>(world_.set_state(world_.add(Shape::sphere(0.3f)).body, {{crate}, crate, {}, {}, 0.05f}));
        for (std::size_t i = 0; i < riders_.size(); ++i) {
            riders_[i].id = i;
        }
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(bridge_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        const float time = static_cast<float>(++tick_) / 60.0f;
        const Pose ship{{9.1f - 0.2f * time, -1.1f + 0.3f * sine(2.0f * time), 0.5f * time}};
        trial.require(!world_.move(ship_, ship, 1.0f / 60.0f), "the ship did not move");
        if (trial.sometimes(0.002f)) { // It may be refused, after wild settings.
            static_cast<void>(bridge_.notify_teleport(random_.in_cube(3.0f), glm::vec3(9.0f, 0.0f, 0.0f)));
        }
        std::array<BridgeLoad, 6> loads{};
        for (std::size_t i = 0; i < riders_.size(); ++i) {
            const BridgePlace place{0.1f * static_cast<float>(i) + 0.15f * time, 0.3f};
            loads[i] = trial.spoil(BridgeLoad{point(place), 80.0f, &riders_[i]});
        }
        BridgeInput input{{}, trial.spoil(BridgeWind{{0.2f, 0.0f, 1.0f}, time < 3.0f ? 6.0f : 0.0f})};
        const std::array blast{trial.spoil(BridgeImpulse{point({0.4f, 0.7f}), random_.in_cube(600.0f)})};
        const std::array cuts{trial.spoil(random_.between(0.0f, 1.0f))};
        const std::array planks{static_cast<std::uint32_t>(random_.index(bridge_.settings().plank_count))};
        input.impulses = {blast.data(), tick_ % 45 == 0 ? 1U : 0U};
        const std::array pull{trial.spoil(BridgePull{point({0.7f, -0.2f}), {0.0f, -10.0f, 2.0f}, 600.0f})};
        input.pulls = {pull.data(), tick_ % 60 < 40 ? 1U : 0U};
        input.cuts = {cuts.data(), tick_ == 70 || tick_ == 200 ? 1U : 0U};
        const std::uint32_t planks_before = bridge_.settings().plank_count;
        const BridgeOutput out = trial.step(bridge_, [&] {
            const BridgeProps props = find_props(world_, bridge_, {&loads[riders_.size()], 2});
            input.loads = {loads.data(), riders_.size() + props.count};
            // The trial may have retuned the bridge by now.
            input.knock_outs = {planks.data(),
                                tick_ % 50 == 0 && bridge_.settings().plank_count == planks_before ? 1U : 0U};
            const FoundBridgeEnds found = find_ends(world_, {}, {{-1.1f, 1.1f, 0.0f}, ship_}, 1.0f / 60.0f);
            input.ends = tick_ > 10 ? std::optional(trial.spoil(found.ends)) : std::nullopt;
            input.ends = suits(found.ends) ? input.ends : std::nullopt;
            const CollisionQuery& host = trial.host(world_);
            return bridge_.step(host, input, trial.time_step(1.0f / 60.0f));
        });
        for (const BridgeEvent& event : out.events) {
            trial.observe(event.kind, event.action, event.point, event.impulse, event.plank.pose, event.plank.velocity);
        }
        const BridgeCollider box = bridge_.collider(random_.index(bridge_.collider_count()), 0.5f);
        const BridgeSample deck = bridge_.sample({0.6f, 0.2f}, 0.5f);
        trial.observe(riders_[0], box.pose, box.velocity, box.angular_velocity, deck.velocity, deck.normal,
                      out.tension);
        trial.require(is_unit(box.pose.rotation), "a box's rotation is not of length 1");
    }

private:
    /// Retuning may leave a space or ends in which the ship's place is not a valid end.
    [[nodiscard]] bool suits(const whipcord::BridgeEnds& ends) const {
        return !whipcord::Bridge(bridge_).step({{}, {}, {}, {}, ends}, 0.0f).error;
    }

    [[nodiscard]] glm::vec3 point(const whipcord::BridgePlace& place) const {
        return whipcord::limit_length(bridge_.sample(place).position, 0.9f * whipcord::max_magnitude);
    }

    support::Random random_;
    whipcord::World world_;
    whipcord::BodyId ship_{};
    whipcord::Bridge bridge_;
    std::array<whipcord::Rider, 4> riders_{};
    int tick_ = 0;
};

} // namespace scenarios
