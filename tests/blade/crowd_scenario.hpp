// A fighter swings a clip through dancers who teleport now and then, now and as a lagging client saw them.
#pragma once

#include "blade/puppet.hpp"
#include "support/scenario.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace scenarios {

class CrowdScenario {
public:
    static constexpr const char* name = "crowd";
    static constexpr int ticks = 120;

    explicit CrowdScenario(std::uint64_t seed)
        : random_(seed), weapon_(whipcord::bind_weapon(blade_puppet::skeleton(), blade_puppet::rig()).binding),
          clip_(std::make_shared<std::vector<whipcord::JointTransform>>(blade_puppet::dance_poses(30))) {
        whipcord::BladeSettings settings = whipcord::BladeSettings::sword();
        settings.repeat_interval = seed % 2 == 1 ? 0.05f : 0.0f;
        valid_ = !blade_.configure(settings) && !crowd_.configure({{}, 8});
        for (std::uint64_t owner = 0; owner < dancers; ++owner) {
            valid_ = valid_ && !crowd_.add(blade_puppet::character(owner), blade_puppet::hurtboxes());
        }
    }

    template <class Visitor> void mechanics(Visitor visit) { visit(blade_); }

    void tick(support::Trial& trial) {
        using namespace whipcord;
        trial.require(valid_, "the scene was refused");
        const float now = static_cast<float>(tick_++) * dt;
        pose_dancers(trial, now);
        const auto attack = static_cast<std::uint32_t>(1 + tick_ / 20);
        const std::uint64_t seen = crowd_.tick() - minimum<std::uint64_t>(crowd_.tick(), 2 + random_.index(9));
        const float fraction = random_.between(0.0f, 0.9f);
        const BladeOutput out = trial.step(blade_, [&] {
            const float step = trial.time_step(dt);
            const ClipPlayback playback{{*clip_, 1.0f}, 3.0f * now, 3.0f * (now + dt), {}, {}, ClipEnds::loop};
            const WeaponSwing swing(weapon_, trial.spoil(playback), step);
            const RewoundCrowd past = crowd_.rewind({seen, trial.spoil(fraction)}, {seen + 1, 0.0f});
            return blade_.step(attack % 2 == 0 ? BladeTargets(past) : BladeTargets(crowd_), swing.input({attack}), step,
                               swing);
        });
        for (const BladeEvent& event : out.events) {
            trial.observe(event);
            trial.require(is_unit(event.normal) && is_unit(event.cut_direction), "a direction is not unit");
        }
    }

private:
    static constexpr float dt = 1.0f / 60.0f;
    static constexpr std::uint64_t dancers = 4;

    void pose_dancers(support::Trial& trial, float now) {
        using namespace whipcord;
        for (std::uint64_t dancer = 0; dancer < dancers; ++dancer) {
            const OwnerId owner{dancer};
            const float phase = static_cast<float>(dancer);
            const auto root_at = [&](float time) {
                return JointTransform{{sine(time + phase) - 0.6f, 0.0f, 0.3f * phase}, rotation_about({0, 1, 0}, time)};
            };
            if (random_.chance(0.02f)) {
                trial.require(!crowd_.notify_teleport(owner), "a dancer is missing");
            }
            static_cast<void>(trial.step([&] {
                if (dancer == 0) {
                    return crowd_.play_clip(
                        owner, trial.spoil(ClipPlayback{
                                   {*clip_, 1.0f}, now, now + dt, root_at(now), root_at(now + dt), ClipEnds::loop}));
                }
                blade_puppet::PuppetPose pose = blade_puppet::dance(now + 0.3f * phase);
                pose[blade_puppet::chest] = trial.spoil(pose[blade_puppet::chest]);
                return crowd_.set_pose(owner, pose, trial.spoil(root_at(now + dt)));
            }));
        }
        crowd_.end_tick();
    }

    support::Random random_;
    whipcord::WeaponBinding weapon_;
    std::shared_ptr<const std::vector<whipcord::JointTransform>> clip_; ///< Shared, because a crowd borrows it.
    whipcord::Crowd crowd_;
    whipcord::Blade blade_;
    int tick_ = 0;
    bool valid_ = false;
};

} // namespace scenarios
