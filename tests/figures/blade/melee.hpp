// The fight that the timings play: dancing characters at one density, some of whom swing a sword.
#pragma once

#include "blade/puppet.hpp"

#include <cmath>
#include <cstddef>
#include <functional>
#include <vector>

namespace blade_figures {

using namespace whipcord;

/// Everything that a game's animation and movement would already have worked out.
struct Melee {
    static constexpr float dt = 1.0f / 60.0f;
    static constexpr std::size_t ticks = 15; ///< Of one attack. Tick 0 comes before it.
    static constexpr std::size_t frames = 60;

    std::size_t characters;
    std::size_t blades; ///< Blade i belongs to character i, counting round.
    HurtboxBinding hurtboxes = blade_puppet::hurtboxes();
    std::vector<blade_puppet::PuppetPose> dance{};
    std::vector<JointTransform> roots{};
    std::vector<Pose> swords{};

    Melee(std::size_t character_count, std::size_t blade_count) : characters(character_count), blades(blade_count) {
        for (std::size_t frame = 0; frame < frames; ++frame) {
            dance.push_back(blade_puppet::dance(static_cast<float>(frame) * dt));
        }
        for (std::size_t tick = 0; tick <= ticks; ++tick) {
            const float time = static_cast<float>(tick) * dt;
            for (std::size_t i = 0; i < characters; ++i) {
                // A sunflower's spiral, in which each has 2 square metres and walks at 1.4 m/s.
                const auto count = static_cast<float>(i);
                const glm::vec3 home = rotate(rotation_about({0, 1, 0}, 2.399963f * count),
                                              {0.0f, 0.0f, std::sqrt(0.3f + 2.0f * count / pi)});
                const glm::quat facing = rotation_about({0, 1, 0}, 1.1f * count);
                roots.push_back({home + rotate(facing, {0.0f, 0.0f, 1.4f * time}), facing});
            }
            for (std::size_t i = 0; i < blades; ++i) {
                // A slanting cut of 3 radians about the chest, with the hilt half a metre from it.
                const glm::quat slant = rotation_about({0, 0, 1}, 0.5f * sine(static_cast<float>(i)));
                const glm::quat arm = compose(compose(slant, rotation_about({0, 1, 0}, 12.0f * time - 1.5f)),
                                              rotation_about({1, 0, 0}, 0.5f * pi));
                const JointTransform& root = root_of(i % characters, tick);
                swords.push_back(to_world(Pose{root.position, root.rotation},
                                          Pose{glm::vec3(0.0f, 1.3f, 0.0f) + rotate(arm, {0.0f, 0.5f, 0.0f}), arm}));
            }
        }
    }

    [[nodiscard]] const blade_puppet::PuppetPose& pose_of(std::size_t character, std::size_t tick) const {
        return dance[(7 * character + tick) % frames];
    }
    [[nodiscard]] const JointTransform& root_of(std::size_t character, std::size_t tick) const {
        return roots[tick * characters + character];
    }
    [[nodiscard]] const Pose& sword_of(std::size_t blade, std::size_t tick) const {
        return swords[tick * blades + blade];
    }
};

/// Plays every tick of a melee, and returns the number of hits.
using MeleePlayer = std::function<std::size_t()>;

/// The ways to play a melee with five Bullet rays a blade. There are none in a build without Bullet.
std::vector<MeleePlayer> bullet_players(const Melee& melee);

} // namespace blade_figures
